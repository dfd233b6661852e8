//! Eating, at midnight. People eat their own food first, and then what the beasts carry.
//! How much they need is up to the rules.

use std::ops::Range;

use super::draft::Draft;
use super::guards::require_known_kinds;
use super::supplies::{consume, stock};
use crate::model::Num;
use crate::refusal::Refusal;
use crate::rules::{Role, Vitality, names};
use crate::text::{counted, listed};

/// One carrier's meals, as they are counted up before any food is taken.
#[derive(Default)]
struct Eater {
    carrier: usize,
    daily: Num,
    /// The food that it carried at the start.
    stock: u64,
    from_own: u64,
    from_beasts: u64,
    hungry_days: u64,
}

impl Eater {
    /// Counts one day's meal, and takes what it lacks out of the beasts' `pool`.
    fn count_meal(&mut self, day: u64, pool: &mut u64) -> Result<(), Refusal> {
        // Half a piece a day is a whole one every other day.
        let need = (self.need_over(day + 1)? - self.need_over(day)?).unsigned_abs();
        let own = need.min(self.stock - self.from_own);
        let borrowed = (need - own).min(*pool);
        self.from_own += own;
        self.from_beasts += borrowed;
        *pool -= borrowed;
        if own + borrowed < need {
            self.hungry_days += 1;
        }
        Ok(())
    }

    fn need_over(&self, days: u64) -> Result<i64, Refusal> {
        Ok(self.daily.times(days.into())?.ceil())
    }
}

/// Everyone present eats for these days, which are counted from 0.
pub fn eat(draft: &mut Draft, days: Range<u64>) -> Result<(), Refusal> {
    require_known_kinds(draft, "may need to eat")?;
    let mut eaters = Vec::new();
    let mut beasts = Vec::new();
    for carrier in draft.present() {
        if draft.vitality(carrier) == Vitality::Dead {
            continue;
        }
        let daily = draft.load(carrier).figure_named(names::DAILY_FOOD)?;
        let daily = daily.unwrap_or_default();
        if daily > Num::ZERO {
            eaters.push(Eater {
                carrier,
                daily,
                stock: stock(draft, carrier, names::FOOD)?,
                ..Eater::default()
            });
        } else if draft.role(carrier) == Some(Role::Beast) {
            beasts.push(carrier);
        }
    }
    let mut pool = 0;
    for &beast in &beasts {
        pool += stock(draft, beast, names::FOOD)?;
    }

    // Day by day, so that the beasts' food runs out for everyone at the same time.
    for day in days {
        for eater in &mut eaters {
            eater.count_meal(day, &mut pool)?;
        }
    }

    let mut meals = Vec::new();
    for eater in &eaters {
        let eaten = take_food(draft, eater, &beasts)?;
        if !eaten.is_empty() {
            let name = draft.name(eater.carrier);
            meals.push(format!("{name} {}", listed(eaten, "and")));
        }
    }
    if !meals.is_empty() {
        draft.say(format!("Eaten: {}.", meals.join(", ")));
    }
    warn_of_hunger(draft, &eaters, pool);
    Ok(())
}

/// Uses up what was counted for one eater. Returns words for each carrier that it came from.
fn take_food(draft: &mut Draft, eater: &Eater, beasts: &[usize]) -> Result<Vec<String>, Refusal> {
    let mut eaten = Vec::new();
    let own = consume(draft, eater.carrier, names::FOOD, eater.from_own)?;
    if own.count > 0 {
        eaten.push(own.to_string());
    }
    let mut owed = eater.from_beasts;
    for &beast in beasts {
        let borrowed = consume(draft, beast, names::FOOD, owed)?;
        if borrowed.count > 0 {
            owed -= borrowed.count;
            eaten.push(format!("{borrowed} from {}", draft.name(beast)));
        }
    }
    Ok(eaten)
}

/// `pool` is the food that the beasts have left.
fn warn_of_hunger(draft: &mut Draft, eaters: &[Eater], pool: u64) {
    let mut hungry = Vec::new();
    let mut run_out = Vec::new();
    for eater in eaters {
        let name = draft.name(eater.carrier);
        if eater.hungry_days > 0 {
            hungry.push(format!("{name} ({})", counted(eater.hungry_days, "day")));
        } else if eater.from_own == eater.stock && pool == 0 {
            run_out.push(name);
        }
    }
    if !hungry.is_empty() {
        draft.say(format!("Had nothing to eat: {}.", listed(hungry, "and")));
    }
    if !run_out.is_empty() {
        draft.say(format!(
            "Nothing left for tomorrow: {}.",
            listed(run_out, "and")
        ));
    }
}
