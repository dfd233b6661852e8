//! Numbers that only tell things apart: `Potion 1`, `Potion 2`. Alone, such a number is a count.

use std::collections::HashMap;

use super::identify::identify;
use crate::model::Item;
use crate::parse::checked::clean_name;
use crate::rules::Rules;
use crate::text::name_key;

/// For each text, its item if it is one of several of a name that are numbered from 1 in order.
pub fn numbered_things(rules: &Rules, texts: &[&str]) -> Vec<Option<Item>> {
    let mut series: HashMap<String, Vec<(usize, usize)>> = HashMap::new();
    for (index, text) in texts.iter().enumerate() {
        if let Some((name, number)) = split_label(text) {
            let members = series.entry(name_key(name)).or_default();
            members.push((index, number));
        }
    }
    let mut items = vec![None; texts.len()];
    for members in series.values().filter(|members| members.len() > 1) {
        let numbers = members.iter().map(|(_, number)| *number);
        if numbers.eq(1..=members.len()) {
            for &(index, _) in members {
                items[index] = labelled(rules, texts[index]);
            }
        }
    }
    items
}

fn split_label(text: &str) -> Option<(&str, usize)> {
    let (name, number) = text.trim().rsplit_once(' ')?;
    let number = number.trim_start_matches('#');
    let is_bare = name.ends_with(char::is_alphabetic) && !name.to_lowercase().ends_with(" x");
    if !is_bare || name.starts_with(char::is_numeric) || !number.starts_with(char::is_numeric) {
        return None;
    }
    Some((name, number.parse().ok()?))
}

fn labelled(rules: &Rules, text: &str) -> Option<Item> {
    let (name, _) = split_label(text)?;
    let mut item = Item::new(clean_name(text).ok()?, 1);
    let known = identify(rules, name, true).map(|(known, _)| known);
    let known = known.or_else(|| Some(rules.variant(name)?.plain));
    item.like = known.map(|known| known.name().to_string());
    item.custom = known.is_none();
    let is_money = known.is_some_and(|known| rules.set.coinage.position(known.name()).is_some());
    (!is_money).then_some(item)
}
