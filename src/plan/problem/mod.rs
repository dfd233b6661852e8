//! The party as stacks that may move and bins that they may go in.
//!
//! `from_party` makes a [`Problem`], by the `mobility` of each row. This file answers what can be
//! told of an arrangement without the rules. `rows` writes an arrangement out as a carrier's rows,
//! and `check` asks the rules about those.

mod check;
mod from_party;
mod mobility;
mod rows;
mod types;

use std::cell::Cell;
use std::collections::HashMap;

pub use types::{Bin, Exception, Goal, Holdings, Reason, Task, placed};
use types::{HeldBin, Stack, Unit};

use crate::model::{Id, Num};
use crate::rules::{Breach, Fault, Load, Row};
use crate::state::State;

/// A problem is the party as stacks that may move and bins that they may go in.
///
/// An arrangement ([`Holdings`]) puts each piece in a bin or leaves it in the *sink*, which is
/// whatever the [`Task`] says. A *place* is either, written as `Some(bin)` or `None`. The best
/// arrangement has every unit meet the goal, with the least worth in the sink.
///
/// Containers are of two sorts:
///
/// - An ordinary container is a stack like any other. Whatever ends in the same place as its
///   container is still inside it, and whatever does not has been taken out.
/// - A *bag* is a weightless container, and is a bin. One that may move is a stack as well, and its
///   bin then belongs to whoever holds that stack. A bag in the sink has an empty bin.
///
/// So a problem cannot say that a thing goes with its container but outside it, nor fill a row
/// that is several containers. `has_blind_spot` tells when that has mattered.
pub struct Problem<'a> {
    pub state: &'a State,
    pub task: Task,
    /// Each container comes before its contents.
    pub stacks: Vec<Stack>,
    /// The bins of each unit come in turn, and then those of the bags that may move.
    pub bins: Vec<Bin>,
    pub units: Vec<Unit>,
    pub bags: Vec<usize>,
    pub exceptions: Vec<Exception>,
    /// This is each carrier as it is now.
    pub loads: Vec<Load<'a>>,
    pub riders: Vec<Vec<usize>>,
    /// This is the stack that each row of each carrier is.
    pub stack_at: Vec<Vec<Option<usize>>>,
    /// This is set on meeting an arrangement that a player could make and a problem cannot express.
    /// A full search then proves nothing.
    pub has_blind_spot: Cell<bool>,
    /// This is the bin that is the inside of each row of each carrier.
    bin_at: Vec<Vec<Option<usize>>>,
    /// This is the bin that is each carrier's hands.
    hands: Vec<Option<usize>>,
    /// These pairs of bin and stack do not go together. They are sorted.
    unsuited: Vec<(usize, usize)>,
    /// These hard limits are broken already.
    broken: HashMap<&'a (Id, String), &'a Breach>,
}

impl<'a> Problem<'a> {
    pub fn row(&self, stack: usize) -> &Row<'a> {
        let Stack { carrier, row, .. } = self.stacks[stack];
        &self.loads[carrier].rows[row]
    }

    /// Returns the stacks that start inside a stack, at any depth.
    pub fn contents(&self, stack: usize) -> impl Iterator<Item = usize> + '_ {
        let Stack { carrier, row, .. } = self.stacks[stack];
        let rows_inside = row + 1..self.row(stack).end;
        let stacks = &self.stack_at[carrier][rows_inside];
        stacks.iter().flatten().copied()
    }

    pub fn has_contents(&self, stack: usize) -> bool {
        self.contents(stack).next().is_some()
    }

    pub fn is_coin(&self, stack: usize) -> bool {
        let Stack { carrier, row, .. } = self.stacks[stack];
        self.loads[carrier].coin(row).is_some()
    }

    pub fn has_exception(&self, reason: Reason) -> bool {
        self.exceptions.iter().any(|one| one.reason == reason)
    }

    /// Returns the unit whose first bin this is.
    pub fn unit_starting_at(&self, bin: usize) -> Option<usize> {
        self.units.iter().position(|unit| unit.bins.start == bin)
    }

    fn stays_in_the_stash(&self, stack: usize) -> bool {
        self.stacks[stack].is_tied && self.task.takes_from_a_stash()
    }

    /// Returns whether a stack may be in a bin, whatever else is.
    pub fn allows(&self, bin: usize, stack: usize) -> bool {
        if self.stays_in_the_stash(stack) {
            return false;
        }
        let enters_a_bag = !self.bins[bin].is_hands() && self.stacks[stack].home != Some(bin);
        if enters_a_bag && !self.stacks[stack].may_enter_bags {
            return false;
        }
        self.unsuited.binary_search(&(bin, stack)).is_err()
    }

    /// Returns how many of a stack may be put in bins.
    pub fn available(&self, stack: usize) -> u64 {
        if self.stays_in_the_stash(stack) {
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

    /// Returns the arrangement in which nothing moves.
    pub fn current(&self) -> Holdings {
        let mut holdings = self.empty();
        for stack in 0..self.stacks.len() {
            self.put_home(&mut holdings, stack);
        }
        holdings
    }

    /// Returns only what its carrier may not part with, each in the bag that it is in now, if any.
    pub fn stripped(&self) -> Holdings {
        let mut holdings = self.empty();
        for (index, stack) in self.stacks.iter().enumerate() {
            let is_bag_of_tied_things =
                stack.is_bag() && self.contents(index).any(|inner| self.stacks[inner].is_tied);
            if stack.is_tied || is_bag_of_tied_things {
                self.put_home(&mut holdings, index);
            }
        }
        holdings
    }

    pub fn put_home(&self, holdings: &mut Holdings, stack: usize) {
        if let Some(home) = self.stacks[stack].home {
            holdings[home][stack] = self.stacks[stack].count;
        }
    }

    /// Returns how many of each stack are in the sink.
    pub fn sunk(&self, holdings: &Holdings) -> Vec<u64> {
        (0..self.stacks.len())
            .map(|stack| self.stacks[stack].count - placed(holdings, stack))
            .collect()
    }

    /// Returns how many of each stack are in the sink, and may leave it.
    pub fn supply(&self, holdings: &Holdings) -> Vec<u64> {
        (0..self.stacks.len())
            .map(|stack| self.available(stack) - placed(holdings, stack))
            .collect()
    }

    pub fn worth_of(&self, counts: &[u64]) -> Result<Num, Fault> {
        let mut each = self.stacks.iter().zip(counts);
        each.try_fold(Num::ZERO, |sum, (stack, &count)| {
            Ok(sum.plus(stack.worth.times(count.into())?)?)
        })
    }

    pub fn loss(&self, holdings: &Holdings) -> Result<Num, Fault> {
        self.worth_of(&self.sunk(holdings))
    }

    /// Returns how many of the bags that may move are in some bin.
    pub fn bags_taken(&self, holdings: &Holdings) -> usize {
        let bags = self.bags.iter();
        bags.filter(|&&bag| placed(holdings, bag) > 0).count()
    }

    /// Returns a unit's own bins, and then those of the bags that it holds, outer before inner.
    pub fn bins_of(&self, unit: usize, holdings: &Holdings) -> Vec<HeldBin> {
        let mut found = Vec::new();
        for bin in self.units[unit].bins.clone() {
            let holder = self.bins[bin].carrier;
            found.push(HeldBin { bin, holder });
        }
        // The list is its own queue. A bag is in one bin at most, so none is found twice.
        let mut next = 0;
        while let Some(&outer) = found.get(next) {
            next += 1;
            for &bag in &self.bags {
                if holdings[outer.bin][bag] > 0
                    && let Some(bin) = self.stacks[bag].inside
                {
                    found.push(HeldBin { bin, ..outer });
                }
            }
        }
        found
    }

    /// Returns the unit that has each bin. A bag in the sink has none.
    pub fn units_by_bin(&self, holdings: &Holdings) -> Vec<Option<usize>> {
        let mut units = vec![None; self.bins.len()];
        for unit in 0..self.units.len() {
            for held in self.bins_of(unit, holdings) {
                units[held.bin] = Some(unit);
            }
        }
        units
    }

    /// Returns the carrier who has each bin. A bag in the sink is still its first carrier's.
    pub fn holders(&self, holdings: &Holdings) -> Vec<usize> {
        let mut holders: Vec<usize> = self.bins.iter().map(|bin| bin.carrier).collect();
        for unit in 0..self.units.len() {
            for held in self.bins_of(unit, holdings) {
                holders[held.bin] = held.holder;
            }
        }
        holders
    }

    /// Returns whether it takes a move to get a stack into `place`, which ends up with `held`. What
    /// is in a container goes wherever the container does, for nothing.
    pub fn takes_a_move(&self, place: Option<usize>, held: &[u64], stack: usize) -> bool {
        if held[stack] == 0 {
            return false;
        }
        let leaves_home = self.stacks[stack].home != place;
        let Some(parent) = self.stacks[stack].parent else {
            return leaves_home;
        };
        // What stays in a bag that is carried is in the bag's own bin, which is its home.
        if self.stacks[parent].is_bag() && place.is_some() {
            return leaves_home;
        }
        // Otherwise it is still in its container just if that is in the same place.
        held[parent] == 0
    }

    /// Returns the exceptions that an arrangement does nothing with. Nobody needs telling that they
    /// still have what they keep, so `keep` is one only where it holds back the very thing asked
    /// for.
    pub fn left_alone(&self, holdings: &Holdings) -> Vec<&Exception> {
        let is_left = |one: &&Exception| {
            let stack = self.stack_at[one.carrier][one.row];
            !(one.reason == Reason::Keep && self.task.moves_own_gear()
                || stack.is_some_and(|stack| self.is_moved(holdings, stack)))
        };
        self.exceptions.iter().filter(is_left).collect()
    }

    /// Returns whether some of a stack is taken from the stash, or put in another bin.
    fn is_moved(&self, holdings: &Holdings, stack: usize) -> bool {
        if self.task.takes_from_a_stash() {
            return placed(holdings, stack) > 0;
        }
        (0..self.bins.len()).any(|bin| self.takes_a_move(Some(bin), &holdings[bin], stack))
    }
}
