//! The party's folder: the changes in its history, and what is wrong in its files.

use crate::campaign::{Findings, KnownParty, LogLine};
use crate::model::span;
use crate::text::{columns, counted};

/// What the log calls whoever is no player.
pub const GM: &str = "GM";

/// Lines say who acted only once a player has, since until then it is always the GM.
pub fn log(changes: &[LogLine]) -> Vec<String> {
    if changes.is_empty() {
        return vec!["Nothing has changed yet.".to_string()];
    }
    let mut lines = Vec::new();
    let has_players = changes.iter().any(|change| change.by.is_some());
    let are_alike = |a: &LogLine, b: &LogLine| {
        a.idle_seconds.is_some() && b.idle_seconds.is_some() && a.undone == b.undone
    };
    for run in changes.chunk_by(are_alike) {
        let last = &run[run.len() - 1];
        let undone = if last.undone { "(undone) " } else { "" };
        let seconds = run
            .iter()
            .filter_map(|step| step.idle_seconds)
            .fold(0, u64::saturating_add);
        let said = match run.len() {
            1 => &last.said,
            steps => &format!("{} passed, in {steps} steps.", span(seconds)),
        };
        let by = match has_players {
            true => format!("[{}] ", last.by.as_deref().unwrap_or(GM)),
            false => String::new(),
        };
        lines.push(format!("{}  {by}{undone}{said}", last.clock));
    }
    lines
}

pub fn findings(findings: &Findings) -> Vec<String> {
    // A problem may take several lines, to quote the file.
    let mut lines = Vec::new();
    for problem in &findings.errors {
        lines.extend(format!("error: {problem}").lines().map(String::from));
    }
    for problem in &findings.notes {
        let note = format!("note: {}", problem.headline());
        lines.extend(note.lines().map(String::from));
    }
    let files = counted(findings.files, "file");
    let errors = match findings.errors.len() {
        0 => "no errors".to_string(),
        count => counted(count, "error"),
    };
    lines.push(format!("Read {files}: {errors}."));
    lines
}

pub fn parties(parties: &[KnownParty]) -> Vec<String> {
    if parties.is_empty() {
        return vec!["There are no parties yet. `packmule` or `packmule init` makes one.".into()];
    }
    let cells = |party: &KnownParty| {
        let folder = party.folder.path().display().to_string();
        vec![party.name.clone(), party.rules.clone(), folder]
    };
    columns(&parties.iter().map(cells).collect::<Vec<_>>(), "<<<")
}
