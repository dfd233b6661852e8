//! The broad sorts of carrier, which every game shares.

use serde::Deserialize;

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
