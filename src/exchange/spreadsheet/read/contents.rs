//! What a table's columns are by their cells, which outrank their titles.

use super::grid::Grid;
use super::split::{GridRow, is_number};
use crate::exchange::finding::{Claim, is_coin};
use crate::exchange::leftovers::is_a_multiple;
use crate::exchange::nouns;
use crate::exchange::spreadsheet::dialect::cells::{is_blank, is_one_of};
use crate::exchange::spreadsheet::dialect::columns::{Meaning, TitledColumn};
use crate::exchange::vocabulary::{self, coin_named};
use crate::model::Item;
use crate::notation::yes_or_no;
use crate::parse::input_named;
use crate::parse::list::List;
use crate::refusal::Refusal;
use crate::rules::{Rules, Shown, names};
use crate::text::same_name;

/// Titles that may stand over a quantity, or over the rows' own numbers.
const VAGUE_TITLES: [&str; 5] = ["#", "no", "no.", "number", "num"];

impl Grid {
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
            self.find_stats_under_the_items_title(rules);
        }
        self.fill_merged_cells();
        self.find_counts_by_their_title();
        self.find_owners_by_their_title();
        self.find_values_among_coin_titles(rules);
        self.find_words_under_numbers_titles(rules);
        self.find_numbered_slots();
        // The columns of a table that stands beside this one say nothing of its rows.
        let gap = self.gap().filter(|_| !self.is_export());
        for column in self
            .columns
            .iter_mut()
            .skip(gap.map_or(usize::MAX, |gap| gap + 1))
        {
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

    /// Over `HP` and `AC`, `What` and `Amount` are no list of gear.
    fn find_stats_under_the_items_title(&mut self, rules: &Rules) {
        let Some(item) = self.position(&Meaning::Item) else {
            return;
        };
        let is_a_stat = |row: &&GridRow| {
            input_named(row.cell(item), rules.set.stats())
                .or(input_named(row.cell(0), rules.set.abilities()))
                .is_some()
        };
        if self.known_share(rules, item) < 0.25 && self.rows.iter().filter(is_a_stat).count() > 1 {
            self.columns[item].meaning = Meaning::Other;
        }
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

    /// Of several columns for values, one for each coin, an empty one gives way to one that is filled.
    fn find_values_among_coin_titles(&mut self, rules: &Rules) {
        let value = Meaning::Figure(names::VALUE.to_string());
        let filled = |at: usize| {
            self.rows
                .iter()
                .filter(|row| !is_blank(row.cell(at)))
                .count()
        };
        let Some(titled) = self.position(&value).filter(|at| filled(*at) == 0) else {
            return;
        };
        let of_coins = (0..self.columns.len()).filter(|&at| {
            self.columns[at].meaning == Meaning::Other
                && rules
                    .set
                    .coinage
                    .position(&self.columns[at].title)
                    .is_some()
        });
        if let Some(fullest) = of_coins.max_by_key(|at| filled(*at)) {
            self.columns[titled].meaning = Meaning::Ignored;
            self.columns[fullest].meaning = value;
        }
    }

    /// Over `Head` and `Left hand`, `Slot` is not how many slots a thing takes.
    fn find_words_under_numbers_titles(&mut self, rules: &Rules) {
        let is_export = self.is_export();
        for (at, column) in self.columns.iter_mut().enumerate().filter(|_| !is_export) {
            let Meaning::Figure(field) = &column.meaning else {
                continue;
            };
            let Some(input) = rules
                .set
                .field(field)
                .filter(|_| ![names::WEIGHT, names::VALUE].contains(&&**field))
            else {
                continue;
            };
            let mut cells = self
                .rows
                .iter()
                .map(|row| row.cell(at))
                .filter(|cell| !is_blank(cell) && cell.contains(char::is_alphanumeric));
            if cells.all(|cell| {
                cell.starts_with(char::is_alphabetic) && input.parse(cell, &rules.set).is_err()
            }) {
                column.meaning = Meaning::Other;
            }
        }
    }

    /// Over `1`, `2-3` and `4`, `Slot` is where each thing is, and not how many it takes.
    fn find_numbered_slots(&mut self) {
        let is_of_slots =
            |column: &TitledColumn| is_one_of(&column.title, &["slot", "slots", "slot #"]);
        let Some(at) = self
            .columns
            .iter()
            .position(is_of_slots)
            .filter(|_| !self.is_export())
        else {
            return;
        };
        let ends = self
            .rows
            .iter()
            .flat_map(|row| row.cell(at).split(['-', '–']));
        let numbers: Vec<u64> = ends.filter_map(|end| end.trim().parse().ok()).collect();
        if numbers.len() >= 3 && numbers[0] == 1 && numbers.is_sorted_by(|one, next| one < next) {
            let has_runs =
                numbers.len() > self.rows.len() || numbers.last() != Some(&(numbers.len() as u64));
            self.columns[at].meaning = if has_runs {
                Meaning::Other
            } else {
                Meaning::Ignored
            };
        }
    }

    /// A `Name` over names that are no gear, with coins and nothing else beside it, is whose they
    /// are.
    fn has_only_owners_beside_coins(&mut self, rules: &Rules) -> bool {
        let Some(names) = self.position(&Meaning::Item) else {
            let mut columns = self.columns.iter().enumerate();
            return columns.all(|(at, column)| {
                column.meaning == Meaning::Carrier || self.known_share(rules, at) == 0.0
            });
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
        // Named things have no noun, but a title such as `Attuned item` says what they are.
        let is_of_items = |column: &TitledColumn| column.title.to_lowercase().ends_with(" item");
        let by_title = self.columns.iter().position(is_of_items);
        let Some(best) = best.or(by_title.filter(|_| titled.is_none())) else {
            return;
        };
        if let Some(titled) = titled {
            self.columns[titled].meaning = Meaning::Other;
        }
        self.columns[best].meaning = Meaning::Item;
        self.is_guessed = true;
    }

    /// How many of a column's first cells name known gear, from 0 to 1. In the first column, and
    /// under a title that speaks of gear, any thing's name counts for half.
    pub(super) fn known_share(&self, rules: &Rules, column: usize) -> f64 {
        const SAMPLE: usize = 20;
        let cells = self.rows.iter().map(|row| row.cell(column));
        let cells = cells.filter(|cell| !is_blank(cell) && cell.contains(char::is_alphabetic));
        let cells: Vec<&str> = cells.take(SAMPLE).collect();
        let is_likely = column == 0 || vocabulary::speaks_of_gear(&self.columns[column].title);
        let weight = |cell: &&str| {
            let name = cell.split('(').next().unwrap_or(cell);
            // `8 gold` in a cell is a price, and `Gold` is what its row is of.
            let is_a_price =
                |item: &Item| is_coin(rules, item) && name.starts_with(char::is_numeric);
            match List::one(rules, name) {
                Ok(list) if list.items().any(is_a_price) => 0.0,
                Ok(list) if list.items().all(|item| item.link().is_some()) => 1.0,
                _ if is_likely && nouns::names_a_thing(rules, name) => 0.5,
                _ => 0.0,
            }
        };
        cells.iter().map(weight).sum::<f64>() / cells.len().max(1) as f64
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
