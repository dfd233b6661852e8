//! What may be typed for a stat or a field, and what a stored figure means.

use super::input::{Input, InputType};
use super::item_effect::clauses;
use super::road::Wage;
use super::ruleset::RuleSet;
use super::table::percentile;
use super::value::Value;
use crate::model::{Dice, Figure, Num};
use crate::notation::{as_percent, key, percent, split_number, yes_or_no};
use crate::text::{clip, listed, same_name, suggest};

impl Input {
    /// Parses an amount to change the input by, which need not be within the input's range.
    pub fn amount(&self, typed: &str, set: &RuleSet) -> Option<Num> {
        self.read_text(typed.trim(), set)?.number().ok()?
    }

    /// What one of its `units` stands for. That may itself look like a number: `+4` for 18.
    pub fn named_number(&self, typed: &str) -> Option<Num> {
        self.words.get(&typed.to_lowercase()).copied()
    }

    /// A value as it is said.
    pub fn show(&self, value: Value<'_>, set: &RuleSet) -> String {
        match (value, &self.sort) {
            (Value::Number(amount), InputType::Money) => set.coinage.show(amount),
            (Value::Number(share), InputType::Percent) => as_percent(share),
            (Value::Number(flag), InputType::Flag) => (!flag.is_zero()).to_string(),
            (Value::Number(number), _) if number.as_whole().is_none() => self
                .tenths
                .with_letter(number)
                .unwrap_or_else(|| number.exact()),
            _ => value.to_string(),
        }
    }

    /// What to store for typed text. Money keeps its coin, whose worth differs between games.
    pub fn parse(&self, typed: &str, set: &RuleSet) -> Result<Figure, String> {
        match &self.sort {
            InputType::Several(choices) => return self.parse_several(typed, choices),
            InputType::Effects => set.check_boosts(typed)?,
            InputType::Wage => {
                if let Some(wage) = set.road.tidy_wage(typed, &set.coinage) {
                    return Ok(Figure::Text(wage));
                }
            }
            _ => {}
        }
        let text = Figure::Text(typed.trim().to_string());
        Ok(match (self.read(&text, set)?, &self.sort) {
            (Value::Number(flag), InputType::Flag) => Figure::Flag(!flag.is_zero()),
            (_, InputType::Money) => Figure::Text(set.coinage.tidy(typed)),
            (Value::Number(share), InputType::Percent) => Figure::Text(as_percent(share)),
            (_, InputType::Dice) => text.clone(),
            (_, InputType::Levels) if typed.contains('/') => Figure::Text(typed.replace(' ', "")),
            (Value::Number(number), _) => Figure::number(number),
            (other, _) => Figure::Text(other.to_string()),
        })
    }

    /// Parses several choices. Each may be cut short, and is stored in full.
    fn parse_several(&self, typed: &str, choices: &[String]) -> Result<Figure, String> {
        let mut chosen: Vec<&str> = Vec::new();
        for word in typed
            .split([',', ';'])
            .map(str::trim)
            .filter(|word| !word.is_empty())
        {
            let begun = key(word);
            let matches: Vec<&String> = choices
                .iter()
                .filter(|choice| key(choice).starts_with(&begun))
                .collect();
            let [choice] = matches[..] else {
                let way_out = suggest(word, choices.iter().map(String::as_str));
                return Err(format!("`{}` has no `{word}`. {way_out}", self.name));
            };
            if !chosen.contains(&choice.as_str()) {
                chosen.push(choice);
            }
        }
        Ok(Figure::Text(chosen.join(", ")))
    }

    /// Reads a stored figure as a value. The error says what is allowed.
    pub fn read<'a>(&'a self, figure: &'a Figure, set: &RuleSet) -> Result<Value<'a>, String> {
        let value = match (figure, &self.sort) {
            (Figure::Flag(flag), InputType::Flag) => Some((*flag).into()),
            (Figure::Flag(_), _) => None,
            (
                Figure::Number(_),
                InputType::Flag | InputType::Choice(_) | InputType::Effects | InputType::Wage,
            ) => None,
            // Text has no range to be held to, even where it happens to be a number.
            (Figure::Number(number), InputType::Text) => return Ok(Value::Number(*number)),
            (Figure::Number(number), InputType::Dice) => Some(whole_dice(*number)),
            (Figure::Number(number), _) => Some(Value::Number(*number)),
            (Figure::Text(text), _) => self.read_text(text.trim(), set),
        };
        match value {
            Some(value) if self.allows(value) => Ok(value),
            _ => Err(format!(
                "`{}` cannot be `{}`. It takes {}.",
                self.name,
                clip(&figure.to_string(), 40),
                self.expected(set)
            )),
        }
    }

    fn allows(&self, value: Value<'_>) -> bool {
        let Ok(Some(number)) = value.number() else {
            return true;
        };
        let must_be_whole = matches!(
            self.sort,
            InputType::Whole | InputType::Levels | InputType::Roll | InputType::Score(_)
        );
        (self.min..=self.max).contains(&number) && (!must_be_whole || number.as_whole().is_some())
    }

    fn read_text<'a>(&'a self, text: &'a str, set: &RuleSet) -> Option<Value<'a>> {
        match &self.sort {
            InputType::Number | InputType::Whole => self.read_number(text),
            InputType::Percent => percent(text).map(Value::Number),
            InputType::Weight => set.pounds(text).map(Value::Number),
            InputType::Money => set.coinage.value_of(text).map(Value::Number),
            InputType::Text | InputType::Several(_) => Some(Value::Text(text)),
            InputType::Roll => {
                let dice = text.parse::<Dice>().ok()?;
                (!dice.is_scaled()).then_some(Value::Text(text))
            }
            InputType::Effects => clauses(text).map(|_| Value::Text(text)),
            InputType::Wage => Wage::read(text, &set.coinage).map(|_| Value::Text(text)),
            InputType::Levels => self.read_levels(text),
            InputType::Flag => yes_or_no(text).map(Value::from),
            InputType::Choice(choices) => read_choice(text, choices).map(Value::Text),
            InputType::Score(exceptional) => self.read_score(text, *exceptional),
            InputType::Dice => read_dice(text),
        }
    }

    fn read_number(&self, text: &str) -> Option<Value<'static>> {
        let number = match self.named_number(text) {
            Some(number) => number,
            None => text.parse().ok().or_else(|| self.tenths.read(text))?,
        };
        Some(Value::Number(number))
    }

    fn read_levels(&self, text: &str) -> Option<Value<'static>> {
        let mut highest = self.min;
        for level in text.split('/') {
            let level = self
                .read_number(level.trim())
                .filter(|level| self.allows(*level))?;
            highest = highest.max(level.number().ok()??);
        }
        Some(Value::Number(highest))
    }

    /// Reads `17`, `18/76` or `18(76)`.
    fn read_score(&self, text: &str, exceptional: i64) -> Option<Value<'static>> {
        let Some((whole, part)) = text.trim_end_matches(')').split_once(['/', '(']) else {
            return self.read_number(text);
        };
        if whole.trim().parse() != Ok(exceptional) {
            return None;
        }
        Some(Value::Score(exceptional, percentile(part)?))
    }

    pub fn expected(&self, set: &RuleSet) -> String {
        let range = format!("from {} to {}", self.min, self.max);
        match &self.sort {
            InputType::Number => format!("a number {range}"),
            InputType::Whole => format!("a whole number {range}"),
            InputType::Weight => {
                let short_units = set.weight_units.keys().filter(|unit| unit.len() <= 2);
                format!(
                    "pounds {range}, or a weight in {}",
                    listed(short_units, "or")
                )
            }
            InputType::Money => {
                format!("an amount such as `5 {}`, {range}", set.coinage.main().name)
            }
            InputType::Wage => {
                let rates = format!(
                    "`1 {} a day`, or a week, month or mile",
                    set.coinage.main().name
                );
                match set.road.wages.keys().next() {
                    Some(trade) => format!("pay such as {rates}; or a trade such as `{trade}`"),
                    None => format!("pay such as {rates}"),
                }
            }
            InputType::Percent => "a share with its sign, such as `50%`".to_string(),
            InputType::Text => "text".to_string(),
            InputType::Levels => format!("a whole number {range}, or one for each class: 5/4"),
            InputType::Roll => "a whole number, or dice such as `2d4+2`".to_string(),
            InputType::Several(choices) => format!("any of {}", listed(choices, "and")),
            InputType::Effects => "figures with amounts, such as `saves +1, str 19`".to_string(),
            InputType::Flag => "true or false".to_string(),
            InputType::Choice(choices) => listed(choices, "or"),
            InputType::Score(top) => format!("a whole number {range}, or {top}/01 to {top}/00"),
            InputType::Dice => format!("how many dice, as in `4` or `4+1`, {range}"),
        }
    }
}

fn read_choice<'a>(text: &str, choices: &'a [String]) -> Option<&'a str> {
    if let Some(choice) = choices.iter().find(|choice| same_name(choice, text)) {
        return Some(choice);
    }
    // A choice of one letter stands for a word: `S` for small.
    let is_word = text.len() > 3 && text.chars().all(char::is_alphabetic);
    if !is_word {
        return None;
    }
    let initial = text.get(..1)?;
    let choice = choices.iter().find(|choice| same_name(choice, initial))?;
    Some(choice)
}

/// Reads `4`, `4+1` or `1-1`. The points after the dice are checked, and then left out, as are the
/// asterisks with which books mark special powers.
fn read_dice(text: &str) -> Option<Value<'static>> {
    let (dice, rest) = split_number(text.trim_end_matches('*'))?;
    if !rest.is_empty() {
        let points = rest.strip_prefix(['+', '-'])?;
        points.trim().parse::<u16>().ok()?;
    }
    Some(whole_dice(dice))
}

fn whole_dice(dice: Num) -> Value<'static> {
    Value::Number(Num::whole(dice.floor()))
}
