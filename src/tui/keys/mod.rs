//! Keys as values, and the keymap that turns them into each view's own actions.

mod common;
mod key;
mod keymap;
mod motion;

pub use common::CommonKey;
pub use key::Key;
pub use keymap::{Action, Binding, Hint, KeyContext, KeyGroup, Keymap, bind};
pub use motion::Motion;
