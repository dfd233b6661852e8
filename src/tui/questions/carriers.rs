//! Short questions about one carrier: hit points, a mount, removal, and leaving things behind.

use super::naming::{carriers_like, id_of, name_of, stashes_like};
use crate::command::{Command, Count};
use crate::model::{Id, Num};
use crate::order::Arrange;
use crate::rules::Role;
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::{Intent, Scene};

pub struct HitPoints(pub Id);

impl Question for HitPoints {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let typed = typed.text.trim();
        let mut choices = Vec::new();
        if let Some(points) = typed.parse().ok().and_then(Num::as_whole).map(i64::abs) {
            let who = self.0;
            choices.push(Choice::run(
                format!("Take {points} damage"),
                Command::Damage {
                    who: who.into(),
                    points,
                },
            ));
            choices.push(Choice::run(
                format!("Heal {points}"),
                Command::Heal {
                    who: who.into(),
                    points,
                },
            ));
        }
        if typed.starts_with('+') {
            choices.reverse();
        }
        let title = format!("Hit points of {}", name_of(scene.state, self.0));
        Offer::new(title, "5 for damage, +5 to heal", choices)
    }
}

pub struct Ride(pub Id);

impl Question for Ride {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let mut mounts = carriers_like(state, typed.text, |index| {
            !state.is_stash(index) && id_of(state, index) != self.0
        });
        mounts.arrange_by_key(|&index| state.sheets[index].role != Some(Role::Beast));
        let mut choices = Vec::new();
        for index in mounts {
            let mount = Command::Mount {
                who: self.0.into(),
                beast: id_of(state, index).into(),
            };
            choices.push(Choice::run(state.name(index), mount));
        }
        Offer::new(
            format!("{} rides", name_of(state, self.0)),
            "a mount",
            choices,
        )
        .with_verdicts()
    }
}

pub struct RemoveCarrier {
    pub who: Id,
    /// How to get it back.
    pub reassurance: String,
}

impl Question for RemoveCarrier {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let remove = Command::Remove {
            path: self.who.into(),
            count: Count::default(),
            with_contents: true,
        };
        let choice = Choice::in_menu(
            'y',
            "Remove, with all its gear",
            &self.reassurance,
            Intent::run(remove),
        );
        Offer::menu(
            format!("Remove {}?", name_of(scene.state, self.who)),
            vec![choice],
        )
    }
}

pub struct LeaveDropped;

impl Question for LeaveDropped {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let stashes: Vec<&str> = stashes_like(state, typed.text)
            .into_iter()
            .map(|index| state.name(index))
            .collect();
        let name = match typed.text.trim() {
            "" => "Left behind",
            name => name,
        };
        let mut choices = Vec::new();
        if !stashes
            .iter()
            .any(|stash| stash.to_lowercase().starts_with(&name.to_lowercase()))
        {
            choices.push(leave_at(name).with_detail("a new stash"));
        }
        choices.extend(stashes.into_iter().map(leave_at));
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
