//! Finds the counter or the spell that a path such as `Ada/Luck` names.

use super::counters::CounterAt;
use super::spells::SpellAt;
use crate::command::draft::Draft;
use crate::model::Item;
use crate::parse::Target;
use crate::refusal::{Cause, Refusal};
use crate::rules;
use crate::text::{listed, name_key};

#[derive(Clone)]
pub enum Spendable {
    Counter(CounterAt),
    Spell(SpellAt),
}

impl Spendable {
    pub fn carrier(&self) -> usize {
        match self {
            Self::Counter(at) => at.carrier,
            Self::Spell(at) => at.carrier,
        }
    }
}

/// A whole name wins over any item, and the start of a name, or of a word in it, loses to one.
pub fn find(draft: &Draft, path: &Target) -> Result<Option<Spendable>, Refusal> {
    let Some((carrier, typed)) = path.carrier_and_name(&draft.party) else {
        return Ok(None);
    };
    let mut all = Vec::new();
    // A fault in the rules' counters must not keep anyone from their gear.
    for counter in rules::counters(&draft.load(carrier)).unwrap_or_default() {
        let name = counter.name.clone();
        all.push((name, Spendable::Counter(CounterAt { carrier, counter })));
    }
    for (place, spell) in draft.carrier(carrier).spells.iter().enumerate() {
        let at = SpellAt { carrier, place };
        all.push((spell.name.clone(), Spendable::Spell(at)));
    }
    let wanted = name_key(&typed);
    if let Some((_, whole)) = all.iter().find(|(name, _)| name_key(name) == wanted) {
        return Ok(Some(whole.clone()));
    }
    let is_begun = |name: &String| name_key(name).starts_with(&wanted);
    match all.iter().any(|(name, _)| is_begun(name)) {
        true => all.retain(|(name, _)| is_begun(name)),
        false => all.retain(|(name, _)| name_key(name).contains(&format!(" {wanted}"))),
    }
    let items = path.matches(&draft.party, &draft.rules);
    // An item that has it only as a later word of its name does not.
    let has_it_later = |item: &&Item| name_key(&item.name).contains(&format!(" {wanted}"));
    if items.is_some_and(|(_, items)| !items.iter().all(has_it_later)) {
        return Ok(None);
    }
    if all.len() > 1 {
        let names = listed(all.iter().map(|(name, _)| name), "or");
        let message = format!("`{typed}` could be {names}. Give more of the name.");
        return Err(Refusal::because(Cause::Ambiguous, message));
    }
    Ok(all.pop().map(|(_, only)| only))
}
