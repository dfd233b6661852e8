//! Names and quantities as people write them.

use crate::model::{DAY, HOUR, MINUTE, Num};

/// The number that `text` starts with, and the rest: `1 1/2 lb` is 1.5 and `lb`.
pub fn split_number(text: &str) -> Option<(Num, &str)> {
    const LONGEST: usize = 32;
    let text = text.trim_start();
    let numeric = |(at, c): &(usize, char)| {
        c.is_numeric() || ".,/⁄ ".contains(*c) || (*at == 0 && "-−+".contains(*c))
    };
    let ends: Vec<usize> = text
        .char_indices()
        .take(LONGEST)
        .take_while(numeric)
        .filter(|(_, c)| c.is_numeric())
        .map(|(at, c)| at + c.len_utf8())
        .collect();
    // A run of digits is one number, so a number never ends where another digit follows.
    let ends = ends
        .into_iter()
        .rev()
        .filter(|&end| !text[end..].starts_with(char::is_numeric));
    ends.into_iter()
        .find_map(|end| Some((text[..end].parse().ok()?, text[end..].trim_start())))
}

/// Whether the `mark` at `at` stands between a digit and exactly three more, as in `1 200`.
pub fn parts_thousands(text: &str, at: usize, mark: char) -> bool {
    text[..at].ends_with(|c: char| c.is_ascii_digit())
        && text[at + mark.len_utf8()..]
            .chars()
            .take_while(char::is_ascii_digit)
            .count()
            == 3
}

/// Every number in `text` with the words after it: `3 gold 5 silver`, `1h30m`, `2 days and 3 hours`.
pub fn quantities(text: &str) -> Option<Vec<(Num, String)>> {
    let mut found = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (number, after) = split_number(rest)?;
        let (unit, next) = after.split_at(after.find(char::is_numeric).unwrap_or(after.len()));
        let unit = unit
            .trim_end_matches([' ', ',', '+', '&', '.'])
            .to_lowercase();
        found.push((
            number,
            unit.trim_end_matches(" and")
                .trim_end_matches([' ', ',', '.'])
                .to_string(),
        ));
        rest = next;
    }
    // A bare number means the usual unit only when it stands alone.
    (found.len() == 1 || (found.len() > 1 && found.iter().all(|(_, unit)| !unit.is_empty())))
        .then_some(found)
}

/// Adds up quantities; `unit` gives the size of each unit, or `None` for an unknown one.
pub fn total(text: &str, unit: impl Fn(&str) -> Option<Num>) -> Option<Num> {
    quantities(text)?
        .into_iter()
        .try_fold(Num::ZERO, |sum, (number, name)| {
            sum.plus(number.times(unit(&name)?).ok()?).ok()
        })
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "y" | "on" | "1" | "x" | "✓" | "✔" => Some(true),
        "false" | "no" | "n" | "off" | "0" => Some(false),
        _ => None,
    }
}

/// A name with case, punctuation, spacing, plurals and spelling taken out, so that
/// `Walking-Staves` and `walkingstaff` have the same key.
pub fn key(name: &str) -> String {
    let lower = crate::text::name_key(name)
        .replace('&', " and ")
        .replace("'s", "")
        .replace("’s", "");
    let mut key = String::new();
    let mut after_number = false;
    for word in split_words(&lower) {
        match word {
            "'" | "’" | "′" | "feet" | "foot" if after_number => key += "ft",
            "'" | "’" | "′" | "of" | "the" => {}
            word => key += &singular(word).replace("our", "or").replace("ll", "l"),
        }
        after_number = word.starts_with(|c: char| c.is_ascii_digit());
    }
    key.strip_suffix('e')
        .filter(|short| short.len() >= 2)
        .unwrap_or(&key)
        .to_string()
}

/// Runs of letters, runs of digits, and the marks that change a name's meaning.
fn split_words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest =
            rest.trim_start_matches(|c: char| c.is_whitespace() || "-–_.,:;()[]\"/*".contains(c));
        let first = rest.chars().next()?;
        let alike = |c: char| {
            (c.is_alphabetic() && first.is_alphabetic()) || (c.is_numeric() && first.is_numeric())
        };
        let (word, after) = rest.split_at(
            rest.find(|c| !alike(c))
                .unwrap_or(rest.len())
                .max(first.len_utf8()),
        );
        rest = after;
        Some(word)
    })
}

/// The singular, or near enough: a last `e` is dropped from the whole key anyway.
fn singular(word: &str) -> String {
    #[rustfmt::skip]
    const ENDINGS: [(&str, &str); 13] = [
        ("clothes", "clothing"), ("staves", "staff"), ("knives", "knife"), ("lves", "lf"), ("ieves", "ief"), ("aves", "af"),
        ("ies", "y"), ("ches", "ch"), ("shes", "sh"), ("sses", "ss"), ("xes", "x"), ("ss", "ss"), ("s", ""),
    ];
    let single = ENDINGS
        .iter()
        .find_map(|(plural, single)| Some(format!("{}{single}", word.strip_suffix(plural)?)));
    single
        .filter(|single| single.len() >= 2)
        .unwrap_or_else(|| word.to_string())
}

/// `Hat +1`, `+2 hat` or `Hat (+1)` without its bonus.
pub fn without_bonus(name: &str) -> Option<&str> {
    let is_bonus = |word: &str| {
        word.trim_matches(['(', ')'])
            .strip_prefix(['+', '-'])
            .is_some_and(|digits| digits.len() == 1 && digits.parse::<u8>().is_ok())
    };
    let name = name.trim();
    let last = name
        .rsplit_once(' ')
        .filter(|(_, word)| is_bonus(word))
        .map(|(plain, _)| plain);
    let glued = name
        .rfind('+')
        .filter(|&at| is_bonus(&name[at..]))
        .map(|at| &name[..at]);
    last.or(glued.filter(|plain| !plain.is_empty()))
        .or_else(|| {
            name.split_once(' ')
                .filter(|(word, _)| is_bonus(word))
                .map(|(_, plain)| plain)
        })
}

pub const CLOCK_UNITS: [(&str, u64); 5] = [
    ("second", 1),
    ("minute", MINUTE),
    ("hour", HOUR),
    ("day", DAY),
    ("week", 7 * DAY),
];

/// The length in seconds of a unit that every game has, given in full or cut short.
pub fn clock_unit(word: &str) -> Option<u64> {
    let word = match word {
        "hr" | "hrs" => "hour",
        "wk" | "wks" => "week",
        word => word
            .strip_suffix('s')
            .filter(|single| !single.is_empty())
            .unwrap_or(word),
    };
    CLOCK_UNITS
        .iter()
        .find(|(name, _)| !word.is_empty() && name.starts_with(word))
        .map(|(_, seconds)| *seconds)
}
