//! What to buy for so many days, and what it costs.

use crate::command::local_price;
use crate::model::{Item, Num};
use crate::refusal::Refusal;
use crate::rules::Supplies;
use crate::state::State;

/// This says whether people's packs are counted on to feed the beasts.
///
/// Beasts turn to them only once the shared stocks are gone, which may be too late for someone
/// else who needed those. So it is tried first, and given up if anyone goes without.
#[derive(Clone, Copy, PartialEq)]
pub enum Lending {
    OfAnything,
    /// Only what no person needs is lent.
    OfWhatIsSafe,
}

/// This is what is lacking of one supply, in whole pieces.
#[derive(Clone, Debug, Default)]
pub struct Shortage {
    /// Each member takes this much more than its own stock.
    pub own: Vec<u64>,
    /// This is how much more people may carry for the beasts.
    pub lendable: u64,
    pub to_buy: u64,
}

/// Returns the shortage of each supply.
pub fn shortages(supplies: &Supplies, days: u64, lending: Lending) -> Vec<Shortage> {
    let sorts = supplies
        .members
        .first()
        .map_or(0, |first| first.stock.len());
    let of_supply = |supply| shortage(supplies, supply, days, lending);
    (0..sorts).map(of_supply).collect()
}

fn shortage(supplies: &Supplies, supply: usize, days: u64, lending: Lending) -> Shortage {
    let mut shortage = Shortage::default();
    let (mut of_people, mut of_beasts, mut shared, mut spare) = (0_u64, 0_u64, 0_u64, 0_u64);
    let mut wasted = 0_u64;
    let mut people_need_it = false;
    for (place, member) in supplies.members.iter().enumerate() {
        let need = supplies.need(place, supply, days);
        // The loot that a person carries is there for everyone.
        let loot = if member.is_shared {
            0
        } else {
            member.loot[supply]
        };
        shared += loot;
        let stock = member.stock[supply] - loot;
        let pieces = supplies.pieces_for(supply, need.saturating_sub(stock));
        shortage.own.push(pieces);
        if member.is_shared {
            of_beasts = of_beasts.saturating_add(need);
            shared += stock;
        } else {
            of_people = of_people.saturating_add(need.saturating_sub(stock));
            // People do not eat from one another's packs, so the rest of a piece is of no use.
            let whole = supplies.servings_in(supply, pieces);
            wasted = wasted.saturating_add(whole.saturating_sub(need.saturating_sub(stock)));
            spare += stock.saturating_sub(need);
            people_need_it |= need > 0;
        }
    }
    if lending == Lending::OfAnything || !people_need_it {
        of_beasts = of_beasts.saturating_sub(spare);
        shortage.lendable = supplies.pieces_for(supply, of_beasts);
    }
    let servings = of_people.saturating_add(of_beasts).saturating_sub(shared);
    if servings > 0 {
        shortage.to_buy = supplies.pieces_for(supply, servings.saturating_add(wasted));
    }
    shortage
}

#[derive(Clone, Debug, Default)]
pub struct Basket {
    /// There is a count for each supply.
    pub counts: Vec<u64>,
    /// The price is in the main coin, at this town's prices.
    pub price: Num,
}

impl Basket {
    pub fn new(state: &State, shortages: &[Shortage]) -> Result<Self, Refusal> {
        let rules = &state.rules;
        let mut value = Num::ZERO;
        for ((name, need), shortage) in rules.set.road.needs.iter().zip(shortages) {
            if shortage.to_buy == 0 {
                continue;
            }
            let piece = Item::new(&need.item, 1);
            let Some(each) = rules.describe(&piece, |load| load.worth(0))? else {
                let item = &need.item;
                let cause = format!(
                    "The catalogue has no price for {item}, which is the party's {name}. Give it \
                     one in catalogue.ron."
                );
                return Err(cause.into());
            };
            value = value.plus(each.times(shortage.to_buy.into())?)?;
        }
        let coinage = &rules.set.coinage;
        let coins = local_price(&state.party, coinage, value)?;
        Ok(Self {
            counts: shortages.iter().map(|shortage| shortage.to_buy).collect(),
            price: coinage.to_value(coinage.worth_of(&coins))?,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.counts.iter().all(|count| *count == 0)
    }
}
