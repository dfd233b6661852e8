//! Which dice in a list are to be rolled. Those of `3d6 gold` and `nails x2d10` are counts, and those
//! of `knife (d6)` describe the thing.

use std::ops::Range;

use super::List;
use crate::model::Dice;
use crate::notation::key;
use crate::rules::{Rules, names};

/// The list with a `number` in the place of each roll that stands for one.
pub fn with_dice_as(rules: &Rules, text: &str, mut number: impl FnMut(Dice) -> i64) -> String {
    let mut rolled = String::new();
    let mut copied = 0;
    for (place, dice) in dice_counts(rules, text) {
        rolled += &text[copied..place.start];
        rolled += &number(dice).to_string();
        copied = place.end;
    }
    rolled + &text[copied..]
}

fn dice_counts(rules: &Rules, text: &str) -> Vec<(Range<usize>, Dice)> {
    let mut found = all_dice(text);
    if found.is_empty() {
        return found;
    }
    // The reader takes dice for no count, so it leaves those that are one at the start of a name.
    let unrolled = List::parse(rules, text, &[]).unwrap_or_default();
    found.retain(|(place, _)| {
        let (before, written, after) = (
            &text[..place.start],
            &text[place.clone()],
            &text[place.end..],
        );
        let starts_a_name = || {
            let mut names = unrolled.items().map(|item| item.name.strip_prefix(written));
            after.starts_with(' ')
                && names.any(|rest| rest.is_some_and(|rest| rest.starts_with(' ')))
        };
        follows_times_sign(before) || is_of_coins_or_charges(rules, after) || starts_a_name()
    });
    found
}

fn all_dice(text: &str) -> Vec<(Range<usize>, Dice)> {
    let mut found: Vec<(Range<usize>, Dice)> = Vec::new();
    for (start, c) in text.char_indices() {
        let before = &text[..start];
        let is_inside_another = found.last().is_some_and(|(place, _)| start < place.end);
        let starts_a_word = !before.ends_with(char::is_alphanumeric) || follows_times_sign(before);
        if !is_inside_another
            && starts_a_word
            && c != ' '
            && let Some((dice, rest)) = Dice::split_from(&text[start..])
        {
            found.push((start..text.len() - rest.len(), dice));
        }
    }
    found
}

fn follows_times_sign(before: &str) -> bool {
    let before = before.trim_end().to_lowercase();
    [" x", "(x", "×"].iter().any(|sign| before.ends_with(sign))
}

/// Whether the word that starts `after` is a coin or `charges`.
fn is_of_coins_or_charges(rules: &Rules, after: &str) -> bool {
    let mut words = after
        .trim_start_matches(' ')
        .split(|c: char| !c.is_alphabetic());
    let word = words.next().unwrap_or_default();
    let name = rules
        .catalogue
        .lookup(word, true)
        .map_or(word, |known| known.name());
    rules.set.coinage.position(name).is_some() || key(word) == key(names::CHARGES)
}
