//! What only an export has, each as one cell: a carrier's stats, an entry of the party's
//! catalogue, and a figure that the rules need not know.

use super::cells;
use super::pairs::{self, Pairs};
use crate::format::{CATALOGUE_FILE, Document};
use crate::model::{Carrier, CatalogueEntry, CatalogueFile, Condition, Counter, Figure, Spell};
use crate::notation;

const CARRIER_KEYS: [&str; 19] = [
    "spent",
    "shot",
    "in_hand",
    "spell",
    "condition",
    "condition_level",
    "condition_seconds",
    "condition_every",
    "condition_effect",
    "kind",
    "hidden",
    "secret",
    "riding",
    "pulling",
    "away",
    "note",
    "like",
    "co_bearer",
    "counter",
];
/// A key that stands for a list is given once for each of its members.
const ENTRY_KEYS: [&str; 11] = [
    "name", "like", "tag", "alias", "called", "comes_in", "per", "sold_by", "kit", "ours", "note",
];

/// What a character has spent, shot, prepared and suffered. A condition's details follow its name.
fn write_play(pairs: &mut Pairs, carrier: &Carrier) {
    for (key, counts) in [("spent", &carrier.spent), ("shot", &carrier.shot)] {
        for (name, count) in counts {
            pairs.text(key, &format!("{count} {name}"));
        }
    }
    for name in &carrier.hands {
        pairs.text("in_hand", name);
    }
    for Spell {
        name,
        level,
        count,
        spent,
    } in &carrier.spells
    {
        let level = level.map_or("-".to_string(), |level| level.to_string());
        pairs.text(
            "spell",
            &format!("{}/{count} {level} {name}", count.saturating_sub(*spent)),
        );
    }
    for condition in &carrier.conditions {
        pairs.text("condition", &condition.name);
        let details = [
            ("condition_level", condition.level.map(u64::from)),
            ("condition_seconds", condition.seconds_left),
            ("condition_every", condition.every),
        ];
        for (key, number) in details {
            pairs.text(
                key,
                &number.map(|number| number.to_string()).unwrap_or_default(),
            );
        }
        pairs.text("condition_effect", &condition.effect);
    }
}

/// Takes in one of the pairs that [`write_play`] makes. `None` if it is no such pair.
fn read_play(carrier: &mut Carrier, key: &str, text: &str) -> Option<()> {
    let counted = || {
        let (count, name) = text.split_once(' ')?;
        Some((name.to_string(), count.parse().ok()?))
    };
    let condition = carrier.conditions.last_mut();
    match key {
        "spent" => carrier.spent.extend([counted()?]),
        "shot" => carrier.shot.extend([counted()?]),
        "in_hand" => carrier.hands.push(text.to_string()),
        "spell" => {
            let (name, Counter { left, max, .. }) = read_counter(text)?;
            carrier.spells.push(Spell {
                name,
                level: text.split(' ').nth(1)?.parse().ok(),
                count: max.try_into().ok()?,
                spent: (max - left).try_into().ok()?,
            });
        }
        "condition" => carrier.conditions.push(Condition {
            name: text.to_string(),
            ..Condition::default()
        }),
        "condition_level" => condition?.level = text.parse().ok(),
        "condition_seconds" => condition?.seconds_left = text.parse().ok(),
        "condition_every" => condition?.every = text.parse().ok(),
        "condition_effect" => condition?.effect = text.to_string(),
        _ => return None,
    }
    Some(())
}

pub fn write_stats(carrier: &Carrier) -> String {
    let mut pairs = Pairs::new(&CARRIER_KEYS);
    for (name, figure) in &carrier.stats {
        pairs.figure(name, figure);
    }
    let attachment = if carrier.is_hitched {
        "pulling"
    } else {
        "riding"
    };
    pairs.text(attachment, carrier.riding.as_deref().unwrap_or_default());
    pairs.text("like", carrier.like.as_deref().unwrap_or_default());
    for name in &carrier.co_bearers {
        pairs.text("co_bearer", name);
    }
    for (name, Counter { left, max, per }) in &carrier.counters {
        let per = per.map_or_else(
            || "never".to_string(),
            |per| format!("{per:?}").to_lowercase(),
        );
        pairs.text("counter", &format!("{left}/{max} {per} {name}"));
    }
    write_play(&mut pairs, carrier);
    if carrier.away {
        pairs.text("away", "true");
    }
    if carrier.hidden {
        pairs.text("hidden", "true");
    }
    pairs.text("note", &carrier.note);
    pairs.text("secret", &carrier.secret);
    pairs.cell()
}

pub fn read_stats(carrier: &mut Carrier, cell: &str) {
    for pair in pairs::read(cell) {
        match pair.bare_key() {
            Some(key @ ("riding" | "pulling")) => {
                carrier.is_hitched = key == "pulling";
                carrier.riding = Some(pair.text);
            }
            Some("away") => carrier.away = notation::yes_or_no(&pair.text) == Some(true),
            Some("hidden") => carrier.hidden = notation::yes_or_no(&pair.text) == Some(true),
            Some("secret") => carrier.secret = pair.text,
            Some("note") => carrier.note = pair.text,
            Some("like") => carrier.like = Some(pair.text),
            Some("co_bearer") => carrier.co_bearers.push(pair.text),
            Some("kind") => carrier.kind = pair.text,
            Some(key) if read_play(carrier, key, &pair.text).is_some() => {}
            Some("counter") if read_counter(&pair.text).is_some() => {
                carrier.counters.extend(read_counter(&pair.text));
            }
            _ => {
                carrier.stats.insert(pair.key, pair.figure);
            }
        }
    }
}

/// Reads a counter such as `2/3 long Spells`.
fn read_counter(text: &str) -> Option<(String, Counter)> {
    let (amounts, rest) = text.split_once(' ')?;
    let (per, name) = rest.split_once(' ')?;
    let (left, max) = amounts.split_once('/')?;
    let max = max.parse().ok()?;
    let counter = Counter {
        left: left.parse::<u64>().ok()?.min(max),
        max,
        per: per.parse().ok(),
    };
    Some((name.to_string(), counter))
}

pub fn write_entry(entry: &CatalogueEntry) -> String {
    let mut pairs = Pairs::new(&ENTRY_KEYS);
    pairs.text("name", &entry.name);
    pairs.text("like", entry.like.as_deref().unwrap_or_default());
    for (name, figure) in &entry.figures {
        pairs.figure(name, figure);
    }
    let lists = [
        ("tag", &entry.tags),
        ("alias", &entry.aliases),
        ("comes_in", &entry.comes_in),
        ("ours", &entry.ours),
    ];
    for (key, members) in lists {
        for member in members {
            pairs.text(key, member);
        }
    }
    pairs.text("per", entry.per.as_deref().unwrap_or_default());
    pairs.text("called", entry.called.as_deref().unwrap_or_default());
    if let Some(pieces) = entry.sold_by {
        pairs.text("sold_by", &pieces.to_string());
    }
    pairs.text("kit", entry.kit.as_deref().unwrap_or_default());
    pairs.text("note", &entry.note);
    pairs.cell()
}

pub fn read_entry(cell: &str) -> Result<CatalogueEntry, String> {
    let mut entry = CatalogueEntry::default();
    for pair in pairs::read(cell) {
        match pair.bare_key() {
            Some("name") => entry.name = pair.text,
            Some("like") => entry.like = Some(pair.text),
            Some("tag") => entry.tags.push(pair.text),
            Some("alias") => entry.aliases.push(pair.text),
            Some("comes_in") => entry.comes_in.push(pair.text),
            Some("ours") => entry.ours.push(pair.text),
            Some("per") => entry.per = Some(pair.text),
            Some("called") => entry.called = Some(pair.text),
            Some("sold_by") => {
                let pieces = pair.text.parse().map_err(|_| "`sold_by` is not a count")?;
                entry.sold_by = Some(pieces);
            }
            Some("kit") => entry.kit = Some(pair.text),
            Some("note") => entry.note = pair.text,
            _ => {
                entry.figures.insert(pair.key, pair.figure);
            }
        }
    }
    check_storable(&entry)?;
    Ok(entry)
}

/// The cell itself must show whether the figure is text, so text that would pass for anything else
/// is quoted. Unlike the other records, it is guarded already.
pub fn write_stored_figure(figure: &Figure) -> String {
    let text = figure.to_string();
    if matches!(figure, Figure::Number(_)) {
        return cells::amount(&text);
    }
    let reads_back = pairs::typed(&text) == *figure && !text.is_empty() && !text.starts_with('"');
    if reads_back {
        cells::text(&text)
    } else {
        cells::text(&cells::quoted(&text))
    }
}

pub fn read_stored_figure(cell: &str) -> Figure {
    match serde_json::from_str(cell) {
        Ok(text) => Figure::Text(text),
        Err(_) => pairs::typed(cell),
    }
}

/// What the party's files could not be opened with must not get into them.
pub fn check_storable(entry: &CatalogueEntry) -> Result<(), String> {
    let file = CatalogueFile {
        items: vec![entry.clone()],
        ..CatalogueFile::default()
    };
    match CatalogueFile::read(CATALOGUE_FILE, &file.layout()) {
        Ok(_) => Ok(()),
        Err(problem) => Err(problem.message),
    }
}
