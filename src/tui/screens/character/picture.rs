//! Draws the character page. While a change is previewed, what it would alter shows as `4 → 5`.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Fill;
use super::chips::{Chip, ChipPainter, FIGURES, GAP, USABLES, flowed};
use super::spending::{Usable, usables};
use crate::report::{self, character};
use crate::rules::{Attack, CharacterPage, PageFigure, Role, names};
use crate::text::{width, wrap};
use crate::tui::paint::{Canvas, Hit, Scroll, inset, row, take_left, take_right, take_top};
use crate::tui::preview::pace_change;
use crate::tui::view::Scene;
use crate::tui::widgets::bars;

/// Narrower than this, the two sides are stacked.
const SIDE_BY_SIDE: u16 = 64;
/// With fewer rows than this under the top lines, an overlay covers those too.
const ROWS_FOR_OVERLAY: u16 = 9;

const NOTES: &str = "Notes";

pub struct PagePicture<'a> {
    pub scene: &'a Scene<'a>,
    pub index: usize,
    /// In the cursor's order.
    pub figures: &'a [&'a PageFigure],
    /// A list, and a row of it.
    pub cursor: (usize, usize),
    pub is_focused: bool,
    pub edit_advice: String,
}

/// The lines of chips above and below the hit points.
struct TopLines {
    abilities: Vec<Vec<Chip>>,
    main: Vec<Vec<Chip>>,
}

/// One line of a side.
enum PageLine<'a> {
    Title { title: String, columns: String },
    Usable(usize, Usable<'a>),
    Chips { chips: Vec<Chip>, cell_width: usize },
    Text(String, Style),
}

impl PageLine<'_> {
    fn is_titled(&self, wanted: &str) -> bool {
        matches!(self, Self::Title { title, .. } if title == wanted)
    }
}

impl<'a> PagePicture<'a> {
    /// Returns the room that leaves the top lines in sight.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, scrolls: &mut [Scroll; 2]) -> Rect {
        let mut inside = self.frame(canvas, area);
        let top = self.top_lines(canvas, inside.width);
        self.draw_top(canvas, &mut inside, &top);
        let mut discreet = area;
        if inside.height >= ROWS_FOR_OVERLAY {
            take_top(&mut discreet, usize::from(inside.y - area.y));
        }
        if inside.width >= SIDE_BY_SIDE {
            let half = usize::from(inside.width) / 2;
            let left = take_left(&mut inside, half - 1);
            take_left(&mut inside, 1);
            let lines = self.left_lines(canvas, left.width);
            self.side(canvas, left, &lines, &mut scrolls[USABLES]);
            let lines = self.right_lines(canvas, inside.width);
            self.side(canvas, inside, &lines, &mut scrolls[FIGURES]);
        } else {
            let mut lines = self.left_lines(canvas, inside.width);
            lines.extend(self.right_lines(canvas, inside.width));
            self.side(canvas, inside, &lines, &mut scrolls[USABLES]);
        }
        discreet
    }

    /// In one column, on rows that it takes off the top of `area`. Returns them.
    pub fn draw_small(&self, canvas: &mut Canvas<'_>, area: &mut Rect, fill: Fill) -> Rect {
        let (least_rows, most_rows) = match fill {
            Fill::Whole => (area.height.into(), area.height.into()),
            Fill::UpTo(rows) => (0, rows),
        };
        let room = area.width.saturating_sub(2);
        let top = self.top_lines(canvas, room);
        let mut lines = self.left_lines(canvas, room);
        let notes = lines.iter().position(|line| line.is_titled(NOTES));
        let notes = lines.split_off(notes.unwrap_or(lines.len()));
        lines.extend(self.right_lines(canvas, room));
        lines.extend(notes);
        let has_points = self.scene.state.sheets[self.index].hit_points.is_some();
        let above = 2 + top.abilities.len() + usize::from(has_points) + top.main.len();
        lines.truncate(most_rows.saturating_sub(above));
        lines.pop_if(|last| matches!(last, PageLine::Title { .. }));

        let place = take_top(area, (above + lines.len()).clamp(least_rows, most_rows));
        let mut inside = self.frame(canvas, place);
        self.draw_top(canvas, &mut inside, &top);
        self.side(canvas, inside, &lines, &mut Scroll::default());
        place
    }

    fn chip_painter(&self) -> ChipPainter {
        ChipPainter {
            cursor: self.cursor,
            has_overlay: self.scene.has_overlay,
        }
    }

    fn page(&self) -> &'a CharacterPage {
        self.scene.state.page(self.index)
    }

    fn previewed(&self) -> Option<&'a CharacterPage> {
        let after = &self.scene.preview?.outcome.as_ref()?.state;
        let id = self.scene.state.party.carriers[self.index].id;
        Some(after.page(after.party.position(id)?))
    }

    fn frame(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let state = self.scene.state;
        let carrier = &state.party.carriers[self.index];
        let mut what = carrier.kind.clone();
        // The rules' first detail is the class and level, or else the kind again.
        if let Some(class) = state.sheets[self.index].details.first() {
            what = if class.starts_with(&what) {
                class.clone()
            } else {
                format!("{what} {class}")
            };
        }
        let title = format!("{} · {what}", carrier.name);
        let inside = canvas.panel(area, &title, self.is_focused);
        let mut border = inset(row(area, 0));
        take_left(&mut border, width(&title) + 3);
        for figure in self.page().under(names::HEADING) {
            let chip = self.chip(canvas, figure);
            if chip.width() + 2 <= border.width.into() {
                let mut place = take_right(&mut border, chip.width() + 2);
                let style = Style::reset().patch(chip.style);
                canvas.line(place, &" ".repeat(place.width.into()), style);
                take_left(&mut place, 1);
                self.chip_painter()
                    .draw_chip(canvas, place, &Chip { style, ..chip }, 0);
            }
        }
        inside
    }

    fn chip(&self, canvas: &Canvas<'_>, figure: &PageFigure) -> Chip {
        let theme = canvas.theme;
        let mut chip = Chip {
            label: figure.label.clone(),
            value: figure.text.clone(),
            style: if figure.is_marked {
                theme.good.bold()
            } else {
                theme.title
            },
            figure: self
                .figures
                .iter()
                .position(|other| other.name == figure.name),
        };
        if let Some(after) = self.previewed().and_then(|page| page.figure(&figure.name))
            && after.text != figure.text
        {
            chip.value = format!("{} → {}", figure.text, after.text);
            chip.style = theme.accent.bold();
        }
        if figure.is_typed {
            chip.value += " (typed)";
        }
        if figure.is_marked {
            chip.label += " •";
        }
        if chip.label.is_empty() {
            chip.style = chip.style.not_bold();
        }
        chip
    }

    fn top_lines(&self, canvas: &Canvas<'_>, columns: u16) -> TopLines {
        let theme = canvas.theme;
        let state = self.scene.state;
        let sheet = &state.sheets[self.index];
        let room = usize::from(columns).saturating_sub(2);
        let page = self.page();
        let abilities = page
            .under(names::ABILITIES)
            .map(|figure| self.chip(canvas, figure))
            .collect();
        let mut main: Vec<Chip> = page
            .under("")
            .map(|figure| self.chip(canvas, figure))
            .collect();
        let after = self
            .scene
            .preview
            .and_then(|preview| preview.sheet(state, self.index));
        if let Some(standing) = sheet.standing() {
            let mut value = standing;
            if sheet.speed.is_some()
                && let Some(pace) = pace_change(sheet, after.unwrap_or(sheet))
            {
                let is_unburdened = sheet.band.as_ref().is_some_and(|band| band.index == 0);
                value = if is_unburdened && !sheet.vitality.is_fallen() {
                    pace
                } else {
                    format!("{pace}, {value}")
                };
            }
            let style = if sheet.vitality.is_fallen() {
                theme.bad
            } else {
                theme.plain
            };
            main.push(Chip {
                label: String::new(),
                value,
                style,
                figure: None,
            });
        }
        let purse = state.rules.set.coinage.list(&sheet.coins);
        if !purse.is_empty() {
            main.push(Chip {
                label: "Purse".to_string(),
                value: purse,
                style: theme.plain,
                figure: None,
            });
        }

        TopLines {
            abilities: flowed(abilities, room),
            main: flowed(main, room),
        }
    }

    fn draw_top(&self, canvas: &mut Canvas<'_>, area: &mut Rect, top: &TopLines) {
        let painter = self.chip_painter();
        for chips in &top.abilities {
            painter.draw_chips(canvas, inset(take_top(area, 1)), chips, 0);
        }
        self.hit_points(canvas, area);
        for chips in &top.main {
            painter.draw_chips(canvas, inset(take_top(area, 1)), chips, 0);
        }
    }

    fn hit_points(&self, canvas: &mut Canvas<'_>, area: &mut Rect) {
        const BAR: usize = 24;
        let theme = canvas.theme;
        let state = self.scene.state;
        let Some(mut points) = state.sheets[self.index].hit_points.clone() else {
            return;
        };
        if let Some(after) = self
            .scene
            .preview
            .and_then(|preview| preview.sheet(state, self.index))
            && let Some(after) = after.hit_points.as_ref().filter(|after| **after != points)
        {
            points = format!("{points} → {after}");
        }
        let mut line = inset(take_top(area, 1));
        canvas.write(&mut line, "hp ", theme.plain);
        let load = state.load(self.index);
        if let (Ok(Some(now)), Ok(Some(most))) = (
            load.hit_points_in_effect(),
            load.figure_named(names::MAX_HP),
        ) {
            let health = now.approx() / most.approx();
            let wounds = usize::from(health <= 0.5) + usize::from(health <= 0.25);
            bars::meter(
                canvas,
                take_left(&mut line, BAR),
                health,
                theme.severity(wounds, 2),
            );
            take_left(&mut line, 1);
        }
        canvas.write(&mut line, &points, theme.title);
        let vitality = state.sheets[self.index].vitality;
        if vitality.is_fallen() {
            canvas.write(&mut line, &format!("  {}", vitality.word()), theme.bad);
        }
    }

    fn left_lines(&self, canvas: &Canvas<'_>, room: u16) -> Vec<PageLine<'a>> {
        let theme = canvas.theme;
        let state = self.scene.state;
        let page = self.page();
        let mut lines = Vec::new();
        for (row, usable) in usables(state, self.index).into_iter().enumerate() {
            if row == page.attacks.len() {
                lines.push(PageLine::Title {
                    title: "Counters".to_string(),
                    columns: String::new(),
                });
            } else if row == 0 {
                let columns = format!("{}  {:<7}", page.attack_title(), "Damage");
                lines.push(PageLine::Title {
                    title: "Attacks".to_string(),
                    columns,
                });
            }
            lines.push(PageLine::Usable(row, usable));
        }
        let room = usize::from(room).saturating_sub(2);
        let mut warnings: Vec<String> = page.faults.iter().map(ToString::to_string).collect();
        warnings.extend(report::breaches(state, self.index));
        for line in warnings.iter().flat_map(|warning| wrap(warning, room)) {
            lines.push(PageLine::Text(line, theme.bad));
        }
        let note = &state.party.carriers[self.index].note;
        if !note.is_empty() {
            lines.push(PageLine::Title {
                title: NOTES.to_string(),
                columns: String::new(),
            });
            for line in note.lines().flat_map(|line| wrap(line, room)) {
                lines.push(PageLine::Text(line, theme.plain));
            }
        }
        lines
    }

    fn right_lines(&self, canvas: &Canvas<'_>, room: u16) -> Vec<PageLine<'a>> {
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
        for title in page.titles() {
            lines.push(PageLine::Title {
                title: title.to_string(),
                columns: String::new(),
            });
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

    fn side(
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
                    canvas.write(&mut place, &format!("{title} "), theme.accent.bold());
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
        match usable {
            Usable::Attack(attack) => self.attack(canvas, &mut place, attack),
            Usable::Counter { charges, .. } | Usable::Item { charges, .. } => {
                let style = if charges.left == 0 {
                    theme.dim
                } else {
                    theme.good
                };
                canvas.write_right(
                    &mut place,
                    &format!(" {}", character::pips(*charges, MOST_PIPS)),
                    style,
                );
            }
        }
        canvas.line(place, usable.name(), theme.plain);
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
                .find(|other| other.weapon == attack.weapon)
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
