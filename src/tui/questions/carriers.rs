//! Short questions about one carrier: making one, hit points, removal, leaving things behind, and going to one.

use super::names::{carriers_like, name_of, names_of, stashes_like};
use crate::command::Command;
use crate::contents::{
    actions::remove,
    carrier::{marked_name, title},
};
use crate::model::{Dice, Id};
use crate::parse::Target;
use crate::rules::Group;
use crate::tui::overlays::form::{Form, Subject};
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::{Intent, Scene};

/// This menu asks which group someone new is of. It has a row for each that the rules have kinds for.
pub struct WhatToMake;

impl Question for WhatToMake {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let mut rows = Vec::new();
        for group in Group::ALL {
            let (key, label, detail) = match group {
                Group::Party => ('c', "A character", "or a beast or a vehicle, of the party"),
                Group::Place => ('p', "A place", "a stash, a hidden hoard or a shop"),
                Group::Foe => ('f', "A foe", "whose stats only the GM sees"),
            };
            if scene
                .state
                .rules
                .set
                .kinds
                .values()
                .any(|kind| kind.group() == group)
            {
                let form = Form::open(Subject::NewCarrier(group), scene);
                rows.push(Choice::in_menu(key, label, detail, form));
            }
        }
        Offer::menu("New", rows)
    }
}

pub struct HitPoints {
    pub who: Target,
    /// Those of them who saved.
    pub half: Option<Target>,
}

impl Question for HitPoints {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let typed = typed.text.trim();
        let mut choices = Vec::new();
        if let Ok(points) = typed.trim_start_matches(['+', '-']).parse::<Dice>() {
            let who = self.who.clone();
            let damage = |critical| Command::Damage {
                who: self.who.clone(),
                points,
                half: self.half.clone(),
                critical,
            };
            let half = self
                .half
                .as_ref()
                .map(|saved| format!(", half for {}", names_of(scene.state, saved)));
            let label = format!("Take {points} damage{}", half.unwrap_or_default());
            choices.push(Choice::run(label, damage(false)));
            let healing = Command::Heal {
                who: who.clone(),
                points,
                temp: false,
            };
            choices.push(Choice::run(format!("Heal {points}"), healing));
            if typed.starts_with('+') {
                choices.reverse();
            }
            let temporary = Command::Heal {
                who,
                points,
                temp: true,
            };
            choices.push(Choice::run(format!("Gain {points} temporary"), temporary));
            if scene.state.rules.set.minds_critical_hits() {
                choices.push(Choice::run(
                    format!("Take {points} from a critical hit"),
                    damage(true),
                ));
            }
        }
        let title = format!("Hit points of {}", names_of(scene.state, &self.who));
        Offer::new(title, "5 for damage, +5 or +2d4 to heal", choices)
    }
}

/// What was used heals by `dice`, which the player may roll for themselves.
pub struct Healing {
    pub who: Id,
    pub dice: Dice,
}

impl Question for Healing {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let points = match typed.text.trim().trim_start_matches('+') {
            "" => Some(self.dice),
            own => own.parse().ok(),
        };
        let choice = points.map(|points| {
            let who = self.who.into();
            let healing = Command::Heal {
                who,
                points,
                temp: false,
            };
            Choice::run(format!("Heal {points}"), healing)
        });
        let title = format!("Hit points of {}", name_of(scene.state, self.who));
        Offer::new(title, "or your own roll", Vec::from_iter(choice))
    }
}

pub struct RemoveCarriers {
    pub who: Vec<Id>,
    /// This tells the user how to get the carriers back.
    pub reassurance: String,
}

impl Question for RemoveCarriers {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let removals = self.who.iter().map(|&who| remove(who.into(), true));
        let removals = Intent::Run(removals.collect());
        let choice = Choice::in_menu('y', "Remove, gear and all", &self.reassurance, removals);
        let names = names_of(scene.state, &Target::Several(self.who.clone()));
        Offer::menu(format!("Remove {names}?"), vec![choice])
    }
}

pub struct LeaveDropped;

impl Question for LeaveDropped {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let mut stashes = stashes_like(state, typed.text);
        stashes.sort_by_key(|&index| !state.is_the_partys(index));
        let name = match typed.text.trim() {
            "" => "Left behind",
            name => name,
        };
        let mut choices = Vec::new();
        if !stashes.iter().any(|&stash| {
            state
                .name(stash)
                .to_lowercase()
                .starts_with(&name.to_lowercase())
        }) {
            choices.push(leave_at(name).with_detail("a new stash"));
        }
        choices.extend(stashes.into_iter().map(|index| Choice {
            label: marked_name(state, index),
            ..leave_at(state.name(index))
        }));
        Offer::new("Leave what is dropped at", "a stash, new or not", choices)
    }
}

fn leave_at(stash: &str) -> Choice {
    Choice::run(
        stash,
        Command::Leave {
            stash: stash.to_string(),
        },
    )
}

pub struct GoTo;

impl Question for GoTo {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let typed = typed.text.trim();
        let listed = state.under_headings();
        let number = typed.parse::<usize>().ok();
        let by_number = number.and_then(|number| Some(listed.get(number.checked_sub(1)?)?.1));
        let mut found = Vec::from_iter(by_number);
        found.extend(carriers_like(state, typed, |index| {
            Some(index) != by_number
        }));
        let choice = |index: usize| {
            let place = listed
                .iter()
                .position(|&(_, one)| one == index)
                .unwrap_or(0);
            let label = format!("{:>2}  {}", place + 1, state.name(index));
            let about = title(state, index)[1..].join(" · ");
            Choice {
                heading: listed[place]
                    .0
                    .filter(|_| typed.is_empty())
                    .map(Group::heading),
                ..Choice::new(label, Intent::ShowCarrier(index)).with_detail(about)
            }
        };
        Offer::new(
            "Go to",
            "a name or a number",
            found.into_iter().map(choice).collect(),
        )
    }
}
