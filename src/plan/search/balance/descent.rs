//! Spreading a load with few moves, by steepest descent.
//!
//! A space's *excess* is how far it is past its room. Each step makes the move, or failing that
//! the swap, that lessens the whole excess most, so the descent always ends. The engine is then
//! asked. If it disagrees, what each space really holds is measured, and the descent goes on.

use super::balancer::Balancer;
use crate::plan::problem::{Goal, Holdings};
use crate::plan::search::estimate::Estimate;
use crate::rules::Fault;

/// There may be this many descents for one goal.
const DESCENTS: usize = 5;

/// Looks for moves from `holdings` that bring every unit to the goal. Nothing enters or leaves
/// the sink.
pub fn reach(
    measured: &Estimate<'_, '_>,
    goal: Goal,
    holdings: Holdings,
) -> Result<Option<Holdings>, Fault> {
    let problem = measured.problem;
    let mut balancer = Balancer::new(measured, goal, holdings)?;
    let mut descents = 0;
    loop {
        let is_met: Vec<bool> = (0..problem.units.len())
            .map(|unit| problem.meets(goal, unit, &balancer.holdings))
            .collect();
        if is_met.iter().all(|met| *met) {
            return Ok(Some(balancer.holdings));
        }
        if descents == DESCENTS || balancer.estimate.spaces.len() == 1 {
            return Ok(None);
        }
        balancer.measure_again(&is_met)?;
        descend(&mut balancer);
        descents += 1;
    }
}

fn descend(balancer: &mut Balancer<'_, '_>) {
    while balancer.trials_left > 0 {
        let mut best = balancer.choose(balancer.moves());
        if best.is_none() {
            best = balancer.choose(balancer.swaps());
        }
        let Some(trade) = best else { return };
        balancer.make(trade.out);
        if let Some(back) = trade.back {
            balancer.make(back);
        }
    }
}
