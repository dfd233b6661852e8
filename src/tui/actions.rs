//! What each key does on a sheet and on the party screen.

use super::app::{App, Modal};
use super::form::Form;
use super::keys::{self, Action};
use super::page::Page;
use super::panes::{Cursor, Pane};
use super::prompt::{Prompt, Question};
use crate::campaign::Mode;
use crate::command::{Command, Count};
use crate::model::{Id, Item};
use crate::rules::names;
use crate::service::Request;
use crate::words::Target;

impl App {
    pub(super) fn ask(&mut self, question: Question, typed: &str) {
        self.modal = Some(Modal::Prompt(Prompt::new(question, typed, self.state())));
    }

    /// Whether the footer should offer it now.
    pub(super) fn offers(&self, action: Action) -> bool {
        match (&self.modal, action) {
            (Some(Modal::Form(form)), Action::Remember) => form.is_for_item(),
            (Some(Modal::Form(form)), Action::Right) => form.has_choices(),
            (Some(Modal::Prompt(prompt)), Action::Complete) => prompt.can_complete(),
            (Some(Modal::Prompt(prompt)), Action::Down) => prompt.choices.len() > 1,
            (Some(Modal::Page(page)), Action::Accept) => page.has_proposal(),
            (Some(_), _) => true,
            (None, Action::Overrule) => self.status.refused.is_some(),
            (None, Action::New | Action::Help | Action::Undo) => true,
            (None, _) if self.carrier().is_none() => false,
            (None, Action::Equip)
                if self
                    .index()
                    .is_some_and(|index| self.state().is_stash(index)) =>
            {
                false
            }
            (None, Action::Move | Action::Use | Action::Drop | Action::Equip) => self
                .carrier()
                .is_some_and(|carrier| !carrier.items.is_empty()),
            (None, _) => true,
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        match action {
            Action::Quit => self.quit = true,
            Action::Help => self.modal = Some(Modal::Page(Page::new("Keys", keys::help()))),
            Action::Undo => self.request("undo", &Request::Undo, Mode::default()),
            Action::Redo => self.request("redo", &Request::Redo, Mode::default()),
            Action::Log => self.request("log", &Request::Log { text: Vec::new() }, Mode::default()),
            Action::Overrule => self.say("There is no refusal to overrule."),
            Action::New => self.open_form(Form::new_carrier(self.state())),
            Action::Rules => self.open_form(Form::rules(self.state())),
            Action::CommandLine => self.ask(Question::CommandLine, ""),
            Action::Find => self.ask(Question::Find, ""),
            Action::Time => self.ask(Question::Time, ""),
            Action::Turn => self.run(vec![Command::pass(format!("1 {}", names::TURN))]),
            Action::Leave => self.ask(Question::Leave, ""),
            Action::PartyScreen => self.show_party_screen(!self.on_party_screen),
            Action::Back if !self.marks.is_empty() => self.marks.clear(),
            Action::Back => self.show_party_screen(false),
            Action::EditOwner if self.on_party_screen => self.open_form(Form::party(self.state())),
            action => match self.index() {
                Some(index) => self.act_on_carrier(action, index),
                None => self.say("Nobody is here yet. Press n to make a character."),
            },
        }
    }

    fn show_party_screen(&mut self, show: bool) {
        self.on_party_screen = show;
        self.marks.clear();
        self.show_carrier(self.index().unwrap_or(0));
    }

    fn act_on_carrier(&mut self, action: Action, index: usize) {
        let state = self.state();
        let (carrier, count) = (&state.party.carriers[index], state.sheets.len());
        let who = carrier.id;
        match action {
            Action::PreviousCarrier => self.show_carrier((index + count - 1) % count),
            Action::NextCarrier => self.show_carrier((index + 1) % count),
            Action::Up
            | Action::Down
            | Action::Top
            | Action::Bottom
            | Action::PageUp
            | Action::PageDown => self.travel(action, index),
            Action::Accept if self.on_party_screen => self.show_party_screen(false),
            Action::OtherPane => self.pane = self.pane.other(),
            Action::Add | Action::Buy => self.ask(
                Question::Add {
                    to: self.open_container().unwrap_or(who),
                    buying: action == Action::Buy,
                },
                "",
            ),
            Action::Packs => self.toggle_packs(index),
            Action::Light => self.toggle_light(index),
            Action::Why => self.request("why", &Request::Why { who: who.into() }, Mode::default()),
            Action::HitPoints => self.ask(Question::HitPoints(who), ""),
            Action::Money => self.ask(
                Question::Money {
                    who,
                    item: self.selected().map(|item| item.id),
                },
                "",
            ),
            Action::Plans => self.ask(
                Question::Plans {
                    who,
                    item: self.selected().map(|item| item.id),
                },
                "",
            ),
            Action::Ride if carrier.riding.is_some() => {
                self.run(vec![Command::Dismount { who: who.into() }])
            }
            Action::Ride => self.ask(Question::Ride(who), ""),
            Action::EditOwner => self.open_form(Form::carrier(state, index)),
            Action::Edit if self.selected().is_none() => {
                self.open_form(Form::carrier(state, index))
            }
            Action::Remove if self.on_party_screen => self.ask(Question::RemoveCarrier(who), ""),
            action => match self.selected() {
                Some(item) => self.act_on_item(action, index, item.id),
                None => self.say("There is nothing here yet. Press a to add gear."),
            },
        }
    }

    fn act_on_item(&mut self, action: Action, index: usize, id: Id) {
        let (path, all) = (Target::from(id), Count::default());
        let for_each = |command: &dyn Fn(&Item, Target) -> Command| {
            self.chosen()
                .into_iter()
                .map(|item| command(item, item.id.into()))
                .collect()
        };
        let is_container = self.state().listing(index).is_container(id);
        match action {
            Action::Move => self.ask(
                Question::Move(self.chosen().iter().map(|item| item.id).collect()),
                "",
            ),
            Action::Use => self.run(vec![Command::Use { path, count: all }]),
            Action::OneMore | Action::OneFewer => self.run(vec![Command::Adjust {
                path,
                by: if action == Action::OneMore { 1 } else { -1 },
            }]),
            Action::Remove => self.run(for_each(&|_, path| Command::Remove {
                path,
                count: all,
                with_contents: false,
            })),
            Action::Equip => self.run(for_each(&|item, path| {
                if item.equipped && !item.dropped {
                    Command::Unequip { path }
                } else {
                    Command::Equip { path, count: all }
                }
            })),
            Action::Drop => self.run(for_each(
                &|item, path| match self.state().party.carriers[index].is_dropped(item.id) {
                    true => Command::Pickup {
                        path: Some(path),
                        packs: false,
                    },
                    false => Command::Drop {
                        path: Some(path),
                        count: all,
                        packs: false,
                    },
                },
            )),
            Action::Mark => {
                match self.marks.iter().position(|marked| *marked == id) {
                    Some(marked) => drop(self.marks.remove(marked)),
                    None => self.marks.push(id),
                }
                self.travel(Action::Down, index);
            }
            Action::Left => self.go_out(index, id),
            Action::Right | Action::Accept
                if self.pane == Pane::Inventory && (is_container || action == Action::Right) =>
            {
                self.point_at(id);
                self.folded.remove(&id);
                self.pane = Pane::Containers;
            }
            Action::Right if !self.folded.remove(&id) && is_container => {
                self.travel(Action::Down, index)
            }
            Action::Accept if self.folded.contains(&id) => _ = self.folded.remove(&id),
            Action::Accept if is_container => _ = self.folded.insert(id),
            Action::Edit | Action::Accept => Form::item(self.state(), index, id)
                .into_iter()
                .for_each(|form| self.open_form(form)),
            _ => {}
        }
    }

    fn travel(&mut self, action: Action, index: usize) {
        if self.on_party_screen {
            return self.show_carrier(self.drawn.step(
                action,
                index,
                self.state().sheets.len() - 1,
            ));
        }
        let rows = self.rows(self.pane);
        let from = self.cursor(self.pane).row(&rows).unwrap_or(0);
        let to = self.drawn.step(action, from, rows.len().saturating_sub(1));
        self.set_cursor(self.pane, Cursor::at(&rows, to, to >= from));
    }

    fn go_out(&mut self, index: usize, id: Id) {
        let carrier = &self.state().party.carriers[index];
        let is_open = carrier
            .item(id)
            .is_some_and(|item| !item.contents.is_empty())
            && !self.folded.contains(&id);
        match carrier.container_of(id).map(|container| container.id) {
            _ if self.pane == Pane::Inventory => {}
            _ if is_open => drop(self.folded.insert(id)),
            Some(container) => self.point_at(container),
            None => self.pane = Pane::Inventory,
        }
    }

    /// In the container pane: the container under the cursor, or around it.
    fn open_container(&self) -> Option<Id> {
        let item = self.selected().filter(|_| self.pane == Pane::Containers)?;
        match self.state().listing(self.index()?).is_container(item.id) {
            true => Some(item.id),
            false => self
                .carrier()?
                .container_of(item.id)
                .map(|container| container.id),
        }
    }

    fn toggle_packs(&mut self, index: usize) {
        let state = self.state();
        let carriers: Vec<usize> = if self.on_party_screen {
            state.present().collect()
        } else {
            vec![index]
        };
        let any = |dropped| {
            carriers.iter().any(|&carrier| {
                state
                    .load(carrier)
                    .packs(dropped)
                    .is_ok_and(|packs| !packs.is_empty())
            })
        };
        let path = (!self.on_party_screen).then(|| state.party.carriers[index].id.into());
        self.run(vec![if any(false) || !any(true) {
            Command::Drop {
                path,
                count: Count::default(),
                packs: true,
            }
        } else {
            Command::Pickup { path, packs: true }
        }]);
    }

    /// The selected item if it is a light, and otherwise whichever the carrier would reach for.
    fn toggle_light(&mut self, index: usize) {
        let load = self.state().load(index);
        let is_light = |item: &&Item| {
            load.row_of(item.id)
                .is_some_and(|row| load.burn_seconds(row).is_ok_and(|burns| burns.is_some()))
        };
        let (lit, path) = match self.selected().filter(is_light) {
            Some(item) => (item.lit, item.id.into()),
            None => (
                self.state().sheets[index].light.is_some(),
                load.carrier.id.into(),
            ),
        };
        self.run(vec![if lit {
            Command::Douse { path }
        } else {
            Command::Light { path }
        }]);
    }
}
