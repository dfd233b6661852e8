//! `KEY=VALUE` on an item.

use std::sync::Arc;

use super::draft::{Draft, Held};
use crate::model::{CatalogueEntry, Id, Num};
use crate::refusal::Refusal;
use crate::rules::{Rules, names};
use crate::text::{join, same_name};
use crate::words::before_and_after;
use crate::words::{Setting, Target};
use crate::words::{input_named, set_item_key};

impl Draft<'_> {
    pub(super) fn set_item(
        &mut self,
        carrier: usize,
        id: Id,
        keys: &[Setting],
    ) -> Result<(), Refusal> {
        let rules = self.rules.clone();
        let held = (carrier, id);
        let name = self.item(held)?.name.clone();
        let mut changes = Vec::new();
        for setting in keys {
            let before = self.item_key(held, &setting.key)?;
            let absolute = self.made_absolute(held, setting)?;
            set_item_key(&rules, self.item_mut(held)?, &absolute)?;
            changes.push(before_and_after(
                &setting.key,
                &before,
                &self.item_key(held, &setting.key)?,
            ));
        }
        self.said.push(format!(
            "Set {}'s {name}: {}.",
            self.name(carrier),
            join(changes, ", ")
        ));
        let is_idle = |key: &str| {
            rules.set.field(key).is_some() && rules.set.used_fields().all(|field| field.name != key)
        };
        let idle = keys
            .iter()
            .filter(|setting| !setting.value.is_empty() && is_idle(&setting.key));
        self.said.extend(idle.map(|setting| {
            format!(
                "{} does not use `{}`; it is kept for rules that do.",
                rules.set.name, setting.key
            )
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
                let Some(field) = input_named(key, set.fields()) else {
                    return Ok(String::new());
                };
                let shown = self.ask(held, |load, row| {
                    Ok(field.show(load.field(row, &field.name)?, set))
                });
                shown.unwrap_or_default()
            }
        })
    }

    /// A change by some amount, as the value that it leads to.
    fn made_absolute(&self, held: Held, setting: &Setting) -> Result<Setting, Refusal> {
        if setting.key == "count" {
            let count = setting.applied_to(self.item(held)?.count.into(), false, |amount| {
                amount.parse().ok()
            })?;
            return Ok(count.map_or_else(
                || setting.clone(),
                |count| Setting::new("count", count.exact()),
            ));
        }
        let set = &self.rules.set;
        let field = input_named(&setting.key, set.fields())
            .filter(|_| !names::ITEM_KEYS.contains(&setting.key.as_str()));
        let Some(field) = field else {
            return Ok(setting.clone());
        };
        // A figure with a mistake in it must stay settable, or it could not be mended.
        let now = self
            .ask(held, |load, row| load.field(row, &field.name)?.number())
            .unwrap_or_default();
        let figure = setting.figure(field, now, set)?;
        Ok(Setting::new(
            &field.name,
            figure.map(|figure| figure.to_string()).unwrap_or_default(),
        ))
    }

    /// The item then takes its figures from the party's catalogue, like every other of its name.
    pub(super) fn remember(&mut self, path: &Target) -> Result<(), Refusal> {
        let held = self.find_item(path, |item| !item.figures.is_empty())?;
        let is_coin = self.ask(held, |load, row| Ok(load.coin(row).is_some()))?;
        let item = self.item_mut(held)?;
        if is_coin && item.like.is_some() {
            return Err(format!(
                "{} would stop being money. Give it back its coin's name first.",
                item.name
            )
            .into());
        }
        if item.figures.is_empty() && item.tags.is_empty() && item.like.is_none() {
            return Err(format!(
                "{} has no figures of its own to save. Set one first, such as its weight.",
                item.name
            )
            .into());
        }
        item.custom = false;
        let (name, like) = (item.name.clone(), item.like.take());
        let (figures, tags) = (
            std::mem::take(&mut item.figures),
            std::mem::take(&mut item.tags),
        );
        let entries = &mut Arc::make_mut(&mut self.party.gear).items;
        let index = entries
            .iter()
            .rposition(|entry| same_name(&entry.name, &name))
            .unwrap_or_else(|| {
                entries.push(CatalogueEntry {
                    name: name.clone(),
                    ..CatalogueEntry::default()
                });
                entries.len() - 1
            });
        let entry = &mut entries[index];
        entry.like = like.or(entry.like.take());
        entry.figures.extend(figures);
        entry.tags.extend(tags);
        entry.tags.sort();
        entry.tags.dedup();
        self.rules = Rules::of(&self.party, Some(&self.rules))?;
        self.said
            .push(format!("Saved {name} to the party's catalogue."));
        Ok(())
    }
}
