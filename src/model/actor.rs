//! Who asks for something, and who is looking at the answer.
//!
//! The two are apart because a GM may turn their own screen to the players. The GM can then still
//! change anything, and the screen shows only what the players may know.

use serde::{Deserialize, Serialize};

use super::Id;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Actor {
    /// Whoever can write to the party's folder.
    #[default]
    Gm,
    Player(Player),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// The player's name in the log.
    pub name: String,
    /// It tells their changes from others' in the history, whatever they are called by then.
    pub id: String,
    /// The carriers that belong to the player.
    pub characters: Vec<Id>,
}

impl Actor {
    /// The player who is acting, or `None` for the GM.
    pub fn player(&self) -> Option<&Player> {
        match self {
            Self::Gm => None,
            Self::Player(player) => Some(player),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Viewer {
    #[default]
    Players,
    Gm,
}
