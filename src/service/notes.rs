//! Notes of many lines, read in full and changed in the user's own editor.

use crate::command::Command;
use crate::refusal::Refusal;
use crate::rules::State;
use crate::words::{Setting, Target};

pub fn read<'a>(state: &'a State, path: &Target) -> Result<&'a str, Refusal> {
    let spot = path.find(&state.party, &state.rules)?;
    let carrier = &state.party.carriers[spot.carrier];
    let item = spot.item.and_then(|id| carrier.item(id));
    Ok(item.map_or(&carrier.note, |item| &item.note))
}

/// Returns once the editor has closed. No lock is held meanwhile.
pub fn in_editor(note: &str) -> Result<String, Refusal> {
    match edit::edit_with_builder(note, edit::Builder::new().suffix(".md")) {
        Ok(edited) => Ok(edited.replace("\r\n", "\n").trim_end().to_string()),
        Err(error) => Err(Refusal::new(format!(
            "The note is as it was, because the editor failed: {error}. Set EDITOR to name one."
        ))),
    }
}

pub fn replacing(path: Target, note: String) -> Command {
    Command::Set {
        path,
        keys: vec![Setting::new("note", note)],
    }
}
