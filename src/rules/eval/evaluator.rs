//! Works out formulas and sentences.
//!
//! What is unknown stays unknown through arithmetic, and is false in a comparison.

use std::cmp::Ordering;

use super::load::Load;
use super::row::Row;
use super::trace::CitedRow;
use super::{classes, magic, precedence};
use crate::model::{Figure, Num};
use crate::rules::set::{
    BinaryOp, Expr, Fault, Fold, Formula, Function, Others, Passage, Ref, Say, Sentence, TableId,
    TableRowId, Value, VariableId,
};
use crate::text::{join, plain_words, same_name};

/// Formulas as they come out for one carrier, and perhaps one of its rows.
#[derive(Clone, Copy)]
pub struct Evaluator<'l, 'a> {
    pub(super) load: &'l Load<'a>,
    /// The row that `item.` names are about. A formula that has any is always given one.
    pub(super) row: Option<usize>,
}

impl<'a> Evaluator<'_, 'a> {
    pub fn value(self, formula: &'a Formula) -> Result<Value<'a>, Fault> {
        self.expr(&formula.expr)
            .map_err(|fault| fault.placed(&formula.origin))
    }

    pub fn number(self, formula: &'a Formula) -> Result<Option<Num>, Fault> {
        self.value(formula)?
            .number()
            .map_err(|fault| fault.placed(&formula.origin))
    }

    /// Works out a figure that the sheet cannot do without, so an unknown result is a fault.
    pub fn needed(self, formula: &'a Formula) -> Result<Num, Fault> {
        self.number(formula)?.ok_or_else(|| {
            let kind = &self.load.carrier.kind;
            let cause = format!("`{}` has no value for this {kind}", formula.origin.written);
            Fault::Sum(cause).placed(&formula.origin)
        })
    }

    pub fn is_true(self, condition: &'a Formula) -> Result<bool, Fault> {
        Ok(self.value(condition)?.is_true())
    }

    /// A `when` that is left out is always met.
    pub fn meets(self, when: &'a Option<Formula>) -> Result<bool, Fault> {
        match when {
            Some(when) => self.is_true(when),
            None => Ok(true),
        }
    }

    /// Fills in the sentence that applies, or returns an empty one if none does.
    pub fn say(self, say: &'a Say) -> Result<String, Fault> {
        for sentence in &say.sentences {
            if self.meets(&sentence.when)? {
                return self
                    .fill_in(sentence)
                    .map_err(|fault| fault.placed(&sentence.origin));
            }
        }
        Ok(String::new())
    }

    fn fill_in(self, sentence: &'a Sentence) -> Result<String, Fault> {
        let mut text = String::new();
        for passage in &sentence.passages {
            match passage {
                Passage::Words(words) => text += words,
                Passage::Formula(expr) => text += &self.expr(expr)?.to_string(),
            }
        }
        Ok(text.trim().to_string())
    }

    fn expr(self, expr: &'a Expr) -> Result<Value<'a>, Fault> {
        let Self { load, row } = self;
        Ok(match expr {
            Expr::Number(number) => Value::Number(*number),
            Expr::Text(text) => Value::Text(text),
            Expr::Name(name) => return self.named(*name),
            Expr::BandNumber(name, author) => precedence::band_number(load, name, *author)?.into(),
            Expr::GivenStat(stat) => load.given_stat(*stat).is_some().into(),
            Expr::GivenField(field) => {
                let figure = row.and_then(|row| load.given_field(*field, row));
                figure.is_some().into()
            }
            Expr::OwnField(field) => {
                let figure = row.and_then(|row| load.own_field(*field, row));
                figure.is_some().into()
            }
            Expr::OwnTag(tag) => {
                let tag = load.rules.set.tags.name(*tag);
                let is_listed = row.is_some_and(|row| load.rows[row].item.has_tag(tag));
                is_listed.into()
            }
            Expr::OverClasses { fold, figure, .. } => {
                classes::over_classes(load, *fold, figure)?.into()
            }
            Expr::OverOthers {
                fold,
                others,
                variable,
            } => over_others(load, *fold, *others, *variable)?.into(),
            Expr::Not(inner) => (!self.expr(inner)?.is_true()).into(),
            Expr::Binary(operator, left, right) => return self.binary(*operator, left, right),
            Expr::Call(function, arguments) => return self.call(*function, arguments),
            Expr::Lookup { table, column, key } => match self.table_row(*table, key)? {
                Some(found) => load.rules.set.tables[*table].cell(found, *column),
                None => Value::Unknown,
            },
        })
    }

    fn table_row(self, table: TableId, key: &'a Expr) -> Result<Option<TableRowId>, Fault> {
        let found = self.load.rules.set.tables[table].row_for(self.expr(key)?)?;
        if let (Some(row), Some(trace)) = (found, &self.load.trace) {
            trace.borrow_mut().open_rows.push(CitedRow { table, row });
        }
        Ok(found)
    }

    fn named(self, name: Ref) -> Result<Value<'a>, Fault> {
        let load = self.load;
        Ok(match (name, self.row) {
            (Ref::Variable(variable), _) => return load.variable(variable),
            (Ref::Option(option), _) => Value::Text(load.rules.choice(option)),
            (Ref::Role(role), _) => (load.role() == Some(role)).into(),
            (Ref::Vehicle, _) => load.is_vehicle().into(),
            (Ref::Crewed, _) => load.is_crewed().into(),
            (Ref::Hitched, _) => load.carrier.is_hitched.into(),
            (Ref::Outsider, _) => load.kind.is_some_and(|kind| kind.is_outsider).into(),
            (Ref::Condition(id), _) => i64::from(load.condition_level(id)).into(),
            (Ref::Fact(fact), _) => load.fact(fact),
            (Ref::InHand, Some(row)) => load.in_hand().contains(&row).into(),
            (Ref::Slung, Some(row)) => load.is_slung(row).into(),
            (Ref::Kind, _) => Value::Text(load.kind.map_or(&load.carrier.kind, |kind| &kind.name)),
            (Ref::Field(field), Some(row)) => return load.field_value(field, row),
            (Ref::Tag(tag), Some(row)) => load.has_tag(tag, row)?.into(),
            (Ref::ItemName, Some(row)) => Value::Text(load.rows[row].catalogue_name()),
            (Ref::Equipped, Some(row)) => load.rows[row].equipped.into(),
            (Ref::Working, Some(row)) => magic::is_working(load, row).into(),
            (Ref::Coin, Some(row)) => load.coin(row).is_some().into(),
            (_, None) => Value::Unknown,
        })
    }

    /// `and` and `or` stop as soon as they know, so `why` shows only what mattered.
    fn binary(
        self,
        operator: BinaryOp,
        left: &'a Expr,
        right: &'a Expr,
    ) -> Result<Value<'a>, Fault> {
        let left = self.expr(left)?;
        let arithmetic = match operator {
            BinaryOp::Or => return Ok((left.is_true() || self.expr(right)?.is_true()).into()),
            BinaryOp::And => return Ok((left.is_true() && self.expr(right)?.is_true()).into()),
            BinaryOp::Equal => return Ok(left.equals(self.expr(right)?).into()),
            BinaryOp::NotEqual => return Ok((!left.equals(self.expr(right)?)).into()),
            BinaryOp::Less => return compare(left, self.expr(right)?, Ordering::is_lt),
            BinaryOp::AtMost => return compare(left, self.expr(right)?, Ordering::is_le),
            BinaryOp::More => return compare(left, self.expr(right)?, Ordering::is_gt),
            BinaryOp::AtLeast => return compare(left, self.expr(right)?, Ordering::is_ge),
            BinaryOp::Add => Num::plus,
            BinaryOp::Subtract => Num::minus,
            BinaryOp::Multiply => Num::times,
            BinaryOp::Divide => Num::over,
        };
        match (left.number()?, self.expr(right)?.number()?) {
            (Some(left), Some(right)) => Ok(Value::Number(arithmetic(left, right)?)),
            _ => Ok(Value::Unknown),
        }
    }

    fn call(self, function: Function, arguments: &'a [Expr]) -> Result<Value<'a>, Fault> {
        let Some((first, others)) = arguments.split_first() else {
            return Ok(Value::Unknown);
        };
        let written = first;
        let first = match function {
            Function::Contents => self.over_contents(written)?.into(),
            Function::Inside => self.is_inside(written)?.into(),
            _ => self.expr(written)?,
        };
        Ok(match function {
            Function::Contents | Function::Inside => first,
            Function::If => match others.get(if first.is_true() { 0 } else { 1 }) {
                Some(chosen) => self.expr(chosen)?,
                None => Value::Unknown,
            },
            Function::Min => self.extreme(first, others, Num::min)?.into(),
            Function::Max => self.extreme(first, others, Num::max)?.into(),
            Function::Floor => first.number()?.map(Num::floor).map(Num::whole).into(),
            Function::Ceil => first.number()?.map(Num::ceil).map(Num::whole).into(),
            Function::Known => (first != Value::Unknown).into(),
            Function::Either => self.first_known(first, others)?,
            Function::Fraction => first.number()?.map_or(Value::Unknown, Value::Fraction),
            Function::Signed => first.number()?.map_or(Value::Unknown, Value::Signed),
            Function::Has => self.has(first, others)?.into(),
            Function::Named => self.is_named(&first.to_string()).into(),
            Function::Spent => Value::Number(self.load.carrier.spent_of(&first.to_string()).into()),
            Function::Extra => self.extra_points(written).into(),
            Function::Typed => self.as_typed(written).unwrap_or(first),
            Function::Ungeared => match written {
                Expr::Name(Ref::Variable(id)) => self.load.ungeared(*id)?,
                _ => first,
            },
            Function::BandName => self.band_name(first)?.map_or(Value::Unknown, Value::Text),
        })
    }

    /// Adds `each` up over the contents at any depth. The sum is unknown if any piece's value is.
    fn over_contents(self, each: &'a Expr) -> Result<Option<Num>, Fault> {
        let (load, Some(container)) = (self.load, self.row) else {
            return Ok(None);
        };
        load.has_looked_around.set(true);
        let mut total = Num::ZERO;
        for row in container + 1..load.rows[container].end {
            let Row { count, dropped, .. } = load.rows[row];
            if count == 0 || dropped != load.rows[container].dropped {
                continue;
            }
            let Some(piece) = load.for_row(row).expr(each)?.number()? else {
                return Ok(None);
            };
            total = total.plus(piece.times(count.into())?)?;
        }
        Ok(Some(total))
    }

    fn is_inside(self, wanted: &'a Expr) -> Result<bool, Fault> {
        let (load, Some(row)) = (self.load, self.row) else {
            return Ok(false);
        };
        load.has_looked_around.set(true);
        for container in load.outwards(row).skip(1) {
            if load.for_row(container).expr(wanted)?.is_true() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a text with commas in it lists another.
    fn has(self, list: Value<'a>, wanted: &'a [Expr]) -> Result<bool, Fault> {
        let (Value::Text(list), Some(wanted)) = (list, wanted.first()) else {
            return Ok(false);
        };
        let wanted = self.expr(wanted)?.to_string();
        Ok(list
            .split(',')
            .any(|entry| same_name(entry.trim(), &wanted)))
    }

    /// Whether the item's name has the `wanted` words, whole and in order, in any letter case.
    fn is_named(self, wanted: &str) -> bool {
        let spaced = |text: &str| format!(" {} ", join(plain_words(&text.to_lowercase()), " "));
        self.row
            .is_some_and(|row| spaced(&self.load.rows[row].item.name).contains(&spaced(wanted)))
    }

    /// The points after the dice of a stat such as `4+1`. For `1/2` it is that fraction of a die.
    fn extra_points(self, stat: &Expr) -> Option<Num> {
        let Expr::Name(Ref::Variable(id)) = stat else {
            return None;
        };
        let typed = self
            .load
            .given_stat(*id)?
            .to_string()
            .replace([' ', '*'], "");
        match typed.find(['+', '-']) {
            Some(sign) => typed[sign..].trim_start_matches('+').parse().ok(),
            None => {
                let dice: Num = typed.parse().ok()?;
                dice.minus(Num::whole(dice.floor())).ok()
            }
        }
    }

    fn as_typed(self, stat: &Expr) -> Option<Value<'a>> {
        if *stat == Expr::Name(Ref::Kind) {
            return Some(Value::Text(&self.load.carrier.kind));
        }
        let Expr::Name(Ref::Variable(id)) = stat else {
            return None;
        };
        match self.load.given_stat(*id)? {
            Figure::Text(text) => Some(Value::Text(text)),
            Figure::Number(_) | Figure::Flag(_) => None,
        }
    }

    /// The least or the greatest of the values, which is unknown if any of them is.
    fn extreme(
        self,
        first: Value<'a>,
        others: &'a [Expr],
        pick: fn(Num, Num) -> Num,
    ) -> Result<Option<Num>, Fault> {
        let mut best = first.number()?;
        for other in others {
            best = match (best, self.expr(other)?.number()?) {
                (Some(best), Some(other)) => Some(pick(best, other)),
                _ => None,
            };
        }
        Ok(best)
    }

    fn first_known(self, first: Value<'a>, others: &'a [Expr]) -> Result<Value<'a>, Fault> {
        let mut found = first;
        for other in others {
            if found == Value::Unknown {
                found = self.expr(other)?;
            }
        }
        Ok(found)
    }

    fn band_name(self, number: Value<'a>) -> Result<Option<&'a str>, Fault> {
        let index = number
            .number()?
            .and_then(|number| usize::try_from(number.floor()).ok());
        let bands = precedence::bands(self.load)?;
        Ok(index.and_then(|index| bands.get(index)).map(String::as_str))
    }
}

/// Folds a variable over a team or riders. The result is unknown if it is for any of them.
fn over_others(
    load: &Load<'_>,
    fold: Fold,
    others: Others,
    variable: VariableId,
) -> Result<Option<Num>, Fault> {
    let others: Vec<&Load<'_>> = match others {
        Others::Team => load.team().collect(),
        Others::Riders => load.passengers().collect(),
    };
    let mut figures = Vec::new();
    for other in others {
        let Some(figure) = other.variable(variable)?.number()? else {
            return Ok(None);
        };
        figures.push(figure);
    }
    Ok(fold.apply(figures)?)
}

fn compare<'a>(
    left: Value<'a>,
    right: Value<'a>,
    wanted: fn(Ordering) -> bool,
) -> Result<Value<'a>, Fault> {
    Ok(match (left.number()?, right.number()?) {
        (Some(left), Some(right)) => wanted(left.cmp(&right)).into(),
        _ => false.into(),
    })
}
