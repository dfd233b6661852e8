//! The three kinds of file that packmule both reads and writes.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::records::{write_entry, write_item};
use super::writer::Fields;
use super::{Outline, Stamp, VERSION, Version, parse, refuse_repeated_keys};
use crate::limits;
use crate::model::{
    Account, Carrier, CatalogueEntry, Clock, Figure, GearFile, Item, Num, Problem, Settings, walk,
};

pub trait Document: Sized + PartialEq {
    fn read(file: &str, text: &str) -> Result<Self, Problem>;
    fn layout(&self) -> String;

    /// The file's text, once it is known to read back as the same thing.
    fn write(&self, file: &str) -> Result<String, Problem> {
        let text = self.layout();
        if text.len() as u64 > limits::FILE_BYTES {
            return Err(Problem::new(
                file,
                format!(
                    "it would be over {} MiB. Move some of it elsewhere.",
                    limits::FILE_BYTES >> 20
                ),
            ));
        }
        match Self::read(file, &text) {
            Ok(back) if back == *self => Ok(text),
            Ok(_) => Err(Problem::new(
                file,
                "it would not read back the same, so it was not written.",
            )),
            Err(problem) => Err(Problem::new(file, problem.message)),
        }
    }
}

/// A map that refuses a key given twice, where serde would keep the last and lose the first.
pub(super) fn unique_keys<'de, D: Deserializer<'de>, V: Deserialize<'de>>(
    deserializer: D,
) -> Result<IndexMap<String, V>, D::Error> {
    struct Unique<V>(PhantomData<V>);
    impl<'de, V: Deserialize<'de>> Visitor<'de> for Unique<V> {
        type Value = IndexMap<String, V>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("names and values in braces")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
            let mut map = IndexMap::new();
            while let Some(key) = access.next_key::<String>()? {
                let key = key.to_lowercase();
                if map.contains_key(&key) {
                    return Err(de::Error::custom(format!(
                        "`{key}` is given twice. Keep one"
                    )));
                }
                map.insert(key, access.next_value()?);
            }
            Ok(map)
        }
    }
    deserializer.deserialize_map(Unique(PhantomData))
}

#[derive(Clone, Debug, PartialEq)]
pub struct CarrierFile {
    /// `None` until packmule has saved the file.
    pub stamp: Option<Stamp>,
    pub carrier: Arc<Carrier>,
}

#[derive(Deserialize)]
#[serde(rename = "Carrier", deny_unknown_fields)]
struct CarrierRecord {
    #[serde(default, rename = "version")]
    _version: Version,
    stamp: Option<Stamp>,
    name: String,
    kind: String,
    order: Option<u32>,
    #[serde(default, deserialize_with = "unique_keys")]
    stats: IndexMap<String, Figure>,
    riding: Option<String>,
    #[serde(default)]
    away: bool,
    #[serde(default)]
    note: String,
    #[serde(default)]
    items: Vec<Item>,
    #[serde(default)]
    ledger: Account,
}

impl Document for CarrierFile {
    fn read(file: &str, text: &str) -> Result<Self, Problem> {
        let CarrierRecord {
            stamp,
            name,
            kind,
            order,
            stats,
            riding,
            away,
            mut note,
            mut items,
            ledger,
            ..
        } = parse(file, text)?;
        let outline = Outline::of(text);
        if let Some(message) = name_fault(&name) {
            return Err(Problem::new(file, message));
        }
        if let Some((index, message)) = first_fault(&items) {
            return Err(Problem::new(file, message).at(text, outline.offset(index + 1)));
        }
        outline.annotate(0, &mut note);
        annotate(&mut items, &outline, &mut 0);
        let carrier = Carrier {
            heading: outline.heading,
            order,
            stats,
            riding,
            away,
            note,
            account: ledger,
            items,
            ..Carrier::new(name, kind)
        };
        Ok(Self {
            stamp,
            carrier: Arc::new(carrier),
        })
    }

    fn layout(&self) -> String {
        let carrier = &self.carrier;
        let mut fields = versioned();
        fields.optional("stamp", self.stamp.as_ref().map(Stamp::to_string).as_ref());
        fields.always("name", &carrier.name);
        fields.always("kind", &carrier.kind);
        fields.optional("order", carrier.order.map(u64::from).as_ref());
        fields.map("stats", &carrier.stats);
        fields.optional("riding", carrier.riding.as_ref());
        fields.flag("away", carrier.away);
        fields.text("note", &carrier.note);
        fields.lines(
            "items",
            carrier.items.iter().map(|item| write_item(item, 2)),
            1,
        );
        fields.optional(
            "ledger",
            Some(&carrier.account).filter(|account| **account != Account::default()),
        );
        fields.as_file(&carrier.heading)
    }
}

fn versioned() -> Fields {
    let mut fields = Fields::default();
    fields.always("version", &u64::from(VERSION));
    fields
}

fn name_fault(name: &str) -> Option<String> {
    if name.trim().is_empty() {
        return Some("a name cannot be empty.".to_string());
    }
    (name.chars().count() > limits::NAME_CHARS).then(|| {
        format!(
            "a name can be {} characters long at most. Put the rest in the note.",
            limits::NAME_CHARS
        )
    })
}

/// Why a carrier's gear is past what a file may hold.
pub fn fault_in(carrier: &Carrier) -> Option<String> {
    first_fault(&carrier.items).map(|(_, message)| message)
}

fn first_fault(items: &[Item]) -> Option<(usize, String)> {
    walk(items)
        .enumerate()
        .find_map(|(index, (depth, item))| Some((index, item_fault(index, depth, item)?)))
}

fn item_fault(index: usize, depth: usize, item: &Item) -> Option<String> {
    if index >= limits::ROWS {
        Some(format!(
            "a carrier can have {} rows at most. Move some to a stash.",
            Num::from(limits::ROWS as u64)
        ))
    } else if depth > limits::NESTING {
        Some(format!(
            "containers go {} deep at most. Take one out.",
            limits::NESTING
        ))
    } else if item.count > limits::COUNT {
        Some(format!(
            "a stack can have {} pieces at most.",
            Num::from(limits::COUNT)
        ))
    } else {
        name_fault(&item.name)
    }
}

fn annotate(items: &mut [Item], outline: &Outline, record: &mut usize) {
    for item in items {
        *record += 1;
        outline.annotate(*record, &mut item.note);
        annotate(&mut item.contents, outline, record);
    }
}

#[derive(Deserialize)]
#[serde(rename = "Party", deny_unknown_fields)]
struct PartyFile {
    #[serde(rename = "version")]
    _version: Version,
    #[serde(default)]
    name: String,
    rules: String,
    #[serde(default)]
    house_rules_aside: bool,
    #[serde(default, deserialize_with = "unique_keys")]
    options: IndexMap<String, String>,
    #[serde(default)]
    clock: Clock,
    ledger_since: Option<Clock>,
    #[serde(default)]
    departed: BTreeMap<String, Account>,
    #[serde(default)]
    retired: Vec<String>,
    #[serde(default)]
    note: String,
}

impl Document for Settings {
    fn read(file: &str, text: &str) -> Result<Self, Problem> {
        let PartyFile {
            name,
            rules,
            house_rules_aside,
            options,
            clock,
            ledger_since,
            departed,
            retired,
            mut note,
            ..
        } = parse(file, text)?;
        refuse_repeated_keys(file, text)?;
        let outline = Outline::of(text);
        outline.annotate(0, &mut note);
        let options = options.into_iter().collect();
        Ok(Self {
            heading: outline.heading,
            name,
            rules,
            house_rules_aside,
            options,
            clock,
            ledger_since,
            departed,
            retired,
            note,
        })
    }

    fn layout(&self) -> String {
        let mut fields = versioned();
        fields.always("name", &self.name);
        fields.always("rules", &self.rules);
        fields.flag("house_rules_aside", self.house_rules_aside);
        fields.map("options", &self.options);
        fields.always("clock", &self.clock);
        fields.optional("ledger_since", self.ledger_since.as_ref());
        fields.map("departed", &self.departed);
        fields.words("retired", &self.retired);
        fields.text("note", &self.note);
        fields.as_file(&self.heading)
    }
}

#[derive(Default, Deserialize)]
#[serde(rename = "Catalogue", default, deny_unknown_fields)]
struct CatalogueFile {
    #[serde(rename = "version")]
    _version: Version,
    note: String,
    ours: Vec<String>,
    items: Vec<CatalogueEntry>,
}

impl Document for GearFile {
    fn read(file: &str, text: &str) -> Result<Self, Problem> {
        let CatalogueFile {
            mut note,
            ours,
            mut items,
            ..
        } = parse(file, text)?;
        let outline = Outline::of(text);
        outline.annotate(0, &mut note);
        for (index, entry) in items.iter_mut().enumerate() {
            if let Some(message) = name_fault(&entry.name) {
                return Err(Problem::new(file, message).at(text, outline.offset(index + 1)));
            }
            outline.annotate(index + 1, &mut entry.note);
        }
        Ok(Self {
            heading: outline.heading,
            note,
            ours,
            items,
        })
    }

    fn layout(&self) -> String {
        let mut fields = versioned();
        fields.text("note", &self.note);
        fields.words("ours", &self.ours);
        fields.lines("items", self.items.iter().map(write_entry), 1);
        fields.as_file(&self.heading)
    }
}
