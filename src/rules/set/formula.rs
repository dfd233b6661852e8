//! Formulas and sentences, compiled, each with the place where it was written.

use super::expr::{Expr, Ref};
use super::ids::VariableId;
use super::source::Origin;
use crate::model::Num;

/// What a formula is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum About {
    Carrier,
    /// One item, so `item.` names can be used too.
    Item,
    /// A carrier at one moment, as in a roll, so [`Fact`](super::Fact)s can be used too.
    Moment,
    /// Both of those: a weapon, as it attacks.
    Attack,
}

impl About {
    pub fn has_item(self) -> bool {
        matches!(self, Self::Item | Self::Attack)
    }

    pub fn has_facts(self) -> bool {
        matches!(self, Self::Moment | Self::Attack)
    }
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub origin: Origin,
    pub expr: Expr,
}

impl Formula {
    pub fn is_house(&self) -> bool {
        self.origin.source.is_house()
    }

    /// The number, if the formula is nothing more.
    pub fn as_constant(&self) -> Option<Num> {
        match self.expr {
            Expr::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The variable, if the formula is nothing more than its name.
    pub fn as_variable(&self) -> Option<VariableId> {
        match self.expr {
            Expr::Name(Ref::Variable(variable)) => Some(variable),
            _ => None,
        }
    }
}

/// A `say`: the first of these sentences whose `when` holds, or nothing if none does.
#[derive(Clone, Debug)]
pub struct Say {
    pub sentences: Vec<Sentence>,
}

#[derive(Clone, Debug)]
pub struct Sentence {
    pub when: Option<Formula>,
    pub origin: Origin,
    pub passages: Vec<Passage>,
}

#[derive(Clone, Debug)]
pub enum Passage {
    Words(String),
    /// What stands in braces.
    Formula(Expr),
}

impl Say {
    /// Calls `visit` on every expression that choosing and filling in a sentence may need.
    pub fn walk(&self, visit: &mut impl FnMut(&Expr)) {
        for sentence in &self.sentences {
            if let Some(when) = &sentence.when {
                when.expr.walk(visit);
            }
            for passage in &sentence.passages {
                if let Passage::Formula(expr) = passage {
                    expr.walk(visit);
                }
            }
        }
    }
}
