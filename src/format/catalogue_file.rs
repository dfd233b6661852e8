//! `catalogue.ron`.

use serde::Deserialize;

use super::comments::{Comments, Outline};
use super::document::Document;
use super::item_record::{Saved, write_entry};
use super::limits::name_fault;
use super::parser::{parse, parse_save};
use super::version::Version;
use super::writer::Fields;
use crate::model::{CatalogueEntry, CatalogueFile, Problem};

#[derive(Default, Deserialize)]
#[serde(rename = "Catalogue", default, deny_unknown_fields)]
struct CatalogueRecord {
    #[serde(rename = "version")]
    _version: Version,
    note: String,
    ours: Vec<String>,
    items: Vec<Saved<CatalogueEntry>>,
}

/// The comments of a built-in catalogue head its sections, and are no notes on its entries.
pub fn read_built_in_catalogue(id: &str, text: &str) -> Result<CatalogueFile, Problem> {
    let CatalogueRecord { ours, items, .. } = parse(id, text)?;
    Ok(CatalogueFile {
        ours,
        items: Saved::all(items),
        ..CatalogueFile::default()
    })
}

impl Document for CatalogueFile {
    fn read(file: &str, text: &str) -> Result<Self, Problem> {
        let mut record: CatalogueRecord = parse_save(file, text)?;
        let mut comments = Comments::new(text);
        comments.annotate_next(&mut record.note);
        let mut items = Saved::all(record.items);
        for (index, entry) in items.iter_mut().enumerate() {
            if let Some(message) = name_fault(&entry.name) {
                let offset = Outline::new(text).offset(index + 1);
                return Err(Problem::new(file, message).at(text, offset));
            }
            comments.annotate_next(&mut entry.note);
        }
        Ok(Self {
            heading: comments.heading,
            note: record.note,
            ours: record.ours,
            items,
        })
    }

    fn layout(&self) -> String {
        let mut fields = Fields::versioned();
        fields.unless_default("note", &self.note);
        fields.words("ours", &self.ours);
        fields.lines("items", self.items.iter().map(write_entry), 1);
        fields.as_file(&self.heading)
    }
}
