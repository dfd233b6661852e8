//! Anybody's table of gear, as deliveries. It is read in stages, and a fault in any of them
//! refuses the whole table, by row and column.
//!
//! | Stage | From | To | In |
//! |---|---|---|---|
//! | 1 | text | a grid of cells under titles | `split`, `header`, `grid` |
//! | 2 | the grid's catalogue entries | the rules to read it by | `crossing` |
//! | 3 | the grid | the rows that are gear | `sifting` |
//! | 4 | each row | items, each with its carrier and place | `lines`, `items`, `figures` |
//! | 5 | those lines | a group for each carrier | `carriers` |
//! | 6 | each group | items inside their containers | `nester`, `namesakes` |
//!
//! Stages 3 and 4 see a row through `row`, and its numbers through `decimals`.

mod carriers;
mod crossing;
mod decimals;
mod figures;
mod grid;
mod header;
mod items;
mod lines;
mod namesakes;
mod nester;
mod row;
mod sifting;
mod split;

use crate::exchange::addressing::{Addressing, Imported};
use crate::refusal::Refusal;
use crate::rules::State;
use crate::text::listed;
use crossing::Crossing;
use grid::Grid;
use lines::GearLine;
use nester::Nester;
use row::RowReader;
use sifting::Sieve;

/// `None` if the text is not a table.
pub fn read(
    state: &State,
    source: &str,
    text: &str,
    addressing: Addressing<'_>,
) -> Result<Option<Imported>, Refusal> {
    let Some(head) = header::find(&state.rules, source, text)? else {
        return Ok(None);
    };
    let grid = Grid::under(head, source, text)?;
    let crossing = Crossing::new(state, &grid)?;
    let groups = carriers::group(gear_lines(&grid, &crossing)?);

    // One carrier's sheet can be given to another.
    let is_redirected = addressing.to.is_some() && groups.len() == 1;
    let mut deliveries = Vec::new();
    for (name, lines) in groups {
        let recipient = if name.is_empty() || is_redirected {
            addressing.sole_recipient(state)?
        } else {
            carriers::recipient(state, &name, &lines)
        };
        deliveries.push(Nester::new(&crossing.to, &grid, lines).deliver(state, recipient)?);
    }
    let Some(first) = deliveries.first_mut() else {
        return Err(format!("{source} has a header and no gear under it.").into());
    };
    first.catalogue = crossing.adopted;

    let mut notes = Vec::new();
    let noted = grid.noted_columns();
    if !noted.is_empty() {
        notes.push(format!("Kept in the notes: {}.", listed(noted, "and")));
    }
    Ok(Some(Imported { deliveries, notes }))
}

/// Stages 3 and 4 go row by row together, so that the fault named is the one nearest the top.
fn gear_lines(grid: &Grid, crossing: &Crossing) -> Result<Vec<GearLine>, Refusal> {
    let sieve = Sieve::new(&crossing.from, grid);
    let mut lines = Vec::new();
    for row in RowReader::each(&crossing.from, grid) {
        if sieve.is_gear(row)? {
            lines.extend(lines::of_row(row)?);
        }
    }
    for line in &mut lines {
        for item in line.item.iter_mut().chain(&mut line.inside) {
            crossing.carry_over(item);
        }
    }
    Ok(lines)
}
