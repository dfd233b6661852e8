//! What each figure may depend on, for any carrier under any options.

use crate::rules::names;
use crate::rules::set::{Author, Expr, Formula, Modifier, Ref, RuleSet, VariableId};

/// Something that is worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dependency {
    Name(Ref),
    /// Which `bands` list is in force, as this author knows them.
    Bands(Author),
}

impl Dependency {
    /// Everything that has a formula of its own.
    pub fn all(set: &RuleSet) -> Vec<Self> {
        let mut names: Vec<Ref> = set.variables.ids().map(Ref::Variable).collect();
        names.extend(set.fields.ids().map(Ref::Field));
        names.extend(set.tags.ids().map(Ref::Tag));
        let mut all: Vec<Self> = names.into_iter().map(Self::Name).collect();
        all.push(Self::Bands(Author::House));
        all
    }

    /// What a formula reads, once for each mention.
    pub fn new(formula: &Formula) -> Vec<Self> {
        let mut needs = Vec::new();
        formula.expr.walk(&mut |expr| match expr {
            Expr::Name(name) => needs.push(Self::Name(*name)),
            Expr::BandNumber(_, author) => needs.push(Self::Bands(*author)),
            _ => {}
        });
        needs
    }

    /// Every formula that working out this dependency may need.
    pub fn formulas(self, set: &RuleSet) -> Vec<&Formula> {
        match self {
            Self::Name(Ref::Variable(id)) => variable_formulas(set, id),
            Self::Name(Ref::Field(id)) => match &set.fields[id].default {
                Some(default) => vec![&default.formula],
                None => Vec::new(),
            },
            Self::Name(Ref::Tag(id)) => set.tags[id].iter().collect(),
            Self::Name(_) => Vec::new(),
            Self::Bands(author) => band_conditions(set, author),
        }
    }

    /// The dependency's name, as a rule file writes it.
    pub fn name(self, set: &RuleSet) -> String {
        match self {
            Self::Name(Ref::Variable(id)) => set.variables.name(id).to_string(),
            Self::Name(Ref::Field(id)) => format!("item.{}", set.fields.name(id)),
            Self::Name(Ref::Tag(id)) => format!("item.{}", set.tags.name(id)),
            Self::Name(_) => String::new(),
            Self::Bands(_) => "bands".to_string(),
        }
    }
}

fn variable_formulas(set: &RuleSet, id: VariableId) -> Vec<&Formula> {
    let variable = &set.variables[id];
    let mut formulas = Vec::new();
    if let Some(base) = &variable.base {
        formulas = base.formulas();
    }
    for kind in set.kinds.values() {
        if let Some(definition) = kind.values.get(&id) {
            formulas.extend(definition.formulas());
        }
    }
    for (_, definition) in &variable.layered {
        formulas.extend(definition.formulas());
    }
    formulas.extend(layer_conditions(set, id));
    formulas.extend(variable.modifiers.iter().flat_map(Modifier::formulas));
    // `eval::magic` adds this to the maximum.
    if set.variables.name(id) == names::MAX_HP
        && let Some(from_gear) = set
            .variables
            .id(&set.built_in_variable(names::MAX_HP_FROM_GEAR))
    {
        formulas.extend(variable_formulas(set, from_gear));
    }
    formulas
}

fn layer_conditions(set: &RuleSet, id: VariableId) -> impl Iterator<Item = &Formula> {
    let layered = set.variables[id].layered.iter();
    layered.map(|(layer, _)| &set.layers[*layer].when)
}

/// The conditions that `eval::precedence` asks in choosing a list of bands.
fn band_conditions(set: &RuleSet, author: Author) -> Vec<&Formula> {
    let mut conditions = Vec::new();
    for bands in &set.bands {
        if author == Author::BuiltIn && bands.author == Author::House {
            continue;
        }
        if let Some(layer) = bands.layer {
            conditions.push(&set.layers[layer].when);
        }
        // A built-in list gives way where a house rule replaces its track.
        if author == Author::House && bands.author == Author::BuiltIn {
            for &track in &bands.tracks {
                conditions.extend(layer_conditions(set, track));
            }
        }
    }
    conditions
}
