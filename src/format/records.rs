//! Items and catalogue entries: records whose figures stand among their other fields.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

use super::writer::Fields;
use crate::limits;
use crate::model::{CatalogueEntry, Figure, Figures, Item, Num};

/// Figures written directly in a record. Any other goes under `extra`, which is how a slip of
/// the pen is told from a figure that only some house rule knows.
pub const PLAIN_FIGURES: [&str; 9] = [
    "weight",
    "value",
    "bulk",
    "slots",
    "armour",
    "bulk_penalty",
    "holds_weight",
    "holds_bulk",
    "weightless",
];

const fn with_figures<const ALL: usize>(own: &[&'static str]) -> [&'static str; ALL] {
    let mut all = [""; ALL];
    let mut index = 0;
    while index < ALL {
        all[index] = if index < own.len() {
            own[index]
        } else {
            PLAIN_FIGURES[index - own.len()]
        };
        index += 1;
    }
    all
}

trait Record: Sized {
    const NAME: &'static str;
    /// `name` comes first.
    const FIELDS: &'static [&'static str];

    fn blank() -> Self;
    fn figures(&mut self) -> &mut Figures;
    /// Reads a field that is not a figure, or returns false.
    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<bool, A::Error>;
}

impl Record for Item {
    const NAME: &'static str = "Item";
    const FIELDS: &'static [&'static str] = &with_figures::<21>(&[
        "name",
        "like",
        "custom",
        "count",
        "equipped",
        "dropped",
        "lit",
        "seconds_left",
        "tags",
        "note",
        "contents",
        "extra",
    ]);

    fn blank() -> Self {
        Self::new("", 1)
    }

    fn figures(&mut self) -> &mut Figures {
        &mut self.figures
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<bool, A::Error> {
        match field {
            "name" => self.name = map.next_value()?,
            "like" => self.like = map.next_value()?,
            "custom" => self.custom = map.next_value()?,
            "count" => self.count = map.next_value()?,
            "equipped" => self.equipped = map.next_value()?,
            "dropped" => self.dropped = map.next_value()?,
            "lit" => self.lit = map.next_value()?,
            "seconds_left" => self.seconds_left = map.next_value()?,
            "tags" => self.tags = map.next_value()?,
            "note" => self.note = map.next_value()?,
            "contents" => self.contents = map.next_value()?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl Record for CatalogueEntry {
    const NAME: &'static str = "Entry";
    const FIELDS: &'static [&'static str] = &with_figures::<20>(&[
        "name", "like", "aliases", "comes_in", "per", "sold_by", "kit", "tags", "ours", "note",
        "extra",
    ]);

    fn blank() -> Self {
        Self::default()
    }

    fn figures(&mut self) -> &mut Figures {
        &mut self.figures
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, field: &str, map: &mut A) -> Result<bool, A::Error> {
        match field {
            "name" => self.name = map.next_value()?,
            "like" => self.like = map.next_value()?,
            "aliases" => self.aliases = map.next_value()?,
            "comes_in" => self.comes_in = map.next_value()?,
            "per" => self.per = map.next_value()?,
            "sold_by" => self.sold_by = map.next_value()?,
            "kit" => self.kit = map.next_value()?,
            "tags" => self.tags = map.next_value()?,
            "ours" => self.ours = map.next_value()?,
            "note" => self.note = map.next_value()?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// A field's place in `R::FIELDS`.
struct Field<R>(usize, PhantomData<R>);

impl<R: Record> Visitor<'_> for Field<R> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self, E> {
        let index = R::FIELDS.iter().position(|field| *field == name);
        index
            .map(|index| Self(index, PhantomData))
            .ok_or_else(|| E::unknown_field(name, R::FIELDS))
    }
}

impl<'de, R: Record> Deserialize<'de> for Field<R> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Self(0, PhantomData))
    }
}

struct RecordVisitor<R>(PhantomData<R>);

impl<'de, R: Record> Visitor<'de> for RecordVisitor<R> {
    type Value = R;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an item such as (name: \"Apple\", count: 3)")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<R, A::Error> {
        let mut record = R::blank();
        let mut seen = 0_u32;
        while let Some(Field::<R>(index, _)) = map.next_key()? {
            let field = R::FIELDS[index];
            if seen & (1 << index) != 0 {
                return Err(de::Error::duplicate_field(field));
            }
            seen |= 1 << index;
            if field == "extra" {
                for (name, figure) in map.next_value::<Extra>()?.0 {
                    insert(record.figures(), name, figure)?;
                }
            } else if !record.read(field, &mut map)? {
                insert(record.figures(), field.to_string(), map.next_value()?)?;
            }
        }
        if seen & 1 == 0 {
            Err(de::Error::missing_field("name"))
        } else {
            Ok(record)
        }
    }
}

#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Extra(
    #[serde(deserialize_with = "super::documents::unique_keys")] indexmap::IndexMap<String, Figure>,
);

fn insert<E: de::Error>(figures: &mut Figures, name: String, figure: Figure) -> Result<(), E> {
    if let Figure::Number(number) = figure {
        if number < Num::ZERO && PLAIN_FIGURES.contains(&name.as_str()) {
            return Err(E::custom(format!("`{name}` cannot be negative")));
        }
        if number.abs() > Num::whole(limits::FIGURE) {
            return Err(E::custom(format!(
                "`{name}` can be at most {}",
                Num::whole(limits::FIGURE)
            )));
        }
    }
    if figures.contains_key(&name) {
        return Err(E::custom(format!("`{name}` is given twice. Keep one")));
    }
    figures.insert(name, figure);
    Ok(())
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(Self::NAME, Self::FIELDS, RecordVisitor(PhantomData))
    }
}

impl<'de> Deserialize<'de> for CatalogueEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(Self::NAME, Self::FIELDS, RecordVisitor(PhantomData))
    }
}

fn write_figures(fields: &mut Fields, figures: &Figures) {
    for name in PLAIN_FIGURES {
        fields.optional(name, figures.get(name));
    }
    fields.map(
        "extra",
        figures
            .iter()
            .filter(|(name, _)| !PLAIN_FIGURES.contains(&name.as_str())),
    );
}

/// One item to a line, so that a change to one is a change to one line.
pub fn write_item(item: &Item, depth: usize) -> String {
    let mut fields = Fields::default();
    fields.always("name", &item.name);
    fields.optional("like", item.like.as_ref());
    fields.optional("count", (item.count != 1).then_some(&item.count));
    fields.flag("equipped", item.equipped);
    fields.flag("dropped", item.dropped);
    fields.flag("lit", item.lit);
    fields.optional("seconds_left", item.seconds_left.as_ref());
    fields.flag("custom", item.custom);
    write_figures(&mut fields, &item.figures);
    fields.words("tags", &item.tags);
    fields.text("note", &item.note);
    if !item.contents.is_empty() {
        fields.lines(
            "contents",
            item.contents
                .iter()
                .map(|inner| write_item(inner, depth + 1)),
            depth,
        );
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
    fields.words("comes_in", &entry.comes_in);
    fields.optional("per", entry.per.as_ref());
    fields.optional("sold_by", entry.sold_by.as_ref());
    fields.optional("kit", entry.kit.as_ref());
    fields.words("ours", &entry.ours);
    fields.text("note", &entry.note);
    fields.on_one_line()
}
