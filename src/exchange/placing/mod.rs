//! Lines that name their owner and their container, as a delivery for each carrier.

mod containers;
mod owners;
mod same_names;

pub use containers::plain_container;
pub use owners::kind_named;

use super::finding::GearLine;
use super::recipient::Addressing;
use crate::command::Delivery;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::state::State;
use containers::Nester;

/// Notes that show what is in which container mean the rest to be in none. A sheet's row that says
/// nothing of its place is put away.
pub fn deliver(
    state: &State,
    rules: &Rules,
    mut lines: Vec<GearLine>,
    addressing: Addressing<'_>,
    is_notes: bool,
) -> Result<Vec<Delivery>, Refusal> {
    owners::find_bearers_of_containers(state, rules, &mut lines);
    let groups = owners::group(lines);
    // One carrier's sheet can be given to another.
    let is_redirected = addressing.to.is_some() && groups.len() == 1;
    let mut deliveries = Vec::new();
    for (name, lines) in groups {
        let recipient = if name.is_empty() || is_redirected {
            addressing.sole_recipient(state)?
        } else {
            owners::recipient(state, &name, &lines)
        };
        let is_packed = |line: &GearLine| line.parent.is_some() || !line.container.is_empty();
        let is_packed_already = is_notes && lines.iter().any(is_packed);
        deliveries.push(Delivery {
            is_packed_already,
            ..Nester::new(rules, lines).deliver(state, recipient)?
        });
    }
    Ok(deliveries)
}
