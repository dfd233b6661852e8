//! What a rule set says of the road: needs, terrains and wages.

use serde::Deserialize;

use super::formula::Formula;
use super::ids::Named;
use super::money::Coinage;
use crate::model::{DAY, Num};
use crate::notation::{clock_unit, key};
use crate::text::same_name;

#[derive(Debug, Default)]
pub struct RoadRules {
    /// The first need is what a party uses unless it says otherwise.
    pub needs: Named<Need>,
    pub terrains: Named<Terrain>,
    /// The usual pay of each trade, as it would be typed.
    pub wages: Named<String>,
}

/// Something that is used up at midnight. It is met by its `item`, and by whatever has its name as
/// a tag.
#[derive(Debug)]
pub struct Need {
    /// The catalogue entry to buy.
    pub item: String,
    /// How many pieces a carrier takes.
    pub(in crate::rules) daily: Formula,
    /// Another need, whose supplies this carrier takes instead.
    pub(in crate::rules) taken_as: Option<Formula>,
}

#[derive(Debug)]
pub struct Terrain {
    /// What a day's miles are divided by.
    pub cost: Num,
    /// What a carrier takes off a ground's cost, before any way.
    pub(in crate::rules) ease: Option<Formula>,
    /// The most miles a day that a ground allows, at any pace. A way's adds to that.
    pub most_miles: Option<Num>,
    /// Set for a way or a pace, which can be named together with some ground.
    pub over: Option<WayCost>,
    /// By name, the grounds on which a way has another `over` and `cost` than its own.
    pub by_ground: Named<(WayCost, Num)>,
    /// The carriers that a way makes a difference to.
    pub(in crate::rules) when: Option<Formula>,
    /// `false` bars wheels, and `true` lets them over ground that would bar them.
    pub wheels: Option<bool>,
    /// The needs that the terrain brings, each with its multiplier.
    pub needs: Named<Num>,
    pub aliases: Vec<String>,
}

/// What a way does to the cost of the ground under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum WayCost {
    Replaces,
    Scales,
}

impl Terrain {
    /// Whether this way opens any ground to wheels.
    pub fn lets_wheels_by(&self) -> bool {
        self.wheels.unwrap_or(self.over == Some(WayCost::Replaces))
    }
}

impl RoadRules {
    /// The position of the need with this name.
    pub fn need(&self, name: &str) -> Option<usize> {
        self.needs.keys().position(|own| same_name(own, name))
    }

    /// Finds a terrain by its name or an alias, in any spelling.
    pub fn terrain(&self, typed: &str) -> Option<(&String, &Terrain)> {
        let wanted = key(typed);
        self.terrains.iter().find(|(name, terrain)| {
            let mut names = terrain.aliases.iter().chain([*name]);
            names.any(|own| key(own) == wanted)
        })
    }

    /// A wage as it is stored: `1 gold a day`.
    pub(super) fn tidy_wage(&self, typed: &str, coinage: &Coinage) -> Option<String> {
        let mut trades = self.wages.iter();
        let usual = trades.find(|(trade, _)| key(trade) == key(typed));
        let written = usual.map_or(typed, |(_, wage)| wage);
        Wage::read(written, coinage)?;
        let (amount, period) = Wage::parts(written)?;
        Some(format!("{} a {period}", coinage.tidy(&amount)))
    }
}

/// What a hireling earns, in the main coin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wage {
    Daily(Num),
    ByTheMile(Num),
}

impl Wage {
    /// Reads `1 gold a day`, `2 gold per month`, `1 silver/mile`.
    pub fn read(text: &str, coinage: &Coinage) -> Option<Self> {
        const DAYS_IN_A_MONTH: u64 = 30;
        let (amount, period) = Self::parts(text)?;
        let amount = coinage.value_of(&amount).filter(|sum| *sum >= Num::ZERO)?;
        let days = match period.as_str() {
            "mile" => return Some(Self::ByTheMile(amount)),
            "month" => DAYS_IN_A_MONTH,
            other => clock_unit(other)? / DAY,
        };
        amount.over(days.into()).ok().map(Self::Daily)
    }

    /// Splits a wage into the amount and the period.
    fn parts(text: &str) -> Option<(String, String)> {
        let text = text.trim().to_lowercase();
        let mut joints = [" a ", " per ", " each ", "/"].into_iter();
        let (amount, period) = joints.find_map(|joint| text.rsplit_once(joint))?;
        Some((amount.trim().to_string(), period.trim().to_string()))
    }
}
