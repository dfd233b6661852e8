//! What one line of a sheet says under labels that are known: `STR 16`, `Class: bard`.

use crate::exchange::notes::phrases::pairs_by_strokes;
use crate::model::Num;
use crate::rules::{Input, Rules, names};
use crate::text::{plain_words, same_name};

#[derive(Clone, Copy, PartialEq)]
pub enum Label<'a> {
    Name,
    Race,
    Class,
    Level,
    CurrentHp,
    Stat(&'a str),
    Unknown,
    /// The first heading, or a first line that is a name.
    Title,
    /// A short line with no label, among the first few.
    Opening,
    /// Any other short line or heading with no label.
    Phrase,
    /// Any heading that is not about someone else.
    Heading,
}

pub struct Statement<'a> {
    pub label: Label<'a>,
    pub value: String,
}

/// Each spelling is in small letters, with nothing between its words.
const SPELLINGS: [(Label<'_>, &str); 11] = [
    (Label::Opening, "raceclass classrace raceandclass"),
    (
        Label::Name,
        "name charactername charname fullname character",
    ),
    (
        Label::Race,
        "race species ancestry lineage kindred racespecies speciesrace ancestryheritage charrace characterrace",
    ),
    (
        Label::Class,
        "class classes classname dndclass classlevel classandlevel classlevels classeslevels levelclass characterclass classsubclass charclass",
    ),
    (
        Label::Level,
        "level lvl levels characterlevel totallevel currentlevel charlevel",
    ),
    (
        Label::CurrentHp,
        "currenthp currenthitpoints hpcurrent hitpointscurrent currhp",
    ),
    (
        Label::Stat(names::HP),
        "hp hitpoints health healthpoints hitprotection",
    ),
    (
        Label::Stat(names::MAX_HP),
        "maxhp hpmax maximumhp maxhitpoints maximumhitpoints hitpointmaximum hitpointsmax hitpointsmaximum hitpointmax hpmaximum totalhp",
    ),
    (
        Label::Stat(names::XP),
        "xp exp experience experiencepoints currentxp xpcurrent totalxp",
    ),
    (Label::Stat(names::AC), "ac armorclass armourclass"),
    (Label::Stat(names::MOVE), "speed spd"),
];
/// A line that starts with one of these is still about the character.
const OTHER_LABELS: [&str; 6] = [
    "alignment:",
    "align:",
    "background:",
    "player:",
    "kit:",
    "deity:",
];
const LONGEST_LABEL: usize = 3;
const LONGEST_SUMS: usize = 200;

pub struct Labels<'a> {
    /// Every spelling, with the rules' abilities by name and by label.
    known: Vec<(String, Label<'a>)>,
    pub(super) abilities: Vec<Label<'a>>,
    sub_abilities: Vec<Label<'a>>,
}

/// The other stats that run over the same scores as the abilities do, such as Stamina.
pub fn sub_abilities(rules: &Rules) -> impl Iterator<Item = &Input> {
    rules.set.stats().filter(|stat| {
        rules.set.abilities().all(|one| one.name != stat.name)
            && rules
                .set
                .abilities()
                .any(|one| (one.min, one.max) == (stat.min, stat.max) && one.min > Num::ZERO)
            && stat.name != names::LEVEL
    })
}

pub(super) fn folded(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// A long label is still itself with one letter wrong. With a letter more at its end, it may be another word.
fn is_a_slip_for(written: &str, spelling: &str) -> bool {
    const SHORTEST: usize = 12;
    spelling.len() >= SHORTEST
        && written.len().abs_diff(spelling.len()) <= 1
        && !written.starts_with(spelling)
        && strsim::osa_distance(written, spelling) == 1
}

impl<'a> Labels<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let mut known = Vec::new();
        for (label, spellings) in SPELLINGS {
            known.extend(spellings.split(' ').map(|one| (one.to_string(), label)));
        }
        for stat in rules.set.abilities().chain(sub_abilities(rules)) {
            let label = Label::Stat(&stat.name);
            let short: String = stat.label.chars().take(4).collect();
            known.extend([&stat.name, &stat.label, &short].map(|one| (folded(one), label)));
        }
        let abilities = rules
            .set
            .abilities()
            .map(|stat| Label::Stat(&stat.name))
            .collect();
        let sub_abilities = sub_abilities(rules)
            .map(|stat| Label::Stat(&stat.name))
            .collect();
        Self {
            known,
            abilities,
            sub_abilities,
        }
    }

    /// A bracket after a label may be part of it, as in `HP (max)`, or only repeat it.
    pub(super) fn called(&self, text: &str) -> Option<Label<'a>> {
        const LONGEST: usize = 40;
        let find = |text: &str| {
            let wanted = folded(text);
            self.known
                .iter()
                .find(|(spelling, _)| *spelling == wanted || is_a_slip_for(&wanted, spelling))
                .map(|(_, label)| *label)
        };
        (text.len() <= LONGEST).then(|| find(text).or_else(|| find(text.split_once('(')?.0)))?
    }

    /// `Stats: 8/14/12` has the abilities in the game's own order.
    fn in_order(&self, text: &str) -> Option<Vec<Statement<'a>>> {
        let (label, values) = text.split_once(':')?;
        let values: Vec<&str> = plain_words(values).collect();
        let are_scores = values.len() == self.abilities.len()
            && values.iter().all(|value| value.parse::<u8>().is_ok());
        let statements = self
            .abilities
            .iter()
            .zip(values)
            .map(|(&label, value)| Statement {
                label,
                value: value.to_string(),
            });
        (are_scores && same_name(label.trim(), "stats")).then(|| statements.collect())
    }

    /// `AC/HP: 17 / 49` has its labels first, and then a value for each.
    fn in_pairs(&self, text: &str) -> Option<Vec<Statement<'a>>> {
        let (labels, values) = text.split_once(':')?;
        let pairs = pairs_by_strokes(labels, values)?.into_iter();
        let statements = pairs.map(|(label, value)| {
            Some(Statement {
                label: self.called(label)?,
                value: value.trim().to_string(),
            })
        });
        // `Class/Level: bard 2 / monk 3` has one label.
        statements.collect::<Option<Vec<_>>>().filter(|_| {
            self.called(labels)
                .is_none_or(|label| label == Label::Opening)
        })
    }

    /// `17 + 1 = 18` and `17 -> 18` are both 18.
    fn with_sums_done(&self, text: &str) -> String {
        let mut words: Vec<&str> = Vec::new();
        let mut all = text.split_whitespace().peekable();
        while let Some(word) = all.next() {
            let is_a_label = |at: &usize| {
                let is_a_term = words[..*at]
                    .last()
                    .is_some_and(|sign| ["+", "-"].contains(sign));
                words[*at].ends_with(':') || (self.called(words[*at]).is_some() && !is_a_term)
            };
            let start = (0..words.len()).rfind(is_a_label).map_or(0, |at| at + 1);
            let sum = words[start..].join(" ");
            let gives = ["=>", "->", "→"].contains(&word) || (word == "=" && sum.contains('+'));
            if gives
                && sum.starts_with(char::is_numeric)
                && sum.matches('(').count() == sum.matches(')').count()
                && all
                    .peek()
                    .is_some_and(|next| next.starts_with(char::is_numeric))
            {
                words.truncate(start);
            } else {
                words.push(word);
            }
        }
        words.join(" ")
    }

    pub fn in_line(&self, text: &str) -> Vec<Statement<'a>> {
        if let Some(scores) = self.in_order(text).or_else(|| self.in_pairs(text)) {
            return scores;
        }
        // A stat block has a word before its abilities, and a bar or a dash may stand for a colon.
        let text = match (text.split_once(' '), text.split_once('|')) {
            (Some((word, rest)), _)
                if ["abil", "attrib", "stats"]
                    .iter()
                    .any(|start| folded(word).starts_with(start)) =>
            {
                rest.strip_prefix("scores:")
                    .or(rest.strip_prefix("Scores:"))
                    .unwrap_or(rest)
                    .to_string()
            }
            (Some((label, rest)), None)
                if (rest.starts_with("- ") || rest.starts_with("= "))
                    && self.called(label).is_some() =>
            {
                format!("{label}:{}", &rest[1..])
            }
            (_, Some((label, value))) if self.called(label).is_some() && !value.contains('|') => {
                format!("{}: {value}", label.trim())
            }
            _ => text.to_string(),
        };
        let parts = text.split(['|', '·', '•', ';', '│', '║']);
        let mut statements: Vec<Statement<'a>> =
            parts.flat_map(|part| self.in_part(part)).collect();
        // `HP 30 (currently 12)` and `HP 12, max 30` give both figures.
        if statements.iter().any(|one| {
            matches!(
                one.label,
                Label::Stat(names::HP | names::MAX_HP) | Label::CurrentHp
            )
        }) {
            for part in text.split(['(', ',', ')', '/', '|']).skip(1) {
                let (word, value) = part.trim().split_once([' ', ':']).unwrap_or_default();
                let label = match &*word.to_lowercase() {
                    "current" | "currently" | "now" => Label::CurrentHp,
                    "max" | "maximum" => Label::Stat(names::MAX_HP),
                    _ => continue,
                };
                let value = value.trim().trim_start_matches("at ").to_string();
                statements.push(Statement { label, value });
            }
        }
        // After an ability come its sub-abilities, perhaps in brackets. One of them is called Health.
        if statements
            .first()
            .is_some_and(|first| self.abilities.contains(&first.label))
        {
            let is_sub_ability = |one: &Statement<'a>| self.sub_abilities.contains(&one.label);
            let in_brackets = text
                .split(['(', '/', ',', ')'])
                .skip(1)
                .flat_map(|part| self.in_part(part));
            statements.extend(in_brackets.filter(is_sub_ability));
            statements
                .retain(|one| one.label != Label::Stat(names::HP) || !text.contains("Health"));
        }
        statements
    }

    /// Reads `16 STR` or `18 hit points`, but not `5 hit points of damage`.
    fn after_its_figure(&self, words: &[&str]) -> Option<Statement<'a>> {
        let (number, rest) = words.split_first()?;
        number.replace(',', "").parse::<u32>().ok()?;
        (1..=2).find_map(|length| {
            let (written, after) = rest
                .split_at_checked(length)
                .filter(|(written, _)| written[0].starts_with(char::is_alphabetic))?;
            let label @ Label::Stat(name) = self.called(&written.join(" "))? else {
                return None;
            };
            let ends_there = after
                .first()
                .is_none_or(|next| !next.contains(char::is_alphabetic));
            (name != names::HP || ends_there).then(|| Statement {
                label,
                value: number.to_string(),
            })
        })
    }

    /// A part must start with a label. Another may follow a figure, or have a colon of its own.
    pub(super) fn in_part(&self, text: &str) -> Vec<Statement<'a>> {
        let has_a_result = text.contains(['=', '>', '→']) && text.len() <= LONGEST_SUMS;
        let text = if has_a_result {
            &self.with_sums_done(text)
        } else {
            text
        };
        let spaced = text.replace(':', ": ").replace('=', " ").replace(" :", ":");
        let words: Vec<&str> = spaced
            .split_whitespace()
            .skip_while(|word| !word.contains(char::is_alphanumeric))
            .collect();
        if let Some(statement) = self.after_its_figure(&words) {
            return vec![statement];
        }
        let mut statements: Vec<Statement<'a>> = Vec::new();
        let (mut at, mut depth) = (0, 0);
        while at < words.len() {
            let follows_a_figure = words[..at]
                .last()
                .is_none_or(|last| last.ends_with(|c: char| c.is_numeric() || "),/".contains(c)));
            // In `at 1st level: 12`, the 12 is no level.
            let follows_an_ordinal = words[..at].last().is_some_and(|last| {
                last.starts_with(char::is_numeric)
                    && ["st", "nd", "rd", "th"]
                        .iter()
                        .any(|end| last.ends_with(end))
            });
            let follows_a_value = statements.last().is_some_and(|last| !last.value.is_empty());
            let found = (1..=LONGEST_LABEL).rev().find_map(|length| {
                let written = words.get(at..at + length)?.join(" ");
                let label = self.called(&written).filter(|_| {
                    !written.contains(char::is_numeric)
                        && written.matches(':').count() == usize::from(written.ends_with(':'))
                        && written.starts_with(char::is_alphabetic)
                        && written.contains('(') == written.contains(')')
                })?;
                let takes_words = matches!(
                    label,
                    Label::Name | Label::Race | Label::Class | Label::Opening
                );
                let has_colon = written.ends_with(':');
                (depth == 0
                    && !(follows_an_ordinal && label == Label::Level)
                    && (has_colon && (follows_a_figure || length == 1 || follows_a_value)
                        || follows_a_figure && !takes_words))
                    .then_some((label, length))
            });
            match (found, statements.last_mut()) {
                (Some((label, length)), _) => {
                    statements.push(Statement {
                        label,
                        value: String::new(),
                    });
                    at += length;
                }
                // A label that is not known ends the value before it.
                (None, Some(last))
                    if depth == 0 && words[at].ends_with(':') && !last.value.is_empty() =>
                {
                    statements.push(Statement {
                        label: Label::Unknown,
                        value: String::new(),
                    });
                    at += 1;
                }
                (None, Some(last)) => {
                    let word = words[at];
                    depth += word.matches('(').count();
                    depth = depth.saturating_sub(word.matches(')').count());
                    last.value = format!("{} {word}", last.value)
                        .trim_start_matches([' ', '–', '—'])
                        .to_string();
                    at += 1;
                }
                (None, None) if OTHER_LABELS.contains(&&*words[at].to_lowercase()) => {
                    statements.push(Statement {
                        label: Label::Unknown,
                        value: String::new(),
                    });
                    at += 1;
                }
                (None, None) => break,
            }
        }
        statements
    }
}
