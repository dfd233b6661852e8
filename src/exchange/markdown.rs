//! Sheets for a wiki or a chat. Gear is a list, since many chats cannot show a table.

use super::coverage::Coverage;
use crate::contents::{item::ItemRow, party::pace_line, sheet::SheetContents, time};
use crate::model::pieces;
use crate::report::{self, PartyTable};
use crate::rules::Group;
use crate::state::State;
use crate::text::{Within, join, markdown, markdown_lines};

pub fn write(state: &State, coverage: Coverage) -> String {
    let mut blocks = Vec::new();
    if coverage == Coverage::Party {
        blocks.extend(party(state));
    }
    for (heading, index) in state.under_headings() {
        if !coverage.carriers(state).contains(&index) {
            continue;
        }
        // The party's own sheets stand under its name.
        if let Some(group) =
            heading.filter(|&group| coverage == Coverage::Party && group != Group::Party)
        {
            blocks.push(format!("# {}", group.heading()));
        }
        blocks.extend(sheet(&SheetContents::new(state, index)));
    }
    let journal = time::journal_lines(state, &[]);
    if coverage == Coverage::Party && !journal.is_empty() {
        let lines = time::journal(&journal).into_iter();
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
    let pace = pace_line(state);
    let standing = format!("{} · {}. {pace}", state.rules.set.name, settings.clock);
    vec![
        format!("# {}", markdown(&settings.name, Within::Heading)),
        markdown(&standing, Within::Block),
        table(&report::party_table(state)),
    ]
}

fn table(PartyTable { header, rows }: &PartyTable) -> String {
    let line = |cells: &[String]| {
        let cells = cells.iter().map(|cell| markdown(cell, Within::TableCell));
        format!("| {} |", join(cells, " | "))
    };
    let mut lines = vec![line(header), format!("|{}", "---|".repeat(header.len()))];
    for row in rows {
        if let Some(heading) = row.heading {
            lines.push(format!(
                "| **{heading}** |{}",
                " |".repeat(header.len() - 1)
            ));
        }
        lines.push(line(&row.cells));
    }
    lines.join("\n")
}

fn sheet(sheet: &SheetContents) -> Vec<String> {
    let page = sheet.character.as_ref().map(report::character::page);
    vec![
        format!("## {}", markdown(&sheet.title[0], Within::Heading)),
        markdown(&sheet.title[1..].join(" · "), Within::Block),
        markdown_lines(&sheet.standing),
        markdown_lines(&page.unwrap_or_default()),
        join(sheet.items.iter().map(bullet), "\n"),
        markdown(sheet.wealth.as_deref().unwrap_or_default(), Within::Block),
    ]
}

fn bullet(item: &ItemRow) -> String {
    let mut line = pieces(&item.label, item.count);
    let facts = [item.amounts.clone(), item.condition()].concat();
    if !facts.is_empty() {
        line += &format!(" ({})", facts.join(", "));
    }
    if !item.note.is_empty() {
        line += &format!(" — {}", item.note);
    }
    let indent = "  ".repeat(item.depth);
    format!("{indent}- {}", markdown(&line, Within::Block))
}
