//! What the fallen foes leave behind.

use crate::command::draft::Draft;
use crate::command::gear::arrive::{self, Manner};
use crate::command::people::members;
use crate::command::road::riding;
use crate::model::{Carrier, Id, Ledger, walk_mut};
use crate::parse::{Arrival, Spot};
use crate::refusal::Refusal;
use crate::rules::Group;
use crate::text::listed;

/// Makes one hoard of their gear, and takes them off the lists. A foe of whom the GM has written
/// something stays, without its gear.
pub fn gather(draft: &mut Draft) -> Result<(), Refusal> {
    let is_fallen = |index: &usize| {
        let carrier = draft.carrier(*index);
        draft.group(*index) == Group::Foe
            && !carrier.hidden
            && !carrier.away
            && draft.vitality(*index).is_fallen()
    };
    let fallen: Vec<usize> = (0..draft.party.carriers.len()).filter(is_fallen).collect();
    let mut kinds = draft.rules.set.kinds.values();
    let hoard =
        kinds.find(|kind| kind.group() == Group::Place && kind.is_outsider && !kind.is_shop);
    let Some(kind) = hoard.map(|kind| kind.name.clone()) else {
        return Ok(());
    };
    let (mut gear, mut gone) = (Vec::new(), Vec::<(Id, String)>::new());
    for index in fallen {
        let foe = draft.carrier_mut(index);
        gear.append(&mut foe.items);
        if foe.note.is_empty() && foe.secret.is_empty() && foe.ledger == Ledger::default() {
            gone.push((foe.id, foe.name.clone()));
            riding::redirect_riders(draft, index, None)?;
        }
    }
    let carriers = &mut draft.party.carriers;
    carriers.retain(|carrier| gone.iter().all(|(id, _)| *id != carrier.id));
    if !gone.is_empty() {
        let names = listed(gone.into_iter().map(|(_, name)| name), "and");
        draft.say(format!("Cleared away {names}."));
    }
    gear.retain(|item| item.count > 0);
    if gear.is_empty() {
        return Ok(());
    }
    for item in &mut gear {
        walk_mut(item, &mut |one| {
            (one.equipped, one.dropped) = (false, false)
        });
    }
    let name = members::unused_name(&draft.party, "Spoils");
    let hoard = members::add_member(draft, Carrier::new(&name, kind))?;
    let arrivals = gear.into_iter().map(Arrival::from).collect();
    arrive::receive(draft, Spot::on(hoard), arrivals, Manner::Loose)?;
    draft.focus = Some(draft.carrier(hoard).id);
    draft.say(format!("What the fallen had is in {name}."));
    Ok(())
}
