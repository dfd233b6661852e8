//! The menu of what can be spent without rolling: ammunition, counters, spells and charges.

use super::names::{carriers_like, id_of};
use crate::command::{Command, Count};
use crate::contents::suggestions::higher_castings;
use crate::contents::usables::{Usable, usables};
use crate::model::{Dice, Id};
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::tui::overlays::prompt::{Choice, Offer, Prompt, Question, Typed};
use crate::tui::view::{Intent, Scene};

/// The key of each row of the page, in the page's order. It is the same in every menu.
pub fn row_keys() -> impl Iterator<Item = char> {
    ('1'..='9').chain('a'..='z').chain('A'..='Z')
}

/// This menu offers everything that a carrier can spend, each on its row's key.
pub struct SpendMenu(pub Id);

impl Question for SpendMenu {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let Some(index) = state.party.position(self.0) else {
            return Offer::default();
        };
        let mut choices = Vec::new();
        for (usable, key) in usables(state, index).into_iter().zip(row_keys()) {
            if let Some(spent) = usable.spend(state, index) {
                let intent = spending(scene, self.0, &usable, spent);
                choices.push(match usable {
                    Usable::Condition(_) => {
                        Choice::in_menu(key, &format!("End {}", usable.name()), "", intent)
                    }
                    _ => Choice::in_menu(key, usable.name(), usable.left(), intent),
                });
            }
        }
        if !higher_castings(state, self.0, "").is_empty() {
            let ask = Prompt::ask(HigherSlot(self.0));
            choices.push(Choice::in_menu('+', "Cast with a higher slot", "", ask));
        }
        if state.load(index).has_anything_to_recover() {
            let recover = Intent::run(Command::Recover {
                who: Some(self.0.into()),
            });
            choices.push(Choice::in_menu(
                '<',
                "Recover",
                "what was shot or thrown",
                recover,
            ));
        }
        Offer::menu("Spend", choices)
    }
}

/// Spends one of a row, or for a pool of healing asks how much and on whom.
pub fn spending(
    scene: &Scene<'_>,
    who: Id,
    usable: &Usable<'_>,
    one: Result<Command, Refusal>,
) -> Intent {
    let is_a_pool = scene.state.rules.set.fight.is_healing_pool(usable.name());
    match one {
        Ok(Command::Use { path, .. }) if is_a_pool => Prompt::ask(HealFromPool {
            who,
            pool: path,
            title: format!("{}, {} left", usable.name(), usable.left()),
        }),
        one => one.map_or_else(Intent::Refuse, Intent::run),
    }
}

struct HealFromPool {
    who: Id,
    pool: Target,
    title: String,
}

impl Question for HealFromPool {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let typed = typed.text.trim();
        let (amount, name) = typed.split_once(' ').unwrap_or((typed, ""));
        let mut choices = Vec::new();
        if let Ok(points) = amount.parse::<Dice>()
            && !points.has_dice()
        {
            let spend = || Command::Use {
                path: self.pool.clone(),
                count: Count { n: Some(points) },
                slot: None,
            };
            let mut patients =
                carriers_like(state, name, |index| state.sheets[index].health.is_some());
            patients.sort_by_key(|&index| name.is_empty() && id_of(state, index) != self.who);
            for index in patients {
                let heal = Command::Heal {
                    who: id_of(state, index).into(),
                    points,
                    temp: false,
                };
                let label = format!("Heal {} by {points}", state.name(index));
                let now = state.sheets[index].hit_points.clone().unwrap_or_default();
                choices.push(Choice::new(label, Intent::Run(vec![spend(), heal])).with_detail(now));
            }
            choices.push(Choice::run(format!("Only spend {points}"), spend()));
        }
        Offer::new(&self.title, "how many, and then on whom", choices)
    }
}

struct HigherSlot(Id);

impl Question for HigherSlot {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let found = higher_castings(scene.state, self.0, typed.text);
        Offer::suggesting("Cast", "a spell, and a level of slot", found)
    }
}
