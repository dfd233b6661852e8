//! Parts of sentences.

use std::fmt::Display;

pub fn join<T: Display>(parts: impl IntoIterator<Item = T>, separator: &str) -> String {
    let parts: Vec<String> = parts.into_iter().map(|part| part.to_string()).collect();
    parts.join(separator)
}

pub const LONGEST_LIST: usize = 24;

/// Joins parts as `a, b and c`, with any last word. A very long list is cut short and says so.
pub fn listed<T: Display>(parts: impl IntoIterator<Item = T>, last_word: &str) -> String {
    let mut parts: Vec<String> = parts.into_iter().map(|part| part.to_string()).collect();
    if parts.len() > LONGEST_LIST {
        let more = parts.drain(LONGEST_LIST - 1..).count();
        parts.push(format!("{more} more"));
    }
    match parts.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => parts.concat(),
    }
}

/// A count with its noun: `1 row`, `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    match chars.next() {
        Some(first) => first.to_uppercase().chain(chars).collect(),
        None => String::new(),
    }
}

/// A noun with its article: `a box`, `an urn`.
pub fn with_article(noun: &str) -> String {
    let lower = noun.to_lowercase();
    let sounds_like_you = ["uni", "use", "eu"]
        .iter()
        .any(|start| lower.starts_with(start));
    let is_vowel = lower.starts_with(['a', 'e', 'i', 'o', 'u']) && !sounds_like_you;
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}
