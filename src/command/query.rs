//! What can be asked of `plan`. The comments on the variants are the shell's help.

use clap::Subcommand;

use super::job;
use crate::parse::{Journey, Setting, Target};

#[derive(Clone, Debug, Subcommand)]
#[command(defer = true)]
pub enum Query {
    /// Plan what to drop, of least value, to reach the next better speed
    #[command(display_order = job::LOADS)]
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
    #[command(display_order = job::LOADS)]
    Stow {
        who: Target,
        /// Carry the plan out
        #[arg(long)]
        apply: bool,
    },
    /// Plan the fewest moves that give the best party speed
    #[command(display_order = job::LOADS)]
    Balance {
        /// Carry the plan out
        #[arg(long)]
        apply: bool,
    },
    /// Plan the most valuable load to take from a stash without slowing
    #[command(display_order = job::TREASURE)]
    Haul {
        stash: Target,
        /// The speed, or band, to keep
        #[arg(long, value_name = "N")]
        speed: Option<String>,
        /// Carry the plan out
        #[arg(long)]
        apply: bool,
    },
    /// Plan shares of equal value from a stash's coins and goods
    #[command(display_order = job::TREASURE)]
    Divide {
        stash: Target,
        /// Leave each share in the stash, under its owner's name
        #[arg(long)]
        bank: bool,
        /// Carry the plan out
        #[arg(long)]
        apply: bool,
    },
    /// How many of an item someone can add at each speed
    #[command(display_order = job::LOADS)]
    Fit {
        who: Target,
        /// From the catalogue, or the path of one in the party
        #[arg(required = true)]
        item: Vec<String>,
    },
    /// How many porters, beasts or vehicles carry a stash at each speed, and the cost
    #[command(display_order = job::LOADS)]
    Caravan {
        stash: Target,
        kind: String,
        #[arg(value_name = "STAT=VALUE")]
        stats: Vec<Setting>,
        /// Gear that each one is given
        #[arg(long, value_name = "LIST")]
        with: Option<String>,
        /// Who draws each vehicle, or is its crew: a number and a kind
        #[arg(long, value_name = "BEASTS")]
        team: Option<String>,
        /// Who pays; by default the richest who is present
        #[arg(long, value_name = "WHO")]
        from: Option<Target>,
        /// Buy or hire them, and load them
        #[arg(long)]
        apply: bool,
    },
    /// Plan what to buy for a journey, and who carries it
    #[command(display_order = job::ROAD)]
    Provision {
        #[command(flatten)]
        journey: Journey,
        /// There and back
        #[arg(long = "return")]
        is_return: bool,
        /// Who pays; by default the richest who is present
        #[arg(long, value_name = "WHO")]
        from: Option<Target>,
        /// Carry the plan out
        #[arg(long)]
        apply: bool,
    },
}

impl Query {
    pub fn wants_applying(&self) -> bool {
        matches!(
            self,
            Self::Lighten { apply: true, .. }
                | Self::Stow { apply: true, .. }
                | Self::Balance { apply: true }
                | Self::Provision { apply: true, .. }
                | Self::Caravan { apply: true, .. }
                | Self::Divide { apply: true, .. }
                | Self::Haul { apply: true, .. }
        )
    }
}
