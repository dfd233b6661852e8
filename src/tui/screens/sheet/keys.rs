//! A sheet's own keys, and what each does.

use super::panes::{Gear, Pane, Panes};
use crate::command::Command;
use crate::contents::actions::{
    remove, toggle_attuned, toggle_dropped, toggle_equipped, toggle_packs,
};
use crate::contents::carrier::UNSEEN_GEAR;
use crate::contents::shops::is_for_sale;
use crate::model::Item;
use crate::tui::keys::{ATTUNE, Action, Binding, Key, Motion, bind};
use crate::tui::overlays::form::{Form, Subject};
use crate::tui::overlays::prompt::Prompt;
use crate::tui::questions::moving::MoveGear;
use crate::tui::questions::shopping;
use crate::tui::screens::common::{self, Focus};
use crate::tui::view::{Intent, Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetKey {
    Add,
    Move,
    Use,
    Drop,
    Equip,
    Attune,
    Loot,
    Packs,
    Mark,
    OneMore,
    OneFewer,
    Edit,
    EditCarrier,
    Remove,
    Sort,
    Filter,
    Open,
    Out,
    In,
    OtherPane,
    ClearMarks,
}

impl Action for SheetKey {
    const TITLE: &str = "On the gear screen";
    #[rustfmt::skip]
    const BINDINGS: &[Binding<Self>] = &[
        bind(Self::Add, "add", &[Key::char('a')],
            "Add gear: counts and names, with commas between"),
        bind(Self::Move, "move", &[Key::char('m')],
            "Give it to someone, or put it in a container; a number moves that many"),
        bind(Self::Use, "use", &[Key::char('x')], "Use one"),
        bind(Self::Drop, "drop", &[Key::char('d')], "Drop, or pick up"),
        bind(Self::Equip, "equip", &[Key::char('w')], "Equip, or unequip"),
        bind(Self::Attune, ATTUNE.0, &[ATTUNE.1], "Attune to the item, or end that"),
        bind(Self::Loot, "loot", &[Key::char('*')], "Mark the item as the party's loot, or unmark it"),
        bind(Self::Packs, "packs", &[Key::char('D')], "Drop this character's packs, or pick them up"),
        bind(Self::Mark, "mark", &[Key::SPACE], "Mark several to move, drop, equip or remove"),
        bind(Self::OneMore, "more", &[Key::char('+'), Key::char('=')], "One more"),
        bind(Self::OneFewer, "fewer", &[Key::char('-')], "One fewer"),
        bind(Self::Edit, "edit", &[Key::char('e')], "Edit the item"),
        bind(Self::EditCarrier, "edit_owner", &[Key::char('E')], "Edit the character"),
        bind(Self::Remove, "remove", &[Key::DELETE], "Remove the item"),
        bind(Self::Sort, "sort", &[Key::char('s')], "Sort by name, load or value, in turn"),
        bind(Self::Filter, "filter", &[Key::char('f')], "Filter the rows as you type"),
        bind(Self::Open, "open", &[Key::ENTER], "Open a container, edit an item, or buy it in a shop"),
        bind(Self::Out, "left", &[Key::LEFT, Key::char('h')], "Fold a container, or go out of it"),
        bind(Self::In, "right", &[Key::RIGHT, Key::char('l')], "Unfold a container, or go into it"),
        bind(Self::OtherPane, "other_pane", &[Key::TAB, Key::BACK_TAB], "The other pane"),
        bind(Self::ClearMarks, "back", &[Key::ESC], "Clear the marks and the filter"),
    ];
}

/// `carrier` is the one on show.
pub fn act(action: SheetKey, panes: &mut Panes, carrier: usize, scene: &Scene<'_>) -> Intent {
    let state = scene.state;
    let gear = Gear::new(state, carrier);
    match (action, panes.selected(gear)) {
        (SheetKey::Add, _) => common::add_gear(focus(panes, gear), scene),
        (SheetKey::Packs, _) => Intent::run(toggle_packs(state, Some(carrier))),
        (SheetKey::EditCarrier, _) | (SheetKey::Edit, None) => {
            Form::open(Subject::Carrier(gear.carrier.id), scene)
        }
        (SheetKey::OtherPane, _) => {
            panes.active = panes.active.other();
            Intent::Stay
        }
        (SheetKey::ClearMarks, _) => {
            panes.marks.clear();
            panes.sort_and_filter.clear_filter();
            Intent::Stay
        }
        (SheetKey::Sort, _) => {
            panes.pin_cursors(gear);
            panes.sort_and_filter.next_order(gear.listing);
            Intent::Stay
        }
        (SheetKey::Filter, _) => {
            panes.sort_and_filter.is_typing = true;
            Intent::Stay
        }

        // The rest need an item under the cursor.
        (_, None) if panes.sort_and_filter.is_filtering() => {
            let nothing = "Nothing here matches the filter.";
            Intent::Say(
                scene
                    .keymap
                    .advice(nothing, SheetKey::ClearMarks, "to clear it"),
            )
        }
        (_, None) if state.is_gear_unseen(carrier) => Intent::Say(UNSEEN_GEAR.to_string()),
        (_, None) => {
            let nothing = "There is nothing here yet.";
            Intent::Say(scene.keymap.advice(nothing, SheetKey::Add, "to add gear"))
        }
        (SheetKey::Move, Some(_)) => {
            let ids = panes.chosen(gear).iter().map(|item| item.id).collect();
            Prompt::ask(MoveGear(ids))
        }
        (SheetKey::Use, Some(item)) => Intent::run(Command::use_one(item.id.into())),
        (SheetKey::Attune, Some(item)) => match toggle_attuned(state, carrier, item.id) {
            Some(command) => Intent::run(command),
            None => Intent::Say(format!("{} needs no attuning.", item.name)),
        },
        (SheetKey::OneMore, Some(item)) => adjust(item, 1),
        (SheetKey::OneFewer, Some(item)) => adjust(item, -1),
        (SheetKey::Drop, Some(_)) => {
            for_each_chosen(panes, gear, |item| toggle_dropped(item, gear.carrier))
        }
        (SheetKey::Equip, Some(_)) => for_each_chosen(panes, gear, toggle_equipped),
        (SheetKey::Loot, Some(_)) => for_each_chosen(panes, gear, |item| Command::Loot {
            path: item.id.into(),
        }),
        (SheetKey::Remove, Some(_)) => {
            for_each_chosen(panes, gear, |item| remove(item.id.into(), false))
        }
        (SheetKey::Mark, Some(item)) => {
            panes.toggle_mark(item.id);
            panes.travel(Motion::Down, 1, gear);
            Intent::Stay
        }
        (SheetKey::Open, Some(item))
            if item.contents.is_empty() && is_for_sale(state, carrier, item.id) =>
        {
            shopping::buy_at(gear.carrier.id, Some(item.id))
        }
        (SheetKey::Open, Some(item)) if gear.listing.is_container(item.id) => {
            open_container(panes, item, gear)
        }
        (SheetKey::Open | SheetKey::Edit, Some(item)) => Form::open(Subject::Item(item.id), scene),
        (SheetKey::Out, Some(item)) => go_out(panes, item, gear),
        (SheetKey::In, Some(item)) => go_in(panes, item, gear),
    }
}

/// In the container pane, gear is added to the container under the cursor, or around it.
pub fn focus(panes: &Panes, gear: Gear<'_>) -> Focus {
    let Some(item) = panes.selected(gear) else {
        return Focus::default();
    };
    let container = match panes.active {
        Pane::Inventory => None,
        Pane::Containers if gear.listing.is_container(item.id) => Some(item),
        Pane::Containers => gear.carrier.container_of(item.id),
    };
    Focus {
        item: Some(item.id),
        container: container.map(|container| container.id),
        ..Focus::default()
    }
}

fn open_container(panes: &mut Panes, item: &Item, gear: Gear<'_>) -> Intent {
    if panes.active == Pane::Inventory {
        return go_in(panes, item, gear);
    }
    // Under a filter every container is open, so folding one would not show.
    if !panes.sort_and_filter.is_filtering() && !panes.folded.remove(&item.id) {
        panes.folded.insert(item.id);
    }
    Intent::Stay
}

fn go_in(panes: &mut Panes, item: &Item, gear: Gear<'_>) -> Intent {
    let was_folded = panes.folded.remove(&item.id);
    if panes.active == Pane::Inventory {
        panes.point_at(item.id, gear);
        if !panes.sort_and_filter.is_filtering() || !panes.rows(Pane::Containers, gear).is_empty() {
            panes.active = Pane::Containers;
        }
    } else if !was_folded && gear.listing.is_container(item.id) {
        panes.travel(Motion::Down, 1, gear);
    }
    Intent::Stay
}

fn go_out(panes: &mut Panes, item: &Item, gear: Gear<'_>) -> Intent {
    if panes.active == Pane::Inventory {
        return Intent::Stay;
    }
    let is_unfolded = !item.contents.is_empty() && !panes.folded.contains(&item.id);
    if is_unfolded && !panes.sort_and_filter.is_filtering() {
        panes.folded.insert(item.id);
    } else if let Some(container) = gear.carrier.container_of(item.id) {
        panes.point_at(container.id, gear);
    } else {
        panes.active = Pane::Inventory;
    }
    Intent::Stay
}

fn adjust(item: &Item, by: i64) -> Intent {
    let path = item.id.into();
    Intent::run(Command::Adjust {
        path,
        by: by.into(),
    })
}

/// Runs one command for each marked item, or else for the one under the cursor.
fn for_each_chosen(panes: &Panes, gear: Gear<'_>, command: impl Fn(&Item) -> Command) -> Intent {
    Intent::Run(panes.chosen(gear).into_iter().map(command).collect())
}
