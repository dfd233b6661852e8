//! How much of a party an export covers.

use std::ops::Range;

use crate::state::State;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    /// Every carrier, and what belongs to the party itself.
    Party,
    /// One carrier, by its place in the party.
    Carrier(usize),
}

impl Coverage {
    pub fn new(only: Option<usize>) -> Self {
        only.map_or(Self::Party, Self::Carrier)
    }

    /// The positions in the party of the carriers that the export covers.
    pub fn carriers(self, state: &State) -> Range<usize> {
        match self {
            Self::Party => 0..state.sheets.len(),
            Self::Carrier(index) => index..index + 1,
        }
    }
}
