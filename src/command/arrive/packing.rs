//! Packs stacks from one spot of a carrier into the containers that stand beside them.

use std::collections::HashMap;

use super::survey::{Home, Survey};
use crate::model::{Carrier, Id, Item};
use crate::refusal::Refusal;
use crate::rules::{Fault, Load, Rules, most, names};

/// Where the parts of one stack went.
#[derive(Default)]
pub struct Packed {
    pub stacks: Vec<Id>,
    /// The part that stays at the spot.
    pub left: Option<Id>,
}

/// A stack that is taken up leaves a gap, an empty row that counts for nothing, so that no other
/// changes its position. [`Packing::finish`] closes the gaps.
pub struct Packing<'a> {
    rules: &'a Rules,
    carrier: &'a mut Carrier,
    /// The way down to the spot: a position in each list of contents.
    path: Vec<usize>,
    /// Of each stack at the spot.
    positions: HashMap<Id, usize>,
    /// `None` once the rules have needed more than one item to answer. A whole load is asked from then on.
    survey: Option<Survey<'a>>,
}

impl<'a> Packing<'a> {
    pub fn new(rules: &'a Rules, carrier: &'a mut Carrier, spot: Option<Id>) -> Self {
        let mut path = Vec::new();
        let mut items = &carrier.items;
        for container in spot.map(|spot| carrier.trail(spot)).unwrap_or_default() {
            path.extend(items.iter().position(|item| item.id == container.id));
            items = &container.contents;
        }
        let positions = items
            .iter()
            .enumerate()
            .map(|(position, item)| (item.id, position))
            .collect();
        let survey = Survey::new(rules, carrier, spot);
        Self {
            rules,
            carrier,
            path,
            positions,
            survey,
        }
    }

    pub fn finish(mut self) {
        let positions = std::mem::take(&mut self.positions);
        self.items().retain(|item| positions.contains_key(&item.id));
    }

    /// Puts as much of a new stack as fits into one container at the spot, and the rest beside it.
    pub fn fill(&mut self, container: Id, item: Item) -> Result<Packed, Refusal> {
        let booked = self
            .survey
            .as_mut()
            .and_then(|survey| survey.book_in(self.carrier, &item, container));
        if booked.is_none() {
            self.survey = None;
        }
        self.pack(
            item,
            &[booked.unwrap_or(Home {
                id: container,
                takes: None,
            })],
        )
    }

    /// Puts a stack on the carrier's top level where the rules say that it goes.
    pub fn put_away(&mut self, id: Id) -> Result<Packed, Refusal> {
        let position = self.position(id)?;
        let homes = match self.booked_homes(position) {
            Some(homes) => homes,
            None => {
                self.survey = None;
                self.homes_by_load(id)?
            }
        };
        if homes.is_empty() {
            return Ok(Packed {
                stacks: Vec::new(),
                left: Some(id),
            });
        }
        let item = std::mem::replace(&mut self.items()[position], Item::new("", 0));
        self.positions.remove(&id);
        if let Some(survey) = &mut self.survey {
            survey.take_up(id);
        }
        self.pack(item, &homes)
    }

    fn booked_homes(&mut self, position: usize) -> Option<Vec<Home>> {
        let survey = self.survey.as_mut()?;
        let item = &self.carrier.items[position];
        let load = Load::of_item(self.rules, self.carrier, item, true);
        let lines = if stays_out(&load, 0).ok()? {
            None
        } else {
            Some(load.lines_that_send(0)?)
        };
        match lines {
            _ if load.has_read_totals() => None,
            Some(lines) => survey.book_homes(self.carrier, item, &lines),
            None => Some(Vec::new()),
        }
    }

    fn homes_by_load(&self, id: Id) -> Result<Vec<Home>, Refusal> {
        let load = Load::alone(self.rules, self.carrier);
        let row = load.row_of(id).ok_or_else(super::lost)?;
        if stays_out(&load, row)? {
            return Ok(Vec::new());
        }
        Ok(load
            .homes_for(row)?
            .into_iter()
            .map(|home| Home {
                id: load.rows[home].item.id,
                takes: None,
            })
            .collect())
    }

    /// Packs a stack into each container in turn, as far as it fits.
    fn pack(&mut self, mut rest: Item, homes: &[Home]) -> Result<Packed, Refusal> {
        let mut packed = Packed::default();
        for home in homes {
            let id = rest.id;
            let count = rest.count;
            self.contents_of(home.id)?.push(rest);
            let fitting = match home.takes {
                Some(takes) => takes,
                None => self.fitting_by_load(id, count, home.id)?,
            };
            if fitting == count {
                packed.stacks.push(id);
                return Ok(packed);
            }
            let contents = self.contents_of(home.id)?;
            if fitting == 0 {
                rest = contents.pop().ok_or_else(super::lost)?;
            } else {
                packed.stacks.push(id);
                rest = contents
                    .last_mut()
                    .ok_or_else(super::lost)?
                    .split_off(count - fitting);
            }
        }
        packed.left = Some(rest.id);
        self.set_down(rest);
        Ok(packed)
    }

    /// How much of a stack that has been put into a container can stay there.
    fn fitting_by_load(&self, stack: Id, count: u64, container: Id) -> Result<u64, Refusal> {
        let mut load = Load::alone(self.rules, self.carrier);
        let row = load.row_of(stack).ok_or_else(super::lost)?;
        let container = load.row_of(container).ok_or_else(super::lost)?;
        let fits = |count| {
            load.suppose(|rows| rows[row].count = count);
            load.has_room(container)
        };
        Ok(most(count, fits)?)
    }

    fn set_down(&mut self, item: Item) {
        if self
            .survey
            .as_mut()
            .and_then(|survey| survey.set_down(self.carrier, &item))
            .is_none()
        {
            self.survey = None;
        }
        let position = self.items().len();
        self.positions.insert(item.id, position);
        self.items().push(item);
    }

    /// What is at the spot.
    fn items(&mut self) -> &mut Vec<Item> {
        let mut items = &mut self.carrier.items;
        for &position in &self.path {
            items = &mut items[position].contents;
        }
        items
    }

    fn position(&self, id: Id) -> Result<usize, Refusal> {
        self.positions.get(&id).copied().ok_or_else(super::lost)
    }

    fn contents_of(&mut self, container: Id) -> Result<&mut Vec<Item>, Refusal> {
        let position = self.position(container)?;
        Ok(&mut self.items()[position].contents)
    }
}

fn stays_out(load: &Load<'_>, row: usize) -> Result<bool, Fault> {
    Ok(load.rows[row].equipped || load.rows[row].item.lit || load.is(row, names::KEPT_OUT)?)
}
