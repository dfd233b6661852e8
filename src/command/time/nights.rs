//! The nights that pass in a long wait or on a journey, and what they heal and refill.

use indexmap::{IndexMap, IndexSet};

use super::meals::Meals;
use crate::command::draft::Draft;
use crate::command::people::rest;
use crate::model::{Clock, DAY, Num, Refill};
use crate::refusal::Refusal;
use crate::rules::{Load, Vitality, names};
use crate::text::listed;

/// A night's rest, and the day that led up to it.
#[derive(Clone, Copy)]
pub struct Night {
    pub end: Clock,
    /// The night may count as ending this late, where `end` is too soon after the last rest.
    pub latest_end: Clock,
    pub is_after_travel: bool,
}

/// What some nights did for each carrier that slept.
#[derive(Default)]
pub struct Nights(IndexMap<usize, Sleeper>);

/// The rules' figures for resting are asked once, since a journey may have thousands of nights.
struct Sleeper {
    seconds_between_rests: u64,
    /// A house rule may make a long rest longer than a night.
    can_rest_long: bool,
    heals_on_the_road: bool,
    needs_water: bool,
    hp_before: Option<Num>,
    /// A full night's rest has changed nothing, so later ones will not either.
    is_recovered: bool,
    /// Why the last night healed nothing.
    hindrance: Option<String>,
    cleared: IndexSet<String>,
    refilled: IndexSet<String>,
}

impl Sleeper {
    fn new(load: &Load<'_>) -> Result<Self, Refusal> {
        Ok(Self {
            seconds_between_rests: rest::seconds_between_rests(load)?,
            can_rest_long: rest::seconds_of(load, Refill::Long)?.is_some_and(|long| long <= DAY),
            heals_on_the_road: load.figure_named(names::HEALS_ON_THE_ROAD)? != Some(Num::ZERO),
            needs_water: load.value(names::HEALING_NEEDS_WATER)?.is_true(),
            hp_before: load.hit_points()?,
            is_recovered: false,
            hindrance: None,
            cleared: IndexSet::new(),
            refilled: IndexSet::new(),
        })
    }

    /// `lacked` names the supplies that the sleeper went without that day.
    fn why_no_healing(&self, night: Night, lacked: &[&str]) -> Option<String> {
        let is_vital = |supply: &&&str| match **supply {
            names::WATER => self.needs_water,
            other => [names::FOOD, names::FODDER].contains(&other),
        };
        if let Some(supply) = lacked.iter().find(is_vital) {
            return Some(format!("no {supply}"));
        }
        (night.is_after_travel && !self.heals_on_the_road).then(|| "on the road".to_string())
    }

    fn sleep(&mut self, draft: &mut Draft, index: usize, night: Night) -> Result<(), Refusal> {
        // A clock that has been set back says nothing of the last rest.
        let last = draft
            .carrier(index)
            .rested
            .filter(|last| *last <= night.latest_end);
        let allowed = last.map_or(0, |last| last.0.saturating_add(self.seconds_between_rests));
        let end = night.end.max(Clock(allowed));
        let is_due = self.can_rest_long && end <= night.latest_end;
        if self.is_recovered {
            if is_due {
                draft.carrier_mut(index).rested = Some(end);
            }
            return Ok(());
        }
        let load = draft.load(index);
        // A night that does not count as a long rest is still a short one.
        let length = if is_due && rest::helps(&load, Refill::Long)? {
            Refill::Long
        } else if rest::helps(&load, Refill::Short)? {
            Refill::Short
        } else {
            return Ok(());
        };
        let heals = self.hindrance.is_none();
        let conditions = draft.carrier(index).conditions.clone();
        let gains = rest::recover(draft, index, length, end, heals)?;
        let has_gained = gains.healed.is_some()
            || !gains.refilled.is_empty()
            || conditions != draft.carrier(index).conditions;
        self.is_recovered = length == Refill::Long && heals && !has_gained;
        self.cleared.extend(gains.cleared);
        // A counter that fills over several nights is named as the last of them left it.
        for refilled in gains.refilled {
            let name = |entry: &str| entry.split(" (").next().map(str::to_string);
            self.refilled
                .retain(|earlier| name(earlier) != name(&refilled));
            self.refilled.insert(refilled);
        }
        Ok(())
    }
}

impl Nights {
    /// Gives everyone present these nights. The midnights of `meals` are theirs, in the same order.
    pub fn sleep(
        &mut self,
        draft: &mut Draft,
        nights: &[Night],
        meals: &Meals,
    ) -> Result<(), Refusal> {
        if nights.is_empty() {
            return Ok(());
        }
        let rules = draft.rules.clone();
        for index in draft.present() {
            if !self.0.contains_key(&index) {
                if draft.is_stash(index) || draft.vitality(index) == Vitality::Dead {
                    continue;
                }
                // A sheet with an error must not stop the clock.
                let sleeper = Sleeper::new(&draft.load(index));
                self.0.extend(sleeper.ok().map(|sleeper| (index, sleeper)));
            }
            let Some(sleeper) = self.0.get_mut(&index) else {
                continue;
            };
            for (midnight, &night) in nights.iter().enumerate() {
                let lacked = meals.lacked_by(index, midnight);
                let lacked: Vec<&str> = lacked.map(|supply| rules.supply_name(supply)).collect();
                sleeper.hindrance = sleeper.why_no_healing(night, &lacked);
                sleeper.sleep(draft, index, night)?;
            }
        }
        Ok(())
    }

    /// Says in one line who healed, who is still hurt, and what was refilled.
    pub fn report(self, draft: &mut Draft) -> Result<(), Refusal> {
        let (mut healed, mut hurt) = (Vec::new(), Vec::new());
        let (mut cleared, mut refilled) = (Vec::new(), Vec::new());
        for (index, sleeper) in self.0 {
            let (name, load) = (draft.name(index), draft.load(index));
            if let Some((before, now)) = sleeper.hp_before.zip(load.hit_points()?) {
                if now > before {
                    healed.push(format!("{name} {before} → {now} hp"));
                }
                if let Some(most) = load.figure_named(names::MAX_HP)?.filter(|most| now < *most) {
                    let why = sleeper.hindrance.map(|why| format!(" ({why})"));
                    hurt.push(format!("{name} {now}/{most}{}", why.unwrap_or_default()));
                }
            }
            for (list, own) in [
                (&mut cleared, sleeper.cleared),
                (&mut refilled, sleeper.refilled),
            ] {
                if !own.is_empty() {
                    list.push(format!("{name}'s {}", listed(own, "and")));
                }
            }
        }
        let parts = [
            ("Healed", healed),
            ("Still hurt", hurt),
            ("Cleared", cleared),
            ("Refilled", refilled),
        ];
        let sentences: Vec<String> = parts
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(lead, list)| format!("{lead}: {}.", list.join(", ")))
            .collect();
        if !sentences.is_empty() {
            draft.say(sentences.join(" "));
        }
        Ok(())
    }
}
