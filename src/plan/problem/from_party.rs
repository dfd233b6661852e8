//! Making a problem from a party: which rows may move, and where to.

use std::cell::Cell;

use super::Problem;
use super::mobility::{Mobility, Unknowns};
use super::types::{Bin, Exception, Stack, Task, Unit};
use crate::rules::{Fault, Load, Row, names};
use crate::state::State;

impl<'a> Problem<'a> {
    /// `takers` have the bins, and `stash` is one to take from.
    pub fn new(
        state: &'a State,
        task: Task,
        takers: &[usize],
        stash: Option<usize>,
    ) -> Result<Self, Fault> {
        Self::from_party(state, task, takers, stash, Unknowns::Stay)
    }

    /// Poses the problem of the fewest unvalued or unweighed pieces that `who` would have to drop.
    pub fn dropping_unknowns(state: &'a State, who: usize) -> Result<Self, Fault> {
        Self::from_party(state, Task::Lighten, &[who], None, Unknowns::MayGo)
    }

    fn from_party(
        state: &'a State,
        task: Task,
        takers: &[usize],
        stash: Option<usize>,
        unknowns: Unknowns,
    ) -> Result<Self, Fault> {
        let mut problem = Self::blank(state, task);
        let groups: Vec<Vec<usize>> = takers
            .iter()
            .map(|&taker| problem.group_of(taker))
            .collect();
        let sources = match stash {
            Some(stash) => vec![stash],
            None => groups.concat(),
        };
        let mut bags_at_hand = 0;
        if task.moves_own_gear() {
            for &source in &sources {
                bags_at_hand += carried_bags(&problem.loads[source])?.len();
            }
        }
        for &source in &sources {
            problem.add_stacks(source, bags_at_hand, unknowns)?;
        }
        for group in &groups {
            problem.add_units(group)?;
        }
        problem.add_moving_bags()?;
        problem.find_homes();
        // Only bags are places to the search, so it cannot try what else containers may do.
        if task != Task::Stow && state.rules.set.house_rules_look_around() {
            problem.has_blind_spot.set(true);
        }
        if task == Task::Stow {
            problem.bar_unsuited()?;
        }
        Ok(problem)
    }

    fn blank(state: &'a State, task: Task) -> Self {
        let carriers = &state.party.carriers;
        let loads: Vec<Load<'a>> = (0..carriers.len())
            .map(|carrier| state.load(carrier))
            .collect();
        let none_for_each_row: Vec<Vec<Option<usize>>> = loads
            .iter()
            .map(|load| vec![None; load.rows.len()])
            .collect();
        let breaches = state.sheets.iter().flat_map(|sheet| &sheet.breaches);
        Self {
            state,
            task,
            stacks: Vec::new(),
            bins: Vec::new(),
            units: Vec::new(),
            bags: Vec::new(),
            exceptions: Vec::new(),
            loads,
            has_blind_spot: Cell::new(false),
            stack_at: none_for_each_row.clone(),
            bin_at: none_for_each_row,
            hands: vec![None; carriers.len()],
            riders: (0..carriers.len())
                .map(|carrier| state.party.riders_of(carrier))
                .collect(),
            unsuited: Vec::new(),
            broken: breaches.map(|breach| (&breach.key, breach)).collect(),
        }
    }

    /// Returns a carrier, and its riders if the task is one for the whole party.
    fn group_of(&self, carrier: usize) -> Vec<usize> {
        let mut group = vec![carrier];
        if !matches!(self.task, Task::Lighten | Task::Stow) {
            for &rider in &self.riders[carrier] {
                // The fallen take nothing, and one with several bearers weighs on other groups too.
                let is_fallen = self.state.sheets[rider].vitality.is_fallen();
                // Loot goes into a vehicle, and not onto those who draw it or sit in it.
                let is_spared = self.task.takes_from_a_stash() && self.loads[carrier].is_vehicle();
                if !is_fallen && !is_spared && self.state.party.bearers_of(rider).len() == 1 {
                    group.extend(self.group_of(rider));
                }
            }
        }
        group
    }

    /// `bags_at_hand` is how many bags the carriers' own gear could be put into.
    fn add_stacks(
        &mut self,
        carrier: usize,
        bags_at_hand: usize,
        unknowns: Unknowns,
    ) -> Result<(), Fault> {
        for index in 0..self.loads[carrier].rows.len() {
            let load = &self.loads[carrier];
            let row = load.rows[index];
            let mobility = Mobility::new(load, index, self.task, unknowns)?;
            match mobility {
                Mobility::Fixed => continue,
                Mobility::Ambiguous => {
                    self.has_blind_spot.set(true);
                    continue;
                }
                Mobility::Tied(reason) | Mobility::Unknown(reason, _) => {
                    self.exceptions.push(Exception {
                        carrier,
                        row: index,
                        reason,
                    });
                }
                Mobility::Free(_) => {}
            }
            let is_tied = matches!(mobility, Mobility::Tied(_));
            let parent = row.parent.and_then(|parent| self.stack_at[carrier][parent]);
            let may_enter_bags = self.task == Task::Stow
                || !(row.equipped || row.item.lit || load.is_unweighed(index)?);
            // What is tied joins the search only if it may have to come out of its container, or
            // could go into a bag other than itself.
            if is_tied && parent.is_none() {
                let has_a_bag_to_enter = bags_at_hand > usize::from(is_a_bag(load, index)?);
                if !(may_enter_bags && has_a_bag_to_enter) {
                    continue;
                }
            }
            self.stack_at[carrier][index] = Some(self.stacks.len());
            self.stacks.push(Stack {
                carrier,
                row: index,
                count: row.count,
                worth: mobility.worth(),
                parent,
                home: None,
                inside: None,
                is_tied,
                may_enter_bags,
            });
        }
        Ok(())
    }

    fn add_bin(&mut self, carrier: usize, container: Option<usize>) -> usize {
        let bin = self.bins.len();
        self.bins.push(Bin { carrier, container });
        match container {
            Some(row) => self.bin_at[carrier][row] = Some(bin),
            None => self.hands[carrier] = Some(bin),
        }
        bin
    }

    /// `group` is a carrier, and then its riders.
    fn add_units(&mut self, group: &[usize]) -> Result<(), Fault> {
        let carrier = group[0];
        if self.task == Task::Stow {
            // Containers do not share their room, so each is checked by itself.
            for container in stowing_places(&self.loads[carrier])? {
                let bin = self.add_bin(carrier, Some(container));
                let bins = bin..bin + 1;
                self.units.push(Unit { carrier, bins });
            }
            return Ok(());
        }
        let first_bin = self.bins.len();
        for &member in group {
            self.add_bin(member, None);
            for bag in carried_bags(&self.loads[member])? {
                // A bag that may move belongs to no one unit, so its bin comes later.
                if self.stack_at[member][bag].is_none() {
                    self.add_bin(member, Some(bag));
                }
            }
        }
        let bins = first_bin..self.bins.len();
        self.units.push(Unit { carrier, bins });
        Ok(())
    }

    fn add_moving_bags(&mut self) -> Result<(), Fault> {
        for stack in 0..self.stacks.len() {
            let Stack { carrier, row, .. } = self.stacks[stack];
            if !is_a_bag(&self.loads[carrier], row)? {
                continue;
            }
            match self.available(stack) {
                0 => {}
                1 => {
                    self.stacks[stack].inside = Some(self.add_bin(carrier, Some(row)));
                    self.bags.push(stack);
                }
                // Bags that were stacked by hand have no row each to be filled.
                _ => self.has_blind_spot.set(true),
            }
        }
        Ok(())
    }

    /// A stack starts in the nearest container around it that is a bin, or else in the hands.
    fn find_homes(&mut self) {
        for stack in &mut self.stacks {
            let mut containers = self.loads[stack.carrier].outwards(stack.row).skip(1);
            let bag = containers.find_map(|container| self.bin_at[stack.carrier][container]);
            stack.home = bag.or(self.hands[stack.carrier]);
        }
    }

    /// A special case is for what the rules put away in it, and a pack is for anything.
    fn bar_unsuited(&mut self) -> Result<(), Fault> {
        for (bin, &Bin { carrier, container }) in self.bins.iter().enumerate() {
            let Some(container) = container else { continue };
            let load = &self.loads[carrier];
            if !load.is(container, names::KEPT_OUT)? || load.is(container, names::PACK)? {
                continue;
            }
            // Asking the whole load would look through every row, for each stack.
            let case = Row {
                end: 1,
                ..load.rows[container]
            };
            let mut pair = Load::with_rows(load.rules, load.carrier, Vec::new());
            for (stack, loose) in self.stacks.iter().enumerate() {
                let thing = Row {
                    end: 2,
                    ..load.rows[loose.row]
                };
                pair.suppose(|rows| *rows = vec![case, thing]);
                if pair.homes_for(1)?.is_empty() {
                    self.unsuited.push((bin, stack));
                }
            }
        }
        Ok(())
    }
}

/// What is in a bag weighs less on its carrier, or nothing.
fn is_a_bag(load: &Load<'_>, row: usize) -> Result<bool, Fault> {
    Ok(load.is_weightless(row)? || load.most_ignored(row)?.is_some())
}

fn carried_bags(load: &Load<'_>) -> Result<Vec<usize>, Fault> {
    let mut bags = Vec::new();
    for (index, row) in load.rows.iter().enumerate() {
        if row.is_carried() && is_a_bag(load, index)? {
            bags.push(index);
        }
    }
    Ok(bags)
}

/// Returns the containers that are not packed away themselves, and every bag.
fn stowing_places(load: &Load<'_>) -> Result<Vec<usize>, Fault> {
    let mut places = Vec::new();
    for (index, row) in load.rows.iter().enumerate() {
        if !row.is_carried() {
            continue;
        }
        if load.is_weightless(index)? || (row.parent.is_none() && load.is_container(index)?) {
            places.push(index);
        }
    }
    Ok(places)
}
