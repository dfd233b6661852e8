//! The character page.

use serde::Serialize;

use crate::model::{Id, Refill};
use crate::rules::{Attack, CharacterPage, PageFigure, names};
use crate::state::State;
use crate::text::{join, listed};

#[derive(Debug, Serialize)]
pub struct CharacterContents {
    pub heading: Vec<String>,
    pub abilities: Vec<PageFigure>,
    pub main: Vec<PageFigure>,
    pub parts: Vec<PagePart>,
    pub attack_title: String,
    pub attacks: Vec<AttackRow>,
    /// What is in hand, where there is a choice to be made.
    pub hands: Option<String>,
    pub counters: Vec<CounterRow>,
    pub spells: Vec<SpellRow>,
    pub conditions: Vec<ConditionRow>,
    pub faults: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct PagePart {
    pub title: String,
    pub figures: Vec<PageFigure>,
}

#[derive(Debug, Serialize)]
pub struct AttackRow {
    pub weapon: Id,
    /// The cells are the name, the roll, the damage and the ammunition.
    pub cells: [String; 4],
    pub notes: Vec<String>,
    pub next_shot: Option<Id>,
}

#[derive(Debug, Serialize)]
pub struct SpellRow {
    pub name: String,
    pub level: Option<u32>,
    /// How many castings are left, and of how many: its own, or the slots that it would take. A
    /// spell that takes nothing has none.
    pub left: Option<(u64, u64)>,
    /// Its castings are its own, and not slots that it shares with others.
    pub is_prepared: bool,
}

#[derive(Debug, Serialize)]
pub struct ConditionRow {
    pub name: String,
    /// The name, with any level and time.
    pub title: String,
    /// What it does, in a few words. It may be empty.
    pub about: String,
}

/// A row is one of the carrier's own counters, or else the charges of `item`.
#[derive(Debug, Serialize)]
pub struct CounterRow {
    pub name: String,
    pub item: Option<Id>,
    pub left: u64,
    pub most: u64,
    pub refill: Option<Refill>,
}

impl CharacterContents {
    /// There is no page for a carrier who keeps only the gauge.
    pub fn new(state: &State, index: usize) -> Option<Self> {
        let page = has_page(state, index).then(|| state.page(index))?;
        let under = |title: &str| page.under(title).cloned().collect();
        let part = |title: &str| PagePart {
            title: title.to_string(),
            figures: under(title),
        };
        let attack = |one: &Attack| AttackRow {
            weapon: one.weapon,
            cells: [
                one.label.clone(),
                page.attack_roll(one),
                damage(one),
                ammunition(one),
            ],
            notes: one.notes.clone(),
            next_shot: one.ammunition.as_ref().and_then(|shot| shot.next),
        };
        Some(Self {
            heading: page.under(names::HEADING).map(figure_words).collect(),
            abilities: under(names::ABILITIES),
            main: under(""),
            parts: page.titles().into_iter().map(part).collect(),
            attack_title: page.attack_title().to_string(),
            attacks: page.attacks.iter().map(attack).collect(),
            hands: hands(page),
            counters: counters(page).chain(charges(page)).collect(),
            spells: spells(state, index).collect(),
            conditions: conditions(state, index).collect(),
            faults: page.faults.iter().map(ToString::to_string).collect(),
        })
    }
}

pub fn counters(page: &CharacterPage) -> impl Iterator<Item = CounterRow> {
    page.counters.iter().map(|counter| CounterRow {
        name: counter.name.clone(),
        item: None,
        left: counter.left,
        most: counter.max,
        refill: counter.per,
    })
}

pub fn charges(page: &CharacterPage) -> impl Iterator<Item = CounterRow> {
    page.charged.iter().map(|item| CounterRow {
        name: item.name.clone(),
        item: Some(item.id),
        left: item.charges.left,
        most: item.charges.most,
        refill: None,
    })
}

pub fn spells(state: &State, index: usize) -> impl Iterator<Item = SpellRow> {
    let spells = state.party.carriers[index].spells.iter();
    spells
        .zip(&state.page(index).spell_costs)
        .map(|(spell, cost)| SpellRow {
            name: spell.name.clone(),
            level: spell.level,
            left: match &cost.slot {
                _ if cost.is_prepared => Some((
                    spell.count.saturating_sub(spell.spent).into(),
                    spell.count.into(),
                )),
                Some(slot) => Some((slot.left, slot.max)),
                None if spell.level == Some(0) => None,
                None => Some((0, 0)),
            },
            is_prepared: cost.is_prepared,
        })
}

pub fn conditions(state: &State, index: usize) -> impl Iterator<Item = ConditionRow> {
    let reminders = &state.page(index).reminders;
    let conditions = state.party.carriers[index].conditions.iter().enumerate();
    conditions.map(|(place, condition)| {
        let parts = reminders.get(place).into_iter().chain([&condition.effect]);
        ConditionRow {
            name: condition.name.clone(),
            title: condition.with_time(),
            about: join(parts.filter(|part| !part.is_empty()), "; "),
        }
    })
}

/// Words what is in hand. Someone with one weapon and no shield has no choice, and is told nothing.
pub fn hands(page: &CharacterPage) -> Option<String> {
    let mut weapons = page.attacks.iter();
    let has_more = weapons.any(|attack| !page.in_hand.contains(&attack.name));
    let has_choice = page.in_hand.len() > 1 || has_more || !page.slung.is_empty();
    let mut words = listed(&page.in_hand, "and");
    if !page.slung.is_empty() {
        words += &format!("; no hand for {}", listed(&page.slung, "or"));
    }
    (has_choice && !page.in_hand.is_empty()).then_some(words)
}

/// Says whether there is anything on the page that its owner asked for.
pub fn has_page(state: &State, index: usize) -> bool {
    let carrier = &state.party.carriers[index];
    state.sheets[index].has_character || !carrier.counters.is_empty() || !carrier.spells.is_empty()
}

/// Words a figure, as in `AC 4 (typed)`.
pub fn figure_words(figure: &PageFigure) -> String {
    let typed = if figure.is_typed { " (typed)" } else { "" };
    format!("{}{typed}", figure.labelled())
}

pub fn damage(attack: &Attack) -> String {
    attack
        .damage
        .map_or_else(|| "?".to_string(), |dice| dice.to_string())
}

/// Words what is left to shoot, as in `12 × Nail`. It is empty for a weapon that shoots nothing.
pub fn ammunition(attack: &Attack) -> String {
    match &attack.ammunition {
        Some(shot) if shot.others == 0 => format!("{} × {}", shot.left, shot.name),
        Some(shot) => {
            let next = shot.left - shot.others;
            format!("{next} × {}, and {} more", shot.name, shot.others)
        }
        None => String::new(),
    }
}
