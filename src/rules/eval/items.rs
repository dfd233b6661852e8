//! What the rules say of one item: what it is, where it is worn or put away, and what it holds.

use super::load::Load;
use super::totals::{Tally, most_ignored};
use crate::model::Figure;
use crate::model::{Item, MINUTE, Num};
use crate::rules::names;
use crate::rules::party_rules::Rules;
use crate::rules::set::{Fault, PlaceRule, Tenths};

/// One limit of one container.
#[derive(Clone, Debug, PartialEq)]
pub struct Hold {
    pub name: String,
    pub unit: String,
    pub used: Num,
    pub limit: Num,
    pub tenths: Tenths,
}

impl Hold {
    /// What is used out of the limit, such as `12/30`.
    pub fn fraction(&self) -> String {
        let write = |amount| self.tenths.write(amount);
        format!("{}/{}", write(self.used), write(self.limit))
    }

    pub fn is_over(&self) -> bool {
        self.used > self.limit
    }
}

/// Where things are worn, on one carrier.
pub struct Place<'a> {
    pub name: &'a str,
    /// How many pieces it takes in all; `None` is any number.
    pub room: Option<u64>,
    pub taken: u64,
}

impl Place<'_> {
    pub fn free(&self) -> u64 {
        match self.room {
            Some(room) => room.saturating_sub(self.taken),
            None => u64::MAX,
        }
    }
}

/// Whether an item is the party's, and not its carrier's own.
pub fn is_loot(item: &Item) -> bool {
    item.has_tag(names::LOOT)
}

impl Rules {
    pub fn is_container(&self, item: &Item) -> Result<bool, Fault> {
        self.describe(item, |load| load.is_container(0))
    }
}

impl<'a> Load<'a> {
    /// The rows with a tag, dropped ones included.
    pub fn tagged(&self, tag: &str) -> Result<Vec<usize>, Fault> {
        let mut tagged = Vec::new();
        for row in 0..self.rows.len() {
            if self.is(row, tag)? {
                tagged.push(row);
            }
        }
        Ok(tagged)
    }

    /// What "drop packs" drops, or with `dropped` what it picks up again. Beasts keep theirs on.
    pub fn packs(&self, dropped: bool) -> Result<Vec<usize>, Fault> {
        let has_hands = self.has_hands();
        let mut packs = self.tagged(names::PACK)?;
        packs.retain(|&pack| {
            has_hands && self.rows[pack].parent.is_none() && self.rows[pack].dropped == dropped
        });
        Ok(packs)
    }

    /// The count of each coin that is carried, in the coinage's order.
    pub fn coins(&self) -> Vec<u64> {
        self.coins_in(|_| true)
    }

    /// The count of each coin that is carried and is not somebody's banked share.
    pub fn spendable(&self) -> Vec<u64> {
        self.coins_in(|row| !self.is_reserved(row))
    }

    /// The count of each coin in the rows that are wanted.
    pub fn coins_in(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<u64> {
        let mut counts = vec![0; self.rules.set.coinage.coins.len()];
        for (index, row) in self.rows.iter().enumerate() {
            if row.is_carried()
                && let Some(coin) = self.coin(index)
                && is_wanted(index)
            {
                counts[coin] += row.count;
            }
        }
        counts
    }

    /// Whether a row is, or is in, the container of somebody's shares in a stash.
    pub fn is_banked(&self, row: usize) -> bool {
        let mut around = self.outwards(row);
        self.is_stash() && around.any(|one| self.rows[one].item.has_tag(names::BANKED))
    }

    /// It is kept here for somebody, in their account or as what they left. Nobody else may spend
    /// it, eat it or be given it as a share.
    pub fn is_reserved(&self, row: usize) -> bool {
        self.is_banked(row) || owner_of(self.rows[row].item).is_some()
    }

    /// It, or a container around it, is tagged to be kept.
    pub fn is_kept(&self, row: usize) -> Result<bool, Fault> {
        for one in self.outwards(row) {
            if self.is(one, names::KEEP)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The worth of one piece, in the main coin.
    pub fn worth(&self, row: usize) -> Result<Option<Num>, Fault> {
        match self.coin(row) {
            Some(coin) => Ok(Some(self.rules.set.coinage.value_of_coin(coin)?)),
            None => self.field(row, names::VALUE)?.number(),
        }
    }

    /// Whether a row is treasure: it is tagged so, or is not ordinary gear at its usual price.
    pub fn is_treasure(&self, row: usize) -> Result<bool, Fault> {
        let item = self.rows[row].item;
        let is_unusual = item.custom || item.figures.contains_key(names::VALUE);
        Ok(is_unusual || self.is(row, names::TREASURE)? || self.is(row, names::MAGIC)?)
    }

    /// Whether the field is among the first that a form offers for this row.
    pub fn asks_for(&self, row: usize, field: &str) -> bool {
        let Some(id) = self.rules.set.fields.id(field) else {
            return false;
        };
        let when = &self.rules.set.fields[id].when;
        self.own_field(id, row).is_some() || self.for_row(row).meets(when) != Ok(false)
    }

    pub fn is_unweighed(&self, row: usize) -> Result<bool, Fault> {
        self.for_row(row).is_true(&self.rules.set.unweighed)
    }

    pub fn is_container(&self, row: usize) -> Result<bool, Fault> {
        Ok(self.has_contents(row) || self.is(row, names::CONTAINER)?)
    }

    pub fn is_weightless(&self, row: usize) -> Result<bool, Fault> {
        Ok(self.field(row, names::WEIGHTLESS)?.is_true())
    }

    /// The most of its contents that a container keeps off its carrier, by the first measure that
    /// lets it. `None` for a weightless one too.
    pub fn most_ignored(&self, container: usize) -> Result<Option<Num>, Fault> {
        for column in &self.rules.set.columns {
            if let Some(measure) = self.measure(column.measure)?
                && let Some(most) = most_ignored(self, measure, container)?
                && !self.is_weightless(container)?
            {
                return Ok(Some(most));
            }
        }
        Ok(None)
    }

    /// How long one piece, or one filling, burns. `None` if it is no light.
    pub fn burn_seconds(&self, row: usize) -> Result<Option<u64>, Fault> {
        let Some(minutes) = self.field(row, names::BURN_MINUTES)?.number()? else {
            return Ok(None);
        };
        let seconds = minutes.times(MINUTE.into())?.floor();
        Ok(u64::try_from(seconds).ok().filter(|&seconds| seconds > 0))
    }

    /// Every place, with what is equipped there now.
    pub fn places(&self) -> Result<Vec<Place<'a>>, Fault> {
        let mut places = Vec::new();
        for (name, rule) in &self.rules.set.places {
            places.push(Place {
                name,
                room: self.pieces_taken_by(rule)?,
                taken: 0,
            });
        }
        for (index, row) in self.rows.iter().enumerate() {
            if row.equipped
                && let Some(position) = self.position_in_places(index)?
            {
                places[position].taken += row.count;
            }
        }
        Ok(places)
    }

    /// Where a row is worn, or would be.
    pub fn place(&self, row: usize) -> Result<Option<Place<'a>>, Fault> {
        match self.position_in_places(row)? {
            Some(position) => Ok(Some(self.places()?.swap_remove(position))),
            None => Ok(None),
        }
    }

    fn pieces_taken_by(&self, place: &'a PlaceRule) -> Result<Option<u64>, Fault> {
        if self.is_stash() {
            return Ok(Some(0));
        }
        let Some(room) = &place.room else {
            return Ok(None);
        };
        let room = self.for_carrier().number(room)?;
        Ok(room.map(|room| u64::try_from(room.floor()).unwrap_or(0)))
    }

    fn position_in_places(&self, row: usize) -> Result<Option<usize>, Fault> {
        for (position, place) in self.rules.set.places.values().enumerate() {
            if self.for_row(row).is_true(&place.when)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    /// The limits that a container is held to.
    pub fn limits_of(&self, container: usize) -> Result<Vec<Hold>, Fault> {
        let item = self.for_row(container);
        let mut holds = Vec::new();
        for (name, rule) in self.rules.set.holds.iter() {
            if item.meets(&rule.when)?
                && let Some(limit) = item.number(&rule.max)?
                && let Some(measure) = self.measure(rule.measure)?
            {
                let unit = if measure.unit.is_empty() {
                    name
                } else {
                    &measure.unit
                };
                holds.push(Hold {
                    name: name.clone(),
                    unit: unit.clone(),
                    used: Tally::inside(self, measure, container)?.total,
                    limit,
                    tenths: measure.tenths,
                });
            }
        }
        Ok(holds)
    }

    /// Whether a container, and each one that its contents weigh on, is within its limits.
    pub fn has_room(&self, container: usize) -> Result<bool, Fault> {
        for around in self.outwards(container) {
            if self.limits_of(around)?.iter().any(Hold::is_over) {
                return Ok(false);
            }
            if self.is_weightless(around)? {
                break;
            }
        }
        Ok(true)
    }

    /// The containers to put a row away in, in the order to try them.
    pub fn homes_for(&self, row: usize) -> Result<Vec<usize>, Fault> {
        let containers = self.containers_in_reach(row)?;
        let mut homes = Vec::new();
        for rule in &self.rules.set.put_away {
            if !self.for_row(row).meets(&rule.when)? {
                continue;
            }
            for &container in &containers {
                if !homes.contains(&container) && self.for_row(container).is_true(&rule.into)? {
                    homes.push(container);
                }
            }
        }
        Ok(homes)
    }

    /// The containers that are not themselves packed away, the equipped ones first.
    fn containers_in_reach(&self, from_row: usize) -> Result<Vec<usize>, Fault> {
        let with_contents = from_row..self.rows[from_row].end;
        let mut containers = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            if row.parent.is_none()
                && row.is_carried()
                && !with_contents.contains(&index)
                && self.is_container(index)?
            {
                containers.push(index);
            }
        }
        containers.sort_by_cached_key(|&container| !self.rows[container].equipped);
        Ok(containers)
    }

    /// For each line of the rules' `put_away`, whether it applies to this row. `None` on a fault.
    pub fn lines_that_send(&self, row: usize) -> Option<Vec<bool>> {
        let lines = self.rules.set.put_away.iter();
        lines
            .map(|line| self.for_row(row).meets(&line.when).ok())
            .collect()
    }

    /// For each line of the rules' `put_away`, whether it leads into this container.
    pub fn lines_that_fill(&self, container: usize) -> Option<Vec<bool>> {
        let lines = self.rules.set.put_away.iter();
        lines
            .map(|line| self.for_row(container).is_true(&line.into).ok())
            .collect()
    }
}

/// Whose it is, if it was left behind or lost.
pub fn owner_of(item: &Item) -> Option<&str> {
    match item.figures.get(names::BELONGS_TO)? {
        Figure::Text(name) => Some(name),
        _ => None,
    }
}

/// Whether it is that person's account in a stash.
pub fn is_account_of(item: &Item, holder: &str) -> bool {
    item.has_tag(names::BANKED) && item.name == holder
}
