//! Opening a party, keeping up with its files, and changing it.

use std::collections::BTreeMap;
use std::{panic, thread};

use super::parsed::is_shared;

use super::contents::FolderContents;
use super::create::blank_party;
use super::disk_errors::{not_read, not_saved};
use super::interface::Change;
use super::save::Save;
use super::session::{Direction, Session};
use super::view::{PartyView, is_incomplete, require_unbroken, seen_by, seen_with};
use crate::command::{self, Command, Effect, Mode, Outcome};
use crate::model::{Actor, Id, Problem, Viewer};
use crate::parse::Target;
use crate::refusal::{Cause, Refusal, Remedy};
use crate::state::State;
use crate::store::{Entry, Finish, Folder, Lock, Reverts, Snapshot};

/// A party's folder, with what its files said when they were last read.
///
/// The disk is the truth, and other terminals, editors and sync tools write to it too. So a change
/// is: lock, read again, apply to a copy, write, unlock. It acts on what is on the disk now,
/// whoever wrote that, and the state here takes it in only once it is committed. The state may thus
/// be behind the disk, until [`Self::refresh`], but it is never ahead, and there is nothing to save
/// on leaving. No lock is held between calls.
///
/// A carrier's file with a mistake only leaves that carrier out. A mistake in a shared file leaves
/// the party open but broken, and nothing but a forced undo or redo can change it.
///
/// It holds the whole truth, and serves any number of [`Session`]s. Each is given only its own view.
pub struct Campaign {
    pub(super) folder: Folder,
    pub(super) contents: FolderContents,
    /// While `broken` is not empty this is the last good state, and is not to be shown.
    pub(super) state: State,
    pub(super) broken: Vec<Problem>,
    /// It goes up by one whenever the contents change.
    pub(super) revision: u64,
}

impl Campaign {
    /// Opens even if its files have mistakes.
    pub fn open(folder: Folder) -> Result<Self, Refusal> {
        if !folder.holds_party() {
            let cause = format!("There is no party in {}.", folder.path().display());
            return Err(Refusal::because(Cause::NotFound, cause).with_remedy(Remedy::MakeParty));
        }
        let files = folder.read().map_err(|error| not_read(&folder, &error))?;
        // Compiling the rules takes longest, so the carriers are read meanwhile.
        let mut shared = files.clone();
        shared.retain(|file, _| is_shared(file));
        let (contents, with_rules) = thread::scope(|scope| {
            let reading = scope.spawn(|| FolderContents::new(files, Some(folder.history())));
            let with_rules = FolderContents::new(shared, None).state(None);
            (reading.join(), with_rules.ok())
        });
        let contents = contents.unwrap_or_else(|panic| panic::resume_unwind(panic));
        let mut broken = Vec::new();
        let state = match contents.state(with_rules.as_ref()) {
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
            // The start is random, so that what was prepared for an earlier run is stale.
            revision: fastrand::u64(..1 << 52),
        })
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The id of each carrier that the players know of, by what it is known by from week to week.
    pub fn identities(&self) -> BTreeMap<String, Id> {
        let files = self.contents.carrier_files().into_iter();
        let known = files.filter(|(_, saved)| !saved.carrier.hidden);
        let identity = |file: &String| self.contents.parsed.get(file)?.identity(file);
        known
            .filter_map(|(file, saved)| Some((identity(file)?.to_string(), saved.carrier.id)))
            .collect()
    }

    pub fn view(&self, session: &Session) -> PartyView {
        let is_gm = session.actor == Actor::Gm;
        let mut incomplete = Vec::new();
        if is_gm && session.viewer == Viewer::Players {
            let carriers = self.state.party.carriers.iter();
            incomplete.extend(
                carriers
                    .filter(|one| one.hidden || is_incomplete(&self.state.rules, one))
                    .map(|one| one.id),
            );
        }
        let state = seen_by(session.viewer, &self.state);
        PartyView {
            warnings: self.warnings(&state, session.viewer),
            state,
            actor: session.actor.clone(),
            viewer: session.viewer,
            revision: self.revision,
            broken: self.broken.clone(),
            incomplete,
            news: Vec::new(),
            is_old: false,
            location: self.folder.path().display().to_string(),
        }
    }

    pub(super) fn sound_state(&self) -> Result<&State, Refusal> {
        require_unbroken(&self.broken)?;
        Ok(&self.state)
    }

    /// The session's view, with any hidden carrier that the GM names among the `targets`.
    pub fn view_naming(&self, session: &Session, targets: &[Target]) -> Option<State> {
        let State { party, rules, .. } = &self.state;
        let named = command::named_by(&session.actor, session.viewer, targets, party, rules);
        (!named.is_empty()).then(|| seen_with(session.viewer, &self.state, &named))
    }

    fn warnings(&self, state: &State, viewer: Viewer) -> Vec<Problem> {
        let party = &state.party;
        let mut warnings: Vec<Problem> = party
            .unread
            .iter()
            .map(|unread| unread.problem.clone())
            .collect();
        warnings.extend(self.contents.strays());
        for (index, carrier) in party.carriers.iter().enumerate() {
            if let Some(note) = state.lost_mount_note(index)
                && let Some(file) = self.contents.file_of(carrier)
            {
                warnings.push(Problem::new(file, note));
            }
        }
        warnings.retain(|problem| viewer == Viewer::Gm || !self.contents.is_hidden(&problem.file));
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
        self.revision += 1;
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

    pub fn change(
        &mut self,
        session: &mut Session,
        change: &Change,
        mode: Mode,
    ) -> Result<Outcome, Refusal> {
        let is_player = session.actor.player().is_some();
        match change {
            Change::Undo if is_player => self.revert(session, Direction::Undo, mode),
            Change::Redo if is_player => self.revert(session, Direction::Redo, mode),
            Change::Undo => self.step(session, Direction::Undo, mode),
            Change::Redo => self.step(session, Direction::Redo, mode),
            Change::Commands(commands) => {
                let lock = self.begin(mode)?;
                let outcome = self.apply(session, commands, mode)?;
                self.record(session, lock, outcome, None)
            }
            Change::Prepared {
                commands,
                revision,
                headline,
            } => {
                let lock = self.begin(mode)?;
                if *revision != self.revision {
                    return Err(Refusal::stale());
                }
                let mut outcome = self.apply(session, commands, mode)?;
                if let Some(headline) = headline {
                    outcome.sum_up(headline.clone());
                }
                self.record(session, lock, outcome, None)
            }
        }
    }

    fn apply(
        &self,
        session: &Session,
        commands: &[Command],
        mode: Mode,
    ) -> Result<Outcome, Refusal> {
        let whole = self.sound_state()?;
        if mode.dry_run {
            // A dry run is of the view, so that trying things out tells nothing.
            let targets: Vec<Target> = commands.iter().flat_map(Command::targets).collect();
            let known = self
                .view_naming(session, &targets)
                .unwrap_or_else(|| seen_by(session.viewer, whole));
            return command::apply_as(&session.actor, session.viewer, &known, commands, mode);
        }
        command::apply_as(&session.actor, session.viewer, whole, commands, mode)
    }

    /// Saves the outcome, unless there is no `lock`. Returns it as the session may know it.
    pub(super) fn record(
        &mut self,
        session: &mut Session,
        lock: Option<Lock>,
        mut outcome: Outcome,
        reverts: Option<Reverts>,
    ) -> Result<Outcome, Refusal> {
        // Whatever is reported is recorded, even if it changed no file, or undo would take back the
        // change before it.
        if let Some(lock) = lock
            && let Save { contents, changes } = Save::new(&self.contents, &outcome.state.party)?
            && !(changes.is_empty() && outcome.said.is_empty())
        {
            let id = self.folder.history().newest() + 1;
            let entry = Entry {
                said: outcome.said.join(" "),
                detail: outcome.detail.join(" "),
                clock: outcome.state.party.settings.clock.to_string(),
                by: session.author(reverts),
                public: outcome.public.as_ref().map(|sentences| sentences.join(" ")),
                idle_seconds: outcome.idle_seconds,
                finish: Finish::Record(id),
                changes,
            };
            self.commit(&lock, entry, contents, &mut outcome)?;
            if let Some(own_changes) = &mut session.own_changes {
                own_changes.did(id);
            }
        }
        outcome.state = seen_by(session.viewer, &outcome.state);
        if session.viewer == Viewer::Players
            && !outcome.is_about_hidden
            && let Some(public) = outcome.public.take()
        {
            outcome.said = public;
            outcome.detail.clear();
        }
        Ok(outcome)
    }

    /// `contents` are the folder's once `entry` has been made.
    pub(super) fn commit(
        &mut self,
        lock: &Lock,
        entry: Entry,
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
