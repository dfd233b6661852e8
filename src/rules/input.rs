//! Stats and item fields: what may be typed for one, and what a stored figure means.

use super::spec::{InputSpec, Named, in_small_letters};
use super::table::percentile;
use super::{InputType, Role, RuleSet, Value};
use crate::limits;
use crate::model::{Figure, Num};
use crate::notation::split_number;
use crate::text::{capitalised, clip, listed, same_name};

#[derive(Debug)]
pub struct Input {
    pub name: String,
    pub label: String,
    pub help: String,
    pub sort: InputType,
    /// It is a bonus, so `+2` is a value and not a change.
    pub is_signed: bool,
    min: Num,
    max: Num,
    words: Named<Num>,
    roles: Option<Vec<Role>>,
}

impl Input {
    pub(super) fn new(name: &str, spec: &InputSpec) -> Self {
        Self {
            name: name.to_string(),
            label: spec
                .label
                .clone()
                .unwrap_or_else(|| capitalised(&name.replace('_', " "))),
            help: spec.help.clone(),
            sort: spec.sort.clone(),
            is_signed: spec.signed.unwrap_or(spec.min < Num::ZERO),
            min: spec.min,
            max: spec.max.unwrap_or(Num::whole(limits::FIGURE)),
            words: in_small_letters(&spec.units),
            roles: spec.roles.clone(),
        }
    }

    pub fn is_for(&self, role: Role) -> bool {
        self.roles
            .as_ref()
            .map_or(role != Role::Stash, |roles| roles.contains(&role))
    }

    pub fn is_number(&self) -> bool {
        match self.sort {
            InputType::Number
            | InputType::Whole
            | InputType::Weight
            | InputType::Money
            | InputType::Score(_) => true,
            InputType::Text | InputType::Flag | InputType::Choice(_) | InputType::Dice => false,
        }
    }

    /// An amount to change it by, which need not be within its range.
    pub fn amount(&self, typed: &str, set: &RuleSet) -> Option<Num> {
        self.read_text(typed.trim(), set)?.number().ok()?
    }

    /// A value as it is said.
    pub fn show(&self, value: Value<'_>, set: &RuleSet) -> String {
        match (value, &self.sort) {
            (Value::Number(amount), InputType::Money) => set.coinage.show(amount),
            (Value::Number(flag), InputType::Flag) => (!flag.is_zero()).to_string(),
            (Value::Number(number), _) if number.as_whole().is_none() => number.exact(),
            _ => value.to_string(),
        }
    }

    /// What to store for typed text. Money keeps its coin, whose worth differs between games.
    pub fn parse(&self, typed: &str, set: &RuleSet) -> Result<Figure, String> {
        let text = Figure::Text(typed.trim().to_string());
        Ok(match (self.read(&text, set)?, &self.sort) {
            (Value::Number(flag), InputType::Flag) => Figure::Flag(!flag.is_zero()),
            (_, InputType::Money) => Figure::Text(set.coinage.tidy(typed)),
            (_, InputType::Dice) => text.clone(),
            (Value::Number(number), _) => Figure::number(number),
            (other, _) => Figure::Text(other.to_string()),
        })
    }

    /// The error says what is allowed.
    pub fn read<'a>(&'a self, figure: &'a Figure, set: &RuleSet) -> Result<Value<'a>, String> {
        let value = match (figure, &self.sort) {
            (Figure::Flag(flag), InputType::Flag) => Some((*flag).into()),
            (Figure::Flag(_), _) | (Figure::Number(_), InputType::Flag | InputType::Choice(_)) => {
                None
            }
            (Figure::Number(number), InputType::Text) => return Ok(Value::Number(*number)),
            (Figure::Number(number), InputType::Dice) => {
                Some(Value::Number(Num::whole(number.floor())))
            }
            (Figure::Number(number), _) => Some(Value::Number(*number)),
            (Figure::Text(text), _) => self.read_text(text.trim(), set),
        };
        let whole_only = matches!(self.sort, InputType::Whole | InputType::Score(_));
        let allowed = |value: &Value<'_>| match value.number() {
            Ok(Some(number)) => {
                (self.min..=self.max).contains(&number)
                    && (!whole_only || number.as_whole().is_some())
            }
            _ => true,
        };
        value.filter(allowed).ok_or_else(|| {
            format!(
                "`{}` cannot be `{}`. It takes {}.",
                self.name,
                clip(&figure.to_string(), 40),
                self.expected(set)
            )
        })
    }

    fn read_text<'a>(&'a self, text: &'a str, set: &RuleSet) -> Option<Value<'a>> {
        let number = |text: &str| {
            text.parse()
                .ok()
                .or_else(|| self.words.get(&text.to_lowercase()).copied())
                .map(Value::Number)
        };
        match &self.sort {
            InputType::Number | InputType::Whole => number(text),
            InputType::Weight => set.pounds(text).map(Value::Number),
            InputType::Money => set.coinage.value_of(text).map(Value::Number),
            InputType::Text => Some(Value::Text(text)),
            InputType::Flag => crate::notation::yes_or_no(text).map(Value::from),
            InputType::Choice(choices) => {
                {
                    // A choice of one letter stands for a word: `S` for small.
                    let initial = text
                        .get(..1)
                        .filter(|_| text.len() > 3 && text.chars().all(char::is_alphabetic));
                    [Some(text), initial]
                        .into_iter()
                        .flatten()
                        .find_map(|text| choices.iter().find(|choice| same_name(choice, text)))
                        .map(|choice| Value::Text(choice))
                }
            }
            InputType::Score(exceptional) => {
                match text.trim_end_matches(')').split_once(['/', '(']) {
                    Some((whole, part)) => percentile(part)
                        .filter(|_| whole.trim().parse() == Ok(*exceptional))
                        .map(|part| Value::Score(*exceptional, part)),
                    None => number(text),
                }
            }
            InputType::Dice => {
                let (dice, rest) = split_number(text)?;
                let adjustment = rest.is_empty()
                    || rest
                        .strip_prefix(['+', '-'])
                        .is_some_and(|points| points.trim().parse::<u16>().is_ok());
                adjustment.then_some(Value::Number(Num::whole(dice.floor())))
            }
        }
    }

    pub fn expected(&self, set: &RuleSet) -> String {
        let range = format!("from {} to {}", self.min, self.max);
        match &self.sort {
            InputType::Number => format!("a number {range}"),
            InputType::Whole => format!("a whole number {range}"),
            InputType::Weight => format!(
                "pounds {range}, or a weight in {}",
                listed(set.weight_units.keys().filter(|unit| unit.len() <= 2), "or")
            ),
            InputType::Money => {
                format!("an amount such as `5 {}`, {range}", set.coinage.main().name)
            }
            InputType::Text => "text".to_string(),
            InputType::Flag => "true or false".to_string(),
            InputType::Choice(choices) => listed(choices, "or"),
            InputType::Score(top) => format!("a whole number {range}, or {top}/01 to {top}/00"),
            InputType::Dice => format!("dice such as `4` or `4+1`, {range}"),
        }
    }
}
