//! Sheets for a wiki or a chat. Gear is a list, since many chats cannot show a table.

use crate::model::{pieces, walk};
use crate::report::{self, Summary};
use crate::rules::State;
use crate::text::{Within, join, markdown, markdown_lines};

pub fn write(state: &State, carriers: &[usize], with_party: bool) -> String {
    let mut blocks = if with_party { party(state) } else { Vec::new() };
    for &index in carriers {
        blocks.extend(sheet(state, index));
    }
    if let Some(notice) = &state.rules.set.notice {
        blocks.push(format!("*{}*", markdown(notice, Within::Emphasis)));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn party(state: &State) -> Vec<String> {
    let settings = &state.party.settings;
    let standing = format!(
        "{} · {}. {}",
        state.rules.set.name,
        settings.clock,
        report::pace_line(state)
    );
    vec![
        format!("# {}", markdown(&settings.name, Within::Heading)),
        markdown(&standing, Within::Block),
        table(&Summary::table(state)),
    ]
}

/// The first row is the header.
fn table(rows: &[Vec<String>]) -> String {
    let mut lines = Vec::new();
    for row in rows {
        let cells = row.iter().map(|cell| markdown(cell, Within::TableCell));
        lines.push(format!("| {} |", join(cells, " | ")));
        if lines.len() == 1 {
            lines.push(format!("|{}", "---|".repeat(row.len())));
        }
    }
    lines.join("\n")
}

fn sheet(state: &State, index: usize) -> Vec<String> {
    let title = report::title(state, index);
    vec![
        format!("## {}", markdown(&title[0], Within::Heading)),
        markdown(&title[1..].join(" · "), Within::Block),
        markdown_lines(&report::standing(state, index)),
        gear(state, index),
        markdown(
            &report::wealth(state, index).unwrap_or_default(),
            Within::Block,
        ),
    ]
}

fn gear(state: &State, index: usize) -> String {
    let mut lines = Vec::new();
    for (depth, item) in walk(&state.party.carriers[index].items) {
        let mut line = pieces(
            &report::item_label(item, state.listing(index).row(item.id)),
            item.count,
        );
        let facts = report::item_facts(state, index, item, depth);
        if !facts.is_empty() {
            line += &format!(" ({})", facts.join(", "));
        }
        if !item.note.is_empty() {
            line += &format!(" — {}", item.note);
        }
        lines.push(format!(
            "{}- {}",
            "  ".repeat(depth),
            markdown(&line, Within::Block)
        ));
    }
    lines.join("\n")
}
