//! The broad sorts of carrier, which every game shares.

use serde::{Deserialize, Serialize};

/// Kinds are listed in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum Role {
    #[default]
    Person,
    Monster,
    Beast,
    /// A stash does not move, so it has no band and wears nothing.
    Stash,
}

/// Where a carrier is listed. Lists have the groups in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    #[default]
    Party,
    Place,
    Foe,
}

impl Group {
    pub const ALL: [Self; 3] = [Self::Party, Self::Place, Self::Foe];

    pub fn heading(self) -> &'static str {
        match self {
            Self::Party => "Party",
            Self::Place => "Places",
            Self::Foe => "Foes",
        }
    }
}
