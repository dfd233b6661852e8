//! A table as text, and what can be asked of it.

use std::fmt::Display;

use super::split::GridRow;
use crate::exchange::finding::Claim;
use crate::exchange::spreadsheet::dialect::cells::is_blank;
use crate::exchange::spreadsheet::dialect::columns::{Meaning, TitledColumn};
use crate::exchange::vocabulary;
use crate::refusal::Refusal;
use crate::rules::names;
use crate::text::{join, plain_words, same_name};

/// What messages call a row: `gear.csv, row 3`.
#[derive(Clone)]
pub struct RowNaming {
    before_number: String,
    /// How far the rows' numbers are ahead of those that the user sees.
    offset: usize,
}

impl RowNaming {
    pub fn new(before_number: String, offset: usize) -> Self {
        Self {
            before_number,
            offset,
        }
    }

    pub(super) fn name_of(&self, row: usize) -> String {
        format!("{} {}", self.before_number, row - self.offset)
    }
}

/// A table as text: columns that each have a meaning, and rows of cells under them.
///
/// The rows are in the file's order, and are not all gear: totals and headings are still among
/// them. There need be no column of items, since notes have tables of other things too.
pub struct Grid {
    pub(super) naming: RowNaming,
    pub separator: u8,
    pub header: Option<GridRow>,
    pub columns: Vec<TitledColumn>,
    pub rows: Vec<GridRow>,
    /// Whether the table's columns are coins.
    pub is_purse: bool,
    /// No title says which column has the items.
    pub(super) is_guessed: bool,
}

impl Grid {
    /// Makes a grid with no rows. The caller adds them, and then calls [`Self::settle`].
    pub(super) fn new(
        naming: &RowNaming,
        separator: u8,
        header: Option<GridRow>,
        columns: Vec<TitledColumn>,
    ) -> Self {
        Self {
            naming: naming.clone(),
            separator,
            header,
            columns,
            rows: Vec::new(),
            is_purse: false,
            is_guessed: false,
        }
    }

    /// An all but empty column after the items, past which stands another table of gear or of coins.
    pub(super) fn gap(&self) -> Option<usize> {
        let is_empty = |at: &usize| {
            self.columns[*at].title.is_empty()
                && self
                    .rows
                    .iter()
                    .filter(|row| !is_blank(row.cell(*at)))
                    .count()
                    * 10
                    <= self.rows.len()
        };
        let gap = (self.position(&Meaning::Item)?..self.columns.len()).find(is_empty)?;
        let first_beyond = self.columns[gap..]
            .iter()
            .find(|column| !column.title.is_empty())?;
        (first_beyond.meaning == Meaning::Other || first_beyond.meaning == Meaning::Ignored)
            .then_some(gap)
    }

    /// The titles of the tables that stand beside this one, but for a purse, which is read.
    pub fn titles_beside(&self) -> impl Iterator<Item = &str> {
        let gap = self.gap().filter(|_| !self.is_export());
        let item = self.position(&Meaning::Item).unwrap_or(0);
        let before = &self.columns[..item];
        let start = before
            .iter()
            .rposition(|column| column.title.is_empty())
            .unwrap_or(0);
        let after = self.columns.iter().skip(gap.unwrap_or(usize::MAX));
        let columns = before[..start].iter().chain(after);
        columns.map(|column| column.title.as_str()).filter(|title| {
            !title.is_empty() && !vocabulary::is_money(title) && !same_name(title, "amount")
        })
    }

    /// What its titles say of its rows. A table of people or places says nothing.
    pub fn claim(&self) -> Claim {
        const OF_ATTACKS: [&str; 5] = ["damage", "dmg", "attack", "atk", "hit"];
        let Some(item) = self.position(&Meaning::Item) else {
            return Claim::Nothing;
        };
        let has_amounts =
            self.has(&Meaning::Quantity) || self.has(&Meaning::Figure(names::WEIGHT.to_string()));
        let titles = join(
            self.columns
                .iter()
                .map(|column| column.title.to_lowercase()),
            " ",
        );
        if !has_amounts && plain_words(&titles).any(|word| OF_ATTACKS.contains(&word)) {
            Claim::Attack
        } else if (has_amounts && !self.is_guessed)
            || self.is_export()
            || vocabulary::speaks_of_gear(&self.columns[item].title)
        {
            Claim::Gear
        } else {
            Claim::Nothing
        }
    }

    /// What its column of owners has, row by row.
    pub fn owners(&self) -> impl Iterator<Item = &str> {
        let cells = self
            .rows
            .iter()
            .map(|row| self.cell(row, &Meaning::Carrier));
        cells.filter(|cell| !is_blank(cell))
    }

    /// Where the table is, in words that fit into a sentence.
    pub fn place(&self) -> String {
        let first = self.header.iter().chain(&self.rows).next();
        let row = first.map_or(self.naming.offset, |row| row.number);
        format!("the table at {}", self.naming.name_of(row))
    }

    /// A row's cell in the column of this meaning, or empty if the table has no such column.
    pub fn cell<'a>(&self, row: &'a GridRow, meaning: &Meaning) -> &'a str {
        self.position(meaning).map_or("", |index| row.cell(index))
    }

    pub fn has(&self, meaning: &Meaning) -> bool {
        self.position(meaning).is_some()
    }

    /// Whether it has rows, and neither a column of items nor one of coins.
    pub fn is_unread(&self) -> bool {
        !self.rows.is_empty() && !self.is_purse && !self.has(&Meaning::Item)
    }

    pub fn has_secrets(&self) -> bool {
        self.columns.iter().any(|column| column.meaning.is_secret())
    }

    /// What a row says to the players. Where its cells are out of place, any may be a secret.
    pub fn text_without_secrets(&self, row: &GridRow) -> String {
        if self.check_shape(row).is_err() {
            return "(not quoted, since it may hold a secret)".to_string();
        }
        let cells = self.columns.iter().zip(&row.cells);
        let open = cells.filter(|(column, cell)| !column.meaning.is_secret() && !cell.is_empty());
        join(open.map(|(_, cell)| cell), ", ")
    }

    pub fn lacks_secrets(&self) -> bool {
        self.has(&Meaning::SecretsLeftOut)
    }

    /// Whether packmule wrote it, so that its cells mean exactly what they say.
    pub fn is_export(&self) -> bool {
        self.has(&Meaning::Like) && self.has(&Meaning::Kind)
    }

    /// The titles of the columns that go to the items' notes.
    pub fn noted_columns(&self) -> Vec<&str> {
        self.columns
            .iter()
            .filter(|column| column.meaning == Meaning::Other && !column.title.is_empty())
            .filter(|_| !self.is_purse)
            .map(|column| column.title.as_str())
            .collect()
    }

    /// A refusal that points at a cell: the one of this meaning, if there is one.
    pub fn fault(&self, row: usize, meaning: &Meaning, cause: impl Display) -> Refusal {
        match self.position(meaning) {
            Some(index) => self.fault_in(row, &self.columns[index], cause),
            None => format!("{}: {cause}", self.naming.name_of(row)).into(),
        }
    }

    pub fn fault_in(&self, row: usize, column: &TitledColumn, cause: impl Display) -> Refusal {
        let title = &column.title;
        format!("{}, column “{title}”: {cause}", self.naming.name_of(row)).into()
    }

    pub fn position(&self, meaning: &Meaning) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| column.meaning == *meaning)
    }
}
