//! The rules engine's verdict on an arrangement.

use super::Problem;
use super::types::{Bin, Goal, HeldBin, Holdings};
use crate::model::Id;
use crate::rules::{Breach, Fault, Load, Pace};

#[derive(Clone, Copy, PartialEq)]
enum AtRisk {
    Carriers,
    ContainersToo,
}

impl Problem<'_> {
    pub fn meets(&self, goal: Goal, unit: usize, holdings: &Holdings) -> bool {
        goal.is_met(self.checked_pace(unit, holdings))
    }

    /// Returns the pace of the slowest unit, or `None` if any has none.
    pub fn party_pace(&self, holdings: &Holdings) -> Option<Pace> {
        let paces = (0..self.units.len()).map(|unit| self.checked_pace(unit, holdings));
        paces.min().flatten()
    }

    /// Returns the unit's pace. It is `None` if it holds what it may not, if a hard limit would be
    /// broken or broken worse than it is, or if the rules cannot work it out.
    pub fn checked_pace(&self, unit: usize, holdings: &Holdings) -> Option<Pace> {
        let at_risk = self.inspect(unit, holdings)?;
        let load = self.load(self.units[unit].carrier, holdings);
        let pace = load.pace().ok()?.unwrap_or(Pace::band(0));
        self.is_within_limits(&load, at_risk).ok()?.then_some(pace)
    }

    /// Returns which hard limits the engine must check, or `None` if the unit holds what it may
    /// not.
    fn inspect(&self, unit: usize, holdings: &Holdings) -> Option<AtRisk> {
        let mut at_risk = AtRisk::Carriers;
        for HeldBin { bin, holder } in self.bins_of(unit, holdings) {
            let held = &holdings[bin];
            for (index, stack) in self.stacks.iter().enumerate() {
                if held[index] == 0 {
                    continue;
                }
                if !self.allows(bin, index) || (stack.is_tied && stack.carrier != holder) {
                    return None;
                }
                if !self.takes_a_move(Some(bin), held, index) {
                    continue;
                }
                // Only a container that gains something, or changes hands, can become overfull.
                let has_contents = self.row(index).end > stack.row + 1;
                if has_contents || !self.bins[bin].is_hands() {
                    at_risk = AtRisk::ContainersToo;
                }
            }
        }
        Some(at_risk)
    }

    fn is_within_limits(&self, load: &Load<'_>, at_risk: AtRisk) -> Result<bool, Fault> {
        for breach in load.broken_limits()? {
            if self.is_new_or_worse(&breach) {
                return Ok(false);
            }
        }
        if at_risk == AtRisk::ContainersToo {
            for breach in load.overfull_containers()? {
                if self.is_new_or_worse(&breach) {
                    self.note_overfull(breach.key.0);
                    return Ok(false);
                }
            }
        }
        for rider in &load.riders {
            if !self.is_within_limits(rider, at_risk)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_new_or_worse(&self, breach: &Breach) -> bool {
        self.broken
            .get(&breach.key)
            .is_none_or(|was| breach.is_worse_than(was))
    }

    /// A pack can hold less on a weaker back. A player would carry the excess beside it, but here
    /// whatever goes to the same place as its container stays inside, unless that is a bin.
    fn note_overfull(&self, container: Id) {
        let id = |bin: &Bin| Some(self.loads[bin.carrier].rows[bin.container?].item.id);
        if !self.bins.iter().any(|bin| id(bin) == Some(container)) {
            self.has_blind_spot.set(true);
        }
    }

    /// Returns roughly the work of checking a unit once, in rows looked at. Searches budget by
    /// this.
    pub fn rows_to_check(&self, unit: usize) -> usize {
        const FOR_EACH_CARRIER: usize = 12;
        const STACKS_TO_A_ROW: usize = 8;
        let bins = &self.bins[self.units[unit].bins.clone()];
        let mut rows = self.stacks.len() / STACKS_TO_A_ROW;
        for (index, bin) in bins.iter().enumerate() {
            let starts_a_carrier = index == 0 || bin.is_hands();
            if starts_a_carrier {
                rows += FOR_EACH_CARRIER + self.loads[bin.carrier].rows.len();
            }
        }
        rows
    }
}
