//! Choosing what is in hand.

use std::sync::Arc;

use crate::command::count::Count;
use crate::command::draft::Draft;
use crate::command::gear::wearing;
use crate::model::{Carrier, Party};
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::rules::Load;
use crate::text::listed;

const HANDS: usize = 2;

/// Whatever is named is equipped, if it is not yet. With nothing named, the rules choose again.
pub fn wield(draft: &mut Draft, who: &Target, list: &[String]) -> Result<(), Refusal> {
    let index = draft.find_creature(who)?;
    let (mut names, mut hands) = (Vec::new(), 0);
    for typed in entries(draft, index, list) {
        let path = Target::for_name_on(draft.carrier(index), &typed);
        let at = draft.find_item(&path, |item| item.equipped && !item.dropped)?;
        let name = draft.item(at)?.name.clone();
        let (is_wielded, is_equipped, needs) = draft.ask(at, |load, row| {
            let row = &load.rows[row];
            Ok((row.is_wielded(), row.equipped, row.hands()))
        })?;
        if !is_wielded {
            return Err(format!("{name} is neither a weapon nor a shield.").into());
        }
        if !is_equipped {
            wearing::equip(draft, &at.id.into(), Count::default())?;
        }
        names.push(name);
        hands += needs;
    }
    if hands > HANDS && !draft.force {
        let cause = format!("{} would take {hands} hands.", listed(&names, "and"));
        return Err(Refusal::new(cause).overrulable());
    }
    draft.carrier_mut(index).hands = names;
    let load = draft.load(index);
    let held = load.in_hand().iter().map(|&row| &load.rows[row].item.name);
    let held = Some(listed(held, "and")).filter(|held| !held.is_empty());
    let held = held.unwrap_or_else(|| "no weapon".to_string());
    draft.say(format!("{} has {held} in hand.", draft.name(index)));
    Ok(())
}

/// Each word is a name if it is the whole name of an item. Otherwise the words are one list.
fn entries(draft: &Draft, index: usize, words: &[String]) -> Vec<String> {
    let is_whole = |word: &String| {
        draft
            .carrier(index)
            .all_items()
            .any(|item| item.name == *word)
    };
    if words.iter().all(is_whole) {
        return words.to_vec();
    }
    let list = words.join(" ").replace(" and ", ",");
    let names = list
        .split(',')
        .map(str::trim)
        .filter(|name| !name.is_empty());
    names.map(str::to_string).collect()
}

/// Equipping another weapon or shield makes an earlier choice of hands out of date.
pub fn follow_equipping(draft: &mut Draft, before: &Party) {
    for index in 0..draft.party.carriers.len() {
        let now = &draft.party.carriers[index];
        if now.hands.is_empty() {
            continue;
        }
        let Some(was) = before.position(now.id).map(|was| &before.carriers[was]) else {
            continue;
        };
        if Arc::ptr_eq(was, now) || was.hands != now.hands {
            continue;
        }
        let had = |carrier: &Carrier, name: &str| {
            carrier
                .items
                .iter()
                .any(|item| item.equipped && item.name == name)
        };
        let load = Load::alone(&draft.rules, now);
        let mut arms = load
            .rows
            .iter()
            .filter(|row| row.equipped && row.is_wielded());
        if arms.any(|row| !had(was, &row.item.name)) {
            draft.carrier_mut(index).hands.clear();
        }
    }
}
