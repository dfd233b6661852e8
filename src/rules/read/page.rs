//! Compiles the character page: classes, figures and attacks.

use std::sync::Arc;

use super::chain::{Chain, Declared};
use super::declare::Vocabulary;
use super::declare::{input, label};
use super::spec::{ClassSpec, FigureSpec, FileSpec, InputSpec, TermSpec};
use crate::limits;
use crate::model::{Num, Problem};
use crate::rules::names;
use crate::rules::set::{
    About, Class, FigureRule, Input, Named, PageRules, RuleSet, Shown, Source, Term, VariableId,
};
use crate::text::suggest;

/// Compiles the page, and makes each figure a stat of the set so that it can be typed.
pub fn compile(
    set: &mut RuleSet,
    chain: &Chain,
    vocabulary: &Vocabulary,
) -> Result<PageRules, Problem> {
    let mut page = PageRules {
        to_hit: terms(chain, vocabulary, |spec| &spec.to_hit)?,
        to_damage: terms(chain, vocabulary, |spec| &spec.to_damage)?,
        ..PageRules::default()
    };
    for declared in chain.latest(|spec| &spec.classes) {
        let class = class(set, vocabulary, &page.classes, &declared)?;
        page.classes.insert(declared.name.to_string(), class);
    }
    for declared in chain.latest(|spec| &spec.figures) {
        page.figures.push(figure(set, vocabulary, &declared)?);
    }
    if let Some((source, name)) = chain.last(|spec| &spec.attack_against) {
        page.attack_against = Some(variable(
            set,
            source,
            &vocabulary.scope.variable(source, name),
        )?);
    }
    for material in chain.latest(|spec| &spec.materials) {
        page.materials
            .insert(material.name.to_lowercase(), material.spec.clone());
    }
    Ok(page)
}

fn variable(set: &RuleSet, source: &Arc<Source>, name: &str) -> Result<VariableId, Problem> {
    set.variables.id(name).ok_or_else(|| {
        let way_out = suggest(name, set.variables.names());
        source.problem(
            name,
            name,
            0,
            format!("there is no value or stat `{name}`. {way_out}"),
        )
    })
}

fn class(
    set: &RuleSet,
    vocabulary: &Vocabulary,
    earlier: &Named<Class>,
    declared: &Declared<'_, ClassSpec>,
) -> Result<Class, Problem> {
    let Declared { name, source, spec } = *declared;
    let mut class = Class {
        aliases: spec.aliases.clone(),
        tables: Vec::new(),
        values: Named::default(),
    };
    for table in &spec.tables {
        let Some(id) = vocabulary.table(source, table) else {
            let way_out = suggest(table, set.tables.names());
            return Err(source.problem(
                name,
                table,
                0,
                format!("unknown table `{table}`. {way_out}"),
            ));
        };
        class.tables.push(id);
    }
    if let Some(like) = &spec.like {
        let Some(model) = earlier.get(like) else {
            let way_out = suggest(like, earlier.keys().map(String::as_str));
            return Err(source.problem(
                name,
                like,
                0,
                format!("unknown class `{like}`. {way_out}"),
            ));
        };
        // The first table with a column wins, so the class's own go before its model's.
        class.tables.extend(&model.tables);
        class.values.clone_from(&model.values);
    }
    class.values.extend(spec.values.clone());
    Ok(class)
}

fn figure(
    set: &mut RuleSet,
    vocabulary: &Vocabulary,
    declared: &Declared<'_, FigureSpec>,
) -> Result<FigureRule, Problem> {
    let Declared { name, source, spec } = *declared;
    let id = variable(set, source, name)?;
    let variable = &mut set.variables[id];
    variable.typed_wins = spec.under != names::ABILITIES;
    variable.is_descending = spec.descending;
    variable
        .stat
        .get_or_insert_with(|| typed_in_place_of(name, spec));

    let site = vocabulary.at(source, name);
    let about = match spec.each_class {
        true => About::Moment,
        false => About::Carrier,
    };
    Ok(FigureRule {
        variable: id,
        label: label(spec.label.as_deref(), name),
        under: spec.under.clone(),
        when: site.optional(&spec.when, About::Carrier)?,
        say: (spec.say.as_ref().map(|say| site.say_about(say, about))).transpose()?,
        is_for_each_class: spec.each_class,
        unknown: site.optional_say(&spec.unknown)?,
        is_signed: spec.signed,
        marked: site.optional(&spec.marked, About::Carrier)?,
    })
}

fn typed_in_place_of(name: &str, figure: &FigureSpec) -> Input {
    let spec = InputSpec {
        min: Num::whole(-limits::FIGURE),
        signed: Some(figure.signed),
        shown: Some(Shown::Hidden),
        help: "Replaces what the rules give. Leave it empty to go by them".to_string(),
        ..InputSpec::default()
    };
    input(name, &spec)
}

fn terms(
    chain: &Chain,
    vocabulary: &Vocabulary,
    part: fn(&FileSpec) -> &Named<TermSpec>,
) -> Result<Vec<Term>, Problem> {
    let mut terms = Vec::new();
    for Declared { name, source, spec } in chain.latest(part) {
        let site = vocabulary.at(source, name);
        terms.push(Term {
            when: site.optional(&spec.when, About::Item)?,
            amount: site.formula(&spec.is, About::Item)?,
            say: site.say_about(&spec.say, About::Item)?,
        });
    }
    Ok(terms)
}
