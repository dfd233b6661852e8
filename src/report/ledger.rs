//! The evening's ledgers: as Markdown for the group's chat, and plain.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::model::{Arithmetic, Gain, Ledger, Num, pieces};
use crate::rules::Coinage;
use crate::state::State;
use crate::text::{Within, markdown};

const NOTHING: &str = "Nothing has been gained, spent or used up.";

/// This is a list under its heading.
struct LedgerPart {
    heading: String,
    entries: Vec<String>,
}

pub fn ledger(state: &State) -> Result<Vec<String>, Arithmetic> {
    let title = format!("{}: ledger", state.party.settings.name);
    let mut lines = vec![
        format!("## {}", markdown(&title, Within::Heading)),
        period(state),
    ];
    for LedgerPart { heading, entries } in parts(state)? {
        lines.push(String::new());
        lines.push(format!("**{}**", markdown(&heading, Within::Emphasis)));
        let bullet = |entry: &String| format!("- {}", markdown(entry, Within::Block));
        lines.extend(entries.iter().map(bullet));
    }
    if lines.len() == 2 {
        lines.extend([String::new(), NOTHING.to_string()]);
    }
    Ok(lines)
}

/// Returns the ledger with no markup, for the screen.
pub fn plain_ledger(state: &State) -> Result<Vec<String>, Arithmetic> {
    let mut lines = vec![period(state)];
    for LedgerPart { heading, entries } in parts(state)? {
        lines.extend([String::new(), heading]);
        lines.extend(entries.iter().map(|entry| format!("  {entry}")));
    }
    if lines.len() == 1 {
        lines.extend([String::new(), NOTHING.to_string()]);
    }
    Ok(lines)
}

fn period(state: &State) -> String {
    let settings = &state.party.settings;
    match settings.ledger_since {
        Some(since) => format!("{since} to {}", settings.clock),
        None => format!("From the start to {}", settings.clock),
    }
}

/// Returns the parts of the ledger that have entries.
fn parts(state: &State) -> Result<Vec<LedgerPart>, Arithmetic> {
    let coinage = &state.rules.set.coinage;
    let all = joint_ledger(state)?;
    let mut parts = Vec::new();
    let (removed, gained) = falls_and_rises(&all.gained);
    // What was lost before the ledger was last closed can be won back since.
    let (won_back, lost) = falls_and_rises(&all.lost);
    parts.extend(treasure("Treasure found", &gained, coinage)?);
    parts.extend(treasure("Treasure removed", &removed, coinage)?);
    parts.extend(treasure("Lost", &lost, coinage)?);
    parts.extend(treasure("Won back", &won_back, coinage)?);
    parts.extend(homecoming(state, all.home));
    parts.extend(section("Received and spent", &money(state)));
    let reasons = all.reasons.iter();
    let reasons = reasons.map(|(reason, spent)| format!("{reason}: {}", coinage.show(*spent)));
    parts.extend(section("Paid for", &reasons.collect::<Vec<_>>()));
    let used: Vec<String> = all
        .used
        .iter()
        .map(|(name, count)| pieces(name, *count))
        .collect();
    parts.extend(section("Used up", &used));
    Ok(parts)
}

/// Returns the ledgers of those who have gone, and of the carriers that are wanted.
fn ledgers_of(
    state: &State,
    is_wanted: impl Fn(usize) -> bool,
) -> impl Iterator<Item = (&String, &Ledger)> {
    let wanted = state
        .listed()
        .into_iter()
        .filter(move |&index| is_wanted(index));
    let carriers = wanted.map(|index| &state.party.carriers[index]);
    let ledgers = carriers.map(|carrier| (&carrier.name, &carrier.ledger));
    ledgers.chain(&state.party.settings.departed)
}

/// A hoard that was shared out on the spot has booked that as brought home, so outsiders count.
fn known_ledgers(state: &State) -> impl Iterator<Item = (&String, &Ledger)> {
    ledgers_of(state, |index| !state.is_hidden(index))
}

/// What an outsider receives or spends is no part of the party's money.
pub(super) fn own_ledgers(state: &State) -> impl Iterator<Item = (&String, &Ledger)> {
    ledgers_of(state, |index| state.is_the_partys(index))
}

/// Returns every carrier's ledger as one. It is the same in every view.
pub(super) fn joint_ledger(state: &State) -> Result<Ledger, Arithmetic> {
    let mut all = Ledger::default();
    for (_, ledger) in known_ledgers(state) {
        all.absorb(ledger)?;
    }
    Ok(all)
}

type Entries<'a> = Vec<(&'a String, &'a Gain)>;

/// Each list has the largest first.
fn falls_and_rises(entries: &BTreeMap<String, Gain>) -> (Entries<'_>, Entries<'_>) {
    let mut entries: Entries<'_> = entries.iter().collect();
    entries.sort_by_cached_key(|(_, gain)| Reverse(gain.value.abs()));
    entries.into_iter().partition(|(_, gain)| is_loss(gain))
}

/// There are fewer pieces, or as many and they are worth less.
fn is_loss(gain: &Gain) -> bool {
    gain.count < Num::ZERO || (gain.count.is_zero() && gain.value < Num::ZERO)
}

/// The heading says which way these went, so the figures have no signs.
fn treasure(
    heading: &str,
    gains: &[(&String, &Gain)],
    coinage: &Coinage,
) -> Result<Option<LedgerPart>, Arithmetic> {
    let total = Num::total(gains.iter().map(|(_, gain)| gain.value))?;
    let heading = format!("{heading}: {}", coinage.show(total.abs()));
    let mut entries = Vec::new();
    for (name, gain) in gains {
        entries.push(treasure_entry(name, gain, coinage));
    }
    Ok(section(&heading, &entries))
}

fn treasure_entry(name: &str, gain: &Gain, coinage: &Coinage) -> String {
    let count = gain.count.abs();
    if name == coinage.main().name {
        return format!("{count} {name}");
    }
    let value = coinage.show(gain.value.abs());
    if count.is_zero() {
        return format!("{name}, valued again: {value}");
    }
    let pieces = pieces(name, count.floor().unsigned_abs());
    if gain.value.is_zero() {
        format!("{pieces}: not valued")
    } else {
        format!("{pieces}: {value}")
    }
}

/// Returns where loot was unloaded, and what is still on its way.
fn homecoming(state: &State, total: Num) -> Option<LedgerPart> {
    let coinage = &state.rules.set.coinage;
    let mut entries = Vec::new();
    for (name, ledger) in known_ledgers(state) {
        if !ledger.home.is_zero() {
            entries.push(format!("{name}: {}", coinage.show(ledger.home)));
        }
    }
    if !state.loot().is_zero() {
        entries.push(format!(
            "not yet, but carried as loot: {}",
            coinage.show(state.loot())
        ));
    }
    section(&format!("Brought home: {}", coinage.show(total)), &entries)
}

/// Returns an entry for each carrier that has received or spent anything.
fn money(state: &State) -> Vec<String> {
    let coinage = &state.rules.set.coinage;
    let mut entries = Vec::new();
    for (name, ledger) in own_ledgers(state) {
        let mut sums = Vec::new();
        if !ledger.received.is_zero() {
            sums.push(format!("received {}", coinage.show(ledger.received)));
        }
        if !ledger.spent.is_zero() {
            sums.push(format!("spent {}", coinage.show(ledger.spent)));
        }
        if !ledger.banked.is_zero() {
            sums.push(format!("banked {}", coinage.show(ledger.banked)));
        }
        if !sums.is_empty() {
            entries.push(format!("{name}: {}", sums.join(", ")));
        }
    }
    entries
}

fn section(heading: &str, entries: &[String]) -> Option<LedgerPart> {
    (!entries.is_empty()).then(|| LedgerPart {
        heading: heading.to_string(),
        entries: entries.to_vec(),
    })
}
