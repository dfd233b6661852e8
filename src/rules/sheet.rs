//! Everything that a screen or a report says about one carrier.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::character::CharacterPage;
use super::eval::{Band, Breach, BreachSort, Gauge, Load, Vitality, is_loot};
use super::listing::Listing;
use super::names;
use super::set::{Fault, Pace, PaceLabel, Role, SheetLine, SpeedStyle};
use crate::model::{Carrier, Glimpse, Num};
use crate::text::{capitalised, counted, suggest};

/// A sheet holds the results for one carrier. It borrows nothing, so it can outlast the party that
/// it was made from, and serve again while the carrier and the rules stay the same.
///
/// Making one cannot fail. After a `fault` it has only its role and its coins.
#[derive(Debug, Default)]
pub struct Sheet {
    pub role: Option<Role>,
    pub is_vehicle: bool,
    /// The carrier is a stash, or a vehicle with no team.
    pub is_parked: bool,
    /// This says why there are no figures, or no band.
    pub error: Option<String>,
    pub fault: Option<Fault>,
    pub band: Option<Band>,
    pub speed: Option<Num>,
    speed_style: SpeedStyle,
    pub base_move: Option<Num>,
    pub gauges: Vec<Gauge>,
    pub breaches: Vec<Breach>,
    pub details: Vec<String>,
    pub effects: Vec<String>,
    pub rates: Vec<String>,
    pub remarks: Vec<String>,
    pub hit_points: Option<String>,
    /// Health is hit points as a share of their maximum.
    pub health: Option<f64>,
    pub vitality: Vitality,
    /// A foe in the players' view has this in place of a band, a speed and hit points.
    glimpse: Option<Glimpse>,
    /// A class or a level is given, so the character page is in use.
    pub has_character: bool,
    /// This many carried rows have no known weight.
    pub unweighed: usize,
    /// Coins are counted in the coinage's order.
    pub coins: Vec<u64>,
    /// This is the worth of all that is carried, in the main coin.
    pub worth: Num,
    /// This is the worth of the party's loot, if any is carried.
    pub loot: Option<Num>,
    /// In this many seconds the carrier's last light goes out or needs filling.
    pub light: Option<u64>,
    pub food: u64,
    pub daily_food: Num,
    /// This much is owed in wages, in the main coin.
    pub owed: Num,
    /// In the GM's view, this is the carrier with its gear identified, which the page is of.
    pub(crate) stand_in: Option<Carrier>,
    pub(crate) listing: OnceLock<Listing>,
    pub(crate) page: OnceLock<CharacterPage>,
}

impl Sheet {
    pub fn new(load: &Load<'_>) -> Self {
        let mut sheet = Self::bare(load);
        let filled = if sheet.glimpse.is_some() {
            sheet.vitality = load.vitality().unwrap_or_default();
            sheet.is_parked = false;
            sheet.count_gear(load)
        } else {
            sheet.fill(load)
        };
        if let Err(fault) = filled {
            return Self {
                error: Some(fault.to_string()),
                fault: Some(fault),
                ..Self::bare(load)
            };
        }
        let set = &load.rules.set;
        if load.kind.is_none() {
            let kind = &load.carrier.kind;
            let way_out = suggest(kind, set.kinds.keys().map(String::as_str));
            sheet.error = Some(format!(
                "{} has no kind `{kind}`, so there is no speed. {way_out}",
                set.name
            ));
        } else if set.has_house_rules() {
            // Only a house rule can fail in a column, so other listings wait until they are shown.
            sheet.error = Listing::first_fault(load).map(|fault| fault.to_string());
        }
        sheet
    }

    fn bare(load: &Load<'_>) -> Self {
        Self {
            role: load.role(),
            is_vehicle: load.is_vehicle(),
            is_parked: load.kind.is_some() && !load.moves(),
            coins: load.coins(),
            glimpse: load.carrier.glimpse,
            ..Self::default()
        }
    }

    fn fill(&mut self, load: &Load<'_>) -> Result<(), Fault> {
        let set = &load.rules.set;
        self.gauges = load.gauges()?;
        self.band = load.band()?;
        self.speed = load.speed()?;
        self.speed_style = set.speed_style.clone();
        self.breaches = load.breaches()?;
        if load.moves() {
            self.base_move = load.figure_named(names::BASE_MOVE)?;
            self.effects = said(load, in_force(load, &set.effects)?)?;
            self.rates = said(load, in_force(load, &set.rates)?)?;
            self.remarks = said(load, in_force(load, &set.remarks)?)?;
        }
        for beast in load.team() {
            let (name, vitality) = (&beast.carrier.name, beast.vitality()?);
            if vitality.is_fallen() {
                let state = vitality.word();
                self.remarks
                    .push(format!("{name} is {state}, and must be unhitched."));
            }
        }
        if load.is_adrift()? {
            self.remarks
                .push("Nobody aboard is up to work it.".to_string());
        }
        if load.is_creature() {
            self.daily_food = load.figure_named(names::DAILY_FOOD)?.unwrap_or_default();
            self.owed = load.owed()?;
            self.details = said(load, &set.details)?;
            let now = load.hit_points_in_effect()?;
            let most = load.figure_named(names::MAX_HP)?;
            self.health = now
                .zip(most)
                .map(|(now, most)| now.approx() / most.approx());
            self.hit_points = match (now, most) {
                (Some(now), Some(most)) => Some(format!("{now}/{most}")),
                (now, _) => now.map(|now| now.to_string()),
            };
            if let Some(points) = &mut self.hit_points
                && let Some(extra) = load
                    .figure_named(names::TEMP_HP)?
                    .filter(|extra| !extra.is_zero())
            {
                *points += &format!("+{extra}");
            }
            self.has_character = load.value(names::HAS_CHARACTER)?.is_true();
            self.vitality = load.vitality()?;
            if self.vitality.is_fallen() {
                self.rates.clear();
            }
            if self.vitality == Vitality::Dead {
                self.daily_food = Num::ZERO;
            }
        }
        self.count_gear(load)
    }

    fn count_gear(&mut self, load: &Load<'_>) -> Result<(), Fault> {
        for index in 0..load.rows.len() {
            if load.rows[index].is_carried() {
                self.count_row(load, index)?;
            }
        }
        Ok(())
    }

    fn count_row(&mut self, load: &Load<'_>, index: usize) -> Result<(), Fault> {
        let row = &load.rows[index];
        if load.is_unweighed(index)? {
            self.unweighed += 1;
        }
        let worth = load
            .worth(index)?
            .unwrap_or_default()
            .times(row.count.into())?;
        self.worth = self.worth.plus(worth)?;
        if is_loot(row.item) {
            self.loot = Some(self.loot.unwrap_or_default().plus(worth)?);
        }
        if load.is(index, names::FOOD)? {
            self.food = self.food.saturating_add(load.servings(index));
        }
        if row.item.lit {
            let left = row.item.seconds_left.or(load.burn_seconds(index)?);
            self.light = self.light.max(left);
        }
        Ok(())
    }

    pub fn pace(&self) -> Option<Pace> {
        match self.speed {
            Some(speed) => Some(Pace::Speed(speed)),
            None => Some(Pace::band(self.band.as_ref()?.index)),
        }
    }

    /// Returns the speed, or the band where there are no speeds.
    pub fn pace_label(&self) -> Option<PaceLabel> {
        match self.speed {
            Some(speed) => Some(PaceLabel::speed(speed, &self.speed_style)),
            None => Some(PaceLabel::band(&self.band.as_ref()?.name)),
        }
    }

    /// Returns the band's name, unless being down or dead matters more.
    pub fn standing(&self) -> Option<String> {
        if let Some(glimpse) = self.glimpse {
            return Some(capitalised(glimpse.word()));
        }
        if self.vitality.is_fallen() {
            return Some(capitalised(self.vitality.word()));
        }
        Some(self.band.as_ref()?.name.clone())
    }

    /// Returns the band and the speed, with the unburdened speed if that is different.
    pub fn headline(&self) -> Option<String> {
        if self.glimpse.is_some() {
            return self.standing();
        }
        let band = Band::phrase(&self.standing()?);
        let Some(speed) = self.speed else {
            return Some(band);
        };
        let figure = match self.base_move {
            Some(base) if base != speed => format!("{speed} of {base}"),
            _ => speed.to_string(),
        };
        Some(format!("{band} · {}", self.speed_style.write(figure)))
    }

    /// A carrier who does not eat has no days of food.
    pub fn days_of_food(&self) -> Option<Num> {
        let days = Num::from(self.food).over(self.daily_food).ok()?;
        Some(Num::whole(days.floor()))
    }

    /// Returns the gauge that is furthest through the bands, or else the first gauge.
    pub fn leading_gauge(&self) -> Option<&Gauge> {
        let progress = |gauge: &Gauge| {
            let fullness = gauge.value.over(gauge.limit()).unwrap_or_default();
            (gauge.step, fullness)
        };
        let banded = self.gauges.iter().filter(|gauge| !gauge.names.is_empty());
        let leading = banded.min_by_key(|gauge| Reverse(progress(gauge)));
        leading.or(self.gauges.first())
    }

    /// Returns what more it takes before the next band, or how far it is past a limit.
    pub fn margin(&self) -> Option<String> {
        let over = self.gauges.iter().find(|gauge| gauge.is_over());
        let gauge = over.or(self.leading_gauge())?;
        let Some(spare) = gauge.spare() else {
            return Some(gauge.margin());
        };
        let mut breaches = self.breaches.iter();
        match breaches.find(|breach| breach.sort == BreachSort::Carried) {
            Some(breach) => {
                let excess = breach.tenths.write(breach.excess()?);
                Some(format!("{excess} {} over", breach.unit))
            }
            None => Some(gauge.amount(spare)),
        }
    }

    pub fn unweighed_note(&self) -> Option<String> {
        if self.unweighed == 0 {
            return None;
        }
        Some(format!("{} unweighed.", counted(self.unweighed, "row")))
    }
}

fn in_force<'a>(load: &Load<'a>, lines: &'a [SheetLine]) -> Result<Vec<&'a SheetLine>, Fault> {
    let mut kept = Vec::new();
    for line in lines {
        if load.is_in_force(line.layer)? {
            kept.push(line);
        }
    }
    Ok(kept)
}

/// Words the lines that have something to say for this carrier.
fn said<'a>(
    load: &Load<'a>,
    lines: impl IntoIterator<Item = &'a SheetLine>,
) -> Result<Vec<String>, Fault> {
    let carrier = load.for_carrier();
    let mut said = Vec::new();
    for line in lines {
        if carrier.meets(&line.when)? {
            said.push(carrier.say(&line.say)?);
        }
    }
    said.retain(|line| !line.is_empty());
    Ok(said)
}
