//! Whom to give a link, and who has come.

use crate::parse::Target;
use crate::rules::Role;
use crate::service::Request;
use crate::text::{Fuzzy, mentions};
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::{Intent, Scene};

pub struct Invite;

impl Question for Invite {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let here = scene.host.map(|host| host.players()).unwrap_or_default();
        let mut people: Vec<usize> = (0..state.sheets.len()).collect();
        people.retain(|&one| {
            state.sheets[one].role == Some(Role::Person)
                && !state.is_outsider(one)
                && !state.party.carriers[one].hidden
        });
        let mut choices = Vec::new();
        if typed.text.contains(',') {
            choices.push(invite(
                typed.text.trim(),
                Target::Path(typed.text.to_string()),
            ));
        }
        for person in Fuzzy::new(typed.text).rank(people, |&one| state.name(one).to_string()) {
            let name = state.name(person);
            let is_here = here.iter().any(|player| mentions(player, name));
            choices.push(
                invite(name, Target::for_name(name)).with_detail(if is_here {
                    "is here"
                } else {
                    ""
                }),
            );
        }
        if typed.text.is_empty() {
            choices.push(Choice::new("Close the table", Intent::StopHosting));
        }
        let url = scene.host.map_or("", |host| &host.reach.url);
        Offer::new(
            format!("Open at {url}. Whose link?"),
            "a name, or several: Ada,Bo",
            choices,
        )
    }
}

fn invite(label: &str, who: Target) -> Choice {
    let request = Request::Invite {
        who,
        revoke: false,
        url: None,
    };
    Choice::new(
        label,
        Intent::Request {
            title: "invite",
            request,
        },
    )
}

/// Quitting takes the party off the players' screens too.
pub struct CloseTable;

impl Question for CloseTable {
    fn offer(&self, _scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let about = "their links work again when you next host";
        let quit = Choice::in_menu('q', "Quit, and close the table", about, Intent::Quit);
        Offer::menu("Players are still here", vec![quit])
    }
}
