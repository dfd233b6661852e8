//! Conditions that several commands require before they act.

use super::draft::Draft;
use crate::limits;
use crate::model::{Num, Party};
use crate::refusal::Refusal;
use crate::text::listed;

/// Refuses if any carrier's file could not be read.
pub fn require_everyone(party: &Party) -> Result<(), Refusal> {
    let Some(first) = party.unread.first() else {
        return Ok(());
    };
    let files = party.unread.iter().map(|unread| &unread.problem.file);
    let message = format!(
        "That is for the whole party, and would leave out {}. Mend this first: {}",
        listed(files, "and"),
        first.problem.headline()
    );
    Err(Refusal::new(message).overrulable())
}

/// Refuses if these rules lack a carrier's kind, since what is due to that carrier is unknown.
/// `because` follows its name in the refusal: "may be owed a share".
pub(super) fn require_known_kinds(draft: &Draft, because: &str) -> Result<(), Refusal> {
    if draft.force {
        return Ok(());
    }
    for index in draft.present() {
        if draft.role(index).is_none() {
            let carrier = draft.carrier(index);
            let message = format!(
                "{} {because}, and {} has no kind `{}`. Set another `kind`, or `away=true`.",
                carrier.name, draft.rules.set.name, carrier.kind
            );
            return Err(Refusal::new(message).overrulable());
        }
    }
    Ok(())
}

/// Refuses containers that would make more rows than a carrier can have.
pub(super) fn require_rows(rows: u64) -> Result<(), Refusal> {
    let most = limits::ROWS as u64;
    if rows > most {
        return Err(Refusal::new(format!(
            "Each container is a row of its own, and a carrier can have {} rows at most.",
            Num::from(most)
        )));
    }
    Ok(())
}

pub(super) fn require_up(draft: &Draft, index: usize) -> Result<(), Refusal> {
    let vitality = draft.vitality(index);
    if vitality.is_fallen() && !draft.force {
        let cause = format!(
            "{} is {}, and picks nothing up.",
            draft.name(index),
            vitality.word()
        );
        return Err(Refusal::new(cause).overrulable());
    }
    Ok(())
}
