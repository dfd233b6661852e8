//! The party as one viewer may know it.
//!
//! [`seen_by`] is the one place that decides what is kept from the players. Everything that is shown
//! or sent starts from its result, so a new screen or export cannot leak what is not there.

use std::sync::Arc;

use super::log::LogLine;
use crate::command::{Concealed, with_true_pages};
use crate::model::{Actor, Carrier, Condition, Id, Item, Problem, Secret, Viewer, walk_mut};
use crate::refusal::{Cause, Refusal};
use crate::rules::{Group, Load, Rules, is_account_of, owner_of};
use crate::state::State;
use crate::text::{join, mentions, same_name};

/// All that a front end knows of an open party.
#[derive(Clone)]
pub struct PartyView {
    /// While `broken` is not empty this is the last good state, and is not to be shown.
    pub state: State,
    pub actor: Actor,
    pub viewer: Viewer,
    /// It is another number whenever the party has changed.
    pub revision: u64,
    /// Mistakes that stop the whole party: in its settings, its rules or its catalogue.
    pub broken: Vec<Problem>,
    /// Files that are not counted, and riders who have lost their mount.
    pub warnings: Vec<Problem>,
    /// The carriers that were left out, whole or in part. Only the GM is told.
    pub incomplete: Vec<Id>,
    /// What others at the table have done since the view before.
    pub news: Vec<LogLine>,
    /// The host cannot be reached, and this is the party as it was last seen.
    pub is_old: bool,
    /// Where the party is kept, for people to read.
    pub location: String,
}

impl PartyView {
    /// The state, if it can be trusted.
    pub fn sound_state(&self) -> Result<&State, Refusal> {
        require_unbroken(&self.broken)?;
        Ok(&self.state)
    }
}

pub(super) fn require_unbroken(broken: &[Problem]) -> Result<(), Refusal> {
    if broken.is_empty() {
        return Ok(());
    }
    Err(Refusal::because(Cause::Unreadable, join(broken, "\n")))
}

pub fn seen_by(viewer: Viewer, whole: &State) -> State {
    seen_with(viewer, whole, &[])
}

/// As [`seen_by`], but with the hidden carriers that the GM has `named`.
pub(super) fn seen_with(viewer: Viewer, whole: &State, named: &[Id]) -> State {
    let rules = &whole.rules;
    let is_open = |carrier: &Arc<Carrier>| !is_incomplete(rules, carrier) && !carrier.hidden;
    let has_nothing_to_hide = whole.party.carriers.iter().all(is_open)
        && whole.party.unread.is_empty()
        && !whole.party.settings.journal.iter().any(|line| line.hidden);
    if viewer == Viewer::Gm {
        return with_true_pages(whole.clone());
    }
    if has_nothing_to_hide {
        return whole.clone();
    }
    let mut party = whole.party.clone();
    let concealed = Concealed::take_from(&mut party, named);
    let unknown: Vec<&str> = concealed
        .carriers
        .iter()
        .map(|(_, one)| one.name.as_str())
        .collect();
    let journal = &mut party.settings.journal;
    journal.retain(|line| !line.hidden && !unknown.iter().any(|name| mentions(&line.text, name)));

    for carrier in &mut party.carriers {
        if rules.set.group_of(carrier) == Group::Foe {
            *carrier = Arc::new(glimpse_of(rules, carrier));
        }
        if has_secrets(carrier) || has_ties(carrier, &unknown) {
            let carrier = Arc::make_mut(carrier);
            clear_secrets(carrier);
            clear_ties(carrier, &unknown);
        }
    }
    State::with_rules(party, rules.clone(), Some(whole))
}

/// Whether the players' view leaves out something of a carrier that they know of.
pub(super) fn is_incomplete(rules: &Rules, carrier: &Carrier) -> bool {
    has_secrets(carrier) || rules.set.group_of(carrier) == Group::Foe
}

/// A foe's name and how it looks. Its gear shows once it has fallen.
fn glimpse_of(rules: &Rules, foe: &Carrier) -> Carrier {
    let glimpse = Load::alone(rules, foe).glimpse();
    let without_effect = |condition: &Condition| Condition {
        effect: String::new(),
        ..condition.clone()
    };
    Carrier {
        id: foe.id,
        like: foe.like.clone(),
        order: foe.order,
        away: foe.away,
        hidden: foe.hidden,
        note: foe.note.clone(),
        ledger: foe.ledger.clone(),
        glimpse: Some(glimpse),
        conditions: foe.conditions.iter().map(without_effect).collect(),
        items: if glimpse.is_fallen() {
            foe.items.clone()
        } else {
            Vec::new()
        },
        ..Carrier::new(&foe.name, &foe.kind)
    }
}

fn has_secrets(carrier: &Carrier) -> bool {
    !carrier.secret.is_empty() || carrier.all_items().any(|item| !item.secret.is_empty())
}

fn clear_secrets(carrier: &mut Carrier) {
    carrier.secret.clear();
    for item in &mut carrier.items {
        walk_mut(item, &mut |one| one.secret = Secret::default());
    }
}

/// Whether it names one of the `unknown`, as its mount or as the owner of something that it keeps.
fn has_ties(carrier: &Carrier, unknown: &[&str]) -> bool {
    let mut bearers = carrier.riding.iter().chain(&carrier.co_bearers);
    !unknown.is_empty()
        && (bearers.any(|name| is_among(name, unknown))
            || carrier.all_items().any(|item| is_kept_for(item, unknown)))
}

fn clear_ties(carrier: &mut Carrier, unknown: &[&str]) {
    if carrier
        .riding
        .as_ref()
        .is_some_and(|name| is_among(name, unknown))
    {
        carrier.set_on_foot();
    }
    carrier.co_bearers.retain(|name| !is_among(name, unknown));
    carrier.items.retain(|item| !is_kept_for(item, unknown));
    for item in &mut carrier.items {
        walk_mut(item, &mut |one| {
            one.contents.retain(|inner| !is_kept_for(inner, unknown))
        });
    }
}

fn is_kept_for(item: &Item, owners: &[&str]) -> bool {
    owners
        .iter()
        .any(|owner| is_account_of(item, owner) || owner_of(item) == Some(owner))
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| same_name(known, name))
}
