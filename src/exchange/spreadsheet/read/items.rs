//! What a row's items are, and how many.

use super::decimals::NumberUse;
use super::figures::{self, Counting, RowFigures};
use super::row::RowReader;
use crate::exchange::defaults::{set_amount, usual_amount};
use crate::exchange::finding::{are_mostly_known, is_coin};
use crate::exchange::notes::{without_marker, without_ornaments};
use crate::exchange::spreadsheet::dialect::cells::is_blank;
use crate::exchange::spreadsheet::dialect::columns::{CUSTOM, Meaning};
use crate::exchange::{note_figures, nouns};
use crate::model::{Dice, Item, Num, SecretPart};
use crate::notation::{self, bonus_in};
use crate::parse::list::{self, List, item_named};
use crate::parse::{Arrival, Setting, set_item_key};
use crate::refusal::Refusal;
use crate::rules::{Rules, names};

/// The cells that together say what a row is.
pub struct Description {
    name: String,
    /// The count from the quantity column. The name may have a count in it too.
    quantity: Option<u64>,
    /// Whether the quantity column has words that give no count, such as `several`.
    pub is_uncounted: bool,
    /// Whether the count is of crates, spools or the like, of which the catalogue knows nothing.
    pub has_own_unit: bool,
    /// With a weight, the row is one thing that its author has looked up, not a list to read.
    has_weight: bool,
    has_size: bool,
}

/// Usually one item; a kit, or two things in one cell, makes more. `numbered` is the item, if its
/// name ends in a number that only tells it from its neighbours.
pub fn from_row(
    row: RowReader<'_>,
    described: &Description,
    figures: &RowFigures<'_>,
    numbered: Option<Item>,
) -> Result<Vec<Arrival>, Refusal> {
    let rules = row.rules;
    let mut arrivals = match numbered {
        Some(item) => vec![item.into()],
        None => identify(row, described).map_err(|refusal| row.fault(&Meaning::Item, refusal))?,
    };

    let is_alone = arrivals.len() == 1;
    let is_as_in_a_list = !described.has_weight && !row.grid.has(&Meaning::Like);
    for Arrival { item, .. } in &mut arrivals {
        let mut in_name = item.count;
        if is_alone && described.quantity.is_some() {
            in_name = pieces_beside_quantity(rules, &described.name).unwrap_or(in_name);
        }
        item.count = in_name.saturating_mul(described.quantity.unwrap_or(1));
        // The catalogue's own weight beside a count of 1,000 is that of the lot.
        let has_usual_weight = !row.grid.is_export()
            && figures
                .weight()
                .is_some_and(|weight| usual_amount(rules, item, names::WEIGHT) == Some(weight));
        if (is_as_in_a_list || has_usual_weight)
            && let Some(known) = item.link().and_then(|link| rules.catalogue.get(link))
        {
            item.count = list::in_lots(known, &described.name, item.count);
        }

        // Tags come first, because they can decide whether the catalogue's price applies.
        item.tags.extend(tags(row));
        figures::set_stored(row, item)?;
        set_secret(row, item)?;
        // There is no telling how to share a row's figures among several things.
        if is_alone {
            let counting = Counting {
                in_name,
                has_quantity: described.quantity.is_some(),
            };
            figures.set_on(item, counting)?;
            if !row.grid.is_export() {
                price_pieces_of_a_lot(rules, item);
            }
            if !row.grid.is_export() && described.quantity.is_none() {
                count_coins_by_value(rules, item);
            }
            // A coin is worth what it is, and a value beside it is for them all.
            if !row.grid.is_export() && is_coin(rules, item) && item.count > 1 {
                item.figures.remove(names::VALUE);
            }
        }
    }
    Ok(arrivals)
}

/// Where the catalogue sells a bag of a thousand, a row that counts and weighs single ones has not
/// a bag's price for each.
fn price_pieces_of_a_lot(rules: &Rules, item: &mut Item) {
    let known = item.link().and_then(|link| rules.catalogue.get(link));
    let lot = known.and_then(|known| known.entry.per.as_ref()?.parse::<u64>().ok());
    if let Some(lot) = lot.filter(|lot| item.count > lot.isqrt())
        && !item.figures.contains_key(names::VALUE)
        && item.figures.contains_key(names::WEIGHT)
        && let Some(Ok(each)) =
            usual_amount(rules, item, names::VALUE).map(|price| price.over(lot.into()))
    {
        set_amount(rules, item, names::VALUE, each);
    }
}

/// A row for `Gold` with a value and no count has as many coins as make that value.
fn count_coins_by_value(rules: &Rules, item: &mut Item) {
    let one = rules.set.coinage.value_of(&format!("1 {}", item.name));
    if let (Some(one), Some(all), 1) = (one, rules.amount_of(item, names::VALUE), item.count)
        && let Some(count) = all.over(one).ok().and_then(Num::as_whole)
    {
        item.count = count.unsigned_abs();
        item.figures.clear();
    }
}

fn set_secret(row: RowReader<'_>, item: &mut Item) -> Result<(), Refusal> {
    for part in SecretPart::ALL {
        let meaning = Meaning::Secret(part);
        let text = row.text(&meaning);
        if !is_blank(text) {
            // The error is replaced, because its own message would quote the secret.
            set_item_key(row.rules, item, &Setting::new(part.key(), text))
                .map_err(|_| row.fault(&meaning, "this cannot be read."))?;
        }
    }
    for (column, cell) in row.cells() {
        if column.meaning == Meaning::OtherSecret && !is_blank(cell) {
            item.secret.add_remark(&format!("{}: {cell}", column.title));
        }
    }
    Ok(())
}

pub fn describe(row: RowReader<'_>, figures: &RowFigures<'_>) -> Result<Description, Refusal> {
    let cell = row
        .decimals
        .plain(
            row.cell(&Meaning::Quantity)
                .trim_start_matches('~')
                .trim_end_matches('+'),
            NumberUse::Count,
        )
        .map_err(|cause| row.fault(&Meaning::Quantity, cause))?;
    let mut name = row.name(&Meaning::Item);
    if !row.grid.is_export() {
        name = name.replace(", +", " +");
        if name.contains(char::is_alphabetic) {
            name = note_figures::with_charges_named(row.rules, &without_ornaments(&name));
        }
        if name.starts_with(['[', '↳', '└', '├', '•']) {
            name = without_marker(&name).to_string();
        }
    }
    let mut quantity = count_in(row.rules, &cell);
    let mut has_own_unit = false;
    let mut is_uncounted = cell.contains(char::is_alphabetic) && !cell.contains(char::is_numeric);
    if quantity.is_none() && !is_blank(&cell) && !is_uncounted {
        // "7 days" and "50 ft" are quantities of what comes by the day or the foot.
        let measured = format!("{cell} {name}");
        if cell.starts_with(char::is_numeric) && is_all_known(row.rules, &measured) {
            name = measured;
        } else if let Some(count) = count_with_words(row.rules, &cell) {
            quantity = Some(count);
            let unit = cell.split(' ').nth(1).unwrap_or_default();
            has_own_unit = unit.starts_with(char::is_alphabetic) && nouns::is_a_unit(unit);
        } else if cell.starts_with(char::is_numeric) && cell.contains(char::is_alphabetic) {
            // A measure that this game does not sell it by is kept in the note.
            is_uncounted = true;
            quantity = list::pieces_to_cover(row.rules, &name, &cell);
        } else {
            let cause = format!("`{cell}` is not a count. Give a whole number, 0 or more.");
            return Err(row.fault(&Meaning::Quantity, cause));
        }
    }
    // `Urn (x2)` beside a quantity of 2 says one count twice.
    if let (Some(count), Ok((in_name, rest))) = (quantity, list::split_count(row.rules, &name))
        && !row.grid.is_export()
        && count == in_name
        && count > 1
    {
        name = rest.to_string();
    }
    Ok(Description {
        name,
        quantity,
        is_uncounted: is_uncounted && !is_blank(&cell),
        has_own_unit,
        has_weight: figures.has_weight(),
        has_size: figures.has_size(),
    })
}

/// Reads `6` or `x6`, by the same rules as a count that is typed.
fn count_in(rules: &Rules, cell: &str) -> Option<u64> {
    let count = Setting::new("count", cell.trim_matches(['x', 'X', '×', ' ']));
    let mut counted = Item::new("", 1);
    set_item_key(rules, &mut counted, &count).ok()?;
    Some(counted.count)
}

/// Reads `3 vials`, `2 (1 empty)`. A length, a weight or `10 uses` is no count.
fn count_with_words(rules: &Rules, cell: &str) -> Option<u64> {
    let (count, words) = cell.split_once(' ')?;
    let is_measure = list::is_measure(rules, words)
        || words.starts_with(char::is_numeric)
        || ["use", "charge"]
            .iter()
            .any(|word| words.to_lowercase().starts_with(word));
    count_in(rules, count).filter(|_| !is_measure)
}

fn is_all_known(rules: &Rules, name: &str) -> bool {
    List::one(rules, name).is_ok_and(|list| list.items().all(|item| item.link().is_some()))
}

/// `Biscuits` alone may mean a week's worth, but beside a quantity it only names the thing.
/// `None` for what is not sold by a measure.
fn pieces_beside_quantity(rules: &Rules, name: &str) -> Option<u64> {
    let (known, pieces) = list::identify(rules, name, true)?;
    known.entry.sold_by.as_ref()?;
    Some(pieces.saturating_mul(list::pieces_in(known, name, false)))
}

fn identify(row: RowReader<'_>, described: &Description) -> Result<Vec<Arrival>, Refusal> {
    let name = &described.name;
    let like = row.cell(&Meaning::Like);
    // With a `like` column the table says what each row is, and no name is read as a list.
    let is_stated = row.grid.has(&Meaning::Like)
        && (!like.is_empty() || row.rules.catalogue.get(name).is_some());
    if !is_stated && !described.has_own_unit {
        return read_name(row.rules, described);
    }
    let mut item = Item::new(item_named(row.rules, name, None, 1)?.name, 1);
    if like == CUSTOM || !is_stated {
        item.custom = true;
    } else if !like.is_empty() && like != name {
        item.like = Some(like.to_string());
    }
    Ok(vec![item.into()])
}

/// The name as an entry of a typed list, unless the row's other cells speak against that reading.
fn read_name(rules: &Rules, described: &Description) -> Result<Vec<Arrival>, Refusal> {
    let name = &described.name;
    let mut arrivals = match List::one(rules, name) {
        Ok(list) => list.arrivals(),
        // Beside a quantity or a weight, the `1/2` of `Charm (1/2)` need be no count.
        Err(_)
            if (described.quantity.is_some() || described.has_weight)
                && name.ends_with(')')
                && name.contains(['/', '.']) =>
        {
            Vec::new()
        }
        Err(refusal) => return Err(refusal),
    };
    if let [unknown] = &arrivals[..]
        && (unknown.item.link().is_none() || unknown.item.like.is_some())
        && let Some(item) = known_but_for_brackets(rules, name)
    {
        return Ok(vec![item.into()]);
    }
    // With nothing beside it that is of one thing, a cell may be a whole list.
    if described.quantity.is_none()
        && !described.has_size
        && arrivals.iter().all(|one| one.item.link().is_none())
        && let Ok(list) = List::parse(rules, name, &[])
        && (are_mostly_known(rules, list.items()) || are_all_counted(rules, name))
    {
        return Ok(list.arrivals());
    }
    let fits_the_row = match &arrivals[..] {
        [] => false,
        // An unknown name may only seem to have a count in it.
        [one] if one.item.link().is_none() => {
            described.quantity.is_none() || (one.item.count == 1 && !one.item.figures.is_empty())
        }
        [one] if one.inside.is_empty() => true,
        // One weight cannot be for several things.
        _ => !described.has_size,
    };
    if !fits_the_row {
        let mut item = item_named(rules, name, None, 1)?;
        item.custom = true;
        item.like = None;
        return Ok(vec![item.into()]);
    }
    // As in a typed list, a row with a weight of its own keeps its name, though an alias still
    // tells what it is.
    if described.has_weight
        && let [Arrival { item, .. }] = &mut arrivals[..]
        && is_found_by_alias(rules, name, item)
    {
        item.like = item.link().map(str::to_string);
        item.name = item_named(rules, name, None, 1)?.name;
    }
    Ok(arrivals)
}

/// Whether a cell has several things, each with its count: `3 opals, 2 rubies`.
fn are_all_counted(rules: &Rules, cell: &str) -> bool {
    let parts = list::parts_of(cell);
    let is_counted =
        |part: &&str| list::starts_with_count(part) && nouns::names_a_thing(rules, part);
    parts.len() > 1 && parts.iter().all(is_counted)
}

/// `Hat (from the mill)` is a hat, under that name. A coin keeps its own.
fn known_but_for_brackets(rules: &Rules, name: &str) -> Option<Item> {
    let (plain, bracket) = name.split_once('(')?;
    let (known, 1) = list::identify(rules, plain, true)? else {
        return None;
    };
    let is_dice = Dice::split_from(bracket).is_some_and(|(dice, _)| dice.has_dice());
    let is_a_figure = (bracket.starts_with(char::is_numeric) && !is_dice)
        || bonus_in(name).is_some_and(|_| bracket.len() <= 3);
    if is_a_figure || !bracket.ends_with(')') || known.entry.kit.is_some() {
        return None;
    }
    let mut item = Item::new(known.name(), 1);
    if rules.set.coinage.position(known.name()).is_none() {
        set_item_key(rules, &mut item, &Setting::new("name", name)).ok()?;
    }
    Some(item)
}

fn is_found_by_alias(rules: &Rules, name: &str, item: &Item) -> bool {
    item.link().is_some()
        && item.count == 1
        && rules.catalogue.lookup(name, false).is_none()
        && rules.set.coinage.position(&item.name).is_none()
}

/// The row's tags, in the rules' spelling where the rules know the tag.
fn tags(row: RowReader<'_>) -> Vec<String> {
    let mut tags = Vec::new();
    for tag in row.text(&Meaning::Tags).split([',', ';']).map(str::trim) {
        if tag.is_empty() {
            continue;
        }
        let key = notation::key(tag);
        let known = row
            .rules
            .set
            .tags()
            .find(|known| notation::key(known) == key);
        tags.push(known.unwrap_or(tag).to_string());
    }
    tags
}
