//! The copy of the party that commands work on.

use std::sync::Arc;

use super::count::{ALL, Count};
use super::hidden::Concealed;
use super::outcome::Rolled;
use super::rolls::Luck;
use crate::model::{Actor, Carrier, Dice, Id, Item, Num, Party, Viewer};
use crate::parse::{Spot, Target};
use crate::refusal::{Cause, Refusal};
use crate::rules::{Fault, Group, Kind, Load, Role, Rules, Vitality};
use crate::state::State;

/// A party in the middle of a batch of commands, and what has been said about it so far.
///
/// A draft is thrown away when any command refuses, so a handler may change it first and refuse
/// afterwards. It shares each carrier with the original until [`Draft::carrier_mut`] copies that
/// one. Whatever is still shared at the end is neither tidied nor worked out again, so do not ask
/// for a carrier mutably just to read it.
///
/// A carrier is known by its position, which holds until one is removed. An item is known by its
/// id, which holds through the whole batch, because stacks are merged only at the end. Until then
/// a draft may be over any limit, and may have identical stacks side by side.
///
/// There are no sheets here. [`Draft::load`] and [`Draft::ask`] go over the carrier's gear afresh,
/// and finding an item by its id is a walk, so none of these belongs in a loop over every row.
pub struct Draft {
    pub party: Party,
    /// Whoever changes the party's options or catalogue must bring these rules up to date.
    pub rules: Arc<Rules>,
    /// What the commands did, in sentences.
    pub said: Vec<String>,
    /// The full text of whatever `said` had to cut short.
    pub detail: Vec<String>,
    /// The item or carrier that a cursor should follow.
    pub focus: Option<Id>,
    /// What the players may read of `said`.
    pub public: Vec<String>,
    /// Some command has said more than that, or has been about a hidden carrier.
    pub is_private: bool,
    pub is_about_hidden: bool,
    /// The hidden carriers, which are not in `party` for now.
    pub concealed: Concealed,
    pub actor: Actor,
    /// Whether the user insists, which overrules the refusals that allow it.
    pub force: bool,
    pub luck: Luck,
    /// The carrier that has used a healing item, and the dice that it heals by.
    pub healing: Option<(Id, Dice)>,
    /// Those who have just rested or healed, and could heal further by a roll of their own.
    pub still_hurt: Vec<Id>,
    pub rolled: Option<Rolled>,
    /// What the players are told of this command, where its handler has worded that itself.
    pub in_public: Option<String>,
    /// Whether the GM's view is on show, in which gear counts as what it truly is.
    pub viewer: Viewer,
    /// Items that were added under what seems a misspelling, each with the catalogue's name.
    pub typos: Vec<(Id, String)>,
    pub identified: Vec<Id>,
    /// The seconds that passed, if nothing else happened in them.
    pub idle_seconds: Option<u64>,
}

/// One item on one carrier of a [`Draft`].
#[derive(Clone, Copy)]
pub struct ItemAt {
    pub carrier: usize,
    pub id: Id,
}

impl ItemAt {
    /// The item that a spot names, or `None` if the spot is the carrier itself.
    pub fn from_spot(spot: Spot) -> Option<Self> {
        Some(Self {
            carrier: spot.carrier,
            id: spot.item?,
        })
    }
}

impl Draft {
    pub fn new(actor: &Actor, before: &State, force: bool, luck: Luck) -> Self {
        Self {
            party: before.party.clone(),
            rules: before.rules.clone(),
            said: Vec::new(),
            detail: Vec::new(),
            focus: None,
            actor: actor.clone(),
            public: Vec::new(),
            is_private: false,
            is_about_hidden: false,
            concealed: Concealed::default(),
            force,
            luck,
            healing: None,
            still_hurt: Vec::new(),
            rolled: None,
            in_public: None,
            viewer: Viewer::Players,
            typos: Vec::new(),
            identified: Vec::new(),
            idle_seconds: None,
        }
    }

    /// Makes a draft that is never saved, to answer a question by trying something out.
    pub fn for_looking(state: &State) -> Self {
        let mut draft = Self::new(&Actor::Gm, state, false, Luck::Average);
        draft.party.unread.retain(|unread| !unread.hidden);
        draft
    }

    pub fn say(&mut self, sentence: impl Into<String>) {
        self.said.push(sentence.into());
    }

    // Carriers.

    pub fn carrier(&self, index: usize) -> &Carrier {
        &self.party.carriers[index]
    }

    pub fn carrier_mut(&mut self, index: usize) -> &mut Carrier {
        Arc::make_mut(&mut self.party.carriers[index])
    }

    pub fn name(&self, index: usize) -> String {
        self.carrier(index).name.clone()
    }

    /// The carrier's kind, or `None` if these rules lack it.
    pub fn kind(&self, index: usize) -> Option<&Kind> {
        self.rules.set.kind_of(self.carrier(index))
    }

    pub fn role(&self, index: usize) -> Option<Role> {
        Some(self.kind(index)?.role)
    }

    /// Whether the carrier is a stash. A vehicle counts as one.
    pub fn is_stash(&self, index: usize) -> bool {
        self.role(index) == Some(Role::Stash)
    }

    pub fn group(&self, index: usize) -> Group {
        self.rules.set.group_of(self.carrier(index))
    }

    /// What it has is not the party's.
    pub fn is_outsider(&self, index: usize) -> bool {
        self.rules.set.is_outsider(self.carrier(index))
    }

    pub fn is_shop(&self, index: usize) -> bool {
        self.rules.set.is_shop(self.carrier(index))
    }

    /// A stash of the party's own, or a vehicle with no team. Loot can be brought home to it.
    pub fn is_home(&self, index: usize) -> bool {
        self.rules.is_parked(&self.party, index) && !self.is_outsider(index)
    }

    /// Whether the carrier is the actor's own to act for, as everyone is the GM's.
    pub fn is_to_command(&self, index: usize) -> bool {
        let player = self.actor.player();
        player.is_none_or(|player| player.characters.contains(&self.carrier(index).id))
    }

    /// A sheet with an error counts as up.
    /// An attack or a spell by someone who has fallen was most likely meant for someone else.
    pub fn require_able(&self, index: usize) -> Result<(), Refusal> {
        let vitality = self.vitality(index);
        if vitality.is_fallen() && !self.force {
            let message = format!("{} is {}.", self.name(index), vitality.word());
            return Err(Refusal::new(message).overrulable());
        }
        Ok(())
    }

    pub fn vitality(&self, index: usize) -> Vitality {
        self.load(index).vitality().unwrap_or_default()
    }

    /// The positions of the carriers that travel with the party.
    pub fn present(&self) -> Vec<usize> {
        self.rules.present(&self.party)
    }

    // What a path means.

    pub fn find(&self, target: &Target) -> Result<Spot, Refusal> {
        target.find(&self.party, &self.rules)
    }

    pub fn find_carrier(&self, target: &Target) -> Result<usize, Refusal> {
        target.find_carrier(&self.party, &self.rules)
    }

    /// One carrier, or each of a list.
    pub fn find_carriers(&self, target: &Target) -> Result<Vec<usize>, Refusal> {
        match target.several(&self.party, &self.rules)? {
            Some(carriers) => Ok(carriers),
            None => Ok(vec![self.find_carrier(target)?]),
        }
    }

    /// Refuses a stash, a vehicle, or a kind that these rules lack.
    pub fn find_creature(&self, target: &Target) -> Result<usize, Refusal> {
        let index = self.find_carrier(target)?;
        if self.role(index).is_none_or(|role| role == Role::Stash) {
            return Err(format!("{} is no creature of this game.", self.name(index)).into());
        }
        Ok(index)
    }

    /// `suits` only chooses among several matches: a lone match is found whether it suits or not.
    pub fn find_item(
        &self,
        target: &Target,
        suits: impl Fn(&Item) -> bool,
    ) -> Result<ItemAt, Refusal> {
        let spot = target.find_fitting(&self.party, &self.rules, suits)?;
        ItemAt::from_spot(spot).ok_or_else(|| {
            let name = self.name(spot.carrier);
            format!("{name} is not an item. Name one, as in `{name}/ITEM`.").into()
        })
    }

    /// The count asked for, if the stack has that many. With none asked, up to `usual`.
    pub fn pieces(&self, at: ItemAt, count: Count, usual: u64) -> Result<u64, Refusal> {
        let item = self.item(at)?;
        let Some(asked) = count.at_least_one()? else {
            return Ok(usual.min(item.count));
        };
        if asked > item.count {
            return Err(Refusal::because(
                Cause::NotEnough,
                format!(
                    "{} has only {} {} there, not {}.",
                    self.name(at.carrier),
                    Num::from(item.count),
                    item.name,
                    Num::from(asked)
                ),
            ));
        }
        Ok(asked)
    }

    // Items.

    pub fn item(&self, at: ItemAt) -> Result<&Item, Refusal> {
        let carrier = self.carrier(at.carrier);
        carrier.item(at.id).ok_or_else(Refusal::item_gone)
    }

    pub fn item_mut(&mut self, at: ItemAt) -> Result<&mut Item, Refusal> {
        let carrier = self.carrier_mut(at.carrier);
        carrier.item_mut(at.id).ok_or_else(Refusal::item_gone)
    }

    /// Where an item lies: in a container, or directly on its carrier.
    pub fn spot_of(&self, at: ItemAt) -> Spot {
        let container = self.carrier(at.carrier).container_of(at.id);
        Spot {
            carrier: at.carrier,
            item: container.map(|container| container.id),
        }
    }

    /// Takes out up to `count` pieces. The stack keeps its id, whether it stays or leaves whole.
    pub fn take(&mut self, at: ItemAt, count: u64) -> Result<Item, Refusal> {
        let carrier = self.carrier_mut(at.carrier);
        carrier.take(at.id, count).ok_or_else(Refusal::item_gone)
    }

    /// Puts an item exactly there. For gear that should find a place of its own, see `arrive`.
    pub fn put(&mut self, to: Spot, item: Item) -> Result<(), Refusal> {
        let contents = self.carrier_mut(to.carrier).contents_mut(to.item);
        contents.ok_or_else(Refusal::item_gone)?.push(item);
        Ok(())
    }

    /// Makes `count` pieces a stack of their own, beside the rest.
    pub fn separate(&mut self, at: ItemAt, count: u64) -> Result<ItemAt, Refusal> {
        let carrier = self.carrier_mut(at.carrier);
        let (items, index) = carrier.siblings_mut(at.id).ok_or_else(Refusal::item_gone)?;
        if count >= items[index].count {
            return Ok(at);
        }
        let part = items[index].split_off(count);
        let id = part.id;
        items.insert(index + 1, part);
        Ok(ItemAt { id, ..at })
    }

    /// Makes `count` pieces a stack of their own, directly on their carrier.
    pub fn bring_out(&mut self, at: ItemAt, count: u64) -> Result<ItemAt, Refusal> {
        let at = self.separate(at, count)?;
        if self.spot_of(at).item.is_some() {
            let item = self.take(at, ALL)?;
            self.put(Spot::on(at.carrier), item)?;
        }
        Ok(at)
    }

    // The rules.

    /// The carrier's gear as it is now, without any riders.
    pub fn load(&self, index: usize) -> Load<'_> {
        Load::alone(&self.rules, self.carrier(index))
    }

    /// Asks the rules about one item, which `question` is given as a row of the load.
    pub fn ask<T>(
        &self,
        at: ItemAt,
        question: impl FnOnce(&Load<'_>, usize) -> Result<T, Fault>,
    ) -> Result<T, Refusal> {
        let load = self.load(at.carrier);
        let row = load.row_of(at.id).ok_or_else(Refusal::item_gone)?;
        Ok(question(&load, row)?)
    }
}
