//! Whose a thing is. That goes with the thing, through every move, split and merge.
//!
//! | A thing that is | Is marked by |
//! |---|---|
//! | put somewhere by the GM, and not yet taken | its count of `unfound` pieces |
//! | the party's | the tag `loot`, until it is `brought_home` |
//! | someone's own, and left behind or lost | the figure `belongs_to` |
//! | someone's own, and banked | lying in their account |

use std::sync::Arc;

use super::loot;
use crate::command::draft::Draft;
use crate::command::hidden::reveal_by_taking;
use crate::command::money::ledger::{Fortune, book_found, book_lost};
use crate::model::{Carrier, Figure, Item, walk_mut};
use crate::refusal::Refusal;
use crate::rules::{Group, is_account_of, is_loot, names, owner_of};

/// Marks all of it that is not loot as that carrier's own.
pub fn mark_as_left(item: &mut Item, owner: &str) {
    if item.equipped && !is_loot(item) {
        item.figures
            .insert(names::WAS_EQUIPPED.to_string(), Figure::Flag(true));
    }
    walk_mut(item, &mut |one| {
        if !is_loot(one) {
            one.figures.insert(
                names::BELONGS_TO.to_string(),
                Figure::Text(owner.to_string()),
            );
        }
    });
}

/// Whether it should be equipped again when it is back with that carrier.
pub fn was_equipped_by(item: &Item, carrier: &str) -> bool {
    owner_of(item) == Some(carrier) && item.figures.contains_key(names::WAS_EQUIPPED)
}

/// Books an item that has been taken off `from` and is on its way to `to`, and marks whose it is
/// from now on. With `as_loot` it becomes the party's, apart from what was somebody's own.
pub fn change_hands(
    draft: &mut Draft,
    item: &mut Item,
    from: usize,
    to: usize,
    as_loot: bool,
) -> Result<(), Refusal> {
    reveal_by_taking(draft, from, to);
    match (draft.is_outsider(from), draft.is_outsider(to)) {
        (true, true) => return Ok(()),
        (false, true) => return lose(draft, item, from),
        (true, false) => {
            // A file that was written by hand has no counts, so the marks of the party's own decide.
            walk_mut(item, &mut |one| {
                if owner_of(one).is_none() && !is_loot(one) {
                    one.unfound = one.count;
                }
            });
            book_lost(draft, to, item, Fortune::Recovered)?;
        }
        (false, false) => {}
    }
    book_found(draft, to, item)?;
    let is_in_hand = draft.group(to) == Group::Party;
    walk_mut(item, &mut |one| {
        if as_loot && owner_of(one).is_none() {
            one.set_tag(names::LOOT, true);
        }
        if is_in_hand {
            one.figures.remove(names::BELONGS_TO);
            one.figures.remove(names::WAS_EQUIPPED);
        }
    });
    Ok(())
}

/// It is still its owner's, or the party's, if it is ever won back.
fn lose(draft: &mut Draft, item: &mut Item, from: usize) -> Result<(), Refusal> {
    book_lost(draft, from, item, Fortune::Lost)?;
    if draft.group(from) == Group::Party {
        mark_as_left(item, &draft.name(from));
    } else if owner_of(item).is_none() {
        loot::mark(item, true);
    }
    Ok(())
}

/// Accounts and what was left know their owner by name, so they must follow a rename.
pub fn follow_rename(draft: &mut Draft, old_name: &str, new_name: &str) {
    let is_theirs = |item: &Item| is_account_of(item, old_name) || owner_of(item) == Some(old_name);
    let concealed = draft
        .concealed
        .carriers
        .iter_mut()
        .map(|(_, carrier)| carrier);
    for carrier in draft.party.carriers.iter_mut().chain(concealed) {
        if !carrier.all_items().any(is_theirs) {
            continue;
        }
        let Carrier { items, .. } = Arc::make_mut(carrier);
        for item in items {
            walk_mut(item, &mut |one| {
                if is_account_of(one, old_name) {
                    one.name = new_name.to_string();
                } else if owner_of(one) == Some(old_name) {
                    let owner = Figure::Text(new_name.to_string());
                    one.figures.insert(names::BELONGS_TO.to_string(), owner);
                }
            });
        }
    }
}
