//! What planners ask of the party before they pose a problem.

use crate::model::Num;
use crate::plan::proposal::Plan;
use crate::refusal::Refusal;
use crate::rules::Pace;
use crate::state::State;
use crate::text::{listed, same_name};

pub fn pace_of(state: &State, carrier: usize) -> Result<Pace, Refusal> {
    let vitality = state.sheets[carrier].vitality;
    if vitality.is_fallen() {
        let name = state.name(carrier);
        let fallen = vitality.word();
        return Err(format!("{name} is {fallen}, and does not move at any load.").into());
    }
    if let Some(pace) = state.sheets[carrier].pace() {
        return Ok(pace);
    }
    require_no_error(state, carrier)?;
    let name = state.name(carrier);
    if state.load(carrier).is_crewed() {
        return Err(format!("{name} has no crew, and so no speed. Put someone aboard.").into());
    }
    if state.sheets[carrier].is_vehicle {
        return Err(format!("{name} has no team, and so no speed. Hitch a beast to it.").into());
    }
    Err(format!("{name} is a stash, and has no speed. Name someone who moves.").into())
}

pub fn require_stash(state: &State, carrier: usize) -> Result<(), Refusal> {
    require_no_error(state, carrier)?;
    if state.can_be_hauled(carrier) {
        return Ok(());
    }
    let name = state.name(carrier);
    if state.is_shop(carrier) {
        return Err(format!("{name} is a shop, so what it has must be bought.").into());
    }
    if state.is_outsider(carrier) {
        return Err(format!(
            "{name} is still standing. Its gear can be hauled once it is down or dead."
        )
        .into());
    }
    if state.load(carrier).is_crewed() {
        return Err(format!("{name} is on the move. Dismount its crew, or name a stash.").into());
    }
    if state.sheets[carrier].is_vehicle {
        return Err(format!("{name} is on the move. Unhitch it, or name a stash.").into());
    }
    Err(format!("{name} is not a stash. Name one, or make one with `new NAME stash`.").into())
}

fn require_no_error(state: &State, carrier: usize) -> Result<(), Refusal> {
    match &state.sheets[carrier].error {
        Some(error) => Err(format!("{}: {error}", state.name(carrier)).into()),
        None => Ok(()),
    }
}

/// Reads a speed or, where the rules have none, one of the carrier's bands.
pub fn asked_pace(state: &State, carrier: usize, typed: &str) -> Result<Pace, Refusal> {
    if state.rules.set.has_speeds() {
        return match typed.parse::<Num>() {
            Ok(speed) if speed >= Num::ZERO => Ok(Pace::Speed(speed)),
            _ => Err(format!("`{typed}` is not a speed. Give a number, 0 or more.").into()),
        };
    }
    let bands = state.load(carrier).bands()?;
    if let Some(band) = bands.iter().position(|band| same_name(band, typed)) {
        return Ok(Pace::band(band));
    }
    let bands = listed(bands, "or");
    Err(format!("These rules have no speeds. Name a band: {bands}.").into())
}

/// Returns those who are up, and whose speed counts and is known. There is at least one.
pub fn walkers(state: &State) -> Result<Vec<usize>, Refusal> {
    let walkers: Vec<usize> = state
        .walkers()
        .filter(|&index| state.sheets[index].pace().is_some())
        .filter(|&index| !state.sheets[index].vitality.is_fallen())
        .collect();
    if walkers.is_empty() {
        return Err(Refusal::new(
            "Nobody is on the move. Add someone, or set `away=false`.",
        ));
    }
    Ok(walkers)
}

/// Says who was left out of a plan for the whole party.
pub fn note_missing(state: &State, plan: &mut Plan) {
    plan.details.extend(state.lying_note());
    let missing = state.missing();
    if !missing.is_empty() {
        let names = listed(missing, "and");
        let note = format!("Planned without {names}, for an error.");
        plan.details.push(note);
    }
}
