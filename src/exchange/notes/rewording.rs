//! Other ways of writing a line, put into the words of a typed list.

use super::parse_line::LineReader;
use super::phrases::{before_dash, before_remark, last_bracket};
use crate::exchange::{leftovers, note_figures, nouns, vocabulary};
use crate::model::{Dice, Num};
use crate::notation::split_number;
use crate::parse::list::{self, identify};
use crate::text::join;

impl LineReader<'_> {
    pub(super) fn in_usual_words(&self, text: &str) -> String {
        let text = self.with_columns_in_brackets(&self.with_coins_in_full(text));
        let text = self.with_remark_after_tab(&text);
        let text = self.with_true_name_first(&text);
        let text = self.with_unit_after_amount(&text);
        let text = self.with_uses_last(&text);
        let text = self.with_usual_order(&text);
        let text = self.with_bracket_after_name(&text);
        let text = self.with_worth_last(&text);
        self.with_weight_last(&text)
    }

    /// A letter after a number is a coin where the words around it speak of money: `worth 50g`, `23g 7s`.
    /// Anywhere else a `g` may be for grams.
    pub(super) fn with_coins_in_full(&self, text: &str) -> String {
        let coin_of = |word: &str| {
            let bare = word.trim_matches(['(', ')', '~', ',', '.']);
            let (_, letter) = split_number(bare)?;
            let coin = vocabulary::coin_with_initial(self.rules, letter)?;
            Some(word.replace(bare, &format!("{} {coin}", bare.trim_end_matches(letter))))
        };
        let words: Vec<&str> = text.split(' ').collect();
        let is_all_coins = words.iter().all(|word| coin_of(word).is_some());
        let is_of_money = |word: &&str| {
            ["worth", "each", "ea", "apiece"]
                .contains(&&*word.trim_matches(['(', ')', '.']).to_lowercase())
        };
        if !is_all_coins && !words.iter().any(is_of_money) {
            return text.to_string();
        }
        join(
            words
                .iter()
                .map(|word| coin_of(word).unwrap_or(word.to_string())),
            " ",
        )
    }

    /// Figures that are set off by runs of spaces are the line's remarks.
    fn with_columns_in_brackets(&self, text: &str) -> String {
        let mut cells: Vec<&str> = text
            .split("  ")
            .map(str::trim)
            .filter(|cell| !["", "-"].contains(cell))
            .collect();
        let is_an_amount = |cell: &&&str| {
            cell.starts_with(char::is_numeric)
                && cell.ends_with(char::is_alphabetic)
                && self.is_a_figure(cell)
        };
        let figures = cells.iter().skip(1).rev().take_while(is_an_amount).count();
        if figures == 0 || self.is_money(text) {
            return text.to_string();
        }
        let figures = cells.split_off(cells.len() - figures);
        format!("{} ({})", cells.join(" "), figures.join(", "))
    }

    /// What is set off from a name by tabs is a remark on it, unless it is a count or a figure.
    fn with_remark_after_tab(&self, text: &str) -> String {
        let mut cells = text
            .split('\t')
            .map(str::trim)
            .filter(|cell| !["", "-"].contains(cell));
        let name = cells.next().unwrap_or_default();
        let remarks: Vec<&str> = cells.collect();
        let is_a_remark = |cell: &&str| {
            !self.is_a_figure(cell)
                && !leftovers::is_a_multiple(cell)
                && !self.is_another_thing(cell)
        };
        match self.is_another_thing(name) && remarks.iter().any(is_a_remark) {
            true => format!("{name} - {}", remarks.join(", ")),
            false => text.to_string(),
        }
    }

    /// `Hat (from the mill) -> hat of wonder` has turned out to be the second.
    fn with_true_name_first(&self, text: &str) -> String {
        let Some((was, is)) = text.split_once(" -> ").or_else(|| text.split_once(" → ")) else {
            return text.to_string();
        };
        let (noun, bracket) = last_bracket(was);
        let name = before_remark(is).to_lowercase();
        match name.starts_with(&format!("{} of ", noun.to_lowercase())) {
            true if bracket.is_empty() => is.to_string(),
            true => format!("{is} ({bracket})"),
            false => text.to_string(),
        }
    }

    /// `15 charges of salve` is one salve.
    fn with_uses_last(&self, text: &str) -> String {
        if let Some((amount, name)) = text.split_once(" of ")
            && let Some((_, "charges" | "uses")) = split_number(amount)
        {
            return format!("{name} ({amount})");
        }
        if let Some((name, uses)) = text
            .strip_suffix(" ch")
            .and_then(|text| text.rsplit_once(' '))
            && uses.parse::<u8>().is_ok()
        {
            return format!("{name} ({uses} charges)");
        }
        note_figures::with_charges_named(self.rules, text)
    }

    /// A bracket inside a name goes to its end: `Flask (small) of tar`. One that a rule's text
    /// follows ends the name: `Glove (red) +5 to grip, 13 to resist`.
    fn with_bracket_after_name(&self, text: &str) -> String {
        const LEAST_WORDS_OF_A_RULE: usize = 4;
        let Some((name, (bracket, rest))) = text
            .split_once(" (")
            .and_then(|(name, rest)| Some((name, rest.split_once(") ")?)))
        else {
            return text.to_string();
        };
        if name.contains(',') || bracket.contains('(') || !before_dash(name).1.is_empty() {
            return text.to_string();
        }
        let more = before_remark(rest.trim_start());
        let remark = rest.trim_start().strip_prefix(more).unwrap_or_default();
        let is_a_thing = nouns::names_a_thing(self.rules, name);
        let goes_on = match is_a_thing {
            true => more.starts_with("of "),
            false => vocabulary::is_a_quality(name) && self.is_another_thing(more),
        };
        let is_a_rule =
            is_a_thing && more.starts_with('+') && more.split(' ').count() >= LEAST_WORDS_OF_A_RULE;
        if goes_on && !more.contains(',') && !bracket.starts_with(char::is_numeric) {
            format!("{name} {more} ({bracket}){remark}")
        } else if is_a_rule {
            format!("{name} ({bracket}) - {rest}")
        } else {
            text.to_string()
        }
    }

    /// `50 gold worth of amber` and `50 gold of amber` are `amber (50 gold)`.
    fn with_worth_last(&self, text: &str) -> String {
        let Some((price, name)) = text.split_once(" of ") else {
            return text.to_string();
        };
        let price = price.trim_end_matches(" worth");
        match self.parsed(price).filter(|_| self.is_money(price)) {
            Some(coins) if text.contains(" worth of ") || self.is_another_thing(name) => {
                format!("{name} ({})", join(coins.items(), " "))
            }
            _ => text.to_string(),
        }
    }

    /// `Wand (charges): 16` is `Wand (16 charges)`.
    fn with_unit_after_amount(&self, text: &str) -> String {
        let (label, amount) = before_dash(text);
        let (name, unit) = last_bracket(label);
        let unit = unit.to_lowercase();
        let is_a_unit =
            ["charges", "uses"].contains(&&*unit) || list::is_measure(self.rules, &unit);
        match is_a_unit && amount.parse::<Num>().is_ok() {
            true => format!("{name} ({amount} {unit})"),
            false => text.to_string(),
        }
    }

    /// A state, a count or a remark that is written into a name is set off from it.
    fn with_usual_order(&self, text: &str) -> String {
        if let Some((name, state)) = text.rsplit_once(' ')
            && ["attuned", "equipped"].contains(&state)
            && nouns::names_a_thing(self.rules, name)
            && !name.contains([',', '('])
            && before_dash(name).1.is_empty()
        {
            return format!("{name} ({state})");
        }
        if let (name, bracket) = last_bracket(text)
            && bracket.starts_with("of ")
            && !bracket.contains(|c: char| c.is_numeric() || c == ',')
            && bracket.split(' ').count() <= 4
        {
            return format!("{name} {bracket}");
        }
        if let Some((holder, rest)) = text.split_once(" of (")
            && let Some((count, things)) = rest.split_once(") ")
            && count.parse::<u64>().is_ok()
        {
            return format!("{holder} of {count} {things}");
        }
        // In `Salve, minor x3` and `Salve (2d4) x3`, the count is of the whole.
        if let Some((name, count)) = text.rsplit_once(' ')
            && let Some(number) =
                leftovers::multiple_in(count).or_else(|| last_bracket(text).1.parse().ok())
            && number > 1
            && !list::starts_with_count(name)
            && before_dash(name).1.is_empty()
        {
            let (plain, bracket) = last_bracket(name);
            let has_a_sort = name.split_once(", ").is_some_and(|(_, sort)| {
                vocabulary::is_a_quality(sort) || nouns::is_a_material(sort)
            });
            let has_dice = Dice::split_from(bracket).is_some_and(|(dice, _)| dice.has_dice());
            if has_a_sort {
                return format!("{number} {name}");
            } else if has_dice
                && !count.starts_with('(')
                && !plain.contains(',')
                && !nouns::names_arms(plain)
            {
                return format!("{plain} {count} ({bracket})");
            }
        }
        // After a count or a bracket, `from the mill` is a remark.
        let tail = [" from ", " for "].iter().find_map(|word| text.find(word));
        if let Some((thing, remark)) = tail.map(|at| text.split_at(at))
            && thing.matches('(').count() == thing.matches(')').count()
            && (thing.ends_with(')')
                || thing
                    .rsplit(' ')
                    .next()
                    .is_some_and(leftovers::is_a_multiple))
            && before_dash(thing).1.is_empty()
            && !thing.contains(',')
            && !remark.contains(',')
        {
            return format!("{thing} -{remark}");
        }
        text.replace(" worth about ", " worth ")
            .replace(" in my inventory", "")
    }

    /// `10lb 50ft cord` is `50ft cord (10lb)`, and `3x 2lb ...` gives the weight of each.
    fn with_weight_last(&self, text: &str) -> String {
        let words: Vec<&str> = text.split(' ').collect();
        let counts = usize::from(leftovers::is_a_multiple(words[0]));
        let is_a_weight = |word: &str| {
            split_number(word).is_some_and(|(_, unit)| self.rules.set.weight_unit(unit).is_some())
        };
        match &words[counts..] {
            [weight, next, _, ..]
                if is_a_weight(weight) && !next.starts_with(char::is_alphabetic) =>
            {
                let name = [&words[..counts], &words[counts + 1..]].concat().join(" ");
                let (name, remark) = name.split_once(". ").unwrap_or((&name, ""));
                format!("{name} ({weight} each) - {remark}")
                    .trim_end_matches([' ', '-'])
                    .to_string()
            }
            _ => text.to_string(),
        }
    }

    /// `Needle + thread` and `Hat (red) and a comb` are two things each, whatever the catalogue has.
    pub(super) fn with_commas_between(&self, text: &str) -> String {
        // Two names with a stroke between may be two for one thing.
        if text.matches('/').count() > 1 && text.split('/').all(|part| self.is_another_thing(part))
        {
            return text.replace('/', ", ");
        }
        let are_things = !text.contains(['(', ','])
            && !self.is_all_known(text)
            && text.split(" + ").all(|part| self.is_another_thing(part));
        let text = match text.split_once(") and ") {
            Some((first, next))
                if self.is_another_thing(next) && first.matches('(').count() == 1 =>
            {
                format!("{first}), {next}")
            }
            _ => self.with_a_comma_for_and(text),
        };
        text.replace(" + ", if are_things { ", " } else { " + " })
    }

    /// In `Bow and darts (30)` the count is of the darts, and `Scroll of lore and signet ring` is no scroll of both.
    fn with_a_comma_for_and(&self, text: &str) -> String {
        let (names, bracket) = last_bracket(text);
        let Some((first, second)) = names.rsplit_once(" and ") else {
            return text.to_string();
        };
        let is_two = !names.contains(['(', ','])
            && !names.contains(" with ")
            && identify(self.rules, names, false).is_none()
            && self.is_another_thing(first)
            && self.is_all_known(second)
            && (second.contains(' ')
                && first.contains(" of ")
                && !first.ends_with('s')
                && !nouns::could_hold_things(self.rules, first)
                || bracket.parse::<u64>().is_ok());
        match is_two {
            true => format!("{first}, {}", &text[first.len() + " and ".len()..]),
            false => text.to_string(),
        }
    }
}

/// A count or a bonus in brackets before a name needs no brackets, and any other mark is a remark:
/// `(9) pegs`, `five (5) pegs`, `(+1) hat`, `(A) hat`.
pub fn without_leading_bracket(entry: &str) -> String {
    const LONGEST_MARK: usize = 3;
    let Some((before, (mark, name))) = entry
        .split_once('(')
        .and_then(|(before, rest)| Some((before, rest.split_once(") ")?)))
    else {
        return entry.to_string();
    };
    let spelt = list::split_leading_count(before.trim()).filter(|(_, rest)| rest.is_empty());
    let repeats_the_count = spelt.is_some_and(|(count, _)| count.to_string() == mark);
    if mark.len() > LONGEST_MARK || !(before.is_empty() || repeats_the_count) {
        entry.to_string()
    } else if mark.len() == 1 && mark.starts_with(char::is_lowercase) {
        // A small letter only numbers the entries.
        name.to_string()
    } else if mark.contains(char::is_numeric) {
        format!("{mark} {name}")
    } else {
        format!("{name} ({mark})")
    }
}
