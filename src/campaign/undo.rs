//! Undo, redo and the log. Undo restores whole files, and only those that still say what the
//! change left in them, so it never erases later work. If it is forced past a hand edit, the
//! edited file is kept aside.

use super::contents::Contents;
use super::parsed::Parsed;
use super::{Campaign, Mode};
use crate::command::Outcome;
use crate::refusal::Refusal;
use crate::rules::State;
use crate::store::{Change, Finish, History, JournalEntry, Mark};
use crate::text::clip;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

/// What one running app has done, so that it takes back its own changes and not a neighbour's.
#[derive(Default)]
pub(super) struct Session {
    /// The party's newest change when the app started. Up to there, history is everyone's.
    inherited: u64,
    done: Vec<u64>,
    undone: Vec<u64>,
    has_changed: bool,
}

impl Session {
    pub fn did(&mut self, id: u64) {
        self.done.push(id);
        self.undone.clear();
        self.has_changed = true;
    }

    fn stepped(&mut self, id: u64, direction: Direction) {
        let (from, to) = if direction == Direction::Undo {
            (&mut self.done, &mut self.undone)
        } else {
            (&mut self.undone, &mut self.done)
        };
        from.retain(|other| *other != id);
        to.push(id);
    }
}

pub struct LogLine {
    pub clock: String,
    pub said: String,
    pub undone: bool,
}

fn choose(
    history: &History,
    session: Option<&Session>,
    direction: Direction,
) -> Option<(u64, Mark)> {
    let own = |ids: &[u64], done: bool| {
        ids.iter().rev().find_map(|&id| {
            Some((
                id,
                history
                    .mark_of(id)
                    .filter(|mark| (*mark == Mark::Done) == done)?,
            ))
        })
    };
    let shared = |id: u64| session.is_none_or(|session| id <= session.inherited);
    match direction {
        Direction::Undo => session
            .and_then(|session| own(&session.done, true))
            .or_else(|| {
                history
                    .newest_first()
                    .find(|(id, mark)| *mark == Mark::Done && shared(*id))
            }),
        Direction::Redo => session
            .and_then(|session| own(&session.undone, false))
            .or_else(|| {
                let newest = history.newest();
                let open = |(id, mark): &(u64, Mark)| {
                    *mark == Mark::Undone(newest)
                        && shared(*id)
                        && session.is_none_or(|session| !session.has_changed)
                };
                history.newest_first().filter(open).last()
            }),
    }
}

impl Campaign {
    /// From now on, undo takes back the changes made here before any from before now.
    pub fn begin_session(&mut self) {
        self.session = Some(Session {
            inherited: self.folder.history().newest(),
            ..Session::default()
        });
    }

    pub fn step(&mut self, direction: Direction, mode: Mode) -> Result<Outcome, Refusal> {
        let lock = self.begin(mode)?;
        // A forced step may be the way back from the very edit that broke the party.
        if !mode.force {
            self.sound_state()?;
        }
        let history = self.folder.history();
        let (verb, done) = if direction == Direction::Undo {
            ("undo", "Undid")
        } else {
            ("redo", "Redid")
        };
        let (id, mark) = choose(&history, self.session.as_ref(), direction)
            .ok_or_else(|| format!("There is nothing to {verb}."))?;
        let entry = history.entry(id, mark).map_err(|error| {
            format!("Cannot {verb}, because the history cannot be read: {error}.")
        })?;
        let (mut changes, mark): (Vec<Change>, _) = match direction {
            Direction::Undo => (
                entry.changes.into_iter().map(Change::reversed).collect(),
                Mark::Undone(history.newest()),
            ),
            Direction::Redo => (entry.changes, Mark::Done),
        };
        let refuse = |obstacle: String| {
            Refusal::new(format!(
                "Cannot {verb} “{}” {obstacle}",
                clip(&entry.said, 80)
            ))
        };
        let mut kept_aside = Vec::new();
        for change in &mut changes {
            let now = self.contents.files.get(&change.file).cloned().transpose();
            let now =
                now.map_err(|cause| refuse(format!("{} cannot be read: {cause}.", change.file)))?;
            if now != change.before && !self.is_only_laid_out_anew(change) {
                if let Some(later) = later_change(&history, id, &change.file) {
                    return Err(refuse(later));
                }
                if !mode.force {
                    let edited = format!(
                        "{} has been edited since, by hand or elsewhere. If you insist, it is restored, and the edited file is kept beside it.",
                        change.file
                    );
                    return Err(refuse(edited).overrulable());
                }
                if now.is_some() {
                    let file = self.folder.name_for_edited(&change.file);
                    kept_aside.push(Change {
                        file,
                        before: None,
                        after: now.clone(),
                        mode: change.mode,
                    });
                }
            }
            change.before = now;
        }
        let contents = self.contents.with_changes(&changes);
        let state = contents.state(Some(&self.state)).map_err(|broken| {
            refuse(format!(
                "It would break {}",
                crate::text::join(broken, "\n")
            ))
        })?;
        if let Some(obstacle) = self.left_hanging(&contents, &state) {
            return Err(refuse(obstacle));
        }
        let mut outcome = Outcome::between(&self.state, state, format!("{done} “{}”", entry.said));
        for aside in &kept_aside {
            outcome
                .said
                .push(format!("The edited file is kept as {}.", aside.file));
        }
        if let Some(lock) = lock {
            // What is kept aside goes first, so that it is never the only thing that is lost.
            let changes = kept_aside.into_iter().chain(changes).collect();
            self.commit(
                &lock,
                JournalEntry {
                    finish: Finish::Mark(id, mark),
                    changes,
                    ..entry
                },
                contents,
                &mut outcome,
            )?;
            self.session
                .iter_mut()
                .for_each(|session| session.stepped(id, direction));
        }
        Ok(outcome)
    }

    /// Whether the file differs from what `change` expects only in its blank lines, encoding or the like.
    fn is_only_laid_out_anew(&self, change: &Change) -> bool {
        match (self.contents.parsed.get(&change.file), &change.before) {
            (Some(now), Some(expected)) => {
                now.means_the_same_as(&Parsed::of(&change.file, &Ok(expected.clone())))
            }
            _ => false,
        }
    }

    /// Later work in other files can lean on a change too.
    fn left_hanging(&self, contents: &Contents, state: &State) -> Option<String> {
        let on_foot_already = riders_without_mount(&self.state);
        if let Some(rider) = riders_without_mount(state)
            .iter()
            .find(|rider| !on_foot_already.contains(rider))
        {
            return Some(format!(
                "It would leave {rider} without a mount. Sort out who rides whom first."
            ));
        }
        for (file, _) in contents.roster() {
            if self.contents.is_copy(file) {
                return Some(format!(
                    "The copy {file} would start to count. Move it out of the folder first."
                ));
            }
        }
        let uncounted = |contents: &Contents| contents.strays().len() + contents.unread().len();
        if uncounted(contents) > uncounted(&self.contents) {
            return Some("Another carrier has that name now. Rename it first.".to_string());
        }
        None
    }

    /// Oldest first.
    pub fn log(&self, most: usize) -> Vec<LogLine> {
        let history = self.folder.history();
        let line = |(id, mark)| {
            history.header(id, mark).ok().map(|header| LogLine {
                clock: header.clock,
                said: format!("{} {}", header.said, header.detail)
                    .trim_end()
                    .to_string(),
                undone: mark != Mark::Done,
            })
        };
        let mut lines: Vec<LogLine> = history.newest_first().take(most).filter_map(line).collect();
        lines.reverse();
        lines
    }
}

fn riders_without_mount(state: &State) -> Vec<&str> {
    let riders =
        (0..state.party.carriers.len()).filter(|&rider| state.party.lost_mount(rider).is_some());
    riders.map(|rider| state.name(rider)).collect()
}

/// Names a change after `id` that has touched the file, and has not been undone.
fn later_change(history: &History, id: u64, file: &str) -> Option<String> {
    let later = history
        .newest_first()
        .take_while(|(other, _)| *other > id)
        .filter(|(_, mark)| *mark == Mark::Done);
    let header = later
        .filter_map(|(id, mark)| history.header(id, mark).ok())
        .find(|header| header.touches(file))?;
    Some(format!(
        "A later change to {file} is in the way: “{}” Undo that first, or make the opposite change.",
        clip(&header.said, 80)
    ))
}
