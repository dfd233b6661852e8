//! Refuses a rule set whose evaluation might not end. Once a set has passed here, each figure is
//! worked out within a bounded depth and a bounded amount of work.

use std::collections::HashMap;

use super::graph::Dependency;
use crate::limits;
use crate::model::Problem;
use crate::rules::set::{Expr, FastHash, Formula, Function, Ref, RuleSet};
use crate::text::join;

pub struct Unending {
    pub problem: Problem,
    /// The variables that the party's own file defines on the way there.
    pub house_names: Vec<String>,
}

pub fn check(set: &RuleSet) -> Result<(), Unending> {
    let mut walker = GraphWalker {
        set,
        finished: HashMap::default(),
        path: Vec::new(),
    };
    for dependency in Dependency::all(set) {
        if let Err(problem) = walker.visit(dependency) {
            let of_house = walker.path.iter().filter(|open| open.formula.is_house());
            let house_names = of_house.map(|open| open.figure.name(set)).collect();
            return Err(Unending {
                problem,
                house_names,
            });
        }
    }
    Ok(())
}

/// The most that working something out can take.
#[derive(Clone, Copy, Default)]
struct Workload {
    /// The longest chain of names below it.
    chain: usize,
    /// An item's figures are worked out afresh at each mention, so their steps multiply.
    steps: usize,
    /// Whether it asks about other items. To do that for each of those in turn could take for ever.
    looks_around: bool,
}

/// One link of the path: a figure, and the formula of it that is being followed.
struct OpenFigure<'a> {
    figure: Dependency,
    formula: &'a Formula,
}

/// A depth-first walk.
struct GraphWalker<'a> {
    set: &'a RuleSet,
    finished: HashMap<Dependency, Workload, FastHash>,
    path: Vec<OpenFigure<'a>>,
}

impl GraphWalker<'_> {
    fn visit(&mut self, figure: Dependency) -> Result<Workload, Problem> {
        if let Some(workload) = self.finished.get(&figure) {
            return Ok(*workload);
        }
        if let Some(start) = self.path.iter().position(|open| open.figure == figure) {
            return Err(self.circle_problem(&self.path[start..]));
        }
        let mut most = Workload::default();
        for formula in figure.formulas(self.set) {
            self.path.push(OpenFigure { figure, formula });
            let workload = self.follow(formula)?;
            self.path.pop();
            most.chain = most.chain.max(workload.chain);
            most.steps = most.steps.max(workload.steps);
            most.looks_around |= workload.looks_around;
        }
        self.finished.insert(figure, most);
        Ok(most)
    }

    fn follow(&mut self, formula: &Formula) -> Result<Workload, Problem> {
        if self.path.len() > limits::FORMULA_CHAIN {
            return Err(chain_too_long(formula));
        }
        if formula
            .expr
            .has(|expr| matches!(expr, Expr::Call(Function::BandName, _)))
        {
            let message = "`band_name` is for sentences. Here, compare `band` with a band's name \
                           in single quotes.";
            return Err(formula.origin.problem(0, message));
        }
        let mut workload = Workload::default();
        formula.expr.walk(&mut |_| workload.steps += 1);
        for need in Dependency::new(formula) {
            let inner = self.visit(need)?;
            workload.chain = workload.chain.max(inner.chain + 1);
            // What is about the carrier is worked out once, however often it is mentioned.
            if matches!(need, Dependency::Name(Ref::Field(_) | Ref::Tag(_))) {
                workload.steps += inner.steps;
                workload.looks_around |= inner.looks_around;
            }
        }
        let mut about_others = Vec::new();
        formula
            .expr
            .walk(&mut |expr| about_others.extend(expr.about_other_items()));
        workload.looks_around |= !about_others.is_empty();
        if about_others.iter().any(|inner| self.looks_around(inner)) {
            let message = "what `contents` or `inside` asks cannot itself need either of them.";
            return Err(formula.origin.problem(0, message));
        }
        if workload.chain > limits::FORMULA_CHAIN {
            return Err(chain_too_long(formula));
        }
        if workload.steps > limits::FORMULA_STEPS {
            let most = limits::FORMULA_STEPS;
            let message = format!("this takes over {most} steps for each item. Simplify it.");
            return Err(formula.origin.problem(0, message));
        }
        Ok(workload)
    }

    /// Whether an expression asks about other items. Its names must have been visited already.
    fn looks_around(&self, expr: &Expr) -> bool {
        expr.has(|part| match part {
            Expr::Name(name @ (Ref::Field(_) | Ref::Tag(_))) => {
                let workload = self.finished.get(&Dependency::Name(*name));
                workload.is_some_and(|workload| workload.looks_around)
            }
            _ => part.about_other_items().is_some(),
        })
    }

    fn circle_problem(&self, circle: &[OpenFigure<'_>]) -> Problem {
        // The GM's own file is the one to point at.
        let start = circle.iter().position(|open| open.formula.is_house());
        let start = start.unwrap_or(0);
        let round_trip = circle.iter().cycle().skip(start).take(circle.len() + 1);
        let message = format!(
            "`{}` depends on itself: {}. Write it without that name; to build on a built-in \
             figure, copy its formula.",
            circle[start].figure.name(self.set),
            join(round_trip.map(|open| open.figure.name(self.set)), " → ")
        );
        circle[start].formula.origin.problem(0, message)
    }
}

fn chain_too_long(formula: &Formula) -> Problem {
    let most = limits::FORMULA_CHAIN;
    let message =
        format!("figures can depend on one another {most} deep at most. Shorten the chain.");
    formula.origin.problem(0, message)
}
