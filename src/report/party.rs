//! The party at a glance.

use serde::Serialize;

use crate::contents::carrier::breaches;
use crate::contents::fight::FightContents;
use crate::contents::party::{Summary, pace_line, road_line, summaries};
use crate::contents::time::time_line;
use crate::rules::Group;
use crate::state::State;
use crate::text::columns;

/// This is a header, and a row for each carrier. A column with nothing in it has no title.
#[derive(Serialize)]
pub struct PartyTable {
    /// Its first cell is the first group's heading, where there are several groups.
    pub header: Vec<String>,
    pub rows: Vec<TableRow>,
}

#[derive(Serialize)]
pub struct TableRow {
    /// A later group's heading goes over its first row.
    pub heading: Option<&'static str>,
    pub cells: Vec<String>,
}

pub fn party_table(state: &State) -> PartyTable {
    const LOOT_COLUMN: usize = 9;
    let speed = &state.rules.set.speed_style.title;
    let titles = [
        "", "Load", "Burden", speed, "Room", "HP", "Light", "Food", "Coins", "Loot", "Worth", "",
    ];
    let row = |summary: Summary| TableRow {
        heading: summary.heading.map(Group::heading),
        cells: cells(summary),
    };
    let mut rows: Vec<TableRow> = summaries(state).into_iter().map(row).collect();
    let is_used = |column: usize| rows.iter().any(|row| !row.cells[column].is_empty());
    let title = |column| if is_used(column) { titles[column] } else { "" }.to_string();
    let mut header: Vec<String> = (0..titles.len()).map(title).collect();
    if let Some(heading) = rows.first_mut().and_then(|row| row.heading.take()) {
        header[0] = heading.to_string();
    }
    if header[LOOT_COLUMN].is_empty() {
        header.remove(LOOT_COLUMN);
        for row in &mut rows {
            row.cells.remove(LOOT_COLUMN);
        }
    }
    PartyTable { header, rows }
}

fn cells(row: Summary) -> Vec<String> {
    let slowest = row.is_slowest.then(|| "slowest".to_string());
    let left = [row.name, row.load, row.band, row.speed, row.room];
    let right = [row.hit_points, row.light, row.food, row.coins, row.loot];
    let last = [row.worth, slowest.unwrap_or(row.whereabouts)];
    left.into_iter().chain(right).chain(last).collect()
}

pub fn party(state: &State) -> Vec<String> {
    let settings = &state.party.settings;
    let game = &state.rules.set.name;
    let mut lines = vec![
        format!("{} · {game} · {}", settings.name, settings.clock),
        String::new(),
    ];
    if state.sheets.is_empty() {
        lines.push("Nobody is here yet. Add someone with `new NAME KIND`.".to_string());
    } else {
        let PartyTable { header, rows } = party_table(state);
        let figures = ">".repeat(header.len() - 4);
        let mut table = vec![header];
        for row in rows {
            if let Some(heading) = row.heading {
                table.extend([Vec::new(), vec![heading.to_string()]]);
            }
            table.push(row.cells);
        }
        lines.extend(columns(&table, &format!("<><{figures}<")));
    }
    lines.push(String::new());
    lines.push(pace_line(state));
    let more = [road_line(state), time_line(state)].into_iter();
    lines.extend(more.filter(|line| !line.is_empty()));
    if let Some(fight) = FightContents::new(state) {
        lines.push(String::new());
        lines.extend(super::fight::fight(&fight));
    }
    for (index, sheet) in state.sheets.iter().enumerate() {
        if let Some(note) = state.lost_mount_note(index) {
            lines.push(format!("! {note}"));
        }
        if let Some(error) = &sheet.error {
            lines.push(format!("! {}: {error}", state.name(index)));
        }
        for breach in breaches(state, index) {
            lines.push(format!("! {breach}"));
        }
    }
    lines
}
