//! Folds a chain of rule files into one [`RuleSet`].

use std::sync::{Arc, OnceLock};

use super::chain::{Chain, Declared};
use super::declare::{Declarations, Vocabulary, declare, label};
use super::entry::Site;
use super::scope::Scope;
use super::spec::{FileSpec, LineSpec, Written};
use super::{cycles, fight, page, road, typos, usage, variables, without};
use crate::model::Problem;
use crate::rules::set::{
    About, ById, Coinage, ColumnRule, FightRules, Formula, LimitRule, Named, Namespace, Ordinal,
    PageRules, PutAwayRule, RoadRules, RuleSet, SheetLine, Variable, VariableId, unwrapped,
};

/// The party's own file with all that it extends, or without one the built-in set `id`.
pub fn rule_set(id: &str, house: Option<&Arc<str>>) -> Result<RuleSet, Problem> {
    let Some(house) = house else {
        // Built-in files skip the checks below, because the tests run those on them.
        return compile(&Chain::built_in(id)?, Scope::default());
    };
    let mut chain = Chain::house(house)?;
    let mut scope = Scope::new(&chain);
    loop {
        scope.rename_in(&mut chain);
        let set = compile(&chain, scope.clone())?;
        match cycles::check(&set) {
            Ok(()) => {
                let doubts = typos::check(&set, &chain)?;
                return Ok(RuleSet { doubts, ..set });
            }
            Err(cycle) if scope.set_apart(&chain, &cycle.house_names) => {}
            Err(cycle) => return Err(cycle.problem),
        }
    }
}

fn compile(chain: &Chain, scope: Scope) -> Result<RuleSet, Problem> {
    let Declarations {
        vocabulary,
        variables,
        band,
    } = declare(chain, scope)?;
    let vocabulary = &vocabulary;
    let compiler = Compiler { chain, vocabulary };
    let mut set = compiler.without_definitions(variables)?;
    variables::define(&mut set, chain, vocabulary, band)?;
    set.page = page::compile(&mut set, chain, vocabulary)?;
    fight::compile(&mut set, chain, vocabulary)?;
    set.road = road::compile(chain, vocabulary, &set.coinage)?;
    let gauged = usage::gauged_measures(&set);
    usage::count_riders(&mut set, &gauged);
    set.columns = compiler.columns(&set)?;
    usage::settle_shown(&mut set, chain);
    without::withdraw(&mut set, chain)?;
    usage::settle_unweighed(&mut set, chain);
    Ok(set)
}

struct Compiler<'a> {
    chain: &'a Chain,
    vocabulary: &'a Vocabulary,
}

impl Compiler<'_> {
    /// The parts that can be compiled each by itself. The rest are left empty.
    fn without_definitions(
        &self,
        variables: Namespace<VariableId, Variable>,
    ) -> Result<RuleSet, Problem> {
        let chain = self.chain;
        let name = chain.last_value(|spec| &spec.name);
        let notice = chain.last_value(|spec| &spec.notice);
        // A credit stands only for the notice of its own file.
        let with_notice = chain.files.iter().rfind(|file| file.spec.notice.is_some());
        let credit = with_notice.and_then(|file| file.spec.credit.as_deref());
        Ok(RuleSet {
            id: chain.id.clone(),
            name: name.unwrap_or_else(|| "House rules".to_string()),
            about: chain.last_value(|spec| &spec.about).unwrap_or_default(),
            credit: credit.map(|credit| unwrapped(credit).into_owned()),
            notice: notice.map(|notice| unwrapped(&notice).into_owned()),
            people: chain
                .last_value(|spec| &spec.people)
                .unwrap_or_else(|| "Type".to_string()),
            step: chain.last_value(|spec| &spec.step),
            house: chain.house_text(),
            catalogue: chain.last_value(|spec| &spec.catalogue).unwrap_or_default(),
            uncatalogued: Vec::new(),
            options: self.vocabulary.options.clone(),
            coinage: self.coinage()?,
            speed_style: chain
                .last_value(|spec| &spec.speed_style)
                .unwrap_or_default(),
            weight_units: self.units(|spec| &spec.weight_units),
            time: self.units(|spec| &spec.time),
            variables,
            tables: self.vocabulary.tables.clone(),
            fields: self.with_ids(|spec| &spec.fields, |site, spec| site.field(spec))?,
            tags: self.with_ids(
                |spec| &spec.tags,
                |site, spec| site.optional(&spec.when, About::Item),
            )?,
            places: self.each(|spec| &spec.places, |site, spec| site.place(spec))?,
            put_away: self.put_away()?,
            unweighed: self.unweighed()?,
            limits: self.limits()?,
            holds: self.with_ids(|spec| &spec.holds, |site, spec| site.hold(spec))?,
            rates: self.lines(|spec| &spec.rates)?,
            effects: self.lines(|spec| &spec.effects)?,
            remarks: self.lines(|spec| &spec.remarks)?,
            details: self.lines(|spec| &spec.details)?,
            page: PageRules::default(),
            fight: FightRules::default(),
            road: RoadRules::default(),
            doubts: Vec::new(),
            own_names: self.vocabulary.scope.names().cloned().collect(),
            kinds: Named::default(),
            tracks: Vec::new(),
            layers: ById::default(),
            bands: Vec::new(),
            used_fields: OnceLock::new(),
            columns: Vec::new(),
        })
    }

    /// Compiles the last word on each name of one part.
    fn each<S, T>(
        &self,
        part: fn(&FileSpec) -> &Named<S>,
        compile: fn(&Site<'_>, &S) -> Result<T, Problem>,
    ) -> Result<Named<T>, Problem> {
        let latest = self.chain.latest(part);
        let mut compiled = Named::default();
        compiled.reserve(latest.len());
        for Declared { name, source, spec } in latest {
            let site = self.vocabulary.at(source, name);
            compiled.insert(name.to_string(), compile(&site, spec)?);
        }
        Ok(compiled)
    }

    fn with_ids<I: Ordinal, S, T>(
        &self,
        part: fn(&FileSpec) -> &Named<S>,
        compile: fn(&Site<'_>, &S) -> Result<T, Problem>,
    ) -> Result<Namespace<I, T>, Problem> {
        self.each(part, compile).map(Namespace::from)
    }

    fn lines(&self, part: fn(&FileSpec) -> &Named<LineSpec>) -> Result<Vec<SheetLine>, Problem> {
        let lines = self.each(part, |site, spec| site.line(spec, None))?;
        Ok(lines.into_values().collect())
    }

    fn limits(&self) -> Result<Vec<LimitRule>, Problem> {
        let limits = self.each(|spec| &spec.limits, |site, spec| site.limit(spec, None))?;
        Ok(limits.into_values().collect())
    }

    /// People type units, so they are looked up in small letters.
    fn units<T: Copy>(&self, part: fn(&FileSpec) -> &Named<T>) -> Named<T> {
        let units = self.chain.latest(part).into_iter();
        units
            .map(|unit| (unit.name.to_lowercase(), *unit.spec))
            .collect()
    }

    fn coinage(&self) -> Result<Coinage, Problem> {
        let coins = self.chain.last_value(|spec| &spec.coins);
        let currency = self.chain.last_value(|spec| &spec.currency);
        Coinage::new(&coins.unwrap_or_default(), &currency.unwrap_or_default())
            .map_err(|message| self.chain.top().source.problem_with("coins", message))
    }

    fn put_away(&self) -> Result<Vec<PutAwayRule>, Problem> {
        let Some((source, specs)) = self.chain.last(|spec| &spec.put_away) else {
            return Ok(Vec::new());
        };
        let site = self.vocabulary.at(source, "put_away");
        specs.iter().map(|spec| site.put_away(spec)).collect()
    }

    fn unweighed(&self) -> Result<Formula, Problem> {
        let usual = Written::Text("not known(item.weight)".to_string());
        let given = self.chain.last(|spec| &spec.unweighed);
        let (source, written) = given.unwrap_or((&self.chain.top().source, &usual));
        self.vocabulary
            .at(source, "unweighed")
            .formula(written, About::Item)
    }

    /// Without `columns`, each measure that goes into a gauge is one.
    fn columns(&self, set: &RuleSet) -> Result<Vec<ColumnRule>, Problem> {
        if let Some((source, specs)) = self.chain.last(|spec| &spec.columns) {
            let site = self.vocabulary.at(source, "columns");
            return specs.iter().map(|spec| site.column(spec)).collect();
        }
        let mut columns = Vec::new();
        for measure in usage::measures_behind_gauges(set) {
            columns.push(ColumnRule {
                title: label(None, set.variables.name(measure)),
                measure,
                packed: measure,
                when: None,
            });
        }
        Ok(columns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::read::library::built_in_ids;

    #[test]
    fn every_built_in_formula_compiles_and_none_depends_on_itself() {
        for id in built_in_ids() {
            let set = compile(&Chain::built_in(id).unwrap(), Scope::default()).unwrap();
            assert_eq!(cycles::check(&set).err().map(|cycle| cycle.problem), None);
        }
    }
}
