//! Plans: what to drop, where to pack it, who should carry it.
//!
//! Each is a [`puzzle::Puzzle`] of stacks and places, and only the rules engine judges a solution.
//! A small puzzle is searched in full (`exhaustive`). A large one is solved on a `model` of
//! measured marginal costs, and then corrected against the engine. Every search is bounded by
//! work and not by the clock, so the same party always gives the same plan.

mod annealing;
mod bags;
mod balancing;
mod branching;
mod caravan;
mod correcting;
mod exhaustive;
mod fit;
mod gathering;
mod haul;
mod judging;
mod knapsack;
mod lighten;
mod model;
mod moves;
mod planners;
mod puzzle;
mod reasons;
mod taking;
mod ways;

use clap::Subcommand;
use serde_json::Value as Json;

use crate::command::{Command, Outcome};
use crate::refusal::Refusal;
use crate::rules::{Load, Pace, State};
use crate::words::{Setting, Target};

#[derive(Clone, Debug, Subcommand)]
pub enum Query {
    /// Plan what to drop, of least value, to reach the next better speed
    Lighten {
        who: Target,
        /// The speed, or band, to reach
        #[arg(long, value_name = "N")]
        speed: Option<String>,
        /// Carry the plan out
        #[arg(long)]
        apply: bool,
    },
    /// Plan a place in the containers for as much loose gear as fits
    Stow {
        who: Target,
        /// Carry the plan out
        #[arg(long)]
        apply: bool,
    },
    /// Plan the fewest moves that give the best party speed
    Balance {
        /// Carry the plan out
        #[arg(long)]
        apply: bool,
    },
    /// Plan the most valuable load to take from a stash without slowing
    Haul {
        stash: Target,
        /// The speed, or band, to keep
        #[arg(long, value_name = "N")]
        speed: Option<String>,
        /// Carry the plan out
        #[arg(long)]
        apply: bool,
    },
    /// How many of an item a carrier can add at each speed
    Fit {
        who: Target,
        /// From the catalogue, or the path of one in the party
        #[arg(required = true)]
        item: Vec<String>,
    },
    /// How many porters or beasts carry a stash at each speed
    Caravan {
        stash: Target,
        kind: String,
        #[arg(value_name = "STAT=VALUE")]
        stats: Vec<Setting>,
        /// Gear that each one is given
        #[arg(long, value_name = "LIST")]
        with: Option<String>,
    },
}

impl Query {
    pub fn wants_applying(&self) -> bool {
        matches!(
            self,
            Self::Lighten { apply: true, .. }
                | Self::Stow { apply: true, .. }
                | Self::Balance { apply: true }
                | Self::Haul { apply: true, .. }
        )
    }
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub headline: String,
    /// Under the headline and the outcome's effects: the moves, and what was left alone.
    pub details: Vec<String>,
    /// Ordinary commands. None if nothing helps, or if the plan is only an answer.
    pub commands: Vec<Command>,
    /// What the commands would make of the party.
    pub outcome: Option<Outcome>,
    /// The search showed that nothing is better.
    pub is_best: bool,
    /// Fields for `--json`, beyond those that every plan has.
    pub figures: Vec<(&'static str, Json)>,
}

/// A speed as a number, or else the band's name.
fn pace_json(load: &Load<'_>, pace: Pace) -> Json {
    if let Pace::Speed(speed) = pace {
        speed.to_json()
    } else {
        reasons::pace_words(load, pace).into()
    }
}

pub fn plan(state: &State, query: &Query) -> Result<Plan, Refusal> {
    let carrier = |target: &Target| target.find_carrier(&state.party, &state.rules);
    match query {
        Query::Lighten { who, speed, .. } => {
            lighten::lighten(state, carrier(who)?, speed.as_deref())
        }
        Query::Stow { who, .. } => planners::stow(state, carrier(who)?),
        Query::Balance { .. } => planners::balance(state),
        Query::Haul { stash, speed, .. } => haul::haul(state, carrier(stash)?, speed.as_deref()),
        Query::Fit { who, item } => fit::fit(state, carrier(who)?, &item.join(" ")),
        Query::Caravan {
            stash,
            kind,
            stats,
            with,
        } => caravan::caravan(state, carrier(stash)?, kind, stats, with.as_deref()),
    }
}
