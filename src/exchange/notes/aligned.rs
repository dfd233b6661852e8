//! Tables that are typed with spaces between their columns.

use std::ops::Range;

use crate::exchange::spreadsheet::{GridRow, Meaning, meaning_of};
use crate::rules::Rules;

/// A cell's text, and the columns of the line that it takes up.
type Cell<'a> = (&'a str, Range<usize>);

/// Returns the text with those tables' lines left blank, and each table with its header first.
pub fn take_out(rules: &Rules, text: &str) -> (String, Vec<Vec<GridRow>>) {
    let mut lines: Vec<&str> = text.lines().collect();
    let mut tables = Vec::new();
    for first in 0..lines.len() {
        let header = cells_of(lines[first]);
        if !is_a_header(rules, &header) {
            continue;
        }
        let below = lines[first + 1..].iter();
        let end = first + 1 + below.take_while(|line| is_a_row(line)).count();
        let mut rows = Vec::new();
        for (index, line) in lines.iter_mut().enumerate().take(end).skip(first) {
            if line.contains(char::is_alphanumeric) {
                rows.push(GridRow::from_cells(
                    index + 1,
                    &under(&header, &cells_of(line)),
                ));
            }
            *line = "";
        }
        tables.push(rows);
    }
    (lines.join("\n"), tables)
}

fn cells_of(line: &str) -> Vec<Cell<'_>> {
    let mut cells = Vec::new();
    let mut column = 0;
    for piece in line.split("  ") {
        let start = column + piece.chars().take_while(|c| *c == ' ').count();
        if !piece.trim().is_empty() {
            cells.push((piece.trim(), start..start + piece.trim().chars().count()));
        }
        column += piece.chars().count() + 2;
    }
    cells
}

/// A header names the items, and their counts or one of their figures.
fn is_a_header(rules: &Rules, cells: &[Cell<'_>]) -> bool {
    let is_a_title = |(text, _): &Cell<'_>| {
        !text
            .trim_end_matches(':')
            .contains(|c: char| c.is_numeric() || "|:".contains(c))
    };
    if cells.len() < 2 || !cells.iter().all(is_a_title) {
        return false;
    }
    let meanings: Vec<Meaning> = cells
        .iter()
        .map(|(title, _)| meaning_of(rules, title))
        .collect();
    meanings.contains(&Meaning::Item)
        && meanings
            .iter()
            .any(|one| matches!(one, Meaning::Quantity | Meaning::Figure(_)))
}

/// A rule may stand among the rows. A blank line, a label or a heading ends them.
fn is_a_row(line: &str) -> bool {
    let bare = line.trim();
    let is_a_heading = !line.contains("  ")
        && !bare.contains(char::is_lowercase)
        && bare.contains(char::is_alphabetic);
    !bare.is_empty() && !bare.starts_with(['`', '#']) && !bare.contains(':') && !is_a_heading
}

/// Each cell goes under the title that it is nearest to.
fn under(header: &[Cell<'_>], cells: &[Cell<'_>]) -> Vec<String> {
    if cells.len() == header.len() {
        return cells.iter().map(|(text, _)| text.to_string()).collect();
    }
    let mut row = vec![String::new(); header.len()];
    for (text, span) in cells {
        let distance = |column: &usize| {
            let title = &header[*column].1;
            title
                .start
                .abs_diff(span.start)
                .min(title.end.abs_diff(span.end))
        };
        if let Some(column) = (0..header.len()).min_by_key(distance) {
            row[column] = format!("{} {text}", row[column]).trim().to_string();
        }
    }
    row
}
