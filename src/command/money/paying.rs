//! Paying: to the world, to someone, or into an account.

use super::{accounts, purse};
use crate::command::draft::Draft;
use crate::command::treasure::loot;
use crate::parse::{Spot, Target, clean_name};
use crate::refusal::Refusal;
use crate::rules::Group;

/// Several payers each pay the amount, or with `is_split` their part of it.
pub fn pay(
    draft: &mut Draft,
    who: &Target,
    amount: &str,
    is_split: bool,
    to: Option<&Target>,
    note: Option<&str>,
) -> Result<(), Refusal> {
    let note = note.filter(|note| !note.trim().is_empty());
    let reason = note.map(clean_name).transpose()?;
    let payers = match who.several(&draft.party, &draft.rules)? {
        Some(carriers) => carriers.into_iter().map(Spot::on).collect(),
        None => vec![accounts::find_purse(draft, who)?],
    };
    let mut payee = None;
    if let Some(to) = to {
        accounts::find_or_open(draft, to)?;
        payee = Some(accounts::find_purse(draft, to)?);
    }
    let rules = draft.rules.clone();
    let coinage = &rules.set.coinage;
    let asked = purse::coins_for(coinage, amount)?;
    if payers.iter().any(|payer| payee == Some(*payer)) || asked.iter().all(|count| *count == 0) {
        return Err(Refusal::new(
            "That would change nothing. Give an amount above 0, and someone else to pay.",
        ));
    }
    let (total, heads) = (coinage.worth_of(&asked), payers.len() as u64);
    let divides_evenly = asked.iter().all(|count| count % heads == 0);
    for (place, payer) in (0..).zip(payers) {
        let part = if !is_split {
            asked.clone()
        } else if divides_evenly {
            asked.iter().map(|count| count / heads).collect()
        } else {
            // The first to be named pay the odd coins.
            coinage.change(total / heads + u64::from(place < total % heads))
        };
        if coinage.worth_of(&part) > 0 {
            pay_one(draft, payer, &part, payee, reason.as_deref())?;
        }
    }
    // The cursor stays where it is, and does not follow the coins.
    draft.focus = None;
    Ok(())
}

fn pay_one(
    draft: &mut Draft,
    payer: Spot,
    asked: &[u64],
    payee: Option<Spot>,
    reason: Option<&str>,
) -> Result<(), Refusal> {
    let rules = draft.rules.clone();
    let coinage = &rules.set.coinage;
    let value = purse::value_of(coinage, asked)?;
    let spender = accounts::holder(draft, payer);
    let receiver = payee.map(|payee| accounts::holder(draft, payee));
    let is_put_by =
        payee.is_some_and(|to| draft.is_stash(to.carrier) && !draft.is_outsider(to.carrier));
    // Money that is put by, or drawn from one's own account, is neither spent nor received. What
    // goes into another's account is a payment to them.
    let is_gift = payee.is_some_and(|to| to.item.is_some())
        && receiver != Some(spender)
        && draft.group(spender) == Group::Party;
    let is_transfer = (is_put_by && !is_gift) || receiver == Some(spender);
    // Whoever is paid by a foe or from a hoard has found the coins.
    let finder = receiver.filter(|_| draft.is_outsider(spender));
    let settlement = if is_transfer || finder.is_some() {
        purse::hand_over(draft, payer, asked, finder.unwrap_or(spender))?
    } else {
        purse::spend(draft, payer, asked, reason)?
    };
    let name = accounts::describe(draft, payer);
    let reason = reason.map_or(String::new(), |reason| format!(" for {reason}"));
    draft.say(format!(
        "{name} paid {}{reason}{}.",
        coinage.list(asked),
        settlement.clause
    ));

    let (Some(payee), Some(receiver)) = (payee, receiver) else {
        return Ok(());
    };
    let mut brought_home = settlement.brought_home;
    if draft.is_home(payee.carrier) {
        loot::book_home(draft, payee.carrier, coinage.to_value(settlement.new_loot)?)?;
        brought_home.0 += settlement.new_loot;
    }
    let stacks = purse::minted(coinage, &settlement.handed, brought_home);
    let received = purse::give_at(draft, payee, stacks)?;
    if payee.item.is_some() {
        purse::book_banked(draft, receiver, value)?;
        if is_gift {
            purse::credit(draft, receiver, asked)?;
        }
    } else if is_put_by && !draft.is_stash(payer.carrier) && !draft.is_outsider(spender) {
        purse::book_banked(draft, spender, value)?;
    } else if !is_transfer {
        purse::credit(draft, receiver, asked)?;
    }
    let received = if payee.item.is_some() || draft.is_outsider(payee.carrier) {
        coinage.list(&settlement.handed)
    } else {
        received
    };
    draft.say(format!(
        "{} received {received}.",
        accounts::describe(draft, payee)
    ));
    Ok(())
}
