//! Where each blank of a form stands. They run as words do: across, and then down.

use super::blank::Blank;

#[derive(Clone, Copy)]
pub struct GridPlace {
    pub row: usize,
    pub column: usize,
}

pub struct FormGrid {
    /// One for each blank.
    pub places: Vec<GridPlace>,
}

impl FormGrid {
    pub fn of(blanks: &[Blank], across: usize) -> Self {
        let mut places = Vec::new();
        let (mut row, mut column) = (0, 0);
        for blank in blanks {
            if column >= across || (blank.is_wide && column > 0) {
                (row, column) = (row + 1, 0);
            }
            places.push(GridPlace { row, column });
            column = if blank.is_wide { across } else { column + 1 };
        }
        Self { places }
    }

    pub fn rows(&self) -> usize {
        self.places.last().map_or(0, |last| last.row + 1)
    }

    pub fn below(&self, blank: usize) -> Option<usize> {
        self.nearest_in(self.places.get(blank)?.row + 1, blank)
    }

    pub fn above(&self, blank: usize) -> Option<usize> {
        self.nearest_in(self.places.get(blank)?.row.checked_sub(1)?, blank)
    }

    fn nearest_in(&self, row: usize, to: usize) -> Option<usize> {
        let column = self.places[to].column;
        let mut places = self.places.iter();
        places.rposition(|place| place.row == row && place.column <= column)
    }
}
