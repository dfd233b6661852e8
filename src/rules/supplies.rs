//! Who needs which supplies, and whose they take. It only counts, so `pass`, `travel`, the days
//! left and `provision` can all ask it, and so agree.
//!
//! Each takes their own first. Then people draw on the beasts and vehicles, in the party's order,
//! and then on the party's loot, but never on what is another's own. Beasts come last, and may also
//! be fed from anyone's pack.

use super::eval::{Load, Vitality, is_loot, magic};
use super::names;
use super::party_rules::Rules;
use super::set::{Fault, Role, Value};
use super::terrain::Ground;
use crate::limits;
use crate::model::{DAY, Item, Num, Party};

/// A *supply* is what meets one need, and has that need's place in the rules. It is counted in
/// *servings*: a piece is one, unless it has several uses.
#[derive(Clone, Debug)]
pub struct Supplies {
    /// The living who are present.
    pub members: Vec<Member>,
    /// By supply, the servings in one new piece.
    lots: Vec<u64>,
    /// The day that the next midnight ends, counted from 0.
    day: u64,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub carrier: usize,
    /// A beast or a vehicle: what it has is there for everyone.
    pub is_shared: bool,
    /// The servings that it carries, by supply.
    pub stock: Vec<u64>,
    /// How many of those are the party's loot, which feeds anyone and is used last.
    pub loot: Vec<u64>,
    /// The servings that it takes, by supply.
    daily: Vec<Num>,
}

/// A carrier who got less of a supply than it needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Want {
    pub carrier: usize,
    pub supply: usize,
}

/// How long one supply lasts.
#[derive(Clone, Debug)]
pub struct Outlook {
    pub supply: usize,
    /// Until someone goes without, and no further than time can pass at once.
    pub days: u64,
    /// The carriers who would then.
    pub first_short: Vec<usize>,
}

/// Where someone who has too little of their own turns.
#[derive(Clone, Copy)]
enum Source {
    Shared,
    Loot,
    Packs,
}

impl Member {
    /// Takes up to `wanted` servings, loot last, and returns how many it took.
    fn take(&mut self, supply: usize, wanted: u64) -> u64 {
        let taken = wanted.min(self.stock[supply]);
        self.stock[supply] -= taken;
        self.loot[supply] = self.loot[supply].min(self.stock[supply]);
        taken
    }

    fn take_loot(&mut self, supply: usize, wanted: u64) -> u64 {
        let taken = wanted.min(self.loot[supply]);
        self.loot[supply] -= taken;
        self.stock[supply] -= taken;
        taken
    }

    /// Half a piece a day is a whole one every other day.
    fn need(&self, supply: usize, from_day: u64, days: u64) -> u64 {
        let daily = self.daily[supply];
        if let Some(whole) = daily.as_whole() {
            return whole.unsigned_abs().saturating_mul(days);
        }
        let until = |day: u64| daily.times(day.into()).map_or(i64::MAX, Num::ceil);
        until(from_day + days).abs_diff(until(from_day))
    }
}

impl Supplies {
    pub fn new(rules: &Rules, party: &Party, ground: &Ground) -> Result<Self, Fault> {
        let needs = needs_in_force(rules, party, ground);
        let mut members = Vec::new();
        for carrier in rules.present(party) {
            let load = Load::alone(rules, &party.carriers[carrier]);
            if load.vitality().unwrap_or_default() == Vitality::Dead {
                continue;
            }
            let (mut stock, mut loot) = (vec![0_u64; needs.len()], vec![0_u64; needs.len()]);
            for supply in 0..needs.len() {
                for row in load.supplies(supply)? {
                    let servings = load.servings(row);
                    stock[supply] += servings;
                    if is_loot(load.rows[row].item) {
                        loot[supply] += servings;
                    }
                }
                if rules.supply_name(supply) == names::WATER && !needs[supply].is_zero() {
                    stock[supply] += load.servings_in_vessels()?;
                }
            }
            members.push(Member {
                carrier,
                is_shared: matches!(load.role(), Some(Role::Beast | Role::Stash)),
                stock,
                loot,
                daily: daily_needs(&load, &needs)?,
            });
        }
        let day = party.settings.clock.0 / DAY;
        let lots = rules.set.road.needs.values().map(|need| {
            let piece = Item::new(&need.item, 1);
            rules.describe(&piece, |load| load.servings(0)).max(1)
        });
        Ok(Self {
            members,
            lots: lots.collect(),
            day,
        })
    }

    /// How many new pieces it takes to have that many servings.
    pub fn pieces_for(&self, supply: usize, servings: u64) -> u64 {
        servings.div_ceil(self.lots[supply])
    }

    pub fn servings_in(&self, supply: usize, pieces: u64) -> u64 {
        pieces.saturating_mul(self.lots[supply])
    }

    /// Gives the member at `place` some new pieces.
    pub fn add(&mut self, place: usize, supply: usize, pieces: u64) {
        let servings = self.servings_in(supply, pieces);
        let stock = &mut self.members[place].stock[supply];
        *stock = stock.saturating_add(servings);
    }

    /// Those that someone needs.
    pub fn supplies(&self) -> Vec<usize> {
        let count = self.members.first().map_or(0, |first| first.daily.len());
        let is_needed =
            |supply: &usize| self.members.iter().any(|one| !one.daily[*supply].is_zero());
        (0..count).filter(is_needed).collect()
    }

    /// What the member at `place` takes of a supply over the next `days`.
    pub fn need(&self, place: usize, supply: usize, days: u64) -> u64 {
        self.members[place].need(supply, self.day, days)
    }

    /// One midnight.
    pub fn serve(&mut self) -> Vec<Want> {
        let mut wants = Vec::new();
        for supply in self.supplies() {
            let short = self.serve_one(supply).into_iter();
            wants.extend(short.map(|carrier| Want { carrier, supply }));
        }
        self.day += 1;
        wants
    }

    /// Returns the carriers who went without.
    fn serve_one(&mut self, supply: usize) -> Vec<usize> {
        let mut short = Vec::new();
        for is_beast in [false, true] {
            let mut lacking = Vec::new();
            for member in self
                .members
                .iter_mut()
                .filter(|one| one.is_shared == is_beast)
            {
                let need = member.need(supply, self.day, 1);
                let own = member.take(supply, need);
                if own < need {
                    lacking.push((member.carrier, need - own));
                }
            }
            for (carrier, mut lack) in lacking {
                lack = self.draw(supply, lack, Source::Shared);
                lack = self.draw(supply, lack, Source::Loot);
                if is_beast {
                    lack = self.draw(supply, lack, Source::Packs);
                }
                if lack > 0 {
                    short.push(carrier);
                }
            }
        }
        short
    }

    /// Returns what is still lacking.
    fn draw(&mut self, supply: usize, mut lack: u64, source: Source) -> u64 {
        for member in &mut self.members {
            if lack == 0 {
                break;
            }
            lack -= match (source, member.is_shared) {
                (Source::Shared, true) | (Source::Packs, false) => member.take(supply, lack),
                (Source::Loot, false) => member.take_loot(supply, lack),
                _ => 0,
            };
        }
        lack
    }

    /// For each supply that is needed.
    pub fn outlook(&self) -> Vec<Outlook> {
        let mut all = Vec::new();
        for supply in self.supplies() {
            let mut later = self.clone();
            let mut first_short = later.serve_one(supply);
            while first_short.is_empty() && later.day - self.day < limits::DAYS_AT_ONCE {
                later.day += 1;
                first_short = later.serve_one(supply);
            }
            all.push(Outlook {
                supply,
                days: later.day - self.day,
                first_short,
            });
        }
        all
    }
}

/// For each need, how many times its usual amount is taken.
fn needs_in_force(rules: &Rules, party: &Party, ground: &Ground) -> Vec<Num> {
    let road = &rules.set.road;
    let mut times = vec![Num::ZERO; road.needs.len()];
    for name in rules.needs_of(party) {
        if let Some(need) = road.need(name) {
            times[need] = Num::ONE;
        }
    }
    for &(need, factor) in &ground.needs {
        times[need] = factor;
    }
    times
}

fn daily_needs(load: &Load<'_>, times: &[Num]) -> Result<Vec<Num>, Fault> {
    let road = &load.rules.set.road;
    let mut daily = vec![Num::ZERO; times.len()];
    if load.role() == Some(Role::Stash) {
        return Ok(daily);
    }
    for (place, need) in road.needs.values().enumerate() {
        if times[place].is_zero() {
            continue;
        }
        let amount = load.for_carrier().number(&need.daily)?.unwrap_or_default();
        let mut supply = place;
        if let Some(taken_as) = &need.taken_as
            && let Value::Text(other) = load.for_carrier().value(taken_as)?
        {
            supply = road.need(other).unwrap_or(place);
        }
        daily[supply] = daily[supply].plus(amount.max(Num::ZERO).times(times[place])?)?;
    }
    Ok(daily)
}

impl Rules {
    /// The names of what the party uses up at midnight.
    pub fn needs_of<'a>(&'a self, party: &'a Party) -> Vec<&'a String> {
        match &party.settings.needs {
            Some(chosen) => chosen.iter().collect(),
            None => self.set.road.needs.keys().take(1).collect(),
        }
    }

    pub fn supply_name(&self, supply: usize) -> &str {
        let need = self.set.road.needs.get_index(supply);
        need.map_or("", |(name, _)| name)
    }
}

impl Load<'_> {
    /// The carried rows of a supply, in the order in which they are used: loot goes last, what weighs
    /// goes first, and of that what is begun.
    pub fn supplies(&self, supply: usize) -> Result<Vec<usize>, Fault> {
        let Some((name, need)) = self.rules.set.road.needs.get_index(supply) else {
            return Ok(Vec::new());
        };
        let mut rows = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let is_the_item = row.known.is_some_and(|known| known.name() == need.item);
            if row.is_carried()
                && !self.is_reserved(index)
                && (is_the_item || self.is(index, name)?)
            {
                rows.push(index);
            }
        }
        rows.sort_by_cached_key(|&row| {
            (
                is_loot(self.rows[row].item),
                self.is_in_a_bag(row),
                self.uses(row),
            )
        });
        Ok(rows)
    }

    /// The carried vessels with water in them, each row with the servings in one piece. A vessel is
    /// full unless it says what is left, and has no water of its own while other things are in it.
    pub fn vessels(&self) -> Result<Vec<(usize, Num)>, Fault> {
        let mut vessels = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            if let Some(full) = self.field(index, names::HOLDS_WATER)?.number()?
                && row.is_carried()
                && !self.has_contents(index)
                && !self.is_reserved(index)
                && !self.is(index, names::WATER)?
            {
                let left = self.field(index, names::WATER_LEFT)?.number()?;
                vessels.push((index, left.unwrap_or(full).min(full)));
            }
        }
        vessels.retain(|(_, each)| *each > Num::ZERO);
        Ok(vessels)
    }

    /// The whole servings that the vessels hold between them.
    fn servings_in_vessels(&self) -> Result<u64, Fault> {
        let mut total = Num::ZERO;
        for (row, each) in self.vessels()? {
            total = total.plus(each.times(self.rows[row].count.into())?)?;
        }
        Ok(total.floor().unsigned_abs())
    }

    /// Those left in each piece, of a thing that is used up with its last charge.
    pub fn uses(&self, row: usize) -> Option<u64> {
        let left = magic::charges(self, row)?.left;
        (self.is(row, names::CONSUMABLE) == Ok(true) || self.is_supply(row)).then_some(left)
    }

    /// Whether the passing of time uses it up: it is fuel, or it meets a need.
    pub fn is_supply(&self, row: usize) -> bool {
        let needs = self.rules.set.road.needs.keys().map(String::as_str);
        let mut tags = needs.chain([names::FUEL]);
        tags.any(|tag| self.is(row, tag) == Ok(true))
    }

    /// In the whole row.
    pub fn servings(&self, row: usize) -> u64 {
        let each = self.uses(row).unwrap_or(1);
        self.rows[row].count.saturating_mul(each)
    }

    /// Whether a container around it is weightless.
    pub fn is_in_a_bag(&self, row: usize) -> bool {
        let mut around = self.outwards(row).skip(1);
        around.any(|container| self.is_weightless(container) == Ok(true))
    }
}
