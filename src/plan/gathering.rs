//! Making a puzzle from a party: which rows may move, and where to.

use std::cell::Cell;

use super::puzzle::{Bin, Exception, Puzzle, Reason, Stack, Task, Unit};
use crate::model::{Item, Num};
use crate::rules::{Fault, Load, Row, State, names};

/// What a plan makes of unvalued and unweighed things.
#[derive(Clone, Copy, PartialEq)]
enum Unknowns {
    Stay,
    /// They may go, and nothing else is worth anything.
    AloneCount,
}

/// What a task may do with one row.
enum Standing {
    /// It stays exactly where it is.
    Fixed,
    /// It stays with its carrier.
    Tied(Reason),
    /// It may go, and a piece is worth this much.
    Free(Num),
    /// It may go, though a figure is missing.
    Excused(Reason, Num),
}

impl<'a> Puzzle<'a> {
    /// `takers` have the bins, and `stash` is one to take from.
    pub fn new(
        state: &'a State,
        task: Task,
        takers: &[usize],
        stash: Option<usize>,
    ) -> Result<Self, Fault> {
        Self::gather(state, task, takers, stash, Unknowns::Stay)
    }

    /// For finding the fewest unvalued or unweighed pieces that `who` would have to drop.
    pub fn dropping_unknowns(state: &'a State, who: usize) -> Result<Self, Fault> {
        Self::gather(state, Task::Lighten, &[who], None, Unknowns::AloneCount)
    }

    fn gather(
        state: &'a State,
        task: Task,
        takers: &[usize],
        stash: Option<usize>,
        unknowns: Unknowns,
    ) -> Result<Self, Fault> {
        let mut puzzle = Self::blank(state, task);
        let teams: Vec<Vec<usize>> = takers.iter().map(|&taker| puzzle.team_of(taker)).collect();
        let sources = match stash {
            Some(stash) => vec![stash],
            None => teams.concat(),
        };
        let mut bags_at_hand = 0;
        if matches!(task, Task::Lighten | Task::Balance) {
            for &source in &sources {
                bags_at_hand += carried_bags(&puzzle.loads[source])?.len();
            }
        }
        for &source in &sources {
            puzzle.add_stacks(source, bags_at_hand, unknowns)?;
        }
        for team in &teams {
            puzzle.add_units(team)?;
        }
        puzzle.add_moving_bags()?;
        puzzle.find_homes();
        if task == Task::Stow {
            puzzle.bar_unsuited()?;
        }
        Ok(puzzle)
    }

    fn blank(state: &'a State, task: Task) -> Self {
        let carriers = &state.party.carriers;
        let loads: Vec<Load<'a>> = carriers
            .iter()
            .map(|carrier| Load::alone(&state.rules, carrier))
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

    /// A carrier, and its riders if the task is one for the whole party.
    fn team_of(&self, carrier: usize) -> Vec<usize> {
        let mut team = vec![carrier];
        if !matches!(self.task, Task::Lighten | Task::Stow) {
            for &rider in &self.riders[carrier] {
                team.extend(self.team_of(rider));
            }
        }
        team
    }

    fn standing(
        &self,
        load: &Load<'a>,
        index: usize,
        unknowns: Unknowns,
    ) -> Result<Standing, Fault> {
        let row = &load.rows[index];
        if !row.is_carried() {
            return Ok(Standing::Fixed);
        }
        if row.equipped && !(self.task == Task::Lighten && load.is(index, names::PACK)?) {
            return Ok(Standing::Fixed);
        }
        if self.task == Task::Stow
            && (row.parent.is_some() || row.item.lit || load.is_container(index)?)
        {
            return Ok(Standing::Fixed);
        }
        // Only a file edited by hand has a stack of containers with things in it. Which of them
        // holds the things is not known.
        if load.rows[index..row.end]
            .iter()
            .any(|inner| inner.count > 1 && !inner.item.contents.is_empty())
        {
            self.has_blind_spot.set(true);
            return Ok(Standing::Fixed);
        }
        if self.task != Task::Caravan && load.is(index, names::KEEP)? {
            return Ok(Standing::Tied(Reason::Keep));
        }
        let missing = if load.is_unweighed(index)? {
            Reason::Unweighed
        } else if let Some(worth) = self.piece_worth(load, index)? {
            return Ok(Standing::Free(if unknowns == Unknowns::AloneCount {
                Num::ZERO
            } else {
                worth
            }));
        } else {
            Reason::Unvalued
        };
        if unknowns == Unknowns::AloneCount {
            return Ok(Standing::Excused(missing, Num::ONE));
        }
        // A container is room, whatever its value.
        if self.task == Task::Haul && missing == Reason::Unvalued && load.is_container(index)? {
            return Ok(Standing::Excused(missing, Num::ZERO));
        }
        Ok(Standing::Tied(missing))
    }

    /// What one piece of a row is worth to this task.
    fn piece_worth(&self, load: &Load<'a>, index: usize) -> Result<Option<Num>, Fault> {
        match self.task {
            Task::Lighten | Task::Haul => load.worth(index),
            Task::Balance => Ok(Some(Num::ZERO)),
            Task::Caravan => Ok(Some(Num::ONE)),
            Task::Stow => {
                let piece = Item {
                    count: 1,
                    ..load.rows[index].item.clone()
                };
                let room = self
                    .state
                    .rules
                    .cells(&piece)
                    .last()
                    .map(|(_, cell)| cell.amount);
                // A thing that takes no room is still worth packing.
                let least = Num::ONE.over(Num::whole(10_000))?;
                Ok(Some(room.unwrap_or_default().plus(least)?))
            }
        }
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
            let (worth, reason, is_tied) = match self.standing(load, index, unknowns)? {
                Standing::Fixed => continue,
                Standing::Tied(reason) => (Num::ZERO, Some(reason), true),
                Standing::Free(worth) => (worth, None, false),
                Standing::Excused(reason, worth) => (worth, Some(reason), false),
            };
            if let Some(reason) = reason {
                self.exceptions.push(Exception {
                    carrier,
                    row: index,
                    reason,
                });
            }
            let parent = row.parent.and_then(|parent| self.stack_at[carrier][parent]);
            let may_enter_bags = self.task == Task::Stow
                || !(row.equipped || row.item.lit || load.is_unweighed(index)?);
            // What is tied joins the search only if it may have to come out of its container, or
            // could go into a bag other than itself.
            if is_tied && parent.is_none() {
                let has_a_bag_to_enter = bags_at_hand > usize::from(load.is_weightless(index)?);
                if !(may_enter_bags && has_a_bag_to_enter) {
                    continue;
                }
            }
            self.stack_at[carrier][index] = Some(self.stacks.len());
            self.stacks.push(Stack {
                carrier,
                row: index,
                count: row.count,
                worth,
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

    fn add_units(&mut self, team: &[usize]) -> Result<(), Fault> {
        let carrier = team[0];
        if self.task == Task::Stow {
            // Containers do not share their room, so each is judged by itself.
            for container in stowing_places(&self.loads[carrier])? {
                let bin = self.add_bin(carrier, Some(container));
                self.units.push(Unit {
                    carrier,
                    bins: bin..bin + 1,
                });
            }
            return Ok(());
        }
        let first_bin = self.bins.len();
        for &member in team {
            self.add_bin(member, None);
            for bag in carried_bags(&self.loads[member])? {
                if self.stack_at[member][bag].is_none() {
                    self.add_bin(member, Some(bag));
                }
            }
        }
        self.units.push(Unit {
            carrier,
            bins: first_bin..self.bins.len(),
        });
        Ok(())
    }

    fn add_moving_bags(&mut self) -> Result<(), Fault> {
        for stack in 0..self.stacks.len() {
            let Stack { carrier, row, .. } = self.stacks[stack];
            if !self.loads[carrier].is_weightless(row)? {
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
                pair.suppose(|rows| {
                    *rows = vec![
                        case,
                        Row {
                            end: 2,
                            ..load.rows[loose.row]
                        },
                    ]
                });
                if pair.homes_for(1)?.is_empty() {
                    self.unsuited.push((bin, stack));
                }
            }
        }
        Ok(())
    }
}

fn carried_bags(load: &Load<'_>) -> Result<Vec<usize>, Fault> {
    let mut bags = Vec::new();
    for (index, row) in load.rows.iter().enumerate() {
        if row.is_carried() && load.is_weightless(index)? {
            bags.push(index);
        }
    }
    Ok(bags)
}

/// The containers that are not packed away themselves, and every bag.
fn stowing_places(load: &Load<'_>) -> Result<Vec<usize>, Fault> {
    let mut places = Vec::new();
    for (index, row) in load.rows.iter().enumerate() {
        if row.is_carried()
            && (load.is_weightless(index)? || (row.parent.is_none() && load.is_container(index)?))
        {
            places.push(index);
        }
    }
    Ok(places)
}
