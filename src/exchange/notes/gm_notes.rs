//! What a line of notes says in brackets for the GM alone, as the GM's own export does:
//! `Ring (GM: cursed)`. It is taken out before the line is read, so that it reaches no note and no
//! report.

use std::collections::BTreeMap;

const MARK: &str = "GM: ";

/// Returns the text without the GM's notes, and those notes by line number.
pub fn take_out(text: &str) -> (String, BTreeMap<usize, String>) {
    let mut open_text = String::new();
    let mut asides = BTreeMap::new();
    for (index, line) in text.lines().enumerate() {
        match split(line) {
            Some((open, aside)) => {
                open_text += &open;
                asides.insert(index + 1, aside.to_string());
            }
            None => open_text += line,
        }
        open_text.push('\n');
    }
    (open_text, asides)
}

fn split(line: &str) -> Option<(String, &str)> {
    let (before, rest) = line.split_once(MARK)?;
    let (_, in_bracket) = before.rsplit_once('(')?;
    if in_bracket.contains(')') {
        return None;
    }
    // A secret may have brackets of its own, so it runs as far as it could.
    let end = rest.rfind(") (").or_else(|| rest.rfind(')'));
    let (aside, after) = rest.split_at(end.unwrap_or(rest.len()));
    let before = before.trim_end_matches([' ', ',', ';']);
    let open = match before.strip_suffix('(') {
        Some(name) => format!("{}{}", name.trim_end(), after.trim_start_matches(')')),
        None => format!("{before}{after}"),
    };
    Some((open, aside))
}
