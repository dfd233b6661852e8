//! A party with all that follows from it.

mod why_speed;

use std::iter::successors;
use std::sync::{Arc, OnceLock};

pub use why_speed::why;

use crate::model::{Carrier, Glimpse, Num, Party, Problem};
use crate::rules::{
    CharacterPage, FAR, Gauge, Ground, Group, Listing, Load, Outlook, Pace, PaceLabel, Role, Rules,
    Sheet, Supplies, is_account_of,
};
use crate::text::{join, listed};

/// This is a party, its rules and every carrier's sheet.
///
/// A state never changes; a command makes the next one. That one shares the rules and each sheet
/// whose carrier it did not touch, so a change costs only what it changed. Carriers are named by
/// their position in the party, which means nothing in another state.
#[derive(Clone, Debug)]
pub struct State {
    pub party: Party,
    pub rules: Arc<Rules>,
    /// There is one sheet for each carrier, in the party's order.
    pub sheets: Vec<Arc<Sheet>>,
    headroom: OnceLock<Vec<PartyHeadroom>>,
    haul: OnceLock<String>,
}

impl State {
    pub fn new(party: Party, earlier: Option<&Self>) -> Result<Self, Problem> {
        let rules = Rules::for_party(&party, earlier.map(|earlier| &earlier.rules))?;
        Ok(Self::with_rules(party, rules, earlier))
    }

    /// `rules` must be the party's.
    pub fn with_rules(party: Party, rules: Arc<Rules>, earlier: Option<&Self>) -> Self {
        let earlier = earlier.filter(|earlier| Arc::ptr_eq(&earlier.rules, &rules));
        let sheet = |index| match earlier.and_then(|earlier| earlier.sheet_to_reuse(&party, index))
        {
            Some(sheet) => sheet.clone(),
            None => Arc::new(Sheet::new(&Load::in_party(&rules, &party, index))),
        };
        let sheets = (0..party.carriers.len()).map(sheet).collect();
        Self {
            party,
            rules,
            sheets,
            headroom: OnceLock::new(),
            haul: OnceLock::new(),
        }
    }

    /// The same state, in which that carrier's page and the figures beside its name are those of
    /// `stand_in`. Its load stays its own.
    pub fn with_page_of(mut self, index: usize, stand_in: &Carrier) -> Self {
        let load = Load::alone(&self.rules, stand_in);
        let mut sheet = Sheet::new(&self.load(index));
        sheet.details = Sheet::new(&load).details;
        sheet.page = CharacterPage::new(&load).into();
        sheet.stand_in = Some(stand_in.clone());
        self.sheets[index] = Arc::new(sheet);
        self
    }

    /// Returns the worth of the loot that those present carry.
    pub fn loot(&self) -> Num {
        let each = self.present().filter_map(|index| self.sheets[index].loot);
        Num::total(each).unwrap_or_default()
    }

    /// Returns the sheet of the very same carrier in memory. A mount's sheet depends on its riders
    /// too, so it is always made afresh.
    fn sheet_to_reuse(&self, party: &Party, index: usize) -> Option<&Arc<Sheet>> {
        let mut own = self.party.carriers.iter();
        let was = own.position(|carrier| Arc::ptr_eq(carrier, &party.carriers[index]))?;
        if !party.riders_of(index).is_empty() || !self.party.riders_of(was).is_empty() {
            return None;
        }
        Some(&self.sheets[was])
    }

    /// The load that the carrier's page is worked out from.
    pub fn load_of_page(&self, index: usize) -> Load<'_> {
        match &self.sheets[index].stand_in {
            Some(stand_in) => Load::alone(&self.rules, stand_in),
            None => self.load(index),
        }
    }

    pub fn load(&self, index: usize) -> Load<'_> {
        Load::in_party(&self.rules, &self.party, index)
    }

    pub fn listing(&self, index: usize) -> &Listing {
        self.sheets[index]
            .listing
            .get_or_init(|| Listing::new(self.load(index)))
    }

    pub fn page(&self, index: usize) -> &CharacterPage {
        self.sheets[index]
            .page
            .get_or_init(|| match self.glimpse(index) {
                // The rules' defaults would pass for the foe's own figures.
                Some(_) => CharacterPage::default(),
                None => CharacterPage::new(&self.load(index)),
            })
    }

    /// Returns the carriers who are down or dead and are not carried. They hold the party still.
    pub fn lying(&self) -> Vec<usize> {
        self.walkers()
            .filter(|&index| self.sheets[index].vitality.is_fallen())
            .collect()
    }

    /// Says what to do about carriers who are down or dead and are not carried.
    pub fn lying_note(&self) -> Option<String> {
        let lying = self.lying();
        if lying.is_empty() {
            return None;
        }
        let names = listed(lying.iter().map(|&index| self.name(index)), "and");
        Some(format!("{names} must be carried, or be marked as away."))
    }

    pub fn name(&self, index: usize) -> &str {
        &self.party.carriers[index].name
    }

    /// A vehicle is a stash too.
    pub fn is_stash(&self, index: usize) -> bool {
        self.sheets[index].role == Some(Role::Stash)
    }

    pub fn group(&self, index: usize) -> Group {
        self.rules.set.group_of(&self.party.carriers[index])
    }

    /// Puts carriers in the order of every list: the party, then places, then foes.
    pub fn grouped(&self, carriers: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut carriers: Vec<usize> = carriers.into_iter().collect();
        carriers.sort_by_cached_key(|&index| self.group(index));
        carriers
    }

    /// Returns every carrier, in the order of every list.
    pub fn listed(&self) -> Vec<usize> {
        self.grouped(0..self.sheets.len())
    }

    /// Returns the people, beasts and vehicles of the party, which come first in every list.
    pub fn members(&self) -> Vec<usize> {
        let everyone = 0..self.sheets.len();
        everyone
            .filter(|&index| self.group(index) == Group::Party)
            .collect()
    }

    /// Returns every carrier in the order of every list. The first of each group has its heading,
    /// unless there is only one group.
    pub fn under_headings(&self) -> Vec<(Option<Group>, usize)> {
        let listed = self.listed();
        let groups: Vec<Group> = listed.iter().map(|&index| self.group(index)).collect();
        let has_several = groups.first() != groups.last();
        let heading = |place: usize| {
            let is_first = place == 0 || groups[place - 1] != groups[place];
            (has_several && is_first).then_some(groups[place])
        };
        (0..listed.len())
            .map(|place| (heading(place), listed[place]))
            .collect()
    }

    pub fn is_hidden(&self, index: usize) -> bool {
        self.party.carriers[index].hidden
    }

    /// Only a foe in the players' view has a glimpse, and it then has no figures.
    pub fn glimpse(&self, index: usize) -> Option<Glimpse> {
        self.party.carriers[index].glimpse
    }

    /// Whether it is a foe whose gear the viewer cannot see.
    pub fn is_gear_unseen(&self, index: usize) -> bool {
        self.glimpse(index)
            .is_some_and(|glimpse| !glimpse.is_fallen())
    }

    /// Whether it counts in the party's totals. Those are the same in every view.
    pub fn is_the_partys(&self, index: usize) -> bool {
        !self.is_hidden(index) && !self.is_outsider(index)
    }

    /// Returns the wages that the party owes.
    pub fn owed(&self) -> Num {
        let own = (0..self.sheets.len()).filter(|&index| self.is_the_partys(index));
        Num::total(own.map(|index| self.sheets[index].owed)).unwrap_or_default()
    }

    /// What it has is not the party's.
    pub fn is_outsider(&self, index: usize) -> bool {
        self.rules.set.is_outsider(&self.party.carriers[index])
    }

    pub fn is_shop(&self, index: usize) -> bool {
        self.rules.set.is_shop(&self.party.carriers[index])
    }

    /// Whether the party may help itself to what it has: it is a stash, a hoard, a vehicle with no
    /// team or a fallen foe.
    pub fn can_be_hauled(&self, index: usize) -> bool {
        match self.group(index) {
            Group::Foe => self.sheets[index].vitality.is_fallen(),
            Group::Party | Group::Place => self.is_parked(index) && !self.is_shop(index),
        }
    }

    /// Whether what it has can be shared or divided. A vehicle need not stop for that.
    pub fn can_be_shared(&self, index: usize) -> bool {
        self.can_be_hauled(index) || self.sheets[index].is_vehicle
    }

    /// Each stash where that carrier has an account, with the worth of what is in it.
    pub fn accounts(&self, holder: usize) -> Vec<(usize, Num)> {
        let mut accounts = Vec::new();
        for (stash, carrier) in self.party.carriers.iter().enumerate() {
            if !self.is_stash(stash) || carrier.hidden {
                continue;
            }
            for account in carrier
                .all_items()
                .filter(|item| is_account_of(item, self.name(holder)))
            {
                let worth = self.rules.describe(account, |load| {
                    let each = (1..load.rows.len()).filter_map(|row| {
                        let worth = load.worth(row).ok()??;
                        worth.times(load.rows[row].count.into()).ok()
                    });
                    Num::total(each).unwrap_or_default()
                });
                accounts.push((stash, worth));
            }
        }
        accounts
    }

    /// The worth of all that carrier's accounts.
    pub fn banked(&self, holder: usize) -> Num {
        let each = self.accounts(holder).into_iter().map(|(_, worth)| worth);
        Num::total(each).unwrap_or_default()
    }

    pub fn is_parked(&self, index: usize) -> bool {
        self.sheets[index].is_parked
    }

    /// The word for those who make a vehicle move.
    pub fn moved_by(&self, vehicle: usize) -> &'static str {
        match self.rules.set.kind_of(&self.party.carriers[vehicle]) {
            Some(kind) if kind.is_crewed => "crew",
            _ => "team",
        }
    }

    /// Returns the moving vehicle that a carrier draws or rides in, or else the carrier itself.
    pub fn pacesetter(&self, index: usize) -> usize {
        let mut hosts = successors(Some(index), |&rider| self.party.mount_of(rider));
        let vehicle = hosts.find(|&host| self.sheets[host].is_vehicle && !self.is_parked(host));
        vehicle.unwrap_or(index)
    }

    /// Says how long each supply lasts. It is empty if a sheet has an error.
    pub fn outlook(&self) -> Vec<Outlook> {
        let supplies = Supplies::new(&self.rules, &self.party, &Ground::default());
        supplies
            .map(|supplies| supplies.outlook())
            .unwrap_or_default()
    }

    /// Returns the carriers who travel with the party, riders included.
    pub fn present(&self) -> impl Iterator<Item = usize> + '_ {
        self.rules.present(&self.party).into_iter()
    }

    /// Returns the carriers whose own speed counts for the party.
    pub fn walkers(&self) -> impl Iterator<Item = usize> + '_ {
        self.rules.walkers(&self.party).into_iter()
    }

    /// Lists a carrier's coins, and is empty if it has none.
    pub fn purse(&self, index: usize) -> String {
        self.rules.set.coinage.list(&self.sheets[index].coins)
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

    /// Returns the slowest speed, or the worst band where there are no speeds.
    pub fn pace_label(&self) -> Option<PaceLabel> {
        let sheets = self.walkers().map(|index| &self.sheets[index]);
        let moving = sheets.filter(|sheet| sheet.pace().is_some());
        moving.min_by_key(|sheet| sheet.pace())?.pace_label()
    }

    pub fn speed(&self) -> Option<Num> {
        self.sheets[*self.slowest().first()?].speed
    }

    /// Names the files and carriers that the party's speed should count, and cannot.
    pub fn missing(&self) -> Vec<&str> {
        let files = self.party.unread.iter().map(|unread| &*unread.problem.file);
        let unknown = self
            .walkers()
            .filter(|&one| self.sheets[one].pace().is_none());
        files.chain(unknown.map(|one| self.name(one))).collect()
    }

    pub fn lost_mount_note(&self, index: usize) -> Option<String> {
        let mount = self.party.lost_mount(index)?;
        let cause = if self.party.named_mount(index).is_some() {
            "that goes in a circle"
        } else {
            "nobody here has that name"
        };
        let name = self.name(index);
        Some(if self.party.carriers[index].is_hitched {
            format!("{name} draws `{mount}`, but {cause}. Hitch again, or unhitch.")
        } else {
            format!(
                "{name} rides `{mount}`, but {cause}, and so is on foot. Mount again, or dismount."
            )
        })
    }

    /// Returns the party's pace, and who sets it.
    pub fn pace_sentence(&self) -> String {
        let slowest = self.slowest();
        let pace = match self.pace_label() {
            Some(pace) if slowest.len() > 1 && slowest.len() == self.walkers().count() => {
                format!("Party {pace}, all alike.")
            }
            Some(pace) => {
                let names = listed(slowest.iter().map(|&index| self.name(index)), "and");
                format!("Party {pace}, set by {names}.")
            }
            None => "Nobody is on the move.".to_string(),
        };
        match &self.missing()[..] {
            [] => pace,
            missing => format!("{pace} Missing from that: {}.", listed(missing, "and")),
        }
    }

    pub fn haul_sentence(&self) -> &str {
        self.haul.get_or_init(|| {
            let totals = self.headroom();
            if totals.is_empty() {
                return self.lying_note().unwrap_or_default();
            }
            let bounded = totals.iter().filter(|total| total.amount < FAR.into());
            let amounts = join(
                bounded.map(|total| total.gauge.amount(total.amount)),
                " and ",
            );
            if amounts.is_empty() {
                return "Can haul any amount more at that pace.".to_string();
            }
            format!("Can haul {amounts} more at that pace.")
        })
    }

    /// Returns how much more the party can carry at its present pace. It takes a search for each
    /// walker, so it waits until it is asked for.
    pub fn headroom(&self) -> &[PartyHeadroom] {
        self.headroom.get_or_init(|| self.add_up_headroom())
    }

    fn add_up_headroom(&self) -> Vec<PartyHeadroom> {
        let mut totals: Vec<PartyHeadroom> = Vec::new();
        let Some(pace) = self.pace().filter(|_| self.lying().is_empty()) else {
            return totals;
        };
        for index in self.walkers() {
            let amounts = self.load(index).headroom(0, 1, |own| own >= Some(pace));
            let gauges = &self.sheets[index].gauges;
            for (gauge, amount) in gauges.iter().zip(amounts.unwrap_or_default()) {
                match totals
                    .iter_mut()
                    .find(|total| total.gauge.label == gauge.label)
                {
                    Some(total) => total.amount = total.amount.plus(amount).unwrap_or(total.amount),
                    None => totals.push(PartyHeadroom {
                        gauge: gauge.clone(),
                        amount,
                    }),
                }
            }
        }
        totals
    }
}

/// This is what more the walkers can take between them, on all gauges of one label.
#[derive(Clone, Debug)]
pub struct PartyHeadroom {
    /// This is the first gauge that has the label.
    pub gauge: Gauge,
    pub amount: Num,
}
