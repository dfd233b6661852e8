//! Answers in words, for the shell and for the app's pages. Each is a list of lines.

mod catalogue;
mod find;
pub mod json;
mod ledger;
mod outcome;
mod party;
mod sheet;

pub use catalogue::{catalogue, figures};
pub use find::{Found, find};
pub use ledger::ledger;
pub use outcome::{effects, gist, outcome, plan};
pub use party::{Summary, pace_line, party};
pub use sheet::{fill, item_facts, item_label, sheet, standing, title, wealth};

use crate::campaign::{Findings, LogLine};
use crate::rules::{State, built_in_ids};
use crate::text::{columns, counted, join};

pub fn rules(state: &State) -> Vec<String> {
    let (rules, set) = (&state.rules, &state.rules.set);
    let house = match (set.has_house_rules(), state.party.house_rules.is_some()) {
        (true, _) => ", with the party's rules.ron",
        (false, true) => ", with the party's rules.ron set aside",
        (false, false) => "",
    };
    let mut lines = vec![
        format!("{} ({}){house}", set.name, set.id),
        set.about.clone(),
    ];
    let mut rows = Vec::new();
    for ((name, option), chosen) in set.options.iter().zip(&rules.options) {
        let row = |(choice, about): (&String, &String)| {
            vec![
                if choice == chosen { "▸" } else { " " }.to_string(),
                format!("{name}={choice}"),
                about.clone(),
            ]
        };
        rows.extend(option.choices.iter().map(row));
    }
    lines.extend(columns(&rows, "<<<"));
    lines.push(format!("Kinds: {}.", join(set.kinds.keys(), ", ")));
    lines.push(format!(
        "Stats: {}.",
        join(set.stats().map(|stat| &stat.name), ", ")
    ));
    lines.push(format!("Rule sets: {}.", join(built_in_ids(), ", ")));
    lines.extend(set.notice.clone());
    lines.retain(|line| !line.is_empty());
    lines
}

pub fn log(lines: &[LogLine]) -> Vec<String> {
    if lines.is_empty() {
        return vec!["Nothing has changed yet.".to_string()];
    }
    lines
        .iter()
        .map(|line| {
            format!(
                "{}  {}{}",
                line.clock,
                if line.undone { "(undone) " } else { "" },
                line.said
            )
        })
        .collect()
}

pub fn findings(findings: &Findings) -> Vec<String> {
    let errors = findings
        .errors
        .iter()
        .map(|problem| format!("error: {problem}"));
    let notes = findings
        .notes
        .iter()
        .map(|problem| format!("note: {}", problem.headline()));
    let mut lines: Vec<String> = errors
        .chain(notes)
        .flat_map(|text| text.lines().map(str::to_string).collect::<Vec<_>>())
        .collect();
    let errors = if findings.errors.is_empty() {
        "no errors".to_string()
    } else {
        counted(findings.errors.len(), "error")
    };
    lines.push(format!(
        "Read {}: {errors}.",
        counted(findings.files, "file")
    ));
    lines
}
