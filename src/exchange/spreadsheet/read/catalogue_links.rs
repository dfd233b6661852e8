//! How items keep what they take from a catalogue when they go to another party.
//!
//! An export lists the party's own entries under the gear. A party with no gear yet takes them
//! into its catalogue. In any other party they would change gear that is there already, so each
//! item gets as its own whatever it would otherwise lose.

use std::collections::HashSet;
use std::sync::Arc;

use super::grid::Grid;
use crate::exchange::defaults::usual_amount;
use crate::exchange::spreadsheet::dialect::columns::Meaning;
use crate::exchange::spreadsheet::dialect::records;
use crate::model::{CatalogueEntry, Figure, Item, Party};
use crate::refusal::Refusal;
use crate::rules::{Rules, names};
use crate::state::State;
use crate::text::same_name;

/// The two catalogues that a sheet's items pass between.
pub struct CatalogueLinks {
    /// The rules as the sheet knows them.
    pub from: Arc<Rules>,
    /// The rules as they will be after the import.
    pub to: Arc<Rules>,
    /// What the party's catalogue gains.
    pub adopted: Vec<CatalogueEntry>,
    /// The entries that the sheet brings.
    listed: Vec<CatalogueEntry>,
}

impl CatalogueLinks {
    /// `listed` are the entries that the file brings.
    pub fn new(state: &State, listed: Vec<CatalogueEntry>) -> Result<Self, Refusal> {
        let party = &state.party;
        let own = &party.gear.items;
        let carries_gear = party
            .carriers
            .iter()
            .any(|carrier| !carrier.items.is_empty());
        // A file that could not be read may have gear in it.
        let has_gear = carries_gear || !party.unread.is_empty();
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
        let was_valued = usual_amount(&self.from, item, names::VALUE).is_some();
        let is_coin = self.to.set.coinage.position(theirs.name()).is_some();
        if !is_coin && self.to.catalogue.get(theirs.name()).is_none() {
            item.like = self.known_likeness(theirs.name());
            item.custom = item.like.is_none();
        }

        let ours = item.link().and_then(|link| self.to.catalogue.get(link));
        for tag in &theirs.entry.tags {
            let is_inherited = ours.is_some_and(|ours| ours.entry.tags.contains(tag));
            if !is_inherited && !item.tags.contains(tag) {
                item.tags.push(tag.clone());
            }
        }
        for (field, figure) in &theirs.entry.figures {
            // A price that did not apply there must not start to here, and a coin is worth what
            // this party's rules say.
            if field == names::VALUE && (!was_valued || is_coin) {
                continue;
            }
            if !item.figures.contains_key(field) && !self.inherits(item, field, figure) {
                item.figures.insert(field.clone(), figure.clone());
            }
        }
    }

    /// Whether, after the import, the catalogue gives an item this figure or one that means it.
    fn inherits(&self, item: &Item, field: &str, figure: &Figure) -> bool {
        let ours = item.link().and_then(|link| self.to.catalogue.get(link));
        let Some(inherited) = ours.and_then(|ours| ours.entry.figures.get(field)) else {
            return false;
        };
        // The rules may keep an entry's price from the item.
        if field == names::VALUE && usual_amount(&self.to, item, field).is_none() {
            return false;
        }
        let set = &self.to.set;
        match set.field(field) {
            Some(input) => input.read(inherited, set) == input.read(figure, set),
            None => inherited == figure,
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

pub fn listed_entries(grid: &Grid) -> Result<Vec<CatalogueEntry>, Refusal> {
    let mut entries = Vec::new();
    for row in &grid.rows {
        let cell = grid.cell(row, &Meaning::Catalogue);
        // The header may appear a second time, where two exports were put together.
        if cell.contains(['=', ':']) {
            let entry = records::read_entry(cell)
                .map_err(|cause| format!("{cause} Nothing was imported."))
                .map_err(|cause| grid.fault(row.number, &Meaning::Catalogue, cause))?;
            entries.push(entry);
        }
    }
    Ok(entries)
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
    Ok(Rules::for_party(&party, Some(&state.rules))?)
}
