//! Where each field of a form stands. They run as words do: across, and then down.

use super::field::Field;

#[derive(Clone, Copy)]
pub struct GridPlace {
    pub row: usize,
    pub column: usize,
}

pub struct FormGrid {
    /// The place of each field, in the fields' order.
    pub places: Vec<GridPlace>,
}

impl FormGrid {
    pub fn new(fields: &[Field], across: usize) -> Self {
        let mut places = Vec::new();
        let (mut row, mut column) = (0, 0);
        for field in fields {
            if column >= across || (field.is_wide && column > 0) {
                (row, column) = (row + 1, 0);
            }
            places.push(GridPlace { row, column });
            column = if field.is_wide { across } else { column + 1 };
        }
        Self { places }
    }

    pub fn rows(&self) -> usize {
        self.places.last().map_or(0, |last| last.row + 1)
    }

    pub fn below(&self, field: usize) -> Option<usize> {
        self.nearest_in(self.places.get(field)?.row + 1, field)
    }

    pub fn above(&self, field: usize) -> Option<usize> {
        self.nearest_in(self.places.get(field)?.row.checked_sub(1)?, field)
    }

    fn nearest_in(&self, row: usize, to: usize) -> Option<usize> {
        let column = self.places[to].column;
        let mut places = self.places.iter();
        places.rposition(|place| place.row == row && place.column <= column)
    }
}
