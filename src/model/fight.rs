//! The fight that is going on: who acts in what order, and whose turn it is.

use serde::{Deserialize, Serialize};

/// No hidden carrier is ever in it, so the players may read all of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    pub round: u32,
    /// A place in `order`. Where sides take turns, it is the first of the side.
    #[serde(default)]
    pub turn: usize,
    pub order: Vec<Fighter>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fighter {
    pub name: String,
    /// It is `None` until it is typed, where the rules cannot roll it.
    pub initiative: Option<i64>,
}

impl Fight {
    /// Takes out those who are not `kept`. The turn stays with whoever has it, or else passes on.
    pub fn keep(&mut self, kept: impl Fn(&Fighter) -> bool) {
        let before = self.order.iter().take(self.turn);
        self.turn = before.filter(|fighter| kept(fighter)).count();
        self.order.retain(kept);
    }
}
