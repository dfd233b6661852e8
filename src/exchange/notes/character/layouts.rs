//! What a sheet says over several lines: in a list, in columns, under a heading or in a table.

use super::identity::without_brackets;
use super::labels::{Label, Labels, Statement, folded};
use crate::exchange::notes::note_line::{FRONT_MATTER, NoteLine};
use crate::exchange::spreadsheet::{Grid, GridRow};
use crate::exchange::{nouns, vocabulary};
use crate::rules::names;
use crate::text::{plain_words, same_name};

/// Of several columns beside a label, the first of these has the figure.
const VALUE_TITLES: [&str; 4] = ["total", "final", "score", "value"];
const LONGEST_PHRASE: usize = 10;
/// A line with no label may say who the character is, if it is within this many of the first.
const OPENING_LINES: usize = 12;

impl<'a> Labels<'a> {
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
        for (place, line) in lines.iter().enumerate() {
            let classes = self.classes_under(&line.text, &lines[place + 1..]);
            all.push((line.number, Vec::from_iter(classes)));
        }
        all.extend(self.in_columns(lines));
        all.extend(self.by_initials(lines));
        all
    }

    /// The classes of a list that stands under a label for them, each with any level.
    pub fn classes_under(&self, label: &str, lines: &[NoteLine]) -> Option<Statement<'a>> {
        const MOST_WORDS: usize = 4;
        let first = lines.first().filter(|line| line.is_bullet)?;
        self.called(label).filter(|label| *label == Label::Class)?;
        let mut classes: Vec<String> = Vec::new();
        for line in lines.iter().take_while(|line| line.indent >= first.indent) {
            let words = without_brackets(&line.text).replace([':', '/'], " ");
            if line.is_bullet && line.indent == first.indent {
                let is_a_class = plain_words(&words.to_lowercase()).any(nouns::is_a_class);
                if !is_a_class || words.split_whitespace().count() > MOST_WORDS {
                    return None;
                }
                classes.push(words);
            } else if let (Some(class), Some(level)) =
                (classes.last_mut(), line.text.strip_prefix("level:"))
            {
                *class += level;
            }
        }
        Some(Statement {
            label: Label::Class,
            value: classes.join("/"),
        })
    }

    /// Under `Hit points`, a table's labels are only `Maximum` and `Current`, beside or over the figures.
    pub fn in_table_under(&self, heading: &str, grid: &Grid) -> Vec<(usize, Vec<Statement<'a>>)> {
        if self.called(heading) != Some(Label::Stat(names::HP)) {
            return Vec::new();
        }
        let rows = || grid.header.iter().chain(&grid.rows);
        let beside = rows().map(|row| (row.number, row.cell(0), row.cell(1)));
        let over = grid.rows.iter().take(1).flat_map(|row| {
            let cells = grid.columns.iter().zip(&row.cells);
            cells.map(|(column, cell)| (row.number, &*column.title, &**cell))
        });
        let pairs = beside.chain(over);
        pairs
            .filter_map(|(number, label, value)| {
                let label = self
                    .called(&format!("hp {label}"))
                    .filter(|_| !label.is_empty())?;
                Some((
                    number,
                    vec![Statement {
                        label,
                        value: value.to_string(),
                    }],
                ))
            })
            .collect()
    }

    /// `S 15`, `I 8` and so on are the abilities if they are all there. Saves have initials too.
    pub(super) fn by_initials(&self, lines: &[NoteLine]) -> Vec<(usize, Vec<Statement<'a>>)> {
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
    pub(super) fn in_columns(&self, lines: &[NoteLine]) -> Option<(usize, Vec<Statement<'a>>)> {
        const LEAST_LABELS: usize = 3;
        lines.iter().enumerate().find_map(|(place, line)| {
            let labels: Vec<Label<'a>> = line
                .text
                .split_whitespace()
                .map(|word| self.called(word))
                .collect::<Option<_>>()?;
            let is_a_row = |row: &&NoteLine| {
                let text = without_brackets(&row.text);
                let mut cells = text.split_whitespace();
                cells.clone().count() == labels.len()
                    && cells.all(|cell| cell.starts_with(char::is_numeric))
            };
            let row = lines[place + 1..].iter().take_while(is_a_row).last()?;
            let text = without_brackets(&row.text);
            let cells = labels.iter().zip(text.split_whitespace());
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
            // A printed sheet has an ability's modifier first, and its score under that.
            (Label::Stat(_), _)
                if self.abilities.contains(&label) && text.parse::<u8>().is_ok() =>
            {
                (label, &**text)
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
            // Beside an ability, Health is a part of it.
            let is_of_an_ability = labels
                .iter()
                .flatten()
                .any(|label| self.abilities.contains(label))
                && row.text().contains("Health");
            let has_one_row_below =
                rows.len() == 2 && rows[1].cells.iter().all(|cell| self.called(cell).is_none());
            for (column, label) in labels.iter().enumerate() {
                let Some(label) = *label else {
                    // A single row at the top may say who the character is, with no labels.
                    if row.number <= OPENING_LINES && rows.len() <= 2 {
                        let value = row.cell(column).to_string();
                        all.push((
                            row.number,
                            Statement {
                                label: Label::Opening,
                                value,
                            },
                        ));
                    }
                    all.extend(
                        self.in_part(row.cell(column))
                            .into_iter()
                            .filter(|one| !is_of_an_ability || one.label != Label::Stat(names::HP))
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
                        .filter(|below| !vocabulary::is_about_rolls(below.cell(0)))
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
                    if label == Label::Race && labels.iter().flatten().count() == 1 {
                        say(row, column + 2);
                    }
                }
            }
        }
        all
    }
}
