//! A carrier's file.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Deserialize;

use super::comments::{Comments, Outline};
use super::document::Document;
use super::duplicate_keys::{unique_keys, unique_names};
use super::item_record::{Saved, write_item};
use super::limits::{first_fault, name_fault};
use super::parser::parse_save;
use super::stamp::Stamp;
use super::version::Version;
use super::writer::Fields;
use crate::limits;
use crate::model::{
    Carrier, Clock, Condition, Counter, Figure, Id, Item, Ledger, Num, Problem, Spell,
};

#[derive(Clone, Debug, PartialEq)]
pub struct CarrierFile {
    /// The stamp is `None` until packmule has saved the file.
    pub stamp: Option<Stamp>,
    pub carrier: Arc<Carrier>,
    /// The format that it was read in. It is always written in the newest.
    pub version: Version,
    /// Version 2 kept the worth of the loot that was brought home as one sum on the stash.
    pub brought_home: Option<Num>,
}

impl CarrierFile {
    pub fn new(stamp: Option<Stamp>, carrier: Arc<Carrier>) -> Self {
        Self {
            stamp,
            carrier,
            version: Version::default(),
            brought_home: None,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename = "Carrier", deny_unknown_fields)]
struct CarrierRecord {
    #[serde(default)]
    version: Version,
    stamp: Option<Stamp>,
    name: String,
    kind: String,
    like: Option<String>,
    order: Option<u32>,
    #[serde(default, deserialize_with = "unique_keys")]
    stats: IndexMap<String, Figure>,
    riding: Option<String>,
    pulling: Option<String>,
    #[serde(default)]
    co_bearers: Vec<String>,
    #[serde(default, deserialize_with = "unique_names")]
    counters: IndexMap<String, Counter>,
    #[serde(default, deserialize_with = "unique_names")]
    spent: IndexMap<String, u64>,
    #[serde(default)]
    spells: Vec<Spell>,
    #[serde(default)]
    conditions: Vec<Condition>,
    #[serde(default)]
    hands: Vec<String>,
    #[serde(default, deserialize_with = "unique_names")]
    shot: IndexMap<String, u64>,
    #[serde(default)]
    away: bool,
    #[serde(default)]
    hidden: bool,
    #[serde(default)]
    secret: String,
    #[serde(default)]
    note: String,
    #[serde(default)]
    items: Vec<Saved<Item>>,
    #[serde(default)]
    ledger: Ledger,
    rested: Option<Clock>,
    brought_home: Option<Num>,
}

impl Document for CarrierFile {
    fn read(file: &str, text: &str) -> Result<Self, Problem> {
        let mut record: CarrierRecord = parse_save(file, text)?;
        if let Some(message) = name_fault(&record.name) {
            return Err(Problem::new(file, message));
        }
        let mut items = Saved::all(record.items);
        if let Some(fault) = first_fault(&items) {
            let offset = Outline::new(text).offset(fault.row + 1);
            return Err(Problem::new(file, fault.message).sealed().at(text, offset));
        }
        if record.riding.is_some() && record.pulling.is_some() {
            let message = "a beast cannot be both `riding` and `pulling`. Delete one.";
            return Err(Problem::new(file, message));
        }
        if record.conditions.len() > limits::CONDITIONS || record.spells.len() > limits::SPELLS {
            let message = format!(
                "a carrier can have {} conditions and {} spells at most.",
                limits::CONDITIONS,
                limits::SPELLS
            );
            return Err(Problem::new(file, message));
        }
        let mut comments = Comments::new(text);
        comments.annotate_next(&mut record.note);
        annotate(&mut items, &mut comments);
        let carrier = Carrier {
            id: Id::fresh(),
            heading: comments.heading,
            name: record.name,
            kind: record.kind,
            order: record.order,
            stats: record.stats,
            is_hitched: record.pulling.is_some(),
            riding: record.pulling.or(record.riding),
            like: record.like,
            co_bearers: record.co_bearers,
            counters: record.counters,
            spent: record.spent,
            spells: record.spells,
            conditions: record.conditions,
            hands: record.hands,
            shot: record.shot,
            away: record.away,
            hidden: record.hidden,
            secret: record.secret,
            glimpse: None,
            note: record.note,
            ledger: record.ledger,
            rested: record.rested,
            items,
        };
        Ok(Self {
            stamp: record.stamp,
            carrier: Arc::new(carrier),
            version: record.version,
            brought_home: record.brought_home,
        })
    }

    fn layout(&self) -> String {
        let carrier = &self.carrier;
        let mut fields = Fields::versioned();
        if let Some(stamp) = &self.stamp {
            fields.always("stamp", &stamp.to_string());
        }
        fields.always("name", &carrier.name);
        fields.always("kind", &carrier.kind);
        fields.optional("like", carrier.like.as_ref());
        if let Some(order) = carrier.order {
            fields.always("order", &u64::from(order));
        }
        fields.map("stats", &carrier.stats);
        let attachment = if carrier.is_hitched {
            "pulling"
        } else {
            "riding"
        };
        fields.optional(attachment, carrier.riding.as_ref());
        fields.words("co_bearers", &carrier.co_bearers);
        fields.flag("away", carrier.away);
        fields.flag("hidden", carrier.hidden);
        fields.unless_default("note", &carrier.note);
        fields.unless_default("secret", &carrier.secret);
        let items = carrier.items.iter().map(|item| write_item(item, 2));
        fields.lines("items", items, 1);
        fields.map("counters", &carrier.counters);
        fields.map("spent", &carrier.spent);
        fields.records("spells", &carrier.spells);
        fields.records("conditions", &carrier.conditions);
        fields.words("hands", &carrier.hands);
        fields.map("shot", &carrier.shot);
        fields.optional("rested", carrier.rested.as_ref());
        fields.unless_default("ledger", &carrier.ledger);
        fields.as_file(&carrier.heading)
    }
}

fn annotate(items: &mut [Item], comments: &mut Comments) {
    for item in items {
        comments.annotate_item(item);
        annotate(&mut item.contents, comments);
    }
}
