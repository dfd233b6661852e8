//! Tells a paste from typing. The console sends both as key presses.
//!
//! Presses that come too close together for fingers are gathered, and judged as one. The console is
//! read by a thread that does nothing else, so keys typed while the app is busy still come one by
//! one. Two pastes cannot be told from typing: one character, once or repeated, and a short one
//! made before the first frame is drawn.

use std::time::Duration;

use crossterm::event::Event;

use super::keyboard::Press;

/// Presses this close are one burst. It is well under a held key's repeat, and too short to feel.
pub const KEY_GAP: Duration = Duration::from_millis(8);
/// A long paste comes in batches, and its last one may be a single character.
pub const PASTE_GAP: Duration = Duration::from_millis(150);

/// How many keys can go down together in fast typing.
const MOST_ROLLED_OVER: usize = 3;
/// More characters than this were not typed while the app was starting.
const MOST_TYPED_AHEAD: usize = 60;

#[derive(Default)]
pub struct Burst {
    presses: Vec<Press>,
    /// The burst may have piled up before the app was reading, so its speed says nothing.
    is_typed_ahead: bool,
    /// Whether the latest batch had text in it.
    is_growing: bool,
}

impl Burst {
    pub fn typed_ahead() -> Self {
        Self {
            is_typed_ahead: true,
            ..Self::default()
        }
    }

    /// Takes what one look at the console found, which may be nothing.
    pub fn add(&mut self, batch: &[Press]) {
        self.is_growing = batch.iter().any(|press| press.text.is_some());
        self.presses.extend_from_slice(batch);
    }

    /// How long to wait before the next look. `None` when the burst is complete.
    pub fn pause(&self) -> Option<Duration> {
        if !self.is_growing {
            None
        } else if self.is_paste() {
            Some(PASTE_GAP)
        } else {
            Some(KEY_GAP)
        }
    }

    /// A paste is only its text: a control character in it is no key either.
    pub fn into_events(self) -> Vec<Event> {
        if self.is_paste() {
            return vec![Event::Paste(self.text().collect())];
        }
        self.presses
            .iter()
            .map(|press| Event::Key(press.key))
            .collect()
    }

    fn text(&self) -> impl Iterator<Item = char> {
        self.presses.iter().filter_map(|press| press.text)
    }

    fn is_paste(&self) -> bool {
        let first = self.text().next();
        let is_one_key = self.text().all(|character| Some(character) == first);
        if is_one_key {
            return false;
        }
        let length = self.text().count();
        if self.is_typed_ahead {
            return length > MOST_TYPED_AHEAD;
        }
        // The first press may overlap a key from before the burst, such as the one that asked for
        // the paste.
        let is_rolled_over = self.presses.iter().skip(1).any(|press| press.overlaps);
        !is_rolled_over || length > MOST_ROLLED_OVER
    }
}
