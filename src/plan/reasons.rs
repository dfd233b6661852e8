//! Why a carrier can go no faster.

use super::puzzle::{Goal, Puzzle};
use crate::rules::{Fault, Load, Pace, Row};

/// The speed, or the band where there are no speeds.
pub fn pace_words(load: &Load<'_>, pace: Pace) -> String {
    match pace {
        Pace::Speed(speed) => load.rules.set.speed_style.write(speed),
        Pace::Band(band) => load
            .bands()
            .ok()
            .and_then(|bands| bands.get(band.0).cloned())
            .unwrap_or_default(),
    }
}

fn state_words(load: &Load<'_>) -> Result<String, Fault> {
    let parts = [
        load.band()?
            .filter(|band| band.index > 0)
            .map(|band| band.name),
        load.speed()?
            .map(|speed| load.rules.set.speed_style.write(speed)),
    ];
    Ok(crate::text::join(parts.into_iter().flatten(), ", "))
}

/// `None` if the unit would meet the goal once rid of all that may move.
pub fn held_back(puzzle: &Puzzle<'_>, unit: usize, goal: Goal) -> Result<Option<String>, Fault> {
    let own = &puzzle.loads[puzzle.units[unit].carrier];
    let name = &own.carrier.name;
    let with = |rows| Load::with_rows(own.rules, own.carrier, rows);
    let bare = with(Vec::new());
    if let Some(pace) = bare.pace()?.filter(|pace| !goal.is_met(Some(*pace))) {
        return Ok(Some(format!(
            "{} is the best that {name} can do, even with nothing to carry.",
            pace_words(&bare, pace)
        )));
    }
    let stripped = puzzle.load(puzzle.units[unit].carrier, &puzzle.stripped());
    if goal.is_met(stripped.pace()?) {
        return Ok(None);
    }
    for (index, row) in stripped
        .rows
        .iter()
        .enumerate()
        .filter(|(_, row)| row.is_carried() && row.parent.is_none())
    {
        let alone = with(vec![Row { end: 1, ..*row }]);
        if !goal.is_met(alone.pace()?) {
            let place = stripped.place(index)?.filter(|_| row.equipped);
            let what = place.map_or_else(
                || row.item.to_string(),
                |place| format!("{} ({})", place.name, row.item),
            );
            return Ok(Some(format!(
                "{name}'s {what} alone means {}.",
                state_words(&alone)?
            )));
        }
    }
    let riders = if stripped.riders.is_empty() {
        ""
    } else {
        ", with the riders,"
    };
    let others = if puzzle.left_alone(&puzzle.empty()).is_empty() {
        ""
    } else {
        ", and what is left alone,"
    };
    let besides = if riders.is_empty() { others } else { riders };
    Ok(Some(format!(
        "What {name} has equipped or must keep{besides} already means {}.",
        state_words(&stripped)?
    )))
}
