//! Opening a party, keeping up with its files, and changing it.

use super::contents::FolderContents;
use super::failures::{not_read, not_saved};
use super::own_changes::OwnChanges;
use super::revision::Revision;
use super::start::blank_party;
use crate::command::{self, Command, Effect, Outcome};
use crate::model::{Problem, Viewer};
use crate::refusal::{Refusal, Remedy};
use crate::rules::State;
use crate::store::{Finish, Folder, JournalEntry, Lock, Snapshot};
use crate::text::join;

#[derive(Clone, Copy, Debug, Default)]
pub struct Mode {
    /// Overrule the hard limits.
    pub force: bool,
    /// Do everything but write.
    pub dry_run: bool,
}

/// A party's folder, with what its files said when they were last read.
///
/// The disk is the truth, and other terminals, editors and sync tools write to it too. So a change
/// is: lock, read again, apply to a copy, write, unlock. It acts on what is on the disk now,
/// whoever wrote that, and the state here takes it in only once it is committed. The state may thus
/// be behind the disk, until [`Self::refresh`], but it is never ahead, and there is nothing to save
/// on leaving. No lock is held between calls.
///
/// A carrier's file with a mistake only leaves that carrier out. A mistake in a shared file leaves
/// the party open but [broken](Self::broken), and nothing but a forced undo or redo can change it.
pub struct Campaign {
    pub(super) folder: Folder,
    pub(super) contents: FolderContents,
    /// While `broken` is not empty this is the last good state, and is not to be shown.
    pub(super) state: State,
    pub(super) broken: Vec<Problem>,
    /// `None` in the shell, where all of the history is everyone's.
    pub(super) own_changes: Option<OwnChanges>,
}

impl Campaign {
    /// Opens even if its files have mistakes; see [`Self::broken`].
    pub fn open(folder: Folder) -> Result<Self, Refusal> {
        if !folder.holds_party() {
            let cause = format!("There is no party in {}.", folder.path().display());
            return Err(Refusal::new(cause).with_remedy(Remedy::MakeParty));
        }
        let files = folder.read().map_err(|error| not_read(&folder, &error))?;
        let contents = FolderContents::new(files, Some(folder.history()));
        let mut broken = Vec::new();
        let state = match contents.state(None) {
            Ok(state) => state,
            Err(problems) => {
                broken = problems;
                State::new(blank_party(), None)?
            }
        };
        Ok(Self {
            folder,
            contents,
            state,
            broken,
            own_changes: None,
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

    /// It holds for every later state too. Returns who was looking before.
    pub fn show_to(&mut self, viewer: Viewer) -> Viewer {
        let before = self.state.viewer;
        if viewer != before {
            self.state = self.state.seen_by(viewer);
        }
        before
    }

    /// The state, if it can be trusted.
    pub fn sound_state(&self) -> Result<&State, Refusal> {
        if self.broken.is_empty() {
            Ok(&self.state)
        } else {
            Err(join(&self.broken, "\n").into())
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
        // Usually nothing has changed, and seeing that needs no lock.
        if let Ok(snapshot) = self.folder.glance()
            && snapshot == self.contents.files
        {
            return false;
        }
        match self.folder.read() {
            Ok(snapshot) => self.take_in(snapshot),
            // Someone else's commit is taking long; the next look will see it.
            Err(_) if self.folder.holds_party() => false,
            Err(_) => self.take_in(Snapshot::new()),
        }
    }

    /// Returns whether it differs from what was read before.
    fn take_in(&mut self, snapshot: Snapshot) -> bool {
        if snapshot == self.contents.files {
            return false;
        }
        self.settle(self.contents.updated(snapshot), None);
        true
    }

    /// Rules and sheets that still hold are taken over from `like`, or else from the present state.
    fn settle(&mut self, contents: FolderContents, like: Option<&State>) {
        match contents.state(Some(like.unwrap_or(&self.state))) {
            Ok(state) => {
                self.state = state;
                self.broken.clear();
            }
            Err(broken) => self.broken = broken,
        }
        self.contents = contents;
    }

    /// Locks and reads again. A dry run takes no lock, so it works in a read-only folder. Nor is a
    /// party that has gone locked, since that would make its folder again.
    pub(super) fn begin(&mut self, mode: Mode) -> Result<Option<Lock>, Refusal> {
        let mut lock = None;
        let snapshot = if mode.dry_run || !self.folder.holds_party() {
            self.folder.read()
        } else {
            lock = Some(self.folder.lock().map_err(not_saved)?);
            self.folder.glance()
        };
        self.take_in(snapshot.map_err(|error| not_read(&self.folder, &error))?);
        Ok(lock)
    }

    /// All of `commands` as one undo step.
    pub fn run(&mut self, commands: &[Command], mode: Mode) -> Result<Outcome, Refusal> {
        let apply = if mode.dry_run {
            command::preview
        } else {
            command::apply
        };
        self.change(mode, |state| apply(state, commands, mode.force))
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
        // Whatever is reported is recorded, even if it changed no file, or undo would take back the
        // change before it.
        if let Some(lock) = lock
            && !(changes.is_empty() && outcome.said.is_empty())
        {
            let id = self.folder.history().newest() + 1;
            let entry = JournalEntry {
                said: outcome.said.join(" "),
                detail: outcome.detail.join(" "),
                clock: outcome.state.party.settings.clock.to_string(),
                idle_seconds: outcome.idle_seconds,
                finish: Finish::Record(id),
                changes,
            };
            self.commit(&lock, entry, contents, &mut outcome)?;
            if let Some(own_changes) = &mut self.own_changes {
                own_changes.did(id);
            }
        }
        Ok(outcome)
    }

    /// `contents` are the folder's once `entry` has been made.
    pub(super) fn commit(
        &mut self,
        lock: &Lock,
        entry: JournalEntry,
        contents: FolderContents,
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
