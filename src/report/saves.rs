//! The party's folder: the changes in its history, and what is wrong in its files.

use crate::campaign::{Findings, LogLine};
use crate::text::counted;

pub fn log(changes: &[LogLine]) -> Vec<String> {
    if changes.is_empty() {
        return vec!["Nothing has changed yet.".to_string()];
    }
    let mut lines = Vec::new();
    for change in changes {
        let undone = if change.undone { "(undone) " } else { "" };
        lines.push(format!("{}  {undone}{}", change.clock, change.said));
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
