//! The files that make up one rule set, and which of them has the last word.

use std::sync::Arc;

use indexmap::IndexMap;

use super::library::{BuiltIn, base_of, built_in_ids};
use super::spec::FileSpec;
use crate::format::{self, PARTY_FILE};
use crate::model::Problem;
use crate::rules::set::Named;
use crate::rules::set::{FastHash, Source};
use crate::text::suggest;

/// What a file extends unless it says otherwise.
const ROOT: &str = "common";

/// Built-in files that a rule set names, and gets on top of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Supplement {
    Characters,
    Road,
}

impl Supplement {
    const ALL: [Self; 2] = [Self::Characters, Self::Road];

    /// The part of a file that names a supplement. The supplement's id ends in the same word.
    fn key(self) -> &'static str {
        match self {
            Self::Characters => "characters",
            Self::Road => "road",
        }
    }

    fn subject(self) -> &'static str {
        match self {
            Self::Characters => "character page",
            Self::Road => "road",
        }
    }
}

pub struct RuleFile {
    pub source: Arc<Source>,
    pub spec: FileSpec,
    /// Whether the file is part of the character page or of the rules of the road.
    pub is_supplement: bool,
}

/// Rule files, each after the one that it extends. The first is `common`, and only the last can be
/// the party's own.
///
/// A later file replaces an earlier one's named entries whole, and adds its layers after theirs.
/// Kinds alone are merged value by value.
pub struct Chain {
    pub id: String,
    pub files: Vec<RuleFile>,
}

/// A named entry, and the file that it is in.
pub struct Declared<'a, T> {
    pub name: &'a str,
    pub source: &'a Arc<Source>,
    pub spec: &'a T,
}

impl Chain {
    pub fn built_in(id: &str) -> Result<Self, Problem> {
        let Some(file) = BuiltIn::playable(id) else {
            let way_out = suggest(id, built_in_ids());
            let message = format!("there is no rule set `{id}`. {way_out}");
            return Err(Problem::new(PARTY_FILE, message));
        };
        Self::ending_in(id, RuleFile::built_in(file)?)
    }

    pub fn house(text: &Arc<str>) -> Result<Self, Problem> {
        let source = Arc::new(Source::house(text.clone()));
        let spec = format::parse(&source.file, text)?;
        format::refuse_repeated_keys(&source.file, text)?;
        Self::ending_in(
            base_of(&spec),
            RuleFile {
                source,
                spec,
                is_supplement: false,
            },
        )
    }

    /// Adds a supplement's files after the other built-in ones.
    fn with(mut self, supplement: Supplement) -> Result<Self, Problem> {
        let named = match supplement {
            Supplement::Characters => self.last(|spec| &spec.characters),
            Supplement::Road => self.last(|spec| &spec.road),
        };
        let Some((source, id)) = named else {
            return Ok(self);
        };
        let mut next = BuiltIn::find(id).filter(|file| file.id.ends_with(supplement.key()));
        if next.is_none() && id != "none" {
            let subject = supplement.subject();
            let message = format!("there is no {subject} `{id}`. Name one, or `none`.");
            return Err(source.problem(supplement.key(), id, 0, message));
        }
        let place = self
            .files
            .iter()
            .take_while(|file| !file.source.is_house())
            .count();
        while let Some(built_in) = next {
            let file = RuleFile::built_in(built_in)?;
            next = file.spec.extends.as_deref().and_then(BuiltIn::find);
            self.files.insert(
                place,
                RuleFile {
                    is_supplement: true,
                    ..file
                },
            );
        }
        Ok(self)
    }

    fn ending_in(id: &str, last: RuleFile) -> Result<Self, Problem> {
        let mut files = vec![last];
        loop {
            let base = files[0].base()?;
            files.insert(0, RuleFile::built_in(base)?);
            if base.id == ROOT {
                let id = id.to_string();
                return Supplement::ALL
                    .into_iter()
                    .try_fold(Self { id, files }, Self::with);
            }
        }
    }

    pub fn root(&self) -> &RuleFile {
        &self.files[0]
    }

    pub fn top(&self) -> &RuleFile {
        &self.files[self.files.len() - 1]
    }

    pub fn house_text(&self) -> Option<Arc<str>> {
        let top = &self.top().source;
        top.is_house().then(|| top.text.clone())
    }

    /// The last word on each name of one part, in the order in which the names first came.
    pub fn latest<T>(&self, part: fn(&FileSpec) -> &Named<T>) -> Vec<Declared<'_, T>> {
        let mut latest: IndexMap<&str, Declared<'_, T>, FastHash> = IndexMap::default();
        for RuleFile { source, spec, .. } in &self.files {
            for (name, spec) in part(spec).iter() {
                latest.insert(name, Declared { name, source, spec });
            }
        }
        latest.into_values().collect()
    }

    /// The last word on a part that is replaced whole, and the file that has it.
    pub fn last<T>(&self, part: fn(&FileSpec) -> &Option<T>) -> Option<(&Arc<Source>, &T)> {
        let mut latest_first = self.files.iter().rev();
        latest_first.find_map(|file| Some((&file.source, part(&file.spec).as_ref()?)))
    }

    pub fn last_value<T: Clone>(&self, part: fn(&FileSpec) -> &Option<T>) -> Option<T> {
        self.last(part).map(|(_, value)| value.clone())
    }
}

impl RuleFile {
    fn built_in(file: &BuiltIn) -> Result<Self, Problem> {
        Ok(Self {
            source: Arc::new(file.source()),
            spec: file.spec()?,
            is_supplement: false,
        })
    }

    /// The file that this one extends.
    fn base(&self) -> Result<&'static BuiltIn, Problem> {
        let id = self.spec.extends.as_deref().unwrap_or(ROOT);
        BuiltIn::find(id).ok_or_else(|| {
            let way_out = suggest(id, built_in_ids());
            let message = format!("there is no rule set `{id}` to extend. {way_out}");
            self.source.problem("extends", id, 0, message)
        })
    }
}
