//! Putting gear on and taking it off.

use super::ground;
use crate::command::count::{ALL, Count};
use crate::command::draft::{Draft, ItemAt};
use crate::parse::Target;
use crate::refusal::Refusal;

pub fn equip(draft: &mut Draft, path: &Target, count: Count) -> Result<(), Refusal> {
    let at = draft.find_item(path, |item| {
        item.count > 0 && (!item.equipped || item.dropped)
    })?;
    let who = draft.name(at.carrier);
    if draft.is_stash(at.carrier) {
        return Err(format!("{who} is a stash, and equips nothing. Move it to someone.").into());
    }
    let free = free_places(draft, at)?;
    if draft.ask(at, |load, row| Ok(load.rows[row].equipped))? {
        return Err(format!("{who} has {} equipped already.", draft.item(at)?.name).into());
    }
    // With no place free one is equipped all the same, for the hard limits to refuse and explain.
    let count = draft.pieces(at, count, free.max(1))?;
    let remark = ground::remark_on_taking(draft, at);
    let at = draft.bring_out(at, count)?;
    let item = draft.item_mut(at)?;
    item.equipped = true;
    item.dropped = false;

    let sentence = format!("{who} equipped {item}.");
    draft.say(sentence);
    draft.said.extend(remark);
    draft.focus = Some(at.id);
    Ok(())
}

pub fn unequip(draft: &mut Draft, path: &Target) -> Result<(), Refusal> {
    let at = draft.find_item(path, |item| item.equipped)?;
    let who = draft.name(at.carrier);
    let item = draft.item_mut(at)?;
    if !item.equipped {
        return Err(format!("{who} does not have {} equipped.", item.name).into());
    }
    item.equipped = false;

    let sentence = format!("{who} unequipped {item}.");
    draft.say(sentence);
    draft.focus = Some(at.id);
    Ok(())
}

/// How many more pieces can be worn where this item is. Any number, if it has no such place.
pub fn free_places(draft: &Draft, at: ItemAt) -> Result<u64, Refusal> {
    draft.ask(at, |load, row| {
        Ok(load.place(row)?.map_or(ALL, |place| place.free()))
    })
}
