//! Keys as values, and the keymap that turns them into each view's own actions.

mod common;
mod key;
mod keymap;
mod motion;

pub use common::{ATTUNE, CommonKey, FIGHT, HALF, LEVEL, PICK, ROLL, WIELD};
pub use key::Key;
pub use keymap::{Action, Binding, Hint, KeyContext, KeyGroup, Keymap, bind};
pub use motion::Motion;
