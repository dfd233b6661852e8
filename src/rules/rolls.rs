//! What can be rolled for a carrier, and what the rules make of the dice. Nothing here is random.

use super::attacks::Attack;
use super::character::PageFigure;
use super::eval::{Load, classes};
use super::names;
use super::set::{Fact, Fault, Formula, RollRule, Say, Value};
use crate::model::{Dice, Num};
use crate::text::{capitalised, clip};

/// One thing that can be rolled from the page.
#[derive(Clone, Debug, PartialEq)]
pub struct Rollable {
    /// No two of a page have the same label.
    pub label: String,
    /// The name of its rule.
    pub roll: String,
    pub subject: Subject,
    /// It is what the row itself rolls, and no variation of that.
    pub is_usual: bool,
    /// Other words that find it.
    pub aliases: Vec<String>,
    /// The counter that it takes one of.
    pub spends: Option<String>,
    /// A short rest offers it to whoever is hurt.
    pub is_for_a_rest: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// A place among the page's attacks.
    Attack(usize),
    /// The name of a figure.
    Figure(String),
    Itself,
}

pub fn rollables(
    load: &Load<'_>,
    figures: &[PageFigure],
    attacks: &[Attack],
) -> Result<Vec<Rollable>, Fault> {
    let set = &load.rules.set;
    let mut all: Vec<Rollable> = Vec::new();
    let mut offer = |name: &str, subject: Subject, titles: &[&str]| -> Result<(), Fault> {
        let Some(roll) = Roll::new(load, name, &subject, attacks)? else {
            return Ok(());
        };
        let is_usual = subject == Subject::Itself || all.iter().all(|one| one.subject != subject);
        let own = roll.rule.label.as_str();
        let with_own = |title: &&str| match &subject {
            Subject::Attack(_) if is_usual => title.to_string(),
            Subject::Attack(_) => format!("{title}, {own}"),
            _ => capitalised(format!("{title} {own}").trim()),
        };
        let mut aliases: Vec<String> = titles.iter().map(with_own).collect();
        let label = aliases.remove(0);
        if is_usual {
            aliases.extend(titles.iter().map(ToString::to_string));
        }
        if all.iter().all(|one| one.label != label) {
            all.push(Rollable {
                label,
                roll: name.to_string(),
                subject,
                is_usual,
                aliases,
                is_for_a_rest: roll.rule.is_for_a_rest,
                spends: roll.rule.spends.clone(),
            });
        }
        Ok(())
    };
    let rules = &set.fight.rolls;
    for (place, attack) in attacks.iter().enumerate() {
        for (name, _) in rules.iter().filter(|(_, rule)| rule.is_attack) {
            offer(name, Subject::Attack(place), &[&attack.label])?;
        }
    }
    for (name, rule) in rules {
        for &id in &rule.figures {
            let called = set.variables.name(id);
            let Some(figure) = figures.iter().find(|figure| figure.name == called) else {
                continue;
            };
            // A save is often labelled as its ability is, which has a longer name too.
            let ability = set.stat(&figure.label.to_lowercase());
            let in_full = ability.map_or(&figure.label, |stat| &stat.label);
            let titles = [&figure.label, in_full, called];
            offer(name, Subject::Figure(figure.name.clone()), &titles)?;
        }
        let is_for_the_program = [names::LEVEL_ROLL, names::HIT_POINTS_ROLL].contains(&&**name);
        if rule.figures.is_empty() && !rule.is_attack && !rule.is_by_side && !is_for_the_program {
            offer(name, Subject::Itself, &[""])?;
        }
    }
    Ok(all)
}

/// The share that the class in that place adds to the experience that it is awarded.
pub fn xp_bonus(load: &Load<'_>, class: usize) -> Result<Num, Fault> {
    let Some(formula) = &load.rules.set.fight.xp_bonus else {
        return Ok(Num::ZERO);
    };
    load.note_fact(Fact::Class, Some(Num::from(class as u64)));
    Ok(load.for_carrier().number(formula)?.unwrap_or_default())
}

/// The carrier's classes as they were typed, each with its level if the levels match them.
pub fn classes_of<'a>(load: &Load<'a>) -> Result<(Vec<&'a str>, Vec<Num>), Fault> {
    Ok((classes::class_names(load)?, classes::levels(load)?))
}

/// One roll in the making. It keeps what it has learnt in the load's facts, so a load serves one at
/// a time.
pub struct Roll<'l, 'a> {
    load: &'l Load<'a>,
    rule: &'a RollRule,
    weapon: Option<usize>,
}

/// Whether the dice are rolled twice, and which are kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    Advantage,
    Disadvantage,
}

impl<'l, 'a> Roll<'l, 'a> {
    /// `None` if the rules have no roll of that name, or it is not for this carrier now.
    pub fn new(
        load: &'l Load<'a>,
        name: &str,
        subject: &Subject,
        attacks: &[Attack],
    ) -> Result<Option<Self>, Fault> {
        let set = &load.rules.set;
        let Some((name, rule)) = set.fight.rolls.get_key_value(name) else {
            return Ok(None);
        };
        let (mut called, mut figure, mut weapon) = (name.as_str(), Value::Unknown, None);
        match subject {
            Subject::Attack(place) => {
                let attack = &attacks[*place];
                figure = attack.hit.into();
                weapon = load.row_of(attack.weapon);
                if let Some(row) = weapon {
                    attack.grip.take_up(load, row);
                }
            }
            Subject::Figure(name) => {
                if let Some(id) = set.variables.id(name) {
                    (called, figure) = (set.variables.name(id), load.variable(id)?);
                }
            }
            Subject::Itself => {}
        }
        load.note_fact(Fact::RollName, Value::Text(called));
        load.note_fact(Fact::Figure, figure);
        let roll = Self { load, rule, weapon };
        let is_for_now = match &rule.when {
            Some(when) => roll.value(when)?.is_true(),
            None => true,
        };
        Ok(is_for_now.then_some(roll))
    }

    fn value(&self, formula: &'a Formula) -> Result<Value<'a>, Fault> {
        match self.weapon {
            Some(row) => self.load.for_row(row).value(formula),
            None => self.load.for_carrier().value(formula),
        }
    }

    /// `absent` is for a formula that the rule leaves out. One whose value is unknown gives `None`.
    fn whole(&self, formula: &'a Option<Formula>, absent: i64) -> Result<Option<i64>, Fault> {
        match formula {
            Some(formula) => Ok(self.value(formula)?.number()?.map(Num::floor)),
            None => Ok(Some(absent)),
        }
    }

    fn words(&self, say: Option<&'a Say>) -> Result<String, Fault> {
        match (say, self.weapon) {
            (Some(say), Some(row)) => self.load.for_row(row).say(say),
            (Some(say), None) => self.load.for_carrier().say(say),
            (None, _) => Ok(String::new()),
        }
    }

    fn dice_of(&self, say: Option<&'a Say>) -> Result<Option<Dice>, Fault> {
        let text = self.words(say)?;
        let unreadable = |_| {
            let (text, roll) = (clip(&text, 40), &self.rule.label);
            Fault::Sheet(format!(
                "The rules give `{text}` for the roll {roll}, and that is not dice."
            ))
        };
        let dice = (!text.is_empty()).then(|| text.parse().map_err(unreadable));
        dice.transpose()
    }

    pub fn is_under(&self) -> bool {
        self.rule.is_under
    }

    pub fn heals(&self) -> bool {
        self.rule.heals
    }

    /// Settles the edge from what was asked for and what the rules add. One of each cancel out.
    pub fn edge(&self, advantage: bool, disadvantage: bool) -> Result<Option<Edge>, Fault> {
        let holds = |formula| Ok::<_, Fault>(self.whole(formula, 0)?.is_some_and(|flag| flag != 0));
        let edge = match (
            advantage || holds(&self.rule.advantage)?,
            disadvantage || holds(&self.rule.disadvantage)?,
        ) {
            (true, false) => Some(Edge::Advantage),
            (false, true) => Some(Edge::Disadvantage),
            _ => None,
        };
        self.load
            .note_fact(Fact::Advantage, edge == Some(Edge::Advantage));
        self.load
            .note_fact(Fact::Disadvantage, edge == Some(Edge::Disadvantage));
        Ok(edge)
    }

    /// The roll's own dice. Some games' attacks have none, and only do damage.
    pub fn dice(&self) -> Result<Option<Dice>, Fault> {
        self.dice_of(self.rule.dice.as_ref())
    }

    pub fn more_dice(&self) -> Result<Vec<Dice>, Fault> {
        let each = self.rule.also.iter().map(|say| self.dice_of(Some(say)));
        each.filter_map(Result::transpose).collect()
    }

    /// What is added to the dice, or `None` if something that it needs is not set.
    pub fn plus(&self) -> Result<Option<i64>, Fault> {
        self.whole(&self.rule.plus, 0)
    }

    /// Takes in what the roll's own dice show and what it comes to, and returns its result.
    pub fn finish(&self, die: i64, total: i64) -> Result<Option<i64>, Fault> {
        self.load.note_fact(Fact::Die, die);
        self.load.note_fact(Fact::Total, total);
        let result = self.whole(&self.rule.result, total)?;
        self.load.note_fact(Fact::Result, result.map(Num::whole));
        Ok(result)
    }

    /// What the game can tell from a finished roll. It may be empty.
    pub fn verdict(&self) -> Result<String, Fault> {
        self.words(self.rule.say.as_ref())
    }

    /// It makes more of a hit that was rolled already, and so spends no ammunition.
    pub fn follows_a_hit(&self) -> bool {
        self.rule.follows_a_hit
    }

    /// The damage of a finished attack. There is none for a sure miss.
    pub fn damage(&self, attack: &Attack) -> Result<Option<Dice>, Fault> {
        let own = self.dice_of(self.rule.damage.as_ref())?.or(attack.own_dice);
        let times = self.whole(&self.rule.damage_rolls, 1)?.unwrap_or(1);
        let (Some(own), Some(bonus), Ok(times @ 1..)) =
            (own, attack.damage_bonus()?, u16::try_from(times))
        else {
            return Ok(None);
        };
        if self.follows_a_hit() {
            let dice = own.with_dice_times(times);
            let flat = own.plus.saturating_add(bonus).saturating_mul(times.into());
            return Ok(Some(dice.added(flat.saturating_sub(own.plus))));
        }
        let more = self.dice_of(self.rule.more_damage.as_ref())?;
        let mut others = attack.extra_dice.into_iter().chain(more);
        let dice = others.try_fold(own, Dice::joined);
        Ok(dice.map(|dice| dice.added(bonus).with_dice_times(times)))
    }

    /// Of those who tie for initiative, the highest of these goes first.
    pub fn tie_breaker(&self) -> Result<i64, Fault> {
        Ok(self.whole(&self.rule.ties, 0)?.unwrap_or(0))
    }
}

/// How a game takes turns.
#[derive(Clone, Copy, Debug, Default)]
pub struct TurnOrder {
    pub is_by_side: bool,
    pub is_rolled_each_round: bool,
    pub is_lowest_first: bool,
}

impl super::RuleSet {
    pub fn turn_order(&self) -> TurnOrder {
        let rule = self.fight.rolls.get(names::INITIATIVE);
        rule.map_or_else(TurnOrder::default, |rule| TurnOrder {
            is_by_side: rule.is_by_side,
            is_rolled_each_round: rule.is_each_round,
            is_lowest_first: rule.is_under,
        })
    }
}
