//! The rules engine: rule files, a catalogue and a party in; loads, speeds and reasons out.
//!
//! No game lives here. Each part uses only those above it:
//!
//! | Part | Job |
//! |---|---|
//! | `set/` | a [`RuleSet`]: what the rule files say, folded into one |
//! | `read/` | rule files → a `RuleSet`, or a problem with its line |
//! | `catalogue` | the gear that a party can add |
//! | `in_play` | [`Rules`]: a set with one party's options and catalogue |
//! | `eval/` | a [`Load`]: one carrier under the rules, worked out lazily |
//! | `setup` | a party's files → `Rules`, and the checks that need a trial evaluation |
//! | `ground`, `larder` | a day on the road: its miles, and who takes which supplies |
//! | `listing`, `sheet`, `state` | the results: of each item, of a carrier, and of the party |
//! | `attacks`, `character` | the character page |
//! | `why/` | an evaluation, read back in a player's words |
//!
//! A load is not always additive or even monotonic, so no caller may assume that it is.

mod attacks;
mod catalogue;
mod character;
mod eval;
mod ground;
mod in_play;
mod larder;
mod listing;
pub mod names;
mod read;
mod set;
mod setup;
mod sheet;
mod state;
mod why;

pub use attacks::Attack;
pub use catalogue::{Catalogue, Known};
pub use character::{CharacterPage, PageFigure};
pub use eval::magic::{Charges, charges, dice};
pub use eval::{
    Band, Breach, Gauge, Hold, Load, Row, Tense, Vitality, filling, is_loot, most, nobody,
};
pub use ground::Ground;
pub use in_play::Rules;
pub use larder::{Larder, Outlook, Want};
pub use listing::{Cell, GearSort, Listed, Listing};
pub use read::library::{DEFAULT_RULES, HOUSE_ID, about, built_in_ids, built_in_text, house_base};
pub use set::{
    Coin, Coinage, Fault, Input, InputType, Kind, OptionSpec, Pace, PaceLabel, Role, RuleSet,
    Shown, SpeedStyle, Value, Wage,
};
pub use sheet::Sheet;
pub use state::State;
pub use why::{why, why_figure};
