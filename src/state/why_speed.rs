//! Why a carrier has the speed that it has, and what follows from that.

use super::State;
use crate::rules::{Tense, explain};
use crate::text::capitalised;

pub fn why(state: &State, index: usize) -> Vec<String> {
    let sheet = &state.sheets[index];
    let headline = sheet.headline();
    let headline = headline.as_deref().unwrap_or("no encumbrance or speed");
    let mut lines = vec![format!("{}: {headline}", state.name(index))];
    if state.glimpse(index).is_some() {
        lines.push("Only the GM's view shows a foe's stats.".to_string());
        return lines;
    }
    lines.extend(sheet.remarks.iter().cloned());
    lines.extend(state.listing(index).advice.clone());
    lines.extend(consequences(state, index));
    match &sheet.error {
        Some(error) => lines.push(error.clone()),
        None => match explain(state.load(index)) {
            Ok(explanation) => lines.extend(explanation),
            Err(fault) => lines.push(fault.to_string()),
        },
    }
    lines
}

/// Returns what follows from the band and the speed, and what stands in their way.
fn consequences(state: &State, index: usize) -> Vec<String> {
    let sheet = &state.sheets[index];
    let name = state.name(index);
    let mut lines = Vec::new();
    if sheet.vitality.is_fallen() {
        lines.push(format!(
            "{name} is {}, and so does not move.",
            sheet.vitality.word()
        ));
    }
    for parts in [&sheet.effects, &sheet.rates] {
        if !parts.is_empty() {
            lines.push(capitalised(&parts.join(" · ")));
        }
    }
    for breach in &sheet.breaches {
        lines.push(breach.sentence(name, Tense::Present));
    }
    if let Some(note) = sheet.unweighed_note() {
        lines.push(format!("{note} What is marked ? is left out of the sum."));
    }
    if let Some(mount) = state.party.mount_of(index) {
        let is_hitched = state.party.carriers[index].is_hitched;
        let verb = if is_hitched { "draws" } else { "rides" };
        if !state.is_parked(mount) {
            let mount = state.name(mount);
            lines.push(format!(
                "{name} {verb} {mount}, whose speed counts for the party."
            ));
        }
    }
    if sheet.is_vehicle && sheet.is_parked {
        let lack = state.moved_by(index);
        lines.push(format!("{name} has no {lack}, and so stays where it is."));
    }
    if let Some(note) = state.lost_mount_note(index) {
        lines.push(note);
    }
    lines
}
