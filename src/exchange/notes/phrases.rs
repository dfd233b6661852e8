//! Cuts a line of notes at its marks: dashes, brackets and bullets.

use crate::model::Dice;
use crate::text::join;

const DASHES: [&str; 8] = [" - ", " – ", "—", " -- ", ": ", " -> ", " → ", " => "];

/// The text after any box, number in square brackets or ornament that stands for a bullet.
pub fn without_marker(text: &str) -> &str {
    let boxed = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let text = boxed
        .filter(|(mark, _)| mark.chars().count() <= 2)
        .map_or(text, |(_, rest)| rest);
    // A dash needs no space after it to be a bullet, but `-1` is a curse.
    let text = text
        .strip_prefix('-')
        .filter(|rest| !rest.starts_with("1 "))
        .unwrap_or(text);
    let text =
        text.trim_end_matches(|c: char| " –—".contains(c) || (c > '╿' && !c.is_alphanumeric()));
    text.trim_start_matches(|c: char| !c.is_alphanumeric() && !"([+-#\"'“".contains(c))
}

/// Pictures and exclamation marks only decorate a name.
pub fn without_ornaments(text: &str) -> String {
    let is_a_picture = |c: char| matches!(c, '☀'..='➿' | '⬀'..='⯿' | '\u{1f000}'..='\u{1faff}' | '\u{fe0f}' | '\u{200d}');
    let is_an_ornament =
        |word: &&str| !word.is_empty() && word.chars().all(|c| is_a_picture(c) || c == '!');
    let text = join(text.split(' ').filter(|word| !is_an_ornament(word)), " ");
    // A star before a last number is no ornament, but says how many.
    match text.rsplit_once('*') {
        Some((name, count))
            if count.parse::<u16>().is_ok() && name.ends_with(char::is_alphabetic) =>
        {
            format!("{name} x{count}")
        }
        _ => text,
    }
}

/// Square brackets after a name hold a remark, as round ones do.
pub fn with_round_brackets(text: &str) -> String {
    match text.matches('[').count() == text.matches(']').count() && !text.starts_with('[') {
        true => text.replace('[', "(").replace(']', ")"),
        false => text.to_string(),
    }
}

/// `Pegs: 20 -> 13` and `Gold: 10 + 55 = 65` each end in what there is now.
pub fn with_last_of_running_count(text: &str) -> String {
    let (name, counts) = text.split_at(first_digit(text));
    let now = ["->", "→", "=>", "="]
        .iter()
        .find_map(|sign| counts.rsplit_once(sign));
    match now {
        Some((before, now))
            if now.trim_start().starts_with(char::is_numeric)
                && name.ends_with([' ', ':'])
                && !before.contains(|c: char| c.is_alphabetic() || c == '(') =>
        {
            format!("{name}{}", now.trim_start())
        }
        _ => text.to_string(),
    }
}

/// Whether a line ends in strokes or in boxes to tick. Up to `III` may be a rank.
pub fn has_a_tally(text: &str) -> bool {
    let last = text.rsplit(' ').next().unwrap_or_default();
    let is_all = |mark, least| last.len() >= least && last.chars().all(|c| c == mark);
    let boxes = ["[ ]", "[x]", "[X]", "☐", "☑"].map(|mark| text.matches(mark).count());
    let are_rings = last.len() > 2 && last.contains('O') && last.chars().all(|c| "OX".contains(c));
    are_rings || is_all('|', 2) || is_all('I', 4) || boxes.iter().sum::<usize>() > 1
}

pub fn first_digit(text: &str) -> usize {
    text.find(char::is_numeric).unwrap_or(text.len())
}

/// A weapon's name, and the attack that follows it with no mark between: `Axe 1d8`, `Axe +6 to hit`.
pub fn before_attack(text: &str) -> (&str, &str) {
    const HIGHEST_MAGIC_BONUS: i64 = 3;
    let is_dice = |text: &str| {
        Dice::split_from(text.trim_start_matches([' ', '(', ',']))
            .is_some_and(|(dice, _)| dice.has_dice())
    };
    let outside_brackets = text.find(['(', ',']).unwrap_or(text.len());
    for (at, _) in text[..outside_brackets].match_indices(' ') {
        let rest = &text[at + 1..];
        let (word, after) = rest.split_once([' ', ',']).unwrap_or((rest, ""));
        let bonus = word.parse::<i64>().ok().filter(|_| word.starts_with('+'));
        if is_dice(rest) && !rest.starts_with('(')
            || bonus.is_some_and(|bonus| {
                after.starts_with("to hit") || (bonus > HIGHEST_MAGIC_BONUS && is_dice(after))
            })
        {
            return (text[..at].trim_end_matches([' ', ':']), rest);
        }
    }
    (text, "")
}

/// The `20` of `pack of 20`, `20 left` or `~20`.
pub fn bare_amount(remark: &str) -> String {
    let count = remark.rsplit_once(" of ").filter(|(holder, count)| {
        !holder.contains([' ', '/'])
            && !holder.contains(char::is_numeric)
            && count.parse::<u64>().is_ok()
    });
    let amount = count.map_or(remark, |(_, count)| count);
    let amount = [" total", " left", " remaining"]
        .iter()
        .fold(amount, |text, word| text.trim_end_matches(word));
    match amount.trim_end_matches('.').strip_suffix(" ch") {
        Some(charges) => format!("{charges} charges"),
        None => amount.replace('~', ""),
    }
}

pub fn before_remark(text: &str) -> &str {
    before_bracket(before_dash(text).0).0
}

/// Whether a full stop ends a sentence, and is not that of `10 ft. Pole` or `St. Anne`.
fn ends_a_sentence(before: &str, after: &str) -> bool {
    const ABBREVIATIONS: &str =
        "ft lb lbs oz in no nr vol lv lvl st dr mr mrs mt pr pc pcs sm lg med pot approx quant";
    let last_word = before.rsplit(' ').next().unwrap_or_default();
    let next = after.strip_prefix(". ").unwrap_or_default();
    let letters = last_word.trim_start_matches(|c: char| !c.is_alphabetic());
    (letters.len() > 1 || before.ends_with(')'))
        && !ABBREVIATIONS
            .split(' ')
            .any(|short| short.eq_ignore_ascii_case(letters))
        && next.starts_with(|c: char| {
            c.is_uppercase() || c == '+' || (c.is_numeric() && letters.len() > 3)
        })
}

/// What stands before and after the first dash, colon or full stop outside brackets.
pub fn before_dash(text: &str) -> (&str, &str) {
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let (before, after) = text.split_at(at);
        let is_a_close_dash = after.starts_with("- ")
            && before.ends_with(char::is_alphabetic)
            && !["- or ", "- and "].iter().any(|to| after.starts_with(to));
        let stop = (c == '.' && ends_a_sentence(before, after)).then_some(&". ");
        let stop = stop.or(is_a_close_dash.then_some(&"- "));
        if let Some(dash) = DASHES
            .iter()
            .find(|dash| after.starts_with(**dash))
            .or(stop)
            && depth <= 0
            && at > 0
        {
            return (before.trim(), after[dash.len()..].trim());
        }
    }
    (text, "")
}

pub fn before_bracket(text: &str) -> (&str, &str) {
    match text.split_once('(') {
        Some((name, rest)) if !name.trim().is_empty() => (name.trim(), rest),
        _ => (text, ""),
    }
}

/// What stands before the brackets that end a text, and what is in them.
pub fn last_bracket(text: &str) -> (&str, &str) {
    let Some(open) = text.trim_end().strip_suffix(')') else {
        return (text, "");
    };
    let mut depth = 1;
    for (at, c) in open.char_indices().rev() {
        depth += i32::from(c == ')') - i32::from(c == '(');
        if depth == 0 && at > 0 {
            return (open[..at].trim_end(), open[at + 1..].trim());
        }
    }
    (text, "")
}

pub fn remarks_in(text: &str) -> impl Iterator<Item = &str> {
    let (names, after_dash) = before_dash(text);
    let after_comma = names.rsplit_once(", ").map_or("", |(_, last)| last);
    [after_dash, after_comma, last_bracket(text).1].into_iter()
}

/// Each label with its value, where all the labels stand first: `AC/HP: 17 / 49`.
pub fn pairs_by_strokes<'a>(labels: &'a str, values: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let strokes = labels.matches('/').count();
    let are_pairs = strokes > 0 && strokes == values.matches('/').count();
    are_pairs.then(|| labels.split('/').zip(values.split('/')).collect())
}
