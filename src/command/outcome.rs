//! How a change ends: checked against the hard limits, with what follows from it.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::model::{Carrier, Dice, Id};
use crate::parse::with_true_gear;
use crate::refusal::{Refusal, Trouble, TroubleKind};
use crate::rules::{CharacterPage, Group, PaceLabel, Sheet, Vitality, names};
use crate::state::State;

/// A change that has been worked out, and may or may not be saved.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub state: State,
    /// What was done, as the log records it.
    pub said: Vec<String>,
    /// The full text of whatever `said` had to cut short, for the log.
    pub detail: Vec<String>,
    /// What the players may read in place of both, if they may not read those.
    pub public: Option<Vec<String>>,
    /// The GM named a hidden carrier, and so is answered in full in any view.
    pub is_about_hidden: bool,
    pub effects: Vec<Effect>,
    /// The item or carrier that a cursor should follow.
    pub focus: Option<Id>,
    /// Items that were added under what seems a misspelling, each with the catalogue's name.
    pub typos: Vec<(Id, String)>,
    /// The seconds that passed, if that is all that happened.
    pub idle_seconds: Option<u64>,
    /// The last roll that was asked for.
    pub rolled: Option<Rolled>,
}

/// A roll's figures, for scripts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rolled {
    /// An attack that only does damage has that as its total.
    pub total: i64,
    /// What each die showed.
    pub dice: Vec<i64>,
    pub damage: Option<i64>,
}

/// Something that follows from a change. `report::effects` words them.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Speed {
        who: String,
        from: PaceLabel,
        to: PaceLabel,
        band: String,
    },
    /// The band changed, and no speed with it.
    Band {
        who: String,
        from: String,
        to: String,
    },
    PartyPace {
        from: PaceLabel,
        to: PaceLabel,
    },
    Vitality {
        who: String,
        now: Vitality,
    },
    /// Figures on the character page changed.
    Figures {
        who: String,
        changes: Vec<FigureChange>,
    },
    /// Something that heals was used. Rolling for it is the next step, and the user's to take.
    OffersHealing {
        who: Id,
        dice: Dice,
    },
    /// They are hurt, and have a roll that heals.
    OffersSelfHealing(Vec<Id>),
    /// This item was identified.
    Identified(Id),
    /// A hard limit is broken by a change that was forced, or is exempt from the limits.
    Trouble(Trouble),
    /// The change is in the journal, but this error kept it from the saves for now.
    SaveDelayed(String),
    /// The host of the party has worded it already.
    Worded(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct FigureChange {
    pub label: String,
    pub from: String,
    pub to: String,
}

impl Outcome {
    /// The outcome of going from one state to another without a command, as undo does.
    pub fn between(before: &State, state: State, said: String) -> Self {
        Self {
            effects: pace_changes(before, &state),
            state,
            said: vec![said],
            detail: Vec::new(),
            public: None,
            is_about_hidden: false,
            focus: None,
            typos: Vec::new(),
            idle_seconds: None,
            rolled: None,
        }
    }

    /// Says one sentence in place of all that was said, which then goes only to the log.
    pub fn sum_up(&mut self, headline: String) {
        let each_step = std::mem::replace(&mut self.said, vec![headline]);
        self.detail.splice(..0, each_step);
        self.focus = None;
    }
}

/// Whether a batch of commands is held to the hard limits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum HardLimits {
    Enforced,
    /// Every command of the batch is exempt.
    Waived,
}

/// The one place where the hard limits are enforced: nothing may be worse than it was.
pub(super) fn conclude(
    before: &State,
    draft: Draft,
    limits: HardLimits,
) -> Result<Outcome, Refusal> {
    let mut state = State::new(draft.party, Some(before))?;
    // A preview in the GM's view must compare like with like.
    if before.sheets.iter().any(|sheet| sheet.stand_in.is_some()) {
        state = with_true_pages(state);
    }
    let mut troubles = worsened(before, &state);
    if limits == HardLimits::Enforced {
        troubles.extend(unchecked_gains(before, &state));
        if !draft.force && !troubles.is_empty() {
            return Err(Refusal::over_limits(troubles));
        }
    }
    let mut effects: Vec<Effect> = draft
        .identified
        .into_iter()
        .map(Effect::Identified)
        .collect();
    effects.extend(pace_changes(before, &state));
    if let Some((who, dice)) = draft.healing {
        effects.push(Effect::OffersHealing { who, dice });
    }
    if !draft.still_hurt.is_empty() {
        effects.push(Effect::OffersSelfHealing(draft.still_hurt));
    }
    effects.extend(troubles.into_iter().map(Effect::Trouble));
    // A misspelt item that was merged into an earlier stack is no longer this command's to correct.
    let mut typos = draft.typos;
    let carriers = &state.party.carriers;
    typos.retain(|(id, _)| carriers.iter().any(|carrier| carrier.item(*id).is_some()));
    Ok(Outcome {
        typos,
        rolled: draft.rolled,
        idle_seconds: draft.idle_seconds.filter(|_| draft.said.len() == 1),
        state,
        said: draft.said,
        detail: draft.detail,
        public: draft.is_private.then_some(draft.public),
        is_about_hidden: draft.is_about_hidden,
        effects,
        focus: draft.focus,
    })
}

/// The state for the GM's view, on whose pages unidentified gear counts as what it truly is.
pub fn with_true_pages(mut state: State) -> State {
    for index in 0..state.sheets.len() {
        if let Some(unveiled) = with_true_gear(&state.rules, &state.party.carriers[index]) {
            state = state.with_page_of(index, &unveiled);
        }
    }
    state
}

/// A foe or a hidden carrier is held to no limit and has no effects, since those would tell its
/// figures.
fn is_the_gms(state: &State, carrier: &Carrier) -> bool {
    carrier.hidden || state.rules.set.group_of(carrier) == Group::Foe
}

/// The sheet that a carrier had, unless it is new.
fn earlier_sheet<'a>(before: &'a State, carrier: &Carrier) -> Option<&'a Sheet> {
    Some(&before.sheets[before.party.position(carrier.id)?])
}

/// Hard limits that are newly broken or worse. A container is known by its id, on any carrier.
fn worsened(before: &State, after: &State) -> Vec<Trouble> {
    let mut known = HashMap::new();
    for breach in before.sheets.iter().flat_map(|sheet| &sheet.breaches) {
        known.insert(&breach.key, breach);
    }
    let mut troubles = Vec::new();
    for (carrier, sheet) in after.party.carriers.iter().zip(&after.sheets) {
        if is_the_gms(after, carrier) {
            continue;
        }
        for breach in &sheet.breaches {
            let earlier = known.get(&breach.key);
            if earlier.is_none_or(|was| breach.is_worse_than(was)) {
                troubles.push(Trouble {
                    who: carrier.name.clone(),
                    kind: TroubleKind::Breach(breach.clone()),
                });
            }
        }
        let had_error = earlier_sheet(before, carrier).is_some_and(|was| was.error.is_some());
        if let Some(error) = &sheet.error
            && !had_error
        {
            troubles.push(Trouble {
                who: carrier.name.clone(),
                kind: TroubleKind::NewError(error.clone()),
            });
        }
    }
    troubles
}

/// A sheet with an error has no limits to hold gear against, so it takes none without a word.
fn unchecked_gains(before: &State, after: &State) -> Vec<Trouble> {
    let mut troubles = Vec::new();
    for (carrier, sheet) in after.party.carriers.iter().zip(&after.sheets) {
        if is_the_gms(after, carrier) {
            continue;
        }
        if let Some(fault) = &sheet.fault
            && let Some(was) = before.party.position(carrier.id)
            && before.sheets[was].fault.is_some()
            && total_pieces(carrier) > total_pieces(&before.party.carriers[was])
        {
            troubles.push(Trouble {
                who: carrier.name.clone(),
                kind: TroubleKind::Unchecked(fault.clone()),
            });
        }
    }
    troubles
}

fn total_pieces(carrier: &Carrier) -> u64 {
    carrier
        .all_items()
        .map(|item| item.count)
        .fold(0, u64::saturating_add)
}

fn pace_changes(before: &State, after: &State) -> Vec<Effect> {
    let mut effects = Vec::new();
    for (index, carrier) in after.party.carriers.iter().enumerate() {
        let Some(earlier) = before.party.position(carrier.id) else {
            continue;
        };
        if is_the_gms(after, carrier) {
            continue;
        }
        let was = &before.sheets[earlier];
        let now = &after.sheets[index];
        let who = carrier.name.clone();
        if was.vitality == now.vitality {
            effects.extend(pace_change(&who, was, now));
        } else {
            effects.push(Effect::Vitality {
                who: who.clone(),
                now: now.vitality,
            });
        }
        if now.has_character && !Arc::ptr_eq(was, now) && Arc::ptr_eq(&before.rules, &after.rules) {
            let changes = figure_changes(before.page(earlier), after.page(index));
            if !changes.is_empty() {
                effects.push(Effect::Figures { who, changes });
            }
        }
    }
    // The pace of a party of one would only repeat that carrier's speed.
    if let Some(from) = before.pace_label()
        && let Some(to) = after.pace_label()
        && from != to
        && after.present().count() > 1
    {
        effects.push(Effect::PartyPace { from, to });
    }
    effects
}

/// The figures that changed, except typed ones, which the command has reported already.
fn figure_changes(before: &CharacterPage, after: &CharacterPage) -> Vec<FigureChange> {
    let mut changes = Vec::new();
    for now in &after.figures {
        if let Some(was) = before.figure(&now.name)
            && was.text != now.text
            && was.typed == now.typed
            && now.under != names::HEADING
        {
            let label = match now.under.as_str() {
                "" | names::ABILITIES => now.label.clone(),
                part => format!("{} ({})", now.label, part.to_lowercase()),
            };
            changes.push(FigureChange {
                label,
                from: was.text.clone(),
                to: now.text.clone(),
            });
        }
    }
    changes
}

fn pace_change(who: &str, was: &Sheet, now: &Sheet) -> Option<Effect> {
    let who = who.to_string();
    let band = now.band.as_ref()?.name.clone();
    if was.speed.is_some() && now.speed.is_some() && was.speed != now.speed {
        return Some(Effect::Speed {
            who,
            from: was.pace_label()?,
            to: now.pace_label()?,
            band,
        });
    }
    let from = was.band.as_ref()?.name.clone();
    if from == band {
        None
    } else {
        Some(Effect::Band {
            who,
            from,
            to: band,
        })
    }
}
