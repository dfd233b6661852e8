//! What `KEY=VALUE` did, as sentences.

use crate::rules::Input;
use crate::text::{clip, listed, with_article};

/// The values of one key before and after an edit, in words. No value is an empty string.
pub struct KeyEdit {
    label: String,
    before: String,
    after: String,
}

impl KeyEdit {
    pub fn new(key: &str, before: &str, after: &str) -> Self {
        Self {
            label: key.replace('_', " "),
            before: shown(before),
            after: shown(after),
        }
    }

    /// Makes an edit that has the form's label, if the key names a stat or a field.
    pub fn labelled(input: Option<&Input>, key: &str, before: &str, after: &str) -> Self {
        let Some(input) = input else {
            return Self::new(key, before, after);
        };
        let signed = |value: &str| {
            let is_bonus = input.is_signed && value.starts_with(|c: char| c.is_ascii_digit());
            format!("{}{value}", if is_bonus { "+" } else { "" })
        };
        Self {
            label: in_a_sentence(&input.label),
            ..Self::new(key, &signed(before), &signed(after))
        }
    }

    /// The key and its new value, such as `level 3`, or `None` if the key was cleared.
    pub fn result(&self) -> Option<String> {
        let Self { label, after, .. } = self;
        match (label.as_str(), after.as_str()) {
            (_, "") => None,
            (_, "true") => Some(label.clone()),
            ("like", kind) => Some(format!("the rules of {}", with_article(kind))),
            _ => Some(format!("{label} {after}")),
        }
    }
}

/// A sentence for what was given a value, one for what changed, one for what was cleared, and one
/// for a new name. `whom` has the old name.
pub fn in_words(edits: &[KeyEdit], whom: &str) -> String {
    let (mut set, mut changed, mut cleared) = (Vec::new(), Vec::new(), Vec::new());
    let mut renamed = None;
    for KeyEdit {
        label,
        before,
        after,
    } in edits
    {
        if label == "name" && before != after {
            renamed = Some(format!("Renamed {whom} to {after}."));
        } else if ["true", "false"].contains(&after.as_str()) && before != after {
            set.push(format!(
                "{label} to {}",
                if after == "true" { "yes" } else { "no" }
            ));
        } else if after.is_empty() {
            cleared.push(label.clone());
        } else if before.is_empty() || before == after {
            set.push(format!("{label} to {after}"));
        } else {
            changed.push(format!("{label} {before} → {after}"));
        }
    }
    let mut sentences = Vec::new();
    for (verb, parts) in [("Set", set), ("Changed", changed), ("Cleared", cleared)] {
        if !parts.is_empty() {
            sentences.push(format!("{verb} {} for {whom}.", listed(parts, "and")));
        }
    }
    sentences.extend(renamed);
    sentences.join(" ")
}

/// `Holds, lb` as `holds (lb)`. An abbreviation keeps its capitals.
fn in_a_sentence(label: &str) -> String {
    let is_abbreviation = label.chars().nth(1).is_some_and(char::is_uppercase);
    let label = if is_abbreviation {
        label.to_string()
    } else {
        label.to_lowercase()
    };
    match label.split_once(", ") {
        Some((noun, unit)) => format!("{noun} ({unit})"),
        None => label,
    }
}

/// Quotes a value whose punctuation would run into the sentence around it.
fn shown(value: &str) -> String {
    let value = clip(&value.replace('\n', " / "), 60);
    if value.contains(", ") || value.ends_with('.') {
        format!("“{value}”")
    } else {
        value
    }
}
