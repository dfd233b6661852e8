//! An item's row on a sheet, and the details of one item.

use std::collections::HashMap;

use serde::Serialize;

use super::sheet::percent;
use super::shops;
use crate::model::{Id, Item, Num, span, walk};
use crate::rules::{Input, Listed, Listing, Load, Row, Rules, Shown, names};
use crate::state::State;
use crate::text::join;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Position {
    Equipped,
    Loose,
    Dropped,
}

impl Position {
    pub fn new(item: &Item) -> Self {
        match (item.dropped, item.equipped) {
            (true, _) => Self::Dropped,
            (false, true) => Self::Equipped,
            (false, false) => Self::Loose,
        }
    }

    /// Being loose is the usual case, and has no word on a row.
    pub fn word(self) -> &'static str {
        match self {
            Self::Equipped => "equipped",
            Self::Loose => "",
            Self::Dropped => "dropped",
        }
    }
}

#[derive(Debug, Serialize)]
pub struct ItemRow {
    pub id: Id,
    /// This many containers are around it.
    pub depth: usize,
    pub name: String,
    /// The name is followed by its facts in brackets.
    pub label: String,
    pub count: u64,
    pub quantity: String,
    pub position: Position,
    pub cells: Vec<String>,
    /// The cells that are not zero are repeated here with their units.
    pub amounts: Vec<String>,
    pub is_container: bool,
    /// A container's fill is given by each of its limits, as in `5.5/17 lb`.
    pub fill: String,
    pub percent_full: Option<u8>,
    /// It is used up piece by piece.
    pub is_consumed: bool,
    pub note: String,
}

impl ItemRow {
    /// Says whether it is equipped or dropped, and how full it is.
    pub fn condition(&self) -> Vec<String> {
        let is_shown = self.depth == 0 || self.position == Position::Dropped;
        let parts = [if is_shown { self.position.word() } else { "" }, &self.fill];
        let parts = parts.into_iter().filter(|part| !part.is_empty());
        parts.map(String::from).collect()
    }
}

/// Each container comes before its contents.
pub fn item_rows(state: &State, index: usize) -> Vec<ItemRow> {
    let (load, listing) = (state.load(index), state.listing(index));
    let is_shop = state.is_shop(index);
    let rows = walk(&load.carrier.items)
        .enumerate()
        .map(|(row, (depth, item))| {
            let listed = listing.row(item.id);
            let holds = listed.holds.iter().flatten();
            let first = holds.clone().next();
            let fills = holds.map(|hold| format!("{} {}", hold.fraction(), hold.unit));
            // A row that the rules could not work out has no cells.
            let cell = |column: usize| listed.cells.get(column).map(ToString::to_string);
            let cells = (0..listing.titles.len()).map(|column| cell(column).unwrap_or_default());
            let mut cells: Vec<String> = cells.collect();
            let mut amounts = amounts(item, listing);
            if is_shop {
                cells.push(shops::price_cell(state, &load, row));
                let price = shops::price(state, &load, row);
                amounts.extend(
                    price.map(|price| format!("{} each", state.rules.set.coinage.show(price))),
                );
            }
            ItemRow {
                id: item.id,
                depth,
                name: item.name.clone(),
                label: item.name.clone() + &after_name(item, listed),
                count: item.count,
                quantity: quantity(item),
                position: Position::new(item),
                cells,
                amounts,
                is_container: listed.holds.is_some(),
                fill: join(fills, ", "),
                percent_full: first.map(|hold| percent(hold.used.approx(), hold.limit.approx())),
                is_consumed: is_consumed(&load, row),
                note: item.note.clone(),
            }
        });
    rows.collect()
}

fn is_consumed(load: &Load<'_>, row: usize) -> bool {
    let is_light = matches!(load.burn_seconds(row), Ok(Some(_)));
    let mut tags = [names::FOOD, names::FUEL, names::AMMUNITION].into_iter();
    (is_light && load.is(row, names::REFILLABLE) == Ok(false))
        || tags.any(|tag| load.is(row, tag) == Ok(true))
}

fn amounts(item: &Item, listing: &Listing) -> Vec<String> {
    let cells = listing.row(item.id).cells.iter().zip(&listing.titles);
    let counted = cells.filter(|(cell, _)| cell.unknown || !cell.amount.is_zero());
    counted.map(|(cell, title)| cell.with_unit(title)).collect()
}

/// Returns in brackets, the state of a light and the fields that the rules show on the row.
pub fn after_name(item: &Item, listed: &Listed) -> String {
    let facts = facts_of(item, listed);
    if facts.is_empty() {
        String::new()
    } else {
        format!(" ({facts})")
    }
}

/// Words an item's facts, as in `lit, 20m, charges 5`.
pub fn facts_of(item: &Item, listed: &Listed) -> String {
    let mut facts = Vec::new();
    match (item.lit, item.seconds_left) {
        (true, Some(left)) => facts.push(format!("lit, {}", span(left))),
        (true, None) => facts.push("lit".to_string()),
        (false, Some(left)) => facts.push(format!("{} left", span(left))),
        (false, None) => {}
    }
    facts.extend_from_slice(&listed.facts);
    facts.join(", ")
}

/// Returns the fields that people see and set. Whether a thing was equipped when it was left is kept
/// only so that a haul can put it on again.
pub fn open_fields(rules: &Rules) -> impl Iterator<Item = &Input> {
    let fields = rules.set.used_fields();
    fields.filter(|field| field.name != names::WAS_EQUIPPED)
}

/// Returns the cell for its count, which is empty for a single piece.
pub fn quantity(item: &Item) -> String {
    match item.count {
        1 => String::new(),
        count => Num::from(count).to_string(),
    }
}

/// Returns the worth of the whole stack, if it is valued.
pub fn worth(item: &Item, listing: &Listing) -> Option<Num> {
    listing.row(item.id).worth?.times(item.count.into()).ok()
}

#[derive(Debug, Serialize)]
pub struct ItemDetails {
    pub place: String,
    pub facts: String,
    pub figures: Vec<(String, String)>,
    pub elsewhere: String,
}

impl ItemDetails {
    pub fn new(state: &State, carrier: usize, item: &Item, holders: &Holders) -> Self {
        Self {
            place: place(state, carrier, item),
            facts: facts_of(item, state.listing(carrier).row(item.id)),
            figures: figures(state, carrier, item),
            elsewhere: holders.besides(state, carrier, item),
        }
    }
}

/// Says where it is, and its own tags.
fn place(state: &State, carrier: usize, item: &Item) -> String {
    let owner = &state.party.carriers[carrier];
    let mut place = match owner.container_of(item.id) {
        Some(container) => format!("In {}", container.name),
        None => format!("{:?}", Position::new(item)),
    };
    for tag in item.tags.iter().filter(|tag| *tag != names::LOOT) {
        place += &format!(" · {tag}");
    }
    place
}

/// Returns the item's load, value and fields, each after its label.
fn figures(state: &State, carrier: usize, item: &Item) -> Vec<(String, String)> {
    let rules = &state.rules;
    let listing = state.listing(carrier);
    let listed = listing.row(item.id);
    let mut load = amounts(item, listing).join(", ");
    if load.is_empty() {
        load = "nothing".to_string();
    } else if !item.contents.is_empty() {
        load += ", with what is in it";
    }

    let coinage = &rules.set.coinage;
    let value = match (worth(item, listing), listed.worth) {
        (Some(all), Some(each)) if all != each && each != Num::ONE => {
            format!("{}, at {} each", coinage.show(all), coinage.show(each))
        }
        (Some(all), _) => coinage.show(all),
        (None, _) => "not valued".to_string(),
    };
    let mut figures = vec![
        ("Counts as".to_string(), load),
        ("Value".to_string(), value),
    ];

    let known = rules.entry_of(item);
    let owner = &state.party.carriers[carrier];
    let alone = Load::with_rows(rules, owner, vec![Row::loose(rules, item, 0)]);
    for field in rules.set.fields_shown(Shown::Form) {
        let own = item.figures.get(&field.name);
        let is_a_capacity = [names::HOLDS_WEIGHT, names::HOLDS_BULK].contains(&field.name.as_str());
        if let Some(figure) = own.or_else(|| known?.figure_for(item, &field.name))
            && let Ok(value) = field.read(figure, &rules.set)
            && !is_a_capacity
            && alone.asks_for(0, &field.name)
        {
            figures.push((field.label.clone(), field.show(value, &rules.set)));
        }
    }
    figures
}

/// For each name of an item, which of the party have some, and how many.
pub struct Holders(HashMap<String, Vec<(usize, u64)>, foldhash::fast::RandomState>);

impl Holders {
    pub fn new(state: &State) -> Self {
        /// In a larger party, the list would say little, and would slow each change.
        const MOST_LOOKED_AT: usize = 24;
        let mut holders = Self(HashMap::default());
        let is_small = state.party.carriers.len() <= MOST_LOOKED_AT;
        for index in state
            .listed()
            .into_iter()
            .filter(|&index| is_small && state.is_the_partys(index))
        {
            for item in state.party.carriers[index]
                .all_items()
                .filter(|item| item.count > 0)
            {
                let counts = holders.0.entry(item.name.clone()).or_default();
                match counts.last_mut() {
                    Some((last, count)) if *last == index => {
                        *count = count.saturating_add(item.count)
                    }
                    _ => counts.push((index, item.count)),
                }
            }
        }
        holders
    }

    /// Says who else has some.
    fn besides(&self, state: &State, carrier: usize, item: &Item) -> String {
        let others = self
            .0
            .get(&item.name)
            .into_iter()
            .flatten()
            .filter(|(index, _)| *index != carrier);
        let others =
            others.map(|&(index, count)| format!("{} {}", state.name(index), Num::from(count)));
        match join(others, ", ") {
            none if none.is_empty() => none,
            others => format!("Others have: {others}"),
        }
    }
}
