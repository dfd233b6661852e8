//! Cuts a line of a list into entries, at commas, semicolons and bullets.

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

pub fn entries(line: &str) -> Vec<String> {
    cuts(without_bullet(line))
        .into_iter()
        .map(tidy)
        .filter(|entry| entry.chars().any(|c| !c.is_ascii_punctuation()))
        .collect()
}

/// Where the entry that is still being typed begins.
pub fn last_entry(line: &str) -> usize {
    line.len() - cuts(line).last().map_or(0, |last| last.trim_start().len())
}

pub fn has_bullet(line: &str) -> bool {
    line.trim_start().starts_with('•') || without_bullet(line).len() < line.trim().len()
}

fn without_bullet(line: &str) -> &str {
    let line = line.trim().trim_start_matches('\u{feff}');
    // A dash against a digit is a minus sign, which is refused later.
    let dashed = line
        .strip_prefix(['-', '–', '—', '+'])
        .filter(|rest| !rest.starts_with(char::is_numeric));
    let line = dashed
        .unwrap_or(line)
        .trim_start_matches(['*', '◦', '▪', '‣', '>', '☐'])
        .trim_start();
    let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let unnumbered = [". ", ") "]
        .iter()
        .find_map(|mark| numbered.strip_prefix(mark))
        .filter(|_| numbered.len() < line.len());
    let line = unnumbered.unwrap_or(line);
    ["[ ]", "[x]", "[X]"]
        .iter()
        .find_map(|tick| line.strip_prefix(tick))
        .unwrap_or(line)
}

/// A comma does not cut inside brackets or inside a number.
fn cuts(line: &str) -> Vec<&str> {
    let brackets_close = line.matches('(').count() == line.matches(')').count();
    let mut parts = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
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
    let digits = before
        .bytes()
        .rev()
        .take(20)
        .take_while(u8::is_ascii_digit)
        .count();
    digits > 0
        && after.starts_with(|c: char| c.is_ascii_digit())
        && !before[..before.len() - digits].ends_with(['x', 'X', '×', '+'])
}

pub fn is_heading(label: &str) -> bool {
    HEADINGS.contains(&label.trim_start_matches(['#', ' ']).to_lowercase().as_str())
}

fn tidy(entry: &str) -> String {
    let entry = crate::text::join(entry.replace("**", "").split_whitespace(), " ");
    let entry = match entry.split_once(':') {
        Some((label, rest)) if is_heading(label) => rest,
        None if entry.starts_with('#') && is_heading(&entry) => "",
        _ => &entry,
    };
    let entry = entry.trim();
    let entry = ["and ", "And ", "& ", "plus "]
        .iter()
        .find_map(|word| entry.strip_prefix(word))
        .unwrap_or(entry);
    let unstopped = entry
        .strip_suffix('.')
        .filter(|rest| !rest.ends_with('.'))
        .unwrap_or(entry);
    unstopped.trim_end_matches([':', ' ']).to_string()
}
