//! How much there is of a thing: adding gear, using it up, and correcting a count.

use super::arrive::{self, Manner};
use super::{charges, ground, stacks};
use crate::command::count::{ALL, Count};
use crate::command::draft::{Draft, ItemAt};
use crate::command::fight::ammunition;
use crate::command::money::accounts;
use crate::command::money::ledger::counting_treasure;
use crate::command::treasure::loot;
use crate::model::{Id, Item, Num};
use crate::parse::list::List;
use crate::parse::{Arrival, Spot, Target, set_count};
use crate::refusal::{Cause, Refusal};
use crate::rules::{self, names};
use crate::text::LONGEST_LIST;

pub fn add(
    draft: &mut Draft,
    path: &Target,
    list: &str,
    keys: &[String],
    manner: Manner,
    is_loot: bool,
) -> Result<(), Refusal> {
    let list = List::with_keys(&draft.rules, list, keys)?;
    let mut arrivals = list.arrivals();
    for Arrival { item, inside } in arrivals.iter_mut().filter(|_| is_loot) {
        for one in inside.iter_mut().chain([item]) {
            loot::mark(one, true);
        }
    }
    add_made(draft, path, arrivals, manner)?;
    for item in list
        .items()
        .filter(|item| item.link().is_none() && item.figures.is_empty())
    {
        if draft.typos.len() < LONGEST_LIST
            && let Some(meant) = draft.rules.catalogue.typo(&item.name)
        {
            draft.typos.push((item.id, meant.name().to_string()));
        }
    }
    draft.said.extend(list.notes(&draft.rules));
    Ok(())
}

pub fn add_made(
    draft: &mut Draft,
    path: &Target,
    arrivals: Vec<Arrival>,
    manner: Manner,
) -> Result<(), Refusal> {
    let to = accounts::find_or_open(draft, path)?;
    add_at(draft, to, arrivals, manner)
}

fn add_at(
    draft: &mut Draft,
    to: Spot,
    arrivals: Vec<Arrival>,
    manner: Manner,
) -> Result<(), Refusal> {
    let receipt = counting_treasure(draft, to.carrier, |draft| {
        arrive::receive(draft, to, arrivals, manner)
    })?;
    let who = draft.name(to.carrier);
    draft.say(format!("Added to {who}: {}.", receipt.describe(draft)));
    ground::remark_on_putting(draft, to);
    Ok(())
}

/// Puts the catalogue's entry in the place of an item whose name was a typo for it.
pub fn correct(draft: &mut Draft, path: &Target, entry: &str) -> Result<(), Refusal> {
    let at = draft.find_item(path, |_| true)?;
    let typo = counting_treasure(draft, at.carrier, |draft| draft.take(at, ALL))?;
    let list = match typo.count {
        1 => entry.to_string(),
        count => format!("{count} × {entry}"),
    };
    let mut arrivals = List::one(&draft.rules, &list)?.arrivals();
    for Arrival { item, .. } in &mut arrivals {
        loot::mark(item, rules::is_loot(&typo));
        item.secret = typo.secret.clone();
        item.brought_home = typo.brought_home;
    }
    add_at(draft, Spot::on(at.carrier), arrivals, Manner::Usual)
}

pub fn use_up(draft: &mut Draft, path: &Target, count: Count) -> Result<(), Refusal> {
    // A count is of uses or charges, where a thing has those, and else of pieces.
    if let Some(rows) = stacks::draw_on(draft, path, Count::default(), ALL, None)?
        && let (first, _) = rows[0]
        && draft.ask(first, |load, row| Ok(rules::charges(load, row).is_some()))?
    {
        if draft.ask(first, |load, row| Ok(load.uses(row).is_none()))? {
            return use_from(draft, first, count);
        }
        offer_healing(draft, first, count)?;
        let rows: Vec<ItemAt> = rows.into_iter().map(|(at, _)| at).collect();
        return charges::spend_uses(draft, &rows, count.at_least_one()?.unwrap_or(1));
    }
    if let Some(rows) = stacks::draw_on(draft, path, count, 1, None)? {
        return rows
            .into_iter()
            .try_for_each(|(at, count)| use_from(draft, at, count.into()));
    }
    let at = ground::find_at_hand(draft, path, |item| item.count > 0 && !item.lit)?;
    use_from(draft, at, count)
}

/// Refuses, unless it is overruled, to use up what is meant to last.
fn require_expendable(draft: &Draft, at: ItemAt) -> Result<(), Refusal> {
    let item = draft.item(at)?;
    if draft.force || item.count == 0 {
        return Ok(());
    }
    let why = draft.ask(at, |load, row| {
        let is = |tag| load.is(row, tag);
        let is_durable = is(names::WAR_GEAR)?
            || is(names::TACK)?
            || is(names::REFILLABLE)?
            || load.is_container(row)?;
        let is_spent = is(names::AMMUNITION)? || is(names::CONSUMABLE)? || load.is_supply(row);
        Ok(if is(names::LASTING)? {
            Some("has no `charges` set, so using it would use it up")
        } else if is_durable && !is_spent {
            Some("is not a thing to use up: it would be gone for good")
        } else {
            None
        })
    })?;
    match why {
        Some(why) => Err(Refusal::new(format!("{} {why}.", item.name)).overrulable()),
        None => Ok(()),
    }
}

fn use_from(draft: &mut Draft, at: ItemAt, count: Count) -> Result<(), Refusal> {
    if let Some(charges) = draft.ask(at, |load, row| Ok(rules::charges(load, row)))?
        && draft.item(at)?.count > 0
    {
        let remark = ground::remark_on_taking(draft, at);
        offer_healing(draft, at, count)?;
        charges::spend(draft, at, charges, count)?;
        draft.said.extend(remark);
        remark_if_fallen(draft, at.carrier);
        return Ok(());
    }
    require_expendable(draft, at)?;
    offer_healing(draft, at, count)?;
    let count = draft.pieces(at, count, 1)?;
    let who = draft.name(at.carrier);
    let item = draft.item_mut(at)?;
    let name = item.name.clone();
    if count == 0 {
        return Err(Refusal::because(
            Cause::NotEnough,
            format!("{who} has no {name} left. Add or buy more."),
        ));
    }
    set_count(item, item.count - count)?;

    let used = item.pieces(count);
    let left = Num::from(item.count);
    let is_dropped = item.dropped;
    draft.say(format!("{who} used {used}; {left} left."));
    if is_dropped {
        draft.say("It was on the ground, where it had been dropped.");
    } else if let Some(remark) = ground::remark_on_taking(draft, at) {
        draft.say(remark);
    }
    draft.carrier_mut(at.carrier).ledger.use_up(&name, count);
    ammunition::note_shots(draft, at, count)?;
    remark_if_fallen(draft, at.carrier);
    Ok(())
}

/// The dice are for one piece or one charge, so they are not offered for several at once.
fn offer_healing(draft: &mut Draft, at: ItemAt, count: Count) -> Result<(), Refusal> {
    if let Some(dice) = draft.ask(at, |load, row| Ok(rules::dice(load, row, names::HEALS)))?
        && count.at_least_one()?.unwrap_or(1) == 1
    {
        draft.healing = Some((draft.carrier(at.carrier).id, dice));
    }
    Ok(())
}

/// A fallen carrier gets a remark and no refusal, since a friend may be acting for them.
fn remark_if_fallen(draft: &mut Draft, carrier: usize) {
    let vitality = draft.vitality(carrier);
    if vitality.is_fallen() {
        draft.say(format!("{} is {}.", draft.name(carrier), vitality.word()));
    }
}

pub fn adjust(draft: &mut Draft, path: &Target, by: i64) -> Result<(), Refusal> {
    let at = draft.find_item(path, |_| true)?;
    let item = draft.item(at)?;
    if by > 0 && item.count > 0 && draft.ask(at, |load, row| load.is_container(row))? {
        // Another container is a new one, which finds a place of its own.
        let another = Item {
            id: Id::fresh(),
            count: by.unsigned_abs(),
            brought_home: 0,
            contents: Vec::new(),
            ..item.clone()
        };
        return add_at(
            draft,
            Spot::on(at.carrier),
            vec![another.into()],
            Manner::Usual,
        );
    }
    counting_treasure(draft, at.carrier, |draft| recount(draft, at, by))
}

fn recount(draft: &mut Draft, at: ItemAt, by: i64) -> Result<(), Refusal> {
    let before = draft.item(at)?.count;
    if by < 0 {
        let fewer = draft.pieces(at, by.unsigned_abs().into(), 0)?;
        set_count(draft.item_mut(at)?, before - fewer)?;
    } else {
        draft.item_mut(at)?.count = before.saturating_add(by.unsigned_abs());
        ammunition::take_back_shots(draft, at, by.unsigned_abs())?;
    }
    let item = draft.item(at)?;
    draft.say(format!(
        "{}'s {}: {} → {}.",
        draft.name(at.carrier),
        item.name,
        Num::from(before),
        Num::from(item.count)
    ));
    Ok(())
}
