//! So much of a thing, where that need not be whole pieces: `50 lb of flour`, `25 ft of cord`.

use super::affixes::split_in_any_case;
use super::extent::{BaseUnit, extent_unit, leading_extent, take_extent};
use super::identify::identify;
use crate::model::{Figure, Item, Num};
use crate::notation::quantities;
use crate::parse::checked::{clean_name, parse_count};
use crate::rules::{InputType, Known, Rules, Shown, names};
use crate::text::plain_words;

pub fn measured(rules: &Rules, text: &str) -> Option<Item> {
    by_weight(rules, text).or_else(|| by_length(rules, text))
}

/// Whether words begin with a unit of weight, length or time.
pub fn is_measure(rules: &Rules, words: &str) -> bool {
    let lower = words.to_lowercase();
    let first = plain_words(&lower).next().unwrap_or_default();
    extent_unit(first).is_some() || rules.set.weight_unit(first).is_some()
}

fn amount_of(rules: &Rules, known: &Known, field: &str) -> Option<Num> {
    rules.amount_of(&Item::new(known.name(), 1), field)
}

/// Reads a weight of a thing as that many pieces, or else as one lot of that weight.
fn by_weight(rules: &Rules, text: &str) -> Option<Item> {
    let (amount, name) = split_in_any_case(text, " of ")?;
    if quantities(amount)?.iter().any(|(_, unit)| unit.is_empty()) {
        return None;
    }
    let pounds = rules.set.pounds(amount)?;
    rules
        .set
        .field(names::WEIGHT)?
        .parse(amount, &rules.set)
        .ok()?;
    if let Some((known, 1)) = identify(rules, name, true)
        && let Some(each) = amount_of(rules, known, names::WEIGHT)
        && let Ok(count) = parse_count(pounds.over(each).ok(), text)
    {
        return Some(Item::new(known.name(), count));
    }
    let mut lot = Item::new(clean_name(name).ok()?, 1);
    lot.custom = true;
    let weight = Figure::number(pounds);
    lot.figures.insert(names::WEIGHT.to_string(), weight);
    Some(lot)
}

/// Reads a length of a thing as one piece, whose figures are in proportion to the length.
fn by_length(rules: &Rules, text: &str) -> Option<Item> {
    let (length, name) = take_extent(&text.replace(['(', ')', ','], " "));
    let length = length.filter(|length| length.unit == BaseUnit::Feet)?;
    let (known, _) = identify(rules, &name, true)?;
    let (piece, _) = leading_extent(known.entry.per.as_ref()?)?;
    let share = length.amount.over(piece.amount).ok()?;
    if piece.unit != BaseUnit::Feet || share <= Num::ZERO {
        return None;
    }
    let mut item = Item::new(format!("{} ({} ft)", known.name(), length.amount), 1);
    item.like = Some(known.name().to_string());
    for field in rules.set.fields_shown(Shown::Column) {
        if known.entry.figures.contains_key(&field.name) {
            let amount = amount_of(rules, known, &field.name)?.times(share).ok()?;
            let unit = match field.sort {
                InputType::Money => &rules.set.coinage.main().name,
                _ => "",
            };
            let typed = format!("{} {unit}", amount.exact());
            let figure = field.parse(&typed, &rules.set).ok()?;
            item.figures.insert(field.name.clone(), figure);
        }
    }
    Some(item)
}
