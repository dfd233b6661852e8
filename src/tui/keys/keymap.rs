//! Which key does what. Dispatch, the footer, the help, the docs and every "Press a" ask here.

use std::collections::HashMap;

use super::common::NEWER_ACTIONS;
use super::key::Key;

/// An action with its keys by default.
#[derive(Clone, Copy, Debug)]
pub struct Binding<A> {
    pub action: A,
    /// What `config.ron` calls it. Actions of several views may share a name, and then its keys.
    pub name: &'static str,
    /// The default keys. The footer shows the first of them.
    pub keys: &'static [Key],
    pub help: &'static str,
}

pub const fn bind<A>(
    action: A,
    name: &'static str,
    keys: &'static [Key],
    help: &'static str,
) -> Binding<A> {
    Binding {
        action,
        name,
        keys,
        help,
    }
}

/// An enum of the things that keys do in one view. A variant that is left out of `BINDINGS` is
/// never constructed, which the compiler reports.
pub trait Action: Copy + PartialEq + 'static {
    /// The group's heading in the help.
    const TITLE: &'static str;
    const BINDINGS: &'static [Binding<Self>];
}

/// The bindings of one [`Action`] type, for code that handles those of every view alike.
#[derive(Clone, Debug)]
pub struct KeyGroup {
    pub title: &'static str,
    pub bindings: Vec<Binding<()>>,
}

impl KeyGroup {
    pub fn new<A: Action>() -> Self {
        let erased = |binding: &Binding<A>| bind((), binding.name, binding.keys, binding.help);
        Self {
            title: A::TITLE,
            bindings: A::BINDINGS.iter().map(erased).collect(),
        }
    }
}

/// The groups that one view listens to. Within them, no key may do two things.
pub struct KeyContext {
    pub groups: Vec<KeyGroup>,
    /// Whether text is typed in this view, so that no plain character can be bound.
    pub takes_text: bool,
}

/// A key and its word in the footer.
pub struct Hint {
    /// The key that a click on the hint presses.
    pub key: Key,
    pub label: String,
    pub word: &'static str,
}

/// The default keys under the user's own choices. An action that the user has named has exactly
/// the keys that they gave, which may be none.
#[derive(Clone, Debug, Default)]
pub struct Keymap {
    chosen: HashMap<String, Vec<Key>>,
}

impl Keymap {
    pub fn rebind(&mut self, name: &str, keys: Vec<Key>) {
        // The newer action gives way, or the user's whole file would be set aside for the clash.
        for (action, _) in NEWER_ACTIONS.iter().filter(|(_, key)| keys.contains(key)) {
            self.chosen.entry(action.to_string()).or_default();
        }
        self.chosen.insert(name.to_string(), keys);
    }

    pub fn keys_of<A>(&self, binding: &Binding<A>) -> &[Key] {
        self.chosen
            .get(binding.name)
            .map_or(binding.keys, Vec::as_slice)
    }

    pub fn action<A: Action>(&self, key: Key) -> Option<A> {
        let found = A::BINDINGS
            .iter()
            .find(|binding| self.keys_of(binding).contains(&key));
        found.map(|binding| binding.action)
    }

    pub fn keys<A: Action>(&self, action: A) -> &[Key] {
        let found = A::BINDINGS.iter().find(|binding| binding.action == action);
        found.map_or(&[], |binding| self.keys_of(binding))
    }

    /// The footer's hint for an action, or `None` if the action has no key.
    pub fn hint<A: Action>(&self, action: A, word: &'static str) -> Option<Hint> {
        let key = *self.keys(action).first()?;
        Some(Hint {
            key,
            label: key.to_string(),
            word,
        })
    }

    /// One hint for two opposite actions: `↑ ↓ scroll`.
    pub fn hint_both_ways<A: Action>(&self, back: A, forth: A, word: &'static str) -> Option<Hint> {
        let mut hint = self.hint(forth, word)?;
        if let Some(&back) = self.keys(back).first() {
            hint.label = format!("{} {}", as_symbol(back), as_symbol(hint.key));
        }
        Some(hint)
    }

    /// `opening`, and then `Press a` and its `purpose` if the action has a key.
    pub fn advice<A: Action>(&self, opening: &str, action: A, purpose: &str) -> String {
        match self.keys(action).first() {
            Some(key) => format!("{opening} Press {key} {purpose}."),
            None => opening.to_string(),
        }
    }

    /// All the keys of a binding, each as a word. A run of digits is one: `1-9`.
    pub fn spelt<A>(&self, binding: &Binding<A>) -> Vec<String> {
        let words: Vec<String> = self.keys_of(binding).iter().map(Key::to_string).collect();
        if words.concat() == "123456789" {
            vec!["1-9".to_string()]
        } else {
            words
        }
    }
}

fn as_symbol(key: Key) -> String {
    match key {
        Key::UP => "↑".to_string(),
        Key::DOWN => "↓".to_string(),
        Key::LEFT => "←".to_string(),
        Key::RIGHT => "→".to_string(),
        other => other.to_string(),
    }
}
