//! Every change to a party, as a value. Keys, the `:` line and the shell all make these.
//!
//! [`apply`] works on a copy and then checks the hard limits, in one place for every route.
//! A preview and `--dry-run` are the same call without the commit.

mod arrive;
mod carriers;
mod draft;
mod fields;
mod guards;
mod import;
mod items;
mod money;
mod outcome;
mod pack;
mod settings;
mod time;

use clap::Subcommand;

pub use guards::require_everyone;
pub use import::{Delivery, Recipient};
pub use outcome::{Effect, Outcome};

use crate::model::Num;
use crate::refusal::Refusal;
use crate::rules::State;
use crate::words::{Arrival, Setting, Spot, Target};
use arrive::Manner;
use draft::Draft;

fn whole_number(text: &str) -> Result<i64, String> {
    text.parse()
        .ok()
        .and_then(Num::as_whole)
        .ok_or_else(|| "give a whole number".to_string())
}

/// How many of a stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args)]
pub struct Count {
    /// How many of the stack
    #[arg(short, value_name = "N", value_parser = whole_number, allow_negative_numbers = true)]
    pub n: Option<i64>,
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self {
            n: Some(i64::try_from(count).unwrap_or(i64::MAX)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Subcommand)]
pub enum Command {
    /// Add a character, monster, beast or stash
    New {
        name: String,
        /// A kind from the rule set, or `stash`
        kind: String,
        #[arg(value_name = "STAT=VALUE")]
        stats: Vec<Setting>,
    },
    /// Change a carrier or an item; `name=` renames, `KEY=` clears, and `KEY+=N` adds
    Set {
        path: Target,
        #[arg(value_name = "KEY=VALUE", required = true)]
        keys: Vec<Setting>,
    },
    /// Add a typed list: counts and names, with commas between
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
    },
    /// Move or split a stack, to a container or another carrier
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
    },
    /// Use one up; the row stays at zero for restocking
    Use {
        path: Target,
        #[command(flatten)]
        count: Count,
    },
    /// Correct a count by +N or -N
    Adjust {
        path: Target,
        #[arg(value_name = "N", value_parser = whole_number, allow_negative_numbers = true)]
        by: i64,
    },
    /// Remove an item or a carrier; a container's contents spill into its place
    Remove {
        path: Target,
        #[command(flatten)]
        count: Count,
        /// Remove what it holds too
        #[arg(long)]
        with_contents: bool,
    },
    /// Wear an item or take it in hand
    Equip {
        path: Target,
        #[command(flatten)]
        count: Count,
    },
    /// Take an item off, and carry it
    Unequip { path: Target },
    /// Put an item down; it stays listed and counts for nothing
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
    Pickup {
        #[arg(required_unless_present = "packs")]
        path: Option<Target>,
        /// Pick up a carrier's packs, or everyone's
        #[arg(long)]
        packs: bool,
    },
    /// Move all that is dropped into a stash, new or not
    Leave { stash: String },
    /// Ride a beast, which then carries the rider and their load
    Mount { who: Target, beast: Target },
    /// Go on foot again
    Dismount { who: Target },
    /// Take hit points off
    Damage {
        who: Target,
        #[arg(value_parser = whole_number, allow_negative_numbers = true)]
        points: i64,
    },
    /// Give hit points back, up to the maximum
    Heal {
        who: Target,
        #[arg(value_parser = whole_number, allow_negative_numbers = true)]
        points: i64,
    },
    /// Pay from any carried coins, making change
    Pay {
        who: Target,
        /// A number of each coin
        #[arg(allow_hyphen_values = true)]
        amount: String,
        /// The rest of an amount that was typed without quotes
        #[arg(hide = true)]
        rest: Vec<String>,
        /// Who in the party receives it
        #[arg(long, value_name = "WHO")]
        to: Option<Target>,
    },
    /// Pay the catalogue price and add the goods, or do neither
    Buy {
        path: Target,
        #[arg(allow_hyphen_values = true)]
        list: String,
        /// Figures for every item of the list
        #[arg(value_name = "KEY=VALUE")]
        keys: Vec<String>,
    },
    /// Sell an item at its value
    Sell {
        path: Target,
        #[command(flatten)]
        count: Count,
        /// The price for the lot
        #[arg(long = "for", value_name = "AMOUNT", allow_hyphen_values = true)]
        price: Option<String>,
    },
    /// Split a stash's coins among the people present
    Share { stash: Target },
    /// Kindle a light; name only a carrier, and it picks one
    Light { path: Target },
    /// Put a light out; it keeps the time it has left
    Douse { path: Target },
    /// Let time pass: lights burn, and people eat at midnight
    Pass {
        /// Such as `3 turns` or `2 hours`
        #[arg(allow_hyphen_values = true)]
        time: String,
        /// The rest of a time that was typed without quotes
        #[arg(hide = true)]
        rest: Vec<String>,
    },
    /// Set the party's `name`, `clock` or `note`
    Party {
        #[arg(value_name = "KEY=VALUE", required = true)]
        keys: Vec<Setting>,
    },
    /// Save an item's own figures to the party's catalogue
    Remember { path: Target },
    #[command(skip)]
    Rules {
        id: Option<String>,
        options: Vec<Setting>,
    },
    #[command(skip)]
    CloseLedger,
    #[command(skip)]
    Import {
        source: String,
        deliveries: Vec<Delivery>,
        notes: Vec<String>,
    },
    /// As `Add`, for items that are made already.
    #[command(skip)]
    Receive { to: Target, arrivals: Vec<Arrival> },
    /// As many `Move`s of loose gear into the carrier's own containers.
    #[command(skip)]
    Pack {
        who: Target,
        packings: Vec<pack::Packing>,
    },
}

/// The party after `commands`, all of them or none. `force` overrules the hard limits.
pub fn apply(state: &State, commands: &[Command], force: bool) -> Result<Outcome, Refusal> {
    let mut draft = Draft::new(state, force);
    for command in commands {
        draft.guard(command)?;
        draft.run(command)?;
    }
    outcome::conclude(draft)
}

impl Command {
    pub fn pass(time: String) -> Self {
        Self::Pass {
            time,
            rest: Vec::new(),
        }
    }
}

fn joined(first: &String, rest: &[String]) -> String {
    crate::text::join([first].into_iter().chain(rest), " ")
}

impl Draft<'_> {
    fn run(&mut self, command: &Command) -> Result<(), Refusal> {
        match command {
            Command::New { name, kind, stats } => self.new_carrier(name, kind, stats).map(drop),
            Command::Set { path, keys } => match self.find(path)? {
                Spot {
                    carrier,
                    item: None,
                } => self.set_carrier(carrier, keys),
                Spot {
                    carrier,
                    item: Some(id),
                } => self.counting_treasure(carrier, |draft| draft.set_item(carrier, id, keys)),
            },
            Command::Add {
                path,
                list,
                keys,
                loose,
            } => self.add(
                path,
                list,
                keys,
                if *loose { Manner::Loose } else { Manner::Usual },
            ),
            Command::Move {
                path,
                to,
                count,
                loose: true,
                ..
            } => self.move_item(path, to, *count, Manner::Loose),
            Command::Move {
                path,
                to,
                count,
                packed: true,
                ..
            } => self.move_item(path, to, *count, Manner::Packed),
            Command::Move {
                path, to, count, ..
            } => self.move_item(path, to, *count, Manner::Usual),
            Command::Receive { to, arrivals } => {
                self.add_items(to, arrivals.clone(), Manner::Usual)
            }
            Command::Pack { who, packings } => self.pack_many(who, packings),
            Command::Use { path, count } => self.use_item(path, *count),
            Command::Adjust { path, by } => self.adjust(path, *by),
            Command::Remove {
                path,
                count,
                with_contents,
            } => match self.find(path)? {
                Spot {
                    carrier,
                    item: None,
                } => self.remove_carrier(carrier, *with_contents),
                Spot {
                    carrier,
                    item: Some(id),
                } => self.counting_treasure(carrier, |draft| {
                    draft.remove_item(carrier, id, *count, *with_contents)
                }),
            },
            Command::Equip { path, count } => self.equip(path, *count),
            Command::Unequip { path } => self.unequip(path),
            Command::Drop {
                path: Some(path),
                count,
                packs: false,
            } => self.drop_item(path, *count),
            Command::Drop { path, .. } => self.drop_packs(path.as_ref(), true),
            Command::Pickup {
                path: Some(path),
                packs: false,
            } => self.pick_up(path),
            Command::Pickup { path, .. } => self.drop_packs(path.as_ref(), false),
            Command::Leave { stash } => self.leave(stash),
            Command::Mount { who, beast } => self.mount(who, beast),
            Command::Dismount { who } => self.dismount(who),
            Command::Damage { who, points } => self.hit_points(who, *points, false),
            Command::Heal { who, points } => self.hit_points(who, *points, true),
            Command::Pay {
                who,
                amount,
                rest,
                to,
            } => self.pay(who, &joined(amount, rest), to.as_ref()),
            Command::Buy { path, list, keys } => self.buy(path, list, keys),
            Command::Sell { path, count, price } => self.sell(path, *count, price.as_deref()),
            Command::Share { stash } => self.share(stash),
            Command::Light { path } => self.light(path),
            Command::Douse { path } => self.douse(path),
            Command::Pass { time, rest } => self.pass(&joined(time, rest)),
            Command::Party { keys } => self.set_party(keys),
            Command::Remember { path } => self.remember(path),
            Command::Rules { id, options } => self.set_rules(id.as_deref(), options),
            Command::Import {
                source,
                deliveries,
                notes,
            } => self.import(source, deliveries, notes),
            Command::CloseLedger => self.close_ledger(),
        }
    }
}
