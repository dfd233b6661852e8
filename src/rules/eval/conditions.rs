//! The conditions of a carrier that the rules know.

use super::load::Load;
use crate::rules::set::ConditionId;

impl Load<'_> {
    /// Each with its level, and with those that it includes, which have the first level.
    pub(super) fn known_conditions(&self) -> &[(ConditionId, u32)] {
        self.conditions.get_or_init(|| {
            let rules = &self.rules.set.fight;
            let mut known: Vec<(ConditionId, u32)> = Vec::new();
            let add = |known: &mut Vec<(ConditionId, u32)>, id, level| {
                if known.iter().all(|(had, _)| *had != id) {
                    known.push((id, level));
                }
            };
            for condition in &self.carrier.conditions {
                if let Some(id) = rules.condition(&condition.name) {
                    let most = rules.conditions[id].levels.unwrap_or(1);
                    add(&mut known, id, condition.level.unwrap_or(1).min(most));
                }
            }
            let mut next = 0;
            while let Some(&(id, _)) = known.get(next) {
                for &included in &rules.conditions[id].includes {
                    add(&mut known, included, 1);
                }
                next += 1;
            }
            known
        })
    }

    /// It is 0 for a condition that the carrier does not have.
    pub(super) fn condition_level(&self, id: ConditionId) -> u32 {
        let found = self.known_conditions().iter().find(|(had, _)| *had == id);
        found.map_or(0, |(_, level)| *level)
    }
}
