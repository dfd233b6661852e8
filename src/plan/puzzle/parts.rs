//! The words in which a puzzle is posed.

use std::ops::Range;

use crate::model::Num;
use crate::rules::Pace;

/// An arrangement: `holdings[bin][stack]` pieces of that stack are in that bin. What is in no bin
/// is in the sink.
pub type Holdings = Vec<Vec<u64>>;

/// How many of a stack are in some bin.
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
    /// As `Haul`, but everything counts alike, whatever it is worth.
    Caravan,
}

impl Task {
    pub fn takes_from_a_stash(self) -> bool {
        matches!(self, Self::Haul | Self::Caravan)
    }

    /// Whether its stacks are the gear that the carriers have now, and start out in their bins.
    pub fn moves_own_gear(self) -> bool {
        matches!(self, Self::Lighten | Self::Balance)
    }
}

/// The pace that every unit must have.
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

/// A row that may move, as `count` like pieces that can each go their own way.
pub struct Stack {
    pub carrier: usize,
    pub row: usize,
    pub count: u64,
    /// What is lost for each piece that ends in the sink.
    pub worth: Num,
    /// The stack that is its container, if that can move too.
    pub parent: Option<usize>,
    /// The bin that it starts in; `None` is the sink.
    pub home: Option<usize>,
    /// If it is a bag, the bin that is its inside.
    pub inside: Option<usize>,
    /// It must end with the carrier or stash that has it now, though it may change containers.
    pub is_tied: bool,
    /// False for what is worn, lit or unweighed.
    pub may_enter_bags: bool,
}

impl Stack {
    pub fn is_bag(&self) -> bool {
        self.inside.is_some()
    }
}

/// A carrier's hands, or the inside of a container, by where that container is now.
#[derive(Clone, Copy)]
pub struct Bin {
    pub carrier: usize,
    /// A row of that carrier; `None` is the hands.
    pub container: Option<usize>,
}

impl Bin {
    pub fn is_hands(&self) -> bool {
        self.container.is_none()
    }
}

/// What is judged together: a carrier and whoever rides it.
pub struct Unit {
    pub carrier: usize,
    /// Those that it has whatever moves. The first is the carrier's hands, except in `Stow`.
    pub bins: Range<usize>,
}

/// A bin, and the carrier who has it in some arrangement.
#[derive(Clone, Copy)]
pub struct HeldBin {
    pub bin: usize,
    pub holder: usize,
}

/// Why a row may not leave its carrier.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Keep,
    Unweighed,
    Unvalued,
}

/// A row that a plan names if it leaves it alone.
pub struct Exception {
    pub carrier: usize,
    pub row: usize,
    pub reason: Reason,
}
