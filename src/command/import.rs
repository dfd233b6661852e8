//! Gear and carriers from outside. They come in as they are, even past a hard limit: the sheet
//! is then flagged, which is more use than a refusal.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::gear::arrive::{self, Manner};
use super::money::ledger::counting_treasure;
use super::people::members;
use super::update;
use crate::model::{Carrier, CatalogueEntry, Id, Item, Num, walk};
use crate::parse::list::unknown_note;
use crate::parse::{Arrival, Spot, Target};
use crate::refusal::{Refusal, Remedy};
use crate::rules::{Rules, names};
use crate::text::{counted, listed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Recipient {
    /// A carrier or a container that the party has already.
    Here(Target),
    New(Box<Carrier>),
    /// A carrier whose gear is replaced, and its figures too if the file has any.
    Replacing(Target, Option<Box<Carrier>>),
}

/// All that an import brings to one recipient.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    pub to: Recipient,
    /// Items that go unchanged into a container that the carrier has, or else to the recipient.
    pub placed: Vec<(Option<Id>, Item)>,
    /// Items that find their own place, as added gear does.
    pub arrivals: Vec<Arrival>,
    /// The file shows what is in the containers, so no arrival is put into one.
    pub is_packed_already: bool,
    /// Entries that join the party's catalogue first.
    pub catalogue: Vec<CatalogueEntry>,
    /// The file is of a sort that has all of a character's figures, so any that it lacks are gone.
    pub is_whole: bool,
    /// Stats as the file gives them, to be held against what the rules work out.
    pub stated: Vec<(String, Num)>,
}

impl Delivery {
    pub fn to(to: Recipient) -> Self {
        Self {
            to,
            placed: Vec::new(),
            arrivals: Vec::new(),
            is_packed_already: false,
            catalogue: Vec::new(),
            is_whole: false,
            stated: Vec::new(),
        }
    }

    /// Every row, the contents of containers included.
    fn items(&self) -> Vec<&Item> {
        let mut outermost: Vec<&Item> = self.placed.iter().map(|(_, item)| item).collect();
        for arrival in &self.arrivals {
            outermost.extend(arrival.items());
        }
        let mut items = Vec::new();
        for item in outermost {
            items.push(item);
            items.extend(walk(&item.contents).map(|(_, inner)| inner));
        }
        items
    }
}

/// `source` is the file's name, and `notes` are what its reader had to say.
pub(super) fn deliver_all(
    draft: &mut Draft,
    source: &str,
    deliveries: &[Delivery],
    notes: &[String],
) -> Result<(), Refusal> {
    let mut recipients = Vec::new();
    for delivery in deliveries {
        let carrier = deliver(draft, source, delivery)?;
        say_differences(draft, carrier, &delivery.stated)?;
        recipients.push(draft.carrier(carrier).id);
    }
    draft.said.extend_from_slice(notes);
    let items = deliveries.iter().flat_map(Delivery::items);
    if let Some(note) = unknown_note(&draft.rules, items) {
        draft.say(note);
    }
    draft.focus = recipients.first().copied();
    Ok(())
}

/// Makes one delivery, and returns the position of the carrier that received it.
fn deliver(draft: &mut Draft, source: &str, delivery: &Delivery) -> Result<usize, Refusal> {
    add_to_catalogue(draft, &delivery.catalogue)?;
    let to = match &delivery.to {
        Recipient::Here(target) => draft.find(target)?,
        Recipient::Replacing(who, sheet) => {
            let index = draft.find_carrier(who)?;
            let earlier = update::clear(draft, index, sheet.as_deref(), delivery);
            hand_over(draft, Spot::on(index), delivery)?;
            update::finish(draft, index, &earlier, source);
            return Ok(index);
        }
        Recipient::New(carrier) => {
            let index = members::add_member(draft, Carrier::clone(carrier))
                .map_err(|refusal| refusal.with_remedy(Remedy::NameRecipient))?;
            Spot::on(index)
        }
    };
    arrive::require_container(draft, to)?;
    // A character brings what was theirs already, but what lands in a place or on a foe is yet to be found.
    if draft.is_stash(to.carrier) || draft.is_outsider(to.carrier) {
        counting_treasure(draft, to.carrier, |draft| hand_over(draft, to, delivery))?;
    } else {
        hand_over(draft, to, delivery)?;
    }
    let newly = match &delivery.to {
        Recipient::New(new) if delivery.items().is_empty() => {
            draft.say(format!(
                "Imported {}, a new {}, from {source}.",
                draft.name(to.carrier),
                new.kind
            ));
            return Ok(to.carrier);
        }
        Recipient::New(new) => format!(", a new {}", new.kind),
        _ => String::new(),
    };
    let (rows, who) = (
        counted(delivery.items().len(), "row"),
        draft.name(to.carrier),
    );
    draft.say(format!("Imported {rows} from {source} to {who}{newly}."));
    Ok(to.carrier)
}

/// A sheet's own figure may rest on a feat or a spell that the rules know nothing of.
fn say_differences(
    draft: &mut Draft,
    index: usize,
    stated: &[(String, Num)],
) -> Result<(), Refusal> {
    let (rules, who) = (draft.rules.clone(), draft.name(index));
    for (name, theirs) in stated {
        let load = draft.load(index);
        let (Some(stat), Ok(Some(ours))) = (rules.set.stat(name), load.figure_named(name)) else {
            continue;
        };
        // A speed may have a load in it, or be in other units.
        let is_comparable = name != names::MOVE
            || ((0.5..2.0).contains(&(theirs.approx() / ours.approx()))
                && load.figure_named(names::SPEED)? != Some(*theirs));
        if ours != *theirs && is_comparable {
            let label = stat.label.to_lowercase();
            draft.say(format!("{who}'s {label} is {theirs} in the file, and {ours} by the rules. Set `{name}={theirs}` to go by the file."));
        }
    }
    Ok(())
}

fn hand_over(draft: &mut Draft, to: Spot, delivery: &Delivery) -> Result<(), Refusal> {
    place(draft, to, &delivery.placed)?;
    let manner = if delivery.is_packed_already {
        Manner::Equipped
    } else {
        Manner::Usual
    };
    arrive::receive(draft, to, delivery.arrivals.clone(), manner)?;
    Ok(())
}

fn add_to_catalogue(draft: &mut Draft, entries: &[CatalogueEntry]) -> Result<(), Refusal> {
    if entries.is_empty() {
        return Ok(());
    }
    let catalogue = Arc::make_mut(&mut draft.party.gear);
    catalogue.items.extend_from_slice(entries);
    draft.rules = Rules::for_party(&draft.party, Some(&draft.rules))?;
    let names = listed(entries.iter().map(|entry| &entry.name), "and");
    draft.say(format!("Saved {names} to the party's catalogue."));
    Ok(())
}

/// Puts each item in the container that it names, or else at `to`.
fn place(draft: &mut Draft, to: Spot, placed: &[(Option<Id>, Item)]) -> Result<(), Refusal> {
    let mut by_container: HashMap<Option<Id>, Vec<Item>> = HashMap::new();
    for (container, item) in placed {
        let container = container.or(to.item);
        let item = Item {
            equipped: item.equipped && container.is_none(),
            ..item.clone()
        };
        by_container.entry(container).or_default().push(item);
    }
    let gear = &mut draft.carrier_mut(to.carrier).items;
    deal_out(gear, None, &mut by_container);
    if !by_container.is_empty() {
        return Err(Refusal::new(
            "A container for this is no longer there. Look again and retry.",
        ));
    }
    Ok(())
}

/// Hands every container its new contents, in one walk over the gear.
fn deal_out(
    contents: &mut Vec<Item>,
    container: Option<Id>,
    by_container: &mut HashMap<Option<Id>, Vec<Item>>,
) {
    for item in contents.iter_mut() {
        deal_out(&mut item.contents, Some(item.id), by_container);
    }
    if let Some(arrived) = by_container.remove(&container) {
        contents.extend(arrived);
    }
}
