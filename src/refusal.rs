//! Why something was not done, and the way out.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::model::{Arithmetic, Problem};
use crate::rules::{Breach, Fault, Tense};
use crate::text::join;

/// Why something was not done. Whoever gets one can rely on it that nothing has changed.
///
/// It displays as its message alone: each front end words the [`Remedy`] in its own terms, as a
/// flag or a key. What a caller acts on is typed, and nobody reads a sentence back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub cause: Cause,
    pub message: String,
    pub remedy: Option<Remedy>,
    /// What the change would make worse, where the cause is a hard limit.
    #[serde(skip)]
    pub troubles: Vec<Trouble>,
}

/// The sorts of refusal that a caller would treat differently. JSON has them under these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The line is no command.
    Malformed,
    /// No party, carrier, item or rule set has that name.
    NotFound,
    /// The name fits more than one.
    Ambiguous,
    /// The party has changed since the request was made for it.
    Stale,
    /// It is not this actor's to do.
    NotAllowed,
    /// It would break a hard limit, or make a broken one worse.
    OverLimit,
    /// There are too few coins, pieces or charges.
    NotEnough,
    /// A file has a mistake, or cannot be opened.
    Unreadable,
    /// The change was sound, and could not be written.
    NotSaved,
    /// The host of the party cannot be reached, or is too busy.
    Unreachable,
    /// The request makes no sense for the party as it is, for a reason that the message gives.
    Invalid,
}

/// A way out that the shell and the app offer differently.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remedy {
    /// Insist.
    Overrule,
    /// Move the gear first, or remove it too.
    RemoveContents,
    /// Drop the carrier's packs, if no one item was meant.
    DropPacks,
    /// Say what it sells for.
    NamePrice { example: String },
    /// Give a figure of one's own for a day's miles.
    GiveMiles,
    /// Say what draws a vehicle.
    NameTeam,
    /// Leave the shares in the stash.
    Bank,
    /// Have someone else pay.
    NamePayer,
    /// Say who here gets what is imported.
    NameRecipient,
    /// Have what is imported replace its earlier copy.
    Update,
    /// Say which folder has the party.
    NameFolder,
    /// Make a party there, or name the folder that has one.
    MakeParty,
}

/// Something that a change makes worse on one carrier's sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Trouble {
    pub who: String,
    pub kind: TroubleKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TroubleKind {
    Breach(Breach),
    /// The sheet had no error before.
    NewError(String),
    /// The carrier gains gear, and its sheet has no limits to hold that against.
    Unchecked(Fault),
}

impl Trouble {
    pub fn sentence(&self, tense: Tense) -> String {
        let who = &self.who;
        match &self.kind {
            TroubleKind::Breach(breach) => breach.sentence(who, tense),
            TroubleKind::NewError(error) => {
                let has = tense.choose("has", "would have");
                format!("{who}'s sheet {has} an error: {error}")
            }
            TroubleKind::Unchecked(fault) => format!("{who}'s limits cannot be checked: {fault}"),
        }
    }
}

impl Refusal {
    pub fn new(message: impl Into<String>) -> Self {
        Self::because(Cause::Invalid, message)
    }

    pub fn because(cause: Cause, message: impl Into<String>) -> Self {
        Self {
            cause,
            message: message.into(),
            remedy: None,
            troubles: Vec::new(),
        }
    }

    /// What was selected on screen, or planned for, has changed since.
    pub fn stale() -> Self {
        let message = "That was changed or removed elsewhere just now. Look again and retry.";
        Self::because(Cause::Stale, message)
    }

    /// An item that a command had found is not there when it is needed.
    pub fn item_gone() -> Self {
        let message = "That item is no longer there. Look again and retry.";
        Self::because(Cause::Stale, message)
    }

    pub fn over_limits(troubles: Vec<Trouble>) -> Self {
        let sentences = troubles.iter().map(|one| one.sentence(Tense::Would));
        Self {
            cause: Cause::OverLimit,
            message: join(sentences, " "),
            remedy: Some(Remedy::Overrule),
            troubles,
        }
    }

    pub fn with_remedy(self, remedy: Remedy) -> Self {
        Self {
            remedy: Some(remedy),
            ..self
        }
    }

    pub fn overrulable(self) -> Self {
        self.with_remedy(Remedy::Overrule)
    }

    pub fn is_overrulable(&self) -> bool {
        self.remedy == Some(Remedy::Overrule)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::new(fault.to_string())
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::because(Cause::Unreadable, problem.to_string())
    }
}

impl From<Arithmetic> for Refusal {
    fn from(error: Arithmetic) -> Self {
        Self::new(format!(
            "That cannot be done: {error}. Use smaller figures."
        ))
    }
}
