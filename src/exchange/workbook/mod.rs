//! The cells of an xlsx or ods file, as text, and as their user sees them.
//!
//! A small file can unpack to a vast one, and an ods can repeat a cell a billion times in a few
//! bytes. So both sizes are checked before the library makes any cell.

mod ods;
mod xlsx;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Sheet, SheetVisible};
use zip::ZipArchive;

use super::spreadsheet::{CellMarks, GridRow, UNCOMPUTED};
use crate::limits;
use crate::model::Num;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

#[derive(Clone, Debug)]
pub struct Worksheet {
    pub name: String,
    pub is_hidden: bool,
    /// The rows with anything in them, by their numbers from 1.
    pub rows: BTreeMap<usize, GridRow>,
}

/// A row and a column, each from 0.
type Place = (usize, usize);

impl Worksheet {
    fn new(about: &Sheet) -> Self {
        Self {
            name: about.name.clone(),
            is_hidden: about.visible != SheetVisible::Visible,
            rows: BTreeMap::new(),
        }
    }

    fn put(&mut self, (row, column): Place, text: &str, marks: CellMarks) -> Result<(), String> {
        if text.is_empty() {
            return Ok(());
        }
        if column >= limits::COLUMNS || self.rows.len() > limits::IMPORTED_LINES {
            return Err(too_many_cells());
        }
        let cells = self
            .rows
            .entry(row + 1)
            .or_insert_with(|| GridRow::from_cells(row + 1, &[]));
        cells.put(column, text, marks);
        Ok(())
    }

    fn put_uncomputed(&mut self, place: Place) -> Result<(), String> {
        self.put(place, UNCOMPUTED, CellMarks::default())
    }

    /// Marks the cells that a merged one covers, in the rows under its own down to `last_row`.
    fn merge_down(&mut self, (row, column): Place, last_row: usize) {
        let covered = self
            .rows
            .range_mut(row + 2..)
            .take_while(|(number, _)| **number <= last_row.saturating_add(1));
        for (_, cells) in covered.filter(|_| column < limits::COLUMNS) {
            let marks = CellMarks {
                is_merged_up: true,
                ..CellMarks::default()
            };
            cells.put(column, "", marks);
        }
    }
}

/// Reads every sheet. The error is worded to follow the file's name.
pub fn read(bytes: &[u8]) -> Result<Vec<Worksheet>, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;
    if archive.by_name("xl/workbook.xml").is_ok() {
        return xlsx::read(bytes);
    }
    if archive.by_name("content.xml").is_ok() {
        return ods::read(bytes, &mut archive);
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

/// `unit` is what the cell's format writes beside a number.
fn text_of(cell: &Data, unit: &str) -> String {
    /// A spreadsheet shows no more digits than this, so a sum's last ones are only rounding.
    const DIGITS: usize = 12;
    match cell {
        Data::Float(number) => {
            let number = if unit == "%" { number * 100.0 } else { *number };
            let mut text = format!("{number:.DIGITS$e}")
                .parse()
                .unwrap_or(number)
                .to_string();
            // `1.125` could be thousands in typed text. Here it cannot, and a fourth place shows that.
            if text
                .split_once('.')
                .is_some_and(|(_, places)| places.len() == 3)
            {
                text.push('0');
            }
            format!("{text} {unit}")
                .replace(" %", "%")
                .trim()
                .to_string()
        }
        Data::Int(number) => format!("{number} {unit}").trim().to_string(),
        Data::DateTime(date) if date.is_duration() || date.as_f64() < 1.0 => {
            let minutes = (date.as_f64() * 24.0 * 60.0).round() as i64;
            format!("{}:{:02}", minutes / 60, minutes % 60)
        }
        Data::DateTime(date) => match date.to_ymd_hms_milli() {
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => {
                format!("{year}-{month:02}-{day:02} {hour}:{minute:02}")
            }
        },
        other => other.to_string().trim().to_string(),
    }
}

/// The letters among what a format writes, or its percent sign.
fn unit_in(written: &str) -> String {
    let unit: String = written
        .chars()
        .filter(|c| c.is_alphabetic() || " %".contains(*c))
        .collect();
    unit.trim().to_string()
}
