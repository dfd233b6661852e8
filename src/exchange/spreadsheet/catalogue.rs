//! What items take from a catalogue, and how they keep it when they go to another party.
//!
//! An export lists the party's own entries under the gear. A party with no gear yet takes them
//! into its catalogue. In any other party they would change gear that is there already, so each
//! item gets as its own whatever it would otherwise lose.

use std::collections::HashSet;
use std::sync::Arc;

use crate::model::{CatalogueEntry, Figure, Item, Num, Party};
use crate::refusal::Refusal;
use crate::rules::{Rules, Shown, State, Value, names};
use crate::text::same_name;

/// The two catalogues that a sheet's items pass between.
pub struct Crossing {
    /// The rules as the sheet knows them.
    pub from: Arc<Rules>,
    /// The rules as they will be after the import.
    pub to: Arc<Rules>,
    /// What the party's catalogue gains.
    pub adopted: Vec<CatalogueEntry>,
    listed: Vec<CatalogueEntry>,
}

impl Crossing {
    /// `listed` are the entries that the sheet brings.
    pub fn new(state: &State, listed: Vec<CatalogueEntry>) -> Result<Self, Refusal> {
        let party = &state.party;
        let own = &party.gear.items;
        let has_gear = !party.unread.is_empty()
            || party
                .carriers
                .iter()
                .any(|carrier| !carrier.items.is_empty());
        let adopted = if has_gear {
            Vec::new()
        } else {
            not_named_in(&listed, own)
        };
        let from = with_catalogue(state, [not_named_in(own, &listed), listed.clone()].concat())?;
        let to = with_catalogue(state, [own.clone(), adopted.clone()].concat())?;
        Ok(Self {
            from,
            to,
            adopted,
            listed,
        })
    }

    /// Makes an item that was read under `from` the same thing under `to`.
    pub fn carry_over(&self, item: &mut Item) {
        let Some(theirs) = item.link().and_then(|link| self.from.catalogue.get(link)) else {
            return;
        };
        if !theirs.own {
            return;
        }
        let was_valued = usual(&self.from, item, names::VALUE).is_some();
        let is_coin = self.to.set.coinage.position(theirs.name()).is_some();
        if !is_coin && self.to.catalogue.get(theirs.name()).is_none() {
            item.like = self.known_likeness(theirs.name());
            item.custom = item.like.is_none();
        }
        let ours = item
            .link()
            .and_then(|link| self.to.catalogue.get(link))
            .map(|known| &known.entry);
        for tag in &theirs.entry.tags {
            if !item.tags.contains(tag) && ours.is_none_or(|ours| !ours.tags.contains(tag)) {
                item.tags.push(tag.clone());
            }
        }
        for (field, figure) in &theirs.entry.figures {
            let mut inherited = ours.and_then(|ours| ours.figures.get(field));
            if field == names::VALUE {
                if !was_valued || is_coin {
                    continue;
                }
                inherited = inherited.filter(|_| usual(&self.to, item, field).is_some());
            }
            if !inherited.is_some_and(|inherited| mean_the_same(&self.to, field, inherited, figure))
            {
                item.figures
                    .entry(field.clone())
                    .or_insert_with(|| figure.clone());
            }
        }
    }

    /// The nearest entry that a listed one is like, and that the party has.
    fn known_likeness<'a>(&'a self, mut name: &'a str) -> Option<String> {
        // An entry can only be like one that stands before it.
        for entry in self.listed.iter().rev() {
            if same_name(&entry.name, name)
                && let Some(like) = &entry.like
            {
                if let Some(known) = self.to.catalogue.get(like) {
                    return Some(known.name().to_string());
                }
                name = like;
            }
        }
        None
    }
}

fn not_named_in(entries: &[CatalogueEntry], others: &[CatalogueEntry]) -> Vec<CatalogueEntry> {
    let taken: HashSet<String> = others
        .iter()
        .map(|other| other.name.to_lowercase())
        .collect();
    entries
        .iter()
        .filter(|entry| !taken.contains(&entry.name.to_lowercase()))
        .cloned()
        .collect()
}

fn with_catalogue(state: &State, entries: Vec<CatalogueEntry>) -> Result<Arc<Rules>, Refusal> {
    let mut party: Party = state.party.clone();
    Arc::make_mut(&mut party.gear).items = entries;
    Ok(Rules::of(&party, Some(&state.rules))?)
}

fn mean_the_same(rules: &Rules, field: &str, one: &Figure, other: &Figure) -> bool {
    let Some(input) = rules.set.field(field) else {
        return one == other;
    };
    input.read(one, &rules.set) == input.read(other, &rules.set)
}

/// The party's own entries that these items take anything from.
pub fn entries_behind<'a>(
    party: &'a Party,
    items: impl Iterator<Item = &'a Item>,
) -> Vec<&'a CatalogueEntry> {
    let mut wanted: HashSet<String> = items
        .filter_map(Item::link)
        .map(str::to_lowercase)
        .collect();
    let mut entries = Vec::new();
    for entry in party.gear.items.iter().rev() {
        if wanted.contains(&entry.name.to_lowercase()) {
            wanted.extend(entry.like.as_deref().map(str::to_lowercase));
            entries.push(entry);
        }
    }
    entries.reverse();
    entries
}

/// The fields that are amounts for each piece, with the value last. An export fills them in from the
/// catalogue, so that a spreadsheet can add them up.
pub fn amount_fields(rules: &Rules) -> Vec<&str> {
    let mut fields: Vec<&str> = rules
        .set
        .fields_shown(Shown::Column)
        .map(|field| field.name.as_str())
        .collect();
    fields.sort_by_key(|field| *field == names::VALUE);
    fields
}

/// Whether an item has a figure of its own that only repeats the catalogue's.
pub fn repeats_usual(rules: &Rules, item: &Item, field: &str) -> bool {
    let (Some(own), Some(input)) = (item.figures.get(field), rules.set.field(field)) else {
        return false;
    };
    usual(rules, item, field)
        .is_some_and(|usual| input.read(own, &rules.set) == Ok(Value::Number(usual)))
}

/// Takes such a figure away, so that the item goes on following the catalogue, and a coin stays money.
pub fn forget_if_usual(rules: &Rules, item: &mut Item, field: &str) {
    if repeats_usual(rules, item, field) {
        item.figures.remove(field);
    }
}

/// The number that an item would take from its catalogue entry, if it had none of its own.
pub fn usual(rules: &Rules, item: &Item, field: &str) -> Option<Num> {
    let link = item.link()?;
    if field != names::VALUE {
        let figure = rules.catalogue.get(link)?.entry.figures.get(field)?;
        return rules
            .set
            .field(field)?
            .read(figure, &rules.set)
            .ok()?
            .number()
            .ok()?;
    }
    let is_priced = rules
        .catalogue
        .get(link)
        .is_some_and(|known| known.entry.figures.contains_key(field));
    if !is_priced && rules.set.coinage.position(link).is_none() {
        return None;
    }
    // Whether an item sells at its entry's price is for the rules to say.
    let mut unvalued = item.clone();
    unvalued.figures.remove(field);
    rules.describe(&unvalued, |load| load.worth(0)).ok()?
}
