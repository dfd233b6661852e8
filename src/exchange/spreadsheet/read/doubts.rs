//! Why a row that was read as gear may have been misread.

use std::collections::HashSet;

use super::grid::Grid;
use super::row::RowReader;
use super::split::is_number;
use crate::exchange::finding::{Claim, Finding, is_coin, is_known};
use crate::exchange::placing::kind_named;
use crate::exchange::spreadsheet::dialect::cells::{is_blank, is_one_of};
use crate::exchange::spreadsheet::dialect::columns::{Meaning, TitledColumn};
use crate::exchange::{leftovers, nouns, vocabulary};
use crate::model::{Item, Num};
use crate::parse::list::is_measure;
use crate::rules::{Rules, names};

const MANY_PLACES: usize = 6;

/// What the whole table shows.
pub struct TableDoubts {
    /// The columns of whole numbers under unknown titles, where no other has the counts.
    possible_counts: Vec<usize>,
    /// Another table stands to its left, past an empty column.
    has_a_table_before: bool,
    /// No title names the items, and a second column has gear too.
    has_gear_beside: bool,
    /// Most rows have a count.
    is_counted: bool,
    /// Beside its items, it has a column for each of several coins.
    is_a_ledger: bool,
    last_totals: Option<usize>,
    /// Its places are many, and hardly any could be a container.
    has_locations: bool,
    /// The owners that are written as names are, in small letters.
    capitalised_owners: HashSet<String>,
}

impl TableDoubts {
    /// `last_totals` is the place of the last row of totals.
    pub fn new(rules: &Rules, grid: &Grid, last_totals: Option<usize>) -> Self {
        let cells = |column: usize| grid.rows.iter().map(move |row| row.cell(column));
        let filled = |column| cells(column).filter(|cell| !is_blank(cell));
        let columns = grid.columns.iter().enumerate();
        let possible_counts = columns.filter(|(at, one)| {
            let mut numbers = filled(*at).peekable();
            one.meaning == Meaning::Other
                && !is_one_of(
                    &one.title,
                    &["level", "lvl", "lv", "slot", "slots", "session"],
                )
                && numbers.peek().is_some()
                && numbers.all(|cell| cell.chars().all(|c| c.is_ascii_digit()))
        });
        let has_amounts = grid
            .columns
            .iter()
            .any(|one| matches!(one.meaning, Meaning::Quantity | Meaning::Figure(_)));
        let places = grid
            .rows
            .iter()
            .map(|row| grid.cell(row, &Meaning::Container));
        let places: HashSet<&str> = places.filter(|place| !is_blank(place)).collect();
        let holders = places
            .iter()
            .filter(|place| nouns::could_hold_things(rules, place));
        let item = grid.position(&Meaning::Item).unwrap_or(0);
        let is_empty = |at: usize| grid.columns[at].title.is_empty() && filled(at).next().is_none();
        let names = grid
            .owners()
            .filter(|owner| owner.starts_with(char::is_uppercase));
        Self {
            capitalised_owners: names.map(str::to_lowercase).collect(),
            has_locations: places.len() >= MANY_PLACES && holders.count() * 4 < places.len(),
            possible_counts: possible_counts
                .map(|(at, _)| at)
                .filter(|_| !has_amounts && grid.claim() != Claim::Attack)
                .collect(),
            has_a_table_before: (0..item)
                .any(|gap| is_empty(gap) && (0..gap).any(|at| filled(at).count() > 1)),
            has_gear_beside: grid.is_guessed
                && grid.columns.iter().enumerate().any(|(at, column)| {
                    column.meaning == Meaning::Other
                        && !is_of_sorts(column)
                        && grid.known_share(rules, at) >= 0.5
                }),
            last_totals,
            is_a_ledger: !grid.has(&Meaning::Quantity)
                && grid
                    .columns
                    .iter()
                    .filter(|one| vocabulary::coin_named(rules, &one.title).is_some())
                    .count()
                    > 2,
            is_counted: grid
                .position(&Meaning::Quantity)
                .is_some_and(|at| filled(at).count() * 4 > grid.rows.len() * 3),
        }
    }

    fn is_an_odd_owner(&self, rules: &Rules, owner: &str) -> bool {
        let is_several = owner.contains([',', '&', '/', '+', ';']) || owner.contains(" and ");
        let is_no_name = self.capitalised_owners.len() > 1
            && owner.starts_with(char::is_lowercase)
            && !self.capitalised_owners.contains(&owner.to_lowercase())
            && (vocabulary::is_like_a_person(owner) || owner.contains(char::is_numeric))
            && kind_named(&rules.set, owner).is_none()
            && !nouns::could_hold_things(rules, owner);
        !is_blank(owner) && (is_several || is_no_name)
    }

    pub fn about(&self, row: RowReader<'_>, finding: &Finding) -> Option<&'static str> {
        if row.grid.is_export() {
            return None;
        }
        if row.grid.is_purse {
            let is_of_no_coin = |(column, cell): (&TitledColumn, &str)| {
                is_number(cell)
                    && cell != "0"
                    && column.meaning == Meaning::Other
                    && vocabulary::coin_named(row.rules, &column.title).is_none()
                    && !vocabulary::mentions_a_total(&column.title)
            };
            return row
                .cells()
                .any(is_of_no_coin)
                .then_some("a column names no coin of this game");
        }
        let cell = |column: usize| row.cells().nth(column).map_or("", |(_, cell)| cell);
        let name = row.cell(&Meaning::Item);
        let is_unknown = finding.items().any(|item| !is_known(row.rules, item));
        let has_figures = finding.items().any(|item| !item.figures.is_empty())
            || !row.text(&Meaning::Quantity).is_empty();
        let has_a_merged_figure = row.cells().any(|(column, _)| {
            matches!(column.meaning, Meaning::Quantity | Meaning::Figure(_))
                && row.marks(&column.meaning).is_merged_up
        });
        let bare_name = name.split(['(', ':', '—']).next().unwrap_or(name);
        let is_no_thing = !finding.has_a_thing(row.rules)
            && (!vocabulary::is_like_a_title(
                bare_name.trim_start_matches(char::is_numeric).trim(),
            ) || (self.is_counted && row.text(&Meaning::Quantity).is_empty())
                || self.last_totals.is_some_and(|totals| row.index > totals));
        let is_an_empty_purse = finding.items().any(|item| is_coin(row.rules, item))
            && !row.cells().any(|(_, cell)| cell.contains(char::is_numeric));
        if self.has_gear_beside {
            Some("another column has gear too")
        } else if self.has_a_table_before {
            Some("another table stands beside it")
        } else if self.is_a_ledger {
            Some("its table may be a ledger of coins")
        } else if (vocabulary::is_group(bare_name) || bare_name.to_lowercase().starts_with("misc"))
            && is_unknown
            && row.text(&Meaning::Quantity).is_empty()
        {
            Some("it may be the sum of other lines")
        } else if is_unknown
            && vocabulary::is_money(bare_name)
            && !nouns::names_a_container(bare_name)
        {
            Some("it does not say which coin")
        } else if has_values_that_disagree(row, finding) {
            Some("its value and its total disagree")
        } else if is_a_priced_kit(row, finding) {
            Some("its price is for a whole kit, whose parts have their own")
        } else if vocabulary::says_elsewhere(row.text(&Meaning::Container))
            && row.text(&Meaning::Container).contains(' ')
        {
            Some("it seems to be kept somewhere else")
        } else if has_its_length_for_a_count(row) {
            Some(leftovers::STRAY_NUMBER)
        } else if is_an_empty_purse {
            Some("it has no amount")
        } else if has_a_merged_figure {
            Some("it shares a merged figure with the row above")
        } else if self.possible_counts.len() > 1
            || may_have_its_count_for_a_note(row, finding)
            || self
                .possible_counts
                .iter()
                .any(|&column| !["", "1"].contains(&cell(column)))
        {
            Some(leftovers::STRAY_NUMBER)
        } else if is_unknown
            && (is_number(name)
                || is_no_thing
                || (!has_figures && !vocabulary::is_like_a_thing(bare_name)))
        {
            Some("it does not read as a thing")
        } else if row.grid.header.is_none() && row.grid.columns.len() > 2 {
            Some("no header says what its cells are")
        } else if self.is_an_odd_owner(row.rules, row.text(&Meaning::Carrier)) {
            Some("its owner may be several people, or nobody")
        } else if self.has_locations && !row.text(&Meaning::Container).is_empty() {
            Some("its place may be where it is found, and no container")
        } else {
            let mut items = finding.items();
            items.find_map(|item| leftovers::doubt(row.rules, item, name))
        }
    }
}

pub fn is_of_sorts(column: &TitledColumn) -> bool {
    is_one_of(&column.title, &["type", "category", "kind", "sort"])
}

/// `Cord (50 feet)` beside a quantity of 50 is hardly fifty such cords.
fn has_its_length_for_a_count(row: RowReader<'_>) -> bool {
    let quantity = row.text(&Meaning::Quantity);
    let mut parts = row.cell(&Meaning::Item).split(['(', ',', ')']).skip(1);
    quantity.len() > 1
        && parts.any(|part| {
            part.trim()
                .strip_prefix(quantity)
                .is_some_and(|unit| is_measure(row.rules, unit.trim()))
        })
}

fn may_have_its_count_for_a_note(row: RowReader<'_>, finding: &Finding) -> bool {
    let number = row.text(&Meaning::Notes).parse::<u64>();
    row.text(&Meaning::Quantity).is_empty()
        && number.is_ok_and(|number| finding.items().any(|item| item.count != number))
}

/// Whether the row's total is far from its count times its value, and is not that value either.
fn has_values_that_disagree(row: RowReader<'_>, finding: &Finding) -> bool {
    const NEAR: f64 = 0.1;
    let value = Meaning::Figure(names::VALUE.to_string());
    let amount = |is_total: bool| {
        let mut cells = row.cells();
        let (column, cell) =
            cells.find(|(column, _)| column.meaning == value && column.is_total == is_total)?;
        Some((&column.unit, cell.parse::<Num>().ok()?.approx()))
    };
    let (Some((unit, each)), Some((total_unit, total)), Some(item)) =
        (amount(false), amount(true), finding.items().next())
    else {
        return false;
    };
    let quantity = row.text(&Meaning::Quantity).parse().unwrap_or(1.0);
    let is_off = |count: f64| (each * count - total).abs() > total * NEAR;
    unit == total_unit && total > 0.0 && [1.0, quantity, item.count as f64].into_iter().all(is_off)
}

fn is_a_priced_kit(row: RowReader<'_>, finding: &Finding) -> bool {
    let has_a_price = |item: &Item| item.figures.contains_key(names::VALUE);
    !row.grid.has(&Meaning::Like)
        && finding
            .gear
            .iter()
            .any(|line| line.is_a_kit && line.item.iter().any(has_a_price))
}
