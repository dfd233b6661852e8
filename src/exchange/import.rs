//! Finds out what a file is, and has it read.

use std::sync::Arc;

use super::line_report::{Fate, SourceLine, Wishes};
use super::notes::{self, NoteFile};
use super::recipient::{Addressing, Imported};
use super::source::{FileContents, ImportFile};
use super::tools;
use crate::campaign::migrated;
use crate::command::Command;
use crate::format::{CarrierFile, Document};
use crate::model::{Carrier, Ledger};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::state::State;
use crate::text::counted;

/// A file as it was read. One that cannot be read at all is a refusal instead.
pub struct Import {
    /// The command that imports the file, or a refusal that the user's wishes could lift.
    pub command: Result<Command, Refusal>,
    pub lines: Vec<SourceLine>,
}

/// Reads a file. Its contents decide how it is read, more than its name does.
pub fn import(
    state: &State,
    file: &ImportFile,
    addressing: Addressing<'_>,
    wishes: &Wishes,
) -> Result<Import, Refusal> {
    let rules = &state.rules;
    let source = &file.name;
    let imported = match &file.contents {
        FileContents::Workbook(sheets) => {
            let document = NoteFile::from_workbook(rules, source, sheets)?;
            notes::read(state, document, addressing, wishes)?
        }
        FileContents::Text(text) => {
            if let Some(json) = tools::json_in(text) {
                tools::read(rules, source, json)?.addressed(addressing, wishes)
            } else if is_carrier_file(file, text) {
                read_carrier_file(&state.rules, source, text)?.addressed(addressing, wishes)
            } else {
                let document = NoteFile::from_text(rules, file, text)?;
                notes::read(state, document, addressing, wishes)?
            }
        }
    };
    Ok(conclude(source, imported))
}

fn conclude(source: &str, imported: Imported) -> Import {
    let Imported {
        deliveries,
        mut notes,
        lines,
    } = imported;
    let passed_over = lines.iter().filter(|line| line.is_passed_over()).count();
    if passed_over > 0 {
        notes.push(format!("Passed over {}.", counted(passed_over, "line")));
    }
    let command = refuse_faults(&lines)
        .and(deliveries)
        .and_then(|deliveries| {
            if deliveries.is_empty() {
                let mut cause = vec![format!("{source} has no gear in it.")];
                cause.extend(super::line_report::in_words(&lines));
                return Err(cause.join("\n").into());
            }
            Ok(Command::Import {
                source: source.to_string(),
                deliveries,
                notes,
            })
        });
    Import { command, lines }
}

/// Names every fault at once, so that one round of mending will do.
fn refuse_faults(lines: &[SourceLine]) -> Result<(), Refusal> {
    let mut all = Vec::new();
    for line in lines {
        if let Fate::Faulty(faults) = &line.fate {
            all.extend_from_slice(faults);
        }
    }
    if all.is_empty() {
        return Ok(());
    }
    Err(format!("{}\nNothing was imported.", all.join("\n")).into())
}

fn is_carrier_file(file: &ImportFile, text: &str) -> bool {
    // A save opens with its record or with a comment. One with a mistake must still be known for
    // a save, since as notes it would have its secrets quoted.
    let has_field = ["kind:", "items:", "name: \""]
        .iter()
        .any(|field| text.contains(field));
    let opens_as_save = text.trim_start().starts_with(['(', '/']) && has_field;
    let looks_saved = opens_as_save || text.contains("(name: \"");
    file.ends_with(&[".ron"]) || looks_saved
}

fn read_carrier_file(rules: &Rules, source: &str, text: &str) -> Result<tools::Newcomer, Refusal> {
    let saved = Arc::unwrap_or_clone(migrated(&CarrierFile::read(source, text)?, rules));
    // The carrier's mount and its part of the ledger belong to the other party.
    Ok(tools::Newcomer::new(Carrier {
        riding: None,
        is_hitched: false,
        co_bearers: Vec::new(),
        ledger: Ledger::default(),
        rested: None,
        ..saved
    }))
}
