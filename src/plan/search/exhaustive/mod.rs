//! The search that tries everything, by dynamic programming over selections of the pieces.

mod arrangements;
mod placements;
mod selections;

use std::collections::BTreeSet;

use crate::model::Num;
use crate::plan::problem::{Goal, Holdings, Problem, Task};
use crate::rules::{Fault, Pace};
use arrangements::{Arrangements, ways_to_share};
use placements::{Effort, Placement, allowed_placements};
use selections::Selections;

/// The engine may look at this many rows, which takes about a fifth of a second.
const MOST_ROWS: f64 = 300_000.0;
/// This many pairs of selections may be combined for one goal.
const MOST_PAIRS: f64 = 12_000_000.0;

/// This is every way in which each unit can hold some of the pieces, checked once and good for any
/// goal.
///
/// A unit's pace depends only on what it holds, so units are checked apart and then combined one
/// at a time: from the least effort with which the first `n` hold each selection follows that for
/// `n + 1`. The work thus grows with 3 to the number of single pieces, and only linearly with the
/// number of carriers. Nothing is assumed of how loads add up.
pub struct Exhaustive<'p, 'a> {
    problem: &'p Problem<'a>,
    selections: Selections,
    /// Each unit has a list of its own.
    placements: Vec<Vec<Placement>>,
}

/// This says, for each selection, how some units best hold just that between them, if they can.
type Splits = Vec<Option<Split>>;

#[derive(Clone, Copy, Default)]
struct Split {
    effort: Effort,
    /// This is the selection that the last of the units holds.
    last_part: usize,
}

/// The least score is the best, and the first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    loss: Num,
    /// A bag is worth having for its room, even if nobody has valued it.
    bags_lost: usize,
    effort: Effort,
    /// Other things being equal, a carrier keeps what it has and a stash does too.
    pieces_parted_with: u64,
    selection: usize,
}

impl<'p, 'a> Exhaustive<'p, 'a> {
    /// Returns `None` if it would be past the budget. It will be asked to combine `rounds` units.
    pub fn new(problem: &'p Problem<'a>, rounds: usize) -> Option<Self> {
        if !can_combine(problem, rounds) {
            return None;
        }
        let arrangements_by_unit = arrangements_within_budget(problem)?;
        let selections = Selections::new(problem);
        let mut placements = Vec::new();
        for (unit, arrangements) in arrangements_by_unit.into_iter().enumerate() {
            placements.push(allowed_placements(problem, &selections, unit, arrangements));
        }
        Some(Self {
            problem,
            selections,
            placements,
        })
    }

    /// Returns whether it covers all that a player could do with the same moves.
    pub fn is_proof(&self) -> bool {
        !self.problem.has_blind_spot.get()
    }

    /// Returns every pace that some unit can have, the slowest first.
    pub fn paces(&self) -> BTreeSet<Pace> {
        self.placements
            .iter()
            .flatten()
            .map(|placement| placement.pace)
            .collect()
    }

    /// Returns the arrangement that meets the goal with the best [`Score`]. It is `None` if none
    /// meets it.
    pub fn best(&self, goal: Goal) -> Result<Option<Holdings>, Fault> {
        let units = self.placements.len();
        let easiest: Vec<_> = (0..units).map(|unit| self.easiest(unit, goal)).collect();
        // `tables[n]` is for the first `n` units.
        let mut tables = vec![self.among_nobody()];
        for unit in 0..units {
            tables.push(self.with_one_more(&tables[unit], &easiest[unit]));
        }
        let Some(mut taken) = self.best_selection(&tables[units])? else {
            return Ok(None);
        };

        // Each table says what its last unit holds, and the table before it divides the rest.
        let mut holdings = self.problem.empty();
        for unit in (0..units).rev() {
            if let Some(split) = tables[unit + 1][taken]
                && let Some(placement) = easiest[unit][split.last_part]
            {
                placement.write_into(&mut holdings);
                taken -= placement.selection;
            }
        }
        Ok(Some(holdings))
    }

    /// Returns the loads of as few copies of the one unit as hold everything, if `most` do.
    pub fn fewest_copies(&self, goal: Goal, most: usize) -> Option<Vec<Holdings>> {
        let easiest = self.easiest(0, goal);
        let mut left = self.selections.everything();
        let mut tables = vec![self.among_nobody()];
        while tables.last()?[left].is_none() {
            if tables.len() > most {
                return None;
            }
            tables.push(self.with_one_more(tables.last()?, &easiest));
        }
        let mut loads = Vec::new();
        for table in tables[1..].iter().rev() {
            let placement = easiest[table[left]?.last_part]?;
            let mut load = self.problem.empty();
            placement.write_into(&mut load);
            left -= placement.selection;
            loads.push(load);
        }
        Some(loads)
    }

    /// Returns the unit's best way to hold each selection and meet the goal.
    fn easiest(&self, unit: usize, goal: Goal) -> Vec<Option<&Placement>> {
        let mut easiest = vec![None; self.selections.count()];
        for placement in &self.placements[unit] {
            let known = &mut easiest[placement.selection];
            if goal.is_met(Some(placement.pace)) && known.is_none_or(|known| placement.beats(known))
            {
                *known = Some(placement);
            }
        }
        easiest
    }

    /// No units can hold nothing, and only that.
    fn among_nobody(&self) -> Splits {
        let mut table = vec![None; self.selections.count()];
        table[0] = Some(Split::default());
        table
    }

    /// Offers one more unit every part of what the others leave.
    fn with_one_more(&self, so_far: &Splits, easiest: &[Option<&Placement>]) -> Splits {
        let mut table: Splits = vec![None; self.selections.count()];
        for (taken, split) in so_far.iter().enumerate() {
            let Some(split) = split else { continue };
            let left = self.selections.everything() - taken;
            for last_part in self.selections.parts_of(left) {
                let Some(placement) = easiest[last_part] else {
                    continue;
                };
                let effort = split.effort + placement.effort;
                let known = &mut table[taken + last_part];
                if known.is_none_or(|known| effort < known.effort) {
                    *known = Some(Split { effort, last_part });
                }
            }
        }
        table
    }

    fn best_selection(&self, table: &Splits) -> Result<Option<usize>, Fault> {
        let mut best: Option<Score> = None;
        for (selection, split) in table.iter().enumerate() {
            if let Some(split) = split
                && let Some(score) = self.score(selection, split.effort)?
                && best.as_ref().is_none_or(|best| score < *best)
            {
                best = Some(score);
            }
        }
        Ok(best.map(|score| score.selection))
    }

    /// Returns `None` if the selection leaves in the sink what may not be there.
    fn score(&self, selection: usize, effort_to_hold: Effort) -> Result<Option<Score>, Fault> {
        let problem = self.problem;
        let taken = self.selections.counts(selection);
        let mut sunk = Vec::with_capacity(taken.len());
        for (index, stack) in problem.stacks.iter().enumerate() {
            let count = stack.count - taken[index];
            if count > 0 && !problem.may_sink(index) {
                return Ok(None);
            }
            sunk.push(count);
        }
        let parted_with = if problem.task == Task::Lighten {
            &sunk
        } else {
            &taken
        };
        Ok(Some(Score {
            loss: problem.worth_of(&sunk)?,
            bags_lost: problem.bags.iter().filter(|&&bag| sunk[bag] > 0).count(),
            effort: effort_to_hold + Effort::to_fill(problem, None, &sunk),
            pieces_parted_with: parted_with.iter().sum(),
            selection,
        }))
    }
}

/// The first unit has nobody to be combined with, so its round is free.
fn can_combine(problem: &Problem<'_>, rounds: usize) -> bool {
    let mut selections = 1.0;
    let mut pairs = 1.0;
    for stack in 0..problem.stacks.len() {
        selections *= ways_to_share(problem.available(stack), 1);
        pairs *= ways_to_share(problem.available(stack), 2);
    }
    selections <= MOST_ROWS && pairs * rounds.saturating_sub(1) as f64 <= MOST_PAIRS
}

/// Returns each unit's arrangements, unless there are too many to judge.
fn arrangements_within_budget<'p, 'a>(
    problem: &'p Problem<'a>,
) -> Option<Vec<Vec<Arrangements<'p, 'a>>>> {
    let mut rows = 0.0;
    let mut arrangements_by_unit = Vec::new();
    for unit in 0..problem.units.len() {
        let arrangements = Arrangements::for_unit(problem, unit)?;
        let count: f64 = arrangements.iter().map(Arrangements::count).sum();
        rows += count * (problem.rows_to_check(unit) + problem.stacks.len()) as f64;
        if rows > MOST_ROWS {
            return None;
        }
        arrangements_by_unit.push(arrangements);
    }
    Some(arrangements_by_unit)
}
