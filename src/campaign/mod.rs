//! An open party. A change is: lock, read again, apply, write, unlock. So it always acts on
//! what is on the disk now, whoever wrote that, and the state here is never ahead of the disk.

mod check;
mod contents;
mod parsed;
mod revision;
mod roster;
mod start;
#[cfg(test)]
mod tests;
mod undo;

use std::io;

pub use check::Findings;
pub use start::{Seed, create, locate};
pub use undo::{Direction, LogLine};

use crate::command::Effect;
use crate::command::{self, Command, Outcome};
use crate::model::Problem;
use crate::refusal::{Refusal, Remedy};
use crate::rules::State;
use crate::store::{Finish, Folder, JournalEntry, Lock};
use contents::Contents;
use revision::Revision;

#[derive(Clone, Copy, Debug, Default)]
pub struct Mode {
    /// Overrule the hard limits.
    pub force: bool,
    /// Do everything but write.
    pub dry_run: bool,
}

pub struct Campaign {
    folder: Folder,
    contents: Contents,
    /// While `broken` is not empty this is the last good state, and is not to be shown.
    state: State,
    broken: Vec<Problem>,
    session: Option<undo::Session>,
}

fn not_read(folder: &Folder, error: &io::Error) -> Refusal {
    Refusal::new(format!(
        "The party in {} could not be read: {error}.",
        folder.path().display()
    ))
}

fn not_saved(error: io::Error) -> Refusal {
    let way_out = match error.kind() {
        io::ErrorKind::Interrupted => "Try again",
        io::ErrorKind::InvalidData => {
            "It records an interrupted change. Delete it, then see whether that change took effect on everyone that it touched"
        }
        _ => "Check the folder's permissions and the disk's free space",
    };
    Refusal::new(format!(
        "Could not save, so nothing changed: {error}. {way_out}."
    ))
}

impl Campaign {
    /// Opens even if its files have mistakes; see [`Self::broken`].
    pub fn open(folder: Folder) -> Result<Self, Refusal> {
        if !folder.holds_party() {
            let cause = format!("There is no party in {}.", folder.path().display());
            return Err(Refusal::new(cause).with_remedy(Remedy::MakeParty));
        }
        let files = folder.read().map_err(|error| not_read(&folder, &error))?;
        let contents = Contents::new(files, Some(folder.history()));
        let (state, broken) = match contents.state(None) {
            Ok(state) => (state, Vec::new()),
            Err(broken) => (State::new(Seed::blank_party(), None)?, broken),
        };
        Ok(Self {
            folder,
            contents,
            state,
            broken,
            session: None,
        })
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Mistakes that stop the whole party: in its settings, its rules or its catalogue.
    pub fn broken(&self) -> &[Problem] {
        &self.broken
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// The state, if it can be trusted.
    pub fn sound_state(&self) -> Result<&State, Refusal> {
        match &self.broken[..] {
            [] => Ok(&self.state),
            broken => Err(crate::text::join(broken, "\n").into()),
        }
    }

    /// What every front end should keep in sight: files that are not counted, and riders who have
    /// lost their mount.
    pub fn warnings(&self) -> Vec<Problem> {
        let party = &self.state.party;
        let mut warnings: Vec<Problem> = party
            .unread
            .iter()
            .map(|unread| unread.problem.clone())
            .collect();
        warnings.extend(self.contents.strays());
        for (index, carrier) in party.carriers.iter().enumerate() {
            if let Some(note) = self.state.lost_mount_note(index)
                && let Some(file) = self.contents.file_of(carrier)
            {
                warnings.push(Problem::new(file, note));
            }
        }
        warnings
    }

    /// Takes in what others have written. Returns whether there was anything.
    pub fn refresh(&mut self) -> bool {
        if self
            .folder
            .glance()
            .is_ok_and(|snapshot| snapshot == self.contents.files)
        {
            return false;
        }
        match self.folder.read() {
            Ok(snapshot) => self.take_in(snapshot),
            // Someone else's commit is taking long; the next look will see it.
            Err(_) if self.folder.holds_party() => false,
            Err(_) => self.take_in(Default::default()),
        }
    }

    fn take_in(&mut self, snapshot: crate::store::Snapshot) -> bool {
        if snapshot == self.contents.files {
            return false;
        }
        self.settle(self.contents.updated(snapshot), None);
        true
    }

    fn settle(&mut self, contents: Contents, like: Option<&State>) {
        match contents.state(like.or(Some(&self.state))) {
            Ok(state) => (self.state, self.broken) = (state, Vec::new()),
            Err(broken) => self.broken = broken,
        }
        self.contents = contents;
    }

    /// Locks and reads again. A dry run takes no lock, so it works in a read-only folder.
    fn begin(&mut self, mode: Mode) -> Result<Option<Lock>, Refusal> {
        let lock = (!mode.dry_run && self.folder.holds_party())
            .then(|| self.folder.lock())
            .transpose()
            .map_err(not_saved)?;
        let snapshot = if lock.is_some() {
            self.folder.glance()
        } else {
            self.folder.read()
        };
        self.take_in(snapshot.map_err(|error| not_read(&self.folder, &error))?);
        Ok(lock)
    }

    /// All of `commands` as one undo step.
    pub fn run(&mut self, commands: &[Command], mode: Mode) -> Result<Outcome, Refusal> {
        self.change(mode, |state| command::apply(state, commands, mode.force))
    }

    /// Commits whatever `decide` makes of the party as it is under the lock.
    pub fn change(
        &mut self,
        mode: Mode,
        decide: impl FnOnce(&State) -> Result<Outcome, Refusal>,
    ) -> Result<Outcome, Refusal> {
        let lock = self.begin(mode)?;
        let mut outcome = decide(self.sound_state()?)?;
        let Revision { contents, changes } = Revision::of(&self.contents, &outcome.state.party)?;
        let Some(lock) = lock.filter(|_| !changes.is_empty()) else {
            return Ok(outcome);
        };
        let id = self.folder.history().newest() + 1;
        let clock = outcome.state.party.settings.clock.to_string();
        self.commit(
            &lock,
            JournalEntry {
                said: outcome.said.join(" "),
                detail: outcome.detail.join(" "),
                clock,
                finish: Finish::Record(id),
                changes,
            },
            contents,
            &mut outcome,
        )?;
        self.session.iter_mut().for_each(|session| session.did(id));
        Ok(outcome)
    }

    fn commit(
        &mut self,
        lock: &Lock,
        entry: JournalEntry,
        contents: Contents,
        outcome: &mut Outcome,
    ) -> Result<(), Refusal> {
        let warning = self.folder.commit(lock, entry).map_err(not_saved)?;
        if let Some(error) = warning {
            outcome.effects.push(Effect::SaveDelayed(error.to_string()));
        }
        self.settle(contents, Some(&outcome.state));
        Ok(())
    }
}
