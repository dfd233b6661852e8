//! An item's charges, and its bond with its bearer.

use crate::command::count::Count;
use crate::command::draft::{Draft, ItemAt};
use crate::model::{Figure, Id, Item};
use crate::notation::charges_in;
use crate::refusal::{Cause, Refusal};
use crate::rules::{self, Charges, names};
use crate::text::counted;

/// Spends charges. An item with none left stays, unless it is consumable.
pub fn spend(draft: &mut Draft, at: ItemAt, charges: Charges, count: Count) -> Result<(), Refusal> {
    let who = draft.name(at.carrier);
    let spent = count.at_least_one()?.unwrap_or(1);
    if draft.ask(at, |load, row| Ok(load.uses(row)))?.is_some() {
        return spend_uses(draft, &[at], spent);
    }
    let Some(left) = charges.left.checked_sub(spent) else {
        let has = match charges.left {
            0 => "no charge".to_string(),
            left => format!("only {}", counted(left, "charge")),
        };
        return Err(Refusal::because(
            Cause::NotEnough,
            format!("{who}'s {} has {has} left.", draft.item(at)?.name),
        ));
    };
    let at = draft.separate(at, 1)?;
    store(draft, at, Charges { left, ..charges })?;
    let name = &draft.item(at)?.name;
    draft.say(format!(
        "{who} spent {} of {name}; {left} left.",
        counted(spent, "charge")
    ));
    let is_idle = draft.ask(at, |load, row| {
        let needs_bond = load.field(row, names::ATTUNEMENT)?.is_true();
        Ok(needs_bond && !load.field(row, names::ATTUNED)?.is_true())
    })?;
    if is_idle {
        draft.say("It needs attuning, and is not `attuned`.");
    }
    draft.focus = Some(at.id);
    Ok(())
}

/// Takes uses from each of these rows in turn. They are all one thing, and on one carrier.
pub fn spend_uses(draft: &mut Draft, rows: &[ItemAt], spent: u64) -> Result<(), Refusal> {
    let first = *rows.first().ok_or_else(Refusal::item_gone)?;
    let (who, name) = (draft.name(first.carrier), draft.item(first)?.name.clone());
    let mut wanted = spent;
    for &at in rows {
        let taken = wanted.min(draft.ask(at, |load, row| Ok(load.servings(row)))?);
        if taken > 0 {
            draft.focus = take_uses(draft, at, taken)?;
            wanted -= taken;
        }
    }
    if wanted > 0 {
        let had = counted(spent - wanted, "use");
        return Err(Refusal::because(
            Cause::NotEnough,
            format!("{who}'s {name} has only {had} left."),
        ));
    }
    let load = draft.load(first.carrier);
    let alike = (0..load.rows.len()).filter(|&row| load.rows[row].item.name == name);
    let left = counted(alike.map(|row| load.servings(row)).sum::<u64>(), "use");
    let spent = counted(spent, "use");
    draft.say(format!("{who} spent {spent} of {name}; {left} left."));
    Ok(())
}

/// Takes no more uses than a consumable stack has, a piece at a time. The last of its name stays at
/// zero, to be restocked. Returns the row that is left of it, if any.
pub fn take_uses(draft: &mut Draft, at: ItemAt, uses: u64) -> Result<Option<Id>, Refusal> {
    let charges = draft.ask(at, |load, row| Ok(rules::charges(load, row)))?;
    let Some(charges) = charges.filter(|charges| charges.left > 0) else {
        return Ok(Some(at.id));
    };
    let (finished, begun) = (uses / charges.left, uses % charges.left);
    let item = draft.item_mut(at)?;
    item.count = item.count.saturating_sub(finished);
    let (name, is_gone) = (item.name.clone(), item.count == 0);
    if finished > 0 {
        draft.carrier_mut(at.carrier).ledger.use_up(&name, finished);
    }
    if !is_gone {
        if begun == 0 {
            return Ok(Some(at.id));
        }
        let at = draft.separate(at, 1)?;
        let left = charges.left - begun;
        store(draft, at, Charges { left, ..charges })?;
        return Ok(Some(at.id));
    }
    let is_another = |other: &Item| other.id != at.id && other.name == name;
    if draft.carrier(at.carrier).all_items().any(is_another) {
        draft.take(at, 0)?;
        return Ok(None);
    }
    let item = draft.item_mut(at)?;
    item.equipped = false;
    if !item.custom {
        item.figures.remove(names::CHARGES);
    }
    Ok(Some(at.id))
}

/// Charges that stood in the name become figures, so that the name cannot go stale.
fn store(draft: &mut Draft, at: ItemAt, charges: Charges) -> Result<(), Refusal> {
    let rules = draft.rules.clone();
    let item = draft.item_mut(at)?;
    if let Some(named) = charges_in(&item.name) {
        let name = named.name.to_string();
        if let Some(entry) = rules.entry_of(item) {
            item.like = Some(entry.name().to_string()).filter(|like| *like != name);
            item.custom = false;
        }
        item.name = name;
    }
    item.figures.insert(
        names::CHARGES.to_string(),
        Figure::Number(charges.left.into()),
    );
    let implied = rules.describe(item, |load| rules::charges(load, 0));
    if implied != Some(charges) && rules.set.field(names::MAX_CHARGES).is_some() {
        item.figures.insert(
            names::MAX_CHARGES.to_string(),
            Figure::Number(charges.most.into()),
        );
    }
    Ok(())
}

/// Recharges a carrier's items for `dawns` dawns, and describes each one that regained any.
pub fn regain(draft: &mut Draft, carrier: usize, dawns: u64) -> Result<Vec<String>, Refusal> {
    let load = draft.load(carrier);
    let mut spent = Vec::new();
    for (index, row) in load.rows.iter().enumerate() {
        if let Some(dice) = rules::dice(&load, index, names::RECHARGE)
            && let Some(charges) = rules::charges(&load, index)
            && charges.left < charges.most
        {
            spent.push((row.item.id, charges, dice));
        }
    }
    let mut regained = Vec::new();
    for (id, charges, dice) in spent {
        let mut left = charges.left;
        let mut shown = String::new();
        for _ in 0..dawns {
            if left < charges.most {
                let roll = draft.luck.roll(dice);
                left = charges.most.min(left.saturating_add_signed(roll.total));
                shown = if dawns == 1 {
                    roll.shown
                } else {
                    String::new()
                };
            }
        }
        let at = ItemAt { carrier, id };
        store(draft, at, Charges { left, ..charges })?;
        regained.push(format!(
            "{} {} → {left}{shown}",
            draft.item(at)?.name,
            charges.left
        ));
    }
    Ok(regained)
}

/// Ends the attunement of gear that changes hands.
pub fn end_attunement(item: &mut Item) {
    item.figures.remove(names::ATTUNED);
    for inner in &mut item.contents {
        end_attunement(inner);
    }
}
