//! Notes of many lines, read in full and changed in the user's own editor.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;

use super::editor;
use crate::campaign::{Campaign, Mode};
use crate::command::{self, Command, Outcome};
use crate::format;
use crate::refusal::Refusal;
use crate::rules::State;
use crate::store;
use crate::words::{Setting, Target};

const UNCHANGED: &str = "The note is as it was.";

pub fn read<'a>(state: &'a State, path: &Target) -> Result<&'a str, Refusal> {
    let spot = path.find(&state.party, &state.rules)?;
    let carrier = &state.party.carriers[spot.carrier];
    let item = spot.item.and_then(|id| carrier.item(id));
    Ok(item.map_or(&carrier.note, |item| &item.note))
}

/// No lock is held while the editor is open. If what was written there cannot be saved, its file
/// is kept, and the refusal says where.
pub fn edit(campaign: &mut Campaign, path: &Target, mode: Mode) -> Result<Outcome, Refusal> {
    let state = campaign.sound_state()?;
    // By the time that the editor closes, the path might lead to something else.
    let spot = path.find(&state.party, &state.rules)?;
    let owner = Target::from(spot.item.unwrap_or(state.party.carriers[spot.carrier].id));
    let before = read(state, &owner)?.to_string();
    let file = scratch_file(&before)
        .map_err(|error| format!("No file could be made for the editor: {error}."))?;

    let saved = editor::open(&file)
        .map_err(Refusal::from)
        .and_then(|()| written_in(&file))
        .and_then(|after| {
            campaign.change(mode, |state| replace(state, owner, &before, after, mode))
        });
    saved.map_err(|refusal| {
        if !fs::read(&file).is_ok_and(|bytes| bytes != before.as_bytes()) {
            return format!("{refusal} Nothing was saved.").into();
        }
        let mut file = file;
        file.disable_cleanup(true);
        format!(
            "{refusal} Nothing was saved. What you wrote is in\n{}",
            file.display()
        )
        .into()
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

/// `before` is the note as the editor was given it, and `state` is the party as it is now.
fn replace(
    state: &State,
    owner: Target,
    before: &str,
    after: String,
    mode: Mode,
) -> Result<Outcome, Refusal> {
    if after == before.trim_end() {
        return Ok(Outcome::between(
            state,
            state.clone(),
            UNCHANGED.to_string(),
        ));
    }
    if read(state, &owner) != Ok(before) {
        let cause = "The note, or what it is on, was changed elsewhere while the editor was open.";
        return Err(Refusal::new(cause));
    }
    let set = Command::Set {
        path: owner,
        keys: vec![Setting::new("note", after)],
    };
    command::apply(state, &[set], mode.force)
}
