//! The command that a single key or tap stands for, which depends on how things are now.

use super::carrier::HIDDEN;
use super::item::Position;
use crate::command::{Command, Count};
use crate::model::{Carrier, Id, Item};
use crate::parse::{Setting, Target};
use crate::rules::{attunement, names};
use crate::state::State;

/// Drops one carrier's packs, or everyone's; or picks them up if none is left to drop.
pub fn toggle_packs(state: &State, only: Option<usize>) -> Command {
    let carriers: Vec<usize> = match only {
        Some(index) => vec![index],
        None => state.present().collect(),
    };
    let path = only.map(|index| Target::from(state.party.carriers[index].id));
    let has_pack = |dropped| {
        let mut packs = carriers.iter().map(|&one| state.load(one).packs(dropped));
        packs.any(|packs| packs.is_ok_and(|packs| !packs.is_empty()))
    };
    drop_or_pick_up(path, true, has_pack(true) && !has_pack(false))
}

/// Lights or douses `item` if it is a light, and otherwise whichever light the carrier would reach for.
pub fn toggle_light(state: &State, carrier: usize, item: Option<Id>) -> Command {
    let load = state.load(carrier);
    let mut path = load.carrier.id.into();
    let mut is_lit = state.sheets[carrier].light.is_some();
    if let Some(row) = item.and_then(|id| load.row_of(id))
        && let Ok(Some(_)) = load.burn_seconds(row)
    {
        path = load.rows[row].item.id.into();
        is_lit = load.rows[row].item.lit;
    }
    if is_lit {
        Command::Douse { path }
    } else {
        Command::Light { path }
    }
}

pub fn toggle_dropped(item: &Item, owner: &Carrier) -> Command {
    drop_or_pick_up(Some(item.id.into()), false, owner.is_dropped(item.id))
}

fn drop_or_pick_up(path: Option<Target>, packs: bool, is_dropped: bool) -> Command {
    let count = Count::default();
    match is_dropped {
        true => Command::Pickup { path, packs },
        false => Command::Drop { path, count, packs },
    }
}

pub fn toggle_equipped(item: &Item) -> Command {
    let (path, count) = (item.id.into(), Count::default());
    match Position::new(item) {
        Position::Equipped => Command::Unequip { path },
        Position::Loose | Position::Dropped => Command::Equip { path, count },
    }
}

/// `None` for an item that needs no attuning.
pub fn toggle_attuned(state: &State, carrier: usize, item: Id) -> Option<Command> {
    let load = state.load(carrier);
    let is_attuned = attunement(&load, load.row_of(item)?)?;
    Some(Command::Set {
        path: item.into(),
        keys: vec![Setting::new(
            names::ATTUNED,
            if is_attuned { "" } else { "true" },
        )],
    })
}

/// Reveals the carriers if any of them is hidden, and otherwise hides them.
pub fn toggle_hidden(state: &State, who: &[Id]) -> Command {
    let mut carriers = state.party.carriers.iter();
    let is_any_hidden = carriers.any(|carrier| carrier.hidden && who.contains(&carrier.id));
    Command::Set {
        path: Target::Several(who.to_vec()),
        keys: vec![Setting::new(HIDDEN, (!is_any_hidden).to_string())],
    }
}

pub fn remove(path: Target, with_contents: bool) -> Command {
    Command::Remove {
        path,
        count: Count::default(),
        with_contents,
    }
}

/// Unhitches or dismounts a carrier, unless it is on foot already.
pub fn get_off(carrier: &Carrier) -> Option<Command> {
    let who = carrier.riding.as_ref().map(|_| carrier.id.into())?;
    Some(match carrier.is_hitched {
        true => Command::Unhitch { beast: who },
        false => Command::Dismount { who },
    })
}
