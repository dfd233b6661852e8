//! Making, changing and removing carriers, and who rides whom.

use std::sync::Arc;

use super::arrive::Manner;
use super::draft::Draft;
use crate::limits;
use crate::model::{Account, Carrier, Figure, Id, Num, walk};
use crate::notation;
use crate::refusal::{Refusal, Remedy};
use crate::rules::{Input, Role, names};
use crate::text::{counted, join, listed, same_name, suggest};
use crate::words::before_and_after;
use crate::words::unread_file;
use crate::words::{Setting, Spot, Target};
use crate::words::{clean_name, input_named};

impl Draft<'_> {
    pub(super) fn new_carrier(
        &mut self,
        name: &str,
        kind: &str,
        stats: &[Setting],
    ) -> Result<usize, Refusal> {
        let index = self.enlist(Carrier::new(name, self.kind_named(kind)?))?;
        let mut given = Vec::new();
        for stat in stats {
            self.set_carrier_key(index, stat)?;
            given.push(before_and_after(
                &stat.key,
                "",
                &self.carrier_key(index, &stat.key),
            ));
        }
        let stats = if given.is_empty() {
            String::new()
        } else {
            format!(": {}", join(given, ", "))
        };
        self.said.push(format!(
            "Made {}, {}{stats}.",
            self.name(index),
            self.carrier(index).kind
        ));
        Ok(index)
    }

    /// Adds a carrier at the end of the party.
    pub(super) fn enlist(&mut self, carrier: Carrier) -> Result<usize, Refusal> {
        if self.party.carriers.len() + self.party.unread.len() >= limits::CARRIERS {
            return Err(format!(
                "A party can have {} carriers at most. Remove one first.",
                limits::CARRIERS
            )
            .into());
        }
        let last = self
            .party
            .carriers
            .iter()
            .filter_map(|carrier| carrier.order)
            .max()
            .unwrap_or(0);
        let carrier = Carrier {
            name: self.free_name(&carrier.name, None)?,
            order: Some(last.saturating_add(1)),
            ..carrier
        };
        self.focus = Some(carrier.id);
        self.party.carriers.push(Arc::new(carrier));
        Ok(self.party.carriers.len() - 1)
    }

    fn free_name(&self, typed: &str, own: Option<Id>) -> Result<String, Refusal> {
        let name = clean_name(typed)?;
        match self
            .party
            .carriers
            .iter()
            .any(|carrier| carrier.name == name && Some(carrier.id) != own)
        {
            true => Err(format!("The party already has a {name}. Choose another name.").into()),
            false => unread_file(&self.party, &name).map_or(Ok(name), Err),
        }
    }

    fn kind_named(&self, typed: &str) -> Result<String, Refusal> {
        let set = &self.rules.set;
        let unknown = || {
            format!(
                "{} has no kind `{typed}`. {}",
                set.name,
                suggest(typed, set.kinds.keys().map(String::as_str))
            )
        };
        Ok(set.kind(typed).ok_or_else(unknown)?.name.clone())
    }

    pub(super) fn set_carrier(&mut self, index: usize, keys: &[Setting]) -> Result<(), Refusal> {
        let name = self.name(index);
        // The kind decides which stats there are, so it goes first.
        let (kinds, others): (Vec<&Setting>, Vec<&Setting>) =
            keys.iter().partition(|setting| setting.key == "kind");
        let mounted: Vec<usize> = (0..self.party.carriers.len())
            .filter(|&rider| self.party.mount_of(rider).is_some())
            .collect();
        let mut changes = Vec::new();
        for setting in kinds.into_iter().chain(others) {
            let before = self.carrier_key(index, &setting.key);
            self.set_carrier_key(index, setting)?;
            changes.push(before_and_after(
                &setting.key,
                &before,
                &self.carrier_key(index, &setting.key),
            ));
        }
        self.said
            .push(format!("Set {name}: {}.", join(changes, ", ")));
        for rider in mounted
            .into_iter()
            .filter(|&rider| self.party.mount_of(rider).is_none())
            .collect::<Vec<_>>()
        {
            self.said
                .push(format!("{} is on foot for now.", self.name(rider)));
        }
        Ok(())
    }

    /// A key's present value in words; empty if it has none.
    fn carrier_key(&self, index: usize, key: &str) -> String {
        let carrier = self.carrier(index);
        match key {
            "name" => carrier.name.clone(),
            "kind" => carrier.kind.clone(),
            "note" | "notes" => carrier.note.clone(),
            "away" => carrier.away.to_string(),
            "order" => carrier
                .order
                .map(|order| order.to_string())
                .unwrap_or_default(),
            key => {
                let Some(stat) = input_named(key, self.stats_of(index)) else {
                    return String::new();
                };
                match (
                    carrier.stats.get(&stat.name),
                    self.load(index).value(&stat.name),
                ) {
                    (Some(Figure::Text(as_typed)), _) => as_typed.clone(),
                    (_, Ok(value)) => stat.show(value, &self.rules.set),
                    (_, Err(_)) => String::new(),
                }
            }
        }
    }

    fn stats_of(&self, index: usize) -> impl Iterator<Item = &Input> {
        let role = self.role(index);
        self.rules
            .set
            .stats()
            .filter(move |stat| role.is_none_or(|role| stat.is_for(role)))
    }

    fn set_carrier_key(&mut self, index: usize, setting: &Setting) -> Result<(), Refusal> {
        if !names::CARRIER_KEYS.contains(&setting.key.as_str()) {
            return self.set_stat(index, setting);
        }
        if setting.key != "order" {
            setting.require_absolute()?;
        }
        match (setting.key.as_str(), setting.value.as_str()) {
            ("name", name) => {
                let name = self.free_name(name, Some(self.carrier(index).id))?;
                self.set_mount_of_riders(index, Some(&name))?;
                self.carrier_mut(index).name = name;
            }
            ("kind", kind) => {
                self.carrier_mut(index).kind = self.kind_named(kind)?;
                if self.role(index) == Some(Role::Stash) {
                    self.set_mount_of_riders(index, None)?;
                    self.carrier_mut(index).riding = None;
                }
            }
            ("note" | "notes", note) => self.carrier_mut(index).note = note.to_string(),
            ("away", "") => self.carrier_mut(index).away = false,
            ("away", away) => {
                self.carrier_mut(index).away = notation::yes_or_no(away)
                    .ok_or_else(|| format!("`away` cannot be `{away}`. It takes true or false."))?
            }
            (_, order) => {
                let typed = |text: &str| text.parse::<Num>().ok();
                let place = setting
                    .applied_to(Num::from(index as u64 + 1), false, typed)?
                    .or(typed(order));
                let place = place
                    .and_then(|place| usize::try_from(place.as_whole()?).ok())
                    .filter(|place| *place > 0);
                let refusal = || {
                    format!("`order` cannot be `{order}`. It takes a place among the tabs, from 1.")
                };
                self.reorder(index, place.ok_or_else(refusal)?);
            }
        }
        Ok(())
    }

    fn set_stat(&mut self, index: usize, setting: &Setting) -> Result<(), Refusal> {
        let key = &setting.key;
        // A stat that these rules lack can still be cleared.
        if *setting == Setting::new(key, "")
            && self.carrier_mut(index).stats.shift_remove(key).is_some()
        {
            return Ok(());
        }
        let set = &self.rules.set;
        let Some(stat) = input_named(key, self.stats_of(index)) else {
            let known = self
                .stats_of(index)
                .map(|stat| stat.name.as_str())
                .chain(names::CARRIER_KEYS);
            let kind = &self.carrier(index).kind;
            return Err(format!(
                "A {kind} has no `{key}` under {}. {}",
                set.name,
                suggest(key, known)
            )
            .into());
        };
        let load = self.load(index);
        let is_hit_points = stat.name == names::HP;
        // A stat with a mistake in it must stay settable, or it could not be mended.
        let now = if is_hit_points {
            load.hit_points()
        } else {
            load.figure_named(&stat.name)
        };
        let mut figure = setting.figure(stat, now.unwrap_or_default(), set)?;
        if let (true, Some(Figure::Number(points))) = (is_hit_points, &figure) {
            figure = Some(Figure::number(load.within_least_hit_points(*points)?));
        }
        let name = stat.name.clone();
        match figure {
            Some(figure) => self.carrier_mut(index).stats.insert(name, figure),
            None => self.carrier_mut(index).stats.shift_remove(&name),
        };
        Ok(())
    }

    fn reorder(&mut self, index: usize, place: usize) {
        let mut seats: Vec<usize> = (0..self.party.carriers.len())
            .filter(|&other| other != index)
            .collect();
        seats.insert((place - 1).min(seats.len()), index);
        for (order, carrier) in (1..).zip(seats) {
            if self.carrier(carrier).order != Some(order) {
                self.carrier_mut(carrier).order = Some(order);
            }
        }
    }

    fn set_mount_of_riders(&mut self, mount: usize, name: Option<&str>) -> Result<(), Refusal> {
        let mount_name = self.name(mount);
        for unread in &self.party.unread {
            if unread
                .riding
                .as_ref()
                .is_some_and(|riding| same_name(riding, &mount_name))
                && !self.force
            {
                let message = format!(
                    "{mount_name} has a rider who would not be told. Mend this first: {}",
                    unread.problem.headline()
                );
                return Err(Refusal::new(message).overrulable());
            }
        }
        let riders: Vec<usize> = (0..self.party.carriers.len())
            .filter(|&rider| self.party.named_mount(rider) == Some(mount))
            .collect();
        for rider in riders {
            self.carrier_mut(rider).riding = name.map(str::to_string);
        }
        Ok(())
    }

    pub(super) fn remove_carrier(
        &mut self,
        index: usize,
        with_contents: bool,
    ) -> Result<(), Refusal> {
        let name = self.name(index);
        let rows = self
            .carrier(index)
            .all_items()
            .filter(|item| item.count > 0)
            .count();
        if rows > 0 && !with_contents {
            let cause = format!("{name} still has {} of gear.", counted(rows, "row"));
            return Err(Refusal::new(cause).with_remedy(Remedy::RemoveContents));
        }
        let gear = self.name_removed(&self.carrier(index).items.clone());
        self.counting_treasure(index, |draft| {
            draft.carrier_mut(index).items.clear();
            Ok(())
        })?;
        self.set_mount_of_riders(index, None)?;
        let removed = self.party.carriers.remove(index);
        if removed.account != Account::default() {
            self.party
                .settings
                .departed
                .entry(name.clone())
                .or_default()
                .absorb(&removed.account)?;
        }
        self.said.push(if rows > 0 {
            format!("Removed {name}, with {gear}.")
        } else {
            format!("Removed {name}.")
        });
        Ok(())
    }

    pub(super) fn mount(&mut self, who: &Target, beast: &Target) -> Result<(), Refusal> {
        let (rider, mount) = (self.find_carrier(who)?, self.find_carrier(beast)?);
        let (rider_name, mount_name) = (self.name(rider), self.name(mount));
        if let Some(stash) = [rider, mount]
            .into_iter()
            .find(|&one| self.role(one) == Some(Role::Stash))
        {
            return Err(format!(
                "{} is a stash, which neither rides nor is ridden.",
                self.name(stash)
            )
            .into());
        }
        if self.carrier(rider).away != self.carrier(mount).away {
            return Err(format!(
                "One of {rider_name} and {mount_name} is away. Set `away=false` first."
            )
            .into());
        }
        let above: Vec<usize> = (0..self.party.carriers.len())
            .filter(|&one| self.party.mount_of(one).is_some())
            .collect();
        self.carrier_mut(rider).riding = Some(mount_name.clone());
        if self.party.rides_in_a_circle(rider)
            || above
                .into_iter()
                .any(|one| self.party.rides_in_a_circle(one))
        {
            return Err(format!(
                "{rider_name} cannot ride {mount_name}: that is riding in a circle, or more than {} high. Someone has to stay on the ground.", limits::RIDERS_HIGH
            )
            .into());
        }
        self.said
            .push(format!("{rider_name} mounted {mount_name}."));
        Ok(())
    }

    pub(super) fn dismount(&mut self, who: &Target) -> Result<(), Refusal> {
        let rider = self.find_carrier(who)?;
        let name = self.name(rider);
        let mount = self
            .carrier_mut(rider)
            .riding
            .take()
            .ok_or_else(|| format!("{name} is on foot already."))?;
        self.said.push(format!("{name} dismounted from {mount}."));
        Ok(())
    }

    pub(super) fn hit_points(
        &mut self,
        who: &Target,
        points: i64,
        heal: bool,
    ) -> Result<(), Refusal> {
        let index = self.find_carrier(who)?;
        let name = self.name(index);
        if points <= 0 {
            return Err(format!("The points cannot be {points}. Give 1 or more.").into());
        }
        let load = self.load(index);
        let most = load.figure_named(names::MAX_HP)?;
        let before = load
            .hit_points()?
            .ok_or_else(|| format!("{name} has no hit points yet. Set `hp` or `max_hp` first."))?;
        let after = match (heal, most) {
            (true, Some(most)) => before.plus(Num::whole(points))?.min(most.max(before)),
            (true, None) => before.plus(Num::whole(points))?,
            (false, _) => load.within_least_hit_points(before.minus(Num::whole(points))?)?,
        };
        self.set_carrier_key(
            index,
            &Setting::new(names::HP, Figure::number(after).to_string()),
        )?;
        let what = if heal {
            format!("healed {}", after.minus(before)?)
        } else {
            format!("took {points} damage")
        };
        self.said
            .push(format!("{name} {what}: {before} → {after} hp."));
        Ok(())
    }

    pub(super) fn leave(&mut self, stash: &str) -> Result<(), Refusal> {
        let mut left = Vec::new();
        let mut owners = Vec::new();
        for carrier in self.present() {
            let is_outermost = |id| {
                self.carrier(carrier)
                    .trail(id)
                    .iter()
                    .filter(|around| around.dropped)
                    .count()
                    == 1
            };
            let dropped: Vec<Id> = walk(&self.carrier(carrier).items)
                .filter(|(_, item)| item.dropped && is_outermost(item.id))
                .map(|(_, item)| item.id)
                .collect();
            owners.extend((!dropped.is_empty()).then(|| self.name(carrier)));
            for id in dropped {
                left.push(self.take((carrier, id), u64::MAX)?);
            }
        }
        if left.is_empty() {
            return Err(Refusal::new(
                "Nobody present has dropped anything, so there is nothing to leave.",
            ));
        }
        let named = self
            .party
            .carriers
            .iter()
            .position(|carrier| same_name(&carrier.name, stash.trim()));
        let by_prefix = || {
            self.find_carrier(&Target::Path(stash.to_string()))
                .ok()
                .filter(|&found| self.role(found) == Some(Role::Stash))
        };
        let carrier = match named.or_else(by_prefix) {
            Some(found) if self.role(found) == Some(Role::Stash) => found,
            Some(found) => {
                return Err(format!(
                    "{} is not a stash. Name one, or a new one.",
                    self.name(found)
                )
                .into());
            }
            None => self.new_carrier(stash, names::STASH, &[])?,
        };
        let what = listed(&left, "and");
        self.receive(
            Spot {
                carrier,
                item: None,
            },
            left.into_iter().map(Into::into).collect(),
            Manner::Loose,
        )?;
        self.said.push(format!(
            "{} left {what} at {}.",
            listed(owners, "and"),
            self.name(carrier)
        ));
        Ok(())
    }
}
