//! What a thing's note or name says that is more than words: its contents, a figure, or what it is.

use super::defaults::{stored_amount, usual_amount};
use super::finding::{GearLine, are_mostly_known, is_coin};
use super::leftovers::multiple_in;
use super::{nouns, vocabulary};
use crate::model::{Item, Num};
use crate::notation::{key, split_number};
use crate::parse::Arrival;
use crate::parse::list::{List, identify, parts_of, without_verb_of_holding};
use crate::rules::{Known, Rules, names};
use crate::text::{capitalised, join, plain_words, same_name};

/// A container's note that lists mostly known gear is what it holds, in place of a kit's usual parts.
pub fn take_contents_from_note(rules: &Rules, line: &mut GearLine) {
    let Some(item) = line.item.as_mut() else {
        return;
    };
    if item.note.is_empty() || rules.is_container(item) != Ok(true) {
        return;
    }
    let words = without_verb_of_holding(&item.note);
    let Ok(list) = List::parse(rules, words.trim_end_matches('.'), &[]) else {
        return;
    };
    let are_things = list
        .items()
        .all(|one| vocabulary::is_like_a_thing(&one.name));
    if are_things && are_mostly_known(rules, list.items()) {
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

/// A remark that is only a price, a weight or a count of uses gives the thing that figure, unless it
/// has one already.
pub fn take_figures_from_note(rules: &Rules, item: &mut Item) {
    let note = item.note.to_lowercase();
    let sentences = note
        .split(['(', ')', ';', '·'])
        .flat_map(|part| part.split(". "))
        .flat_map(|part| part.split(" - "));
    for remark in sentences.flat_map(parts_of) {
        let says_each = vocabulary::says_each(remark);
        if item.count != 1 && !says_each {
            continue;
        }
        // Beside a thing that has charges, `12/50` is of those.
        let has_charges =
            remark.contains('/') && usual_amount(rules, item, names::CHARGES).is_some();
        let as_charges = || {
            figure_in(rules, &format!("{remark} charges"))
                .filter(|_| has_charges && remark.split('/').all(|part| part.parse::<u8>().is_ok()))
        };
        let Some((field, amount)) = figure_in(rules, remark).or_else(as_charges) else {
            continue;
        };
        // What was paid for a known thing is not its value, but a price for each piece is.
        let is_settled = match field {
            names::VALUE => {
                is_coin(rules, item) || (!says_each && usual_amount(rules, item, field).is_some())
            }
            names::WEIGHT => rules.amount_of(item, field).is_some(),
            _ => rules.set.field(field).is_none(),
        };
        if !is_settled && !item.figures.contains_key(field) {
            item.figures
                .insert(field.to_string(), stored_amount(rules, field, amount));
        }
    }
}

/// The field and the amount of `worth 50 gold`, `weighs 3 lb each` or `6/10 uses`.
fn figure_in(rules: &Rules, remark: &str) -> Option<(&'static str, Num)> {
    const AROUND: [&str; 9] = [
        "about", "worth", "value", "valued", "at", "weighs", "weighing", "each", "left",
    ];
    let remark = remark
        .trim_end_matches('.')
        .trim_end_matches(" if sold")
        .replace('~', "")
        .replace('#', " lb");
    let words = remark.split(' ');
    let amount = join(words.filter(|word| !AROUND.contains(word)), " ");
    if let Some((uses, "uses" | "charges")) = amount.split_once(' ') {
        let left: u16 = uses.split('/').next()?.parse().ok()?;
        return Some((names::CHARGES, u64::from(left).into()));
    }
    if let Some(price) = rules.set.coinage.value_of(&amount) {
        return amount
            .contains(char::is_alphabetic)
            .then_some((names::VALUE, price));
    }
    let (number, unit) = split_number(&amount).filter(|(_, unit)| *unit != "g")?;
    let weight = number.times(rules.set.weight_unit(unit.trim())?).ok()?;
    Some((names::WEIGHT, weight))
}

/// `Wand (29 left)` and `Wand (29)` are `Wand (29 charges)`, if a new one has at least as many.
pub fn with_charges_named(rules: &Rules, text: &str) -> String {
    /// So few may as well be a count.
    const FEW: u64 = 3;
    let named = || {
        let (name, bracket) = text.strip_suffix(')')?.rsplit_once('(')?;
        let (name, left) = (name.trim_end(), bracket.strip_suffix(" left"));
        let (uses, most) = bracket
            .split_once('/')
            .unwrap_or((left.unwrap_or(bracket), ""));
        let uses: u64 = uses.parse().ok()?;
        let most = most.parse::<u64>().ok();
        let [Arrival { item, .. }] = &List::one(rules, name).ok()?.arrivals()[..] else {
            return None;
        };
        let are_charges = item.count == 1
            && (left.is_some()
                || most.is_some()
                || (uses > FEW && !name.split(" of ").next()?.ends_with('s')))
            && usual_amount(rules, item, names::CHARGES)? >= uses.into();
        let out_of = most.map(|most| format!("/{most}")).unwrap_or_default();
        are_charges.then(|| format!("{name} ({uses}{out_of} charges)"))
    };
    named().unwrap_or_else(|| text.to_string())
}

/// Where the catalogue has a thing under quite another name, or does not say that it is wooden, the
/// item keeps the name that was written.
pub fn keep_written_name(rules: &Rules, item: &mut Item, text: &str) {
    let Some(known) = rules
        .catalogue
        .get(&item.name)
        .filter(|_| item.like.is_none())
    else {
        return;
    };
    let (text, name) = (key(text), item.name.to_lowercase());
    if item.custom || is_coin(rules, item) {
        return;
    }
    let is_renamed = !plain_words(&name).any(|word| text.contains(&key(word)));
    let written = known.entry.aliases.iter().filter(|alias| {
        (is_renamed || alias.starts_with("wooden "))
            && text.contains(&key(alias))
            && !alias.contains(char::is_numeric)
            && !key(&name).contains(&key(alias))
    });
    if let Some(alias) = written.max_by_key(|alias| alias.len()) {
        item.like = Some(std::mem::replace(&mut item.name, capitalised(alias)));
    }
}

/// A sentence in brackets after a name that the catalogue lacks is the thing's note.
pub fn move_long_bracket_to_note(item: &mut Item) {
    const LEAST_WORDS: usize = 5;
    if let Some((name, rest)) = item.name.clone().split_once(" (")
        && let Some(remark) = rest.strip_suffix(')')
        && item.custom
        && !remark.contains('(')
        && remark.split(' ').count() >= LEAST_WORDS
    {
        item.name = name.to_string();
        let parts = [remark, &item.note];
        item.note = join(parts.iter().filter(|part| !part.is_empty()), " · ");
    }
}

/// The `handy satchel` of `Heward's handy satchel`. One word after an owner's name says too little.
pub fn without_maker(name: &str) -> Option<&str> {
    let (_, rest) = name.split_once("'s ").or_else(|| name.split_once("’s "))?;
    rest.contains(' ').then_some(rest)
}

/// The `gloves` of `set of old black gloves`.
fn without_looks(mut name: &str) -> &str {
    while let Some((first, rest)) = name.split_once(' ') {
        name = match rest.strip_prefix("of ") {
            Some(thing)
                if ["set", "sets", "suit", "suits"]
                    .iter()
                    .any(|word| same_name(word, first)) =>
            {
                thing
            }
            _ if nouns::changes_nothing(first) => rest,
            _ => break,
        };
    }
    name
}

/// Some tools drop the comma of `Hat, felt`.
fn with_noun_last(name: &str) -> Option<String> {
    let (noun, rest) = name.split_once(' ')?;
    Some(format!("{rest} {noun}"))
}

/// An item keeps the name that it was given, though part of that, or a remark, may say what it is:
/// `Biter (+1 axe)`, `Axe +1 "Biter"`.
pub fn identify_by_other_words(rules: &Rules, item: &mut Item) {
    if !item.custom {
        return;
    }
    let (bare, turned) = (without_looks(&item.name), with_noun_last(&item.name));
    let plain = [
        Some(&*item.name),
        without_maker(&item.name),
        Some(bare),
        turned.as_deref(),
    ];
    if let Some((known, 1)) = plain
        .into_iter()
        .flatten()
        .find_map(|name| identify(rules, name, true))
        && known.entry.kit.is_none()
        // One of a pair is not the pair.
        && !same_name(known.name(), &format!("{bare}s"))
    {
        (item.like, item.custom) = (Some(known.name().to_string()), false);
        return;
    }
    let Item { name, note, .. } = item.clone();
    let unquoted = name.split(['"', '“']).next().map(str::trim);
    let in_brackets = name.split(['(', ')']).nth(1);
    let remark = parts_of(&note).into_iter().next();
    // Beside a bonus, `magic` says nothing more.
    let words = name
        .split(' ')
        .filter(|word| !word.to_lowercase().starts_with("magic"));
    if let Some(variant) = rules
        .variant(&join(words, " "))
        .filter(|_| name.contains('+'))
    {
        item.tags
            .extend(variant.tags.iter().map(|tag| tag.to_string()));
        (item.like, item.custom) = (Some(variant.plain.name().to_string()), false);
        return;
    }
    if let Some(known) = remark.and_then(|remark| arms_that_it_is(rules, &name, remark)) {
        (item.like, item.custom) = (Some(known.name().to_string()), false);
        return;
    }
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

/// The weapon or armour that a remark says a thing is: `Biter (axe)`, `Spade (counts as a club)`. In
/// `Sheath (knife)`, it is what the thing is for.
fn arms_that_it_is<'a>(rules: &'a Rules, name: &str, remark: &str) -> Option<&'a Known> {
    let stated = ["counts as ", "treated as ", "used as "]
        .iter()
        .find_map(|words| remark.strip_prefix(words));
    let (sort, is_stated) = stated.map_or((remark, false), |sort| (sort, true));
    let sort = sort.trim_start_matches("a ").trim_start_matches("an ");
    // Where the line says that it is one, a slip of a letter hides nothing.
    let known = rules.catalogue.lookup(sort, true);
    let known = known.or_else(|| rules.catalogue.typo(sort).filter(|_| is_stated))?;
    let is_a_title = name
        .split(' ')
        .next()
        .is_some_and(|first| first.starts_with(char::is_uppercase))
        && !nouns::names_a_notion(name)
        && !nouns::names_a_thing(rules, name);
    let is_the_same_sort =
        nouns::names_a_suit(name) == nouns::names_a_suit(sort) && nouns::names_arms(name);
    (nouns::names_arms(known.name()) && (is_stated || is_a_title || is_the_same_sort))
        .then_some(known)
}
