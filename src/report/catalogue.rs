//! What can be added.

use crate::model::Item;
use crate::rules::{Known, Rules, names};
use crate::text::{columns, join};

/// One piece's figures in the rule set's columns, and its value, each with its unit.
pub fn figures(rules: &Rules, item: &Item) -> Vec<String> {
    let one = Item {
        count: 1,
        ..item.clone()
    };
    let mut cells: Vec<String> = rules
        .cells(&one)
        .into_iter()
        .map(|(title, cell)| format!("{cell} {}", title.to_lowercase()))
        .collect();
    let worth = rules.describe(&one, |load| load.worth(0).ok().flatten());
    cells.push(
        worth
            .map(|worth| rules.set.coinage.show(worth))
            .unwrap_or_default(),
    );
    cells
}

pub fn catalogue(rules: &Rules, entries: &[&Known]) -> Vec<String> {
    let estimated = &rules.catalogue.estimated;
    let row = |known: &&Known| {
        let ours: Vec<&String> = known
            .entry
            .ours
            .iter()
            .filter(|figure| !estimated.contains(figure))
            .collect();
        let item = Item::new(known.name(), 1);
        let holds = known
            .entry
            .figures
            .get(names::HOLDS_WEIGHT)
            .map(|pounds| format!("holds {pounds} lb"));
        let remarks = [
            known.entry.kit.clone(),
            holds,
            known.own.then(|| "the party's own".to_string()),
            (!ours.is_empty()).then(|| format!("estimated {}", join(ours, ", "))),
            (!known.entry.aliases.is_empty())
                .then(|| format!("also {}", join(known.entry.aliases.iter().take(3), ", "))),
        ];
        [known.name().to_string()]
            .into_iter()
            .chain(figures(rules, &item))
            .chain([join(remarks.into_iter().flatten(), "; ")])
            .collect()
    };
    let rows: Vec<Vec<String>> = entries.iter().map(row).collect();
    let figures = rows.first().map_or(0, |row| row.len() - 2);
    let mut lines = columns(&rows, &format!("<{}", ">".repeat(figures)));
    let shown: Vec<&String> = estimated
        .iter()
        .filter(|figure| rules.set.used_fields().any(|field| field.name == **figure))
        .collect();
    if !shown.is_empty() {
        lines.push(format!(
            "packmule's own estimates in every entry: {}.",
            join(shown, ", ")
        ));
    }
    lines
}
