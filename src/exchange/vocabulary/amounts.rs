//! The words for totals, weights and coins, some of which the ruleset supplies.

use super::{has, has_any, has_only, telling_words};
use crate::model::Num;
use crate::notation::split_number;
use crate::rules::Rules;
use crate::text::{plain_words, same_name};

pub(super) const TOTALS: &str = "total totals subtotal sum grand overall current";
/// Besides a field or a unit, these can stand beside a word for a total.
const TOTALLED: &str =
    "listed carried load cost items encumbrance party approx approximate estimated";
/// A name made of these words is a sheet's own working.
pub(super) const WORKING: &str = "carry carrying carried capacity limit max maximum remaining encumbrance \
    encumbered unencumbered heavily load weight base speed move movement rate push drag lift pull";

/// Whether a text labels a total: `Total`, `Total weight:`, `Party total`, `Current load`.
pub fn is_total(rules: &Rules, text: &str) -> bool {
    let lower = text.to_lowercase();
    let can_stand_beside = |word: &str| {
        has(TOTALS, word)
            || has(TOTALLED, word)
            || rules.set.field(word).is_some()
            || rules.set.weight_unit(word).is_some()
            || (text.contains('(') && rules.set.coinage.position(word).is_some())
    };
    plain_words(&lower).any(|word| has(TOTALS, word)) && plain_words(&lower).all(can_stand_beside)
}

pub fn mentions_a_total(text: &str) -> bool {
    has_any(&["total", "altogether"], text)
}

pub fn says_each(text: &str) -> bool {
    has_any(&["each ea apiece"], text) || text.contains('@')
}

/// Whether a name is a sheet's own working: `Carrying capacity`, `Max load (kg):`.
pub fn is_working(name: &str) -> bool {
    let before_unit = name.split('(').next().unwrap_or(name);
    has_only(&[WORKING, TOTALS], before_unit) && !same_name(before_unit.trim(), "carried")
}

/// Whether a name ends in a word of a sheet's own sums: `Light load`.
pub fn ends_as_working(name: &str) -> bool {
    telling_words(name)
        .last()
        .is_some_and(|last| has("load capacity limit encumbrance", last))
}

/// The weight that a text starts with, in pounds: `48.5 lbs with coins`. A bare number is in
/// `usual_unit`, and no weight if there is none.
pub fn leading_weight(rules: &Rules, text: &str, usual_unit: Option<&str>) -> Option<Num> {
    let (number, rest) = split_number(text.trim_start_matches(['~', '≈', ' ']))?;
    let lower = rest.to_lowercase();
    let mut units = plain_words(&lower).take(2).chain(usual_unit);
    let unit = units.find_map(|word| rules.set.weight_unit(word))?;
    number.times(unit).ok()
}

/// The coin that a name means: `Gold`, `Gold pieces (large)`.
pub fn coin_named<'a>(rules: &'a Rules, name: &str) -> Option<&'a str> {
    let name = name.split('(').next()?.trim();
    let known = rules.catalogue.lookup(name, true);
    let coinage = &rules.set.coinage;
    let coin = coinage.position(known.map_or(name, |known| known.name()))?;
    Some(&coinage.coins[coin].name)
}

/// The coin that one letter stands for.
pub fn coin_with_initial<'a>(rules: &'a Rules, letter: &str) -> Option<&'a str> {
    let mut coins = rules
        .set
        .coinage
        .coins
        .iter()
        .map(|coin| coin.name.as_str());
    coins.find(|coin| letter.len() == 1 && coin.starts_with(&letter.to_lowercase()))
}
