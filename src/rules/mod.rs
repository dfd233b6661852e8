//! The rules engine: rule files, a catalogue and a party in; loads, speeds and reasons out.
//!
//! No game lives here. Each part uses only those above it:
//!
//! | Part | Job |
//! |---|---|
//! | `set/` | a [`RuleSet`]: what the rule files say, folded into one |
//! | `read/` | rule files → a `RuleSet`, or a problem with its line |
//! | `catalogue` | the gear that a party can add |
//! | `party_rules` | [`Rules`]: a set with one party's options and catalogue |
//! | `eval/` | a [`Load`]: one carrier under the rules, worked out lazily |
//! | `setup` | a party's files → `Rules`, and the checks that need a trial evaluation |
//! | `terrain`, `supplies` | a day on the road: its miles, and who takes which supplies |
//! | `listing`, `sheet` | the results: of each item, and of a carrier |
//! | `attacks`, `counters`, `rolls`, `character` | the character page |
//! | `events` | conditions, and what follows by itself from damage, a roll, a rest or a turn |
//! | `explain/` | an evaluation, read back in a player's words |
//!
//! A load is not always additive or even monotonic, so no caller may assume that it is.

mod attacks;
mod catalogue;
mod character;
mod counters;
mod eval;
mod events;
mod explain;
mod listing;
pub mod names;
mod party_rules;
mod read;
mod rolls;
mod set;
mod setup;
mod sheet;
mod supplies;
mod terrain;

pub use attacks::{Attack, Grip};
pub use catalogue::{Catalogue, Known};
pub use character::{CharacterPage, PageFigure};
pub use counters::{Cost, CounterState, cost, counters, regained};
pub use eval::classes::experience;
pub use eval::headroom::FAR;
pub use eval::magic::{Charges, attunement, charges, dice};
pub use eval::{
    Band, Breach, Gauge, Hold, Load, Row, Tense, Vitality, container_fill, is_account_of, is_loot,
    most, nobody, owner_of,
};
pub use events::{Facts, KnownCondition};
pub use explain::{explain, why_figure};
pub use listing::{Cell, GearSort, Listed, Listing};
pub use party_rules::Rules;
pub use read::library::{
    DEFAULT_RULES, HOUSE_ID, about, built_in_ids, built_in_text, house_base, name_of,
};
pub use rolls::{Edge, Roll, Rollable, Subject, TurnOrder, classes_of, xp_bonus};
pub use set::{
    Coin, Coinage, Fact, Fault, Group, Input, InputType, Kind, Occasion, OptionSpec, Pace,
    PaceLabel, Role, RuleSet, Shown, SpeedStyle, Value, Wage,
};
pub use sheet::Sheet;
pub use supplies::{Outlook, Supplies, Want};
pub use terrain::Ground;
