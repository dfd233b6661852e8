//! The party screen: a row for each carrier, then the party's speed and what more it can haul.
//! Rows to spare show the selected carrier.

mod details;
mod table;

use std::cell::OnceCell;

use ratatui::layout::Rect;

use super::common::{self, Focus, with_carrier};
use crate::contents::actions;
use crate::contents::party::{PartyContents, Summary};
use crate::model::{Id, Viewer};
use crate::rules::Group;
use crate::state::State;
use crate::text::wrap;
use crate::tui::keys::CommonKey;
use crate::tui::keys::{Action, Binding, Hint, Key, Motion, bind};
use crate::tui::overlays::form::{Form, Subject};
use crate::tui::overlays::prompt::Prompt;
use crate::tui::paint::{Canvas, Hit, Scroll, inset, row, take_bottom, take_top};
use crate::tui::questions::carriers::RemoveCarriers;
use crate::tui::screen_id::ScreenId;
use crate::tui::view::{Intent, Room, Scene, Screen, View};
use details::PartySupplies;
use table::{ColumnNeeds, PartyTable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartyKey {
    Open,
    Add,
    Mark,
    Packs,
    EditCarrier,
    EditParty,
    Remove,
    Back,
}

impl Action for PartyKey {
    const TITLE: &str = "On the party screen";
    const BINDINGS: &[Binding<Self>] = &[
        bind(Self::Open, "open", &[Key::ENTER], "Open their gear"),
        bind(Self::Add, "add", &[Key::char('a')], "Add gear"),
        bind(
            Self::Mark,
            "mark",
            &[Key::SPACE],
            "Mark several to add to, buy for, pay, edit, damage, heal or remove",
        ),
        bind(
            Self::Packs,
            "packs",
            &[Key::char('D')],
            "Drop or pick up everyone's packs",
        ),
        bind(
            Self::EditCarrier,
            "edit",
            &[Key::char('e')],
            "Edit the character",
        ),
        bind(
            Self::EditParty,
            "edit_owner",
            &[Key::char('E')],
            "Edit the party",
        ),
        bind(
            Self::Remove,
            "remove",
            &[Key::DELETE],
            "Remove the character",
        ),
        bind(
            Self::Back,
            "back",
            &[Key::ESC],
            "Clear the marks, or go back to the gear",
        ),
    ];
}

/// The screen's cursor is the app's current carrier.
#[derive(Default)]
pub struct PartyScreen {
    /// The contents are made when first drawn, and forgotten when the party changes.
    contents: Option<PartyContents>,
    stock: OnceCell<PartySupplies>,
    needs: ColumnNeeds,
    /// Columns that grew for the GM would hint at what is hidden, so they start afresh for the players.
    needs_are_the_gms: bool,
    marks: Vec<Id>,
    scroll: Scroll,
}

impl PartyScreen {
    fn focus(&self) -> Focus {
        Focus {
            marked: self.marks.clone(),
            ..Focus::default()
        }
    }

    fn toggle_mark(&mut self, scene: &Scene<'_>) -> Intent {
        if let Some(carrier) = scene.carrier()
            && self.marks.extract_if(.., |id| *id == carrier.id).count() == 0
        {
            self.marks.push(carrier.id);
        }
        self.travel(Motion::Down, scene)
    }

    fn travel(&self, motion: Motion, scene: &Scene<'_>) -> Intent {
        with_carrier(scene, |_, current| {
            let listed = scene.state.listed();
            let place = listed
                .iter()
                .position(|&index| index == current)
                .unwrap_or(0);
            let place = motion.step(place, listed.len() - 1, self.scroll.height);
            Intent::ShowCarrier(listed[place])
        })
    }
}

enum PartyRow<'a> {
    Heading(Group),
    Carrier(usize, &'a Summary),
}

/// The panel's title serves as the heading of the party itself.
fn rows_of<'a>(state: &State, summaries: &'a [Summary]) -> Vec<PartyRow<'a>> {
    let mut rows = Vec::new();
    for (index, summary) in state.listed().into_iter().zip(summaries) {
        let heading = summary.heading.filter(|&group| group != Group::Party);
        rows.extend(heading.map(PartyRow::Heading));
        rows.push(PartyRow::Carrier(index, summary));
    }
    rows
}

impl View for PartyScreen {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        if let Some(motion) = scene.keymap.action(key) {
            return Some(self.travel(motion, scene));
        }
        let Some(action) = scene.keymap.action(key) else {
            return common::key(key, self.focus(), scene);
        };
        let state = scene.state;
        Some(match action {
            PartyKey::Back if !self.marks.is_empty() => {
                self.marks.clear();
                Intent::Stay
            }
            PartyKey::EditCarrier if !self.marks.is_empty() => {
                Form::open(Subject::Carriers(self.marks.clone()), scene)
            }
            PartyKey::Open | PartyKey::Back => Intent::ShowScreen(ScreenId::Sheet),
            PartyKey::Add => common::add_gear(self.focus(), scene),
            PartyKey::Mark => self.toggle_mark(scene),
            PartyKey::Packs => Intent::run(actions::toggle_packs(state, None)),
            PartyKey::EditCarrier => {
                with_carrier(scene, |who, _| Form::open(Subject::Carrier(who), scene))
            }
            PartyKey::EditParty => Form::open(Subject::Party, scene),
            PartyKey::Remove => with_carrier(scene, |who, _| {
                let undo = scene.keymap.keys(CommonKey::Undo).first();
                let reassurance = undo
                    .map(|key| format!("{key} undoes that"))
                    .unwrap_or_default();
                let mut who = vec![who];
                if !self.marks.is_empty() {
                    who.clone_from(&self.marks);
                }
                Prompt::ask(RemoveCarriers { who, reassurance })
            }),
        })
    }

    fn click(&mut self, hit: Hit, scene: &Scene<'_>) -> Intent {
        match hit {
            Hit::Carrier(index) if scene.current == Some(index) => {
                Intent::ShowScreen(ScreenId::Sheet)
            }
            Hit::Carrier(index) => Intent::ShowCarrier(index),
            Hit::Key(_) | Hit::List { .. } | Hit::Choice(_) => Intent::Stay,
        }
    }

    fn scroll(&mut self, motion: Motion, _over: Option<Hit>, scene: &Scene<'_>) -> Intent {
        self.travel(motion, scene)
    }

    fn paste(&mut self, text: &str, scene: &Scene<'_>) -> Intent {
        common::paste(text, Focus::default(), scene)
    }

    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        let keymap = scene.keymap;
        common::hints_around(scene, || {
            vec![
                keymap.hint(PartyKey::Open, "open"),
                keymap.hint(PartyKey::Packs, "packs"),
                common::step_hint(scene),
                keymap.hint(CommonKey::HitPoints, "hp"),
                keymap.hint(CommonKey::Money, "money"),
                keymap.hint(CommonKey::Plans, "plans"),
                keymap.hint(CommonKey::Ride, "ride"),
                keymap.hint(CommonKey::Undo, "undo"),
                keymap.hint(CommonKey::New, "new"),
                keymap.hint(CommonKey::Find, "find"),
                keymap.hint(CommonKey::Light, "light"),
                keymap.hint(PartyKey::Add, "add"),
                keymap.hint(CommonKey::Why, "why"),
                keymap.hint(PartyKey::EditCarrier, "edit"),
            ]
        })
    }

    fn refresh(&mut self, scene: &Scene<'_>) {
        self.marks
            .retain(|id| scene.state.party.position(*id).is_some());
        self.contents = None;
        self.stock.take();
        let is_gm = scene.viewer == Viewer::Gm;
        if std::mem::replace(&mut self.needs_are_the_gms, is_gm) && !is_gm {
            self.needs = ColumnNeeds::default();
        }
    }
}

impl Screen for PartyScreen {
    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        current: usize,
        scene: &Scene<'_>,
    ) -> Room {
        let state = scene.state;
        let party = self.contents.get_or_insert_with(|| {
            let party = PartyContents::new(state);
            self.needs.grow_for(&party.carriers);
            party
        });
        let rows = rows_of(state, &party.carriers);
        let mut totals = Vec::new();
        for line in party.lines.iter().filter(|line| !line.is_empty()) {
            let room = usize::from(area.width).saturating_sub(4);
            totals.extend(wrap(line, room).into_iter().take(2));
        }
        // Four rows go to the border, the titles, and a gap over the totals.
        let needed = 4 + rows.len() + totals.len();
        let mut place = area;
        if let spare @ details::LEAST_ROWS.. = usize::from(area.height).saturating_sub(needed) {
            let below = take_bottom(&mut place, spare);
            details::draw(canvas, below, current, &self.stock, scene);
        }
        let mut inside = canvas.panel(place, "Party", !scene.has_overlay);
        let footing = take_bottom(&mut inside, totals.len());
        canvas.paragraph(inset(footing), &totals, canvas.theme.title);

        let header = take_top(&mut inside, 1);
        let is_current =
            |row: &PartyRow<'_>| matches!(row, PartyRow::Carrier(index, _) if *index == current);
        let cursor = rows.iter().position(is_current).unwrap_or(0);
        let shown = self.scroll.follow(cursor, rows.len(), inside.height);
        let table = PartyTable::fitted(state, &party.hungry, &self.needs, inside.width);
        table.draw_header(canvas, header);
        for (offset, party_row) in rows[shown.clone()].iter().enumerate() {
            let line = row(inside, offset);
            let (index, summary) = match *party_row {
                PartyRow::Carrier(index, summary) => (index, summary),
                PartyRow::Heading(group) => {
                    canvas.line(inset(line), group.heading(), canvas.theme.dim.italic());
                    continue;
                }
            };
            table.draw_row(canvas, line, index, summary, index == current);
            if self.marks.contains(&state.party.carriers[index].id) {
                canvas.line(inset(line), "●", canvas.theme.accent);
            }
            canvas.clickable(line, Hit::Carrier(index));
        }
        canvas.scrollbar(inside, &shown, rows.len());
        Room::all_of(area)
    }

    fn after_change(&mut self, _focus: Option<Id>, _scene: &Scene<'_>) {
        self.marks.clear();
    }
}
