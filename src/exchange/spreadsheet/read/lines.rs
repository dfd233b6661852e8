//! What a row says about its items: who has them, where, in what state, and with what note.

use super::items;
use super::row::RowReader;
use crate::exchange::spreadsheet::dialect::cells::{is_blank, is_one_of};
use crate::exchange::spreadsheet::dialect::columns::Meaning;
use crate::model::Item;
use crate::notation;
use crate::refusal::Refusal;
use crate::text::same_name;
use crate::words::Arrival;

/// Places that are no container, and mean that the item is equipped.
const ON_THE_BODY: [&str; 19] = [
    "worn",
    "equipped",
    "wielded",
    "held",
    "in hand",
    "hand",
    "hands",
    "left hand",
    "right hand",
    "main hand",
    "off hand",
    "body",
    "torso",
    "back",
    "head",
    "neck",
    "waist",
    "feet",
    "finger",
];
/// Places that are no container, and mean that it is not.
const IN_NOTHING: [&str; 4] = ["none", "carried", "loose", "on person"];

/// One item of a row, with its carrier and its container still only named.
///
/// A row is usually one line. A kit makes one for each of its parts, and a row that only describes
/// its carrier makes one with no item.
#[derive(Clone, Default)]
pub struct GearLine {
    /// The row's number, for messages.
    pub row: usize,
    /// Empty if the row names nobody.
    pub carrier: String,
    /// The carrier's kind and stats, which an export has on its first row.
    pub kind: String,
    pub stats: String,
    pub item: Option<Item>,
    /// What its name says is in it.
    pub inside: Vec<Item>,
    /// Empty if it is in none.
    pub container: String,
    /// The row says whether it is equipped, or that it is dropped, so it is not to be put away.
    pub says_where: bool,
}

/// Where a row says that its items are.
struct RowPlace<'a> {
    container: &'a str,
    /// `None` if the row does not say.
    equipped: Option<bool>,
    dropped: bool,
}

pub fn of_row(row: RowReader<'_>) -> Result<Vec<GearLine>, Refusal> {
    let carrier = row.name(&Meaning::Carrier);
    let place = place_of(row, &carrier)?;
    let without_item = GearLine {
        row: row.number(),
        carrier,
        kind: row.text(&Meaning::Kind).to_string(),
        stats: row.text(&Meaning::Stats).to_string(),
        item: None,
        inside: Vec::new(),
        container: place.container.to_string(),
        says_where: place.equipped.is_some() || place.dropped,
    };
    if row.cell(&Meaning::Item).is_empty() {
        return Ok(vec![without_item]);
    }
    let mut lines = Vec::new();
    for Arrival { mut item, inside } in items::of_row(row)? {
        item.equipped = place.equipped == Some(true);
        item.dropped = place.dropped;
        item.lit = flag(row, &Meaning::Lit)? == Some(true);
        item.seconds_left = seconds_left(row)?;
        item.note = note(row);
        lines.push(GearLine {
            item: Some(item),
            inside,
            ..without_item.clone()
        });
    }
    Ok(lines)
}

fn place_of<'a>(row: RowReader<'a>, carrier: &str) -> Result<RowPlace<'a>, Refusal> {
    let mut container = row.text(&Meaning::Container);
    let mut equipped = flag(row, &Meaning::Equipped)?;
    let dropped = flag(row, &Meaning::Dropped)?.unwrap_or_else(|| is_not_carried(row));

    // In packmule's own tables a place is always a container, whatever it is called.
    if !container.is_empty() && !row.grid.has(&Meaning::Kind) {
        let is_worn = is_one_of(container, &ON_THE_BODY);
        if is_worn || is_one_of(container, &IN_NOTHING) || same_name(container, carrier) {
            container = "";
            equipped = equipped.or(Some(is_worn));
        }
    }
    Ok(RowPlace {
        container,
        equipped,
        dropped,
    })
}

/// Whether the row has a no under `Carried?`.
fn is_not_carried(row: RowReader<'_>) -> bool {
    row.cells().any(|(column, cell)| {
        notation::yes_or_no(cell) == Some(false)
            && notation::key(column.title.trim_end_matches('?')) == "carried"
    })
}

/// `None` for a blank. A word for the state itself, such as `worn`, is a yes.
fn flag(row: RowReader<'_>, meaning: &Meaning) -> Result<Option<bool>, Refusal> {
    let cell = row.text(meaning);
    if cell.is_empty() {
        Ok(None)
    } else if let Some(answer) = notation::yes_or_no(cell) {
        Ok(Some(answer))
    } else if is_one_of(cell, &ON_THE_BODY) || is_one_of(cell, &["dropped", "lit"]) {
        Ok(Some(true))
    } else {
        Err(row.fault(meaning, format!("`{cell}` is neither yes nor no.")))
    }
}

fn seconds_left(row: RowReader<'_>) -> Result<Option<u64>, Refusal> {
    let meaning = &Meaning::SecondsLeft;
    let cell = row.text(meaning);
    if cell.is_empty() {
        return Ok(None);
    }
    match cell.parse() {
        Ok(seconds) => Ok(Some(seconds)),
        Err(_) => Err(row.fault(meaning, format!("`{cell}` is not a whole number."))),
    }
}

/// The notes, and then each cell that has no meaning here, so that nothing is lost.
fn note(row: RowReader<'_>) -> String {
    let mut parts = Vec::new();
    let notes = row.cell(&Meaning::Notes);
    if !notes.is_empty() {
        parts.push(notes.to_string());
    }
    for (column, cell) in row.cells() {
        if column.meaning != Meaning::Other || is_blank(cell) {
            continue;
        }
        if column.title.is_empty() {
            parts.push(cell.to_string());
        } else {
            parts.push(format!("{}: {cell}", column.title));
        }
    }
    parts.join(" · ")
}
