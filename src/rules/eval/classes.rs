//! The figures of a carrier's classes. With several, as in `class=a/b level=5/4`, each has its
//! level.

use super::load::Load;
use crate::model::{Figure, Num};
use crate::rules::names;
use crate::rules::set::{Class, Fact, Fault, Fold, Value};

/// Folds a figure over the classes. Every class must be known, and have it at its level.
pub fn over_classes(load: &Load<'_>, fold: Fold, figure: &str) -> Result<Option<Num>, Fault> {
    let class_names = class_names(load)?;
    let is_unlisted = |name: &&str| load.rules.set.page.class(name).is_none();
    // Levels can be added up without knowing their classes.
    if figure == names::LEVEL
        && fold != Fold::This
        && (class_names.is_empty() || class_names.iter().any(is_unlisted))
    {
        let levels = levels(load)?;
        let is_known = !levels.is_empty();
        return Ok(fold.apply(levels)?.filter(|_| is_known));
    }
    let mut levels = levels(load)?;
    if levels.len() != class_names.len() {
        levels.clear();
    }
    let only = load.fact(Fact::Class).number()?.unwrap_or_default();
    let mut figures = Vec::new();
    for (place, name) in class_names.into_iter().enumerate() {
        if fold == Fold::This && only != Num::from(place as u64) {
            continue;
        }
        let Some(class) = load.rules.set.page.class(name) else {
            return Ok(None);
        };
        let level = levels.get(place).copied();
        let found = match of_class(load, class, level, figure)? {
            _ if figure == names::XP && !class.values.contains_key(figure) => {
                experience(load)?.get(place).copied()
            }
            Some(each) if fold == Fold::Levels => {
                level.map(|level| level.times(each)).transpose()?
            }
            found => found,
        };
        let Some(found) = found else {
            return Ok(None);
        };
        figures.push(found);
    }
    if figures.is_empty() {
        return Ok(None);
    }
    Ok(fold.apply(figures)?)
}

/// The classes as they were typed.
pub fn class_names<'a>(load: &Load<'a>) -> Result<Vec<&'a str>, Fault> {
    Ok(match load.value(names::CLASS)? {
        Value::Text(typed) => typed.split('/').map(str::trim).collect(),
        _ => Vec::new(),
    })
}

/// Each class's own experience. Whatever of the whole has not been put down to a class is shared
/// evenly, so that typing `xp` keeps its meaning.
pub fn experience(load: &Load<'_>) -> Result<Vec<Num>, Fault> {
    let count = class_names(load)?.len();
    let Some(whole) = load.figure_named(names::XP)?.filter(|_| count > 0) else {
        return Ok(Vec::new());
    };
    let typed = load.value(names::CLASS_XP)?.to_string();
    let mut each: Vec<Num> = typed
        .split('/')
        .filter_map(|xp| xp.trim().parse().ok())
        .collect();
    if each.len() != count || Num::total(each.clone())? > whole {
        each = vec![Num::ZERO; count];
    }
    let rest = whole.minus(Num::total(each.clone())?)?;
    let part = Num::whole(rest.over((count as u64).into())?.floor());
    Ok(each
        .into_iter()
        .map(|xp| xp.plus(part))
        .collect::<Result<_, _>>()?)
}

/// The level in each class.
pub fn levels(load: &Load<'_>) -> Result<Vec<Num>, Fault> {
    // Reading the figure first refuses levels that are not numbers.
    let Some(highest) = load.figure_named(names::LEVEL)? else {
        return Ok(Vec::new());
    };
    Ok(match load.carrier.stats.get(names::LEVEL) {
        Some(Figure::Text(each)) => each
            .split('/')
            .filter_map(|level| level.trim().parse().ok())
            .collect(),
        _ => vec![highest],
    })
}

fn of_class(
    load: &Load<'_>,
    class: &Class,
    level: Option<Num>,
    figure: &str,
) -> Result<Option<Num>, Fault> {
    let set = &load.rules.set;
    match figure {
        names::LEVEL => return Ok(level),
        names::CLASS_COUNT => return Ok(Some(Num::ONE)),
        _ => {}
    }
    for table in class.tables.iter().map(|&id| &set.tables[id]) {
        if let Some(column) = table.column(figure) {
            // A level that the table lacks is no fault: the game just says nothing of it.
            let Ok(Some(row)) = table.row_for(level.into()) else {
                return Ok(None);
            };
            return table.cell(row, column).number();
        }
    }
    if let Some(value) = class.values.get(figure) {
        return Ok(Some(*value));
    }
    // A value that a class lacks is 0, but there is no telling what a table would have said.
    let mut others = set.page.classes.values();
    let mut tables = others.clone().flat_map(|other| &other.tables);
    let is_a_value = others.any(|other| other.values.contains_key(figure))
        || tables.all(|&id| set.tables[id].column(figure).is_none());
    Ok(is_a_value.then_some(Num::ZERO))
}
