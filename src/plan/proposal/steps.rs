//! The moves that lead from the party as it is to an arrangement.

use std::cmp::Reverse;

use crate::plan::problem::{Bin, Holdings, Problem};

/// A step takes pieces of a stack to a bin, or to the sink.
#[derive(Clone, Copy)]
pub struct Step {
    pub stack: usize,
    pub to: Option<usize>,
    pub count: u64,
}

pub struct Moves<'p, 'a> {
    pub problem: &'p Problem<'a>,
    /// Contents move before their container, which takes along whatever is still in it.
    pub steps: Vec<Step>,
    holdings: &'p Holdings,
    sunk: Vec<u64>,
    /// This is the carrier who ends up with each bin.
    holders: Vec<usize>,
}

impl<'p, 'a> Moves<'p, 'a> {
    pub fn new(problem: &'p Problem<'a>, holdings: &'p Holdings) -> Self {
        let mut moves = Self {
            problem,
            steps: Vec::new(),
            holdings,
            sunk: problem.sunk(holdings),
            holders: problem.holders(holdings),
        };
        for stack in 0..problem.stacks.len() {
            for to in (0..problem.bins.len()).map(Some).chain([None]) {
                if problem.takes_a_move(to, moves.held(to), stack) {
                    let count = moves.held(to)[stack];
                    moves.steps.push(Step { stack, to, count });
                }
            }
        }
        let deepest_first = |step: &Step| Reverse(depth(problem, step.stack));
        moves.steps.sort_by_cached_key(deepest_first);
        moves
    }

    /// Returns how many of each stack end up in a place.
    pub fn held(&self, place: Option<usize>) -> &[u64] {
        match place {
            Some(bin) => &self.holdings[bin],
            None => &self.sunk,
        }
    }

    /// Returns where a step goes. A step to the sink takes a thing out of its container and no
    /// further.
    pub fn destination(&self, step: &Step) -> Bin {
        let (carrier, container) = (self.problem.stacks[step.stack].carrier, None);
        let hands = Bin { carrier, container };
        step.to.map_or(hands, |bin| self.problem.bins[bin])
    }

    /// Returns the carrier who has a step's pieces in the end.
    pub fn receiver(&self, step: &Step) -> usize {
        match step.to {
            Some(bin) => self.holders[bin],
            None => self.problem.stacks[step.stack].carrier,
        }
    }

    /// Returns the steps by who receives them, and then by bin, with those to the sink last.
    pub fn in_reading_order(&self) -> Vec<Step> {
        let mut steps = self.steps.clone();
        steps.sort_by_cached_key(|step| {
            let group = step.to.map(|bin| (self.holders[bin], bin));
            (step.to.is_none(), group, step.stack)
        });
        steps
    }
}

fn depth(problem: &Problem<'_>, stack: usize) -> usize {
    let stack = &problem.stacks[stack];
    problem.loads[stack.carrier].outwards(stack.row).count()
}
