//! The character sheet's lists: what can be rolled or spent, the other figures, and the notes.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::PagePicture;
use crate::contents::carrier::{breaches, notes};
use crate::contents::character::{self, SpellRow};
use crate::contents::usables::{Usable, usables};
use crate::report::character::pips;
use crate::rules::{Attack, Role};
use crate::text::{clip, width, wrap};
use crate::tui::paint::{Canvas, Hit, Scroll, inset, row};
use crate::tui::questions::spending::row_keys;
use crate::tui::screens::character::chips::{Chip, GAP, USABLES, flowed};

pub enum PageLine<'a> {
    Title { title: String, columns: String },
    Usable(usize, Usable<'a>),
    Chips { chips: Vec<Chip>, cell_width: usize },
    Text(String, Style),
}

impl PageLine<'_> {
    fn title(title: &str, columns: &str) -> Self {
        let (title, columns) = (title.to_string(), columns.to_string());
        Self::Title { title, columns }
    }
}

impl<'a> PagePicture<'a> {
    pub(super) fn usable_lines(&self, canvas: &Canvas<'_>, room: u16) -> Vec<PageLine<'a>> {
        let theme = canvas.theme;
        let state = self.scene.state;
        let page = self.page();
        let mut lines = Vec::new();
        let room = usize::from(room).saturating_sub(2);
        let mut heading = "";
        for (row, usable) in usables(state, self.index).into_iter().enumerate() {
            if usable.heading() != heading {
                heading = usable.heading();
                let columns = match usable {
                    Usable::Attack(..) => format!("{}  {:<7}", page.attack_title(), "Damage"),
                    _ => String::new(),
                };
                lines.push(PageLine::title(heading, &columns));
            }
            let notes = match usable {
                Usable::Attack(_, attack) if !self.figures.is_empty() => attack.notes.join(" · "),
                _ => String::new(),
            };
            lines.push(PageLine::Usable(row, usable));
            if !notes.is_empty() {
                let notes = wrap(&notes, room.saturating_sub(4)).into_iter();
                lines.extend(notes.map(|line| PageLine::Text(format!("    {line}"), theme.dim)));
            }
            if row + 1 == page.attacks.len()
                && let Some(hands) = character::hands(page)
            {
                let words = wrap(&format!("In hand: {hands}"), room);
                lines.extend(
                    words
                        .into_iter()
                        .map(|line| PageLine::Text(line, theme.dim)),
                );
            }
        }
        let mut warnings: Vec<String> = page.faults.iter().map(ToString::to_string).collect();
        warnings.extend(breaches(state, self.index));
        for line in warnings.iter().flat_map(|warning| wrap(warning, room)) {
            lines.push(PageLine::Text(line, theme.bad));
        }
        lines
    }

    pub(super) fn note_lines(&self, canvas: &Canvas<'_>, room: u16) -> Vec<PageLine<'a>> {
        let room = usize::from(room).saturating_sub(2);
        let theme = canvas.theme;
        let mut lines = Vec::new();
        let notes = notes(self.scene.state, self.index);
        if !notes.is_empty() {
            lines.push(PageLine::title("Notes", ""));
            for line in notes.iter().flat_map(|line| wrap(line, room)) {
                lines.push(PageLine::Text(line, theme.plain));
            }
        }
        lines
    }

    pub(super) fn figure_lines(&self, canvas: &Canvas<'_>, room: u16) -> Vec<PageLine<'a>> {
        let room = usize::from(room).saturating_sub(2);
        let page = self.page();
        let mut lines = Vec::new();
        let sheet = &self.scene.state.sheets[self.index];
        if !sheet.has_character && sheet.role == Some(Role::Person) && !self.edit_advice.is_empty()
        {
            lines.push(PageLine::Text(String::new(), canvas.theme.dim));
            for line in wrap(&self.edit_advice, room) {
                lines.push(PageLine::Text(line, canvas.theme.dim));
            }
        }
        if sheet.has_character && sheet.hit_points.is_none() && !self.hit_points_advice.is_empty() {
            let words = wrap(&self.hit_points_advice, room).into_iter();
            lines.extend(words.map(|line| PageLine::Text(line, canvas.theme.warn)));
        }
        for title in page.titles() {
            lines.push(PageLine::title(title, ""));
            let chips: Vec<Chip> = page
                .under(title)
                .map(|figure| self.chip(canvas, figure))
                .collect();
            let widest = chips.iter().map(Chip::width).max().unwrap_or(1);
            let across = (room + GAP) / (widest + GAP);
            // Only figures are set in columns. Words would stand ragged there.
            let has_words = chips
                .iter()
                .any(|chip| chip.value.starts_with(char::is_alphabetic));
            if across < 2 || has_words {
                let rows = flowed(chips, room).into_iter();
                lines.extend(rows.map(|chips| PageLine::Chips {
                    chips,
                    cell_width: 0,
                }));
                continue;
            }
            let cell_width = (room + GAP) / across - GAP;
            let mut chips = chips.into_iter().peekable();
            while chips.peek().is_some() {
                lines.push(PageLine::Chips {
                    chips: chips.by_ref().take(across).collect(),
                    cell_width,
                });
            }
        }
        lines
    }

    pub(super) fn side(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        lines: &[PageLine<'_>],
        scroll: &mut Scroll,
    ) {
        let theme = canvas.theme;
        let cursor = lines.iter().position(|line| match line {
            PageLine::Usable(row, _) => self.cursor == (USABLES, *row),
            PageLine::Chips { chips, .. } => chips
                .iter()
                .any(|chip| self.chip_painter().is_selected(chip)),
            PageLine::Title { .. } | PageLine::Text(..) => false,
        });
        let cursor = cursor.unwrap_or(0);
        // The cursor cannot go into the text at the end, so that comes into sight from the last row.
        let is_text =
            |line: &PageLine<'_>| matches!(line, PageLine::Title { .. } | PageLine::Text(..));
        if lines.iter().skip(cursor + 1).all(is_text) {
            scroll.follow(lines.len().saturating_sub(1), lines.len(), area.height);
        }
        let shown = scroll.follow(cursor, lines.len(), area.height);
        for (offset, line) in lines[shown.clone()].iter().enumerate() {
            let whole = row(area, offset);
            let mut place = inset(whole);
            match line {
                PageLine::Title { title, columns } => {
                    canvas.line(whole, " ", theme.plain);
                    canvas.write(
                        &mut place,
                        &format!("{title} "),
                        Style::reset().patch(theme.accent.bold()),
                    );
                    if !columns.is_empty() {
                        canvas.write_right(&mut place, &format!(" {columns}"), theme.dim);
                    }
                    let rule = usize::from(place.width);
                    canvas.repeat(&mut place, "─", rule, theme.dim);
                }
                PageLine::Usable(row, usable) => self.usable(canvas, whole, *row, usable),
                PageLine::Chips { chips, cell_width } => {
                    self.chip_painter()
                        .draw_chips(canvas, place, chips, *cell_width)
                }
                PageLine::Text(text, style) => canvas.line(place, text, *style),
            }
        }
        canvas.scrollbar(area, &shown, lines.len());
    }

    fn usable(&self, canvas: &mut Canvas<'_>, whole: Rect, row: usize, usable: &Usable<'_>) {
        const MOST_PIPS: usize = 12;
        let theme = canvas.theme;
        let mut place = inset(whole);
        if let Some(key) = row_keys().nth(row).filter(|_| !self.figures.is_empty()) {
            canvas.write(&mut place, &format!("{key} "), theme.dim);
        }
        let mut counter = |place: &mut Rect, left: u64, most: u64| {
            let style = if left == 0 { theme.dim } else { theme.good };
            canvas.write_right(place, &format!(" {}", pips(left, most, MOST_PIPS)), style);
        };
        let (mut style, mut aside) = (theme.plain, String::new());
        match usable {
            Usable::Attack(_, attack) => self.attack(canvas, &mut place, attack),
            Usable::Counter(row) => counter(&mut place, row.left, row.most),
            Usable::Spell(SpellRow {
                level,
                left,
                is_prepared,
                ..
            }) => {
                if let Some((left, most)) = left.filter(|_| *is_prepared) {
                    counter(&mut place, left, most);
                }
                if matches!(left, Some((0, _))) {
                    style = theme.dim;
                }
                aside.extend(level.map(|level| format!("level {level}")));
            }
            Usable::Condition(condition) => (style, aside) = (theme.warn, condition.about.clone()),
        }
        canvas.write(&mut place, usable.name(), style);
        // What is cut to a few letters says nothing.
        let room = usize::from(place.width).saturating_sub(2);
        if !aside.is_empty() && room >= width(&aside).min(10) {
            canvas.line(place, &format!("  {}", clip(&aside, room)), theme.dim);
        }
        if self.cursor == (USABLES, row) {
            canvas.line(whole, "▸", theme.plain);
            if !self.scene.has_overlay {
                canvas.highlight(whole);
            }
        }
        canvas.clickable(
            whole,
            Hit::List {
                list: USABLES,
                row: Some(row),
            },
        );
    }

    /// Takes its figures' room from the right of `place`.
    fn attack(&self, canvas: &mut Canvas<'_>, place: &mut Rect, attack: &Attack) {
        let theme = canvas.theme;
        let mut roll = self.page().attack_roll(attack);
        let mut damage = character::damage(attack);
        let mut style = theme.title;
        if let Some(page) = self.previewed()
            && let Some(after) = page
                .attacks
                .iter()
                .find(|other| other.weapon == attack.weapon && other.grip == attack.grip)
        {
            for (text, after) in [
                (&mut roll, page.attack_roll(after)),
                (&mut damage, character::damage(after)),
            ] {
                if *text != after {
                    *text = format!("{text} → {after}");
                    style = theme.accent.bold();
                }
            }
        }
        canvas.write_right(place, &format!(" {roll:>4}  {damage:<7}"), style);
        if let Some(ammunition) = &attack.ammunition {
            let style = if ammunition.left == 0 {
                theme.bad
            } else {
                theme.good
            };
            canvas.write_right(place, &format!(" {}×", ammunition.left), style);
        }
    }
}
