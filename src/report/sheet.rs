//! One carrier's sheet as text.

use super::character;
use crate::contents::sheet::SheetContents;
use crate::state::State;
use crate::text::columns;

pub fn sheet(state: &State, index: usize) -> Vec<String> {
    let sheet = SheetContents::new(state, index);
    let mut lines = vec![sheet.title.join(" · ")];
    lines.extend_from_slice(&sheet.standing);
    if let Some(page) = sheet.character.as_ref().map(character::page)
        && !page.is_empty()
    {
        lines.push(String::new());
        lines.extend(page);
    }
    if !sheet.items.is_empty() {
        lines.push(String::new());
        lines.extend(gear_table(&sheet));
        lines.extend(sheet.wealth);
    }
    lines
}

fn gear_table(sheet: &SheetContents) -> Vec<String> {
    let row = |name: &str, count: &str, cells: &[String]| {
        [&[name.to_string(), count.to_string()], cells].concat()
    };
    let mut rows = vec![row("", "Qty", &sheet.columns)];
    for item in &sheet.items {
        let label = "  ".repeat(item.depth) + &item.label;
        let mut remarks = item.condition();
        remarks.extend(Some(item.note.clone()).filter(|note| !note.is_empty()));
        let mut cells = row(&label, &item.quantity, &item.cells);
        cells.push(remarks.join("; "));
        rows.push(cells);
    }
    rows.push(row("Total", "", &sheet.totals));
    columns(&rows, &format!("<>{}", ">".repeat(sheet.columns.len())))
}
