//! The room in the containers at one spot, kept up to date while things are packed.

use std::collections::{HashMap, HashSet};

use super::queue::{Queue, Queued};
use crate::model::{Carrier, Id, Item};
use crate::rules::container_fill::{Demand, Filling, Scales};
use crate::rules::{Load, Role, Rules, most};

/// A container to try, and how many pieces it takes if that is known already.
pub struct Home {
    pub id: Id,
    pub takes: Option<u64>,
}

impl Home {
    pub fn untried(id: Id) -> Self {
        Self { id, takes: None }
    }

    fn taking(id: Id, pieces: u64) -> Self {
        Self {
            id,
            takes: Some(pieces),
        }
    }
}

struct SurveyedContainer {
    filling: Filling,
    /// The container's ticket for each queue that it stands in.
    tickets: Vec<QueueTicket>,
}

struct QueueTicket {
    line: usize,
    position: usize,
}

/// Gives the answers that a whole [`Load`] would, without going over the carrier's gear for each.
///
/// It stays true only if all that it books is packed as booked, and if it is told of every stack
/// that is set down or taken up. A method gives `None` when the rules need more than one item to
/// answer. The survey is then out of step with the gear, and must not be asked again.
pub struct Survey<'a> {
    rules: &'a Rules,
    scales: Scales,
    /// Whether the spot is the carrier itself, and not one of its containers.
    is_outermost: bool,
    containers: HashMap<Id, SurveyedContainer>,
    /// For each line of the rules' `put_away`, the containers that it leads into.
    queues: Vec<Queue>,
    /// The spot and the containers around it, as far out as its contents weigh.
    around: Vec<Filling>,
}

impl<'a> Survey<'a> {
    pub fn new(rules: &'a Rules, carrier: &Carrier, spot: Option<Id>) -> Option<Self> {
        let mut survey = Self {
            rules,
            scales: Scales::new(rules, carrier)?,
            is_outermost: spot.is_none(),
            containers: HashMap::new(),
            queues: Vec::new(),
            around: Vec::new(),
        };
        if spot.is_some() && !survey.scales.add_up_outwards() {
            return None;
        }
        let trail = spot.map(|spot| carrier.trail(spot)).unwrap_or_default();
        for (depth, container) in trail.iter().enumerate().rev() {
            let filling = survey
                .scales
                .filling(rules, carrier, container, depth == 0)?;
            let is_weightless = filling.is_weightless;
            survey.around.push(filling);
            if is_weightless {
                break;
            }
        }
        let at_spot = trail.last().map_or(&carrier.items, |spot| &spot.contents);
        let mut items: Vec<&Item> = at_spot.iter().collect();
        // Containers that are worn are tried first.
        let can_equip = Load::with_rows(rules, carrier, Vec::new()).role() != Some(Role::Stash);
        items.sort_by_cached_key(|item| !(can_equip && item.equipped));
        for item in items {
            survey.enter_if_container(carrier, item)?;
        }
        Some(survey)
    }

    fn enter_if_container(&mut self, carrier: &Carrier, item: &Item) -> Option<()> {
        let load = Load::with_one_item(self.rules, carrier, item, self.is_outermost);
        if load.is_container(0).ok()? {
            let filling = self
                .scales
                .filling(self.rules, carrier, item, self.is_outermost)?;
            let lines = load.lines_that_fill(0)?;
            self.queues.resize_with(lines.len(), Queue::default);
            let mut tickets = Vec::new();
            for (line, fills) in lines.into_iter().enumerate() {
                if fills && load.rows[0].is_carried() {
                    let position = self.queues[line].push(item.id, filling.most_room());
                    tickets.push(QueueTicket { line, position });
                }
            }
            self.containers
                .insert(item.id, SurveyedContainer { filling, tickets });
        }
        if load.has_read_totals() {
            None
        } else {
            Some(())
        }
    }

    /// Records that a stack has been set down at the spot, after all that was there.
    pub fn set_down(&mut self, carrier: &Carrier, item: &Item) -> Option<()> {
        if !self.around.is_empty() {
            let demand = self.scales.demand(self.rules, carrier, item)?;
            for outer in &mut self.around {
                outer.add(&demand, item.count)?;
            }
        }
        self.enter_if_container(carrier, item)
    }

    /// Records that a stack has been taken up from the carrier's top level.
    pub fn take_up(&mut self, id: Id) {
        let Some(container) = self.containers.remove(&id) else {
            return;
        };
        for ticket in container.tickets {
            self.queues[ticket.line].set_room(ticket.position, None);
        }
    }

    /// Books room in one container for as much of a stack as fits.
    pub fn book_in(&mut self, carrier: &Carrier, item: &Item, container: Id) -> Option<Home> {
        let demand = self.scales.demand(self.rules, carrier, item)?;
        let takes = self.book(&demand, item.count, container)?;
        Some(Home::taking(container, takes))
    }

    /// Books room for a stack along the `put_away` lines for which `applies` is true. If every
    /// container is too full the first is named all the same, so the answer is empty only if the
    /// stack has no home at all.
    pub fn book_homes(
        &mut self,
        carrier: &Carrier,
        item: &Item,
        applies: &[bool],
    ) -> Option<Vec<Home>> {
        let lines: Vec<usize> = (0..self.queues.len())
            .filter(|&line| applies.get(line) == Some(&true))
            .collect();
        let first = lines
            .iter()
            .find_map(|&line| self.next_home(line, 0, &[], item.id));
        let Some(first) = first else {
            return Some(Vec::new());
        };
        let demand = self.scales.demand(self.rules, carrier, item)?;
        let mut homes = Vec::new();
        let mut tried = HashSet::new();
        let mut left = item.count;
        for line in lines {
            let mut from = 0;
            while left > 0
                && let Some(next) = self.next_home(line, from, &demand.least, item.id)
            {
                from = next.position + 1;
                // Several lines may lead into one container.
                if !tried.insert(next.container) {
                    continue;
                }
                let takes = self.book(&demand, left, next.container)?;
                if takes > 0 {
                    homes.push(Home::taking(next.container, takes));
                    left -= takes;
                }
            }
        }
        if homes.is_empty() {
            homes.push(Home::taking(first.container, 0));
        }
        Some(homes)
    }

    /// The next container along a `put_away` line that may have room, other than `item` itself.
    fn next_home(&self, line: usize, from: usize, needed: &[f64], item: Id) -> Option<Queued> {
        let queue = &self.queues[line];
        let next = queue.first_with_room(from, needed)?;
        if next.container == item {
            return queue.first_with_room(next.position + 1, needed);
        }
        Some(next)
    }

    /// Books room in a container, and returns how many of `count` pieces it takes.
    fn book(&mut self, demand: &Demand, count: u64, id: Id) -> Option<u64> {
        let container = self.containers.get_mut(&id)?;
        let weighs_outside = !container.filling.is_weightless;
        let mut fillings = vec![&mut container.filling];
        if weighs_outside {
            fillings.extend(&mut self.around);
        }
        let fitting = most(count, |count| {
            all_have_room(&fillings, demand, count).ok_or(())
        });
        let fitting = fitting.ok()?;
        for filling in fillings {
            filling.add(demand, fitting)?;
        }
        for ticket in &container.tickets {
            let room = container.filling.most_room();
            self.queues[ticket.line].set_room(ticket.position, Some(room));
        }
        Some(fitting)
    }
}

fn all_have_room(fillings: &[&mut Filling], demand: &Demand, count: u64) -> Option<bool> {
    for filling in fillings {
        if !filling.has_room(demand, count)? {
            return Some(false);
        }
    }
    Some(true)
}
