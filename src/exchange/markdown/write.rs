//! Writes the party, or one carrier as briefly as a chat's message needs.

use super::{CARRIER, ENTRY, comment, item_line};
use crate::contents::character::{CharacterContents, figure_words};
use crate::contents::{party::pace_line, sheet::SheetContents, time};
use crate::exchange::coverage::Coverage;
use crate::exchange::spreadsheet::{entries_behind, pairs::Pairs, records};
use crate::model::{Item, walk};
use crate::report::{self, PartyTable};
use crate::rules::Group;
use crate::state::State;
use crate::text::{Within, join, markdown, markdown_lines};

/// The commonest chats take this many characters in one message.
const MESSAGE: usize = 2000;

/// Each is shorter than the one before it, and still imports back whole.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Full,
    /// Of a long list of figures, only those that are marked.
    Brief,
    NoAmounts,
    OnlyTheTop,
}

pub fn write(state: &State, coverage: Coverage) -> String {
    let full = with_detail(state, coverage, Detail::Full);
    let fits = |text: &String| text.encode_utf16().count() <= MESSAGE;
    if coverage == Coverage::Party || fits(&full) {
        return full;
    }
    let shorter = [Detail::Brief, Detail::NoAmounts, Detail::OnlyTheTop];
    let mut shorter = shorter
        .into_iter()
        .map(|detail| with_detail(state, coverage, detail));
    shorter.find(fits).unwrap_or(full)
}

fn with_detail(state: &State, coverage: Coverage, detail: Detail) -> String {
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
        blocks.extend(sheet(state, index, detail));
    }
    let journal = time::journal_lines(state, &[]);
    if coverage == Coverage::Party && !journal.is_empty() {
        let lines = time::journal(&journal).into_iter();
        let bullets = lines.map(|line| format!("- {}", markdown(&line, Within::Block)));
        blocks.extend(["## Journal".to_string(), join(bullets, "\n")]);
    }
    let carriers = &state.party.carriers[coverage.carriers(state)];
    let items: Vec<&Item> = carriers.iter().flat_map(|one| one.all_items()).collect();
    let entries = entries_behind(&state.party, &items).into_iter();
    let entries = entries.map(|entry| comment(&format!("{ENTRY}{}", records::write_entry(entry))));
    blocks.push(join(entries, "\n"));
    let set = &state.rules.set;
    let credit = set.credit.as_ref().filter(|_| coverage != Coverage::Party);
    if let Some(notice) = credit.or(set.notice.as_ref()) {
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

fn sheet(state: &State, index: usize, detail: Detail) -> Vec<String> {
    let (carrier, sheet) = (
        &state.party.carriers[index],
        SheetContents::new(state, index),
    );
    let mut kind = Pairs::new(&[]);
    kind.text("kind", &carrier.kind);
    let stats = format!("{CARRIER}{} {}", kind.cell(), records::write_stats(carrier));
    let bullets = walk(&carrier.items)
        .zip(&sheet.items)
        .map(|((_, item), row)| {
            item_line::write(&state.rules, item, row, detail < Detail::NoAmounts)
        });
    let bullets = join(bullets, "\n");
    let mut standing = sheet.standing;
    standing.truncate(if detail == Detail::OnlyTheTop {
        1
    } else {
        usize::MAX
    });
    let page = sheet.character.map(|page| page_lines(page, detail));
    vec![
        format!(
            "## {}\n{}",
            markdown(&sheet.title[0], Within::Heading),
            comment(stats.trim_end())
        ),
        markdown(&sheet.title[1..].join(" · "), Within::Block),
        markdown_lines(&standing),
        markdown_lines(&page.unwrap_or_default()),
        bullets,
        markdown(sheet.wealth.as_deref().unwrap_or_default(), Within::Block),
    ]
}

fn page_lines(mut page: CharacterContents, detail: Detail) -> Vec<String> {
    const LONG_LIST: usize = 8;
    if detail == Detail::OnlyTheTop {
        return vec![join(page.abilities.iter().map(figure_words), " · ")];
    }
    if detail >= Detail::Brief {
        for part in page
            .parts
            .iter_mut()
            .filter(|part| part.figures.len() > LONG_LIST)
        {
            part.figures.retain(|figure| figure.is_marked);
        }
        page.parts.retain(|part| !part.figures.is_empty());
        for counter in &mut page.counters {
            counter.refill = None;
        }
    }
    // Markdown would close up the gaps between an attack's columns.
    let lines = report::character::page(&page).into_iter();
    lines
        .map(|line| {
            join(
                line.split("  ")
                    .map(str::trim)
                    .filter(|cell| !cell.is_empty()),
                " · ",
            )
        })
        .collect()
}
