//! An item as one line of a list, and back.

use super::{comment, plain_text, split_comment};
use crate::contents::item::{ItemRow, Position};
use crate::exchange::finding::is_coin;
use crate::exchange::spreadsheet::pairs::{self, Pairs};
use crate::model::{Item, SecretPart, pieces};
use crate::parse::list::List;
use crate::parse::{clean_name, parse_count};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::text::{Within, markdown};

const KEYS: [&str; 10] = [
    "name",
    "like",
    "tag",
    "note",
    "is",
    "seconds_left",
    "true_name",
    "true_value",
    "secret",
    "count",
];

/// `item` must be without its contents. The comment is left out where the line says it all.
pub fn write(rules: &Rules, item: &Item, row: &ItemRow, has_amounts: bool) -> String {
    let mut text = pieces(&row.label, row.count);
    let mut facts = [row.amounts.clone(), row.condition()].concat();
    facts.retain(|fact| has_amounts || *fact == row.position.word());
    if !facts.is_empty() {
        text += &format!(" ({})", facts.join(", "));
    }
    if !row.note.is_empty() {
        text += &format!(" — {}", row.note);
    }
    let line = format!(
        "{}- {}",
        "  ".repeat(row.depth),
        markdown(&text, Within::Block)
    );
    let is_item =
        |read: &Item| read.same_thing(item) && read.same_state(item) && read.count == item.count;
    if read(rules, &line).is_ok_and(|items| matches!(&items[..], [one] if is_item(one))) {
        return line;
    }

    let shown = as_shown(&plain_text(&line));
    let mut pairs = Pairs::new(&KEYS);
    if shown.name != item.name {
        pairs.text("name", &item.name);
    }
    if shown.count != item.count {
        pairs.text("count", &item.count.to_string());
    }
    pairs.text("like", item.like.as_deref().unwrap_or_default());
    let states = [
        ("custom", item.custom && !is_custom(rules, item)),
        ("linked", !item.custom && is_custom(rules, item)),
        ("lit", item.lit),
        ("equipped", item.equipped && !shown.equipped),
        (
            "loose",
            !item.equipped && !item.dropped && (shown.equipped || shown.dropped),
        ),
        ("unnoted", item.note.is_empty() && !shown.note.is_empty()),
    ];
    for (word, _) in states.into_iter().filter(|(_, is)| *is) {
        pairs.text("is", word);
    }
    if let Some(seconds) = item.seconds_left {
        pairs.text("seconds_left", &seconds.to_string());
    }
    for (name, figure) in item.figures.iter() {
        pairs.figure(name, figure);
    }
    for tag in &item.tags {
        pairs.text("tag", tag);
    }
    if shown.note != item.note {
        pairs.text("note", &item.note);
    }
    for (part, text) in item.secret.parts() {
        pairs.text(part.key(), text);
    }
    let cell = pairs.cell();
    format!(
        "{line} {}",
        comment(if cell.is_empty() { "is=plain" } else { &cell })
    )
}

/// Whether an item would follow no entry of the catalogue, unless its comment said otherwise.
fn is_custom(rules: &Rules, item: &Item) -> bool {
    item.like.is_none() && rules.catalogue.get(&item.name).is_none() && !is_coin(rules, item)
}

/// What a line shows: `3 × Name (facts) — note`. Its amounts were worked out, and are not read.
fn as_shown(text: &str) -> Item {
    let (text, note) = text.split_once(" — ").unwrap_or((text, ""));
    let (counted, facts) = text.split_once(" (").unwrap_or((text, ""));
    let (count, name) = counted.split_once(' ').unwrap_or_default();
    let mut item = match count.replace(',', "").parse() {
        Ok(count) => Item::new(name.trim_start_matches("× "), count),
        Err(_) => Item::new(counted, 1),
    };
    let says = |position: Position| {
        facts
            .split(['(', ',', ')'])
            .any(|fact| fact.trim() == position.word())
    };
    (item.equipped, item.dropped) = (says(Position::Equipped), says(Position::Dropped));
    item.note = note.to_string();
    item
}

/// A line that someone has added by hand is a typed list, and so may be several things.
pub fn read(rules: &Rules, line: &str) -> Result<Vec<Item>, Refusal> {
    let (text, comment) = split_comment(line);
    let text = plain_text(text);
    let mut item = as_shown(&text);
    if comment.is_empty() && is_custom(rules, &item) {
        let typed = if text.contains(" lb") || text.contains(" — ") {
            pieces(&item.name, item.count)
        } else {
            text
        };
        let list = List::parse(rules, &typed, &[])?;
        let placed = |one: &Item| Item {
            equipped: item.equipped,
            dropped: item.dropped,
            note: if one.note.is_empty() {
                item.note.clone()
            } else {
                one.note.clone()
            },
            ..one.clone()
        };
        return Ok(list.items().map(placed).collect());
    }
    let mut custom = None;
    for pair in pairs::read(&comment) {
        match (pair.bare_key(), pair.text.as_str()) {
            (Some("name"), _) => item.name = pair.text,
            (Some("count"), count) => item.count = count.parse().unwrap_or(item.count),
            (Some("like"), _) => item.like = Some(pair.text),
            (Some("tag"), _) => item.tags.push(pair.text),
            (Some("note"), _) => item.note = pair.text,
            (Some("seconds_left"), seconds) => item.seconds_left = seconds.parse().ok(),
            (Some("is"), word @ ("custom" | "linked")) => custom = Some(word == "custom"),
            (Some("is"), "lit") => item.lit = true,
            (Some("is"), "equipped") => item.equipped = true,
            (Some("is"), "loose") => (item.equipped, item.dropped) = (false, false),
            (Some("is"), "unnoted") => item.note.clear(),
            (Some("is"), _) => {}
            (key, _) => match key.and_then(SecretPart::from_key) {
                Some(part) => item.secret.set(part, pair.text),
                None => drop(item.figures.insert(pair.key, pair.figure)),
            },
        }
    }
    item.custom = custom.unwrap_or(is_custom(rules, &item));
    clean_name(&item.name)?;
    parse_count(Some(item.count.into()), &item.name)?;
    Ok(vec![item])
}
