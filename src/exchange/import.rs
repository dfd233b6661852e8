//! Finds out what a file is, and has it read.

use std::sync::Arc;

use super::line_report::{Fate, SourceLine, Wishes};
use super::notes::{self, NoteFile};
use super::recipient::{Addressing, Imported};
use super::source::{FileContents, ImportFile};
use super::{markdown, tools};
use crate::campaign::migrated;
use crate::command::{Command, Delivery, Recipient};
use crate::format::{CarrierFile, Document};
use crate::model::{Carrier, Ledger};
use crate::parse::Target;
use crate::refusal::{Refusal, Remedy};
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
    // An update reads the file as a whole character, and only then says whom that replaces.
    let Addressing { to, usual, updates } = addressing;
    let reading = match updates {
        true => Addressing {
            to: None,
            usual: to.or(usual),
            updates,
        },
        false => addressing,
    };
    let mut imported = read(state, file, reading, wishes)?;
    imported.deliveries = imported.deliveries.and_then(|mut deliveries| {
        find_earlier_copies(state, &mut deliveries, addressing)?;
        Ok(deliveries)
    });
    Ok(conclude(&file.name, imported))
}

fn read(
    state: &State,
    file: &ImportFile,
    addressing: Addressing<'_>,
    wishes: &Wishes,
) -> Result<Imported, Refusal> {
    let (rules, source) = (&state.rules, &file.name);
    let document = match &file.contents {
        FileContents::Workbook(sheets) => NoteFile::from_workbook(rules, source, sheets)?,
        FileContents::Text(text) => {
            if let Some(json) = tools::json_in(text) {
                return Ok(tools::read(rules, source, json)?.addressed(rules, addressing, wishes));
            } else if markdown::is_export(text) {
                return markdown::read(state, source, text, addressing, wishes);
            } else if is_carrier_file(file, text) {
                return Ok(
                    read_carrier_file(rules, source, text)?.addressed(rules, addressing, wishes)
                );
            }
            NoteFile::from_text(rules, file, text)?
        }
    };
    notes::read(state, document, addressing, wishes)
}

/// A character whom the party has already replaces that one, if the user has asked for it.
fn find_earlier_copies(
    state: &State,
    deliveries: &mut [Delivery],
    addressing: Addressing<'_>,
) -> Result<(), Refusal> {
    for (place, delivery) in deliveries.iter_mut().enumerate() {
        let Recipient::New(sheet) = &delivery.to else {
            continue;
        };
        let namesake = state.party.named(&sheet.name);
        let namesake = namesake.map(|index| Target::from(state.party.carriers[index].id));
        match addressing
            .to
            .filter(|_| place == 0)
            .cloned()
            .or(namesake.clone())
        {
            Some(who) if addressing.updates => {
                delivery.to = Recipient::Replacing(who, Some(sheet.clone()))
            }
            _ if state
                .party
                .carriers
                .iter()
                .any(|one| one.name == sheet.name) =>
            {
                let message = format!("The party has someone called {} already.", sheet.name);
                return Err(Refusal::new(message).with_remedy(Remedy::Update));
            }
            _ => {}
        }
    }
    Ok(())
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
    let unsure = lines.iter().filter(|line| line.is_unsure()).count();
    if unsure > 0 {
        notes.push(format!(
            "Left out {} that may be gear.",
            counted(unsure, "line")
        ));
    }
    let command = refuse_faults(&lines)
        .and(deliveries)
        .and_then(|deliveries| {
            if deliveries.is_empty() {
                let mut cause = vec![match unsure {
                    0 => format!("No gear was found in {source}."),
                    _ => format!("Nothing in {source} is surely gear."),
                }];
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
