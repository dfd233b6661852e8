//! The rolls that some typed words could mean.

use super::Suggestion;
use crate::command::{Command, RollRequest};
use crate::contents::usables::roll;
use crate::model::{Dice, Id};
use crate::parse::rollables_like;
use crate::rules::{CharacterPage, Edge, Rollable, Subject};
use crate::state::State;

pub const ROLL_EXAMPLE: &str = "2d6+3, a name, or a name and what your die showed";

/// What the page shows for the row that is rolled.
pub fn figure_of(page: &CharacterPage, rollable: &Rollable) -> String {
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

/// Takes dice, or the name of something on the page. A number after a name is the player's own roll.
pub fn rolls(state: &State, who: Id, typed: &str, edge: Option<Edge>) -> Vec<Suggestion> {
    let typed = typed.trim();
    if let Some(dice) = typed.parse::<Dice>().ok().filter(|dice| dice.has_dice()) {
        let request = RollRequest::new(who.into(), typed).with_edge(edge);
        return vec![Suggestion::new(
            format!("Roll {dice}"),
            Command::Roll(request),
        )];
    }
    let Some(index) = state.party.position(who) else {
        return Vec::new();
    };
    let (page, load) = (state.page(index), state.load(index));
    let (mut found, mut rolled) = (rollables_like(&load, page, typed), None);
    let (name, last) = typed.rsplit_once(' ').unwrap_or(("", typed));
    if let Ok(number) = last.parse()
        && (found.is_empty() || name.is_empty())
    {
        (found, rolled) = (rollables_like(&load, page, name), Some(number));
    }
    let suggestion = |rollable: &Rollable| {
        let request = RollRequest {
            rolled,
            ..roll(load.carrier, rollable).with_edge(edge)
        };
        Suggestion::new(&rollable.label, Command::Roll(request))
            .with_detail(figure_of(page, rollable))
    };
    found.into_iter().map(suggestion).collect()
}
