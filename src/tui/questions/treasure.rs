//! Bringing loot home, dividing it, and the experience for it.

use super::names::{carriers_like, id_of, stashes_like};
use crate::command::{Command, unused_name};
use crate::contents::carrier::marked_name;
use crate::contents::destinations::{NEW_HOME, homes_first, is_home};
use crate::model::{Dice, Num};
use crate::parse::Target;
use crate::plan::Query;
use crate::rules::names;
use crate::state::State;
use crate::tui::overlays::plan::PlanPage;
use crate::tui::overlays::prompt::{Choice, Offer, Prompt, Question, Typed};
use crate::tui::view::{Intent, Scene};

/// Returns the rows of the money menu that there is a use for now.
pub fn menu_rows(state: &State) -> Vec<Choice> {
    let coinage = &state.rules.set.coinage;
    let mut rows = Vec::new();
    if state
        .present()
        .any(|index| state.sheets[index].loot.is_some())
    {
        let about = format!("bring {} of loot home", coinage.show(state.loot()));
        rows.push(Choice::in_menu('u', "Unload", about, Prompt::ask(Unload)));
    }
    if (0..state.sheets.len()).any(|index| state.can_be_shared(index)) {
        let about = "a stash's coins and goods, in shares of equal value";
        rows.push(Choice::in_menu('d', "Divide", about, Prompt::ask(Divide)));
    }
    rows.push(Choice::in_menu(
        'a',
        "Award",
        "experience, by shares",
        Prompt::ask(Award),
    ));
    rows
}

struct Unload;

impl Question for Unload {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let mut stashes = homes_first(state, stashes_like(state, typed.text));
        stashes.retain(|&index| state.is_parked(index) && state.is_the_partys(index));
        let mut choices = Vec::new();
        for &index in &stashes {
            let stash = id_of(state, index).into();
            choices.push(Choice::run(state.name(index), Command::Unload { stash }));
        }

        let name = match typed.text.trim() {
            "" => unused_name(&state.party, NEW_HOME),
            name => name.to_string(),
        };
        let unload = Command::Unload {
            stash: Target::Path(name.clone()),
        };
        let make = Command::New {
            name: name.clone(),
            kind: names::STASH.to_string(),
            stats: Vec::new(),
        };
        let new = Choice::new(&name, Intent::Run(vec![make, unload])).with_detail("a new stash");
        let has_home = stashes
            .first()
            .is_some_and(|&first| !typed.text.trim().is_empty() || is_home(state, first));
        if state.party.named(&name).is_none() {
            choices.insert(if has_home { choices.len() } else { 0 }, new);
        }
        Offer::new("Unload the loot at", "a stash, new or not", choices)
    }
}

struct Divide;

impl Question for Divide {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let mut choices = Vec::new();
        let sources = carriers_like(state, typed.text, |index| state.can_be_shared(index));
        for index in homes_first(state, sources) {
            for (bank, how) in [(false, "in hand"), (true, "banked")] {
                if bank && state.is_outsider(index) {
                    continue;
                }
                let divide = Query::Divide {
                    stash: id_of(state, index).into(),
                    bank,
                    apply: false,
                };
                let label = format!("{}, {how}", marked_name(state, index));
                let worth = state.rules.set.coinage.show(state.sheets[index].worth);
                choices.push(Choice::new(label, PlanPage::open(divide)).with_detail(worth));
            }
        }
        Offer::new("Divide", "a stash", choices)
    }
}

struct Award;

impl Question for Award {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let xp: Option<Dice> = typed.text.parse().ok();
        let unawarded = Num::whole(scene.state.party.settings.unawarded.floor());
        let mut choices = Vec::new();
        if let Some(points) = xp {
            let award = Command::Award {
                xp,
                treasure: false,
            };
            choices.push(Choice::run(format!("{points} xp"), award));
        }
        if unawarded > Num::ZERO {
            let also = if xp.is_some() { "That, and " } else { "" };
            let label = format!("{also}{unawarded} xp for the treasure brought home");
            choices.push(Choice::run(label, Command::Award { xp, treasure: true }));
        }
        Offer::new("Award", "points, to divide by shares", choices)
    }
}
