//! Loading like carriers one after another, the largest pieces first, until nothing is left.

use super::amounts::{Amounts, dot, fitting, less, loads, total};
use super::bags::{BagContents, hand_out, has_full_bags};
use super::correcting::Corrector;
use super::estimate::{Estimate, Space};
use crate::plan::puzzle::{Goal, Holdings, placed};
use crate::rules::Fault;
use crate::text::listed;

/// Loads that are topped up by asking the engine, for each way of packing.
const TOPPED_UP: usize = 8;

/// The less is the better, and any count is better than a failure.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Needed {
    Carriers(u64),
    /// Names the things that no carrier can lift.
    TooMuchForOne(String),
}

impl Needed {
    pub fn count(&self) -> Option<u64> {
        match self {
            Self::Carriers(count) => Some(*count),
            Self::TooMuchForOne(_) => None,
        }
    }
}

/// The best of a few ways of packing. `bagless` is `measured`, aimed at the goal with nothing held.
pub fn carriers_needed<'a>(
    measured: &Estimate<'_, 'a>,
    bagless: &Estimate<'_, 'a>,
    goal: Goal,
) -> Result<Needed, Fault> {
    let mut treatments = vec![BagContents::Repacked];
    if has_full_bags(measured.puzzle) {
        treatments.push(BagContents::Stay);
    }
    let mut answers = Vec::new();
    for contents in treatments {
        for mix in [Mix::LargestFirst, Mix::Even] {
            let loader = Loader {
                measured,
                bagless,
                goal,
                contents,
                mix,
            };
            answers.push(loader.load_all()?);
        }
    }
    Ok(answers.into_iter().min().unwrap_or(Needed::Carriers(0)))
}

#[derive(Clone, Copy, PartialEq)]
enum Mix {
    LargestFirst,
    /// Each carrier first takes its share of everything, which mixes the heavy with the bulky.
    Even,
}

/// One way of loading carrier after carrier.
struct Loader<'e, 'p, 'a> {
    measured: &'e Estimate<'p, 'a>,
    /// Aimed at the goal, for a carrier who has none of the stash's bags.
    bagless: &'e Estimate<'p, 'a>,
    goal: Goal,
    contents: BagContents,
    mix: Mix,
}

impl Loader<'_, '_, '_> {
    /// Each load is repeated for as long as the goods last, so a million coins cost no more than
    /// a hundred.
    fn load_all(&self) -> Result<Needed, Fault> {
        let puzzle = self.measured.puzzle;
        let mut supply = puzzle.supply(&puzzle.empty());
        let mut order = self.largest_first();
        let mut carriers = 0;
        for loads_made in 0.. {
            order.retain(|&stack| supply[stack] > 0);
            if order.is_empty() {
                break;
            }
            let holdings = self.one_load(&supply, &order, loads_made)?;
            let repeats = order
                .iter()
                .filter_map(|&stack| supply[stack].checked_div(placed(&holdings, stack)))
                .min();
            let Some(repeats) = repeats else {
                // The load is empty.
                let names = order.iter().map(|&stack| &puzzle.row(stack).item.name);
                return Ok(Needed::TooMuchForOne(listed(names, "or")));
            };
            for &stack in &order {
                supply[stack] -= repeats * placed(&holdings, stack);
            }
            carriers += repeats;
        }
        Ok(Needed::Carriers(carriers))
    }

    fn largest_first(&self) -> Vec<usize> {
        let costs = &self.bagless.spaces[0].costs;
        let scale = self.bagless.scale();
        let mut order: Vec<usize> = (0..costs.len()).collect();
        order.sort_by(|&a, &b| dot(&costs[b], &scale).total_cmp(&dot(&costs[a], &scale)));
        order
    }

    fn one_load(
        &self,
        supply: &[u64],
        order: &[usize],
        loads_made: usize,
    ) -> Result<Holdings, Fault> {
        let puzzle = self.measured.puzzle;
        let base = hand_out(self.bagless, self.goal, &puzzle.bags, self.contents, supply);
        let estimate = if puzzle.bags_taken(&base) > 0 {
            &self.measured.aimed(self.goal, &base)?
        } else {
            self.bagless
        };
        let beyond_base: Vec<u64> = (0..supply.len())
            .map(|stack| supply[stack] - placed(&base, stack))
            .collect();

        let mut left = beyond_base.clone();
        let mut holdings = base.clone();
        // The hands come last, so that the bags get what is too large to carry otherwise.
        for space in estimate.spaces.iter().rev() {
            let is_hands = puzzle.bins[space.bin].is_hands();
            let mix = if is_hands {
                self.mix
            } else {
                Mix::LargestFirst
            };
            fill_space(space, order, mix, &mut left, &mut holdings[space.bin]);
        }

        let corrector = Corrector {
            puzzle,
            goal: self.goal,
            base: &base,
            supply: &beyond_base,
            order,
        };
        corrector.trim(&mut holdings);
        // Only the engine may say that nothing more can be lifted.
        if loads_made < TOPPED_UP || holdings == base {
            corrector.top_up(&mut holdings);
        }
        Ok(holdings)
    }
}

/// Moves what fits in a space from `left` to `held`.
fn fill_space(space: &Space, order: &[usize], mix: Mix, left: &mut [u64], held: &mut [u64]) {
    let all = total(&space.costs, left);
    let rooms = space.rooms.iter().copied();
    let Some(mut room) = rooms.min_by_key(|room| whole_loads(&all, room)) else {
        return;
    };
    // A pass takes no more than one part in so many of each stack.
    let passes = match mix {
        Mix::Even => vec![whole_loads(&all, &room), 1],
        Mix::LargestFirst => vec![1],
    };
    for parts in passes {
        for &stack in order {
            let count = fitting(&room, &space.costs[stack], left[stack] / parts);
            held[stack] += count;
            left[stack] -= count;
            room = less(&room, &space.costs[stack], count);
        }
    }
}

/// How many loads `all` would make if it could be cut at will. At least one.
fn whole_loads(all: &Amounts, room: &Amounts) -> u64 {
    let each = all.iter().zip(room).map(|(all, room)| loads(*all, *room));
    each.fold(1.0, f64::max).ceil() as u64
}
