//! Sheets for a wiki or a chat. Gear is a list, since many chats cannot show a table.

use crate::model::walk;
use crate::report::{self, Summary};
use crate::rules::State;
use crate::text::{join, markdown};

pub fn write(state: &State, carriers: &[usize], with_party: bool) -> String {
    let mut blocks = if with_party { party(state) } else { Vec::new() };
    blocks.extend(carriers.iter().flat_map(|&index| sheet(state, index)));
    blocks.extend(state.rules.set.notice.as_deref().map(|notice| format!("*{notice}*")));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn party(state: &State) -> Vec<String> {
    let settings = &state.party.settings;
    let rows = Summary::table(state);
    let line = |row: &Vec<String>| format!("| {} |", join(row.iter().map(|cell| markdown(cell)), " | "));
    let table = rows
        .iter()
        .take(1)
        .map(line)
        .chain([format!("|{}", "---|".repeat(rows[0].len()))])
        .chain(rows.iter().skip(1).map(line));
    vec![
        format!("# {}", markdown(&settings.name)),
        markdown(&format!("{} · {}. {}", state.rules.set.name, settings.clock, report::pace_line(state))),
        join(table, "\n"),
    ]
}

fn sheet(state: &State, index: usize) -> Vec<String> {
    let (carrier, title) = (&state.party.carriers[index], report::title(state, index));
    let item = |(depth, item)| {
        let about = join(report::item_facts(state, index, item, depth), ", ");
        let note = if item.note.is_empty() { String::new() } else { format!(" — {}", markdown(&item.note)) };
        let about = if about.is_empty() { about } else { format!(" ({})", markdown(&about)) };
        format!(
            "{}- {}{about}{note}",
            "  ".repeat(depth),
            markdown(&crate::model::pieces(&report::item_label(item), item.count))
        )
    };
    let standing = join(report::standing(state, index).iter().map(|line| markdown(line)), "  \n");
    vec![
        format!("## {}", markdown(&title[0])),
        markdown(&title[1..].join(" · ")),
        standing,
        join(walk(&carrier.items).map(item), "\n"),
        markdown(&report::wealth(state, index).unwrap_or_default()),
    ]
}
