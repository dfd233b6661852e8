//! `KEY=VALUE` on an item.

use std::sync::Arc;

use super::draft::{Draft, Held};
use super::items::set_count;
use super::setting::before_and_after;
use super::{Refusal, Setting, Target};
use crate::limits;
use crate::model::{Entry, Id, Item, Num};
use crate::rules::{Input, Rules, names, words};
use crate::text::{clip, composed, is_control, join, same_name, suggest};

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
    let name = join(crate::text::printable(&composed(typed)).split(' ').filter(|word| !word.is_empty()), " ");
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

pub fn set_item_key(rules: &Rules, item: &mut Item, setting: &Setting) -> Result<(), Refusal> {
    setting.require_absolute()?;
    match (setting.key.as_str(), setting.value.as_str()) {
        ("name", name) => {
            let link = item.link().map(str::to_string);
            let had_bonus = words::without_bonus(&item.name).is_some();
            item.name = clean_name(name)?;
            item.like = link.filter(|link| *link != item.name);
            let gains_bonus = !had_bonus && item.like.is_some() && words::without_bonus(&item.name).is_some();
            if gains_bonus && !item.tags.iter().any(|tag| tag == names::MAGIC) {
                item.tags.push(names::MAGIC.to_string());
            }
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
            let known = || names::ITEM_KEYS.into_iter().chain(rules.set.fields().map(|field| field.name.as_str()));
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

impl Draft<'_> {
    pub(super) fn set_item(&mut self, carrier: usize, id: Id, keys: &[Setting]) -> Result<(), Refusal> {
        let rules = self.rules.clone();
        let held = (carrier, id);
        let name = self.item(held)?.name.clone();
        let mut changes = Vec::new();
        for setting in keys {
            let before = self.item_key(held, &setting.key)?;
            let absolute = self.made_absolute(held, setting)?;
            set_item_key(&rules, self.item_mut(held)?, &absolute)?;
            changes.push(before_and_after(&setting.key, &before, &self.item_key(held, &setting.key)?));
        }
        self.said.push(format!("Set {}'s {name}: {}.", self.name(carrier), join(changes, ", ")));
        let is_idle =
            |key: &str| rules.set.field(key).is_some() && rules.set.used_fields().all(|field| field.name != key);
        let idle = keys.iter().filter(|setting| !setting.value.is_empty() && is_idle(&setting.key));
        self.said.extend(idle.map(|setting| {
            format!("{} does not use `{}`; it is kept for rules that do.", rules.set.name, setting.key)
        }));
        self.focus = Some(id);
        Ok(())
    }

    /// A key's present value in words; empty if it has none.
    fn item_key(&self, held: Held, key: &str) -> Result<String, Refusal> {
        let item = self.item(held)?;
        Ok(match key {
            "name" => item.name.clone(),
            "count" => Num::from(item.count).to_string(),
            "note" | "notes" => item.note.clone(),
            "like" => item.link().unwrap_or_default().to_string(),
            "tags" | "tag" => item.tags.join(", "),
            key => {
                let set = &self.rules.set;
                let Some(field) = input_named(key, set.fields()) else { return Ok(String::new()) };
                let shown = self.ask(held, |load, row| Ok(field.show(load.field(row, &field.name)?, set)));
                shown.unwrap_or_default()
            }
        })
    }

    /// A change by some amount, as the value that it leads to.
    fn made_absolute(&self, held: Held, setting: &Setting) -> Result<Setting, Refusal> {
        if setting.key == "count" {
            let count = setting.applied_to(self.item(held)?.count.into(), false, |amount| amount.parse().ok())?;
            return Ok(count.map_or_else(|| setting.clone(), |count| Setting::new("count", count.exact())));
        }
        let set = &self.rules.set;
        let field =
            input_named(&setting.key, set.fields()).filter(|_| !names::ITEM_KEYS.contains(&setting.key.as_str()));
        let Some(field) = field else { return Ok(setting.clone()) };
        // A figure with a mistake in it must stay settable, or it could not be mended.
        let now = self.ask(held, |load, row| load.field(row, &field.name)?.number()).unwrap_or_default();
        let figure = setting.figure(field, now, set)?;
        Ok(Setting::new(&field.name, figure.map(|figure| figure.to_string()).unwrap_or_default()))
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
