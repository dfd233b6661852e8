//! CSV that a spreadsheet shows as plain text, and that imports back to the same gear and loads.

use std::collections::BTreeSet;

use super::rows::{CUSTOM, usual};

use crate::command::{Refusal, Setting};
use crate::model::{Carrier, Figure, Item, walk};
use crate::rules::{Rules, State, names};
use crate::text::{join, split_line};

/// Shown for every row, from the catalogue where the item has none of its own.
pub const USUAL_FIGURES: [&str; 4] = [names::WEIGHT, "bulk", "slots", names::VALUE];
/// A spreadsheet would take a cell that starts with one of these for a formula.
const LIVE: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

fn guarded(cell: String) -> String {
    if cell.trim_start().starts_with(LIVE) || cell.starts_with(LIVE) { format!("'{cell}") } else { cell }
}

pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(LIVE)).unwrap_or(cell)
}

pub fn write(state: &State, carriers: &[usize]) -> Result<String, Refusal> {
    let (rules, carriers) = (&state.rules, carriers.iter().map(|&index| &state.party.carriers[index]));
    let own_figures = carriers
        .clone()
        .flat_map(|carrier| carrier.all_items())
        .flat_map(|item| item.figures.keys().map(String::as_str));
    let more: BTreeSet<&str> = own_figures.filter(|figure| !USUAL_FIGURES.contains(figure)).collect();
    let header = (["carrier", "item", "quantity"].into_iter().chain(USUAL_FIGURES))
        .chain(["container", "equipped", "dropped", "tags", "notes", "like", "lit", "seconds_left"])
        .chain(more.iter().copied())
        .chain(["carrier_kind", "carrier_stats"]);
    let mut rows: Vec<Vec<String>> = vec![header.map(String::from).collect()];
    for carrier in carriers {
        let first = rows.len();
        let items: Vec<(usize, &Item)> = walk(&carrier.items).collect();
        let mut around: Vec<String> = Vec::new();
        for (index, &(depth, item)) in items.iter().enumerate() {
            around.truncate(depth);
            let word = |flag: bool| if flag { "yes" } else { "" }.to_string();
            let equipped = if depth == 0 && !item.equipped { "no".to_string() } else { word(item.equipped) };
            let like = item.like.clone().or(item.custom.then(|| CUSTOM.to_string())).or(rules
                .catalogue
                .get(&item.name)
                .is_none()
                .then(|| item.name.clone()));
            let place = [
                around.last().cloned().unwrap_or_default(),
                equipped,
                word(item.dropped),
                item.tags.join(", "),
                item.note.clone(),
            ];
            let state = [
                like.unwrap_or_default(),
                word(item.lit),
                item.seconds_left.map(|left| left.to_string()).unwrap_or_default(),
            ];
            let start = [carrier.name.clone(), item.name.clone(), item.count.to_string()];
            rows.push(
                start
                    .into_iter()
                    .chain(USUAL_FIGURES.map(|field| figure(rules, item, field)))
                    .chain(place)
                    .chain(state)
                    .chain(more.iter().map(|field| item.figures.get(*field).map(Figure::to_string).unwrap_or_default()))
                    .collect(),
            );
            around.push(if item.contents.is_empty() { String::new() } else { reference(&items, index) });
        }
        if items.is_empty() {
            rows.push(vec![carrier.name.clone()]);
        }
        let width = rows[0].len();
        rows[first..].iter_mut().for_each(|row| row.resize(width, String::new()));
        rows[first].splice(width - 2.., [carrier.kind.clone(), stats(carrier)]);
    }
    let failed = |error: &dyn std::error::Error| Refusal::new(format!("The table could not be written: {error}."));
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter()
        .try_for_each(|row| writer.write_record(row.into_iter().map(guarded)))
        .map_err(|error| failed(&error))?;
    let text = String::from_utf8_lossy(&writer.into_inner().map_err(|error| failed(&error))?).into_owned();
    // Without a byte-order mark, Excel garbles anything but ASCII.
    Ok(if text.is_ascii() { text } else { format!("\u{feff}{text}") })
}

/// A container's name, and which of several rows of that name it is.
fn reference(items: &[(usize, &Item)], index: usize) -> String {
    let name = &items[index].1.name;
    let alike = |rows: &[(usize, &Item)]| rows.iter().filter(|(_, other)| other.name == *name).count();
    let is_plain = alike(items) == 1 && !name.contains('#') && name.contains(char::is_alphanumeric);
    if is_plain { name.clone() } else { format!("{name}#{}", alike(&items[..=index])) }
}

fn figure(rules: &Rules, item: &Item, field: &str) -> String {
    let is_used = rules.set.used_fields().any(|used| used.name == field);
    match (item.figures.get(field), usual(rules, item, field).filter(|_| is_used)) {
        // On its own, a spreadsheet would make a date of `1/3`.
        (Some(Figure::Text(own)), _) if field == names::WEIGHT && own.ends_with(|c: char| c.is_ascii_digit()) => {
            format!("{own} lb")
        }
        (Some(own), _) => own.to_string(),
        (None, Some(value)) if field == names::VALUE => format!("{} {}", value.exact(), rules.set.coinage.main().name),
        (None, usual) => usual.map(|usual| usual.exact()).unwrap_or_default(),
    }
}

/// As `KEY=VALUE` words.
fn stats(carrier: &Carrier) -> String {
    let own = [
        ("riding", carrier.riding.clone()),
        ("away", carrier.away.then(|| "true".to_string())),
        ("note", Some(carrier.note.clone()).filter(|note| !note.is_empty())),
    ];
    let all = carrier
        .stats
        .iter()
        .map(|(name, figure)| (name.as_str(), figure.to_string()))
        .chain(own.into_iter().filter_map(|(name, value)| Some((name, value?))));
    let word = |(name, value): (&str, String)| {
        if value.contains([' ', '\'', '"', '\n']) {
            format!("{name}=\"{}\"", value.replace('"', "”"))
        } else {
            format!("{name}={value}")
        }
    };
    join(all.map(word), " ")
}

pub fn read_stats(carrier: &mut Carrier, cell: &str) {
    for Setting { key, value, .. } in split_line(cell).iter().filter_map(|word| word.parse().ok()) {
        let as_number = value.parse().ok().filter(|_| !value.contains('/')).map(Figure::number);
        match key.as_str() {
            "riding" => carrier.riding = Some(value),
            "away" => carrier.away = value == "true",
            "note" => carrier.note = value,
            _ => {
                _ = carrier
                    .stats
                    .insert(key, as_number.or(value.parse().ok().map(Figure::Flag)).unwrap_or(Figure::Text(value)))
            }
        }
    }
}
