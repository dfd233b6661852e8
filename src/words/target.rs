//! What a command is about: a typed path such as `Ada/Box#2`, or a selection on screen.

use std::convert::Infallible;
use std::str::FromStr;

use crate::model::{Carrier, Id, Item, Party, Unread, walk};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::text::{composed, listed, nearest, same_name, suggest};

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Path(String),
    /// A carrier or an item. If it is gone, or has changed past recognition, the command is refused.
    Picked(Id),
}

impl FromStr for Target {
    type Err = Infallible;

    fn from_str(path: &str) -> Result<Self, Infallible> {
        Ok(Self::Path(path.to_string()))
    }
}

impl From<Id> for Target {
    fn from(id: Id) -> Self {
        Self::Picked(id)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub carrier: usize,
    pub item: Option<Id>,
}

struct Segment {
    name: String,
    /// Which of several, from 1.
    nth: Option<usize>,
}

fn segments(path: &str) -> Vec<Segment> {
    let mut raw = vec![(String::new(), None)];
    let path = composed(path);
    let mut chars = path.chars().peekable();
    while let (Some(c), Some((name, hash))) = (chars.next(), raw.last_mut()) {
        match c {
            '\\' => name.push(chars.next_if(|next| "/#\\".contains(*next)).unwrap_or(c)),
            '/' => raw.push((String::new(), None)),
            '#' => {
                *hash = Some(name.len());
                name.push(c);
            }
            c => name.push(c),
        }
    }
    let segment = |(name, hash): (String, Option<usize>)| match hash
        .and_then(|at| Some((at, name[at + 1..].trim().parse().ok()?)))
    {
        Some((at, nth)) if at > 0 => Segment {
            name: name[..at].trim().to_string(),
            nth: Some(nth),
        },
        _ => Segment {
            name: name.trim().to_string(),
            nth: None,
        },
    };
    raw.into_iter()
        .map(segment)
        .filter(|segment| !segment.name.is_empty())
        .collect()
}

fn escaped(name: &str) -> String {
    name.replace('\\', "\\\\")
        .replace('/', "\\/")
        .replace('#', "\\#")
}

/// An exact name wins, then one in another letter case, then a prefix.
fn best<T: Copy>(typed: &str, all: &[T], name: impl Fn(T) -> String) -> Vec<T> {
    let lower = typed.to_lowercase();
    let tiers: [&dyn Fn(&str) -> bool; 3] = [
        &|name| name.trim() == typed,
        &|name| same_name(name.trim(), typed),
        &|name| name.to_lowercase().starts_with(&lower),
    ];
    let found = tiers.iter().map(|matches| {
        all.iter()
            .copied()
            .filter(|one| matches(&name(*one)))
            .collect::<Vec<T>>()
    });
    found
        .into_iter()
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

/// Outermost first, and equipped before packed: the order that `#2` counts in.
fn below<'a>(lists: impl Iterator<Item = &'a [Item]>) -> Vec<&'a Item> {
    let mut items: Vec<(usize, &Item)> = lists.flat_map(walk).collect();
    items.sort_by_key(|(depth, item)| (*depth, !item.equipped));
    let mut seen = std::collections::HashSet::new();
    items
        .into_iter()
        .map(|(_, item)| item)
        .filter(|item| seen.insert(item.id))
        .collect()
}

/// A path that means this item and no other.
pub fn path_of(carrier: &Carrier, id: Id) -> String {
    let Some(item) = carrier.item(id) else {
        return escaped(&carrier.name);
    };
    let alike = best(
        item.name.trim(),
        &below([&carrier.items[..]].into_iter()),
        |item| item.name.clone(),
    );
    let nth = alike
        .iter()
        .position(|other| other.id == id)
        .filter(|_| alike.len() > 1)
        .map(|index| format!("#{}", index + 1));
    format!(
        "{}/{}{}",
        escaped(&carrier.name),
        escaped(&item.name),
        nth.unwrap_or_default()
    )
}

impl Target {
    pub fn find(&self, party: &Party, rules: &Rules) -> Result<Spot, Refusal> {
        self.find_fitting(party, rules, |_| true)
    }

    /// Where a path matches several items and the command suits only one, it means that one.
    pub fn find_fitting(
        &self,
        party: &Party,
        rules: &Rules,
        suits: impl Fn(&Item) -> bool,
    ) -> Result<Spot, Refusal> {
        let path = match self {
            Self::Path(path) => path,
            Self::Picked(id) => {
                let spot = |(carrier, one): (usize, &std::sync::Arc<Carrier>)| match one.id == *id {
                    true => Some(Spot {
                        carrier,
                        item: None,
                    }),
                    false => one.item(*id).map(|_| Spot {
                        carrier,
                        item: Some(*id),
                    }),
                };
                let gone = || {
                    Refusal::new(
                        "That was changed or removed elsewhere just now. Look again and retry.",
                    )
                };
                return party
                    .carriers
                    .iter()
                    .enumerate()
                    .find_map(spot)
                    .ok_or_else(gone);
            }
        };
        let segments = segments(path);
        let (first, rest) = segments.split_first().ok_or_else(|| {
            Refusal::new("The path is empty. Name a carrier, as in `Ada` or `Ada/ITEM`.")
        })?;
        let index = find_carrier(party, first)?;
        let carrier = &party.carriers[index];
        let mut found: Vec<&Item> = Vec::new();
        for segment in rest {
            found = find_items(rules, carrier, &found, segment)?;
        }
        let suited: Vec<&Item> = found.iter().copied().filter(|item| suits(item)).collect();
        match (&found[..], &suited[..]) {
            ([], _) => Ok(Spot {
                carrier: index,
                item: None,
            }),
            ([item], _) | (_, [item]) => Ok(Spot {
                carrier: index,
                item: Some(item.id),
            }),
            _ => {
                let candidates = found.iter().map(|item| {
                    format!(
                        "`{}` ({})",
                        path_of(carrier, item.id),
                        whereabouts(carrier, item)
                    )
                });
                Err(format!("`{path}` could be {}. Name one.", listed(candidates, "or")).into())
            }
        }
    }

    pub fn find_carrier(&self, party: &Party, rules: &Rules) -> Result<usize, Refusal> {
        match self.find(party, rules)? {
            Spot {
                carrier,
                item: None,
            } => Ok(carrier),
            Spot { carrier, .. } => Err(format!(
                "That is an item. Name a carrier, such as `{}`.",
                party.carriers[carrier].name
            )
            .into()),
        }
    }
}

fn whereabouts(carrier: &Carrier, item: &Item) -> String {
    let place = match carrier.container_of(item.id) {
        _ if item.lit => "lit".to_string(),
        Some(container) => format!("in {}", container.name),
        None if item.dropped => "dropped".to_string(),
        None => if item.equipped { "equipped" } else { "loose" }.to_string(),
    };
    if item.count == 1 {
        place
    } else {
        format!("{} {place}", item.count)
    }
}

/// The refusal to give if the file for a carrier of this name is there and could not be read.
pub fn unread_file(party: &Party, name: &str) -> Option<Refusal> {
    let file = format!("{}.ron", crate::format::file_stem(name));
    let is_its_file = |unread: &&Unread| {
        same_name(&unread.problem.file, &file)
            || unread.name.as_ref().is_some_and(|own| same_name(own, name))
    };
    let problem = &party.unread.iter().find(is_its_file)?.problem;
    Some(format!("{name}'s file could not be read. Mend it first.\n{problem}").into())
}

fn find_carrier(party: &Party, segment: &Segment) -> Result<usize, Refusal> {
    let name = |index: usize| party.carriers[index].name.clone();
    // Carriers' names are unique, so a `#` in one is part of it.
    let typed = segment.nth.map_or_else(
        || segment.name.clone(),
        |nth| format!("{} #{nth}", segment.name),
    );
    let all: Vec<usize> = (0..party.carriers.len()).collect();
    let found = [typed.clone(), typed.replace(" #", "#")]
        .into_iter()
        .map(|typed| best(&typed, &all, name))
        .find(|found| !found.is_empty());
    // With its own file unread, `Ada` must not fall to `Adamant` as a prefix.
    let unread = unread_file(party, &typed);
    match (found.as_deref().unwrap_or_default(), unread) {
        (&[one], unread) if unread.is_none() || same_name(&name(one), &typed) => Ok(one),
        (_, Some(refusal)) => Err(refusal),
        ([], _) if all.is_empty() && party.unread.is_empty() => Err(Refusal::new(
            "The party has nobody in it yet. Add someone with `new NAME KIND`.",
        )),
        ([], _) => {
            let unread = party
                .unread
                .iter()
                .map(|unread| format!("\nNot read: {}", unread.problem.headline()));
            let way_out = suggest(
                &typed,
                party.carriers.iter().map(|carrier| carrier.name.as_str()),
            );
            Err(format!(
                "Nobody is called `{typed}`. {way_out}{}",
                unread.collect::<String>()
            )
            .into())
        }
        (several, _) => Err(format!(
            "`{typed}` could be {}. Type more of the name.",
            listed(several.iter().map(|&index| name(index)), "or")
        )
        .into()),
    }
}

fn find_items<'a>(
    rules: &Rules,
    carrier: &'a Carrier,
    within: &[&'a Item],
    segment: &Segment,
) -> Result<Vec<&'a Item>, Refusal> {
    let all = if within.is_empty() {
        below([&carrier.items[..]].into_iter())
    } else {
        below(within.iter().map(|item| &item.contents[..]))
    };
    let mut found = best(&segment.name, &all, |item| item.name.clone());
    if found.is_empty() {
        let (key, entry) = (
            crate::notation::key(&segment.name),
            rules.catalogue.lookup(&segment.name, true),
        );
        let meant = |item: &&Item| {
            crate::notation::key(&item.name) == key
                || entry.is_some_and(|entry| item.link() == Some(entry.name()))
        };
        found = all.iter().copied().filter(meant).collect();
    }
    let owner = within.first().map_or_else(
        || carrier.name.clone(),
        |container| format!("{}'s {}", carrier.name, container.name),
    );
    if found.is_empty() {
        let way_out = match nearest(&segment.name, all.iter().map(|item| item.name.as_str())) {
            Some(name) => format!("Did you mean `{name}`?"),
            None => format!("See what there is with `show {}`.", carrier.name),
        };
        return Err(format!("{owner} has no `{}`. {way_out}", segment.name).into());
    }
    let Some(nth) = segment.nth else {
        return Ok(found);
    };
    let chosen = nth.checked_sub(1).and_then(|index| found.get(index));
    chosen.map(|item| vec![*item]).ok_or_else(|| {
        format!(
            "{owner} has no `{}#{nth}`. Count from #1 to #{}.",
            segment.name,
            found.len()
        )
        .into()
    })
}
