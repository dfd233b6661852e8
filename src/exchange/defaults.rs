//! An item's usual figures: those that it takes from the catalogue when it has none of its own.
//!
//! Files from outside give a figure on every row, where a save has only what differs. So a writer
//! fills the usual figures in, and a reader takes them out again.

use crate::model::{Figure, Item, Num};
use crate::rules::{Rules, Shown, Value, names};

/// The fields that are amounts for each piece, which a spreadsheet can add up. The value is last.
pub fn amount_fields(rules: &Rules) -> Vec<&str> {
    let mut fields: Vec<&str> = rules
        .set
        .fields_shown(Shown::Column)
        .map(|field| field.name.as_str())
        .collect();
    fields.sort_by_cached_key(|field| *field == names::VALUE);
    fields
}

pub fn is_amount_field(rules: &Rules, name: &str) -> bool {
    let mut amounts = rules.set.fields_shown(Shown::Column);
    amounts.any(|field| field.name == name)
}

/// The number that an item would take from its catalogue entry, if it had none of its own.
pub fn usual_amount(rules: &Rules, item: &Item, field: &str) -> Option<Num> {
    if field == names::VALUE {
        return usual_value(rules, item);
    }
    let known = rules.catalogue.get(item.link()?)?;
    let figure = known.entry.figures.get(field)?;
    let value = rules.set.field(field)?.read(figure, &rules.set).ok()?;
    value.number().ok()?
}

fn usual_value(rules: &Rules, item: &Item) -> Option<Num> {
    let link = item.link()?;
    let known = rules.catalogue.get(link);
    let is_priced = known.is_some_and(|known| known.entry.figures.contains_key(names::VALUE));
    if !is_priced && rules.set.coinage.position(link).is_none() {
        return None;
    }
    // Whether an item sells at its entry's price is for the rules to say.
    let mut unvalued = item.clone();
    unvalued.figures.remove(names::VALUE);
    rules.describe(&unvalued, |load| load.worth(0)).ok()?
}

/// Whether an item has a figure of its own that only repeats the catalogue's.
pub fn repeats_usual(rules: &Rules, item: &Item, field: &str) -> bool {
    if let Some(own) = item.figures.get(field)
        && let Some(input) = rules.set.field(field)
        && let Some(usual) = usual_amount(rules, item, field)
    {
        return input.read(own, &rules.set) == Ok(Value::Number(usual));
    }
    false
}

/// Takes away a figure that repeats the catalogue's, so that the item goes on following the
/// catalogue, and a coin stays money.
pub fn forget_if_usual(rules: &Rules, item: &mut Item, field: &str) {
    if repeats_usual(rules, item, field) {
        item.figures.remove(field);
    }
}

/// What to store for an amount. A value keeps its coin, whose worth differs between games.
pub fn stored_amount(rules: &Rules, field: &str, amount: Num) -> Figure {
    if field == names::VALUE {
        let coin = &rules.set.coinage.main().name;
        Figure::Text(format!("{} {coin}", amount.exact()))
    } else {
        Figure::number(amount)
    }
}

pub fn set_amount(rules: &Rules, item: &mut Item, field: &str, amount: Num) {
    let figure = stored_amount(rules, field, amount);
    item.figures.insert(field.to_string(), figure);
}

/// Whether an amount is nearer to the usual one for a lot than to that for a piece, by ratio.
/// `None` if there is nothing to compare it with.
pub fn is_nearer_the_lot(amount: Num, usual: Option<Num>, in_lot: u64) -> Option<bool> {
    let usual = usual.filter(|usual| !usual.is_zero())?;
    Some(amount.approx() / usual.approx() > (in_lot as f64).sqrt())
}
