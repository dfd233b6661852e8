//! Teams. A hitched beast names its vehicle as a rider names its mount, so `riding` keeps both
//! right through renames and removals.

use super::riding;
use crate::command::count::ALL;
use crate::command::draft::{Draft, ItemAt};
use crate::command::guards::require_up;
use crate::command::people::members;
use crate::model::{Carrier, Figure, Id, Item, Num};
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::rules::{Kind, Load, names};
use crate::text::{listed, same_name, suggest, with_article};

/// `team` is one carrier or several.
pub fn hitch(draft: &mut Draft, team: &Target, vehicle: &Target) -> Result<(), Refusal> {
    let team = match team.several(&draft.party, &draft.rules)? {
        Some(several) => several,
        None => vec![draft.find_carrier(team)?],
    };
    if let Some(&stash) = team.iter().find(|&&one| draft.is_stash(one)) {
        let name = draft.name(stash);
        return Err(format!("{name} is no beast, and draws nothing. Name the beast first.").into());
    }
    let spot = match item_called(draft, vehicle) {
        Some(item) => draft.find(&item.into())?,
        None => draft.find(vehicle)?,
    };
    let vehicle = match ItemAt::from_spot(spot) {
        Some(item) => make_vehicle_of(draft, item)?,
        None => spot.carrier,
    };
    require_vehicle(draft, vehicle)?;
    for &beast in &team {
        join_team(draft, beast, vehicle)?;
    }
    let names = listed(team.into_iter().map(|beast| draft.name(beast)), "and");
    draft.say(format!("Hitched {names} to {}.", draft.name(vehicle)));
    Ok(())
}

fn join_team(draft: &mut Draft, beast: usize, vehicle: usize) -> Result<(), Refusal> {
    let name = draft.name(beast);
    require_able_to_draw(draft, beast, vehicle)?;
    require_up(draft, beast)?;
    riding::require_together(draft, beast, vehicle)?;
    let vehicle_name = draft.name(vehicle);
    if let Some(host) = draft.party.mount_of(beast) {
        if !draft.carrier(beast).is_hitched {
            let host = draft.name(host);
            return Err(format!("{name} is riding in or on {host}. Dismount first.").into());
        }
        if host == vehicle {
            return Err(format!("{name} draws {vehicle_name} already.").into());
        }
    }

    let carrier = draft.carrier_mut(beast);
    carrier.set_on_foot();
    carrier.riding = Some(vehicle_name);
    carrier.is_hitched = true;
    require_room_in_team(draft, vehicle, beast)
}

fn require_able_to_draw(draft: &Draft, puller: usize, vehicle: usize) -> Result<(), Refusal> {
    let can_draw = |drawn: &Kind| draft.kind(puller).is_some_and(|kind| kind.can_draw(drawn));
    if draft.kind(vehicle).is_some_and(can_draw) {
        return Ok(());
    }
    let cause = format!(
        "{} cannot draw {}.",
        draft.name(puller),
        draft.name(vehicle)
    );
    let kinds = draft.rules.set.kinds.values().filter(|kind| can_draw(kind));
    Err(match listed(kinds.map(|kind| &kind.name), "or").as_str() {
        "" => cause,
        kinds => format!(
            "{cause} {} can draw {}.",
            draft.name(puller),
            with_article(kinds)
        ),
    }
    .into())
}

/// The one item that `target` names and that could become a vehicle, if no carrier has the name.
fn item_called(draft: &Draft, target: &Target) -> Option<Id> {
    let Target::Path(name) = target else {
        return None;
    };
    let items = draft.party.carriers.iter().flat_map(|one| &one.items);
    let mut called = items
        .filter(|item| same_name(&item.name, name) && draft.rules.vehicle_kind(item).is_some());
    let only = called.next().filter(|_| called.next().is_none())?;
    draft.find(target).is_err().then_some(only.id)
}

pub fn unhitch(draft: &mut Draft, who: &Target) -> Result<(), Refusal> {
    let named = draft.find_carrier(who)?;
    let mut beasts = draft.party.team_of(named);
    if draft.carrier(named).is_hitched {
        beasts.push(named);
    }
    let Some(vehicle) = beasts
        .first()
        .and_then(|&one| draft.carrier(one).riding.clone())
    else {
        return Err(format!("{} is not hitched.", draft.name(named)).into());
    };
    for &beast in &beasts {
        draft.carrier_mut(beast).set_on_foot();
    }
    let names = listed(beasts.into_iter().map(|beast| draft.name(beast)), "and");
    draft.say(format!("Unhitched {names} from {vehicle}."));
    Ok(())
}

fn require_vehicle(draft: &Draft, index: usize) -> Result<(), Refusal> {
    if draft.kind(index).is_some_and(|kind| kind.is_drawn) {
        return Ok(());
    }
    let name = draft.name(index);
    if draft.kind(index).is_some_and(|kind| kind.is_crewed) {
        return Err(
            format!("{name} moves by itself, and takes no team. Board it with `mount`.").into(),
        );
    }
    let set = &draft.rules.set;
    let kinds = set.kinds.values().filter(|kind| kind.is_drawn);
    Err(match listed(kinds.map(|kind| &kind.name), "or").as_str() {
        "" => format!("{} has no vehicles. A house rule can add one.", set.name),
        kinds => format!("{name} is no vehicle. Make one with `new`, of the kind {kinds}."),
    }
    .into())
}

fn require_room_in_team(draft: &Draft, vehicle: usize, newest: usize) -> Result<(), Refusal> {
    let load = Load::in_party(&draft.rules, &draft.party, vehicle);
    if let Some(most) = load.figure_named(names::MAX_TEAM)?
        && load.figure_named(names::TEAM_SIZE)? > Some(most)
    {
        let mut team = draft.party.team_of(vehicle);
        team.retain(|&beast| beast != newest);
        return Err(Refusal::new(format!(
            "{} has no place for {} beside {}. Unhitch one first, or use a larger vehicle.",
            load.carrier.name,
            draft.name(newest),
            listed(team.into_iter().map(|beast| draft.name(beast)), "and")
        )));
    }
    Ok(())
}

/// An item that is named as a kind of vehicle becomes one, with what is in it.
fn make_vehicle_of(draft: &mut Draft, at: ItemAt) -> Result<usize, Refusal> {
    let item = draft.item(at)?;
    let Some(kind) = draft.rules.vehicle_kind(item) else {
        let kinds = draft.rules.set.kinds.values().filter(|kind| kind.is_drawn);
        let way_out = suggest(&item.name, kinds.map(|kind| kind.name.as_str()));
        return Err(format!("{} is not named as a vehicle. {way_out}", item.name).into());
    };
    let mut vehicle = Carrier::new(members::unused_name(&draft.party, &item.name), &kind.name);
    let count = if item.count > 1 { 1 } else { ALL };
    let mut item = draft.take(at, count)?;
    vehicle.items = std::mem::take(&mut item.contents);
    let owner = draft.name(at.carrier);
    draft.say(format!("{owner}'s {} is now a vehicle.", item.name));
    if is_plain(&item) {
        vehicle.note = item.note;
    } else {
        draft.say("Its own value and figures stay on a row aboard, which adds no load.");
        vehicle.items.insert(0, as_row_aboard(item));
    }
    members::add_member(draft, vehicle)
}

/// Whether an item has nothing of its own but what a vehicle can have too.
fn is_plain(item: &Item) -> bool {
    item.figures.is_empty()
        && item.tags.is_empty()
        && item.secret.is_empty()
        && item.brought_home == 0
}

/// A vehicle has no value or secret, and cannot be loot, so the item stays as a row of it. The
/// vehicle's own weight is counted already, so the row has none.
fn as_row_aboard(mut item: Item) -> Item {
    item.equipped = false;
    item.dropped = false;
    for field in [names::WEIGHT, names::BULK, names::SLOTS] {
        let own = item
            .figures
            .insert(field.to_string(), Figure::Number(Num::ZERO));
        if let Some(own) = own {
            item.note = format!("{}\nIts own {field} is {own}.", item.note)
                .trim()
                .to_string();
        }
    }
    item
}

/// Whether an item is the row that a vehicle keeps of what it was made from.
pub fn is_the_vehicle(draft: &Draft, at: ItemAt) -> bool {
    draft.item(at).is_ok_and(|item| {
        let is_weightless = item.figures.get(names::WEIGHT) == Some(&Figure::Number(Num::ZERO));
        let kind = draft.rules.vehicle_kind(item).map(|kind| &kind.name);
        is_weightless && kind.is_some() && kind == draft.kind(at.carrier).map(|kind| &kind.name)
    })
}
