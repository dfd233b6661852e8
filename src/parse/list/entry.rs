//! One thing of a list that has been read, and its price.

use crate::model::{Item, Num};
use crate::parse::arrival::Arrival;
use crate::refusal::Refusal;
use crate::rules::Rules;

#[derive(Clone, Debug)]
pub struct ListEntry {
    pub arrival: Arrival,
    /// A kit has a price of its own. Its first part bears that, and the others are at zero.
    pub kit_price: Option<Num>,
}

impl ListEntry {
    pub fn price(&self, rules: &Rules) -> Result<Num, Refusal> {
        if let Some(price) = self.kit_price {
            return Ok(price);
        }
        let Arrival { item, inside } = &self.arrival;
        let own = stack_price(rules, item)?;
        let mut contents = Num::ZERO;
        for inner in inside {
            contents = contents.plus(stack_price(rules, inner)?)?;
        }
        // Each container of the stack has those contents.
        Ok(own.plus(contents.times(item.count.into())?)?)
    }
}

fn stack_price(rules: &Rules, item: &Item) -> Result<Num, Refusal> {
    let (coin, each) = rules.describe(item, |load| (load.coin(0), load.worth(0)));
    let Some(each) = each? else {
        let name = &item.name;
        let main = &rules.set.coinage.main().name;
        return Err(format!("{name} has no price. Name one, as in `{name} @5 {main}`.").into());
    };
    if coin.is_some() {
        return Err(Refusal::new(
            "Coins cannot be bought. Add them, or pay them to someone.",
        ));
    }
    Ok(each.times(item.count.into())?)
}
