//! A copy of the party that commands work on.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::Count;
use crate::limits;
use crate::model::{Carrier, Gain, Id, Item, Num, Party, walk};
use crate::refusal::Refusal;
use crate::rules::{Fault, Load, Role, Rules, State};
use crate::text::{LONGEST_LIST, join, listed};
use crate::words::{Spot, Target};

pub(super) struct Draft<'a> {
    pub before: &'a State,
    pub party: Party,
    pub rules: Arc<Rules>,
    pub said: Vec<String>,
    pub detail: Vec<String>,
    pub focus: Option<Id>,
    /// Some command that is not exempt has run, so the hard limits apply.
    pub checked: bool,
    pub force: bool,
}

/// One item on one carrier.
pub(super) type Held = (usize, Id);

impl<'a> Draft<'a> {
    pub fn new(before: &'a State, force: bool) -> Self {
        Self {
            before,
            party: before.party.clone(),
            rules: before.rules.clone(),
            said: Vec::new(),
            detail: Vec::new(),
            focus: None,
            checked: false,
            force,
        }
    }

    pub fn carrier(&self, index: usize) -> &Carrier {
        &self.party.carriers[index]
    }

    pub fn carrier_mut(&mut self, index: usize) -> &mut Carrier {
        Arc::make_mut(&mut self.party.carriers[index])
    }

    pub fn name(&self, index: usize) -> String {
        self.carrier(index).name.clone()
    }

    pub fn load(&self, index: usize) -> Load<'_> {
        Load::alone(&self.rules, self.carrier(index))
    }

    pub fn role(&self, index: usize) -> Option<Role> {
        self.rules
            .set
            .kind(&self.carrier(index).kind)
            .map(|kind| kind.role)
    }

    /// Those who travel with the party.
    pub fn present(&self) -> Vec<usize> {
        (0..self.party.carriers.len())
            .filter(|&index| self.role(index) != Some(Role::Stash) && !self.carrier(index).away)
            .collect()
    }

    pub fn find(&self, target: &Target) -> Result<Spot, Refusal> {
        target.find(&self.party, &self.rules)
    }

    pub fn find_carrier(&self, target: &Target) -> Result<usize, Refusal> {
        target.find_carrier(&self.party, &self.rules)
    }

    pub fn find_item(
        &self,
        target: &Target,
        suits: impl Fn(&Item) -> bool,
    ) -> Result<Held, Refusal> {
        let Spot { carrier, item } = target.find_fitting(&self.party, &self.rules, suits)?;
        let name = self.name(carrier);
        item.map(|id| (carrier, id)).ok_or_else(|| {
            format!("{name} is a carrier. Name an item, as in `{name}/ITEM`.").into()
        })
    }

    /// If the item or a container around it is dropped, that in words: `Ada's dropped Box`.
    pub fn dropped_around(&self, (carrier, id): Held) -> Option<String> {
        let trail = self.carrier(carrier).trail(id);
        trail
            .iter()
            .find(|around| around.dropped)
            .map(|dropped| format!("{}'s dropped {}", self.name(carrier), dropped.name))
    }

    /// Names what a removal takes with it. If that is too much for a sentence, the log has the rest.
    pub fn name_removed(&mut self, items: &[Item]) -> String {
        const MOST_LOGGED: usize = 400;
        let names: Vec<String> = walk(items)
            .filter(|(_, item)| item.count > 0)
            .map(|(_, item)| item.to_string())
            .collect();
        if names.len() > LONGEST_LIST {
            let rest = names.iter().skip(LONGEST_LIST - 1).take(MOST_LOGGED);
            let cut_short = if names.len() >= LONGEST_LIST + MOST_LOGGED {
                "…"
            } else {
                "."
            };
            self.detail
                .push(format!("Those were: {}{cut_short}", join(rest, ", ")));
        }
        listed(names, "and")
    }

    pub fn item(&self, (carrier, id): Held) -> Result<&Item, Refusal> {
        self.carrier(carrier).item(id).ok_or_else(lost)
    }

    pub fn item_mut(&mut self, (carrier, id): Held) -> Result<&mut Item, Refusal> {
        self.carrier_mut(carrier).item_mut(id).ok_or_else(lost)
    }

    pub fn take(&mut self, (carrier, id): Held, count: u64) -> Result<Item, Refusal> {
        self.carrier_mut(carrier).take(id, count).ok_or_else(lost)
    }

    pub fn put(&mut self, to: Spot, item: Item) -> Result<Id, Refusal> {
        let id = item.id;
        self.carrier_mut(to.carrier)
            .contents_mut(to.item)
            .ok_or_else(lost)?
            .push(item);
        Ok(id)
    }

    /// Makes `count` pieces a stack of their own, beside the rest.
    pub fn separate(&mut self, (carrier, id): Held, count: u64) -> Result<Held, Refusal> {
        let (items, index) = self
            .carrier_mut(carrier)
            .siblings_mut(id)
            .ok_or_else(lost)?;
        if count >= items[index].count {
            return Ok((carrier, id));
        }
        let part = items[index].split_off(count);
        items.insert(index + 1, part);
        Ok((carrier, items[index + 1].id))
    }

    /// Asks the rules about one item.
    pub fn ask<T>(
        &self,
        (carrier, id): Held,
        question: impl FnOnce(&Load<'_>, usize) -> Result<T, Fault>,
    ) -> Result<T, Refusal> {
        let load = self.load(carrier);
        Ok(question(&load, load.row_of(id).ok_or_else(lost)?)?)
    }

    /// The count asked for, or `usual` of the stack.
    pub fn pieces(&self, held: Held, count: Count, usual: u64) -> Result<u64, Refusal> {
        let item = self.item(held)?;
        let Some(asked) = count.n else {
            return Ok(usual.min(item.count));
        };
        match u64::try_from(asked) {
            Ok(0) | Err(_) => Err(format!("The count cannot be {asked}. Give 1 or more.").into()),
            Ok(asked) if asked > item.count => Err(format!(
                "{} has only {} {} there, not {}.",
                self.name(held.0),
                Num::from(item.count),
                item.name,
                Num::from(asked)
            )
            .into()),
            Ok(asked) => Ok(asked),
        }
    }

    /// Runs a step that can bring treasure into the party or out of it, and tells the ledger.
    pub fn counting_treasure(
        &mut self,
        carrier: usize,
        step: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        // A sheet with an error must stay editable, or the error could not be mended.
        let before = self.treasure(carrier);
        step(self)?;
        let (Ok(before), Ok(after)) = (before, self.treasure(carrier)) else {
            return Ok(());
        };
        let lost = before.into_iter().map(|(name, gain)| {
            (
                name,
                Gain {
                    count: gain.count.negated(),
                    value: gain.value.negated(),
                },
            )
        });
        for (name, gain) in after.into_iter().chain(lost) {
            self.carrier_mut(carrier).account.gain(&name, gain)?;
        }
        Ok(())
    }

    fn treasure(&self, carrier: usize) -> Result<BTreeMap<String, Gain>, Fault> {
        let load = self.load(carrier);
        let mut found = crate::model::Account::default();
        for (index, row) in load.rows.iter().enumerate() {
            if load.is_treasure(index)? {
                let value = load
                    .worth(index)?
                    .unwrap_or_default()
                    .times(row.count.into())?;
                found.gain(
                    &row.item.name,
                    Gain {
                        count: row.count.into(),
                        value,
                    },
                )?;
            }
        }
        Ok(found.gained)
    }

    /// On each carrier that changed: containers never stack, and other things merge when they
    /// are identical and in the same place. It runs last, so that ids hold through a batch.
    pub fn tidy(&mut self) -> Result<(), Refusal> {
        for index in 0..self.party.carriers.len() {
            if self
                .before
                .party
                .carriers
                .iter()
                .any(|was| Arc::ptr_eq(was, &self.party.carriers[index]))
            {
                continue;
            }
            let load = self.load(index);
            let is_container = |row: &usize| load.is_container(*row).unwrap_or(false);
            let containers: HashSet<Id> = (0..load.rows.len())
                .filter(is_container)
                .map(|row| load.rows[row].item.id)
                .collect();
            let rows = load.rows.iter().map(|row| {
                if containers.contains(&row.item.id) {
                    row.count.max(1)
                } else {
                    0
                }
            });
            check_rows(rows.sum())?;
            let mut focus = self.focus;
            tidy(&mut self.carrier_mut(index).items, &containers, &mut focus);
            self.focus = focus;
            if let Some(fault) = crate::format::fault_in(self.carrier(index)) {
                return Err(format!("{} cannot have that: {fault}", self.name(index)).into());
            }
        }
        Ok(())
    }
}

pub(super) fn check_rows(containers: u64) -> Result<(), Refusal> {
    match containers > limits::ROWS as u64 {
        true => Err(format!(
            "Each container is a row of its own, and a carrier can have {} rows at most.",
            Num::from(limits::ROWS as u64)
        )
        .into()),
        false => Ok(()),
    }
}

fn lost() -> Refusal {
    Refusal::new("That item is no longer there. Look again and retry.")
}

fn tidy(items: &mut Vec<Item>, containers: &HashSet<Id>, focus: &mut Option<Id>) {
    let mut stacks: HashMap<(String, String), Vec<usize>> = HashMap::new();
    // One piece burns at a time, so the rest of a lit stack is fresh.
    let spares = items
        .iter_mut()
        .filter(|item| item.lit && item.count > 1 && !containers.contains(&item.id));
    let spares: Vec<Item> = spares
        .map(|item| Item {
            lit: false,
            seconds_left: None,
            equipped: false,
            ..item.split_off(item.count - 1)
        })
        .collect();
    for mut item in std::mem::take(items).into_iter().chain(spares) {
        if containers.contains(&item.id) {
            item.contents
                .iter_mut()
                .for_each(|inner| inner.equipped = false);
            tidy(&mut item.contents, containers, focus);
            let others: Vec<Item> = (1..item.count).map(|_| item.split_off(1)).collect();
            items.push(item);
            items.extend(others);
            continue;
        }
        let alike = stacks
            .entry((item.name.clone(), item.note.clone()))
            .or_default();
        // Each light burns by itself.
        match alike.iter().find(|&&index| {
            !item.lit && items[index].same_thing(&item) && items[index].same_state(&item)
        }) {
            Some(&index) => {
                items[index].count = items[index].count.saturating_add(item.count);
                *focus = focus.map(|id| if id == item.id { items[index].id } else { id });
            }
            None => {
                alike.push(items.len());
                items.push(item);
            }
        }
    }
}
