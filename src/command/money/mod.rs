//! Commands about coins: paying, buying, selling and wages.

pub mod ledger;
pub mod livestock;
pub mod purse;
pub mod trade;
pub mod wages;
