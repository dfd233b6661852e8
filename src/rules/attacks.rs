//! An attack for each use of each equipped weapon, with all that goes into it.

use super::eval::{Load, boosts, magic};
use super::names;
use super::set::{Boost, Fact, Fault, Term};
use crate::model::{Dice, Handful, Id, Num};
use crate::text::same_name;

#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    pub weapon: Id,
    pub name: String,
    /// The name, and the use where it is not the weapon's usual one. No two attacks share one.
    pub label: String,
    pub grip: Grip,
    pub notes: Vec<String>,
    /// This is all that is added to the roll, unless a part is unknown or the rules have none.
    pub hit: Option<Num>,
    /// This is the game's target figure less `hit`, where it rolls against one.
    pub needs: Option<Num>,
    pub damage: Option<Dice>,
    /// These two are the parts of `damage` that do not come from its bonuses.
    pub own_dice: Option<Dice>,
    pub extra_dice: Option<Dice>,
    pub ammunition: Option<Ammunition>,
    pub hit_parts: Vec<Addend>,
    pub damage_parts: Vec<Addend>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// The weapon is held in as many hands as it needs.
    Held,
    BothHands,
    Thrown,
}

impl Grip {
    pub fn word(self) -> &'static str {
        match self {
            Self::Held => "melee",
            Self::BothHands => "two hands",
            Self::Thrown => "thrown",
        }
    }

    /// Tells the load's formulas how the weapon in that row is being used.
    pub fn take_up(self, load: &Load<'_>, weapon: usize) {
        let needs_both = self == Self::Held && load.rows[weapon].hands() == 2;
        load.note_fact(Fact::AsThrown, self == Self::Thrown);
        load.note_fact(Fact::InBothHands, self == Self::BothHands || needs_both);
    }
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

    /// What is added to the dice of its damage, unless a part of that is unknown.
    pub fn damage_bonus(&self) -> Result<Option<i64>, Fault> {
        Ok(sum(&self.damage_parts)?.map(Num::floor))
    }
}

pub fn attacks(load: &Load<'_>) -> Result<Vec<Attack>, Fault> {
    let mut attacks: Vec<Attack> = Vec::new();
    for index in 0..load.rows.len() {
        if !is_ready(load, index)? {
            continue;
        }
        for (place, grip) in grips(load, index)?.into_iter().enumerate() {
            let mut attack = attack(load, index, grip)?;
            let alike = attacks
                .iter()
                .filter(|one| one.name == attack.name && one.grip == grip);
            if let earlier @ 1.. = alike.count() {
                attack.label += &format!(" #{}", earlier + 1);
            }
            if place > 0 {
                attack.label += &format!(", {}", grip.word());
            }
            attacks.push(attack);
        }
    }
    Ok(attacks)
}

/// A weapon keeps its rows when the last of it has been thrown, so that those below do not shift.
fn is_ready(load: &Load<'_>, index: usize) -> Result<bool, Fault> {
    let row = &load.rows[index];
    if !row.item.equipped
        || row.parent.is_some()
        || row.count == 0
        || !load.is(index, names::WEAPON)?
    {
        return Ok(false);
    }
    let mut others = load.rows.iter();
    Ok(row.equipped
        || (row.dropped
            && load.is(index, names::THROWABLE)?
            && !others.any(|other| other.equipped && other.item.same_thing(row.item))))
}

/// The weapon's uses, with its usual one first.
fn grips(load: &Load<'_>, weapon: usize) -> Result<Vec<Grip>, Fault> {
    let mut grips = vec![Grip::Held];
    if load.is(weapon, names::VERSATILE)? {
        grips.push(Grip::BothHands);
    }
    if load.is(weapon, names::THROWABLE)? {
        if load.is(weapon, names::MISSILE)? {
            grips.clear();
        }
        let is_usual = load.is(weapon, names::THROWN_FIRST)?;
        grips.insert(if is_usual { 0 } else { grips.len() }, Grip::Thrown);
    }
    Ok(grips)
}

fn attack(load: &Load<'_>, weapon: usize, grip: Grip) -> Result<Attack, Fault> {
    grip.take_up(load, weapon);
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
    let mut hit_parts = match load.field(weapon, names::TO_HIT)?.number()? {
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
    let has_roll = !(hit_parts.is_empty() && page.to_hit.is_empty());
    if has_roll {
        hit_parts.extend(changes_to(load, names::HIT)?);
    }
    damage_parts.extend(changes_to(load, names::DAMAGE_BONUS)?);

    // Ammunition that has dice of its own decides the damage, unless the weapon's were typed.
    let mut dice = weapon_dice(load, weapon, grip)?;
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
    let (own_dice, extra_dice) = (dice, magic::dice(load, weapon, names::EXTRA_DAMAGE));
    if let Some(extra) = extra_dice {
        dice = dice.and_then(|own| own.joined(extra));
    }
    let hit = sum(&hit_parts)?.filter(|_| has_roll);
    let target = match page.attack_against {
        Some(id) => load.variable(id)?.number()?,
        None => None,
    };
    Ok(Attack {
        weapon: item.id,
        name: item.name.clone(),
        label: item.name.clone(),
        grip,
        notes: notes(load, weapon, hit)?,
        hit,
        needs: target
            .zip(hit)
            .map(|(target, hit)| target.minus(hit))
            .transpose()?,
        damage: dice
            .zip(sum(&damage_parts)?)
            .map(|(dice, more)| dice.added(more.floor())),
        own_dice,
        extra_dice,
        ammunition: match grip {
            Grip::Thrown if load.is(weapon, names::RETURNING)? => None,
            Grip::Thrown => Some(left_to_throw(load, weapon)),
            Grip::Held | Grip::BothHands => ammunition(load, &shoots, &stacks),
        },
        hit_parts,
        damage_parts,
    })
}

/// What gear and conditions add to every attack, through the variable of that name.
fn changes_to(load: &Load<'_>, name: &str) -> Result<Vec<Addend>, Fault> {
    let set = &load.rules.set;
    let Some(id) = set.variables.id(&set.built_in_variable(name)) else {
        return Ok(Vec::new());
    };
    let mut addends = Vec::new();
    for (reason, boost) in boosts::changes_to(load, id)? {
        if let Boost::Add { amount, .. } = boost {
            let amount = Some(amount);
            addends.push(Addend { reason, amount });
        }
    }
    Ok(addends)
}

fn notes(load: &Load<'_>, weapon: usize, hit: Option<Num>) -> Result<Vec<String>, Fault> {
    load.note_fact(Fact::Figure, hit);
    let evaluator = load.for_row(weapon);
    let mut notes = Vec::new();
    for (when, say) in &load.rules.set.fight.attack_notes {
        if evaluator.meets(when)? {
            notes.push(evaluator.say(say)?);
        }
    }
    notes.retain(|note| !note.is_empty());
    Ok(notes)
}

fn left_to_throw(load: &Load<'_>, weapon: usize) -> Ammunition {
    let item = load.rows[weapon].item;
    let rows = load.rows.iter();
    let at_hand = rows.filter(|row| row.is_carried() && row.item.same_thing(item));
    let mut stacks: Vec<_> = at_hand.collect();
    // The one that is equipped goes last, so that its row stays while any is left.
    stacks.sort_by_key(|row| row.equipped);
    Ammunition {
        name: item.name.clone(),
        next: stacks.first().map(|row| row.item.id),
        left: stacks.iter().map(|row| row.count).sum(),
        others: 0,
    }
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
    let sides = least.and_then(|sides| u16::try_from(sides.floor()).ok());
    let first = own.first();
    let Some(sides) = sides.filter(|&sides| first.count == 1 && first.sides < sides) else {
        return Ok(None);
    };
    let better = own.starting_with(Handful { sides, ..first });
    let label = &load.rules.set.fields[field].input.label;
    let part = Addend {
        reason: format!("{label}: {better} in place of {own}"),
        amount: Some(Num::ZERO),
    };
    Ok(Some((better, part)))
}

/// A game may change the dice for the wielder's size, or give a weapon more of them.
fn weapon_dice(load: &Load<'_>, weapon: usize, grip: Grip) -> Result<Option<Dice>, Fault> {
    let field = match load.rules.set.field(names::SIZED_DAMAGE) {
        Some(_) => names::SIZED_DAMAGE,
        None => names::DAMAGE,
    };
    let mut dice = magic::dice(load, weapon, field);
    if grip == Grip::BothHands {
        dice = magic::dice(load, weapon, names::TWO_HANDED_DAMAGE).or(dice);
    }
    if let Some(dice) = dice.as_mut().filter(|dice| dice.has_dice())
        && let Some(count) = load.field(weapon, names::DAMAGE_DICE)?.number()?
    {
        let first = dice.first();
        let count = first.count.max(count.floor().try_into().unwrap_or(0));
        *dice = dice.starting_with(Handful { count, ..first });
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
