//! Experience, divided by shares.

use super::sharing::{Shareholder, shareholders};
use crate::command::draft::Draft;
use crate::command::people::carriers::set_stat;
use crate::model::Num;
use crate::parse::Setting;
use crate::refusal::Refusal;
use crate::rules::names;
use crate::text::{join, listed};

/// Awards experience by shares, with each part rounded down.
pub fn award(draft: &mut Draft, points: Option<i64>, for_treasure: bool) -> Result<(), Refusal> {
    if let Some(points @ ..=0) = points {
        return Err(format!("The award cannot be {points}. Give 1 or more.").into());
    }
    let mut total = Num::whole(points.unwrap_or(0));
    if for_treasure {
        let settings = &mut draft.party.settings;
        let earned = Num::whole(settings.unawarded.floor().max(0));
        settings.unawarded = settings.unawarded.minus(earned)?;
        total = total.plus(earned)?;
    }
    let overpaid = draft.party.settings.unawarded.negated();
    if total.is_zero() && overpaid > Num::ZERO {
        return Err(Refusal::new(format!(
            "Treasure that has earned experience proved to be worth less. New treasure earns none \
             until the {overpaid} xp is made up."
        )));
    }
    if total.is_zero() {
        return Err(Refusal::new(
            "No treasure has been brought home since the last award. `unload` does that.",
        ));
    }

    let holders = shareholders(draft)?;
    let shares = Num::total(holders.iter().map(|holder| holder.share))?;
    let mut parts = Vec::new();
    let mut risen = Vec::new();
    for Shareholder { carrier, share } in holders {
        let part = Num::whole(total.times(share)?.over(shares)?.floor());
        let load = draft.load(carrier);
        let before = load.figure_named(names::XP)?.unwrap_or_default();
        let after = before.plus(part)?;
        let next_level = load.figure_named(names::NEXT_XP)?;
        set_stat(draft, carrier, &Setting::new(names::XP, after.exact()))?;
        parts.push(format!("{} {part}", draft.name(carrier)));
        if next_level.is_some_and(|needed| before < needed && needed <= after) {
            risen.push(draft.name(carrier));
        }
    }
    draft.say(format!("Awarded {total} xp: {}.", join(parts, ", ")));
    if !risen.is_empty() {
        draft.say(format!("Reached the next level: {}.", listed(risen, "and")));
    }
    Ok(())
}
