//! Excel's workbooks.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, Style, Xlsx};

use super::{Worksheet, damaged, text_of, unit_in};
use crate::exchange::spreadsheet::CellMarks;

pub fn read(bytes: &[u8]) -> Result<Vec<Worksheet>, String> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for about in workbook.sheets_metadata().to_vec() {
        let mut sheet = Worksheet::new(&about);
        if about.typ == SheetType::WorkSheet && !sheet.is_hidden {
            fill(&mut workbook, &mut sheet)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn fill(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &mut Worksheet) -> Result<(), String> {
    let place = |(row, column): (u32, u32)| (row as usize, column as usize);
    let name = sheet.name.clone();
    let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let style = cells.styles().get(style);
        let font = style.and_then(|style| style.font.as_ref());
        let marks = CellMarks {
            is_bold: font.is_some_and(|font| font.is_bold()),
            is_struck: font.is_some_and(|font| font.has_strikethrough()),
            is_merged_up: false,
        };
        let text = text_of(
            &cell.get_value().clone().into(),
            &style.map(unit_of).unwrap_or_default(),
        );
        sheet.put(place(cell.get_position()), &text, marks)?;
    }
    drop(cells);

    let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            sheet.put_uncomputed(place(cell.pos))?;
        }
    }
    drop(cells);
    for merged in workbook.merge_cells_by_sheet_name(&name).map_err(damaged)? {
        sheet.merge_down(place(merged.start), merged.end.0 as usize);
    }
    Ok(())
}

/// What a format such as `0.0" kg"` or `0\ \k\g` writes beside a number.
fn unit_of(style: &Style) -> String {
    let code = style
        .number_format
        .as_ref()
        .map_or("", |format| &format.format_code);
    let mut written = String::new();
    let mut chars = code.split(';').next().unwrap_or_default().chars();
    while let Some(c) = chars.next() {
        match c {
            '"' => written.extend(chars.by_ref().take_while(|c| *c != '"')),
            '\\' => written.extend(chars.next()),
            '%' => written.push(c),
            // `[$kg-409]` is a currency of one's own, and any other bracket a colour or a test.
            '[' => {
                let inside: String = chars.by_ref().take_while(|c| *c != ']').collect();
                written.extend(
                    inside
                        .strip_prefix('$')
                        .and_then(|rest| rest.split('-').next()),
                );
            }
            _ => {}
        }
    }
    unit_in(&written)
}
