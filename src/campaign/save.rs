//! A party as changes to a folder's files.

use std::sync::Arc;

use super::contents::FolderContents;
use super::parsed::Parsed;
use crate::format::{self, CATALOGUE_FILE, CarrierFile, Digest, Document, PARTY_FILE, Stamp};
use crate::model::{Carrier, CatalogueFile, Party, Problem, Settings};
use crate::store::{Bytes, Change};
use crate::text::composed;

/// The contents once they hold a party, and the changes that make them so.
pub struct Save {
    pub contents: FolderContents,
    pub changes: Vec<Change>,
}

impl Save {
    /// A file whose meaning is unchanged is left as it is, and a carrier keeps its file when it is
    /// renamed.
    pub fn new(earlier: &FolderContents, party: &Party) -> Result<Self, Problem> {
        let mut revision = Self {
            contents: earlier.clone(),
            changes: Vec::new(),
        };
        for carrier in &party.carriers {
            revision.save_carrier(carrier)?;
        }
        for (file, saved) in earlier.carrier_files() {
            if party.position(saved.carrier.id).is_none() {
                revision.remove(file);
            }
        }
        revision.save_gear(&party.gear)?;
        revision.contents.find_duplicates();

        let mut settings = party.settings.clone();
        settings.retired.extend(revision.promoted_copies(earlier));
        revision.save_settings(settings)?;
        Ok(revision)
    }

    /// The identities of the copies that would take the place of an original that has gone.
    fn promoted_copies(&self, earlier: &FolderContents) -> Vec<String> {
        let mut identities = Vec::new();
        for (file, parsed) in &self.contents.parsed {
            if earlier.is_copy(file)
                && !self.contents.is_copy(file)
                && let Some(identity) = parsed.identity(file)
            {
                identities.push(identity.to_string());
            }
        }
        identities.dedup();
        identities
    }

    fn save_gear(&mut self, gear: &Arc<CatalogueFile>) -> Result<(), Problem> {
        let file = self.contents.named(CATALOGUE_FILE);
        let is_saved = match self.contents.parsed.get(&file) {
            Some(Parsed::Gear(saved)) => saved == gear,
            _ => **gear == CatalogueFile::default(),
        };
        if !is_saved {
            self.put(&file, gear.write(&file)?, Parsed::Gear(gear.clone()));
        }
        Ok(())
    }

    fn save_settings(&mut self, settings: Settings) -> Result<(), Problem> {
        let file = self.contents.named(PARTY_FILE);
        if self.contents.settings() != Some(&settings) {
            self.put(
                &file,
                settings.write(&file)?,
                Parsed::Settings(Box::new(settings)),
            );
            self.contents.find_duplicates();
        }
        Ok(())
    }

    fn save_carrier(&mut self, carrier: &Arc<Carrier>) -> Result<(), Problem> {
        let file = match self.contents.file_of(carrier) {
            Some(file) => file.clone(),
            None => self.free_name(&carrier.name),
        };
        if let Some(Parsed::Carrier(saved)) = self.contents.parsed.get(&file)
            && (Arc::ptr_eq(&saved.carrier, carrier) || saved.carrier == *carrier)
        {
            return Ok(());
        }
        let saved = CarrierFile::new(Some(self.next_stamp(&file, carrier)), carrier.clone());
        self.put(&file, saved.write(&file)?, Parsed::Carrier(saved));
        Ok(())
    }

    /// A carrier keeps its identity, and its revision too unless its gear has changed.
    fn next_stamp(&self, file: &str, carrier: &Carrier) -> Stamp {
        let mut stamp = Stamp {
            identity: Digest::random(),
            name: Digest::from_text(&carrier.name),
            revision: Digest::default(),
            file: composed(file).into_owned(),
        };
        if let Some(parsed @ Parsed::Carrier(saved)) = self.contents.parsed.get(file) {
            if let Some(identity) = parsed.identity(file) {
                stamp.identity = identity;
            }
            if saved.carrier.items != carrier.items {
                stamp.revision = Digest::random();
            } else if let Some(earlier) = &saved.stamp {
                stamp.revision = earlier.revision;
            }
        }
        stamp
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
        let mut number = 1;
        while self.contents.has(&file) {
            number += 1;
            file = format!("{stem}-{number}.ron");
        }
        file
    }
}
