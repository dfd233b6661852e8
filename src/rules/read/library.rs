//! The rule files that are built in. `build.rs` finds them in `assets/rules`.

use std::sync::Arc;

use super::spec::FileSpec;
use crate::format::{self, RULES_FILE};
use crate::model::Problem;
use crate::rules::set::Source;

/// One file of `assets/rules`.
pub(super) struct BuiltIn {
    pub id: &'static str,
    /// The game's name, which is empty for a file that is only there to be extended.
    name: &'static str,
    about: &'static str,
    text: &'static str,
}

/// The built-in rule files, with the default first.
const BUILT_IN: &[BuiltIn] = &include!(concat!(env!("OUT_DIR"), "/rule_files.rs"));

pub const DEFAULT_RULES: &str = BUILT_IN[0].id;
/// What a party's `rules.ron` is called when it extends no built-in set.
pub const HOUSE_ID: &str = "house";

impl BuiltIn {
    pub fn find(id: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|file| file.id == id)
    }

    pub fn playable(id: &str) -> Option<&'static Self> {
        Self::find(id).filter(|file| file.is_playable())
    }

    fn is_playable(&self) -> bool {
        !self.name.is_empty()
    }

    pub fn source(&self) -> Source {
        Source {
            file: format!("{}.ron", self.id),
            text: Arc::from(self.text),
        }
    }

    pub fn spec(&self) -> Result<FileSpec, Problem> {
        format::parse(&format!("{}.ron", self.id), self.text)
    }
}

/// The rule sets that can be played, in the order in which to offer them.
pub fn built_in_ids() -> impl Iterator<Item = &'static str> {
    BUILT_IN
        .iter()
        .filter(|file| file.is_playable())
        .map(|file| file.id)
}

pub fn built_in_text(id: &str) -> Option<&'static str> {
    BuiltIn::find(id).map(|file| file.text)
}

/// The game's name, or the id itself if no built-in rule set has it.
pub fn name_of(id: &str) -> &str {
    BuiltIn::playable(id).map_or(id, |file| file.name)
}

/// What a built-in rule set is, in a line.
pub fn about(id: &str) -> String {
    BuiltIn::find(id).map_or("", |file| file.about).to_string()
}

/// Whether some built-in game declares a field of this name with this label.
pub fn declares_field(name: &str, label: &str) -> bool {
    let games = BUILT_IN.iter().filter(|file| file.is_playable());
    games.filter_map(|file| file.spec().ok()).any(|spec| {
        let field = spec.fields.get(name);
        field.is_some_and(|field| field.label.as_deref() == Some(label))
    })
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
    fn no_file_gives_a_name_twice() {
        for file in BUILT_IN {
            format::refuse_repeated_keys(file.id, file.text).unwrap();
        }
    }

    #[test]
    fn the_files_fit_in_100_columns() {
        for file in BUILT_IN {
            for line in file.text.lines() {
                assert!(line.chars().count() <= 100, "{}.ron: {line}", file.id);
            }
        }
    }
}
