//! How much of a party an export covers.

use std::ops::Range;

use crate::rules::State;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    /// Every carrier, and what belongs to the party itself.
    Party,
    /// One carrier, by its place in the party.
    Carrier(usize),
}

impl Coverage {
    pub fn of(only: Option<usize>) -> Self {
        only.map_or(Self::Party, Self::Carrier)
    }

    pub fn hides_secrets(self, state: &State) -> bool {
        let carriers = state.party.carriers[self.carriers(state)].iter();
        let mut secrets = carriers
            .flat_map(|one| one.all_items())
            .map(|item| &item.secret);
        secrets.any(|secret| !secret.is_empty() && secret.open(state.viewer).is_empty())
    }

    /// The places of its carriers in the party.
    pub fn carriers(self, state: &State) -> Range<usize> {
        match self {
            Self::Party => 0..state.sheets.len(),
            Self::Carrier(index) => index..index + 1,
        }
    }
}
