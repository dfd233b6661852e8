//! Other people's files in, and sheets out. Reading one makes a single [`Command::Import`], so an
//! import is previewed, checked and undone like any other change.

mod addressing;
mod coverage;
mod foundry;
mod html;
mod markdown;
mod printed_page;
mod spreadsheet;
mod usual;

use std::sync::Arc;

use crate::command::{Command, Delivery};
use crate::format::{CarrierFile, Document};
use crate::model::{Account, Carrier};
use crate::refusal::Refusal;
use crate::rules::State;
use crate::words::Target;
use crate::words::list::List;
use addressing::{Addressing, Imported};
use coverage::Coverage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Markdown, for a wiki or a chat
    Md,
    /// CSV that imports back to the same gear and loads
    Csv,
    /// One file that prints a page for each carrier
    Html,
}

/// The party, or with `only` one carrier.
pub fn export(state: &State, only: Option<usize>, format: Format) -> Result<String, Refusal> {
    let coverage = only.map_or(Coverage::Party, Coverage::Carrier);
    match format {
        Format::Md => Ok(markdown::write(state, coverage)),
        Format::Csv => Ok(spreadsheet::write(state, coverage)),
        Format::Html => html::write(state, coverage),
    }
}

/// `source` names the text in messages. What is in it decides how it is read. Gear goes `to`
/// where it is sent, else to whom it names, else to the `usual` carrier.
pub fn import(
    state: &State,
    source: &str,
    text: &str,
    to: Option<&Target>,
    usual: Option<&Target>,
) -> Result<Command, Refusal> {
    let addressing = Addressing { to, usual };
    let imported = if let Some(json) = json_in(text) {
        foundry::read(&state.rules, source, json, addressing)?
    } else if is_carrier_file(source, text) {
        read_carrier_file(source, text, addressing)?
    } else if let Some(table) = spreadsheet::read(state, source, text, addressing)? {
        table
    } else {
        read_list(state, text, addressing)?
    };
    Ok(Command::Import {
        source: source.to_string(),
        deliveries: imported.deliveries,
        notes: imported.notes,
    })
}

/// The JSON, if that is what the text is. Copied from a chat or a note, it may be in a code fence
/// or under a comment.
fn json_in(text: &str) -> Option<&str> {
    let mut rest = text.trim_start();
    let is_checklist = rest.starts_with("[ ]") || rest.starts_with("[x]");
    if rest.starts_with(['{', '[']) && !is_checklist {
        return Some(text);
    }
    while rest.starts_with("```") || rest.starts_with("//") || rest.starts_with('#') {
        let (_, after_line) = rest.split_once('\n')?;
        rest = after_line.trim_start();
    }
    // Under a heading, a bare brace could be a list's.
    let first_key = rest.strip_prefix('{')?.trim_start();
    if !first_key.starts_with('"') {
        return None;
    }
    Some(rest.trim_end().trim_end_matches('`'))
}

fn is_carrier_file(source: &str, text: &str) -> bool {
    // A save opens with its record or with a comment.
    let looks_saved = text.trim_start().starts_with(['(', '/']) && text.contains("kind:");
    source.to_lowercase().ends_with(".ron") || looks_saved
}

fn read_carrier_file(
    source: &str,
    text: &str,
    addressing: Addressing<'_>,
) -> Result<Imported, Refusal> {
    let saved = Arc::unwrap_or_clone(CarrierFile::read(source, text)?.carrier);
    // Its mount and its part of the ledger belong to the other party.
    let carrier = Carrier {
        riding: None,
        co_bearers: Vec::new(),
        account: Account::default(),
        ..saved
    };
    Ok(Imported::one(addressing.whole_carrier(carrier)))
}

fn read_list(state: &State, text: &str, addressing: Addressing<'_>) -> Result<Imported, Refusal> {
    let list = List::parse(&state.rules, text, &[])?;
    let mut delivery = Delivery::to(addressing.sole_recipient(state)?);
    delivery.arrivals = list.arrivals();
    Ok(Imported::one(delivery))
}
