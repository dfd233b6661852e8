//! The commands that something typed on a character's page could mean, for a prompt or a phone to offer.

mod conditions;
mod rolls;

pub use conditions::{CONDITION_EXAMPLE, conditions};
pub use rolls::{ROLL_EXAMPLE, figure_of, rolls};

use super::usables::roll;
use crate::command::{Command, Count, RollRequest};
use crate::model::Id;
use crate::parse::Target;
use crate::rules::classes_of;
use crate::state::State;
use crate::text::Fuzzy;

pub const SPELLS_EXAMPLE: &str = "names with commas between; 2: before one gives its level";

pub struct Suggestion {
    pub label: String,
    pub detail: String,
    pub command: Command,
}

impl Suggestion {
    fn new(label: impl Into<String>, command: Command) -> Self {
        Self {
            label: label.into(),
            detail: String::new(),
            command,
        }
    }

    fn with_detail(self, detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            ..self
        }
    }
}

/// What is typed is the whole list, since it starts as the list that there is.
pub fn spells(who: Id, typed: &str) -> Vec<Suggestion> {
    let prepare = Command::Prepare {
        who: who.into(),
        list: vec![typed.to_string()],
        only: true,
    };
    vec![Suggestion::new("Prepare just these", prepare)]
}

/// A level in each class. A number is what the player's own die showed.
pub fn levels(state: &State, who: Id, typed: &str) -> Vec<Suggestion> {
    let index = state.party.position(who);
    let classes = index.and_then(|index| classes_of(&state.load(index)).ok());
    let mut classes: Vec<_> = classes
        .unwrap_or_default()
        .0
        .into_iter()
        .map(Some)
        .collect();
    if classes.is_empty() {
        classes.push(None);
    }
    let rolled = typed.trim().parse().ok();
    classes.retain(|_| rolled.is_some() || typed.trim().is_empty());
    let suggestion = |class: Option<&str>| {
        let mut label = "Gain a level".to_string();
        label.extend(class.map(|class| format!(" as {class}")));
        let (who, class) = (who.into(), class.map(str::to_string));
        Suggestion::new(label, Command::Level { who, class, rolled })
    };
    classes.into_iter().map(suggestion).collect()
}

/// The roll that a short rest offers to each of these. A number is what the player's own die showed.
pub fn rest_healing(state: &State, who: &[Id], typed: &str) -> Vec<Suggestion> {
    let rolled = typed.trim().parse().ok();
    let mut found = Vec::new();
    let who = who
        .iter()
        .filter(|_| rolled.is_some() || typed.trim().is_empty());
    for index in who.filter_map(|id| state.party.position(*id)) {
        if let Some((rollable, counter)) = state.page(index).rest_healing() {
            let request = RollRequest {
                rolled,
                ..roll(&state.party.carriers[index], rollable)
            };
            let points = state.sheets[index].hit_points.clone().unwrap_or_default();
            let label = format!("{}: {}", state.name(index), rollable.label);
            let detail = format!("{points} hp, {} of {} left", counter.left, counter.max);
            found.push(Suggestion::new(label, Command::Roll(request)).with_detail(detail));
        }
    }
    found
}

/// Each spell that takes a slot, with each higher level of slot that is left.
pub fn higher_castings(state: &State, who: Id, typed: &str) -> Vec<Suggestion> {
    let Some(index) = state.party.position(who) else {
        return Vec::new();
    };
    let (carrier, page) = (&state.party.carriers[index], state.page(index));
    let mut found = Vec::new();
    for (spell, cost) in carrier.spells.iter().zip(&page.spell_costs) {
        let Some(usual) = cost.slot.as_ref().filter(|_| !cost.is_prepared) else {
            continue;
        };
        let slots = page.counters.iter();
        for slot in slots.filter(|slot| slot.spell_level > usual.spell_level && slot.left > 0) {
            let cast = Command::Use {
                path: Target::for_name_on(carrier, &spell.name),
                count: Count::default(),
                slot: slot.spell_level.and_then(|level| level.try_into().ok()),
            };
            let casting = Suggestion::new(format!("{}, {}", spell.name, slot.name), cast);
            found.push(casting.with_detail(format!("{} of {}", slot.left, slot.max)));
        }
    }
    Fuzzy::new(typed).rank(found, |casting| casting.label.clone())
}

pub fn initiative(who: &Target, typed: &str) -> Vec<Suggestion> {
    let (who, total) = (who.clone(), typed.trim().parse().ok());
    let command = total.map(|total| Command::Initiative { who, total });
    Vec::from_iter(command.map(|command| Suggestion::new("Act on that", command)))
}
