//! `KEY=VALUE` on an item.

use std::sync::Arc;

use super::draft::Draft;
use super::items::set_count;
use super::{Refusal, Setting, Target};
use crate::limits;
use crate::model::{Entry, Id, Item, Num};
use crate::rules::{Input, Rules, words};
use crate::text::{clip, is_control, join, same_name, suggest};

const OWN_KEYS: [&str; 5] = ["name", "count", "note", "like", "tags"];

/// A stat or field by its name, else by its label, in either spelling.
pub(super) fn input_named<'a>(key: &str, inputs: impl Iterator<Item = &'a Input>) -> Option<&'a Input> {
    let inputs: Vec<&Input> = inputs.collect();
    let exact = inputs.iter().find(|input| input.name == key);
    exact
        .or_else(|| {
            inputs
                .iter()
                .find(|input| [&input.name, &input.label].into_iter().any(|name| words::key(name) == words::key(key)))
        })
        .copied()
}

/// A name as it is stored: on one line, with nothing in it that a terminal would act on.
pub(super) fn clean_name(typed: &str) -> Result<String, Refusal> {
    let name = join(crate::text::printable(typed).split(' ').filter(|word| !word.is_empty()), " ");
    if name.trim().is_empty() || typed.chars().all(is_control) {
        return Err(Refusal::new("A name cannot be empty."));
    }
    if name.chars().count() > limits::NAME_CHARS {
        return Err(format!(
            "`{}` is too long for a name. Keep to {} characters, and put the rest in the note.",
            clip(&name, 30),
            limits::NAME_CHARS
        )
        .into());
    }
    Ok(name)
}

pub(super) fn parse_count(number: Option<Num>, typed: &str) -> Result<u64, Refusal> {
    // `2.000` is two in some countries, and two thousand in others.
    let number = number.filter(|number| !typed.contains(&format!("{number}.000")));
    let count = number
        .and_then(Num::as_whole)
        .and_then(|count| u64::try_from(count).ok())
        .filter(|count| *count <= limits::COUNT);
    count.ok_or_else(|| {
        format!(
            "`{}` has a count that cannot be. Give a whole number from 0 to {}.",
            clip(typed, 40),
            Num::from(limits::COUNT)
        )
        .into()
    })
}

pub fn set_item_key(rules: &Rules, item: &mut Item, Setting { key, value }: &Setting) -> Result<(), Refusal> {
    match (key.as_str(), value.as_str()) {
        ("name", name) => {
            let link = item.link().map(str::to_string);
            item.name = clean_name(name)?;
            item.like = link.filter(|link| *link != item.name);
        }
        ("count", count) => set_count(item, parse_count(count.parse().ok(), &format!("count={count}"))?)?,
        ("note" | "notes", note) => item.note = note.to_string(),
        ("like", "") => (item.like, item.custom) = (None, true),
        ("like", like) => {
            let known = rules.catalogue.lookup(like, true).ok_or_else(|| {
                let near = rules.catalogue.near(like).first().map(|near| format!("Did you mean `{near}`?"));
                format!(
                    "The catalogue has no `{like}`. {}",
                    near.unwrap_or_else(|| "See what it has with `catalogue`.".to_string())
                )
            })?;
            (item.like, item.custom) = (Some(known.name().to_string()).filter(|like| *like != item.name), false);
        }
        ("tags" | "tag", tags) => item.tags = parse_tags(rules, tags, &item.tags)?,
        (key, "") if item.figures.remove(key).is_some() => {}
        (key, value) => {
            let known = || OWN_KEYS.into_iter().chain(rules.set.fields().map(|field| field.name.as_str()));
            let field = input_named(key, rules.set.fields())
                .ok_or_else(|| format!("An item has no `{key}`. {}", suggest(key, known())))?;
            match value {
                "" => item.figures.remove(&field.name),
                value => item.figures.insert(field.name.clone(), field.parse(value, &rules.set)?),
            };
        }
    }
    Ok(())
}

/// A tag that the rules do not know is a slip, unless the item has it already.
fn parse_tags(rules: &Rules, typed: &str, kept: &[String]) -> Result<Vec<String>, Refusal> {
    let mut tags = Vec::new();
    for tag in typed.split([',', ';']).map(str::trim).filter(|tag| !tag.is_empty()) {
        let known =
            rules.set.tags().chain(kept.iter().map(String::as_str)).find(|known| words::key(known) == words::key(tag));
        tags.push(
            known.ok_or_else(|| format!("There is no tag `{tag}`. {}", suggest(tag, rules.set.tags())))?.to_string(),
        );
    }
    tags.sort();
    tags.dedup();
    Ok(tags)
}

/// `weight=3, note cleared`.
pub(super) fn recital(keys: &[Setting]) -> String {
    let one = |Setting { key, value }: &Setting| match clip(value, 60) {
        value if value.is_empty() => format!("{key} cleared"),
        value if value.contains([' ', ',']) || value.ends_with('.') => format!("{key}=“{value}”"),
        value => format!("{key}={value}"),
    };
    join(keys.iter().map(one), ", ")
}

impl Draft<'_> {
    pub(super) fn set_item(&mut self, carrier: usize, id: Id, keys: &[Setting]) -> Result<(), Refusal> {
        let rules = self.rules.clone();
        self.said.push(format!("Set {}'s {}: {}.", self.name(carrier), self.item((carrier, id))?.name, recital(keys)));
        let is_idle =
            |key: &str| rules.set.field(key).is_some() && rules.set.used_fields().all(|field| field.name != key);
        let idle = keys.iter().filter(|setting| !setting.value.is_empty() && is_idle(&setting.key));
        self.said.extend(idle.map(|setting| {
            format!("{} does not use `{}`; it is kept for rules that do.", rules.set.name, setting.key)
        }));
        (self.checked, self.focus) = (true, Some(id));
        let item = self.item_mut((carrier, id))?;
        keys.iter().try_for_each(|key| set_item_key(&rules, item, key))
    }

    /// The item then takes its figures from the party's catalogue, like every other of its name.
    pub(super) fn remember(&mut self, path: &Target) -> Result<(), Refusal> {
        let held = self.find_item(path, |item| !item.figures.is_empty())?;
        let is_coin = self.ask(held, |load, row| Ok(load.coin(row).is_some()))?;
        let item = self.item_mut(held)?;
        if is_coin && item.like.is_some() {
            return Err(format!("{} would stop being money. Give it back its coin's name first.", item.name).into());
        }
        if item.figures.is_empty() && item.tags.is_empty() && item.like.is_none() {
            return Err(
                format!("{} has no figures of its own to save. Set one first, such as its weight.", item.name).into()
            );
        }
        item.custom = false;
        let (name, like) = (item.name.clone(), item.like.take());
        let (figures, tags) = (std::mem::take(&mut item.figures), std::mem::take(&mut item.tags));
        let entries = &mut Arc::make_mut(&mut self.party.gear).items;
        let index = entries.iter().rposition(|entry| same_name(&entry.name, &name)).unwrap_or_else(|| {
            entries.push(Entry { name: name.clone(), ..Entry::default() });
            entries.len() - 1
        });
        let entry = &mut entries[index];
        entry.like = like.or(entry.like.take());
        entry.figures.extend(figures);
        entry.tags.extend(tags);
        entry.tags.sort();
        entry.tags.dedup();
        self.rules = Rules::of(&self.party, Some(&self.rules))?;
        self.said.push(format!("Saved {name} to the party's catalogue."));
        Ok(())
    }
}
