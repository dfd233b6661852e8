//! An attack for each equipped weapon, with all that goes into it.

use super::eval::{Load, magic};
use super::names;
use super::set::{Fault, Term};
use crate::model::{Dice, Id, Num};
use crate::text::same_name;

#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    pub weapon: Id,
    pub name: String,
    /// This is all that is added to the roll, unless a part is unknown or the rules have none.
    pub hit: Option<Num>,
    /// This is the game's target figure less `hit`, where it rolls against one.
    pub needs: Option<Num>,
    pub damage: Option<Dice>,
    pub ammunition: Option<Ammunition>,
    pub hit_parts: Vec<Addend>,
    pub damage_parts: Vec<Addend>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Addend {
    pub reason: String,
    pub amount: Option<Num>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ammunition {
    /// This names the stack that is shot next, or else what the weapon takes.
    pub name: String,
    pub next: Option<Id>,
    /// This many are left in all the stacks that suit the weapon.
    pub left: u64,
    /// This many of those that are left have another name.
    pub others: u64,
}

impl Attack {
    /// In a game that leaves the bonus to be typed, there is no roll until it is.
    pub fn has_roll(&self) -> bool {
        self.hit.is_some() || !self.hit_parts.is_empty()
    }
}

pub fn attacks(load: &Load<'_>) -> Result<Vec<Attack>, Fault> {
    let mut attacks = Vec::new();
    for (index, row) in load.rows.iter().enumerate() {
        if row.equipped && row.count > 0 && load.is(index, names::WEAPON)? {
            attacks.push(attack(load, index)?);
        }
    }
    Ok(attacks)
}

fn attack(load: &Load<'_>, weapon: usize) -> Result<Attack, Fault> {
    let page = &load.rules.set.page;
    let item = load.rows[weapon].item;
    let shoots = load.field(weapon, names::SHOOTS)?.to_string();
    let stacks = suiting(load, &shoots)?;
    let next = stacks.first().copied();

    let mut magic = Vec::new();
    let working = Some(weapon).filter(|&row| magic::is_working(load, row));
    for row in working.into_iter().chain(next) {
        if let Some(plus) = load.field(row, names::PLUS)?.number()? {
            magic.push(Addend {
                reason: load.rows[row].item.name.clone(),
                amount: Some(plus),
            });
        }
    }
    if load.value(names::BEST_PLUS_ONLY)?.is_true() {
        magic = Vec::from_iter(magic.into_iter().max_by_key(|plus| plus.amount));
    }
    let hit_parts = match load.field(weapon, names::TO_HIT)?.number()? {
        Some(typed) => vec![Addend {
            reason: "Typed".to_string(),
            amount: Some(typed),
        }],
        None if page.to_hit.is_empty() => Vec::new(),
        None => [addends(load, weapon, &page.to_hit)?, magic.clone()].concat(),
    };
    if load.value(names::PLUS_ONLY_HITS)?.is_true() {
        magic.clear();
    }
    let mut damage_parts = [addends(load, weapon, &page.to_damage)?, magic].concat();

    // Ammunition that has dice of its own decides the damage, unless the weapon's were typed.
    let mut dice = weapon_dice(load, weapon)?;
    if let Some(next) = next
        && !item.figures.contains_key(names::DAMAGE)
    {
        dice = magic::dice(load, next, names::DAMAGE).or(dice);
    }
    if let Some(own) = dice
        && let Some((better, part)) = raised_die(load, weapon, own)?
    {
        dice = Some(better);
        damage_parts.insert(0, part);
    }
    let has_roll = !(hit_parts.is_empty() && page.to_hit.is_empty());
    let hit = sum(&hit_parts)?.filter(|_| has_roll);
    let target = match page.attack_against {
        Some(id) => load.variable(id)?.number()?,
        None => None,
    };
    Ok(Attack {
        weapon: item.id,
        name: item.name.clone(),
        hit,
        needs: target
            .zip(hit)
            .map(|(target, hit)| target.minus(hit))
            .transpose()?,
        damage: dice
            .zip(sum(&damage_parts)?)
            .map(|(dice, more)| dice.added(more.floor())),
        ammunition: ammunition(load, &shoots, &stacks),
        hit_parts,
        damage_parts,
    })
}

/// Returns what [`names::LEAST_DIE`] makes of a weapon's dice, if that is better, and the line that
/// says so.
fn raised_die(load: &Load<'_>, weapon: usize, own: Dice) -> Result<Option<(Dice, Addend)>, Fault> {
    let Some(field) = load
        .rules
        .set
        .fields
        .id(&load.rules.set.built_in_item_name(names::LEAST_DIE))
    else {
        return Ok(None);
    };
    let least = load.field_value(field, weapon)?.number()?;
    let sides = least.and_then(|sides| u32::try_from(sides.floor()).ok());
    let Some(sides) = sides.filter(|&sides| own.count == 1 && own.sides < sides) else {
        return Ok(None);
    };
    let better = own.with_sides(sides);
    let label = &load.rules.set.fields[field].input.label;
    let part = Addend {
        reason: format!("{label}: {better} in place of {own}"),
        amount: Some(Num::ZERO),
    };
    Ok(Some((better, part)))
}

/// A game may change the dice for the wielder's size, or give a weapon more of them.
fn weapon_dice(load: &Load<'_>, weapon: usize) -> Result<Option<Dice>, Fault> {
    let field = match load.rules.set.field(names::SIZED_DAMAGE) {
        Some(_) => names::SIZED_DAMAGE,
        None => names::DAMAGE,
    };
    let mut dice = magic::dice(load, weapon, field);
    if let Some(dice) = dice.as_mut().filter(|dice| dice.count > 0)
        && let Some(count) = load.field(weapon, names::DAMAGE_DICE)?.number()?
    {
        dice.count = dice.count.max(count.floor().try_into().unwrap_or(0));
    }
    Ok(dice)
}

/// Terms that add nothing are left out.
fn addends<'a>(load: &Load<'a>, weapon: usize, terms: &'a [Term]) -> Result<Vec<Addend>, Fault> {
    let evaluator = load.for_row(weapon);
    let mut addends = Vec::new();
    for term in terms {
        if evaluator.meets(&term.when)? {
            let amount = evaluator.number(&term.amount)?;
            if amount != Some(Num::ZERO) {
                addends.push(Addend {
                    reason: evaluator.say(&term.say)?,
                    amount,
                });
            }
        }
    }
    Ok(addends)
}

fn sum(addends: &[Addend]) -> Result<Option<Num>, Fault> {
    let amounts: Option<Vec<Num>> = addends.iter().map(|addend| addend.amount).collect();
    Ok(amounts.map(Num::total).transpose()?)
}

/// Returns the carried stacks that `shoots` names, by name or tag. What is equipped comes first,
/// and then what is plain, so that nothing precious is shot by chance.
fn suiting(load: &Load<'_>, shoots: &str) -> Result<Vec<usize>, Fault> {
    let mut stacks = Vec::new();
    for wanted in shoots
        .split(',')
        .map(str::trim)
        .filter(|wanted| !wanted.is_empty())
    {
        for (index, row) in load.rows.iter().enumerate() {
            if row.is_carried()
                && !stacks.contains(&index)
                && (same_name(row.catalogue_name(), wanted) || load.is(index, wanted)?)
            {
                stacks.push(index);
            }
        }
    }
    stacks.sort_by_cached_key(|&stack| {
        let worth = load.worth(stack).ok().flatten();
        (!load.rows[stack].equipped, worth.is_none(), worth)
    });
    Ok(stacks)
}

fn ammunition(load: &Load<'_>, shoots: &str, stacks: &[usize]) -> Option<Ammunition> {
    let wanted = shoots
        .split(',')
        .next()
        .filter(|wanted| !wanted.is_empty())?;
    let next = stacks.first().map(|&stack| load.rows[stack].item);
    let name = next.map_or(wanted, |item| &item.name);
    let rows = stacks.iter().map(|&stack| &load.rows[stack]);
    let others = rows.clone().filter(|row| row.item.name != name);
    Some(Ammunition {
        name: name.to_string(),
        others: others.map(|row| row.count).sum(),
        next: next.map(|item| item.id),
        left: rows.map(|row| row.count).sum(),
    })
}
