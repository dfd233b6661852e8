//! The figures of a carrier's classes. With several, as in `class=a/b level=5/4`, each has its
//! level.

use super::load::Load;
use crate::model::{Figure, Num};
use crate::rules::names;
use crate::rules::set::{Class, Fault, Fold, Value};

/// Folds a figure over the classes. Every class must be known, and have it at its level.
pub fn over_classes(load: &Load<'_>, fold: Fold, figure: &str) -> Result<Option<Num>, Fault> {
    // A game that lists no classes can still add up their levels.
    if figure == names::LEVEL && load.rules.set.page.classes.is_empty() {
        let levels = levels(load)?;
        let is_known = !levels.is_empty();
        return Ok(fold.apply(levels)?.filter(|_| is_known));
    }
    let Value::Text(typed) = load.value(names::CLASS)? else {
        return Ok(None);
    };
    let class_names: Vec<&str> = typed.split('/').map(str::trim).collect();
    let mut levels = levels(load)?;
    if levels.len() != class_names.len() {
        levels.clear();
    }
    let mut figures = Vec::new();
    for (place, name) in class_names.into_iter().enumerate() {
        let Some(class) = load.rules.set.page.class(name) else {
            return Ok(None);
        };
        let Some(found) = of_class(load, class, levels.get(place).copied(), figure)? else {
            return Ok(None);
        };
        figures.push(found);
    }
    Ok(fold.apply(figures)?)
}

fn levels(load: &Load<'_>) -> Result<Vec<Num>, Fault> {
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
