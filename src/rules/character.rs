//! The character page: what the rules make of class, level, abilities, gear and load.

use super::attacks::{Attack, attacks};
use super::eval::Load;
use super::eval::magic::{self, Charges};
use super::names;
use super::set::{Fault, FigureRule, Value};
use crate::model::{Figure, Id};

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
        if !load.is_creature() {
            return page;
        }
        for rule in &rules.figures {
            match figure(load, rule) {
                Ok(figure) => page.figures.extend(figure),
                Err(fault) if page.faults.contains(&fault) => {}
                Err(fault) => page.faults.push(fault),
            }
            if rules.attack_against == Some(rule.variable) {
                page.attack_against = Some(rule.label.clone());
            }
        }
        match attacks(load) {
            Ok(attacks) => page.attacks = attacks,
            Err(fault) => page.faults.push(fault),
        }
        page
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
