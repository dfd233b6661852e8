//! What a rule file need not say, because it follows from the rest of the set.

use std::collections::{HashSet, VecDeque};

use super::chain::Chain;
use super::graph::Dependency;
use crate::model::Num;
use crate::rules::names;
use crate::rules::set::{Definition, Expr, FastHash, Formula, Ref, RuleSet, VariableId};

/// A measure that a gauge shows directly.
pub struct Gauged {
    measure: VariableId,
    /// A formula of just the measure's name, as the first track that shows it has it written.
    itself: Formula,
}

pub fn gauged_measures(set: &RuleSet) -> Vec<Gauged> {
    let mut gauged: Vec<Gauged> = Vec::new();
    for track in set.definitions().filter_map(Definition::as_track) {
        for name in track.value.expr.names() {
            if let Ref::Variable(measure) = name
                && is_ever_a_measure(set, measure)
                && gauged.iter().all(|known| known.measure != measure)
            {
                let mut itself = track.value.clone();
                itself.expr = Expr::Name(name);
                gauged.push(Gauged { measure, itself });
            }
        }
    }
    gauged
}

/// The measures that a gauge shows directly, or by way of values.
pub fn measures_behind_gauges(set: &RuleSet) -> Vec<VariableId> {
    let tracks = set.definitions().filter_map(Definition::as_track);
    let mut open: VecDeque<&Formula> = tracks.map(|track| &track.value).collect();
    let mut seen = Vec::new();
    while let Some(formula) = open.pop_front() {
        for name in formula.expr.names() {
            if let Ref::Variable(id) = name
                && !seen.contains(&id)
            {
                seen.push(id);
                if let Some(Definition::Value(calculation)) = &set.variables[id].base {
                    open.push_back(&calculation.formula);
                }
            }
        }
    }
    seen.retain(|&id| is_ever_a_measure(set, id));
    seen
}

fn is_ever_a_measure(set: &RuleSet, id: VariableId) -> bool {
    let mut definitions = set.variables[id].definitions();
    definitions.any(|definition| definition.as_measure().is_some())
}

/// Unless it says otherwise, a gauge's measure also counts each rider's own total, since a mount
/// carries all that its rider carries.
pub fn count_riders(set: &mut RuleSet, gauged: &[Gauged]) {
    for gauged in gauged {
        for definition in set.variables[gauged.measure].definitions_mut() {
            if let Definition::Measure(measure) = definition {
                measure.riders.get_or_insert_with(|| gauged.itself.clone());
            }
        }
    }
}

/// A field that replaces another is shown as that was, unless it says otherwise.
pub fn settle_shown(set: &mut RuleSet, chain: &Chain) {
    for file in &chain.files {
        for (name, spec) in file.spec.fields.iter() {
            if let (Some(id), Some(shown)) = (set.fields.id(name), spec.shown) {
                set.fields[id].shown = shown;
            }
        }
    }
}

/// In a game that never asks what things weigh, nothing is unweighed unless a file says so.
pub fn settle_unweighed(set: &mut RuleSet, chain: &Chain) {
    if chain.last(|spec| &spec.unweighed).is_none() && !weight_matters(set) {
        set.unweighed.expr = Expr::Number(Num::ZERO);
    }
}

/// Whether the band or the speed can depend on what items weigh.
fn weight_matters(set: &RuleSet) -> bool {
    let weight = set.fields.id(names::WEIGHT);
    let Some(weight) = weight.filter(|&id| !set.fields[id].is_withdrawn) else {
        return false;
    };
    let mut open = Vec::new();
    for name in [names::SPEED, names::BAND] {
        if let Some(id) = set.variables.id(name) {
            open.push(Dependency::Name(Ref::Variable(id)));
        }
    }
    let mut seen: HashSet<Dependency, FastHash> = HashSet::default();
    while let Some(figure) = open.pop() {
        if figure == Dependency::Name(Ref::Field(weight)) {
            return true;
        }
        if seen.insert(figure) {
            for formula in figure.formulas(set) {
                open.extend(Dependency::new(formula));
            }
        }
    }
    false
}
