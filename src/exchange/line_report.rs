//! What became of each line of an imported file. Every line has exactly one fate, so none is lost
//! in silence.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::text::{clip, columns, join};

/// The user's own word on lines, by their numbers: true takes one in, and false leaves it out.
/// On a heading it holds for the section.
pub type Wishes = BTreeMap<usize, bool>;

pub const LEFT_OUT: &str = "left out by you";

#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    /// The line brought gear, which the text describes.
    Gear(String),
    /// The line heads the lines up to the next heading of its level or a lower number.
    Heading { level: usize, taken_for: String },
    /// A table's header, or a rule.
    Layout,
    /// The line was passed over, for this reason.
    PassedOver(String),
    /// The line has these faults. Nothing is imported until it is mended or left out.
    Faulty(Vec<String>),
}

impl Fate {
    pub fn passed_over(reason: &str) -> Self {
        Self::PassedOver(reason.to_string())
    }
}

/// A line of text, a row of a sheet or an entry of another tool's file. None is blank.
#[derive(Clone, Debug, PartialEq)]
pub struct SourceLine {
    /// The line's number, which rises through the file.
    pub number: usize,
    /// The line's place as the file's own program shows it: `12`, or `Loot 12` in a workbook.
    pub place: String,
    pub text: String,
    pub fate: Fate,
}

impl SourceLine {
    /// Makes a line that counts as passed over until a reader gives it another fate.
    pub(super) fn unread(number: usize, text: &str) -> Self {
        let fate = if text.contains(char::is_alphanumeric) {
            Fate::passed_over("markup")
        } else {
            Fate::Layout
        };
        Self {
            number,
            place: number.to_string(),
            text: join(text.split_whitespace(), " "),
            fate,
        }
    }

    pub fn is_passed_over(&self) -> bool {
        matches!(self.fate, Fate::PassedOver(_))
    }
}

/// The lines that brought no gear, each with the reason.
pub fn in_words(lines: &[SourceLine]) -> Vec<String> {
    const QUOTED: usize = 44;
    let mut rows = Vec::new();
    for line in lines {
        if let Fate::PassedOver(reason) = &line.fate {
            let place = format!("  {}", line.place);
            rows.push(vec![place, clip(&line.text, QUOTED), reason.clone()]);
        }
    }
    let mut words = Vec::new();
    if !rows.is_empty() {
        words.push("Passed over:".to_string());
        words.extend(columns(&rows, "><<"));
    }
    let mut headings = Vec::new();
    for line in lines {
        if let Fate::Heading { taken_for, .. } = &line.fate {
            let text = line.text.trim_matches(['#', '*', '|', ':', ' ']);
            headings.push(format!("“{}” ({taken_for})", clip(text, QUOTED)));
        }
    }
    if !headings.is_empty() {
        words.push(format!("Headings: {}.", join(headings, ", ")));
    }
    words
}

pub fn as_json(lines: &[SourceLine]) -> Json {
    let mut list = Vec::new();
    for line in lines {
        let (fate, detail) = match &line.fate {
            Fate::Gear(gear) => ("imported", gear.clone()),
            Fate::Heading { taken_for, .. } => ("heading", taken_for.clone()),
            Fate::Layout => ("layout", String::new()),
            Fate::PassedOver(reason) => ("passed over", reason.clone()),
            Fate::Faulty(faults) => ("faulty", faults.join(" ")),
        };
        list.push(json!({
            "line": line.place,
            "text": line.text,
            "fate": fate,
            "detail": detail,
        }));
    }
    Json::Array(list)
}
