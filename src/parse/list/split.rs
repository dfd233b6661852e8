//! Cuts a line of a list into entries, at commas, semicolons and bullets.

use super::affixes::strip_any_prefix;
use crate::text::join;

/// Labels that head a part of a list, and are not gear.
const HEADINGS: [&str; 14] = [
    "equipment",
    "gear",
    "inventory",
    "items",
    "weapons",
    "armour",
    "armor",
    "treasure",
    "loot",
    "money",
    "coins",
    "misc",
    "other",
    "supplies",
];

/// The entries of one line. Punctuation alone is not an entry.
pub fn entries(line: &str) -> Vec<String> {
    cuts(without_bullet(line))
        .into_iter()
        .map(tidy)
        .filter(|entry| entry.chars().any(|c| !c.is_ascii_punctuation()))
        .collect()
}

/// The parts of a remark, between its commas.
pub fn parts_of(remark: &str) -> Vec<&str> {
    let parts = cuts(remark).into_iter().map(str::trim);
    parts.filter(|part| !part.is_empty()).collect()
}

/// Where the entry that is still being typed begins.
pub fn last_entry(line: &str) -> usize {
    let last = cuts(line).pop().unwrap_or_default();
    line.len() - last.trim_start().len()
}

pub fn has_bullet(line: &str) -> bool {
    line.trim_start().starts_with('•') || without_bullet(line).len() < line.trim().len()
}

/// Takes off a dash or a bullet, then a number such as `1.`, and then a tick box.
pub fn without_bullet(line: &str) -> &str {
    let mut line = line.trim().trim_start_matches('\u{feff}');
    // A dash against a digit is a minus sign, which is refused later.
    if let Some(rest) = line.strip_prefix(['-', '–', '—', '+'])
        && !rest.starts_with(char::is_numeric)
    {
        line = rest;
    }
    line = line
        .trim_start_matches(['*', '◦', '▪', '‣', '>', '☐'])
        .trim_start();

    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.len() < line.len()
        && let Some(rest) = strip_any_prefix(after_digits, &[". ", ") "])
    {
        line = rest;
    }
    strip_any_prefix(line, &["[ ]", "[x]", "[X]"]).unwrap_or(line)
}

/// A comma does not cut inside brackets or inside a number.
fn cuts(line: &str) -> Vec<&str> {
    // A bracket that is never closed must not swallow the rest of the line.
    let brackets_close = line.matches('(').count() == line.matches(')').count();
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0_usize;
    for (at, c) in line.char_indices() {
        match c {
            '(' if brackets_close => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            ',' if is_in_number(&line[..at], &line[at + 1..]) => {}
            ',' | ';' | '•' | '·' | '，' | '、' if depth == 0 => {
                parts.push(&line[start..at]);
                start = at + c.len_utf8();
            }
            _ => {}
        }
    }
    parts.push(&line[start..]);
    parts
}

/// `1,200` is a number, and `apple x3,100 gold` is not.
fn is_in_number(before: &str, after: &str) -> bool {
    const LONGEST: usize = 20;
    let backwards = before.bytes().rev().take(LONGEST);
    let digits = backwards.take_while(u8::is_ascii_digit).count();
    let before_digits = &before[..before.len() - digits];
    digits > 0
        && after.starts_with(|c: char| c.is_ascii_digit())
        && !before_digits.ends_with(['x', 'X', '×', '+'])
}

pub fn is_heading(label: &str) -> bool {
    let word = label.trim_start_matches(['#', ' ']).to_lowercase();
    HEADINGS.contains(&word.as_str())
}

/// An entry without the prose and markup around it: `**Gear:** and a hat.` is `a hat`.
fn tidy(entry: &str) -> String {
    let spaced = join(entry.replace("**", "").split_whitespace(), " ");
    let mut entry = match spaced.split_once(':') {
        Some((label, rest)) if is_heading(label) => rest.trim(),
        None if spaced.starts_with('#') && is_heading(&spaced) => "",
        _ => &spaced,
    };
    entry = strip_any_prefix(entry, &["and ", "And ", "& ", "plus "]).unwrap_or(entry);
    // A full stop goes, and an ellipsis stays.
    if let Some(rest) = entry.strip_suffix('.')
        && !rest.ends_with('.')
    {
        entry = rest;
    }
    entry.trim_end_matches([':', ' ']).to_string()
}
