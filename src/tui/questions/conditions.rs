//! Giving a condition, or ending one.

use super::names::names_of;
use crate::command::Command;
use crate::parse::Target;
use crate::rules::{KnownCondition, RuleSet};
use crate::text::{Fuzzy, capitalised};
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::Scene;

pub struct GiveCondition(pub Target);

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

    fn choice(&self, who: &Target, name: &str) -> Choice {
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
        Choice::run(label, command)
    }
}

impl Question for GiveCondition {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let (who, set) = (&self.0, &state.rules.set);
        let parts = Parts::new(typed.text, set);
        let several = who.several(&state.party, &state.rules).unwrap_or_default();
        let bearer = several.and_then(|all| all.first().copied());
        let bearer = bearer.or_else(|| who.find_carrier(&state.party, &state.rules).ok());
        let mut choices = Vec::new();
        if let Some(index) = bearer {
            let had = state.party.carriers[index].conditions.iter();
            let is_bare = typed.text.trim() == parts.name;
            for had in Fuzzy::new(parts.name)
                .rank(had, |had| had.name.clone())
                .into_iter()
                .filter(|_| is_bare)
            {
                let end = Command::end_condition(who.clone(), &had.name);
                choices.push(Choice::run(format!("End {}", had.title()), end));
            }
            let names =
                |known: &KnownCondition<'_>| format!("{} {}", known.label, known.aliases.join(" "));
            let mut known = Fuzzy::new(parts.name).rank(set.conditions(), names);
            known.sort_by_key(|one| set.condition(parts.name) != Some(*one));
            let load = state.load(index);
            for known in known {
                let choice = parts
                    .choice(who, known.label)
                    .completing_to(format!("{} ", known.label));
                choices.push(choice.with_detail(load.reminder(known.label).unwrap_or_default()));
            }
        }
        if !parts.name.is_empty() && set.condition(parts.name).is_none() {
            let own = parts
                .choice(who, &capitalised(parts.name))
                .with_detail("your own");
            // An effect is typed for a condition that the game lacks.
            choices.insert(
                if parts.effect.is_some() {
                    0
                } else {
                    choices.len()
                },
                own,
            );
        }
        let title = format!("A condition for {}", names_of(state, who));
        Offer::new(
            title,
            "a name, then any of: 2, for 6 rounds, : ac +2",
            choices,
        )
    }
}
