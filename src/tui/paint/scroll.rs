//! Which part of a long list is in sight.

use std::ops::Range;

/// A list's scroll position. It is kept between frames, so that the list holds still until its
/// cursor nears an edge.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scroll {
    top: usize,
    /// How many rows the last frame had room for.
    pub height: usize,
}

impl Scroll {
    /// The rows to show of a list of `count`, scrolled no further than keeps `cursor` in sight.
    pub fn follow(&mut self, cursor: usize, count: usize, height: u16) -> Range<usize> {
        self.height = height.into();
        let margin = usize::from(self.height > 4);
        let lowest_top = cursor.saturating_sub(margin);
        let highest_top = (cursor + margin + 1).saturating_sub(self.height);
        self.top = self
            .top
            .min(lowest_top)
            .max(highest_top)
            .min(count.saturating_sub(self.height));
        self.top..count.min(self.top + self.height)
    }
}
