//! What a thing's note or name says that is more than words: its contents, a figure, or what it is.

use super::defaults::{set_amount, usual_amount};
use super::finding::{GearLine, is_coin, is_known};
use super::leftovers::multiple_in;
use super::{nouns, vocabulary};
use crate::model::{Figure, Item};
use crate::notation::split_number;
use crate::parse::list::{List, identify, parts_of};
use crate::rules::{Rules, names};
use crate::text::join;

/// A container's note that lists mostly known gear is what it holds, in place of a kit's usual parts.
pub fn take_contents_from_note(rules: &Rules, line: &mut GearLine) {
    let Some(item) = line.item.as_mut() else {
        return;
    };
    if item.note.is_empty() || rules.is_container(item) != Ok(true) {
        return;
    }
    let words = item.note.trim_start_matches("Contains");
    let words = words.trim_start_matches("Includes").trim_start_matches(':');
    let Ok(list) = List::parse(rules, words.trim_end_matches('.'), &[]) else {
        return;
    };
    let known = list.items().filter(|one| is_known(rules, one)).count();
    let are_things = list
        .items()
        .all(|one| vocabulary::is_like_a_thing(&one.name));
    if known > 1 && known * 2 > list.items().count() && are_things {
        let is_a_kit = !line.inside.is_empty();
        let is_the_pack = |one: &&Item| is_a_kit && one.name == item.name;
        line.inside = list
            .items()
            .filter(|one| !is_the_pack(one))
            .cloned()
            .collect();
        item.note.clear();
    }
}

/// `Beads (x989)` is one bag where the catalogue sells them by the thousand. Its note keeps the count.
pub fn note_part_of_a_lot(rules: &Rules, item: &mut Item, text: &str) {
    let known = item.link().and_then(|link| rules.catalogue.get(link));
    let count = text.split([' ', ',']).find_map(multiple_in);
    if known.is_some_and(|known| known.entry.per.is_some())
        && let Some(count) = count.filter(|count| *count > item.count)
    {
        item.note = format!("{count} in all; {}", item.note)
            .trim_end_matches([';', ' '])
            .to_string();
    }
}

/// A remark that is only a price, such as `worth 50 gold` or `10 gold each`, is the thing's value.
pub fn take_value_from_note(rules: &Rules, item: &mut Item) {
    let is_priced =
        usual_amount(rules, item, names::VALUE).is_some() && !vocabulary::says_each(&item.note);
    if item.figures.contains_key(names::VALUE) || is_coin(rules, item) || is_priced {
        return;
    }
    let note = item.note.to_lowercase();
    let price = note
        .split(['(', ')', ';', '·'])
        .flat_map(|part| part.split(". "))
        .flat_map(parts_of)
        .find_map(|remark| {
            let words = remark
                .trim_end_matches('.')
                .split(' ')
                .filter(|word| !["worth", "value", "valued", "at", "each"].contains(word));
            let amount = join(words, " ");
            let is_for_one = item.count == 1 || vocabulary::says_each(remark);
            rules
                .set
                .coinage
                .value_of(&amount)
                .filter(|_| is_for_one && amount.contains(char::is_alphabetic))
        });
    if let Some(price) = price {
        set_amount(rules, item, names::VALUE, price);
    }
}

/// `6/10 uses` or `6 uses left` is how many charges a thing has.
pub fn take_charges_from_note(rules: &Rules, item: &mut Item) {
    let mut remarks = item.note.split([';', '·']).flat_map(parts_of);
    let left = remarks.find_map(|remark| {
        let (number, words) = remark.split_once(' ')?;
        let is_charges = ["uses", "uses left", "charges", "charges left"].contains(&words);
        number
            .split('/')
            .next()?
            .parse::<u16>()
            .ok()
            .filter(|_| is_charges)
    });
    if let Some(left) =
        left.filter(|_| item.count == 1 && !item.figures.contains_key(names::CHARGES))
        && rules.set.field(names::CHARGES).is_some()
    {
        item.figures.insert(
            names::CHARGES.to_string(),
            Figure::Number(u64::from(left).into()),
        );
    }
}

/// A remark that is only a weight, such as `weighs 3 lb`, is that of a thing which has no other.
pub fn take_weight_from_note(rules: &Rules, item: &mut Item) {
    if rules.amount_of(item, names::WEIGHT).is_some() || item.figures.contains_key(names::WEIGHT) {
        return;
    }
    let note = item.note.to_lowercase();
    let mut remarks = note.split([';', '·']).flat_map(parts_of);
    let weight = remarks.find_map(|remark| {
        let words = remark.trim_end_matches('.').split(' ');
        let amount = join(
            words.filter(|word| !["weighs", "weighing", "each"].contains(word)),
            " ",
        );
        let (number, unit) = split_number(&amount).filter(|(_, unit)| *unit != "g")?;
        let weight = number.times(rules.set.weight_unit(unit.trim())?).ok()?;
        (item.count == 1 || vocabulary::says_each(remark)).then_some(weight)
    });
    if let Some(weight) = weight {
        set_amount(rules, item, names::WEIGHT, weight);
    }
}

/// The `handy satchel` of `Heward's handy satchel`. One word after an owner's name says too little.
pub fn without_maker(name: &str) -> Option<&str> {
    let (_, rest) = name.split_once("'s ").or_else(|| name.split_once("’s "))?;
    rest.contains(' ').then_some(rest)
}

/// An item keeps the name that it was given, though part of that, or a remark, may say what it is:
/// `Biter (+1 axe)`, `Axe +1 "Biter"`.
pub fn identify_by_other_words(rules: &Rules, item: &mut Item) {
    if !item.custom {
        return;
    }
    let plain = [Some(&*item.name), without_maker(&item.name)];
    if let Some((known, 1)) = plain
        .into_iter()
        .flatten()
        .find_map(|name| identify(rules, name, true))
        && known.entry.kit.is_none()
    {
        (item.like, item.custom) = (Some(known.name().to_string()), false);
        return;
    }
    let Item { name, note, .. } = item.clone();
    let unquoted = name.split(['"', '“']).next().map(str::trim);
    let in_brackets = name.split(['(', ')']).nth(1);
    let remark = parts_of(&note).into_iter().next();
    for sort in [unquoted, in_brackets, remark].into_iter().flatten() {
        if let Some(variant) = rules
            .variant(sort)
            .filter(|_| nouns::names_arms(sort) || sort.contains('+'))
        {
            if !name.contains(sort) {
                item.name = format!("{name} ({sort})");
            }
            item.tags
                .extend(variant.tags.iter().map(|tag| tag.to_string()));
            (item.like, item.custom) = (Some(variant.plain.name().to_string()), false);
            return;
        }
    }
}
