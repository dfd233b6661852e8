//! `KEY=VALUE`, and `KEY+=N` and `KEY-=N`.

use std::str::FromStr;

use crate::model::{Figure, Num};
use crate::refusal::Refusal;
use crate::rules::{Input, InputType, RuleSet};
use crate::text::{clip, composed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Set,
    Add,
    Subtract,
}

/// One key of a carrier, an item, the party or the rules. Setting an empty value clears the key.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub key: String,
    pub operator: Operator,
    pub value: String,
}

impl Setting {
    pub fn new(key: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            key: key.into(),
            operator: Operator::Set,
            value: value.into(),
        }
    }

    /// From a form's field for a number, where the operator is typed with the value: `-=400`.
    pub fn of_number_field(key: &str, typed: &str) -> Self {
        for (sign, operator) in [("+=", Operator::Add), ("-=", Operator::Subtract)] {
            if let Some(amount) = typed.strip_prefix(sign) {
                return Self {
                    operator,
                    ..Self::new(key, amount.trim())
                };
            }
        }
        Self::new(key, typed)
    }

    /// For a key that is not a number.
    pub fn require_absolute(&self) -> Result<(), Refusal> {
        match self.operator {
            Operator::Set => Ok(()),
            Operator::Add | Operator::Subtract => Err(format!(
                "`{0}` cannot be added to here. Write `{0}=` and all of its value.",
                self.key
            )
            .into()),
        }
    }

    /// The number that a relative setting makes of `now`; `None` if it is not relative. `read`
    /// understands the amount. A leading `+` adds, unless the key `is_signed`.
    pub fn applied_to(
        &self,
        now: Num,
        is_signed: bool,
        read: impl Fn(&str) -> Option<Num>,
    ) -> Result<Option<Num>, Refusal> {
        if self.operator == Operator::Set && (is_signed || !self.value.starts_with('+')) {
            return Ok(None);
        }
        let unreadable = || {
            format!(
                "`{}` cannot change by `{}`. Give a number.",
                self.key,
                clip(&self.value, 40)
            )
        };
        let amount = read(&self.value).ok_or_else(unreadable)?;
        Ok(Some(if self.operator == Operator::Subtract {
            now.minus(amount)?
        } else {
            now.plus(amount)?
        }))
    }

    /// What to store for a stat or field whose value is `now`; `None` clears it.
    pub fn figure(
        &self,
        input: &Input,
        now: Option<Num>,
        set: &RuleSet,
    ) -> Result<Option<Figure>, Refusal> {
        if input.is_number() {
            let read = |amount: &str| input.amount(amount, set);
            if let Some(sum) = self.applied_to(now.unwrap_or_default(), input.is_signed, read)? {
                let coin = if input.sort == InputType::Money {
                    &set.coinage.main().name
                } else {
                    ""
                };
                return Ok(Some(input.parse(&format!("{} {coin}", sum.exact()), set)?));
            }
        }
        self.require_absolute()?;
        if self.value.is_empty() {
            Ok(None)
        } else {
            Ok(Some(input.parse(&self.value, set)?))
        }
    }
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let malformed = || "write it as KEY=VALUE, in quotes if it has spaces".to_string();
        let text = composed(text);
        let (left, value) = text.split_once('=').ok_or_else(malformed)?;
        let (key, operator) = if let Some(key) = left.strip_suffix('+') {
            (key, Operator::Add)
        } else if let Some(key) = left.strip_suffix('-') {
            (key, Operator::Subtract)
        } else {
            (left, Operator::Set)
        };
        if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) {
            return Err(malformed());
        }
        Ok(Self {
            key: key.to_lowercase().replace('-', "_"),
            operator,
            value: value.trim().to_string(),
        })
    }
}

/// `xp 9,000 → 11,400`. An empty side is one where the key has no value.
pub fn before_and_after(key: &str, before: &str, after: &str) -> String {
    let shown = |value: &str| match clip(value, 60) {
        value if value.contains(", ") || value.ends_with('.') => format!("“{value}”"),
        value => value,
    };
    if after.is_empty() {
        format!("{key} cleared")
    } else if before.is_empty() || before == after {
        format!("{key} {}", shown(after))
    } else {
        format!("{key} {} → {}", shown(before), shown(after))
    }
}
