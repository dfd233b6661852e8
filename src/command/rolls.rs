//! Rolling dice. Those in a command's counts and amounts are rolled before its handler sees it, so
//! a handler only ever meets numbers. Damage and healing roll their own, to word them in place.

use super::Command;
use super::draft::Draft;
use crate::model::{Dice, Num};
use crate::parse::list::{in_digits, with_dice_as};
use crate::parse::{Setting, input_named};
use crate::rules::{InputType, RuleSet};
use crate::text::join;

#[derive(Clone, Copy, PartialEq)]
pub enum Luck {
    Rolled,
    /// Dice give their average, because a preview or a dry run must not give a roll away.
    Average,
}

pub struct Roll {
    pub total: i64,
    /// The text that follows the total: ` (2d4+2: rolled 3, 1)`. Empty for a plain number.
    pub shown: String,
}

/// Dice as they lie on the table.
pub struct Throw {
    /// What the dice themselves come to.
    pub sum: i64,
    /// Each die in turn, those that are dropped included.
    pub faces: Vec<i64>,
}

impl Luck {
    pub fn throw(self, dice: Dice) -> Throw {
        let (mut sum, mut faces) = (0, Vec::new());
        for handful in dice.handfuls() {
            let sides = i64::from(handful.sides);
            let face = |place: u16| match self {
                Self::Rolled => fastrand::i64(1..=sides),
                // They take the two middle faces in turn, so that their sum is the average.
                Self::Average => (sides + 1 + i64::from(place % 2)) / 2,
            };
            let thrown: Vec<i64> = (0..handful.count).map(face).collect();
            sum += handful.sum(&thrown);
            faces.extend(thrown);
        }
        Throw { sum, faces }
    }

    /// Words a throw, to follow its dice, as in `: rolled 3, 1`. It is empty for too many dice to read.
    pub fn faces_in_words(self, throw: &Throw) -> String {
        const MOST_SHOWN: usize = 20;
        match self {
            Self::Average => ", on average".to_string(),
            Self::Rolled if throw.faces.len() > MOST_SHOWN => String::new(),
            Self::Rolled => format!(": rolled {}", join(&throw.faces, ", ")),
        }
    }

    /// Rolls an amount, which is never less than nothing.
    pub fn roll(self, dice: Dice) -> Roll {
        if !dice.has_dice() {
            return Roll {
                total: dice.plus,
                shown: String::new(),
            };
        }
        let throw = self.throw(dice);
        Roll {
            total: match self {
                Self::Rolled => dice.total(throw.sum),
                Self::Average => dice.average(),
            },
            shown: format!(" ({dice}{})", self.faces_in_words(&throw)),
        }
    }
}

/// Puts a number in the place of each roll in a command, and says what was rolled. A phrase that
/// was typed without quotes, and so came in pieces, is joined up first.
pub fn roll_dice_in(draft: &mut Draft, command: &mut Command) {
    match command {
        Command::Add { list, keys, .. } | Command::Buy { list, keys, .. } => {
            roll_in_list(draft, list, keys);
        }
        Command::Set { keys, .. } | Command::New { stats: keys, .. } => {
            for setting in keys {
                roll_in_setting(draft, setting);
            }
        }
        Command::Move { count, .. }
        | Command::Use { count, .. }
        | Command::Remove { count, .. }
        | Command::Equip { count, .. }
        | Command::Drop { count, .. } => count.n = count.n.map(|dice| roll(draft, dice).into()),
        Command::Sell { count, price, .. } => {
            count.n = count.n.map(|dice| roll(draft, dice).into());
            if let Some(price) = price {
                roll_in_amount(draft, price);
            }
        }
        Command::Adjust { by: dice, .. }
        | Command::Counter { max: dice, .. }
        | Command::Award { xp: Some(dice), .. } => *dice = roll(draft, *dice).into(),
        Command::Pay {
            amount: first,
            rest,
            ..
        }
        | Command::Pass { time: first, rest } => {
            *first = join([first.clone()].into_iter().chain(rest.drain(..)), " ");
            roll_in_amount(draft, first);
        }
        Command::Timer { time, .. } | Command::Share { amount: time, .. } => {
            let mut whole = time.join(" ");
            roll_in_amount(draft, &mut whole);
            *time = vec![whole];
        }
        Command::Condition {
            time: Some(time), ..
        } => roll_in_amount(draft, time),
        _ => {}
    }
}

/// Rolls dice and reports the roll. A plain number is returned without a report.
pub fn roll(draft: &mut Draft, dice: Dice) -> i64 {
    let Roll { total, shown } = draft.luck.roll(dice);
    if !shown.is_empty() {
        draft.say(format!("The roll is {}{shown}.", Num::whole(total)));
    }
    total
}

/// `words` are keys for the list, and the rest of a list that was typed without quotes.
fn roll_in_list(draft: &mut Draft, list: &mut String, words: &mut Vec<String>) {
    let mut keys = Vec::new();
    for word in words.drain(..) {
        if let Ok(mut setting) = word.parse::<Setting>() {
            roll_in_setting(draft, &mut setting);
            keys.push(setting.to_string());
        } else {
            *list = format!("{list} {word}");
        }
    }
    *words = keys;

    let rules = draft.rules.clone();
    *list = with_dice_as(&rules, list, |dice| roll(draft, dice));
}

/// Puts digits for each roll and each number in words in an amount, such as `2d6 gold 1d4 silver`
/// or `two turns`.
fn roll_in_amount(draft: &mut Draft, amount: &mut String) {
    let mut words = Vec::new();
    let in_full = in_digits(amount.trim(), |unit| draft.rules.set.is_unit(unit));
    let mut rest = in_full.as_str();
    while !rest.is_empty() {
        // `1d6h` is a day and six hours, so dice must stand apart from their unit.
        let dice = Dice::split_from(rest);
        let dice = dice.filter(|(_, after)| after.is_empty() || after.starts_with(' '));
        let (word, after) = match dice {
            Some((dice, after)) => (roll(draft, dice).to_string(), after),
            None => {
                let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
                (word.to_string(), after)
            }
        };
        words.push(word);
        rest = after.trim_start();
    }
    *amount = words.join(" ");
}

fn roll_in_setting(draft: &mut Draft, setting: &mut Setting) {
    if !takes_a_number(&draft.rules.set, &setting.key) {
        return;
    }
    let amount = setting.value.trim_start_matches(['+', '-']);
    let sign = &setting.value[..setting.value.len() - amount.len()];
    let mut amount = amount.to_string();
    roll_in_amount(draft, &mut amount);
    setting.value = format!("{sign}{amount}");
}

/// Other keys keep dice as they are typed, as a weapon's damage does.
fn takes_a_number(set: &RuleSet, key: &str) -> bool {
    use InputType::{Money, Number, Score, Weight, Whole};
    let input = input_named(key, set.stats().chain(set.fields()));
    key == "count"
        || input
            .is_some_and(|input| matches!(input.sort, Number | Whole | Score(_) | Money | Weight))
}
