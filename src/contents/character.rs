//! The character page, and what can be spent from it.

use serde::Serialize;

use crate::command::{Command, Count};
use crate::model::{Id, Refill};
use crate::parse::{Setting, Target};
use crate::refusal::Refusal;
use crate::rules::{Attack, PageFigure, names};
use crate::state::State;

#[derive(Debug, Serialize)]
pub struct CharacterContents {
    pub heading: Vec<String>,
    pub abilities: Vec<PageFigure>,
    pub main: Vec<PageFigure>,
    pub parts: Vec<PagePart>,
    pub attack_title: String,
    pub attacks: Vec<AttackRow>,
    pub counters: Vec<CounterRow>,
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
    pub next_shot: Option<Id>,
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
                one.name.clone(),
                page.attack_roll(one),
                damage(one),
                ammunition(one),
            ],
            next_shot: one.ammunition.as_ref().and_then(|shot| shot.next),
        };
        Some(Self {
            heading: page.under(names::HEADING).map(figure_words).collect(),
            abilities: under(names::ABILITIES),
            main: under(""),
            parts: page.titles().into_iter().map(part).collect(),
            attack_title: page.attack_title().to_string(),
            attacks: page.attacks.iter().map(attack).collect(),
            counters: counters(state, index).collect(),
            faults: page.faults.iter().map(ToString::to_string).collect(),
        })
    }
}

fn counters(state: &State, index: usize) -> impl Iterator<Item = CounterRow> {
    let own = state.party.carriers[index].counters.iter();
    let own = own.map(|(name, counter)| CounterRow {
        name: name.clone(),
        item: None,
        left: counter.left,
        most: counter.max,
        refill: counter.per,
    });
    own.chain(state.page(index).charged.iter().map(|item| CounterRow {
        name: item.name.clone(),
        item: Some(item.id),
        left: item.charges.left,
        most: item.charges.most,
        refill: None,
    }))
}

/// Says whether there is anything on the page that its owner asked for.
pub fn has_page(state: &State, index: usize) -> bool {
    state.sheets[index].has_character || !state.party.carriers[index].counters.is_empty()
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

pub enum Usable<'a> {
    Attack(&'a Attack),
    Counter(CounterRow),
}

/// Attacks come first.
pub fn usables(state: &State, index: usize) -> Vec<Usable<'_>> {
    let attacks = state.page(index).attacks.iter().map(Usable::Attack);
    let counters = counters(state, index).map(Usable::Counter);
    attacks.chain(counters).collect()
}

impl Usable<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Attack(attack) => &attack.name,
            Self::Counter(counter) => &counter.name,
        }
    }

    /// A weapon that shoots nothing has nothing to spend.
    pub fn spend(&self, state: &State, index: usize) -> Option<Result<Command, Refusal>> {
        if let Self::Attack(attack) = self
            && let Some(shot) = attack
                .ammunition
                .as_ref()
                .filter(|shot| shot.next.is_none())
        {
            let lack = format!("{} has no {} to shoot.", state.name(index), shot.name);
            return Some(Err(lack.into()));
        }
        let (path, count) = (self.path(state, index)?, Count::default());
        Some(Ok(Command::Use { path, count }))
    }

    pub fn regain(&self, state: &State, index: usize) -> Option<Command> {
        let path = self.path(state, index)?;
        Some(match self {
            Self::Counter(row) if row.item.is_some() => {
                let keys = vec![Setting::new(names::CHARGES, (row.left + 1).to_string())];
                Command::Set { path, keys }
            }
            _ => Command::Adjust { path, by: 1.into() },
        })
    }

    /// Names the ammunition, the item or the counter that is spent.
    fn path(&self, state: &State, index: usize) -> Option<Target> {
        let carrier = &state.party.carriers[index];
        Some(match self {
            Self::Attack(attack) => attack.ammunition.as_ref()?.next?.into(),
            Self::Counter(CounterRow { item: Some(id), .. }) => (*id).into(),
            Self::Counter(row) => Target::for_name_on(carrier, &row.name),
        })
    }
}
