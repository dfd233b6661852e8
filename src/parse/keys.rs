//! `KEY=VALUE` for an item, checked and stored.

use super::checked::{clean_name, parse_count};
use super::setting::Setting;
use crate::model::{Figure, Item, Num, SecretPart};
use crate::notation::{self, bonus_in, charges_in, without_bonus};
use crate::refusal::Refusal;
use crate::rules::{Input, Known, Rules, names};
use crate::text::suggest;

/// A stat or field by its name, else by its label, in either spelling.
pub fn input_named<'a>(key: &str, inputs: impl Iterator<Item = &'a Input>) -> Option<&'a Input> {
    let inputs: Vec<&Input> = inputs.collect();
    if let Some(exact) = inputs.iter().find(|input| input.name == key) {
        return Some(exact);
    }
    let key = notation::key(key);
    inputs
        .into_iter()
        .find(|input| notation::key(&input.name) == key || notation::key(&input.label) == key)
}

/// The setting must give a whole value: only a command knows what `KEY+=N` would add to.
pub fn set_item_key(rules: &Rules, item: &mut Item, setting: &Setting) -> Result<(), Refusal> {
    let value = setting.absolute()?;
    match setting.key.as_str() {
        "name" => rename(rules, item, value)?,
        "count" => {
            let count = parse_count(value.parse().ok(), &format!("count={value}"))?;
            set_count(item, count)?;
        }
        "note" | "notes" => item.note = value.to_string(),
        "like" => set_like(rules, item, value)?,
        "tags" | "tag" => item.tags = parse_tags(rules, value, &item.tags)?,
        key if is_time_left(rules, key) => item.seconds_left = time_left(rules, item, value)?,
        key => match secret_part(rules, key) {
            Some(part) => item.secret.set(part, secret_text(rules, part, value)?),
            None => set_field(rules, item, key, value)?,
        },
    }
    if ["name", SecretPart::Name.key()].contains(&setting.key.as_str()) {
        forget_what_the_true_name_says(item);
    }

    Ok(())
}

/// Renaming keeps a bonus as a figure, which the players could read. One that the true name has
/// too is a part of the secret, and comes back when the item is identified.
fn forget_what_the_true_name_says(item: &mut Item) {
    for (field, figure) in figures_in_name(item.secret.part(SecretPart::Name)) {
        if item.figures.get(field) == Some(&Figure::Number(figure)) {
            item.figures.remove(field);
        }
    }
}

/// The part of a secret that a key names, unless the party has its own field of that name.
pub fn secret_part(rules: &Rules, key: &str) -> Option<SecretPart> {
    SecretPart::from_key(key).filter(|_| rules.set.field(key).is_none())
}

fn secret_text(rules: &Rules, part: SecretPart, typed: &str) -> Result<String, Refusal> {
    Ok(match (part, rules.set.field(names::VALUE)) {
        _ if typed.is_empty() => String::new(),
        (SecretPart::Name, _) => clean_name(typed)?,
        (SecretPart::Value, Some(field)) => field.parse(typed, &rules.set)?.to_string(),
        _ => typed.to_string(),
    })
}

pub fn is_time_left(rules: &Rules, key: &str) -> bool {
    ["time_left", "left", "seconds_left"].contains(&key) && rules.set.field(key).is_none()
}

/// Parses the time that a light has left. A bare number is seconds, as in a file.
fn time_left(rules: &Rules, item: &Item, typed: &str) -> Result<Option<u64>, Refusal> {
    if typed.is_empty() {
        return Ok(None);
    }
    if rules.describe(item, |load| load.burn_seconds(0))?.is_none() {
        let name = &item.name;
        return Err(
            format!("{name} is not a light. Give it `burn_minutes` if it should be.").into(),
        );
    }
    let unit = if typed.parse::<Num>().is_ok() {
        " s"
    } else {
        ""
    };
    Ok(Some(rules.set.duration(&format!("{typed}{unit}"))?))
}

/// The item keeps its catalogue entry under the new name, and the figures that the old one gave.
fn rename(rules: &Rules, item: &mut Item, typed: &str) -> Result<(), Refusal> {
    let link = item.link().map(str::to_string);
    let had_bonus = without_bonus(&item.name).is_some();
    let name = clean_name(typed)?;
    let restated = figures_in_name(&name);
    for (field, figure) in figures_in_name(&item.name) {
        if rules.set.field(field).is_some() && restated.iter().all(|(own, _)| *own != field) {
            let own = item.figures.entry(field.to_string());
            own.or_insert(Figure::Number(figure));
        }
    }
    item.name = name;
    item.like = link.filter(|link| *link != item.name);

    let gains_bonus = !had_bonus && item.like.is_some() && without_bonus(&item.name).is_some();
    if gains_bonus && !item.tags.iter().any(|tag| tag == names::MAGIC) {
        item.tags.push(names::MAGIC.to_string());
    }
    Ok(())
}

fn figures_in_name(name: &str) -> Vec<(&'static str, Num)> {
    let mut figures = Vec::new();
    if let Some(plus) = bonus_in(name) {
        figures.push((names::PLUS, Num::whole(plus)));
    }
    if let Some(charged) = charges_in(name) {
        figures.push((names::CHARGES, charged.left.into()));
    }
    figures
}

/// Clearing `like` cuts the item off from the catalogue, even from an entry of its own name.
fn set_like(rules: &Rules, item: &mut Item, typed: &str) -> Result<(), Refusal> {
    if typed.is_empty() {
        item.like = None;
        item.custom = true;
        return Ok(());
    }
    let Some(known) = rules.catalogue.lookup(typed, true) else {
        let way_out = match rules.catalogue.near(typed).first() {
            Some(near) => format!("Did you mean `{near}`?"),
            None => "See what it has with `catalogue`.".to_string(),
        };
        return Err(format!("The catalogue has no `{typed}`. {way_out}").into());
    };
    if let Some(earlier) = rules.entry_of(item)
        && earlier.has_tag(names::MAGIC)
        && !known.has_tag(names::MAGIC)
    {
        keep_magic(item, earlier);
    }
    item.like = if known.name() == item.name {
        None
    } else {
        Some(known.name().to_string())
    };
    item.custom = false;
    Ok(())
}

/// A magic item that is given a plain thing to be like is that thing, with its own magic still on it.
fn keep_magic(item: &mut Item, entry: &Known) {
    use names::{ATTUNEMENT, CHARGES, EFFECT, HEALS, MAX_CHARGES, PLUS, RECHARGE};
    for field in [
        PLUS,
        EFFECT,
        ATTUNEMENT,
        CHARGES,
        MAX_CHARGES,
        RECHARGE,
        HEALS,
    ] {
        if let Some(figure) = entry.entry.figures.get(field) {
            item.figures
                .entry(field.to_string())
                .or_insert(figure.clone());
        }
    }
    for tag in [names::MAGIC, names::LASTING, names::WORKS_CARRIED] {
        if entry.has_tag(tag) {
            item.set_tag(tag, true);
        }
    }
}

fn set_field(rules: &Rules, item: &mut Item, key: &str, value: &str) -> Result<(), Refusal> {
    // A figure that these rules lack can still be cleared.
    if value.is_empty() && item.figures.remove(key).is_some() {
        return Ok(());
    }
    let Some(field) = input_named(key, rules.set.fields()) else {
        let fields = rules.set.fields().map(|field| field.name.as_str());
        let others = SecretPart::ALL
            .map(SecretPart::key)
            .into_iter()
            .chain(["time_left"]);
        let way_out = suggest(
            key,
            names::ITEM_KEYS.into_iter().chain(fields).chain(others),
        );
        return Err(format!("An item has no `{key}`. {way_out}").into());
    };
    if value.is_empty() {
        item.figures.remove(&field.name);
    } else {
        let figure = field.parse(value, &rules.set)?;
        item.figures.insert(field.name.clone(), figure);
    }
    Ok(())
}

/// A tag that the rules do not know is a typo, unless the item has it already.
fn parse_tags(rules: &Rules, typed: &str, own: &[String]) -> Result<Vec<String>, Refusal> {
    let mut tags = Vec::new();
    for tag in typed.split([',', ';']).map(str::trim) {
        if tag.is_empty() {
            continue;
        }
        let key = notation::key(tag);
        let mut allowed = rules.set.tags().chain(own.iter().map(String::as_str));
        let Some(known) = allowed.find(|known| notation::key(known) == key) else {
            let way_out = suggest(tag, rules.set.tags());
            return Err(format!("There is no tag `{tag}`. {way_out}").into());
        };
        tags.push(known.to_string());
    }
    tags.sort();
    tags.dedup();
    Ok(tags)
}

/// A row at zero can neither hold anything nor burn.
pub fn set_count(item: &mut Item, count: u64) -> Result<(), Refusal> {
    if count == 0 {
        if !item.contents.is_empty() {
            return Err(Refusal::new(format!(
                "{} has things in it. Empty it first, or remove it and they spill out.",
                item.name
            )));
        }
        item.lit = false;
        item.seconds_left = None;
    }
    item.count = count;
    Ok(())
}
