//! Changes to the party as a whole: its name and clock, its rules, and closing the ledger.

use std::collections::BTreeSet;

use super::draft::Draft;
use crate::format::RULES_FILE;
use crate::model::Account;
use crate::refusal::Refusal;
use crate::rules::{HOUSE_ID, Rules, built_in_ids, house_base};
use crate::text::{join, listed, same_name, suggest};
use crate::words::Setting;
use crate::words::before_and_after;
use crate::words::clean_name;

impl Draft<'_> {
    pub(super) fn set_party(&mut self, keys: &[Setting]) -> Result<(), Refusal> {
        let settings = &mut self.party.settings;
        let mut changes = Vec::new();
        for setting @ Setting { key, value, .. } in keys {
            setting.require_absolute()?;
            let (before, after) = match key.as_str() {
                "name" => (
                    std::mem::replace(&mut settings.name, clean_name(value)?),
                    settings.name.clone(),
                ),
                "clock" => {
                    let clock = value.parse().map_err(|cause| format!("{cause}."))?;
                    (
                        std::mem::replace(&mut settings.clock, clock).to_string(),
                        clock.to_string(),
                    )
                }
                "note" | "notes" => (
                    std::mem::replace(&mut settings.note, value.clone()),
                    value.clone(),
                ),
                key => {
                    return Err(format!(
                        "The party has no `{key}`. {}",
                        suggest(key, ["name", "clock", "note"])
                    )
                    .into());
                }
            };
            changes.push(before_and_after(key, &before, &after));
        }
        self.said
            .push(format!("Set the party: {}.", join(changes, ", ")));
        Ok(())
    }

    pub(super) fn set_rules(
        &mut self,
        id: Option<&str>,
        options: &[Setting],
    ) -> Result<(), Refusal> {
        if let Some(id) = id {
            self.choose_rule_set(id)?;
        }
        let set = Rules::of(&self.party, Some(&self.rules))?.set.clone();
        let mut changes = String::new();
        for setting @ Setting { key, value, .. } in options {
            setting.require_absolute()?;
            changes += &if value.is_empty() {
                format!(", {key} cleared")
            } else {
                format!(", {key}={value}")
            };
            if value.is_empty() && self.party.settings.options.remove(key).is_some() {
                continue;
            }
            let unknown = || {
                format!(
                    "{} has no option `{key}`. {}",
                    set.name,
                    suggest(key, set.options.keys().map(String::as_str))
                )
            };
            let option = set.options.get(key).ok_or_else(unknown)?;
            let choice = if value.is_empty() {
                Some(option.default_choice())
            } else {
                option.find(value)
            };
            let choice = choice.ok_or_else(|| {
                format!(
                    "`{key}` cannot be `{value}`. It takes {}.",
                    listed(option.choices.keys(), "or")
                )
            })?;
            self.party
                .settings
                .options
                .insert(key.clone(), choice.to_string());
        }
        let rules = Rules::of(&self.party, Some(&self.rules))?;
        self.said.push(format!("Rules: {}{changes}.", set.name));
        if id.is_some() && self.party.settings.house_rules_aside {
            self.said.push(format!(
                "The party's {RULES_FILE} is set aside; `rules {HOUSE_ID}` brings it back."
            ));
        }
        let links = self
            .party
            .carriers
            .iter()
            .flat_map(|carrier| carrier.all_items())
            .filter_map(|item| item.link());
        let lost: BTreeSet<&str> = links
            .filter(|link| {
                self.rules.catalogue.get(link).is_some() && rules.catalogue.get(link).is_none()
            })
            .collect();
        if !lost.is_empty() {
            let note = format!(
                "Kept, but not in this catalogue, so with only figures of their own: {}.",
                listed(lost, "and")
            );
            self.said.push(note);
        }
        self.rules = rules;
        Ok(())
    }

    /// The party's own `rules.ron` is in force whenever the set that it extends is.
    fn choose_rule_set(&mut self, typed: &str) -> Result<(), Refusal> {
        let base = self
            .party
            .house_rules
            .as_deref()
            .map(house_base)
            .transpose()?;
        let settings = &mut self.party.settings;
        match built_in_ids().find(|id| same_name(id, typed)) {
            Some(id) => {
                (settings.rules, settings.house_rules_aside) =
                    (id.to_string(), base.is_some_and(|base| base != id))
            }
            None if same_name(typed, HOUSE_ID) && base.is_some() => {
                settings.house_rules_aside = false
            }
            None if same_name(typed, HOUSE_ID) => {
                return Err(format!(
                    "The party has no {RULES_FILE}. Write one in its folder first."
                )
                .into());
            }
            None => {
                return Err(format!(
                    "There is no rule set `{typed}`. {}",
                    suggest(typed, built_in_ids())
                )
                .into());
            }
        }
        Ok(())
    }

    pub(super) fn close_ledger(&mut self) -> Result<(), Refusal> {
        for index in 0..self.party.carriers.len() {
            if self.carrier(index).account != Account::default() {
                self.carrier_mut(index).account = Account::default();
            }
        }
        let settings = &mut self.party.settings;
        settings.departed.clear();
        settings.ledger_since = Some(settings.clock);
        self.said.push("Closed the ledger.".to_string());
        Ok(())
    }
}
