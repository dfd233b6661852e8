//! What the whole party has left of the things that run out, and who has them.

use std::slice;

use indexmap::IndexMap;
use ratatui::layout::Rect;

use crate::model::{Num, walk};
use crate::rules::GearSort;
use crate::state::State;
use crate::text::{join, width};
use crate::tui::paint::{Canvas, inset, row, take_left};

const WIDEST_NAME: usize = 18;
const COUNT_WIDTH: usize = 5;

/// For each thing by name, how many each carrier has. It is of those who travel with the party,
/// a vehicle with a team too, and leaves out what is dropped.
pub struct PartySupplies(IndexMap<String, IndexMap<usize, u64>>);

impl PartySupplies {
    pub fn new(state: &State) -> Self {
        let mut stock: IndexMap<String, IndexMap<usize, u64>> = IndexMap::new();
        for index in state.present() {
            let carrier = &state.party.carriers[index];
            let listing = state.listing(index);
            let carried = carrier.items.iter().filter(|item| !item.dropped);
            for (_, item) in carried.flat_map(|item| walk(slice::from_ref(item))) {
                if listing.row(item.id).sort == GearSort::Supplies {
                    let holders = stock.entry(item.name.clone()).or_default();
                    let count = holders.entry(index).or_default();
                    *count = count.saturating_add(item.count);
                }
            }
        }
        Self(stock)
    }

    /// With its border. None for a party that has no supplies.
    pub fn rows(&self) -> usize {
        match self.0.len() {
            0 => 0,
            things => things + 2,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, state: &State) {
        let theme = canvas.theme;
        let inside = inset(canvas.panel(area, "The party's supplies", false));
        let longest = self.0.keys().map(|name| width(name)).max().unwrap_or(0);
        for (position, (name, holders)) in self.0.iter().enumerate() {
            let mut line = row(inside, position);
            let place = take_left(&mut line, longest.min(WIDEST_NAME));
            canvas.line(place, name, theme.gear(GearSort::Supplies));
            let all = holders.values().copied().fold(0, u64::saturating_add);
            let mut place = take_left(&mut line, COUNT_WIDTH);
            canvas.write_right(&mut place, &Num::from(all).to_string(), theme.title);
            take_left(&mut line, 2);
            let each = holders
                .iter()
                .map(|(&index, &count)| format!("{} {}", state.name(index), Num::from(count)));
            canvas.line(line, &join(each, ", "), theme.dim);
        }
    }
}
