//! Everything in a party folder, as values.

use std::collections::BTreeMap;
use std::iter;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Carrier, CatalogueFile, Clock, Fight, Id, JournalLine, LastLeg, Ledger, Num, Problem, Timer,
};
use crate::limits;
use crate::text::same_name;

/// What `party.ron` holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The comment that opens the file, word for word.
    pub heading: String,
    pub name: String,
    /// A built-in rule set. The party's own `rules.ron` takes its place unless set aside.
    pub rules: String,
    pub house_rules_aside: bool,
    /// Options of other rule sets stay here, so that switching back loses nothing.
    pub options: BTreeMap<String, String>,
    pub clock: Clock,
    /// What is used up at midnight. `None` is the first of the rules' needs.
    pub needs: Option<Vec<String>>,
    /// This town's prices, as a share of the catalogue's. `None` is all of it.
    pub prices: Option<Num>,
    /// The miles that the party has travelled in all.
    pub miles: Num,
    pub last_leg: Option<LastLeg>,
    /// The seconds passed in short steps since the last rest, journey or long wait.
    pub seconds_exploring: u64,
    /// A timer on someone is one of their conditions, and is not here.
    pub timers: Vec<Timer>,
    pub fight: Option<Fight>,
    pub journal: Vec<JournalLine>,
    /// Treasure brought home that has earned no experience yet, in the main coin.
    pub unawarded: Num,
    pub ledger_since: Option<Clock>,
    /// The ledgers of carriers that have been removed, by name.
    pub departed: BTreeMap<String, Ledger>,
    /// The identities of removed carriers that left a copy behind, which must not stand in.
    pub retired: Vec<String>,
    pub note: String,
}

impl Settings {
    /// A party that uses up no supplies is in town.
    pub fn is_in_town(&self) -> bool {
        self.needs.as_ref().is_some_and(Vec::is_empty)
    }
}

/// A carrier whose file cannot be read, and what can be made out of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    pub problem: Problem,
    pub name: Option<String>,
    pub riding: Option<String>,
    pub hidden: bool,
}

/// What a party's files say, and nothing that can be worked out from them.
///
/// A change is made on a copy, which is cheap: the carriers are shared, and only those that it
/// touches are cloned. So one that is still the same `Arc` needs neither a new sheet nor a save.
///
/// `carriers` is in the order of the tabs. A `usize` here is a place in it, and holds only for
/// this value of the party; an [`Id`] lasts from one to the next.
///
/// A rider names its mount, and files are edited by hand, so the name may be nobody's or lead
/// round in a circle. Ask [`Self::mount_of`], which allows for both, and do not follow `riding`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Party {
    pub settings: Settings,
    pub carriers: Vec<Arc<Carrier>>,
    /// The text of `rules.ron`.
    pub house_rules: Option<Arc<str>>,
    /// The contents of `catalogue.ron`.
    pub gear: Arc<CatalogueFile>,
    /// The carriers whose files could not be read, which are missing from `carriers`.
    pub unread: Vec<Unread>,
}

impl Party {
    pub fn position(&self, id: Id) -> Option<usize> {
        self.carriers.iter().position(|carrier| carrier.id == id)
    }

    /// The party's own timers, and then each condition that has a time.
    pub fn timers(&self) -> Vec<Timer> {
        let mut timers = self.settings.timers.clone();
        for carrier in &self.carriers {
            let conditions = carrier.conditions.iter();
            timers.extend(conditions.filter_map(|condition| condition.as_timer(&carrier.name)));
        }
        timers
    }

    /// Everyone's part of the ledger, by name, those who have been removed included.
    pub fn ledgers(&self) -> impl Iterator<Item = (&String, &Ledger)> {
        self.carriers
            .iter()
            .map(|carrier| (&carrier.name, &carrier.ledger))
            .chain(&self.settings.departed)
    }

    /// The carrier that `rider` names as its mount.
    pub fn named_mount(&self, rider: usize) -> Option<usize> {
        self.named(self.carriers[rider].riding.as_ref()?)
    }

    /// Finds a carrier by name, preferring a match in the same letter case.
    pub fn named(&self, name: &str) -> Option<usize> {
        let carriers = &self.carriers;
        let exact = carriers.iter().position(|carrier| carrier.name == *name);
        exact.or_else(|| {
            carriers
                .iter()
                .position(|carrier| same_name(&carrier.name, name))
        })
    }

    /// Whether following mounts from `start` does not soon reach the ground.
    pub fn rides_in_a_circle(&self, start: usize) -> bool {
        iter::successors(Some(start), |&rider| self.named_mount(rider))
            .nth(limits::RIDERS_HIGH + 1)
            .is_some()
    }

    /// The mount that `rider` names, if nobody here has that name or the riding goes in a circle.
    pub fn lost_mount(&self, rider: usize) -> Option<&str> {
        let mount = self.carriers[rider].riding.as_deref()?;
        let is_lost = self.named_mount(rider).is_none() || self.rides_in_a_circle(rider);
        is_lost.then_some(mount)
    }

    /// The mount that really carries `rider`: not one that is elsewhere, nor a hand-written circle.
    pub fn mount_of(&self, rider: usize) -> Option<usize> {
        let mount = self.named_mount(rider)?;
        let (bearer, borne) = (&self.carriers[mount], &self.carriers[rider]);
        let are_together = bearer.away == borne.away && bearer.hidden == borne.hidden;
        (are_together && !self.rides_in_a_circle(rider)).then_some(mount)
    }

    /// A rider's mount, and then its co-bearers. These must be on foot, so no circle can form.
    pub fn bearers_of(&self, rider: usize) -> Vec<usize> {
        let Some(mount) = self.mount_of(rider) else {
            return Vec::new();
        };
        let rider = &self.carriers[rider];
        let mut bearers = vec![mount];
        for name in &rider.co_bearers {
            if let Some(index) = self.named(name)
                && self.carriers[index].riding.is_none()
                && self.carriers[index].away == rider.away
                && !bearers.contains(&index)
            {
                bearers.push(index);
            }
        }
        bearers
    }

    /// A carrier, and everyone who is joined to it by riding, drawing or bearing.
    pub fn company_of(&self, index: usize) -> Vec<usize> {
        let mut company = vec![index];
        let mut next = 0;
        while let Some(&one) = company.get(next) {
            for other in [self.bearers_of(one), self.riders_of(one)].concat() {
                if !company.contains(&other) {
                    company.push(other);
                }
            }
            next += 1;
        }
        company
    }

    /// Those who draw it.
    pub fn team_of(&self, vehicle: usize) -> Vec<usize> {
        let mut team = self.riders_of(vehicle);
        team.retain(|&beast| self.carriers[beast].is_hitched);
        team
    }

    /// Everyone whose weight `mount` bears, in whole or in part, and its team.
    pub fn riders_of(&self, mount: usize) -> Vec<usize> {
        let own_name = &self.carriers[mount].name;
        let mut riders = Vec::new();
        for (rider, carrier) in self.carriers.iter().enumerate() {
            // The names are compared first, because `bearers_of` searches the whole party.
            let mut names = carrier.riding.iter().chain(&carrier.co_bearers);
            if names.any(|name| same_name(name, own_name))
                && self.bearers_of(rider).contains(&mount)
            {
                riders.push(rider);
            }
        }
        riders
    }
}
