//! The figures of a sheet, out of the ways in which people write them.

use crate::exchange::tools;
use crate::model::{Figure, Num};
use crate::notation::split_number;
use crate::rules::{Input, InputType, Rules};

const LEAST_SCORE: i64 = 3;

/// Whether a value is too low for a score, and has no plus sign to show what it is.
pub(super) fn is_a_bare_modifier(text: &str) -> bool {
    !text.starts_with('+')
        && text
            .parse::<u8>()
            .is_ok_and(|number| i64::from(number) < LEAST_SCORE)
}

/// The number that a value starts with, if it is no modifier and no dice.
pub(super) fn whole_number(text: &str) -> Option<Num> {
    let first = text
        .split(['/', '('])
        .next()?
        .trim_start_matches('~')
        .trim();
    let (number, rest) = split_number(first.split(' ').next()?.trim_end_matches([',', '.']))?;
    let adds_a_word = first
        .split_once(" + ")
        .is_some_and(|(_, more)| more.starts_with(char::is_alphabetic));
    let is_dice = rest.starts_with(['d', 'D']) || rest.starts_with(':') || adds_a_word;
    (!is_dice && !first.starts_with('+') && number.as_whole().is_some()).then_some(number)
}

/// Where each class has the same experience beside it, the character has their sum.
pub(super) fn experience(text: &str, classes: usize) -> Option<Num> {
    let text = &with_thousands_in_digits(text);
    let first = whole_number(text)?;
    let shares = text
        .split('/')
        .filter(|share| whole_number(share) == Some(first));
    match classes > 1 && shares.count() == classes {
        true => first.times((classes as u64).into()).ok(),
        false => Some(first),
    }
}

/// `15 400` and `15.4k` are both 15400.
fn with_thousands_in_digits(text: &str) -> String {
    let (first, rest) = text.split_once([' ', '/']).unwrap_or((text, ""));
    let thousands = first
        .strip_suffix(['k', 'K'])
        .and_then(|number| number.parse::<Num>().ok()?.times(Num::whole(1000)).ok());
    let group = rest.split([' ', '/']).next().unwrap_or_default();
    let is_grouped = first.len() <= 3
        && first.parse::<u16>().is_ok()
        && group.len() == 3
        && group.parse::<u16>().is_ok();
    match thousands {
        Some(number) => number.exact(),
        None if is_grouped && text[first.len()..].starts_with(' ') => text.replacen(' ', "", 1),
        None => text.to_string(),
    }
}

/// Reads `12`, `12/30` or `12 of 30`.
pub(super) fn out_of(text: &str) -> Option<(Num, Option<Num>)> {
    let text = text.split('(').next()?.replace(" of ", "/");
    // A list of numbers is what was rolled at each level.
    if text
        .split(", ")
        .filter(|roll| roll.parse::<u8>().is_ok())
        .count()
        > 1
    {
        return None;
    }
    // Wounds may be listed after the maximum: `30 -4 -7`.
    let terms: Option<Vec<u32>> = text
        .split('-')
        .map(|term| term.trim().parse().ok())
        .collect();
    if let Some([most, wounds @ ..]) = terms.as_deref().filter(|terms| terms.len() > 1) {
        let now = wounds
            .iter()
            .fold(*most, |left, wound| left.saturating_sub(*wound));
        return Some((u64::from(now).into(), Some(u64::from(*most).into())));
    }
    // Any other sum is not worked out.
    let before_stroke = text.split('/').next().unwrap_or_default().trim();
    if before_stroke.contains(|c: char| c.is_numeric())
        && before_stroke.contains(" -")
        && !before_stroke.contains(char::is_alphabetic)
    {
        return None;
    }
    let most = text
        .split_once('/')
        .and_then(|(_, most)| whole_number(most));
    Some((whole_number(&text).or(most)?, most))
}

/// Reads `16`, `16 (+3)`, `+3 (16)` or `18/76`. A bare modifier is a score only where the game takes one.
/// Where the sheet `has_modifiers` with no sign, a low number may be another.
pub(super) fn score(
    rules: &Rules,
    stat: &Input,
    text: &str,
    has_modifiers: bool,
) -> Option<String> {
    const HIGHEST_MODIFIER: i64 = 6;
    let read = |typed: &str| stat.parse(typed, &rules.set).ok();
    let takes_modifiers = read("+4").is_some_and(|figure| figure != Figure::Number(Num::whole(4)));
    // A bonus may stand before its score: `+2/12`.
    let text = without_sign_of_score(text);
    let text = text.replacen('/', " ", usize::from(text.starts_with('+')));
    let words = text
        .split([' ', '(', ')', '[', ']', ',', '*'])
        .filter(|word| !word.is_empty())
        // A note may have a button that rolls the ability before its score.
        .skip_while(|word| *word == "dice:" || word.contains("d20"));
    let numbers: Vec<&str> = words
        .take(2)
        .take_while(|word| split_number(word).is_some())
        .collect();
    let is_a_score = |word: &&&str| {
        let least = if takes_modifiers || has_modifiers {
            HIGHEST_MODIFIER + 1
        } else {
            LEAST_SCORE
        };
        !word.starts_with(['+', '-'])
            && whole_number(word).is_some_and(|score| score >= Num::whole(least))
    };
    let typed = match (numbers.iter().find(is_a_score), numbers.first()?) {
        (Some(score), _) if matches!(stat.sort, InputType::Score(_)) && read(score).is_some() => {
            score.to_string()
        }
        (Some(score), _) => whole_number(score)?.exact(),
        (None, first) if takes_modifiers => {
            // A plus after a modifier marks a step towards the next.
            format!("{:+}", first.trim_end_matches('+').parse::<i64>().ok()?)
        }
        (None, _) => return None,
    };
    read(&typed).and(Some(typed))
}

/// In `+1 (+13)`, the second sign is a slip, since the first number is the modifier of the second.
fn without_sign_of_score(text: &str) -> String {
    let is_a_slip = text.rsplit_once("(+").is_some_and(|(before, score)| {
        let modifier = before.split_whitespace().last().unwrap_or_default();
        let score = score.trim_end_matches([')', ',']).parse::<u64>();
        modifier.starts_with(['+', '-'])
            && score.is_ok_and(|score| {
                score >= 10 && modifier.parse() == Ok(tools::modifier(Num::from(score)))
            })
    });
    match is_a_slip {
        true => text.replace("(+", "("),
        false => text.to_string(),
    }
}
