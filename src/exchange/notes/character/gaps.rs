//! What a sheet did not give, or gave and the rules lack, for the user to be told.

use super::labels::Label;
use super::{Reader, identity};
use crate::exchange::nouns;
use crate::model::Carrier;
use crate::rules::{Role, RuleSet, names};

impl Reader<'_> {
    /// A sheet may give a level that is neither that of a class nor their sum.
    pub(super) fn note_on_level(&self, levels: Option<&str>) -> Option<String> {
        let read: Vec<u32> = levels?
            .split('/')
            .filter_map(|one| one.parse().ok())
            .collect();
        let (number, said) = self.statements.iter().find_map(|(number, one)| {
            let level = one
                .value
                .parse::<u32>()
                .ok()
                .filter(|_| one.label == Label::Level)?;
            Some((number, level))
        })?;
        (!read.contains(&said) && read.iter().sum::<u32>() != said).then(|| {
            format!(
                "Line {number} gives level {said}, but the classes have {}, which was read.",
                levels.unwrap_or_default()
            )
        })
    }

    /// A sheet that tells its story level by level names the one class again with each.
    pub(super) fn note_on_other_level(
        &self,
        classes: &[String],
        level: Option<&str>,
    ) -> Option<String> {
        let is_labelled = self.statements.iter().any(|(_, one)| {
            [Label::Class, Label::Level].contains(&one.label)
                && one.value.contains(char::is_numeric)
        });
        let level: u8 = level?.parse().ok().filter(|_| !is_labelled)?;
        let phrases = self
            .statements
            .iter()
            .filter(|(_, one)| one.label == Label::Phrase);
        let levels = phrases.filter_map(|(number, one)| {
            let (named, other) = identity::classes(&self.rules.set, &one.value, one.label)?;
            Some((
                other?.parse::<u8>().ok().filter(|_| named == classes)?,
                number,
            ))
        });
        let (highest, number) = levels.max().filter(|(highest, _)| *highest > level)?;
        Some(format!(
            "Line {number} gives level {highest}, but an earlier line has {level}, which was read."
        ))
    }

    /// The file's name may be preferred to a first heading of one word, which may be the name after all.
    pub(super) fn note_on_name(&self, name: &str) -> Option<String> {
        let (number, title) = self
            .statements
            .iter()
            .find(|(_, one)| one.label == Label::Title)?;
        let other = identity::name(&self.rules.set, &title.value)?;
        (!self.lines.values().any(|what| what.contains("name"))
            && other != name
            && !nouns::is_a_class(&other.to_lowercase()))
        .then(|| {
            format!(
                "{name} is named for the file. Line {number} may mean that the name is {other}."
            )
        })
    }

    /// A race's label may have two beside it.
    pub(super) fn note_on_race(&self, race: &str) -> Option<String> {
        let set = &self.rules.set;
        let (first, _) = self
            .statements
            .iter()
            .find(|(_, one)| one.label == Label::Race)?;
        let on_that_line = self
            .statements
            .iter()
            .filter(|(number, one)| number == first && one.label == Label::Race);
        let mut parts = on_that_line.flat_map(|(_, one)| one.value.split('/'));
        let other = parts.find_map(|part| {
            identity::kind(set, part, Label::Opening).filter(|kind| !race.contains(kind.as_str()))
        })?;
        Some(format!(
            "Line {first} names the race {other} too, which was not read."
        ))
    }

    /// What the rules lack of the character's race and classes, and any class that was not read.
    pub(super) fn notes_on_calling(&self, carrier: &Carrier, classes: &[String]) -> Vec<String> {
        let set = &self.rules.set;
        let mut phrases = self
            .statements
            .iter()
            .filter(|(_, one)| one.label == Label::Phrase);
        let other_class = phrases.find_map(|(number, one)| {
            let (named, _) = identity::classes(set, &one.value, one.label)?;
            let is_unread = |class: &&String| set.has_class(class) && !classes.contains(class);
            let other = named.iter().find(is_unread)?;
            Some(format!(
                "Line {number} names the class {other} too, which was not read."
            ))
        });
        let mut notes = Vec::from_iter(other_class);
        if let Carrier {
            like: Some(like),
            kind,
            name,
            ..
        } = carrier
        {
            notes.push(format!(
                "The rules have no {kind}, so {name} goes by those for {like}."
            ));
        }
        for class in classes.iter().filter(|class| !set.has_class(class)) {
            notes.push(format!(
                "The rules have no class `{class}`, so nothing is worked out from it."
            ));
        }
        notes
    }
}

/// What a character of this game has, and the sheet does not give.
pub(super) fn what_is_missing<'a>(
    set: &'a RuleSet,
    has_name: bool,
    has_race: bool,
    figures: &[(&str, String)],
) -> Vec<&'a str> {
    let lacks =
        |stat: &str| set.stat(stat).is_some() && figures.iter().all(|(name, _)| *name != stat);
    let races = set.kinds.values().filter(|kind| kind.role == Role::Person);
    let mut missing = Vec::new();
    missing.extend((!has_name).then_some("name"));
    missing.extend((!has_race && races.count() > 1).then_some("race"));
    missing.extend((lacks(names::CLASS) && set.class_names().next().is_some()).then_some("class"));
    missing.extend(lacks(names::LEVEL).then_some("level"));
    if set.abilities().all(|stat| lacks(&stat.name)) {
        missing.push("abilities");
    } else {
        let unread = set.abilities().filter(|stat| lacks(&stat.name));
        missing.extend(unread.map(|stat| stat.label.as_str()));
    }
    missing.extend(lacks(names::MAX_HP).then_some("hit points"));
    missing
}

/// A sheet may list its abilities as they were rolled, and tell in words how its player changed them.
pub(super) fn note_on_changed_abilities<'t>(
    set: &RuleSet,
    mut lines: impl Iterator<Item = (usize, &'t str)>,
) -> Option<String> {
    const VERBS: [&str; 7] = [
        "increased",
        "decreased",
        "raised",
        "lowered",
        "swapped",
        "bumped",
        "reduced",
    ];
    let (number, _) = lines.find(|(_, text)| {
        let mut after_i = text.split("I ").skip(1);
        after_i.any(|rest| VERBS.iter().any(|verb| rest.starts_with(verb)))
            && set
                .abilities()
                .any(|ability| text.to_lowercase().contains(&ability.label.to_lowercase()))
    })?;
    Some(format!(
        "Line {number} tells of a change to the abilities, which was not worked in. Check them."
    ))
}
