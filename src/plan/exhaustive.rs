//! The full search. Each unit is judged once for every selection of pieces, and the selections
//! are then combined unit by unit, so the work grows with 3 to the number of pieces and only
//! linearly with the number of carriers.

use super::puzzle::{Goal, Holdings, Puzzle, Task};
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
    held: Holdings,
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
        let spreads = |bins: usize| -> f64 {
            puzzle
                .stacks
                .iter()
                .map(|stack| (1..=bins).map(|bin| 1.0 + stack.count as f64 / bin as f64).product::<f64>())
                .product()
        };
        let judging: f64 = puzzle
            .units
            .iter()
            .enumerate()
            .map(|(index, unit)| spreads(unit.bins.len()) * (puzzle.effort(index) + puzzle.stacks.len()) as f64)
            .sum();
        if judging > JUDGING || spreads(2) * rounds.saturating_sub(1) as f64 > COMBINING || spreads(1) > JUDGING {
            return None;
        }
        let mut search = Self { puzzle, strides: Vec::new(), selections: 1, ways: Vec::new() };
        for stack in &puzzle.stacks {
            search.strides.push(search.selections);
            search.selections *= stack.count as usize + 1;
        }
        search.ways = (0..puzzle.units.len()).map(|unit| search.ways_of(unit)).collect();
        Some(search)
    }

    fn counts(&self, selection: usize) -> Vec<u64> {
        self.puzzle
            .stacks
            .iter()
            .zip(&self.strides)
            .map(|(stack, stride)| (selection / stride) as u64 % (stack.count + 1))
            .collect()
    }

    fn effort(&self, place: Option<usize>, held: &[u64]) -> Effort {
        (0..held.len())
            .filter(|&stack| self.puzzle.takes_a_move(place, held, stack))
            .fold((0, 0), |(moves, pieces), stack| (moves + 1, pieces + held[stack]))
    }

    fn ways_of(&self, unit: usize) -> Vec<Way> {
        let (puzzle, bins) = (self.puzzle, self.puzzle.units[unit].bins.clone());
        let (mut holdings, mut taken) = (puzzle.empty(), vec![0; puzzle.stacks.len()]);
        let mut ways = Vec::new();
        'ways: loop {
            if let Some(pace) = puzzle.judge(unit, &holdings) {
                let selection = taken.iter().zip(&self.strides).map(|(count, stride)| *count as usize * stride).sum();
                let effort = bins.clone().map(|bin| self.effort(Some(bin), &holdings[bin])).fold((0, 0), sum);
                ways.push(Way { selection, pace, effort, held: holdings[bins.clone()].to_vec() });
            }
            // An odometer over every stack and bin.
            for (stack, bin) in (0..taken.len()).flat_map(|stack| bins.clone().map(move |bin| (stack, bin))) {
                if taken[stack] < puzzle.stacks[stack].count {
                    (holdings[bin][stack], taken[stack]) = (holdings[bin][stack] + 1, taken[stack] + 1);
                    continue 'ways;
                }
                taken[stack] -= std::mem::take(&mut holdings[bin][stack]);
            }
            return ways;
        }
    }

    /// Every pace that some unit can have, the best first.
    pub fn paces(&self) -> Vec<Pace> {
        let paces: std::collections::BTreeSet<Pace> = self.ways.iter().flatten().map(|way| way.pace).collect();
        paces.into_iter().rev().collect()
    }

    /// For each selection, the unit's least effort to hold it and meet the goal.
    fn easiest(&self, unit: usize, goal: Goal) -> Vec<Option<&Way>> {
        let mut easiest: Vec<Option<&Way>> = vec![None; self.selections];
        for way in self.ways[unit].iter().filter(|way| goal.is_met(Some(way.pace))) {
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
        for (taken, (effort, _)) in so_far.iter().enumerate().filter_map(|(taken, found)| Some((taken, (*found)?))) {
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
        (0..self.selections).map(|selection| (selection == 0).then_some(((0, 0), 0))).collect()
    }

    /// The arrangement that meets the goal with the least worth in the sink, and then with the
    /// least effort. `None` if there is none.
    pub fn best(&self, goal: Goal) -> Result<Option<Holdings>, Fault> {
        let easiest: Vec<_> = (0..self.ways.len()).map(|unit| self.easiest(unit, goal)).collect();
        let mut tables = vec![self.nothing_taken()];
        for easiest in &easiest {
            tables.push(self.with_one_more(&tables[tables.len() - 1], easiest));
        }
        let everything = self.selections - 1;
        let mut best = None;
        for (taken, (effort, _)) in
            tables[easiest.len()].iter().enumerate().filter_map(|(taken, found)| Some((taken, (*found)?)))
        {
            if taken == everything || self.puzzle.task != Task::Balance {
                let sunk = self.counts(everything - taken);
                let score = (self.puzzle.worth_of(&sunk)?, sum(effort, self.effort(None, &sunk)), taken);
                best = Some(best.map_or(score, |best| score.min(best)));
            }
        }
        let Some((.., mut taken)) = best else { return Ok(None) };
        let mut holdings = self.puzzle.empty();
        for (unit, easiest) in easiest.iter().enumerate().rev() {
            let Some(way) = tables[unit + 1][taken].and_then(|(_, part)| easiest[part]) else { return Ok(None) };
            holdings[self.puzzle.units[unit].bins.clone()].clone_from_slice(&way.held);
            taken -= way.selection;
        }
        Ok(Some(holdings))
    }

    /// How few copies of the one unit hold everything, if `most` do.
    pub fn fewest_copies(&self, goal: Goal, most: usize) -> Option<usize> {
        let easiest = self.easiest(0, goal);
        let tables =
            std::iter::successors(Some(self.nothing_taken()), |table| Some(self.with_one_more(table, &easiest)));
        tables.take(most + 1).position(|table| table[self.selections - 1].is_some())
    }
}

fn sum(a: Effort, b: Effort) -> Effort {
    (a.0 + b.0, a.1 + b.1)
}
