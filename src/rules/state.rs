//! A party with all that follows from it. A state never changes; a command makes the next one.

use std::sync::{Arc, OnceLock};

use super::{Listing, Load, Pace, PaceLabel, Role, Rules, Sheet};
use crate::model::{Num, Party, Problem};
use crate::text::{join, listed};

#[derive(Clone, Debug)]
pub struct State {
    pub party: Party,
    pub rules: Arc<Rules>,
    /// One for each carrier, in the party's order.
    pub sheets: Vec<Arc<Sheet>>,
    haul: OnceLock<String>,
}

impl State {
    /// A sheet is taken over from `earlier` only if it was made from the very same values.
    pub fn new(party: Party, earlier: Option<&Self>) -> Result<Self, Problem> {
        let rules = Rules::of(&party, earlier.map(|earlier| &earlier.rules))?;
        let earlier = earlier.filter(|earlier| Arc::ptr_eq(&earlier.rules, &rules));
        let sheet = |index: usize| {
            let unchanged = earlier
                .filter(|_| party.riders_of(index).is_empty())
                .and_then(|earlier| {
                    let was = earlier
                        .party
                        .carriers
                        .iter()
                        .position(|carrier| Arc::ptr_eq(carrier, &party.carriers[index]))?;
                    earlier
                        .party
                        .riders_of(was)
                        .is_empty()
                        .then(|| earlier.sheets[was].clone())
                });
            unchanged.unwrap_or_else(|| Arc::new(Sheet::of(&Load::of(&rules, &party, index))))
        };
        let sheets = (0..party.carriers.len()).map(sheet).collect();
        Ok(Self {
            party,
            rules,
            sheets,
            haul: OnceLock::new(),
        })
    }

    pub fn load(&self, index: usize) -> Load<'_> {
        Load::of(&self.rules, &self.party, index)
    }

    pub fn listing(&self, index: usize) -> &Listing {
        self.sheets[index]
            .listing
            .get_or_init(|| Listing::of(self.load(index)))
    }

    pub fn name(&self, index: usize) -> &str {
        &self.party.carriers[index].name
    }

    pub fn is_stash(&self, index: usize) -> bool {
        self.sheets[index].role == Some(Role::Stash)
    }

    /// Those who travel with the party, riders included.
    pub fn present(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.sheets.len())
            .filter(|&index| !self.is_stash(index) && !self.party.carriers[index].away)
    }

    /// Those whose own speed counts.
    pub fn walkers(&self) -> impl Iterator<Item = usize> + '_ {
        self.present().filter(|&index| {
            self.party
                .mount_of(index)
                .is_none_or(|mount| self.is_stash(mount))
        })
    }

    pub fn pace(&self) -> Option<Pace> {
        self.walkers()
            .filter_map(|index| self.sheets[index].pace())
            .min()
    }

    pub fn slowest(&self) -> Vec<usize> {
        let pace = self.pace();
        self.walkers()
            .filter(|&index| pace.is_some() && self.sheets[index].pace() == pace)
            .collect()
    }

    /// The slowest speed, or the worst band where there are no speeds.
    pub fn pace_label(&self) -> Option<PaceLabel> {
        self.sheets[*self.slowest().first()?].pace_label()
    }

    pub fn speed(&self) -> Option<Num> {
        self.sheets[*self.slowest().first()?].speed
    }

    /// Files and carriers that the party's speed should count, and cannot.
    pub fn missing(&self) -> Vec<&str> {
        let without_pace = self
            .walkers()
            .filter(|&index| self.sheets[index].pace().is_none())
            .map(|index| self.name(index));
        self.party
            .unread
            .iter()
            .map(|unread| unread.problem.file.as_str())
            .chain(without_pace)
            .collect()
    }

    pub fn lost_mount_note(&self, index: usize) -> Option<String> {
        let mount = self.party.lost_mount(index)?;
        let cause = if self.party.named_mount(index).is_some() {
            "that goes in a circle"
        } else {
            "nobody here has that name"
        };
        Some(format!(
            "{} rides `{mount}`, but {cause}, and so is on foot. Mount again, or dismount.",
            self.name(index)
        ))
    }

    /// The party's pace, and who sets it.
    pub fn pace_sentence(&self) -> String {
        let slowest = self.slowest();
        let pace = match self.pace_label() {
            Some(pace) if slowest.len() > 1 && slowest.len() == self.walkers().count() => {
                format!("Party {pace}, all alike.")
            }
            Some(pace) => {
                format!(
                    "Party {pace}, set by {}.",
                    listed(slowest.iter().map(|&index| self.name(index)), "and")
                )
            }
            None => "Nobody is on the move.".to_string(),
        };
        match &self.missing()[..] {
            [] => pace,
            missing => format!("{pace} Missing from that: {}.", listed(missing, "and")),
        }
    }

    /// What more the party can carry at its present pace, by gauge: `312 lb` and `14 bulk`.
    pub fn room(&self) -> Vec<(String, Num, String)> {
        let mut totals: Vec<(&super::Gauge, Num)> = Vec::new();
        let Some(pace) = self.pace() else {
            return Vec::new();
        };
        for index in self.walkers() {
            for (gauge, room) in self.sheets[index].gauges.iter().zip(
                self.load(index)
                    .room(0, 1, |own| own >= Some(pace))
                    .unwrap_or_default(),
            ) {
                match totals
                    .iter_mut()
                    .find(|(known, _)| known.label == gauge.label)
                {
                    Some((_, total)) => *total = total.plus(room).unwrap_or(*total),
                    None => totals.push((gauge, room)),
                }
            }
        }
        totals
            .into_iter()
            .map(|(gauge, room)| {
                (
                    gauge.label.to_lowercase(),
                    room,
                    if room < super::headroom::FAR.into() {
                        gauge.amount(room)
                    } else {
                        "any amount".to_string()
                    },
                )
            })
            .collect()
    }

    pub fn haul_sentence(&self) -> &str {
        self.haul.get_or_init(|| {
            match join(self.room().iter().map(|(.., amount)| amount), " and ") {
                room if room.is_empty() => room,
                room => format!("Can haul {room} more at that pace."),
            }
        })
    }
}
