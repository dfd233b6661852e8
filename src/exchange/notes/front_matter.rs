//! The `key: value` lines between two rules at the top of a note. They are read as an outline, since
//! every line must keep its number, and people's front matter is often not valid YAML.

use super::note_line::{FRONT_MATTER, MarkdownPart, NoteLine};
use crate::exchange::vocabulary;

/// Returns a part for each outermost key, and how many lines they take with their rules. The library
/// would take any two rules for front matter.
pub fn read(text: &str) -> (Vec<MarkdownPart>, usize) {
    let mut lines = text.lines().map(str::trim_end);
    let opens = lines.next().map(str::trim_start) == Some("---")
        && lines.clone().next().is_some_and(|line| line.contains(':'));
    let Some(length) = lines
        .clone()
        .position(|line| line == "---")
        .filter(|_| opens)
    else {
        return (Vec::new(), 0);
    };
    let mut keys: Vec<Vec<NoteLine>> = Vec::new();
    let mut wrapped = Vec::new();
    for (number, source) in (2..).zip(lines.take(length)) {
        let mut line = without_marks(number, source);
        if line.text.is_empty() || source.trim_start().starts_with('#') {
            continue;
        }
        // A long entry is wrapped onto lines that are set further in.
        if let Some(last) = keys.last_mut().and_then(|lines| lines.last_mut())
            && !last.text.ends_with(':')
            && last.not_gear.is_none()
            && line.indent > last.indent
            && !line.is_bullet
            && !line.text.contains(':')
        {
            last.text = format!("{} {}", last.text, line.text);
            wrapped.push(MarkdownPart::Wrapped(number));
            continue;
        }
        if let Some(lines) = keys.last_mut().filter(|lines| lines.len() > 1)
            && let Some(last) = lines.last_mut().filter(|last| last.not_gear.is_none())
            && let Some(name) = name_of_entry(last, &line)
        {
            (last.text, last.is_bullet) = (name, true);
            wrapped.push(MarkdownPart::Wrapped(number));
            continue;
        }
        // A key for gear may stand under one that holds the whole character.
        let opens_gear = !line.is_bullet
            && (line.text.strip_suffix(':').is_some_and(is_of_gear)
                || line.text.starts_with("trinket: "));
        let is_under = |lines: &&mut Vec<NoteLine>| {
            (line.indent > lines[0].indent || line.is_bullet && line.indent == lines[0].indent)
                && !(opens_gear
                    && lines[0].not_gear.is_some()
                    && !vocabulary::is_bare_heading(&lines[0].text))
        };
        match keys.last_mut().filter(is_under) {
            Some(lines) => {
                line.not_gear = lines[0].not_gear;
                lines.push(line);
            }
            None => {
                let is_gear = is_of_gear(line.text.split(':').next().unwrap_or_default())
                    && (line.indent == 0 || opens_gear);
                // A coin's name may be a key too, which the catalogue can tell.
                let may_be_coins = line
                    .text
                    .split_once(':')
                    .is_some_and(|(_, value)| value.trim().parse::<u64>().is_ok());
                line.not_gear = (!is_gear && !may_be_coins).then_some(FRONT_MATTER);
                keys.push(vec![line]);
            }
        }
    }
    (
        keys.into_iter()
            .map(MarkdownPart::Lines)
            .chain(wrapped)
            .collect(),
        length + 2,
    )
}

/// An entry may begin with a key of its own, a slot, or what it is based on. Then the `next` line
/// has its name.
fn name_of_entry(entry: &NoteLine, next: &NoteLine) -> Option<String> {
    let ("title" | "name" | "item", name) = next.text.split_once(": ")? else {
        return None;
    };
    if next.is_bullet || next.indent <= entry.indent {
        return None;
    }
    let name = name.replace("-plus-", " +").replace("+ ", "+");
    Some(match entry.is_bullet && !entry.text.contains(':') {
        true => format!("{name} (counts as {})", entry.text),
        false => name,
    })
}

fn is_of_gear(key: &str) -> bool {
    let key = key.replace('_', " ");
    key == "trinket"
        || (vocabulary::is_group(&key) && vocabulary::speaks_of_gear(&key) && key != "tools")
}

fn without_marks(number: usize, source: &str) -> NoteLine {
    let text = source.trim_start();
    let entry = text.strip_prefix("- ");
    let bare = entry.map_or(text, |entry| {
        entry
            .trim_start_matches("name:")
            .trim_start_matches("item:")
            .trim_start_matches("extends:")
            .trim_start_matches("title:")
    });
    NoteLine {
        indent: source.len() - text.len(),
        is_bullet: entry.is_some(),
        ..NoteLine::plain(
            number,
            bare.replace(['"', '[', ']'], "")
                .trim()
                .trim_matches('\'')
                .to_string(),
        )
    }
}
