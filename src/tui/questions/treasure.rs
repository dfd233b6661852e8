//! Bringing loot home, dividing it, and the experience for it.

use super::names::{carriers_like, id_of, stashes_like};
use crate::command::{Command, unused_name};
use crate::contents::carrier::marked_name;
use crate::contents::destinations::{NEW_HOME, homes_first, is_home};
use crate::model::{Dice, Id, Num};
use crate::parse::Target;
use crate::plan::Query;
use crate::rules::names;
use crate::state::State;
use crate::tui::overlays::plan::PlanPage;
use crate::tui::overlays::prompt::{Choice, Offer, Prompt, Question, Typed};
use crate::tui::view::{Intent, Scene};

/// Returns the rows of the money menu that there is a use for now.
pub fn menu_rows(state: &State, current: Id) -> Vec<Choice> {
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
        let about = "share out a stash, or only its coins";
        rows.push(Choice::in_menu(
            'd',
            "Divide",
            about,
            Prompt::ask(Divide(current)),
        ));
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

/// This prompt reads a stash, and perhaps an amount. The current carrier comes first if it is one.
struct Divide(Id);

impl Question for Divide {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let sources = |name: &str| carriers_like(state, name, |index| state.can_be_shared(index));
        let typed = typed.text.trim();
        let (name, amount) = match (typed.split_once(" from"), typed.find(char::is_numeric)) {
            // A stash may have a number in its name.
            _ if !sources(typed).is_empty() => (typed, ""),
            (Some((amount, name)), _) => (name, amount),
            (None, Some(start)) => typed.split_at(start),
            (None, None) => (typed, ""),
        };
        let mut stashes = homes_first(state, sources(name));
        stashes.sort_by_key(|&index| name.is_empty() && id_of(state, index) != self.0);
        let mut choices = Vec::new();
        for index in stashes {
            let (name, stash) = (marked_name(state, index), Target::from(id_of(state, index)));
            let worth = state.rules.set.coinage.show(state.sheets[index].worth);
            for (bank, how) in [(false, "in hand"), (true, "banked")] {
                if amount.is_empty() && !(bank && state.is_outsider(index)) {
                    let divide = Query::Divide {
                        stash: stash.clone(),
                        bank,
                        apply: false,
                    };
                    choices.push(
                        Choice::new(format!("{name}, {how}"), PlanPage::open(divide))
                            .with_detail(worth.clone()),
                    );
                }
            }
            let label = match amount {
                "" if state.purse(index).is_empty() => continue,
                "" => format!("{name}, only the coins"),
                amount => format!("{amount} from {name}"),
            };
            let amount = amount.split_whitespace().map(String::from).collect();
            choices.push(
                Choice::run(label, Command::Share { amount, stash })
                    .with_detail(state.purse(index)),
            );
        }
        if typed.is_empty()
            && state
                .present()
                .any(|index| state.sheets[index].loot.is_some())
        {
            let unload = Choice::new("The loot that is carried", Prompt::ask(Unload));
            choices.push(unload.with_detail("unload it first"));
        }
        let coin = &state.rules.set.coinage.main().name;
        Offer::new(
            "Divide",
            format!("a stash, and perhaps only 100 {coin}"),
            choices,
        )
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
