//! Reads a phrase as one stack: a count, a name and figures.
//!
//! It is taken apart from the outside in. Of `6 40 lb urns @50`:
//!
//! 1. The figures at the end come off: `@50`, or `(7 charges)`.
//! 2. If all the rest names something, as `10' ladder` may, there is no count to look for. Nor is
//!    there if it is `measured`, as `3 lb of salt` is.
//! 3. Otherwise the count comes off, `6`, and then a figure before the name, `40 lb`.
//! 4. What is left is the name, `urns`, which the catalogue may or may not know.
//!
//! If that name still has `remarks` in it, they come off and the phrase is read again.

use super::containers::is_container;
use super::count::split_count;
use super::figures::{leading_figure, trailing_figures};
use super::identify::{identify, in_lots, pieces_in};
use super::measured::measured;
use super::numerals::{spelt_count, starts_with_scale};
use super::remarks::Remark;
use crate::model::{Item, Num};
use crate::notation::{charges_in, key};
use crate::parse::checked::{clean_name, parse_count};
use crate::parse::keys::set_item_key;
use crate::parse::setting::Setting;
use crate::refusal::Refusal;
use crate::rules::{Known, Rules, names};

/// `keys` are those given for the whole list. They bear on the reading, but are not set here.
pub fn read_stack(rules: &Rules, keys: &[Setting], text: &str) -> Result<Item, Refusal> {
    let as_typed = read_as_typed(rules, keys, text);
    let Ok(item) = &as_typed else {
        return as_typed;
    };
    if Remark::find(rules, &item.name).is_some()
        && rules.catalogue.lookup(&item.name, true).is_none()
        && let Some(remark) = Remark::find(rules, text)
        && let Some(item) = read_remarked(rules, keys, &remark)?
    {
        return Ok(item);
    }
    as_typed
}

/// What the rules do not understand of a remark may be a count, a length or a price, and is
/// otherwise the item's note. `None` if the brackets hold a container's contents.
fn read_remarked(
    rules: &Rules,
    keys: &[Setting],
    remark: &Remark<'_>,
) -> Result<Option<Item>, Refusal> {
    let read = |text: &str| read_as_typed(rules, keys, text);
    let is_gear = |part: &&str| read(part).is_ok_and(|item| item.link().is_some());
    let mut item = read_stack(rules, keys, &remark.text_with(&[]))?;
    if is_container(rules, &item) && remark.others.iter().any(is_gear) {
        return Ok(None);
    }
    let mut amounts = Vec::new();
    let mut notes = Vec::new();
    for &part in &remark.others {
        amounts.push(part);
        match read(&remark.text_with(&amounts)) {
            Ok(fuller) if fuller.name == item.name => item = fuller,
            _ => notes.extend(amounts.pop()),
        }
    }
    if !item.note.is_empty() {
        notes.push(&item.note);
    }
    item.note = notes.join(", ");
    remark.apply(rules, &mut item)?;
    Ok(Some(item))
}

fn read_as_typed(rules: &Rules, keys: &[Setting], text: &str) -> Result<Item, Refusal> {
    let trimmed = text.trim();
    let (mut name, mut figures) = trailing_figures(rules, trimmed).unwrap_or((trimmed, Vec::new()));
    if let Some(charged) = charges_in(name)
        && rules.set.field(names::CHARGES).is_some()
    {
        name = charged.name;
        figures.push(Setting::new(names::CHARGES, charged.left.to_string()));
        if let Some(most) = charged.most {
            figures.push(Setting::new(names::MAX_CHARGES, most.to_string()));
        }
    }
    let mut weight = WeightFrom::new(&figures, keys);
    let mut found = find(rules, name, weight);
    let is_bare = found.is_some() && keys.iter().all(|setting| setting.key != "count");

    if found.is_none()
        && let Some(item) = measured(rules, name).filter(|_| weight == WeightFrom::Catalogue)
    {
        return with_figures(rules, item, &figures);
    }

    let mut count = 1;
    if found.is_none() {
        let (number, uncounted) = split_count(rules, name)?;
        count = number;
        name = uncounted;
        if let Some((rest, leading)) = leading_figure(rules, name) {
            name = rest;
            figures.extend(leading);
            weight = WeightFrom::new(&figures, keys);
        }
        found = find(rules, name, weight);
    }
    // So many bundles of so many: `2 nails (20)` or `2 dozen nails`, but not `two fifty nails`.
    if found.is_none()
        && let Ok((bundles, inner)) = split_count(rules, name)
        && count > 1
        && (spelt_count(name).is_none() || starts_with_scale(name))
        && let Some(bundled) = find(rules, inner, weight)
    {
        count = count.saturating_mul(bundles);
        name = inner;
        found = Some(bundled);
    }

    let mut pieces_each = 1;
    if let Some((known, pieces)) = found
        && weight == WeightFrom::Catalogue
    {
        count = in_lots(known, name, count).saturating_mul(pieces_in(known, name, is_bare));
        pieces_each = pieces;
    }
    let count = parse_count(Num::from(count).times(pieces_each.into()).ok(), text)?;

    let known = found.map(|(known, _)| known);
    with_figures(rules, item_named(rules, name, known, count)?, &figures)
}

fn with_figures(rules: &Rules, mut item: Item, figures: &[Setting]) -> Result<Item, Refusal> {
    for figure in figures {
        set_item_key(rules, &mut item, figure)?;
    }
    Ok(item)
}

#[derive(Clone, Copy, PartialEq)]
enum WeightFrom {
    Catalogue,
    /// The weight is for one piece as the user typed it. So the name is not taken for an alias, nor
    /// is the piece cut into lengths or counted by the pack.
    User,
}

impl WeightFrom {
    fn new(figures: &[Setting], keys: &[Setting]) -> Self {
        let mut settings = figures.iter().chain(keys);
        if settings.any(|setting| setting.key == names::WEIGHT) {
            Self::User
        } else {
            Self::Catalogue
        }
    }
}

fn find<'a>(rules: &'a Rules, name: &str, weight: WeightFrom) -> Option<(&'a Known, u64)> {
    match weight {
        WeightFrom::Catalogue => identify(rules, name, true),
        WeightFrom::User => identify(rules, name, false).filter(|(_, pieces)| *pieces == 1),
    }
}

/// An item of this name: the catalogue's, a coin, or one of the user's own.
pub fn item_named(
    rules: &Rules,
    name: &str,
    known: Option<&Known>,
    count: u64,
) -> Result<Item, Refusal> {
    if let Some(known) = known {
        let mut item = Item::new(known.name(), count);
        if let Some(called) = known
            .entry
            .called
            .as_ref()
            .filter(|_| key(name) != key(known.name()))
        {
            item.like = Some(std::mem::replace(&mut item.name, clean_name(called)?));
        }
        return Ok(item);
    }
    let coinage = &rules.set.coinage;
    if let Some(coin) = coinage.position(name.trim()) {
        return Ok(Item::new(&coinage.coins[coin].name, count));
    }
    let mut item = Item::new(clean_name(name)?, count);
    if let Some(variant) = rules.variant(name) {
        item.like = Some(variant.plain.name().to_string());
        item.tags
            .extend(variant.tags.into_iter().map(str::to_string));
    } else {
        item.custom = true;
    }
    Ok(item)
}
