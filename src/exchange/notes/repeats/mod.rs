//! A sheet may name one thing several times: among the attacks, as equipped, and in its list of gear.

mod doubts;

use std::collections::{HashMap, HashSet};

use crate::exchange::cross_check::{Batch, Headed};
use crate::exchange::finding::{
    Claim, Finding, GearLine, is_armour, is_arms, is_coin, would_be_equipped,
};
use crate::exchange::nouns;
use crate::model::Item;
use crate::notation::{bonus_in, key};
use crate::rules::{Rules, names};
use crate::text::same_name;
use doubts::{
    MAY_BE_REPEATED, doubt_listed_twice, doubt_near_repeats, doubt_second_mentions,
    doubt_sets_of_listed_things,
};

/// Of two lines for one thing, that which is lower here is the repeat.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mention {
    Attack,
    /// It follows a label such as `Weapons`, among the gear.
    Arms,
    Equipped,
    Listed,
}

/// Where a thing is among the batches, their findings, and a finding's gear.
type Place = (usize, usize, usize);

/// The owner, the entry or else the name, and the bonus.
type Identity = (String, String, Option<i64>);

fn identity(line: &GearLine) -> Option<Identity> {
    let item = line.item.as_ref()?;
    // All rings that the catalogue lacks are based on one entry, and are not one ring.
    let entry = item.link().filter(|entry| {
        nouns::names_arms(entry) || entry.contains(" of ") || !item.name.contains(" of ")
    });
    let name = key(entry.unwrap_or(&item.name));
    Some((line.carrier.clone(), name, bonus_in(&item.name)))
}

fn is_a_weapon(rules: &Rules, item: &Item) -> bool {
    is_arms(rules, item) && !is_armour(rules, item) && !nouns::names_a_suit(&item.name)
}

fn mention(finding: &Finding, line: &GearLine) -> Mention {
    match finding.claim {
        Claim::Attack => Mention::Attack,
        _ if line.is_under_equipped => Mention::Equipped,
        Claim::Arms => Mention::Arms,
        _ => Mention::Listed,
    }
}

/// Takes out what only repeats a line of another section, and doubts what may.
pub fn merge(rules: &Rules, batches: &mut [Batch]) {
    let mut all: Vec<(Mention, Place, Identity)> = Vec::new();
    for (b, batch) in batches.iter().enumerate() {
        let findings = batch.findings.iter().enumerate();
        for (f, finding) in findings.filter(|(_, one)| one.doubt.is_none()) {
            for (g, line) in finding.gear.iter().enumerate() {
                all.extend(identity(line).map(|one| (mention(finding, line), (b, f, g), one)));
            }
        }
    }
    // An attack is with one of a thing, so of two such lines the one with a count is kept.
    all.sort_by_key(|&(mention, place @ (b, f, g), _)| {
        let item = batches[b].findings[f].gear[g].item.as_ref();
        let count = item
            .filter(|_| mention == Mention::Attack)
            .map(|item| item.count);
        (std::cmp::Reverse((mention, count)), place)
    });

    let mut firsts: HashMap<Identity, Place> = HashMap::new();
    let mut repeats = Vec::new();
    let mut twice = Vec::new();
    // Each list that arms are picked from, and whether a weapon is among them.
    let mut chosen_from: HashMap<usize, bool> = HashMap::new();
    for (mention, place @ (b, f, g), identity) in all {
        let line = &batches[b].findings[f].gear[g];
        let is_packed = line.parent.is_some() || !line.container.is_empty();
        let Some(&(first_b, first_f, first_g)) = firsts.get(&identity).filter(|_| !is_packed)
        else {
            // What is in a container is another than the one in hand, but an attack may be with it.
            if !is_packed || !line.item.as_ref().is_some_and(|item| is_coin(rules, item)) {
                firsts.entry(identity).or_insert(place);
            }
            continue;
        };
        let first = &batches[first_b].findings[first_f].gear[first_g];
        let is_first_packed = first.parent.is_some() || !first.container.is_empty();
        let is_apart = batches[first_b].section != batches[b].section && !is_first_packed;
        let is_alike = first.item.as_ref().zip(line.item.as_ref());
        let is_alike = is_alike.is_some_and(|(one, other)| {
            same_name(&one.name, &other.name) && (one.count == other.count || other.count == 1)
        });
        let is_alone =
            batches[b].findings[f].gear.len() == 1 || batches[b].findings[f].claim == Claim::Money;
        let are_labelled = [(b, f), (first_b, first_f)].into_iter().all(|(b, f)| {
            batches[b].heading == Headed::Otherwise
                && !batches[b].is_table
                && batches[b].findings[f].claim == Claim::Gear
        });
        let have_own_names = first.item.iter().zip(&line.item).any(|(one, other)| {
            one.like.is_some() && other.like.is_some() && !same_name(&one.name, &other.name)
        });
        match mention {
            _ if have_own_names && first_b == b && !batches[b].is_table => {}
            Mention::Arms if first_b == b && batches[b].findings[first_f].claim == Claim::Arms => {}
            Mention::Attack | Mention::Arms => {
                // A table of attacks may say which weapons are in hand.
                let is_in_hand = line
                    .item
                    .as_ref()
                    .filter(|_| line.says_where)
                    .map(|item| item.equipped);
                let first = &mut batches[first_b].findings[first_f].gear[first_g];
                if let (Some(item), Some(is_in_hand), false) = (
                    &mut first.item,
                    is_in_hand,
                    first.says_where || is_first_packed,
                ) {
                    (item.equipped, first.says_where) = (is_in_hand, true);
                }
                repeats.push(place);
            }
            Mention::Equipped if is_apart => {
                let worn = line.item.clone();
                let first = &mut batches[first_b].findings[first_f].gear[first_g];
                if let (Some(item), Some(worn)) = (&mut first.item, worn) {
                    (item.equipped, first.says_where) = (true, true);
                    if is_arms(rules, item) && !worn.figures.contains_key(names::ATTUNED) {
                        *chosen_from.entry(first_b).or_default() |= is_a_weapon(rules, item);
                    }
                    item.figures.extend(worn.figures);
                }
                repeats.push(place);
            }
            // Two labelled lines of a stat block with one thing in common may share more.
            Mention::Listed if is_alike && are_labelled && (b, f) != (first_b, first_f) => {
                let length = |(b, f): &(usize, usize)| batches[*b].findings[*f].gear.len();
                if let Some((b, f)) = [(b, f), (first_b, first_f)].into_iter().min_by_key(length) {
                    batches[b].findings[f].doubt(MAY_BE_REPEATED);
                }
            }
            Mention::Listed if is_apart && is_alike && is_alone => {
                twice.push((first_b, b, f));
            }
            _ => {}
        }
    }
    // Where another section picks the arms in use from a list, the rest of it is spare.
    for (b, has_a_weapon) in chosen_from {
        for line in batches[b].findings.iter_mut().flat_map(|one| &mut one.gear) {
            line.says_where |= line.item.as_ref().is_some_and(|item| {
                would_be_equipped(rules, item) && (has_a_weapon || !is_a_weapon(rules, item))
            });
        }
    }
    doubt_listed_twice(rules, batches, &twice);
    doubt_second_mentions(batches, &repeats);
    let worn = repeats
        .iter()
        .filter(|&&(b, f, g)| batches[b].findings[f].gear[g].is_under_equipped);
    let repeating = worn.map(|(b, ..)| b).chain(twice.iter().map(|(_, b, _)| b));
    let repeating: Vec<usize> = repeating.map(|&b| batches[b].section).collect();
    doubt_near_repeats(batches, &repeating, &repeats);
    doubt_sets_of_listed_things(batches);
    repeats.sort_unstable();
    for (b, f, g) in repeats.into_iter().rev() {
        let finding = &mut batches[b].findings[f];
        finding.gear.remove(g);
        *finding = match std::mem::take(&mut finding.gear) {
            gear if gear.is_empty() => {
                Finding::passed_over(finding.number, "another line has the same thing")
            }
            gear => Finding {
                doubt: finding.doubt,
                claim: finding.claim,
                left_out: std::mem::take(&mut finding.left_out),
                ..Finding::from_gear(finding.number, gear)
            },
        };
    }
}

/// A kit comes in a pack. Where the file lists that pack too, or has the kit under it, it is the same one.
pub fn share_packs_of_kits(batches: &mut [Batch]) {
    let lines = || {
        batches
            .iter()
            .flat_map(|batch| &batch.findings)
            .filter(|one| one.doubt.is_none())
            .flat_map(|one| &one.gear)
    };
    let mut packs: HashSet<(String, String)> = HashSet::new();
    for line in lines() {
        let pack = match &line.item {
            Some(item) if !line.is_a_kit => &item.name,
            _ => &line.container,
        };
        packs.insert((line.carrier.clone(), key(pack)));
    }
    for finding in batches.iter_mut().flat_map(|batch| &mut batch.findings) {
        let (mut gear, stacks) = (Vec::new(), finding.gear.len());
        for line in std::mem::take(&mut finding.gear) {
            let pack = line.item.as_ref().filter(|item| {
                line.is_a_kit
                    && item.count == 1
                    && finding.doubt.is_none()
                    && packs.remove(&(line.carrier.clone(), key(&item.name)))
            });
            let Some(pack) = pack else {
                gear.push(line);
                continue;
            };
            gear.extend(line.inside.iter().map(|part| GearLine {
                container: pack.name.clone(),
                carrier: line.carrier.clone(),
                ..GearLine::new(line.row, part.clone().into())
            }));
        }
        if gear.len() > stacks {
            finding.fate = Finding::from_gear(finding.number, gear.clone()).fate;
        }
        finding.gear = gear;
    }
}
