//! What the keys do that are the same on every screen.

use super::character::CharacterKey;
use crate::command::Command;
use crate::contents::actions::{get_off, toggle_hidden, toggle_light};
use crate::contents::carrier::secret;
use crate::contents::destinations::is_crewed;
use crate::contents::shops::is_for_sale;
use crate::model::{Id, Viewer};
use crate::parse::Target;
use crate::rules::{Group, names};
use crate::service::{Request, notes};
use crate::state::State;
use crate::tui::keys::{CommonKey, Hint, Key};
use crate::tui::overlays::form::{Form, Subject};
use crate::tui::overlays::page::Page;
use crate::tui::overlays::prompt::Prompt;
use crate::tui::questions::adding::{self, AddGear};
use crate::tui::questions::carriers::{GoTo, HitPoints, LeaveDropped, WhatToMake};
use crate::tui::questions::character::RestMenu;
use crate::tui::questions::command_line::CommandLine;
use crate::tui::questions::find::Find;
use crate::tui::questions::inviting::CloseTable;
use crate::tui::questions::journal::WriteJournal;
use crate::tui::questions::money::MoneyMenu;
use crate::tui::questions::plans::PlansMenu;
use crate::tui::questions::riding::{CrewOf, Ride, TeamOf};
use crate::tui::questions::shopping;
use crate::tui::questions::time::PassTime;
use crate::tui::screen_id::ScreenId;
use crate::tui::view::{Intent, Scene};

/// This is what a screen's cursor is on, besides the current carrier.
#[derive(Clone, Default)]
pub struct Focus {
    /// This is the name of a figure or weapon of the character page.
    pub figure: Option<String>,
    pub item: Option<Id>,
    /// Added gear goes into this container, if not to the carrier.
    pub container: Option<Id>,
    /// These are carriers that are marked, and so stand in for the current one.
    pub marked: Vec<Id>,
}

impl Focus {
    fn carriers(&self, current: Id) -> Target {
        match &self.marked[..] {
            [] => current.into(),
            marked => Target::Several(marked.to_vec()),
        }
    }

    fn recipient(&self, current: Id) -> Target {
        self.container
            .map_or_else(|| self.carriers(current), Target::from)
    }
}

/// Handles a key that the screen has no use of its own for.
pub fn key(key: Key, focus: Focus, scene: &Scene<'_>) -> Option<Intent> {
    if let Some(screen) = scene.keymap.action::<ScreenId>(key) {
        return Some(Intent::ShowScreen(screen));
    }
    let state = scene.state;
    let Some(action) = scene.keymap.action(key) else {
        return of_another_screen(key, scene);
    };
    Some(match action {
        CommonKey::New => Prompt::ask(WhatToMake),
        CommonKey::HitPoints => with_carrier(scene, |who, _| {
            Prompt::ask(HitPoints {
                who: focus.carriers(who),
                half: None,
            })
        }),
        CommonKey::Turn => {
            let step = state.rules.set.step.clone();
            Intent::run(Command::pass(
                step.unwrap_or_else(|| format!("1 {}", names::TURN)),
            ))
        }
        CommonKey::Time => Prompt::ask(PassTime),
        CommonKey::Light => with_carrier(scene, |_, index| {
            Intent::run(toggle_light(state, index, focus.item))
        }),
        CommonKey::Ride if !focus.marked.is_empty() => ride_together(state, &focus.marked),
        CommonKey::Ride => with_carrier(scene, |_, index| ride_or_dismount(state, index)),
        CommonKey::Buy => with_carrier(scene, |who, index| {
            if state.is_shop(index) && focus.marked.is_empty() {
                let ware = focus.item.filter(|&item| is_for_sale(state, index, item));
                return shopping::buy_at(who, ware);
            }
            Prompt::ask(AddGear {
                to: focus.recipient(who),
                is_buying: true,
            })
        }),
        CommonKey::Money => with_carrier(scene, |who, _| {
            Prompt::ask(MoneyMenu {
                who,
                payers: focus.carriers(who),
                item: focus.item,
            })
        }),
        CommonKey::Leave => Prompt::ask(LeaveDropped),
        CommonKey::Plans => with_carrier(scene, |who, _| {
            Prompt::ask(PlansMenu {
                who,
                item: focus.item,
            })
        }),
        CommonKey::Rules => Form::open(Subject::Rules, scene),
        CommonKey::Find => Prompt::ask(Find),
        CommonKey::Why => with_carrier(scene, |who, _| {
            let figure = focus.figure.into_iter().collect();
            request(
                "Why",
                Request::Why {
                    who: who.into(),
                    figure,
                },
            )
        }),
        CommonKey::Note => {
            with_carrier(scene, |who, _| read_note(state, focus.item.unwrap_or(who)))
        }
        CommonKey::Journal => Prompt::ask(WriteJournal),
        CommonKey::GmView => Intent::ToggleGmView,
        CommonKey::Reveal => with_carrier(scene, |who, _| reveal_or_hide(who, &focus, scene)),
        CommonKey::Log => request("Log", Request::Log { text: Vec::new() }),
        CommonKey::Undo => request("Undo", Request::Undo),
        CommonKey::Redo => request("Redo", Request::Redo),
        CommonKey::Overrule => Intent::Overrule,
        CommonKey::CommandLine => Prompt::ask(CommandLine),
        CommonKey::CarrierByNumber => carrier_by_key(key, scene),
        CommonKey::GoToCarrier => Prompt::ask(GoTo),
        CommonKey::PreviousCarrier => with_carrier(scene, |_, index| {
            next_in_turn(state.members().into_iter().rev().collect(), index)
        }),
        CommonKey::NextCarrier => {
            with_carrier(scene, |_, index| next_in_turn(state.members(), index))
        }
        CommonKey::Invite => Intent::Host(None),
        CommonKey::Parties => Intent::ChooseParty,
        CommonKey::Help => Intent::Help,
        CommonKey::Quit if scene.host.is_some_and(|host| !host.players().is_empty()) => {
            Prompt::ask(CloseTable)
        }
        CommonKey::Quit => Intent::Quit,
    })
}

/// Resting works on every screen. Any other key of another screen says where it works.
fn of_another_screen(key: Key, scene: &Scene<'_>) -> Option<Intent> {
    let keymap = scene.keymap;
    if keymap.action(key) == Some(CharacterKey::Rest) {
        return Some(with_carrier(scene, |who, _| Prompt::ask(RestMenu(who))));
    }
    key.typed().filter(|typed| *typed != ' ')?;
    super::own_keys().into_iter().find_map(|(screen, group)| {
        let mut bindings = group.bindings.iter();
        let binding = bindings.find(|binding| keymap.keys_of(binding).contains(&key))?;
        let elsewhere = format!("{}, {key} is: {}.", group.title, binding.help);
        Some(Intent::Say(match screen {
            ScreenId::Sheet => keymap.advice(&elsewhere, scene.showing, "to go there"),
            screen => keymap.advice(&elsewhere, screen, "to go there"),
        }))
    })
}

/// An empty note opens straight in the editor.
fn read_note(state: &State, owner: Id) -> Intent {
    let edit = Intent::EditNote(owner.into());
    let note = notes::read(state, &owner.into()).unwrap_or_default();
    let mut lines: Vec<String> = note.lines().map(str::to_string).collect();
    lines.extend(
        state
            .party
            .position(owner)
            .and_then(|index| secret(state, index)),
    );
    if lines.is_empty() {
        return edit;
    }
    Intent::open(Page::new("Note", lines).offering("edit", edit))
}

/// In the players' view, a slip of the finger would make a carrier vanish.
fn reveal_or_hide(current: Id, focus: &Focus, scene: &Scene<'_>) -> Intent {
    if scene.viewer != Viewer::Gm {
        let cause = "Things are hidden and revealed in the GM's view.";
        return Intent::Say(scene.keymap.advice(cause, CommonKey::GmView, "for that"));
    }
    Intent::run(match &focus.marked[..] {
        [] => toggle_hidden(scene.state, &[current]),
        marked => toggle_hidden(scene.state, marked),
    })
}

/// From the last of the `members`, or from a place or a foe, the next is the first.
fn next_in_turn(members: Vec<usize>, current: usize) -> Intent {
    let after = members.iter().skip_while(|&&index| index != current).nth(1);
    after
        .or(members.first())
        .map_or(Intent::Stay, |&index| Intent::ShowCarrier(index))
}

fn carrier_by_key(key: Key, scene: &Scene<'_>) -> Intent {
    let keys = scene.keymap.keys(CommonKey::CarrierByNumber);
    let mut members = keys.iter().zip(scene.state.members());
    let found = members.find(|(own, _)| **own == key);
    found.map_or(Intent::Stay, |(_, index)| Intent::ShowCarrier(index))
}

fn ride_or_dismount(state: &State, index: usize) -> Intent {
    let carrier = &state.party.carriers[index];
    match get_off(carrier) {
        Some(command) => Intent::run(command),
        None if is_crewed(state, index) => Prompt::ask(CrewOf(carrier.id)),
        None if state.sheets[index].is_vehicle => Prompt::ask(TeamOf(carrier.id)),
        None => Prompt::ask(Ride(vec![carrier.id])),
    }
}

/// Those who are marked get off if they all draw, or all ride. Otherwise they are asked where to.
fn ride_together(state: &State, marked: &[Id]) -> Intent {
    let carriers = state.party.carriers.iter();
    let mut carriers = carriers.filter(|carrier| marked.contains(&carrier.id));
    let who = Target::Several(marked.to_vec());
    if carriers.clone().all(|carrier| carrier.is_hitched) {
        Intent::run(Command::Unhitch { beast: who })
    } else if carriers.all(|carrier| carrier.riding.is_some() && !carrier.is_hitched) {
        Intent::run(Command::Dismount { who })
    } else {
        Prompt::ask(Ride(marked.to_vec()))
    }
}

fn request(title: &'static str, request: Request) -> Intent {
    Intent::Request { title, request }
}

/// Calls `act` with the current carrier's id and place in the party, or says that nobody is here.
pub fn with_carrier(scene: &Scene<'_>, act: impl FnOnce(Id, usize) -> Intent) -> Intent {
    match scene.current {
        Some(index) => act(scene.state.party.carriers[index].id, index),
        None => Intent::Say(nobody_here(scene)),
    }
}

pub fn step_hint(scene: &Scene<'_>) -> Option<Hint> {
    let has_turns = scene.state.rules.set.step.is_none();
    scene
        .keymap
        .hint(CommonKey::Turn, if has_turns { "turn" } else { "wait" })
}

pub fn nobody_here(scene: &Scene<'_>) -> String {
    scene
        .keymap
        .advice("Nobody is here yet.", CommonKey::New, "to make a character")
}

pub fn add_gear(focus: Focus, scene: &Scene<'_>) -> Intent {
    with_carrier(scene, |who, _| {
        Prompt::ask(AddGear {
            to: focus.recipient(who),
            is_buying: false,
        })
    })
}

pub fn paste(text: &str, focus: Focus, scene: &Scene<'_>) -> Intent {
    let carrier = scene.carrier().map(|carrier| carrier.id);
    adding::paste_on_screen(text, focus.container, carrier, scene.state)
        .unwrap_or_else(|| Intent::Say(nobody_here(scene)))
}

/// Puts a screen's own hints between the hint to overrule a refusal and the hint for help. An empty
/// party gets only the hints that could add someone.
pub fn hints_around(
    scene: &Scene<'_>,
    own: impl FnOnce() -> Vec<Option<Hint>>,
) -> Vec<Option<Hint>> {
    let keymap = scene.keymap;
    let mut hints = Vec::new();
    if let Some(word) = scene.retry {
        hints.push(keymap.hint(CommonKey::Overrule, word));
    }
    if let Some(index) = scene.current {
        if scene.state.is_hidden(index) {
            hints.push(keymap.hint(CommonKey::Reveal, "reveal"));
        }
        if scene.state.is_shop(index) {
            hints.push(keymap.hint(CommonKey::Buy, "buy"));
        }
        if scene.state.party.settings.fight.is_some() || scene.state.group(index) == Group::Foe {
            hints.push(
                keymap
                    .hint(ScreenId::Fight, "fight")
                    .filter(|_| scene.showing != ScreenId::Fight),
            );
        }
        hints.extend(own());
    } else {
        hints.extend([
            keymap.hint(CommonKey::Undo, "undo"),
            keymap.hint(CommonKey::New, "new"),
        ]);
    }
    hints.push(keymap.hint(CommonKey::Help, "help"));
    hints
}
