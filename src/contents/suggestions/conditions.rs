//! The conditions that some typed words could mean to give or to end.

use super::Suggestion;
use crate::command::Command;
use crate::parse::Target;
use crate::rules::{KnownCondition, RuleSet};
use crate::state::State;
use crate::text::{Fuzzy, capitalised};

pub const CONDITION_EXAMPLE: &str = "a name; perhaps a level, 6 rounds, or: ac +2";

/// `NAME [LEVEL] [[for] TIME] [: EFFECT]`, taken apart.
struct Parts<'t> {
    name: &'t str,
    level: Option<&'t str>,
    time: Option<&'t str>,
    effect: Option<&'t str>,
}

impl<'t> Parts<'t> {
    fn new(typed: &'t str, set: &RuleSet) -> Self {
        let (mut name, effect) = match typed.split_once([':', ',']) {
            Some((name, effect)) => (
                name.trim(),
                Some(effect.trim()).filter(|text| !text.is_empty()),
            ),
            None => (typed.trim(), None),
        };
        let mut endings = name.match_indices(' ').map(|(at, _)| name.split_at(at));
        let time = endings.find(|(_, time)| set.duration(time).is_ok());
        if let Some((before, _)) = time {
            name = before.trim_end().trim_end_matches(" for");
        }
        let level = name
            .rsplit_once(' ')
            .filter(|(_, last)| last.parse::<i64>().is_ok());
        Self {
            name: level.map_or(name, |(name, _)| name),
            level: level.map(|(_, level)| level),
            time: time.map(|(_, time)| time.trim()),
            effect,
        }
    }

    fn suggestion(&self, who: &Target, name: &str) -> Suggestion {
        let command = Command::Condition {
            who: who.clone(),
            name: name.to_string(),
            level: self.level.map(str::to_string),
            time: self.time.map(str::to_string),
            effect: self.effect.map(str::to_string),
        };
        let mut label = name.to_string();
        label.extend(self.level.map(|level| format!(" {level}")));
        label.extend(self.time.map(|time| format!(", for {time}")));
        label.extend(self.effect.map(|effect| format!(": {effect}")));
        Suggestion::new(label, command)
    }
}

/// Those that the first of `who` has come first, to be ended.
pub fn conditions(state: &State, who: &Target, typed: &str) -> Vec<Suggestion> {
    let set = &state.rules.set;
    let parts = Parts::new(typed, set);
    let several = who.several(&state.party, &state.rules).unwrap_or_default();
    let first = several.and_then(|all| all.first().copied());
    let Some(index) = first.or_else(|| who.find_carrier(&state.party, &state.rules).ok()) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    if typed.trim() == parts.name {
        let had = state.party.carriers[index].conditions.iter();
        for had in Fuzzy::new(parts.name).rank(had, |had| had.name.clone()) {
            let end = Command::end_condition(who.clone(), &had.name);
            found.push(Suggestion::new(format!("End {}", had.title()), end));
        }
    }
    let names = |known: &KnownCondition<'_>| format!("{} {}", known.label, known.aliases.join(" "));
    let mut known = Fuzzy::new(parts.name).rank(set.conditions(), names);
    let exact = set.condition(parts.name);
    known.sort_by_key(|one| exact != Some(*one));
    let load = state.load(index);
    for known in known {
        let about = load.reminder(known.label).unwrap_or_default();
        found.push(parts.suggestion(who, known.label).with_detail(about));
    }
    if !parts.name.is_empty() && exact.is_none() {
        // Someone who types an effect is making up a condition that the game lacks.
        let place = if parts.effect.is_some() {
            0
        } else {
            found.len()
        };
        let own = parts.suggestion(who, &capitalised(parts.name));
        found.insert(place, own.with_detail("your own"));
    }
    found
}
