//! The party as data. Loads are derived elsewhere and never stored; contents nest inside
//! their container, so a cycle or an orphan cannot be written down.

mod actor;
mod carrier;
mod catalogue;
mod clock;
mod condition;
mod counter;
mod dice;
mod fight;
mod figure;
mod item;
mod keep_ids;
mod ledger;
mod num;
mod numerals;
mod party;
mod problem;
mod secret;
mod spell;
mod take_back;
mod timeline;

pub use actor::{Actor, Player, Viewer};
pub use carrier::{Carrier, Glimpse};
pub use catalogue::{CatalogueEntry, CatalogueFile};
pub use clock::{Clock, DAY, HOUR, MINUTE, span};
pub use condition::Condition;
pub use counter::{Counter, Refill};
pub use dice::{Dice, Handful, Keep};
pub use fight::{Fight, Fighter};
pub use figure::{Figure, Figures};
pub use item::{Id, Item, pieces, walk, walk_mut};
pub use ledger::{Gain, Ledger};
pub use num::{Arithmetic, Num};
pub use party::{Party, Settings, Unread};
pub use problem::Problem;
pub use secret::{Secret, SecretPart};
pub use spell::Spell;
pub use take_back::{take_back_from_carrier, take_back_from_settings};
pub use timeline::{JournalLine, LastLeg, Timer};
