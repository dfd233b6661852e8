//! Rolling from the page: by one key from a menu, or by typing.

use super::names::name_of;
use super::spending::row_keys;
use crate::command::Command;
use crate::contents::suggestions::{ROLL_EXAMPLE, figure_of, rolls};
use crate::contents::usables::{roll, usables};
use crate::model::Id;
use crate::rules::{Edge, Rollable, Subject};
use crate::tui::overlays::prompt::{Choice, Offer, Prompt, Question, Typed};
use crate::tui::view::{Intent, Scene};

#[derive(Clone, Copy)]
pub struct RollMenu {
    who: Id,
    edge: Option<Edge>,
}

impl RollMenu {
    /// Someone with nothing on their page to roll is asked for dice at once.
    pub fn ask(who: Id, scene: &Scene<'_>) -> Intent {
        let menu = Self { who, edge: None };
        match scene.state.party.position(who) {
            Some(index) if !scene.state.page(index).rollables.is_empty() => Prompt::ask(menu),
            _ => Prompt::ask(TypeRoll(menu)),
        }
    }

    fn title(self, scene: &Scene<'_>) -> String {
        let edge = match self.edge {
            Some(Edge::Advantage) => ", with advantage",
            Some(Edge::Disadvantage) => ", with disadvantage",
            None => "",
        };
        format!("{} rolls{edge}", name_of(scene.state, self.who))
    }
}

impl Question for RollMenu {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let Some(index) = state.party.position(self.who) else {
            return Offer::default();
        };
        let (carrier, page) = (&state.party.carriers[index], state.page(index));
        let choice = |key, rollable: &Rollable| {
            let intent = Intent::run(Command::Roll(roll(carrier, rollable).with_edge(self.edge)));
            Choice::in_menu(key, &rollable.label, figure_of(page, rollable), intent)
        };
        // A row of the page keeps its own key. The figures have letters that spell them if they can.
        let mut keyed: Vec<(char, &Rollable)> = Vec::new();
        for (usable, key) in usables(state, index).iter().zip(row_keys()) {
            keyed.extend(
                usable
                    .rollable(state, index)
                    .map(|rollable| (key, rollable)),
            );
        }
        let (usual, variations): (Vec<_>, Vec<_>) =
            page.rollables.iter().partition(|one| one.is_usual);
        for rollable in usual.into_iter().chain(variations) {
            let initial = rollable
                .label
                .chars()
                .next()
                .filter(char::is_ascii_alphabetic);
            let initials = initial
                .into_iter()
                .flat_map(|one| [one.to_ascii_lowercase(), one.to_ascii_uppercase()]);
            let inner = rollable.label.chars().filter(char::is_ascii_lowercase);
            let mut keys = initials.chain(inner).chain(('a'..='z').chain('A'..='Z'));
            if keyed.iter().all(|(_, had)| *had != rollable)
                && let Some(key) = keys.find(|key| keyed.iter().all(|(taken, _)| taken != key))
            {
                keyed.push((key, rollable));
            }
        }
        // Someone who has fallen has little to roll but what stands by itself, such as a save against
        // death. For anyone else, a turn's further attacks come before the long list of figures.
        let is_fallen = state.sheets[index].vitality.is_fallen();
        keyed.sort_by_key(|(_, rollable)| match rollable.subject {
            Subject::Itself => !is_fallen || rollable.spends.is_some(),
            Subject::Attack(_) => is_fallen,
            Subject::Figure(_) => true,
        });
        let mut choices = Vec::from_iter(
            keyed
                .into_iter()
                .map(|(key, rollable)| choice(key, rollable)),
        );
        let typed = Prompt::ask(TypeRoll(*self));
        let mut first = vec![Choice::in_menu(
            '/',
            "Type it",
            "any dice, a name, or your own roll",
            typed,
        )];
        if self.edge.is_none() {
            for (key, label, edge) in [
                ('+', "With advantage", Edge::Advantage),
                ('-', "With disadvantage", Edge::Disadvantage),
            ] {
                let edge = Some(edge);
                first.push(Choice::in_menu(
                    key,
                    label,
                    "",
                    Prompt::ask(Self { edge, ..*self }),
                ));
            }
        }
        // Where the game has no such rule, rolling twice is the least of the choices.
        if !state.rules.set.fight.has_advantage() {
            choices.extend(first.split_off(1));
        }
        choices.splice(..0, first);
        Offer::menu(self.title(scene), choices)
    }
}

struct TypeRoll(RollMenu);

impl Question for TypeRoll {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let RollMenu { who, edge } = self.0;
        let found = rolls(scene.state, who, typed.text, edge);
        Offer::suggesting(self.0.title(scene), ROLL_EXAMPLE, found)
    }
}
