//! Brings an arrangement that the model proposed into line with the engine's verdict.

use super::puzzle::{Goal, Holdings, Puzzle};
use crate::rules::most;

/// Rows that the engine may look at while it tops an arrangement up.
const TOPPING_UP: usize = 16_000;

/// Where the model was too hopeful, gives up the last pieces in `order` until the engine agrees.
pub fn trim(puzzle: &Puzzle<'_>, goal: Goal, unit: usize, holdings: &mut Holdings, base: &Holdings, order: &[usize]) {
    let in_bins = |&stack: &usize| puzzle.units[unit].bins.clone().map(move |bin| (bin, stack));
    let added: Vec<(usize, usize, u64)> = order
        .iter()
        .flat_map(in_bins)
        .map(|(bin, stack)| (bin, stack, holdings[bin][stack] - base[bin][stack]))
        .filter(|added| added.2 > 0)
        .collect();
    let keep = |holdings: &mut Holdings, mut pieces: u64| {
        for &(bin, stack, count) in &added {
            holdings[bin][stack] = base[bin][stack] + count.min(pieces);
            pieces = pieces.saturating_sub(count);
        }
    };
    let Ok(kept) = most(added.iter().map(|added| added.2).sum(), |pieces| {
        keep(holdings, pieces);
        Ok::<_, std::convert::Infallible>(goal.is_met(puzzle.judge(unit, holdings)))
    });
    keep(holdings, kept);
}

/// Where the model was too careful, adds what the engine still allows.
pub fn top_up(
    puzzle: &Puzzle<'_>,
    goal: Goal,
    holdings: &mut Holdings,
    base: &Holdings,
    supply: &[u64],
    order: &[usize],
) {
    let wanted = |stack: &&usize| !puzzle.stacks[**stack].worth.is_zero() || puzzle.stacks[**stack].home.is_some();
    for (unit, bin) in
        puzzle.units.iter().enumerate().flat_map(|(index, unit)| unit.bins.clone().map(move |bin| (index, bin)))
    {
        let mut verdicts = TOPPING_UP / puzzle.bins.len() / puzzle.effort(unit);
        for &stack in order.iter().filter(wanted) {
            let placed: u64 = holdings.iter().zip(base).map(|(held, base)| held[stack] - base[stack]).sum();
            let (left, had) = (supply[stack] - placed, holdings[bin][stack]);
            if verdicts == 0 {
                break;
            }
            let mut fits = |more: u64| {
                holdings[bin][stack] = had + more;
                verdicts = verdicts.saturating_sub(1);
                Ok::<_, std::convert::Infallible>(goal.is_met(puzzle.judge(unit, holdings)))
            };
            let Ok(more) = if left > 1 && fits(1) == Ok(false) { Ok(0) } else { most(left, fits) };
            holdings[bin][stack] = had + more;
        }
    }
}
