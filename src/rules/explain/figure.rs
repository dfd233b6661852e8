//! Why a figure of the character page, or an attack, is what it is.

use super::explanation::explain_figure;
use crate::model::{Carrier, Num};
use crate::notation::key;
use crate::rules::attacks::{Addend, Attack, Grip};
use crate::rules::set::{Fault, FigureRule, Value};
use crate::rules::{CharacterPage, Load};
use crate::text::{columns, suggest};

/// `asked` is a figure's name or label, a part of the page, or a weapon. The error says what there is.
pub fn why_figure(
    load: &Load<'_>,
    page: &CharacterPage,
    asked: &str,
) -> Result<Vec<String>, String> {
    let set = &load.rules.set;
    let wanted = key(asked);
    let variable = set.variable_called(asked);
    let mut rules = set.page.figures.iter();
    // A figure may show others with it, as armour class does the laden one.
    let rule = rules
        .clone()
        .find(|rule| Some(rule.variable) == variable)
        .or_else(|| rules.find(|rule| variable.is_some_and(|id| rule.shows(id))));
    if let Some(rule) = rule {
        return explain_one_figure(load, page, rule).map_err(|fault| fault.to_string());
    }
    let part = set
        .page
        .figures
        .iter()
        .filter(|rule| key(&rule.under) == wanted);
    let mut lines = Vec::new();
    for rule in part.filter(|rule| page.figure(set.variables.name(rule.variable)).is_some()) {
        lines.extend(explain_one_figure(load, page, rule).map_err(|fault| fault.to_string())?);
    }
    if !lines.is_empty() {
        return Ok(lines);
    }
    let mut attacks = page.attacks.iter();
    let exact = attacks.clone().find(|attack| key(&attack.label) == wanted);
    if let Some(attack) =
        exact.or_else(|| attacks.find(|attack| key(&attack.name).contains(&wanted)))
    {
        return Ok(explain_attack(load, page, attack));
    }
    let figures = page.figures.iter().map(|figure| figure.name.as_str());
    let weapons = page.attacks.iter().map(|attack| attack.name.as_str());
    let way_out = suggest(asked, weapons.chain(figures));
    Err(format!(
        "{}'s page has no `{asked}`. {way_out}",
        load.carrier.name
    ))
}

fn explain_one_figure<'a>(
    load: &Load<'a>,
    page: &CharacterPage,
    rule: &'a FigureRule,
) -> Result<Vec<String>, Fault> {
    let who = &load.carrier.name;
    let name = load.rules.set.variables.name(rule.variable);
    let shown = page.figure(name);
    let mut lines = vec![match shown {
        Some(figure) => format!("{who}: {}", figure.labelled()),
        None => {
            format!("{who} has no `{name}`: it is not set, or something that it needs is not.")
        }
    }];
    if shown.is_some_and(|figure| figure.is_typed) {
        let mut untyped = Carrier::clone(load.carrier);
        untyped.stats.shift_remove(name);
        let by_the_rules = match Load::alone(load.rules, &untyped).variable(rule.variable)? {
            Value::Unknown => "The rules give none.".to_string(),
            value => format!("The rules give {value}."),
        };
        lines.push(format!(
            "It was typed, and that wins. {by_the_rules} Set `{name}=` to go by them."
        ));
    }
    lines.extend(explain_figure(load.afresh(), rule)?);
    Ok(lines)
}

fn explain_attack(load: &Load<'_>, page: &CharacterPage, attack: &Attack) -> Vec<String> {
    let mut lines = vec![
        format!("{}: {}", load.carrier.name, attack.label),
        String::new(),
    ];
    if attack.has_roll() {
        lines.push(format!("To hit: {}", signed(attack.hit)));
        lines.extend(table(&attack.hit_parts));
    }
    if let (Some(label), Some(needs)) = (&page.attack_against, attack.needs) {
        lines.push(format!("Taken from {label}, that leaves {needs}."));
    }
    lines.push(String::new());
    lines.push(match attack.damage {
        Some(damage) => format!("Damage: {damage}"),
        None => "Damage is not known. Give the weapon its `damage`.".to_string(),
    });
    lines.extend(table(&attack.damage_parts));
    if !attack.notes.is_empty() {
        lines.extend([String::new(), attack.notes.join(" · ")]);
    }
    if let Some(ammunition) = attack
        .ammunition
        .as_ref()
        .filter(|_| attack.grip != Grip::Thrown)
    {
        lines.push(String::new());
        lines.push(format!(
            "It shoots {} next. Equip another stack to shoot that.",
            ammunition.name
        ));
    }
    lines
}

fn table(addends: &[Addend]) -> Vec<String> {
    let rows: Vec<Vec<String>> = addends
        .iter()
        .map(|addend| vec![format!("  {}", addend.reason), signed(addend.amount)])
        .collect();
    columns(&rows, "<>")
}

fn signed(amount: Option<Num>) -> String {
    amount.map_or_else(
        || "?".to_string(),
        |amount| Value::Signed(amount).to_string(),
    )
}
