//! The rows of a character page that do something, and the command for each thing that they do.

use super::character::{self, ConditionRow, CounterRow, SpellRow, ammunition};
use crate::command::{Command, Count, RollRequest};
use crate::model::Carrier;
use crate::parse::{Setting, Target};
use crate::refusal::Refusal;
use crate::rules::{Attack, Grip, Rollable, Subject, names};
use crate::state::State;
use crate::text::same_name;

pub enum Usable<'a> {
    /// An attack, with its place among the page's.
    Attack(usize, &'a Attack),
    Counter(CounterRow),
    Spell(SpellRow),
    Condition(ConditionRow),
}

/// What comes and goes during a fight is last, so that the other rows keep their numbers.
pub fn usables(state: &State, index: usize) -> Vec<Usable<'_>> {
    let page = state.page(index);
    let attacks = page.attacks.iter().enumerate();
    let mut all = Vec::from_iter(attacks.map(|(place, attack)| Usable::Attack(place, attack)));
    all.extend(character::counters(page).map(Usable::Counter));
    all.extend(character::spells(state, index).map(Usable::Spell));
    all.extend(character::charges(page).map(Usable::Counter));
    all.extend(character::conditions(state, index).map(Usable::Condition));
    all
}

pub fn roll(carrier: &Carrier, rollable: &Rollable) -> RollRequest {
    RollRequest::new(carrier.id.into(), &rollable.label)
}

impl Usable<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Attack(_, attack) => &attack.label,
            Self::Counter(counter) => &counter.name,
            Self::Spell(spell) => &spell.name,
            Self::Condition(condition) => &condition.title,
        }
    }

    /// The title of the part of the page that it is in.
    pub fn heading(&self) -> &'static str {
        match self {
            Self::Attack(..) => "Attacks",
            Self::Counter(CounterRow { item: None, .. }) => "Counters",
            Self::Counter(_) => "Charges",
            Self::Spell(_) => "Spells",
            Self::Condition(_) => "Conditions",
        }
    }

    /// Words what is left of it, or what a condition does.
    pub fn left(&self) -> String {
        match self {
            Self::Attack(_, attack) => ammunition(attack),
            Self::Counter(row) => format!("{} of {}", row.left, row.most),
            Self::Spell(SpellRow { left: None, .. }) => "at will".to_string(),
            Self::Spell(SpellRow {
                left: Some((left, most)),
                ..
            }) => format!("{left} of {most}"),
            Self::Condition(condition) => condition.about.clone(),
        }
    }

    /// What the row rolls, if anything.
    pub fn rollable<'s>(&self, state: &'s State, index: usize) -> Option<&'s Rollable> {
        let page = state.page(index);
        let is_a_slot = |name: &str| {
            page.counters
                .iter()
                .any(|one| one.name == name && one.spell_level.is_some())
        };
        match self {
            Self::Attack(place, _) => page.usual_roll(&Subject::Attack(*place)),
            // A slot is for any spell, whatever else may spend it.
            Self::Counter(row) if row.item.is_none() && !is_a_slot(&row.name) => {
                let spends_it = |name: &String| same_name(name, &row.name);
                page.rollables
                    .iter()
                    .find(|roll| roll.spends.as_ref().is_some_and(spends_it))
            }
            _ => None,
        }
    }

    /// Spends one without rolling, or ends a condition. A weapon that shoots nothing has nothing to
    /// spend.
    pub fn spend(&self, state: &State, index: usize) -> Option<Result<Command, Refusal>> {
        let carrier = &state.party.carriers[index];
        Some(Ok(match self {
            Self::Condition(condition) => {
                Command::end_condition(carrier.id.into(), &condition.name)
            }
            Self::Attack(_, attack) => {
                let shot = attack.ammunition.as_ref()?;
                let Some(next) = shot.next else {
                    return Some(Err(
                        format!("{} has no {} left.", carrier.name, shot.name).into()
                    ));
                };
                match attack.grip {
                    Grip::Thrown => Command::Drop {
                        path: Some(next.into()),
                        count: Count::from(1),
                        packs: false,
                    },
                    Grip::Held | Grip::BothHands => Command::use_one(next.into()),
                }
            }
            Self::Counter(_) | Self::Spell(_) => Command::use_one(self.path(carrier)?),
        }))
    }

    /// Gets one back, picks up what was thrown, or raises a condition by a level.
    pub fn regain(&self, state: &State, index: usize) -> Option<Command> {
        let carrier = &state.party.carriers[index];
        Some(match self {
            Self::Attack(_, attack) if attack.grip == Grip::Thrown => {
                let weapon = carrier.item(attack.weapon)?;
                let thrown = carrier
                    .all_items()
                    .find(|item| item.dropped && item.same_thing(weapon))?;
                Command::Pickup {
                    path: Some(thrown.id.into()),
                    packs: false,
                }
            }
            Self::Condition(condition) => {
                carrier
                    .conditions
                    .iter()
                    .find(|one| one.name == condition.name)?
                    .level?;
                Command::Condition {
                    who: carrier.id.into(),
                    name: condition.name.clone(),
                    level: Some("+1".to_string()),
                    time: None,
                    effect: None,
                }
            }
            Self::Counter(row) if row.item.is_some() => Command::Set {
                path: self.path(carrier)?,
                keys: vec![Setting::new(names::CHARGES, (row.left + 1).to_string())],
            },
            Self::Spell(SpellRow { left: None, .. }) => return None,
            _ => Command::Adjust {
                path: self.path(carrier)?,
                by: 1.into(),
            },
        })
    }

    /// Takes a counter, a spell or a condition off the page.
    pub fn remove(&self, state: &State, index: usize) -> Option<Command> {
        match self {
            Self::Attack(..) | Self::Counter(CounterRow { item: Some(_), .. }) => None,
            Self::Condition(_) => self.spend(state, index)?.ok(),
            _ => Some(super::actions::remove(
                self.path(&state.party.carriers[index])?,
                false,
            )),
        }
    }

    /// Takes the weapon in hand for this use, with a shield if that leaves a hand for one.
    pub fn wield(&self, state: &State, index: usize) -> Option<Command> {
        let Self::Attack(_, attack) = self else {
            return None;
        };
        let load = state.load(index);
        let weapon = &load.rows[load.row_of(attack.weapon)?];
        let has_a_free_hand = weapon.hands() < 2 && attack.grip != Grip::BothHands;
        let mut shields = load
            .rows
            .iter()
            .filter(|row| row.equipped && row.is_shield());
        let shield =
            shields.find(|row| row.hands() > 0 && row.item.id != weapon.item.id && has_a_free_hand);
        let held = [weapon].into_iter().chain(shield);
        Some(Command::Wield {
            who: load.carrier.id.into(),
            list: held.map(|row| row.item.name.clone()).collect(),
        })
    }

    /// Names the ammunition, the item, the counter or the spell that is spent.
    fn path(&self, carrier: &Carrier) -> Option<Target> {
        Some(match self {
            Self::Attack(_, attack) => attack.ammunition.as_ref()?.next?.into(),
            Self::Counter(CounterRow { item: Some(id), .. }) => (*id).into(),
            Self::Counter(row) => Target::for_name_on(carrier, &row.name),
            Self::Spell(row) => Target::for_name_on(carrier, &row.name),
            Self::Condition(_) => return None,
        })
    }
}
