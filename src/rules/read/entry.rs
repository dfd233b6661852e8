//! Compiles one entry of a rule file, of whichever sort.

use std::sync::Arc;

use super::declare::{Vocabulary, input, label};
use super::spec::{
    ColumnSpec, CountSpec, HoldSpec, InputSpec, LayerSpec, LimitSpec, LineSpec, MeasureSpec,
    PlaceSpec, PutAwaySpec, SaySpec, TrackSpec, ValueSpec, Written,
};
use crate::model::Problem;
use crate::rules::set::{
    About, ById, Calculation, ColumnRule, CountingRule, Definition, Expr, Formula, HoldRule,
    ItemField, Layer, LayerId, LimitRule, Measure, Origin, PlaceRule, PutAwayRule, Ref, Say,
    Sentence, SheetLine, Shown, Source, Track, VariableId,
};
use crate::text::suggest;

impl Vocabulary {
    pub fn at<'a>(&'a self, source: &'a Arc<Source>, owner: &str) -> Site<'a> {
        Site {
            vocabulary: self,
            source,
            owner: owner.into(),
        }
    }
}

/// One named entry of one file. Each formula made here remembers it.
pub struct Site<'a> {
    vocabulary: &'a Vocabulary,
    source: &'a Arc<Source>,
    owner: Arc<str>,
}

impl Site<'_> {
    fn problem(&self, message: &str) -> Problem {
        self.source.problem_with(&self.owner, message)
    }

    fn origin(&self, written: String) -> Origin {
        Origin {
            source: self.source.clone(),
            owner: self.owner.clone(),
            written,
        }
    }

    pub fn formula(&self, written: &Written, about: About) -> Result<Formula, Problem> {
        let origin = self.origin(written.to_string());
        let expr = match written {
            Written::Number(number) => Expr::Number(*number),
            _ => self.vocabulary.formula(&origin, about)?,
        };
        Ok(Formula { origin, expr })
    }

    pub fn optional(
        &self,
        written: &Option<Written>,
        about: About,
    ) -> Result<Option<Formula>, Problem> {
        match written {
            Some(written) => self.formula(written, about).map(Some),
            None => Ok(None),
        }
    }

    pub fn say(&self, spec: &SaySpec) -> Result<Say, Problem> {
        self.say_about(spec, About::Carrier)
    }

    pub fn say_about(&self, SaySpec(specs): &SaySpec, about: About) -> Result<Say, Problem> {
        let mut sentences: Vec<Sentence> = Vec::with_capacity(specs.len());
        for spec in specs {
            if let Some(before) = sentences.last()
                && before.when.is_none()
            {
                let message = "a sentence with no `when` is always chosen, so the sentences after \
                               it are never used. Put it last.";
                return Err(before.origin.problem(0, message));
            }
            let origin = self.origin(spec.say.clone());
            sentences.push(Sentence {
                when: self.optional(&spec.when, about)?,
                passages: self.vocabulary.sentence(&origin, about)?,
                origin,
            });
        }
        Ok(Say { sentences })
    }

    pub fn optional_say(&self, spec: &Option<SaySpec>) -> Result<Option<Say>, Problem> {
        spec.as_ref().map(|spec| self.say(spec)).transpose()
    }

    fn calculation(&self, spec: &ValueSpec, about: About) -> Result<Calculation, Problem> {
        Ok(Calculation {
            formula: self.formula(&spec.is, about)?,
            say: self.optional_say(&spec.say)?,
            is_estimate: spec.ours,
        })
    }

    pub fn value(&self, spec: &ValueSpec) -> Result<Definition, Problem> {
        Ok(Definition::Value(self.calculation(spec, About::Carrier)?))
    }

    pub fn measure(&self, spec: &MeasureSpec) -> Result<Definition, Problem> {
        let mut before_last = spec.rules.iter().rev().skip(1);
        if before_last.any(|rule| rule.when.is_none()) {
            return Err(self.problem(
                "a counting rule with no `when` takes every item, so the rules after it are never \
                 used. Put it last.",
            ));
        }
        let mut rules = Vec::with_capacity(spec.rules.len());
        for rule in &spec.rules {
            rules.push(self.counting_rule(rule)?);
        }
        Ok(Definition::Measure(Measure {
            label: label(spec.label.as_deref(), &self.owner),
            unit: spec.unit.clone(),
            riders: self.optional(&spec.riders, About::Carrier)?,
            ignores: self.optional(&spec.ignores, About::Item)?,
            tenths: spec.tenths,
            rules: ById::from(rules),
            author: self.source.author(),
        }))
    }

    pub fn counting_rule(&self, spec: &CountSpec) -> Result<CountingRule, Problem> {
        Ok(CountingRule {
            when: self.optional(&spec.when, About::Item)?,
            each: self.optional(&spec.each, About::Item)?,
            per: self.optional(&spec.per, About::Item)?,
            free: self.optional(&spec.free, About::Item)?,
            round: spec.round,
            times: self.optional(&spec.times, About::Carrier)?,
            pool: spec.pool,
            once: spec.once,
            largest: spec.largest,
            say: self.optional_say(&spec.say)?,
        })
    }

    pub fn track(&self, spec: &TrackSpec) -> Result<Definition, Problem> {
        if spec.limits.is_empty() {
            return Err(self.problem("a track needs at least one limit."));
        }
        let mut limits = Vec::with_capacity(spec.limits.len());
        for limit in &spec.limits {
            limits.push(self.formula(limit, About::Carrier)?);
        }
        Ok(Definition::Track(Track {
            label: label(spec.label.as_deref(), &self.owner),
            unit: spec.unit.clone(),
            value: self.formula(&spec.value, About::Carrier)?,
            limits,
            out_of: self.optional(&spec.out_of, About::Carrier)?,
            whole: spec.whole,
            boxes: spec.boxes,
        }))
    }

    pub fn layer(&self, spec: &LayerSpec) -> Result<Layer, Problem> {
        let when = self.formula(&spec.when, About::Carrier)?;
        let asks_more = when.expr.has(|expr| match expr {
            Expr::Name(name) => {
                !matches!(name, Ref::Kind | Ref::Role(_) | Ref::Vehicle | Ref::Crewed)
            }
            Expr::GivenStat(_) | Expr::OverOthers { .. } => true,
            _ => false,
        });
        Ok(Layer {
            when,
            is_about_kind: !asks_more,
            is_afresh: spec.afresh,
        })
    }

    /// Where the field is shown depends on the whole chain, and is set later.
    pub fn field(&self, spec: &InputSpec) -> Result<ItemField, Problem> {
        let default = match &spec.default {
            Some(default) => Some(self.calculation(default, About::Item)?),
            None => None,
        };
        Ok(ItemField {
            input: input(&self.owner, spec),
            default,
            shown: Shown::default(),
            when: self.optional(&spec.when, About::Item)?,
            is_house: self.source.is_house(),
            is_withdrawn: false,
        })
    }

    pub fn place(&self, spec: &PlaceSpec) -> Result<PlaceRule, Problem> {
        Ok(PlaceRule {
            when: self.formula(&spec.when, About::Item)?,
            room: self.optional(&spec.room, About::Carrier)?,
        })
    }

    pub fn put_away(&self, spec: &PutAwaySpec) -> Result<PutAwayRule, Problem> {
        Ok(PutAwayRule {
            when: self.optional(&spec.when, About::Item)?,
            into: self.formula(&spec.into, About::Item)?,
        })
    }

    pub fn limit(&self, spec: &LimitSpec, layer: Option<LayerId>) -> Result<LimitRule, Problem> {
        Ok(LimitRule {
            name: self.owner.to_string(),
            layer,
            value: self.formula(&spec.value, About::Carrier)?,
            max: self.formula(&spec.max, About::Carrier)?,
            when: self.optional(&spec.when, About::Carrier)?,
            unit: match &spec.unit {
                Some(unit) => unit.clone(),
                None => self.owner.replace('_', " "),
            },
            whole: spec.whole,
            say: spec.say.clone(),
        })
    }

    pub fn hold(&self, spec: &HoldSpec) -> Result<HoldRule, Problem> {
        Ok(HoldRule {
            when: self.optional(&spec.when, About::Item)?,
            measure: self.measure_named(&spec.measure)?,
            max: self.formula(&spec.max, About::Item)?,
        })
    }

    pub fn column(&self, spec: &ColumnSpec) -> Result<ColumnRule, Problem> {
        Ok(ColumnRule {
            title: spec.title.clone(),
            measure: self.measure_named(&spec.measure)?,
            packed: self.measure_named(spec.packed.as_ref().unwrap_or(&spec.measure))?,
            when: self.optional(&spec.when, About::Carrier)?,
        })
    }

    pub fn line(&self, spec: &LineSpec, layer: Option<LayerId>) -> Result<SheetLine, Problem> {
        Ok(SheetLine {
            layer,
            when: self.optional(&spec.when, About::Carrier)?,
            say: self.say(&spec.say)?,
        })
    }

    pub fn measure_named(&self, name: &str) -> Result<VariableId, Problem> {
        let measures = &self.vocabulary.measures;
        if let Some(Ref::Variable(measure)) = self.vocabulary.meaning(self.source, name)
            && measures
                .iter()
                .any(|known| *known == self.vocabulary.scope.variable(self.source, name))
        {
            return Ok(measure);
        }
        let way_out = suggest(name, measures.iter().map(String::as_str));
        let message = format!("unknown measure `{name}`. {way_out}");
        Err(self.source.problem(&self.owner, name, 0, message))
    }
}
