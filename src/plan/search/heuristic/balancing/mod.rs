//! Spreading a load with few moves, by steepest descent.
//!
//! A space's *excess* is how far it is past its room. Each step makes the move, or failing that
//! the swap, that lessens the whole excess most, so the descent always ends. The engine is then
//! asked. If it disagrees, what each space really holds is measured, and the descent goes on.

mod balancer;
mod trades;

use super::estimate::Estimate;
use crate::plan::puzzle::{Goal, Holdings};
use crate::rules::Fault;
use balancer::Balancer;

/// How many descents there may be for one goal.
const DESCENTS: usize = 5;

/// Moves, starting from `holdings`, that bring every unit to the goal. Nothing enters or leaves
/// the sink.
pub fn reach(
    measured: &Estimate<'_, '_>,
    goal: Goal,
    holdings: Holdings,
) -> Result<Option<Holdings>, Fault> {
    let puzzle = measured.puzzle;
    let mut balancer = Balancer::new(measured, goal, holdings)?;
    let mut descents = 0;
    loop {
        let is_met: Vec<bool> = (0..puzzle.units.len())
            .map(|unit| puzzle.meets(goal, unit, &balancer.holdings))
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
    while balancer.weighings_left > 0 {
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
