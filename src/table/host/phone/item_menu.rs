//! What can be done with a row that was tapped.

use serde::{Deserialize, Serialize};

use super::menu::{Asker, Menu, Offer, gone};
use crate::command::{Command, Count};
use crate::contents::actions::{toggle_attuned, toggle_dropped, toggle_equipped, toggle_light};
use crate::contents::destinations::destinations;
use crate::contents::item::{Holders, ItemDetails};
use crate::contents::shops::open_shops;
use crate::model::{Id, Item, Num};
use crate::refusal::{Cause, Refusal};
use crate::rules::names;
use crate::state::State;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    #[default]
    Actions,
    /// To another place on the same carrier.
    Move,
    /// To another carrier.
    Give,
}

/// The row, and how many of it were asked for.
struct Tapped<'a> {
    asker: &'a Asker<'a>,
    holder: usize,
    item: &'a Item,
    count: Count,
}

/// `who` is the character who would take it or buy it.
pub fn menu(asker: &Asker<'_>, who: Id, id: Id, step: Step, typed: &str) -> Result<Menu, Refusal> {
    let state = asker.state;
    let mut carriers = state.party.carriers.iter().enumerate();
    let found = carriers.find_map(|(index, carrier)| Some((index, carrier.item(id)?)));
    let (holder, item) = found.ok_or_else(gone)?;
    let mut menu = Menu {
        title: item.name.clone(),
        remarks: item.note.lines().map(String::from).collect(),
        details: Some(ItemDetails::new(state, holder, item, &Holders::new(state))),
        pieces: item.count,
        ..Menu::default()
    };
    let n = typed.parse().ok();
    if n.is_none() && !typed.is_empty() {
        menu.remarks.push("How many must be a number.".to_string());
        return Ok(menu);
    }
    let tapped = Tapped {
        asker,
        holder,
        item,
        count: Count { n },
    };
    menu.offers = match step {
        Step::Actions if state.is_shop(holder) => vec![tapped.purchase(who)],
        Step::Actions if asker.owns(holder) => tapped.own_actions(),
        Step::Actions => vec![tapped.move_to("Take", who), tapped.use_up()],
        Step::Move | Step::Give => tapped.moves(step),
    };
    // One sentence says that it is someone else's.
    let refusal = menu.offers.first().and_then(|offer| offer.refusal.clone());
    match refusal.filter(|refusal| refusal.cause == Cause::NotAllowed) {
        Some(refusal) if step == Step::Actions => {
            // The panel may have been open while another player took the thing.
            menu.remarks.push(format!("{} has it.", state.name(holder)));
            menu.remarks.push(refusal.message);
            menu.offers.clear();
        }
        _ if step == Step::Actions && !state.is_shop(holder) => {
            menu.steps = vec![Step::Move, Step::Give];
            menu.steps.retain(|&step| !tapped.places(step).is_empty());
        }
        _ => {}
    }
    Ok(menu)
}

/// Lights or douses the item, if it is a light.
pub fn light_switch(state: &State, holder: usize, id: Id) -> Option<(&'static str, Command)> {
    let load = state.load(holder);
    load.burn_seconds(load.row_of(id)?).ok()??;
    Some(match toggle_light(state, holder, Some(id)) {
        douse @ Command::Douse { .. } => ("Douse", douse),
        light => ("Light", light),
    })
}

impl Tapped<'_> {
    fn own_actions(&self) -> Vec<Offer> {
        let Self {
            asker,
            holder,
            item,
            count,
        } = *self;
        let state = asker.state;
        let light = light_switch(state, holder, item.id);
        let mut offers = Vec::from_iter(light.map(|(label, command)| asker.offer(label, command)));
        offers.push(self.use_up());
        if let Some(command) = toggle_attuned(state, holder, item.id) {
            let label = match item.figures.contains_key(names::ATTUNED) {
                true => "End attunement",
                false => "Attune",
            };
            offers.push(asker.offer(label, command));
        }
        offers.push(match toggle_equipped(item) {
            Command::Equip { path, .. } => asker.offer("Equip", Command::Equip { path, count }),
            unequip => asker.offer("Unequip", unequip),
        });
        offers.push(match toggle_dropped(item, &state.party.carriers[holder]) {
            Command::Drop { path, packs, .. } => {
                self.for_all("Drop", Command::Drop { path, count, packs })
            }
            pick_up => asker.offer("Pick up", pick_up),
        });
        for shop in open_shops(state) {
            let sell = Command::Sell {
                path: item.id.into(),
                count,
                price: None,
                to: Some(asker.id(shop).into()),
            };
            offers.push(self.for_all(&format!("Sell to {}", state.name(shop)), sell));
        }
        let remove = Command::Remove {
            path: item.id.into(),
            count,
            with_contents: false,
        };
        offers.push(self.for_all("Remove", remove));
        offers
    }

    fn use_up(&self) -> Offer {
        let (path, count) = (self.item.id.into(), self.count);
        self.for_one(
            "Use",
            Command::Use {
                path,
                count,
                slot: None,
            },
        )
    }

    fn purchase(&self, who: Id) -> Offer {
        let purchase = Command::Purchase {
            item: self.item.id.into(),
            count: self.count,
            to: who.into(),
        };
        self.for_one("Buy", purchase)
    }

    fn moves(&self, step: Step) -> Vec<Offer> {
        let places = self.places(step).into_iter();
        places.map(|(label, to)| self.move_to(&label, to)).collect()
    }

    /// A gift goes to a carrier, who puts it away. Only a stash's containers are offered as well,
    /// since an account is one.
    fn places(&self, step: Step) -> Vec<(String, Id)> {
        let state = self.asker.state;
        let holder = &state.party.carriers[self.holder];
        let is_in_stash = |id| {
            let mut stashes = (0..state.sheets.len()).filter(|&one| state.is_stash(one));
            stashes
                .any(|one| !state.is_outsider(one) && state.party.carriers[one].item(id).is_some())
        };
        let mut places = destinations(state, self.holder, &[self.item.id]);
        places.retain(|place| {
            if place.id == holder.id || holder.item(place.id).is_some() {
                return step == Step::Move;
            }
            step == Step::Give
                && match state.party.position(place.id) {
                    Some(other) => self.asker.takes_gifts(other),
                    None => is_in_stash(place.id),
                }
        });
        let places = places.into_iter();
        places.map(|place| (place.label, place.id)).collect()
    }

    fn move_to(&self, label: &str, to: Id) -> Offer {
        let command = Command::Move {
            path: self.item.id.into(),
            to: to.into(),
            count: self.count,
            loose: false,
            packed: false,
            loot: false,
        };
        self.for_all(label, command)
    }

    /// Offers a command that takes one piece unless it is given a count.
    fn for_one(&self, label: &str, command: Command) -> Offer {
        self.with_share(label, command, "1".to_string())
    }

    /// Offers a command that takes the whole stack unless it is given a count.
    fn for_all(&self, label: &str, command: Command) -> Offer {
        let all = format!("all {}", Num::from(self.item.count));
        self.with_share(label, command, all)
    }

    fn with_share(&self, label: &str, command: Command, usual: String) -> Offer {
        let mut offer = self.asker.offer(label, command);
        if self.item.count > 1 {
            offer.share = self.count.n.map_or(usual, |count| count.to_string());
        }
        offer
    }
}
