//! The phone page, and what it asks of the host.
//!
//! The page holds no rule of any game. It lays out what it is sent, and a tap posts a command that
//! came with it to `change`. Every answer is made from the players' view, so none can hold a secret.
//!
//! | Request | Answer | File |
//! |---|---|---|
//! | `GET` the link itself, `GET phone/FILE` | the page and its files | `assets` |
//! | `GET phone/events` | the revision and the last few changes, whenever there is a new one | this one |
//! | `POST phone/ask`, with a [`Question`] | what a screen shows | `screens` |
//! | | what can be done with a row, or with something typed | `item_menu`, `typed_menus`, `play`, `menu` |

mod assets;
mod item_menu;
mod menu;
mod play;
mod question;
mod screens;
mod typed_menus;

use serde_json::json;

pub use assets::{file, page};
pub use question::{Question, answer};

use super::published::Published;
use crate::table::invites::Invite;

/// Words an event. It is light, since the page then asks for just what it has on screen.
pub fn event(now: &Published, _: &Invite, _: Option<&Published>) -> serde_json::Result<String> {
    let news = now.recent.iter().filter(|line| !line.undone);
    let news = news.map(|line| json!({"id": line.id, "by": line.by, "text": line.as_news()}));
    serde_json::to_string(&json!({"revision": now.revision, "news": Vec::from_iter(news)}))
}
