//! A party as changes to a folder's files.

use std::sync::Arc;

use super::contents::Contents;
use super::parsed::Parsed;
use crate::format::{self, CATALOGUE_FILE, CarrierFile, Digest, Document, PARTY_FILE, Stamp};
use crate::model::{Carrier, Party, Problem, Settings};
use crate::store::{Bytes, Change};

/// The contents once they hold a party, and the changes that make them so.
pub struct Revision {
    pub contents: Contents,
    pub changes: Vec<Change>,
}

impl Revision {
    /// A file whose meaning is unchanged is left as it is, and a carrier keeps its file when it is
    /// renamed.
    pub fn of(earlier: &Contents, party: &Party) -> Result<Self, Problem> {
        let mut revision = Self {
            contents: earlier.clone(),
            changes: Vec::new(),
        };
        for carrier in &party.carriers {
            revision.save_carrier(carrier)?;
        }
        for (file, saved) in earlier.roster() {
            if party.position(saved.carrier.id).is_none() {
                revision.remove(file);
            }
        }
        let file = earlier.named(CATALOGUE_FILE);
        let gear = match earlier.parsed.get(&file) {
            Some(Parsed::Gear(gear)) => gear.clone(),
            _ => Arc::default(),
        };
        if gear != party.gear {
            revision.put(
                &file,
                party.gear.write(&file)?,
                Parsed::Gear(party.gear.clone()),
            );
        }
        revision.contents.call_the_roll();

        let mut settings = party.settings.clone();
        settings.retired.extend(revision.promoted_copies(earlier));
        revision.save_settings(settings)?;
        Ok(revision)
    }

    /// The identities of the copies that would take the place of an original that has gone.
    fn promoted_copies(&self, earlier: &Contents) -> Vec<String> {
        let mut identities = Vec::new();
        for (file, parsed) in &self.contents.parsed {
            if earlier.is_copy(file)
                && !self.contents.is_copy(file)
                && let Some(identity) = parsed.claim(file).and_then(|claim| claim.identity())
            {
                identities.push(identity.to_string());
            }
        }
        identities.dedup();
        identities
    }

    fn save_settings(&mut self, settings: Settings) -> Result<(), Problem> {
        let file = self.contents.named(PARTY_FILE);
        if !matches!(self.contents.parsed.get(&file), Some(Parsed::Settings(saved)) if *saved == settings)
        {
            self.put(&file, settings.write(&file)?, Parsed::Settings(settings));
            self.contents.call_the_roll();
        }
        Ok(())
    }

    fn save_carrier(&mut self, carrier: &Arc<Carrier>) -> Result<(), Problem> {
        let file = self
            .contents
            .file_of(carrier)
            .cloned()
            .unwrap_or_else(|| self.free_name(&carrier.name));
        let mut stamp = Stamp {
            identity: Digest::random(),
            name: Digest::of(&carrier.name),
            revision: Digest::default(),
            file: crate::text::composed(&file).into_owned(),
        };
        if let Some(parsed @ Parsed::Carrier(saved)) = self.contents.parsed.get(&file) {
            if Arc::ptr_eq(&saved.carrier, carrier) || saved.carrier == *carrier {
                return Ok(());
            }
            stamp.identity = parsed
                .claim(&file)
                .and_then(|claim| claim.identity())
                .unwrap_or(stamp.identity);
            stamp.revision = saved
                .stamp
                .as_ref()
                .map(|stamp| stamp.revision)
                .unwrap_or_default();
            if saved.carrier.items != carrier.items {
                stamp.revision = Digest::random();
            }
        }
        let saved = CarrierFile {
            stamp: Some(stamp),
            carrier: carrier.clone(),
        };
        self.put(&file, saved.write(&file)?, Parsed::Carrier(saved));
        Ok(())
    }

    fn put(&mut self, file: &str, text: String, parsed: Parsed) {
        let after = Bytes::from(text.into_bytes());
        let before = self
            .contents
            .files
            .insert(file.to_string(), Ok(after.clone()))
            .and_then(Result::ok);
        self.contents.parsed.insert(file.to_string(), parsed);
        self.changes.push(Change {
            file: file.to_string(),
            before,
            after: Some(after),
            mode: None,
        });
    }

    fn remove(&mut self, file: &str) {
        let before = self.contents.files.remove(file).and_then(Result::ok);
        self.contents.parsed.remove(file);
        self.changes.push(Change {
            file: file.to_string(),
            before,
            after: None,
            mode: None,
        });
    }

    fn free_name(&self, name: &str) -> String {
        let stem = format::file_stem(name);
        let mut file = format!("{stem}.ron");
        for copy in 2.. {
            if !self
                .contents
                .files
                .contains_key(&self.contents.named(&file))
            {
                break;
            }
            file = format!("{stem}-{copy}.ron");
        }
        file
    }
}
