//! One carrier's part of the ledger. It is kept in the carrier's own file, so that it follows
//! undo and sync, and two players spending at once never write the same file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Arithmetic, Num};

/// A carrier's totals since the ledger was last closed. Money is in the rule set's main coin.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ledger {
    pub received: Num,
    pub spent: Num,
    /// The money that was put by in a stash, which does not count as spent.
    pub banked: Num,
    /// The worth of the loot that was unloaded here, if the carrier is a stash.
    pub home: Num,
    /// What was spent for each reason that was given.
    pub reasons: BTreeMap<String, Num>,
    /// Treasure that entered the party here, less what left it.
    pub gained: BTreeMap<String, Gain>,
    /// What went from here to a foe or a hoard.
    pub lost: BTreeMap<String, Gain>,
    pub used: BTreeMap<String, u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gain {
    pub count: Num,
    pub value: Num,
}

impl Gain {
    pub fn negated(self) -> Self {
        Self {
            count: self.count.negated(),
            value: self.value.negated(),
        }
    }
}

/// An entry that comes to nothing is taken out.
fn add_to(entries: &mut BTreeMap<String, Gain>, name: &str, gain: Gain) -> Result<(), Arithmetic> {
    let before = entries.remove(name).unwrap_or_default();
    let after = Gain {
        count: before.count.plus(gain.count)?,
        value: before.value.plus(gain.value)?,
    };
    if after != Gain::default() {
        entries.insert(name.to_string(), after);
    }
    Ok(())
}

impl Ledger {
    pub fn gain(&mut self, name: &str, gain: Gain) -> Result<(), Arithmetic> {
        add_to(&mut self.gained, name, gain)
    }

    pub fn lose(&mut self, name: &str, loss: Gain) -> Result<(), Arithmetic> {
        add_to(&mut self.lost, name, loss)
    }

    pub fn give_reason(&mut self, reason: &str, spent: Num) -> Result<(), Arithmetic> {
        let so_far = self.reasons.entry(reason.to_string()).or_default();
        *so_far = so_far.plus(spent)?;
        Ok(())
    }

    pub fn use_up(&mut self, name: &str, count: u64) {
        let used = self.used.entry(name.to_string()).or_default();
        *used = used.saturating_add(count);
    }

    /// This ledger, changed as it would have to be to get `from` one ledger `to` another. `None` if
    /// it does not have all that would be taken away.
    pub fn with_difference(&self, from: &Self, to: &Self) -> Option<Self> {
        let mut result = self.clone();
        result.absorb(to).ok()?;
        result.received = result.received.minus(from.received).ok()?;
        result.spent = result.spent.minus(from.spent).ok()?;
        result.banked = result.banked.minus(from.banked).ok()?;
        result.home = result.home.minus(from.home).ok()?;
        for (reason, spent) in &from.reasons {
            result.give_reason(reason, spent.negated()).ok()?;
        }
        for (name, count) in &from.used {
            let used = result.used.get_mut(name)?;
            *used = used.checked_sub(*count)?;
        }
        for (name, gain) in &from.gained {
            result.gain(name, gain.negated()).ok()?;
        }
        for (name, loss) in &from.lost {
            result.lose(name, loss.negated()).ok()?;
        }
        result.reasons.retain(|_, spent| !spent.is_zero());
        result.used.retain(|_, count| *count > 0);
        (result.spent >= Num::ZERO && result.received >= Num::ZERO).then_some(result)
    }

    pub fn absorb(&mut self, other: &Self) -> Result<(), Arithmetic> {
        self.received = self.received.plus(other.received)?;
        self.spent = self.spent.plus(other.spent)?;
        self.banked = self.banked.plus(other.banked)?;
        self.home = self.home.plus(other.home)?;
        for (reason, spent) in &other.reasons {
            self.give_reason(reason, *spent)?;
        }
        for (name, count) in &other.used {
            self.use_up(name, *count);
        }
        for (name, loss) in &other.lost {
            self.lose(name, *loss)?;
        }
        for (name, gain) in &other.gained {
            self.gain(name, *gain)?;
        }
        Ok(())
    }
}
