//! Formulas: small expressions with no loops, whose names are all resolved when the file loads.

mod evaluate;
mod resolve;
mod syntax;

use std::sync::Arc;

pub use resolve::{Names, Scope};

use super::Role;
use super::library::Source;
use crate::model::{Num, Problem};

#[derive(Clone, Debug)]
pub struct Formula {
    pub expr: Expr,
    pub origin: Origin,
}

impl Formula {
    pub fn is_house(&self) -> bool {
        self.origin.source.is_house()
    }
}

/// Where a formula was written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub source: Arc<Source>,
    /// The entry that it belongs to.
    pub owner: String,
    pub written: String,
}

impl Origin {
    pub fn problem(&self, offset: usize, message: impl Into<String>) -> Problem {
        self.source
            .problem(&self.owner, &self.written, offset, message)
    }
}

/// A sentence with formulas in braces.
#[derive(Clone, Debug)]
pub struct Template {
    /// Each stretch of words, and the formula that follows it.
    pub parts: Vec<(String, Option<Expr>)>,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(Num),
    Text(String),
    Name(Ref),
    /// Whether a stat or field was set, and has not just taken its default.
    Given(Ref),
    /// Whether the item has a figure of its own for a field, and not only its catalogue entry's.
    Own(usize),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
    Lookup {
        table: usize,
        column: usize,
        key: Box<Expr>,
    },
}

/// What a name stands for. Numbers are places in the rule set's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ref {
    Entry(usize),
    Option(usize),
    Role(Role),
    Kind,
    Field(usize),
    Tag(usize),
    ItemName,
    Equipped,
    Coin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    More,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    If,
    Min,
    Max,
    Floor,
    Ceil,
    Known,
    Either,
    Fraction,
    BandName,
}

impl Expr {
    /// Calls `visit` on this expression and each one inside it.
    pub fn each(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        match self {
            Self::Not(inner) | Self::Lookup { key: inner, .. } => inner.each(visit),
            Self::Binary(_, left, right) => {
                [left, right].into_iter().for_each(|side| side.each(visit))
            }
            Self::Call(_, arguments) => arguments.iter().for_each(|argument| argument.each(visit)),
            Self::Number(_) | Self::Text(_) | Self::Name(_) | Self::Given(_) | Self::Own(_) => {}
        }
    }
}
