//! The built-in rule files, and the chain of files that makes up one rule set.

use std::sync::Arc;

use super::spec::FileSpec;
use crate::format::{self, PARTY_FILE, RULES_FILE};
use crate::model::Problem;
use crate::text::suggest;

pub const DEFAULT_RULES: &str = RULE_SETS[0].0;
/// What a party's `rules.ron` is called when it extends no built-in set.
pub const HOUSE_ID: &str = "house";

const RULE_SETS: [(&str, &str); 4] = [
    (
        "skills-powers",
        include_str!("../../assets/rules/skills-powers.ron"),
    ),
    ("slots", include_str!("../../assets/rules/slots.ron")),
    ("bx", include_str!("../../assets/rules/bx.ron")),
    ("5e", include_str!("../../assets/rules/5e.ron")),
];

/// Files that rule sets extend, and that cannot be played by themselves.
const FOUNDATIONS: [(&str, &str); 2] = [
    (ROOT, include_str!("../../assets/rules/common.ron")),
    ("classic", include_str!("../../assets/rules/classic.ron")),
];
const ROOT: &str = "common";

pub fn built_in_ids() -> impl Iterator<Item = &'static str> {
    RULE_SETS.iter().map(|(id, _)| *id)
}

pub fn built_in_text(id: &str) -> Option<&'static str> {
    RULE_SETS
        .iter()
        .chain(&FOUNDATIONS)
        .find(|(known, _)| *known == id)
        .map(|(_, text)| *text)
}

/// What a built-in rule set is, in a line.
pub fn about(id: &str) -> String {
    built_in_text(id)
        .and_then(|text| format::parse::<FileSpec>(id, text).ok()?.about)
        .unwrap_or_default()
}

/// Whether some built-in rule file declares a field of this name with this label.
pub fn declares_field(name: &str, label: &str) -> bool {
    let mut specs = RULE_SETS
        .iter()
        .filter_map(|(id, text)| format::parse::<FileSpec>(id, text).ok());
    specs.any(|spec| {
        spec.fields
            .get(name)
            .is_some_and(|field| field.label.as_deref() == Some(label))
    })
}

/// The rule set that a `rules.ron` stands for: the built-in one that it extends, or `house`.
pub fn house_base(text: &str) -> Result<String, Problem> {
    Ok(base_of(&format::parse(RULES_FILE, text)?))
}

fn base_of(spec: &FileSpec) -> String {
    built_in_ids()
        .find(|id| spec.extends.as_deref() == Some(id))
        .unwrap_or(HOUSE_ID)
        .to_string()
}

/// A rule file's text, kept for saying where a mistake is.
#[derive(Debug)]
pub struct Source {
    pub file: String,
    pub text: Arc<str>,
}

impl Source {
    pub fn is_house(&self) -> bool {
        self.file == RULES_FILE
    }

    /// A problem `offset` bytes into `written`, a string of this file. Where several strings are
    /// alike, the one meant is the first after the name `owner`.
    pub fn problem(
        &self,
        owner: &str,
        written: &str,
        offset: usize,
        message: impl Into<String>,
    ) -> Problem {
        let text = &*self.text;
        let outside_comments = |at: &usize| {
            !text[..*at]
                .rsplit('\n')
                .next()
                .is_some_and(|line| line.contains("//"))
        };
        let find = |needle: &str, from: usize| {
            text[from..]
                .match_indices(needle)
                .map(|(at, _)| from + at)
                .find(outside_comments)
        };
        let quoted =
            |needle: &str, from: usize| find(&format!("\"{needle}\""), from).map(|at| at + 1);
        let start = find(&format!("\"{owner}\":"), 0).or_else(|| find(&format!("{owner}:"), 0));
        let bare = |from: usize| {
            let is_part = |c: char| c.is_alphanumeric() || c == '.';
            let stands_alone = |at: &usize| {
                !text[..*at].ends_with(is_part) && !text[at + written.len()..].starts_with(is_part)
            };
            text[from..]
                .match_indices(written)
                .map(|(at, _)| from + at)
                .filter(stands_alone)
                .find(outside_comments)
        };
        let found = quoted(written, start.unwrap_or(0))
            .or_else(|| quoted(written, 0))
            .or_else(|| bare(start?));
        let problem = Problem::new(&self.file, message);
        match found.map(|at| at + offset).or(start) {
            Some(at) => problem.at(text, at),
            None => problem,
        }
    }
}

pub type Files = [(Arc<Source>, FileSpec)];

/// The files of a rule set, each after the one that it extends.
pub struct Chain {
    pub id: String,
    pub files: Vec<(Arc<Source>, FileSpec)>,
}

pub fn assemble(id: &str, house: Option<&Arc<str>>) -> Result<Chain, Problem> {
    let built_in = |id: &str| {
        built_in_text(id).map(|text| Source {
            file: format!("{id}.ron"),
            text: text.into(),
        })
    };
    let mut source = match house {
        Some(text) => Source {
            file: RULES_FILE.to_string(),
            text: text.clone(),
        },
        None => built_in_ids()
            .find(|known| *known == id)
            .and_then(built_in)
            .ok_or_else(|| {
                Problem::new(
                    PARTY_FILE,
                    format!(
                        "there is no rule set `{id}`. {}",
                        suggest(id, built_in_ids())
                    ),
                )
            })?,
    };
    let mut chain = Chain {
        id: id.to_string(),
        files: Vec::new(),
    };
    loop {
        let spec: FileSpec = format::parse(&source.file, &source.text)?;
        if source.is_house() {
            format::refuse_repeated_keys(&source.file, &source.text)?;
            chain.id = base_of(&spec);
        }
        let is_root = source.file == format!("{ROOT}.ron");
        let base = spec.extends.as_deref().unwrap_or(ROOT);
        let next = built_in(base).ok_or_else(|| {
            source.problem(
                "extends",
                base,
                0,
                format!(
                    "there is no rule set `{base}` to extend. {}",
                    suggest(base, built_in_ids())
                ),
            )
        })?;
        chain.files.insert(0, (Arc::new(source), spec));
        if is_root {
            return Ok(chain);
        }
        source = next;
    }
}
