//! Which rows are gear, and which are totals, headings, things sold or a template's empty rows.

use super::grid::Grid;
use super::row::RowReader;
use crate::exchange::finding::Finding;
use crate::exchange::line_report::Fate;
use crate::exchange::spreadsheet::dialect::cells::{is_blank, is_one_of};
use crate::exchange::spreadsheet::dialect::columns::{Meaning, TitledColumn};
use crate::exchange::vocabulary::{self, is_total};
use crate::model::Num;
use crate::notation;
use crate::parse::list::identify;
use crate::rules::{Rules, names};
use crate::text::same_name;

pub const HEADING: &str = "a heading in the table";

/// Where a table's gear ends, which changes how the rows after it are taken.
pub struct RowFilter {
    row_count: usize,
    /// The place of the last totals row among the grid's.
    pub last_totals: Option<usize>,
}

impl RowFilter {
    pub fn new(rules: &Rules, grid: &Grid) -> Self {
        let mut rows = grid.rows.iter();
        Self {
            row_count: grid.rows.len(),
            last_totals: rows.rposition(|row| row.cells.iter().any(|cell| is_total(rules, cell))),
        }
    }

    /// What the row is, if it is not gear.
    pub fn unless_gear(&self, row: RowReader<'_>) -> Option<Finding> {
        if is_exported(row) {
            return None;
        }
        let number = row.number();
        let name = row.cell(&Meaning::Item);
        let describes_catalogue = !row.cell(&Meaning::Catalogue).is_empty();
        if is_ruled_line(row) || is_header_again(row) || describes_catalogue {
            return Some(Finding::new(number, Fate::Layout));
        }
        if !row.grid.has(&Meaning::Item) {
            let reason = "no column of its table names gear";
            return Some(Finding::passed_over(number, reason));
        }
        if is_total(row.rules, name) {
            return Some(Finding::from_total(number, stated_weight(row)));
        }
        if is_blank(name) {
            return Some(self.without_name(row));
        }
        let is_under_totals = self.last_totals.is_some_and(|totals| row.index > totals);
        let reason = if is_under_totals && vocabulary::is_working(name) {
            "the sheet's own working"
        } else if is_heading(row) {
            HEADING
        } else if vocabulary::says_nothing(name) {
            "it says that there is nothing"
        } else if row.marks(&Meaning::Item).is_struck {
            "struck out"
        } else if is_gone(row) {
            "sold or gone"
        } else if is_expense(row) {
            "an expense"
        } else {
            return None;
        };
        Some(Finding::passed_over(number, reason))
    }

    /// A row that seems to be gear is a fault, since passing over it would lose it.
    fn without_name(&self, row: RowReader<'_>) -> Finding {
        let number = row.number();
        if !has_amounts(row) {
            return Finding::passed_over(number, "it names no item");
        }
        // Sums in the last row need no label.
        let is_last = row.index + 1 == self.row_count;
        if is_last || row.cells().any(|(_, cell)| is_total(row.rules, cell)) {
            return Finding::from_total(number, stated_weight(row));
        }
        let cause = "this row has figures and no item. Name it, or delete the row.";
        let fault = row.fault(&Meaning::Item, cause).to_string();
        Finding::new(number, Fate::Faulty(vec![fault]))
    }
}

/// packmule's own export has nothing but gear in it, whatever the gear and its carrier are called.
/// Only what a person may have added to it is in doubt.
fn is_exported(row: RowReader<'_>) -> bool {
    let carrier = row.cell(&Meaning::Carrier);
    if !row.grid.is_export() || carrier.is_empty() {
        return false;
    }
    let is_header = same_name(row.cell(&Meaning::Like), "like") && same_name(carrier, "carrier");
    let describes_nothing =
        row.cell(&Meaning::Item).is_empty() && row.cell(&Meaning::Kind).is_empty();
    let is_added_total = describes_nothing && is_total(row.rules, carrier);
    !is_header && !is_added_total
}

/// The cells that say something.
fn filled(row: RowReader<'_>) -> impl Iterator<Item = (&TitledColumn, &str)> {
    row.cells()
        .filter(|(column, cell)| column.meaning != Meaning::Ignored && !is_blank(cell))
}

fn is_ruled_line(row: RowReader<'_>) -> bool {
    row.cells()
        .all(|(_, cell)| cell.trim_matches(['-', '=', ':']).is_empty())
}

fn is_header_again(row: RowReader<'_>) -> bool {
    let titles = filled(row).filter(|(column, cell)| same_name(&column.title, cell));
    titles.count() * 2 > filled(row).count()
}

/// Whether a row is a heading: a sort of gear alone in its row, or in bold beside a subtotal.
fn is_heading(row: RowReader<'_>) -> bool {
    let name = row.cell(&Meaning::Item);
    let is_alone = filled(row).count() == 1;
    if row.marks(&Meaning::Item).is_bold {
        let is_unknown = identify(row.rules, name, true).is_none();
        let is_uncounted = row.text(&Meaning::Quantity).is_empty();
        let has_coins = vocabulary::is_money(name)
            && filled(row).any(|(column, cell)| {
                !matches!(column.meaning, Meaning::Figure(_)) && cell.contains(char::is_numeric)
            });
        let is_sorts = name.split(['/', '&']).any(vocabulary::is_group) && !has_coins;
        let stands_out =
            is_alone || sums_the_rows_below(row) || (!has_amounts(row) && has_bold_headings(row));
        return is_uncounted && (is_sorts || (is_unknown && stands_out && !is_all_bold(row)));
    }
    let is_set_off = name.starts_with(['#', '=']) || name.starts_with("--") || name.ends_with(':');
    let is_known = identify(row.rules, name, true).is_some();
    is_alone && (is_set_off || (vocabulary::is_group(name) && !is_known))
}

/// Whether the row in bold before this one is a sort of gear, so that bold marks this table's headings.
fn has_bold_headings(row: RowReader<'_>) -> bool {
    let mut above = (0..row.index).rev().map(|index| row.at(index));
    above
        .find(|one| one.marks(&Meaning::Item).is_bold)
        .is_some_and(|one| {
            one.cell(&Meaning::Item)
                .split('/')
                .any(vocabulary::is_group)
        })
}

/// Whether a row's weight is that of the rows under it, down to the next one in bold.
fn sums_the_rows_below(row: RowReader<'_>) -> bool {
    let below = (row.index + 1..row.grid.rows.len()).map(|index| row.at(index));
    let plain = below.take_while(|one| !one.marks(&Meaning::Item).is_bold);
    let (mut by_rows, mut by_pieces) = (0.0, 0.0);
    for one in plain {
        let weight = stated_weight(one).map_or(0.0, Num::approx);
        by_rows += weight;
        by_pieces += weight * one.cell(&Meaning::Quantity).parse().unwrap_or(1.0);
    }
    stated_weight(row).is_some_and(|own| {
        [by_rows, by_pieces]
            .iter()
            .any(|sum| (own.approx() - sum).abs() <= sum * 0.05)
    })
}

/// Where every name is in bold, that says nothing of one.
fn is_all_bold(row: RowReader<'_>) -> bool {
    let next = row.grid.rows.get(row.index + 1);
    next.is_none_or(|next| next.marks.iter().any(|marks| marks.is_bold))
}

fn is_gone(row: RowReader<'_>) -> bool {
    if row.grid.has(&Meaning::Gone) {
        let cell = row.text(&Meaning::Gone);
        let is_counted = cell.parse::<Num>().is_ok() && !row.text(&Meaning::Quantity).is_empty();
        return !is_counted && notation::yes_or_no(cell).unwrap_or(vocabulary::says_gone(cell));
    }
    let name = row.cell(&Meaning::Item);
    let in_name = name.rsplit_once(['(', '-', '–']);
    if in_name.is_some_and(|(_, remark)| vocabulary::says_gone(remark)) {
        return true;
    }
    row.cells().any(|(column, cell)| {
        let first_clause = cell.split(['—', '–', ';', '(']).next().unwrap_or_default();
        let is_remark = matches!(
            column.meaning,
            Meaning::Notes | Meaning::Other | Meaning::Container | Meaning::Carrier
        );
        is_remark && vocabulary::says_gone(first_clause)
    })
}

/// Whether this is a ledger's row for money that was spent and left nothing to carry.
fn is_expense(row: RowReader<'_>) -> bool {
    let is_debit = |title: &str| is_one_of(title, &["debit", "debits", "expense", "expenses"]);
    let mut cells = filled(row);
    let is_negative = |cell: &str| {
        cell.strip_prefix(['-', '−'])
            .is_some_and(|rest| rest.starts_with(char::is_numeric))
    };
    let price = Meaning::Figure(names::VALUE.to_string());
    cells.any(|(column, cell)| {
        is_debit(&column.title) || (column.meaning == price && is_negative(cell))
    }) && stated_weight(row).is_none()
        && identify(row.rules, row.cell(&Meaning::Item), true).is_none()
}

/// The weight that a row states. A column of totals is preferred to one for a piece.
fn stated_weight(row: RowReader<'_>) -> Option<Num> {
    let weight = Meaning::Figure(names::WEIGHT.to_string());
    let weights = filled(row).filter(|(column, _)| column.meaning == weight);
    let (column, cell) = weights.max_by_key(|(column, _)| column.is_total)?;
    let unit = if column.unit.is_empty() {
        "lb"
    } else {
        &column.unit
    };
    vocabulary::leading_weight(row.rules, cell, Some(unit))
}

/// A template's formulas leave zeros in its empty rows, and those do not count.
fn has_amounts(row: RowReader<'_>) -> bool {
    filled(row).any(|(column, cell)| {
        let is_zero = notation::split_number(cell).is_some_and(|(number, _)| number.is_zero());
        matches!(column.meaning, Meaning::Quantity | Meaning::Figure(_)) && !is_zero
    })
}
