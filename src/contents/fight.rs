//! The order of the fight, with what the viewer may know of each who is in it.

use serde::Serialize;

use crate::command::{has_the_turn, joins_fights};
use crate::model::{Condition, Id};
use crate::rules::{Group, names};
use crate::state::State;

#[derive(Debug, Serialize)]
pub struct FightContents {
    pub round: u32,
    pub rows: Vec<FightRow>,
}

#[derive(Debug, Serialize)]
pub struct FightRow {
    #[serde(skip)]
    pub index: usize,
    pub id: Id,
    pub name: String,
    pub initiative: Option<i64>,
    pub has_turn: bool,
    pub is_foe: bool,
    pub is_fallen: bool,
    /// For a foe in the players' view, this is only how it looks.
    pub hit_points: String,
    pub health: Option<f64>,
    pub armour: String,
    pub conditions: Vec<String>,
}

impl FightContents {
    /// `None` while there is no fight.
    pub fn new(state: &State) -> Option<Self> {
        let fight = state.party.settings.fight.as_ref()?;
        let acting = has_the_turn(&state.party, &state.rules);
        let rows = fight.order.iter().filter_map(|fighter| {
            let index = state.party.named(&fighter.name)?;
            Some(FightRow {
                initiative: fighter.initiative,
                has_turn: acting.contains(&index),
                ..FightRow::new(state, index)
            })
        });
        Some(Self {
            round: fight.round,
            rows: rows.collect(),
        })
    }
}

impl FightRow {
    /// The row of someone who has no place in the order yet.
    pub fn new(state: &State, index: usize) -> Self {
        let (carrier, sheet) = (&state.party.carriers[index], &state.sheets[index]);
        let mut conditions = Vec::from_iter(carrier.conditions.iter().map(Condition::with_time));
        let hit_points = match carrier.glimpse {
            Some(glimpse) => glimpse.word().to_string(),
            None => sheet.hit_points.clone().unwrap_or_default(),
        };
        if sheet.vitality.is_fallen() && carrier.glimpse.is_none() {
            conditions.insert(0, sheet.vitality.word().to_string());
        }
        let armour = state.page(index).figure(names::AC);
        Self {
            index,
            id: carrier.id,
            name: carrier.name.clone(),
            initiative: None,
            has_turn: false,
            is_foe: state.group(index) == Group::Foe,
            is_fallen: sheet.vitality.is_fallen(),
            hit_points,
            health: sheet.health.filter(|share| share.is_finite()),
            armour: armour.map(|figure| figure.text.clone()).unwrap_or_default(),
            conditions,
        }
    }
}

/// Those who would be in a fight that began now.
pub fn would_fight(state: &State) -> Vec<FightRow> {
    let fighters = state
        .listed()
        .into_iter()
        .filter(|&index| joins_fights(&state.load(index)));
    fighters.map(|index| FightRow::new(state, index)).collect()
}

pub fn has_anything_to_recover(state: &State, index: usize) -> bool {
    state.load(index).has_anything_to_recover()
}
