//! Lighting, dousing and burning. How long a thing burns is up to the rules.

use super::supplies::{consume, in_words};
use crate::command::count::Count;
use crate::command::draft::{Draft, ItemAt};
use crate::command::gear::{charges, ground, stacks};
use crate::model::{Clock, Id, Item, span};
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::rules::{Kind, Load, names};

#[derive(Clone, Copy, PartialEq)]
enum Flame {
    Lit,
    Unlit,
}

impl Flame {
    fn new(item: &Item) -> Self {
        if item.lit { Self::Lit } else { Self::Unlit }
    }
}

/// How the rules say that a thing burns.
struct Burner {
    /// How long one piece or one filling burns, or `None` if the thing is not a light.
    seconds: Option<u64>,
    /// Whether the light takes fuel, and is not used up itself.
    refills: bool,
}

impl Burner {
    fn new(draft: &Draft, at: ItemAt) -> Result<Self, Refusal> {
        draft.ask(at, |load, row| {
            Ok(Self {
                seconds: load.burn_seconds(row)?,
                refills: load.is(row, names::REFILLABLE)?,
            })
        })
    }
}

pub fn kindle(draft: &mut Draft, path: &Target) -> Result<(), Refusal> {
    let at = find_light(draft, path, Flame::Unlit)?;
    let who = draft.name(at.carrier);
    let item = draft.item(at)?;
    let name = item.name.clone();
    let seconds_left = item.seconds_left;
    let burner = Burner::new(draft, at)?;
    let Some(when_fresh) = burner.seconds else {
        let cause = format!("{name} is not a light. Give it `burn_minutes` if it should be.");
        return Err(cause.into());
    };
    if item.lit {
        return Err(format!("{who}'s {name} is lit already.").into());
    }
    if let Some(why) = ground::why_not_at_hand(draft, at)? {
        return Err(format!("{who}'s {name} {why}.").into());
    }

    let mut filled = String::new();
    if burner.refills && seconds_left.is_none() {
        let fuel = consume(draft, at.carrier, names::FUEL, 1)?;
        if fuel.is_empty() {
            return Err(Refusal::new(format!(
                "{who}'s {name} is empty, and {who} carries no fuel. Add or hand over some first."
            )));
        }
        filled = format!(", filled with {}", in_words(&fuel));
    }

    let is_taken_in_hand = goes_in_hand(draft, at)?;
    let at = draft.bring_out(at, 1)?;
    let seconds = seconds_left.unwrap_or(when_fresh);
    let item = draft.item_mut(at)?;
    item.lit = true;
    item.seconds_left = Some(seconds);
    if is_taken_in_hand {
        item.equipped = true;
    }
    draft.say(format!(
        "{who} lit {name}{filled}: {} of light.",
        span(seconds)
    ));
    draft.focus = Some(at.id);
    Ok(())
}

/// A light that has a place of its own is left as it is, since that place may be taken.
fn goes_in_hand(draft: &Draft, at: ItemAt) -> Result<bool, Refusal> {
    let has_hands = draft.kind(at.carrier).is_some_and(Kind::has_hands);
    Ok(has_hands && draft.ask(at, |load, row| Ok(load.place(row)?.is_none()))?)
}

pub fn douse(draft: &mut Draft, path: &Target) -> Result<(), Refusal> {
    let at = find_light(draft, path, Flame::Lit)?;
    let who = draft.name(at.carrier);
    let item = draft.item_mut(at)?;
    let name = &item.name;
    if !item.lit {
        return Err(format!("{who}'s {name} is not lit.").into());
    }
    item.lit = false;
    let sentence = match item.seconds_left {
        Some(seconds) => format!("{who} doused {name}, with {} left.", span(seconds)),
        None => format!("{who} doused {name}."),
    };
    draft.say(sentence);
    draft.focus = Some(at.id);
    Ok(())
}

/// The light that a path means. A stub is burnt before a fresh one is begun.
fn find_light(draft: &Draft, path: &Target, flame: Flame) -> Result<ItemAt, Refusal> {
    if let Ok(carrier) = draft.find_carrier(path) {
        return choose_light(draft, carrier, flame);
    }
    let stub = draft.find_item(path, |item| {
        Flame::new(item) == flame && item.seconds_left.is_some()
    });
    if stub.is_ok() {
        return stub;
    }
    if flame == Flame::Unlit
        && let Some(rows) = stacks::draw_on(draft, path, Count::default(), 1, None)?
        && let [(at, _)] = rows[..]
    {
        return Ok(at);
    }
    ground::find_at_hand(draft, path, |item| {
        Flame::new(item) == flame && item.count > 0
    })
}

fn choose_light(draft: &Draft, carrier: usize, flame: Flame) -> Result<ItemAt, Refusal> {
    let load = draft.load(carrier);
    let best = (0..load.rows.len())
        .filter(|&row| is_carried_light(&load, row) && Flame::new(load.rows[row].item) == flame)
        .min_by_key(|&row| {
            let is_fresh = load.rows[row].item.seconds_left.is_none();
            let needs_fuel = load.is(row, names::REFILLABLE) == Ok(true);
            (is_fresh, needs_fuel, load.uses(row))
        });
    let Some(row) = best else {
        let verb = match flame {
            Flame::Lit => "douse",
            Flame::Unlit => "light",
        };
        return Err(format!("{} carries nothing to {verb}.", draft.name(carrier)).into());
    };
    let id = load.rows[row].item.id;
    Ok(ItemAt { carrier, id })
}

fn is_carried_light(load: &Load<'_>, row: usize) -> bool {
    load.rows[row].is_carried() && matches!(load.burn_seconds(row), Ok(Some(_)))
}

/// Puts out the lights that the party would keep filling until it had no fuel left.
pub fn douse_for_the_road(draft: &mut Draft) -> Result<(), Refusal> {
    for carrier in draft.present() {
        let owner = draft.carrier(carrier);
        let lit = owner
            .all_items()
            .filter(|item| item.lit && !owner.is_dropped(item.id));
        for id in lit.map(|item| item.id).collect::<Vec<Id>>() {
            let at = ItemAt { carrier, id };
            let burner = Burner::new(draft, at)?;
            if burner.refills && burner.seconds.is_some() {
                draft.item_mut(at)?.lit = false;
                let (who, name) = (draft.name(carrier), &draft.item(at)?.name);
                draft.say(format!("{who} put out {name} for the road."));
            }
        }
    }
    Ok(())
}

/// Every light burns for `seconds` from the time `from`, even one that is dropped or in a stash.
pub fn burn_all(draft: &mut Draft, from: Clock, seconds: u64) -> Result<(), Refusal> {
    for carrier in 0..draft.party.carriers.len() {
        // What is not the party's is the GM's to look after.
        if draft.is_outsider(carrier) {
            continue;
        }
        let gear = draft.carrier(carrier).all_items();
        let lit: Vec<Id> = gear.filter(|item| item.lit).map(|item| item.id).collect();
        for id in lit {
            burn(draft, ItemAt { carrier, id }, from, seconds)?;
        }
    }
    Ok(())
}

fn burn(draft: &mut Draft, at: ItemAt, from: Clock, seconds: u64) -> Result<(), Refusal> {
    let burner = Burner::new(draft, at)?;
    let who = draft.name(at.carrier);
    let item = draft.item(at)?;
    let name = item.name.clone();
    let Some(mut lasts) = item.seconds_left.or(burner.seconds) else {
        return Ok(());
    };

    // Whoever carries it keeps it filled, for as long as there is fuel.
    if let Some(per_filling) = burner.seconds
        && burner.refills
        && lasts <= seconds
        && !draft.carrier(at.carrier).is_dropped(at.id)
    {
        let fillings = (seconds - lasts) / per_filling + 1;
        let fuel = consume(draft, at.carrier, names::FUEL, fillings)?;
        if !fuel.is_empty() {
            lasts += per_filling * fuel.iter().map(|fuel| fuel.servings).sum::<u64>();
            let fuel = in_words(&fuel);
            draft.say(format!("{who}'s {name} took {fuel}."));
        }
    }

    let item = draft.item_mut(at)?;
    if lasts > seconds {
        item.seconds_left = Some(lasts - seconds);
        return Ok(());
    }
    item.seconds_left = None;
    item.lit = false;
    if !burner.refills && item.contents.is_empty() {
        burn_away(draft, at)?;
    }
    let when = Clock(from.0 + lasts);
    draft.say(format!("{who}'s {name} went out at {when}."));
    Ok(())
}

/// Uses up the piece that was burning, or one use of it.
fn burn_away(draft: &mut Draft, at: ItemAt) -> Result<(), Refusal> {
    if draft.ask(at, |load, row| Ok(load.uses(row)))?.is_some() {
        charges::take_uses(draft, at, 1)?;
        return Ok(());
    }
    let item = draft.item_mut(at)?;
    item.count = item.count.saturating_sub(1);
    item.equipped = false;
    let burnt = item.clone();
    let carrier = draft.carrier_mut(at.carrier);
    carrier.ledger.use_up(&burnt.name, 1);

    // The row stays at zero for restocking only if it was the last of its kind.
    let has_others = carrier
        .all_items()
        .any(|other| other.id != at.id && other.same_thing(&burnt));
    if burnt.count == 0 && has_others {
        draft.take(at, 0)?;
    }
    Ok(())
}
