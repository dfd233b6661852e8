//! Moving up and down any list.

use super::key::Key;
use super::keymap::{Action, Binding, bind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Up,
    Down,
    Top,
    Bottom,
    PageUp,
    PageDown,
}

impl Action for Motion {
    const TITLE: &str = "In a list";
    const BINDINGS: &[Binding<Self>] = &[
        bind(Self::Up, "up", &[Key::UP, Key::char('k')], "Up"),
        bind(Self::Down, "down", &[Key::DOWN, Key::char('j')], "Down"),
        bind(Self::Top, "top", &[Key::char('g'), Key::HOME], "To the top"),
        bind(
            Self::Bottom,
            "bottom",
            &[Key::char('G'), Key::END],
            "To the bottom",
        ),
        bind(Self::PageUp, "page_up", &[Key::PAGE_UP], "A page up"),
        bind(
            Self::PageDown,
            "page_down",
            &[Key::PAGE_DOWN],
            "A page down",
        ),
    ];
}

impl Motion {
    /// The row that the motion leads to, in a list that ends at `last` and shows `in_sight` rows.
    pub fn step(self, from: usize, last: usize, in_sight: usize) -> usize {
        let page = in_sight.saturating_sub(1).max(1);
        let to = match self {
            Self::Up => from.saturating_sub(1),
            Self::Down => from + 1,
            Self::PageUp => from.saturating_sub(page),
            Self::PageDown => from + page,
            Self::Top => 0,
            Self::Bottom => last,
        };
        to.min(last)
    }
}
