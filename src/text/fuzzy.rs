//! Finds what was meant by a name that is misspelt or only begun.

use std::cmp::Reverse;

use nucleo_matcher::chars::normalize;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::names::composed;
use super::phrases::listed;

/// The known name that `typed` is most likely a typo for. Of equals it is the first.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// A comparison takes time by the product of the lengths, and a pasted text may be long.
    const COMPARED_CHARS: usize = 60;
    /// Names that are no more alike than this are different names.
    const UNLIKE: f64 = 0.82;
    let typed = typed.chars().take(COMPARED_CHARS);
    let typed: String = typed.flat_map(char::to_lowercase).collect();
    let mut nearest = None;
    let mut to_beat = UNLIKE;
    for name in known {
        let likeness = strsim::jaro_winkler(&typed, &name.to_lowercase());
        if likeness > to_beat {
            nearest = Some(name);
            to_beat = likeness;
        }
    }
    nearest
}

/// The way out after an unknown name: the nearest one, or else all of them.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(typed, known.iter().copied()) {
        Some(name) => format!("Did you mean `{name}`?"),
        None if known.is_empty() => "There are none.".to_string(),
        None => format!("Choose from {}.", listed(known, "or")),
    }
}

/// The text in small letters and without accents.
fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    composed(text)
        .chars()
        .map(normalize)
        .flat_map(char::to_lowercase)
        .collect()
}

/// Scores texts against what was typed so far.
pub struct Fuzzy {
    pattern: Pattern,
    matcher: Matcher,
    buffer: Vec<char>,
    first_word: String,
}

impl Fuzzy {
    pub fn new(typed: &str) -> Self {
        let pattern = Pattern::new(
            &composed(typed),
            CaseMatching::Ignore,
            Normalization::Smart,
            AtomKind::Fuzzy,
        );
        let first_word = folded(typed.split_whitespace().next().unwrap_or_default());
        let mut config = Config::DEFAULT;
        config.prefer_prefix = true;
        Self {
            pattern,
            matcher: Matcher::new(config),
            buffer: Vec::new(),
            first_word,
        }
    }

    /// Higher is closer; `None` is no match. Scattered letters count only from the start of a
    /// word, so that `ntbk` finds a notebook and `ape` does not find a map case.
    pub fn score(&mut self, text: &str) -> Option<u32> {
        let haystack = Utf32Str::new(text, &mut self.buffer);
        let score = self.pattern.score(haystack, &mut self.matcher)?;
        let text = folded(text);
        let initial = self.first_word.chars().next();
        let mut words = text.split(|c: char| !c.is_alphanumeric());
        let counts =
            text.contains(&self.first_word) || words.any(|word| word.chars().next() == initial);
        counts.then_some(score)
    }

    /// The candidates that match, closest first; ties keep their order.
    pub fn rank<T>(
        &mut self,
        all: impl IntoIterator<Item = T>,
        text: impl Fn(&T) -> String,
    ) -> Vec<T> {
        let mut found = Vec::new();
        for one in all {
            if let Some(score) = self.score(&text(&one)) {
                found.push((score, one));
            }
        }
        found.sort_by_cached_key(|(score, _)| Reverse(*score));
        found.into_iter().map(|(_, one)| one).collect()
    }
}
