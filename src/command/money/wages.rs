//! Wages: what is owed runs up by the day or the mile, until the payroll.

use super::{accounts, purse};
use crate::command::draft::Draft;
use crate::limits;
use crate::model::{Figure, Num};
use crate::parse::{Spot, Target};
use crate::refusal::Refusal;
use crate::rules::{Vitality, Wage, names};
use crate::text::listed;

const REASON: &str = "wages";

/// Adds daily wages. Carriers that are away earn them too, as when they guard the camp.
pub fn accrue_for_days(draft: &mut Draft, days: u64) -> Result<(), Refusal> {
    for carrier in 0..draft.party.carriers.len() {
        if let Some(Wage::Daily(rate)) = wage_of(draft, carrier) {
            owe_more(draft, carrier, rate.times(days.into())?)?;
        }
    }
    Ok(())
}

pub fn accrue_for_miles(draft: &mut Draft, miles: Num) -> Result<(), Refusal> {
    for carrier in draft.present() {
        if let Some(Wage::ByTheMile(rate)) = wage_of(draft, carrier) {
            owe_more(draft, carrier, rate.times(miles)?)?;
        }
    }
    Ok(())
}

fn wage_of(draft: &Draft, carrier: usize) -> Option<Wage> {
    let typed = draft.carrier(carrier).stats.get(names::WAGE)?;
    let wage = Wage::read(&typed.to_string(), &draft.rules.set.coinage)?;
    (draft.vitality(carrier) != Vitality::Dead && !draft.is_outsider(carrier)).then_some(wage)
}

fn owe_more(draft: &mut Draft, carrier: usize, more: Num) -> Result<(), Refusal> {
    if more.is_zero() {
        return Ok(());
    }
    // The sum is capped at what the stat holds, since time must pass whatever is owed.
    let most = Num::whole(limits::FIGURE);
    let sum = draft.load(carrier).owed()?.plus(more);
    let owed = sum.map_or(most, |owed| owed.min(most));
    let written = format!("{} {}", owed.exact(), draft.rules.set.coinage.main().name);
    let stats = &mut draft.carrier_mut(carrier).stats;
    if owed.is_zero() {
        stats.shift_remove(names::OWED);
    } else {
        stats.insert(names::OWED.to_string(), Figure::Text(written));
    }
    Ok(())
}

/// Pays everyone present. What is less than the smallest coin stays owed.
pub fn payroll(draft: &mut Draft, from: Option<&Target>) -> Result<(), Refusal> {
    let rules = draft.rules.clone();
    let coinage = &rules.set.coinage;
    let mut debts = Vec::new();
    for carrier in 0..draft.party.carriers.len() {
        let smallest = coinage.to_smallest(draft.load(carrier).owed()?)?.floor();
        if smallest > 0 && !draft.is_outsider(carrier) && draft.vitality(carrier) != Vitality::Dead
        {
            debts.push((carrier, smallest.unsigned_abs()));
        }
    }
    let payer = match from {
        Some(from) => accounts::find_purse(draft, from)?,
        None => Spot::on(richest_employer(draft)?),
    };
    debts.retain(|(carrier, _)| *carrier != accounts::holder(draft, payer));
    if debts.is_empty() {
        return Err(Refusal::new(
            "Nobody is owed anything. A `wage` runs up as the days pass.",
        ));
    }

    let total = debts
        .iter()
        .map(|(_, debt)| *debt)
        .fold(0, u64::saturating_add);
    let price = coinage.change(total);
    let mut settlement = purse::spend(draft, payer, &price, Some(REASON))?;
    let mut paid = Vec::new();
    for (carrier, debt) in debts {
        let coins = coinage.change(debt);
        let brought_home = settlement.brought_home.split_off(debt);
        purse::give(draft, carrier, purse::minted(coinage, &coins, brought_home))?;
        purse::credit(draft, carrier, &coins)?;
        owe_more(draft, carrier, coinage.to_value(debt)?.negated())?;
        paid.push(format!("{} {}", draft.name(carrier), coinage.list(&coins)));
    }
    draft.say(format!(
        "{} paid {} in wages{}: {}.",
        accounts::describe(draft, payer),
        coinage.list(&price),
        settlement.clause,
        listed(paid, "and")
    ));
    draft.focus = None;
    Ok(())
}

fn richest_employer(draft: &Draft) -> Result<usize, Refusal> {
    let mut employers = draft.present();
    employers.retain(|&one| !draft.carrier(one).stats.contains_key(names::WAGE));
    let coinage = &draft.rules.set.coinage;
    let richest = employers
        .into_iter()
        .max_by_key(|&one| coinage.worth_of(&draft.load(one).spendable()));
    richest.ok_or_else(|| Refusal::new("Everyone here has a wage. Name who pays."))
}
