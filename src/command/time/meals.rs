//! Using up supplies at midnight. The rules' `Supplies` says whose are taken.

use indexmap::IndexMap;

use super::supplies::{Consumed, consume_rows};
use super::water;
use crate::command::draft::Draft;
use crate::model::Party;
use crate::refusal::Refusal;
use crate::rules::{Ground, Rules, Supplies, Want, is_loot};
use crate::text::{counted, join, listed};

/// What some midnights took.
#[derive(Default)]
pub struct Meals {
    /// What was used, with one entry for each name.
    used: Vec<Consumed>,
    /// The days spent without a supply, indexed by supply and then by carrier.
    wants: IndexMap<usize, IndexMap<usize, u64>>,
    /// Who went without what, at each of those midnights.
    wants_by_midnight: Vec<Vec<Want>>,
    /// The supplies as the last of those midnights left them.
    supplies: Option<Supplies>,
}

/// Uses up supplies for each midnight. Call this before the clock moves on.
pub fn serve(draft: &mut Draft, midnights: u64, ground: &Ground) -> Result<Meals, Refusal> {
    let mut meals = Meals::default();
    if midnights == 0 {
        return Ok(meals);
    }
    if !draft.rules.needs_of(&draft.party).is_empty() {
        remark_on_unknown_kinds(draft);
    }
    let before = Supplies::new(&draft.rules, &draft.party, ground)?;
    let mut supplies = before.clone();
    for _ in 0..midnights {
        let wants = supplies.serve();
        for want in &wants {
            let without = meals.wants.entry(want.supply).or_default();
            *without.entry(want.carrier).or_default() += 1;
        }
        meals.wants_by_midnight.push(wants);
    }
    for supply in supplies.supplies() {
        for (was, now) in before.members.iter().zip(&supplies.members) {
            let taken = was.stock[supply] - now.stock[supply];
            if taken == 0 {
                continue;
            }
            let of_loot = was.loot[supply] - now.loot[supply];
            meals.note(take(draft, now.carrier, supply, taken - of_loot, false)?);
            meals.note(take(draft, now.carrier, supply, of_loot, true)?);
        }
    }
    meals.supplies = Some(supplies);
    Ok(meals)
}

/// Uses up servings of a carrier's loot, or of its own. What its rows lack is in its vessels.
fn take(
    draft: &mut Draft,
    carrier: usize,
    supply: usize,
    servings: u64,
    of_loot: bool,
) -> Result<Vec<Consumed>, Refusal> {
    if servings == 0 {
        return Ok(Vec::new());
    }
    let load = draft.load(carrier);
    let mut rows = load.supplies(supply)?;
    rows.retain(|&row| is_loot(load.rows[row].item) == of_loot);
    let mut consumed = consume_rows(draft, carrier, &rows, servings)?;
    let lacking = servings - consumed.iter().map(|one| one.servings).sum::<u64>();
    if lacking > 0 {
        consumed.push(water::drink(draft, carrier, lacking)?);
    }
    Ok(consumed)
}

/// There is no telling what someone needs whose kind these rules lack.
fn remark_on_unknown_kinds(draft: &mut Draft) {
    let mut unknown = draft.present();
    unknown.retain(|&index| draft.role(index).is_none());
    if unknown.is_empty() {
        return;
    }
    let names = listed(unknown.into_iter().map(|index| draft.name(index)), "and");
    let game = &draft.rules.set.name;
    let remark = format!("Supplies may be wrong for {names}: {game} has no such kind.");
    if !draft.said.contains(&remark) {
        draft.say(remark);
    }
}

impl Meals {
    pub fn had_want(&self) -> bool {
        !self.wants.is_empty()
    }

    /// The supplies that a carrier went without at one of the midnights, counted from 0.
    pub fn lacked_by(&self, carrier: usize, midnight: usize) -> impl Iterator<Item = usize> {
        let wants = self.wants_by_midnight.get(midnight).into_iter().flatten();
        wants
            .filter(move |want| want.carrier == carrier)
            .map(|want| want.supply)
    }

    fn note(&mut self, consumed: Vec<Consumed>) {
        for more in consumed {
            match self.used.iter_mut().find(|used| used.is_like(&more)) {
                Some(used) => used.servings += more.servings,
                None => self.used.push(more),
            }
        }
    }

    pub fn absorb(&mut self, later: Self) {
        self.note(later.used);
        for (supply, without) in later.wants {
            let so_far = self.wants.entry(supply).or_default();
            for (carrier, days) in without {
                *so_far.entry(carrier).or_default() += days;
            }
        }
        self.wants_by_midnight.extend(later.wants_by_midnight);
        self.supplies = later.supplies.or(self.supplies.take());
    }

    /// What was used, what is left, and who went without. Empty if nothing was needed.
    pub fn in_words(&self, rules: &Rules, party: &Party) -> String {
        let name = |carrier: usize| &party.carriers[carrier].name;
        let mut sentences = Vec::new();
        if !self.used.is_empty() {
            sentences.push(format!("Used {}.", join(&self.used, ", ")));
        }
        let mut left = Vec::new();
        let mut run_out = Vec::new();
        for outlook in self.supplies.iter().flat_map(Supplies::outlook) {
            let supply = rules.supply_name(outlook.supply);
            if outlook.days > 0 {
                left.push(format!("{supply} for {}", counted(outlook.days, "day")));
            } else if !self.wants.contains_key(&outlook.supply) {
                let short = listed(outlook.first_short.into_iter().map(name), "and");
                run_out.push(format!("No {supply} for tomorrow: {short}."));
            }
        }
        if !left.is_empty() {
            sentences.push(format!("Left: {}.", left.join(", ")));
        }
        sentences.extend(run_out);
        for (&supply, without) in &self.wants {
            let each = without.iter().map(|(&carrier, days)| match days {
                1 => name(carrier).clone(),
                days => format!("{} ({days} days)", name(carrier)),
            });
            let supply = rules.supply_name(supply);
            sentences.push(format!("Went without {supply}: {}.", listed(each, "and")));
        }
        sentences.join(" ")
    }
}
