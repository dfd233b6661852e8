//! How many copies of one carrier empty the sink, for `caravan`.

use super::amounts::{Amounts, loads, total};
use super::bin_packing::{Needed, Packing, carriers_needed};
use super::estimate::Estimate;
use super::exhaustive::Exhaustive;
use crate::plan::problem::{Goal, Holdings, Problem};
use crate::rules::{Fault, Pace};

/// The full search can show that fewer will do, up to this many.
const PROVABLE: usize = 12;

pub struct Headcount {
    pub pace: Pace,
    pub needed: Needed,
    /// This is the gauge that calls for the most carriers.
    pub limit: String,
    pub is_best: bool,
    loads: Vec<(Holdings, u64)>,
}

/// The problem has one unit. The answers are in the order of `paces`.
pub fn count_carriers(problem: &Problem<'_>, paces: &[Pace]) -> Result<Vec<Headcount>, Fault> {
    let search = Exhaustive::new(problem, PROVABLE);
    let measured = Estimate::measure(problem)?;
    let mut headcounts = Vec::new();
    for &pace in paces {
        let goal = Goal::AtLeast(pace);
        let bagless = measured.for_goal(goal, &problem.empty())?;
        let Packing {
            mut needed,
            mut loads,
        } = carriers_needed(&measured, &bagless, goal)?;
        let mut is_best = matches!(needed, Needed::Carriers(0 | 1));

        let worth_trying = needed
            .count()
            .map_or(PROVABLE, |count| PROVABLE.min(count as usize));
        if let Some(search) = &search
            && let Some(fewest) = search.fewest_copies(goal, worth_trying)
        {
            needed = Needed::Carriers(fewest.len() as u64);
            loads = fewest.into_iter().map(|load| (load, 1)).collect();
            is_best |= search.is_proof();
        }
        headcounts.push(Headcount {
            pace,
            needed,
            limit: limiting_gauge(&bagless),
            is_best,
            loads,
        });
    }
    Ok(headcounts)
}

/// Gives each unit of `caravan` one of the loads that were found for a single unit like it. Returns
/// `None` if there are too few units.
pub fn share_out(headcount: &Headcount, caravan: &Problem<'_>) -> Option<Holdings> {
    headcount.needed.count()?;
    let mut holdings = caravan.empty();
    let mut units = caravan.units.iter();
    // The bins of the stash's bags follow those of the units.
    let bag_bins = caravan.units.last()?.bins.end..caravan.bins.len();
    for (load, repeats) in &headcount.loads {
        for _ in 0..*repeats {
            let bins = units.next()?.bins.clone().chain(bag_bins.clone());
            for (bin, held) in bins.zip(load) {
                for (sum, count) in holdings[bin].iter_mut().zip(held) {
                    *sum += count;
                }
            }
        }
    }
    Some(holdings)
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
