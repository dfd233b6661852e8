//! What a heading or a label says of the lines under it.

use super::holders;
use super::phrases::{before_dash, last_bracket};
use crate::exchange::nouns;
use crate::exchange::placing::{self, plain_container};
use crate::exchange::vocabulary::{self, coin_named};
use crate::model::Item;
use crate::parse::list::identify;
use crate::rules::{Load, Role, Rules, names};
use crate::state::State;
use crate::text::{capitalised, plain_words, same_name};

#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    Owner(String),
    /// A name that may be a person's or a place's, and that nobody else would get the gear of.
    Stranger(String),
    Container(String),
    Worn,
    Gear,
    /// Arms or tools, which a sheet may also list as skills.
    Arms,
    Attacks,
    /// Gear that is kept somewhere, and not carried.
    Elsewhere,
    /// It may be the name of whoever has the gear: a person, a beast or the party.
    SomeoneElse,
    /// A record of gear that has come and gone.
    Record,
    /// Nothing under the heading, at any depth, is carried, for this reason.
    NotOwned(&'static str),
    /// Skills with gear, or other creatures.
    Foreign,
    /// The character's own figures.
    Figures,
    OtherMatters,
    /// The heading's lines must show for themselves that they are gear.
    Unknown,
}

/// Whom a heading may name that the party does not have.
#[derive(Clone, Copy, PartialEq)]
pub enum Strangers {
    /// The user has said where the gear goes.
    Nobody,
    /// Only names that are plainly owners: `Ada's gear`, `Bess the pony`.
    Plain,
    /// The heading stands beside those of two members, so any name is a person's.
    People,
    /// Nobody else would get the gear, so any name will do, though it shows no person.
    Any,
}

impl Topic {
    /// `members` are the names of the party, and those that the file's tables give as owners.
    pub fn new(state: &State, members: &[&str], heading: &str, strangers: Strangers) -> Self {
        let heading = heading.trim_matches(|c: char| !c.is_alphanumeric() && c != ')');
        let (subject, is_possessive) = subject_of(heading);
        if let Some(reason) = vocabulary::why_not_owned(heading) {
            return Self::NotOwned(reason);
        }
        let bracket = last_bracket(heading).1;
        let holder = holders::told_by(bracket)
            .or(bracket.strip_suffix(" carrying"))
            .filter(|name| is_like_a_name(name));
        let named = holder.or(owner_after_dash(heading)).unwrap_or(subject);
        if let Some(member) = member_named(members, heading, named) {
            return Self::Owner(member.to_string());
        }
        // `Ada's box` is hers only if she is known, since a kit may be named so too.
        let possessor = heading
            .split_once("'s ")
            .or_else(|| heading.split_once("’s "));
        if let Some((name, holder)) = possessor
            && nouns::names_a_container(holder)
            && let Some(member) = member_named(members, name, name)
        {
            return Self::Owner(member.to_string());
        }
        if let Some(beast) =
            beast_named(state, members, heading).filter(|_| strangers != Strangers::Nobody)
        {
            return Self::Owner(beast);
        }
        let bearer = before_dash(bracket).0.split_once("arried on ");
        if holder.is_some() || bearer.is_some_and(|(_, name)| is_like_a_bearer(state, name)) {
            return Self::SomeoneElse;
        }
        let kind = placing::kind_named(&state.rules.set, subject);
        let is_beast = kind.is_some_and(|kind| kind.role != Role::Person);
        if strangers != Strangers::Nobody && (is_possessive || is_beast) {
            return Self::Owner(subject.to_string());
        }
        let is_a_name = is_like_a_name(subject) && !vocabulary::adds_nothing(subject);
        match Self::by_its_words(state, heading, subject) {
            Self::Unknown if strangers == Strangers::People && is_a_name => {
                Self::Owner(subject.to_string())
            }
            Self::Unknown | Self::Elsewhere if strangers == Strangers::Any && is_a_name => {
                Self::Stranger(subject.to_string())
            }
            Self::Unknown | Self::Gear | Self::Container(_)
                if strangers != Strangers::Nobody && mentions_a_beast(state, heading) =>
            {
                Self::SomeoneElse
            }
            topic => topic,
        }
    }

    fn by_its_words(state: &State, heading: &str, subject: &str) -> Self {
        let speaks_of_gear = vocabulary::speaks_of_gear(heading);
        let is_only_arms = vocabulary::is_only_arms(heading);
        // `Potions (in belt - 6 loops)` has its container in the brackets.
        let place = before_dash(last_bracket(heading).1).0;
        let in_brackets = container_named(&state.rules, place)
            .filter(|_| speaks_of_gear && place.to_lowercase().starts_with("in "));
        let container = container_named(&state.rules, heading).or(in_brackets);
        // What is `stored in` a container is wherever that is.
        let beside_container = container.as_ref().and(heading.strip_prefix(subject));
        let is_only_packed = nouns::could_hold_things(&state.rules, heading)
            && !vocabulary::is_elsewhere(&heading.to_lowercase().replace("stored", ""));
        if vocabulary::is_about_figures(heading) && !speaks_of_gear && container.is_none() {
            Self::Figures
        } else if vocabulary::is_elsewhere(beside_container.unwrap_or(heading))
            && !is_only_packed
            && (speaks_of_gear
                || container.is_some()
                || heading.split(' ').count() <= 3
                || vocabulary::says_elsewhere(heading)
                || vocabulary::says_elsewhere(last_bracket(heading).1))
        {
            Self::Elsewhere
        } else if speaks_of_gear && vocabulary::is_a_record(heading) {
            Self::Record
        } else if (vocabulary::is_working(heading) || vocabulary::is_total(&state.rules, heading))
            && !vocabulary::is_group(heading)
        {
            Self::OtherMatters
        } else if let Some(container) = container {
            Self::Container(container)
        } else if vocabulary::is_worn(subject) {
            Self::Worn
        } else if ((speaks_of_gear || vocabulary::is_group(heading)) && !is_only_arms)
            || coin_named(&state.rules, subject).is_some()
        {
            Self::Gear
        } else if vocabulary::is_about_figures(heading) {
            Self::Figures
        } else if vocabulary::is_foreign(heading) {
            Self::Foreign
        } else if vocabulary::is_about_attacks(heading) {
            Self::Attacks
        } else if vocabulary::is_about_other_matters(heading) {
            Self::OtherMatters
        } else if is_only_arms {
            Self::Arms
        } else {
            Self::Unknown
        }
    }

    pub fn owner(&self) -> Option<&str> {
        match self {
            Self::Owner(name) | Self::Stranger(name) => Some(name),
            _ => None,
        }
    }

    pub fn says_gear(&self) -> bool {
        matches!(self, Self::Container(_) | Self::Worn | Self::Gear)
    }

    pub fn in_words(&self) -> String {
        match self {
            Self::Owner(name) | Self::Stranger(name) => format!("owner: {name}"),
            Self::Container(_) => "a container".to_string(),
            Self::Worn => "equipped".to_string(),
            Self::Gear | Self::Arms => "gear".to_string(),
            Self::Elsewhere => "not carried".to_string(),
            Self::SomeoneElse => "perhaps an owner".to_string(),
            Self::Record => "a record".to_string(),
            Self::NotOwned(reason) => reason.to_string(),
            Self::Attacks | Self::Foreign | Self::Figures | Self::OtherMatters => {
                "not about gear".to_string()
            }
            Self::Unknown => "a heading".to_string(),
        }
    }
}

/// Who or what a heading is about, and whether it is `SUBJECT's gear`.
pub fn subject_of(heading: &str) -> (&str, bool) {
    for mark in ["'s ", "’s ", "' ", "’ "] {
        if let Some((owner, rest)) = heading.split_once(mark)
            && vocabulary::is_group(rest)
        {
            return (owner.trim(), true);
        }
    }
    for verb in [" is carrying", " carries", " has", " is holding"] {
        if let Some(owner) = heading
            .strip_suffix(verb)
            .filter(|owner| is_like_a_name(owner))
        {
            return (owner, true);
        }
    }
    let first_part = heading.split([',', '(', ':', '—', '–']).next();
    (first_part.unwrap_or(heading).trim(), false)
}

/// The `Ada` of `Inventory - Ada`. It may as well be a place or an adventure.
pub fn owner_after_dash(heading: &str) -> Option<&str> {
    let (sort, name) = before_dash(heading);
    let is_a_name = is_like_a_name(name)
        && vocabulary::is_like_a_person(name)
        && !name.contains(char::is_numeric);
    (is_a_name && vocabulary::is_group(sort) && !vocabulary::is_shared(sort)).then_some(name)
}

/// The member that a heading names: in full, by a unique first name, or after `carried by`.
pub fn member_named<'a>(members: &[&'a str], heading: &str, subject: &str) -> Option<&'a str> {
    let lower = heading.to_lowercase();
    let subject = match lower.split_once("carried by ") {
        Some((_, bearer)) => bearer.trim_end_matches(')'),
        None => subject,
    };
    if let Some(member) = members.iter().find(|name| same_name(name, subject)) {
        return Some(member);
    }
    let first_name = subject.split(' ').next()?;
    let mut namesakes = members.iter().filter(|name| {
        let own_first = name.split(' ').next().unwrap_or_default();
        let is_short_for = !name.contains(' ') || !subject.contains(' ');
        is_short_for && own_first.len() > 2 && same_name(own_first, first_name)
    });
    let only = namesakes.next()?;
    namesakes.next().is_none().then_some(only)
}

/// The beast or cart of `On the pony (Bess)` or `In the cart`, by the name that it has or will have.
fn beast_named(state: &State, members: &[&str], heading: &str) -> Option<String> {
    let (place, rest) = heading.split_once(' ')?;
    if !same_name(place, "on") && !same_name(place, "in") {
        return None;
    }
    let parts = rest.split(['(', ',', ')']).map(|part| {
        let part = part.trim();
        ["the ", "my ", "our "]
            .iter()
            .find_map(|word| part.strip_prefix(word))
            .unwrap_or(part)
    });
    let is_a_beast = |part: &&str| {
        placing::kind_named(&state.rules.set, part).is_some_and(|kind| kind.role != Role::Person)
    };
    let (kinds, others): (Vec<&str>, Vec<&str>) = parts.partition(is_a_beast);
    let mut names = others.iter().filter(|part| is_like_a_name(part));
    if let Some(member) = names
        .clone()
        .find_map(|name| member_named(members, name, name))
    {
        return Some(member.to_string());
    }
    let kind = kinds.last()?;
    Some(match names.next() {
        Some(name) => format!("{name} the {}", kind.to_lowercase()),
        None => capitalised(kind),
    })
}

/// The container that a heading names: `Box`, `In the box`, `Box contents (12 lb)`. Several of them
/// are a sort of gear.
pub fn container_named(rules: &Rules, heading: &str) -> Option<String> {
    const AROUND: [&str; 11] = [
        "items", "stored", "in", "inside", "contents", "of", "my", "the", "his", "her", "their",
    ];
    let is_around = |word: &&str| AROUND.iter().any(|known| same_name(known, word));
    let mut words: Vec<&str> = subject_of(heading).0.split(' ').collect();
    let before = words
        .drain(..words.iter().take_while(|word| is_around(word)).count())
        .count();
    words.pop_if(|last| is_around(last));
    let name = words.join(" ");
    let is_one = match plain_container(rules, &name) {
        Some(known) => !name.ends_with('s') || rules.describe(&Item::new(known.name(), 1), is_tack),
        // `Ada's box` is a box.
        None if name.split_once("'s ").is_some_and(|(_, noun)| {
            identify(rules, noun, false).is_some() && plain_container(rules, noun).is_some()
        }) =>
        {
            identify(rules, &name, true).is_none()
        }
        None => {
            let is_one_word = !name.contains(' ')
                && !vocabulary::is_slot(&name)
                && !vocabulary::is_of_a_trade(&name);
            (before > 0 || is_one_word)
                && !name.ends_with('s')
                && nouns::names_a_container(&name)
                && identify(rules, &name, true).is_none()
        }
    };
    (is_one && !vocabulary::is_group(&name)).then_some(name)
}

/// Whether the end of `carried on ...` is a name, and no part of the body or piece of gear.
fn is_like_a_bearer(state: &State, name: &str) -> bool {
    is_like_a_name(name)
        && !vocabulary::is_group(name)
        && !vocabulary::is_slot(name)
        && !nouns::could_hold_things(&state.rules, name)
}

fn mentions_a_beast(state: &State, heading: &str) -> bool {
    let is_a_beast = |word| {
        state
            .rules
            .set
            .kind(word)
            .is_some_and(|kind| kind.role != Role::Person)
    };
    vocabulary::is_about_beasts(heading) || plain_words(&heading.to_lowercase()).any(is_a_beast)
}

pub fn is_like_a_name(text: &str) -> bool {
    const LONGEST: usize = 3;
    let words: Vec<&str> = text.split(' ').collect();
    words.len() <= LONGEST
        && !vocabulary::is_working(text)
        && words
            .iter()
            .all(|word| word.starts_with(char::is_uppercase))
}

/// A beast's bags come in pairs, and are spoken of as one place.
fn is_tack(load: &Load<'_>) -> bool {
    load.is(0, names::TACK) == Ok(true)
}
