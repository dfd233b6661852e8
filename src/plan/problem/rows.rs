//! An arrangement as the rows that a carrier would have, which is what the rules can read.

use std::ops::Range;

use super::Problem;
use super::types::{Bin, Holdings, Stack};
use crate::rules::{Load, Row};

impl<'a> Problem<'a> {
    /// Returns the carrier with its riders, as they would be.
    pub fn load(&self, carrier: usize, holdings: &Holdings) -> Load<'a> {
        const USUAL_ARRIVALS: usize = 8;
        let row_count = self.loads[carrier].rows.len();
        let hands = self.hands[carrier];
        let mut writer = RowWriter {
            problem: self,
            holdings,
            rows: Vec::with_capacity(row_count + USUAL_ARRIVALS),
        };
        writer.add_those_staying(carrier, 0..row_count, hands, None);
        if let Some(hands) = hands {
            writer.add_those_arriving(hands, None);
        }
        let mut load = writer.into_load(carrier);
        for &rider in &self.riders[carrier] {
            let mut borne = self.load(rider, holdings);
            borne.bearers = self.state.party.bearers_of(rider).len() as u64;
            load.riders.push(borne);
        }
        load
    }

    /// Returns what a bin would weigh on: its carrier, or else its container alone, as the first
    /// row.
    pub fn load_of_bin(&self, bin: usize, holdings: &Holdings) -> Load<'a> {
        let Bin { carrier, container } = self.bins[bin];
        let Some(container) = container else {
            return self.load(carrier, holdings);
        };
        let mut writer = RowWriter {
            problem: self,
            holdings,
            rows: Vec::new(),
        };
        writer.add_row(carrier, container, 1, None, None);
        // What a container holds can depend on who wears it.
        writer.into_load(self.holders(holdings)[bin])
    }
}

/// Copies rows from the carriers as they are now, each container before its contents.
///
/// Each bin is written as what stays in it, in its old order, and then what arrives. Throughout,
/// `bin` is the bin being written, and `parent` is the position in `rows` of the container.
struct RowWriter<'p, 'a> {
    problem: &'p Problem<'a>,
    holdings: &'p Holdings,
    rows: Vec<Row<'a>>,
}

impl<'a> RowWriter<'_, 'a> {
    fn into_load(self, carrier: usize) -> Load<'a> {
        let state = self.problem.state;
        Load::with_rows(&state.rules, &state.party.carriers[carrier], self.rows)
    }

    /// Adds those of the rows in `range` that are still in `bin`.
    fn add_those_staying(
        &mut self,
        carrier: usize,
        range: Range<usize>,
        bin: Option<usize>,
        parent: Option<usize>,
    ) {
        let mut index = range.start;
        while index < range.end {
            let row = &self.problem.loads[carrier].rows[index];
            if let Some(stack) = self.problem.stack_at[carrier][index] {
                let count = bin.map_or(0, |bin| self.holdings[bin][stack]);
                if count > 0 {
                    self.add_row(carrier, index, count, bin, parent);
                }
            } else {
                // What is no stack cannot move.
                self.add_row(carrier, index, row.count, bin, parent);
            }
            index = row.end;
        }
    }

    fn add_those_arriving(&mut self, bin: usize, parent: Option<usize>) {
        let held = &self.holdings[bin];
        for stack in 0..held.len() {
            if self.problem.takes_a_move(Some(bin), held, stack) {
                let Stack { carrier, row, .. } = self.problem.stacks[stack];
                self.add_row(carrier, row, held[stack], Some(bin), parent);
            }
        }
    }

    /// Adds one row, with all that would be inside it.
    fn add_row(
        &mut self,
        carrier: usize,
        index: usize,
        count: u64,
        bin: Option<usize>,
        parent: Option<usize>,
    ) {
        let row = self.problem.loads[carrier].rows[index];
        let position = self.rows.len();
        self.rows.push(Row {
            count,
            parent,
            ..row
        });
        let contents = index + 1..row.end;
        if let Some(own_bin) = self.problem.bin_at[carrier][index] {
            self.add_those_staying(carrier, contents, Some(own_bin), Some(position));
            self.add_those_arriving(own_bin, Some(position));
        } else {
            self.add_those_staying(carrier, contents, bin, Some(position));
        }
        self.rows[position].end = self.rows.len();
    }
}
