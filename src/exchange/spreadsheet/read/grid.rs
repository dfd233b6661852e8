//! The rows under a header, checked for their shape.

use std::fmt::Display;

use super::split::{GridRow, is_number};
use crate::exchange::finding::{Claim, is_coin};
use crate::exchange::leftovers::is_a_multiple;
use crate::exchange::nouns;
use crate::exchange::spreadsheet::dialect::cells::{is_blank, is_one_of};
use crate::exchange::spreadsheet::dialect::columns::{Meaning, TitledColumn};
use crate::exchange::vocabulary::{self, coin_named};
use crate::model::Item;
use crate::notation::yes_or_no;
use crate::parse::list::List;
use crate::refusal::Refusal;
use crate::rules::{Rules, Shown, names};
use crate::text::{capitalised, join, plain_words, same_name};

/// Titles that may stand over a quantity, or over the rows' own numbers.
const VAGUE_TITLES: [&str; 5] = ["#", "no", "no.", "number", "num"];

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

    fn name_of(&self, row: usize) -> String {
        format!("{} {}", self.before_number, row - self.offset)
    }
}

/// A table as text: columns that each have a meaning, and rows of cells under them.
///
/// The rows are in the file's order, and are not all gear: totals and headings are still among
/// them. There need be no column of items, since notes have tables of other things too.
pub struct Grid {
    naming: RowNaming,
    pub separator: u8,
    pub header: Option<GridRow>,
    pub columns: Vec<TitledColumn>,
    pub rows: Vec<GridRow>,
    /// Whether the table's columns are coins.
    pub is_purse: bool,
    /// No title says which column has the items.
    is_guessed: bool,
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

    /// Corrects what the titles say by what is under them.
    pub(super) fn settle(&mut self, rules: &Rules) -> Result<(), Refusal> {
        self.check_is_one_table()?;
        let titles = self.columns.iter().map(|column| &column.title);
        let coins = titles
            .filter(|title| coin_named(rules, title).is_some())
            .count();
        if coins > 0 && !self.is_export() && self.has_only_owners_beside_coins(rules) {
            self.is_purse = true;
            return Ok(());
        }
        if !self.is_export() {
            self.find_items_by_their_names(rules);
        }
        self.fill_merged_cells();
        self.find_counts_by_their_title();
        self.find_owners_by_their_title();
        // The columns of a table that stands beside this one say nothing of its rows.
        let gap = self.gap().filter(|_| !self.is_export());
        for column in self.columns.iter_mut().skip(gap.unwrap_or(usize::MAX)) {
            if !column.meaning.is_secret() {
                column.meaning = Meaning::Ignored;
            }
        }
        // An attack's figures have the character's own bonuses in them.
        if self.claim() == Claim::Attack {
            for column in &mut self.columns {
                if matches!(&column.meaning, Meaning::Figure(field) if is_only_on_the_form(rules, field))
                {
                    column.meaning = Meaning::Other;
                }
            }
        }
        let item = self.position(&Meaning::Item).unwrap_or(0);
        for (index, column) in self.columns.iter_mut().enumerate() {
            if only_numbers_rows(column, index, index < item, &self.rows) {
                column.meaning = Meaning::Ignored;
            }
        }
        Ok(())
    }

    /// An owner or a place that is merged down several rows is that of each.
    fn fill_merged_cells(&mut self) {
        for (column, TitledColumn { meaning, .. }) in self.columns.iter().enumerate() {
            let is_one_rows_own = matches!(
                meaning,
                Meaning::Item | Meaning::Quantity | Meaning::Figure(_)
            );
            for row in (1..self.rows.len()).filter(|_| !is_one_rows_own) {
                if self.rows[row]
                    .marks
                    .get(column)
                    .is_some_and(|marks| marks.is_merged_up)
                {
                    self.rows[row].cells[column] = self.rows[row - 1].cell(column).to_string();
                }
            }
        }
    }

    /// Over numbers, `Carried` is how many there are. Over words, it says whether they are. A
    /// column with no title that has `x10` in it is of counts too.
    fn find_counts_by_their_title(&mut self) {
        const TITLES: [&str; 6] = ["carried", "have", "owned", "stock", "remaining", "on hand"];
        let has_counts = |at: usize| {
            self.rows
                .iter()
                .any(|row| row.cell(at).parse::<u64>().is_ok_and(|count| count > 1))
        };
        let mut columns = self.columns.iter().enumerate();
        let has_multiples = |at: usize| self.rows.iter().any(|row| is_a_multiple(row.cell(at)));
        let found = columns.position(|(at, column)| {
            (is_one_of(&column.title, &TITLES) && has_counts(at))
                || (column.title.is_empty() && has_multiples(at))
        });
        if let Some(at) = found.filter(|_| !self.has(&Meaning::Quantity)) {
            self.columns[at].meaning = Meaning::Quantity;
        }
    }

    /// Over names, `Claimed` says by whom. Over a yes or a no, it only says whether.
    fn find_owners_by_their_title(&mut self) {
        const TITLES: [&str; 4] = ["claimed", "assigned", "taken", "recipient"];
        let has_names = |at: usize| {
            let mut cells = self
                .rows
                .iter()
                .map(|row| row.cell(at))
                .filter(|cell| !is_blank(cell));
            cells.all(|cell| cell.starts_with(char::is_alphabetic) && yes_or_no(cell).is_none())
        };
        let mut columns = self.columns.iter().enumerate();
        let found =
            columns.position(|(at, column)| is_one_of(&column.title, &TITLES) && has_names(at));
        if let Some(at) = found.filter(|_| !self.has(&Meaning::Carrier)) {
            self.columns[at].meaning = Meaning::Carrier;
        }
    }

    /// A `Name` over names that are no gear, with coins and nothing else beside it, is whose they
    /// are.
    fn has_only_owners_beside_coins(&mut self, rules: &Rules) -> bool {
        let Some(names) = self.position(&Meaning::Item) else {
            let mut columns = 0..self.columns.len();
            return columns.all(|column| self.known_share(rules, column) == 0.0);
        };
        let mut others = self
            .columns
            .iter()
            .enumerate()
            .filter(|(at, _)| *at != names);
        let is_purse = self.columns.len() > 2
            && same_name(&self.columns[names].title, "name")
            && others.all(|(_, column)| coin_named(rules, &column.title).is_some())
            && self.known_share(rules, names) == 0.0;
        if is_purse {
            self.columns[names].meaning = Meaning::Carrier;
        }
        is_purse
    }

    /// Where no title names the items, or it may be over something else, they are in the column
    /// that has most known names.
    fn find_items_by_their_names(&mut self, rules: &Rules) {
        let titled = self.position(&Meaning::Item);
        let is_vague = titled.is_none_or(|at| same_name(&self.columns[at].title, "description"));
        let share = titled.map_or(0.0, |titled| self.known_share(rules, titled));
        if share > 0.0 && !is_vague {
            return;
        }
        let mut to_beat = share.max(if is_vague { 0.25 } else { 0.9 });
        let mut best = None;
        for (index, column) in self.columns.iter().enumerate() {
            let could_be = matches!(column.meaning, Meaning::Other | Meaning::Equipped)
                && (is_vague || vocabulary::speaks_of_gear(&column.title));
            if could_be && self.known_share(rules, index) > to_beat {
                to_beat = self.known_share(rules, index);
                best = Some(index);
            }
        }
        let Some(best) = best else { return };
        if let Some(titled) = titled {
            self.columns[titled].meaning = Meaning::Other;
        }
        self.columns[best].meaning = Meaning::Item;
        self.is_guessed = true;
    }

    /// How many of a column's first cells name known gear, from 0 to 1. In the first column of a
    /// table with counts, any thing's name counts for half.
    fn known_share(&self, rules: &Rules, column: usize) -> f64 {
        const SAMPLE: usize = 20;
        let cells = self.rows.iter().map(|row| row.cell(column));
        let cells = cells.filter(|cell| !is_blank(cell) && cell.contains(char::is_alphabetic));
        let cells: Vec<&str> = cells.take(SAMPLE).collect();
        let weight = |cell: &&str| {
            let name = cell.split('(').next().unwrap_or(cell);
            // `8 gold` in a cell is a price, and `Gold` is what its row is of.
            let is_a_price =
                |item: &Item| is_coin(rules, item) && name.starts_with(char::is_numeric);
            match List::one(rules, name) {
                Ok(list) if list.items().any(is_a_price) => 0.0,
                Ok(list) if list.items().all(|item| item.link().is_some()) => 1.0,
                _ if column == 0
                    && self.has(&Meaning::Quantity)
                    && nouns::names_a_thing(rules, name) =>
                {
                    0.5
                }
                _ => 0.0,
            }
        };
        cells.iter().map(weight).sum::<f64>() / cells.len().max(1) as f64
    }

    /// An empty column after the items, past which stands another table of gear or of coins.
    fn gap(&self) -> Option<usize> {
        let is_empty = |at: &usize| {
            self.columns[*at].title.is_empty()
                && self.rows.iter().all(|row| is_blank(row.cell(*at)))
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
        let columns = self.columns.iter().skip(gap.unwrap_or(usize::MAX));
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

    pub fn check_shape(&self, row: &GridRow) -> Result<(), Refusal> {
        self.check_width(row)?;
        self.check_quotes(row)
    }

    /// Of two tables side by side, the second would end up in the first one's notes.
    fn check_is_one_table(&self) -> Result<(), Refusal> {
        let Some(item) = self.position(&Meaning::Item) else {
            return Ok(());
        };
        let title = &self.columns[item].title;
        let namesakes = self
            .columns
            .iter()
            .filter(|column| same_name(&column.title, title));
        if namesakes.count() > 1 {
            return Err(format!(
                "{} has more than one “{title}” column. \
                 Put its tables one under the other. Nothing was imported.",
                capitalised(&self.place())
            )
            .into());
        }
        Ok(())
    }

    /// A stray separator would put cells under the wrong titles.
    fn check_width(&self, row: &GridRow) -> Result<(), Refusal> {
        let mut beyond = row.cells.iter().skip(self.columns.len());
        if beyond.any(|cell| !cell.is_empty()) {
            return Err(format!(
                "{}: there are more cells than the header has. \
                 Put double quotes around a cell that has the separator in it, \
                 or give the last column a title.",
                self.naming.name_of(row.number)
            )
            .into());
        }
        Ok(())
    }

    /// A stray quote would swallow whole rows.
    fn check_quotes(&self, row: &GridRow) -> Result<(), Refusal> {
        let is_complete = row.cells.len() >= self.columns.len();
        let is_guarded = self.has_secrets() && !self.is_export();
        for (index, (column, cell)) in self.columns.iter().zip(&row.cells).enumerate() {
            // A note may have any lines at all, unless they could be rows with secrets in them.
            let is_note = is_complete && column.meaning == Meaning::Notes && !is_guarded;
            let has_rows = !is_note && cell.lines().skip(1).any(|line| self.looks_like_row(line));
            // An open quote runs on to the file's end, or into the next cell that is in quotes.
            let may_run_on = index + 1 == row.cells.len()
                || (is_guarded && cell.contains('\n') && cell.contains('"'));
            if has_rows || (may_run_on && self.swallows_secret(index, cell)) {
                let cause = "a double quote here is never closed.";
                return Err(self.fault_in(row.number, column, cause));
            }
        }
        Ok(())
    }

    /// Whether a cell, split at the separator, would reach a column of secrets.
    fn swallows_secret(&self, column: usize, cell: &str) -> bool {
        let swallowed = cell.matches(char::from(self.separator)).count();
        let mut missing = self.columns.iter().skip(column + 1).take(swallowed);
        missing.any(|column| column.meaning.is_secret())
    }

    fn looks_like_row(&self, line: &str) -> bool {
        let cells = line.split(char::from(self.separator)).count();
        cells > 1 && cells == self.columns.len()
    }
}

/// An untitled column of numbers before the items, or a `#` that counts 1, 2, 3, only numbers the
/// rows.
fn only_numbers_rows(
    column: &TitledColumn,
    index: usize,
    is_before_items: bool,
    rows: &[GridRow],
) -> bool {
    let cells: Vec<&str> = rows.iter().map(|row| row.cell(index)).collect();
    if is_before_items
        && column.title.is_empty()
        && cells.iter().all(|cell| cell.is_empty() || is_number(cell))
    {
        return true;
    }
    let is_vague = column.meaning == Meaning::Other
        || VAGUE_TITLES.contains(&column.title.to_lowercase().as_str());
    is_vague && counts_up(&cells)
}

/// Whether the numbers among the cells go up in ones from 0 or 1, too far for it to be chance.
fn counts_up(cells: &[&str]) -> bool {
    let numbers: Vec<u64> = cells.iter().filter_map(|cell| cell.parse().ok()).collect();
    let in_ones = numbers
        .windows(2)
        .all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    numbers.len() >= 3 && numbers[0] <= 1 && in_ones
}

fn is_only_on_the_form(rules: &Rules, field: &str) -> bool {
    rules
        .set
        .field(field)
        .is_some_and(|field| field.shown == Shown::Form)
}
