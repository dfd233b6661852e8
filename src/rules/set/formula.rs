//! Formulas and sentences, each compiled when it is first needed.
//!
//! Most of a rule set is about other kinds, other options or `why`, so a start that compiles only
//! what it uses stays quick as the files grow. A party's own file, with all that it extends, is
//! compiled whole when it is read, and the built-in files are in the tests. A mistake is thus never
//! left for the first use to find.

use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

use super::expr::{Expr, Ref};
use super::ids::VariableId;
use super::source::Origin;
use crate::model::{Num, Problem};

/// What a formula is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum About {
    Carrier,
    /// One item, so `item.` names can be used too.
    Item,
}

/// Knows the syntax, and the names of one rule set.
pub trait Language: Debug + Send + Sync {
    fn formula(&self, origin: &Origin, about: About) -> Result<Expr, Problem>;
    fn sentence(&self, origin: &Origin) -> Result<Vec<Passage>, Problem>;
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub origin: Origin,
    about: About,
    language: Arc<dyn Language>,
    compiled: OnceLock<Expr>,
}

impl Formula {
    pub fn new(origin: Origin, about: About, language: Arc<dyn Language>) -> Self {
        Self {
            origin,
            about,
            language,
            compiled: OnceLock::new(),
        }
    }

    /// Makes it mean `expr`, whatever is written.
    pub fn set_expr(&mut self, expr: Expr) {
        self.compiled = OnceLock::from(expr);
    }

    pub fn compile_now(&mut self) -> Result<(), Problem> {
        self.set_expr(self.language.formula(&self.origin, self.about)?);
        Ok(())
    }

    pub fn expr(&self) -> &Expr {
        self.compiled.get_or_init(|| {
            let compiled = self.language.formula(&self.origin, self.about);
            compiled.unwrap_or(Expr::Unknown)
        })
    }

    pub fn is_house(&self) -> bool {
        self.origin.source.is_house()
    }

    /// The number, if the formula is nothing more.
    pub fn as_constant(&self) -> Option<Num> {
        match self.expr() {
            Expr::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The variable, if the formula is nothing more than its name.
    pub fn as_variable(&self) -> Option<VariableId> {
        match self.expr() {
            Expr::Name(Ref::Variable(variable)) => Some(*variable),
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
    language: Arc<dyn Language>,
    compiled: OnceLock<Vec<Passage>>,
}

#[derive(Clone, Debug)]
pub enum Passage {
    Words(String),
    /// What stands in braces.
    Formula(Expr),
}

impl Sentence {
    pub fn new(when: Option<Formula>, origin: Origin, language: Arc<dyn Language>) -> Self {
        Self {
            when,
            origin,
            language,
            compiled: OnceLock::new(),
        }
    }

    pub fn compile_now(&mut self) -> Result<(), Problem> {
        self.compiled = OnceLock::from(self.language.sentence(&self.origin)?);
        Ok(())
    }

    pub fn passages(&self) -> &[Passage] {
        self.compiled
            .get_or_init(|| self.language.sentence(&self.origin).unwrap_or_default())
    }
}

impl Say {
    /// Calls `visit` on every expression that choosing and filling in a sentence may need.
    pub fn walk(&self, visit: &mut impl FnMut(&Expr)) {
        for sentence in &self.sentences {
            if let Some(when) = &sentence.when {
                when.expr().walk(visit);
            }
            for passage in sentence.passages() {
                if let Passage::Formula(expr) = passage {
                    expr.walk(visit);
                }
            }
        }
    }
}
