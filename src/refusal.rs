//! Why something was not done, and the way out.

use std::fmt;

use crate::model::{Arithmetic, Problem};
use crate::rules::{Breach, Fault, Tense};
use crate::text::join;

/// Why something was not done. Whoever gets one can rely on it that nothing has changed.
///
/// It displays as its cause alone: each front end words the [`Remedy`] in its own terms, as a flag
/// or a key. What a caller acts on is typed, and nobody reads a sentence back.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub cause: Cause,
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The change would make these worse.
    OverLimits(Vec<Trouble>),
    /// Anything that no caller inspects, in sentences.
    Other(String),
}

/// A way out that the shell and the app offer differently.
#[derive(Clone, Debug, PartialEq)]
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
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            cause: Cause::Other(cause.into()),
            remedy: None,
        }
    }

    /// What was selected on screen, or planned for, has changed since.
    pub fn stale() -> Self {
        Self::new("That was changed or removed elsewhere just now. Look again and retry.")
    }

    /// An item that a command had found is not there when it is needed.
    pub fn item_gone() -> Self {
        Self::new("That item is no longer there. Look again and retry.")
    }

    pub fn over_limits(troubles: Vec<Trouble>) -> Self {
        Self {
            cause: Cause::OverLimits(troubles),
            remedy: Some(Remedy::Overrule),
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
        match &self.cause {
            Cause::OverLimits(troubles) => {
                let sentences = troubles
                    .iter()
                    .map(|trouble| trouble.sentence(Tense::Would));
                f.write_str(&join(sentences, " "))
            }
            Cause::Other(sentences) => f.write_str(sentences),
        }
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
        Self::new(problem.to_string())
    }
}

impl From<Arithmetic> for Refusal {
    fn from(error: Arithmetic) -> Self {
        Self::new(format!(
            "That cannot be done: {error}. Use smaller figures."
        ))
    }
}
