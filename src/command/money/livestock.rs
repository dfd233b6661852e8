//! Beasts and vehicles in a shopping list. Each becomes a carrier.

use crate::command::draft::Draft;
use crate::command::people::members;
use crate::command::several::require_few_enough;
use crate::model::{Carrier, Num};
use crate::parse::Setting;
use crate::parse::list::{entries_of, split_leading_count};
use crate::refusal::Refusal;
use crate::rules::{Kind, Load, Rules, names};
use crate::text::{capitalised, same_name};

/// A shopping list, in its two parts.
#[derive(Default)]
pub struct Sorted {
    pub carriers: Vec<Carrier>,
    /// The price of the carriers, in the main coin.
    pub price: Num,
    /// The rest of the list. Where there are no carriers, it is empty and the list stands as it is.
    pub gear: String,
}

/// Parts carriers from gear. `words` are the rest of the list, and keys. Of those, `name` and
/// `value` are for the carriers.
pub fn sort_out(draft: &Draft, list: &str, words: &[String]) -> Result<Sorted, Refusal> {
    let keys: Vec<Setting> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let key = |name: &str| Some(keys.iter().find(|key| key.key == name)?.value.as_str());
    let mut text = list.to_string();
    for word in words.iter().filter(|word| word.parse::<Setting>().is_err()) {
        text = format!("{text} {word}");
    }

    let mut sorted = Sorted::default();
    let mut gear = Vec::new();
    for entry in entries_of(&draft.rules, &text) {
        let Some((count, kind)) = kind_in(draft, &entry) else {
            gear.push(entry);
            continue;
        };
        let usual_name = capitalised(&kind.name.replace('-', " "));
        let carrier = Carrier::new(key("name").unwrap_or(&usual_name), &kind.name);
        let each = price_of(&draft.rules, &carrier, key(names::VALUE))?;
        require_few_enough(count.saturating_add_unsigned(sorted.carriers.len() as u64))?;
        for _ in 0..count {
            sorted.price = sorted.price.plus(each)?;
            sorted
                .carriers
                .push(Carrier::new(&carrier.name, &carrier.kind));
        }
    }
    if !sorted.carriers.is_empty() {
        sorted.gear = gear.join(", ");
    }
    Ok(sorted)
}

/// Adds the carriers that were bought to the party, and returns their names.
pub fn deliver(draft: &mut Draft, carriers: Vec<Carrier>) -> Result<Vec<String>, Refusal> {
    let mut names = Vec::new();
    for mut carrier in carriers {
        carrier.name = members::unused_name(&draft.party, &carrier.name);
        let index = members::add_member(draft, carrier)?;
        names.push(draft.name(index));
    }
    Ok(names)
}

/// The count and kind of carrier that an entry names. A name in the party's own catalogue is gear.
fn kind_in<'a>(draft: &'a Draft, entry: &str) -> Option<(i64, &'a Kind)> {
    let (count, name) = split_leading_count(entry).unwrap_or((1.into(), entry));
    let name = name.trim_start_matches(['×', ' ']);
    let kind = draft.rules.set.kind_in_any_number(name)?;
    let mut own_gear = draft.party.gear.items.iter();
    if !kind.is_for_sale() || own_gear.any(|own| same_name(&own.name, &kind.name)) {
        return None;
    }
    let count = count.average();
    (count > 0).then_some((count, kind))
}

fn price_of(rules: &Rules, carrier: &Carrier, typed: Option<&str>) -> Result<Num, Refusal> {
    let price = match typed {
        Some(typed) => rules.set.coinage.value_of(typed),
        None => Load::alone(rules, carrier).figure_named(names::PRICE)?,
    };
    price.filter(|price| *price >= Num::ZERO).ok_or_else(|| {
        let coin = &rules.set.coinage.main().name;
        let kind = &carrier.kind;
        format!("There is no price for that {kind}. Name one, as in `value=5{coin}`.").into()
    })
}
