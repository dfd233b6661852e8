//! Upkeep: what it costs to live in town. It is paid from one's own coins, then from one's
//! accounts, and the rest is owed until a later midnight in town.

use super::{accounts, purse};
use crate::command::draft::Draft;
use crate::limits;
use crate::model::{Figure, Num};
use crate::parse::Spot;
use crate::refusal::Refusal;
use crate::rules::{Vitality, Wage, is_account_of, names};
use crate::text::listed;

const REASON: &str = "upkeep";

/// Charges everyone present for that many midnights in town, and for what they owe already.
pub fn charge(draft: &mut Draft, days: u64) -> Result<(), Refusal> {
    let mut clauses = Vec::new();
    for carrier in draft.present() {
        let stats = &draft.carrier(carrier).stats;
        let has_upkeep =
            stats.contains_key(names::UPKEEP) || stats.contains_key(names::UPKEEP_OWED);
        if has_upkeep && draft.vitality(carrier) != Vitality::Dead {
            clauses.extend(charge_one(draft, carrier, days)?);
        }
    }
    if !clauses.is_empty() {
        draft.say(format!("Upkeep: {}.", clauses.join("; ")));
    }
    Ok(())
}

/// Returns what was paid and what is owed, in words.
fn charge_one(draft: &mut Draft, carrier: usize, days: u64) -> Result<Vec<String>, Refusal> {
    let rules = draft.rules.clone();
    let coinage = &rules.set.coinage;
    let name = draft.name(carrier);
    let mut clauses = Vec::new();
    let typed = draft.carrier(carrier).stats.get(names::UPKEEP);
    let rate = match typed.and_then(|typed| Wage::read(&typed.to_string(), coinage)) {
        Some(Wage::Daily(rate)) => rate,
        Some(Wage::ByTheMile(_)) => {
            clauses.push(format!(
                "{name}'s is by the mile, so it costs nothing in town"
            ));
            Num::ZERO
        }
        None => Num::ZERO,
    };
    // The sum is capped at what the stat holds, since time must pass whatever is owed.
    let most = Num::whole(limits::FIGURE);
    let owed = draft.load(carrier).upkeep_owed()?;
    let due = rate.times(days.into()).and_then(|more| owed.plus(more));
    let mut due = due.map_or(most, |due| due.min(most));

    let mut payments = Vec::new();
    for purse in purses_of(draft, carrier) {
        let whole_coins = coinage.to_smallest(due)?.floor().max(0).unsigned_abs();
        let amount = whole_coins.min(purse::own_worth(draft, purse));
        if amount == 0 {
            continue;
        }
        let coins = coinage.change(amount);
        purse::spend(draft, purse, &coins, Some(REASON))?;
        due = due.minus(coinage.to_value(amount)?)?;
        payments.push(match purse.item {
            Some(_) => format!(
                "{} from {}",
                coinage.list(&coins),
                accounts::describe(draft, purse)
            ),
            None => coinage.list(&coins),
        });
    }
    if !payments.is_empty() {
        clauses.push(format!("{name} paid {}", listed(payments, "and")));
    }
    if coinage.to_smallest(due)? >= Num::ONE {
        clauses.push(format!("{name} owes {}", coinage.show(due)));
    }

    let stats = &mut draft.carrier_mut(carrier).stats;
    if due.is_zero() {
        stats.shift_remove(names::UPKEEP_OWED);
    } else {
        let written = format!("{} {}", due.exact(), coinage.main().name);
        stats.insert(names::UPKEEP_OWED.to_string(), Figure::Text(written));
    }
    // The cursor stays where it is, and does not follow the change.
    draft.focus = None;
    Ok(clauses)
}

/// The carrier's own purse, and then its accounts in the party's stashes.
fn purses_of(draft: &Draft, holder: usize) -> Vec<Spot> {
    let name = draft.name(holder);
    let mut purses = vec![Spot::on(holder)];
    for (carrier, stash) in draft.party.carriers.iter().enumerate() {
        if draft.is_stash(carrier) && !stash.hidden && !draft.is_outsider(carrier) {
            let accounts = stash.all_items().filter(|item| is_account_of(item, &name));
            purses.extend(accounts.map(|account| Spot {
                carrier,
                item: Some(account.id),
            }));
        }
    }
    purses
}
