//! Brings an arrangement that the model proposed into line with the engine's verdict.

use std::convert::Infallible;

use super::puzzle::{Goal, Holdings, Puzzle, Task, placed};
use crate::rules::most;

/// Rows that the engine may look at while it tops an arrangement up.
const TOPPING_UP: usize = 16_000;
/// Rows that it may look at while it takes needless moves back.
const SETTLING: usize = 60_000;

/// Where the model was too hopeful, gives up the last pieces in `order` until the engine agrees.
pub fn trim(
    puzzle: &Puzzle<'_>,
    goal: Goal,
    unit: usize,
    holdings: &mut Holdings,
    base: &Holdings,
    order: &[usize],
) {
    let bins = puzzle.bins_of(unit, base);
    let mut added = Vec::new();
    for &stack in order {
        for held in &bins {
            let count = holdings[held.bin][stack] - base[held.bin][stack];
            if count > 0 {
                added.push((held.bin, stack, count));
            }
        }
    }
    let keep = |holdings: &mut Holdings, mut pieces: u64| {
        for &(bin, stack, count) in &added {
            holdings[bin][stack] = base[bin][stack] + count.min(pieces);
            pieces = pieces.saturating_sub(count);
        }
    };
    let Ok(kept) = most(added.iter().map(|added| added.2).sum(), |pieces| {
        keep(holdings, pieces);
        Ok::<_, Infallible>(puzzle.meets(goal, unit, holdings))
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
    for unit in 0..puzzle.units.len() {
        for held in puzzle.bins_of(unit, holdings) {
            let mut verdicts = TOPPING_UP / puzzle.bins.len() / puzzle.effort(unit);
            for &stack in order {
                if verdicts == 0 {
                    break;
                }
                // A worthless thing is not worth fetching, but neither is it dropped for nothing.
                if puzzle.stacks[stack].worth.is_zero() && puzzle.task != Task::Lighten {
                    continue;
                }
                let left = supply[stack] - (placed(holdings, stack) - placed(base, stack));
                let had = holdings[held.bin][stack];
                let mut fits = |more: u64| {
                    holdings[held.bin][stack] = had + more;
                    verdicts = verdicts.saturating_sub(1);
                    Ok::<_, Infallible>(puzzle.meets(goal, unit, holdings))
                };
                let Ok(more) = if left > 1 && fits(1) == Ok(false) {
                    Ok(0)
                } else {
                    most(left, fits)
                };
                holdings[held.bin][stack] = had + more;
            }
        }
    }
}

/// The model does not count moves. Wherever the engine allows, leaves a stack in the container
/// that it came in, or on the carrier where it was.
pub fn settle(puzzle: &Puzzle<'_>, goal: Goal, holdings: &mut Holdings) {
    let units = puzzle.units_by_bin(holdings);
    let mut rows_left = SETTLING;
    for stack in 0..puzzle.stacks.len() {
        // A bag takes its bin with it, so it stays where the search put it.
        if puzzle.stacks[stack].inside.is_some() {
            continue;
        }
        let Some(rest) = resting_place(puzzle, holdings, stack) else {
            continue;
        };
        let Some(resting_unit) = units[rest] else {
            continue;
        };
        for bin in 0..holdings.len() {
            let count = holdings[bin][stack];
            let Some(unit) = units[bin] else { continue };
            if bin == rest || count == 0 {
                continue;
            }
            let Some(rows) =
                rows_left.checked_sub(puzzle.effort(unit) + puzzle.effort(resting_unit))
            else {
                return;
            };
            rows_left = rows;
            holdings[bin][stack] = 0;
            holdings[rest][stack] += count;
            if !(puzzle.meets(goal, resting_unit, holdings) && puzzle.meets(goal, unit, holdings)) {
                holdings[rest][stack] -= count;
                holdings[bin][stack] = count;
            }
        }
    }
}

/// The bin that a stack reaches without a move of its own.
fn resting_place(puzzle: &Puzzle<'_>, holdings: &Holdings, stack: usize) -> Option<usize> {
    match puzzle.stacks[stack].parent {
        Some(parent) if puzzle.stacks[parent].inside.is_none() => {
            holdings.iter().position(|held| held[parent] > 0)
        }
        _ => puzzle.stacks[stack].home,
    }
}
