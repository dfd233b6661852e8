//! A spell that someone has prepared. It is only a name, in the player's own words.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub name: String,
    pub level: Option<u32>,
    /// How often it was prepared, and how many of those castings are gone. Both matter only to a
    /// class that prepares each casting.
    #[serde(default = "once")]
    pub count: u32,
    #[serde(default)]
    pub spent: u32,
}

fn once() -> u32 {
    1
}
