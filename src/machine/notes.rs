//! Changing a note in the user's own editor.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;

use super::editor;
use crate::campaign::OpenParty;
use crate::command::{Mode, Outcome};
use crate::format;
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::service::notes::{read, replace};
use crate::service::view_for;
use crate::store;

/// No lock is held while the editor is open. If what was written there cannot be saved, its file
/// is kept, and the refusal says where.
pub fn edit_note(party: &mut dyn OpenParty, path: &Target, mode: Mode) -> Result<Outcome, Refusal> {
    let view = view_for(party, std::slice::from_ref(path));
    let state = view.sound_state()?;
    // By the time that the editor closes, the path might lead to something else.
    let spot = path.find(&state.party, &state.rules)?;
    let owner = Target::from(spot.item.unwrap_or(state.party.carriers[spot.carrier].id));
    let before = read(state, &owner)?.to_string();
    let file = scratch_file(&before)
        .map_err(|error| format!("No file could be made for the editor: {error}."))?;

    let saved = editor::open(&file)
        .map_err(Refusal::from)
        .and_then(|()| written_in(&file))
        .and_then(|after| replace(party, &owner, &before, &after, mode));
    saved.map_err(|refusal| {
        let mut message = format!("{refusal} Nothing was saved.");
        if fs::read(&file).is_ok_and(|bytes| bytes != before.as_bytes()) {
            let mut file = file;
            file.disable_cleanup(true);
            message += &format!(" What you wrote is in\n{}", file.display());
        }
        Refusal {
            message,
            remedy: None,
            ..refusal
        }
    })
}

fn scratch_file(note: &str) -> io::Result<TempPath> {
    let mut file = tempfile::Builder::new()
        .prefix("note-")
        .suffix(".md")
        .tempfile()?;
    file.write_all(note.as_bytes())?;
    Ok(file.into_temp_path())
}

fn written_in(file: &Path) -> Result<String, Refusal> {
    let bytes = store::read_limited(file)
        .map_err(|error| format!("The editor's file cannot be read: {error}."))?;
    Ok(format::decode("The editor's file", &bytes)?
        .trim_end()
        .to_string())
}
