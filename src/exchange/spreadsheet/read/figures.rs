//! A row's figures, and what they come to for one piece.

use super::decimals::NumberUse;
use super::row::RowReader;
use crate::exchange::defaults::{
    forget_if_usual, is_amount_field, is_nearer_the_lot, stored_amount, usual_amount,
};
use crate::exchange::spreadsheet::dialect::cells::{DASHES, is_blank, is_one_of};
use crate::exchange::spreadsheet::dialect::columns::{Meaning, TitledColumn, takes_words};
use crate::exchange::spreadsheet::dialect::records;
use crate::exchange::vocabulary;
use crate::model::{CatalogueEntry, Dice, Figure, Item, Num};
use crate::notation::split_number;
use crate::refusal::Refusal;
use crate::rules::{Input, Rules, names};
use crate::text::same_name;

/// Like a dash, these words say that an amount is nothing.
const NOTHING: [&str; 5] = ["negligible", "*", "free", "none", "nil"];

/// The figures that a row gives for the rules' fields: at most one for each.
pub struct RowFigures<'a> {
    row: RowReader<'a>,
    /// The figures for one piece come before the totals.
    given: Vec<GivenFigure<'a>>,
    /// The sizes that are only a dash.
    dashed: Vec<&'a str>,
    /// Cells that are no figure, and that no load depends on. They go to the note.
    pub unread: Vec<(&'a TitledColumn, &'a str)>,
    pub faults: Vec<Refusal>,
}

struct GivenFigure<'a> {
    column: &'a TitledColumn,
    field: &'a str,
    figure: Figure,
    is_total: bool,
    /// Nothing says whether the figure is for a piece or for the row.
    is_doubtful: bool,
}

/// How a row came by its count.
#[derive(Clone, Copy)]
pub struct Counting {
    /// The count that came with the name, as in `Nails (20)`.
    pub in_name: u64,
    /// The row has a quantity besides.
    pub has_quantity: bool,
}

impl<'a> RowFigures<'a> {
    pub fn new(row: RowReader<'a>) -> Self {
        let mut figures = Self {
            row,
            given: Vec::new(),
            dashed: Vec::new(),
            unread: Vec::new(),
            faults: Vec::new(),
        };
        // A figure for one piece wins over a total.
        let mut cells: Vec<_> = row.cells().collect();
        cells.sort_by_cached_key(|(column, _)| column.is_total);
        for (column, cell) in cells {
            if let Meaning::Figure(field) = &column.meaning
                && figures.given.iter().all(|earlier| earlier.field != field)
                && let Err(fault) = figures.read(column, field, cell)
            {
                figures.faults.push(fault);
            }
        }
        figures
    }

    fn read(
        &mut self,
        column: &'a TitledColumn,
        field: &'a str,
        cell: &'a str,
    ) -> Result<(), Refusal> {
        let row = self.row;
        let rules = row.rules;
        row.check_computed(column, cell)?;
        if DASHES.contains(&cell) && is_size(rules, field) {
            self.dashed.push(field);
            return Ok(());
        }
        let (Some(typed), Some(input)) =
            (as_typed(row, column, field, cell)?, rules.set.field(field))
        else {
            return Ok(());
        };
        // A formula has nothing to add up where the row has no figure for a piece.
        if column.is_total
            && field == names::VALUE
            && cell.parse() == Ok(Num::ZERO)
            && !row.grid.is_export()
        {
            return Ok(());
        }
        // `4/7` is so many charges out of so many.
        let typed = match typed.split_once('/') {
            Some((left, _)) if field == names::CHARGES => left.trim().to_string(),
            _ => typed.to_string(),
        };
        // Dice with a bonus beside a weapon have its bearer's in them, which the rules would add again.
        let has_a_bonus = typed
            .parse::<Dice>()
            .is_ok_and(|dice| dice.has_dice() && dice.plus != 0);
        if has_a_bonus && field == names::DAMAGE && !row.grid.is_export() {
            self.unread.push((column, cell));
            return Ok(());
        }
        match input.parse(&typed, &rules.set) {
            Ok(figure) => {
                // What the cell says outranks its column's title.
                let says_each = vocabulary::says_each(cell);
                let is_total =
                    !says_each && (column.is_total || vocabulary::mentions_a_total(cell));
                self.given.push(GivenFigure {
                    column,
                    field,
                    figure,
                    is_total,
                    is_doubtful: !says_each
                        && !column.is_each
                        && !is_total
                        && !row.grid.is_export(),
                });
            }
            Err(cause) if is_size(rules, field) || row.grid.is_export() => {
                return Err(row.fault_in(column, cause));
            }
            Err(_) => self.unread.push((column, cell)),
        }
        Ok(())
    }

    /// The amounts that may be for a piece or for the row, by their fields.
    pub fn doubtful(&self) -> Vec<(String, Num)> {
        let rules = self.row.rules;
        let mut amounts = Vec::new();
        for given in self.given.iter().filter(|given| given.is_doubtful) {
            if let Some(input) = rules.set.field(given.field)
                && let Some(amount) = amount_of(rules, input, &given.figure)
            {
                amounts.push((given.field.to_string(), amount));
            }
        }
        amounts
    }

    pub fn has_weight(&self) -> bool {
        self.gives(names::WEIGHT)
    }

    pub fn weight(&self) -> Option<Num> {
        let rules = self.row.rules;
        let given = self
            .given
            .iter()
            .find(|given| given.field == names::WEIGHT)?;
        amount_of(rules, rules.set.field(names::WEIGHT)?, &given.figure)
    }

    /// Whether the row says how much of a load it is, by weight or in any other way.
    pub fn has_size(&self) -> bool {
        self.given
            .iter()
            .any(|given| is_size(self.row.rules, given.field))
    }

    fn gives(&self, field: &str) -> bool {
        self.given.iter().any(|given| given.field == field)
    }

    /// Gives an item these figures, each for one piece. Its count must be final.
    ///
    /// Where the name has a count, as in `Nails (20)`, the figures may be for one or for the
    /// twenty. One that is the catalogue's is for one piece, and the others go together.
    pub fn set_on(&self, item: &mut Item, counting: Counting) -> Result<(), Refusal> {
        let row = self.row;
        let rules = row.rules;
        let is_for_lot = self.given.iter().filter_map(|given| {
            let amount = amount_of(rules, rules.set.field(given.field)?, &given.figure)?;
            is_nearer_the_lot(
                amount,
                usual_amount(rules, item, given.field),
                counting.in_name,
            )
        });
        let is_for_lot = is_for_lot.max();
        for given in &self.given {
            let Some(input) = rules.set.field(given.field) else {
                continue;
            };
            let figure = given.figure.clone();
            let amount = amount_of(rules, input, &figure);
            item.figures.insert(given.field.to_string(), figure);
            let Some(amount) = amount else {
                continue;
            };

            let pieces = if given.is_total {
                item.count
            } else if usual_amount(rules, item, given.field) == Some(amount) {
                1
            } else if is_for_lot.unwrap_or(counting.has_quantity) {
                // With nothing to compare, a quantity beside the name suggests that it counts lots.
                counting.in_name
            } else {
                1
            };
            if pieces > 1 {
                let each = amount
                    .over(pieces.into())
                    .map_err(|error| row.fault_in(given.column, error))?;
                let figure = stored_amount(rules, given.field, each);
                item.figures.insert(given.field.to_string(), figure);
            }
            if !is_marked_as_own(row, given.field) {
                forget_if_usual(rules, item, given.field);
            }
        }
        // A dash is no reason to forget what the catalogue knows. Otherwise it means nothing at all.
        for &field in &self.dashed {
            if usual_amount(rules, item, field).is_none() && !self.gives(field) {
                let nothing = Figure::Number(Num::ZERO);
                item.figures.insert(field.to_string(), nothing);
            }
        }
        Ok(())
    }
}

/// A cell as a person would type it for its field. `None` if it gives no figure.
fn as_typed(
    row: RowReader<'_>,
    column: &TitledColumn,
    field: &str,
    cell: &str,
) -> Result<Option<String>, Refusal> {
    let says_nothing = DASHES.contains(&cell) || is_one_of(cell, &NOTHING);
    if takes_words(row.rules, field) {
        // An export's words are exact, even those that a person would put for an empty cell.
        let is_placeholder = !row.grid.is_export() && (says_nothing || is_blank(cell));
        if is_placeholder || cell.is_empty() {
            return Ok(None);
        }
        return Ok(Some(cell.to_string()));
    }
    // For a price, these words may only mean that nobody knows.
    if (says_nothing && is_size(row.rules, field)) || same_name(cell, "free") {
        return Ok(Some("0".to_string()));
    }
    if says_nothing || is_blank(cell) {
        return Ok(None);
    }
    let price = as_a_price(row.rules, cell).filter(|_| field == names::VALUE);
    let cell = price.as_deref().unwrap_or(cell);
    let words = cell.trim_start_matches(['~', '≈']).split([' ', '/']);
    let is_only_said = |word: &&str| {
        word.len() > 1 && (vocabulary::says_each(word) || vocabulary::mentions_a_total(word))
    };
    let amount = match words.clone().find(is_only_said) {
        Some(word) => cell.trim_start_matches(['~', '≈']).replace(word, ""),
        None => cell.trim_start_matches(['~', '≈']).to_string(),
    };
    let plain = row
        .decimals
        .plain(amount.trim_matches([' ', '/']), NumberUse::Amount)
        .map_err(|cause| row.fault_in(column, cause))?;
    let unit = if plain.parse::<Num>().is_ok() {
        &column.unit
    } else {
        ""
    };
    Ok(Some(format!("{plain} {unit}").trim().to_string()))
}

/// In a column of prices, a coin needs only its first letter, and a market may be named: `Town: 2G`.
fn as_a_price(rules: &Rules, cell: &str) -> Option<String> {
    let (market, price) = cell.split_once(": ").unwrap_or(("", cell));
    let (_, letter) = split_number(price).filter(|_| !market.contains(char::is_numeric))?;
    let coin = vocabulary::coin_with_initial(rules, letter)?;
    Some(format!("{} {coin}", price.trim_end_matches(letter).trim()))
}

/// Whether a field says how much of a load a piece is.
fn is_size(rules: &Rules, field: &str) -> bool {
    field == names::WEIGHT || (field != names::VALUE && is_amount_field(rules, field))
}

/// The figure as a number, if its field is one that adds up over pieces.
fn amount_of(rules: &Rules, input: &Input, figure: &Figure) -> Option<Num> {
    if !is_amount_field(rules, &input.name) {
        return None;
    }
    input.read(figure, &rules.set).ok()?.number().ok()?
}

fn is_marked_as_own(row: RowReader<'_>, field: &str) -> bool {
    let mut own_figures = row.cell(&Meaning::OwnFigures).split([',', ';', ' ']);
    own_figures.any(|own| own == field)
}

/// Gives an item the figures under `figure:NAME`. The rules need not know them, so each cell
/// shows its own type.
pub fn set_stored(row: RowReader<'_>, item: &mut Item) -> Result<(), Refusal> {
    for (column, cell) in row.cells() {
        if let Meaning::Stored(name) = &column.meaning
            && !cell.is_empty()
        {
            item.figures
                .insert(name.clone(), records::read_stored_figure(cell));
            let as_entry = CatalogueEntry {
                name: item.name.clone(),
                figures: item.figures.clone(),
                ..CatalogueEntry::default()
            };
            records::check_storable(&as_entry).map_err(|cause| row.fault_in(column, cause))?;
        }
    }
    Ok(())
}
