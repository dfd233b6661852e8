//! A container with its contents: where an entry may divide into the two, and whether it does.

use super::affixes::{split_in_any_case, strip_any_suffix};
use super::entry::ListEntry;
use super::numerals::starts_with_count;
use super::stack::read_stack;
use crate::model::Item;
use crate::notation::split_number;
use crate::parse::arrival::Arrival;
use crate::parse::setting::Setting;
use crate::rules::Rules;
use crate::text::same_name;

/// How surely the words between a container and its contents mean just that.
#[derive(Clone, Copy, PartialEq)]
enum Joint {
    Sure,
    /// Some of the contents must be known too, since a "chest of drawers" is one thing.
    Doubtful,
    /// Brackets are doubtful too, and what is in them may be a price.
    Brackets,
}

/// Words that follow the container, in the order that they are tried.
const AFTER_CONTAINER: [(&str, Joint); 8] = [
    (" with ", Joint::Sure),
    (" containing ", Joint::Sure),
    (" holding ", Joint::Sure),
    (" w/ ", Joint::Sure),
    (": ", Joint::Sure),
    (" - ", Joint::Doubtful),
    (" – ", Joint::Doubtful),
    (" of ", Joint::Doubtful),
];

/// Words that follow the contents.
const AFTER_CONTENTS: [&str; 2] = [" in a ", " in an "];

/// One way to divide an entry into a container and its contents. Neither side has been read yet.
pub struct Parting<'a> {
    container: &'a str,
    pub contents: &'a str,
    joint: Joint,
}

/// Every way to divide `text`, in the order to try them: `box (cord, 6 apples)`,
/// `box with 20 nails`, `20 nails in a box`.
pub fn divisions(text: &str) -> Vec<Parting<'_>> {
    let mut divisions = Vec::new();
    if let Some(open) = text.strip_suffix(')')
        && let Some((container, contents)) = open.split_once('(')
    {
        divisions.push(Parting::new(container, contents, Joint::Brackets));
    }
    for (words, joint) in AFTER_CONTAINER {
        // In `box of holding`, the word is part of the name.
        if let Some((container, contents)) = split_in_any_case(text, words)
            && !container.ends_with(" of")
        {
            divisions.push(Parting::new(container, contents, joint));
        }
    }
    for words in AFTER_CONTENTS {
        if let Some((contents, container)) = split_in_any_case(text, words) {
            divisions.push(Parting::new(container, contents, Joint::Sure));
        }
    }
    divisions
}

impl<'a> Parting<'a> {
    fn new(container: &'a str, mut contents: &'a str, joint: Joint) -> Self {
        if let Some(open) = contents.strip_prefix('(')
            && let Some(inside) = open.strip_suffix(')')
        {
            contents = inside;
        }
        contents = without_verb_of_holding(contents);
        // The contents are those of each container, whether or not that is said.
        contents =
            strip_any_suffix(contents, &[" in each", " each", " apiece"]).unwrap_or(contents);
        Self {
            container,
            contents,
            joint,
        }
    }

    /// Reads the container's side, or returns `None` if it names no container.
    pub fn read_container(&self, rules: &Rules, keys: &[Setting]) -> Option<Item> {
        container_named(rules, keys, self.container)
            .or_else(|| container_named(rules, keys, &self.named_for_contents()))
    }

    /// A "case" is whichever case holds such things: `2 cases with 9 pens` are `2 pens cases`.
    fn named_for_contents(&self) -> String {
        let things = self.contents.split_whitespace().last().unwrap_or_default();
        if let Some((count, noun)) = self.container.trim().rsplit_once(' ')
            && starts_with_count(&format!("{count} "))
        {
            return format!("{count} {things} {noun}");
        }
        format!("{things} {}", self.container)
    }

    /// Whether this division is what was meant, now that both sides have been read.
    pub fn is_meant(&self, rules: &Rules, container: &Item, inside: &[Item]) -> bool {
        // `box (3)` is a count.
        let is_number = split_number(self.contents).is_some_and(|(_, rest)| rest.is_empty());
        if is_number {
            return false;
        }
        let is_recognised = inside.is_empty() || inside.iter().any(|item| item.link().is_some());
        match self.joint {
            Joint::Sure => true,
            Joint::Doubtful => is_recognised,
            Joint::Brackets => is_recognised && !self.is_price_of(rules, container),
        }
    }

    /// A container with its own price in brackets is a line from a price list.
    fn is_price_of(&self, rules: &Rules, container: &Item) -> bool {
        let Some(sum) = rules.set.coinage.value_of(self.contents) else {
            return false;
        };
        rules.describe(container, |load| load.worth(0)) == Ok(Some(sum))
    }
}

/// The list of `includes a hat` or `Contents: a hat`.
pub fn without_verb_of_holding(contents: &str) -> &str {
    const VERBS: [&str; 5] = [
        "includes",
        "including",
        "contains",
        "containing",
        "contents",
    ];
    match contents.split_once(' ') {
        Some((first, rest))
            if VERBS
                .iter()
                .any(|verb| same_name(verb, first.trim_end_matches(':'))) =>
        {
            rest
        }
        _ => contents,
    }
}

fn container_named(rules: &Rules, keys: &[Setting], text: &str) -> Option<Item> {
    let item = read_stack(rules, keys, text).ok()?;
    if is_container(rules, &item) {
        Some(item)
    } else {
        None
    }
}

pub fn is_container(rules: &Rules, item: &Item) -> bool {
    rules.is_container(item) == Ok(true)
}

/// An arrival has one level of contents, so what inner containers hold is set beside them.
pub fn flattened(entries: Vec<ListEntry>) -> Vec<Item> {
    let mut items = Vec::new();
    for entry in entries {
        let Arrival { item, inside } = entry.arrival;
        let containers = item.count;
        items.push(item);
        for mut inner in inside {
            inner.count = inner.count.saturating_mul(containers);
            items.push(inner);
        }
    }
    items
}
