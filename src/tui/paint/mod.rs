//! Putting text on the screen, with no knowledge of parties or keys' meanings.

mod area;
mod ascii;
mod canvas;
mod scroll;
mod theme;

pub use area::{inset, row, take_bottom, take_left, take_right, take_top};
pub use canvas::{Canvas, Hit, Hits};
pub use scroll::Scroll;
pub use theme::Theme;
