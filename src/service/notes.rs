//! Notes of many lines, read in full and replaced whole.

use crate::campaign::{Change, OpenParty};
use crate::command::{Command, Mode, Outcome};
use crate::parse::{Setting, Target};
use crate::refusal::{Cause, Refusal};
use crate::state::State;

pub fn read<'a>(state: &'a State, path: &Target) -> Result<&'a str, Refusal> {
    let spot = path.find(&state.party, &state.rules)?;
    let carrier = &state.party.carriers[spot.carrier];
    let item = spot.item.and_then(|id| carrier.item(id));
    Ok(item.map_or(&carrier.note, |item| &item.note))
}

/// Changes the note from `before` to `after`, unless someone else has changed it meanwhile.
pub fn replace(
    party: &mut dyn OpenParty,
    owner: &Target,
    before: &str,
    after: &str,
    mode: Mode,
) -> Result<Outcome, Refusal> {
    party.refresh();
    super::dispatch::until_fresh(party, |party| {
        let view = super::view_for(party, std::slice::from_ref(owner));
        let state = view.sound_state()?;
        if after == before.trim_end() {
            let said = "The note is as it was.".to_string();
            return Ok(Outcome::between(state, state.clone(), said));
        }
        if read(state, owner) != Ok(before) {
            let message =
                "The note, or what it is on, was changed elsewhere while the editor was open.";
            return Err(Refusal::because(Cause::Stale, message));
        }
        let set = Command::Set {
            path: owner.clone(),
            keys: vec![Setting::new("note", after)],
        };
        let prepared = Change::Prepared {
            commands: vec![set],
            revision: view.revision,
            headline: None,
        };
        party.change(&prepared, mode)
    })
}
