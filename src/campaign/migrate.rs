//! Brings a carrier from an earlier format version up to date.
//!
//! This needs the party's rules, so it comes after the file is read. The file itself is left as it
//! is until the party is next changed, and undo can bring it back, so a migration must give the same
//! result each time that it meets the same file.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use crate::format::{CarrierFile, Version};
use crate::model::{Carrier, Figure, Id, Item, Num, Party};
use crate::rules::{Load, Rules, is_loot, names};
use crate::text::same_name;

#[derive(Deserialize)]
struct Migrations {
    lots: Vec<CountedInLots>,
    dry: Vec<OnceDry>,
}

/// A vessel that holds no water in files up to `version`.
#[derive(Deserialize)]
struct OnceDry {
    version: Version,
    catalogue: String,
    item: String,
}

/// An item that files up to `version` may count by the lot, and later ones count by the piece.
#[derive(Deserialize)]
struct CountedInLots {
    version: Version,
    catalogue: String,
    item: String,
    pieces: u64,
}

#[expect(
    clippy::expect_used,
    reason = "the file is built in, and the tests read it"
)]
static MIGRATIONS: LazyLock<Migrations> = LazyLock::new(|| {
    ron::from_str(include_str!("../../assets/migrations.ron"))
        .expect("assets/migrations.ron has a mistake")
});

/// The very same carrier, if there is nothing to bring up to date.
pub fn migrated(saved: &CarrierFile, rules: &Rules) -> Arc<Carrier> {
    let mut carrier = saved.carrier.clone();
    if saved.version == Version::default() && saved.brought_home.is_none() {
        return carrier;
    }
    let applies = |version: Version, catalogue: &str| {
        let mut catalogues = rules.set.catalogue.split(',');
        saved.version <= version && catalogues.any(|id| id.trim() == catalogue)
    };
    for lot in MIGRATIONS
        .lots
        .iter()
        .filter(|lot| applies(lot.version, &lot.catalogue))
    {
        count_by_the_piece(&mut carrier, lot);
    }
    for vessel in MIGRATIONS
        .dry
        .iter()
        .filter(|vessel| applies(vessel.version, &vessel.catalogue))
    {
        keep_dry(&mut carrier, &vessel.item);
    }
    if let Some(worth) = saved.brought_home {
        for (id, pieces) in pieces_brought_home(&Load::alone(rules, &saved.carrier), worth) {
            if let Some(item) = Arc::make_mut(&mut carrier).item_mut(id) {
                item.brought_home = pieces;
            }
        }
    }
    carrier
}

/// Version 2 kept a timer on someone in `party.ron`. It is one of their conditions now. One whose
/// bearer cannot be read waits where it is.
pub fn hand_over_timers(party: &mut Party) {
    for timer in std::mem::take(&mut party.settings.timers) {
        let Some(bearer) = timer.on.as_ref().and_then(|name| party.named(name)) else {
            party.settings.timers.push(timer);
            continue;
        };
        let conditions = &mut Arc::make_mut(&mut party.carriers[bearer]).conditions;
        if !conditions
            .iter()
            .any(|had| same_name(&had.name, &timer.name))
        {
            conditions.push(timer.into());
        }
    }
}

fn keep_dry(carrier: &mut Arc<Carrier>, vessel: &str) {
    let is_one = |item: &&Item| item.link().is_some_and(|link| same_name(link, vessel));
    let ids: Vec<Id> = carrier
        .all_items()
        .filter(is_one)
        .map(|item| item.id)
        .collect();
    for id in ids {
        if let Some(item) = Arc::make_mut(carrier).item_mut(id) {
            item.figures
                .entry(names::HOLDS_WATER.to_string())
                .or_insert(Figure::Number(Num::ZERO));
        }
    }
}

/// As in a typed list, a count that is nearer 1 than the size of a lot is a count of lots.
fn count_by_the_piece(carrier: &mut Arc<Carrier>, lot: &CountedInLots) {
    let is_in_lots = |item: &&Item| {
        item.link().is_some_and(|link| same_name(link, &lot.item))
            && (1..=lot.pieces.isqrt()).contains(&item.count)
            && !item.figures.contains_key(names::WEIGHT)
            && !item.figures.contains_key(names::VALUE)
    };
    let in_lots = carrier.all_items().filter(is_in_lots);
    let ids: Vec<Id> = in_lots.map(|item| item.id).collect();
    for id in ids {
        if let Some(item) = Arc::make_mut(carrier).item_mut(id) {
            item.count *= lot.pieces;
        }
    }
}

/// Which pieces of a stash stand for the `worth` that was brought home to it. Banked shares are
/// beside that sum. Of the rest, the last to arrive are taken first, since loot is put at the end.
fn pieces_brought_home(load: &Load<'_>, mut worth: Num) -> Vec<(Id, u64)> {
    let mut found = Vec::new();
    for (index, row) in load.rows.iter().enumerate().rev() {
        if row.item.has_tag(names::BANKED) || is_loot(row.item) {
            continue;
        }
        let each = load.worth(index).ok().flatten().unwrap_or_default();
        let mut pieces = row.count;
        if !load.is_banked(index) && !each.is_zero() {
            let covered = worth.over(each).map_or(0, Num::floor);
            pieces = pieces.min(covered.max(0).unsigned_abs());
            let taken = each.times(pieces.into()).unwrap_or(worth);
            worth = worth.minus(taken).unwrap_or_default();
        }
        found.push((row.item.id, pieces));
    }
    found
}
