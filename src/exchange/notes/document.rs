//! Any file of gear as a run of blocks: headings, tables and lines.

use std::collections::BTreeMap;

use super::gm_notes::Sifted;
use super::note_line::{MarkdownPart, NoteLine};
use super::sections::LABEL_LEVEL;
use super::unmarked::{is_a_caption, level_as_label, take_labelled_gear};
use super::{aligned, gm_notes, markdown, tidy};
use crate::exchange::line_report::{Fate, SourceLine};
use crate::exchange::source::ImportFile;
use crate::exchange::spreadsheet::{self, Grid, GridRow, RowNaming, Tables};
use crate::exchange::vocabulary;
use crate::exchange::workbook::Worksheet;
use crate::limits;
use crate::model::Num;
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::text::{join, same_name};

pub enum Block {
    Heading {
        number: usize,
        level: usize,
        text: String,
    },
    Table(Grid),
    /// A paragraph or a list.
    Lines(Vec<NoteLine>),
}

impl Block {
    pub fn is_front_matter(&self) -> bool {
        matches!(self, Self::Lines(lines) if lines.iter().all(|line| line.not_gear.is_some() || line.text.contains(':')))
    }
}

pub struct NoteFile {
    pub source: String,
    pub blocks: Vec<Block>,
    /// Every line that is not blank, in order. One that is in no block is markup.
    pub lines: Vec<SourceLine>,
    /// What lines say for the GM alone, by their numbers.
    pub asides: BTreeMap<usize, String>,
    /// Whether the file was written as notes, and not as a spreadsheet.
    pub is_notes: bool,
}

impl NoteFile {
    fn new(source: &str, is_notes: bool) -> Self {
        Self {
            source: source.to_string(),
            blocks: Vec::new(),
            lines: Vec::new(),
            asides: BTreeMap::new(),
            is_notes,
        }
    }

    pub fn from_text(rules: &Rules, file: &ImportFile, text: &str) -> Result<Self, Refusal> {
        let source = &file.name;
        if file.ends_with(&[".csv", ".tsv"]) {
            if let Some(tables) = spreadsheet::tables_in(rules, source, text, true)? {
                return Self::from_sheet(source, tables);
            }
            return Self::from_notes(rules, source, text);
        }
        check_length(source, text.lines().count())?;
        if file.ends_with(&[".org"]) {
            return Self::from_notes(rules, source, &tidy::with_org_headings(text));
        }
        let is_markdown = file.ends_with(&[".md", ".markdown"])
            || markdown::parts(text)
                .iter()
                .any(MarkdownPart::shows_markdown);
        if !is_markdown && let Some(tables) = spreadsheet::tables_in(rules, source, text, false)? {
            return Self::from_sheet(source, tables);
        }
        Self::from_notes(rules, source, text)
    }

    fn from_sheet(source: &str, tables: Tables) -> Result<Self, Refusal> {
        let mut document = Self::new(source, false);
        document.add_tables(tables, "", 0);
        check_length(source, document.lines.len())?;
        Ok(document)
    }

    /// Each sheet is a section, under its name. Their rows are numbered on from one to the next.
    pub fn from_workbook(
        rules: &Rules,
        source: &str,
        sheets: &[Worksheet],
    ) -> Result<Self, Refusal> {
        let rows = sheets.iter().map(|sheet| sheet.rows.len()).sum();
        check_length(source, rows)?;
        let mut document = Self::new(source, false);
        for hidden in sheets.iter().filter(|one| one.is_hidden) {
            document.lines.push(SourceLine {
                place: "sheet".to_string(),
                fate: Fate::passed_over("a hidden sheet"),
                ..SourceLine::unread(document.lines.len(), &hidden.name)
            });
        }
        let sheets: Vec<_> = sheets.iter().filter(|one| !one.rows.is_empty()).collect();
        for sheet in &sheets {
            let offset = document.lines.last().map_or(0, |last| last.number + 1);
            let mut naming = RowNaming::new(format!("{source}, row"), offset);
            let mut prefix = String::new();
            if sheets.len() > 1 {
                document.add_sheet_heading(&sheet.name, offset);
                naming = RowNaming::new(format!("{source}, sheet {}, row", sheet.name), offset);
                prefix = format!("{} ", sheet.name);
            }
            let rows = sheet.rows.values().map(|row| GridRow {
                number: offset + row.number,
                ..row.clone()
            });
            let rows = rows.collect();
            let tables = spreadsheet::tables_of_rows(rules, &naming, rows)?;
            document.add_tables(tables, &prefix, offset);
        }
        Ok(document)
    }

    fn add_sheet_heading(&mut self, name: &str, number: usize) {
        self.lines.push(SourceLine {
            place: "sheet".to_string(),
            ..SourceLine::unread(number, name)
        });
        self.blocks.push(Block::Heading {
            number,
            level: 1,
            text: name.to_string(),
        });
    }

    /// `prefix` and `offset` give each row's place.
    fn add_tables(&mut self, tables: Tables, prefix: &str, offset: usize) {
        for row in tables.all_rows() {
            self.lines.push(SourceLine {
                place: format!("{prefix}{}", row.number - offset),
                ..SourceLine::unread(row.number, &row.text())
            });
        }
        self.add_blocks_of(tables);
    }

    fn add_blocks_of(&mut self, tables: Tables) {
        let mut lines = Vec::new();
        for row in &tables.preamble {
            // Two cells may be a label and its value, as a character's name is.
            let cells: Vec<&String> = row.cells.iter().filter(|cell| !cell.is_empty()).collect();
            let text = match cells[..] {
                [label, value] => format!("{}: {value}", label.trim_end_matches(':')),
                _ => row.text(),
            };
            lines.push(NoteLine {
                not_gear: Some("above the table's header"),
                ..NoteLine::plain(row.number, text)
            });
        }
        self.blocks.push(Block::Lines(lines));
        for grid in tables.grids {
            self.add_table(grid);
        }
    }

    /// Adds a table whose rows are among `lines` already. Anyone may see the lines, so their
    /// secrets are removed here.
    fn add_table(&mut self, grid: Grid) {
        let with_secrets = if grid.has_secrets() {
            &grid.rows[..]
        } else {
            &[]
        };
        for row in with_secrets {
            let lines = &mut self.lines;
            if let Ok(index) = lines.binary_search_by_key(&row.number, |line| line.number) {
                lines[index].text = join(grid.text_without_secrets(row).split_whitespace(), " ");
            }
        }
        self.blocks.push(Block::Table(grid));
    }

    fn from_notes(rules: &Rules, source: &str, text: &str) -> Result<Self, Refusal> {
        let mut document = Self::new(source, true);
        let Sifted {
            open_text: text,
            asides,
            hidden,
        } = gm_notes::take_out(text);
        document.asides = asides;
        for (number, line) in (1..).zip(text.lines()) {
            if hidden.binary_search(&number).is_ok() {
                document.lines.push(SourceLine {
                    fate: Fate::passed_over("it is for the GM alone"),
                    ..SourceLine::unread(number, "(not quoted)")
                });
            } else if !line.trim().is_empty() {
                document.lines.push(SourceLine::unread(number, line));
            }
        }
        check_length(source, document.lines.len())?;
        let naming = RowNaming::new(format!("{source}, line"), 0);
        let (text, aligned_tables) = aligned::take_out(rules, &tidy::as_markdown(&text));
        let mut parts = markdown::parts(&text);
        for rows in aligned_tables {
            let Some(header) = rows.first() else { continue };
            let place = parts
                .iter()
                .position(|part| part.first_line() > Some(header.number));
            let place = place.unwrap_or(parts.len());
            // The first title ends the section before, as any line in capitals does.
            let title = NoteLine::plain(header.number, header.cell(0).to_string());
            let is_a_heading =
                !title.text.contains(char::is_lowercase) && vocabulary::is_group(&title.text);
            parts.insert(place, MarkdownPart::Table(rows));
            if is_a_heading {
                parts.insert(place, MarkdownPart::Heading(LABEL_LEVEL - 1, title));
            }
        }
        let mut parts = parts.into_iter().peekable();
        while let Some(part) = parts.next() {
            let part = match part {
                MarkdownPart::Lines(mut lines) => {
                    let caption = lines.pop_if(|last| is_a_caption(rules, last, parts.peek()));
                    if let Some(caption) = caption {
                        document.add_lines(rules, lines);
                        MarkdownPart::Heading(LABEL_LEVEL, caption)
                    } else {
                        MarkdownPart::Lines(lines)
                    }
                }
                other => other,
            };
            match part {
                MarkdownPart::Heading(level, line) => document.blocks.push(Block::Heading {
                    number: line.number,
                    level,
                    text: line.text,
                }),
                MarkdownPart::Table(mut rows) => {
                    let lines = take_labelled_gear(rules, &mut rows);
                    let grid = spreadsheet::table_under_first_row(rules, &naming, rows)?;
                    document.add_table(grid);
                    document.add_lines(rules, lines);
                }
                // Markdown makes no table of rows that lack a header or a rule under it.
                MarkdownPart::Lines(lines)
                    if lines.iter().all(|line| line.text.starts_with('|')) =>
                {
                    let rows = lines.iter().map(|line| {
                        let cells: Vec<String> =
                            line.text[1..].split('|').map(str::to_string).collect();
                        GridRow::from_cells(line.number, &cells)
                    });
                    let grid = spreadsheet::table_under_first_row(rules, &naming, rows.collect())?;
                    document.add_table(grid);
                }
                MarkdownPart::Lines(lines) => {
                    match spreadsheet::tables_among(rules, &naming, &numbered(&lines))? {
                        Some(tables) => document.add_blocks_of(tables),
                        None => document.add_lines(rules, lines),
                    }
                }
                MarkdownPart::Wrapped(number) => {
                    if let Ok(index) = document
                        .lines
                        .binary_search_by_key(&number, |line| line.number)
                    {
                        document.lines[index].fate = Fate::Layout;
                    }
                }
            }
        }
        Ok(document)
    }

    /// Plain text has no end to a section, so `Inventory: hat, pegs` ends the one before it.
    fn opens_the_gear<'l>(&self, line: &'l NoteLine) -> Option<&'l str> {
        let (label, _) = line
            .text
            .split_once([':', ' '])
            .filter(|_| line.text.contains([':', ',']))?;
        ["inventory", "possessions"]
            .iter()
            .find(|word| same_name(word, label))?;
        let last_level = self.blocks.iter().rev().find_map(|block| match block {
            Block::Heading { level, .. } => Some(*level),
            _ => None,
        });
        (!line.is_bullet && last_level == Some(LABEL_LEVEL - 1)).then_some(label)
    }

    /// A line that only introduces others becomes a heading.
    fn add_lines(&mut self, rules: &Rules, lines: Vec<NoteLine>) {
        let mut run = Vec::new();
        for line in lines {
            // A label that is set in under another line is a part of that.
            let is_set_in = run
                .first()
                .is_some_and(|first: &NoteLine| first.indent + 1 < line.indent);
            let level = level_as_label(rules, &line, run.is_empty()).filter(|_| !is_set_in);
            let Some(level) = level else {
                if let Some(label) = self.opens_the_gear(&line) {
                    self.blocks.push(Block::Lines(std::mem::take(&mut run)));
                    self.blocks.push(Block::Heading {
                        number: line.number,
                        level: LABEL_LEVEL - 1,
                        text: label.to_string(),
                    });
                }
                run.push(line);
                continue;
            };
            if !run.is_empty() {
                self.blocks.push(Block::Lines(std::mem::take(&mut run)));
            }
            let NoteLine { number, text, .. } = line;
            self.blocks.push(Block::Heading {
                number,
                level,
                text,
            });
        }
        if !run.is_empty() {
            self.blocks.push(Block::Lines(run));
        }
    }
}

/// A paragraph or a code block may be cells with separators between. A list is not.
fn numbered(lines: &[NoteLine]) -> Vec<(usize, &str)> {
    if lines
        .iter()
        .any(|line| line.is_bullet || line.not_gear.is_some())
    {
        return Vec::new();
    }
    let lines = lines.iter();
    lines.map(|line| (line.number, &*line.text)).collect()
}

pub fn check_length(source: &str, lines: usize) -> Result<(), Refusal> {
    if lines > limits::IMPORTED_LINES {
        let most = Num::from(limits::IMPORTED_LINES as u64);
        return Err(format!("{source} has over {most} rows. Import it in parts.").into());
    }
    Ok(())
}
