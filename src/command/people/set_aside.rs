//! Saved figures that another game cannot read, such as an armour class that is out of its range or
//! a price in a coin that it lacks. A change of rules keeps each under a name that no rule reads, and
//! gives it back under rules that can read it.

use crate::command::draft::{Draft, ItemAt};
use crate::model::{Figure, Id};
use crate::refusal::Refusal;
use crate::rules::{Input, RuleSet};
use crate::text::listed;

const MARK: &str = " (set aside)";

/// `earlier` is the rule set that has just been replaced.
pub fn fit_figures(draft: &mut Draft, earlier: &RuleSet) -> Result<(), Refusal> {
    let rules = draft.rules.clone();
    let sets = [earlier, &rules.set];
    let mut set_aside = Vec::new();
    for index in 0..draft.party.carriers.len() {
        let carrier = draft.party.carriers[index].clone();
        for (place, (name, figure)) in carrier.stats.iter().enumerate() {
            let new_name = renamed(name, figure, sets, RuleSet::stat);
            if let Some(new_name) = new_name.filter(|new| !carrier.stats.contains_key(new)) {
                if new_name.ends_with(MARK) {
                    set_aside.push(format!("{}'s {name}", carrier.name));
                }
                let stats = &mut draft.carrier_mut(index).stats;
                stats.shift_remove(name);
                stats.shift_insert(place, new_name, figure.clone());
            }
        }
        for item in carrier.all_items() {
            for (name, figure) in &item.figures {
                let new_name = renamed(name, figure, sets, RuleSet::field);
                if let Some(new_name) = new_name.filter(|new| !item.figures.contains_key(new)) {
                    if new_name.ends_with(MARK) {
                        set_aside.push(format!("the {name} of {}", item.name));
                    }
                    rename_figure(draft, index, item.id, name, new_name)?;
                }
            }
        }
    }
    if !set_aside.is_empty() {
        let (game, names) = (&rules.set.name, listed(set_aside, "and"));
        draft.say(format!(
            "Set aside, since {game} cannot have them as they are: {names}."
        ));
    }
    Ok(())
}

/// The name that a figure should now be kept under, if that is another. One that the earlier rules
/// could not read either is a mistake, and stays in sight.
fn renamed(
    name: &str,
    figure: &Figure,
    [earlier, now]: [&RuleSet; 2],
    input: for<'a> fn(&'a RuleSet, &str) -> Option<&'a Input>,
) -> Option<String> {
    let is_mistake =
        |set, name| input(set, name).is_some_and(|input| input.read(figure, set).is_err());
    match name.strip_suffix(MARK) {
        Some(own_name) => (!is_mistake(now, own_name)).then(|| own_name.to_string()),
        None => {
            (is_mistake(now, name) && !is_mistake(earlier, name)).then(|| format!("{name}{MARK}"))
        }
    }
}

fn rename_figure(
    draft: &mut Draft,
    carrier: usize,
    id: Id,
    name: &str,
    new_name: String,
) -> Result<(), Refusal> {
    let figures = &mut draft.item_mut(ItemAt { carrier, id })?.figures;
    let figure = figures.remove(name);
    figures.extend(figure.map(|figure| (new_name, figure)));
    Ok(())
}
