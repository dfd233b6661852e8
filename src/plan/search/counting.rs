//! How many copies of one carrier empty the sink, for `caravan`.

use super::exhaustive::FullSearch;
use super::heuristic::amounts::{loads, total};
use super::heuristic::estimate::Estimate;
pub use super::heuristic::loading::Needed;
use super::heuristic::loading::carriers_needed;
use crate::plan::puzzle::{Goal, Puzzle};
use crate::rules::{Fault, Pace};

/// The full search can show that fewer will do, up to this many.
const PROVABLE: usize = 12;

/// The answer for one pace.
pub struct Headcount {
    pub pace: Pace,
    pub needed: Needed,
    /// The gauge that calls for the most carriers.
    pub limit: String,
    pub is_best: bool,
}

/// The puzzle has one unit. The answers are in the order of `paces`.
pub fn count_carriers(puzzle: &Puzzle<'_>, paces: &[Pace]) -> Result<Vec<Headcount>, Fault> {
    let search = FullSearch::new(puzzle, PROVABLE);
    let measured = Estimate::measure(puzzle)?;
    let mut headcounts = Vec::new();
    for &pace in paces {
        let goal = Goal::AtLeast(pace);
        let bagless = measured.aimed(goal, &puzzle.empty())?;
        let mut needed = carriers_needed(&measured, &bagless, goal)?;
        let mut is_best = matches!(needed, Needed::Carriers(0 | 1));

        let worth_trying = needed
            .count()
            .map_or(PROVABLE, |count| PROVABLE.min(count as usize));
        if let Some(search) = &search
            && let Some(fewest) = search.fewest_copies(goal, worth_trying)
        {
            needed = Needed::Carriers(fewest as u64);
            is_best |= search.is_proof();
        }
        headcounts.push(Headcount {
            pace,
            needed,
            limit: limiting_gauge(&bagless),
            is_best,
        });
    }
    Ok(headcounts)
}

/// The tightest gauge, in whichever of the carrier's rooms needs the fewest loads.
fn limiting_gauge(estimate: &Estimate<'_, '_>) -> String {
    let puzzle = estimate.puzzle;
    let hands = &estimate.spaces[0];
    let all = total(&hands.costs, &puzzle.supply(&puzzle.empty()));
    let gauges = estimate.gauges.len().min(all.len());

    let mut limit = 0;
    let mut fewest_loads = None;
    for room in &hands.rooms {
        let mut tightest = 0;
        for gauge in 1..gauges {
            if loads(all[gauge], room[gauge]) > loads(all[tightest], room[tightest]) {
                tightest = gauge;
            }
        }
        let needed = loads(all[tightest], room[tightest]);
        if fewest_loads.is_none_or(|fewest| needed < fewest) {
            fewest_loads = Some(needed);
            limit = tightest;
        }
    }
    estimate.gauges.get(limit).cloned().unwrap_or_default()
}
