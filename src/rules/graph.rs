//! What a compiled rule set's figures depend on. Once it has passed here, evaluation always
//! ends, within a bounded depth and a bounded amount of work.

use std::collections::{HashMap, HashSet};

use super::Shown;
use super::formula::{Expr, Formula, Function, Ref};
use super::library::{Files, Source};
use super::names;
use super::ruleset::{Definition, RuleSet};
use super::spec::FileSpec;
use crate::limits;
use crate::model::{Num, Problem};
use crate::text::{counted, join, nearest};

/// The measures that a gauge shows directly. Unless it says otherwise, such a measure also
/// counts each rider's own total, since a mount carries all that its rider carries.
pub fn gauged_measures(set: &mut RuleSet) -> Vec<usize> {
    let shown: Vec<Formula> = definitions(set)
        .filter_map(|definition| {
            if let Definition::Track(track) = definition {
                Some(track.value.clone())
            } else {
                None
            }
        })
        .collect();
    let mut gauged = Vec::new();
    for formula in shown {
        formula.expr.each(&mut |expr| {
            let Expr::Name(Ref::Entry(index)) = *expr else {
                return;
            };
            let entry = &mut set.entries[index];
            for definition in entry
                .base
                .iter_mut()
                .chain(entry.layered.iter_mut().map(|(_, definition)| definition))
            {
                if let Definition::Measure(measure) = definition {
                    measure.riders.get_or_insert_with(|| Formula {
                        expr: expr.clone(),
                        origin: formula.origin.clone(),
                    });
                    if !gauged.contains(&index) {
                        gauged.push(index);
                    }
                }
            }
        });
    }
    gauged
}

fn definitions(set: &RuleSet) -> impl Iterator<Item = &Definition> {
    let of_entries = set.entries.values().flat_map(|entry| {
        entry
            .base
            .iter()
            .chain(entry.layered.iter().map(|(_, definition)| definition))
    });
    of_entries.chain(set.kinds.values().flat_map(|kind| kind.values.values()))
}

pub fn check(set: &mut RuleSet, files: &Files) -> Result<(), Problem> {
    let mut walker = Walker {
        set,
        costs: HashMap::new(),
        path: Vec::new(),
    };
    let nodes = (0..set.entries.len())
        .map(Ref::Entry)
        .chain((0..set.fields.len()).map(Ref::Field))
        .chain((0..set.tags.len()).map(Ref::Tag));
    // The built-in files pass this in the tests, so starting need not wait for it.
    for node in nodes.filter(|_| set.has_house_rules()) {
        walker.visit(node)?;
    }
    let mentioned = mentioned(set);
    if files.iter().all(|(_, spec)| spec.unweighed.is_none()) && !weight_matters(set) {
        set.unweighed.expr = Expr::Number(Num::ZERO);
    }
    for (index, (name, field)) in set.fields.iter_mut().enumerate() {
        let read_by_program = [
            names::WEIGHT,
            names::VALUE,
            names::WEIGHTLESS,
            names::BURN_MINUTES,
        ]
        .contains(&name.as_str());
        field.shown = files
            .iter()
            .rev()
            .find_map(|(_, spec)| spec.fields.get(name)?.shown)
            .unwrap_or_default();
        field.used =
            field.shown == Shown::Row || read_by_program || mentioned.contains(&Ref::Field(index));
    }
    match files.split_last() {
        Some(((source, spec), earlier)) if source.is_house() => {
            check_house(set, source, spec, earlier, &mentioned)
        }
        _ => Ok(()),
    }
}

/// Whether any gauge, band or speed depends on what items weigh.
fn weight_matters(set: &RuleSet) -> bool {
    let walker = Walker {
        set,
        costs: HashMap::new(),
        path: Vec::new(),
    };
    let mut open: Vec<Ref> = [names::BAND, names::SPEED]
        .iter()
        .filter_map(|name| set.entries.get_index_of(*name))
        .map(Ref::Entry)
        .collect();
    let mut seen = HashSet::new();
    while let Some(node) = open.pop() {
        for formula in walker.formulas_of(node) {
            formula.expr.each(&mut |expr| {
                if let Expr::Name(name) = expr {
                    open.extend(seen.insert(*name).then_some(*name));
                }
            });
        }
    }
    set.fields
        .get_index_of(names::WEIGHT)
        .is_some_and(|weight| seen.contains(&Ref::Field(weight)))
}

/// The texts that counting rules and tags compare `item.name` with, and where.
pub fn item_names(set: &RuleSet) -> Vec<(String, &Formula)> {
    let mut found = Vec::new();
    for formula in definitions(set)
        .flat_map(Definition::formulas)
        .chain(set.tags.values().flatten())
    {
        formula.expr.each(&mut |expr| {
            if let Expr::Binary(_, left, right) = expr
                && let (Expr::Name(Ref::ItemName), Expr::Text(name)) = (&**left, &**right)
            {
                found.push((name.clone(), formula));
            }
        });
    }
    found
}

/// Every name that some formula or sentence reads.
fn mentioned(set: &RuleSet) -> HashSet<Ref> {
    let lines = || {
        [&set.rates, &set.effects, &set.remarks, &set.details]
            .into_iter()
            .flatten()
    };
    let riders = definitions(set).filter_map(|definition| {
        if let Definition::Measure(measure) = definition {
            measure.riders.as_ref()
        } else {
            None
        }
    });
    let formulas = (definitions(set)
        .flat_map(Definition::formulas)
        .chain(riders)
        .chain(&set.conditions))
    .chain(
        set.fields
            .values()
            .filter_map(|field| Some(&field.default.as_ref()?.formula)),
    )
    .chain(set.tags.values().flatten())
    .chain(
        set.places
            .values()
            .flat_map(|place| place.room.iter().chain([&place.when])),
    )
    .chain(
        set.put_away
            .iter()
            .flat_map(|rule| rule.when.iter().chain([&rule.into])),
    )
    .chain(
        set.limits
            .values()
            .flat_map(|limit| limit.when.iter().chain([&limit.value, &limit.max])),
    )
    .chain(
        set.holds
            .values()
            .flat_map(|hold| hold.when.iter().chain([&hold.max])),
    )
    .chain(set.columns.iter().filter_map(|column| column.when.as_ref()))
    .chain([&set.unweighed])
    .chain(lines().filter_map(|line| line.when.as_ref()));
    let of_fields = set
        .fields
        .values()
        .filter_map(|field| field.default.as_ref()?.say.as_ref());
    let sentences = lines()
        .map(|line| &line.say)
        .chain(definitions(set).flat_map(Definition::sentences))
        .chain(of_fields);
    let in_sentences =
        sentences.flat_map(|sentence| sentence.parts.iter().filter_map(|(_, expr)| expr.as_ref()));
    let mut mentioned = HashSet::new();
    for expr in formulas.map(|formula| &formula.expr).chain(in_sentences) {
        expr.each(&mut |expr| {
            if let Expr::Name(name) = expr {
                mentioned.insert(*name);
            }
        });
    }
    mentioned
}

/// Mistakes that would otherwise make a house rule do nothing, silently.
fn check_house(
    set: &RuleSet,
    source: &Source,
    spec: &FileSpec,
    earlier: &Files,
    mentioned: &HashSet<Ref>,
) -> Result<(), Problem> {
    let values = |spec: &'_ FileSpec| -> Vec<String> {
        let nested = spec
            .layers
            .iter()
            .map(|layer| &layer.values)
            .chain(spec.kinds.values().map(|kind| &kind.values));
        nested
            .chain([&spec.values])
            .flat_map(|values| values.keys().cloned())
            .collect()
    };
    let mut known: Vec<String> = earlier.iter().flat_map(|(_, spec)| values(spec)).collect();
    known.extend(
        set.stats()
            .map(|stat| stat.name.clone())
            .chain([names::BAND, names::SPEED, names::BASE_MOVE, names::MIN_HP].map(String::from)),
    );
    for name in values(spec) {
        let is_read = set
            .entries
            .get_index_of(&name)
            .is_some_and(|index| mentioned.contains(&Ref::Entry(index)));
        if let Some(meant) = nearest(&name, known.iter().map(String::as_str))
            .filter(|_| !is_read && !known.contains(&name))
        {
            return Err(source.problem(
                &name,
                &name,
                0,
                format!("nothing uses `{name}`. Did you mean `{meant}`?"),
            ));
        }
    }
    if set.bands.iter().all(|bands| bands.names.is_empty()) {
        let message = "there are no `bands`. Name them, as in `bands: [\"None\", \"Encumbered\"]`, or add `extends` to build on a rule set.";
        return Err(Problem::new(&source.file, message)
            .at(&source.text, source.text.find('(').unwrap_or(0)));
    }
    let has_band = earlier
        .iter()
        .map(|(_, spec)| spec)
        .chain([spec])
        .flat_map(values)
        .any(|name| name == names::BAND);
    let most_limits = spec.tracks.values().map(|track| track.limits.len()).max();
    if let (false, Some(bands), Some(limits)) = (has_band, &spec.bands, most_limits)
        && bands.len() != limits + 1
    {
        let message = format!(
            "a track with {} needs {} bands: one up to each limit, and one past the last.",
            counted(limits, "limit"),
            limits + 1
        );
        return Err(source.problem("bands", "bands", 0, message));
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Cost {
    chain: usize,
    /// An item's figures are worked out afresh at each mention, so their steps multiply.
    steps: usize,
}

struct Walker<'a> {
    set: &'a RuleSet,
    costs: HashMap<Ref, Cost>,
    path: Vec<(Ref, &'a Formula)>,
}

impl<'a> Walker<'a> {
    fn formulas_of(&self, node: Ref) -> Vec<&'a Formula> {
        let set = self.set;
        match node {
            Ref::Entry(index) => {
                let entry = &set.entries[index];
                let of_kinds = set
                    .kinds
                    .values()
                    .filter_map(|kind| kind.values.get(&index));
                let all = entry
                    .base
                    .iter()
                    .chain(of_kinds)
                    .chain(entry.layered.iter().map(|(_, definition)| definition));
                all.flat_map(Definition::formulas)
                    .chain(
                        entry
                            .layered
                            .iter()
                            .map(|(condition, _)| &set.conditions[*condition]),
                    )
                    .collect()
            }
            Ref::Field(index) => set.fields[index]
                .default
                .iter()
                .map(|default| &default.formula)
                .collect(),
            Ref::Tag(index) => set.tags[index].iter().collect(),
            _ => Vec::new(),
        }
    }

    fn name(&self, node: Ref) -> String {
        match node {
            Ref::Entry(index) => self
                .set
                .entries
                .get_index(index)
                .map(|(name, _)| name.clone()),
            Ref::Field(index) => self
                .set
                .fields
                .get_index(index)
                .map(|(name, _)| format!("item.{name}")),
            Ref::Tag(index) => self
                .set
                .tags
                .get_index(index)
                .map(|(name, _)| format!("item.{name}")),
            _ => None,
        }
        .unwrap_or_default()
    }

    fn visit(&mut self, node: Ref) -> Result<Cost, Problem> {
        if let Some(cost) = self.costs.get(&node) {
            return Ok(*cost);
        }
        if let Some(start) = self.path.iter().position(|(open, _)| *open == node) {
            let circle = &self.path[start..];
            // The GM's own file is the one to point at.
            let own = circle
                .iter()
                .position(|(_, formula)| formula.origin.source.is_house())
                .unwrap_or(0);
            let names = join(
                circle
                    .iter()
                    .cycle()
                    .skip(own)
                    .take(circle.len() + 1)
                    .map(|(node, _)| self.name(*node)),
                " → ",
            );
            let message = format!(
                "`{}` depends on itself: {names}. Write it without that name; to build on a built-in figure, copy its formula.",
                self.name(circle[own].0)
            );
            return Err(circle[own].1.origin.problem(0, message));
        }
        let mut cost = Cost { chain: 0, steps: 0 };
        for formula in self.formulas_of(node) {
            self.path.push((node, formula));
            let too_long = || {
                formula.origin.problem(
                    0,
                    format!(
                        "figures can depend on one another {} deep at most. Shorten the chain.",
                        limits::FORMULA_CHAIN
                    ),
                )
            };
            if self.path.len() > limits::FORMULA_CHAIN {
                return Err(too_long());
            }
            let mut steps = 0;
            let mut needs = Vec::new();
            let mut names_a_band = false;
            formula.expr.each(&mut |expr| {
                steps += 1;
                match expr {
                    Expr::Name(name) => needs.push(*name),
                    Expr::Call(Function::BandName, _) => names_a_band = true,
                    _ => {}
                }
            });
            if names_a_band {
                return Err(formula.origin.problem(
                    0,
                    "`band_name` is for sentences. Compare `band` with a number here; the first band is 0.",
                ));
            }
            for need in needs {
                let inner = self.visit(need)?;
                cost.chain = cost.chain.max(inner.chain + 1);
                steps += if matches!(need, Ref::Entry(_)) {
                    0
                } else {
                    inner.steps
                };
            }
            if cost.chain > limits::FORMULA_CHAIN {
                return Err(too_long());
            }
            if steps > limits::FORMULA_STEPS {
                return Err(formula.origin.problem(
                    0,
                    format!(
                        "this takes over {} steps for each item. Simplify it.",
                        limits::FORMULA_STEPS
                    ),
                ));
            }
            cost.steps = cost.steps.max(steps);
            self.path.pop();
        }
        self.costs.insert(node, cost);
        Ok(cost)
    }
}
