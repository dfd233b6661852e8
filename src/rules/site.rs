//! Compiles one named entry of a rule file.

use std::sync::Arc;

use super::Input;
use super::Shown;
use super::formula::{Expr, Formula, Names, Origin, Ref, Scope, Template};
use super::library::{Files, Source};
use super::ruleset::{Calculation, CountingRule, Definition, Field, Measure, Track};
use super::spec::{CountSpec, InputSpec, MeasureSpec, TrackSpec, ValueSpec, Written};
use crate::model::Problem;
use crate::text::{capitalised, suggest};

pub fn label(given: &Option<String>, name: &str) -> String {
    given
        .clone()
        .unwrap_or_else(|| capitalised(&name.replace('_', " ")))
}

/// One named entry of one file.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub names: &'a Names,
    pub files: &'a Files,
    pub source: &'a Arc<Source>,
    pub owner: &'a str,
}

impl Site<'_> {
    fn origin(self, written: String) -> Origin {
        Origin {
            source: self.source.clone(),
            owner: self.owner.to_string(),
            written,
        }
    }

    pub fn formula(self, written: &Written, scope: Scope) -> Result<Formula, Problem> {
        let origin = self.origin(written.to_string());
        match written {
            Written::Number(number) => Ok(Formula {
                expr: Expr::Number(*number),
                origin,
            }),
            _ => self.names.formula(origin, scope),
        }
    }

    pub fn optional(
        self,
        written: &Option<Written>,
        scope: Scope,
    ) -> Result<Option<Formula>, Problem> {
        written
            .as_ref()
            .map(|written| self.formula(written, scope))
            .transpose()
    }

    pub fn template(self, written: &str) -> Result<Template, Problem> {
        self.names.template(self.origin(written.to_string()))
    }

    fn calculation(self, spec: &ValueSpec, scope: Scope) -> Result<Calculation, Problem> {
        Ok(Calculation {
            formula: self.formula(&spec.is, scope)?,
            say: spec
                .say
                .as_ref()
                .map(|say| self.template(say))
                .transpose()?,
            ours: spec.ours,
        })
    }

    pub fn value(self, spec: &ValueSpec) -> Result<Definition, Problem> {
        self.calculation(spec, Scope::Carrier)
            .map(Definition::Value)
    }

    pub fn field(self, spec: &InputSpec) -> Result<Field, Problem> {
        let default = spec
            .default
            .as_ref()
            .map(|default| self.calculation(default, Scope::Item))
            .transpose()?;
        Ok(Field {
            input: Input::new(self.owner, spec),
            default,
            used: false,
            shown: Shown::default(),
            is_house: self.source.is_house(),
        })
    }

    pub fn measure(self, spec: &MeasureSpec) -> Result<Definition, Problem> {
        let rule = |spec: &CountSpec| {
            Ok(CountingRule {
                when: self.optional(&spec.when, Scope::Item)?,
                each: self.optional(&spec.each, Scope::Item)?,
                per: self.optional(&spec.per, Scope::Item)?,
                free: self.optional(&spec.free, Scope::Item)?,
                round: spec.round,
                pool: spec.pool,
                largest: spec.largest,
                say: spec
                    .say
                    .as_ref()
                    .map(|say| self.template(say))
                    .transpose()?,
            })
        };
        if spec
            .rules
            .iter()
            .rev()
            .skip(1)
            .any(|rule| rule.when.is_none())
        {
            let message = "a counting rule with no `when` takes every item, so the rules after it are never used. Put it last.";
            return Err(self.source.problem(self.owner, self.owner, 0, message));
        }
        let rules = spec
            .rules
            .iter()
            .map(rule)
            .collect::<Result<_, Problem>>()?;
        let riders = self.optional(&spec.riders, Scope::Carrier)?;
        Ok(Definition::Measure(Measure {
            label: label(&spec.label, self.owner),
            unit: spec.unit.clone(),
            riders,
            rules,
            is_house: self.source.is_house(),
        }))
    }

    pub fn track(self, spec: &TrackSpec) -> Result<Definition, Problem> {
        if spec.limits.is_empty() {
            return Err(self.source.problem(
                self.owner,
                self.owner,
                0,
                "a track needs at least one limit.",
            ));
        }
        let limits = spec
            .limits
            .iter()
            .map(|limit| self.formula(limit, Scope::Carrier))
            .collect::<Result<_, _>>()?;
        let value = self.formula(&spec.value, Scope::Carrier)?;
        Ok(Definition::Track(Track {
            label: label(&spec.label, self.owner),
            unit: spec.unit.clone(),
            value,
            limits,
            whole: spec.whole,
            boxes: spec.boxes,
        }))
    }

    pub fn measure_named(self, name: &str) -> Result<usize, Problem> {
        let measures = || {
            self.files
                .iter()
                .flat_map(|(_, spec)| spec.measures.keys())
                .map(String::as_str)
        };
        match self.names.refs.get(name) {
            Some(Ref::Entry(entry)) if measures().any(|known| known == name) => Ok(*entry),
            _ => Err(self.source.problem(
                self.owner,
                name,
                0,
                format!("unknown measure `{name}`. {}", suggest(name, measures())),
            )),
        }
    }
}
