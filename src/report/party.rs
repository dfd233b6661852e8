//! The party at a glance.

use crate::model::{Num, span};
use crate::rules::State;
use crate::rules::Tense;
use crate::text::{columns, join};

/// One carrier's row, for the party screen, `show` and exports.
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
    /// Away, or on which mount.
    pub whereabouts: String,
    pub is_slowest: bool,
}

impl Summary {
    pub fn of_all(state: &State) -> Vec<Self> {
        // Where all keep the same pace, nobody is holding the others back.
        let slowest = Some(state.slowest())
            .filter(|slowest| slowest.len() < state.walkers().count())
            .unwrap_or_default();
        (0..state.sheets.len())
            .map(|index| Self {
                is_slowest: slowest.contains(&index),
                ..Self::of(state, index)
            })
            .collect()
    }

    /// A header and a row for each carrier. A column with nothing in it has no title.
    pub fn table(state: &State) -> Vec<Vec<String>> {
        let mut rows = vec![
            [
                "",
                "Load",
                "Band",
                &state.rules.set.speed_style.title,
                "Room",
                "HP",
                "Light",
                "Food",
                "Coins",
                "Worth",
                "",
            ]
            .map(String::from)
            .to_vec(),
        ];
        for row in Self::of_all(state) {
            let remark = if row.is_slowest {
                "slowest".to_string()
            } else {
                row.whereabouts
            };
            rows.push(vec![
                row.name,
                row.load,
                row.band,
                row.speed,
                row.room,
                row.hit_points,
                row.light,
                row.food,
                row.coins,
                row.worth,
                remark,
            ]);
        }
        for column in 0..rows[0].len() {
            if rows[1..].iter().all(|row| row[column].is_empty()) {
                rows[0][column].clear();
            }
        }
        rows
    }

    fn of(state: &State, index: usize) -> Self {
        let (carrier, sheet, coinage) = (
            &state.party.carriers[index],
            &state.sheets[index],
            &state.rules.set.coinage,
        );
        let load = match sheet.gauges.first() {
            Some(gauge) => gauge.amount(gauge.value),
            None => {
                let listing = state.listing(index);
                join(
                    listing
                        .totals
                        .iter()
                        .zip(&listing.titles)
                        .take(1)
                        .map(|(total, title)| format!("{} {}", total.amount, title.to_lowercase())),
                    "",
                )
            }
        };
        let room = sheet.room();
        let food = match sheet.days_of_food() {
            Some(days) => format!("{days}d"),
            None if sheet.food > 0 => format!("{}d", Num::from(sheet.food)),
            None => String::new(),
        };
        let whereabouts = match state.party.lost_mount(index) {
            Some(_) => Some("lost mount".to_string()),
            None => state
                .party
                .mount_of(index)
                .map(|mount| format!("on {}", state.name(mount))),
        };
        let band = match &sheet.band {
            Some(band) => band.name.clone(),
            None if sheet.error.is_some() => "error".to_string(),
            None => carrier.kind.clone(),
        };
        Self {
            name: carrier.name.clone(),
            load: format!("{load}{}", if sheet.unweighed > 0 { "+?" } else { "" }),
            band: format!("{band}{}", if sheet.breaches.is_empty() { "" } else { "!" }),
            speed: sheet
                .speed
                .map(|speed| speed.to_string())
                .unwrap_or_default(),
            room: room.unwrap_or_default(),
            hit_points: sheet.hit_points.clone().unwrap_or_default(),
            light: sheet.light.map(span).unwrap_or_default(),
            food,
            coins: coinage.list(&sheet.coins),
            purse: coinage
                .to_value(coinage.worth_of(&sheet.coins))
                .ok()
                .filter(|sum| !sum.is_zero())
                .map(|sum| coinage.show(sum))
                .unwrap_or_default(),
            worth: if sheet.worth.is_zero() {
                String::new()
            } else {
                coinage.show(sheet.worth)
            },
            whereabouts: if carrier.away {
                "away".to_string()
            } else {
                whereabouts.unwrap_or_default()
            },
            is_slowest: false,
        }
    }
}

pub fn pace_line(state: &State) -> String {
    format!("{} {}", state.pace_sentence(), state.haul_sentence())
        .trim_end()
        .to_string()
}

pub fn party(state: &State) -> Vec<String> {
    let settings = &state.party.settings;
    let mut lines = vec![
        format!(
            "{} · {} · {}",
            settings.name, state.rules.set.name, settings.clock
        ),
        String::new(),
    ];
    let rows = Summary::table(state);
    match rows.len() {
        1 => lines.push("Nobody is here yet. Add someone with `new NAME KIND`.".to_string()),
        _ => lines.extend(columns(&rows, "<><>>>>>>><")),
    }
    lines.extend([String::new(), pace_line(state)]);
    for (index, (carrier, sheet)) in state.party.carriers.iter().zip(&state.sheets).enumerate() {
        lines.extend(state.lost_mount_note(index).map(|note| format!("! {note}")));
        lines.extend(
            sheet
                .error
                .iter()
                .map(|error| format!("! {}: {error}", carrier.name)),
        );
        lines.extend(
            sheet
                .breaches
                .iter()
                .map(|breach| format!("! {}", breach.sentence(&carrier.name, Tense::Present))),
        );
    }
    lines
}
