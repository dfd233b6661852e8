//! The moves that lead from the party as it is to an arrangement.

use std::cmp::Reverse;

use crate::plan::puzzle::{Bin, Holdings, Puzzle};

/// Pieces of a stack, to a bin or to the sink.
#[derive(Clone, Copy)]
pub struct Step {
    pub stack: usize,
    pub to: Option<usize>,
    pub count: u64,
}

/// An arrangement, and the steps that make it.
pub struct Moves<'p, 'a> {
    pub puzzle: &'p Puzzle<'a>,
    /// Contents before their container, which takes along whatever is still in it.
    pub steps: Vec<Step>,
    holdings: &'p Holdings,
    sunk: Vec<u64>,
    /// For each bin, the carrier who ends up with it.
    holders: Vec<usize>,
}

impl<'p, 'a> Moves<'p, 'a> {
    pub fn to(puzzle: &'p Puzzle<'a>, holdings: &'p Holdings) -> Self {
        let mut moves = Self {
            puzzle,
            steps: Vec::new(),
            holdings,
            sunk: puzzle.sunk(holdings),
            holders: puzzle.holders(holdings),
        };
        for stack in 0..puzzle.stacks.len() {
            for bin in 0..puzzle.bins.len() {
                moves.add_step_if_needed(stack, Some(bin));
            }
            moves.add_step_if_needed(stack, None);
        }
        moves
            .steps
            .sort_by_cached_key(|step| Reverse(depth(puzzle, step.stack)));
        moves
    }

    fn add_step_if_needed(&mut self, stack: usize, to: Option<usize>) {
        let held = self.held(to);
        if self.puzzle.takes_a_move(to, held, stack) {
            let count = held[stack];
            self.steps.push(Step { stack, to, count });
        }
    }

    /// How many of each stack end up in a place.
    pub fn held(&self, place: Option<usize>) -> &[u64] {
        match place {
            Some(bin) => &self.holdings[bin],
            None => &self.sunk,
        }
    }

    /// Where a step goes. A step to the sink takes a thing out of its container and no further.
    pub fn destination(&self, step: &Step) -> Bin {
        match step.to {
            Some(bin) => self.puzzle.bins[bin],
            None => Bin {
                carrier: self.puzzle.stacks[step.stack].carrier,
                container: None,
            },
        }
    }

    /// The carrier who has a step's pieces in the end.
    pub fn receiver(&self, step: &Step) -> usize {
        match step.to {
            Some(bin) => self.holders[bin],
            None => self.puzzle.stacks[step.stack].carrier,
        }
    }

    /// The steps by who receives them, and then by bin, with those to the sink last.
    pub fn in_reading_order(&self) -> Vec<Step> {
        let mut steps = self.steps.clone();
        steps.sort_by_cached_key(|step| {
            let group = step.to.map(|bin| (self.holders[bin], bin));
            (step.to.is_none(), group, step.stack)
        });
        steps
    }
}

fn depth(puzzle: &Puzzle<'_>, stack: usize) -> usize {
    let stack = &puzzle.stacks[stack];
    puzzle.loads[stack.carrier].outwards(stack.row).count()
}
