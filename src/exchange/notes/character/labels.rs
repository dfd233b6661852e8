//! What a sheet's lines and tables say under labels that are known: `STR 16`, `Class: bard`.

use super::identity::without_brackets;
use crate::exchange::notes::note_line::{FRONT_MATTER, NoteLine};
use crate::exchange::spreadsheet::{Grid, GridRow};
use crate::exchange::vocabulary;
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
        "race species ancestry lineage kindred racespecies speciesrace ancestryheritage",
    ),
    (
        Label::Class,
        "class classes dndclass classlevel classandlevel classlevels classeslevels levelclass characterclass classsubclass",
    ),
    (
        Label::Level,
        "level lvl levels characterlevel totallevel currentlevel",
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
        "xp exp experience experiencepoints currentxp totalxp",
    ),
    (Label::Stat(names::AC), "ac armorclass armourclass"),
    (Label::Stat(names::MOVE), "speed spd"),
];
/// Of several columns beside a label, the first of these has the figure.
const VALUE_TITLES: [&str; 4] = ["total", "final", "score", "value"];
const LONGEST_LABEL: usize = 3;
const LONGEST_SUMS: usize = 200;
const LONGEST_PHRASE: usize = 10;
/// A line with no label may say who the character is, if it is within this many of the first.
const OPENING_LINES: usize = 12;

pub struct Labels<'a> {
    /// Every spelling, with the rules' abilities by name and by label.
    known: Vec<(String, Label<'a>)>,
    abilities: Vec<Label<'a>>,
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

fn folded(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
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
    fn called(&self, text: &str) -> Option<Label<'a>> {
        const LONGEST: usize = 40;
        let find = |text: &str| {
            let wanted = folded(text);
            self.known
                .iter()
                .find(|(spelling, _)| *spelling == wanted)
                .map(|(_, label)| *label)
        };
        (text.len() <= LONGEST).then(|| find(text).or_else(|| find(text.split_once('(')?.0)))?
    }

    /// What each line says, by its number. `max` and `current` may stand under a line for hit points.
    pub fn in_lines(&self, lines: &[NoteLine]) -> Vec<(usize, Vec<Statement<'a>>)> {
        let mut all = Vec::new();
        let mut parent: Option<&NoteLine> = None;
        for line in lines
            .iter()
            .filter(|line| line.not_gear != Some("struck out"))
        {
            parent = parent
                .filter(|parent| parent.indent < line.indent)
                .or(Some(line));
            let above = parent.filter(|parent| parent.number != line.number);
            let is_of_hit_points =
                above.is_some_and(|above| self.called(&above.text) == Some(Label::Stat(names::HP)));
            let mut statements = match is_of_hit_points {
                true => self.in_line(&format!("hp {}", line.text)),
                false => self.in_line(&line.text),
            };
            if let (Some(FRONT_MATTER), Some(title)) =
                (line.not_gear, line.text.strip_prefix("title:"))
                && above.is_none()
            {
                let value = title.trim().to_string();
                statements.push(Statement {
                    label: Label::Title,
                    value,
                });
            }
            let bare = without_brackets(&line.text);
            // Under another line, a name or a level is that of a spell, a feat or a friend.
            if above.is_some_and(|above| {
                !vocabulary::is_about_figures(&above.text)
                    && !["char", "combat"]
                        .iter()
                        .any(|start| above.text.to_lowercase().starts_with(start))
            }) && !is_of_hit_points
            {
                statements.retain(|one| matches!(one.label, Label::Stat(name) if name.len() == 3));
            } else if plain_words(&bare).count() <= LONGEST_PHRASE
                && !vocabulary::is_a_sentence(&bare)
                && bare
                    .split_once(':')
                    .is_none_or(|(label, _)| folded(label).ends_with("level"))
            {
                let labels = [
                    Some(Label::Phrase),
                    (line.number <= OPENING_LINES).then_some(Label::Opening),
                ];
                statements.extend(labels.into_iter().flatten().map(|label| Statement {
                    label,
                    value: line.text.clone(),
                }));
            }
            // A stat block's first line has the calling and some figures, between commas.
            if line.number <= OPENING_LINES
                && above.is_none()
                && bare.matches(", ").count() > 2
                && !vocabulary::is_a_sentence(&bare)
            {
                for part in bare.split(", ") {
                    statements.extend(self.in_part(part));
                    statements.push(Statement {
                        label: Label::Phrase,
                        value: part.to_string(),
                    });
                }
            }
            // `Player: Cam | Level 1` has a phrase beside its label.
            if above.is_none() && line.text.contains('|') && line.text.contains(':') {
                let phrases = line.text.split('|').filter(|part| !part.contains(':'));
                statements.extend(phrases.map(|part| Statement {
                    label: Label::Phrase,
                    value: part.trim().to_string(),
                }));
            }
            all.push((line.number, statements));
        }
        all.extend(self.in_columns(lines));
        all.extend(self.by_initials(lines));
        all
    }

    /// `S 15`, `I 8` and so on are the abilities if they are all there. Saves have initials too.
    fn by_initials(&self, lines: &[NoteLine]) -> Vec<(usize, Vec<Statement<'a>>)> {
        let mut found: Vec<(usize, Vec<Statement<'a>>)> = Vec::new();
        let mut unread = self.abilities.clone();
        for line in lines {
            let words: Vec<&str> = line
                .text
                .split([' ', ':', ','])
                .filter(|word| !word.is_empty())
                .collect();
            for pair in words
                .windows(2)
                .filter(|pair| pair[0].len() <= 2 && pair[1].starts_with(char::is_numeric))
            {
                let initials = pair[0].to_lowercase();
                let fits = |label: &Label<'_>| matches!(label, Label::Stat(name) if name.starts_with(&initials));
                if let Some(place) = unread.iter().position(fits) {
                    let (label, value) = (unread.remove(place), pair[1].to_string());
                    found.push((line.number, vec![Statement { label, value }]));
                }
            }
        }
        if unread.is_empty() { found } else { Vec::new() }
    }

    /// A line of nothing but labels, with as many numbers on the next, is a table without its frame.
    /// Where several such lines follow, the last has the figures as they are now.
    fn in_columns(&self, lines: &[NoteLine]) -> Option<(usize, Vec<Statement<'a>>)> {
        const LEAST_LABELS: usize = 3;
        lines.iter().enumerate().find_map(|(place, line)| {
            let labels: Vec<Label<'a>> = line
                .text
                .split_whitespace()
                .map(|word| self.called(word))
                .collect::<Option<_>>()?;
            let is_a_row = |row: &&NoteLine| {
                let mut cells = row.text.split_whitespace();
                cells.clone().count() == labels.len()
                    && cells.all(|cell| cell.starts_with(char::is_numeric))
            };
            let row = lines[place + 1..].iter().take_while(is_a_row).last()?;
            let cells = labels.iter().zip(row.text.split_whitespace());
            let statements = cells.map(|(&label, cell)| Statement {
                label,
                value: cell.to_string(),
            });
            (labels.len() >= LEAST_LABELS).then(|| (row.number, statements.collect()))
        })
    }

    /// A heading may be the label, with its figure on the first line under it, or on one such as
    /// `Score: 16` or `Maximum: 30`.
    pub fn under_heading(
        &self,
        heading: &str,
        line: &NoteLine,
        is_first: bool,
    ) -> Vec<Statement<'a>> {
        let Some(label) = self.called(heading) else {
            return Vec::new();
        };
        let text = &line.text;
        let is_bare = is_first && !text.contains(':') && text.split(' ').count() <= 4;
        let (label, value) = match (label, text.split_once(':')) {
            (Label::Stat(names::HP), _) if text.starts_with(char::is_alphabetic) => {
                return self.in_line(&format!("hp {text}"));
            }
            (Label::Stat(_), Some((name, value))) if same_name(name.trim(), "score") => {
                (label, value.rsplit('=').next().unwrap_or(value))
            }
            (Label::Race | Label::Class, _) if is_bare => (Label::Opening, &**text),
            (Label::Stat(_) | Label::Level | Label::Name, _)
                if is_bare && (label == Label::Name || !text.contains(char::is_alphabetic)) =>
            {
                (label, &**text)
            }
            _ => return Vec::new(),
        };
        let value = value.trim().to_string();
        vec![Statement { label, value }]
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
        if let Some(scores) = self.in_order(text) {
            return scores;
        }
        // A stat block has a word before its abilities, and a bar may stand for a colon.
        let text = match (text.split_once(' '), text.split_once('|')) {
            (Some((word, rest)), _) if folded(word).starts_with("abil") => rest.to_string(),
            (_, Some((label, value))) if self.called(label).is_some() && !value.contains('|') => {
                format!("{}: {value}", label.trim())
            }
            _ => text.to_string(),
        };
        let parts = text.split(['|', '·', '•', ';', '│', '║']);
        let mut statements: Vec<Statement<'a>> =
            parts.flat_map(|part| self.in_part(part)).collect();
        // `HP 30 (currently 12)` and `HP 12, max 30` give both figures.
        if statements
            .iter()
            .any(|one| matches!(one.label, Label::Stat(names::HP | names::MAX_HP)))
        {
            for part in text.split(['(', ',', ')']).skip(1) {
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
                .split(['(', '/', ')'])
                .skip(1)
                .flat_map(|part| self.in_part(part));
            statements.extend(in_brackets.filter(is_sub_ability));
            statements
                .retain(|one| one.label != Label::Stat(names::HP) || !text.contains("Health"));
        }
        statements
    }

    /// A part must start with a label. Another may follow a figure, or have a colon of its own.
    fn in_part(&self, text: &str) -> Vec<Statement<'a>> {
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
        if let [number, ability, ..] = words[..]
            && number.replace(',', "").parse::<u32>().is_ok()
            && let Some(label @ Label::Stat(name)) = self.called(ability)
            && (name != names::HP || words.len() == 2)
        {
            let value = number.to_string();
            return vec![Statement { label, value }];
        }
        let mut statements: Vec<Statement<'a>> = Vec::new();
        let (mut at, mut depth) = (0, 0);
        while at < words.len() {
            let follows_a_figure = words[..at]
                .last()
                .is_none_or(|last| last.ends_with(|c: char| c.is_numeric() || "),".contains(c)));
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
                    && (has_colon && (follows_a_figure || length == 1)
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
                (None, None) => break,
            }
        }
        statements
    }

    /// A label's figure is beside it, or else below it where its row has several labels together.
    pub fn in_table(&self, grid: &Grid) -> Vec<(usize, Statement<'a>)> {
        let rows: Vec<&GridRow> = grid.header.iter().chain(&grid.rows).collect();
        let titled = |title: &&str| {
            grid.columns
                .iter()
                .position(|column| same_name(&column.title, title))
        };
        let value_column = VALUE_TITLES.iter().find_map(titled);
        let mut all = Vec::new();
        for (place, row) in rows.iter().enumerate() {
            let labels: Vec<Option<Label<'a>>> =
                row.cells.iter().map(|cell| self.called(cell)).collect();
            let is_header = place == 0 && grid.header.is_some() && !row.has_number();
            let is_of_labels = labels
                .windows(2)
                .any(|pair| pair.iter().all(Option::is_some));
            let is_of_a_character = labels
                .iter()
                .flatten()
                .any(|label| !matches!(label, Label::Name | Label::Level));
            let has_one_row_below =
                rows.len() == 2 && rows[1].cells.iter().all(|cell| self.called(cell).is_none());
            for (column, label) in labels.iter().enumerate() {
                let Some(label) = *label else {
                    all.extend(
                        self.in_part(row.cell(column))
                            .into_iter()
                            .map(|one| (row.number, one)),
                    );
                    continue;
                };
                let mut say = |row: &GridRow, column: usize| {
                    let value = row.cell(column).to_string();
                    all.push((row.number, Statement { label, value }));
                };
                if is_of_labels || (is_header && has_one_row_below) {
                    // Several rows under `Class` are several people, or one person's levels.
                    let is_list = rows.len() > place + 3
                        && labels
                            .iter()
                            .flatten()
                            .any(|one| matches!(one, Label::Name | Label::Class | Label::Level));
                    let is_the_sum = |row: &&&GridRow| {
                        row.cells.iter().any(|cell| {
                            ["total", "totals", "final"]
                                .iter()
                                .any(|word| same_name(word, cell))
                        })
                    };
                    let sum = rows[place + 1..].iter().position(|row| is_the_sum(&row));
                    for below in rows[place + 1 + sum.unwrap_or(0)..]
                        .iter()
                        .take(2)
                        .filter(|_| is_of_a_character && !is_list)
                    {
                        say(below, column);
                    }
                } else if !is_header
                    || (column == 0
                        && row.cells.len() == 2
                        && rows[1..]
                            .iter()
                            .any(|below| self.called(below.cell(0)).is_some()))
                {
                    let first_label = labels.iter().position(Option::is_some) == Some(column);
                    say(
                        row,
                        value_column
                            .filter(|at| *at > column && first_label)
                            .unwrap_or(column + 1),
                    );
                }
            }
        }
        all
    }
}
