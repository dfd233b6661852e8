//! The one way that a front end reaches a party, wherever that party is kept.
//!
//! It is narrow on purpose. Whatever only reads, such as a sheet, a plan, a preview or an export,
//! is worked out from the [`PartyView`], and so cannot show more than the viewer may know.

use serde::{Deserialize, Serialize};

use super::check::Findings;
use super::log::LogLine;
use super::view::PartyView;
use crate::command::{Command, Mode, Outcome};
use crate::model::Viewer;
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::state::State;
use crate::store::Folder;

pub trait OpenParty {
    /// The party as it was when it was last read or changed here.
    fn view(&self) -> &PartyView;

    /// The party's folder, which only the GM has.
    fn own_folder(&self) -> Option<&Folder>;

    /// The view's state with the hidden carriers that these name in full, if they name any. Only the
    /// GM is ever given one.
    fn view_naming(&self, targets: &[Target]) -> Option<State>;

    /// Changes who is looking, for every later view too.
    fn show_to(&mut self, viewer: Viewer) -> Result<(), Refusal>;

    /// Takes in what others have changed. Returns whether there was anything.
    fn refresh(&mut self) -> bool;

    /// Makes all of the change or none of it. Either way the view is then up to date.
    fn change(&mut self, change: &Change, mode: Mode) -> Result<Outcome, Refusal>;

    /// The changes that the viewer may know of, oldest first.
    fn log(&self) -> Result<Vec<LogLine>, Refusal>;

    /// What is wrong or unused in the party's files.
    fn check(&self) -> Result<Findings, Refusal>;
}

/// One step of the history.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Change {
    /// They act on the party as it is when they arrive.
    Commands(Vec<Command>),
    /// Commands that were worked out from a view, as a plan's are. They are refused as stale unless
    /// the party is still at that view's revision.
    Prepared {
        commands: Vec<Command>,
        revision: u64,
        /// It is said in place of the commands' own sentences, which go only to the log.
        headline: Option<String>,
    },
    Undo,
    Redo,
}
