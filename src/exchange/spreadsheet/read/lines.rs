//! What a row says about its items: who has them, where, in what state, and with what note.

use super::figures::RowFigures;
use super::items::{self, Description};
use super::row::RowReader;
use super::split::UNCOMPUTED;
use crate::exchange::finding::{Finding, GearLine};
use crate::exchange::line_report::Fate;
use crate::exchange::placing::{kind_named, plain_container};
use crate::exchange::spreadsheet::dialect::cells::{is_blank, is_one_of};
use crate::exchange::spreadsheet::dialect::columns::{Meaning, TitledColumn};
use crate::exchange::{note_figures, vocabulary};
use crate::model::Item;
use crate::notation;
use crate::parse::Arrival;
use crate::refusal::Refusal;
use crate::text::{capitalised, clip, same_name};

/// Places that are no container, and mean that the item is equipped.
const ON_THE_BODY: [&str; 26] = [
    "belt",
    "hip",
    "boot",
    "boots",
    "arm",
    "left arm",
    "shoulder",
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
/// Places that are no container, and mean that the item is not equipped.
const IN_NOTHING: [&str; 6] = ["none", "carried", "loose", "on person", "on me", "person"];

/// Where a row says that its items are.
struct RowPlace<'a> {
    container: &'a str,
    /// A place that is a beast or a cart carries them itself.
    beast: Option<&'a str>,
    /// Whether the items are equipped, or `None` if the row does not say.
    equipped: Option<bool>,
    dropped: bool,
}

/// Every cell is tried, so that all that is wrong in the row is named at once.
pub fn from_row(row: RowReader<'_>, numbered: Option<Item>) -> Finding {
    let faulty = |faults: Vec<Refusal>| {
        let faults = faults.iter().map(Refusal::to_string).collect();
        Finding::new(row.number(), Fate::Faulty(faults))
    };
    if let Err(fault) = row.check_shape() {
        return faulty(vec![fault]);
    }
    let mut figures = RowFigures::new(row);
    let mut faults = std::mem::take(&mut figures.faults);
    let place = place_of(row).map_err(|fault| faults.push(fault));
    let described = items::describe(row, &figures).map_err(|fault| faults.push(fault));
    let (Ok(place), Ok(described), []) = (place, described, &faults[..]) else {
        return faulty(faults);
    };
    let mut unread = figures.unread.clone();
    if described.is_uncounted {
        let counts = row
            .cells()
            .filter(|(one, _)| one.meaning == Meaning::Quantity);
        unread.extend(counts);
    }
    let units = row.cells().filter(|(one, cell)| {
        one.meaning == Meaning::Quantity
            && !described.is_uncounted
            && (described.has_own_unit || cell.contains('('))
    });
    let for_the_note: Vec<_> = unread.iter().copied().chain(units).collect();
    let mut gear = match gear_lines(row, &place, &described, &figures, numbered) {
        Ok(gear) => gear,
        Err(fault) => return faulty(vec![fault]),
    };
    for item in gear.iter_mut().filter_map(|line| line.item.as_mut()) {
        item.note = note(row, &for_the_note);
    }
    for line in &mut gear {
        let text = row.cell(&Meaning::Item);
        line.is_a_kit = line.is_pack_of_kit(text);
        if let Some(item) = line.item.as_mut().filter(|_| !row.grid.has(&Meaning::Like)) {
            note_figures::keep_written_name(row.rules, item, text);
            note_figures::move_long_bracket_to_note(item);
        }
    }
    if let [line] = &mut gear[..]
        && !row.grid.is_export()
    {
        note_figures::take_contents_from_note(row.rules, line);
        if let Some(item) = line
            .item
            .as_mut()
            .filter(|_| !row.grid.has(&Meaning::Like) && !described.has_own_unit)
        {
            note_figures::identify_by_other_words(row.rules, item);
        }
    }
    let elsewhere = count_elsewhere(row);
    for item in gear.iter_mut().filter_map(|line| line.item.as_mut()) {
        item.count = elsewhere.unwrap_or(item.count);
    }
    let name = row.name(&Meaning::Item);
    let noted = unread
        .iter()
        .map(|(_, cell)| format!("{name}'s “{}”", clip(cell, 24)));
    Finding {
        noted: noted.collect(),
        doubt: elsewhere.and(Some("it seems to be kept somewhere else")),
        ..Finding::from_gear(row.number(), gear)
    }
}

/// Where a row has none carried, how many it has under a title such as `At home`.
fn count_elsewhere(row: RowReader<'_>) -> Option<u64> {
    let mut cells = row.cells().filter(|_| row.cell(&Meaning::Quantity) == "0");
    let (_, cell) = cells.find(|(column, _)| vocabulary::is_elsewhere(&column.title))?;
    let count = cell.split(' ').next()?.parse().ok();
    count.filter(|count| *count > 0)
}

fn gear_lines(
    row: RowReader<'_>,
    place: &RowPlace<'_>,
    described: &Description,
    figures: &RowFigures<'_>,
    numbered: Option<Item>,
) -> Result<Vec<GearLine>, Refusal> {
    let without_item = GearLine {
        row: row.number(),
        carrier: place
            .beast
            .map_or_else(|| row.name(&Meaning::Carrier), capitalised),
        kind: row.text(&Meaning::Kind).to_string(),
        stats: row.text(&Meaning::Stats).to_string(),
        container: place.container.to_string(),
        says_where: place.equipped.is_some() || place.dropped,
        ..GearLine::default()
    };
    if row.cell(&Meaning::Item).is_empty() {
        return Ok(vec![without_item]);
    }
    let mut lines = Vec::new();
    let arrivals = items::from_row(row, described, figures, numbered)?;
    let is_alone = arrivals.len() == 1;
    for Arrival { mut item, inside } in arrivals {
        item.equipped = place.equipped == Some(true);
        item.dropped = place.dropped;
        item.lit = flag(row, &Meaning::Lit)? == Some(true);
        item.seconds_left = seconds_left(row)?;
        lines.push(GearLine {
            written: if is_alone {
                figures.doubtful()
            } else {
                Vec::new()
            },
            item: Some(item),
            inside,
            ..without_item.clone()
        });
    }
    Ok(lines)
}

fn place_of(row: RowReader<'_>) -> Result<RowPlace<'_>, Refusal> {
    let carrier = &row.name(&Meaning::Carrier);
    let mut container = row.text(&Meaning::Container);
    // A title such as `Box` or `Items (in box)` says where all of them are.
    if container.is_empty()
        && let Some(column) = row.grid.position(&Meaning::Item)
        && let Some(place) = row.grid.columns[column].title.rsplit('(').next()
        && let Some(known) = plain_container(
            row.rules,
            place.trim_end_matches(')').trim_start_matches("in "),
        )
    {
        container = known.name();
    }
    let mut equipped = flag(row, &Meaning::Equipped)?;
    if row.cells().any(|(column, cell)| {
        let is_a_slot = same_name(&column.title, "slot")
            && (vocabulary::is_slot(cell)
                || is_one_of(cell, &["shoulder", "eye", "ring", "shield"]));
        column.meaning == Meaning::Other
            && (is_a_slot || is_one_of(cell, &["worn", "equipped", "wielded"]))
            && !is_one_of(&column.title, &["condition", "quality", "state"])
    }) {
        equipped = equipped.or(Some(true));
    }
    let dropped = flag(row, &Meaning::Dropped)?.unwrap_or_else(|| is_not_carried(row));

    // In packmule's own tables a place is always a container, whatever it is called.
    if !container.is_empty() && !row.grid.has(&Meaning::Kind) {
        let is_worn = is_one_of(container, &ON_THE_BODY);
        if is_worn || is_one_of(container, &IN_NOTHING) || same_name(container, carrier) {
            container = "";
            equipped = equipped.or(Some(is_worn));
        }
    }
    let kind = kind_named(&row.rules.set, container).filter(|_| !row.grid.is_export());
    let is_a_beast = kind.is_some_and(|kind| kind.is_beast_or_monster());
    let beast = is_a_beast.then(|| std::mem::take(&mut container));
    Ok(RowPlace {
        container,
        beast,
        equipped,
        dropped,
    })
}

/// Whether the row has a no under `Carried?`.
fn is_not_carried(row: RowReader<'_>) -> bool {
    row.cells().any(|(column, cell)| {
        notation::yes_or_no(cell) == Some(false)
            && column.meaning != Meaning::Quantity
            && notation::key(column.title.trim_end_matches('?')) == "carried"
    })
}

/// Reads a yes or a no, or `None` for a blank. A word for the state, such as `worn`, is a yes.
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
fn note(row: RowReader<'_>, unread: &[(&TitledColumn, &str)]) -> String {
    let mut parts = Vec::new();
    let notes = row.cell(&Meaning::Notes);
    if !notes.is_empty() && (row.grid.is_export() || !is_blank(notes)) {
        parts.push(notes.to_string());
    }
    let others = row.cells().filter(|(column, cell)| {
        column.meaning == Meaning::Other && !is_blank(cell) && *cell != UNCOMPUTED
    });
    for (column, cell) in others.chain(unread.iter().copied()) {
        if column.title.is_empty() {
            parts.push(cell.to_string());
        } else {
            parts.push(format!("{}: {cell}", column.title));
        }
    }
    parts.join(" · ")
}
