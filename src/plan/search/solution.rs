//! What a search comes to.

use crate::plan::problem::Holdings;

pub struct Solution {
    pub holdings: Holdings,
    /// The search tried everything, or nothing could be better.
    pub is_best: bool,
}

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
