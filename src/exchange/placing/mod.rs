//! Lines that name their owner and their container, as a delivery for each carrier.

mod containers;
mod owners;
mod same_names;

pub use containers::plain_container;
pub use owners::kind_named;

use super::finding::GearLine;
use super::recipient::Addressing;
use crate::command::{Delivery, Recipient};
use crate::model::{Carrier, Item, Num};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::state::State;
use containers::Nester;

/// Notes that show what is in which container mean the rest to be in none. A sheet's row that says
/// nothing of its place is put away. `newcomers` are the characters whose sheets these are, each with
/// the figures that its sheet states.
pub fn deliver(
    state: &State,
    rules: &Rules,
    mut lines: Vec<GearLine>,
    mut newcomers: Vec<(Carrier, Vec<(String, Num)>)>,
    addressing: Addressing<'_>,
    is_notes: bool,
) -> Result<Vec<Delivery>, Refusal> {
    owners::find_bearers_of_containers(state, rules, &mut lines);
    let mut groups = owners::group(lines);
    for (place, (carrier, _)) in newcomers.iter().enumerate() {
        let lines = groups.shift_remove(&carrier.name).unwrap_or_default();
        groups.shift_insert(place.min(groups.len()), carrier.name.clone(), lines);
    }
    // One carrier's sheet can be given to another.
    let is_redirected = addressing.to.is_some() && groups.len() == 1;
    let mut deliveries = Vec::new();
    for (name, lines) in groups {
        let newcomer = newcomers
            .iter()
            .position(|(carrier, _)| carrier.name == name);
        let (recipient, stated) = match newcomer.map(|place| newcomers.remove(place)) {
            Some((carrier, stated)) => (Recipient::New(Box::new(carrier)), stated),
            None if name.is_empty() || is_redirected => {
                (addressing.sole_recipient(state)?, Vec::new())
            }
            None => (
                owners::recipient(state, &name, &lines, addressing.updates),
                Vec::new(),
            ),
        };
        let recipient = match recipient {
            Recipient::Here(who) if addressing.updates => Recipient::Replacing(who, None),
            other => other,
        };
        let is_packed = |line: &GearLine| line.parent.is_some() || !line.container.is_empty();
        let items = lines.iter().filter_map(|line| line.item.as_ref());
        let is_packed_already =
            has_a_magic_bag(rules, items) || (is_notes && lines.iter().any(is_packed));
        deliveries.push(Delivery {
            is_packed_already,
            stated,
            ..Nester::new(rules, lines).deliver(state, recipient)?
        });
    }
    Ok(deliveries)
}

/// To put gear into a bag in which it weighs nothing would change the load that the file has.
pub fn has_a_magic_bag<'a>(rules: &Rules, mut items: impl Iterator<Item = &'a Item>) -> bool {
    items.any(|item| rules.describe(item, |load| load.is_weightless(0) == Ok(true)))
}
