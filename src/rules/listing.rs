//! The figures beside each item. Only the sheet on show needs them.

use std::collections::HashMap;
use std::fmt;

use super::measure::Tally;
use super::ruleset::Column;
use super::{Fault, Hold, InputType, Load, Rules, Shown, Value, names};
use crate::model::{Id, Item, Num};

/// A row's figure in one column, its contents included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub amount: Num,
    pub unknown: bool,
    pub guessed: bool,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.amount.is_zero(), self.unknown) {
            (true, true) => f.write_str("?"),
            (true, false) => f.write_str("–"),
            (false, _) => write!(
                f,
                "{}{}{}",
                if self.guessed { "~" } else { "" },
                self.amount,
                if self.unknown { "+?" } else { "" }
            ),
        }
    }
}

#[derive(Debug, Default)]
pub struct Listed {
    pub cells: Vec<Cell>,
    /// `Some` for a container, even one with no limits.
    pub holds: Option<Vec<Hold>>,
    /// Of one piece.
    pub worth: Option<Num>,
    /// Its fields that are shown on the row: `charges 5`, `cursed`.
    pub facts: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Listing {
    pub titles: Vec<String>,
    /// Each column over all that is carried.
    pub totals: Vec<Cell>,
    rows: HashMap<Id, Listed>,
    /// What dropping its packs would do, if it would help.
    pub advice: Option<String>,
    /// The first figure that could not be worked out. It shows as unknown, and the rest stand.
    pub fault: Option<Fault>,
}

impl Listing {
    pub fn of(mut load: Load<'_>) -> Self {
        let mut listing = Self::figures(&load);
        listing.advice = advice(&mut load).unwrap_or_default();
        listing
    }

    pub(super) fn first_fault(load: &Load<'_>) -> Option<Fault> {
        Self::figures(load).fault
    }

    pub fn row(&self, id: Id) -> &Listed {
        static NOTHING: Listed = Listed {
            cells: Vec::new(),
            holds: None,
            worth: None,
            facts: Vec::new(),
        };
        self.rows.get(&id).unwrap_or(&NOTHING)
    }

    pub fn is_container(&self, id: Id) -> bool {
        self.row(id).holds.is_some()
    }

    fn figures(load: &Load<'_>) -> Self {
        let mut listing = Self::default();
        let mut rows = Vec::new();
        for row in 0..load.rows.len() {
            let is_container = listing.or_note(load.is_container(row)).unwrap_or(false);
            let holds =
                is_container.then(|| listing.or_note(load.limits_of(row)).unwrap_or_default());
            let worth = listing.or_note(load.worth(row)).flatten();
            let facts = listing.or_note(facts(load, row)).unwrap_or_default();
            rows.push(Listed {
                cells: Vec::new(),
                holds,
                worth,
                facts,
            });
        }
        for column in &load.rules.set.columns {
            let unknown = Cell {
                unknown: true,
                ..Cell::default()
            };
            let (cells, total) = match listing.or_note(column_of(load, column)) {
                Some(Some(figures)) => figures,
                Some(None) => continue,
                None => (vec![unknown; rows.len()], unknown),
            };
            listing.titles.push(column.title.clone());
            listing.totals.push(total);
            for (row, cell) in rows.iter_mut().zip(cells) {
                row.cells.push(cell);
            }
        }
        listing.rows = load.rows.iter().map(|row| row.item.id).zip(rows).collect();
        listing
    }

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
    for (index, field) in set.fields.values().enumerate() {
        if field.shown != Shown::Row || load.figure(index, row).is_none() {
            continue;
        }
        let label = field.input.label.to_lowercase();
        let value = load.field_at(index, row)?;
        if field.input.sort != InputType::Flag {
            facts.push(format!("{label} {}", field.input.show(value, set)));
        } else if value == Value::from(true) {
            facts.push(label);
        }
    }
    Ok(facts)
}

/// Each row's cell, and the total. `None` if this carrier has no such column.
fn column_of<'a>(load: &Load<'a>, column: &'a Column) -> Result<Option<(Vec<Cell>, Cell)>, Fault> {
    let (Some(carried), Some(packed)) =
        (load.measure(column.measure)?, load.measure(column.packed)?)
    else {
        return Ok(None);
    };
    if !load.holds(column.when.as_ref(), None)? {
        return Ok(None);
    }
    let mut cells = vec![Cell::default(); load.rows.len()];
    let all = load.carried(carried)?;
    spread(load, &all, None, &mut cells)?;
    for (index, row) in load.rows.iter().enumerate() {
        if row.dropped && row.parent.is_none() {
            spread(load, &load.as_if_carried(carried, index)?, None, &mut cells)?;
        }
        if row.end > index + 1 {
            spread(load, &load.inside(packed, index)?, Some(index), &mut cells)?;
        }
    }
    let unknown = all.shares.iter().any(|share| share.amount.is_none());
    Ok(Some((
        cells,
        Cell {
            amount: all.total,
            unknown,
            guessed: false,
        },
    )))
}

/// Fills in the rows directly within `parent`, each with all that is inside it.
fn spread(
    load: &Load<'_>,
    tally: &Tally,
    parent: Option<usize>,
    cells: &mut [Cell],
) -> Result<(), Fault> {
    for share in &tally.shares {
        let Some(row) = load
            .outwards(share.row)
            .find(|&row| load.rows[row].parent == parent)
        else {
            continue;
        };
        let cell = &mut cells[row];
        cell.amount = cell.amount.plus(share.amount.unwrap_or_default())?;
        cell.unknown |= share.amount.is_none();
        cell.guessed |= share.guessed && share.amount.is_some();
    }
    Ok(())
}

impl Rules {
    /// What an item takes up in each column when it is packed, whoever has it.
    pub fn cells(&self, item: &Item) -> Vec<(&str, Cell)> {
        let cell = |index: usize| {
            self.describe(item, |load| {
                let column = &load.rules.set.columns[index];
                let measure = load
                    .measure(column.packed)
                    .ok()?
                    .filter(|_| load.holds(column.when.as_ref(), None) == Ok(true))?;
                let tally = load.carried(measure).ok()?;
                Some(
                    tally
                        .shares
                        .first()
                        .map(|share| Cell {
                            amount: share.amount.unwrap_or_default(),
                            unknown: share.amount.is_none(),
                            guessed: share.guessed,
                        })
                        .unwrap_or_default(),
                )
            })
        };
        self.set
            .columns
            .iter()
            .enumerate()
            .filter_map(|(index, column)| Some((column.title.as_str(), cell(index)?)))
            .collect()
    }
}

fn advice(load: &mut Load<'_>) -> Result<Option<String>, Fault> {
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
            rows[pack..end]
                .iter_mut()
                .for_each(|row| (row.dropped, row.equipped) = (true, false));
        }
    });
    if load.pace()? <= before {
        return Ok(None);
    }
    let after = load
        .speed()?
        .map(|speed| load.rules.set.speed_style.write(speed))
        .or(load.band()?.map(|band| band.name));
    Ok(after.map(|after| format!("Dropping {what} gives {after}.")))
}

impl Load<'_> {
    /// What "drop packs" drops, or with `dropped` what it picks up again. Beasts keep theirs on.
    pub fn packs(&self, dropped: bool) -> Result<Vec<usize>, Fault> {
        let mut packs = self.tagged(names::PACK)?;
        let has_hands = matches!(
            self.role(),
            Some(super::Role::Person | super::Role::Monster)
        );
        packs.retain(|&pack| {
            has_hands && self.rows[pack].parent.is_none() && self.rows[pack].dropped == dropped
        });
        Ok(packs)
    }
}
