//! Works a formula out for one carrier, and perhaps one of its rows.
//!
//! What is unknown stays unknown through arithmetic, and is false in a comparison.

use std::cmp::Ordering;

use super::{Expr, Formula, Function, Operator, Ref, Template};
use crate::model::Num;
use crate::rules::{Fault, Load, Value};

type Outcome<'a> = Result<Value<'a>, Fault>;

impl<'a> Load<'a> {
    pub(in crate::rules) fn work_out(
        &self,
        formula: &'a Formula,
        row: Option<usize>,
    ) -> Outcome<'a> {
        self.expr(&formula.expr, row)
            .map_err(|fault| fault.placed(&formula.origin))
    }

    pub(in crate::rules) fn number(
        &self,
        formula: &'a Formula,
        row: Option<usize>,
    ) -> Result<Option<Num>, Fault> {
        self.work_out(formula, row)?
            .number()
            .map_err(|fault| fault.placed(&formula.origin))
    }

    /// For a figure that the sheet cannot do without.
    pub(in crate::rules) fn needed(
        &self,
        formula: &'a Formula,
        row: Option<usize>,
    ) -> Result<Num, Fault> {
        let missing = || {
            Fault::Sum(format!(
                "`{}` has no value for this {}",
                formula.origin.written, self.carrier.kind
            ))
            .placed(&formula.origin)
        };
        self.number(formula, row)?.ok_or_else(missing)
    }

    /// A condition that is left out always holds.
    pub(in crate::rules) fn holds(
        &self,
        condition: Option<&'a Formula>,
        row: Option<usize>,
    ) -> Result<bool, Fault> {
        condition.map_or(Ok(true), |condition| {
            Ok(self.work_out(condition, row)?.is_true())
        })
    }

    pub(in crate::rules) fn say(&self, template: &'a Template) -> Result<String, Fault> {
        let mut sentence = String::new();
        for (words, formula) in &template.parts {
            sentence += words;
            if let Some(formula) = formula {
                sentence += &self
                    .expr(formula, None)
                    .map_err(|fault| fault.placed(&template.origin))?
                    .to_string();
            }
        }
        Ok(sentence.trim().to_string())
    }

    fn expr(&self, expr: &'a Expr, row: Option<usize>) -> Outcome<'a> {
        match expr {
            Expr::Number(number) => Ok(Value::Number(*number)),
            Expr::Text(text) => Ok(Value::Text(text)),
            Expr::Name(name) => self.named(*name, row),
            Expr::Given(Ref::Entry(entry)) => Ok(self.stat(*entry).is_some().into()),
            Expr::Given(Ref::Field(field)) => Ok(row
                .is_some_and(|row| self.figure(*field, row).is_some())
                .into()),
            Expr::Given(_) => Ok(false.into()),
            Expr::Own(field) => Ok(row
                .is_some_and(|row| self.own_figure(*field, row).is_some())
                .into()),
            Expr::Not(inner) => Ok((!self.expr(inner, row)?.is_true()).into()),
            Expr::Binary(operator, left, right) => {
                self.binary(*operator, self.expr(left, row)?, || self.expr(right, row))
            }
            Expr::Call(function, arguments) => self.call(*function, arguments, row),
            Expr::Lookup { table, column, key } => {
                let Some(found) = self.rules.set.tables[*table].row_for(self.expr(key, row)?)?
                else {
                    return Ok(Value::Unknown);
                };
                self.note_lookup(*table, found);
                Ok(self.rules.set.tables[*table].cell(found, *column))
            }
        }
    }

    fn named(&self, name: Ref, row: Option<usize>) -> Outcome<'a> {
        Ok(match (name, row) {
            (Ref::Entry(entry), _) => self.entry(entry)?,
            (Ref::Option(option), _) => Value::Text(&self.rules.options[option]),
            (Ref::Role(role), _) => (self.role() == Some(role)).into(),
            (Ref::Kind, _) => Value::Text(self.kind.map_or(&self.carrier.kind, |kind| &kind.name)),
            (Ref::Field(field), Some(row)) => self.field_at(field, row)?,
            (Ref::Tag(tag), Some(row)) => self.tag_at(tag, row)?.into(),
            (Ref::ItemName, Some(row)) => Value::Text(self.rows[row].catalogue_name()),
            (Ref::Equipped, Some(row)) => self.rows[row].equipped.into(),
            (Ref::Coin, Some(row)) => self.coin(row).is_some().into(),
            (_, None) => Value::Unknown,
        })
    }

    fn binary(
        &self,
        operator: Operator,
        left: Value<'a>,
        right: impl FnOnce() -> Outcome<'a>,
    ) -> Outcome<'a> {
        let arithmetic = match operator {
            Operator::Or => return Ok((left.is_true() || right()?.is_true()).into()),
            Operator::And => return Ok((left.is_true() && right()?.is_true()).into()),
            Operator::Equal => return Ok(left.equals(right()?).into()),
            Operator::NotEqual => return Ok((!left.equals(right()?)).into()),
            Operator::Less => return compare(left, right()?, Ordering::is_lt),
            Operator::AtMost => return compare(left, right()?, Ordering::is_le),
            Operator::More => return compare(left, right()?, Ordering::is_gt),
            Operator::AtLeast => return compare(left, right()?, Ordering::is_ge),
            Operator::Add => Num::plus,
            Operator::Subtract => Num::minus,
            Operator::Multiply => Num::times,
            Operator::Divide => Num::over,
        };
        Ok(left
            .number()?
            .zip(right()?.number()?)
            .map(|(left, right)| arithmetic(left, right))
            .transpose()?
            .into())
    }

    fn call(&self, function: Function, arguments: &'a [Expr], row: Option<usize>) -> Outcome<'a> {
        let argument = |index: usize| {
            arguments
                .get(index)
                .map_or(Ok(Value::Unknown), |argument| self.expr(argument, row))
        };
        let first = argument(0)?;
        let fold = |pick: fn(Num, Num) -> Num| {
            let step = |best: Option<Num>, index| {
                Ok(best
                    .zip(argument(index)?.number()?)
                    .map(|(best, next)| pick(best, next)))
            };
            (1..arguments.len())
                .try_fold(first.number()?, step)
                .map(Value::from)
        };
        match function {
            Function::If => argument(if first.is_true() { 1 } else { 2 }),
            Function::Min => fold(Num::min),
            Function::Max => fold(Num::max),
            Function::Floor => Ok(first
                .number()?
                .map(|number| Num::whole(number.floor()))
                .into()),
            Function::Ceil => Ok(first
                .number()?
                .map(|number| Num::whole(number.ceil()))
                .into()),
            Function::Known => Ok((first != Value::Unknown).into()),
            Function::Either => (1..arguments.len()).try_fold(first, |found, index| {
                if found == Value::Unknown {
                    argument(index)
                } else {
                    Ok(found)
                }
            }),
            Function::Fraction => Ok(first.number()?.map_or(Value::Unknown, Value::Fraction)),
            Function::BandName => {
                let index = first
                    .number()?
                    .and_then(|number| usize::try_from(number.floor()).ok());
                let bands = self.bands()?;
                Ok(index
                    .and_then(|index| bands.get(index))
                    .map_or(Value::Unknown, |name| Value::Text(name)))
            }
        }
    }
}

fn compare<'a>(left: Value<'a>, right: Value<'a>, wanted: fn(Ordering) -> bool) -> Outcome<'a> {
    Ok(left
        .number()?
        .zip(right.number()?)
        .is_some_and(|(left, right)| wanted(left.cmp(&right)))
        .into())
}
