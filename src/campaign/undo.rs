//! Undo, redo and the log. Undo restores whole files, and only those that are still exactly as
//! the change left them, so it never erases later work.

use super::contents::Contents;
use super::{Campaign, Mode};
use crate::command::{Outcome, Refusal};
use crate::rules::State;
use crate::store::{Change, Entry, Finish, History, Mark};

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

fn choose(history: &History, session: Option<&Session>, direction: Direction) -> Option<(u64, Mark)> {
    let own = |ids: &[u64], done: bool| {
        ids.iter().rev().find_map(|&id| Some((id, history.mark_of(id).filter(|mark| (*mark == Mark::Done) == done)?)))
    };
    let shared = |id: u64| session.is_none_or(|session| id <= session.inherited);
    match direction {
        Direction::Undo => session
            .and_then(|session| own(&session.done, true))
            .or_else(|| history.newest_first().find(|(id, mark)| *mark == Mark::Done && shared(*id))),
        Direction::Redo => session.and_then(|session| own(&session.undone, false)).or_else(|| {
            let newest = history.newest();
            let open = |(id, mark): &(u64, Mark)| {
                *mark == Mark::Undone(newest) && shared(*id) && session.is_none_or(|session| !session.has_changed)
            };
            history.newest_first().filter(open).last()
        }),
    }
}

impl Campaign {
    /// From now on, undo takes back the changes made here before any from before now.
    pub fn begin_session(&mut self) {
        self.session = Some(Session { inherited: self.folder.history().newest(), ..Session::default() });
    }

    pub fn step(&mut self, direction: Direction, mode: Mode) -> Result<Outcome, Refusal> {
        let lock = self.begin(mode)?;
        let history = self.folder.history();
        let (verb, done) = if direction == Direction::Undo { ("undo", "Undid") } else { ("redo", "Redid") };
        let (id, mark) =
            choose(&history, self.session.as_ref(), direction).ok_or_else(|| format!("There is nothing to {verb}."))?;
        let entry = history
            .entry(id, mark)
            .map_err(|error| format!("Cannot {verb}, because the history cannot be read: {error}."))?;
        let (changes, mark): (Vec<Change>, _) = match direction {
            Direction::Undo => {
                (entry.changes.into_iter().map(Change::reversed).collect(), Mark::Undone(history.newest()))
            }
            Direction::Redo => (entry.changes, Mark::Done),
        };
        let refuse = |obstacle: String| {
            Refusal::new(format!("Cannot {verb} “{}” {obstacle}", crate::text::clip(&entry.said, 80)))
        };
        if let Some(change) = changes
            .iter()
            .find(|change| self.contents.files.get(&change.file).cloned().transpose() != Ok(change.before.clone()))
        {
            return Err(refuse(in_the_way(&history, id, &change.file)));
        }
        let contents = self.contents.with_changes(&changes);
        let state = contents
            .state(Some(&self.state))
            .map_err(|broken| refuse(format!("It would break {}", crate::text::join(broken, "\n"))))?;
        if let Some(obstacle) = self.left_hanging(&contents, &state) {
            return Err(refuse(obstacle));
        }
        let mut outcome = Outcome::between(&self.state, state, format!("{done} “{}”", entry.said));
        if let Some(lock) = lock {
            self.commit(
                &lock,
                Entry { said: entry.said, clock: entry.clock, finish: Finish::Mark(id, mark), changes },
                contents,
                &mut outcome,
            )?;
            self.session.iter_mut().for_each(|session| session.stepped(id, direction));
        }
        Ok(outcome)
    }

    /// Later work in other files can lean on a change too.
    fn left_hanging(&self, contents: &Contents, state: &State) -> Option<String> {
        let dangling = |state: &State| -> Vec<String> {
            let party = &state.party;
            let is_lost = |&rider: &usize| {
                party.carriers[rider].riding.is_some()
                    && (party.named_mount(rider).is_none() || party.rides_in_a_circle(rider))
            };
            (0..party.carriers.len()).filter(is_lost).map(|rider| state.name(rider).to_string()).collect()
        };
        let before = dangling(&self.state);
        let rider = dangling(state).into_iter().find(|rider| !before.contains(rider));
        let rider =
            rider.map(|rider| format!("It would leave {rider} without a mount. Sort out who rides whom first."));
        rider.or_else(|| {
            (contents.strays().len() > self.contents.strays().len())
                .then(|| "Another carrier has that name now. Rename it first.".to_string())
        })
    }

    /// Oldest first.
    pub fn log(&self, most: usize) -> Vec<LogLine> {
        let history = self.folder.history();
        let line = |(id, mark)| {
            history.header(id, mark).ok().map(|header| LogLine {
                clock: header.clock,
                said: header.said,
                undone: mark != Mark::Done,
            })
        };
        let mut lines: Vec<LogLine> = history.newest_first().take(most).filter_map(line).collect();
        lines.reverse();
        lines
    }
}

fn in_the_way(history: &History, id: u64, file: &str) -> String {
    let later = history.newest_first().take_while(|(other, _)| *other > id).filter(|(_, mark)| *mark == Mark::Done);
    match later.filter_map(|(id, mark)| history.header(id, mark).ok()).find(|header| header.touches(file)) {
        Some(header) => format!(
            "A later change to {file} is in the way: “{}” Undo that first, or make the opposite change.",
            crate::text::clip(&header.said, 80)
        ),
        None => format!(
            "{file} has been edited since, by hand or elsewhere, and that would be lost. Make the opposite change instead."
        ),
    }
}
