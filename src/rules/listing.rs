//! The figures beside each item. Only the sheet on show needs them.

use std::collections::HashMap;
use std::fmt;

use super::eval::{Hold, Load, Row, Share, Tally, is_loot, nobody, owner_of};
use super::names;
use super::party_rules::Rules;
use super::set::{ColumnRule, FastHash, Fault, InputType, Measure, Shown, Tenths, Value};
use crate::model::{Id, Item, Num};
use crate::notation::charges_in;
use crate::text::{counted, join};

/// This is a row's figure in one column, its contents included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub amount: Num,
    /// Some part of it is unknown, and left out of the amount.
    pub unknown: bool,
    pub guessed: bool,
    tenths: Tenths,
}

impl Cell {
    fn unknown() -> Self {
        Self {
            unknown: true,
            ..Self::default()
        }
    }

    fn new(share: &Share, measure: &Measure) -> Self {
        Self {
            amount: share.amount.unwrap_or_default(),
            unknown: share.amount.is_none(),
            guessed: share.is_guessed,
            tenths: measure.tenths,
        }
    }

    /// Uses the column's title as the unit, as in `3 lb` or `1 slot`.
    pub fn with_unit(&self, title: &str) -> String {
        let unit = title.to_lowercase();
        match unit.strip_suffix('s') {
            Some(single) if self.amount == Num::ONE => format!("{self} {single}"),
            _ => format!("{self} {unit}"),
        }
    }

    /// Writes the amount with no mark for what is unknown or guessed.
    pub fn figure(&self) -> String {
        self.tenths.write(self.amount)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.amount.is_zero() {
            return f.write_str(if self.unknown { "?" } else { "–" });
        }
        let about = if self.guessed { "~" } else { "" };
        let and_more = if self.unknown { "+?" } else { "" };
        write!(f, "{about}{}{and_more}", self.figure())
    }
}

/// This is what an item is, broadly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GearSort {
    Magic,
    Treasure,
    Arms,
    Supplies,
    #[default]
    Other,
}

impl GearSort {
    /// An item is of the first sort that applies to it.
    fn new(load: &Load<'_>, row: usize) -> Result<Self, Fault> {
        use names::{FODDER, FOOD, FUEL, MAGIC, TREASURE, WAR_GEAR, WATER};
        let by_tags: [(Self, &[&str]); 4] = [
            (Self::Magic, &[MAGIC]),
            (Self::Treasure, &[TREASURE]),
            (Self::Arms, &[WAR_GEAR]),
            (Self::Supplies, &[FOOD, FUEL, WATER, FODDER]),
        ];
        for (sort, tags) in by_tags {
            for tag in tags {
                if load.is(row, tag)? {
                    return Ok(sort);
                }
            }
        }
        let item = load.rows[row].item;
        Ok(if load.burn_seconds(row)?.is_some() {
            Self::Supplies
        } else if item.custom && item.figures.contains_key(names::VALUE) {
            Self::Treasure
        } else {
            Self::Other
        })
    }
}

/// This is what is shown beside one item.
#[derive(Debug, Default)]
pub struct Listed {
    pub cells: Vec<Cell>,
    /// This is `Some` for a container, even one with no limits.
    pub holds: Option<Vec<Hold>>,
    /// This is the worth of one piece.
    pub worth: Option<Num>,
    /// These fields are shown on the item's row, such as `charges 5` or `cursed`.
    pub facts: Vec<String>,
    pub sort: GearSort,
}

/// This is what is shown beside each of a carrier's items. `titles`, `totals` and each row's
/// `cells` all have one entry for each column.
#[derive(Debug, Default)]
pub struct Listing {
    pub titles: Vec<String>,
    /// Each total adds up a column over all that is carried.
    pub totals: Vec<Cell>,
    rows: HashMap<Id, Listed, FastHash>,
    /// This says what dropping the packs would do, if it would help.
    pub advice: Option<String>,
    /// This is the first figure that could not be worked out. It shows as unknown, and the rest
    /// stand.
    pub fault: Option<Fault>,
}

struct ColumnFigures {
    /// There is one cell for each row.
    cells: Vec<Cell>,
    total: Cell,
}

impl Listing {
    pub fn new(load: Load<'_>) -> Self {
        let mut listing = Self::without_advice(&load);
        for Row { item, .. } in &load.rows {
            if !item.secret.is_empty()
                && let Some(listed) = listing.rows.get_mut(&item.id)
            {
                let texts = item.secret.parts().map(|(_, text)| text.replace('\n', " "));
                listed.facts.push(format!("GM: {}", join(texts, "; ")));
            }
        }
        if load.carrier.glimpse.is_none() {
            listing.advice = advice(load).unwrap_or_default();
        }
        listing
    }

    pub(super) fn first_fault(load: &Load<'_>) -> Option<Fault> {
        Self::without_advice(load).fault
    }

    pub fn row(&self, id: Id) -> &Listed {
        static NOTHING: Listed = Listed {
            cells: Vec::new(),
            holds: None,
            worth: None,
            facts: Vec::new(),
            sort: GearSort::Other,
        };
        self.rows.get(&id).unwrap_or(&NOTHING)
    }

    /// Words each column's total with its unit, as in `12 lb`.
    pub fn totals_in_words(&self) -> impl Iterator<Item = String> {
        let columns = self.totals.iter().zip(&self.titles);
        columns.map(|(total, title)| format!("{} {}", total.figure(), title.to_lowercase()))
    }

    pub fn is_container(&self, id: Id) -> bool {
        self.row(id).holds.is_some()
    }

    fn without_advice(load: &Load<'_>) -> Self {
        let mut listing = Self::default();
        let mut rows = Vec::new();
        for row in 0..load.rows.len() {
            rows.push(listing.without_cells(load, row));
        }
        for column in &load.rules.set.columns {
            let figures = match listing.or_note(column_figures(load, column)) {
                Some(Some(figures)) => figures,
                Some(None) => continue,
                None => ColumnFigures {
                    cells: vec![Cell::unknown(); rows.len()],
                    total: Cell::unknown(),
                },
            };
            listing.titles.push(column.title.clone());
            listing.totals.push(figures.total);
            for (row, cell) in rows.iter_mut().zip(figures.cells) {
                row.cells.push(cell);
            }
        }
        listing.rows = load.rows.iter().map(|row| row.item.id).zip(rows).collect();
        listing
    }

    fn without_cells(&mut self, load: &Load<'_>, row: usize) -> Listed {
        let mut listed = Listed::default();
        if self.or_note(load.is_container(row)) == Some(true) {
            let mut limits = self.or_note(load.limits_of(row)).unwrap_or_default();
            // A limit of nothing only keeps things out, and there is no fill to show for it.
            limits.retain(|hold| !hold.limit.is_zero() || hold.is_over());
            listed.holds = Some(limits);
        }
        listed.sort = GearSort::new(load, row).unwrap_or_default();
        listed.worth = self.or_note(load.worth(row)).flatten();
        listed.facts = self.or_note(facts(load, row)).unwrap_or_default();
        listed
    }

    /// Keeps the first fault, so that the rest of the listing can go on.
    fn or_note<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        match result {
            Ok(found) => Some(found),
            Err(fault) => {
                self.fault.get_or_insert(fault);
                None
            }
        }
    }
}

/// A default is left out, since it would stand on every row.
fn facts(load: &Load<'_>, row: usize) -> Result<Vec<String>, Fault> {
    let set = &load.rules.set;
    let mut facts = Vec::new();
    if is_loot(load.rows[row].item) {
        facts.push(names::LOOT.to_string());
    }
    if let Some(left) = load.field(row, names::WATER_LEFT)?.number()? {
        facts.push(format!("{} left", counted(left, "gallon")));
    }
    facts.extend(owner_of(load.rows[row].item).map(|owner| format!("{owner}'s")));
    for id in set.fields.ids() {
        let field = &set.fields[id];
        if field.shown != Shown::Row || load.given_field(id, row).is_none() {
            continue;
        }
        // The owner has been named already, in fewer words.
        if field.input.name == names::BELONGS_TO {
            continue;
        }
        // A name that ends in its charges shows them already.
        if field.input.name == names::CHARGES
            && load.own_field(id, row).is_none()
            && charges_in(&load.rows[row].item.name).is_some()
        {
            continue;
        }
        if field.input.name == names::CHARGES
            && let Some(uses) = load.uses(row)
        {
            facts.push(counted(uses, "use"));
            continue;
        }
        let label = field.input.label.to_lowercase();
        let value = load.field_value(id, row)?;
        if let (InputType::Dice, Some(as_typed)) = (&field.input.sort, load.given_field(id, row)) {
            facts.push(format!("{label} {as_typed}"));
        } else if field.input.sort != InputType::Flag {
            facts.push(format!("{label} {}", field.input.show(value, set)));
        } else if value == Value::from(true) {
            facts.push(label);
        }
    }
    Ok(facts)
}

/// Returns `None` if this carrier has no such column.
fn column_figures<'a>(
    load: &Load<'a>,
    column: &'a ColumnRule,
) -> Result<Option<ColumnFigures>, Fault> {
    let Some(carried) = load.measure(column.measure)? else {
        return Ok(None);
    };
    let Some(packed) = load.measure(column.packed)? else {
        return Ok(None);
    };
    if !load.for_carrier().meets(&column.when)? {
        return Ok(None);
    }
    let blank = Cell {
        tenths: carried.tenths,
        ..Cell::default()
    };
    let mut cells = vec![blank; load.rows.len()];
    let all = Tally::carried(load, carried)?;
    spread(load, &all, None, &mut cells)?;
    for (index, row) in load.rows.iter().enumerate() {
        if row.dropped && row.parent.is_none() {
            let picked_up = Tally::as_if_carried(load, carried, index)?;
            spread(load, &picked_up, None, &mut cells)?;
        }
        if load.has_contents(index) {
            let contents = Tally::inside(load, packed, index)?;
            spread(load, &contents, Some(index), &mut cells)?;
        }
    }
    let total = Cell {
        amount: all.total,
        unknown: all.shares.iter().any(|share| share.amount.is_none()),
        ..blank
    };
    Ok(Some(ColumnFigures { cells, total }))
}

/// Fills in the rows directly within `parent`, each with all that is inside it.
fn spread(
    load: &Load<'_>,
    tally: &Tally,
    parent: Option<usize>,
    cells: &mut [Cell],
) -> Result<(), Fault> {
    let directly_within = |row| {
        load.outwards(row)
            .find(|&around| load.rows[around].parent == parent)
    };
    for relief in &tally.reliefs {
        if let Some(row) = directly_within(relief.container) {
            cells[row].amount = cells[row].amount.minus(relief.amount)?;
        }
    }
    for share in &tally.shares {
        let Some(row) = directly_within(share.row) else {
            continue;
        };
        let cell = &mut cells[row];
        match share.amount {
            Some(amount) => {
                cell.amount = cell.amount.plus(amount)?;
                cell.guessed |= share.is_guessed;
            }
            None => cell.unknown = true,
        }
    }
    Ok(())
}

impl Rules {
    /// Returns what an item takes up in each column when it is packed, whoever has it.
    pub fn cells(&self, item: &Item) -> Vec<(&str, Cell)> {
        let mut cells = Vec::new();
        let nobody = nobody();
        let load = Load::with_one_item(self, &nobody, item, false);
        for column in &self.set.columns {
            if let Some(cell) = packed_cell(&load, column) {
                cells.push((column.title.as_str(), cell));
            }
        }
        cells
    }
}

/// Returns the cell of the first row that counts, unless there is a fault or no such column.
fn packed_cell<'a>(load: &Load<'a>, column: &'a ColumnRule) -> Option<Cell> {
    let measure = load.measure(column.packed).ok()??;
    if !load.for_carrier().meets(&column.when).ok()? {
        return None;
    }
    let tally = Tally::carried(load, measure).ok()?;
    let first = tally.shares.first();
    Some(first.map_or_else(Cell::default, |share| Cell::new(share, measure)))
}

fn advice(mut load: Load<'_>) -> Result<Option<String>, Fault> {
    let packs = load.packs(false)?;
    let what = match packs[..] {
        [] => return Ok(None),
        [one] => format!("the {}", load.rows[one].item.name.to_lowercase()),
        _ => "the packs".to_string(),
    };
    let before = load.pace()?;
    load.suppose(|rows| {
        for pack in packs {
            let end = rows[pack].end;
            for row in &mut rows[pack..end] {
                row.dropped = true;
                row.equipped = false;
            }
        }
    });
    if load.pace()? <= before {
        return Ok(None);
    }
    let after = match (load.speed()?, load.band()?) {
        (Some(speed), _) => load.rules.set.speed_style.write(speed),
        (None, Some(band)) => band.name,
        (None, None) => return Ok(None),
    };
    Ok(Some(format!("Dropping {what} gives {after}.")))
}
