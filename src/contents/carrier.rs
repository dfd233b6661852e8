//! The words and sentences that describe one carrier.

use super::time;
use crate::rules::Tense;
use crate::state::State;
use crate::text::listed;

/// Returns the parts of a title such as `Blutar · fighter 3 · 21/24 hp`. The first is the name.
pub fn title(state: &State, index: usize) -> Vec<String> {
    let carrier = &state.party.carriers[index];
    let sheet = &state.sheets[index];
    // The rules' first detail says what the carrier is, and their second comes before hit points.
    let mut details = sheet.details.iter().cloned();
    let mut parts = vec![
        carrier.name.clone(),
        details.next().unwrap_or_else(|| carrier.kind.clone()),
    ];
    parts.extend(whereabouts(state, index));
    parts.extend(details.next());
    if let Some(points) = &sheet.hit_points {
        parts.push(format!("{points} hp"));
    }
    parts.extend(details);
    parts
}

/// Says that the carrier is away or riding. It is empty for one who is present and on foot.
pub fn whereabouts(state: &State, index: usize) -> Vec<String> {
    let away = state.party.carriers[index].away.then(|| "away".to_string());
    away.into_iter().chain(riding(state, index)).collect()
}

/// Says what the carrier rides, draws or sits in, as in `on Bess`.
pub(super) fn riding(state: &State, index: usize) -> Option<String> {
    let host = state.party.mount_of(index)?;
    if state.party.carriers[index].is_hitched {
        return Some(format!("draws {}", state.name(host)));
    }
    if state.sheets[host].is_vehicle {
        return Some(format!("in {}", state.name(host)));
    }
    let bearers = state
        .party
        .bearers_of(index)
        .into_iter()
        .map(|bearer| state.name(bearer));
    let is_fallen = state.sheets[index].vitality.is_fallen();
    let how = if is_fallen { "carried by" } else { "on" };
    Some(format!("{how} {}", listed(bearers, "and")))
}

/// Returns the band and speed, each gauge, whatever is wrong, and the note.
pub fn standing(state: &State, index: usize) -> Vec<String> {
    let sheet = &state.sheets[index];
    let mut headline = Vec::new();
    headline.extend(sheet.headline());
    headline.extend_from_slice(&sheet.effects);
    headline.extend(sheet.rates.iter().take(2).cloned());

    let mut lines = vec![headline.join(" · ")];
    lines.extend(sheet.error.clone());
    if let Some(note) = state.lost_mount_note(index) {
        lines.push(format!("! {note}"));
    }
    for gauge in &sheet.gauges {
        let limit = gauge.limit();
        let margin = gauge.margin();
        let counted = if gauge.counted() == gauge.value {
            String::new()
        } else {
            format!(" (counts as {})", gauge.counted())
        };
        lines.push(format!(
            "{} {} of {limit}{counted}, {margin}",
            gauge.label,
            gauge.reading()
        ));
    }
    lines.push(remarks(state, index).join(" "));
    for breach in breaches(state, index) {
        lines.push(format!("! {breach}"));
    }
    lines.extend(state.party.carriers[index].note.lines().map(String::from));
    lines.retain(|line| !line.is_empty());
    lines
}

/// Returns the rules' remarks on the load, what dropping packs would do, and what is unweighed.
pub fn remarks(state: &State, index: usize) -> Vec<String> {
    let sheet = &state.sheets[index];
    let mut remarks = sheet.remarks.clone();
    remarks.extend(state.listing(index).advice.clone());
    remarks.extend(sheet.unweighed_note());
    remarks.extend(company(state, index));
    remarks
}

/// Says who draws it, whom it carries, what it has banked and is owed, and its timers.
pub fn company(state: &State, index: usize) -> Vec<String> {
    let riders = state.party.riders_of(index).into_iter();
    let (team, passengers): (Vec<_>, Vec<_>) =
        riders.partition(|&rider| state.party.carriers[rider].is_hitched);
    let names = |group: Vec<usize>| listed(group.into_iter().map(|one| state.name(one)), "and");
    let sheet = &state.sheets[index];
    let mut sentences = Vec::new();
    if !team.is_empty() {
        sentences.push(format!("Drawn by {}.", names(team)));
    } else if sheet.is_vehicle && sheet.is_parked {
        sentences.push(format!("Parked, with no {}.", state.moved_by(index)));
    }
    if !passengers.is_empty() {
        sentences.push(format!("Carrying {}.", names(passengers)));
    }
    for (stash, worth) in state.accounts(index) {
        let worth = state.rules.set.coinage.show(worth);
        sentences.push(format!("Banked at {}: {worth}.", state.name(stash)));
    }
    if !sheet.owed.is_zero() {
        sentences.push(format!(
            "Owed {}.",
            state.rules.set.coinage.show(sheet.owed)
        ));
    }
    // What is less than the smallest coin is only waiting to add up.
    let coinage = &state.rules.set.coinage;
    let debt = state.load(index).upkeep_owed().unwrap_or_default();
    if coinage
        .to_smallest(debt)
        .is_ok_and(|coins| coins.floor() > 0)
    {
        sentences.push(format!("Owes {} for upkeep.", coinage.show(debt)));
    }
    let timers = time::timers(state, Some(index));
    sentences.extend(timers.into_iter().map(|timer| timer + "."));
    sentences
}

/// Returns a sentence for each hard limit that it is past.
pub fn breaches(state: &State, index: usize) -> Vec<String> {
    let name = state.name(index);
    let breaches = state.sheets[index].breaches.iter();
    breaches
        .map(|breach| breach.sentence(name, Tense::Present))
        .collect()
}

/// Says what coins the carrier has and what all its gear is worth, if that can be worked out.
pub fn wealth(state: &State, index: usize) -> Option<String> {
    let sheet = &state.sheets[index];
    if sheet.fault.is_some() {
        return None;
    }
    let coins = state.purse(index);
    let worth = state.rules.set.coinage.show(sheet.worth);
    if coins.is_empty() {
        Some(format!("Worth {worth} in all."))
    } else {
        Some(format!("Coins: {coins}. Worth {worth} in all."))
    }
}
