//! Names, counts and `KEY=VALUE` for an item, checked and stored.

use super::Setting;
use crate::limits;
use crate::model::{Item, Num};
use crate::notation;
use crate::refusal::Refusal;
use crate::rules::{Input, Rules, names};
use crate::text::{clip, composed, is_control, join, suggest};

/// A stat or field by its name, else by its label, in either spelling.
pub fn input_named<'a>(key: &str, inputs: impl Iterator<Item = &'a Input>) -> Option<&'a Input> {
    let inputs: Vec<&Input> = inputs.collect();
    let exact = inputs.iter().find(|input| input.name == key);
    exact
        .or_else(|| {
            inputs.iter().find(|input| {
                [&input.name, &input.label]
                    .into_iter()
                    .any(|name| notation::key(name) == notation::key(key))
            })
        })
        .copied()
}

/// A name as it is stored: on one line, with nothing in it that a terminal would act on.
pub fn clean_name(typed: &str) -> Result<String, Refusal> {
    let name = join(
        crate::text::printable(&composed(typed))
            .split(' ')
            .filter(|word| !word.is_empty()),
        " ",
    );
    if name.trim().is_empty() || typed.chars().all(is_control) {
        return Err(Refusal::new("A name cannot be empty."));
    }
    if name.chars().count() > limits::NAME_CHARS {
        return Err(format!(
            "`{}` is too long for a name. Keep to {} characters, and put the rest in the note.",
            clip(&name, 30),
            limits::NAME_CHARS
        )
        .into());
    }
    Ok(name)
}

pub fn parse_count(number: Option<Num>, typed: &str) -> Result<u64, Refusal> {
    // `2.000` is two in some countries, and two thousand in others.
    let number = number.filter(|number| !typed.contains(&format!("{number}.000")));
    let count = number
        .and_then(Num::as_whole)
        .and_then(|count| u64::try_from(count).ok())
        .filter(|count| *count <= limits::COUNT);
    count.ok_or_else(|| {
        format!(
            "`{}` has a count that cannot be. Give a whole number from 0 to {}.",
            clip(typed, 40),
            Num::from(limits::COUNT)
        )
        .into()
    })
}

pub fn set_item_key(rules: &Rules, item: &mut Item, setting: &Setting) -> Result<(), Refusal> {
    setting.require_absolute()?;
    match (setting.key.as_str(), setting.value.as_str()) {
        ("name", name) => {
            let link = item.link().map(str::to_string);
            let had_bonus = notation::without_bonus(&item.name).is_some();
            item.name = clean_name(name)?;
            item.like = link.filter(|link| *link != item.name);
            let gains_bonus =
                !had_bonus && item.like.is_some() && notation::without_bonus(&item.name).is_some();
            if gains_bonus && !item.tags.iter().any(|tag| tag == names::MAGIC) {
                item.tags.push(names::MAGIC.to_string());
            }
        }
        ("count", count) => set_count(
            item,
            parse_count(count.parse().ok(), &format!("count={count}"))?,
        )?,
        ("note" | "notes", note) => item.note = note.to_string(),
        ("like", "") => (item.like, item.custom) = (None, true),
        ("like", like) => {
            let known = rules.catalogue.lookup(like, true).ok_or_else(|| {
                let near = rules
                    .catalogue
                    .near(like)
                    .first()
                    .map(|near| format!("Did you mean `{near}`?"));
                format!(
                    "The catalogue has no `{like}`. {}",
                    near.unwrap_or_else(|| "See what it has with `catalogue`.".to_string())
                )
            })?;
            (item.like, item.custom) = (
                Some(known.name().to_string()).filter(|like| *like != item.name),
                false,
            );
        }
        ("tags" | "tag", tags) => item.tags = parse_tags(rules, tags, &item.tags)?,
        (key, "") if item.figures.remove(key).is_some() => {}
        (key, value) => {
            let known = || {
                names::ITEM_KEYS
                    .into_iter()
                    .chain(rules.set.fields().map(|field| field.name.as_str()))
            };
            let field = input_named(key, rules.set.fields())
                .ok_or_else(|| format!("An item has no `{key}`. {}", suggest(key, known())))?;
            match value {
                "" => item.figures.remove(&field.name),
                value => item
                    .figures
                    .insert(field.name.clone(), field.parse(value, &rules.set)?),
            };
        }
    }
    Ok(())
}

/// A tag that the rules do not know is a slip, unless the item has it already.
fn parse_tags(rules: &Rules, typed: &str, kept: &[String]) -> Result<Vec<String>, Refusal> {
    let mut tags = Vec::new();
    for tag in typed
        .split([',', ';'])
        .map(str::trim)
        .filter(|tag| !tag.is_empty())
    {
        let known = rules
            .set
            .tags()
            .chain(kept.iter().map(String::as_str))
            .find(|known| notation::key(known) == notation::key(tag));
        tags.push(
            known
                .ok_or_else(|| {
                    format!(
                        "There is no tag `{tag}`. {}",
                        suggest(tag, rules.set.tags())
                    )
                })?
                .to_string(),
        );
    }
    tags.sort();
    tags.dedup();
    Ok(tags)
}

pub fn set_count(item: &mut Item, count: u64) -> Result<(), Refusal> {
    if count == 0 {
        if !item.contents.is_empty() {
            return Err(format!(
                "{} has things in it. Empty it first, or remove it and they spill out.",
                item.name
            )
            .into());
        }
        (item.lit, item.seconds_left) = (false, None);
    }
    item.count = count;
    Ok(())
}
