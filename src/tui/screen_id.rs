//! The screens, and the key that leads to each.

use super::keys::{Action, Binding, FIGHT, Key, bind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenId {
    /// Where the app starts, and where another screen's key leads when it is pressed again.
    Sheet,
    Party,
    Character,
    Fight,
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
            "The character sheet, and back",
        ),
        bind(
            Self::Fight,
            FIGHT.0,
            &[FIGHT.1],
            "The fight: initiative, hit points and conditions; and back",
        ),
    ];
}
