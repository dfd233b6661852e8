//! Anybody's table of gear, as a finding for each row.
//!
//! | Stage | From | To | In |
//! |---|---|---|---|
//! | 1 | text or cells | grids of cells under titles | `split`, `header`, `tables`, `grid`, `contents`, `shape` |
//! | 2 | an export's catalogue entries | the rules to read it by | `catalogue_links` |
//! | 3 | a grid | the rows that are gear | `skip_rows`, `purse`, `doubts` |
//! | 4 | each row | items, each with its carrier and place | `lines`, `items`, `figures` |
//!
//! Stages 3 and 4 see a row through `row`, and its numbers through `decimals`.

mod catalogue_links;
mod contents;
mod decimals;
mod doubts;
mod figures;
mod grid;
mod header;
mod items;
mod lines;
mod purse;
mod row;
mod shape;
mod skip_rows;
mod split;
mod tables;

pub use catalogue_links::{CatalogueLinks, listed_entries};
pub use grid::{Grid, RowNaming};
pub use split::{CellMarks, GridRow, UNCOMPUTED};
pub use tables::{Tables, table_under_first_row, tables_among, tables_in, tables_of_rows};

use super::dialect::columns::Meaning;
use crate::exchange::finding::{Claim, Finding, GearLine, is_coin};
use crate::exchange::line_report::{Fate, LEFT_OUT, Wishes};
use crate::exchange::notes::complete_names;
use crate::exchange::vocabulary;
use crate::parse::list::numbered_things;
use crate::rules::Rules;
use doubts::TableDoubts;
use row::RowReader;
use skip_rows::RowFilter;

/// One finding for the header, and one for each row.
pub fn read_table(rules: &Rules, grid: &Grid, wishes: &Wishes) -> Vec<Finding> {
    let sieve = RowFilter::new(rules, grid);
    let mut names: Vec<&str> = Vec::new();
    for row in grid.rows.iter().filter(|_| !grid.is_export()) {
        names.push(grid.cell(row, &Meaning::Item));
    }
    let mut numbered = numbered_things(rules, &names).into_iter();

    let (claim, doubts) = (
        grid.claim(),
        TableDoubts::new(rules, grid, sieve.last_totals),
    );
    let mut findings = Vec::new();
    if let Some(header) = &grid.header {
        findings.push(Finding::new(header.number, Fate::Layout));
    }
    let mut is_under_worn = false;
    for row in RowReader::each(rules, grid) {
        let thing = numbered.next().flatten();
        let sifted = match wishes.get(&row.number()) {
            Some(false) => Some(Finding::passed_over(row.number(), LEFT_OUT)),
            Some(true) => purse::from_row(row, true),
            None => purse::from_row(row, false).or_else(|| sieve.unless_gear(row)),
        };
        let mut finding = sifted.unwrap_or_else(|| lines::from_row(row, thing));
        if finding.fate == Fate::passed_over(skip_rows::HEADING) {
            is_under_worn = vocabulary::is_worn(row.cell(&Meaning::Item));
        } else if is_under_worn {
            put_on(rules, &mut finding);
        }
        // Beside the type `Scroll`, `Shield` is a spell.
        for (_, sort) in row
            .cells()
            .filter(|(column, _)| doubts::is_of_sorts(column) && !grid.is_export())
        {
            complete_names(
                rules,
                &format!("{}s", sort.trim_end_matches('s')),
                &mut finding,
            );
        }
        if finding.claim == Claim::Nothing {
            finding.claim = claim;
        }
        if let Some(why) = doubts.about(row, &finding) {
            finding.doubt(why);
        }
        purse::add_coins_beside(row, &mut finding);
        findings.push(finding);
    }
    pack_ruled_sections(rules, &mut findings);
    findings
}

/// Equips what a row does not give a place of its own.
fn put_on(rules: &Rules, finding: &mut Finding) {
    let unplaced = |line: &&mut GearLine| !line.says_where && line.container.is_empty();
    for line in finding.gear.iter_mut().filter(unplaced) {
        if let Some(item) = line.item.as_mut().filter(|item| !is_coin(rules, item)) {
            (item.equipped, line.says_where) = (true, true);
        }
    }
}

/// A container that stands alone between two ruled lines holds the rows down to the next.
fn pack_ruled_sections(rules: &Rules, findings: &mut [Finding]) {
    let mut container = None;
    for section in findings.split_mut(|finding| finding.fate == Fate::Layout) {
        let heads_the_next = match &*section {
            [only] if only.doubt.is_none() && only.gear.len() == 1 => {
                let mut items = only.items();
                items
                    .any(|item| rules.is_container(item) == Ok(true))
                    .then_some(only.number)
            }
            _ => None,
        };
        for line in section.iter_mut().flat_map(|finding| &mut finding.gear) {
            line.parent =
                container.filter(|_| heads_the_next.is_none() && line.container.is_empty());
        }
        container = heads_the_next;
    }
}
