//! Putting gear down, picking it up again, and leaving it behind.

use super::arrive::{self, Manner};
use super::wearing::free_places;
use crate::command::count::{ALL, Count};
use crate::command::draft::{Draft, ItemAt};
use crate::command::guards;
use crate::command::people::carriers;
use crate::command::treasure::ownership;
use crate::model::{Id, Item};
use crate::parse::{Arrival, Spot, Target};
use crate::refusal::{Refusal, Remedy};
use crate::rules::names;
use crate::text::{listed, same_name};

pub fn drop_item(draft: &mut Draft, path: &Target, count: Count) -> Result<(), Refusal> {
    if let Ok(carrier) = draft.find_carrier(path) {
        let cause = format!("Name an item, as in `{}/ITEM`.", draft.name(carrier));
        return Err(Refusal::new(cause).with_remedy(Remedy::DropPacks));
    }
    let at = draft.find_item(path, |item| !item.dropped)?;
    let who = draft.name(at.carrier);
    if draft.carrier(at.carrier).is_dropped(at.id) {
        let name = &draft.item(at)?.name;
        return Err(format!("{who}'s {name} is on the ground already.").into());
    }
    let count = draft.pieces(at, count, ALL)?;
    let at = draft.separate(at, count)?;
    draft.item_mut(at)?.dropped = true;
    draft.say(format!("{who} dropped {}.", draft.item(at)?));
    draft.focus = Some(at.id);
    Ok(())
}

pub fn pick_up(draft: &mut Draft, path: &Target) -> Result<(), Refusal> {
    let at = draft.find_item(path, |item| item.dropped)?;
    let who = draft.name(at.carrier);
    let name = &draft.item(at)?.name;
    let trail = draft.carrier(at.carrier).trail(at.id);
    let Some(outermost) = trail.iter().find(|around| around.dropped) else {
        return Err(format!("{who}'s {name} is not dropped.").into());
    };
    if outermost.id != at.id {
        return Err(Refusal::new(format!(
            "{name} is in the dropped {}. Pick that up, or move {name} out of it.",
            outermost.name
        )));
    }
    guards::require_up(draft, at.carrier)?;
    lift(draft, at)?;
    draft.say(format!("{who} picked up {}.", draft.item(at)?));
    draft.focus = Some(at.id);
    Ok(())
}

/// Picks an item up. It is equipped as before, unless something has taken its place meanwhile.
pub fn lift(draft: &mut Draft, at: ItemAt) -> Result<(), Refusal> {
    let free = free_places(draft, at)?;
    let item = draft.item_mut(at)?;
    item.dropped = false;
    if item.count > free {
        item.equipped = false;
    }
    Ok(())
}

/// Drops the packs of `who`, or of everyone present if nobody is named.
pub fn drop_packs(draft: &mut Draft, who: Option<&Target>) -> Result<(), Refusal> {
    shift_packs(draft, who, PacksGo::Down)
}

/// Picks up the packs of `who`, or of everyone present if nobody is named.
pub fn pick_up_packs(draft: &mut Draft, who: Option<&Target>) -> Result<(), Refusal> {
    shift_packs(draft, who, PacksGo::Up)
}

#[derive(Clone, Copy, PartialEq)]
enum PacksGo {
    Down,
    Up,
}

impl PacksGo {
    fn verb(self) -> &'static str {
        match self {
            Self::Down => "drop",
            Self::Up => "pick up",
        }
    }

    fn past_tense(self) -> &'static str {
        match self {
            Self::Down => "dropped",
            Self::Up => "picked up",
        }
    }
}

fn shift_packs(draft: &mut Draft, who: Option<&Target>, way: PacksGo) -> Result<(), Refusal> {
    let mut carriers = match who {
        Some(who) => vec![draft.find_carrier(who)?],
        None => draft.present(),
    };
    if way == PacksGo::Up && who.is_some() {
        guards::require_up(draft, carriers[0])?;
    } else if way == PacksGo::Up {
        carriers.retain(|&carrier| !draft.vitality(carrier).is_fallen());
    }
    let mut owners = Vec::new();
    let mut packs = Vec::new();
    for &carrier in &carriers {
        let shifted = shift_packs_of(draft, carrier, way)?;
        if !shifted.is_empty() {
            owners.push(draft.name(carrier));
            packs.extend(shifted);
        }
    }

    if owners.is_empty() {
        let cause = match carriers[..] {
            [one] => format!("{} has no pack to {}.", draft.name(one), way.verb()),
            _ => format!("Nobody has a pack to {}.", way.verb()),
        };
        return Err(cause.into());
    }
    let what = if owners.len() == 1 {
        listed(packs, "and")
    } else {
        "their packs".to_string()
    };
    let owners = listed(owners, "and");
    draft.say(format!("{owners} {} {what}.", way.past_tense()));
    Ok(())
}

/// Drops or picks up one carrier's packs, and returns their names.
fn shift_packs_of(draft: &mut Draft, carrier: usize, way: PacksGo) -> Result<Vec<String>, Refusal> {
    let load = draft.load(carrier);
    let are_dropped = way == PacksGo::Up;
    let mut ids = Vec::new();
    let mut names = Vec::new();
    for row in load.packs(are_dropped)? {
        let pack = load.rows[row].item;
        ids.push(pack.id);
        names.push(pack.name.clone());
    }
    for id in ids {
        let at = ItemAt { carrier, id };
        match way {
            PacksGo::Down => draft.item_mut(at)?.dropped = true,
            PacksGo::Up => lift(draft, at)?,
        }
    }
    Ok(names)
}

/// Moves all that those present have dropped into a stash.
pub fn leave(draft: &mut Draft, stash: &str) -> Result<(), Refusal> {
    let mut left = Vec::new();
    let mut owners = Vec::new();
    for carrier in draft.present() {
        let dropped = outermost_dropped(&draft.carrier(carrier).items);
        if !dropped.is_empty() {
            owners.push(draft.name(carrier));
        }
        for id in dropped {
            left.push((carrier, draft.take(ItemAt { carrier, id }, ALL)?));
        }
    }
    if left.is_empty() {
        return Err(Refusal::new(
            "Nobody present has dropped anything, so there is nothing to leave.",
        ));
    }

    let stash = find_or_make_stash(draft, stash)?;
    let what = listed(left.iter().map(|(_, item)| item), "and");
    let mut arrivals = Vec::new();
    for (owner, mut item) in left {
        ownership::change_hands(draft, &mut item, owner, stash, false)?;
        ownership::mark_as_left(&mut item, &draft.name(owner));
        arrivals.push(Arrival::from(item));
    }
    arrive::receive(draft, Spot::on(stash), arrivals, Manner::Loose)?;
    let owners = listed(owners, "and");
    draft.say(format!("{owners} left {what} at {}.", draft.name(stash)));
    Ok(())
}

/// The dropped items that are not inside another dropped item.
fn outermost_dropped(items: &[Item]) -> Vec<Id> {
    let mut dropped = Vec::new();
    for item in items {
        if item.dropped {
            dropped.push(item.id);
        } else {
            dropped.extend(outermost_dropped(&item.contents));
        }
    }
    dropped
}

fn find_or_make_stash(draft: &mut Draft, typed: &str) -> Result<usize, Refusal> {
    let everyone = &draft.party.carriers;
    if let Some(named) = everyone
        .iter()
        .position(|one| same_name(&one.name, typed.trim()))
    {
        if !draft.is_stash(named) || draft.is_shop(named) {
            let name = draft.name(named);
            return Err(format!("{name} is not a stash. Name one, or a new one.").into());
        }
        return Ok(named);
    }
    // The start of a stash's name means that stash. The start of anyone else's is a new name.
    if let Ok(found) = draft.find_carrier(&Target::Path(typed.to_string()))
        && draft.is_home(found)
    {
        return Ok(found);
    }
    carriers::create(draft, typed, names::STASH, &[])
}
