//! The words in which a problem is posed.

use std::ops::Range;

use crate::model::Num;
use crate::rules::Pace;

/// In an arrangement, `holdings[bin][stack]` pieces of that stack are in that bin. What is in no
/// bin is in the sink.
pub type Holdings = Vec<Vec<u64>>;

/// Returns how many of a stack are in some bin.
pub fn placed(holdings: &Holdings, stack: usize) -> u64 {
    holdings.iter().map(|held| held[stack]).sum()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// The sink is the ground.
    Lighten,
    /// The sink is the carrier's hands.
    Stow,
    /// There is no sink.
    Balance,
    /// The sink is the stash.
    Haul,
    /// The sink is the stash, and everything counts alike, whatever it is worth.
    Caravan,
}

impl Task {
    pub fn takes_from_a_stash(self) -> bool {
        matches!(self, Self::Haul | Self::Caravan)
    }

    /// Returns whether its stacks are the gear that the carriers have now, and start out in their
    /// bins.
    pub fn moves_own_gear(self) -> bool {
        matches!(self, Self::Lighten | Self::Balance)
    }
}

/// This is the pace that every unit must have.
#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(Pace),
    Above(Pace),
    Any,
}

impl Goal {
    /// `None` is an arrangement that breaks a hard limit.
    pub fn is_met(self, pace: Option<Pace>) -> bool {
        let Some(pace) = pace else {
            return false;
        };
        match self {
            Self::AtLeast(least) => pace >= least,
            Self::Above(now) => pace > now,
            Self::Any => true,
        }
    }
}

/// A stack is a row that may move, as `count` like pieces that can each go their own way.
pub struct Stack {
    pub carrier: usize,
    pub row: usize,
    pub count: u64,
    /// This is what is lost for each piece that ends in the sink.
    pub worth: Num,
    /// This is the stack that is its container, if that can move too.
    pub parent: Option<usize>,
    /// This is the bin that it starts in, and `None` is the sink.
    pub home: Option<usize>,
    /// If it is a bag, this bin is its inside.
    pub inside: Option<usize>,
    /// It must end with the carrier or stash that has it now, though it may change containers.
    pub is_tied: bool,
    /// This is false for what is worn, lit or unweighed.
    pub may_enter_bags: bool,
}

impl Stack {
    pub fn is_bag(&self) -> bool {
        self.inside.is_some()
    }
}

/// A bin is a carrier's hands or the inside of a container, named by where that container is now.
#[derive(Clone, Copy)]
pub struct Bin {
    pub carrier: usize,
    /// This is a row of that carrier, and `None` is the hands.
    pub container: Option<usize>,
}

impl Bin {
    pub fn is_hands(&self) -> bool {
        self.container.is_none()
    }
}

/// A unit is a carrier and whoever rides it, who are checked together.
pub struct Unit {
    pub carrier: usize,
    /// It has these bins whatever moves. The first is the carrier's hands, except in `Stow`.
    pub bins: Range<usize>,
}

/// This is a bin, and the carrier who has it in some arrangement.
#[derive(Clone, Copy)]
pub struct HeldBin {
    pub bin: usize,
    pub holder: usize,
}

/// This is why a row may not leave its carrier.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Keep,
    Unweighed,
    Unvalued,
}

/// An exception is a row that a plan names if it leaves it alone.
pub struct Exception {
    pub carrier: usize,
    pub row: usize,
    pub reason: Reason,
}
