//! Sheets for a wiki or a chat. Gear is a list, since many chats cannot show a table.

use super::coverage::Coverage;
use crate::model::{pieces, walk};
use crate::report::{self, Summary};
use crate::state::State;
use crate::text::{Within, join, markdown, markdown_lines};

pub fn write(state: &State, coverage: Coverage) -> String {
    let mut blocks = Vec::new();
    if coverage == Coverage::Party {
        blocks.extend(party(state));
    }
    for index in coverage.carriers(state) {
        blocks.extend(sheet(state, index));
    }
    let journal = report::time::journal_lines(state, &[]);
    if coverage == Coverage::Party && !journal.is_empty() {
        let lines = report::time::journal(&journal).into_iter();
        let bullets = lines.map(|line| format!("- {}", markdown(&line, Within::Block)));
        blocks.extend(["## Journal".to_string(), join(bullets, "\n")]);
    }
    if let Some(notice) = &state.rules.set.notice {
        blocks.push(format!("*{}*", markdown(notice, Within::Emphasis)));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn party(state: &State) -> Vec<String> {
    let settings = &state.party.settings;
    let pace = report::pace_line(state);
    let standing = format!("{} · {}. {pace}", state.rules.set.name, settings.clock);
    vec![
        format!("# {}", markdown(&settings.name, Within::Heading)),
        markdown(&standing, Within::Block),
        table(&Summary::table(state)),
    ]
}

/// The first row is the header.
fn table(rows: &[Vec<String>]) -> String {
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let cells = row.iter().map(|cell| markdown(cell, Within::TableCell));
        lines.push(format!("| {} |", join(cells, " | ")));
        if index == 0 {
            lines.push(format!("|{}", "---|".repeat(row.len())));
        }
    }
    lines.join("\n")
}

fn sheet(state: &State, index: usize) -> Vec<String> {
    let mut title = report::title(state, index).into_iter();
    let name = title.next().unwrap_or_default();
    let wealth = report::wealth(state, index).unwrap_or_default();
    vec![
        format!("## {}", markdown(&name, Within::Heading)),
        markdown(&join(title, " · "), Within::Block),
        markdown_lines(&report::standing(state, index)),
        markdown_lines(&report::character::page(state, index)),
        gear(state, index),
        markdown(&wealth, Within::Block),
    ]
}

fn gear(state: &State, index: usize) -> String {
    let listing = state.listing(index);
    let mut lines = Vec::new();
    for (depth, item) in walk(&state.party.carriers[index].items) {
        let label = report::item_label(item, listing.row(item.id));
        let mut line = pieces(&label, item.count);
        let facts = report::item_facts(state, index, item, depth);
        if !facts.is_empty() {
            line += &format!(" ({})", facts.join(", "));
        }
        if !item.note.is_empty() {
            line += &format!(" — {}", item.note);
        }
        let indent = "  ".repeat(depth);
        lines.push(format!("{indent}- {}", markdown(&line, Within::Block)));
    }
    lines.join("\n")
}
