//! Experience, divided by shares.

use super::sharing::{Shareholder, shareholders};
use crate::command::draft::Draft;
use crate::command::people::carriers::set_stat;
use crate::model::Num;
use crate::parse::Setting;
use crate::refusal::Refusal;
use crate::rules::{self, names};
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
        let next_level = load.figure_named(names::NEXT_XP)?;
        let gained = give(draft, carrier, part)?;
        let after = before.plus(gained)?;
        parts.push(match gained == part {
            true => format!("{} {part}", draft.name(carrier)),
            false => format!("{} {gained} ({part} before abilities)", draft.name(carrier)),
        });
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

/// Gives one carrier its part, which its classes share evenly and each add their bonus to. Returns
/// what that comes to.
fn give(draft: &mut Draft, carrier: usize, part: Num) -> Result<Num, Refusal> {
    let load = draft.load(carrier);
    let count = rules::classes_of(&load)?.0.len().max(1);
    let even = part.over((count as u64).into())?;
    let mut gains = Vec::new();
    for class in 0..count {
        gains.push(even.plus(even.times(rules::xp_bonus(&load, class)?)?)?);
    }
    let gained = Num::whole(Num::total(gains.clone())?.floor());
    let whole = load
        .figure_named(names::XP)?
        .unwrap_or_default()
        .plus(gained)?;

    // Only classes that gain unevenly need a count of their own.
    let is_uneven = gains.iter().any(|gain| *gain != gains[0]);
    if is_uneven && draft.rules.set.stat(names::CLASS_XP).is_some() {
        let mut each = rules::experience(&load)?;
        each.resize(count, Num::ZERO);
        let sums = each
            .iter()
            .zip(&gains)
            .map(|(had, gain)| had.floor() + gain.floor());
        set_stat(
            draft,
            carrier,
            &Setting::new(names::CLASS_XP, join(sums, "/")),
        )?;
    }
    set_stat(draft, carrier, &Setting::new(names::XP, whole.exact()))?;
    Ok(gained)
}
