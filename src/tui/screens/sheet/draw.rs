//! Draws one pane. Only the rows in sight are put into words, so a frame costs the same for any
//! amount of gear.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::panes::{Gear, Pane, PaneRow, Panes};
use crate::contents::item::{Position, after_name, quantity, worth};
use crate::contents::{carrier, shops};
use crate::model::Item;
use crate::rules::{GearSort, Hold, Load};
use crate::text::{clip, join, width, wrap};
use crate::tui::keys::Key;
use crate::tui::paint::{Canvas, Hit, Scroll, inset, row, take_left, take_right, take_top};
use crate::tui::view::Scene;
use crate::tui::widgets::{bars, fitted, text_box};

/// From this width, a pane has a column for value, and wider gaps and meters.
const WIDE_PANE: u16 = 54;

pub struct PanePicture<'a> {
    pub scene: &'a Scene<'a>,
    pub carrier: usize,
    pub panes: &'a Panes,
    pub pane: Pane,
    /// There is no room for the other pane.
    pub is_alone: bool,
    /// The carrier's own figures, purse and note are in a panel of their own.
    pub is_under_character: bool,
    /// The selected item's note is in a panel of its own.
    pub is_beside_detail: bool,
    pub add_key: Option<Key>,
    pub switch_key: Option<Key>,
}

/// These are the columns of figures, at the right of each row.
struct FigureColumns {
    titles: Vec<String>,
    widths: Vec<usize>,
    /// There is one list of cells for each row in sight.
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
        Gear::new(self.scene.state, self.carrier)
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
        let cursor = self.panes.cursor_row(self.pane, gear, &rows);
        let bottom = row(area, usize::from(area.height).saturating_sub(1));
        self.draw_footing(canvas, bottom, cursor.and_then(|row| rows[row].item()));
        let Some(cursor) = cursor else {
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
        match scrolled_out(&rows, shown.start) {
            Some(container) => self.draw_name(canvas, header, container, theme.plain, false),
            None => {
                let (rest, _) = fitted(&rest_of_title, header.width.into());
                canvas.line(header, &rest, theme.title);
            }
        }

        for (position, cells) in shown.clone().zip(&columns.cells) {
            let line = row(inside, position - shown.start);
            let has_cursor = position == cursor && self.is_active();
            self.draw_row(canvas, line, rows[position], (&columns, cells), has_cursor);
            if rows[position].item().is_some() {
                let row = Some(position);
                canvas.clickable(line, Hit::List { list, row });
            }
        }
        canvas.scrollbar(inside, &shown, rows.len());
    }

    fn draw_row(
        &self,
        canvas: &mut Canvas<'_>,
        whole: Rect,
        row: PaneRow<'_>,
        (columns, cells): (&FigureColumns, &[String]),
        has_cursor: bool,
    ) {
        let theme = canvas.theme;
        let (item, depth, is_dropped) = match row {
            PaneRow::Item {
                item,
                depth,
                is_dropped,
            } => (item, depth, is_dropped),
            PaneRow::Heading(section) => {
                return canvas.line(inset(whole), self.heading(section), theme.dim.italic());
            }
        };
        let is_idle = is_dropped || item.count == 0;
        let listed = self.gear().listing.row(item.id);
        let mut line = whole;
        take_right(&mut line, 1);
        canvas.line(
            take_left(&mut line, 1),
            if has_cursor { "▸" } else { "" },
            theme.plain,
        );
        let mark = if self.panes.marks.contains(&item.id) {
            "●"
        } else {
            ""
        };
        canvas.line(take_left(&mut line, 1), mark, theme.accent);
        columns.draw(
            canvas,
            &mut line,
            cells,
            if is_idle { theme.dim } else { theme.plain },
        );
        // A container's mark stands out to the left of its neighbours' names.
        let is_container = listed.holds.is_some();
        let indent = if depth == 0 || is_container { 0 } else { 1 };
        take_left(&mut line, 2 * depth + indent);
        let style = match (is_idle, item.lit) {
            (true, _) => theme.dim,
            (false, true) => theme.warn.bold(),
            (false, false) => theme.gear(listed.sort),
        };
        self.draw_name(canvas, line, item, style, columns.is_wide);
        if has_cursor && !self.scene.has_overlay {
            canvas.highlight(whole);
        }
    }

    /// Draws the bottom border, with the purse and the filter, the sort order or a note.
    fn draw_footing(&self, canvas: &mut Canvas<'_>, mut border: Rect, selected: Option<&Item>) {
        let theme = canvas.theme;
        let on_border = |style| Style::reset().patch(style);
        let sort_and_filter = &self.panes.sort_and_filter;
        if self.is_active() && (sort_and_filter.is_typing || sort_and_filter.is_filtering()) {
            let mut line = inset(border);
            canvas.write(&mut line, " filter: ", on_border(theme.accent));
            let style = on_border(theme.title);
            if sort_and_filter.is_typing {
                line = text_box::draw(canvas, line, &sort_and_filter.filter, style);
            } else {
                canvas.write(&mut line, sort_and_filter.filter.value(), style);
            }
            canvas.write(&mut line, " ", style);
            return;
        }
        let purse = self.scene.state.purse(self.carrier);
        if self.pane == Pane::Inventory && !self.is_under_character && !purse.is_empty() {
            let purse = format!(" {} ", clip(&purse, usize::from(border.width) / 2));
            canvas.write_right(
                &mut inset(border),
                &purse,
                on_border(theme.gear(GearSort::Treasure)),
            );
            take_right(&mut border, width(&purse));
        }
        match sort_and_filter.order_in_words(self.gear().listing) {
            Some(order) => canvas.on_border(border, &format!("sorted {order}"), theme.accent),
            None => canvas.on_border(border, &self.note(selected), theme.plain.italic()),
        };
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
            Pane::Inventory if self.is_under_character => {
                let place = carrier::whereabouts(state, self.carrier);
                ["Inventory".to_string()].into_iter().chain(place).collect()
            }
            Pane::Inventory => carrier::title(state, self.carrier),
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
        let is_unseen = self.scene.state.is_gear_unseen(self.carrier);
        match (self.pane, self.add_key) {
            _ if self.panes.sort_and_filter.is_filtering() => "Nothing here matches.".to_string(),
            (Pane::Inventory, _) if is_unseen => carrier::UNSEEN_GEAR.to_string(),
            (Pane::Containers, _) if is_unseen => String::new(),
            (Pane::Inventory, Some(key)) => {
                format!("Nothing yet. Press {key} and type the gear, with commas between.")
            }
            (Pane::Inventory, None) => "Nothing yet.".to_string(),
            (Pane::Containers, _) => {
                "No containers. Add one, and gear is put away in it.".to_string()
            }
        }
    }

    fn heading(&self, section: Position) -> &'static str {
        match section {
            Position::Equipped => "Equipped",
            Position::Loose if self.scene.state.is_shop(self.carrier) => "For sale",
            Position::Loose if self.scene.state.is_stash(self.carrier) => "Here",
            Position::Loose => "Carried",
            Position::Dropped => "Dropped",
        }
    }

    /// Returns the note of the item under the cursor, or else the carrier's. Its secret goes under
    /// the other pane, if that is on show.
    fn note(&self, selected: Option<&Item>) -> String {
        let note = &self.gear().carrier.note;
        let secret = carrier::secret(self.scene.state, self.carrier);
        match selected {
            Some(item) if self.is_active() && !self.is_beside_detail && !item.note.is_empty() => {
                item.note.clone()
            }
            _ if self.is_under_character => String::new(),
            _ if self.pane == Pane::Containers => secret.unwrap_or_default(),
            _ if self.is_alone => {
                let parts = secret.iter().chain([note]);
                join(parts.filter(|part| !part.is_empty()), " · ")
            }
            _ => note.clone(),
        }
    }

    fn columns(&self, rows: &[PaneRow<'_>], is_wide: bool) -> FigureColumns {
        let mut titles = vec!["Qty".to_string()];
        let state = self.scene.state;
        let shop = state
            .is_shop(self.carrier)
            .then(|| state.load(self.carrier));
        // In a narrow pane, a shop's prices take the place of its loads.
        if is_wide || shop.is_none() {
            titles.extend(self.gear().listing.titles.iter().cloned());
        }
        if shop.is_some() {
            titles.push(shops::PRICE.to_string());
        } else if is_wide {
            titles.push("Value".to_string());
        }
        let cells = rows
            .iter()
            .map(|row| self.cells(row, is_wide, shop.as_ref()));
        let cells: Vec<Vec<String>> = cells.collect();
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

    /// A heading has no cells, nor has a container with room only to show how full it is.
    fn cells(&self, row: &PaneRow<'_>, is_wide: bool, shop: Option<&Load<'_>>) -> Vec<String> {
        let Some(item) = row.item() else {
            return Vec::new();
        };
        let listed = self.gear().listing.row(item.id);
        let has_limits = listed.holds.as_ref().is_some_and(|holds| !holds.is_empty());
        if self.pane == Pane::Containers && has_limits && !is_wide {
            return Vec::new();
        }
        let mut cells = vec![quantity(item)];
        if is_wide || shop.is_none() {
            cells.extend(listed.cells.iter().map(ToString::to_string));
        }
        if let Some(shop) = shop {
            let row = shop.row_of(item.id);
            cells.extend(row.map(|row| shops::price_cell(self.scene.state, shop, row)));
        } else if is_wide {
            let coinage = &self.scene.state.rules.set.coinage;
            let worth = worth(item, self.gear().listing);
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
        let mut after_name = after_name(item, listed);
        if self.pane == Pane::Containers {
            if item.dropped {
                after_name += " (dropped)";
            }
            if let Some(holds) = &listed.holds {
                canvas.write(&mut line, self.fold_mark(item), theme.dim);
                if let Some(hold) = holds.iter().find(|hold| hold.is_over()).or(holds.first()) {
                    let name_width = width(&item.name) + width(&after_name);
                    self.draw_fill(canvas, &mut line, hold, name_width, is_wide);
                }
                style = style.bold();
            }
        }
        // Charges and time left matter more than the end of a name.
        const SHORTEST_NAME: usize = 6;
        let room = usize::from(line.width).saturating_sub(width(&after_name));
        let room = match room {
            SHORTEST_NAME.. => room,
            // They would be cut in any case.
            _ => usize::from(line.width / 2).max(SHORTEST_NAME),
        };
        if width(&item.name) > room {
            canvas.write(&mut line, &clip(&item.name, room), style);
        } else {
            canvas.write(&mut line, &item.name, style);
        }
        canvas.write(&mut line, &after_name, style.not_bold());
        if !item.note.is_empty() && line.width >= 2 {
            canvas.write(&mut line, " *", theme.dim);
        }
    }

    fn fold_mark(&self, container: &Item) -> &'static str {
        if container.contents.is_empty() {
            "· "
        } else if self.panes.is_folded(container) {
            "+ "
        } else {
            "▾ "
        }
    }

    /// Draws how full a container is, at the right of `line`, and a meter if the name leaves room.
    fn draw_fill(
        &self,
        canvas: &mut Canvas<'_>,
        line: &mut Rect,
        hold: &Hold,
        name_width: usize,
        is_wide: bool,
    ) {
        const NARROWEST_METER: usize = 4;
        const WIDEST_METER: usize = 8;
        let theme = canvas.theme;
        let alarm = if hold.is_over() { "!" } else { "" };
        let mut figures = format!("{alarm}{}", hold.fraction());
        let column_above = self.gear().listing.titles.last();
        // In a wide pane it stands beside the columns, and not under one.
        if is_wide || column_above.is_none_or(|title| !title.eq_ignore_ascii_case(&hold.unit)) {
            figures += &format!(" {}", hold.unit);
        }
        canvas.write_right(
            line,
            &format!(" {figures:>w$}", w = if is_wide { 12 } else { 8 }),
            if hold.is_over() {
                theme.bad
            } else {
                theme.plain
            },
        );
        let meter_width = usize::from(line.width)
            .saturating_sub(name_width + 1)
            .min(WIDEST_METER);
        if meter_width >= NARROWEST_METER {
            bars::hold(canvas, take_right(line, meter_width), hold);
        }
    }
}

/// Returns the outermost container around the first row in sight, if that is in one.
fn scrolled_out<'a>(rows: &[PaneRow<'a>], first: usize) -> Option<&'a Item> {
    let is_outermost = |row: &PaneRow<'_>| matches!(row, PaneRow::Item { depth: 0, .. });
    let PaneRow::Item { depth: 1.., .. } = rows.get(first)? else {
        return None;
    };
    rows[..first].iter().rfind(|row| is_outermost(row))?.item()
}
