//! What can be done with something typed: a list of gear, a sum of money, or hit points.

use super::menu::{Asker, Completion, Menu};
use crate::command::Command;
use crate::limits;
use crate::model::{Dice, Id};
use crate::parse::list::{last_entry, on_one_line, split_leading_count};
use crate::refusal::Refusal;
use crate::rules::{Group, Rules};
use crate::text::{join, same_name};

const MOST_COMPLETIONS: usize = 6;

pub fn add(asker: &Asker<'_>, who: Id, typed: &str) -> Result<Menu, Refusal> {
    let rules = &asker.state.rules;
    let staples = rules.catalogue.entries().iter().take(2);
    let mut example = Vec::from_iter(staples.map(|known| known.name().to_lowercase()));
    example.push(format!("30 {}", rules.set.coinage.main().name));
    let mut menu = Menu {
        title: format!("Add to {}", asker.state.name(asker.find(who)?)),
        example: join(example, ", "),
        completions: completions(rules, typed),
        ..Menu::default()
    };
    if !typed.trim().is_empty() {
        let add = Command::add(who.into(), &on_one_line(rules, typed));
        menu.offers.push(asker.offer("Add", add));
    }
    Ok(menu)
}

/// Returns the catalogue's names that the list's last entry may be the start of.
fn completions(rules: &Rules, typed: &str) -> Vec<Completion> {
    let line = typed.rsplit('\n').next().unwrap_or_default();
    let entry = &line[last_entry(line)..];
    let name = split_leading_count(entry).map_or(entry, |(_, name)| name);
    let Some(before) = typed.strip_suffix(name) else {
        return Vec::new();
    };
    if name.trim().is_empty() || name.len() > limits::NAME_CHARS {
        return Vec::new();
    }
    let gap = match before.ends_with(|last: char| !last.is_whitespace()) {
        true => " ",
        false => "",
    };
    let mut matches = rules.catalogue.search(name);
    if matches.is_empty() {
        matches.extend(rules.catalogue.typo(name));
    }
    matches.retain(|known| !same_name(known.name(), name.trim()));
    let names = matches.iter().take(MOST_COMPLETIONS).map(|one| one.name());
    let completion = |name: &str| Completion {
        label: name.to_string(),
        typed: format!("{before}{gap}{name}"),
    };
    names.map(completion).collect()
}

pub fn pay(asker: &Asker<'_>, who: Id, amount: &str) -> Result<Menu, Refusal> {
    let (state, payer) = (asker.state, asker.find(who)?);
    let mut menu = Menu {
        title: format!("{} pays", state.name(payer)),
        example: format!("3 {}", state.rules.set.coinage.main().name),
        ..Menu::default()
    };
    if amount.is_empty() {
        return Ok(menu);
    }
    let pay = |to: Option<Id>| Command::Pay {
        who: who.into(),
        amount: amount.to_string(),
        rest: Vec::new(),
        split: false,
        to: to.map(Into::into),
        note: None,
    };
    menu.offers.push(asker.offer("Pay", pay(None)));
    // What cannot be paid at all would be refused alike for everyone.
    if menu.offers[0].refusal.is_none() {
        let members = (0..state.sheets.len()).filter(|&one| state.group(one) == Group::Party);
        for payee in members.filter(|&one| one != payer) {
            let label = format!("Pay to {}", state.name(payee));
            menu.offers
                .push(asker.offer(label, pay(Some(asker.id(payee)))));
        }
    }
    Ok(menu)
}

pub fn hit_points(asker: &Asker<'_>, id: Id, typed: &str) -> Result<Menu, Refusal> {
    let mut menu = Menu {
        title: format!("{}'s hit points", asker.state.name(asker.find(id)?)),
        example: "3, or 1d6+1".to_string(),
        ..Menu::default()
    };
    let Ok(points) = typed.trim_start_matches('+').parse::<Dice>() else {
        if !typed.is_empty() {
            menu.remarks.push("Give a number, or dice.".to_string());
        }
        return Ok(menu);
    };
    let who = || id.into();
    let heal = |temp| Command::Heal {
        who: who(),
        points,
        temp,
    };
    menu.offers = vec![
        asker.offer("Damage", Command::damage(who(), points)),
        asker.offer("Heal", heal(false)),
        asker.offer("Temporary", heal(true)),
    ];
    if typed.starts_with('+') {
        menu.offers.swap(0, 1);
    }
    Ok(menu)
}
