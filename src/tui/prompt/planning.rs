//! The menu of plans, and what each still needs to be told.

use super::simple::carriers;
use super::{Choice, Effect, Offer, Question, name_of};
use crate::model::Id;
use crate::plan::Query;
use crate::rules::{Role, State};
use crate::text::{Fuzzy, join, split_line};
use crate::words::{Setting, path_of};

const MOST_MATCHES: usize = 12;

fn offer(title: String, placeholder: &str, choices: Vec<Choice>) -> Offer {
    Offer {
        title,
        placeholder: placeholder.to_string(),
        choices,
        verdicts: false,
    }
}

pub(super) fn menu(state: &State, who: Id, item: Option<Id>) -> Offer {
    let name = name_of(state, who);
    let row = |key, label: &str, detail: String, effect| Choice {
        key: Some(key),
        ..Choice::new(label, detail, effect)
    };
    let rows = vec![
        row(
            'l',
            "Lighten",
            format!("what {name} should drop to go faster"),
            Effect::Plan(Query::Lighten {
                who: who.into(),
                speed: None,
                apply: false,
            }),
        ),
        row(
            's',
            "Stow",
            format!("pack what {name} has loose"),
            Effect::Plan(Query::Stow {
                who: who.into(),
                apply: false,
            }),
        ),
        row(
            'b',
            "Balance",
            "spread the load for the best party speed".to_string(),
            Effect::Plan(Query::Balance { apply: false }),
        ),
        row(
            'h',
            "Haul",
            "the most value to take from a stash".to_string(),
            Effect::Open(Question::Haul(who)),
        ),
        row(
            'f',
            "Fit",
            format!("how many of something {name} can add"),
            Effect::Open(Question::Fit { who, item }),
        ),
        row(
            'c',
            "Caravan",
            "how many porters or beasts a stash takes".to_string(),
            Effect::Open(Question::Caravan(who)),
        ),
    ];
    offer("Plans".to_string(), "", rows)
}

/// The one on show first, and then the richest.
fn stashes(state: &State, current: Id, typed: &str) -> Vec<(usize, Id)> {
    let mut stashes = carriers(state, typed, |index| state.is_stash(index));
    stashes
        .sort_by_key(|&(index, id)| (id != current, std::cmp::Reverse(state.sheets[index].worth)));
    stashes
}

pub(super) fn haul(state: &State, current: Id, typed: &str) -> Offer {
    let (speeds, words): (Vec<&str>, Vec<&str>) = typed
        .split_whitespace()
        .partition(|word| word.parse::<u32>().is_ok());
    let speed = speeds.first().map(ToString::to_string);
    let at = speed.as_ref().map_or_else(
        || "without slowing".to_string(),
        |speed| format!("at MV {speed}"),
    );
    let choice = |(index, id): (usize, Id)| {
        let detail = format!(
            "worth {}, {at}",
            state.rules.set.coinage.show(state.sheets[index].worth)
        );
        Choice::new(
            state.name(index),
            detail,
            Effect::Plan(Query::Haul {
                stash: id.into(),
                speed: speed.clone(),
                apply: false,
            }),
        )
    };
    offer(
        "Haul from".to_string(),
        "a stash, and a speed to settle for",
        stashes(state, current, &words.join(" "))
            .into_iter()
            .map(choice)
            .collect(),
    )
}

pub(super) fn fit(state: &State, who: Id, selected: Option<Id>, typed: &str) -> Offer {
    let choice = |label: &str, item: String| {
        Choice::new(
            label,
            "",
            Effect::Plan(Query::Fit {
                who: who.into(),
                item: vec![item],
            }),
        )
    };
    let mut choices: Vec<Choice> = Vec::new();
    if typed.trim().is_empty() {
        let own = state
            .party
            .position(who)
            .map(|index| &state.party.carriers[index])
            .zip(selected);
        choices.extend(
            own.and_then(|(carrier, id)| {
                Some(choice(&carrier.item(id)?.name, path_of(carrier, id)))
            }),
        );
    } else {
        let known = state
            .rules
            .catalogue
            .search(typed)
            .into_iter()
            .filter(|known| known.is_begun_by(typed))
            .take(MOST_MATCHES);
        choices.extend(known.map(|known| choice(known.name(), known.name().to_string())));
        let found = crate::report::find(state, typed)
            .into_iter()
            .filter(|found| state.party.position(found.id).is_none())
            .take(MOST_MATCHES);
        choices.extend(found.map(|found| Choice {
            detail: found.place,
            ..choice(
                &found.what,
                path_of(&state.party.carriers[found.carrier], found.id),
            )
        }));
        choices.push(choice(&format!("“{typed}”"), typed.to_string()));
    }
    offer(
        format!("How many can {} add of", name_of(state, who)),
        "an item",
        choices,
    )
}

/// `KIND`, `KIND str=14`, `KIND with GEAR`.
pub(super) fn caravan(state: &State, current: Id, typed: &str) -> Offer {
    let Some(&(index, stash)) = stashes(state, current, "").first() else {
        return offer("There is no stash to carry".to_string(), "", Vec::new());
    };
    let (hire, with) = typed
        .split_once(" with ")
        .map_or((typed, None), |(hire, with)| {
            (
                hire,
                Some(with.trim().to_string()).filter(|with| !with.is_empty()),
            )
        });
    let words = split_line(hire.strip_suffix(" with").unwrap_or(hire));
    let stats: Vec<Setting> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let mut kinds: Vec<_> = state
        .rules
        .set
        .kinds
        .values()
        .filter(|kind| kind.role != Role::Stash)
        .collect();
    kinds.sort_by_key(|kind| {
        (
            kind.role != Role::Beast,
            state
                .party
                .carriers
                .iter()
                .all(|carrier| carrier.kind != kind.name),
        )
    });
    let kinds = Fuzzy::new(&join(words.iter().filter(|word| !word.contains('=')), "-"))
        .rank(kinds, |kind| kind.name.clone());
    let choice = |kind: &crate::rules::Kind| {
        let query = Query::Caravan {
            stash: stash.into(),
            kind: kind.name.clone(),
            stats: stats.clone(),
            with: with.clone(),
        };
        Choice {
            completion: Some(format!("{} with ", kind.name)),
            ..Choice::new(
                &kind.name,
                with.as_ref()
                    .map(|with| format!("with {with}"))
                    .unwrap_or_default(),
                Effect::Plan(query),
            )
        }
    };
    offer(
        format!("A caravan for {}", state.name(index)),
        "KIND, its STAT=VALUE, with GEAR",
        kinds.into_iter().map(choice).collect(),
    )
}
