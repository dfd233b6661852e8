//! What every tool's reader makes: a carrier of some kind, its stats, an item and a purse.
//! All goes in as if it were typed, and so is checked in the same way.

use serde_json::Value as Json;

use super::character::Newcomer;
use super::values::number;
use crate::exchange::defaults::forget_if_usual;
use crate::model::{Carrier, Item, Num};
use crate::parse::clean_name;
use crate::parse::list::{identify, item_named};
use crate::parse::{Setting, set_item_key};
use crate::refusal::Refusal;
use crate::rules::{HOUSE_ID, Kind, Known, Role, Rules, Value, names};
use crate::text::same_name;

pub const ABILITIES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];
/// Each coin, with its worth in copper.
pub const COINS: [(&str, i64); 5] = [("pp", 1000), ("gp", 100), ("ep", 50), ("sp", 10), ("cp", 1)];

impl Newcomer {
    /// Makes a person of the kind that `race` mentions, or else of that race by the first
    /// kind's rules.
    pub(super) fn person(rules: &Rules, name: &str, race: &str) -> Self {
        let set = &rules.set;
        let is_person = |kind: &&Kind| kind.role == Role::Person;
        let words = race.split(|c: char| c.is_whitespace() || ",()".contains(c));
        let mut named = [race]
            .into_iter()
            .chain(words)
            .filter_map(|word| set.kind(word));
        if let Some(kind) = named.find(is_person) {
            return Self::new(Carrier::new(name, &kind.name));
        }
        let mut newcomer = Self::with_role(rules, name, Role::Person);
        if !race.is_empty() {
            let Carrier {
                kind, like, name, ..
            } = &mut newcomer.carrier;
            newcomer.notes.push(format!(
                "The rules have no {race}, so {name} goes by those for {kind}."
            ));
            if let Ok(own) = clean_name(&race.to_lowercase())
                && set.kind(&own).is_none()
            {
                *like = Some(std::mem::replace(kind, own));
            }
        }
        newcomer
    }

    pub(super) fn with_role(rules: &Rules, name: &str, role: Role) -> Self {
        let first = rules.set.kinds.values().find(|kind| kind.role == role);
        Self::new(Carrier::new(name, first.map_or("", |kind| &kind.name)))
    }

    /// Sets a stat, unless the value is empty or the rules lack that stat for such a carrier.
    pub(super) fn set_stat(&mut self, rules: &Rules, name: &str, typed: &str) {
        let set = &rules.set;
        let role = set.kind_of(&self.carrier).map(|kind| kind.role);
        let mut stats = set.stats();
        let stat =
            stats.find(|stat| stat.name == name && role.is_some_and(|role| stat.is_for(role)));
        let Some(stat) = stat.filter(|_| !typed.is_empty()) else {
            return;
        };
        match stat.parse(typed, set) {
            Ok(figure) => {
                self.carrier.stats.insert(name.to_string(), figure);
            }
            Err(cause) => self.notes.push(format!("Left unset: {cause}")),
        }
    }

    /// Sets a stat to a number. A zero is left out, since it is a box that was never filled in.
    pub(super) fn set_number(&mut self, rules: &Rules, name: &str, number: Option<Num>) {
        if let Some(number) = number.filter(|number| !number.is_zero()) {
            self.set_stat(rules, name, &number.exact());
        }
    }

    /// Says so if the party plays none of the `games` that the character is for. The first of them
    /// is the one to suggest. A party's own whole system is no game to second-guess.
    pub(super) fn suggest_rules(&mut self, rules: &Rules, games: &[&str]) {
        let playing = rules.set.id.as_str();
        if let Some(better) = games.first()
            && !games.contains(&playing)
            && playing != HOUSE_ID
        {
            self.notes.push(format!(
                "The rule set `{better}` would suit this character better than `{playing}`."
            ));
        }
    }
}

pub fn modifier(score: Num) -> i64 {
    (score.floor().clamp(0, 1_000) - 10).div_euclid(2)
}

/// Reads coins from an object with a count for each coin.
pub fn coins(rules: &Rules, purse: &Json) -> Result<Vec<Item>, Refusal> {
    let mut stacks = Vec::new();
    for (coin, _) in COINS {
        if let Some(count) = number(&purse[coin])
            && !count.is_zero()
        {
            let mut stack = item_named(rules, coin, None, 1)?;
            set_item_key(rules, &mut stack, &Setting::new("count", count.exact()))
                .map_err(|refusal| format!("{coin}: {refusal}"))?;
            stacks.push(stack);
        }
    }
    Ok(stacks)
}

/// A price as it is typed. One in a coin that the game lacks is put in a coin that it has.
pub fn price(rules: &Rules, amount: Num, coin: &str) -> String {
    let is_known = |coin: &str| rules.set.coinage.position(coin).is_some();
    let exchanged = || {
        let (_, worth) = COINS.iter().find(|one| one.0 == coin && !is_known(coin))?;
        let (other, its_worth) = COINS.iter().rfind(|one| is_known(one.0))?;
        let copper = amount.times(Num::whole(*worth)).ok()?;
        Some((copper.over(Num::whole(*its_worth)).ok()?, *other))
    };
    let (amount, coin) = exchanged().unwrap_or((amount, coin));
    format!("{} {coin}", amount.exact())
}

/// The entry of the first of these names that has one. A name that stands for several pieces has
/// none, since its figures are for the lot.
pub fn catalogue_entry<'a>(rules: &'a Rules, names: &[&str]) -> Option<&'a Known> {
    match names.iter().find_map(|name| identify(rules, name, true)) {
        Some((known, 1)) => Some(known),
        _ => None,
    }
}

/// An item in the making.
pub struct ItemBuilder<'a> {
    pub rules: &'a Rules,
    pub item: Item,
    settings: Vec<Setting>,
    tags: Vec<String>,
    /// The figures to store only where the catalogue or the item's name gives others.
    corrections: Vec<(&'static str, String)>,
    clauses: Vec<String>,
}

impl<'a> ItemBuilder<'a> {
    /// A tool's kit is only the pack, since the contents have entries of their own.
    pub fn new(rules: &'a Rules, name: &str, known: Option<&Known>) -> Result<Self, Refusal> {
        let is_kit = known.is_some_and(|known| known.entry.kit.is_some());
        let item = item_named(rules, name, known.filter(|_| !is_kit), 1)?;
        let mut builder = Self {
            rules,
            tags: item.tags.clone(),
            item,
            settings: Vec::new(),
            corrections: Vec::new(),
            clauses: Vec::new(),
        };
        if is_kit {
            builder.tag("backpack");
        }
        Ok(builder)
    }

    /// Starts an item that keeps its own name, whatever the catalogue calls it.
    pub fn named(rules: &'a Rules, name: &str, known: Option<&Known>) -> Result<Self, Refusal> {
        let mut builder = Self::new(rules, name, known)?;
        if !same_name(name, &builder.item.name) {
            builder.set("name", Some(name.to_string()));
        }
        Ok(builder)
    }

    /// Sets a field, unless the item has that figure without it, or the rules cannot take it.
    pub fn correct(&mut self, field: &'static str, figure: impl ToString) {
        self.corrections.push((field, figure.to_string()));
    }

    /// Gives the item those clauses that the rules know, unless the catalogue says what it does.
    pub fn set_effect(&mut self, clauses: Vec<String>) {
        let set = &self.rules.set;
        let field = set.field(names::EFFECT);
        let is_known = |clause: &String| field.is_some_and(|it| it.parse(clause, set).is_ok());
        self.clauses = clauses.into_iter().filter(is_known).collect();
    }

    /// Sets a field, unless the rules lack it.
    pub fn set(&mut self, key: &str, typed: Option<String>) {
        let is_known = names::ITEM_KEYS.contains(&key) || self.rules.set.field(key).is_some();
        if let Some(typed) = typed.filter(|_| is_known) {
            self.settings.push(Setting::new(key, typed));
        }
    }

    pub fn set_number(&mut self, key: &str, number: Option<Num>) {
        self.set(key, number.map(Num::exact));
    }

    pub fn set_price(&mut self, amount: Option<Num>, coin: &str) {
        self.set(
            names::VALUE,
            amount.map(|amount| price(self.rules, amount, coin)),
        );
    }

    pub fn set_flag(&mut self, key: &str, is_set: bool) {
        self.set(key, is_set.then(|| "true".to_string()));
    }

    pub fn set_charges(&mut self, left: Num, most: Num) {
        self.set_number(names::CHARGES, Some(left.max(Num::ZERO)));
        self.set_number(names::MAX_CHARGES, Some(most));
    }

    pub fn tag(&mut self, tag: &str) {
        if self.rules.set.tags().any(|known| known == tag) && !self.tags.iter().any(|it| it == tag)
        {
            self.tags.push(tag.to_string());
        }
    }

    /// Gives an item with no catalogue entry what an entry would have said of it.
    pub fn tag_if_unknown(&mut self, tag: &str) {
        if self.item.link().is_none() {
            self.tag(tag);
        }
    }

    pub fn finish(mut self) -> Result<Item, Refusal> {
        let name = self.item.name.clone();
        self.settings
            .push(Setting::new("tags", self.tags.join(",")));
        for setting in &self.settings {
            set_item_key(self.rules, &mut self.item, setting)
                .map_err(|refusal| format!("{name}: {refusal}"))?;
        }
        let rules = self.rules;
        let has_effect = rules.describe(&self.item, |load| {
            let is_given = load.field(0, names::EFFECT) != Ok(Value::Unknown);
            is_given || load.is(0, "protective") == Ok(true)
        });
        if !has_effect && !self.clauses.is_empty() {
            self.correct(names::EFFECT, self.clauses.join(", "));
        }
        for (name, typed) in &self.corrections {
            let field = rules.set.field(name);
            let Some(Ok(figure)) = field.map(|field| field.parse(typed, &rules.set)) else {
                continue;
            };
            let is_usual = rules.describe(&self.item, |load| match load.field(0, name) {
                Ok(Value::Unknown) => {
                    typed == "0" && (name.ends_with("penalty") || *name == "strength")
                }
                Ok(Value::Number(usual)) => typed.parse() == Ok(usual),
                usual => usual.is_ok_and(|usual| usual.to_string() == *typed),
            });
            if !is_usual {
                self.item.figures.insert(name.to_string(), figure);
            }
        }
        // A price that only repeats the catalogue's would make ordinary gear look like treasure.
        forget_if_usual(self.rules, &mut self.item, names::VALUE);
        Ok(self.item)
    }
}
