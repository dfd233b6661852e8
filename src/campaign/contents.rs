//! A folder's files as a party.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::parsed::{Parsed, is_shared};
use super::roster::{self, Demotion};
use crate::format::{self, CarrierFile, Legible, PARTY_FILE};
use crate::limits;
use crate::model::{Carrier, Party, Problem, Unread};
use crate::rules::State;
use crate::store::{Change, History, Snapshot};

/// The bytes of each file and what they were read as. A file is parsed again only when its
/// bytes differ, so this cannot go stale.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub files: Snapshot,
    pub(super) parsed: BTreeMap<String, Parsed>,
    /// The carriers' files that are not the live one. It follows from `parsed`.
    demoted: BTreeMap<String, Demotion>,
    /// Tells a file from its copy where neither has a stamp.
    history: Option<History>,
}

impl Contents {
    pub fn new(files: Snapshot, history: Option<History>) -> Self {
        Self {
            history,
            ..Self::default()
        }
        .updated(files)
    }

    pub fn updated(&self, files: Snapshot) -> Self {
        let mut parsed = BTreeMap::new();
        for (file, bytes) in &files {
            let now = match self.parsed.get(file) {
                Some(earlier) if self.files.get(file) == Some(bytes) => earlier.clone(),
                Some(Parsed::Carrier(earlier)) => {
                    let mut now = Parsed::of(file, bytes);
                    if let Parsed::Carrier(now) = &mut now {
                        Arc::make_mut(&mut now.carrier).keep_ids_of(&earlier.carrier);
                    }
                    now
                }
                _ => Parsed::of(file, bytes),
            };
            parsed.insert(file.clone(), now);
        }
        let mut contents = Self {
            files,
            parsed,
            demoted: BTreeMap::new(),
            history: self.history.clone(),
        };
        contents.call_the_roll();
        contents
    }

    /// Must follow every change to `parsed`.
    pub(super) fn call_the_roll(&mut self) {
        let claims: Vec<_> = self
            .parsed
            .iter()
            .filter_map(|(file, parsed)| parsed.claim(file))
            .collect();
        let retired = match self.parsed.get(&self.named(PARTY_FILE)) {
            Some(Parsed::Settings(settings)) => &settings.retired[..],
            _ => &[],
        };
        self.demoted = roster::demote(&claims, retired, self.history.as_ref());
    }

    pub fn with_changes(&self, changes: &[Change]) -> Self {
        let mut files = self.files.clone();
        for change in changes {
            match &change.after {
                Some(after) => files.insert(change.file.clone(), Ok(after.clone())),
                None => files.remove(&change.file),
            };
        }
        self.updated(files)
    }

    pub fn text(&self, file: &str) -> Option<String> {
        format::decode(file, self.files.get(file)?.as_ref().ok()?).ok()
    }

    /// The carriers that count, in tab order, each with its file.
    pub(super) fn roster(&self) -> Vec<(&String, &CarrierFile)> {
        let mut roster = Vec::new();
        for (file, parsed) in &self.parsed {
            if let Parsed::Carrier(saved) = parsed
                && !self.demoted.contains_key(file)
            {
                roster.push((file, saved));
            }
        }
        roster.sort_by_key(|(file, saved)| (saved.carrier.order.unwrap_or(u32::MAX), *file));
        roster
    }

    pub(super) fn is_copy(&self, file: &str) -> bool {
        matches!(
            self.demoted.get(file),
            Some(Demotion::CopyOf(_) | Demotion::CopyOfRemoved)
        )
    }

    pub fn file_of(&self, carrier: &Carrier) -> Option<&String> {
        let holds_it = |parsed: &Parsed| matches!(parsed, Parsed::Carrier(saved) if saved.carrier.id == carrier.id);
        self.parsed
            .iter()
            .find(|(_, parsed)| holds_it(parsed))
            .map(|(file, _)| file)
    }

    /// Files that are not part of the party.
    pub fn strays(&self) -> Vec<Problem> {
        let mut strays = Vec::new();
        for (file, parsed) in &self.parsed {
            let message = match (parsed, self.demoted.get(file)) {
                (Parsed::Stray(problem), _) => problem.message.clone(),
                (_, Some(Demotion::CopyOf(original))) => format!(
                    "this is a copy of the carrier in {original}, so it is not counted. Move it out of the folder, or give it a new `name` to make it someone else."
                ),
                (_, Some(Demotion::CopyOfRemoved)) => {
                    "this is a copy of a carrier that was removed, so it is not counted. Move it out of the folder, or `import` it.".to_string()
                }
                (_, Some(Demotion::TiedWith(_)) | None) => continue,
            };
            strays.push(Problem::new(file, message));
        }
        strays
    }

    /// Carriers that belong to the party, and cannot be counted.
    pub fn unread(&self) -> Vec<Unread> {
        let mut unread = Vec::new();
        for (file, parsed) in &self.parsed {
            match (parsed, self.demoted.get(file)) {
                (Parsed::UnreadCarrier(problem, legible), None | Some(Demotion::TiedWith(_))) => {
                    let Legible { name, riding, .. } = legible.clone();
                    unread.push(Unread {
                        problem: problem.clone(),
                        name,
                        riding,
                    });
                }
                (Parsed::Carrier(CarrierFile { carrier, .. }), Some(Demotion::TiedWith(other))) => {
                    let message = format!(
                        "{} is in {other} too, and nothing tells which is the copy. Move one out of the folder, or give it a new `name`.",
                        carrier.name
                    );
                    let problem = Problem::new(file, message);
                    unread.push(Unread {
                        problem,
                        name: Some(carrier.name.clone()),
                        riding: carrier.riding.clone(),
                    });
                }
                _ => {}
            }
        }
        unread
    }

    /// The error is whatever stops the whole party.
    pub fn state(&self, earlier: Option<&State>) -> Result<State, Vec<Problem>> {
        let carriers = self
            .roster()
            .into_iter()
            .map(|(_, saved)| saved.carrier.clone())
            .collect();
        let mut party = Party {
            carriers,
            unread: self.unread(),
            ..Party::default()
        };
        let mut broken = Vec::new();
        for (file, parsed) in self.parsed.iter().filter(|(file, _)| is_shared(file)) {
            match parsed {
                _ if *file != self.named(file) => broken.push(Problem::new(
                    file,
                    format!("{} is here too. Keep one.", self.named(file)),
                )),
                Parsed::Settings(settings) => party.settings = settings.clone(),
                Parsed::Rules(text) => party.house_rules = Some(text.clone()),
                Parsed::Gear(gear) => party.gear = gear.clone(),
                Parsed::Broken(problem) => broken.push(problem.clone()),
                Parsed::Carrier(_) | Parsed::UnreadCarrier(..) | Parsed::Stray(_) => {}
            }
        }
        if !self.files.contains_key(&self.named(PARTY_FILE)) {
            broken.push(Problem::new(PARTY_FILE, "this file is gone. Put it back."));
        }
        if party.carriers.len() > limits::CARRIERS {
            broken.push(Problem::new(
                PARTY_FILE,
                format!(
                    "a party can have {} carriers at most. Move some files out of the folder.",
                    limits::CARRIERS
                ),
            ));
        }
        let settled = !party.settings.rules.is_empty() && party.carriers.len() <= limits::CARRIERS;
        match settled.then(|| State::new(party, earlier)) {
            Some(Ok(state)) if broken.is_empty() => Ok(state),
            Some(Err(problem)) => Err(broken.into_iter().chain([problem]).collect()),
            None if broken.is_empty() => Err(vec![Problem::new(
                PARTY_FILE,
                "`rules` is empty. Name a rule set.",
            )]),
            _ => Err(broken),
        }
    }

    /// A file's name as this folder spells it. Some systems do not tell letter case apart.
    pub fn named(&self, file: &str) -> String {
        self.files
            .keys()
            .find(|known| crate::text::same_name(known, file))
            .map_or(file, String::as_str)
            .to_string()
    }
}
