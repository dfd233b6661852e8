//! What the party travels over, and how far a carrier gets on it in a day.

use super::eval::Load;
use super::names;
use super::set::{Fault, RuleSet, Terrain, WayCost};
use crate::model::Num;
use crate::text::{clip, join, listed, plain_words, suggest};

/// At most one terrain, and any ways and paces over it. With none, a day is the gauge's own.
#[derive(Clone, Debug, Default)]
pub struct Ground {
    /// As the rules name its parts.
    pub name: String,
    /// The names of its parts: the terrain first, if there is one.
    parts: Vec<String>,
    pub bars_wheels: bool,
    /// By their place among the needs, each with how many times the usual amount it takes.
    pub needs: Vec<(usize, Num)>,
}

impl Ground {
    /// `moor`, `moor trail`, `road through moor`.
    pub fn read(set: &RuleSet, typed: &str) -> Result<Self, String> {
        let parts = parts_of(set, typed)?;
        let (ways, grounds): (Vec<_>, Vec<_>) =
            parts.iter().partition(|(_, part)| part.over.is_some());
        if grounds.len() > 1 {
            let names = listed(grounds.iter().map(|(name, _)| name), "and");
            return Err(format!(
                "{names} are a terrain each. Travel over one at a time."
            ));
        }
        let parts = [grounds, ways].concat();
        let mut ground = Self {
            name: join(parts.iter().map(|(name, _)| name), ", "),
            ..Self::default()
        };
        for (name, part) in parts {
            ground.lay(set, name, part);
        }
        Ok(ground)
    }

    fn lay(&mut self, set: &RuleSet, name: &str, part: &Terrain) {
        self.parts.push(name.to_string());
        if part.over == Some(WayCost::Scales) {
            self.bars_wheels = part.wheels.map_or(self.bars_wheels, |passes| !passes);
        } else {
            self.bars_wheels = part.wheels == Some(false);
        }
        for (need, times) in &part.needs {
            self.needs
                .extend(set.road.need(need).map(|need| (need, *times)));
        }
    }

    /// `None` if no part of it bears on this carrier.
    fn cost_to(&self, load: &Load<'_>) -> Result<Option<Num>, Fault> {
        let evaluator = load.for_carrier();
        let terrains = &load.rules.set.road.terrains;
        let (mut cost, mut under) = (None, None);
        for (name, part) in self
            .parts
            .iter()
            .filter_map(|name| terrains.get_key_value(name))
        {
            let Some(over) = part.over else {
                let ease = match &part.ease {
                    Some(ease) => evaluator.number(ease)?,
                    None => None,
                };
                cost = Some(part.cost.minus(ease.unwrap_or_default())?);
                under = Some(name);
                continue;
            };
            if evaluator.meets(&part.when)? {
                let here = under.and_then(|ground| part.by_ground.get(ground));
                cost = Some(match here.copied().unwrap_or((over, part.cost)) {
                    (WayCost::Replaces, instead) => instead,
                    (WayCost::Scales, factor) => cost.unwrap_or(Num::ONE).times(factor)?,
                });
            }
        }
        Ok(cost)
    }

    /// `None` if the rules have no figure for it.
    pub fn miles_a_day(&self, load: &Load<'_>) -> Result<Option<Num>, Fault> {
        let usual = load.figure_named(names::MILES_PER_DAY)?;
        let Some(cost) = self.cost_to(load)? else {
            return Ok(usual);
        };
        // What a terrain costs those on foot says nothing of a vehicle that moves by itself.
        let usual = usual.filter(|_| !load.is_crewed());
        let open = load.figure_named(names::OPEN_MILES)?.or(usual);
        let miles = open.map(|miles| miles.over(cost)).transpose()?;
        let most = self.most_miles(load)?;
        Ok(miles.map(|miles| most.map_or(miles, |most| miles.min(most))))
    }

    /// What the ground and the carrier allow at any pace. Costly ground slows that too.
    fn most_miles(&self, load: &Load<'_>) -> Result<Option<Num>, Fault> {
        let terrains = &load.rules.set.road.terrains;
        let parts = self.parts.iter().filter_map(|name| terrains.get(name));
        let (ways, grounds): (Vec<_>, Vec<_>) = parts.partition(|part| part.over.is_some());
        let of_ways = Num::total(ways.iter().filter_map(|way| way.most_miles))?;
        let of_ground = grounds.first().and_then(|ground| ground.most_miles);
        let of_ground = of_ground.map(|most| most.plus(of_ways)).transpose()?;
        let of_carrier = load.figure_named(names::MOST_MILES)?;
        let cost = grounds.first().map_or(Num::ONE, |ground| ground.cost);
        let least = of_ground.into_iter().chain(of_carrier).min();
        Ok(least.map(|most| most.over(cost)).transpose()?)
    }
}

/// Each is the longest run of words that is a name.
fn parts_of<'a>(set: &'a RuleSet, typed: &str) -> Result<Vec<(&'a String, &'a Terrain)>, String> {
    const JOINING: [&str; 9] = [
        "a", "on", "in", "over", "through", "by", "and", "terrain", "pace",
    ];
    const LONGEST_NAME: usize = 6;
    let lower = typed.to_lowercase();
    let words: Vec<&str> = plain_words(&lower).collect();
    let mut rest = &words[..];
    let mut parts: Vec<(&String, &Terrain)> = Vec::new();
    while let Some((first, others)) = rest.split_first() {
        let mut lengths = (1..=rest.len().min(LONGEST_NAME)).rev();
        let found =
            lengths.find_map(|length| Some((length, set.road.terrain(&rest[..length].join(" "))?)));
        match found {
            Some((length, part)) => {
                if parts.iter().all(|(name, _)| *name != part.0) {
                    parts.push(part);
                }
                rest = &rest[length..];
            }
            None if JOINING.contains(first) => rest = others,
            None => return Err(unknown(set, typed, first)),
        }
    }
    if parts.is_empty() && !typed.trim().is_empty() {
        return Err(unknown(set, typed, typed));
    }
    Ok(parts)
}

fn unknown(set: &RuleSet, typed: &str, word: &str) -> String {
    let names = || set.road.terrains.keys().map(String::as_str);
    let sorts: Vec<&str> = names().filter(|name| name.contains(word)).collect();
    let way_out = if sorts.is_empty() {
        suggest(typed, names())
    } else {
        format!("Choose from {}.", listed(sorts, "or"))
    };
    format!(
        "{} has no terrain `{}`. {way_out}",
        set.name,
        clip(typed, 40)
    )
}
