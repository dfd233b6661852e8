//! What is asked of a command whatever its handler does.

use super::Command;
use super::draft::Draft;
use crate::model::Party;
use crate::refusal::Refusal;
use crate::text::listed;

impl Draft<'_> {
    pub(super) fn guard(&mut self, command: &Command) -> Result<(), Refusal> {
        if !self.is_exempt_from_limits(command) {
            self.checked = true;
        }
        if acts_on_everyone(command) && !self.force {
            require_everyone(&self.party)?;
        }
        Ok(())
    }

    /// Of a carrier whose kind these rules lack, there is no telling whether it eats or shares.
    pub(super) fn require_known_kinds(&self, because: &str) -> Result<(), Refusal> {
        let unknown = self
            .present()
            .into_iter()
            .find(|&carrier| self.role(carrier).is_none());
        match unknown.map(|carrier| self.carrier(carrier)) {
            Some(carrier) if !self.force => Err(Refusal::new(format!(
                "{} {because}, and {} has no kind `{}`. Set another `kind`, or `away=true`.",
                carrier.name, self.rules.set.name, carrier.kind
            ))
            .overrulable()),
            _ => Ok(()),
        }
    }

    /// Every command is held to the hard limits unless it is listed here. These record what has
    /// happened in the game or elsewhere, so a sheet that they put over a limit is only flagged.
    fn is_exempt_from_limits(&self, command: &Command) -> bool {
        match command {
            Command::Set { path, .. } => self.find_carrier(path).is_ok(),
            Command::New { .. }
            | Command::Damage { .. }
            | Command::Heal { .. }
            | Command::Pass { .. }
            | Command::Party { .. }
            | Command::Rules { .. }
            | Command::Import { .. }
            | Command::CloseLedger => true,
            _ => false,
        }
    }
}

/// Whether a carrier that cannot be read would miss out on it for good.
fn acts_on_everyone(command: &Command) -> bool {
    matches!(
        command,
        Command::Pass { .. }
            | Command::Share { .. }
            | Command::Leave { .. }
            | Command::Remember { .. }
            | Command::CloseLedger
            | Command::Drop { path: None, .. }
            | Command::Pickup { path: None, .. }
    )
}

pub fn require_everyone(party: &Party) -> Result<(), Refusal> {
    let Some(first) = party.unread.first() else {
        return Ok(());
    };
    let files = listed(
        party.unread.iter().map(|unread| &unread.problem.file),
        "and",
    );
    let message = format!(
        "That is for the whole party, and would leave out {files}. Mend this first: {}",
        first.problem.headline()
    );
    Err(Refusal::new(message).overrulable())
}
