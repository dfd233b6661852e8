//! What notes say for the GM alone. It is taken out before they are read, so that it reaches no
//! item's note and no report.
//!
//! | Written as | Becomes |
//! |---|---|
//! | `Ring (GM: cursed)`, `Ring - DM only: cursed`, `Ring %%cursed%%`, or a chat's spoiler | that thing's secret |
//! | a line `Secret: cursed` | the secret of the entry or the heading above it |
//! | what is under a heading, label or callout called `Secrets` or `GM only` | lines that are neither read nor quoted |

use std::collections::BTreeMap;

use crate::exchange::vocabulary::is_bare_heading;
use crate::parse::list::{has_bullet, without_bullet};
use crate::text::plain_words;

/// The GM's own export has this mark, perhaps after other remarks in the same brackets.
const MARK: &str = "GM: ";

#[derive(Default)]
pub struct Sifted {
    /// Every line keeps its number.
    pub open_text: String,
    /// Each thing's secret, by the number of its line.
    pub asides: BTreeMap<usize, String>,
    /// The numbers of the lines that are in sections for the GM.
    pub hidden: Vec<usize>,
}

impl Sifted {
    /// A line may have several secrets. One with more than anyone would write is hidden whole.
    fn add_line(&mut self, number: usize, line: &str) {
        const MOST_SECRETS: usize = 16;
        let mut rest = line.to_string();
        for _ in 0..=MOST_SECRETS {
            let split = as_exported(&rest).or_else(|| between_marks(&rest));
            let Some((open, aside)) = split.or_else(|| after_label(&rest)) else {
                self.open_text += &rest;
                return;
            };
            self.add_aside(number, aside);
            rest = open;
        }
        self.asides.remove(&number);
        self.hidden.push(number);
    }

    fn add_aside(&mut self, number: usize, aside: &str) {
        let all = self.asides.entry(number).or_default();
        *all += if all.is_empty() { "" } else { "; " };
        *all += aside.trim();
    }
}

/// A run of lines for the GM.
#[derive(Clone, Copy)]
enum Section {
    /// It runs to the next heading of this level or a higher one.
    Headed(usize),
    Callout,
    /// Nothing has followed a label on a line of its own yet.
    Label,
    /// A paragraph under a label runs to an empty line.
    Paragraph,
    /// A list under a label runs to the first line that is no part of a list.
    List,
    /// It has the lines that are set in at least this far.
    Nested(usize),
}

impl Section {
    fn opened_by(line: &str) -> Option<Self> {
        if let Some(callout) = line.strip_prefix('>').map(str::trim_start) {
            let (sort, title) = callout.strip_prefix("[!")?.split_once(']')?;
            return (is_for_the_gm(sort) || is_for_the_gm(title)).then_some(Self::Callout);
        }
        if !is_for_the_gm(line) {
            return None;
        }
        let indent = indent_of(line);
        match heading_level(line) {
            Some(level) => Some(Self::Headed(level)),
            // A forum's `[spoiler]` only folds its text away.
            None if line.contains(['|', '[', '<']) || as_a_whole(line).is_some() => None,
            None if is_an_entry(line) => line.contains(':').then_some(Self::Nested(indent + 1)),
            None if indent > 0 => Some(Self::Nested(indent)),
            None if may_be_an_empty_field(line) => Some(Self::List),
            None => Some(Self::Label),
        }
    }

    /// The section as it stands after this line, if the line is in it.
    fn with(self, line: &str) -> Option<Self> {
        let is_empty = line.trim().is_empty();
        let label = line.split(':').next().unwrap_or(line);
        match self {
            Self::Headed(level) => {
                (heading_level(line).is_none_or(|own| own > level)).then_some(self)
            }
            Self::Callout => line.starts_with('>').then_some(self),
            Self::Nested(least) => (is_empty || indent_of(line) >= least).then_some(self),
            Self::Label if is_empty => Some(self),
            _ if is_empty || is_an_entry(line) || indent_of(line) > 0 => Some(Self::List),
            Self::List => None,
            Self::Label | Self::Paragraph => {
                let is_a_heading = heading_level(line).is_some() || is_bare_heading(label);
                (!is_a_heading).then_some(Self::Paragraph)
            }
        }
    }
}

pub fn has_secrets(text: &str) -> bool {
    let sifted = take_out(text);
    !sifted.asides.is_empty() || !sifted.hidden.is_empty()
}

pub fn take_out(text: &str) -> Sifted {
    let mut sifted = Sifted::default();
    let mut section: Option<Section> = None;
    // The last heading, and then each entry that is still open, with its indent and its number.
    let mut above: Vec<(Option<usize>, usize)> = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        section = section.and_then(|open| open.with(line));
        section = section.or_else(|| Section::opened_by(line));
        let indent = Some(indent_of(line));
        if heading_level(line).is_some() {
            above = vec![(None, number)];
        } else if has_bullet(line) {
            above.retain(|(outer, _)| *outer < indent);
        }
        if section.is_some() {
            sifted
                .hidden
                .extend((!line.trim().is_empty()).then_some(number));
        } else if let Some(aside) = as_a_whole(line) {
            match above.last() {
                Some(&(_, thing)) => sifted.add_aside(thing, aside),
                None => sifted.hidden.push(number),
            }
        } else {
            above.extend(has_bullet(line).then_some((indent, number)));
            sifted.add_line(number, line);
        }
        sifted.open_text.push('\n');
    }
    sifted
}

/// The star that opens `**Gear**` is no bullet.
fn is_an_entry(line: &str) -> bool {
    let after_star = line.trim_start().strip_prefix('*');
    let is_stressed = after_star.is_some_and(|rest| !rest.starts_with(' ') && rest.contains('*'));
    has_bullet(line) && !is_stressed
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// A sheet may leave `DM:` or `Secret:` empty, and go on with its other fields.
fn may_be_an_empty_field(label: &str) -> bool {
    let lower = label.to_lowercase();
    let words: Vec<&str> = plain_words(&lower).collect();
    matches!(words[..], ["gm" | "dm" | "secret"] | ["true", _])
}

fn heading_level(line: &str) -> Option<usize> {
    let title = line.trim_start_matches('#');
    (title.starts_with(' ') && title.len() < line.len()).then(|| line.len() - title.len())
}

/// Whether a label says nothing but that what follows is secret. `Secret map` is a thing.
fn is_for_the_gm(label: &str) -> bool {
    const TELLING: [&str; 6] = ["gm", "dm", "secret", "secrets", "spoiler", "spoilers"];
    const BESIDE: [&str; 7] = ["only", "eyes", "note", "notes", "s", "for", "info"];
    let lower = label.to_lowercase();
    let words: Vec<&str> = plain_words(&lower).collect();
    let is_told = |word: &&str| TELLING.contains(word);
    matches!(words[..], ["true", "name" | "value"])
        || (words.iter().any(is_told)
            && words
                .iter()
                .all(|word| is_told(word) || BESIDE.contains(word)))
}

/// What a line says, if all of it is for the GM.
fn as_a_whole(line: &str) -> Option<&str> {
    let (label, words) = without_bullet(line.trim()).split_once(':')?;
    let words = words.trim_matches(['*', '_', ' ']);
    (is_for_the_gm(label) && !label.contains('|') && !words.is_empty()).then_some(words)
}

/// Each of the next three returns the line without its secret, and the secret.
fn as_exported(line: &str) -> Option<(String, &str)> {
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

/// In a table, two bars are an empty cell.
fn between_marks(line: &str) -> Option<(String, &str)> {
    let is_a_row = line.trim_start().starts_with('|') || line.matches('|').count() != 4;
    let marks = if line.contains("%%") || is_a_row {
        "%%"
    } else {
        "||"
    };
    let (before, rest) = line.split_once(marks)?;
    let (aside, after) = rest
        .rsplit_once(marks)
        .filter(|(aside, _)| !aside.trim().is_empty())?;
    Some((format!("{}{after}", before.trim_end()), aside))
}

fn after_label(line: &str) -> Option<(String, &str)> {
    const LONGEST_LABEL: usize = 20;
    /// What may stand before the label, and what then ends the secret.
    const SETTINGS: [(&str, &str); 9] = [
        ("(", ")"),
        ("[", "]"),
        ("<!--", "-->"),
        (" - ", "|"),
        ("–", "|"),
        ("—", "|"),
        (". ", "|"),
        (", ", "|"),
        ("; ", "|"),
    ];
    let starts = SETTINGS.iter().flat_map(|&(start, end)| {
        let places = line.match_indices(start);
        places.map(move |(at, _)| (at, &line[at + start.len()..], end))
    });
    let labelled = starts.filter_map(|(at, rest, end)| {
        let (colon, _) = rest
            .char_indices()
            .take(LONGEST_LABEL)
            .find(|(_, c)| ":-".contains(*c))?;
        let (label, rest) = (&rest[..colon], &rest[colon + 1..]);
        let is_one =
            is_for_the_gm(label) && rest.starts_with([' ', '*']) && !label.contains([')', '|']);
        is_one.then_some((at, rest, end))
    });
    let (at, rest, end) = labelled.min_by_key(|(at, ..)| *at)?;
    let (aside, after) = match end {
        "|" => rest.split_at(rest.find('|').unwrap_or(rest.len())),
        _ => rest.rsplit_once(end).unwrap_or((rest, "")),
    };
    let before = line[..at].trim_end();
    // The secret may have taken the end of a bracket that is still open.
    let is_left_open = before.matches('(').count() > before.matches(')').count()
        && aside.trim_end().ends_with(')');
    match is_left_open {
        true => Some((
            format!("{before}){after}"),
            aside.trim_end().trim_end_matches(')'),
        )),
        false => Some((format!("{before}{after}"), aside)),
    }
}
