//! A carrier's stats, and an entry of the party's catalogue, each as one cell.

use super::pairs::{self, Pair, Pairs};
use crate::format::{CATALOGUE_FILE, Document};
use crate::model::{Carrier, CatalogueEntry, GearFile};
use crate::notation;

const CARRIER_KEYS: [&str; 3] = ["riding", "away", "note"];
/// A key that stands for a list is given once for each of its members.
const ENTRY_KEYS: [&str; 9] = [
    "name", "like", "tag", "alias", "comes_in", "per", "kit", "ours", "note",
];

pub fn write_stats(carrier: &Carrier) -> String {
    let mut pairs = Pairs::new(&CARRIER_KEYS);
    for (name, figure) in &carrier.stats {
        pairs.figure(name, figure);
    }
    pairs.text("riding", carrier.riding.as_deref().unwrap_or_default());
    pairs.text("away", if carrier.away { "true" } else { "" });
    pairs.text("note", &carrier.note);
    pairs.cell()
}

pub fn read_stats(carrier: &mut Carrier, cell: &str) {
    for Pair {
        key,
        is_key_quoted,
        text,
        figure,
    } in pairs::read(cell)
    {
        match if is_key_quoted { "" } else { key.as_str() } {
            "riding" => carrier.riding = Some(text),
            "away" => carrier.away = notation::yes_or_no(&text) == Some(true),
            "note" => carrier.note = text,
            _ => _ = carrier.stats.insert(key, figure),
        }
    }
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
    pairs.text("kit", entry.kit.as_deref().unwrap_or_default());
    pairs.text("note", &entry.note);
    pairs.cell()
}

pub fn read_entry(cell: &str) -> Result<CatalogueEntry, String> {
    let mut entry = CatalogueEntry::default();
    for Pair {
        key,
        is_key_quoted,
        text,
        figure,
    } in pairs::read(cell)
    {
        match if is_key_quoted { "" } else { key.as_str() } {
            "name" => entry.name = text,
            "like" => entry.like = Some(text),
            "tag" => entry.tags.push(text),
            "alias" => entry.aliases.push(text),
            "comes_in" => entry.comes_in.push(text),
            "ours" => entry.ours.push(text),
            "per" => entry.per = Some(text),
            "kit" => entry.kit = Some(text),
            "note" => entry.note = text,
            _ => _ = entry.figures.insert(key, figure),
        }
    }
    check_storable(&entry)?;
    Ok(entry)
}

/// What the party's files could not be opened with must not get into them.
pub fn check_storable(entry: &CatalogueEntry) -> Result<(), String> {
    let file = GearFile {
        items: vec![entry.clone()],
        ..GearFile::default()
    };
    GearFile::read(CATALOGUE_FILE, &file.layout())
        .map(drop)
        .map_err(|problem| problem.message)
}
