//! A rule set as one party plays it.

use std::sync::Arc;

use super::catalogue::Catalogue;
use super::set::{OptionId, Ordinal, RuleSet};

/// A rule set with a party's options chosen and its catalogue corrected.
///
/// It never changes. [`Rules::of`] gives back the very same one while its sources stay the same,
/// so comparing pointers tells whether anything worked out under it still stands.
#[derive(Debug)]
pub struct Rules {
    pub set: Arc<RuleSet>,
    pub catalogue: Arc<Catalogue>,
    /// The choice in force for each of the set's options, in the set's order.
    pub options: Vec<String>,
}

impl Rules {
    pub(super) fn choice(&self, option: OptionId) -> &str {
        &self.options[option.position()]
    }
}
