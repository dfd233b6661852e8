//! Light, food and the clock. How long things burn and how much people eat is up to the rules.

use super::draft::{Draft, Held};
use crate::model::{Clock, DAY, Id, Num, span};
use crate::refusal::Refusal;
use crate::rules::{Role, names};
use crate::text::{counted, join, listed};
use crate::words::Target;

struct Eater {
    carrier: usize,
    daily: Num,
    stock: u64,
    own: u64,
    from_beasts: u64,
    hungry_days: u64,
}

impl Draft<'_> {
    /// The light that a path means. A stub is burnt before a fresh one is begun.
    fn find_light(&self, path: &Target, lit: bool) -> Result<Held, Refusal> {
        let Ok(carrier) = self.find_carrier(path) else {
            let stub = self.find_item(path, |item| item.lit == lit && item.seconds_left.is_some());
            return stub
                .or_else(|_| self.find_at_hand(path, |item| item.lit == lit && item.count > 0));
        };
        let load = self.load(carrier);
        let is_light = |row: &usize| {
            load.rows[*row].is_carried()
                && load.burn_seconds(*row).is_ok_and(|burns| burns.is_some())
        };
        let lights = (0..load.rows.len())
            .filter(is_light)
            .filter(|&row| load.rows[row].item.lit == lit);
        let best = lights.min_by_key(|&row| {
            (
                load.rows[row].item.seconds_left.is_none(),
                load.is(row, names::REFILLABLE) == Ok(true),
            )
        });
        let nothing = || {
            format!(
                "{} carries nothing to {}.",
                self.name(carrier),
                if lit { "douse" } else { "light" }
            )
            .into()
        };
        best.map(|row| (carrier, load.rows[row].item.id))
            .ok_or_else(nothing)
    }

    pub(super) fn light(&mut self, path: &Target) -> Result<(), Refusal> {
        let held @ (carrier, id) = self.find_light(path, false)?;
        let (who, item) = (self.name(carrier), self.item(held)?);
        let (name, left) = (item.name.clone(), item.seconds_left);
        let (burns, refills) = self.ask(held, |load, row| {
            Ok((load.burn_seconds(row)?, load.is(row, names::REFILLABLE)?))
        })?;
        let burns = burns.ok_or_else(|| {
            format!("{name} is not a light. Give it `burn_minutes` if it should be.")
        })?;
        if item.lit || item.count == 0 || self.carrier(carrier).is_dropped(id) {
            let why = if item.lit {
                "is lit already"
            } else if item.count == 0 {
                "is all used up"
            } else {
                "is on the ground. Pick it up first"
            };
            return Err(format!("{who}'s {name} {why}.").into());
        }
        let mut filled = String::new();
        if refills && left.is_none() {
            let used = self.consume(carrier, names::FUEL, 1)?;
            if used.is_empty() {
                return Err(format!(
                    "{who}'s {name} is empty, and {who} carries no fuel. Add or hand over some first."
                )
                .into());
            }
            filled = format!(", filled with {}", pieces(&used));
        }
        let in_hand = matches!(self.role(carrier), Some(Role::Person | Role::Monster));
        let in_hand = in_hand && self.ask(held, |load, row| Ok(load.place(row)?.is_none()))?;
        let held = self.bring_out(held, 1)?;
        let left = left.unwrap_or(burns);
        let item = self.item_mut(held)?;
        (item.lit, item.seconds_left) = (true, Some(left));
        item.equipped |= in_hand;
        self.said.push(format!(
            "{who} lit {name}{filled}: {} of light.",
            span(left)
        ));
        Ok(())
    }

    pub(super) fn douse(&mut self, path: &Target) -> Result<(), Refusal> {
        let held = self.find_light(path, true)?;
        let who = self.name(held.0);
        self.focus = Some(held.1);
        let item = self.item_mut(held)?;
        if !std::mem::take(&mut item.lit) {
            return Err(format!("{who}'s {} is not lit.", item.name).into());
        }
        let sentence = format!(
            "{who} doused {}{}.",
            item.name,
            item.seconds_left
                .map(|left| format!(", with {} left", span(left)))
                .unwrap_or_default()
        );
        self.said.push(sentence);
        Ok(())
    }

    pub(super) fn pass(&mut self, time: &str) -> Result<(), Refusal> {
        let seconds = self.rules.set.duration(time)?;
        let from = self.party.settings.clock;
        let to = Clock(from.0.saturating_add(seconds));
        self.party.settings.clock = to;
        self.said.push(format!("{} passed: {to}.", span(seconds)));
        for carrier in 0..self.party.carriers.len() {
            let lit: Vec<Id> = self
                .carrier(carrier)
                .all_items()
                .filter(|item| item.lit)
                .map(|item| item.id)
                .collect();
            lit.into_iter()
                .try_for_each(|id| self.burn((carrier, id), from, seconds))?;
        }
        if to.0 / DAY > from.0 / DAY {
            self.require_known_kinds("may need to eat")?;
            self.eat(from.0 / DAY..to.0 / DAY)?;
        }
        Ok(())
    }

    fn burn(
        &mut self,
        held @ (carrier, id): Held,
        from: Clock,
        seconds: u64,
    ) -> Result<(), Refusal> {
        let (burns, refills) = self.ask(held, |load, row| {
            Ok((load.burn_seconds(row)?, load.is(row, names::REFILLABLE)?))
        })?;
        let (who, item) = (self.name(carrier), self.item(held)?);
        let name = item.name.clone();
        let Some(mut left) = item.seconds_left.or(burns) else {
            return Ok(());
        };
        if let Some(burns) =
            burns.filter(|_| refills && left <= seconds && !self.carrier(carrier).is_dropped(id))
        {
            let used = self.consume(carrier, names::FUEL, (seconds - left) / burns + 1)?;
            left += burns * used.iter().map(|(_, count)| count).sum::<u64>();
            self.said.extend(
                (!used.is_empty()).then(|| format!("{who}'s {name} took {}.", pieces(&used))),
            );
        }
        let item = self.item_mut(held)?;
        item.seconds_left = left.checked_sub(seconds).filter(|left| *left > 0);
        if item.seconds_left.is_some() {
            return Ok(());
        }
        item.lit = false;
        if !refills && item.contents.is_empty() {
            item.count = item.count.saturating_sub(1);
            item.equipped = false;
            let ash = item.clone();
            self.carrier_mut(carrier).account.use_up(&name, 1);
            // The row stays at zero for restocking only if it was the last of its kind.
            if ash.count == 0
                && self
                    .carrier(carrier)
                    .all_items()
                    .any(|other| other.id != id && other.same_thing(&ash))
            {
                self.take(held, 0)?;
            }
        }
        self.said.push(format!(
            "{who}'s {name} went out at {}.",
            Clock(from.0 + left)
        ));
        Ok(())
    }

    /// Uses up to `count` carried pieces with a tag, and returns how many of what.
    fn consume(
        &mut self,
        carrier: usize,
        tag: &str,
        mut count: u64,
    ) -> Result<Vec<(String, u64)>, Refusal> {
        let mut used = Vec::new();
        for (id, stock) in self.supplies(carrier, tag)? {
            let taken = stock.min(count);
            if taken == 0 {
                break;
            }
            count -= taken;
            let item = self.item_mut((carrier, id))?;
            item.count -= taken;
            let name = item.name.clone();
            self.carrier_mut(carrier).account.use_up(&name, taken);
            used.push((name, taken));
        }
        Ok(used)
    }

    fn supplies(&self, carrier: usize, tag: &str) -> Result<Vec<(Id, u64)>, Refusal> {
        let load = self.load(carrier);
        Ok(load
            .tagged(tag)?
            .into_iter()
            .map(|row| &load.rows[row])
            .filter(|row| row.is_carried())
            .map(|row| (row.item.id, row.count))
            .collect())
    }

    fn food(&self, carrier: usize) -> Result<u64, Refusal> {
        Ok(self
            .supplies(carrier, names::FOOD)?
            .iter()
            .map(|(_, count)| count)
            .sum())
    }

    /// Day by day, so that the beasts' food runs out for everyone at the same time.
    fn eat(&mut self, days: std::ops::Range<u64>) -> Result<(), Refusal> {
        let (mut eaters, mut beasts) = (Vec::new(), Vec::new());
        for carrier in self.present() {
            let daily = self
                .load(carrier)
                .figure_named(names::DAILY_FOOD)?
                .unwrap_or_default();
            if daily > Num::ZERO {
                eaters.push(Eater {
                    carrier,
                    daily,
                    stock: self.food(carrier)?,
                    own: 0,
                    from_beasts: 0,
                    hungry_days: 0,
                });
            } else if self.role(carrier) == Some(Role::Beast) {
                beasts.push(carrier);
            }
        }
        let mut pool = beasts
            .iter()
            .map(|&beast| self.food(beast))
            .sum::<Result<u64, _>>()?;
        for day in days {
            for eater in &mut eaters {
                // Half a ration a day is a whole one every other day.
                let by = |day: u64| eater.daily.times(day.into()).map(Num::ceil);
                let need = (by(day + 1)? - by(day)?).unsigned_abs();
                let own = need.min(eater.stock - eater.own);
                let borrowed = (need - own).min(pool);
                (eater.own, eater.from_beasts, pool) = (
                    eater.own + own,
                    eater.from_beasts + borrowed,
                    pool - borrowed,
                );
                eater.hungry_days += u64::from(own + borrowed < need);
            }
        }
        let (mut meals, mut hungry, mut out) = (Vec::new(), Vec::new(), Vec::new());
        for eater in eaters {
            let mut eaten: Vec<String> = Some(pieces(&self.consume(
                eater.carrier,
                names::FOOD,
                eater.own,
            )?))
            .filter(|own| !own.is_empty())
            .into_iter()
            .collect();
            let mut owed = eater.from_beasts;
            for &beast in &beasts {
                let used = self.consume(beast, names::FOOD, owed)?;
                owed -= used.iter().map(|(_, count)| count).sum::<u64>();
                eaten.extend(
                    (!used.is_empty())
                        .then(|| format!("{} from {}", pieces(&used), self.name(beast))),
                );
            }
            let name = self.name(eater.carrier);
            meals.extend((!eaten.is_empty()).then(|| format!("{name} {}", listed(eaten, "and"))));
            match eater.hungry_days {
                0 if eater.stock == eater.own && pool == 0 => out.push(name),
                0 => {}
                days => hungry.push(format!("{name} ({})", counted(days, "day"))),
            }
        }
        self.said
            .extend((!meals.is_empty()).then(|| format!("Eaten: {}.", meals.join(", "))));
        self.said.extend(
            (!hungry.is_empty()).then(|| format!("Had nothing to eat: {}.", listed(hungry, "and"))),
        );
        self.said.extend(
            (!out.is_empty())
                .then(|| format!("Nothing left for tomorrow: {}.", listed(out, "and"))),
        );
        Ok(())
    }
}

fn pieces(used: &[(String, u64)]) -> String {
    join(
        used.iter().map(|(name, count)| format!("{count} × {name}")),
        " and ",
    )
}
