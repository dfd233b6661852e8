//! The catalogue of gear as a table.

use crate::model::Item;
use crate::rules::{Known, Rules, names};
use crate::text::{columns, join};

/// Of an entry's other names, this many are shown.
const MOST_ALIASES: usize = 3;

/// Returns one piece's figures in the rule set's columns, and its value, each with its unit.
pub fn figures(rules: &Rules, item: &Item) -> Vec<String> {
    let one = Item {
        count: 1,
        ..item.clone()
    };
    let mut cells = Vec::new();
    for (title, cell) in rules.cells(&one) {
        cells.push(cell.with_unit(title));
    }
    match rules.describe(&one, |load| load.worth(0)) {
        Ok(Some(worth)) => cells.push(rules.set.coinage.show(worth)),
        _ => cells.push(String::new()),
    }
    cells
}

pub fn catalogue(rules: &Rules, entries: &[&Known]) -> Vec<String> {
    let mut rows = Vec::new();
    for known in entries {
        let mut row = vec![known.name().to_string()];
        row.extend(figures(rules, &Item::new(known.name(), 1)));
        row.push(remarks(rules, known).join("; "));
        rows.push(row);
    }
    // All but the name and the remarks are figures, which stand to the right.
    let figure_count = rows.first().map_or(0, |row| row.len() - 2);
    let mut lines = columns(&rows, &format!("<{}", ">".repeat(figure_count)));

    let mut estimated = Vec::new();
    for name in &rules.catalogue.estimated {
        if rules.set.used_fields().any(|field| field.name == *name) {
            estimated.push(name);
        }
    }
    if !estimated.is_empty() {
        let estimated = join(estimated, ", ");
        lines.push(format!(
            "packmule's own estimates in every entry: {estimated}."
        ));
    }
    lines
}

fn remarks(rules: &Rules, known: &Known) -> Vec<String> {
    let entry = &known.entry;
    let mut remarks = Vec::new();
    remarks.extend(entry.kit.clone());
    if let Some(pounds) = entry.figures.get(names::HOLDS_WEIGHT) {
        remarks.push(format!("holds {pounds} lb"));
    }
    if known.own {
        remarks.push("the party's own".to_string());
    }
    // What is estimated in every entry is said once, under the table.
    let mut estimated = entry.ours.clone();
    estimated.retain(|figure| !rules.catalogue.estimated.contains(figure));
    if !estimated.is_empty() {
        remarks.push(format!("estimated {}", estimated.join(", ")));
    }
    if !entry.aliases.is_empty() {
        let aliases = entry.aliases.iter().take(MOST_ALIASES);
        remarks.push(format!("also {}", join(aliases, ", ")));
    }
    remarks
}
