//! The screens, and the key that leads to each.

use super::keys::{Action, Binding, Key, bind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenId {
    /// Where the app starts, and where another screen's key leads when it is pressed again.
    Sheet,
    Party,
    Character,
}

impl Action for ScreenId {
    const TITLE: &str = "Screens";
    const BINDINGS: &[Binding<Self>] = &[
        bind(
            Self::Party,
            "party",
            &[Key::char('P')],
            "The party screen, and back",
        ),
        bind(
            Self::Character,
            "character",
            &[Key::char('c')],
            "The character page, and back",
        ),
    ];
}
