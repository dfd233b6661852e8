//! Loot: what is the party's, whoever carries it, until it is brought home.

use crate::command::count::ALL;
use crate::command::draft::{Draft, ItemAt};
use crate::command::gear::arrive::{self, Manner};
use crate::command::gear::charges;
use crate::command::money::ledger::book_found;
use crate::command::road::hitching;
use crate::model::{Id, Item, Num, walk};
use crate::parse::{Arrival, Spot, Target};
use crate::refusal::Refusal;
use crate::rules::{is_loot, names};
use crate::text::listed;

/// Marks an item and all its contents as loot, or as not loot.
pub fn mark(item: &mut Item, is_loot: bool) {
    item.set_tag(names::LOOT, is_loot);
    for inner in &mut item.contents {
        mark(inner, is_loot);
    }
}

pub fn toggle(draft: &mut Draft, path: &Target) -> Result<(), Refusal> {
    let at = draft.find_item(path, |item| item.count > 0)?;
    let who = draft.name(at.carrier);
    let item = draft.item_mut(at)?;
    mark(item, !is_loot(item));
    let sentence = if is_loot(item) {
        format!("{item} is the party's loot, carried by {who}.")
    } else {
        format!("{item} is {who}'s own.")
    };
    draft.say(sentence);
    draft.focus = Some(at.id);
    Ok(())
}

pub fn unload(draft: &mut Draft, stash: &Target) -> Result<(), Refusal> {
    let stash = draft.find_carrier(stash)?;
    let name = draft.name(stash);
    if !draft.is_home(stash) {
        let cause = format!(
            "{name} is not a stash of the party's. Name one, or make one with `new NAME stash`."
        );
        return Err(cause.into());
    }
    let mut loot = Vec::new();
    let mut bearers = Vec::new();
    // Loot that was moved here by hand has not been counted yet.
    let lying_there = take_loot(draft, stash)?;
    for carrier in draft.present() {
        let taken = take_loot(draft, carrier)?;
        if !taken.is_empty() {
            bearers.push(draft.name(carrier));
        }
        loot.extend(taken);
    }
    loot.extend(lying_there);
    if loot.is_empty() {
        return Err(Refusal::new(
            "Nobody here carries loot. A haul is loot, and so is whatever is tagged so.",
        ));
    }

    let mut value = Num::ZERO;
    let mut counted = Num::ZERO;
    for (_, item) in &mut loot {
        charges::end_attunement(item);
        book_found(draft, stash, item)?;
        value = value.plus(worth_of(draft, item, |item| item.count)?)?;
        counted = counted.plus(bring_home(draft, stash, item)?)?;
    }
    let mut things = Vec::new();
    let mut arrivals = Vec::new();
    for (vehicle, item) in loot {
        things.extend(walk(std::slice::from_ref(&item)).map(|(_, item)| item.to_string()));
        match vehicle {
            Some(vehicle) => draft.put(Spot::on(vehicle), item)?,
            None => arrivals.push(Arrival::from(item)),
        }
    }
    draft
        .detail
        .push(format!("That was {}.", listed(things, "and")));
    arrive::receive(draft, Spot::on(stash), arrivals, Manner::Loose)?;

    let rules = draft.rules.clone();
    let show = |worth| rules.set.coinage.show(worth);
    draft.say(match listed(bearers, "and").as_str() {
        "" => format!("{} of loot is home, in {name}.", show(value)),
        bearers => format!("{bearers} brought home {} of loot, to {name}.", show(value)),
    });
    if counted < value {
        let before = show(value.minus(counted)?);
        draft.say(format!("{before} of it had been brought home before."));
    }
    remark_on_the_rest(draft);
    draft.focus = None;
    Ok(())
}

/// What is the carrier's own stays with it, even if it was inside some loot. A vehicle that is
/// itself loot comes with its position, since it is brought home without being unloaded.
fn take_loot(draft: &mut Draft, carrier: usize) -> Result<Vec<(Option<usize>, Item)>, Refusal> {
    let mut taken = Vec::new();
    let mut own = Vec::new();
    for id in outermost_loot(&draft.carrier(carrier).items) {
        let at = ItemAt { carrier, id };
        let vehicle = hitching::is_the_vehicle(draft, at).then_some(carrier);
        let mut item = draft.take(at, ALL)?;
        let mut inner_loot = Vec::new();
        take_out_own(&mut item.contents, &mut own, &mut inner_loot);
        taken.push((vehicle, item));
        taken.extend(inner_loot.into_iter().map(|inner| (None, inner)));
    }
    if !own.is_empty() {
        let arrivals = own.into_iter().map(Arrival::from).collect();
        arrive::receive(draft, Spot::on(carrier), arrivals, Manner::Packed)?;
    }
    Ok(taken)
}

fn outermost_loot(items: &[Item]) -> Vec<Id> {
    let mut ids = Vec::new();
    for item in items.iter().filter(|item| !item.dropped && item.count > 0) {
        if is_loot(item) {
            ids.push(item.id);
        } else if !item.has_tag(names::BANKED) {
            ids.extend(outermost_loot(&item.contents));
        }
    }
    ids
}

/// Takes all that is not loot out of the `contents` of some loot, and any loot out of that.
fn take_out_own(contents: &mut Vec<Item>, own: &mut Vec<Item>, loot: &mut Vec<Item>) {
    for item in contents.iter_mut().filter(|item| is_loot(item)) {
        take_out_own(&mut item.contents, own, loot);
    }
    let not_loot: Vec<Item> = contents.extract_if(.., |item| !is_loot(item)).collect();
    for mut item in not_loot {
        free_loot(&mut item.contents, own, loot);
        own.push(item);
    }
}

/// Takes the loot out of the `contents` of something that is the carrier's own.
fn free_loot(contents: &mut Vec<Item>, own: &mut Vec<Item>, loot: &mut Vec<Item>) {
    let inside: Vec<Item> = contents.extract_if(.., |item| is_loot(item)).collect();
    for mut item in inside {
        take_out_own(&mut item.contents, own, loot);
        loot.push(item);
    }
    for item in contents {
        free_loot(&mut item.contents, own, loot);
    }
}

fn remark_on_the_rest(draft: &mut Draft) {
    let mut holders = Vec::new();
    for (index, carrier) in draft.party.carriers.iter().enumerate() {
        if !draft.is_stash(index)
            && !draft.is_outsider(index)
            && carrier.all_items().any(|one| is_loot(one) && one.count > 0)
        {
            let why = if carrier.away { "away" } else { "dropped" };
            holders.push(format!("{} ({why})", carrier.name));
        }
    }
    if !holders.is_empty() {
        draft.say(format!("Loot is still with {}.", listed(holders, "and")));
    }
}

/// The worth of so many `pieces` of an item and of each thing in it.
fn worth_of(draft: &Draft, item: &Item, pieces: fn(&Item) -> u64) -> Result<Num, Refusal> {
    draft.rules.describe(item, |load| {
        let mut total = Num::ZERO;
        for (index, row) in load.rows.iter().enumerate() {
            let each = load.worth(index)?.unwrap_or_default();
            total = total.plus(each.times(pieces(row.item).into())?)?;
        }
        Ok(total)
    })
}

/// Makes whatever is loot in an item the party's treasure at `stash`, and returns the worth of the
/// pieces that had not been brought home before. Only those earn experience.
pub fn bring_home(draft: &mut Draft, stash: usize, item: &mut Item) -> Result<Num, Refusal> {
    let new_pieces = |item: &Item| match is_loot(item) {
        true => item.count.saturating_sub(item.brought_home),
        false => 0,
    };
    let worth = worth_of(draft, item, new_pieces)?;
    book_home(draft, stash, worth)?;
    mark_as_home(item);
    Ok(worth)
}

fn mark_as_home(item: &mut Item) {
    if is_loot(item) {
        item.set_tag(names::LOOT, false);
        item.brought_home = item.count;
    }
    item.contents.iter_mut().for_each(mark_as_home);
}

/// Adds to the treasure that has earned no experience yet, and to the carrier's part of the ledger.
pub fn book_home(draft: &mut Draft, carrier: usize, worth: Num) -> Result<(), Refusal> {
    if worth.is_zero() {
        return Ok(());
    }
    let settings = &mut draft.party.settings;
    settings.unawarded = settings.unawarded.plus(worth)?;
    let ledger = &mut draft.carrier_mut(carrier).ledger;
    ledger.home = ledger.home.plus(worth)?;
    Ok(())
}

/// Runs a step that may give an item another value. Pieces that have been brought home earn the
/// difference, wherever they are now.
pub fn revaluing<T>(
    draft: &mut Draft,
    at: ItemAt,
    step: impl FnOnce(&mut Draft) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let each = |draft: &Draft| draft.ask(at, |load, row| load.worth(row));
    let before = each(draft);
    let result = step(draft)?;
    // An item with a mistake in it must stay editable, or the mistake could not be mended.
    if let (Ok(before), Ok(after)) = (before, each(draft)) {
        let item = draft.item(at)?;
        let pieces = item.brought_home.min(item.count);
        let gain = after
            .unwrap_or_default()
            .minus(before.unwrap_or_default())?;
        book_home(draft, at.carrier, gain.times(pieces.into())?)?;
    }
    Ok(result)
}
