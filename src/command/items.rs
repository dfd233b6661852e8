//! Handling gear: adding, moving, using, wearing and dropping it.

use super::Count;
use super::arrive::Manner;
use super::draft::{Draft, Held};
use crate::model::{Id, Item, Num};
use crate::refusal::{Refusal, Remedy};
use crate::rules::Role;
use crate::text::{counted, listed};
use crate::words::list::List;
use crate::words::set_count;
use crate::words::{Arrival, Spot, Target};

const ALL: u64 = u64::MAX;

impl Draft<'_> {
    pub(super) fn add(
        &mut self,
        path: &Target,
        list: &str,
        keys: &[String],
        manner: Manner,
    ) -> Result<(), Refusal> {
        let list = List::with_keys(&self.rules, list, keys)?;
        self.add_items(path, list.arrivals(), manner)?;
        self.said.extend(list.notes(&self.rules));
        Ok(())
    }

    pub(super) fn add_items(
        &mut self,
        path: &Target,
        arrivals: Vec<Arrival>,
        manner: Manner,
    ) -> Result<(), Refusal> {
        let to = self.find(path)?;
        self.counting_treasure(to.carrier, |draft| {
            let receipt = draft.receive(to, arrivals, manner)?;
            draft.said.push(format!(
                "Added to {}: {}.",
                draft.name(to.carrier),
                draft.describe(&receipt)
            ));
            draft.remark_if_on_the_ground(to);
            Ok(())
        })
    }

    pub(super) fn remark_if_on_the_ground(&mut self, place: Spot) {
        if let Some(dropped) = place
            .item
            .and_then(|container| self.dropped_around((place.carrier, container)))
        {
            self.said
                .push(format!("That is on the ground, in {dropped}."));
        }
    }

    /// Where a path matches several items, one that is carried comes before one on the ground.
    pub(super) fn find_at_hand(
        &self,
        path: &Target,
        suits: impl Fn(&Item) -> bool,
    ) -> Result<Held, Refusal> {
        let is_carried = |item: &Item| {
            !self
                .party
                .carriers
                .iter()
                .any(|carrier| carrier.is_dropped(item.id))
        };
        self.find_item(path, |item| suits(item) && is_carried(item))
            .or_else(|_| self.find_item(path, &suits))
    }

    /// What to say once the item has been taken out of a dropped container, if it is in one.
    fn remark_on_taking(&self, (carrier, id): Held) -> Option<String> {
        let container = self.carrier(carrier).container_of(id)?;
        let dropped = self.dropped_around((carrier, container.id))?;
        Some(format!("It was on the ground, in {dropped}."))
    }

    pub(super) fn move_item(
        &mut self,
        path: &Target,
        to: &Target,
        count: Count,
        manner: Manner,
    ) -> Result<(), Refusal> {
        let held @ (from, id) = self.find_item(path, |item| item.count > 0)?;
        let to = self.find(to)?;
        let count = self.pieces(held, count, ALL)?;
        let what = self.item(held)?.pieces(count);
        let same_carrier = from == to.carrier;
        if same_carrier
            && to.item.is_some_and(|container| {
                self.carrier(from)
                    .trail(container)
                    .iter()
                    .any(|around| around.id == id)
            })
        {
            return Err(format!(
                "{what} cannot go inside itself. Take the inner container out first."
            )
            .into());
        }
        if same_carrier
            && self
                .carrier(from)
                .container_of(id)
                .map(|container| container.id)
                == to.item
        {
            return Err(
                format!("{what} is there already. Name another container or carrier.").into(),
            );
        }
        let remark = self.remark_on_taking(held);
        let item = self.take(held, count)?;
        let receipt = self.receive(
            to,
            vec![item.into()],
            if same_carrier { Manner::Loose } else { manner },
        )?;
        let place = self.whereabouts(&receipt);
        self.said.push(match same_carrier {
            true => format!("Moved {}'s {what}: now {place}.", self.name(from)),
            false => format!(
                "Moved {what} from {} to {}: {place}.",
                self.name(from),
                self.name(to.carrier)
            ),
        });
        self.said.extend(remark);
        self.remark_if_on_the_ground(to);
        Ok(())
    }

    pub(super) fn use_item(&mut self, path: &Target, count: Count) -> Result<(), Refusal> {
        let held = self.find_at_hand(path, |item| item.count > 0 && !item.lit)?;
        let count = self.pieces(held, count, 1)?;
        let who = self.name(held.0);
        if count == 0 {
            return Err(format!(
                "{who} has no {} left. Add or buy more.",
                self.item(held)?.name
            )
            .into());
        }
        self.count_down(held, count)?;
        let item = self.item(held)?;
        let name = item.name.clone();
        self.said.push(format!(
            "{who} used {}; {} left.",
            item.pieces(count),
            Num::from(item.count)
        ));
        if self.item(held)?.dropped {
            self.said
                .push("It was on the ground, where it had been dropped.".to_string());
        } else {
            self.said.extend(self.remark_on_taking(held));
        }
        self.carrier_mut(held.0).account.use_up(&name, count);
        Ok(())
    }

    fn count_down(&mut self, held: Held, by: u64) -> Result<(), Refusal> {
        let count = self.item(held)?.count.saturating_sub(by);
        set_count(self.item_mut(held)?, count)
    }

    pub(super) fn adjust(&mut self, path: &Target, by: i64) -> Result<(), Refusal> {
        let held = self.find_item(path, |_| true)?;
        self.counting_treasure(held.0, |draft| {
            if by > 0
                && draft.item(held)?.count > 0
                && draft.ask(held, |load, row| load.is_container(row))?
            {
                // Another container is a new one, which finds a place of its own.
                let another = Item {
                    id: Id::fresh(),
                    count: by.unsigned_abs(),
                    contents: Vec::new(),
                    ..draft.item(held)?.clone()
                };
                let receipt = draft.receive(
                    Spot {
                        carrier: held.0,
                        item: None,
                    },
                    vec![another.into()],
                    Manner::Usual,
                )?;
                draft.said.push(format!(
                    "Added to {}: {}.",
                    draft.name(held.0),
                    draft.describe(&receipt)
                ));
                return Ok(());
            }
            let before = draft.item(held)?.count;
            match by {
                ..0 => draft
                    .pieces(held, by.unsigned_abs().into(), 0)
                    .and_then(|fewer| draft.count_down(held, fewer))?,
                _ => draft.item_mut(held)?.count = before.saturating_add(by.unsigned_abs()),
            }
            let item = draft.item(held)?;
            draft.said.push(format!(
                "{}'s {}: {} → {}.",
                draft.name(held.0),
                item.name,
                Num::from(before),
                Num::from(item.count)
            ));
            Ok(())
        })
    }

    pub(super) fn remove_item(
        &mut self,
        carrier: usize,
        id: Id,
        count: Count,
        with_contents: bool,
    ) -> Result<(), Refusal> {
        let count = self.pieces((carrier, id), count, ALL)?;
        let inside = self.item((carrier, id))?.contents.clone();
        let (removed, rows) = self.discard((carrier, id), count, !with_contents)?;
        let contents = match (rows, with_contents) {
            (0, _) => String::new(),
            (_, true) => format!(", with what was in it: {}", self.name_removed(&inside)),
            (_, false) => format!("; the {} in it spilled out", counted(rows, "row")),
        };
        self.said.push(format!(
            "Removed {}'s {removed}{contents}.",
            self.name(carrier)
        ));
        Ok(())
    }

    /// Takes pieces out of the party. Returns them, and how many rows they held.
    pub(super) fn discard(
        &mut self,
        held: Held,
        count: u64,
        spill: bool,
    ) -> Result<(Item, usize), Refusal> {
        let place = Spot {
            carrier: held.0,
            item: self
                .carrier(held.0)
                .container_of(held.1)
                .map(|container| container.id),
        };
        let mut removed = self.take(held, count)?;
        let rows = removed.contents.len();
        for inner in std::mem::take(&mut removed.contents)
            .into_iter()
            .filter(|_| spill)
        {
            self.put(
                place,
                Item {
                    dropped: inner.dropped || removed.dropped,
                    equipped: false,
                    ..inner
                },
            )?;
        }
        Ok((removed, rows))
    }

    pub(super) fn equip(&mut self, path: &Target, count: Count) -> Result<(), Refusal> {
        let held @ (carrier, _) = self.find_item(path, |item| {
            item.count > 0 && (!item.equipped || item.dropped)
        })?;
        let who = self.name(carrier);
        if self.role(carrier) == Some(Role::Stash) {
            return Err(
                format!("{who} is a stash, and equips nothing. Move it to someone.").into(),
            );
        }
        let (equipped, free) = self.ask(held, |load, row| {
            Ok((
                load.rows[row].equipped,
                load.place(row)?.map_or(ALL, |place| place.free()),
            ))
        })?;
        if equipped {
            return Err(format!("{who} has {} equipped already.", self.item(held)?.name).into());
        }
        let count = self.pieces(held, count, free.max(1))?;
        let remark = self.remark_on_taking(held);
        let held = self.bring_out(held, count)?;
        let item = self.item_mut(held)?;
        (item.equipped, item.dropped) = (true, false);
        let sentence = format!("{who} equipped {item}.");
        self.said.push(sentence);
        self.said.extend(remark);
        Ok(())
    }

    /// Makes `count` pieces a stack directly on their carrier.
    pub(super) fn bring_out(&mut self, held: Held, count: u64) -> Result<Held, Refusal> {
        let held = self.separate(held, count)?;
        if self.carrier(held.0).container_of(held.1).is_some() {
            let item = self.take(held, ALL)?;
            self.put(
                Spot {
                    carrier: held.0,
                    item: None,
                },
                item,
            )?;
        }
        self.focus = Some(held.1);
        Ok(held)
    }

    pub(super) fn unequip(&mut self, path: &Target) -> Result<(), Refusal> {
        let held = self.find_item(path, |item| item.equipped)?;
        let who = self.name(held.0);
        self.focus = Some(held.1);
        let item = self.item_mut(held)?;
        if !std::mem::take(&mut item.equipped) {
            return Err(format!("{who} does not have {} equipped.", item.name).into());
        }
        let sentence = format!("{who} unequipped {item}.");
        self.said.push(sentence);
        Ok(())
    }

    pub(super) fn drop_item(&mut self, path: &Target, count: Count) -> Result<(), Refusal> {
        if let Ok(Spot {
            carrier,
            item: None,
        }) = self.find(path)
        {
            let cause = format!("Name an item, as in `{}/ITEM`.", self.name(carrier));
            return Err(Refusal::new(cause).with_remedy(Remedy::DropPacks));
        }
        let held = self.find_item(path, |item| !item.dropped)?;
        let who = self.name(held.0);
        if self.carrier(held.0).is_dropped(held.1) {
            return Err(format!(
                "{who}'s {} is on the ground already.",
                self.item(held)?.name
            )
            .into());
        }
        let held = self.separate(held, self.pieces(held, count, ALL)?)?;
        self.focus = Some(held.1);
        self.item_mut(held)?.dropped = true;
        self.said
            .push(format!("{who} dropped {}.", self.item(held)?));
        Ok(())
    }

    pub(super) fn pick_up(&mut self, path: &Target) -> Result<(), Refusal> {
        let held = self.find_item(path, |item| item.dropped)?;
        let (who, name) = (self.name(held.0), &self.item(held)?.name);
        match self
            .carrier(held.0)
            .trail(held.1)
            .into_iter()
            .find(|around| around.dropped)
        {
            None => return Err(format!("{who}'s {name} is not dropped.").into()),
            Some(around) if around.id != held.1 => {
                return Err(format!(
                    "{name} is in the dropped {}. Pick that up, or move {name} out of it.",
                    around.name
                )
                .into());
            }
            Some(_) => {}
        }
        self.lift(held)?;
        self.focus = Some(held.1);
        self.said
            .push(format!("{who} picked up {}.", self.item(held)?));
        Ok(())
    }

    /// It is equipped as before, unless something has taken its place meanwhile.
    fn lift(&mut self, held: Held) -> Result<(), Refusal> {
        let free = self.ask(held, |load, row| {
            Ok(load.place(row)?.map_or(ALL, |place| place.free()))
        })?;
        let item = self.item_mut(held)?;
        item.dropped = false;
        item.equipped &= item.count <= free;
        Ok(())
    }

    pub(super) fn drop_packs(&mut self, who: Option<&Target>, drop: bool) -> Result<(), Refusal> {
        let carriers = who.map_or_else(
            || Ok(self.present()),
            |who| self.find_carrier(who).map(|one| vec![one]),
        )?;
        let mut done = Vec::new();
        for &carrier in &carriers {
            let load = self.load(carrier);
            let packs: Vec<(Id, String)> = load
                .packs(!drop)?
                .into_iter()
                .map(|row| (load.rows[row].item.id, load.rows[row].item.name.clone()))
                .collect();
            for (id, _) in &packs {
                if drop {
                    self.item_mut((carrier, *id))?.dropped = true
                } else {
                    self.lift((carrier, *id))?
                }
            }
            done.extend((!packs.is_empty()).then(|| {
                (
                    self.name(carrier),
                    listed(packs.iter().map(|(_, name)| name), "and"),
                )
            }));
        }
        let verb = if drop { "dropped" } else { "picked up" };
        self.said.push(match (&done[..], &carriers[..]) {
            ([], &[one]) => {
                return Err(format!(
                    "{} has no pack to {}.",
                    self.name(one),
                    if drop { "drop" } else { "pick up" }
                )
                .into());
            }
            ([], _) => {
                return Err(format!(
                    "Nobody has a pack to {}.",
                    if drop { "drop" } else { "pick up" }
                )
                .into());
            }
            ([(who, packs)], _) => format!("{who} {verb} {packs}."),
            (several, _) => format!(
                "{} {verb} their packs.",
                listed(several.iter().map(|(who, _)| who), "and")
            ),
        });
        Ok(())
    }
}
