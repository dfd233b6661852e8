//! Draws one pane. Only the rows in sight are put into words, so a frame costs the same for any
//! amount of gear.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::panes::{Gear, Pane, PaneRow, Panes, Section};
use crate::model::{Item, Num};
use crate::report;
use crate::rules::Hold;
use crate::text::{width, wrap};
use crate::tui::keys::Key;
use crate::tui::paint::{Canvas, Hit, Scroll, inset, row, take_left, take_right, take_top};
use crate::tui::view::Scene;
use crate::tui::widgets::{bars, fitted};

/// From this width, a pane has a column for value, and wider gaps and meters.
const WIDE_PANE: u16 = 54;

pub struct PanePicture<'a> {
    pub scene: &'a Scene<'a>,
    pub carrier: usize,
    pub panes: &'a Panes,
    pub pane: Pane,
    /// There is no room for the other pane.
    pub is_alone: bool,
    /// The carrier's note shows nowhere else.
    pub has_carrier_note: bool,
    pub add_key: Option<Key>,
    pub switch_key: Option<Key>,
}

/// The columns of figures, at the right of each row.
struct FigureColumns {
    titles: Vec<String>,
    widths: Vec<usize>,
    /// For each row in sight.
    cells: Vec<Vec<String>>,
    is_wide: bool,
}

impl FigureColumns {
    /// Shortens `line` by the columns' width, unless there are no `cells`.
    fn draw(&self, canvas: &mut Canvas<'_>, line: &mut Rect, cells: &[String], style: Style) {
        for (cell, width) in cells.iter().zip(&self.widths).rev() {
            canvas.write_right(&mut take_right(line, *width), cell, style);
        }
    }
}

impl PanePicture<'_> {
    fn gear(&self) -> Gear<'_> {
        Gear::of(self.scene.state, self.carrier)
    }

    fn is_active(&self) -> bool {
        self.panes.active == self.pane
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, scroll: &mut Scroll) {
        let theme = canvas.theme;
        let gear = self.gear();
        let list = self.pane as usize;
        let mut inside = canvas.panel(area, "", self.is_active() && !self.scene.has_overlay);
        canvas.clickable(area, Hit::List { list, row: None });
        let rest_of_title = self.draw_title(canvas, row(area, 0));
        let mut header = inset(take_top(&mut inside, 1));

        let rows = self.panes.rows(self.pane, gear);
        let Some(cursor) = self.panes.cursor_row(self.pane, gear, &rows) else {
            let room = header.width.into();
            canvas.line(header, &fitted(&rest_of_title, room).0, theme.title);
            canvas.paragraph(
                inset(inside),
                &wrap(&self.advice_when_empty(), room),
                theme.dim,
            );
            return;
        };
        let shown = scroll.follow(cursor, rows.len(), inside.height);
        let columns = self.columns(&rows[shown.clone()], area.width >= WIDE_PANE);
        columns.draw(canvas, &mut header, &columns.titles, theme.dim);
        canvas.line(
            header,
            &fitted(&rest_of_title, header.width.into()).0,
            theme.title,
        );

        for (position, cells) in shown.clone().zip(&columns.cells) {
            let whole = row(inside, position - shown.start);
            let (item, depth, is_dropped) = match rows[position] {
                PaneRow::Item {
                    item,
                    depth,
                    is_dropped,
                } => (item, depth, is_dropped),
                PaneRow::Heading(section) => {
                    canvas.line(inset(whole), self.heading(section), theme.dim.italic());
                    continue;
                }
            };
            let has_cursor = position == cursor && self.is_active();
            let style = if is_dropped || item.count == 0 {
                theme.dim
            } else {
                theme.plain
            };
            let mut line = whole;
            take_right(&mut line, 1);
            canvas.repeat(
                &mut line,
                if has_cursor { "▸" } else { " " },
                1,
                theme.plain,
            );
            canvas.repeat(
                &mut line,
                if self.panes.marks.contains(&item.id) {
                    "●"
                } else {
                    " "
                },
                1,
                theme.accent,
            );
            columns.draw(canvas, &mut line, cells, style);
            take_left(&mut line, 2 * depth);
            self.draw_name(
                canvas,
                line,
                item,
                if item.lit { theme.warn } else { style },
                columns.is_wide,
            );
            canvas.clickable(
                whole,
                Hit::List {
                    list,
                    row: Some(position),
                },
            );
            if has_cursor && !self.scene.has_overlay {
                canvas.highlight(whole);
            }
        }
        canvas.scrollbar(inside, &shown, rows.len());
        let bottom = row(area, usize::from(area.height).saturating_sub(1));
        canvas.on_border(bottom, self.note(rows[cursor].item()), theme.plain.italic());
    }

    /// Returns the parts of the carrier's title that did not fit on the border.
    fn draw_title(&self, canvas: &mut Canvas<'_>, mut border: Rect) -> Vec<String> {
        if let Some(key) = self.switch_key.filter(|_| self.is_alone) {
            let hint = format!(" {key} › ");
            canvas.write_right(&mut inset(border), &hint, canvas.theme.accent);
            take_right(&mut border, width(&hint));
        }
        let state = self.scene.state;
        let mut parts = match self.pane {
            Pane::Inventory => report::title(state, self.carrier),
            Pane::Containers if self.is_alone => vec![
                state.name(self.carrier).to_string(),
                "Containers".to_string(),
            ],
            Pane::Containers => vec!["Containers".to_string()],
        };
        let (title, count) = fitted(&parts, usize::from(border.width).saturating_sub(4));
        canvas.on_border(border, &title, canvas.theme.title);
        parts.split_off(count)
    }

    fn advice_when_empty(&self) -> String {
        match (self.pane, self.add_key) {
            (Pane::Inventory, Some(key)) => {
                format!("Nothing yet. Press {key} and type the gear, with commas between.")
            }
            (Pane::Inventory, None) => "Nothing yet.".to_string(),
            (Pane::Containers, _) => {
                "No containers. Add one, and gear is put away in it.".to_string()
            }
        }
    }

    fn heading(&self, section: Section) -> &'static str {
        match section {
            Section::Equipped => "Equipped",
            Section::Carried if self.scene.state.is_stash(self.carrier) => "Here",
            Section::Carried => "Carried",
            Section::Dropped => "Dropped",
        }
    }

    /// That of the item under the cursor, or else the carrier's.
    fn note<'a>(&'a self, selected: Option<&'a Item>) -> &'a str {
        match selected {
            Some(item) if self.is_active() && !item.note.is_empty() => &item.note,
            _ if self.has_carrier_note => &self.gear().carrier.note,
            _ => "",
        }
    }

    fn columns(&self, rows: &[PaneRow<'_>], is_wide: bool) -> FigureColumns {
        let mut titles = vec!["Qty".to_string()];
        titles.extend(self.gear().listing.titles.iter().cloned());
        if is_wide {
            titles.push("Value".to_string());
        }
        let cells: Vec<Vec<String>> = rows.iter().map(|row| self.cells(row, is_wide)).collect();
        let gap = if is_wide { 2 } else { 1 };
        let mut widths = Vec::new();
        for (column, title) in titles.iter().enumerate() {
            let narrowest = width(title).max(if column == 0 { 3 } else { 5 });
            let in_column = cells.iter().filter_map(|row| row.get(column));
            widths.push(
                in_column
                    .map(|cell| width(cell))
                    .fold(narrowest, usize::max)
                    + gap,
            );
        }
        FigureColumns {
            titles,
            widths,
            cells,
            is_wide,
        }
    }

    /// None for a heading, or for a container that shows how full it is instead.
    fn cells(&self, row: &PaneRow<'_>, with_value: bool) -> Vec<String> {
        let Some(item) = row.item() else {
            return Vec::new();
        };
        let listed = self.gear().listing.row(item.id);
        if self.pane == Pane::Containers && listed.holds.is_some() {
            return Vec::new();
        }
        let count = Num::from(item.count);
        let mut cells = vec![if item.count == 1 {
            String::new()
        } else {
            count.to_string()
        }];
        cells.extend(listed.cells.iter().map(ToString::to_string));
        if with_value {
            let coinage = &self.scene.state.rules.set.coinage;
            let worth = listed.worth.and_then(|each| each.times(count).ok());
            cells.push(worth.map(|worth| coinage.show(worth)).unwrap_or_default());
        }
        cells
    }

    fn draw_name(
        &self,
        canvas: &mut Canvas<'_>,
        mut line: Rect,
        item: &Item,
        mut style: Style,
        is_wide: bool,
    ) {
        let theme = canvas.theme;
        let listed = self.gear().listing.row(item.id);
        let mut label = report::item_label(item, listed);
        if self.pane == Pane::Containers {
            if item.dropped {
                label += " (dropped)";
            }
            if let Some(holds) = &listed.holds {
                canvas.write(&mut line, self.fold_mark(item), theme.dim);
                if let Some(hold) = holds.iter().find(|hold| hold.is_over()).or(holds.first()) {
                    let widest_meter = if is_wide { 16 } else { 8 };
                    self.draw_fill(canvas, &mut line, hold, style, width(&label), widest_meter);
                }
                style = style.bold();
            }
        }
        canvas.write(&mut line, &label, style);
        if !item.note.is_empty() && line.width >= 2 {
            canvas.write(&mut line, " *", theme.dim);
        }
    }

    fn fold_mark(&self, container: &Item) -> &'static str {
        if container.contents.is_empty() {
            "· "
        } else if self.panes.folded.contains(&container.id) {
            "+ "
        } else {
            "▾ "
        }
    }

    /// How full a container is, at the right of `line`, and a meter if the name leaves room.
    fn draw_fill(
        &self,
        canvas: &mut Canvas<'_>,
        line: &mut Rect,
        hold: &Hold,
        style: Style,
        name_width: usize,
        widest_meter: usize,
    ) {
        const NARROWEST_METER: usize = 4;
        let theme = canvas.theme;
        let alarm = if hold.is_over() { "!" } else { "" };
        let mut figures = format!("{alarm}{}", hold.fraction());
        let column_above = self.gear().listing.titles.last();
        if column_above.is_none_or(|title| !title.eq_ignore_ascii_case(&hold.unit)) {
            figures += &format!(" {}", hold.unit);
        }
        canvas.write_right(
            line,
            &format!(" {figures:>8}"),
            if hold.is_over() { theme.bad } else { style },
        );
        let meter_width = usize::from(line.width)
            .saturating_sub(name_width + 1)
            .min(widest_meter);
        if meter_width >= NARROWEST_METER {
            let fraction = hold.used.approx() / hold.limit.approx();
            let style = if hold.is_over() {
                theme.bad
            } else {
                theme.accent
            };
            bars::meter(canvas, take_right(line, meter_width), fraction, style);
        }
    }
}
