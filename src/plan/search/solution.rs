//! What a search comes to.

use crate::model::Num;
use crate::plan::puzzle::{Holdings, Puzzle};
use crate::rules::Fault;

pub struct Solution {
    pub holdings: Holdings,
    /// The search tried everything, or nothing could be better.
    pub is_best: bool,
}

/// The end of a search whose goal may be out of reach.
pub enum Attempt {
    Solved(Solution),
    Failed {
        /// The search tried everything.
        is_certain: bool,
    },
}

impl Attempt {
    pub fn new(found: Option<Holdings>, is_best: bool) -> Self {
        match found {
            Some(holdings) => Self::Solved(Solution { holdings, is_best }),
            None => Self::Failed {
                is_certain: is_best,
            },
        }
    }
}

/// An arrangement, and the worth that it leaves in the sink.
pub struct Contender {
    pub holdings: Holdings,
    pub loss: Num,
}

impl Contender {
    pub fn new(puzzle: &Puzzle<'_>, holdings: Holdings) -> Result<Self, Fault> {
        let loss = puzzle.loss(&holdings)?;
        Ok(Self { holdings, loss })
    }

    /// The earlier wins a tie, so try first what takes fewer moves.
    pub fn or_better(self, later: Self) -> Self {
        if later.loss < self.loss { later } else { self }
    }
}
