//! Gear that is on the ground. It can still be used, moved and added to, but is chosen last and
//! remarked on.

use crate::command::draft::{Draft, ItemAt};
use crate::model::Item;
use crate::parse::{Spot, Target};
use crate::refusal::Refusal;

/// Where a path matches several items, one that is carried comes before one on the ground.
pub fn find_at_hand(
    draft: &Draft,
    path: &Target,
    suits: impl Fn(&Item) -> bool,
) -> Result<ItemAt, Refusal> {
    draft
        .find_item(path, |item| suits(item) && is_carried(draft, item))
        .or_else(|_| draft.find_item(path, &suits))
}

fn is_carried(draft: &Draft, item: &Item) -> bool {
    let carriers = &draft.party.carriers;
    !carriers.iter().any(|carrier| carrier.is_dropped(item.id))
}

/// Why an item cannot be sold or lit as it lies, in words that follow its name.
pub fn why_not_at_hand(draft: &Draft, at: ItemAt) -> Result<Option<&'static str>, Refusal> {
    Ok(if draft.item(at)?.count == 0 {
        Some("is all used up")
    } else if draft.carrier(at.carrier).is_dropped(at.id) {
        Some("is on the ground. Pick it up first")
    } else {
        None
    })
}

/// Warns if things have just been put into a container that is on the ground.
pub fn remark_on_putting(draft: &mut Draft, into: Spot) {
    if let Some(dropped) = dropped_around(draft, into) {
        draft.say(format!("That is on the ground, in {dropped}."));
    }
}

/// What to say of an item that comes out of a dropped container. Ask before it is taken out.
pub fn remark_on_taking(draft: &Draft, at: ItemAt) -> Option<String> {
    let dropped = dropped_around(draft, draft.spot_of(at))?;
    Some(format!("It was on the ground, in {dropped}."))
}

/// If the container or one around it is dropped, that in words: `Ada's dropped Box`.
fn dropped_around(draft: &Draft, spot: Spot) -> Option<String> {
    let carrier = draft.carrier(spot.carrier);
    let trail = carrier.trail(spot.item?);
    let dropped = trail.iter().find(|around| around.dropped)?;
    Some(format!("{}'s dropped {}", carrier.name, dropped.name))
}
