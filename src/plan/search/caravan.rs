//! How many copies of one carrier empty the sink, for `caravan`.

use super::amounts::{Amounts, loads, total};
use super::bin_packing::{Needed, carriers_needed};
use super::estimate::Estimate;
use super::exhaustive::Exhaustive;
use crate::plan::problem::{Goal, Problem};
use crate::rules::{Fault, Pace};

/// The full search can show that fewer will do, up to this many.
const PROVABLE: usize = 12;

pub struct Headcount {
    pub pace: Pace,
    pub needed: Needed,
    /// This is the gauge that calls for the most carriers.
    pub limit: String,
    pub is_best: bool,
}

/// The problem has one unit. The answers are in the order of `paces`.
pub fn count_carriers(problem: &Problem<'_>, paces: &[Pace]) -> Result<Vec<Headcount>, Fault> {
    let search = Exhaustive::new(problem, PROVABLE);
    let measured = Estimate::measure(problem)?;
    let mut headcounts = Vec::new();
    for &pace in paces {
        let goal = Goal::AtLeast(pace);
        let bagless = measured.for_goal(goal, &problem.empty())?;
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

/// Returns the tightest gauge, in whichever of the carrier's rooms needs the fewest loads.
fn limiting_gauge(estimate: &Estimate<'_, '_>) -> String {
    let problem = estimate.problem;
    let hands = &estimate.spaces[0];
    let all = total(&hands.costs, &problem.supply(&problem.empty()));
    let gauges = estimate.gauges.len().min(all.len());

    let tightest = |room: &Amounts| {
        let each = (0..gauges).map(|gauge| (gauge, loads(all[gauge], room[gauge])));
        each.min_by(|a, b| b.1.total_cmp(&a.1))
    };
    let each = hands.rooms.iter().filter_map(tightest);
    let (limit, _) = each.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    estimate.gauges.get(limit).cloned().unwrap_or_default()
}
