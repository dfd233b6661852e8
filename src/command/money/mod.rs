//! Commands about coins: paying, buying, selling and wages.

pub mod accounts;
pub mod ledger;
pub mod livestock;
pub mod paying;
pub mod purse;
pub mod shops;
pub mod trade;
pub mod upkeep;
pub mod wages;
