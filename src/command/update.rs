//! A newer copy of a character replaces the one in the party. What is the table's and not the
//! player's stays: the GM's secrets, the party's loot, the account, and the place on the road.

use indexmap::IndexMap;

use super::draft::Draft;
use super::import::Delivery;
use crate::model::{Carrier, Figure, Item, Num, walk_mut};
use crate::rules::{Rules, names};
use crate::text::{join, listed, same_name};

/// Takes away the gear, gives the carrier the figures of `sheet`, and returns it as it was.
pub fn clear(
    draft: &mut Draft,
    index: usize,
    sheet: Option<&Carrier>,
    delivery: &Delivery,
) -> Carrier {
    let rules = draft.rules.clone();
    let carrier = draft.carrier_mut(index);
    let earlier = carrier.clone();
    carrier.items.clear();
    let Some(sheet) = sheet else { return earlier };

    // A figure that was typed over the rules' own is out of date, unless the new copy has it too.
    let gives_hit_points = sheet.stats.contains_key(names::MAX_HP);
    carrier.stats.retain(|name, figure| {
        let is_stated = delivery
            .stated
            .iter()
            .any(|(own, number)| own == name && Figure::Number(*number) == *figure);
        let is_a_wound = gives_hit_points && [names::HP, names::TEMP_HP].contains(&name.as_str());
        let is_the_tables = [names::SHARE, names::WAGE].contains(&name.as_str());
        is_the_tables
            || (!delivery.is_whole && !is_a_wound && (is_stated || !rules.set.is_worked_out(name)))
    });
    carrier.stats.extend(sheet.stats.clone());
    // A file that names no race gives the game's first.
    let usual = rules.set.kinds.keys().next();
    if delivery.is_whole || Some(&sheet.kind) != usual {
        (carrier.kind, carrier.like) = (sheet.kind.clone(), sheet.like.clone());
    }
    carrier.hands.clone_from(&sheet.hands);
    carrier.counters.extend(sheet.counters.clone());
    if !sheet.spells.is_empty() || !sheet.spent.is_empty() {
        (carrier.spells, carrier.spent) = (sheet.spells.clone(), sheet.spent.clone());
    }
    for condition in &sheet.conditions {
        carrier
            .conditions
            .retain(|had| !same_name(&had.name, &condition.name));
        carrier.conditions.push(condition.clone());
    }
    if carrier.note.is_empty() {
        carrier.note.clone_from(&sheet.note);
    }
    earlier
}

/// Gives back what stays, once the new gear is there, and says what has changed.
pub fn finish(draft: &mut Draft, index: usize, earlier: &Carrier, source: &str) {
    let rules = draft.rules.clone();
    let carrier = draft.carrier_mut(index);
    let is_coin = |item: &Item| rules.set.coinage.position(&item.name).is_some();
    let had_loot = earlier.all_items().any(is_loot);
    // The party's own record of its loot is the one that counts.
    if had_loot {
        remove_where(&mut carrier.items, &is_loot);
    }
    for old in earlier
        .all_items()
        .filter(|item| is_loot(item) && !is_coin(item))
    {
        let own = earlier
            .all_items()
            .filter(|one| one.name == old.name && !is_loot(one));
        take_off(&mut carrier.items, old, own.map(|one| one.count).sum());
    }
    for old in earlier.all_items().filter(|item| !is_loot(item)) {
        hand_down(carrier, old);
    }
    for old in earlier.all_items().filter(|item| is_loot(item)) {
        let around = earlier
            .container_of(old.id)
            .map(|container| container.name.clone());
        let mut loot = Some(Item {
            contents: Vec::new(),
            ..old.clone()
        });
        for_each(&mut carrier.items, &mut |item| {
            if Some(&item.name) == around.as_ref() {
                item.contents.extend(loot.take());
            }
        });
        carrier.items.extend(loot);
    }

    let changes = [
        stat_changes(earlier, carrier, &rules),
        gear_changes(earlier, carrier),
    ]
    .concat();
    let who = carrier.name.clone();
    draft.say(match changes.is_empty() {
        true => format!("{who} is the same in {source}."),
        false => format!("Updated {who} from {source}: {}.", join(changes, "; ")),
    });
    if had_loot {
        draft.say(format!("The party's loot stays with {who}."));
    }
}

fn is_loot(item: &Item) -> bool {
    item.has_tag(names::LOOT)
}

fn for_each(items: &mut [Item], visit: &mut impl FnMut(&mut Item)) {
    for item in items {
        walk_mut(item, visit);
    }
}

/// What was inside an item that goes takes its place.
fn remove_where(items: &mut Vec<Item>, goes: &impl Fn(&Item) -> bool) {
    for mut item in std::mem::take(items) {
        remove_where(&mut item.contents, goes);
        match goes(&item) {
            true => items.extend(item.contents),
            false => items.push(item),
        }
    }
}

/// A player's sheet lists the loot that they carry. What it has beyond their `own` is that loot.
fn take_off(items: &mut Vec<Item>, loot: &Item, own: u64) {
    let mut listed = 0;
    for_each(items, &mut |item| {
        listed += if same_name(&item.name, &loot.name) {
            item.count
        } else {
            0
        }
    });
    let mut to_take = listed.saturating_sub(own).min(loot.count);
    let mut emptied = Vec::new();
    for_each(items, &mut |item| {
        if to_take > 0 && same_name(&item.name, &loot.name) {
            let taken = to_take.min(item.count);
            (item.count, to_take) = (item.count - taken, to_take - taken);
            emptied.extend((item.count == 0).then_some(item.id));
        }
    });
    remove_where(items, &|item| emptied.contains(&item.id));
}

/// Gives an old item's secret and history to the new one of its name. If there is none, the secret
/// goes to the carrier's own, since keeping the item would show the players that it has one.
fn hand_down(carrier: &mut Carrier, old: &Item) {
    if old.secret.is_empty() && old.brought_home == 0 && old.unfound == 0 {
        return;
    }
    let mut is_handed_down = false;
    let has_one_free = carrier
        .all_items()
        .any(|one| same_name(&one.name, &old.name) && one.secret.is_empty());
    for_each(&mut carrier.items, &mut |item| {
        if !is_handed_down
            && same_name(&item.name, &old.name)
            && (item.secret.is_empty() || !has_one_free)
        {
            for (part, text) in old.secret.parts() {
                item.secret.set(part, text.to_string());
            }
            item.brought_home = old.brought_home.min(item.count);
            item.unfound = old.unfound.min(item.count);
            is_handed_down = true;
        }
    });
    if !is_handed_down && !old.secret.is_empty() {
        let secret = join(old.secret.parts().map(|(_, text)| text), "; ");
        let lines = [
            carrier.secret.clone(),
            format!("{}, no longer carried: {secret}", old.name),
        ];
        carrier.secret = lines.join("\n").trim_start().to_string();
    }
}

fn stat_changes(was: &Carrier, now: &Carrier, rules: &Rules) -> Vec<String> {
    let mut changes =
        Vec::from_iter((was.kind != now.kind).then(|| format!("{} → {}", was.kind, now.kind)));
    for stat in rules.set.stats() {
        let shown = |carrier: &Carrier| {
            carrier
                .stats
                .get(&stat.name)
                .map_or("none".to_string(), Figure::to_string)
        };
        if shown(was) != shown(now) {
            changes.push(format!(
                "{} {} → {}",
                stat.label.to_lowercase(),
                shown(was),
                shown(now)
            ));
        }
    }
    changes
}

fn gear_changes(was: &Carrier, now: &Carrier) -> Vec<String> {
    let mut counts: IndexMap<&str, [u64; 2]> = IndexMap::new();
    for (side, carrier) in [was, now].into_iter().enumerate() {
        for item in carrier.all_items() {
            let count = &mut counts.entry(&item.name).or_default()[side];
            *count = count.saturating_add(item.count);
        }
    }
    let (mut changes, mut new, mut gone) = (Vec::new(), Vec::new(), Vec::new());
    for (name, [before, after]) in counts {
        match (before, after) {
            _ if before == after => {}
            (0, _) => new.push(Item::new(name, after)),
            (_, 0) => gone.push(Item::new(name, before)),
            _ => changes.push(format!(
                "{name} {} → {}",
                Num::from(before),
                Num::from(after)
            )),
        }
    }
    for (word, items) in [("new", new), ("gone", gone)] {
        if !items.is_empty() {
            changes.push(format!("{word}: {}", listed(items, "and")));
        }
    }
    changes
}
