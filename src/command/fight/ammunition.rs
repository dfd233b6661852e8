//! Shooting and throwing, and getting some of it back.

use crate::command::count::Count;
use crate::command::draft::{Draft, ItemAt};
use crate::command::gear::arrive::{self, Manner};
use crate::command::gear::{dropping, items};
use crate::command::guards;
use crate::model::{Id, Item, pieces};
use crate::parse::{Spot, Target};
use crate::refusal::{Cause, Refusal};
use crate::rules::{Attack, Grip, names};
use crate::text::listed;

/// Spends one attack's ammunition. A weapon that is thrown lies dropped.
pub fn spend(draft: &mut Draft, index: usize, attack: &Attack) -> Result<(), Refusal> {
    let Some(shot) = &attack.ammunition else {
        return Ok(());
    };
    let Some(id) = shot.next else {
        let verb = if attack.grip == Grip::Thrown {
            "throw"
        } else {
            "shoot"
        };
        // The attack may have the weapon's true name, which the refusal must not tell.
        let weapon = draft
            .carrier(index)
            .item(attack.weapon)
            .filter(|_| attack.grip == Grip::Thrown);
        let name = weapon.map_or(&shot.name, |weapon| &weapon.name);
        let message = format!("{} has no {name} to {verb}.", draft.name(index));
        return Err(Refusal::because(Cause::NotEnough, message));
    };
    let before = draft.said.len();
    match attack.grip {
        Grip::Thrown => dropping::drop_item(draft, &id.into(), Count::from(1))?,
        Grip::Held | Grip::BothHands => items::use_up(draft, &id.into(), Count::default())?,
    }
    draft.said.truncate(before);
    draft.focus = None;
    draft.say(format!(
        "{} × {} left.",
        shot.left - shot.others - 1,
        shot.name
    ));
    Ok(())
}

/// Keeps count of ammunition that is used, where the game has any of it found again.
pub fn note_shots(draft: &mut Draft, at: ItemAt, count: u64) -> Result<(), Refusal> {
    let is_found_again = draft.ask(at, |load, row| {
        Ok(load.is(row, names::AMMUNITION)? && load.field(row, names::RECOVERY)?.is_true())
    })?;
    if is_found_again {
        let name = draft.item(at)?.name.clone();
        let shot = draft.carrier_mut(at.carrier).shot.entry(name).or_default();
        *shot = shot.saturating_add(count);
    }
    Ok(())
}

/// A count that is corrected upwards takes back the shots that were counted by mistake.
pub fn take_back_shots(draft: &mut Draft, at: ItemAt, count: u64) -> Result<(), Refusal> {
    let name = draft.item(at)?.name.clone();
    let shots = &mut draft.carrier_mut(at.carrier).shot;
    if let Some(shot) = shots.get_mut(&name) {
        *shot = shot.saturating_sub(count);
    }
    shots.retain(|_, shot| *shot > 0);
    Ok(())
}

/// With nobody named, it is for everyone present who is up.
pub fn recover(draft: &mut Draft, who: Option<&Target>) -> Result<(), Refusal> {
    let has_found = match who {
        Some(who) => {
            let index = draft.find_carrier(who)?;
            guards::require_up(draft, index)?;
            recover_for(draft, index)?
        }
        None => recover_for_all(draft)?,
    };
    if !has_found {
        draft.say(
            "There is nothing to recover: no weapon lies dropped, and no shot is to be found.",
        );
    }
    Ok(())
}

/// Returns whether there was anything to look for.
pub fn recover_for_all(draft: &mut Draft) -> Result<bool, Refusal> {
    let mut has_found = false;
    for index in draft.present() {
        if draft.is_to_command(index) && !draft.vitality(index).is_fallen() {
            has_found |= recover_for(draft, index)?;
        }
    }
    Ok(has_found)
}

fn recover_for(draft: &mut Draft, carrier: usize) -> Result<bool, Refusal> {
    let load = draft.load(carrier);
    let mut thrown: Vec<Id> = Vec::new();
    for row in load.dropped_weapons()? {
        thrown.push(load.rows[row].item.id);
    }
    let mut found = Vec::new();
    for id in thrown {
        let at = ItemAt { carrier, id };
        dropping::lift(draft, at)?;
        found.push(draft.item(at)?.to_string());
    }
    if !draft.carrier(carrier).shot.is_empty() {
        for (name, shot) in std::mem::take(&mut draft.carrier_mut(carrier).shot) {
            let count = give_back(draft, carrier, &name, shot)?;
            found.push(format!("{count} of {}", pieces(&name, shot)));
        }
    }
    if !found.is_empty() {
        draft.say(format!(
            "{} recovered {}.",
            draft.name(carrier),
            listed(&found, "and")
        ));
    }
    Ok(!found.is_empty())
}

/// Returns how many of those that were `shot` are found. They go back where they came from.
fn give_back(draft: &mut Draft, carrier: usize, name: &str, shot: u64) -> Result<u64, Refusal> {
    let model = draft
        .carrier(carrier)
        .all_items()
        .find(|item| item.name == name)
        .cloned();
    let one = model.clone().unwrap_or_else(|| Item::new(name, 1));
    let share = draft
        .rules
        .amount_of(&one, names::RECOVERY)
        .unwrap_or_default();
    let count = share
        .times(shot.into())?
        .floor()
        .max(0)
        .unsigned_abs()
        .min(shot);
    if count == 0 {
        return Ok(0);
    }
    match model {
        Some(Item { id, .. }) => {
            let stack = draft.item_mut(ItemAt { carrier, id })?;
            stack.count = stack.count.saturating_add(count);
        }
        None => {
            let arrivals = vec![Item::new(name, count).into()];
            arrive::receive(draft, Spot::on(carrier), arrivals, Manner::Usual)?;
        }
    }
    let used = &mut draft.carrier_mut(carrier).ledger.used;
    if let Some(gone) = used.get_mut(name) {
        *gone = gone.saturating_sub(count);
    }
    used.retain(|_, gone| *gone > 0);
    Ok(count)
}
