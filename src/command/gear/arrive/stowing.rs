//! Packs stacks from one spot of a carrier into the containers that stand beside them.

use std::collections::HashMap;

use super::survey::{Home, Survey};
use crate::model::{Carrier, Id, Item};
use crate::refusal::Refusal;
use crate::rules::{Fault, Load, Rules, most, names};

/// Where the parts of one stack went.
#[derive(Default)]
pub struct Stowed {
    /// The parts that went into containers.
    packed: Vec<Id>,
    /// The part that stays at the spot.
    pub left: Option<Id>,
}

impl Stowed {
    pub fn parts(&self) -> impl Iterator<Item = Id> {
        self.packed.iter().copied().chain(self.left)
    }
}

/// Packs stack after stack at one spot. It has the carrier to itself until [`Stower::finish`].
///
/// A stack that is taken up leaves a gap, an empty row that counts for nothing, so that no other
/// changes its position. Finishing closes the gaps. After a refusal the gear is half packed, and
/// only fit to be thrown away with its draft.
pub struct Stower<'a> {
    rules: &'a Rules,
    carrier: &'a mut Carrier,
    /// The way down to the spot: a position in each list of contents.
    path: Vec<usize>,
    /// The position of each stack at the spot. A gap has no entry.
    positions: HashMap<Id, usize>,
    /// The survey, until a rule needs more than one item. A whole load is asked after that.
    survey: Option<Survey<'a>>,
}

impl<'a> Stower<'a> {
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
    pub fn fill(&mut self, container: Id, item: Item) -> Result<Stowed, Refusal> {
        let home = self
            .ask_survey(|survey, carrier| survey.book_in(carrier, &item, container))
            .unwrap_or(Home::untried(container));
        self.pack(item, &[home])
    }

    /// Puts a stack on the carrier's top level where the rules say that it goes.
    pub fn put_away(&mut self, id: Id) -> Result<Stowed, Refusal> {
        let position = self.position(id)?;
        let rules = self.rules;
        let booked = self.ask_survey(|survey, carrier| {
            book_homes(rules, survey, carrier, &carrier.items[position])
        });
        let homes = match booked {
            Some(homes) => homes,
            None => self.homes_by_load(id)?,
        };
        if homes.is_empty() {
            return Ok(Stowed {
                packed: Vec::new(),
                left: Some(id),
            });
        }
        let gap = Item::new("", 0);
        let item = std::mem::replace(&mut self.items()[position], gap);
        self.positions.remove(&id);
        if let Some(survey) = &mut self.survey {
            survey.take_up(id);
        }
        self.pack(item, &homes)
    }

    /// Asks the survey, and drops it for good the first time that it has no answer.
    fn ask_survey<T>(
        &mut self,
        question: impl FnOnce(&mut Survey<'a>, &Carrier) -> Option<T>,
    ) -> Option<T> {
        let answer = question(self.survey.as_mut()?, self.carrier);
        if answer.is_none() {
            self.survey = None;
        }
        answer
    }

    fn homes_by_load(&self, id: Id) -> Result<Vec<Home>, Refusal> {
        let load = Load::alone(self.rules, self.carrier);
        let row = load.row_of(id).ok_or_else(Refusal::item_gone)?;
        if stays_out(&load, row)? {
            return Ok(Vec::new());
        }
        let homes = load.homes_for(row)?.into_iter();
        Ok(homes
            .map(|home| Home::untried(load.rows[home].item.id))
            .collect())
    }

    /// Packs a stack into each container in turn, as far as it fits.
    fn pack(&mut self, mut rest: Item, homes: &[Home]) -> Result<Stowed, Refusal> {
        let mut stowed = Stowed::default();
        for home in homes {
            let id = rest.id;
            let count = rest.count;
            // The stack goes in whole, so that a load can weigh it there. The excess comes out.
            self.contents_of(home.id)?.push(rest);
            let fitting = match home.takes {
                Some(takes) => takes,
                None => self.fitting_by_load(id, count, home.id)?,
            };
            if fitting == count {
                stowed.packed.push(id);
                return Ok(stowed);
            }
            let contents = self.contents_of(home.id)?;
            if fitting == 0 {
                rest = contents.pop().ok_or_else(Refusal::item_gone)?;
            } else {
                stowed.packed.push(id);
                let stack = contents.last_mut().ok_or_else(Refusal::item_gone)?;
                rest = stack.split_off(count - fitting);
            }
        }
        stowed.left = Some(rest.id);
        self.set_down(rest);
        Ok(stowed)
    }

    /// How much of a stack that has been put into a container can stay there.
    fn fitting_by_load(&self, stack: Id, count: u64, container: Id) -> Result<u64, Refusal> {
        let mut load = Load::alone(self.rules, self.carrier);
        let row = load.row_of(stack).ok_or_else(Refusal::item_gone)?;
        let container = load.row_of(container).ok_or_else(Refusal::item_gone)?;
        let fitting = most(count, |count| {
            load.suppose(|rows| rows[row].count = count);
            load.has_room(container)
        })?;
        Ok(fitting)
    }

    fn set_down(&mut self, item: Item) {
        self.ask_survey(|survey, carrier| survey.set_down(carrier, &item));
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
        self.positions
            .get(&id)
            .copied()
            .ok_or_else(Refusal::item_gone)
    }

    fn contents_of(&mut self, container: Id) -> Result<&mut Vec<Item>, Refusal> {
        let position = self.position(container)?;
        Ok(&mut self.items()[position].contents)
    }
}

/// Books containers for an item. Returns `None` if the rules need more than this item to choose.
fn book_homes(
    rules: &Rules,
    survey: &mut Survey<'_>,
    carrier: &Carrier,
    item: &Item,
) -> Option<Vec<Home>> {
    let load = Load::with_one_item(rules, carrier, item, true);
    let lines = if stays_out(&load, 0).ok()? {
        Vec::new()
    } else {
        load.lines_that_send(0)?
    };
    if load.has_read_totals() {
        return None;
    }
    survey.book_homes(carrier, item, &lines)
}

fn stays_out(load: &Load<'_>, row: usize) -> Result<bool, Fault> {
    Ok(load.rows[row].equipped || load.rows[row].item.lit || load.is(row, names::KEPT_OUT)?)
}
