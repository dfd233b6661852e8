//! The rule files that are built in. `build.rs` finds them in `assets/rules`.

use std::sync::Arc;

use super::spec::FileSpec;
use crate::format::{self, RULES_FILE};
use crate::model::Problem;
use crate::rules::set::Source;

/// One file of `assets/rules`.
pub(super) struct BuiltIn {
    pub id: &'static str,
    /// It has a `name`. The others are only there to be extended.
    is_playable: bool,
    about: &'static str,
    /// As written, for printing and for the line of a mistake.
    ron: &'static str,
    /// The same data, which is many times quicker to parse in this form.
    json: &'static str,
}

/// The default comes first.
const BUILT_IN: &[BuiltIn] = &include!(concat!(env!("OUT_DIR"), "/rule_files.rs"));

pub const DEFAULT_RULES: &str = BUILT_IN[0].id;
/// What a party's `rules.ron` is called when it extends no built-in set.
pub const HOUSE_ID: &str = "house";

impl BuiltIn {
    pub fn find(id: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|file| file.id == id)
    }

    pub fn playable(id: &str) -> Option<&'static Self> {
        Self::find(id).filter(|file| file.is_playable)
    }

    pub fn source(&self) -> Source {
        Source {
            file: format!("{}.ron", self.id),
            text: Arc::from(self.ron),
        }
    }

    pub fn spec(&self) -> Result<FileSpec, Problem> {
        // A mistake is looked for in the text, where it has a line.
        serde_json::from_str(self.json).or_else(|_| format::parse(&self.source().file, self.ron))
    }
}

/// The rule sets that can be played, in the order in which to offer them.
pub fn built_in_ids() -> impl Iterator<Item = &'static str> {
    BUILT_IN
        .iter()
        .filter(|file| file.is_playable)
        .map(|file| file.id)
}

pub fn built_in_text(id: &str) -> Option<&'static str> {
    BuiltIn::find(id).map(|file| file.ron)
}

/// What a built-in rule set is, in a line.
pub fn about(id: &str) -> String {
    BuiltIn::find(id).map_or("", |file| file.about).to_string()
}

/// Whether some built-in game declares a field of this name with this label.
pub fn declares_field(name: &str, label: &str) -> bool {
    for file in BUILT_IN.iter().filter(|file| file.is_playable) {
        if file.json.contains(name)
            && let Ok(spec) = file.spec()
            && let Some(field) = spec.fields.find(name)
            && field.label.as_deref() == Some(label)
        {
            return true;
        }
    }
    false
}

/// The rule set that a `rules.ron` stands for: the built-in one that it extends, or `house`.
pub fn house_base(text: &str) -> Result<String, Problem> {
    Ok(base_of(&format::parse(RULES_FILE, text)?).to_string())
}

pub(super) fn base_of(house: &FileSpec) -> &'static str {
    let extended = house.extends.as_deref().and_then(BuiltIn::playable);
    extended.map_or(HOUSE_ID, |file| file.id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_played_is_what_is_printed() {
        for file in BUILT_IN {
            let printed: FileSpec = format::parse(file.id, file.ron).unwrap();
            let played: FileSpec = serde_json::from_str(file.json).unwrap();
            assert_eq!(format!("{played:#?}"), format!("{printed:#?}"));
            assert_eq!(file.about, printed.about.unwrap_or_default());
            format::refuse_repeated_keys(file.id, file.ron).unwrap();
        }
    }

    #[test]
    fn the_files_fit_in_100_columns() {
        for file in BUILT_IN {
            for line in file.ron.lines() {
                assert!(line.chars().count() <= 100, "{}.ron: {line}", file.id);
            }
        }
    }
}
