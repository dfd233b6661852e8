//! A list of gear as people write it. What does not match the catalogue beyond doubt is added
//! as typed: a wrong item is worse than an unweighed one.

mod identify;
mod quantity;
mod split;

pub use identify::{identify, in_lots, pieces_in};
pub use split::{is_heading, last_entry};

use crate::limits;
use crate::model::{Item, Num};
use crate::notation;
use crate::refusal::Refusal;
use crate::rules::{Known, Rules, names};
use crate::text::{join, listed};
use crate::words::{Arrival, Setting};
use crate::words::{clean_name, parse_count, set_item_key};

/// Between a container and its contents. With `of`, the contents must be known too, since a
/// "chest of drawers" is one thing.
const HOLDING: [&str; 8] = [
    " with ",
    " containing ",
    " holding ",
    " w/ ",
    ": ",
    " - ",
    " – ",
    " of ",
];
const INSIDE: [&str; 2] = [" in a ", " in an "];
const AND: [&str; 4] = [" and ", " & ", " + ", " with "];

#[derive(Clone, Debug)]
struct ListEntry {
    arrival: Arrival,
    /// A kit has a price of its own, which its first part bears.
    price: Option<Num>,
}

#[derive(Clone, Debug, Default)]
pub struct List {
    entries: Vec<ListEntry>,
}

impl List {
    /// `words` are `KEY=VALUE` for every entry; any others continue the list, as they do when it
    /// is typed without quotes.
    pub fn with_keys(rules: &Rules, list: &str, words: &[String]) -> Result<Self, Refusal> {
        let keys: Vec<Setting> = words.iter().filter_map(|word| word.parse().ok()).collect();
        let more = words.iter().filter(|word| word.parse::<Setting>().is_err());
        Self::parse(
            rules,
            &join([list].into_iter().chain(more.map(String::as_str)), " "),
            &keys,
        )
    }

    pub fn parse(rules: &Rules, text: &str, keys: &[Setting]) -> Result<Self, Refusal> {
        let reader = Reader {
            rules,
            keys,
            depth: 0,
        };
        let entries = reader.list(text)?;
        if entries.is_empty() {
            return Err(Refusal::new(
                "The list is empty. Type counts and names, with commas between.",
            ));
        }
        Ok(Self { entries })
    }

    /// One entry, commas and all: a spreadsheet's cell.
    pub fn one(rules: &Rules, text: &str) -> Result<Self, Refusal> {
        Ok(Self {
            entries: Reader {
                rules,
                keys: &[],
                depth: 0,
            }
            .entry(&clean_name(text)?)?,
        })
    }

    pub fn arrivals(&self) -> Vec<Arrival> {
        self.entries
            .iter()
            .map(|entry| entry.arrival.clone())
            .collect()
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.entries.iter().flat_map(|entry| {
            [&entry.arrival.item]
                .into_iter()
                .chain(&entry.arrival.inside)
        })
    }

    pub fn price(&self, rules: &Rules) -> Result<Num, Refusal> {
        let of_stack = |item: &Item| -> Result<Num, Refusal> {
            let (coin, each) = rules.describe(item, |load| (load.coin(0), load.worth(0)));
            let main = &rules.set.coinage.main().name;
            let each = each?.ok_or_else(|| {
                format!(
                    "{0} has no price. Name one, as in `{0} @5 {main}`.",
                    item.name
                )
            })?;
            if coin.is_some() {
                Err(Refusal::new(
                    "Coins cannot be bought. Add them, or pay them to someone.",
                ))
            } else {
                Ok(each.times(item.count.into())?)
            }
        };
        let mut total = Num::ZERO;
        for ListEntry {
            arrival: Arrival { item, inside },
            price,
        } in &self.entries
        {
            let contents = || {
                Ok::<_, Refusal>(
                    Num::total(inside.iter().map(of_stack).collect::<Result<Vec<_>, _>>()?)?
                        .times(item.count.into())?,
                )
            };
            total = total.plus(
                price.map_or_else(|| Ok::<_, Refusal>(of_stack(item)?.plus(contents()?)?), Ok)?,
            )?;
        }
        Ok(total)
    }

    /// What a reader of the list could have meant otherwise, and what matched nothing.
    pub fn notes(&self, rules: &Rules) -> Vec<String> {
        let in_all = |item: &Item| {
            let each = rules.describe(item, |load| {
                load.field(0, names::WEIGHT).ok()?.number().ok()?
            })?;
            Some(format!(
                "{item} at {each} lb each is {} lb.",
                each.times(item.count.into()).ok()?
            ))
        };
        let stacks = self
            .items()
            .filter(|item| item.count > 1 && item.figures.contains_key(names::WEIGHT));
        let revalued = self.items().filter(|item| {
            item.link().is_some_and(|link| {
                rules
                    .catalogue
                    .get(link)
                    .is_some_and(|known| known.entry.figures.contains_key(names::VALUE))
            })
        });
        let values = revalued.filter_map(|item| {
            Some(format!(
                "{} is valued at {} each.",
                item.name,
                item.figures.get(names::VALUE)?
            ))
        });
        stacks
            .filter_map(in_all)
            .chain(values)
            .take(3)
            .chain(unknown_note(rules, self.items()))
            .collect()
    }
}

/// A list of several lines as one, for a prompt.
pub fn on_one_line(rules: &Rules, text: &str) -> String {
    Reader {
        rules,
        keys: &[],
        depth: 0,
    }
    .parts(text)
    .join(", ")
}

/// Names what matched nothing and has no weight, with near matches.
pub fn unknown_note<'a>(rules: &Rules, items: impl Iterator<Item = &'a Item>) -> Option<String> {
    const SUGGESTED: usize = 24;
    let unweighed = items.filter(|item| {
        rules.describe(item, |load| {
            load.rows[0].known.is_none() && load.is_unweighed(0) == Ok(true)
        })
    });
    let named = |(index, item): (usize, &Item)| match &(if index < SUGGESTED {
        rules.catalogue.near(&item.name)
    } else {
        Vec::new()
    })[..]
    {
        [] => item.name.clone(),
        near => format!("{} (like {}?)", item.name, near.join(" or ")),
    };
    let unknown: Vec<String> = unweighed.enumerate().map(named).collect();
    (!unknown.is_empty()).then(|| {
        format!(
            "Not in the catalogue, so unweighed: {}.",
            listed(unknown, "and")
        )
    })
}

/// An item of this name: the catalogue's, or one of the user's own.
pub fn item_named(
    rules: &Rules,
    name: &str,
    known: Option<&Known>,
    count: u64,
) -> Result<Item, Refusal> {
    let coinage = &rules.set.coinage;
    if let Some(name) = known
        .map(Known::name)
        .or_else(|| Some(&coinage.coins[coinage.position(name.trim())?].name))
    {
        return Ok(Item::new(name, count));
    }
    // With a bonus such as "+1", it weighs what the plain thing does.
    let plain = notation::without_bonus(name).and_then(|plain| rules.catalogue.lookup(plain, true));
    let like = plain.map(|known| known.name().to_string());
    let tags = like.iter().map(|_| names::MAGIC.to_string()).collect();
    Ok(Item {
        custom: like.is_none(),
        like,
        tags,
        ..Item::new(clean_name(name)?, count)
    })
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    rules: &'a Rules,
    keys: &'a [Setting],
    /// Lists inside lists: contents and kits.
    depth: usize,
}

impl Reader<'_> {
    fn deeper(self) -> Result<Self, Refusal> {
        const DEEPEST: usize = 8;
        let too_deep = || {
            Refusal::new(
                "That has too many things within things, or a kit that contains itself. List them with commas.",
            )
        };
        (self.depth < DEEPEST)
            .then_some(Self {
                depth: self.depth + 1,
                ..self
            })
            .ok_or_else(too_deep)
    }

    fn is_container(self, item: &Item) -> bool {
        self.rules.is_container(item) == Ok(true)
    }

    /// A line that ends in a colon heads those set in under it. If it names a container they
    /// are its contents, and if it names nothing it is only a heading.
    fn parts(self, text: &str) -> Vec<String> {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let mut parts = Vec::new();
        let mut lines = text
            .split(['\n', '\r'])
            .filter(|line| !line.trim().is_empty())
            .peekable();
        while let Some(line) = lines.next() {
            let entries = split::entries(line);
            if is_heading(line.trim()) && lines.peek().is_some() {
                continue;
            }
            let is_set_in = |next: &&str| {
                indent(next) > indent(line) || (split::has_bullet(next) && !split::has_bullet(line))
            };
            let is_label = line.trim_end().ends_with(':')
                && entries.len() == 1
                && line.len() <= limits::NAME_CHARS
                && lines.peek().is_some_and(is_set_in);
            match entries
                .first()
                .filter(|_| is_label)
                .and_then(|label| self.single(label).ok())
            {
                Some(head)
                    if self.is_container(&head)
                        && lines.peek().is_some_and(|next| indent(next) > indent(line)) =>
                {
                    let inside =
                        std::iter::from_fn(|| lines.next_if(|next| indent(next) > indent(line)))
                            .flat_map(split::entries);
                    parts.push(format!("{} with ({})", entries[0], join(inside, ", ")));
                }
                Some(head)
                    if head.link().is_none() && head.count == 1 && head.figures.is_empty() => {}
                _ => parts.extend(entries),
            }
        }
        parts
    }

    fn list(self, text: &str) -> Result<Vec<ListEntry>, Refusal> {
        let too_long = || {
            Refusal::new(format!(
                "A list can have {} entries at most. Add it in parts.",
                Num::from(limits::LIST_ENTRIES as u64)
            ))
        };
        let mut entries = Vec::new();
        let mut parts = self.parts(text).into_iter().peekable();
        while let Some(part) = parts.next() {
            if part
                .split(',')
                .any(|piece| piece.chars().count() > 2 * limits::NAME_CHARS)
                || part.len() > 20 * limits::NAME_CHARS
            {
                clean_name(&part)?;
            }
            // "Cord, silk" is one thing, as price lists write it.
            let is_its_own = |next: &str| self.single(next).is_ok_and(|item| item.link().is_some());
            let inverted = parts.next_if(|next| {
                next.len() < 40
                    && identify(self.rules, &format!("{part}, {next}"), true).is_some()
                    && !is_its_own(next)
            });
            entries.extend(
                self.entry(&inverted.map_or(part.clone(), |next| format!("{part}, {next}")))?,
            );
            if entries.len() > limits::LIST_ENTRIES {
                return Err(too_long());
            }
        }
        Ok(entries)
    }

    fn entry(self, text: &str) -> Result<Vec<ListEntry>, Refusal> {
        let whole = self.single(text);
        let is_plain =
            |item: &Item| item.link().is_some() && !item.figures.contains_key(names::VALUE);
        if !whole.as_ref().is_ok_and(is_plain)
            && let Some(entries) = self
                .coins(text)?
                .map_or_else(|| self.compound(text), |coins| Ok(Some(coins)))?
        {
            return Ok(entries);
        }
        self.finish(whole?, Vec::new())
    }

    /// `3 gold 5 silver`.
    fn coins(self, text: &str) -> Result<Option<Vec<ListEntry>>, Refusal> {
        let mut entries = Vec::new();
        for (count, word) in notation::quantities(&quantity::with_commas(text)).unwrap_or_default()
        {
            let name = self
                .rules
                .catalogue
                .lookup(&word, true)
                .map_or(word.as_str(), Known::name);
            if self.rules.set.coinage.position(name).is_none() {
                return Ok(None);
            }
            entries.extend(self.finish(
                item_named(self.rules, name, None, parse_count(Some(count), text)?)?,
                Vec::new(),
            )?);
        }
        Ok((!entries.is_empty()).then_some(entries))
    }

    /// `box with 20 nails`, `box (cord, 6 apples)`, `3 pegs & peg hammer`.
    fn compound(self, text: &str) -> Result<Option<Vec<ListEntry>>, Refusal> {
        let lower = text.to_ascii_lowercase();
        let around = |word: &str| {
            lower
                .find(word)
                .map(|at| (&text[..at], &text[at + word.len()..]))
        };
        let bracketed = text
            .strip_suffix(')')
            .and_then(|open| open.split_once('('))
            .map(|parts| ("(", parts));
        for (word, (head, rest)) in bracketed.into_iter().chain(
            HOLDING
                .into_iter()
                .filter_map(|word| Some((word, around(word)?))),
        ) {
            if let Some(entries) = self.holding(head, rest, word)? {
                return Ok(Some(entries));
            }
        }
        for (rest, head) in INSIDE.into_iter().filter_map(around) {
            if let Some(entries) = self.holding(head, rest, "")? {
                return Ok(Some(entries));
            }
        }
        for (left, right) in AND.into_iter().filter_map(around) {
            let Ok(first) = self.single(left) else {
                continue;
            };
            let is_bare = first.link().is_none()
                && first.figures.is_empty()
                && !left.starts_with(char::is_numeric);
            if is_bare && !right.starts_with(char::is_numeric) {
                continue;
            }
            let others = self.deeper()?.entry(right)?;
            if others
                .iter()
                .all(|entry| entry.arrival.item.link().is_some())
                || quantity::starts_with_count(right)
            {
                return Ok(Some(
                    self.finish(first, Vec::new())?
                        .into_iter()
                        .chain(others)
                        .collect(),
                ));
            }
        }
        Ok(None)
    }

    fn holding(
        self,
        head: &str,
        rest: &str,
        word: &str,
    ) -> Result<Option<Vec<ListEntry>>, Refusal> {
        let rest = rest
            .strip_prefix('(')
            .and_then(|open| open.strip_suffix(')'))
            .unwrap_or(rest);
        let rest = [" in each", " each", " apiece"]
            .iter()
            .find_map(|each| rest.strip_suffix(each))
            .unwrap_or(rest);
        // A "case" is whichever case holds such things.
        let last_word = rest.split_whitespace().last().unwrap_or_default();
        let (count, noun) = head
            .trim()
            .rsplit_once(' ')
            .filter(|(count, _)| quantity::starts_with_count(&format!("{count} ")))
            .unwrap_or(("", head));
        let heads = [head.to_string(), format!("{count} {last_word} {noun}")];
        let Some(container) = heads
            .iter()
            .filter_map(|head| self.single(head).ok())
            .find(|item| self.is_container(item))
        else {
            return Ok(None);
        };
        let inner = Self {
            keys: &[],
            ..self.deeper()?
        };
        let flattened = |ListEntry {
                             arrival: Arrival { item, inside },
                             ..
                         }| {
            let containers = item.count;
            [item]
                .into_iter()
                .chain(inside.into_iter().map(move |inner| Item {
                    count: inner.count.saturating_mul(containers),
                    ..inner
                }))
        };
        let inside: Vec<Item> = inner.list(rest)?.into_iter().flat_map(flattened).collect();
        let all_known = inside.iter().all(|item| item.link().is_some());
        // A container with its own price in brackets is a line from a price list.
        let is_price = word == "("
            && self.rules.set.coinage.value_of(rest).is_some_and(|sum| {
                self.rules.describe(&container, |load| load.worth(0)) == Ok(Some(sum))
            });
        let some_known = inside.len() > 1 && inside.iter().any(|item| item.link().is_some());
        if is_price
            || ([" of ", "(", " - ", " – "].contains(&word) && !all_known && !some_known)
            || notation::split_number(rest).is_some_and(|(_, unit)| unit.is_empty())
        {
            return Ok(None);
        }
        self.finish(container, inside).map(Some)
    }

    /// One stack, with the figures typed beside it.
    fn single(self, text: &str) -> Result<Item, Refusal> {
        let (named, mut figures) = quantity::trailing_figures(self.rules, text.trim());
        let aliases = |figures: &[Setting]| {
            !figures
                .iter()
                .chain(self.keys)
                .any(|setting| setting.key == names::WEIGHT)
        };
        // An own weight is for one piece as typed, so such an entry is not cut into lengths.
        let find = |name: &str, aliases: bool| {
            identify(self.rules, name, aliases).filter(|(_, pieces)| aliases || *pieces == 1)
        };
        let whole = find(named, aliases(&figures));
        let (count, name, found) = match whole {
            Some(found) => (1, named, Some(found)),
            None => {
                let (count, name) =
                    quantity::count(self.rules, named, |name| find(name, true).is_some())?;
                let (name, leading) = quantity::leading_figure(self.rules, name);
                figures.extend(leading);
                (count, name, find(name, aliases(&figures)))
            }
        };
        let count = found
            .filter(|_| aliases(&figures))
            .map_or(count, |(known, _)| in_lots(known, name, count));
        let is_bare = whole.is_some() && self.keys.iter().all(|setting| setting.key != "count");
        let by_the_pack = found
            .filter(|_| aliases(&figures))
            .map_or(1, |(known, _)| pieces_in(known, name, is_bare));
        let count = count.saturating_mul(by_the_pack);
        let count = parse_count(
            Num::from(count)
                .times(found.map_or(1, |(_, pieces)| pieces).into())
                .ok(),
            text,
        )?;
        let mut item = item_named(self.rules, name, found.map(|(known, _)| known), count)?;
        figures
            .iter()
            .try_for_each(|figure| set_item_key(self.rules, &mut item, figure))?;
        Ok(item)
    }

    /// Applies the keys, and unpacks a kit into its parts.
    fn finish(self, mut item: Item, inside: Vec<Item>) -> Result<Vec<ListEntry>, Refusal> {
        self.keys
            .iter()
            .try_for_each(|key| set_item_key(self.rules, &mut item, key))?;
        let kit = item
            .link()
            .and_then(|name| self.rules.catalogue.get(name)?.entry.kit.as_ref())
            .filter(|_| !item.figures.contains_key(names::WEIGHT));
        let Some(kit) = kit else {
            return Ok(vec![ListEntry {
                arrival: Arrival { item, inside },
                price: None,
            }]);
        };
        let mut parts = Self {
            keys: &[],
            ..self.deeper()?
        }
        .list(kit)?;
        let mut price = self
            .rules
            .describe(&item, |load| load.worth(0))?
            .map(|each| each.times(item.count.into()))
            .transpose()?;
        for part in &mut parts {
            part.arrival.item.count = parse_count(
                Num::from(part.arrival.item.count)
                    .times(item.count.into())
                    .ok(),
                &item.name,
            )?;
            part.price = price;
            price = price.map(|_| Num::ZERO);
        }
        Ok(parts)
    }
}
