//! A journey as it is asked for, and as the rules read that.

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::model::{DAY, Num};
use crate::notation::split_number;
use crate::refusal::Refusal;
use crate::rules::{Ground, RuleSet};
use crate::text::{clip, join};

// The comments on the fields are the shell's help.
#[derive(Clone, Debug, Default, PartialEq, clap::Args, Serialize, Deserialize)]
pub struct Journey {
    /// Such as `3 days` or `60 miles`
    #[arg(required = true, allow_negative_numbers = true)]
    pub length: Vec<String>,
    /// The ground, and any road or trail over it
    #[arg(long, value_name = "NAME")]
    pub terrain: Option<String>,
    /// Such as `fast`, in a game that has paces
    #[arg(long, value_name = "NAME")]
    pub pace: Option<String>,
    /// A forced march
    #[arg(long)]
    pub forced: bool,
    /// Your own figure for a day, as for weather or a boat
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub miles: Option<String>,
}

/// The length of a journey, which is above zero until it has been travelled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// Days on the march. Days of rest come on top of these.
    Days(u64),
    Miles(Num),
}

#[derive(Clone, Debug)]
pub struct Route {
    pub length: Length,
    pub ground: Ground,
    pub is_forced: bool,
    /// The GM's figure, which takes the place of all that the rules say.
    pub miles_a_day: Option<Num>,
}

impl Journey {
    pub fn route(&self, set: &RuleSet) -> Result<Route, Refusal> {
        let ground = join(self.terrain.iter().chain(&self.pace), " ");
        Ok(Route {
            length: Length::read(set, &self.length.join(" "))?,
            ground: Ground::read(set, &ground)?,
            is_forced: self.forced,
            miles_a_day: self.miles.as_deref().map(read_miles).transpose()?,
        })
    }
}

impl Length {
    pub fn read(set: &RuleSet, typed: &str) -> Result<Self, Refusal> {
        let lower = typed.trim().to_lowercase();
        if let Some((miles, "mile" | "miles" | "mi")) = split_number(&lower) {
            return read_miles(&miles.exact()).map(Self::Miles);
        }
        match set.duration(&lower) {
            Ok(seconds) if seconds % DAY == 0 => Ok(Self::Days(seconds / DAY)),
            _ => Err(Refusal::new(format!(
                "`{}` is not a journey. Give a number of miles, or of whole days up to {}.",
                clip(typed, 40),
                Num::from(limits::DAYS_AT_ONCE)
            ))),
        }
    }
}

fn read_miles(typed: &str) -> Result<Num, Refusal> {
    let most = Num::whole(limits::MILES_AT_ONCE);
    match typed.trim().parse::<Num>() {
        Ok(miles) if miles > Num::ZERO && miles <= most => Ok(miles),
        _ => Err(Refusal::new(format!(
            "`{}` cannot be a number of miles. Give one above 0, and up to {most}.",
            clip(typed, 40)
        ))),
    }
}
