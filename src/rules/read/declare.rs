//! Gives every name its id before any formula is read, so that a formula can use a name that is
//! defined further on, or in a later file.

use std::collections::HashMap;
use std::sync::Arc;

use super::chain::{Chain, Declared, RuleFile};
use super::scope::Scope;
use super::spec::{FileSpec, InputSpec};
use super::{tables, without};
use crate::limits;
use crate::model::{Num, Problem};
use crate::rules::names;
use crate::rules::set::{
    ConditionId, Fact, FastHash, FieldId, Input, InputType, LookupTable, Named, Namespace,
    OptionId, OptionSpec, Ordinal, Ref, Role, Source, TableId, TagId, Variable, VariableId,
};
use crate::text::capitalised;

const BUILT_IN_NAMES: [(&str, Ref); 28] = [
    ("kind", Ref::Kind),
    ("person", Ref::Role(Role::Person)),
    ("monster", Ref::Role(Role::Monster)),
    ("beast", Ref::Role(Role::Beast)),
    ("stash", Ref::Role(Role::Stash)),
    ("vehicle", Ref::Vehicle),
    ("crewed", Ref::Crewed),
    ("hitched", Ref::Hitched),
    ("item.name", Ref::ItemName),
    ("item.equipped", Ref::Equipped),
    ("item.working", Ref::Working),
    ("item.coin", Ref::Coin),
    ("outsider", Ref::Outsider),
    ("item.in_hand", Ref::InHand),
    ("item.slung", Ref::Slung),
    ("item.as_thrown", Ref::Fact(Fact::AsThrown)),
    ("item.in_both_hands", Ref::Fact(Fact::InBothHands)),
    ("roll.name", Ref::Fact(Fact::RollName)),
    ("roll.figure", Ref::Fact(Fact::Figure)),
    ("roll.die", Ref::Fact(Fact::Die)),
    ("roll.total", Ref::Fact(Fact::Total)),
    ("roll.result", Ref::Fact(Fact::Result)),
    ("roll.advantage", Ref::Fact(Fact::Advantage)),
    ("roll.disadvantage", Ref::Fact(Fact::Disadvantage)),
    ("event.damage", Ref::Fact(Fact::Damage)),
    ("event.wound", Ref::Fact(Fact::Wound)),
    ("event.before", Ref::Fact(Fact::Before)),
    ("event.critical", Ref::Fact(Fact::Critical)),
];

/// Everything that a formula can mention.
///
/// The id of a field or tag is its position in [`Chain::latest`], so the set's own lists
/// must be built in that order too.
#[derive(Debug, Default)]
pub struct Vocabulary {
    /// What each name stands for, by the whole name, such as `item.weight`.
    pub refs: Named<Ref>,
    /// The only texts that some names can equal.
    pub choices: HashMap<Ref, Vec<String>, FastHash>,
    /// The options that can be chosen.
    pub options: Named<OptionSpec>,
    /// By the whole name, the choice that stands for each option that the game does without.
    pub fixed_options: Named<String>,
    /// The names in every `bands` list of the chain.
    pub bands: Vec<String>,
    /// The names that some file defines as a measure at its top level.
    pub measures: Vec<String>,
    /// What can follow `class.`.
    pub class_figures: Vec<String>,
    pub tables: Arc<Namespace<TableId, LookupTable>>,
    pub scope: Scope,
    pub has_house_file: bool,
}

pub struct Declarations {
    pub vocabulary: Vocabulary,
    /// The variables, with their stats, but no definitions yet.
    pub variables: Namespace<VariableId, Variable>,
    pub band: VariableId,
}

pub fn declare(chain: &Chain, scope: Scope) -> Result<Declarations, Problem> {
    let mut vocabulary = Vocabulary {
        scope,
        has_house_file: chain.top().source.is_house(),
        ..Vocabulary::default()
    };
    for (name, meaning) in BUILT_IN_NAMES {
        let name = vocabulary
            .scope
            .variable(&chain.root().source, name)
            .into_owned();
        vocabulary.refs.insert(name, meaning);
    }
    let mut variables = vocabulary.add_stats(chain)?;
    let band = vocabulary.add_variable(&mut variables, &chain.root().source, names::BAND)?;
    for RuleFile { source, spec, .. } in &chain.files {
        for name in defined_names(spec) {
            vocabulary.add_variable(&mut variables, source, name)?;
        }
        vocabulary.add_bands(spec);
        vocabulary.measures.extend(spec.measures.keys().cloned());
    }
    vocabulary.add_class_figures(chain);
    vocabulary.add_options(chain)?;
    vocabulary.add_item_names(chain)?;
    for (position, one) in chain.latest(|spec| &spec.conditions).iter().enumerate() {
        let meaning = Ref::Condition(ConditionId::at(position));
        vocabulary.add(one.source, "condition.", one.name, meaning)?;
    }

    let kinds = chain.latest(|spec| &spec.kinds);
    let kinds = kinds.iter().map(|kind| kind.name.to_string()).collect();
    vocabulary.choices.insert(Ref::Kind, kinds);
    let mut tables = Namespace::default();
    for table in chain.latest(|spec| &spec.tables) {
        tables.insert(table.name, tables::compile(&table)?);
    }
    vocabulary.tables = Arc::new(tables);
    Ok(Declarations {
        vocabulary,
        variables,
        band,
    })
}

/// Every value, measure and track of a file, in the order in which they are listed to the user.
pub fn defined_names(spec: &FileSpec) -> Vec<&String> {
    let mut names = Vec::new();
    names.extend(spec.measures.keys());
    names.extend(spec.values.keys());
    names.extend(spec.tracks.keys());
    for layer in &spec.layers {
        names.extend(layer.measures.keys());
        names.extend(layer.values.keys());
        names.extend(layer.tracks.keys());
    }
    for kind in spec.kinds.values() {
        names.extend(kind.values.keys());
    }
    names
}

impl Vocabulary {
    /// What a name stands for in a formula of this file.
    pub fn meaning(&self, source: &Source, name: &str) -> Option<Ref> {
        self.refs.get(&*self.scope.variable(source, name)).copied()
    }

    pub fn table(&self, source: &Source, name: &str) -> Option<TableId> {
        self.tables.id(&self.scope.table(source, name))
    }

    fn add_stats(&mut self, chain: &Chain) -> Result<Namespace<VariableId, Variable>, Problem> {
        let mut variables = Namespace::default();
        for Declared { name, source, spec } in chain.latest(|spec| &spec.stats) {
            refuse_if_reserved(source, name, &names::CARRIER_KEYS)?;
            let id = self.add_variable(&mut variables, source, name)?;
            variables[id].stat = Some(input(name, spec));
            self.add_choices(Ref::Variable(id), &spec.sort);
        }
        Ok(variables)
    }

    /// A variable may be defined many times over, and has one id.
    fn add_variable(
        &mut self,
        variables: &mut Namespace<VariableId, Variable>,
        source: &Source,
        name: &str,
    ) -> Result<VariableId, Problem> {
        if let Some(id) = variables.id(name) {
            return Ok(id);
        }
        let id = variables.insert(name, Variable::default());
        self.add(source, "", name, Ref::Variable(id))?;
        Ok(id)
    }

    fn add_class_figures(&mut self, chain: &Chain) {
        self.class_figures = [names::LEVEL, names::CLASS_COUNT, names::XP]
            .map(String::from)
            .into();
        // A class or a table that has been replaced counts too, or the formulas that read a figure
        // which only it had would no longer compile.
        let specs = || chain.files.iter().map(|file| &file.spec);
        let tables: Vec<_> = specs().flat_map(|spec| spec.tables.iter()).collect();
        for class in specs().flat_map(|spec| spec.classes.values()) {
            let own = tables
                .iter()
                .filter(|(name, _)| class.tables.contains(name));
            let columns = own.flat_map(|(_, table)| &table.columns);
            for figure in columns.chain(class.values.keys()) {
                if !self.class_figures.contains(figure) {
                    self.class_figures.push(figure.clone());
                }
            }
        }
    }

    fn add_options(&mut self, chain: &Chain) -> Result<(), Problem> {
        let gone = without::gone(chain, |without| &without.options, |spec| &spec.options)?;
        for Declared { name, source, spec } in chain.latest(|spec| &spec.options) {
            if spec.choices.is_empty() {
                return Err(source.problem_with(name, "an option needs at least one choice."));
            }
            if gone.contains(&name) {
                let choice = spec.default_choice().to_string();
                self.fixed_options.insert(format!("option.{name}"), choice);
                continue;
            }
            let meaning = Ref::Option(OptionId::at(self.options.len()));
            self.options.insert(name.to_string(), spec.clone());
            self.add(source, "option.", name, meaning)?;
            let choices = spec.choices.keys().cloned().collect();
            self.choices.insert(meaning, choices);
        }
        Ok(())
    }

    fn add_item_names(&mut self, chain: &Chain) -> Result<(), Problem> {
        for (position, field) in chain.latest(|spec| &spec.fields).iter().enumerate() {
            refuse_if_reserved(field.source, field.name, &names::ITEM_KEYS)?;
            let meaning = Ref::Field(FieldId::at(position));
            self.add(field.source, "item.", field.name, meaning)?;
            self.add_choices(meaning, &field.spec.sort);
        }
        for (position, tag) in chain.latest(|spec| &spec.tags).iter().enumerate() {
            self.add(tag.source, "item.", tag.name, Ref::Tag(TagId::at(position)))?;
        }
        Ok(())
    }

    fn add_bands(&mut self, spec: &FileSpec) {
        let of_layers = spec.layers.iter().filter_map(|layer| layer.bands.as_ref());
        for name in spec.bands.iter().chain(of_layers).flatten() {
            if !self.bands.contains(name) {
                self.bands.push(name.clone());
            }
        }
    }

    fn add_choices(&mut self, meaning: Ref, sort: &InputType) {
        if let InputType::Choice(choices) = sort {
            self.choices.insert(meaning, choices.clone());
        }
    }

    fn add(
        &mut self,
        source: &Source,
        prefix: &str,
        name: &str,
        meaning: Ref,
    ) -> Result<(), Problem> {
        if !is_usable(name) {
            let message = format!(
                "`{name}` cannot be used in a formula. Name it with small letters, digits and `_`."
            );
            return Err(source.problem_with(name, message));
        }
        if self.refs.insert([prefix, name].concat(), meaning).is_some() {
            let message =
                format!("the name `{name}` already means something else. Choose another.");
            return Err(source.problem_with(name, message));
        }
        Ok(())
    }
}

fn is_usable(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name
            .chars()
            .all(|c| c == '_' || (c.is_alphanumeric() && !c.is_uppercase()))
}

/// A stat or field with the name of one of the program's own keys could never be set.
fn refuse_if_reserved(source: &Source, name: &str, reserved: &[&str]) -> Result<(), Problem> {
    if reserved.contains(&name) {
        let message = format!("`{name}=` already means something else. Choose another name.");
        return Err(source.problem_with(name, message));
    }
    Ok(())
}

pub fn input(name: &str, spec: &InputSpec) -> Input {
    Input {
        name: name.to_string(),
        label: label(spec.label.as_deref(), name),
        help: spec.help.clone(),
        sort: spec.sort.clone(),
        is_signed: spec.signed.unwrap_or(spec.min < Num::ZERO),
        shown: spec.shown.unwrap_or_default(),
        min: spec.min,
        max: spec.max.unwrap_or(Num::whole(limits::FIGURE)),
        words: spec
            .units
            .iter()
            .map(|(word, number)| (word.to_lowercase(), *number))
            .collect(),
        tenths: spec.tenths,
        rest_clears: spec.rest_clears,
        roles: spec.roles.clone(),
    }
}

/// The label that was given, or else one made from the name.
pub fn label(given: Option<&str>, name: &str) -> String {
    match given {
        Some(label) => label.to_string(),
        None => capitalised(&name.replace('_', " ")),
    }
}
