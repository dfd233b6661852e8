//! Events from the Windows console.
//!
//! The console's records are read here and not by crossterm, whose events lose too much: an Alt
//! code looks like the release of any key, and the two halves of an emoji are paired with their own
//! releases and dropped. Only `records` needs Windows. The rest is tested on every system.

mod burst;
mod keyboard;
#[cfg(windows)]
mod records;
#[cfg(test)]
mod tests;

#[cfg(windows)]
pub use records::{WindowsEvents, wake};
