//! What every reader makes of a file, and whom it goes to.

use super::line_report::SourceLine;
use crate::command::{Delivery, Recipient};
use crate::parse::Target;
use crate::refusal::{Refusal, Remedy};
use crate::state::State;

/// A file that has been read.
pub struct Imported {
    /// One delivery for each carrier.
    pub deliveries: Result<Vec<Delivery>, Refusal>,
    /// What the user should know of how it was read.
    pub notes: Vec<String>,
    pub lines: Vec<SourceLine>,
}

/// What is known of the recipient, apart from what the file says.
#[derive(Clone, Copy, Default)]
pub struct Addressing<'a> {
    /// Where the user sent the gear. It wins over a file that names one carrier.
    pub to: Option<&'a Target>,
    /// Who gets gear that is sent nowhere and names nobody.
    pub usual: Option<&'a Target>,
    /// The file is a newer copy of whoever it is for, and replaces what they have.
    pub updates: bool,
}

impl Addressing<'_> {
    /// Who gets gear that names nobody.
    pub(super) fn sole_recipient(self, state: &State) -> Result<Recipient, Refusal> {
        if let Some(target) = self.to.or(self.usual) {
            return Ok(Recipient::Here(target.clone()));
        }
        // A file that could not be read may hold a second carrier.
        if let [only] = &state.party.carriers[..]
            && state.party.unread.is_empty()
        {
            return Ok(Recipient::Here(only.id.into()));
        }
        let refusal = Refusal::new("It does not say who carries all of this.");
        Err(refusal.with_remedy(Remedy::NameRecipient))
    }
}
