//! Lines that may repeat others, though their names or their places leave it open.

use std::collections::{HashMap, HashSet};

use super::Place;
use crate::exchange::cross_check::{Batch, Headed};
use crate::exchange::defaults::usual_amount;
use crate::exchange::finding::{Claim, Finding, GearLine, is_coin};
use crate::exchange::notes::phrases::last_bracket;
use crate::exchange::nouns;
use crate::model::Item;
use crate::notation::key;
use crate::parse::list::parts_of;
use crate::rules::{Rules, names};

pub const MAY_BE_REPEATED: &str = "other lines may have the same";

/// `twice` has the batch of each first line, and the batch and the finding of the second. Two lists
/// that have only one plain thing in common are of different gear, so there are two of that.
pub fn doubt_listed_twice(rules: &Rules, batches: &mut [Batch], twice: &[(usize, usize, usize)]) {
    const LEAST_LINES: usize = 4;
    let is_long = |batch: &Batch| {
        batch
            .findings
            .iter()
            .filter(|one| !one.gear.is_empty())
            .count()
            >= LEAST_LINES
    };
    let is_plain =
        |item: &Item| !is_coin(rules, item) && usual_amount(rules, item, names::VALUE).is_some();
    if let [(first, second, f)] = *twice
        && is_long(&batches[first])
        && is_long(&batches[second])
        && batches[second].findings[f].items().all(is_plain)
    {
        return;
    }
    for &(_, b, f) in twice {
        batches[b].findings[f].doubt("another section has the same");
    }
}

/// An attack may be with a listed thing under another name, and a kit's parts may be listed too.
pub fn doubt_second_mentions(batches: &mut [Batch], repeats: &[Place]) {
    const PARTS_OF_A_KIT: usize = 4;
    let is_an_attack = |heading: Headed, finding: &Finding| {
        finding.claim == Claim::Attack
            || (finding.claim == Claim::Arms && heading == Headed::Otherwise)
    };
    let mut listed: HashMap<String, HashSet<String>> = HashMap::new();
    let findings = batches.iter().flat_map(|batch| {
        let is_of_gear = batch.heading >= Headed::AsGear || batch.is_table;
        batch.findings.iter().filter(move |one| {
            (is_of_gear || one.doubt.is_none()) && !is_an_attack(batch.heading, one)
        })
    });
    for line in findings.flat_map(|one| &one.gear) {
        let names = listed.entry(line.carrier.clone()).or_default();
        names.extend(line.item.iter().map(|item| item.name.to_lowercase()));
    }
    for (b, batch) in batches.iter_mut().enumerate() {
        for (f, finding) in batch.findings.iter_mut().enumerate() {
            let is_repeated = |(g, line): (usize, &GearLine)| {
                let (Some(names), Some(item)) = (listed.get(&line.carrier), &line.item) else {
                    return false;
                };
                let is_listed = |part: &&Item| names.contains(&part.name.to_lowercase());
                let weapon = item.link().unwrap_or(&item.name).to_lowercase();
                let is_the_weapon = |name: &String| {
                    key(name).contains(&key(&weapon))
                        || (nouns::names_a_suit(name) && nouns::names_a_suit(&item.name))
                        || name
                            .rsplit(' ')
                            .next()
                            .is_some_and(|noun| noun.len() > 3 && weapon.ends_with(noun))
                };
                line.inside.iter().filter(is_listed).count() >= PARTS_OF_A_KIT
                    || (is_an_attack(batch.heading, finding)
                        && !repeats.contains(&(b, f, g))
                        && names.iter().any(is_the_weapon))
            };
            if finding.gear.iter().enumerate().any(is_repeated) {
                finding.doubt(MAY_BE_REPEATED);
            }
        }
    }
}

/// A section that repeats several listed things may have others under names that are a little
/// different. `repeating` has the section of each line that is a repeat.
pub fn doubt_near_repeats(batches: &mut [Batch], repeating: &[usize], repeats: &[Place]) {
    const LEAST_REPEATS: usize = 2;
    let mut counts: HashMap<usize, usize> = HashMap::new();
    for section in repeating {
        *counts.entry(*section).or_default() += 1;
    }
    let is_a_copy = |batch: &Batch| counts.get(&batch.section) >= Some(&LEAST_REPEATS);
    let others = batches.iter().filter(|batch| !is_a_copy(batch));
    let lines = others
        .flat_map(|batch| &batch.findings)
        .flat_map(|one| &one.gear);
    let listed: HashSet<_> = lines.filter_map(owner_and_noun).collect();
    for (b, batch) in batches
        .iter_mut()
        .enumerate()
        .filter(|(_, batch)| is_a_copy(batch))
    {
        for (f, finding) in batch.findings.iter_mut().enumerate() {
            let is_near = |(g, line): (usize, &GearLine)| {
                !repeats.contains(&(b, f, g))
                    && owner_and_noun(line).is_some_and(|noun| listed.contains(&noun))
            };
            if finding.gear.iter().enumerate().any(is_near) {
                finding.doubt(MAY_BE_REPEATED);
            }
        }
    }
}

/// A set may have in its brackets things that have lines of their own.
pub fn doubt_sets_of_listed_things(batches: &mut [Batch]) {
    const LEAST_PARTS: usize = 3;
    let lines = batches
        .iter()
        .flat_map(|batch| &batch.findings)
        .flat_map(|one| &one.gear);
    let listed: HashSet<_> = lines.filter_map(owner_and_noun).collect();
    let is_such_a_set = |line: &GearLine| {
        let sets = line.item.iter().filter(|item| item.custom);
        let parts = sets.flat_map(|set| parts_of(last_bracket(&set.name).1));
        let nouns = parts.filter_map(nouns::main_noun);
        nouns
            .filter(|noun| listed.contains(&(line.carrier.clone(), noun.clone())))
            .count()
            >= LEAST_PARTS
    };
    for finding in batches.iter_mut().flat_map(|batch| &mut batch.findings) {
        if finding.gear.iter().any(is_such_a_set) {
            finding.doubt(MAY_BE_REPEATED);
        }
    }
}

fn owner_and_noun(line: &GearLine) -> Option<(String, String)> {
    let noun = nouns::main_noun(&line.item.as_ref()?.name)?;
    Some((line.carrier.clone(), noun))
}
