//! LibreOffice's workbooks. The library gives the values, and not how the cells look.

use std::collections::HashMap;
use std::io::{BufReader, Cursor};

use calamine::{Data, Ods, Reader};
use quick_xml::events::{BytesStart, Event};

use super::{Archive, Place, Worksheet, damaged, text_of, too_many_cells, unit_in};
use crate::exchange::spreadsheet::CellMarks;
use crate::limits;

/// What one sheet's cells show besides their values.
#[derive(Default)]
struct Looks {
    /// The text of each number or time, as it is formatted.
    shown: HashMap<Place, String>,
    uncomputed: Vec<Place>,
    /// Each merged cell, and the last row that it covers.
    merged: Vec<(Place, usize)>,
}

pub fn read(bytes: &[u8], archive: &mut Archive<'_>) -> Result<Vec<Worksheet>, String> {
    let looks = looks_within_limits(archive)?;
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for (about, looks) in workbook.sheets_metadata().to_vec().iter().zip(looks) {
        let mut sheet = Worksheet::new(about);
        let cells = workbook.worksheet_range(&about.name).map_err(damaged)?;
        let (top, left) = cells.start().unwrap_or_default();
        for (row, column, cell) in cells
            .used_cells()
            .filter(|_| !sheet.is_hidden)
            .collect::<Vec<_>>()
        {
            let place = (top as usize + row, left as usize + column);
            let shown = looks.shown.get(&place).map_or("", String::as_str);
            let text = match cell {
                Data::DurationIso(_) if !shown.is_empty() => shown.to_string(),
                // The E of `4E+00` is no unit.
                _ => text_of(cell, &unit_in(&shown.replace("E+", "").replace("E-", ""))),
            };
            sheet.put(place, &text, CellMarks::default())?;
        }
        for place in looks
            .uncomputed
            .into_iter()
            .filter(|_| !sheet.is_hidden)
            .collect::<Vec<_>>()
        {
            sheet.put_uncomputed(place)?;
        }
        for (place, last_row) in looks.merged {
            sheet.merge_down(place, last_row);
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// Refuses a workbook whose filled cells, repeats included, reach past the limits.
fn looks_within_limits(archive: &mut Archive<'_>) -> Result<Vec<Looks>, String> {
    let content = archive.by_name("content.xml").map_err(damaged)?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    let mut sheets: Vec<Looks> = Vec::new();
    // These count the rows up to the last filled one, in the earlier sheets and in this sheet.
    let (mut earlier_rows, mut filled_rows) = (0_usize, 0);
    // The rows and the columns that the open cell stands for, with its repeats.
    let (mut rows, mut columns) = (0..0_usize, 0..0_usize);
    let mut is_formatted = false;
    loop {
        buffer.clear();
        let tag = match (
            xml.read_event_into(&mut buffer).map_err(damaged)?,
            sheets.last_mut(),
        ) {
            (Event::Start(tag) | Event::Empty(tag), _) => tag,
            (Event::Text(text), Some(looks)) if is_formatted => {
                for place in rows
                    .clone()
                    .flat_map(|row| columns.clone().map(move |column| (row, column)))
                {
                    looks.shown.entry(place).or_default().push_str(&text);
                }
                continue;
            }
            (Event::End(tag), _) if tag.name().as_ref() == "table:table-cell" => {
                is_formatted = false;
                continue;
            }
            (Event::Eof, _) => return Ok(sheets),
            _ => continue,
        };
        match tag.name().as_ref() {
            "table:table" => {
                earlier_rows += std::mem::take(&mut filled_rows);
                rows = 0..0;
                sheets.push(Looks::default());
            }
            "table:table-row" => {
                rows = rows.end
                    ..rows
                        .end
                        .saturating_add(count(&tag, "table:number-rows-repeated"));
                columns = 0..0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                columns = columns.end
                    ..columns
                        .end
                        .saturating_add(count(&tag, "table:number-columns-repeated"));
                let has = |name| matches!(tag.try_get_attribute(name), Ok(Some(_)));
                let (has_a_value, has_a_formula) = (
                    has("office:value-type") || has("office:value"),
                    has("table:formula"),
                );
                is_formatted = has("office:value") || has("office:time-value");
                if !has_a_value && !has_a_formula {
                    continue;
                }
                filled_rows = rows.end;
                if columns.end > limits::COLUMNS
                    || earlier_rows.saturating_add(rows.end) > limits::IMPORTED_LINES
                {
                    return Err(too_many_cells());
                }
                if let Some(looks) = sheets.last_mut() {
                    let place = (rows.start, columns.start);
                    looks.uncomputed.extend((!has_a_value).then_some(place));
                    if let spanned @ 2.. = count(&tag, "table:number-rows-spanned") {
                        looks
                            .merged
                            .push((place, rows.start.saturating_add(spanned - 1)));
                    }
                }
            }
            // A comment on a cell is not what it shows.
            "office:annotation" => is_formatted = false,
            _ => {}
        }
    }
}

fn count(tag: &BytesStart<'_>, name: &str) -> usize {
    match tag.try_get_attribute(name) {
        Ok(Some(count)) => count.value.parse().unwrap_or(usize::MAX),
        _ => 1,
    }
}
