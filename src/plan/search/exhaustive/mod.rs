//! The search that tries everything, by dynamic programming over selections of the pieces.

mod selections;
mod spreads;
mod ways;

use std::collections::BTreeSet;

use crate::model::Num;
use crate::plan::puzzle::{Goal, Holdings, Puzzle, Task};
use crate::rules::{Fault, Pace};
use selections::Selections;
use spreads::{Spreads, ways_to_share};
use ways::{Effort, Way, ways_of};

/// Rows that the engine may look at; about a fifth of a second.
const JUDGING: f64 = 300_000.0;
/// Pairs of selections that may be combined for one goal.
const COMBINING: f64 = 12_000_000.0;

/// Every way in which each unit can hold some of the pieces, judged once and good for any goal.
///
/// A unit's pace depends only on what it holds, so units are judged apart and then combined one
/// at a time: from the least effort with which the first `n` hold each selection follows that for
/// `n + 1`. The work thus grows with 3 to the number of single pieces, and only linearly with the
/// number of carriers. Nothing is assumed of how loads add up.
pub struct FullSearch<'p, 'a> {
    puzzle: &'p Puzzle<'a>,
    selections: Selections,
    /// For each unit.
    ways: Vec<Vec<Way>>,
}

/// For each selection, how some units best hold just that between them, if they can.
type Allotments = Vec<Option<Allotment>>;

#[derive(Clone, Copy, Default)]
struct Allotment {
    effort: Effort,
    /// The selection that the last of the units holds.
    last_part: usize,
}

/// How good a selection is. The least is the best, and the first field counts most.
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

impl<'p, 'a> FullSearch<'p, 'a> {
    /// `None` if it would be past the budget. It will be asked to combine `rounds` units.
    pub fn new(puzzle: &'p Puzzle<'a>, rounds: usize) -> Option<Self> {
        if !can_combine(puzzle, rounds) {
            return None;
        }
        let spreads_by_unit = spreads_within_budget(puzzle)?;
        let selections = Selections::of(puzzle);
        let mut ways = Vec::new();
        for (unit, spreads) in spreads_by_unit.into_iter().enumerate() {
            ways.push(ways_of(puzzle, &selections, unit, spreads));
        }
        Some(Self {
            puzzle,
            selections,
            ways,
        })
    }

    /// Whether it covers all that a player could do with the same moves.
    pub fn is_proof(&self) -> bool {
        !self.puzzle.has_blind_spot.get()
    }

    /// Every pace that some unit can have, the slowest first.
    pub fn paces(&self) -> BTreeSet<Pace> {
        self.ways.iter().flatten().map(|way| way.pace).collect()
    }

    /// The arrangement that meets the goal with the best [`Score`]. `None` if none meets it.
    pub fn best(&self, goal: Goal) -> Result<Option<Holdings>, Fault> {
        let units = self.ways.len();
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
        let mut holdings = self.puzzle.empty();
        for unit in (0..units).rev() {
            if let Some(allotment) = tables[unit + 1][taken]
                && let Some(way) = easiest[unit][allotment.last_part]
            {
                way.write_into(&mut holdings);
                taken -= way.selection;
            }
        }
        Ok(Some(holdings))
    }

    /// How few copies of the one unit hold everything, if `most` do.
    pub fn fewest_copies(&self, goal: Goal, most: usize) -> Option<usize> {
        let easiest = self.easiest(0, goal);
        let mut table = self.among_nobody();
        let mut copies = 0;
        while table[self.selections.everything()].is_none() {
            if copies == most {
                return None;
            }
            table = self.with_one_more(&table, &easiest);
            copies += 1;
        }
        Some(copies)
    }

    /// For each selection, the unit's best way to hold it and meet the goal.
    fn easiest(&self, unit: usize, goal: Goal) -> Vec<Option<&Way>> {
        let mut easiest = vec![None; self.selections.count()];
        for way in &self.ways[unit] {
            let known = &mut easiest[way.selection];
            if goal.is_met(Some(way.pace)) && known.is_none_or(|known| way.beats(known)) {
                *known = Some(way);
            }
        }
        easiest
    }

    /// No units can hold nothing, and only that.
    fn among_nobody(&self) -> Allotments {
        let mut table = vec![None; self.selections.count()];
        table[0] = Some(Allotment::default());
        table
    }

    /// Offers one more unit every part of what the others leave.
    fn with_one_more(&self, so_far: &Allotments, easiest: &[Option<&Way>]) -> Allotments {
        let mut table: Allotments = vec![None; self.selections.count()];
        for (taken, allotment) in so_far.iter().enumerate() {
            let Some(allotment) = allotment else { continue };
            let left = self.selections.everything() - taken;
            for last_part in self.selections.parts_of(left) {
                let Some(way) = easiest[last_part] else {
                    continue;
                };
                let effort = allotment.effort + way.effort;
                let known = &mut table[taken + last_part];
                if known.is_none_or(|known| effort < known.effort) {
                    *known = Some(Allotment { effort, last_part });
                }
            }
        }
        table
    }

    fn best_selection(&self, table: &Allotments) -> Result<Option<usize>, Fault> {
        let mut best: Option<Score> = None;
        for (selection, allotment) in table.iter().enumerate() {
            if let Some(allotment) = allotment
                && let Some(score) = self.score(selection, allotment.effort)?
                && best.as_ref().is_none_or(|best| score < *best)
            {
                best = Some(score);
            }
        }
        Ok(best.map(|score| score.selection))
    }

    /// `None` if the selection leaves in the sink what may not be there.
    fn score(&self, selection: usize, effort_to_hold: Effort) -> Result<Option<Score>, Fault> {
        let puzzle = self.puzzle;
        let taken = self.selections.counts(selection);
        let mut sunk = Vec::with_capacity(taken.len());
        for (index, stack) in puzzle.stacks.iter().enumerate() {
            let count = stack.count - taken[index];
            if count > 0 && !puzzle.may_sink(index) {
                return Ok(None);
            }
            sunk.push(count);
        }
        let parted_with = if puzzle.task == Task::Lighten {
            &sunk
        } else {
            &taken
        };
        Ok(Some(Score {
            loss: puzzle.worth_of(&sunk)?,
            bags_lost: puzzle.bags.iter().filter(|&&bag| sunk[bag] > 0).count(),
            effort: effort_to_hold + Effort::to_fill(puzzle, None, &sunk),
            pieces_parted_with: parted_with.iter().sum(),
            selection,
        }))
    }
}

/// The first unit has nobody to be combined with, so its round is free.
fn can_combine(puzzle: &Puzzle<'_>, rounds: usize) -> bool {
    let mut selections = 1.0;
    let mut pairs = 1.0;
    for stack in 0..puzzle.stacks.len() {
        selections *= ways_to_share(puzzle.available(stack), 1);
        pairs *= ways_to_share(puzzle.available(stack), 2);
    }
    selections <= JUDGING && pairs * rounds.saturating_sub(1) as f64 <= COMBINING
}

/// Each unit's arrangements, unless there are too many to judge.
fn spreads_within_budget<'p, 'a>(puzzle: &'p Puzzle<'a>) -> Option<Vec<Vec<Spreads<'p, 'a>>>> {
    let mut rows = 0.0;
    let mut spreads_by_unit = Vec::new();
    for unit in 0..puzzle.units.len() {
        let spreads = Spreads::for_unit(puzzle, unit)?;
        let arrangements: f64 = spreads.iter().map(Spreads::count).sum();
        rows += arrangements * (puzzle.rows_to_judge(unit) + puzzle.stacks.len()) as f64;
        if rows > JUDGING {
            return None;
        }
        spreads_by_unit.push(spreads);
    }
    Some(spreads_by_unit)
}
