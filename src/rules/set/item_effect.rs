//! What an item or a condition does to its bearer, as it is written: `saves +1, str 19, speed x2`.

use super::ids::VariableId;
use super::ruleset::RuleSet;
use super::table::percentile;
use super::value::{Fault, Value};
use crate::model::Num;
use crate::notation::key;
use crate::rules::names;
use crate::text::suggest;

#[derive(Clone, Copy, Debug)]
pub enum Boost {
    /// An addition stops at `up_to`, and takes nothing from a value that is higher already.
    Add {
        amount: Num,
        up_to: Option<Num>,
    },
    /// The product is rounded down.
    Times(Num),
    RaiseTo(Value<'static>),
    LowerTo(Value<'static>),
}

const TIMES: [char; 3] = ['x', '×', '*'];

/// One clause of an effect.
pub struct BoostClause<'t> {
    pub name: &'t str,
    pub boost: Boost,
}

impl Boost {
    /// Reverses the boost for a figure of which less is better, so that a plus is always a bonus.
    pub fn downwards(self) -> Self {
        match self {
            Self::Add { amount, .. } => Self::Add {
                amount: amount.negated(),
                up_to: None,
            },
            Self::RaiseTo(bound) | Self::LowerTo(bound) => Self::LowerTo(bound),
            Self::Times(_) => self,
        }
    }

    /// What is unknown can be raised, but not added to.
    pub fn applied_to(self, value: Value<'_>) -> Result<Value<'_>, Fault> {
        Ok(match (self, value.number()?) {
            (Self::RaiseTo(floor), _) if rank(floor) > rank(value) => floor,
            (Self::LowerTo(ceiling), _) if rank(ceiling) < rank(value) => ceiling,
            (Self::RaiseTo(_) | Self::LowerTo(_), _) | (_, None) => value,
            (Self::Times(factor), Some(number)) => {
                Value::Number(Num::whole(number.times(factor)?.floor()))
            }
            (Self::Add { amount, up_to }, Some(number)) => {
                let sum = number.plus(amount)?;
                Value::Number(up_to.map_or(sum, |most| sum.min(most.max(number))))
            }
        })
    }

    pub fn in_words(self, figure: &str) -> String {
        match self {
            Self::Add { amount, .. } if amount < Num::ZERO => {
                format!("takes {} from {figure}", amount.abs())
            }
            Self::Add {
                amount,
                up_to: None,
            } => format!("adds {amount} to {figure}"),
            Self::Add {
                amount,
                up_to: Some(most),
            } => format!("adds {amount} to {figure}, up to {most}"),
            Self::Times(factor) => format!("multiplies {figure} by {}", factor.as_fraction()),
            Self::RaiseTo(floor) => format!("raises {figure} to at least {floor}"),
            Self::LowerTo(ceiling) => format!("lowers {figure} to at most {ceiling}"),
        }
    }

    fn read(text: &str) -> Option<Self> {
        if let Some(factor) = text.strip_prefix(TIMES) {
            return Some(Self::Times(factor.parse().ok()?));
        }
        if text.starts_with(['+', '-']) {
            let (amount, up_to) = match text.split_once(" to ") {
                Some((amount, most)) => (amount, Some(most.trim().parse().ok()?)),
                None => (text, None),
            };
            let amount = amount.trim_start_matches('+').trim().parse().ok()?;
            return Some(Self::Add { amount, up_to });
        }
        Some(Self::RaiseTo(match text.split_once('/') {
            Some((score, part)) => Value::Score(score.parse().ok()?, percentile(part)?),
            None => Value::Number(text.parse().ok()?),
        }))
    }
}

/// Orders scores by their percentile too.
fn rank(value: Value<'_>) -> Option<(Num, u8)> {
    match value {
        Value::Score(whole, part) => Some((Num::whole(whole), part)),
        _ => Some((value.number().ok()??, 0)),
    }
}

/// Splits an effect into clauses, or returns `None` if any is not a name and an amount.
pub fn clauses(text: &str) -> Option<Vec<BoostClause<'_>>> {
    let mut clauses = Vec::new();
    for clause in text
        .split([',', ';'])
        .map(str::trim)
        .filter(|clause| !clause.is_empty())
    {
        // A name may have a digit in it, but none after a space.
        let after_space = |at: usize| clause[..at].ends_with([' ', '=']);
        let is_amount = |at: usize| {
            let rest = &clause[at..];
            let unsigned = rest.strip_prefix(TIMES).unwrap_or(rest);
            unsigned.starts_with(|c: char| c.is_ascii_digit()) && after_space(at)
        };
        let (start, _) = clause
            .char_indices()
            .find(|&(at, c)| "+-".contains(c) || is_amount(at))?;
        let name = clause[..start].trim_end_matches([' ', '=', '>']);
        if name.is_empty() {
            return None;
        }
        clauses.push(BoostClause {
            name,
            boost: Boost::read(&clause[start..])?,
        });
    }
    Some(clauses)
}

impl RuleSet {
    /// A variable by its name, or by its label as a stat or on the page.
    pub(in crate::rules) fn variable_called(&self, typed: &str) -> Option<VariableId> {
        if let Some(id) = self.variables.id(typed) {
            return Some(id);
        }
        let wanted = key(typed);
        if names::WORDS_FOR_HIT.iter().any(|word| key(word) == wanted) {
            return self.variables.id(&self.built_in_variable(names::HIT));
        }
        let by_name = self.variables.ids().find(|&id| {
            let label = self.variables[id]
                .stat
                .as_ref()
                .map(|stat| key(&stat.label));
            key(self.variables.name(id)) == wanted || label.as_ref() == Some(&wanted)
        });
        let mut figures = self.page.figures.iter();
        by_name.or_else(|| {
            Some(
                figures
                    .find(|figure| key(&figure.label) == wanted)?
                    .variable,
            )
        })
    }

    /// Checks an effect as it is typed for a condition.
    pub fn check_effect(&self, text: &str) -> Result<(), String> {
        if clauses(text).is_none() {
            return Err(
                "An effect is a figure and a change, as in `ac +2, speed x1/2`.".to_string(),
            );
        }
        self.check_boosts(text)
    }

    /// A saved effect may name a figure that only another game has, but one that is typed may not.
    pub(super) fn check_boosts(&self, text: &str) -> Result<(), String> {
        for BoostClause { name, .. } in clauses(text).unwrap_or_default() {
            let Some(id) = self.variable_called(name) else {
                let way_out = suggest(name, self.variables.names());
                return Err(format!("{} has no figure `{name}`. {way_out}", self.name));
            };
            if self.variables[id]
                .stat
                .as_ref()
                .is_some_and(|stat| !stat.is_number())
            {
                return Err(format!(
                    "`{name}` is not a number, so gear cannot change it."
                ));
            }
        }
        Ok(())
    }
}
