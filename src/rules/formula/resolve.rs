//! Looks up a formula's names, and says what was probably meant by one that is unknown.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::syntax::{self, Syntax};
use super::{Expr, Formula, Function, Operator, Origin, Ref, Template};
use crate::limits;
use crate::model::{Num, Problem};
use crate::rules::table::Table;
use crate::text::{nearest, same_name, suggest};

/// Name, fewest and most arguments.
const FUNCTIONS: [(&str, Function, usize, usize); 9] = [
    ("if", Function::If, 2, 3),
    ("min", Function::Min, 2, usize::MAX),
    ("max", Function::Max, 2, usize::MAX),
    ("floor", Function::Floor, 1, 1),
    ("ceil", Function::Ceil, 1, 1),
    ("known", Function::Known, 1, 1),
    ("either", Function::Either, 2, usize::MAX),
    ("fraction", Function::Fraction, 1, 1),
    ("band_name", Function::BandName, 1, 1),
];
const GIVEN: &str = "given";
const OWN: &str = "own";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Carrier,
    /// The formula is about one item, so `item.` names can be used too.
    Item,
}

/// Everything that a formula can mention.
#[derive(Default)]
pub struct Names {
    pub refs: IndexMap<String, Ref>,
    /// The only texts that some names can equal.
    pub choices: HashMap<Ref, Vec<String>>,
    pub tables: IndexMap<String, Table>,
}

impl Names {
    pub fn formula(&self, origin: Origin, scope: Scope) -> Result<Formula, Problem> {
        let expr = Resolver {
            names: self,
            origin: &origin,
            scope,
        }
        .read(&origin.written)?;
        Ok(Formula { expr, origin })
    }

    pub fn template(&self, origin: Origin) -> Result<Template, Problem> {
        let resolver = Resolver {
            names: self,
            origin: &origin,
            scope: Scope::Carrier,
        };
        let mut parts = Vec::new();
        let mut rest = origin.written.as_str();
        while let Some((words, after)) = rest.split_once('{') {
            let (formula, after) = after
                .split_once('}')
                .ok_or_else(|| resolver.problem(after, "this `{` is never closed. Add a `}`."))?;
            parts.push((words.to_string(), Some(resolver.read(formula)?)));
            rest = after;
        }
        parts.push((rest.to_string(), None));
        Ok(Template { parts, origin })
    }
}

struct Resolver<'a> {
    names: &'a Names,
    origin: &'a Origin,
    scope: Scope,
}

impl Resolver<'_> {
    /// `part` must be a slice of the written text.
    fn problem(&self, part: &str, message: impl Into<String>) -> Problem {
        self.origin.problem(
            part.as_ptr()
                .addr()
                .saturating_sub(self.origin.written.as_ptr().addr()),
            message,
        )
    }

    fn read(&self, text: &str) -> Result<Expr, Problem> {
        let syntax =
            syntax::parse(text).map_err(|(at, message)| self.problem(&text[at..], message))?;
        self.resolve(&syntax, 0)
    }

    fn resolve(&self, syntax: &Syntax<'_>, depth: usize) -> Result<Expr, Problem> {
        if depth > limits::FORMULA_DEPTH {
            return Err(self.origin.problem(0, syntax::too_deep()));
        }
        let inner = |syntax| self.resolve(syntax, depth + 1);
        Ok(match syntax {
            Syntax::Number(number) => Expr::Number(*number),
            Syntax::Text(text) => Expr::Text(text.to_string()),
            Syntax::Name("true") => Expr::Number(Num::ONE),
            Syntax::Name("false") => Expr::Number(Num::ZERO),
            Syntax::Name(name) => Expr::Name(self.name(name)?),
            Syntax::Not(operand) => Expr::Not(Box::new(inner(operand)?)),
            Syntax::Binary(operator, left, right) => {
                if matches!(operator, Operator::Equal | Operator::NotEqual) {
                    self.check_choice(left, right)?;
                    self.check_choice(right, left)?;
                }
                Expr::Binary(*operator, Box::new(inner(left)?), Box::new(inner(right)?))
            }
            Syntax::Call(name, arguments) => {
                self.call(name, arguments.iter().map(inner).collect::<Result<_, _>>()?)?
            }
        })
    }

    fn name(&self, name: &str) -> Result<Ref, Problem> {
        let usable = |known: &&str| self.scope == Scope::Item || !known.starts_with("item.");
        match self.names.refs.get(name) {
            Some(found) if usable(&name) => Ok(*found),
            Some(_) => Err(self.problem(
                name,
                format!("`{name}` is about one item, and this formula is about the carrier. Total it in a measure."),
            )),
            None => {
                let known = || self.names.refs.keys().map(String::as_str).filter(usable);
                let prefixed = known().find(|known| known.split_once('.').is_some_and(|(_, short)| short == name));
                let way_out = match prefixed.or_else(|| nearest(name, known())) {
                    Some(meant) => format!("Did you mean `{meant}`?"),
                    None => "Define it under `values`, or put text in single quotes.".to_string(),
                };
                Err(self.problem(name, format!("unknown name `{name}`. {way_out}")))
            }
        }
    }

    /// A comparison with a text that the name can never be is a slip, and would fail silently.
    fn check_choice(&self, name: &Syntax<'_>, text: &Syntax<'_>) -> Result<(), Problem> {
        let (Syntax::Name(name), Syntax::Text(text)) = (name, text) else {
            return Ok(());
        };
        match self
            .names
            .refs
            .get(*name)
            .and_then(|found| self.names.choices.get(found))
        {
            Some(choices) if !choices.iter().any(|choice| same_name(choice, text)) => Err(self
                .problem(
                    text,
                    format!(
                        "`{name}` is never `{text}`. {}",
                        suggest(text, choices.iter().map(String::as_str))
                    ),
                )),
            _ => Ok(()),
        }
    }

    fn call(&self, name: &str, mut arguments: Vec<Expr>) -> Result<Expr, Problem> {
        if name == GIVEN {
            return match arguments[..] {
                [Expr::Name(found @ (Ref::Entry(_) | Ref::Field(_)))] => Ok(Expr::Given(found)),
                _ => Err(self.problem(name, "`given` takes the name of one stat or item field.")),
            };
        }
        if name == OWN && !self.names.tables.contains_key(name) {
            return match arguments[..] {
                [Expr::Name(Ref::Field(field))] => Ok(Expr::Own(field)),
                _ => Err(self.problem(name, "`own` takes the name of one item field.")),
            };
        }
        if let Some(&(_, function, fewest, most)) =
            FUNCTIONS.iter().find(|(known, ..)| *known == name)
        {
            if !(fewest..=most).contains(&arguments.len()) {
                let (bound, count) = if arguments.len() < fewest {
                    ("least", fewest)
                } else {
                    ("most", most)
                };
                return Err(self.problem(
                    name,
                    format!(
                        "`{name}` takes at {bound} {}.",
                        crate::text::counted(count, "argument")
                    ),
                ));
            }
            return Ok(Expr::Call(function, arguments));
        }
        let (table_name, column_name) = name.split_once('.').unwrap_or((name, ""));
        let Some((table, _, found)) = self.names.tables.get_full(table_name) else {
            let known = FUNCTIONS
                .iter()
                .map(|(known, ..)| *known)
                .chain([GIVEN, OWN])
                .chain(self.names.tables.keys().map(String::as_str));
            return Err(self.problem(
                name,
                format!(
                    "unknown function or table `{table_name}`. {}",
                    suggest(table_name, known)
                ),
            ));
        };
        let column = found.column(column_name).ok_or_else(|| {
            let way_out = suggest(column_name, found.columns.iter().map(String::as_str));
            self.problem(
                name,
                format!(
                    "the table `{table_name}` needs one of its columns, as in `{table_name}.COLUMN(...)`. {way_out}"
                ),
            )
        })?;
        match (arguments.pop(), arguments.is_empty()) {
            (Some(key), true) => Ok(Expr::Lookup {
                table,
                column,
                key: Box::new(key),
            }),
            _ => Err(self.problem(name, "a table is looked up by one value.")),
        }
    }
}
