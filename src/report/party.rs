//! The party at a glance.

use super::sheet::{breaches, riding};
use super::time::time_line;
use crate::model::{Num, span};
use crate::notation::as_percent;
use crate::rules::{Coinage, Sheet};
use crate::state::State;
use crate::text::{capitalised, columns, counted, join};

/// One carrier's row, for the party screen, `show` and exports. Each cell is worded already, and
/// is empty where there is nothing to say.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub name: String,
    pub load: String,
    pub band: String,
    pub speed: String,
    /// Before the next band.
    pub room: String,
    pub hit_points: String,
    pub light: String,
    pub food: String,
    pub coins: String,
    /// The coins as one sum.
    pub purse: String,
    pub worth: String,
    pub loot: String,
    /// Away, or on which mount.
    pub whereabouts: String,
    pub is_slowest: bool,
}

impl Summary {
    /// In the party's order.
    pub fn of_all(state: &State) -> Vec<Self> {
        let mut rows: Vec<Self> = (0..state.sheets.len())
            .map(|index| Self::new(state, index))
            .collect();
        let slowest = state.slowest();
        // Where all keep the same pace, nobody is holding the others back.
        if slowest.len() < state.walkers().count() {
            for index in slowest {
                rows[index].is_slowest = true;
            }
        }
        rows
    }

    /// A header and a row for each carrier. A column with nothing in it has no title.
    pub fn table(state: &State) -> Vec<Vec<String>> {
        const LOOT_COLUMN: usize = 9;
        let speed = &state.rules.set.speed_style.title;
        let titles = [
            "", "Load", "Burden", speed, "Room", "HP", "Light", "Food", "Coins", "Loot", "Worth",
            "",
        ];
        let mut rows: Vec<Vec<String>> = Self::of_all(state).into_iter().map(Self::cells).collect();
        let mut header = titles.map(String::from).to_vec();
        for (column, title) in header.iter_mut().enumerate() {
            if rows.iter().all(|row| row[column].is_empty()) {
                title.clear();
            }
        }
        rows.insert(0, header);
        if rows[0][LOOT_COLUMN].is_empty() {
            for row in &mut rows {
                row.remove(LOOT_COLUMN);
            }
        }
        rows
    }

    /// In the order of the table's titles.
    fn cells(self) -> Vec<String> {
        let remark = if self.is_slowest {
            "slowest".to_string()
        } else {
            self.whereabouts
        };
        vec![
            self.name,
            self.load,
            self.band,
            self.speed,
            self.room,
            self.hit_points,
            self.light,
            self.food,
            self.coins,
            self.loot,
            self.worth,
            remark,
        ]
    }

    fn new(state: &State, index: usize) -> Self {
        let carrier = &state.party.carriers[index];
        let sheet = &state.sheets[index];
        let coinage = &state.rules.set.coinage;
        let purse = coinage.to_value(coinage.worth_of(&sheet.coins));
        Self {
            name: carrier.name.clone(),
            load: load(state, index),
            band: band(sheet, &carrier.kind),
            speed: state.sheets[state.pacesetter(index)]
                .speed
                .map(|speed| speed.to_string())
                .unwrap_or_default(),
            room: sheet.margin().unwrap_or_default(),
            hit_points: sheet.hit_points.clone().unwrap_or_default(),
            light: sheet.light.map(span).unwrap_or_default(),
            food: food(sheet),
            coins: coinage.list(&sheet.coins),
            purse: money(coinage, purse.unwrap_or_default()),
            worth: money(coinage, sheet.worth),
            loot: money(coinage, sheet.loot.unwrap_or_default()),
            whereabouts: whereabouts(state, index),
            is_slowest: false,
        }
    }
}

/// By its gauges, else by its first column. `+?` says that something is unweighed.
fn load(state: &State, index: usize) -> String {
    let sheet = &state.sheets[index];
    let readings = sheet.gauges.iter().map(|gauge| gauge.amount(gauge.value));
    let mut loads: Vec<String> = readings.collect();
    if loads.is_empty() {
        loads.push(first_total(state, index).unwrap_or_default());
    }
    if sheet.unweighed > 0 {
        loads[0] += "+?";
    }
    loads.join(", ")
}

fn first_total(state: &State, index: usize) -> Option<String> {
    let listing = state.listing(index);
    let total = listing.totals.first()?;
    let title = listing.titles.first()?;
    Some(format!("{} {}", total.figure(), title.to_lowercase()))
}

/// What has no band shows its kind. `!` says that a hard limit is passed.
fn band(sheet: &Sheet, kind: &str) -> String {
    let mut band = match sheet.standing() {
        Some(standing) => standing,
        None if sheet.error.is_some() => "error".to_string(),
        None => kind.to_string(),
    };
    if !sheet.breaches.is_empty() {
        band.push('!');
    }
    band
}

/// How long it lasts the carrier, or how many pieces there are if the carrier does not eat.
fn food(sheet: &Sheet) -> String {
    match sheet.days_of_food() {
        Some(days) => format!("{days}d"),
        None if sheet.food > 0 => format!("×{}", Num::from(sheet.food)),
        None => String::new(),
    }
}

fn money(coinage: &Coinage, sum: Num) -> String {
    if sum.is_zero() {
        String::new()
    } else {
        coinage.show(sum)
    }
}

fn whereabouts(state: &State, index: usize) -> String {
    if state.party.carriers[index].away {
        "away".to_string()
    } else if state.party.lost_mount(index).is_some() {
        "lost mount".to_string()
    } else {
        riding(state, index).unwrap_or_default()
    }
}

/// How fast the party goes, and how much more it can take.
pub fn pace_line(state: &State) -> String {
    let line = format!("{} {}", state.pace_sentence(), state.haul_sentence());
    line.trim_end().to_string()
}

/// The miles so far, the supplies left, wages and prices. Empty for a party that uses none of it.
pub fn road_line(state: &State) -> String {
    let settings = &state.party.settings;
    let mut sentences = Vec::new();
    if !settings.miles.is_zero() {
        sentences.push(format!("{} travelled.", counted(settings.miles, "mile")));
    }
    if settings.needs.as_ref().is_some_and(Vec::is_empty) {
        sentences.push("In town: no supplies are used.".to_string());
    } else if settings.needs.is_some() || !settings.miles.is_zero() {
        let left = state.outlook().into_iter().map(|outlook| {
            let supply = state.rules.supply_name(outlook.supply);
            match outlook.days {
                0 => format!("too little {supply} for tomorrow"),
                days => format!("{supply} for {}", counted(Num::from(days), "day")),
            }
        });
        let left = join(left, ", ");
        if !left.is_empty() {
            sentences.push(capitalised(&left) + ".");
        }
    }
    let owed = Num::total(state.sheets.iter().map(|sheet| sheet.owed)).unwrap_or_default();
    if !owed.is_zero() {
        sentences.push(format!(
            "Wages owed: {}.",
            state.rules.set.coinage.show(owed)
        ));
    }
    if let Some(share) = settings.prices {
        sentences.push(format!("Prices at {}.", as_percent(share)));
    }
    sentences.join(" ")
}

pub fn party(state: &State) -> Vec<String> {
    let settings = &state.party.settings;
    let game = &state.rules.set.name;
    let mut lines = vec![
        format!("{} · {game} · {}", settings.name, settings.clock),
        String::new(),
    ];
    if state.sheets.is_empty() {
        lines.push("Nobody is here yet. Add someone with `new NAME KIND`.".to_string());
    } else {
        let table = Summary::table(state);
        let figures = ">".repeat(table[0].len() - 4);
        lines.extend(columns(&table, &format!("<><{figures}<")));
    }
    lines.push(String::new());
    lines.push(pace_line(state));
    let more = [road_line(state), time_line(state)].into_iter();
    lines.extend(more.filter(|line| !line.is_empty()));
    for (index, sheet) in state.sheets.iter().enumerate() {
        if let Some(note) = state.lost_mount_note(index) {
            lines.push(format!("! {note}"));
        }
        if let Some(error) = &sheet.error {
            lines.push(format!("! {}: {error}", state.name(index)));
        }
        for breach in breaches(state, index) {
            lines.push(format!("! {breach}"));
        }
    }
    lines
}
