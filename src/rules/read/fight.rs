//! Compiles conditions, modifiers, counters, rolls and events.

use super::chain::{Chain, Declared};
use super::declare::{Vocabulary, label};
use super::entry::Site;
use super::fight_spec::{ConditionSpec, CounterSpec, EventSpec, ModifierSpec, RollSpec};
use super::spec::{SaySpec, Written};
use crate::model::{Problem, Refill};
use crate::rules::names;
use crate::rules::set::{
    About, ConditionId, ConditionRule, CounterRule, EventRule, FightRules, Modifier, Named, Ref,
    RollRule, RuleSet, VariableId,
};
use crate::text::suggest;

/// The page must have been compiled, since its headings stand for its figures.
pub fn compile(set: &mut RuleSet, chain: &Chain, vocabulary: &Vocabulary) -> Result<(), Problem> {
    let compiler = Compiler { set, vocabulary };
    let mut rules = FightRules::default();
    for declared in chain.latest(|spec| &spec.conditions) {
        rules
            .conditions
            .insert(declared.name, compiler.condition(&declared)?);
    }
    for declared in chain.latest(|spec| &spec.counters) {
        let counter = compiler.counter(&declared)?;
        rules.counters.insert(declared.name.to_string(), counter);
    }
    for declared in chain.latest(|spec| &spec.rolls) {
        let roll = compiler.roll(&declared, &rules.rolls)?;
        rules.rolls.insert(declared.name.to_string(), roll);
    }
    for declared in chain.latest(|spec| &spec.events) {
        rules.events.push(compiler.event(&declared)?);
    }
    for declared in chain.latest(|spec| &spec.attack_notes) {
        let site = compiler.site(&declared);
        rules.attack_notes.push((
            site.optional(&declared.spec.when, About::Attack)?,
            site.say_about(&declared.spec.say, About::Attack)?,
        ));
    }
    if let Some((source, written)) = chain.last(|spec| &spec.xp_bonus) {
        let site = vocabulary.at(source, "xp_bonus");
        rules.xp_bonus = Some(site.formula(written, About::Moment)?);
    }
    let mut modifiers = Vec::new();
    for declared in chain.latest(|spec| &spec.modifiers) {
        let changed = compiler.variables(&declared, &declared.spec.to)?;
        modifiers.push((changed, compiler.modifier(&declared)?));
    }
    for (changed, modifier) in modifiers {
        for id in changed {
            set.variables[id].modifiers.push(modifier.clone());
        }
    }
    set.fight = rules;
    Ok(())
}

struct Compiler<'a> {
    set: &'a RuleSet,
    vocabulary: &'a Vocabulary,
}

impl<'a> Compiler<'a> {
    fn site<T>(&self, declared: &Declared<'a, T>) -> Site<'a> {
        self.vocabulary.at(declared.source, declared.name)
    }

    fn unknown<'k, T>(
        declared: &Declared<'_, T>,
        sort: &str,
        name: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Problem {
        let message = format!("unknown {sort} `{name}`. {}", suggest(name, known));
        declared.source.problem(declared.name, name, 0, message)
    }

    fn variable<T>(&self, declared: &Declared<'_, T>, name: &str) -> Result<VariableId, Problem> {
        match self.vocabulary.meaning(declared.source, name) {
            Some(Ref::Variable(id)) => Ok(id),
            _ => Err(Self::unknown(
                declared,
                "figure",
                name,
                self.set.variables.names(),
            )),
        }
    }

    /// Each name is a variable, or a heading of the page that stands for all under it.
    fn variables<T>(
        &self,
        declared: &Declared<'_, T>,
        names: &[String],
    ) -> Result<Vec<VariableId>, Problem> {
        let mut variables = Vec::new();
        for name in names {
            let under = self
                .set
                .page
                .figures
                .iter()
                .filter(|one| one.under == *name);
            let before = variables.len();
            variables.extend(under.map(|figure| figure.variable));
            if variables.len() > before {
                continue;
            }
            match self.variable(declared, name) {
                Ok(id) => variables.push(id),
                // A party's file may have done away with what a built-in one names.
                Err(_) if self.vocabulary.has_house_file && !declared.source.is_house() => {}
                Err(problem) => return Err(problem),
            }
        }
        Ok(variables)
    }

    fn condition_named<T>(
        &self,
        declared: &Declared<'_, T>,
        name: &str,
    ) -> Result<ConditionId, Problem> {
        let refs = &self.vocabulary.refs;
        match refs.get(&format!("condition.{name}")) {
            Some(Ref::Condition(id)) => Ok(*id),
            _ => {
                let known = refs.keys().filter_map(|one| one.strip_prefix("condition."));
                Err(Self::unknown(declared, "condition", name, known))
            }
        }
    }

    fn condition(&self, declared: &Declared<'a, ConditionSpec>) -> Result<ConditionRule, Problem> {
        let Declared { name, source, spec } = *declared;
        self.set
            .check_effect(&spec.effect)
            .map_err(|message| source.problem(name, &spec.effect, 0, message))?;
        let includes = spec.includes.iter();
        Ok(ConditionRule {
            label: label(spec.label.as_deref(), name),
            aliases: spec.aliases.clone(),
            levels: spec.levels,
            includes: includes
                .map(|other| self.condition_named(declared, other))
                .collect::<Result<_, _>>()?,
            effect: spec.effect.clone(),
            say: self.site(declared).optional_say(&spec.say)?,
        })
    }

    fn modifier(&self, declared: &Declared<'a, ModifierSpec>) -> Result<Modifier, Problem> {
        let (site, spec) = (self.site(declared), declared.spec);
        Ok(Modifier {
            when: site.optional(&spec.when, About::Carrier)?,
            add: site.optional(&spec.add, About::Carrier)?,
            times: site.optional(&spec.times, About::Carrier)?,
            say: site.say(&spec.say)?,
        })
    }

    fn counter(&self, declared: &Declared<'a, CounterSpec>) -> Result<CounterRule, Problem> {
        let (site, spec) = (self.site(declared), declared.spec);
        Ok(CounterRule {
            max: site.formula(&spec.max, About::Carrier)?,
            per: spec.per.unwrap_or(Refill::Long),
            regains: site.optional(&spec.regains, About::Carrier)?,
            short_regains: site.optional(&spec.short_regains, About::Carrier)?,
            heals: spec.heals,
            spell_level: site.optional(&spec.spell_level, About::Carrier)?,
        })
    }

    fn roll(
        &self,
        declared: &Declared<'a, RollSpec>,
        earlier: &Named<RollRule>,
    ) -> Result<RollRule, Problem> {
        let (site, spec) = (self.site(declared), declared.spec);
        let mut model = match &spec.like {
            Some(like) => earlier.get(like).cloned().ok_or_else(|| {
                Self::unknown(declared, "roll", like, earlier.keys().map(String::as_str))
            })?,
            None => RollRule::default(),
        };
        if let Some(of) = &spec.of {
            let mut figures = of.clone();
            figures.retain(|name| name != names::ATTACKS);
            model.is_attack = figures.len() < of.len();
            model.figures = self.variables(declared, &figures)?;
        }
        let about = match model.is_attack {
            true => About::Attack,
            false => About::Moment,
        };
        let formula = |written: &Option<Written>, inherited: Option<_>| {
            Ok::<_, Problem>(site.optional(written, about)?.or(inherited))
        };
        let say = |written: &Option<SaySpec>, inherited| match written {
            Some(written) => site.say_about(written, about).map(Some),
            None => Ok(inherited),
        };
        if let Some(also) = &spec.also {
            let each = also.iter().map(|dice| site.say_about(dice, about));
            model.also = each.collect::<Result<_, _>>()?;
        }
        Ok(RollRule {
            label: label(spec.label.as_deref(), declared.name),
            when: formula(&spec.when, model.when)?,
            dice: say(&spec.dice, model.dice)?,
            plus: formula(&spec.plus, model.plus)?,
            advantage: formula(&spec.advantage, model.advantage)?,
            disadvantage: formula(&spec.disadvantage, model.disadvantage)?,
            is_under: spec.under.unwrap_or(model.is_under),
            result: formula(&spec.result, model.result)?,
            say: say(&spec.say, model.say)?,
            spends: spec.spends.clone().or(model.spends),
            heals: spec.heals.unwrap_or(model.heals),
            is_for_a_rest: spec.at_rest.unwrap_or(model.is_for_a_rest),
            damage: say(&spec.damage, model.damage)?,
            more_damage: say(&spec.more_damage, model.more_damage)?,
            follows_a_hit: spec.follows_a_hit.unwrap_or(model.follows_a_hit),
            damage_rolls: formula(&spec.damage_rolls, model.damage_rolls)?,
            is_by_side: spec.by_side.unwrap_or(model.is_by_side),
            is_each_round: spec.each_round.unwrap_or(model.is_each_round),
            ties: formula(&spec.ties, model.ties)?,
            ..model
        })
    }

    fn event(&self, declared: &Declared<'a, EventSpec>) -> Result<EventRule, Problem> {
        let (site, spec) = (self.site(declared), declared.spec);
        let mut event = EventRule {
            on: spec.on,
            when: site.optional(&spec.when, About::Moment)?,
            stats: Vec::new(),
            conditions: Vec::new(),
            rounds: site.optional(&spec.rounds, About::Moment)?,
            say: None,
        };
        if let Some(say) = &spec.say {
            event.say = Some(site.say_about(say, About::Moment)?);
        }
        for (name, value) in &spec.stats {
            let value = site.formula(value, About::Moment)?;
            event.stats.push((self.variable(declared, name)?, value));
        }
        for (name, level) in &spec.conditions {
            let level = site.formula(level, About::Moment)?;
            let condition = self.condition_named(declared, name)?;
            event.conditions.push((condition, level));
        }
        Ok(event)
    }
}
