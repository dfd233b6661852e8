//! How a change ends: checked against the hard limits, and put into words.

use std::collections::HashMap;

use super::draft::Draft;
use crate::model::{Arithmetic, Carrier, Id, Problem};
use crate::rules::{Fault, Sheet, State};

/// The cause, and the way out. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub message: String,
    /// The user may insist.
    pub overrulable: bool,
}

impl Refusal {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), overrulable: false }
    }

    pub fn overrulable(self) -> Self {
        Self { overrulable: true, ..self }
    }
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::new(fault.to_string())
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::new(problem.to_string())
    }
}

impl From<Arithmetic> for Refusal {
    fn from(error: Arithmetic) -> Self {
        Self::new(format!("That cannot be done: {error}. Use smaller figures."))
    }
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub state: State,
    /// What was done.
    pub said: Vec<String>,
    /// What `said` had to cut short, in full, for the log.
    pub detail: Vec<String>,
    /// What followed from it: speeds that changed, and limits now broken.
    pub effects: Vec<String>,
    /// The item or carrier that a cursor should follow.
    pub focus: Option<Id>,
}

impl Outcome {
    pub(super) fn of(mut draft: Draft<'_>) -> Result<Self, Refusal> {
        draft.tidy()?;
        let Draft { before, party, said, detail, focus, checked, force, .. } = draft;
        let state = State::new(party, Some(before))?;
        let mut worse = worsened(before, &state, checked && !force);
        worse.extend(unchecked_gains(before, &state).filter(|_| checked));
        if checked && !force && !worse.is_empty() {
            return Err(Refusal { message: worse.join(" "), overrulable: true });
        }
        let mut effects = pace_changes(before, &state);
        effects.extend(worse);
        Ok(Self { state, said, detail, effects, focus })
    }

    /// From one state to another that no command made, as undo does.
    pub fn between(before: &State, state: State, said: String) -> Self {
        Self { effects: pace_changes(before, &state), state, said: vec![said], detail: Vec::new(), focus: None }
    }

    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.said.iter().chain(&self.effects)
    }
}

/// Each carrier of `after`, with its sheet from `before` if it had one.
fn pairs<'a>(before: &'a State, after: &'a State) -> impl Iterator<Item = (&'a str, Option<&'a Sheet>, &'a Sheet)> {
    let was = |id| before.party.position(id).map(|index| &*before.sheets[index]);
    after
        .party
        .carriers
        .iter()
        .zip(&after.sheets)
        .map(move |(carrier, sheet)| (carrier.name.as_str(), was(carrier.id), &**sheet))
}

/// Hard limits that are newly broken or worse. A container is known by its id, on any carrier.
fn worsened(before: &State, after: &State, would: bool) -> Vec<String> {
    let known: HashMap<_, _> =
        before.sheets.iter().flat_map(|sheet| &sheet.breaches).map(|breach| (&breach.key, breach)).collect();
    let mut worse = Vec::new();
    for (name, was, sheet) in pairs(before, after) {
        let breaches =
            sheet.breaches.iter().filter(|breach| known.get(&breach.key).is_none_or(|was| breach.is_worse_than(was)));
        worse.extend(breaches.map(|breach| breach.sentence(name, would)));
        let new_error = sheet.error.as_ref().filter(|_| was.is_none_or(|was| was.error.is_none()));
        worse.extend(
            new_error
                .map(|error| format!("{name}'s sheet {} an error: {error}", if would { "would have" } else { "has" })),
        );
    }
    worse
}

/// A sheet with an error has no limits to hold gear against, so it takes none without a word.
fn unchecked_gains<'a>(before: &'a State, after: &'a State) -> impl Iterator<Item = String> {
    let pieces = |carrier: &Carrier| carrier.all_items().fold(0, |sum: u64, item| sum.saturating_add(item.count));
    after.party.carriers.iter().zip(&after.sheets).filter_map(move |(carrier, sheet)| {
        let (fault, was) = (sheet.fault.as_ref()?, before.party.position(carrier.id)?);
        let gains = before.sheets[was].fault.is_some() && pieces(carrier) > pieces(&before.party.carriers[was]);
        gains.then(|| format!("{}'s limits cannot be checked: {fault}", carrier.name))
    })
}

fn pace_changes(before: &State, after: &State) -> Vec<String> {
    let mut changes = Vec::new();
    for (name, was, now) in pairs(before, after) {
        let (Some(was), Some(band)) = (was, &now.band) else { continue };
        match (was.speed, now.speed, &was.band) {
            (Some(from), Some(to), _) if from != to => {
                changes.push(format!("{name}: MV {from} → {to}, {}.", band.name))
            }
            (.., Some(from)) if from.name != band.name => {
                changes.push(format!("{name}: {} → {}.", from.name, band.name))
            }
            _ => {}
        }
    }
    if let (Some(from), Some(to)) = (before.pace_label(), after.pace_label())
        && from != to
        && after.present().count() > 1
    {
        changes.push(format!("Party: {from} → {}.", to.trim_start_matches("MV ")));
    }
    changes
}
