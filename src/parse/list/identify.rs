//! Which catalogue entry a name means, and how many pieces of it.
//!
//! | Tried in this order | Example |
//! |---|---|
//! | the name as it is | `silk cords` |
//! | with a count after a comma | `Cords, 5` |
//! | with its parts in plain order | `Cord (silk)`, `Ink (4 jars)` |
//! | by an extent, in whole pieces | `100' of cord` is two, if cord comes `per` 50 feet |
//! | with a length as part of the name | `ladder (10 feet)` is the entry `10 ft ladder` |

use super::extent::{BaseUnit, Extent, extent_unit, leading_extent, take_extent};
use crate::notation::{key, split_number};
use crate::rules::{Known, Rules};
use crate::text::plain_words;

/// The entry, and how many pieces of it the name stands for. `aliases` says whether aliases match.
pub fn identify<'a>(rules: &'a Rules, name: &str, aliases: bool) -> Option<(&'a Known, u64)> {
    let catalogue = &rules.catalogue;
    if let Some(known) = catalogue.lookup(name, aliases) {
        return Some((known, 1));
    }
    if let Some((name, count)) = name.rsplit_once(", ")
        && let Ok(count @ 1..) = count.parse()
    {
        return Some((catalogue.lookup(name, aliases)?, count));
    }
    let PlainName {
        name,
        count,
        extent,
    } = PlainName::read(name)?;
    let known = catalogue.lookup(&name, aliases);
    let Some(extent) = extent else {
        return Some((known?, count));
    };
    if let Some(known) = known
        && let Some(each) = pieces_to_make(extent, known)
        && let Some(pieces) = each.checked_mul(count)
    {
        return Some((known, pieces));
    }
    if extent.unit != BaseUnit::Feet {
        return None;
    }
    let known = catalogue.lookup(&format!("{} ft {name}", extent.amount), aliases)?;
    Some((known, count))
}

/// A name with its adjectives first, and the amounts that were mixed up with it.
struct PlainName {
    name: String,
    count: u64,
    extent: Option<Extent>,
}

impl PlainName {
    /// What follows a comma or stands in brackets belongs before the noun. `None` if there are two
    /// extents.
    fn read(text: &str) -> Option<Self> {
        let mut parts = text
            .split([',', '(', ')'])
            .map(str::trim)
            .filter(|part| !part.is_empty());
        let (mut extent, noun) = take_extent(parts.next()?);
        let mut name = String::new();
        let mut count: u64 = 1;
        for part in parts {
            let (found, words) = take_extent(part);
            if found.is_some() && extent.is_some() {
                return None;
            }
            extent = extent.or(found);
            let (times, words) = counted_words(&words).unwrap_or((1, &words));
            count = count.checked_mul(times)?;
            name += words;
            name += " ";
        }
        name += &noun;
        Some(Self {
            name,
            count,
            extent,
        })
    }
}

/// `4 jars` is 4 and `jars`.
fn counted_words(text: &str) -> Option<(u64, &str)> {
    let (number, words) = split_number(text)?;
    if words.is_empty() {
        return None;
    }
    let count = u64::try_from(number.as_whole()?).ok()?;
    Some((count, words))
}

fn pieces_to_make(extent: Extent, known: &Known) -> Option<u64> {
    let (piece, _) = leading_extent(known.entry.per.as_ref()?)?;
    extent.in_pieces_of(piece)
}

/// How many pieces of a thing it takes to have at least this much of it, as `10 days` takes two weeks.
pub fn pieces_to_cover(rules: &Rules, name: &str, amount: &str) -> Option<u64> {
    let (known, _) = identify(rules, name, true)?;
    let (extent, _) = leading_extent(amount)?;
    let (piece, _) = leading_extent(known.entry.per.as_ref()?)?;
    let pieces = extent
        .amount
        .over(piece.amount)
        .ok()
        .filter(|_| extent.unit == piece.unit)?;
    u64::try_from(pieces.ceil()).ok()
}

/// Some things come by the lot (`per: "1000"`). A count of them that is nearer a lot's size
/// than it is to 1 counts the things themselves.
pub fn in_lots(known: &Known, name: &str, count: u64) -> u64 {
    if let Some(per) = &known.entry.per
        && let Ok(lot) = per.parse::<u64>()
        && lot > 0
        && count > lot.isqrt()
        && key(name) == key(known.name())
    {
        return count.div_ceil(lot);
    }
    count
}

/// How many pieces one of `name` is. Some things are sold by the bag or the week (`sold_by`). That
/// is what their packaging means, and their name in the plural when it `is_bare` of any count.
pub fn pieces_in(known: &Known, name: &str, is_bare: bool) -> u64 {
    let Some(sold_by) = known.entry.sold_by else {
        return 1;
    };
    let lower = name.to_lowercase();
    let words: Vec<&str> = plain_words(&lower).collect();
    let is_packaged = words.iter().any(|word| comes_in(known, word));
    let is_plural = words.iter().any(|word| word.ends_with('s'));
    let has_amount =
        name.contains(char::is_numeric) || words.iter().any(|word| extent_unit(word).is_some());
    if is_packaged || (is_bare && is_plural && !has_amount) {
        sold_by
    } else {
        1
    }
}

fn comes_in(known: &Known, word: &str) -> bool {
    let packages = &known.entry.comes_in;
    packages.iter().any(|package| key(package) == key(word))
}
