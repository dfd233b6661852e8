//! The character page: what the rules make of class, level, abilities, gear and load.

use super::attacks::{Attack, attacks};
use super::counters::{Cost, CounterState, cost, counters};
use super::eval::magic::{self, Charges};
use super::eval::{Load, classes};
use super::names;
use super::rolls::{Rollable, Subject, rollables};
use super::set::{Fact, Fault, FigureRule, Say, Value};
use crate::model::{Figure, Id, Num};
use crate::text::same_name;

/// This is one carrier's page. Nothing on it is stored, and nothing is guessed: a figure whose
/// inputs are missing is left out. A fault costs only the figure that it is in.
#[derive(Debug, Default)]
pub struct CharacterPage {
    pub figures: Vec<PageFigure>,
    pub attacks: Vec<Attack>,
    /// This is the label of the figure that attacks are rolled against, where the game has one.
    pub attack_against: Option<String>,
    /// These carried items have charges.
    pub charged: Vec<ChargedItem>,
    pub counters: Vec<CounterState>,
    /// What each of the carrier's spells takes to cast, and what each of its conditions does.
    pub spell_costs: Vec<Cost>,
    pub reminders: Vec<String>,
    pub rollables: Vec<Rollable>,
    /// The names of what is in hand, and of the shields that have no hand free.
    pub in_hand: Vec<String>,
    pub slung: Vec<String>,
    pub has_earned_a_level: bool,
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct PageFigure {
    /// This is the name that `set`, `why` and JSON use.
    pub name: String,
    pub label: String,
    pub under: String,
    pub text: String,
    /// It was typed in place of what the rules would give.
    pub is_typed: bool,
    /// This is whatever was typed for the figure, in place of a rule or not.
    pub typed: Option<Figure>,
    pub is_marked: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChargedItem {
    pub id: Id,
    pub name: String,
    pub charges: Charges,
}

impl PageFigure {
    /// Puts the label before the text, as in `AC 4`.
    pub fn labelled(&self) -> String {
        format!("{} {}", self.label, self.text).trim().to_string()
    }
}

impl CharacterPage {
    pub fn new(load: &Load<'_>) -> Self {
        let mut page = Self::default();
        let rules = &load.rules.set.page;
        for (index, row) in load.rows.iter().enumerate() {
            if row.is_carried()
                && let Some(charges) = magic::charges(load, index)
            {
                page.charged.push(ChargedItem {
                    id: row.item.id,
                    name: row.item.name.clone(),
                    charges,
                });
            }
        }
        page.counters = page.unless_faulty(counters(load));
        let spells = load.carrier.spells.iter();
        let costs = spells.map(|spell| cost(load, &page.counters, spell, None));
        page.spell_costs = page.unless_faulty(costs.collect());
        if !load.is_creature() {
            return page;
        }
        let conditions = load.carrier.conditions.iter();
        page.reminders =
            page.unless_faulty(conditions.map(|one| load.reminder(&one.name)).collect());
        let number = |name| load.figure_named(name).ok().flatten();
        let experience = number(names::XP).zip(number(names::NEXT_XP));
        page.has_earned_a_level = experience.is_some_and(|(has, needs)| has >= needs);
        let name = |row: usize| load.rows[row].item.name.clone();
        page.in_hand = load.in_hand().iter().copied().map(name).collect();
        let slung = (0..load.rows.len()).filter(|&row| load.is_slung(row));
        page.slung = slung.map(name).collect();
        for rule in &rules.figures {
            let figure = page.unless_faulty(figure(load, rule));
            page.figures.extend(figure);
            if rules.attack_against == Some(rule.variable) {
                page.attack_against = Some(rule.label.clone());
            }
        }
        page.attacks = page.unless_faulty(attacks(load));
        page.rollables = page.unless_faulty(rollables(load, &page.figures, &page.attacks));
        page
    }

    fn unless_faulty<T: Default>(&mut self, result: Result<T, Fault>) -> T {
        result.unwrap_or_else(|fault| {
            if !self.faults.contains(&fault) {
                self.faults.push(fault);
            }
            T::default()
        })
    }

    /// The roll that a short rest offers, with the counter that it spends, while any is left.
    pub fn rest_healing(&self) -> Option<(&Rollable, &CounterState)> {
        let mut offered = self.rollables.iter().filter(|roll| roll.is_for_a_rest);
        offered.find_map(|roll| {
            let name = roll.spends.as_ref()?;
            let mut counters = self.counters.iter();
            Some((
                roll,
                counters.find(|one| same_name(&one.name, name) && one.left > 0)?,
            ))
        })
    }

    /// What Enter on a row rolls.
    pub fn usual_roll(&self, subject: &Subject) -> Option<&Rollable> {
        self.rollables.iter().find(|roll| roll.subject == *subject)
    }

    pub fn figure(&self, name: &str) -> Option<&PageFigure> {
        self.figures.iter().find(|figure| figure.name == name)
    }

    pub fn under<'p>(&'p self, title: &'p str) -> impl Iterator<Item = &'p PageFigure> {
        self.figures
            .iter()
            .filter(move |figure| figure.under == title)
    }

    /// Returns the titles of its parts, other than those at the top.
    pub fn titles(&self) -> Vec<&str> {
        let mut titles = Vec::new();
        for title in self.figures.iter().map(|figure| figure.under.as_str()) {
            if !["", names::HEADING, names::ABILITIES].contains(&title) && !titles.contains(&title)
            {
                titles.push(title);
            }
        }
        // Parts that only list what was typed come last.
        titles.sort_by_cached_key(|title| {
            self.under(title)
                .all(|figure| figure.text.starts_with(char::is_alphabetic))
        });
        titles
    }

    /// Returns what stands over the attacks' bonuses or targets.
    pub fn attack_title(&self) -> &str {
        match &self.attack_against {
            Some(label) if self.attacks.iter().all(|attack| attack.needs.is_some()) => label,
            _ if !self.attacks.iter().any(Attack::has_roll) => "",
            _ => "Hit",
        }
    }

    /// Returns the roll that it needs, or else its bonus, as [`Self::attack_title`] has it.
    pub fn attack_roll(&self, attack: &Attack) -> String {
        let has_targets = self.attacks.iter().all(|attack| attack.needs.is_some());
        match (attack.needs, attack.hit) {
            (Some(needs), _) if has_targets => needs.to_string(),
            (_, Some(hit)) => Value::Signed(hit).to_string(),
            (_, None) if attack.has_roll() => "?".to_string(),
            (_, None) => String::new(),
        }
    }
}

fn figure<'a>(load: &Load<'a>, rule: &'a FigureRule) -> Result<Option<PageFigure>, Fault> {
    let variables = &load.rules.set.variables;
    let variable = &variables[rule.variable];
    let carrier = load.for_carrier();
    let is_for_role = variable
        .stat
        .as_ref()
        .zip(load.role())
        .is_some_and(|(stat, role)| stat.is_for(role));
    if !is_for_role || !carrier.meets(&rule.when)? {
        return Ok(None);
    }
    let text = match (load.variable(rule.variable)?, &rule.say, &rule.unknown) {
        (Value::Unknown, _, Some(say)) => carrier.say(say)?,
        (Value::Unknown, _, None) => String::new(),
        (_, Some(say), _) if rule.is_for_each_class => for_each_class(load, say)?,
        (_, Some(say), _) => carrier.say(say)?,
        (Value::Number(number), None, _) if rule.is_signed => Value::Signed(number).to_string(),
        (value, None, _) => value.to_string(),
    };
    if text.is_empty() {
        return Ok(None);
    }
    let has_rule = variable.typed_wins && variable.base.is_some();
    Ok(Some(PageFigure {
        name: variables.name(rule.variable).to_string(),
        label: rule.label.clone(),
        under: rule.under.clone(),
        text,
        is_typed: has_rule && load.given_stat(rule.variable).is_some(),
        typed: load.given_stat(rule.variable).cloned(),
        is_marked: rule.marked.is_some() && carrier.meets(&rule.marked)?,
    }))
}

fn for_each_class<'a>(load: &Load<'a>, say: &'a Say) -> Result<String, Fault> {
    let mut each = Vec::new();
    for (place, class) in classes::class_names(load)?.into_iter().enumerate() {
        load.note_fact(Fact::Class, Some(Num::from(place as u64)));
        each.push(format!("{class} {}", load.for_carrier().say(say)?));
    }
    Ok(each.join("; "))
}
