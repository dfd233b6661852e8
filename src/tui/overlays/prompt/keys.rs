//! The keys of a prompt.

use crate::tui::keys::{Action, Binding, Key, KeyContext, KeyGroup, bind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromptKey {
    Take,
    Complete,
    Next,
    Previous,
    Cancel,
}

impl Action for PromptKey {
    const TITLE: &str = "In a prompt";
    const BINDINGS: &[Binding<Self>] = &[
        bind(
            Self::Take,
            "prompt.take",
            &[Key::ENTER],
            "Choose the highlighted row",
        ),
        bind(
            Self::Complete,
            "prompt.complete",
            &[Key::TAB],
            "Complete to it, and keep typing",
        ),
        bind(
            Self::Next,
            "prompt.next",
            &[Key::DOWN, Key::control('n')],
            "The next row",
        ),
        bind(
            Self::Previous,
            "prompt.previous",
            &[Key::UP, Key::control('p'), Key::BACK_TAB],
            "The previous row",
        ),
        bind(Self::Cancel, "prompt.cancel", &[Key::ESC], "Cancel"),
    ];
}

pub fn key_context() -> KeyContext {
    KeyContext {
        groups: vec![KeyGroup::new::<PromptKey>()],
        takes_text: true,
    }
}
