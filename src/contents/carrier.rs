//! The words and sentences that describe one carrier.

use super::shops;
use crate::rules::{Tense, names};
use crate::state::State;
use crate::text::listed;

/// This word marks a carrier that the players do not know of, and is the key that makes it so.
pub const HIDDEN: &str = "hidden";
/// This is the key for a carrier's note that only the GM sees.
pub const SECRET: &str = "secret";
/// This stands in place of a standing foe's gear in the players' view.
pub const UNSEEN_GEAR: &str = "Its gear shows once it is down or dead.";

/// Returns the name for a list that has nothing else to say that the carrier is hidden.
pub fn marked_name(state: &State, index: usize) -> String {
    match state.is_hidden(index) {
        true => format!("{} ({HIDDEN})", state.name(index)),
        false => state.name(index).to_string(),
    }
}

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
    parts.extend(carrier.glimpse.map(|glimpse| glimpse.word().to_string()));
    parts.extend(details.next());
    if let Some(points) = &sheet.hit_points {
        parts.push(format!("{points} hp"));
    }
    parts.extend(details);
    parts
}

/// Says that the carrier is hidden, away or riding. It is empty for one who is present and on foot.
pub fn whereabouts(state: &State, index: usize) -> Vec<String> {
    let away = state.party.carriers[index].away.then(|| "away".to_string());
    let hidden = state.is_hidden(index).then(|| HIDDEN.to_string());
    [hidden, away, riding(state, index)]
        .into_iter()
        .flatten()
        .collect()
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
    // The title has a foe's glimpse already.
    headline.extend(sheet.headline().filter(|_| state.glimpse(index).is_none()));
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
    lines.extend(notes(state, index));
    lines.retain(|line| !line.is_empty());
    lines
}

/// Returns the lines of the note, and then the secret.
pub fn notes(state: &State, index: usize) -> Vec<String> {
    let note = state.party.carriers[index].note.lines().map(String::from);
    note.chain(secret(state, index)).collect()
}

/// Words the secret as one line. Only the GM's view has any.
pub fn secret(state: &State, index: usize) -> Option<String> {
    let secret = &state.party.carriers[index].secret;
    (!secret.is_empty()).then(|| format!("GM: {}", secret.replace('\n', " ")))
}

/// Returns the rules' remarks on the load, what dropping packs would do, and what is unweighed.
pub fn remarks(state: &State, index: usize) -> Vec<String> {
    let sheet = &state.sheets[index];
    let mut remarks = sheet.remarks.clone();
    remarks.extend(state.listing(index).advice.clone());
    remarks.extend(sheet.unweighed_note());
    remarks.extend(banked(state, index));
    remarks.extend(company(state, index));
    remarks
}

/// Returns a sentence for each account that it has.
pub fn banked(state: &State, index: usize) -> Vec<String> {
    let sentence = |(stash, worth)| {
        let worth = state.rules.set.coinage.show(worth);
        format!("Banked at {}: {worth}.", state.name(stash))
    };
    state.accounts(index).into_iter().map(sentence).collect()
}

/// Says who draws it, whom it carries, a shop's terms, what it is owed, and its conditions.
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
    if state.is_shop(index) {
        sentences.push(shops::terms(state, index));
    }
    if !sheet.owed.is_zero() {
        sentences.push(format!(
            "Owed {}.",
            state.rules.set.coinage.show(sheet.owed)
        ));
    }
    // What is less than the smallest coin is only waiting to add up.
    let coinage = &state.rules.set.coinage;
    let stats = &state.party.carriers[index].stats;
    let debt = if stats.contains_key(names::UPKEEP_OWED) {
        state.load(index).upkeep_owed().unwrap_or_default()
    } else {
        Default::default()
    };
    if coinage
        .to_smallest(debt)
        .is_ok_and(|coins| coins.floor() > 0)
    {
        sentences.push(format!("Owes {} for upkeep.", coinage.show(debt)));
    }
    let conditions = state.party.carriers[index].conditions.iter();
    sentences.extend(conditions.map(|condition| condition.with_time() + "."));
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
    if sheet.fault.is_some() || state.is_gear_unseen(index) {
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
