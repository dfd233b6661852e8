//! Mistakes that would otherwise make a house rule do nothing, silently.

use super::chain::{Chain, RuleFile};
use super::scope::had_in_version_2;
use super::spec::FileSpec;
use crate::model::Problem;
use crate::rules::names;
use crate::rules::set::{Definition, Expr, Formula, Ref, RuleSet};
use crate::text::{counted, nearest};

const VALUES_READ_BY_THE_PROGRAM: [&str; 4] =
    [names::BAND, names::SPEED, names::BASE_MOVE, names::MIN_HP];

/// `chain` ends in the party's own file. Returns what is doubtful, but must not stop the party.
pub fn check(set: &RuleSet, chain: &Chain) -> Result<Vec<Problem>, Problem> {
    let doubts = check_unused_values(set, chain)?;
    check_bands(set, chain)?;
    Ok(doubts)
}

/// A new value that nothing reads, with nearly the name of a built-in one, is a misspelling. That is
/// only a doubt where the built-in name may be newer than the file.
fn check_unused_values(set: &RuleSet, chain: &Chain) -> Result<Vec<Problem>, Problem> {
    let mut known: Vec<&str> = Vec::new();
    for file in chain.files.iter().filter(|file| !file.source.is_house()) {
        known.extend(value_names(&file.spec));
    }
    known.extend(set.stats().map(|stat| stat.name.as_str()));
    known.extend(VALUES_READ_BY_THE_PROGRAM);
    let is_old = |name: &str| {
        let mut files = chain.files.iter().filter(|file| !file.is_supplement);
        VALUES_READ_BY_THE_PROGRAM.contains(&name) || files.any(|file| had_in_version_2(file, name))
    };

    let mut doubts = Vec::new();
    let house = chain.top();
    let mentioned = set.mentioned();
    for name in value_names(&house.spec) {
        let id = set.variables.id(name);
        let is_read = id.is_some_and(|id| mentioned.contains(&Ref::Variable(id)));
        if !is_read
            && !known.contains(&name)
            && let Some(meant) = nearest(name, known.iter().copied())
        {
            let message = format!("nothing uses `{name}`. Did you mean `{meant}`?");
            let problem = house.source.problem_with(name, message);
            if is_old(meant) {
                return Err(problem);
            }
            doubts.push(problem);
        }
    }
    Ok(doubts)
}

fn check_bands(set: &RuleSet, chain: &Chain) -> Result<(), Problem> {
    let RuleFile { source, spec, .. } = chain.top();
    if set.bands.iter().all(|bands| bands.names.is_empty()) {
        let message = "there are no `bands`. Name them, as in \
                       `bands: [\"None\", \"Encumbered\"]`, or add `extends` to build on a rule \
                       set.";
        let start = source.text.find('(').unwrap_or(0);
        return Err(Problem::new(&source.file, message).at(&source.text, start));
    }
    // A file that defines `band` can number its bands as it likes.
    let mut files = chain.files.iter();
    if files.any(|file| value_names(&file.spec).contains(&names::BAND)) {
        return Ok(());
    }
    if let Some(bands) = &spec.bands
        && let Some(limits) = spec.tracks.values().map(|track| track.limits.len()).max()
        && bands.len() != limits + 1
    {
        let message = format!(
            "a track with {} needs {} bands: one up to each limit, and one past the last.",
            counted(limits, "limit"),
            limits + 1
        );
        return Err(source.problem_with("bands", message));
    }
    Ok(())
}

/// The names of a file's values: those of its layers, its kinds and its top level.
fn value_names(spec: &FileSpec) -> Vec<&str> {
    let mut names = Vec::new();
    for layer in &spec.layers {
        names.extend(layer.values.keys());
    }
    for kind in spec.kinds.values() {
        names.extend(kind.values.keys());
    }
    names.extend(spec.values.keys());
    names.into_iter().map(String::as_str).collect()
}

/// A plural would never equal an item's name. `meant_by` gives the catalogue's name for a text
/// that is only another form of it.
pub fn check_item_names<'a>(
    set: &RuleSet,
    meant_by: impl Fn(&str) -> Option<&'a str>,
) -> Result<(), Problem> {
    let of_variables = set.definitions().flat_map(Definition::formulas);
    for formula in of_variables.chain(set.tags.values().flatten()) {
        for name in compared_item_names(formula) {
            if let Some(meant) = meant_by(name) {
                let at = formula.origin.written.find(name).unwrap_or(0);
                let message = format!("no item is named `{name}`. Did you mean `{meant}`?");
                return Err(formula.origin.problem(at, message));
            }
        }
    }
    Ok(())
}

/// The texts that a formula compares `item.name` with.
fn compared_item_names(formula: &Formula) -> Vec<&str> {
    let mut names = Vec::new();
    formula.expr.walk(&mut |expr| {
        if let Expr::Binary(_, left, right) = expr
            && **left == Expr::Name(Ref::ItemName)
            && let Expr::Text(name) = &**right
        {
            names.push(name.as_str());
        }
    });
    names
}
