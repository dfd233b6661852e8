//! What the rows under the party's table show: the selected carrier, the supplies, the journal.

use std::cell::OnceCell;

use indexmap::IndexMap;
use ratatui::layout::Rect;

use crate::contents::supplies::{SupplyTotal, supply_totals};
use crate::contents::time;
use crate::model::Num;
use crate::rules::GearSort;
use crate::state::State;
use crate::text::{join, width, wrap};
use crate::tui::paint::{Canvas, inset, row, take_bottom, take_left, take_right};
use crate::tui::screens::character::{self, Fill};
use crate::tui::screens::{gauge, panels};
use crate::tui::view::Scene;

/// With fewer rows than this to spare, the table keeps them and no details are shown.
pub const LEAST_ROWS: usize = 5;
const ROWS_FOR_GAUGE: u16 = 16;
const COLUMNS_FOR_CHARACTER: u16 = 100;
const ROWS_FOR_JOURNAL: u16 = 14;
const JOURNAL_ROWS: usize = 6;
const ROWS_FOR_GEAR: usize = 8;
const LEAST_STOCK_ROWS: usize = 3;
const WIDEST_SUPPLY_NAME: usize = 18;
const COUNT_WIDTH: usize = 5;

pub type PartySupplies = IndexMap<String, SupplyTotal>;

/// `stock` needs everyone's listing, so it is made only when there is room to show it.
pub fn draw(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    index: usize,
    stock: &OnceCell<PartySupplies>,
    scene: &Scene<'_>,
) {
    let state = scene.state;
    let has_journal = !state.party.settings.journal.is_empty();
    if area.height >= ROWS_FOR_GAUGE {
        gauge::draw(canvas, &mut area, index, scene);
    }
    if area.width >= COLUMNS_FOR_CHARACTER && character::is_worth_showing(state, index) {
        let columns = usize::from(area.width) * 46 / 100;
        let mut side = take_right(&mut area, columns);
        if has_journal && side.height >= ROWS_FOR_JOURNAL {
            draw_journal(canvas, take_bottom(&mut side, JOURNAL_ROWS), state);
        }
        character::draw_small(canvas, &mut side, Fill::Whole, index, scene);
    } else if has_journal && area.height >= ROWS_FOR_GAUGE {
        draw_journal(canvas, take_bottom(&mut area, JOURNAL_ROWS), state);
    }
    let to_spare = usize::from(area.height).saturating_sub(ROWS_FOR_GEAR);
    if to_spare >= LEAST_STOCK_ROWS {
        let stock = stock.get_or_init(|| supply_totals(state));
        if !stock.is_empty() {
            let panel = take_bottom(&mut area, to_spare.min(stock.len() + 2));
            draw_supplies(canvas, panel, stock);
        }
    }
    panels::gear(canvas, area, state, index, "");
}

fn draw_supplies(canvas: &mut Canvas<'_>, area: Rect, supplies: &PartySupplies) {
    let theme = canvas.theme;
    let inside = inset(canvas.panel(area, "The party's supplies", false));
    let longest = supplies.keys().map(|name| width(name)).max().unwrap_or(0);
    for (position, (name, total)) in supplies.iter().enumerate() {
        let mut line = row(inside, position);
        let place = take_left(&mut line, longest.min(WIDEST_SUPPLY_NAME));
        canvas.line(place, name, theme.gear(GearSort::Supplies));
        let mut place = take_left(&mut line, COUNT_WIDTH);
        canvas.write_right(&mut place, &Num::from(total.count).to_string(), theme.title);
        take_left(&mut line, 2);
        let holders = total.holders.iter();
        let each = holders.map(|(name, &count)| format!("{name} {}", Num::from(count)));
        canvas.line(line, &join(each, ", "), theme.dim);
    }
}

/// Draws the journal's last lines.
fn draw_journal(canvas: &mut Canvas<'_>, area: Rect, state: &State) {
    let journal = &state.party.settings.journal;
    let inside = inset(canvas.panel(area, "Journal", false));
    let height = usize::from(inside.height);
    let latest: Vec<_> = journal[journal.len().saturating_sub(height)..]
        .iter()
        .collect();
    let mut lines = Vec::new();
    for line in time::journal(&latest) {
        lines.extend(wrap(&line, inside.width.into()));
    }
    let in_sight = &lines[lines.len().saturating_sub(height)..];
    canvas.paragraph(inside, in_sight, canvas.theme.plain);
}
