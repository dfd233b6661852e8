//! A folder's files as a party.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::duplicates::{self, Demotion};
use super::migrate::{hand_over_timers, migrated};
use super::parsed::{Parsed, is_shared};
use crate::format::{self, CarrierFile, PARTY_FILE, Salvaged};
use crate::limits;
use crate::model::{Carrier, Party, Problem, Settings, Unread};
use crate::rules::Rules;
use crate::state::State;
use crate::store::{Bytes, Change, History, Snapshot};
use crate::text::same_name;

/// The bytes of each file and what they were read as. A file is parsed again only when its
/// bytes differ, so this cannot go stale.
#[derive(Clone, Debug, Default)]
pub struct FolderContents {
    pub files: Snapshot,
    pub(super) parsed: BTreeMap<String, Parsed>,
    /// The carriers' files that are not the live one. It follows from `parsed`.
    demoted: BTreeMap<String, Demotion>,
    /// Tells a file from its copy where neither has a stamp.
    history: Option<History>,
}

impl FolderContents {
    pub fn new(files: Snapshot, history: Option<History>) -> Self {
        let empty = Self {
            history,
            ..Self::default()
        };
        empty.updated(files)
    }

    /// The same folder with these files in it. Carriers and items keep their ids where they can.
    pub fn updated(&self, files: Snapshot) -> Self {
        let mut parsed = BTreeMap::new();
        for (file, bytes) in &files {
            let now = match self.parsed.get(file) {
                Some(earlier) if self.files.get(file) == Some(bytes) => earlier.clone(),
                _ => self.read_again(file, bytes),
            };
            parsed.insert(file.clone(), now);
        }
        let mut contents = Self {
            files,
            parsed,
            demoted: BTreeMap::new(),
            history: self.history.clone(),
        };
        contents.find_duplicates();
        contents
    }

    fn read_again(&self, file: &str, bytes: &Result<Bytes, String>) -> Parsed {
        let mut parsed = Parsed::new(file, bytes);
        if let Some(Parsed::Carrier(earlier)) = self.parsed.get(file)
            && let Parsed::Carrier(now) = &mut parsed
        {
            Arc::make_mut(&mut now.carrier).keep_ids_of(&earlier.carrier);
        }
        parsed
    }

    /// `None` if their file is gone or has a mistake.
    pub(super) fn settings(&self) -> Option<&Settings> {
        match self.parsed.get(&self.named(PARTY_FILE))? {
            Parsed::Settings(settings) => Some(settings),
            _ => None,
        }
    }

    /// Decides which carriers' files count. It must follow every change to `parsed`.
    pub(super) fn find_duplicates(&mut self) {
        let claims: Vec<_> = self
            .parsed
            .iter()
            .filter_map(|(file, parsed)| parsed.claim(file))
            .collect();
        let retired = match self.settings() {
            Some(settings) => &settings.retired[..],
            None => &[],
        };
        self.demoted = duplicates::demote(&claims, retired, self.history.as_ref());
    }

    pub fn with_changes(&self, changes: &[Change]) -> Self {
        let mut files = self.files.clone();
        for change in changes {
            change.apply_to(&mut files);
        }
        self.updated(files)
    }

    pub fn text(&self, file: &str) -> Option<String> {
        let bytes = self.files.get(file)?.as_ref().ok()?;
        format::decode(file, bytes).ok()
    }

    /// The carriers that count, in tab order, each with its file.
    pub(super) fn carrier_files(&self) -> Vec<(&String, &CarrierFile)> {
        let mut carrier_files = Vec::new();
        for (file, parsed) in &self.parsed {
            if let Parsed::Carrier(saved) = parsed
                && !self.demoted.contains_key(file)
            {
                carrier_files.push((file, saved));
            }
        }
        carrier_files
            .sort_by_cached_key(|(file, saved)| (saved.carrier.order.unwrap_or(u32::MAX), *file));
        carrier_files
    }

    pub(super) fn is_copy(&self, file: &str) -> bool {
        matches!(
            self.demoted.get(file),
            Some(Demotion::CopyOf(_) | Demotion::CopyOfRemoved)
        )
    }

    pub fn file_of(&self, carrier: &Carrier) -> Option<&String> {
        for (file, parsed) in &self.parsed {
            if let Parsed::Carrier(saved) = parsed
                && saved.carrier.id == carrier.id
            {
                return Some(file);
            }
        }
        None
    }

    /// Whether the file holds a hidden carrier, or a copy of one, as far as can be made out.
    pub fn is_hidden(&self, file: &str) -> bool {
        match self.parsed.get(file) {
            Some(Parsed::Carrier(saved)) => saved.carrier.hidden,
            Some(Parsed::UnreadCarrier(_, salvaged)) => salvaged.hidden,
            Some(Parsed::Stray(_)) => self
                .text(file)
                .is_some_and(|text| Salvaged::new(&text).hidden),
            _ => false,
        }
    }

    /// Files that are not part of the party.
    pub fn strays(&self) -> Vec<Problem> {
        let mut strays = Vec::new();
        for (file, parsed) in &self.parsed {
            if let Parsed::Stray(problem) = parsed {
                strays.push(problem.clone());
                continue;
            }
            let message = match self.demoted.get(file) {
                Some(Demotion::CopyOf(original)) => format!(
                    "this is a copy of the carrier in {original}, so it is not counted. Move it \
                     out of the folder, or give it a new `name` to make it someone else."
                ),
                Some(Demotion::CopyOfRemoved) => String::from(
                    "this is a copy of a carrier that was removed, so it is not counted. Move it \
                     out of the folder, or `import` it.",
                ),
                Some(Demotion::TiedWith(_)) | None => continue,
            };
            strays.push(Problem::new(file, message));
        }
        strays
    }

    /// Carriers that belong to the party, and cannot be counted.
    pub fn unread(&self) -> Vec<Unread> {
        let mut unread = Vec::new();
        for (file, parsed) in &self.parsed {
            if let Parsed::UnreadCarrier(problem, salvaged) = parsed
                && !self.is_copy(file)
            {
                unread.push(Unread {
                    problem: problem.clone(),
                    name: salvaged.name.clone(),
                    riding: salvaged.riding.clone(),
                    hidden: salvaged.hidden,
                });
            } else if let Parsed::Carrier(saved) = parsed
                && let Some(Demotion::TiedWith(other)) = self.demoted.get(file)
            {
                let name = &saved.carrier.name;
                let message = format!(
                    "{name} is in {other} too, and nothing tells which is the copy. Move one out \
                     of the folder, or give it a new `name`."
                );
                unread.push(Unread {
                    problem: Problem::new(file, message),
                    name: Some(name.clone()),
                    riding: saved.carrier.riding.clone(),
                    hidden: saved.carrier.hidden,
                });
            }
        }
        unread
    }

    /// The error is everything that stops the whole party.
    pub fn state(&self, earlier: Option<&State>) -> Result<State, Vec<Problem>> {
        let mut party = Party {
            unread: self.unread(),
            ..Party::default()
        };
        let carrier_files = self.carrier_files();
        let mut broken = self.add_shared_files(&mut party);
        if carrier_files.len() > limits::CARRIERS {
            let message = format!(
                "a party can have {} carriers at most. Move some files out of the folder.",
                limits::CARRIERS
            );
            broken.push(Problem::new(PARTY_FILE, message));
            return Err(broken);
        }
        if party.settings.rules.is_empty() {
            // It is empty too where the settings could not be read, and that has been said.
            if broken.is_empty() {
                broken.push(Problem::new(
                    PARTY_FILE,
                    "`rules` is empty. Name a rule set.",
                ));
            }
            return Err(broken);
        }
        // The rules are tried even if something is broken, so that all mistakes are told at once.
        match Rules::for_party(&party, earlier.map(|earlier| &earlier.rules)) {
            Ok(rules) if broken.is_empty() => {
                let carriers = carrier_files
                    .iter()
                    .map(|(_, saved)| migrated(saved, &rules));
                party.carriers = carriers.collect();
                hand_over_timers(&mut party);
                return Ok(State::with_rules(party, rules, earlier));
            }
            Ok(_) => {}
            Err(problem) => broken.push(problem),
        }
        Err(broken)
    }

    /// Gives `party` its settings, house rules and catalogue. Returns what is wrong with them.
    fn add_shared_files(&self, party: &mut Party) -> Vec<Problem> {
        let mut broken = Vec::new();
        for (file, parsed) in self.parsed.iter().filter(|(file, _)| is_shared(file)) {
            let first = self.named(file);
            if *file != first {
                broken.push(Problem::new(
                    file,
                    format!("{first} is here too. Keep one."),
                ));
                continue;
            }
            match parsed {
                Parsed::Settings(settings) => party.settings = (**settings).clone(),
                Parsed::Rules(text) => party.house_rules = Some(text.clone()),
                Parsed::Gear(gear) => party.gear = gear.clone(),
                Parsed::Broken(problem) => broken.push(problem.clone()),
                Parsed::Carrier(_) | Parsed::UnreadCarrier(..) | Parsed::Stray(_) => {}
            }
        }
        if !self.has(PARTY_FILE) {
            broken.push(Problem::new(PARTY_FILE, "this file is gone. Put it back."));
        }
        broken
    }

    /// In any letter case, since some systems do not tell them apart.
    pub(super) fn has(&self, file: &str) -> bool {
        self.files.keys().any(|known| same_name(known, file))
    }

    /// A file's name as this folder spells it.
    pub fn named(&self, file: &str) -> String {
        match self.files.keys().find(|known| same_name(known, file)) {
            Some(known) => known.clone(),
            None => file.to_string(),
        }
    }
}
