//! The rules engine's verdict on an arrangement.

use std::ops::Range;

use super::puzzle::{Bin, Goal, HeldBin, Holdings, Puzzle, Stack};
use crate::rules::{Breach, Fault, Load, Pace, Row};

/// Writes out the rows that a carrier would have in an arrangement.
struct Layout<'p, 'a> {
    puzzle: &'p Puzzle<'a>,
    holdings: &'p Holdings,
    rows: Vec<Row<'a>>,
}

impl Layout<'_, '_> {
    /// Of some rows that `carrier` has now, those that are in `bin`. They go inside `parent`.
    fn add_rows(
        &mut self,
        carrier: usize,
        range: Range<usize>,
        bin: Option<usize>,
        parent: Option<usize>,
    ) {
        let mut index = range.start;
        while index < range.end {
            let row = &self.puzzle.loads[carrier].rows[index];
            match (self.puzzle.stack_at[carrier][index], bin) {
                (None, _) => self.add_row(carrier, index, row.count, bin, parent),
                (Some(stack), Some(held)) if self.holdings[held][stack] > 0 => {
                    self.add_row(carrier, index, self.holdings[held][stack], bin, parent);
                }
                (Some(_), _) => {}
            }
            index = row.end;
        }
    }

    /// One row, with all that would be inside it.
    fn add_row(
        &mut self,
        carrier: usize,
        index: usize,
        count: u64,
        bin: Option<usize>,
        parent: Option<usize>,
    ) {
        let row = self.puzzle.loads[carrier].rows[index];
        let position = self.rows.len();
        self.rows.push(Row {
            count,
            parent,
            ..row
        });
        let own_bin = self.puzzle.bin_at[carrier][index];
        self.add_rows(carrier, index + 1..row.end, own_bin.or(bin), Some(position));
        if let Some(own_bin) = own_bin {
            self.add_arrivals(own_bin, Some(position));
        }
        self.rows[position].end = self.rows.len();
    }

    fn add_arrivals(&mut self, bin: usize, parent: Option<usize>) {
        let held = &self.holdings[bin];
        for stack in 0..held.len() {
            if self.puzzle.takes_a_move(Some(bin), held, stack) {
                let Stack { carrier, row, .. } = self.puzzle.stacks[stack];
                self.add_row(carrier, row, held[stack], Some(bin), parent);
            }
        }
    }
}

impl<'a> Puzzle<'a> {
    /// The carrier with its riders, as they would be.
    pub fn load(&self, carrier: usize, holdings: &Holdings) -> Load<'a> {
        let row_count = self.loads[carrier].rows.len();
        let mut layout = Layout {
            puzzle: self,
            holdings,
            rows: Vec::with_capacity(row_count + 8),
        };
        layout.add_rows(carrier, 0..row_count, self.hands[carrier], None);
        if let Some(hands) = self.hands[carrier] {
            layout.add_arrivals(hands, None);
        }
        let mut load = Load::with_rows(
            &self.state.rules,
            &self.state.party.carriers[carrier],
            layout.rows,
        );
        load.riders = self.riders[carrier]
            .iter()
            .map(|&rider| self.load(rider, holdings))
            .collect();
        load
    }

    /// What a bin would weigh on: its carrier, or else its container alone, as the first row.
    pub fn load_of_bin(&self, bin: usize, holdings: &Holdings) -> Load<'a> {
        let Bin { carrier, container } = self.bins[bin];
        let Some(container) = container else {
            return self.load(carrier, holdings);
        };
        let mut layout = Layout {
            puzzle: self,
            holdings,
            rows: Vec::new(),
        };
        layout.add_row(carrier, container, 1, None, None);
        // What a container holds can depend on who wears it.
        let holder = self.holders(holdings)[bin];
        Load::with_rows(
            &self.state.rules,
            &self.state.party.carriers[holder],
            layout.rows,
        )
    }

    pub fn meets(&self, goal: Goal, unit: usize, holdings: &Holdings) -> bool {
        goal.is_met(self.judge(unit, holdings))
    }

    /// The unit's pace. `None` if it holds what it may not, or if a hard limit would be broken, or
    /// broken worse than it is.
    pub fn judge(&self, unit: usize, holdings: &Holdings) -> Option<Pace> {
        // Only a container that gains something, or changes hands, can become overfull.
        let mut containers_matter = false;
        for HeldBin { bin, holder } in self.bins_of(unit, holdings) {
            let held = &holdings[bin];
            for (index, stack) in self.stacks.iter().enumerate() {
                if held[index] == 0 {
                    continue;
                }
                if !self.allows(bin, index) || (stack.is_tied && stack.carrier != holder) {
                    return None;
                }
                if self.takes_a_move(Some(bin), held, index) {
                    let has_contents = self.row(index).end > stack.row + 1;
                    containers_matter |= has_contents || self.bins[bin].container.is_some();
                }
            }
        }
        let load = self.load(self.units[unit].carrier, holdings);
        let pace = load.pace().ok()?.unwrap_or(Pace::band(0));
        self.is_within_limits(&load, containers_matter)
            .ok()?
            .then_some(pace)
    }

    fn is_within_limits(&self, load: &Load<'_>, containers_too: bool) -> Result<bool, Fault> {
        if load
            .broken_limits()?
            .iter()
            .any(|breach| self.is_new_or_worse(breach))
        {
            return Ok(false);
        }
        if containers_too {
            for breach in load.overfull_containers()? {
                if self.is_new_or_worse(&breach) {
                    self.note_overfull(&breach);
                    return Ok(false);
                }
            }
        }
        for rider in &load.riders {
            if !self.is_within_limits(rider, containers_too)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_new_or_worse(&self, breach: &Breach) -> bool {
        self.broken
            .get(&breach.key)
            .is_none_or(|was| breach.is_worse_than(was))
    }

    /// A pack can hold less on a weaker back. A player would carry the excess beside it, but here
    /// whatever goes to the same place as its container stays inside.
    fn note_overfull(&self, breach: &Breach) {
        let is_the_container = |bin: &Bin| {
            bin.container.is_some_and(|container| {
                self.loads[bin.carrier].rows[container].item.id == breach.key.0
            })
        };
        if !self.bins.iter().any(is_the_container) {
            self.has_blind_spot.set(true);
        }
    }

    /// Roughly what judging a unit costs, in rows looked at.
    pub fn effort(&self, unit: usize) -> usize {
        const OVERHEAD: usize = 12;
        let bins = &self.units[unit].bins;
        let mut rows = self.stacks.len() / 8;
        for bin in bins.clone() {
            if bin == bins.start || self.bins[bin].container.is_none() {
                rows += OVERHEAD + self.loads[self.bins[bin].carrier].rows.len();
            }
        }
        rows
    }
}
