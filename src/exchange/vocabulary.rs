//! The everyday words by which notes and sheets say what a line is.

use crate::model::Num;
use crate::notation::split_number;
use crate::rules::Rules;
use crate::text::{plain_words, same_name};

/// Sorts of gear. A heading with one of these has gear under it.
const GROUPS: &str = "equipment gear inventory items item weapons weapon arms armour armor \
    treasure treasures loot money coins coin currency funds wealth purse cash misc miscellaneous \
    other supplies tools consumables ammunition ammo valuables possessions belongings stuff \
    things goods clothes clothing potions scrolls trinkets carried magic magical mundane";
const MONEY: &str = "money coins coin currency funds wealth purse cash";
/// Places on the body.
const WORN: &str = "worn wearing equipped wielded wielding attuned";
const SLOTS: &str = "head headband eyes neck shoulders body torso chest back wrists hands \
    hand waist belt feet finger";
/// Words that add nothing to a heading.
const FILLERS: &str = "my our the of and or in on a list current contents things to";
const GONE: &str = "sold lost gone consumed destroyed spent eaten drunk given gave traded used";
/// Words that may follow a word such as `sold` in a remark: `sold in town`.
const AFTER_GONE: &str = "in at on up off away back during";
const NOT_OWNED: [(&str, &str); 2] = [
    ("buy shopping wishlist wish wanted", "not bought yet"),
    (
        "debts debt owed spending expenses expenditures transactions",
        "money that is owed or spent",
    ),
];
/// What else a character's notes have lists of, in which a name may be a thing's too.
const NOT_GEAR: &str = "spells cantrips features feats skills proficiencies languages quests \
    attacks actions abilities holder";
/// An owner with one of these words in its name does not walk.
const STORES: &str = "stash cache party shared group communal common unclaimed vault bank home \
    house hoard storage store camp base ship boat inn room loot pool kitty treasury hideout";
const TOTALS: &str = "total totals subtotal sum grand overall current";
/// Besides a field or a unit, these can follow a word for a total.
const TOTALLED: &str = "carried load cost items encumbrance";
/// A name made of these words is a sheet's own working.
const WORKING: &str = "carry carrying capacity limit max maximum remaining encumbrance \
    encumbered load weight base speed movement rate";

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// A text's words in small letters, without the fillers.
fn telling_words(text: &str) -> Vec<String> {
    let lower = text.to_lowercase();
    let words = plain_words(&lower).filter(|word| !has(FILLERS, word));
    words.map(str::to_string).collect()
}

fn has_any(list: &str, text: &str) -> bool {
    telling_words(text).iter().any(|word| has(list, word))
}

/// Whether a text mentions a sort of gear.
pub fn speaks_of_gear(text: &str) -> bool {
    has_any(GROUPS, text) || has_any(WORN, text)
}

/// Whether a text is nothing but sorts of gear: `Arms and armour`.
pub fn is_group(text: &str) -> bool {
    let words = telling_words(text);
    !words.is_empty()
        && words
            .iter()
            .all(|word| has(GROUPS, word) || has(WORN, word))
}

pub fn is_money(text: &str) -> bool {
    is_group(text) && has_any(MONEY, text)
}

pub fn is_worn(text: &str) -> bool {
    is_group(text) && has_any(WORN, text)
}

pub fn is_slot(text: &str) -> bool {
    matches!(&telling_words(text)[..], [word] if has(SLOTS, word))
}

pub fn is_about_other_things(heading: &str) -> bool {
    // A list of slots repeats what is listed elsewhere.
    has_any("slots", heading) || (has_any(NOT_GEAR, heading) && !speaks_of_gear(heading))
}

pub fn says_nothing(text: &str) -> bool {
    let words = ["none", "nothing", "empty"];
    words.iter().any(|word| same_name(word, text))
}

pub fn is_store(name: &str) -> bool {
    has_any(STORES, name)
}

/// Why what stands under this heading is not carried.
pub fn why_not_owned(heading: &str) -> Option<&'static str> {
    for (list, reason) in NOT_OWNED {
        if has_any(list, heading) {
            return Some(reason);
        }
    }
    let mut words = telling_words(heading);
    words.retain(|word| !has(GROUPS, word) && !has(AFTER_GONE, word));
    let is_gone = !words.is_empty() && words.iter().all(|word| has(GONE, word));
    is_gone.then_some("sold or gone")
}

/// Whether a remark says that its thing is no longer had: `sold`, `lost in the weir`. `Given by
/// the mayor` and `used for picking locks` do not.
pub fn says_gone(remark: &str) -> bool {
    let lower = remark.to_lowercase();
    match plain_words(&lower).collect::<Vec<_>>()[..] {
        [word] => has(GONE, word),
        ["sold", ..] | ["used", "up", ..] => true,
        ["used", ..] | [_, "to", "us" | "me", ..] => false,
        [word, next, ..] => has(GONE, word) && (has(AFTER_GONE, next) || next == "to"),
        [] => false,
    }
}

/// Whether a text labels a total: `Total`, `Total weight:`, `Grand total`, `Current load`.
pub fn is_total(rules: &Rules, text: &str) -> bool {
    let lower = text.to_lowercase();
    let mut words = plain_words(&lower);
    let starts_as_total = words.next().is_some_and(|word| has(TOTALS, word));
    let can_follow = |word: &str| {
        has(TOTALS, word)
            || has(TOTALLED, word)
            || rules.set.field(word).is_some()
            || rules.set.weight_unit(word).is_some()
    };
    starts_as_total && words.all(can_follow)
}

/// Whether a name is a sheet's own working: `Carrying capacity`, `Max load (kg):`.
pub fn is_working(name: &str) -> bool {
    let lower = name.to_lowercase();
    let mut words = lower.trim_end_matches(':').split_whitespace();
    name.starts_with(char::is_alphabetic)
        && words.all(|word| has(WORKING, word) || word.starts_with('('))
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
