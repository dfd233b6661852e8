//! What the players are told of a change to a foe, a secret or a hidden carrier.

use std::sync::Arc;

use super::Command;
use super::draft::Draft;
use crate::model::{Actor, Carrier, Glimpse};
use crate::parse::{Setting, secret_part};
use crate::rules::{Group, Load, Rules};
use crate::text::{listed, mentions};

/// A preview in the players' view has no figures of a foe to work with. Returns its name, if the
/// command would need them.
pub fn unknown_foe(draft: &Draft, command: &Command) -> Option<String> {
    if matches!(
        command,
        Command::Condition { .. } | Command::Initiative { .. }
    ) {
        return None;
    }
    command.targets().iter().find_map(|target| {
        let foe = draft.carrier(target.find_owner(&draft.party, &draft.rules).ok()?);
        let is_standing = !foe.glimpse?.is_fallen();
        (is_about_figures(command) || is_standing).then(|| foe.name.clone())
    })
}

/// Whether a command is for a foe that the players know of.
pub fn names_a_foe(draft: &Draft, command: &Command) -> bool {
    let targets = command.targets();
    let mut owners = targets
        .iter()
        .filter_map(|target| target.find_owner(&draft.party, &draft.rules).ok());
    owners.any(|index| is_foe(&draft.rules, draft.carrier(index)) && !draft.carrier(index).hidden)
}

/// The hidden carriers and the foes as they were before one command.
pub struct Watch(Vec<Arc<Carrier>>);

/// What the players are told in place of a command's own sentences.
pub struct Retelling {
    pub sentences: Vec<String>,
    pub is_about_hidden: bool,
}

impl Watch {
    pub fn begin(draft: &Draft) -> Self {
        let carriers = draft.party.carriers.iter();
        let watched = carriers.filter(|one| one.hidden || is_foe(&draft.rules, one));
        Self(watched.cloned().collect())
    }

    /// `None` if the players may read all that the command said. `in_public` is the handler's own
    /// wording for them, if it has one.
    pub fn retelling(
        &self,
        draft: &Draft,
        command: &Command,
        in_public: Option<String>,
    ) -> Option<Retelling> {
        let (party, rules) = (&draft.party, &*draft.rules);
        let removed = self.0.iter().filter(|was| party.position(was.id).is_none());
        let is_about_hidden = removed.clone().chain(&party.carriers).any(|one| one.hidden)
            || is_gms_note_on_hidden(draft, command);
        if let Some(sentence) = in_public {
            let is_secret = matches!(command, Command::Roll(request) if request.secret);
            return Some(Retelling {
                sentences: Vec::from_iter((!is_about_hidden).then_some(sentence)),
                is_about_hidden: is_about_hidden || is_secret,
            });
        }
        // A fight words all that it does for the whole table, and has nobody hidden in it.
        if matches!(command, Command::Fight { .. }) && !is_about_hidden {
            return None;
        }
        let mut sentences = Vec::new();
        // Even to say which item was edited would show where to look.
        if sets_only_secrets(rules, command) {
            return Some(Retelling {
                sentences,
                is_about_hidden,
            });
        }
        for was in removed.filter(|was| !was.hidden) {
            sentences.push(format!("Removed {}.", was.name));
        }
        let targets = command.targets();
        let named = targets
            .iter()
            .filter_map(|target| target.find_owner(party, rules).ok());
        let named: Vec<&Arc<Carrier>> = named.map(|index| &party.carriers[index]).collect();
        // What the party hands to a foe, or takes from one, is in plain sight.
        let is_in_sight = match (command, named.first()) {
            (Command::Timer { .. } | Command::Condition { .. } | Command::Initiative { .. }, _) => {
                true
            }
            (Command::Move { .. }, _) => named.iter().any(|one| !is_foe(rules, one)),
            (Command::Pay { .. } | Command::Sell { .. }, Some(payer)) => !is_foe(rules, payer),
            _ => false,
        };
        for foe in party
            .carriers
            .iter()
            .filter(|one| !one.hidden && is_foe(rules, one))
        {
            let was = self.0.iter().find(|was| was.id == foe.id && !was.hidden);
            let is_named = named.iter().any(|one| one.id == foe.id);
            match was {
                None if party.settings.fight.is_some() && !foe.away => {
                    sentences.push(format!("{} appears, and joins the fight.", foe.name));
                }
                None => sentences.push(format!("{} appears.", foe.name)),
                Some(was) if is_in_sight || (!is_named && differs_only_in_conditions(was, foe)) => {
                }
                Some(was) => sentences.extend(news_of_foe(rules, was, foe, command)),
            }
        }
        if sentences.is_empty() && !is_about_hidden {
            return None;
        }
        let others = named
            .iter()
            .filter(|one| !one.hidden && !is_foe(rules, one));
        let mut others: Vec<&String> = others.map(|one| &one.name).collect();
        others.dedup();
        if !others.is_empty() {
            sentences.push(format!("The GM changed {}.", listed(others, "and")));
        }
        Some(Retelling {
            sentences,
            is_about_hidden,
        })
    }
}

/// Anyone can see a condition run out.
fn differs_only_in_conditions(was: &Arc<Carrier>, now: &Arc<Carrier>) -> bool {
    let with_old_conditions = || Carrier {
        conditions: was.conditions.clone(),
        ..Carrier::clone(now)
    };
    Arc::ptr_eq(was, now) || **was == with_old_conditions()
}

fn is_gms_note_on_hidden(draft: &Draft, command: &Command) -> bool {
    let mut concealed = draft.concealed.carriers.iter();
    draft.actor == Actor::Gm
        && matches!(command, Command::Note { text }
            if concealed.any(|(_, hidden)| mentions(text, &hidden.name)))
}

fn sets_only_secrets(rules: &Rules, command: &Command) -> bool {
    let is_secret = |setting: &Setting| secret_part(rules, &setting.key).is_some();
    matches!(command, Command::Set { keys, .. } if keys.iter().all(is_secret))
}

fn is_about_figures(command: &Command) -> bool {
    matches!(
        command,
        Command::Damage { .. }
            | Command::Heal { .. }
            | Command::Set { .. }
            | Command::Counter { .. }
            | Command::Rest { .. }
            | Command::Roll(_)
            | Command::Level { .. }
    )
}

fn is_foe(rules: &Rules, carrier: &Carrier) -> bool {
    rules.set.group_of(carrier) == Group::Foe
}

/// `None` if nothing has changed that the players may not see.
fn news_of_foe(rules: &Rules, was: &Carrier, foe: &Carrier, command: &Command) -> Option<String> {
    let name = &foe.name;
    let before = Load::alone(rules, was).glimpse();
    let now = Load::alone(rules, foe).glimpse();
    let has_same_figures = was.stats == foe.stats && was.counters == foe.counters;
    if before.is_fallen() && has_same_figures && !is_about_figures(command) {
        return None;
    }
    Some(match command {
        _ if now != before => format!("{name} is {}.", now.word()),
        Command::Damage { .. } if now != Glimpse::Unhurt => format!("{name} was hurt again."),
        Command::Damage { .. } => format!("{name} was hit."),
        Command::Heal { .. } => format!("{name} was healed."),
        _ => format!("The GM changed {name}."),
    })
}
