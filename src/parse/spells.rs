//! A typed list of spells: `ward, 2 mend; 2: hold fast`.

use super::clean_name;
use crate::limits;
use crate::model::Spell;
use crate::refusal::Refusal;
use crate::text::{capitalised, same_name};

const HIGHEST_LEVEL: u32 = 20;
const MOST_CASTINGS: u32 = 100;

/// A level holds for every spell after it, up to the next. A spell that is named twice is counted
/// twice.
pub fn read_spells(list: &str) -> Result<Vec<Spell>, Refusal> {
    let mut spells: Vec<Spell> = Vec::new();
    let mut level = None;
    for mut entry in list.split([',', ';', '\n']).map(str::trim) {
        if let Some((before, rest)) = entry.split_once(':')
            && let Some(given) = read_level(before)
        {
            if given > HIGHEST_LEVEL {
                return Err(format!("A spell's level cannot be {given}.").into());
            }
            (level, entry) = (Some(given), rest.trim());
        }
        if entry.is_empty() {
            continue;
        }
        let (count, name) = split_count(entry);
        if !(1..=MOST_CASTINGS).contains(&count) {
            return Err(format!("A spell can be prepared from 1 to {MOST_CASTINGS} times.").into());
        }
        let name = capitalised(&clean_name(name)?);
        if spells.len() >= limits::SPELLS {
            return Err(format!("A carrier can have {} spells at most.", limits::SPELLS).into());
        }
        match spells.iter_mut().find(|had| same_name(&had.name, &name)) {
            Some(had) if had.level != level => {
                return Err(format!(
                    "{name} is listed at two levels. Give one of them another name."
                )
                .into());
            }
            Some(had) => had.count += count,
            None => spells.push(Spell {
                name,
                level,
                count,
                spent: 0,
            }),
        }
    }
    Ok(spells)
}

/// The list as it would be typed. Spells with no level come first, or they would take another's.
pub fn write_spells(spells: &[Spell]) -> String {
    let mut sorted: Vec<&Spell> = spells.iter().collect();
    sorted.sort_by_key(|spell| spell.level);
    let mut entries = Vec::new();
    let mut level = None;
    for spell in sorted {
        let mut entry = match spell.count {
            1 => spell.name.clone(),
            count => format!("{count} {}", spell.name),
        };
        if let Some(own) = spell.level.filter(|_| spell.level != level) {
            entry = format!("{own}: {entry}");
        }
        level = spell.level;
        entries.push(entry);
    }
    entries.join(", ")
}

/// Reads `2`, `2nd`, `level 2` or `cantrips`.
fn read_level(text: &str) -> Option<u32> {
    let text = text.trim().to_lowercase();
    if ["cantrip", "cantrips", "at will"].contains(&text.as_str()) {
        return Some(0);
    }
    let digits = text.replace("level", "").replace("rank", "");
    let digits = digits.trim_matches([' ', '-']);
    let mut endings = ["st", "nd", "rd", "th"].into_iter();
    let bare = endings.find_map(|ending| digits.strip_suffix(ending));
    bare.unwrap_or(digits).parse().ok()
}

/// Reads `2 mend`, `2x mend`, `mend x2` or `mend (2)`.
fn split_count(entry: &str) -> (u32, &str) {
    let count = |word: &str| word.trim_matches(['x', '×', '(', ')']).parse().ok();
    if let Some((first, name)) = entry.split_once(' ')
        && let Some(count) = count(first)
    {
        return (
            count,
            name.trim_start()
                .trim_start_matches("× ")
                .trim_start_matches("x "),
        );
    }
    match entry.rsplit_once(' ') {
        // A bare number at the end is part of the name.
        Some((name, last)) if last.starts_with(['x', '×', '(']) => {
            count(last).map_or((1, entry), |count| (count, name))
        }
        _ => (1, entry),
    }
}
