//! Doubts that only the whole file can raise, about lines that their own section is sure of.

use std::collections::HashSet;

use super::holders::SOMEONE_ELSE;
use crate::exchange::cross_check::{Batch, Headed};
use crate::exchange::defaults::usual_amount;
use crate::exchange::finding::{Claim, Finding, GearLine, is_known};
use crate::exchange::line_report::{Fate, Wishes};
use crate::exchange::vocabulary;
use crate::model::Item;
use crate::rules::{Rules, names};

/// A file with a little gear in each of many sections, or with far more doubts than gear, is an
/// adventure or a log. What is on offer, sold or counted twice there cannot be told from what is carried.
pub fn doubt_if_scattered(batches: &mut [Batch], wishes: &Wishes) {
    const SECTIONS: usize = 5;
    const MANY_DOUBTS: usize = 12;
    let is_sure = |finding: &&Finding| finding.doubt.is_none() && !finding.gear.is_empty();
    let is_left_out =
        |finding: &&Finding| finding.doubt.is_some() || matches!(finding.fate, Fate::PassedOver(_));
    let with_gear = batches
        .iter()
        .filter(|batch| batch.findings.iter().any(|one| is_sure(&one)));
    let sections: HashSet<usize> = with_gear.map(|batch| batch.section).collect();
    let findings = || batches.iter().flat_map(|batch| &batch.findings);
    let (sure, left_out) = (findings().filter(is_sure), findings().filter(is_left_out));
    let (sure, left_out) = (sure.count(), left_out.count());
    let doubted = findings().filter(|one| one.doubt.is_some()).count();
    let is_scattered = sections.len() >= SECTIONS && sure * 2 <= left_out * 3;
    if !is_scattered && doubted < MANY_DOUBTS.max(2 * sure) {
        return;
    }
    let is_drowned = doubted >= MANY_DOUBTS.max(4 * sure);
    for batch in batches
        .iter_mut()
        .filter(|batch| is_drowned || batch.heading < Headed::OnlyAsGear)
    {
        let why = "the file seems to be more than a list of what is carried";
        // A table of who has how many coins is what they have now, whatever else the file tells.
        let is_a_table = batch.is_table;
        doubt_unless_asked_for(batch, wishes, why, |finding| {
            let is_owned = finding.gear.iter().all(|line| !line.carrier.is_empty());
            !(is_a_table && finding.claim == Claim::Money && is_owned)
        });
    }
}

/// Where a sheet has a section for gear, a labelled line elsewhere tells what its character began
/// with, or sums that section up. One thing that is the character's very own is neither.
pub fn doubt_outside_gear_section(batches: &mut [Batch], wishes: &Wishes) {
    const LEAST_GEAR: usize = 3;
    let of_gear = batches
        .iter()
        .filter(|batch| batch.heading >= Headed::AsGear);
    let sure = of_gear
        .flat_map(|batch| &batch.findings)
        .filter(|one| one.doubt.is_none());
    let listed = sure.flat_map(|one| &one.gear).count();
    if listed < LEAST_GEAR {
        return;
    }
    for batch in batches
        .iter_mut()
        .filter(|batch| batch.heading == Headed::Otherwise && !batch.is_table)
    {
        let why = "the sheet has its gear in another section";
        doubt_unless_asked_for(batch, wishes, why, |finding| {
            finding.claim == Claim::Gear
                && finding.gear.len() <= listed
                && (finding.gear.len() > 1 || finding.items().any(|item| !item.custom))
                && !finding.items().all(|item| item.equipped)
        });
    }
}

/// Where a file lists its gear, a heading that is a thing may only open a description of a listed one.
pub fn doubt_headings_beside_a_list(batches: &mut [Batch], wishes: &Wishes) {
    const LEAST_ROWS: usize = 10;
    let is_a_long_table = |batch: &Batch| {
        let sure = batch
            .findings
            .iter()
            .filter(|one| one.doubt.is_none() && !one.gear.is_empty());
        batch.is_table && sure.count() >= LEAST_ROWS
    };
    let Some(table) = batches.iter().position(is_a_long_table) else {
        return;
    };
    let is_a_heading = |finding: &Finding| finding.claim == Claim::Heading;
    let after = &mut batches[table + 1..];
    let Some(first) = after
        .iter()
        .position(|batch| batch.findings.iter().any(is_a_heading))
    else {
        return;
    };
    for batch in after[first..].iter_mut().filter(|batch| !batch.is_table) {
        let is_a_list = batch.heading == Headed::OnlyAsGear;
        doubt_unless_asked_for(
            batch,
            wishes,
            "it may only describe a row of the table",
            |one| is_a_heading(one) || (!is_a_list && one.claim != Claim::Money),
        );
    }
}

/// Where a list tells in passing who has some things, any other name in a line may be its holder's.
pub fn doubt_names_in_passing(batches: &mut [Batch], wishes: &Wishes) {
    let findings = batches.iter().flat_map(|batch| &batch.findings);
    if findings
        .filter(|one| one.doubt == Some(SOMEONE_ELSE))
        .count()
        < 2
    {
        return;
    }
    let has_a_name = |item: &Item| {
        let mut agents = item.note.split(" by ").skip(1);
        item.name.contains("'s ") && item.custom
            || agents.any(|name| name.starts_with(char::is_uppercase))
    };
    for batch in batches.iter_mut().filter(|batch| !batch.is_table) {
        doubt_unless_asked_for(batch, wishes, SOMEONE_ELSE, |finding| {
            finding.gear.iter().all(|line| line.carrier.is_empty())
                && finding.items().any(has_a_name)
        });
    }
}

/// A thing that has no price is seldom had twice. Where one line has it as nobody's and another as
/// someone's, it has been handed out.
pub fn doubt_shared_and_owned(rules: &Rules, batches: &mut [Batch], wishes: &Wishes) {
    let rarity = |line: &GearLine| {
        let item = line.item.as_ref()?;
        let is_rare = is_known(rules, item)
            && usual_amount(rules, item, names::VALUE).is_none()
            && rules.describe(item, |load| load.is(0, names::CONSUMABLE) != Ok(true));
        (is_rare && item.count == 1).then(|| item.name.to_lowercase())
    };
    let findings = batches.iter().flat_map(|batch| &batch.findings);
    let sure = findings
        .filter(|one| one.doubt.is_none())
        .flat_map(|one| &one.gear);
    let is_shared =
        |line: &GearLine| line.carrier.is_empty() || vocabulary::is_shared(&line.carrier);
    let owned: HashSet<String> = sure
        .filter(|line| !is_shared(line))
        .filter_map(rarity)
        .collect();
    let is_handed_out =
        |line: &GearLine| is_shared(line) && rarity(line).is_some_and(|name| owned.contains(&name));
    for batch in batches.iter_mut().filter(|_| !owned.is_empty()) {
        doubt_unless_asked_for(
            batch,
            wishes,
            "someone's own list has the same",
            |finding| finding.gear.iter().any(is_handed_out),
        );
    }
}

/// Gear under a second stat block is that of a mount or a friend.
pub fn doubt_gear_of_others(batches: &mut [Batch], wishes: &Wishes, other_block: usize) {
    let is_its =
        |batch: &&mut Batch| batch.section < other_block && batch.heading == Headed::Otherwise;
    for batch in batches.iter_mut().filter(is_its) {
        doubt_unless_asked_for(
            batch,
            wishes,
            "it follows a second set of abilities",
            |one| one.number > other_block,
        );
    }
}

/// Nothing can tell whether `Cakes x20 (6 kg)` is for one or for all, unless the file has a total,
/// or the catalogue has a weight for that line or for one of its neighbours.
pub fn doubt_weights_of_several(rules: &Rules, batches: &mut [Batch], wishes: &Wishes) {
    if batches.iter().any(|batch| batch.stated_total().is_some()) {
        return;
    }
    let is_unclear = |line: &GearLine| {
        let is_of_several = |item: &Item| item.count > 1 && !is_known(rules, item);
        !line.written.is_empty() && line.item.as_ref().is_some_and(is_of_several)
    };
    for batch in batches.iter_mut().filter(|batch| !batch.is_table) {
        if batch.lead_of_rows(rules, names::WEIGHT) == 0 {
            let why = "its weight may be for one or for all";
            doubt_unless_asked_for(batch, wishes, why, |finding| {
                finding.gear.iter().any(is_unclear)
            });
        }
    }
}

fn doubt_unless_asked_for(
    batch: &mut Batch,
    wishes: &Wishes,
    why: &'static str,
    applies: impl Fn(&Finding) -> bool,
) {
    for finding in &mut batch.findings {
        let mut numbers = [finding.number, batch.section].into_iter();
        let is_asked_for = numbers.any(|number| wishes.get(&number) == Some(&true));
        if !finding.gear.is_empty() && applies(finding) && !is_asked_for {
            finding.doubt(why);
        }
    }
}
