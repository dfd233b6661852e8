//! `KEY=VALUE`, and `KEY+=N` and `KEY-=N`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::model::{Figure, Num};
use crate::refusal::Refusal;
use crate::rules::{Input, InputType, RuleSet};
use crate::text::{clip, composed};

/// `=`, `+=` or `-=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Assignment {
    Set,
    Add,
    Subtract,
}

/// One key of a carrier, an item, the party or the rules. Setting an empty value clears the key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub key: String,
    pub assignment: Assignment,
    pub value: String,
}

impl Setting {
    pub fn new(key: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            key: key.into(),
            assignment: Assignment::Set,
            value: value.into(),
        }
    }

    /// Reads a form's number field, where the operator is typed with the value: `-=400`.
    pub fn from_number_field(key: &str, typed: &str) -> Self {
        for (sign, assignment) in [("+=", Assignment::Add), ("-=", Assignment::Subtract)] {
            if let Some(amount) = typed.strip_prefix(sign) {
                return Self {
                    assignment,
                    ..Self::new(key, amount.trim())
                };
            }
        }
        Self::new(key, typed)
    }

    /// Whether the setting is `KEY=`, with no value.
    pub fn clears(&self) -> bool {
        self.assignment == Assignment::Set && self.value.is_empty()
    }

    /// The value, for a key that cannot be added to.
    pub fn absolute(&self) -> Result<&str, Refusal> {
        if self.assignment != Assignment::Set {
            let key = &self.key;
            return Err(Refusal::new(format!(
                "`{key}` cannot be added to here. Write `{key}=` and all of its value."
            )));
        }
        Ok(&self.value)
    }

    /// For a key that is a plain number and never below zero: what a change by some amount makes
    /// of `now`. `None` if the setting gives the whole value instead.
    pub fn added_to(&self, now: Num) -> Result<Option<Num>, Refusal> {
        if self.assignment == Assignment::Set && !self.value.starts_with('+') {
            return Ok(None);
        }
        self.change(now, self.value.parse().ok()).map(Some)
    }

    /// What to store for a stat or field whose value is `now`; `None` clears it.
    pub fn figure(
        &self,
        input: &Input,
        now: Option<Num>,
        set: &RuleSet,
    ) -> Result<Option<Figure>, Refusal> {
        if input.is_number() && self.is_relative_for(input) {
            let sum = self.change(now.unwrap_or_default(), input.amount(&self.value, set))?;
            let unit = match input.sort {
                InputType::Money => &set.coinage.main().name,
                _ => "",
            };
            // The sum is read as if it had been typed, so that the same range applies.
            return Ok(Some(input.parse(&format!("{} {unit}", sum.exact()), set)?));
        }
        let value = self.absolute()?;
        if value.is_empty() {
            return Ok(None);
        }
        Ok(Some(input.parse(value, set)?))
    }

    /// `KEY=+2` adds too, except where a value is written with its sign.
    pub fn is_relative_for(&self, input: &Input) -> bool {
        let has_own_sign = input.is_signed || input.named_number(&self.value).is_some();
        self.assignment != Assignment::Set || (self.value.starts_with('+') && !has_own_sign)
    }

    /// `amount` is the value as a number, or `None` if it could not be read as one.
    fn change(&self, now: Num, amount: Option<Num>) -> Result<Num, Refusal> {
        let Some(amount) = amount else {
            let typed = clip(&self.value, 40);
            let cause = format!("`{}` cannot change by `{typed}`. Give a number.", self.key);
            return Err(cause.into());
        };
        match self.assignment {
            Assignment::Set | Assignment::Add => Ok(now.plus(amount)?),
            Assignment::Subtract => Ok(now.minus(amount)?),
        }
    }
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const MALFORMED: &str = "write it as KEY=VALUE, in quotes if it has spaces";
        let text = composed(text);
        let (left, value) = text.split_once('=').ok_or(MALFORMED)?;
        let (key, assignment) = if let Some(key) = left.strip_suffix('+') {
            (key, Assignment::Add)
        } else if let Some(key) = left.strip_suffix('-') {
            (key, Assignment::Subtract)
        } else {
            (left, Assignment::Set)
        };
        if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) {
            return Err(MALFORMED.to_string());
        }
        Ok(Self {
            key: key.to_lowercase().replace('-', "_"),
            assignment,
            value: value.trim().to_string(),
        })
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.assignment {
            Assignment::Set => "=",
            Assignment::Add => "+=",
            Assignment::Subtract => "-=",
        };
        write!(f, "{}{sign}{}", self.key, self.value)
    }
}
