//! One thing that lies in several rows, and which of them a command takes from.

use crate::command::count::Count;
use crate::command::draft::{Draft, ItemAt};
use crate::model::{Carrier, Figures, Item, Num};
use crate::parse::{Spot, Target};
use crate::refusal::Refusal;
use crate::rules::{is_loot, names};

/// The rows and their pieces that make up `count`, or `usual` if none is given.
///
/// `None` unless the path means several rows that are all the same thing, so that which is taken
/// cannot matter much. What is lit or at `except` is left alone. Otherwise what is begun goes
/// first, the carrier's own before loot, and what is loose before what is packed, equipped or dropped.
pub fn draw_on(
    draft: &Draft,
    path: &Target,
    count: Count,
    usual: u64,
    except: Option<Spot>,
) -> Result<Option<Vec<(ItemAt, u64)>>, Refusal> {
    let Some((carrier, mut rows)) = path.matches(&draft.party, &draft.rules) else {
        return Ok(None);
    };
    let at = |item: &Item| ItemAt {
        carrier,
        id: item.id,
    };
    let uses = |item: &Item| draft.rules.describe(item, |load| load.uses(0));
    let is_one_thing = rows.iter().all(|row| {
        let is_alike = row.figures == rows[0].figures
            || (uses(row).is_some() && but_for_uses(row) == but_for_uses(rows[0]));
        is_alike && is_interchangeable(row, rows[0])
    });
    if rows.len() < 2 || !is_one_thing || draft.rules.is_container(rows[0]) != Ok(false) {
        return Ok(None);
    }
    let asked = count.at_least_one()?;
    rows.retain(|row| row.count > 0 && !row.lit && Some(draft.spot_of(at(row))) != except);
    let owner = draft.carrier(carrier);
    if rows.iter().any(|row| !owner.is_dropped(row.id)) && asked.is_none() {
        rows.retain(|row| !owner.is_dropped(row.id));
    }
    rows.sort_by_cached_key(|row| (owner.is_dropped(row.id), uses(row), reluctance(owner, row)));
    let Some(first) = rows.first() else {
        return Ok(None);
    };

    let all: u64 = rows.iter().map(|row| row.count).sum();
    let mut wanted = match asked {
        None => usual.min(all),
        Some(asked) if asked <= all => asked,
        Some(asked) => {
            let (who, what) = (&owner.name, &first.name);
            let (all, asked) = (Num::from(all), Num::from(asked));
            return Err(format!("{who} has only {all} {what}, not {asked}.").into());
        }
    };
    let mut taken = Vec::new();
    for row in rows {
        let pieces = wanted.min(row.count);
        if pieces > 0 {
            taken.push((at(row), pieces));
        }
        wanted -= pieces;
    }
    Ok(Some(taken))
}

fn but_for_uses(item: &Item) -> Figures {
    let mut figures = item.figures.clone();
    figures.remove(names::CHARGES);
    figures.remove(names::MAX_CHARGES);
    figures
}

/// Whether two items are the same thing, apart from their figures.
fn is_interchangeable(one: &Item, other: &Item) -> bool {
    let own_tags = |item: &Item| {
        let mut tags = item.tags.clone();
        tags.retain(|tag| !tag.eq_ignore_ascii_case(names::LOOT));
        tags
    };
    one.name == other.name
        && one.link() == other.link()
        && one.note == other.note
        && one.secret == other.secret
        && own_tags(one) == own_tags(other)
}

fn reluctance(owner: &Carrier, row: &Item) -> (bool, bool, usize) {
    let depth = owner.trail(row.id).len();
    (is_loot(row), row.equipped, depth)
}
