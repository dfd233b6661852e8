//! Gear and carriers from outside. They come in as they are, even past a hard limit: the sheet
//! is then flagged, which is more use than a refusal.

use super::arrive::Manner;
use super::draft::Draft;
use super::list::unknown_note;
use super::{Arrival, Refusal, Spot, Target};
use crate::model::{Carrier, Id, Item, walk};
use crate::rules::Role;
use crate::text::counted;

#[derive(Clone, Debug, PartialEq)]
pub enum Recipient {
    Here(Target),
    New(Box<Carrier>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub to: Recipient,
    /// Put exactly as they are: in a container that the carrier has, or else at the recipient.
    pub placed: Vec<(Option<Id>, Item)>,
    /// These arrive as added gear does.
    pub arrivals: Vec<Arrival>,
}

impl Delivery {
    pub fn to(to: Recipient) -> Self {
        Self { to, placed: Vec::new(), arrivals: Vec::new() }
    }

    fn items(&self) -> impl Iterator<Item = &Item> {
        let arriving = self.arrivals.iter().flat_map(|arrival| [&arrival.item].into_iter().chain(&arrival.inside));
        let outermost = self.placed.iter().map(|(_, item)| item).chain(arriving);
        outermost.flat_map(|item| walk(std::slice::from_ref(item))).map(|(_, item)| item)
    }
}

impl Draft<'_> {
    pub(super) fn import(&mut self, source: &str, deliveries: &[Delivery], notes: &[String]) -> Result<(), Refusal> {
        let mut first = None;
        for delivery in deliveries {
            let (to, newly) = match &delivery.to {
                Recipient::Here(target) => (self.find(target)?, String::new()),
                Recipient::New(carrier) => {
                    let index = self
                        .enlist((**carrier).clone())
                        .map_err(|refusal| format!("{refusal} To add to what is here, use --to."))?;
                    (Spot { carrier: index, item: None }, format!(", a new {}", carrier.kind))
                }
            };
            self.require_container(to)?;
            let unload = |draft: &mut Self| {
                for (container, item) in &delivery.placed {
                    let place = Spot { item: container.or(to.item), ..to };
                    draft.put(place, Item { equipped: item.equipped && place.item.is_none(), ..item.clone() })?;
                }
                draft.receive(to, delivery.arrivals.clone(), Manner::Usual).map(drop)
            };
            // A character brings what was theirs already, but what lands in a stash is loot.
            if self.role(to.carrier) == Some(Role::Stash) {
                self.counting_treasure(to.carrier, unload)?
            } else {
                unload(self)?
            }
            self.said.push(format!(
                "Imported {} from {source} to {}{newly}.",
                counted(delivery.items().count(), "row"),
                self.name(to.carrier)
            ));
            first = first.or(Some(self.carrier(to.carrier).id));
        }
        self.said.extend(
            notes.iter().cloned().chain(unknown_note(&self.rules, deliveries.iter().flat_map(Delivery::items))),
        );
        self.focus = first;
        Ok(())
    }
}
