//! Stacks that may move, and the places that they may go.
//!
//! An arrangement says how many of each stack are in each bin, and the rest are in the sink.
//!
//! - An ordinary container is a stack like any other. Whatever ends in the same place as its
//!   container is still inside it, and whatever does not has been taken out.
//! - A *bag* is a weightless container, and is a bin. One that may move is a stack as well, and its
//!   bin then belongs to whoever holds that stack. A bag in the sink has an empty bin.
//!
//! `gathering` makes a puzzle from a party, and `judging` asks the rules about an arrangement.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;

use crate::model::{Id, Num};
use crate::rules::{Breach, Fault, Load, Pace, Row, State};

/// How many of each stack are in each bin. What is in no bin is in the sink.
pub type Holdings = Vec<Vec<u64>>;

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
}

#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(Pace),
    Above(Pace),
    Any,
}

impl Goal {
    /// `None` is an arrangement that breaks a hard limit.
    pub fn is_met(self, pace: Option<Pace>) -> bool {
        pace.is_some_and(|pace| match self {
            Self::AtLeast(least) => pace >= least,
            Self::Above(now) => pace > now,
            Self::Any => true,
        })
    }
}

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

/// A carrier's hands, or the inside of a container, by where that container is now.
#[derive(Clone, Copy)]
pub struct Bin {
    pub carrier: usize,
    pub container: Option<usize>,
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

pub struct Exception {
    pub carrier: usize,
    pub row: usize,
    pub reason: Reason,
}

pub struct Puzzle<'a> {
    pub state: &'a State,
    pub task: Task,
    /// Each container before its contents.
    pub stacks: Vec<Stack>,
    /// Those of each unit in turn, and then those of the bags that may move.
    pub bins: Vec<Bin>,
    pub units: Vec<Unit>,
    /// The stacks that are bags.
    pub bags: Vec<usize>,
    /// Rows that a plan names if it leaves them alone.
    pub exceptions: Vec<Exception>,
    /// Each carrier as it is now.
    pub loads: Vec<Load<'a>>,
    /// Set on meeting an arrangement that a player could make and a puzzle cannot express. A full
    /// search then proves nothing.
    pub has_blind_spot: Cell<bool>,
    /// For each carrier and row, the stack that it is.
    pub(super) stack_at: Vec<Vec<Option<usize>>>,
    /// For each carrier and row, the bin that is its inside.
    pub(super) bin_at: Vec<Vec<Option<usize>>>,
    /// For each carrier, the bin that is its hands.
    pub(super) hands: Vec<Option<usize>>,
    pub(super) riders: Vec<Vec<usize>>,
    /// Pairs of bin and stack that do not go together, in order.
    pub(super) unsuited: Vec<(usize, usize)>,
    /// The hard limits that are broken already.
    pub(super) broken: HashMap<&'a (Id, String), &'a Breach>,
}

impl<'a> Puzzle<'a> {
    pub fn row(&self, stack: usize) -> &Row<'a> {
        &self.loads[self.stacks[stack].carrier].rows[self.stacks[stack].row]
    }

    /// The stacks that start inside a stack, at any depth.
    pub fn contents(&self, stack: usize) -> impl Iterator<Item = usize> + '_ {
        let Stack { carrier, row, .. } = self.stacks[stack];
        self.stack_at[carrier][row + 1..self.row(stack).end]
            .iter()
            .flatten()
            .copied()
    }

    pub fn allows(&self, bin: usize, stack: usize) -> bool {
        let Stack {
            home,
            is_tied,
            may_enter_bags,
            ..
        } = self.stacks[stack];
        if is_tied && self.task.takes_from_a_stash() {
            return false;
        }
        if self.bins[bin].container.is_some() && !may_enter_bags && home != Some(bin) {
            return false;
        }
        self.unsuited.binary_search(&(bin, stack)).is_err()
    }

    /// How many of a stack may be put in bins.
    pub fn available(&self, stack: usize) -> u64 {
        let stays_in_the_stash = self.stacks[stack].is_tied && self.task.takes_from_a_stash();
        if stays_in_the_stash {
            0
        } else {
            self.stacks[stack].count
        }
    }

    pub fn may_sink(&self, stack: usize) -> bool {
        match self.task {
            Task::Balance => false,
            Task::Lighten => !self.stacks[stack].is_tied,
            Task::Stow | Task::Haul | Task::Caravan => true,
        }
    }

    pub fn empty(&self) -> Holdings {
        vec![vec![0; self.stacks.len()]; self.bins.len()]
    }

    pub fn as_it_is(&self) -> Holdings {
        let mut holdings = self.empty();
        for stack in 0..self.stacks.len() {
            self.put_home(&mut holdings, stack);
        }
        holdings
    }

    /// Only what its carrier may not part with, each in the bag that it is in now, if any.
    pub fn stripped(&self) -> Holdings {
        let mut holdings = self.empty();
        for stack in 0..self.stacks.len() {
            let is_bag = self.stacks[stack].inside.is_some();
            if self.stacks[stack].is_tied
                || (is_bag && self.contents(stack).any(|inner| self.stacks[inner].is_tied))
            {
                self.put_home(&mut holdings, stack);
            }
        }
        holdings
    }

    pub fn put_home(&self, holdings: &mut Holdings, stack: usize) {
        if let Some(home) = self.stacks[stack].home {
            holdings[home][stack] = self.stacks[stack].count;
        }
    }

    /// How many of each stack are in the sink.
    pub fn sunk(&self, holdings: &Holdings) -> Vec<u64> {
        (0..self.stacks.len())
            .map(|stack| self.stacks[stack].count - placed(holdings, stack))
            .collect()
    }

    /// How many of each stack are in the sink, and may leave it.
    pub fn supply(&self, holdings: &Holdings) -> Vec<u64> {
        (0..self.stacks.len())
            .map(|stack| self.available(stack) - placed(holdings, stack))
            .collect()
    }

    pub fn worth_of(&self, counts: &[u64]) -> Result<Num, Fault> {
        let mut sum = Num::ZERO;
        for (stack, &count) in self.stacks.iter().zip(counts) {
            sum = sum.plus(stack.worth.times(count.into())?)?;
        }
        Ok(sum)
    }

    /// The worth of what is in the sink.
    pub fn loss(&self, holdings: &Holdings) -> Result<Num, Fault> {
        self.worth_of(&self.sunk(holdings))
    }

    /// A unit's own bins, and then those of the bags that it holds, outer before inner.
    pub fn bins_of(&self, unit: usize, holdings: &Holdings) -> Vec<HeldBin> {
        let own = self.units[unit].bins.clone();
        let mut found: Vec<HeldBin> = own
            .map(|bin| HeldBin {
                bin,
                holder: self.bins[bin].carrier,
            })
            .collect();
        let mut next = 0;
        while let Some(&HeldBin { bin, holder }) = found.get(next) {
            next += 1;
            for &bag in &self.bags {
                if holdings[bin][bag] > 0
                    && let Some(inside) = self.stacks[bag].inside
                {
                    found.push(HeldBin {
                        bin: inside,
                        holder,
                    });
                }
            }
        }
        found
    }

    /// For each bin, the unit that has it. A bag in the sink has none.
    pub fn units_by_bin(&self, holdings: &Holdings) -> Vec<Option<usize>> {
        let mut units = vec![None; self.bins.len()];
        for unit in 0..self.units.len() {
            for held in self.bins_of(unit, holdings) {
                units[held.bin] = Some(unit);
            }
        }
        units
    }

    /// For each bin, the carrier who has it. A bag in the sink is still its first carrier's.
    pub fn holders(&self, holdings: &Holdings) -> Vec<usize> {
        let mut holders: Vec<usize> = self.bins.iter().map(|bin| bin.carrier).collect();
        for unit in 0..self.units.len() {
            for held in self.bins_of(unit, holdings) {
                holders[held.bin] = held.holder;
            }
        }
        holders
    }

    /// Whether it takes a move to get a stack into `place`, which ends up with `held`. What is in
    /// a container goes wherever the container does, for nothing.
    pub fn takes_a_move(&self, place: Option<usize>, held: &[u64], stack: usize) -> bool {
        if held[stack] == 0 {
            return false;
        }
        match self.stacks[stack].parent {
            // Outside the sink, what stays in a bag is in the bag's own bin.
            Some(parent) if self.stacks[parent].inside.is_none() || place.is_none() => {
                held[parent] == 0
            }
            _ => self.stacks[stack].home != place,
        }
    }
}

/// How many of a stack are in some bin.
pub fn placed(holdings: &Holdings, stack: usize) -> u64 {
    holdings.iter().map(|held| held[stack]).sum()
}
