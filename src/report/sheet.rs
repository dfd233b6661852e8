//! One carrier's sheet as text.

use crate::model::{Item, Num, span, walk};
use crate::rules::Tense;
use crate::rules::{Hold, Listed, Listing, State};
use crate::text::{columns, join};

/// `Blutar · fighter 3 · Str 17 · 21/24 hp`, in parts.
pub fn title(state: &State, index: usize) -> Vec<String> {
    let (carrier, sheet) = (&state.party.carriers[index], &state.sheets[index]);
    let mut details = sheet.details.iter().cloned();
    let mut parts = vec![
        carrier.name.clone(),
        details.next().unwrap_or_else(|| carrier.kind.clone()),
    ];
    parts.extend(carrier.away.then(|| "away".to_string()));
    parts.extend(
        state
            .party
            .mount_of(index)
            .map(|mount| format!("on {}", state.name(mount))),
    );
    parts.extend(details.next());
    parts.extend(
        sheet
            .hit_points
            .as_ref()
            .map(|points| format!("{points} hp")),
    );
    parts.extend(details);
    parts
}

/// The name, the state of a light, and the fields that the rules show on the row.
pub fn item_label(item: &Item, listed: &Listed) -> String {
    let mut facts = match (item.lit, item.seconds_left) {
        (true, Some(left)) => vec![format!("lit, {}", span(left))],
        (true, None) => vec!["lit".to_string()],
        (false, Some(left)) => vec![format!("{} left", span(left))],
        (false, None) => Vec::new(),
    };
    facts.extend(listed.facts.iter().cloned());
    if facts.is_empty() {
        item.name.clone()
    } else {
        format!("{} ({})", item.name, facts.join(", "))
    }
}

/// `5.5/17 bulk`.
pub fn fill(holds: &[Hold]) -> String {
    join(
        holds
            .iter()
            .map(|hold| format!("{}/{} {}", hold.used, hold.limit, hold.unit)),
        ", ",
    )
}

/// The band and speed, each gauge, whatever is wrong, and the note.
pub fn standing(state: &State, index: usize) -> Vec<String> {
    let (carrier, sheet, listing) = (
        &state.party.carriers[index],
        &state.sheets[index],
        state.listing(index),
    );
    let headline = sheet
        .headline()
        .into_iter()
        .chain(sheet.effects.iter().cloned())
        .chain(sheet.rates.iter().take(2).cloned());
    let mut lines = vec![join(headline, " · ")];
    lines.extend(sheet.error.clone());
    lines.extend(state.lost_mount_note(index).map(|note| format!("! {note}")));
    lines.extend(sheet.gauges.iter().map(|gauge| {
        format!(
            "{} {} of {}, {}",
            gauge.label,
            gauge.value,
            gauge.limit(),
            gauge.margin()
        )
    }));
    lines.push(join(
        sheet
            .remarks
            .iter()
            .cloned()
            .chain(listing.advice.clone())
            .chain(sheet.unweighed_note()),
        " ",
    ));
    lines.extend(
        sheet
            .breaches
            .iter()
            .map(|breach| format!("! {}", breach.sentence(&carrier.name, Tense::Present))),
    );
    lines.extend(carrier.note.lines().map(str::to_string));
    lines.retain(|line| !line.is_empty());
    lines
}

/// Its coins, and what all of it is worth.
pub fn wealth(state: &State, index: usize) -> Option<String> {
    let (sheet, coinage) = (&state.sheets[index], &state.rules.set.coinage);
    let coins = Some(coinage.list(&sheet.coins))
        .filter(|coins| !coins.is_empty())
        .map(|coins| format!("Coins: {coins}. "));
    sheet.fault.is_none().then(|| {
        format!(
            "{}Worth {} in all.",
            coins.unwrap_or_default(),
            coinage.show(sheet.worth)
        )
    })
}

/// Whether it is equipped or dropped, and how full it is.
fn condition(listing: &Listing, item: &Item, depth: usize) -> impl Iterator<Item = String> + use<> {
    let state = if item.dropped {
        "dropped"
    } else if item.equipped && depth == 0 {
        "equipped"
    } else {
        ""
    };
    [
        state.to_string(),
        fill(listing.row(item.id).holds.as_deref().unwrap_or_default()),
    ]
    .into_iter()
    .filter(|part| !part.is_empty())
}

/// An item's figures with their units, and its condition.
pub fn item_facts(state: &State, index: usize, item: &Item, depth: usize) -> Vec<String> {
    let listing = state.listing(index);
    let cells = listing
        .row(item.id)
        .cells
        .iter()
        .zip(&listing.titles)
        .filter(|(cell, _)| cell.unknown || !cell.amount.is_zero());
    cells
        .map(|(cell, title)| format!("{cell} {}", title.to_lowercase()))
        .chain(condition(listing, item, depth))
        .collect()
}

pub fn sheet(state: &State, index: usize) -> Vec<String> {
    let (carrier, listing) = (&state.party.carriers[index], state.listing(index));
    let mut lines = vec![title(state, index).join(" · ")];
    lines.extend(standing(state, index));
    if carrier.items.is_empty() {
        return lines;
    }
    let mut rows = vec![
        [String::new(), "Qty".to_string()]
            .into_iter()
            .chain(listing.titles.iter().cloned())
            .collect::<Vec<_>>(),
    ];
    for (depth, item) in walk(&carrier.items) {
        let remarks = condition(listing, item, depth)
            .chain(Some(item.note.clone()).filter(|note| !note.is_empty()));
        let count = if item.count == 1 {
            String::new()
        } else {
            Num::from(item.count).to_string()
        };
        let cells = (0..listing.titles.len()).map(|column| {
            listing
                .row(item.id)
                .cells
                .get(column)
                .map(ToString::to_string)
                .unwrap_or_default()
        });
        rows.push(
            [
                format!(
                    "{}{}",
                    "  ".repeat(depth),
                    item_label(item, listing.row(item.id))
                ),
                count,
            ]
            .into_iter()
            .chain(cells)
            .chain([join(remarks, "; ")])
            .collect(),
        );
    }
    rows.push(
        ["Total".to_string(), String::new()]
            .into_iter()
            .chain(listing.totals.iter().map(ToString::to_string))
            .collect(),
    );
    lines.push(String::new());
    lines.extend(columns(
        &rows,
        &format!("<{}", ">".repeat(listing.titles.len() + 1)),
    ));
    lines.extend(wealth(state, index));
    lines
}
