//! Forms for an item, a carrier, the party and the rules. Their fields come from the rule set,
//! and a form sends only the keys that were changed, so it cannot undo someone else's edit.

mod fields;

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::backend::crossterm::EventHandler;

pub use fields::Field;

use super::keys::Action;
use super::preview::Preview;
use crate::command::{Command, apply};
use crate::model::{Carrier, Id};
use crate::rules::State;
use crate::words::Setting;

/// In a new carrier's form, Enter walks through this many fields before it saves.
const ESSENTIALS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Item(Id),
    Carrier(Id),
    NewCarrier,
    Party,
    Rules,
}

pub struct Form {
    pub title: String,
    pub subject: Subject,
    pub fields: Vec<Field>,
    pub selected: usize,
    /// The field was only just entered, so typing replaces what is in it.
    pub fresh: bool,
    pub preview: Option<Preview>,
}

impl Form {
    fn new(title: impl Into<String>, subject: Subject, fields: Vec<Field>) -> Self {
        Self {
            title: title.into(),
            subject,
            fields,
            selected: 0,
            fresh: false,
            preview: None,
        }
    }

    pub fn item(state: &State, index: usize, id: Id) -> Option<Self> {
        let load = state.load(index);
        let row = load.row_of(id)?;
        Some(Self::new(
            format!("{}'s {}", load.carrier.name, load.rows[row].item.name),
            Subject::Item(id),
            fields::of_item(&load, row),
        ))
    }

    pub fn carrier(state: &State, index: usize) -> Self {
        let carrier = &state.party.carriers[index];
        Self::new(
            &carrier.name,
            Subject::Carrier(carrier.id),
            fields::of_carrier(&state.rules, carrier, false),
        )
    }

    pub fn new_carrier(state: &State) -> Self {
        let title = if state.party.carriers.is_empty() {
            "Your character"
        } else {
            "A new character, beast or stash"
        };
        Self::new(
            title,
            Subject::NewCarrier,
            fields::of_new_carrier(state, None),
        )
    }

    pub fn party(state: &State) -> Self {
        Self::new(
            "The party",
            Subject::Party,
            fields::of_party(&state.party.settings),
        )
    }

    pub fn rules(state: &State) -> Self {
        Self::new("Rules", Subject::Rules, fields::of_rules(state))
    }

    pub fn is_for_item(&self) -> bool {
        matches!(self.subject, Subject::Item(_))
    }

    pub fn has_choices(&self) -> bool {
        !self.fields[self.selected].choices.is_empty()
    }

    /// Whether Enter moves on instead of saving.
    pub fn is_unfinished(&self) -> bool {
        self.subject == Subject::NewCarrier && self.selected + 1 < ESSENTIALS.min(self.fields.len())
    }

    fn value(&self, key: &str) -> Option<String> {
        self.fields
            .iter()
            .find(|field| field.key == key)
            .map(Field::value)
    }

    fn commands(&self) -> Vec<Command> {
        let changed = self.fields.iter().filter(|field| field.is_changed());
        let mut keys: Vec<Setting> = changed.map(Field::setting).collect();
        let mut take = |key: &str| {
            keys.iter()
                .position(|setting| setting.key == key)
                .map(|index| keys.remove(index).value)
        };
        vec![match self.subject {
            Subject::NewCarrier => {
                let name = take("name").unwrap_or_else(|| self.fields[0].placeholder.clone());
                take("kind");
                Command::New {
                    name,
                    kind: self.value("kind").unwrap_or_default(),
                    stats: keys,
                }
            }
            _ if self.fields.iter().all(|field| !field.is_changed()) => return Vec::new(),
            Subject::Rules => Command::Rules {
                id: take(fields::RULE_SET),
                options: keys,
            },
            Subject::Party => Command::Party { keys },
            Subject::Item(id) | Subject::Carrier(id) => Command::Set {
                path: id.into(),
                keys,
            },
        }]
    }

    /// Another kind has other stats, and another rule set other options. What was typed is kept.
    fn follow_choice(&mut self, state: &State) {
        let kind = self
            .value("kind")
            .filter(|kind| state.rules.set.kind(kind).is_some());
        let fields = match (self.subject, kind) {
            (Subject::NewCarrier, Some(kind)) => fields::of_new_carrier(state, Some(&kind)),
            (Subject::Carrier(id), Some(kind)) => {
                let Some(index) = state.party.position(id) else {
                    return;
                };
                fields::of_carrier(
                    &state.rules,
                    &Carrier {
                        kind,
                        items: Vec::new(),
                        ..(*state.party.carriers[index]).clone()
                    },
                    false,
                )
            }
            (Subject::Rules, _) => {
                let switch = Command::Rules {
                    id: self.value(fields::RULE_SET),
                    options: Vec::new(),
                };
                let Ok(switched) = apply(state, &[switch], false) else {
                    return;
                };
                fields::of_rules(&switched.state)
            }
            _ => return,
        };
        let typed = std::mem::replace(&mut self.fields, fields);
        for (field, old) in self.fields.iter_mut().filter_map(|field| {
            typed
                .iter()
                .find(|old| old.key == field.key)
                .map(|old| (field, old))
        }) {
            field.keep_typing_of(old);
        }
        self.selected = self.selected.min(self.fields.len() - 1);
    }

    pub fn refresh(&mut self, state: &State) {
        let commands = self.commands();
        self.preview = (!commands.is_empty()).then(|| Preview::of(state, &commands));
    }

    fn edited(&mut self, state: &State) {
        self.fresh = false;
        if ["kind", fields::RULE_SET].contains(&self.fields[self.selected].key.as_str()) {
            self.follow_choice(state);
        }
        self.refresh(state);
    }

    pub fn select(&mut self, index: usize) {
        self.fields[self.selected].settle();
        self.selected = index.min(self.fields.len() - 1);
        self.fresh = !["name", "note", "tags"].contains(&self.fields[self.selected].key.as_str());
    }

    pub fn act(&mut self, action: Action, state: &State) {
        let count = self.fields.len();
        match action {
            Action::Up => self.select((self.selected + count - 1) % count),
            Action::Down => self.select((self.selected + 1) % count),
            _ => {
                self.fields[self.selected].cycle(action == Action::Right);
                self.edited(state);
                self.fresh = true;
            }
        }
    }

    pub fn type_key(&mut self, key: KeyEvent, state: &State) {
        // The rules form has only choices, so letters are free for getting around.
        match (key.code, self.subject) {
            (KeyCode::Char(' '), _) if self.has_choices() => return self.act(Action::Right, state),
            (KeyCode::Char('h'), Subject::Rules) => return self.act(Action::Left, state),
            (KeyCode::Char('j'), Subject::Rules) => return self.act(Action::Down, state),
            (KeyCode::Char('k'), Subject::Rules) => return self.act(Action::Up, state),
            (KeyCode::Char('l'), Subject::Rules) => return self.act(Action::Right, state),
            (_, Subject::Rules) => return,
            _ => {}
        }
        let replaces = matches!(key.code, KeyCode::Backspace | KeyCode::Delete)
            || super::keys::name(key).chars().count() == 1;
        let input = &mut self.fields[self.selected].input;
        if replaces && self.fresh {
            input.reset();
        }
        input.handle_event(&Event::Key(key));
        self.edited(state);
    }

    pub fn paste(&mut self, text: &str, state: &State) {
        let input = &mut self.fields[self.selected].input;
        if self.fresh {
            input.reset();
        }
        super::prompt::insert(input, text);
        self.edited(state);
    }

    /// The commands to run, or `None` if the form stays open.
    pub fn accept(&mut self, remember: bool, state: &State) -> Option<Vec<Command>> {
        let mut commands = self.commands();
        match self.subject {
            Subject::Item(id) if remember => commands.push(Command::Remember { path: id.into() }),
            _ if remember => return None,
            _ if self.is_unfinished() => {
                self.select(self.selected + 1);
                return None;
            }
            _ => {}
        }
        self.preview = Some(Preview::of(state, &commands));
        self.preview
            .as_ref()
            .is_some_and(|preview| !preview.is_mistake())
            .then_some(commands)
    }
}
