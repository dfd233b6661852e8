//! A folder's files as a party, and a party as changes to those files.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::format::{self, CATALOGUE_FILE, Document, PARTY_FILE, RULES_FILE};
use crate::limits;
use crate::model::{Carrier, GearFile, Party, Problem, Settings};
use crate::rules::State;
use crate::store::{ASIDE, Bytes, Change, Snapshot};

#[derive(Clone, Debug)]
enum Parsed {
    Settings(Settings),
    Rules(Arc<str>),
    Gear(Arc<GearFile>),
    Carrier(Arc<Carrier>),
    Stray(Problem),
}

/// The bytes of each file and what they were read as. A file is parsed again only when its
/// bytes differ, so this cannot go stale.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub files: Snapshot,
    parsed: BTreeMap<String, Result<Parsed, Problem>>,
}

/// Why a file with this name is not part of the party, whatever is in it.
fn stray(file: &str) -> Option<&'static str> {
    const SYNC_MARKS: [&str; 5] = ["conflicted copy", ".sync-conflict-", "(conflict", "_conflict", "[conflict"];
    let lower = file.to_lowercase();
    if lower.ends_with(ASIDE) {
        Some(
            "a change was interrupted, and this file's original was edited before it could be finished. This is what the change would have written. Copy over what is missing, then delete it.",
        )
    } else if lower.ends_with(".txt") {
        Some("this was saved with `.txt` at the end, so it is not read. Rename it to end in `.ron`.")
    } else {
        SYNC_MARKS.iter().any(|mark| lower.contains(mark)).then_some(
            "this is a sync tool's conflict copy, so it is not counted. Compare it with the original, then delete it.",
        )
    }
}

fn parse(file: &str, bytes: &Result<Bytes, String>) -> Result<Parsed, Problem> {
    if let Some(why) = stray(file) {
        return Ok(Parsed::Stray(Problem::new(file, why)));
    }
    let text = format::decode(
        file,
        bytes.as_ref().map_err(|cause| Problem::new(file, format!("this cannot be read: {cause}.")))?,
    )?;
    Ok(match file.to_lowercase().as_str() {
        PARTY_FILE => Parsed::Settings(Settings::read(file, &text)?),
        RULES_FILE => Parsed::Rules(text.into()),
        CATALOGUE_FILE => Parsed::Gear(Arc::new(GearFile::read(file, &text)?)),
        _ => Parsed::Carrier(Arc::new(Carrier::read(file, &text)?)),
    })
}

/// Whether a file is named as sync tools and file managers name a copy, and not as packmule
/// numbers two carriers whose names are nearly alike.
fn is_copy_of(file: &str, original: &str) -> bool {
    let suffix = file.trim_end_matches(".ron").strip_prefix(original.trim_end_matches(".ron"));
    suffix.is_some_and(|suffix| suffix.strip_prefix('-').is_none_or(|number| number.parse::<u32>().is_err()))
}

fn is_shared(file: &str) -> bool {
    [PARTY_FILE, RULES_FILE, CATALOGUE_FILE].iter().any(|shared| shared.eq_ignore_ascii_case(file))
}

impl Contents {
    pub fn updated(&self, files: Snapshot) -> Self {
        let read = |(file, bytes): (&String, &Result<Bytes, String>)| {
            let earlier = self.parsed.get(file);
            let mut now =
                earlier.filter(|_| self.files.get(file) == Some(bytes)).cloned().unwrap_or_else(|| parse(file, bytes));
            if let (Ok(Parsed::Carrier(now)), Some(Ok(Parsed::Carrier(earlier)))) = (&mut now, earlier)
                && !Arc::ptr_eq(now, earlier)
            {
                Arc::make_mut(now).keep_ids_of(earlier);
            }
            (file.clone(), now)
        };
        Self { parsed: files.iter().map(read).collect(), files }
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

    /// The carriers that count, in tab order, and a problem for each file that only repeats one.
    /// Of two with one name, the shorter file name is the original.
    fn roster(&self) -> (Vec<(&String, &Arc<Carrier>)>, Vec<Problem>) {
        let mut all: Vec<_> = self
            .parsed
            .iter()
            .filter_map(
                |(file, parsed)| if let Ok(Parsed::Carrier(carrier)) = parsed { Some((file, carrier)) } else { None },
            )
            .collect();
        all.sort_by_key(|(file, _)| file.len());
        let mut first: HashMap<&str, &String> = HashMap::new();
        let mut repeats = Vec::new();
        all.retain(|(file, carrier)| {
            // A copy does not stand in for an original that has a typo.
            let own = self.parsed.get_key_value(&format!("{}.ron", format::file_stem(&carrier.name)));
            let unread = own.filter(|(own, parsed)| parsed.is_err() && is_copy_of(file, own)).map(|(own, _)| own);
            let original = *first.entry(&carrier.name).or_insert(unread.unwrap_or(file));
            if original != *file {
                let message = format!("{} is in {original} too, so this is not counted. If it is a conflict copy, compare and delete it; otherwise change its `name`.", carrier.name);
                repeats.push(Problem::new(file, message));
            }
            original == *file
        });
        all.sort_by_key(|(file, carrier)| (carrier.order.unwrap_or(u32::MAX), *file));
        (all, repeats)
    }

    pub fn file_of(&self, carrier: &Carrier) -> Option<&String> {
        self.parsed
            .iter()
            .find(|(_, parsed)| matches!(parsed, Ok(Parsed::Carrier(known)) if known.id == carrier.id))
            .map(|(file, _)| file)
    }

    pub fn strays(&self) -> Vec<Problem> {
        let named = self
            .parsed
            .values()
            .filter_map(|parsed| if let Ok(Parsed::Stray(problem)) = parsed { Some(problem.clone()) } else { None });
        named.chain(self.roster().1).collect()
    }

    /// Carriers' files that could not be read.
    pub fn unread(&self) -> Vec<Problem> {
        self.parsed
            .iter()
            .filter(|(file, _)| !is_shared(file))
            .filter_map(|(_, parsed)| parsed.as_ref().err().cloned())
            .collect()
    }

    /// The error is whatever stops the whole party.
    pub fn state(&self, earlier: Option<&State>) -> Result<State, Vec<Problem>> {
        let carriers = self.roster().0.into_iter().map(|(_, carrier)| carrier.clone()).collect();
        let mut party = Party { carriers, unread: self.unread(), ..Party::default() };
        let mut broken = Vec::new();
        for (file, parsed) in self.parsed.iter().filter(|(file, _)| is_shared(file)) {
            match parsed {
                _ if *file != self.named(file) => {
                    broken.push(Problem::new(file, format!("{} is here too. Keep one.", self.named(file))))
                }
                Ok(Parsed::Settings(settings)) => party.settings = settings.clone(),
                Ok(Parsed::Rules(text)) => party.house_rules = Some(text.clone()),
                Ok(Parsed::Gear(gear)) => party.gear = gear.clone(),
                Ok(_) => {}
                Err(problem) => broken.push(problem.clone()),
            }
        }
        if !self.files.contains_key(&self.named(PARTY_FILE)) {
            broken.push(Problem::new(PARTY_FILE, "this file is gone. Put it back."));
        }
        if party.carriers.len() > limits::CARRIERS {
            broken.push(Problem::new(
                PARTY_FILE,
                format!("a party can have {} carriers at most. Move some files out of the folder.", limits::CARRIERS),
            ));
        }
        let settled = !party.settings.rules.is_empty() && party.carriers.len() <= limits::CARRIERS;
        match settled.then(|| State::new(party, earlier)) {
            Some(Ok(state)) if broken.is_empty() => Ok(state),
            Some(Err(problem)) => Err(broken.into_iter().chain([problem]).collect()),
            None if broken.is_empty() => Err(vec![Problem::new(PARTY_FILE, "`rules` is empty. Name a rule set.")]),
            _ => Err(broken),
        }
    }

    /// A file's name as this folder spells it. Some systems do not tell letter case apart.
    pub fn named(&self, file: &str) -> String {
        self.files.keys().find(|known| crate::text::same_name(known, file)).map_or(file, String::as_str).to_string()
    }

    /// These contents once they hold `party`, and the changes that make them so. A file whose
    /// meaning is unchanged is left as it is, and a carrier keeps its file when it is renamed.
    pub fn holding(&self, party: &Party) -> Result<(Self, Vec<Change>), Problem> {
        let mut next = self.clone();
        let mut changes = Vec::new();
        let mut put = |next: &mut Self, file: String, new: Option<(String, Parsed)>| {
            let before = next.files.remove(&file).and_then(Result::ok);
            next.parsed.remove(&file);
            let after = new.map(|(text, parsed)| {
                let bytes = Bytes::from(text.into_bytes());
                next.files.insert(file.clone(), Ok(bytes.clone()));
                next.parsed.insert(file.clone(), Ok(parsed));
                bytes
            });
            changes.push(Change { file, before, after, mode: None });
        };
        for carrier in &party.carriers {
            let file = self.file_of(carrier).cloned().unwrap_or_else(|| next.free_name(&carrier.name));
            match self.parsed.get(&file) {
                Some(Ok(Parsed::Carrier(known))) if Arc::ptr_eq(known, carrier) || known == carrier => {}
                _ => put(&mut next, file.clone(), Some((carrier.write(&file)?, Parsed::Carrier(carrier.clone())))),
            }
        }
        for (file, _) in self.roster().0.into_iter().filter(|(_, carrier)| party.position(carrier.id).is_none()) {
            put(&mut next, file.clone(), None);
        }
        let file = self.named(CATALOGUE_FILE);
        let gear =
            if let Some(Ok(Parsed::Gear(gear))) = self.parsed.get(&file) { gear.clone() } else { Arc::default() };
        if gear != party.gear {
            put(&mut next, file.clone(), Some((party.gear.write(&file)?, Parsed::Gear(party.gear.clone()))));
        }
        let file = self.named(PARTY_FILE);
        if !matches!(self.parsed.get(&file), Some(Ok(Parsed::Settings(settings))) if *settings == party.settings) {
            put(
                &mut next,
                file.clone(),
                Some((party.settings.write(&file)?, Parsed::Settings(party.settings.clone()))),
            );
        }
        if let Some((copy, _)) = next.roster().0.into_iter().find(|(_, carrier)| party.position(carrier.id).is_none()) {
            return Err(Problem::new(copy, "this copy would start to count as a carrier of its own. Delete it first."));
        }
        Ok((next, changes))
    }

    fn free_name(&self, name: &str) -> String {
        let stem = format::file_stem(name);
        let mut file = format!("{stem}.ron");
        for copy in 2.. {
            if !self.files.contains_key(&self.named(&file)) {
                break;
            }
            file = format!("{stem}-{copy}.ron");
        }
        file
    }
}
