//! Items and catalogue entries: records whose figures stand among their other fields.
//!
//! serde cannot derive these, since it does not know the figures' names, and `flatten` would
//! accept a misspelt field.

use std::fmt;
use std::sync::LazyLock;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, Visitor};

use super::figures::{EXTRA, PLAIN_FIGURES, read_figures, write_figures};
use super::writer::Fields;
use crate::model::{CatalogueEntry, Figure, Item, SecretPart};

trait Record {
    /// Every field that the record can have.
    fn fields() -> &'static [&'static str];

    /// Reads the value of one field.
    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<(), A::Error>;
}

fn with_figures(own: &[&'static str]) -> Vec<&'static str> {
    [own, &[EXTRA], &PLAIN_FIGURES].concat()
}

impl Record for Item {
    fn fields() -> &'static [&'static str] {
        static FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
            with_figures(&[
                "name",
                "like",
                "custom",
                "count",
                "equipped",
                "dropped",
                "lit",
                "seconds_left",
                "brought_home",
                "unfound",
                "tags",
                "note",
                "true_name",
                "true_value",
                "secret",
                "contents",
            ])
        });
        &FIELDS
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<(), A::Error> {
        match field {
            "name" => self.name = map.next_value()?,
            "like" => self.like = map.next_value()?,
            "custom" => self.custom = map.next_value()?,
            "count" => self.count = map.next_value()?,
            "equipped" => self.equipped = map.next_value()?,
            "dropped" => self.dropped = map.next_value()?,
            "lit" => self.lit = map.next_value()?,
            "seconds_left" => self.seconds_left = map.next_value()?,
            "unfound" => self.unfound = map.next_value()?,
            "brought_home" => self.brought_home = map.next_value()?,
            "tags" => self.tags = map.next_value()?,
            "note" => self.note = map.next_value()?,
            "contents" => self.contents = Saved::all(map.next_value()?),
            _ => match SecretPart::from_key(field) {
                Some(part) => self
                    .secret
                    .set(part, map.next_value::<Figure>()?.to_string()),
                None => read_figures(&mut self.figures, field, map)?,
            },
        }
        Ok(())
    }
}

impl Record for CatalogueEntry {
    fn fields() -> &'static [&'static str] {
        static FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
            with_figures(&[
                "name", "like", "aliases", "called", "comes_in", "per", "sold_by", "kit", "tags",
                "ours", "note",
            ])
        });
        &FIELDS
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<(), A::Error> {
        match field {
            "name" => self.name = map.next_value()?,
            "like" => self.like = map.next_value()?,
            "aliases" => self.aliases = map.next_value()?,
            "called" => self.called = map.next_value()?,
            "comes_in" => self.comes_in = map.next_value()?,
            "per" => self.per = map.next_value()?,
            "sold_by" => self.sold_by = map.next_value()?,
            "kit" => self.kit = map.next_value()?,
            "tags" => self.tags = map.next_value()?,
            "ours" => self.ours = map.next_value()?,
            "note" => self.note = map.next_value()?,
            _ => read_figures(&mut self.figures, field, map)?,
        }
        Ok(())
    }
}

/// A record in the shape that files have it. Its own `Deserialize` is for messages between programs.
pub struct Saved<R>(R);

impl<R> Saved<R> {
    pub fn all(saved: Vec<Self>) -> Vec<R> {
        saved.into_iter().map(|Self(record)| record).collect()
    }
}

impl<'de> Deserialize<'de> for Saved<Item> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = RecordVisitor(Item::new("", 1));
        deserializer
            .deserialize_struct("Item", Item::fields(), visitor)
            .map(Self)
    }
}

impl<'de> Deserialize<'de> for Saved<CatalogueEntry> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = RecordVisitor(CatalogueEntry::default());
        deserializer
            .deserialize_struct("Entry", CatalogueEntry::fields(), visitor)
            .map(Self)
    }
}

/// Fills in a record that starts with each field at its default.
struct RecordVisitor<R>(R);

impl<'de, R: Record> Visitor<'de> for RecordVisitor<R> {
    type Value = R;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an item such as (name: \"Apple\", count: 3)")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<R, A::Error> {
        let Self(mut record) = self;
        let fields = R::fields();
        let mut seen = Vec::with_capacity(fields.len());
        while let Some(field) = map.next_key_seed(FieldAmong(fields))? {
            if seen.contains(&field) {
                return Err(de::Error::duplicate_field(field));
            }
            seen.push(field);
            record.read(field, &mut map)?;
        }
        if !seen.contains(&"name") {
            return Err(de::Error::missing_field("name"));
        }
        Ok(record)
    }
}

/// Reads the name of a field, which must be one of these.
struct FieldAmong(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for FieldAmong {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for FieldAmong {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        match self.0.iter().find(|field| **field == name) {
            Some(field) => Ok(field),
            None => Err(E::unknown_field(name, self.0)),
        }
    }
}

/// One item to a line, so that a change to one is a change to one line. `depth` is its indent.
pub fn write_item(item: &Item, depth: usize) -> String {
    let mut fields = Fields::default();
    fields.always("name", &item.name);
    fields.optional("like", item.like.as_ref());
    if item.count != 1 {
        fields.always("count", &item.count);
    }
    fields.flag("equipped", item.equipped);
    fields.flag("dropped", item.dropped);
    fields.flag("lit", item.lit);
    fields.optional("seconds_left", item.seconds_left.as_ref());
    fields.unless_default("brought_home", &item.brought_home);
    fields.unless_default("unfound", &item.unfound);
    fields.flag("custom", item.custom);
    write_figures(&mut fields, &item.figures);
    fields.words("tags", &item.tags);
    fields.unless_default("note", &item.note);
    for (part, text) in item.secret.parts() {
        fields.always(part.key(), &text.to_string());
    }
    if !item.contents.is_empty() {
        let contents = item
            .contents
            .iter()
            .map(|inner| write_item(inner, depth + 1));
        fields.lines("contents", contents, depth);
    }
    fields.on_one_line()
}

pub fn write_entry(entry: &CatalogueEntry) -> String {
    let mut fields = Fields::default();
    fields.always("name", &entry.name);
    fields.optional("like", entry.like.as_ref());
    write_figures(&mut fields, &entry.figures);
    fields.words("tags", &entry.tags);
    fields.words("aliases", &entry.aliases);
    fields.optional("called", entry.called.as_ref());
    fields.words("comes_in", &entry.comes_in);
    fields.optional("per", entry.per.as_ref());
    fields.optional("sold_by", entry.sold_by.as_ref());
    fields.optional("kit", entry.kit.as_ref());
    fields.words("ours", &entry.ours);
    fields.unless_default("note", &entry.note);
    fields.on_one_line()
}
