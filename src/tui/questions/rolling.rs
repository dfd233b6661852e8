//! Rolling from the page: by one key from a menu, or by typing.

use super::names::name_of;
use super::spending::row_keys;
use crate::command::{Command, RollRequest};
use crate::contents::usables::{roll, usables};
use crate::model::{Dice, Id};
use crate::parse::rollables_like;
use crate::rules::{CharacterPage, Edge, Rollable, Subject};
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

    fn command(self, request: RollRequest) -> Command {
        Command::Roll(RollRequest {
            advantage: self.edge == Some(Edge::Advantage),
            disadvantage: self.edge == Some(Edge::Disadvantage),
            ..request
        })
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

/// What the page shows for the row that is rolled.
fn figure_of(page: &CharacterPage, rollable: &Rollable) -> String {
    match &rollable.subject {
        Subject::Attack(place) if rollable.is_usual => {
            let attack = &page.attacks[*place];
            let damage = attack
                .damage
                .map(|dice| dice.to_string())
                .unwrap_or_default();
            format!("{}  {damage}", page.attack_roll(attack))
                .trim()
                .to_string()
        }
        Subject::Figure(name) if rollable.is_usual => page
            .figure(name)
            .map(|one| one.text.clone())
            .unwrap_or_default(),
        _ => String::new(),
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
            let intent = Intent::run(self.command(roll(carrier, rollable)));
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
        choices.splice(..0, first);
        Offer::menu(self.title(scene), choices)
    }
}

/// Takes dice, or the name of something on the page. A number after a name is the player's own roll.
struct TypeRoll(RollMenu);

impl Question for TypeRoll {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let (state, menu, typed) = (scene.state, self.0, typed.text.trim());
        let mut choices = Vec::new();
        if let Some(dice) = typed.parse::<Dice>().ok().filter(|dice| dice.has_dice()) {
            let request = RollRequest::new(menu.who.into(), typed);
            choices.push(Choice::run(format!("Roll {dice}"), menu.command(request)));
        } else if let Some(index) = state.party.position(menu.who) {
            let (carrier, page, load) = (
                &state.party.carriers[index],
                state.page(index),
                state.load(index),
            );
            let mut found = rollables_like(&load, page, typed);
            let mut rolled = None;
            let (name, last) = typed.rsplit_once(' ').unwrap_or(("", typed));
            if let Ok(number) = last.parse()
                && (found.is_empty() || name.is_empty())
            {
                (found, rolled) = (rollables_like(&load, page, name), Some(number));
            }
            for rollable in found {
                let request = RollRequest {
                    rolled,
                    ..roll(carrier, rollable)
                };
                let own = rolled.map(|number| format!(", with {number} on your own die"));
                let label = format!("{}{}", rollable.label, own.unwrap_or_default());
                choices.push(
                    Choice::run(label, menu.command(request))
                        .with_detail(figure_of(page, rollable)),
                );
            }
        }
        Offer::new(
            menu.title(scene),
            "2d6+3, a name, or a name and what your die showed",
            choices,
        )
    }
}
