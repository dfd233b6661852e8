//! Every change to a party, as a value. Keys, the `:` line and the shell all make these.
//!
//! [`apply`] works on a copy and then checks the hard limits, in one place for every route.
//! A preview and a dry run are the same call without the commit.
//!
//! To add a command, give [`Command`] a variant and `dispatch::run` an arm, and write its handler in the file
//! for its subject. A handler is a function that changes a `Draft` and says what it did. It need
//! not check a limit, merge stacks, or take anything back when it refuses. A new command is held to
//! the hard limits unless `is_exempt_from_limits` lists it.

// The handlers, by subject.
mod fight;
mod gear;
mod import;
mod money;
mod people;
mod road;
mod settings;
mod time;
mod treasure;

// What they stand on.
mod batch;
mod count;
mod dispatch;
mod draft;
mod edits;
mod guards;
mod hidden;
pub mod job;
mod outcome;
mod permissions;
mod query;
mod retelling;
mod rolls;
mod several;
mod targets;
mod update;

use clap::Subcommand;
use serde::{Deserialize, Serialize};

pub use batch::{Mode, apply, apply_as};
pub use count::Count;
pub use fight::order::{FightStep, has_the_turn, joins_fights};
pub use fight::rolling::RollRequest;
pub use guards::require_everyone;
pub use hidden::{Concealed, named_by};
pub use import::{Delivery, Recipient};
pub use money::shops::{asking_price, is_stock};
pub use money::trade::local_price;
pub use outcome::{Effect, FigureChange, Outcome, Rolled, with_true_pages};
pub use people::members::unused_name;
pub use permissions::for_the_gm;
pub use query::Query;
pub use road::march::{March, RoadDay};
pub use road::travel::{Trip, rehearse};
pub use treasure::dividing::Dividend;
pub use treasure::sharing::{Shareholder, shareholders_of};

use crate::model::{Dice, Refill};
use crate::parse::{Arrival, Journey, Setting, Target};
use draft::Draft;
use gear::pack::PackStep;

// The comments on the variants and their fields are the shell's help.
#[derive(Clone, Debug, PartialEq, Subcommand, Serialize, Deserialize)]
#[command(defer = true)]
pub enum Command {
    /// Add a character, monster, beast or stash
    #[command(display_order = job::PEOPLE)]
    New {
        name: String,
        /// A kind from the rule set, or `stash`
        kind: String,
        #[arg(value_name = "STAT=VALUE")]
        stats: Vec<Setting>,
    },
    /// Change a character, a place or an item; `name=` renames, `KEY=` clears, and `KEY+=N` adds
    #[command(display_order = job::PEOPLE)]
    Set {
        path: Target,
        #[arg(value_name = "KEY=VALUE", required = true)]
        keys: Vec<Setting>,
    },
    /// Add a typed list: counts and names, with commas between
    #[command(display_order = job::GEAR)]
    Add {
        path: Target,
        #[arg(allow_hyphen_values = true)]
        list: String,
        /// Figures for every item of the list
        #[arg(value_name = "KEY=VALUE")]
        keys: Vec<String>,
        /// Neither equip it nor put it away
        #[arg(long)]
        loose: bool,
        /// It was found, and is the party's
        #[arg(long)]
        loot: bool,
    },
    /// Move or split a stack, to a container or to someone else
    #[command(display_order = job::GEAR)]
    Move {
        path: Target,
        to: Target,
        #[command(flatten)]
        count: Count,
        /// Neither equip it nor put it away
        #[arg(long)]
        loose: bool,
        /// Put it away, but do not equip it
        #[arg(long, conflicts_with = "loose")]
        packed: bool,
        /// It is taken for the party
        #[arg(long)]
        loot: bool,
    },
    /// Cast a spell, spend a charge or from a counter, or use one up; the row stays at zero
    #[command(display_order = job::GEAR, aliases = ["cast", "spend"])]
    Use {
        path: Target,
        #[command(flatten)]
        count: Count,
        /// Cast a spell with a slot of this level
        #[arg(long, value_name = "LEVEL")]
        slot: Option<u32>,
    },
    /// Correct a count by +N or -N
    #[command(display_order = job::GEAR)]
    Adjust {
        path: Target,
        #[arg(value_name = "N", allow_hyphen_values = true)]
        by: Dice,
    },
    /// Remove an item, a character or a place; a container's contents spill into its place
    #[command(display_order = job::GEAR)]
    Remove {
        path: Target,
        #[command(flatten)]
        count: Count,
        /// Remove what it holds too
        #[arg(long)]
        with_contents: bool,
    },
    /// Wear an item or take it in hand
    #[command(display_order = job::GEAR)]
    Equip {
        path: Target,
        #[command(flatten)]
        count: Count,
    },
    /// Take an item off, and carry it
    #[command(display_order = job::GEAR)]
    Unequip { path: Target },
    /// Put an item down; it stays listed and counts for nothing
    #[command(display_order = job::GEAR)]
    Drop {
        #[arg(required_unless_present = "packs")]
        path: Option<Target>,
        #[command(flatten)]
        count: Count,
        /// Drop a carrier's packs, or everyone's
        #[arg(long, conflicts_with = "n")]
        packs: bool,
    },
    /// Pick up what was dropped, equipped as it was
    #[command(display_order = job::GEAR)]
    Pickup {
        #[arg(required_unless_present = "packs")]
        path: Option<Target>,
        /// Pick up a carrier's packs, or everyone's
        #[arg(long)]
        packs: bool,
    },
    /// Move all that is dropped into a stash, new or not
    #[command(display_order = job::GEAR)]
    Leave { stash: String },
    /// Ride a beast or in a vehicle, or be carried; the bearer takes the rider and their load
    #[command(display_order = job::ROAD)]
    Mount {
        who: Target,
        beast: Target,
        /// Others who share the weight of someone who is down or dead
        #[arg(value_name = "BEARER")]
        others: Vec<Target>,
    },
    /// Go on foot again
    #[command(display_order = job::ROAD)]
    Dismount { who: Target },
    /// Put one beast or several in a vehicle's team, or a person to a handcart
    #[command(display_order = job::ROAD)]
    Hitch {
        beast: Target,
        /// A vehicle, or an item that is to become one
        vehicle: Target,
    },
    /// Take a beast out of its team, or a vehicle's whole team
    #[command(display_order = job::ROAD)]
    Unhitch { beast: Target },
    /// Cover days or miles, at each day's speed, using supplies
    #[command(display_order = job::ROAD)]
    Travel(Journey),
    /// Pay everyone the wages that they are owed
    #[command(display_order = job::MONEY)]
    Payroll {
        /// Who pays; by default the richest who has no wage
        #[arg(long, value_name = "WHO")]
        from: Option<Target>,
    },
    /// Take hit points off
    #[command(display_order = job::PEOPLE)]
    Damage {
        who: Target,
        /// A number, or dice such as 2d4+2
        #[arg(allow_negative_numbers = true)]
        points: Dice,
        /// Those who saved, and take half
        #[arg(long, value_name = "WHO")]
        half: Option<Target>,
        /// It is from a critical hit
        #[arg(long)]
        critical: bool,
    },
    /// Give hit points back, up to the maximum
    #[command(display_order = job::PEOPLE)]
    Heal {
        who: Target,
        /// A number, or dice such as 2d4+2
        #[arg(allow_negative_numbers = true)]
        points: Dice,
        /// Give temporary hit points instead
        #[arg(long)]
        temp: bool,
    },
    /// Make or change a counter, such as spell slots; `use` spends from it
    #[command(display_order = job::PEOPLE)]
    Counter {
        who: Target,
        name: String,
        #[arg(allow_negative_numbers = true)]
        max: Dice,
        /// What refills it: a `short` rest, a `long` one, or each `day`
        #[arg(long)]
        per: Option<Refill>,
    },
    /// Roll dice, or someone's attack, save, skill or ability
    #[command(display_order = job::FIGHT)]
    Roll(RollRequest),
    /// Give someone a condition, or end it with `off`
    #[command(display_order = job::FIGHT)]
    Condition {
        who: Target,
        name: String,
        #[arg(value_name = "LEVEL|off", allow_negative_numbers = true)]
        level: Option<String>,
        /// How long it lasts, such as `6 rounds`
        #[arg(long = "for", value_name = "TIME")]
        time: Option<String>,
        /// What it changes, such as `ac +2`
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        effect: Option<String>,
    },
    /// List someone's spells, with commas between; `2:` before one gives its level
    #[command(display_order = job::PEOPLE)]
    Prepare {
        who: Target,
        #[arg(required = true)]
        list: Vec<String>,
        /// Forget every spell that is not in this list
        #[arg(long)]
        only: bool,
    },
    /// Gain a level, and its hit points
    #[command(display_order = job::PEOPLE)]
    Level {
        who: Target,
        /// The class to gain it in, of several
        class: Option<String>,
        /// What your own die showed
        #[arg(long, value_name = "N")]
        rolled: Option<u32>,
    },
    /// Choose the weapons and shield that are in hand; with none, the rules choose
    #[command(display_order = job::FIGHT)]
    Wield {
        who: Target,
        /// Names, with commas between
        list: Vec<String>,
    },
    /// Pick up what was thrown, and the game's share of the ammunition
    #[command(display_order = job::FIGHT)]
    Recover {
        /// By default, everyone who is present
        who: Option<Target>,
    },
    /// Start a fight, go on to the `next` turn, or `end` it
    #[command(display_order = job::FIGHT)]
    Fight {
        #[arg(value_enum, default_value_t)]
        step: FightStep,
        /// At the end, recover everyone's ammunition too
        #[arg(long)]
        recover: bool,
    },
    /// Type someone's place in the order of the fight
    #[command(display_order = job::FIGHT)]
    Initiative {
        who: Target,
        #[arg(allow_negative_numbers = true)]
        total: i64,
    },
    /// Rest for the night: time passes, counters refill and wounds heal
    #[command(display_order = job::PEOPLE)]
    Rest {
        who: Option<Target>,
        /// Only a short rest
        #[arg(long)]
        short: bool,
    },
    /// Pay from any carried coins, making change
    #[command(display_order = job::MONEY)]
    Pay {
        who: Target,
        /// A number of each coin
        #[arg(allow_hyphen_values = true)]
        amount: String,
        /// The rest of an amount that was typed without quotes
        #[arg(hide = true)]
        rest: Vec<String>,
        /// Divide the amount between those who pay
        #[arg(long)]
        split: bool,
        /// Who receives it, or an account such as Vault/Ada
        #[arg(long, value_name = "WHO")]
        to: Option<Target>,
        /// The reason, for the log and the ledger
        #[arg(long, value_name = "TEXT")]
        note: Option<String>,
    },
    /// Pay for gear, a beast or a vehicle and add it, or do neither
    #[command(display_order = job::MONEY)]
    Buy {
        path: Target,
        #[arg(allow_hyphen_values = true)]
        list: String,
        /// Figures for every item of the list
        #[arg(value_name = "KEY=VALUE")]
        keys: Vec<String>,
        /// The shop to buy from; or, if it is no shop, who pays
        #[arg(long, value_name = "WHO")]
        from: Option<Target>,
        /// Who pays, or an account such as Vault/Ada
        #[arg(long, value_name = "WHO")]
        paid_by: Option<Target>,
    },
    /// Sell an item at its value
    #[command(display_order = job::MONEY)]
    Sell {
        path: Target,
        #[command(flatten)]
        count: Count,
        /// The price for the lot, or a share of its value such as 50%
        #[arg(long = "for", value_name = "AMOUNT", allow_hyphen_values = true)]
        price: Option<String>,
        /// The shop to sell to; or, if it is no shop, who gets the coins
        #[arg(long, value_name = "WHO")]
        to: Option<Target>,
    },
    /// Split a stash's coins among the people present
    #[command(display_order = job::TREASURE)]
    Share {
        stash: Target,
        /// Only this much
        amount: Vec<String>,
    },
    /// Mark an item as the party's loot, or as its owner's again
    #[command(display_order = job::TREASURE)]
    Loot { path: Target },
    /// Bring the loot of everyone present home to a stash
    #[command(display_order = job::TREASURE)]
    Unload { stash: Target },
    /// Divide experience by shares among the living who are present
    #[command(display_order = job::TREASURE)]
    Award {
        #[arg(required_unless_present = "treasure", allow_negative_numbers = true)]
        xp: Option<Dice>,
        /// A point for each coin's worth that was brought home and not yet awarded
        #[arg(long)]
        treasure: bool,
    },
    /// Make an item's true name, true value and secret known
    #[command(display_order = job::TREASURE)]
    Identify { path: Target },
    /// Time a spell, a condition or a check; `off` stops it
    #[command(display_order = job::TIME)]
    Timer {
        name: String,
        /// Such as `6 rounds`
        #[arg(required = true, allow_negative_numbers = true)]
        time: Vec<String>,
        /// Whom it is on
        #[arg(long, value_name = "WHO")]
        on: Option<Target>,
        /// It starts again each time
        #[arg(long)]
        every: bool,
    },
    /// Kindle a light; name only a character, and one is picked
    #[command(display_order = job::TIME)]
    Light { path: Target },
    /// Put a light out; it keeps the time it has left
    #[command(display_order = job::TIME)]
    Douse { path: Target },
    /// Let time pass: lights burn, and supplies are used at midnight
    #[command(display_order = job::TIME)]
    Pass {
        /// Such as `3 turns`, `2 hours`, `until 06:00` or `dawn`
        #[arg(allow_hyphen_values = true)]
        time: String,
        /// The rest of a time that was typed without quotes
        #[arg(hide = true)]
        rest: Vec<String>,
    },
    /// Set the party's `name`, `clock`, `note`, `needs`, `prices`, `miles` or `turns`; or `water=full`
    #[command(display_order = job::PARTY)]
    Party {
        #[arg(value_name = "KEY=VALUE", required = true)]
        keys: Vec<Setting>,
    },
    /// Save an item to the party's catalogue
    #[command(display_order = job::GEAR)]
    Remember { path: Target },
    #[command(skip)]
    Rules {
        id: Option<String>,
        options: Vec<Setting>,
    },
    #[command(skip)]
    Note { text: String },
    #[command(skip)]
    HandOut {
        stash: Target,
        portions: Vec<Dividend>,
        is_banked: bool,
    },
    /// As `Buy` from a shop, for a row of its stock that is picked on screen.
    #[command(skip)]
    Purchase {
        item: Target,
        count: Count,
        to: Target,
    },
    #[command(skip)]
    CloseLedger,
    #[command(skip)]
    Import {
        source: String,
        deliveries: Vec<Delivery>,
        notes: Vec<String>,
    },
    #[command(skip)]
    Correct { path: Target, entry: String },
    /// As `Add`, for items that are made already.
    #[command(skip)]
    Receive { to: Target, arrivals: Vec<Arrival> },
    /// As many `Move`s of loose gear into the carrier's own containers.
    #[command(skip)]
    Pack {
        who: Target,
        packings: Vec<PackStep>,
    },
}

impl Command {
    pub fn pass(time: String) -> Self {
        Self::Pass {
            time,
            rest: Vec::new(),
        }
    }

    pub fn use_one(path: Target) -> Self {
        Self::Use {
            path,
            count: Count::default(),
            slot: None,
        }
    }

    pub fn damage(who: Target, points: Dice) -> Self {
        Self::Damage {
            who,
            points,
            half: None,
            critical: false,
        }
    }

    pub fn end_condition(who: Target, name: &str) -> Self {
        Self::Condition {
            who,
            name: name.to_string(),
            level: Some("off".to_string()),
            time: None,
            effect: None,
        }
    }

    pub fn add(path: Target, list: &str) -> Self {
        Self::Add {
            path,
            list: list.to_string(),
            keys: Vec::new(),
            loose: false,
            loot: false,
        }
    }

    /// Every command is held to the hard limits unless it is listed here. These record what has
    /// happened in the game or elsewhere, so a sheet that they put over a limit is only flagged.
    fn is_exempt_from_limits(&self, draft: &Draft) -> bool {
        match self {
            Self::Set { path, .. } | Self::Remove { path, .. } => draft.find_carrier(path).is_ok(),
            Self::New { .. }
            | Self::Damage { .. }
            | Self::Heal { .. }
            | Self::Roll(_)
            | Self::Condition { .. }
            | Self::Timer { .. }
            | Self::Level { .. }
            | Self::Fight { .. }
            | Self::Pass { .. }
            | Self::Rest { .. }
            | Self::Identify { .. }
            | Self::Travel(_)
            | Self::Hitch { .. }
            | Self::Unhitch { .. }
            | Self::Party { .. }
            | Self::Rules { .. }
            | Self::Import { .. }
            | Self::CloseLedger => true,
            _ => false,
        }
    }

    /// Whether a carrier whose file cannot be read would miss out on it for good.
    fn acts_on_everyone(&self) -> bool {
        matches!(
            self,
            Self::Pass { .. }
                | Self::Rest { .. }
                | Self::Travel(_)
                | Self::Payroll { .. }
                | Self::Unload { .. }
                | Self::Award { .. }
                | Self::Share { .. }
                | Self::Leave { .. }
                | Self::Remember { .. }
                | Self::CloseLedger
                | Self::Drop { path: None, .. }
                | Self::Pickup { path: None, .. }
        )
    }
}
