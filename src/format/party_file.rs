//! `party.ron`.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Deserialize;

use super::comments::Comments;
use super::document::Document;
use super::duplicate_keys::{refuse_repeated_keys, unique_keys};
use super::parser::parse_save;
use super::version::Version;
use super::writer::Fields;
use crate::model::{Clock, Fight, JournalLine, LastLeg, Ledger, Num, Problem, Settings, Timer};

#[derive(Deserialize)]
#[serde(rename = "Party", deny_unknown_fields)]
struct PartyRecord {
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
    needs: Option<Vec<String>>,
    prices: Option<Num>,
    #[serde(default)]
    miles: Num,
    last_leg: Option<LastLeg>,
    #[serde(default)]
    seconds_exploring: u64,
    #[serde(default)]
    timers: Vec<Timer>,
    fight: Option<Fight>,
    #[serde(default)]
    journal: Vec<JournalLine>,
    #[serde(default)]
    unawarded: Num,
    ledger_since: Option<Clock>,
    #[serde(default)]
    departed: BTreeMap<String, Ledger>,
    #[serde(default)]
    retired: Vec<String>,
    #[serde(default)]
    note: String,
}

impl Document for Settings {
    fn read(file: &str, text: &str) -> Result<Self, Problem> {
        let mut record: PartyRecord = parse_save(file, text)?;
        refuse_repeated_keys(file, text)?;
        if record.prices.is_some_and(|share| share < Num::ZERO) {
            return Err(Problem::new(file, "`prices` cannot be below 0."));
        }
        let mut comments = Comments::new(text);
        comments.annotate_next(&mut record.note);
        Ok(Self {
            heading: comments.heading,
            name: record.name,
            rules: record.rules,
            house_rules_aside: record.house_rules_aside,
            options: record.options.into_iter().collect(),
            clock: record.clock,
            needs: record.needs,
            prices: record.prices,
            miles: record.miles,
            last_leg: record.last_leg,
            seconds_exploring: record.seconds_exploring,
            timers: record.timers,
            fight: record.fight,
            journal: record.journal,
            unawarded: record.unawarded,
            ledger_since: record.ledger_since,
            departed: record.departed,
            retired: record.retired,
            note: record.note,
        })
    }

    fn layout(&self) -> String {
        let mut fields = Fields::versioned();
        fields.always("name", &self.name);
        fields.always("rules", &self.rules);
        fields.flag("house_rules_aside", self.house_rules_aside);
        fields.map("options", &self.options);
        fields.always("clock", &self.clock);
        fields.optional("needs", self.needs.as_ref());
        fields.optional("prices", self.prices.as_ref());
        fields.unless_default("miles", &self.miles);
        fields.optional("last_leg", self.last_leg.as_ref());
        fields.unless_default("seconds_exploring", &self.seconds_exploring);
        fields.records("timers", &self.timers);
        fields.optional("fight", self.fight.as_ref());
        fields.unless_default("unawarded", &self.unawarded);
        fields.optional("ledger_since", self.ledger_since.as_ref());
        fields.map("departed", &self.departed);
        fields.words("retired", &self.retired);
        fields.unless_default("note", &self.note);
        fields.records("journal", &self.journal);
        fields.as_file(&self.heading)
    }
}
