//! What each sort of text looks like.

use ratatui::style::{Color, Style};

use crate::rules::GearSort;

/// By default the theme uses the terminal's own palette, so that light and dark terminals both
/// work. Nothing is told by colour alone.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub plain: Style,
    pub dim: Style,
    pub title: Style,
    pub accent: Style,
    pub selected: Style,
    pub good: Style,
    pub warn: Style,
    pub bad: Style,
    arms: Style,
    supplies: Style,
    treasure: Style,
    magic: Style,
    /// Draw with ASCII alone.
    pub is_ascii: bool,
}

impl Theme {
    pub fn colourless() -> Self {
        let plain = Style::new();
        Self {
            plain,
            dim: plain.dim(),
            title: plain.bold(),
            accent: plain,
            selected: plain.reversed(),
            good: plain,
            warn: plain,
            bad: plain.bold(),
            arms: plain,
            supplies: plain,
            treasure: plain,
            magic: plain,
            is_ascii: false,
        }
    }

    /// The styles that `config.ron` can colour, each with its name there.
    pub fn styles_mut(&mut self) -> [(&'static str, &mut Style); 12] {
        [
            ("plain", &mut self.plain),
            ("dim", &mut self.dim),
            ("title", &mut self.title),
            ("accent", &mut self.accent),
            ("selected", &mut self.selected),
            ("good", &mut self.good),
            ("warn", &mut self.warn),
            ("bad", &mut self.bad),
            ("arms", &mut self.arms),
            ("supplies", &mut self.supplies),
            ("treasure", &mut self.treasure),
            ("magic", &mut self.magic),
        ]
    }

    /// The style for an item's name.
    pub fn gear(&self, sort: GearSort) -> Style {
        match sort {
            GearSort::Magic => self.magic,
            GearSort::Treasure => self.treasure,
            GearSort::Arms => self.arms,
            GearSort::Supplies => self.supplies,
            GearSort::Other => self.plain,
        }
    }

    /// The style for step `step` of a scale whose last is `last`.
    pub fn severity(&self, step: usize, last: usize) -> Style {
        match step {
            0 => self.good,
            step if 2 * step <= last => self.warn,
            _ => self.bad.not_bold(),
        }
    }
}

impl Default for Theme {
    fn default() -> Self {
        let base = Self::colourless();
        Self {
            accent: base.accent.fg(Color::Cyan),
            good: base.good.fg(Color::Green),
            warn: base.warn.fg(Color::Yellow),
            bad: base.bad.fg(Color::Red),
            arms: base.arms.fg(Color::LightBlue),
            supplies: base.supplies.fg(Color::Green),
            treasure: base.treasure.fg(Color::Yellow),
            magic: base.magic.fg(Color::Magenta),
            ..base
        }
    }
}
