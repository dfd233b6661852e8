//! Gear and carriers from outside. They come in as they are, even past a hard limit: the sheet
//! is then flagged, which is more use than a refusal.

use std::collections::HashMap;
use std::sync::Arc;

use super::arrive::Manner;
use super::draft::Draft;
use crate::model::{Carrier, CatalogueEntry, Id, Item, walk};
use crate::refusal::Refusal;
use crate::rules::{Role, Rules};
use crate::text::{counted, listed};
use crate::words::list::unknown_note;
use crate::words::{Arrival, Spot, Target};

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
    /// Entries that join the party's catalogue first.
    pub catalogue: Vec<CatalogueEntry>,
}

impl Delivery {
    pub fn to(to: Recipient) -> Self {
        Self {
            to,
            placed: Vec::new(),
            arrivals: Vec::new(),
            catalogue: Vec::new(),
        }
    }

    fn items(&self) -> impl Iterator<Item = &Item> {
        let arriving = self
            .arrivals
            .iter()
            .flat_map(|arrival| [&arrival.item].into_iter().chain(&arrival.inside));
        let outermost = self.placed.iter().map(|(_, item)| item).chain(arriving);
        outermost
            .flat_map(|item| walk(std::slice::from_ref(item)))
            .map(|(_, item)| item)
    }
}

impl Draft<'_> {
    pub(super) fn import(
        &mut self,
        source: &str,
        deliveries: &[Delivery],
        notes: &[String],
    ) -> Result<(), Refusal> {
        let mut first = None;
        for delivery in deliveries {
            self.add_to_catalogue(&delivery.catalogue)?;
            let (to, newly) = match &delivery.to {
                Recipient::Here(target) => (self.find(target)?, String::new()),
                Recipient::New(carrier) => {
                    let index = self.enlist((**carrier).clone()).map_err(|refusal| {
                        format!("{refusal} To add to what is here, use --to.")
                    })?;
                    (
                        Spot {
                            carrier: index,
                            item: None,
                        },
                        format!(", a new {}", carrier.kind),
                    )
                }
            };
            self.require_container(to)?;
            let unload = |draft: &mut Self| {
                draft.place(to, &delivery.placed)?;
                draft
                    .receive(to, delivery.arrivals.clone(), Manner::Usual)
                    .map(drop)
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
        self.said.extend(notes.iter().cloned().chain(unknown_note(
            &self.rules,
            deliveries.iter().flat_map(Delivery::items),
        )));
        self.focus = first;
        Ok(())
    }

    fn add_to_catalogue(&mut self, entries: &[CatalogueEntry]) -> Result<(), Refusal> {
        if entries.is_empty() {
            return Ok(());
        }
        Arc::make_mut(&mut self.party.gear)
            .items
            .extend_from_slice(entries);
        self.rules = Rules::of(&self.party, Some(&self.rules))?;
        let names = listed(entries.iter().map(|entry| &entry.name), "and");
        self.said
            .push(format!("Saved {names} to the party's catalogue."));
        Ok(())
    }

    /// Puts each item in the container that it names, or else at `to`.
    fn place(&mut self, to: Spot, placed: &[(Option<Id>, Item)]) -> Result<(), Refusal> {
        let mut by_container: HashMap<Option<Id>, Vec<Item>> = HashMap::new();
        for (container, item) in placed {
            let container = container.or(to.item);
            let item = Item {
                equipped: item.equipped && container.is_none(),
                ..item.clone()
            };
            by_container.entry(container).or_default().push(item);
        }
        deal_out(
            &mut self.carrier_mut(to.carrier).items,
            None,
            &mut by_container,
        );
        if !by_container.is_empty() {
            return Err(Refusal::new(
                "A container for this is no longer there. Look again and retry.",
            ));
        }
        Ok(())
    }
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
    contents.extend(by_container.remove(&container).unwrap_or_default());
}
