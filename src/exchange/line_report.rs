//! What became of each line of an imported file. Every line has exactly one fate, so none is lost
//! in silence.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::text::{capitalised, clip, columns, counted, join};

/// The user's own word on lines, by their numbers: true takes one in, and false leaves it out.
/// On a heading it holds for the section.
pub type Wishes = BTreeMap<usize, bool>;

pub const LEFT_OUT: &str = "left out by you";

#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    /// The line brought gear or a character's figures, which the text describes.
    Gear(String),
    /// The line may be this gear, and is left out unless the user asks for it.
    Unsure { reading: String, why: &'static str },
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

    pub fn is_unsure(&self) -> bool {
        matches!(self.fate, Fate::Unsure { .. })
    }
}

/// The wishes that take in every line that is in doubt.
pub fn all_unsure(lines: &[SourceLine]) -> Wishes {
    let unsure = lines.iter().filter(|line| line.is_unsure());
    unsure.map(|line| (line.number, true)).collect()
}

const QUOTED: usize = 44;

/// The lines that brought no gear, each with the reason. Those that the user must judge come last.
pub fn in_words(lines: &[SourceLine]) -> Vec<String> {
    let mut unsure = Vec::new();
    for line in lines {
        if let Fate::Unsure { reading, why } = &line.fate {
            let place = format!("  {}", line.place);
            let reading = format!("{}? {}", clip(reading, QUOTED), capitalised(why));
            unsure.push(vec![place, clip(&line.text, QUOTED), reading]);
        }
    }
    let mut words = Vec::new();
    for (title, rows) in [
        ("Passed over:", passed_over(lines)),
        (
            "Unsure, and left out. Add --unsure to take these in:",
            unsure,
        ),
    ] {
        if !rows.is_empty() {
            words.push(title.to_string());
            words.extend(columns(&rows, "><<"));
        }
    }
    words
}

/// Most of a character's sheet is not gear, so a long run of lines with one reason has one row.
fn passed_over(lines: &[SourceLine]) -> Vec<Vec<String>> {
    const LONG_RUN: usize = 4;
    let is_silent = |line: &&SourceLine| matches!(line.fate, Fate::Heading { .. } | Fate::Layout);
    let lines: Vec<&SourceLine> = lines.iter().filter(|line| !is_silent(line)).collect();
    let mut rows = Vec::new();
    for run in lines.chunk_by(|one, next| one.fate == next.fate) {
        let (Fate::PassedOver(reason), [first, .., last] | [first @ last]) = (&run[0].fate, run)
        else {
            continue;
        };
        if run.len() >= LONG_RUN {
            let text = format!("{}, from: {}", counted(run.len(), "line"), first.text);
            let place = format!("  {}-{}", first.place, last.place);
            rows.push(vec![place, clip(&text, QUOTED), reason.clone()]);
            continue;
        }
        for line in run {
            let place = format!("  {}", line.place);
            rows.push(vec![place, clip(&line.text, QUOTED), reason.clone()]);
        }
    }
    rows
}

pub fn as_json(lines: &[SourceLine]) -> Json {
    let mut list = Vec::new();
    for line in lines {
        let (fate, detail) = match &line.fate {
            Fate::Gear(gear) => ("imported", gear.clone()),
            Fate::Unsure { reading, why } => ("unsure", format!("{reading}: {why}")),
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
