//! Loading like carriers one after another, the largest pieces first, until nothing is left.

use super::amounts::{Amounts, SLACK, difference, dot, fitting, loads, more, total};
use super::bags::{BagContents, hand_out, has_full_bags};
use super::correction::Corrector;
use super::estimate::{Estimate, Space};
use crate::plan::problem::{Goal, Holdings, placed};
use crate::rules::Fault;
use crate::text::listed;

/// Up to this many loads are topped up by asking the engine, for each way of packing.
const TOPPED_UP: usize = 8;
/// An estimate is right if it is out by less than this part of a load.
const CLOSE_ENOUGH: f64 = 0.002;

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

/// This is a count of carriers, with what they hold.
pub struct Packing {
    pub needed: Needed,
    /// Each load comes with the number of carriers who have one like it.
    pub loads: Vec<(Holdings, u64)>,
}

/// Returns the best of a few ways of packing. `bagless` has the rooms with nothing held.
pub fn carriers_needed<'a>(
    measured: &Estimate<'_, 'a>,
    bagless: &Estimate<'_, 'a>,
    goal: Goal,
) -> Result<Packing, Fault> {
    let stay = has_full_bags(measured.problem).then_some(BagContents::Stay);
    let mut answers = Vec::new();
    for contents in [BagContents::Repacked].into_iter().chain(stay) {
        for mixes in [false, true] {
            let loader = Loader {
                measured,
                bagless,
                goal,
                contents,
                mixes,
            };
            answers.push(loader.load_all()?);
        }
    }
    let best = answers.into_iter().min_by(|a, b| a.needed.cmp(&b.needed));
    Ok(best.unwrap_or(Packing {
        needed: Needed::Carriers(0),
        loads: Vec::new(),
    }))
}

struct Loader<'e, 'p, 'a> {
    measured: &'e Estimate<'p, 'a>,
    /// This has the rooms of a carrier who has none of the stash's bags.
    bagless: &'e Estimate<'p, 'a>,
    goal: Goal,
    contents: BagContents,
    /// Each carrier first takes its share of everything, which mixes the heavy with the bulky.
    mixes: bool,
}

impl Loader<'_, '_, '_> {
    /// Each load is repeated for as long as the goods last, so a million coins cost no more than
    /// a hundred.
    fn load_all(&self) -> Result<Packing, Fault> {
        let problem = self.measured.problem;
        let mut supply = problem.supply(&problem.empty());
        let mut order = self.largest_first();
        let mut loads = Vec::new();
        let mut top_ups_left = TOPPED_UP;
        loop {
            order.retain(|&stack| supply[stack] > 0);
            if order.is_empty() {
                break;
            }
            let holdings = self.one_load(&supply, &order, &mut top_ups_left)?;
            let repeats = order
                .iter()
                .filter_map(|&stack| supply[stack].checked_div(placed(&holdings, stack)))
                .min();
            let Some(repeats) = repeats else {
                // The load is empty.
                let names = order.iter().map(|&stack| &problem.row(stack).item.name);
                return Ok(Packing {
                    needed: Needed::TooMuchForOne(listed(names, "or")),
                    loads: Vec::new(),
                });
            };
            for &stack in &order {
                supply[stack] -= repeats * placed(&holdings, stack);
            }
            loads.push((holdings, repeats));
        }
        let needed = Needed::Carriers(loads.iter().map(|(_, repeats)| repeats).sum());
        Ok(Packing { needed, loads })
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
        top_ups_left: &mut usize,
    ) -> Result<Holdings, Fault> {
        let problem = self.measured.problem;
        let base = hand_out(
            self.bagless,
            self.goal,
            &problem.bags,
            self.contents,
            supply,
        );
        let estimate = self.measured.with_bags(self.bagless, self.goal, &base)?;
        let beyond_base: Vec<u64> = (0..supply.len())
            .map(|stack| supply[stack] - placed(&base, stack))
            .collect();

        let mut left = beyond_base.clone();
        let mut holdings = base.clone();
        // The hands come last, so that the bags get what is too large to carry otherwise.
        for space in estimate.spaces.iter().rev() {
            let mixes = self.mixes && problem.bins[space.bin].is_hands();
            fill_space(space, order, mixes, &mut left, &mut holdings[space.bin]);
        }

        let corrector = Corrector {
            problem,
            goal: self.goal,
            base: &base,
            supply: &beyond_base,
            order,
            costs: &self.bagless.spaces[0].costs,
        };
        let size = |holdings: &Holdings| -> f64 {
            let sizes = holdings.iter().map(|held| total(corrector.costs, held));
            sizes.map(|size| dot(&size, &self.bagless.scale())).sum()
        };
        let proposed = size(&holdings);
        corrector.trim(&mut holdings);
        // Only the engine may say that nothing more can be lifted.
        if *top_ups_left > 0 || holdings == base {
            corrector.top_up(&mut holdings);
            // Where the estimate proves right, the later loads go by it.
            let is_right = (size(&holdings) - proposed).abs() < CLOSE_ENOUGH;
            *top_ups_left = if is_right {
                0
            } else {
                top_ups_left.saturating_sub(1)
            };
        }
        Ok(holdings)
    }
}

/// Moves what fits in a space from `left` to `held`.
fn fill_space(space: &Space, order: &[usize], mixes: bool, left: &mut [u64], held: &mut [u64]) {
    let all = total(&space.costs, left);
    let rooms = space.rooms.iter().copied();
    let Some(best) = rooms.min_by_key(|room| whole_loads(&all, room)) else {
        return;
    };
    // A pass takes no more than one part in so many of each stack. What the best room leaves space
    // for in any other is added last.
    let share = mixes.then(|| (best, whole_loads(&all, &best)));
    let rest = [&best]
        .into_iter()
        .chain(&space.rooms)
        .map(|&room| (room, 1));
    let mut used = Amounts::default();
    for (room, parts) in share.into_iter().chain(rest) {
        if used
            .iter()
            .zip(room)
            .any(|(used, room)| *used > room + SLACK)
        {
            continue;
        }
        for &stack in order {
            let count = fitting(
                &difference(&room, &used),
                &space.costs[stack],
                left[stack] / parts,
            );
            held[stack] += count;
            left[stack] -= count;
            used = more(&used, &space.costs[stack], count);
        }
    }
}

/// Returns how many loads `all` would make if it could be cut at will, and at least one.
fn whole_loads(all: &Amounts, room: &Amounts) -> u64 {
    let each = all.iter().zip(room).map(|(all, room)| loads(*all, *room));
    each.fold(1.0, f64::max).ceil() as u64
}
