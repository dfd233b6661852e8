//! Stacks that may move, the places that they may go, and the engine's verdict on an arrangement.

use std::collections::HashMap;
use std::ops::Range;

use crate::model::Num;
use crate::rules::{Breach, Fault, Load, Pace, Row, State, names};

/// How many of each stack are in each bin. What is in no bin is in the sink.
pub type Holdings = Vec<Vec<u64>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// The sink is the ground. Nothing moves otherwise, and a pack is dropped whole or not at all.
    Lighten,
    /// The sink is the carrier's hands.
    Stow,
    /// There is no sink.
    Balance,
    /// The sink is the stash.
    Haul,
    /// As `Haul`, but everything counts alike, whatever it is worth.
    Caravan,
}

#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(Pace),
    Above(Pace),
    Any,
}

impl Goal {
    /// `None` is an arrangement that breaks a hard limit.
    pub fn is_met(self, pace: Option<Pace>) -> bool {
        pace.is_some_and(|pace| match self {
            Self::AtLeast(least) => pace >= least,
            Self::Above(now) => pace > now,
            Self::Any => true,
        })
    }
}

pub struct Stack {
    pub carrier: usize,
    pub row: usize,
    pub count: u64,
    /// What is lost for each piece that ends in the sink.
    pub worth: Num,
    /// The stack that is its container, if that can move too.
    pub parent: Option<usize>,
    /// The bin that it starts in; `None` is the sink.
    pub home: Option<usize>,
    /// A weightless container, whose contents stay in it.
    pub is_sealed: bool,
}

/// A carrier's hands, or one container that stays where it is.
#[derive(Clone, Copy)]
pub struct Bin {
    pub carrier: usize,
    pub container: Option<usize>,
}

/// Bins that are judged together: those of a carrier and of whoever rides it.
pub struct Unit {
    pub carrier: usize,
    pub bins: Range<usize>,
}

pub struct Puzzle<'a> {
    pub state: &'a State,
    pub task: Task,
    pub stacks: Vec<Stack>,
    pub bins: Vec<Bin>,
    pub units: Vec<Unit>,
    /// Left alone for want of a figure.
    pub unweighed: Vec<String>,
    pub unvalued: Vec<String>,
    /// Each carrier as it is now.
    pub loads: Vec<Load<'a>>,
    /// For each carrier and row, the stack that it is.
    stack_at: Vec<Vec<Option<usize>>>,
    riders: Vec<Vec<usize>>,
    /// Pairs of bin and stack that do not go together.
    barred: Vec<(usize, usize)>,
    broken: HashMap<&'a (crate::model::Id, String), &'a Breach>,
}

impl<'a> Puzzle<'a> {
    /// `takers` have the bins, and `source` is a stash to take from.
    pub fn new(state: &'a State, task: Task, takers: &[usize], source: Option<usize>) -> Result<Self, Fault> {
        let carriers = 0..state.sheets.len();
        let loads: Vec<Load<'a>> =
            carriers.clone().map(|index| Load::alone(&state.rules, &state.party.carriers[index])).collect();
        let mut puzzle = Self {
            state,
            task,
            stacks: Vec::new(),
            bins: Vec::new(),
            units: Vec::new(),
            unweighed: Vec::new(),
            unvalued: Vec::new(),
            stack_at: loads.iter().map(|load| vec![None; load.rows.len()]).collect(),
            loads,
            riders: carriers.map(|index| state.party.riders_of(index)).collect(),
            barred: Vec::new(),
            broken: state.sheets.iter().flat_map(|sheet| &sheet.breaches).map(|breach| (&breach.key, breach)).collect(),
        };
        takers.iter().try_for_each(|&taker| puzzle.add_units(taker))?;
        let mut sources: Vec<usize> =
            if task == Task::Balance { puzzle.bins.iter().map(|bin| bin.carrier).collect() } else { takers.to_vec() };
        sources.dedup();
        source.map_or(sources, |stash| vec![stash]).into_iter().try_for_each(|carrier| puzzle.add_stacks(carrier))?;
        if task == Task::Stow {
            puzzle.bar_unsuited()?;
        }
        Ok(puzzle)
    }

    fn add_units(&mut self, carrier: usize) -> Result<(), Fault> {
        let start = self.bins.len();
        let mut members = vec![carrier];
        while let Some(member) = members.pop() {
            self.bins.extend((self.task != Task::Stow).then_some(Bin { carrier: member, container: None }));
            if self.task == Task::Lighten {
                break;
            }
            let load = &self.loads[member];
            for (index, row) in load.rows.iter().enumerate().filter(|(_, row)| row.is_carried()) {
                if load.is_weightless(index)?
                    || (self.task == Task::Stow && row.parent.is_none() && load.is_container(index)?)
                {
                    self.bins.push(Bin { carrier: member, container: Some(index) });
                }
            }
            members.extend(self.riders[member].iter().rev().filter(|_| self.task != Task::Stow));
        }
        match self.task {
            Task::Stow => self.units.extend((start..self.bins.len()).map(|bin| Unit { carrier, bins: bin..bin + 1 })),
            _ => self.units.push(Unit { carrier, bins: start..self.bins.len() }),
        }
        Ok(())
    }

    fn bin_at(&self, carrier: usize, container: Option<usize>) -> Option<usize> {
        self.bins.iter().position(|bin| (bin.carrier, bin.container) == (carrier, container))
    }

    /// What one piece of a row is worth to this task, if it may move.
    fn worth(&mut self, carrier: usize, index: usize) -> Result<Option<Num>, Fault> {
        let (load, task) = (&self.loads[carrier], self.task);
        let row = &load.rows[index];
        let stays_on = row.equipped && !(task == Task::Lighten && load.is(index, names::PACK)?);
        let is_kept = task != Task::Caravan && load.is(index, names::KEEP)?;
        let is_loose = row.parent.is_none() && !row.item.lit && !load.is_container(index)?;
        if row.dropped
            || stays_on
            || is_kept
            || (task == Task::Stow && !is_loose)
            || self.bin_at(carrier, Some(index)).is_some()
        {
            return Ok(None);
        }
        if row.count > 0 && load.is_unweighed(index)? {
            self.unweighed.push(row.item.to_string());
            return Ok(None);
        }
        let worth = match task {
            Task::Balance => Some(Num::ZERO),
            Task::Caravan => Some(Num::ONE),
            // A thing that takes no room is still worth packing.
            Task::Stow => {
                let room = self
                    .state
                    .rules
                    .cells(&crate::model::Item { count: 1, ..row.item.clone() })
                    .last()
                    .map(|(_, cell)| cell.amount);
                Some(room.unwrap_or_default().plus(Num::ONE.over(Num::whole(10_000))?)?)
            }
            Task::Lighten | Task::Haul => load.worth(index)?,
        };
        self.unvalued.extend((worth.is_none() && row.count > 0).then(|| row.item.to_string()));
        Ok(worth.or((row.count == 0).then_some(Num::ZERO)))
    }

    fn add_stacks(&mut self, carrier: usize) -> Result<(), Fault> {
        let worths = (0..self.loads[carrier].rows.len())
            .map(|index| self.worth(carrier, index))
            .collect::<Result<Vec<_>, _>>()?;
        let load = &self.loads[carrier];
        let mut next = 0;
        while let Some(row) = load.rows.get(next) {
            let index = next;
            next += 1;
            // A container moves only if all that is in it may.
            let Some(all) = worths[index..row.end].iter().copied().collect::<Option<Vec<Num>>>() else { continue };
            if row.count == 0 || (row.count > 1 && row.end > next) {
                continue;
            }
            let is_sealed = row.end > next && load.is_weightless(index)?;
            let mut worth = all[0];
            if is_sealed {
                worth = (index..row.end)
                    .zip(all)
                    .try_fold(Num::ZERO, |sum, (inner, each)| sum.plus(each.times(load.rows[inner].count.into())?))?;
                next = row.end;
            }
            let bag = load.outwards(index).skip(1).find_map(|around| self.bin_at(carrier, Some(around)));
            let home = bag.or(self.bin_at(carrier, None));
            let parent = row.parent.and_then(|parent| self.stack_at[carrier][parent]);
            self.stack_at[carrier][index] = Some(self.stacks.len());
            self.stacks.push(Stack { carrier, row: index, count: row.count, worth, parent, home, is_sealed });
        }
        Ok(())
    }

    /// A special case is for what the rules put away in it, and a pack is for anything.
    fn bar_unsuited(&mut self) -> Result<(), Fault> {
        for (index, (bin, container)) in self.bins.iter().filter_map(|bin| Some((bin, bin.container?))).enumerate() {
            let load = &self.loads[bin.carrier];
            if load.is(container, names::KEPT_OUT)? && !load.is(container, names::PACK)? {
                for (stack, loose) in self.stacks.iter().enumerate() {
                    self.barred.extend((!load.homes_for(loose.row)?.contains(&container)).then_some((index, stack)));
                }
            }
        }
        Ok(())
    }

    pub fn allows(&self, bin: usize, stack: usize) -> bool {
        self.barred.binary_search(&(bin, stack)).is_err()
    }

    pub fn row(&self, stack: usize) -> &Row<'a> {
        &self.loads[self.stacks[stack].carrier].rows[self.stacks[stack].row]
    }

    pub fn empty(&self) -> Holdings {
        vec![vec![0; self.stacks.len()]; self.bins.len()]
    }

    pub fn as_it_is(&self) -> Holdings {
        (0..self.bins.len())
            .map(|bin| self.stacks.iter().map(|stack| if stack.home == Some(bin) { stack.count } else { 0 }).collect())
            .collect()
    }

    pub fn sunk(&self, holdings: &Holdings) -> Vec<u64> {
        self.stacks
            .iter()
            .enumerate()
            .map(|(index, stack)| stack.count - holdings.iter().map(|held| held[index]).sum::<u64>())
            .collect()
    }

    pub fn worth_of(&self, counts: &[u64]) -> Result<Num, Fault> {
        Ok(self
            .stacks
            .iter()
            .zip(counts)
            .try_fold(Num::ZERO, |sum, (stack, count)| sum.plus(stack.worth.times((*count).into())?))?)
    }

    /// Whether it takes a move to get a stack into `place`, which ends up with `held`. What is in
    /// a container goes wherever the container does, for nothing.
    pub fn takes_a_move(&self, place: Option<usize>, held: &[u64], stack: usize) -> bool {
        held[stack] > 0
            && self.stacks[stack].parent.map_or(self.stacks[stack].home != place, |parent| held[parent] == 0)
    }

    /// The carrier with its riders, as they would be.
    pub fn load(&self, carrier: usize, holdings: &Holdings) -> Load<'a> {
        let mut rows = Vec::with_capacity(self.loads[carrier].rows.len() + 8);
        let hands = self.bin_at(carrier, None);
        self.copy(
            &mut rows,
            carrier,
            0..self.loads[carrier].rows.len(),
            None,
            hands.map(|bin| &holdings[bin][..]),
            holdings,
        );
        hands.into_iter().for_each(|bin| self.copy_arrivals(&mut rows, bin, None, holdings));
        let mut load = Load::with_rows(&self.state.rules, &self.state.party.carriers[carrier], rows);
        load.riders = self.riders[carrier].iter().map(|&rider| self.load(rider, holdings)).collect();
        load
    }

    /// Copies rows that stay where they are. `held` is how many of each stack their bin has.
    fn copy(
        &self,
        rows: &mut Vec<Row<'a>>,
        carrier: usize,
        range: Range<usize>,
        parent: Option<usize>,
        held: Option<&[u64]>,
        holdings: &Holdings,
    ) {
        let mut next = range.start;
        while next < range.end {
            let (index, row) = (next, self.loads[carrier].rows[next]);
            next = row.end;
            let count = match self.stack_at[carrier][index] {
                Some(stack) => held.map(|held| held[stack]).filter(|count| *count > 0),
                None => Some(row.count),
            };
            let Some(count) = count else { continue };
            let at = rows.len();
            rows.push(Row { count, parent, ..row });
            let bag = (self.stack_at[carrier][index].is_none() && self.bins.len() > 1 || self.task == Task::Stow)
                .then(|| self.bin_at(carrier, Some(index)))
                .flatten();
            self.copy(
                rows,
                carrier,
                index + 1..row.end,
                Some(at),
                bag.map(|bag| &holdings[bag][..]).or(held),
                holdings,
            );
            bag.into_iter().for_each(|bag| self.copy_arrivals(rows, bag, Some(at), holdings));
            rows[at].end = rows.len();
        }
    }

    fn copy_arrivals(&self, rows: &mut Vec<Row<'a>>, bin: usize, parent: Option<usize>, holdings: &Holdings) {
        let held = &holdings[bin];
        for stack in (0..held.len()).filter(|&stack| self.takes_a_move(Some(bin), held, stack)) {
            let Stack { carrier, row, .. } = self.stacks[stack];
            self.copy(rows, carrier, row..self.row(stack).end, parent, Some(held), holdings);
        }
    }

    /// The unit's pace, or `None` if a hard limit would be broken, or broken worse than it is.
    pub fn judge(&self, unit: usize, holdings: &Holdings) -> Option<Pace> {
        let Unit { carrier, bins } = &self.units[unit];
        let arrives = |bin: usize, stack: usize| self.takes_a_move(Some(bin), &holdings[bin], stack);
        let any_arrival = |wanted: &dyn Fn(usize, usize) -> bool| {
            bins.clone().any(|bin| (0..self.stacks.len()).any(|stack| arrives(bin, stack) && wanted(bin, stack)))
        };
        if any_arrival(&|bin, stack| self.task == Task::Lighten || !self.allows(bin, stack)) {
            return None;
        }
        // Only a container that gains something, or changes hands, can become overfull.
        let containers_matter = any_arrival(&|bin, stack| {
            self.bins[bin].container.is_some() || self.row(stack).end > self.stacks[stack].row + 1
        });
        let load = self.load(*carrier, holdings);
        let pace = load.pace().ok()?.unwrap_or(Pace::band(0));
        self.is_within_limits(&load, containers_matter).ok()?.then_some(pace)
    }

    fn is_within_limits(&self, load: &Load<'_>, containers_too: bool) -> Result<bool, Fault> {
        let mut breaches = load.broken_limits()?;
        if containers_too {
            breaches.extend(load.overfull_containers()?);
        }
        let no_worse =
            breaches.iter().all(|breach| self.broken.get(&breach.key).is_some_and(|was| !breach.is_worse_than(was)));
        load.riders
            .iter()
            .try_fold(no_worse, |so_far, rider| Ok(so_far && self.is_within_limits(rider, containers_too)?))
    }

    /// Roughly what judging a unit costs, in rows looked at.
    pub fn effort(&self, unit: usize) -> usize {
        const OVERHEAD: usize = 12;
        let rows = |bin: usize| {
            if bin == self.units[unit].bins.start || self.bins[bin].container.is_none() {
                OVERHEAD + self.loads[self.bins[bin].carrier].rows.len()
            } else {
                0
            }
        };
        self.units[unit].bins.clone().map(rows).sum::<usize>() + self.stacks.len() / 8
    }
}
