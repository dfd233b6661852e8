//! The full search. Each unit is judged once for every selection of pieces, and the selections
//! are then combined unit by unit, so the work grows with 3 to the number of pieces and only
//! linearly with the number of carriers.

use super::puzzle::{Goal, Holdings, Puzzle, Task};
use super::ways::{Spreads, ways_to_share};
use crate::model::Num;
use crate::rules::{Fault, Pace};

/// In rows looked at; about a fifth of a second.
const JUDGING: f64 = 300_000.0;
const COMBINING: f64 = 12_000_000.0;

/// Moves, and then pieces moved.
type Effort = (u32, u64);

/// One way for a unit to hold a selection.
struct Way {
    selection: usize,
    pace: Pace,
    effort: Effort,
    /// Each of its bins, and what is in it.
    held: Vec<(usize, Vec<u64>)>,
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

/// A selection is a number whose digits are the counts taken of each stack.
pub struct Search<'p, 'a> {
    puzzle: &'p Puzzle<'a>,
    strides: Vec<usize>,
    selections: usize,
    ways: Vec<Vec<Way>>,
}

impl<'p, 'a> Search<'p, 'a> {
    /// `None` if it would be past the budget. It will be asked to combine `rounds` units.
    pub fn new(puzzle: &'p Puzzle<'a>, rounds: usize) -> Option<Self> {
        let mut selections = 1.0;
        let mut pairs_of_selections = 1.0;
        for stack in 0..puzzle.stacks.len() {
            selections *= ways_to_share(puzzle.available(stack), 1);
            pairs_of_selections *= ways_to_share(puzzle.available(stack), 2);
        }
        if selections > JUDGING || pairs_of_selections * rounds.saturating_sub(1) as f64 > COMBINING
        {
            return None;
        }
        let mut judging = 0.0;
        let mut spreads_by_unit = Vec::new();
        for unit in 0..puzzle.units.len() {
            let spreads = Spreads::for_unit(puzzle, unit)?;
            let arrangements: f64 = spreads.iter().map(Spreads::count).sum();
            judging += arrangements * (puzzle.effort(unit) + puzzle.stacks.len()) as f64;
            if judging > JUDGING {
                return None;
            }
            spreads_by_unit.push(spreads);
        }

        let mut search = Self {
            puzzle,
            strides: Vec::new(),
            selections: 1,
            ways: Vec::new(),
        };
        for stack in 0..puzzle.stacks.len() {
            search.strides.push(search.selections);
            search.selections *= puzzle.available(stack) as usize + 1;
        }
        for (unit, spreads) in spreads_by_unit.into_iter().enumerate() {
            let ways = search.ways_of(unit, spreads);
            search.ways.push(ways);
        }
        Some(search)
    }

    /// Whether it covers all that a player could do with the same moves.
    pub fn is_proof(&self) -> bool {
        !self.puzzle.has_blind_spot.get()
    }

    fn counts(&self, selection: usize) -> Vec<u64> {
        let digit = |stack: usize| {
            (selection / self.strides[stack]) as u64 % (self.puzzle.available(stack) + 1)
        };
        (0..self.strides.len()).map(digit).collect()
    }

    fn effort(&self, place: Option<usize>, held: &[u64]) -> Effort {
        (0..held.len())
            .filter(|&stack| self.puzzle.takes_a_move(place, held, stack))
            .fold((0, 0), |(moves, pieces), stack| {
                (moves + 1, pieces + held[stack])
            })
    }

    fn ways_of(&self, unit: usize, all_spreads: Vec<Spreads<'_, '_>>) -> Vec<Way> {
        let mut ways = Vec::new();
        for mut spreads in all_spreads {
            loop {
                if let Some(pace) = self.puzzle.judge(unit, &spreads.holdings) {
                    ways.push(self.way(unit, &spreads, pace));
                }
                if !spreads.advance() {
                    break;
                }
            }
        }
        ways
    }

    fn way(&self, unit: usize, spreads: &Spreads<'_, '_>, pace: Pace) -> Way {
        let selection = spreads
            .taken
            .iter()
            .zip(&self.strides)
            .map(|(count, stride)| *count as usize * stride)
            .sum();
        let mut way = Way {
            selection,
            pace,
            effort: (0, 0),
            held: Vec::new(),
        };
        for held in self.puzzle.bins_of(unit, &spreads.holdings) {
            let counts = &spreads.holdings[held.bin];
            way.effort = sum(way.effort, self.effort(Some(held.bin), counts));
            way.held.push((held.bin, counts.clone()));
        }
        way
    }

    /// Every pace that some unit can have, the best first.
    pub fn paces(&self) -> Vec<Pace> {
        let paces: std::collections::BTreeSet<Pace> =
            self.ways.iter().flatten().map(|way| way.pace).collect();
        paces.into_iter().rev().collect()
    }

    /// For each selection, the unit's least effort to hold it and meet the goal.
    fn easiest(&self, unit: usize, goal: Goal) -> Vec<Option<&Way>> {
        let mut easiest: Vec<Option<&Way>> = vec![None; self.selections];
        for way in self.ways[unit]
            .iter()
            .filter(|way| goal.is_met(Some(way.pace)))
        {
            let known = &mut easiest[way.selection];
            if known.is_none_or(|known| (way.effort, known.pace) < (known.effort, way.pace)) {
                *known = Some(way);
            }
        }
        easiest
    }

    /// From what some units can hold between them, what they and one more can: each selection's
    /// least effort, and the new unit's part of it.
    fn with_one_more(
        &self,
        so_far: &[Option<(Effort, usize)>],
        easiest: &[Option<&Way>],
    ) -> Vec<Option<(Effort, usize)>> {
        let mut next: Vec<Option<(Effort, usize)>> = vec![None; self.selections];
        for (taken, (effort, _)) in so_far
            .iter()
            .enumerate()
            .filter_map(|(taken, found)| Some((taken, (*found)?)))
        {
            let left = self.counts(self.selections - 1 - taken);
            let (mut part, mut digits) = (0, vec![0; left.len()]);
            'parts: loop {
                if let Some(way) = easiest[part] {
                    let (effort, known) = (sum(effort, way.effort), &mut next[taken + part]);
                    if known.is_none_or(|(known, _)| effort < known) {
                        *known = Some((effort, part));
                    }
                }
                for (stack, digit) in digits.iter_mut().enumerate() {
                    if *digit < left[stack] {
                        (*digit, part) = (*digit + 1, part + self.strides[stack]);
                        continue 'parts;
                    }
                    part -= std::mem::take(digit) as usize * self.strides[stack];
                }
                break;
            }
        }
        next
    }

    fn nothing_taken(&self) -> Vec<Option<(Effort, usize)>> {
        (0..self.selections)
            .map(|selection| (selection == 0).then_some(((0, 0), 0)))
            .collect()
    }

    /// The arrangement that meets the goal with the least worth in the sink, and then with the
    /// least effort. `None` if there is none.
    pub fn best(&self, goal: Goal) -> Result<Option<Holdings>, Fault> {
        let easiest: Vec<_> = (0..self.ways.len())
            .map(|unit| self.easiest(unit, goal))
            .collect();
        let mut tables = vec![self.nothing_taken()];
        for easiest in &easiest {
            tables.push(self.with_one_more(&tables[tables.len() - 1], easiest));
        }
        let mut best: Option<Score> = None;
        for (selection, found) in tables[easiest.len()].iter().enumerate() {
            if let Some((effort, _)) = *found
                && let Some(score) = self.score(selection, effort)?
                && best.as_ref().is_none_or(|best| score < *best)
            {
                best = Some(score);
            }
        }
        let Some(Score {
            selection: mut taken,
            ..
        }) = best
        else {
            return Ok(None);
        };
        let mut holdings = self.puzzle.empty();
        for (unit, easiest) in easiest.iter().enumerate().rev() {
            let Some(way) = tables[unit + 1][taken].and_then(|(_, part)| easiest[part]) else {
                return Ok(None);
            };
            for (bin, counts) in &way.held {
                holdings[*bin].clone_from(counts);
            }
            taken -= way.selection;
        }
        Ok(Some(holdings))
    }

    /// `None` if the selection leaves in the sink what may not be there.
    fn score(&self, selection: usize, effort_to_hold: Effort) -> Result<Option<Score>, Fault> {
        let puzzle = self.puzzle;
        let taken = self.counts(selection);
        let sunk: Vec<u64> = puzzle
            .stacks
            .iter()
            .zip(&taken)
            .map(|(stack, taken)| stack.count - taken)
            .collect();
        if (0..sunk.len()).any(|stack| sunk[stack] > 0 && !puzzle.may_sink(stack)) {
            return Ok(None);
        }
        let parted_with = if puzzle.task == Task::Lighten {
            &sunk
        } else {
            &taken
        };
        Ok(Some(Score {
            loss: puzzle.worth_of(&sunk)?,
            bags_lost: puzzle.bags.iter().filter(|&&bag| sunk[bag] > 0).count(),
            effort: sum(effort_to_hold, self.effort(None, &sunk)),
            pieces_parted_with: parted_with.iter().sum(),
            selection,
        }))
    }

    /// How few copies of the one unit hold everything, if `most` do.
    pub fn fewest_copies(&self, goal: Goal, most: usize) -> Option<usize> {
        let easiest = self.easiest(0, goal);
        let tables = std::iter::successors(Some(self.nothing_taken()), |table| {
            Some(self.with_one_more(table, &easiest))
        });
        tables
            .take(most + 1)
            .position(|table| table[self.selections - 1].is_some())
    }
}

fn sum(a: Effort, b: Effort) -> Effort {
    (a.0 + b.0, a.1 + b.1)
}
