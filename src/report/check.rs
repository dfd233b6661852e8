//! What `check` finds wrong in a party's files.

use crate::campaign::Findings;
use crate::text::counted;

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
