//! What a file says that it does without. A later file can bring a thing back by defining it.
//!
//! Built-in formulas go on naming what is gone, so it keeps a meaning: an option has its first
//! choice, a track is at 0, and a stat has its default.

use super::chain::{Chain, RuleFile};
use super::spec::{FileSpec, WithoutSpec};
use crate::model::Problem;
use crate::rules::set::Named;
use crate::rules::set::{RuleSet, Shown, Source};
use crate::text::suggest;

type NamesGone = fn(&WithoutSpec) -> &Vec<String>;

/// The names of one part that are gone by the end of the chain.
pub fn gone<T>(
    chain: &Chain,
    names_gone: NamesGone,
    part: fn(&FileSpec) -> &Named<T>,
) -> Result<Vec<&str>, Problem> {
    let mut gone: Vec<&str> = Vec::new();
    for RuleFile { source, spec, .. } in &chain.files {
        for name in names_gone(&spec.without) {
            let inherited = chain.latest(part);
            require_among(source, name, inherited.iter().map(|entry| entry.name))?;
            gone.push(name);
        }
        gone.retain(|name| part(spec).get(*name).is_none());
    }
    Ok(gone)
}

pub fn require_among<'a>(
    source: &Source,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> Result<(), Problem> {
    let known: Vec<&str> = known.collect();
    if known.contains(&name) {
        return Ok(());
    }
    let message = format!(
        "there is no `{name}` of that sort to do without. {}",
        suggest(name, known)
    );
    Err(source.problem("without", name, 0, message))
}

/// Removes all that is gone, except options and tracks, which go before formulas are read.
pub fn withdraw(set: &mut RuleSet, chain: &Chain) -> Result<(), Problem> {
    for kind in gone(chain, |without| &without.kinds, |spec| &spec.kinds)? {
        set.kinds.shift_remove(kind);
    }
    for limit in gone(chain, |without| &without.limits, |spec| &spec.limits)? {
        set.limits.retain(|rule| rule.name != limit);
    }
    for stat in gone(chain, |without| &without.stats, |spec| &spec.stats)? {
        if let Some(id) = set.variables.id(stat) {
            set.variables[id].stat = None;
            set.page.figures.retain(|figure| figure.variable != id);
        }
    }
    for field in gone(chain, |without| &without.fields, |spec| &spec.fields)? {
        if let Some(id) = set.fields.id(field) {
            set.fields[id].is_withdrawn = true;
            set.fields[id].shown = Shown::Form;
            set.uncatalogued.push(field.to_string());
        }
    }
    for RuleFile { source, spec, .. } in &chain.files {
        for field in &spec.without.catalogue {
            require_among(source, field, set.fields.names())?;
            set.uncatalogued.push(field.clone());
        }
    }
    Ok(())
}
