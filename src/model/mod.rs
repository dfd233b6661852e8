//! The party as data. Loads are derived elsewhere and never stored; contents nest inside
//! their container, so a cycle or an orphan cannot be written down.

mod account;
mod actor;
mod carrier;
mod chronicle;
mod clock;
mod counter;
mod dice;
mod figure;
mod gear;
mod item;
mod num;
mod numerals;
mod party;
mod problem;
mod recognise;
mod secret;

pub use account::{Account, Gain};
pub use actor::{Actor, Player, Viewer};
pub use carrier::Carrier;
pub use chronicle::{JournalLine, LastLeg, Timer};
pub use clock::{Clock, DAY, HOUR, MINUTE, span};
pub use counter::{Counter, Refill};
pub use dice::Dice;
pub use figure::{Figure, Figures};
pub use gear::{CatalogueEntry, GearFile};
pub use item::{Id, Item, pieces, walk};
pub use num::{Arithmetic, Num};
pub use party::{Party, Settings, Unread};
pub use problem::Problem;
pub use secret::{Secret, SecretPart};
