//! Undo and redo. Undo restores whole files, and only those that still say what the
//! change left in them, so it never erases later work. If it is forced past a hand edit, the
//! edited file is kept aside.

use super::contents::FolderContents;
use super::log::Censor;
use super::open::Campaign;
use super::parsed::Parsed;
use super::session::{Direction, Session, next_step};
use super::view::seen_by;
use crate::command::{Mode, Outcome};
use crate::refusal::Refusal;
use crate::state::State;
use crate::store::{Change, Entry, Finish, Header, History, Mark};
use crate::text::{clip, join};

/// The most columns of a change's words that a refusal repeats.
pub(super) const QUOTED: usize = 80;

/// An entry of the history that is about to be undone or done again.
struct UndoStep {
    id: u64,
    direction: Direction,
    /// The commit that does it.
    entry: Entry,
    header: Header,
    /// What the viewer may read of it. `None` is nothing at all.
    told: Option<String>,
}

impl UndoStep {
    fn next(history: &History, session: &Session, direction: Direction) -> Result<Self, Refusal> {
        let verb = verb(direction);
        let Some((id, mark)) = next_step(history, session, direction) else {
            return Err(Refusal::new(format!("There is nothing to {verb}.")));
        };
        let unreadable =
            |error| format!("Cannot {verb}, because the history cannot be read: {error}.");
        let mut entry = history.entry(id, mark).map_err(unreadable)?;
        let header = history.header(id, mark).map_err(unreadable)?;
        match direction {
            Direction::Undo => {
                entry.changes = entry.changes.into_iter().map(Change::reversed).collect();
                entry.finish = Finish::Mark(id, Mark::Undone(history.newest()));
            }
            Direction::Redo => entry.finish = Finish::Mark(id, Mark::Done),
        }
        Ok(Self {
            id,
            direction,
            told: Some(entry.said.clone()),
            entry,
            header,
        })
    }

    fn censor(&mut self, censor: &Censor) {
        self.told = self
            .told
            .take()
            .and_then(|told| censor.retell(&self.header, &told));
    }

    fn refusal(&self, obstacle: &str) -> Refusal {
        let verb = verb(self.direction);
        let is_whole = self.told.as_ref() == Some(&self.entry.said);
        Refusal::new(match &self.told {
            Some(told) if is_whole => format!("Cannot {verb} “{}” {obstacle}", clip(told, QUOTED)),
            _ => format!("Cannot {verb} the GM's last change. The GM's view shows why."),
        })
    }

    fn said(&self) -> String {
        let done = match self.direction {
            Direction::Undo => "Undid",
            Direction::Redo => "Redid",
        };
        match &self.told {
            Some(told) => format!("{done} “{told}”"),
            None => format!("{done} the GM's last change."),
        }
    }
}

pub(super) fn verb(direction: Direction) -> &'static str {
    match direction {
        Direction::Undo => "undo",
        Direction::Redo => "redo",
    }
}

impl Campaign {
    pub(super) fn step(
        &mut self,
        session: &mut Session,
        direction: Direction,
        mode: Mode,
    ) -> Result<Outcome, Refusal> {
        let lock = self.begin(mode)?;
        // A forced step may be the way back from the very edit that broke the party.
        if !mode.force {
            self.sound_state()?;
        }
        let history = self.folder.history();
        let mut step = UndoStep::next(&history, session, direction)?;
        let censor = Censor::new(session.viewer, &self.contents, &self.state);
        step.censor(&censor);
        let kept_aside = self.fit_to_files(&mut step, &censor, mode)?;
        let contents = self.contents.with_changes(&step.entry.changes);
        let state = contents
            .state(Some(&self.state))
            .map_err(|broken| step.refusal(&format!("It would break {}", join(broken, "\n"))))?;
        if let Some(obstacle) = self.left_hanging(&contents, &state) {
            return Err(step.refusal(&obstacle));
        }
        // The step itself may hide something again.
        step.censor(&Censor::new(session.viewer, &contents, &state));

        let mut outcome = Outcome::between(&self.state, state, step.said());
        for aside in kept_aside.iter().filter(|_| step.told.is_some()) {
            outcome
                .said
                .push(format!("The edited file is kept as {}.", aside.file));
        }
        if let Some(lock) = lock {
            // What is kept aside goes first, so that it is never the only thing that is lost.
            step.entry.changes = [kept_aside, step.entry.changes].concat();
            self.commit(&lock, step.entry, contents, &mut outcome)?;
            if let Some(own_changes) = &mut session.own_changes {
                own_changes.stepped(step.id, direction);
            }
        }
        outcome.state = seen_by(session.viewer, &outcome.state);
        Ok(outcome)
    }

    /// Makes the step start from the files as they are now. Returns the changes that keep aside
    /// the edits which it would erase.
    fn fit_to_files(
        &self,
        step: &mut UndoStep,
        censor: &Censor,
        mode: Mode,
    ) -> Result<Vec<Change>, Refusal> {
        let mut fitted = Vec::new();
        let mut kept_aside = Vec::new();
        for change in &step.entry.changes {
            let file = &change.file;
            let now = self.contents.files.get(file).cloned().transpose();
            let now =
                now.map_err(|cause| step.refusal(&format!("{file} cannot be read: {cause}.")))?;
            if now != change.before && !self.is_only_laid_out_anew(change) {
                self.allow_erasing(file, step, censor, mode)?;
                if now.is_some() {
                    kept_aside.push(Change {
                        file: self.folder.name_for_edited(file),
                        before: None,
                        after: now.clone(),
                        mode: change.mode,
                    });
                }
            }
            fitted.push(Change {
                before: now,
                ..change.clone()
            });
        }
        step.entry.changes = fitted;
        Ok(kept_aside)
    }

    /// Force can erase an edit, but not a later change of packmule's own.
    fn allow_erasing(
        &self,
        file: &str,
        step: &UndoStep,
        censor: &Censor,
        mode: Mode,
    ) -> Result<(), Refusal> {
        if let Some(later) = later_change(&self.folder.history(), step.id, file) {
            let by = later
                .by
                .as_ref()
                .map_or(String::new(), |by| format!(" by {}", by.name));
            let Some(later) = censor.retell(&later, &later.said) else {
                return Err(step.refusal("The GM has changed the same sheet since."));
            };
            let later = clip(&later, QUOTED);
            return Err(step.refusal(&format!(
                "A later change to {file}{by} is in the way: “{later}” Undo that first, or make the \
                 opposite change."
            )));
        }
        if !mode.force {
            let edited = format!(
                "{file} has been edited since, by hand or elsewhere. If you insist, it is \
                 restored, and the edited file is kept beside it."
            );
            return Err(step.refusal(&edited).overrulable());
        }
        Ok(())
    }

    /// Whether the file differs from what `change` expects only in spacing, encoding or the like.
    fn is_only_laid_out_anew(&self, change: &Change) -> bool {
        if let Some(now) = self.contents.parsed.get(&change.file)
            && let Some(expected) = &change.before
        {
            return now.means_the_same_as(&Parsed::new(&change.file, &Ok(expected.clone())));
        }
        false
    }

    /// Later work in other files can lean on a change too. Says what would go wrong, if anything.
    fn left_hanging(&self, contents: &FolderContents, state: &State) -> Option<String> {
        let on_foot_already = riders_without_mount(&self.state);
        for rider in riders_without_mount(state) {
            if !on_foot_already.contains(&rider) {
                return Some(format!(
                    "It would leave {rider} without a mount. Sort out who rides whom first."
                ));
            }
        }
        for (file, _) in contents.carrier_files() {
            if self.contents.is_copy(file) {
                return Some(format!(
                    "The copy {file} would start to count. Move it out of the folder first."
                ));
            }
        }
        if uncounted_files(contents) > uncounted_files(&self.contents) {
            return Some("Another carrier has that name now. Rename it first.".to_string());
        }
        None
    }
}

fn uncounted_files(contents: &FolderContents) -> usize {
    contents.strays().len() + contents.unread().len()
}

fn riders_without_mount(state: &State) -> Vec<&str> {
    (0..state.party.carriers.len())
        .filter(|&rider| state.party.lost_mount(rider).is_some())
        .map(|rider| state.name(rider))
        .collect()
}

/// The newest change after `id` that has touched the file and is still in force.
fn later_change(history: &History, id: u64, file: &str) -> Option<Header> {
    for (later, mark) in history.newest_first().take_while(|(later, _)| *later > id) {
        if mark == Mark::Done
            && let Ok(header) = history.header(later, mark)
            && header.touches(file)
        {
            return Some(header);
        }
    }
    None
}
