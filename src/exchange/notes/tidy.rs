//! Other programs' markup and typists' habits, rewritten as Markdown. Every line keeps its number.

use super::heading::is_like_a_name;
use crate::exchange::vocabulary;
use crate::parse::list::{has_bullet, without_bullet};
use crate::text::{join, same_name};

/// A forum's tags that only style their text.
const STYLE_TAGS: [&str; 10] = [
    "b", "i", "u", "list", "color", "size", "font", "center", "spoiler", "code",
];

pub fn as_markdown(text: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(tidy_line).collect();
    unquote_lists(&mut lines);
    unquote_gear(&mut lines);
    mark_numbered_slots(&mut lines);
    mark_places_on_the_body(&mut lines);
    lines.join("\n")
}

/// In Org mode, stars begin a heading.
pub fn with_org_headings(text: &str) -> String {
    let lines = text.lines().map(|line| {
        let title = line.trim_start_matches('*');
        match title.starts_with(' ') {
            true => "#".repeat(line.len() - title.len()) + title,
            false => line.to_string(),
        }
    });
    join(lines, "\n")
}

fn tidy_line(line: &str) -> String {
    // Homebrewery puts its boxes in double braces.
    if line.starts_with("{{") || line.starts_with("}}") {
        return String::new();
    }
    // Org mode has its own rules in a table, and the table's formulas under it.
    if line.trim_start().starts_with("#+") {
        return String::new();
    }
    if line.trim_start().starts_with("|-") && line.chars().all(|c| "|-+ ".contains(c)) {
        return line.replace('+', "|");
    }
    if let Some(title) = between_rules(line) {
        return format!("## {title}");
    }
    let line = with_full_names_in_links(&without_forum_tags(without_named_emoji(line)));
    let line = line
        .replace(" [[]]", "")
        .replace(" :: ", ": ")
        .replace(":: ", ": ");
    let line = with_colon_after_bold_label(&line.replace(" w/ ", " with "));
    with_holder_named(&without_leaders(&with_tags_in_brackets(&line)))
}

/// The title of `== Gear ==` or `----- GEAR -----`.
fn between_rules(line: &str) -> Option<&str> {
    let line = line.trim();
    let mark = ['=', '-'].into_iter().find(|mark| {
        let pair = mark.to_string().repeat(2);
        line.starts_with(&pair) && line.ends_with(&pair)
    })?;
    let title = line.trim_matches([mark, ' ']);
    (title.contains(char::is_alphabetic) && !title.contains('|')).then_some(title)
}

/// A vault's tags at the end of an entry are remarks, and its field for the item is only the name:
/// `- [item: Hat] #worn`.
fn with_tags_in_brackets(line: &str) -> String {
    if !has_bullet(line) {
        return line.to_string();
    }
    let line = match line.split_once("[item: ") {
        Some((bullet, rest)) => format!("{bullet}{}", rest.replacen(']', "", 1)),
        None => line.to_string(),
    };
    let mut words: Vec<&str> = line.trim_end().split(' ').collect();
    let is_a_tag = |word: &&&str| {
        word.strip_prefix('#')
            .is_some_and(|tag| tag.starts_with(char::is_lowercase))
    };
    let count = words.iter().rev().take_while(is_a_tag).count();
    let tags = words.split_off(words.len() - count);
    match count == 0 || without_bullet(line.trim()).starts_with('#') {
        true => line.clone(),
        false => format!(
            "{} ({})",
            words.join(" "),
            join(tags.iter().map(|tag| &tag[1..]), ", ")
        ),
    }
}

/// A chat writes a picture by its name, as in `:moneybag:`.
fn without_named_emoji(line: &str) -> &str {
    match line
        .strip_prefix(':')
        .and_then(|rest| rest.split_once(": "))
    {
        Some((name, rest)) if !name.contains(' ') => rest,
        _ => line,
    }
}

fn without_forum_tags(line: &str) -> String {
    if let Some(title) = line.trim().strip_prefix("[spoiler=") {
        return format!("## {}", title.trim_end_matches(']').trim_matches('"'));
    }
    let mut pieces = line.split('[');
    let mut plain = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let (tag, rest) = piece.split_once(']').unwrap_or_default();
        let name = tag.trim_start_matches('/').split('=').next();
        // A lone `[i]` may be someone's own mark.
        let is_a_tag = name.is_some_and(|name| {
            STYLE_TAGS.contains(&name) && (name.len() > 1 || line.contains(&format!("[/{name}]")))
        });
        plain += &match tag {
            "*" => format!("- {rest}"),
            _ if is_a_tag && !rest.starts_with('(') => rest.to_string(),
            _ => format!("[{piece}"),
        };
    }
    plain
}

/// `[[Hat of wonder|Hat]]` only shows a short name for the first.
fn with_full_names_in_links(line: &str) -> String {
    let full = || {
        let (target, shown) = line
            .split_once("[[")?
            .1
            .split_once("]]")?
            .0
            .split_once('|')?;
        let name = target.rsplit('/').next()?;
        name.starts_with(&format!("{shown} of "))
            .then(|| line.replace(&format!("{target}|{shown}"), name))
    };
    full().unwrap_or_else(|| line.to_string())
}

/// A stat block sets a label in bold, and gives it no colon.
fn with_colon_after_bold_label(line: &str) -> String {
    match line
        .strip_prefix("**")
        .and_then(|rest| rest.split_once("** "))
    {
        Some((label, rest))
            if vocabulary::is_group(label)
                && !label.ends_with(':')
                && rest.starts_with(|c: char| c.is_alphanumeric() || "*+[".contains(c)) =>
        {
            format!("**{label}:** {rest}")
        }
        _ => line.to_string(),
    }
}

/// `Hat ..... 1 lb ..... 2 gold` is `Hat (1 lb, 2 gold)`.
fn without_leaders(line: &str) -> String {
    const LEADER: &str = "....";
    let cells = line.split(LEADER).map(|cell| cell.trim_matches(['.', ' ']));
    let cells: Vec<&str> = cells.filter(|cell| !["", "-"].contains(cell)).collect();
    match &cells[..] {
        [name, count]
            if count.starts_with(char::is_numeric) && !count.contains(char::is_alphabetic) =>
        {
            format!("{name}: {count}")
        }
        [name, figures @ ..]
            if figures
                .first()
                .is_some_and(|one| one.starts_with(char::is_numeric)) =>
        {
            format!("{name} ({})", join(figures, ", "))
        }
        [label, value]
            if label.split(' ').count() <= 2
                && !line.contains('|')
                && !label.contains(':')
                && value.starts_with(char::is_uppercase) =>
        {
            format!("{label}: {value}")
        }
        _ => line.to_string(),
    }
}

/// In a party's list, `Hat → **Ada**` says who took it. A name that is not set off may be a thing's.
fn with_holder_named(line: &str) -> String {
    let Some((thing, name)) = line.rsplit_once(" → ").or_else(|| line.rsplit_once(" -> ")) else {
        return line.to_string();
    };
    let is_set_off = name.starts_with(['*', '_', '[']);
    let name = name.trim_matches(['*', '_', '[', ']', ' ']);
    let is_a_name = is_set_off
        && is_like_a_name(name)
        && name
            .chars()
            .all(|c| c.is_alphabetic() || " '’-".contains(c))
        && vocabulary::is_like_a_person(name)
        && !vocabulary::is_a_quality(name);
    match is_a_name {
        true => format!("{thing} (held by {name})"),
        false => line.to_string(),
    }
}

/// A chat has no lists, so there the lines under a label are set as a quotation.
fn unquote_lists(lines: &mut [String]) {
    const MOST_WORDS: usize = 10;
    for label in 0..lines.len() {
        if !lines[label]
            .trim_end_matches(['*', '_', ' '])
            .ends_with(':')
            || lines[label].starts_with('>')
        {
            continue;
        }
        let under = &mut lines[label + 1..];
        let count = under
            .iter()
            .take_while(|line| line.starts_with("> "))
            .count();
        if under[..count]
            .iter()
            .all(|line| line.split(' ').count() <= MOST_WORDS)
        {
            for line in &mut under[..count] {
                line.replace_range(..1, "-");
            }
        }
    }
}

/// A callout whose title speaks of gear is a list in a box, and no quotation. Nor is a stat block's
/// line for gear.
fn unquote_gear(lines: &mut [String]) {
    let mut is_in_callout = false;
    for line in lines {
        let Some(quoted) = line.strip_prefix('>') else {
            is_in_callout = false;
            continue;
        };
        let quoted = quoted.strip_prefix(' ').unwrap_or(quoted);
        let title = quoted
            .strip_prefix("[!")
            .and_then(|rest| rest.split_once(']'));
        let label = quoted
            .strip_prefix("**")
            .and_then(|rest| rest.trim_start_matches('*').split_once("**"));
        if let Some((_, title)) = title {
            let title = title.trim_matches(['-', '+', ' ']);
            is_in_callout = vocabulary::is_group(title) && vocabulary::speaks_of_gear(title);
            if is_in_callout {
                *line = format!("{title}:");
            }
        } else if is_in_callout {
            *line = quoted.to_string();
        } else if let Some((label, things)) =
            label.filter(|(label, things)| vocabulary::is_group(label) && things.contains(','))
        {
            *line = format!(
                "{}: {}",
                label.trim_end_matches(['.', ':']),
                things.trim_start_matches(['*', ':', ' '])
            );
        }
    }
}

/// Numbers that go up in ones from 1 are those of slots, and are not counts.
fn mark_numbered_slots(lines: &mut [String]) {
    const LEAST: usize = 5;
    let has_number =
        |line: &str, number: usize| line.split_whitespace().next() == Some(&number.to_string());
    let mut start = 0;
    while start < lines.len() {
        let numbered = lines[start..].iter().zip(1..);
        let count = numbered
            .take_while(|(line, number)| has_number(line, *number))
            .count();
        for (line, number) in lines[start..start + count]
            .iter_mut()
            .zip(1..)
            .filter(|_| count >= LEAST)
        {
            let rest = line.trim().trim_start_matches(char::is_numeric);
            *line = format!("{number}. {}", rest.trim());
        }
        start += count.max(1);
    }
}

/// Lines such as `Head - hat` and `Feet: clogs` say what is worn, where several stand together.
/// Alone, `Chest: ...` or `Belt - ...` may be a thing.
fn mark_places_on_the_body(lines: &mut [String]) {
    const LEAST: usize = 4;
    const NAMED_FOR_THINGS: &str = "armor armour shield weapon ring amulet cloak boots gloves helm";
    fn label_and_thing(line: &str) -> Option<(&str, &str)> {
        let text = without_bullet(line.trim());
        let (label, thing) = text.split_once(':').or_else(|| text.split_once(" -"))?;
        Some((
            label.trim_matches(['*', ' ']),
            thing.trim_matches(['*', ' ']),
        ))
    }
    let is_a_place = |label: &str| {
        vocabulary::is_slot(label)
            || NAMED_FOR_THINGS
                .split(' ')
                .any(|word| same_name(word, label))
    };
    for run in lines.split_mut(|line| label_and_thing(line).is_none()) {
        let labels = || run.iter().filter_map(|line| Some(label_and_thing(line)?.0));
        if labels().filter(|label| is_a_place(label)).count() < LEAST
            || labels().filter(|label| vocabulary::is_slot(label)).count() < LEAST / 2
        {
            continue;
        }
        for line in run {
            if let Some((_, thing)) = label_and_thing(line).filter(|(label, _)| is_a_place(label)) {
                let indent = &line[..line.len() - line.trim_start().len()];
                let thing = if thing.is_empty() { "none" } else { thing };
                *line = format!("{indent}- Worn: {thing}");
            }
        }
    }
}
