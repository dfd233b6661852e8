//! What came of a change or a plan, and why one was refused.

use crate::command::{Effect, FigureChange, Outcome};
use crate::model::Id;
use crate::plan::Plan;
use crate::refusal::{Refusal, TroubleKind};
use crate::rules::{Band, Tense};
use crate::state::State;
use crate::text::join;

/// Says what was done, and what follows from it.
pub fn outcome(outcome: &Outcome) -> Vec<String> {
    [outcome.said.clone(), effects(outcome)].concat()
}

/// Says what follows from a change: speeds, bands and troubles.
pub fn effects(outcome: &Outcome) -> Vec<String> {
    outcome
        .effects
        .iter()
        .map(|one| effect(one, &outcome.state))
        .collect()
}

pub fn effect(effect: &Effect, state: &State) -> String {
    match effect {
        Effect::Speed {
            who,
            from,
            to,
            band,
        } => format!("{who}: {}, {}.", from.change_to(to), Band::phrase(band)),
        Effect::Band { who, from, to } => format!("{who}: {from} → {to}."),
        Effect::PartyPace { from, to } => format!("Party: {}.", from.change_to(to)),
        Effect::Vitality { who, now } => format!("{who} is {}.", now.word()),
        Effect::Figures { who, changes } => format!("{who}: {}.", figure_changes(changes)),
        Effect::OffersHealing { who, dice } => {
            let who = state
                .party
                .position(*who)
                .map_or("", |index| state.name(index));
            format!("It heals {dice}. To roll that: heal \"{who}\" {dice}")
        }
        Effect::OffersSelfHealing(who) => {
            let mut offers = Vec::new();
            for index in who.iter().filter_map(|id| state.party.position(*id)) {
                offers.extend(state.page(index).rest_healing().map(|(roll, counter)| {
                    let (who, left) = (state.name(index), counter.left);
                    format!(
                        "{who} can heal by {} ({left} left): roll \"{who}\" \"{}\"",
                        counter.name, roll.label
                    )
                }));
            }
            offers.join("; ")
        }
        Effect::Identified(id) => identity(state, *id).unwrap_or_default(),
        Effect::Worded(sentence) => sentence.clone(),
        Effect::Trouble(trouble) => trouble.sentence(Tense::Present),
        Effect::SaveDelayed(error) => format!(
            "This is safe in the journal, \
             and packmule will finish writing it when it can: {error}."
        ),
    }
}

fn identity(state: &State, id: Id) -> Option<String> {
    let mut carriers = state.party.carriers.iter().enumerate();
    let (index, item) = carriers.find_map(|(index, carrier)| Some((index, carrier.item(id)?)))?;
    let worth = state.listing(index).row(id).worth;
    let worth = worth.map(|worth| format!(", worth {}", state.rules.set.coinage.show(worth)));
    let note = item.note.replace('\n', " ");
    let sentence = format!("It is {}{}. {note}", item.name, worth.unwrap_or_default());
    Some(sentence.trim_end().to_string())
}

fn figure_changes(changes: &[FigureChange]) -> String {
    const MOST_SHOWN: usize = 3;
    let shown = changes.iter().take(MOST_SHOWN);
    let mut words = join(
        shown.map(|change| format!("{} {} → {}", change.label, change.from, change.to)),
        ", ",
    );
    if changes.len() > MOST_SHOWN {
        words += &format!(", and {} more", changes.len() - MOST_SHOWN);
    }
    words
}

pub fn plan(plan: &Plan) -> Vec<String> {
    let mut lines = vec![plan.headline.clone()];
    if let Some(outcome) = &plan.outcome {
        lines.extend(effects(outcome));
    }
    lines.extend(plan.details.iter().cloned());
    lines
}

/// Shortens a refusal for a row that names the carrier or container already, as in `would hold 9
/// lb, over its limit of 8.`
pub fn gist(refusal: &Refusal) -> String {
    if let Some(first) = refusal.troubles.first()
        && let TroubleKind::Breach(breach) = &first.kind
    {
        return breach.predicate(Tense::Would);
    }
    refusal.to_string()
}
