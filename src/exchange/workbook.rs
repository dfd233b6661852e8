//! The cells of an xlsx or ods file, as text.
//!
//! A small file can unpack to a vast one, and an ods can repeat a cell a billion times in a few
//! bytes. So both sizes are checked before the library makes any cell.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::limits;
use crate::model::Num;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

#[derive(Clone, Debug)]
pub struct Worksheet {
    pub name: String,
    /// The rows with anything in them, by their numbers from 1.
    pub rows: BTreeMap<usize, Vec<String>>,
}

impl Worksheet {
    fn new(name: &str) -> Self {
        Self {
            name: name.to_string(),
            rows: BTreeMap::new(),
        }
    }

    /// `row` and `column` count from 0.
    fn put(&mut self, row: usize, column: usize, cell: &Data) -> Result<(), String> {
        let text = text_of(cell);
        if text.is_empty() {
            return Ok(());
        }
        if column >= limits::COLUMNS || self.rows.len() > limits::IMPORTED_LINES {
            return Err(too_many_cells());
        }
        let cells = self.rows.entry(row + 1).or_default();
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        Ok(())
    }
}

/// Reads every sheet. The error is worded to follow the file's name.
pub fn read(bytes: &[u8]) -> Result<Vec<Worksheet>, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;
    if archive.by_name("xl/workbook.xml").is_ok() {
        return read_xlsx(bytes);
    }
    if archive.by_name("content.xml").is_ok() {
        check_ods_extent(&mut archive)?;
        return read_ods(bytes);
    }
    Err("is an archive, and no xlsx or ods workbook. Save its gear as one, or as CSV.".to_string())
}

fn damaged(error: impl Display) -> String {
    format!("cannot be read as a workbook: {error}. Save it again, or as CSV.")
}

fn too_many_cells() -> String {
    format!(
        "has over {} rows or {} columns. Import it in parts.",
        Num::from(limits::IMPORTED_LINES as u64),
        limits::COLUMNS
    )
}

/// The sizes that an archive states need not be true, so it is unpacked, up to the limit.
fn check_unpacked_size(archive: &mut Archive<'_>) -> Result<(), String> {
    let most = limits::UNPACKED_MEBIBYTES;
    let mut room = most * 1024 * 1024;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room
            .checked_sub(size)
            .ok_or_else(|| format!("unpacks to over {most} MiB. Save only the gear's sheet."))?;
    }
    Ok(())
}

fn read_xlsx(bytes: &[u8]) -> Result<Vec<Worksheet>, String> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for about in workbook.sheets_metadata().to_vec() {
        let mut sheet = Worksheet::new(&about.name);
        if about.typ == calamine::SheetType::WorkSheet {
            let mut cells = workbook
                .worksheet_cells_reader(&about.name)
                .map_err(damaged)?;
            while let Some(cell) = cells.next_cell().map_err(damaged)? {
                let (row, column) = cell.get_position();
                let data = cell.get_value().clone().into();
                sheet.put(row as usize, column as usize, &data)?;
            }
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn read_ods(bytes: &[u8]) -> Result<Vec<Worksheet>, String> {
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for (name, cells) in workbook.worksheets() {
        let mut sheet = Worksheet::new(&name);
        let (top, left) = cells.start().unwrap_or_default();
        for (row, column, cell) in cells.used_cells() {
            sheet.put(top as usize + row, left as usize + column, cell)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// Refuses an ods whose filled cells, repeats included, reach past the limits.
fn check_ods_extent(archive: &mut Archive<'_>) -> Result<(), String> {
    let content = archive.by_name("content.xml").map_err(damaged)?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    // These count the rows up to the last filled one, in the earlier sheets and in this sheet.
    let mut earlier_rows: usize = 0;
    let mut filled_rows = 0;
    let mut row: usize = 0;
    let mut column: usize = 0;
    loop {
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match tag.name().as_ref() {
            "table:table" => {
                earlier_rows += std::mem::take(&mut filled_rows);
                row = 0;
            }
            "table:table-row" => {
                row = row.saturating_add(repeats(&tag, "table:number-rows-repeated"));
                column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                column = column.saturating_add(repeats(&tag, "table:number-columns-repeated"));
                if has_value(&tag) {
                    filled_rows = row;
                    let rows = earlier_rows.saturating_add(row);
                    if column > limits::COLUMNS || rows > limits::IMPORTED_LINES {
                        return Err(too_many_cells());
                    }
                }
            }
            _ => {}
        }
    }
}

fn repeats(tag: &BytesStart<'_>, name: &str) -> usize {
    match tag.try_get_attribute(name) {
        Ok(Some(repeats)) => repeats.value.parse().unwrap_or(usize::MAX),
        _ => 1,
    }
}

fn has_value(cell: &BytesStart<'_>) -> bool {
    let mut attributes = cell.attributes().flatten();
    attributes.any(|attribute| {
        let name = attribute.key.as_ref();
        name.starts_with("office:") || name == "table:formula"
    })
}

fn text_of(cell: &Data) -> String {
    match cell {
        // `1.125` could be thousands in typed text. Here it cannot, and a fourth place shows that.
        Data::Float(number) if number.fract() != 0.0 => {
            let text = number.to_string();
            let has_three_places = text.rsplit('.').next().is_some_and(|end| end.len() == 3);
            if has_three_places { text + "0" } else { text }
        }
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string().trim().to_string(),
    }
}
