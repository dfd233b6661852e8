//! Other people's files in, and sheets out. Reading one makes a single [`Command::Import`], so an
//! import is previewed, checked and undone like any other change.

mod foundry;
mod html;
mod markdown;
mod spreadsheet;

use crate::command::{Command, Delivery, Recipient};
use crate::format::{CarrierFile, Document};
use crate::model::{Account, Carrier};
use crate::refusal::Refusal;
use crate::rules::State;
use crate::words::Target;
use crate::words::list::List;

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
    let carriers: Vec<usize> =
        only.map_or_else(|| (0..state.sheets.len()).collect(), |only| vec![only]);
    match format {
        Format::Md => Ok(markdown::write(state, &carriers, only.is_none())),
        Format::Csv => Ok(spreadsheet::write(state, &carriers, only.is_none())),
        Format::Html => html::write(state, &carriers, only.is_none()),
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
    let start = text.trim_start();
    let (deliveries, notes) = if start.starts_with(['{', '['])
        && !start.starts_with("[ ]")
        && !start.starts_with("[x]")
    {
        let (carrier, coins, notes) = foundry::read(&state.rules, source, text)?;
        (
            vec![Delivery {
                arrivals: coins,
                ..whole_carrier(carrier, to)
            }],
            notes,
        )
    } else if source.to_lowercase().ends_with(".ron")
        || (start.starts_with(['(', '/']) && text.contains("kind:"))
    {
        let saved = std::sync::Arc::unwrap_or_clone(CarrierFile::read(source, text)?.carrier);
        let carrier = Carrier {
            riding: None,
            account: Account::default(),
            ..saved
        };
        (vec![whole_carrier(carrier, to)], Vec::new())
    } else if let Some(read) = spreadsheet::read(state, source, text, to, usual)? {
        read
    } else {
        let list = List::parse(&state.rules, text, &[])?;
        (
            vec![Delivery {
                arrivals: list.arrivals(),
                ..Delivery::to(sole_recipient(state, to.or(usual))?)
            }],
            Vec::new(),
        )
    };
    Ok(Command::Import {
        source: source.to_string(),
        deliveries,
        notes,
    })
}

/// A new carrier, unless its gear is wanted on one that is here.
fn whole_carrier(mut carrier: Carrier, to: Option<&Target>) -> Delivery {
    let placed = std::mem::take(&mut carrier.items)
        .into_iter()
        .map(|item| (None, item))
        .collect();
    Delivery {
        placed,
        ..Delivery::to(
            to.cloned()
                .map_or(Recipient::New(Box::new(carrier)), Recipient::Here),
        )
    }
}

/// Who gets gear that names nobody.
fn sole_recipient(state: &State, to: Option<&Target>) -> Result<Recipient, Refusal> {
    match (to, &state.party.carriers[..]) {
        (Some(to), _) => Ok(Recipient::Here(to.clone())),
        (None, [only]) if state.party.unread.is_empty() => Ok(Recipient::Here(only.id.into())),
        (None, _) => Err(Refusal::new(
            "It does not say who carries all of this. Name someone with --to.",
        )),
    }
}
