//! The rule set in force, and what can be chosen in it.

use crate::rules::{Rules, Shown, about, built_in_ids};
use crate::state::State;
use crate::text::{columns, join};

pub fn rules(state: &State) -> Vec<String> {
    let set = &state.rules.set;
    let house = if set.has_house_rules() {
        ", with the party's rules.ron"
    } else if state.party.house_rules.is_some() {
        ", with the party's rules.ron set aside"
    } else {
        ""
    };
    let mut lines = vec![
        format!("{} ({}){house}", set.name, set.id),
        set.about.clone(),
    ];
    lines.extend(options(&state.rules));
    let stats = set
        .stats()
        .filter(|stat| stat.shown != Shown::Hidden)
        .map(|stat| &stat.name);
    lines.push(format!("Kinds: {}.", join(set.kinds.keys(), ", ")));
    if set.class_names().next().is_some() {
        lines.push(format!("Classes: {}.", join(set.class_names(), ", ")));
    }
    if !set.road.terrains.is_empty() {
        lines.push(format!(
            "Terrains: {}.",
            join(set.road.terrains.keys(), ", ")
        ));
    }
    if !set.road.wages.is_empty() {
        lines.push(format!("Wages: {}.", join(set.road.wages.keys(), ", ")));
    }
    lines.push(format!("Stats: {}.", join(stats, ", ")));
    lines.extend(set.notice.clone());
    lines.retain(|line| !line.is_empty());
    lines.push(String::new());
    lines.extend(games());
    lines
}

/// Lists the built-in games, one to a line.
pub fn games() -> Vec<String> {
    let rows: Vec<Vec<String>> = built_in_ids()
        .map(|id| vec![format!("  {id}"), about(id)])
        .collect();
    let mut lines = vec!["Rule sets:".to_string()];
    lines.extend(columns(&rows, "<<"));
    lines
}

/// Returns a line for each choice of each option, with a mark on those in force.
fn options(rules: &Rules) -> Vec<String> {
    let mut rows = Vec::new();
    for ((name, option), chosen) in rules.set.options.iter().zip(&rules.options) {
        for (choice, about) in &option.choices {
            let mark = if choice == chosen { "▸" } else { " " };
            rows.push(vec![
                mark.to_string(),
                format!("{name}={choice}"),
                about.clone(),
            ]);
        }
    }
    columns(&rows, "<<<")
}
