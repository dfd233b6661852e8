//! What a command is about: a typed path such as `Ada/Box#2`, or a selection on screen.
//!
//! A `path` names a `carrier`, and then each `item` somewhere inside the one before. Containers on
//! the way may be left out. For each name, the first of these that matches anything is taken:
//!
//! | | Match | To find `Apple` |
//! |---|---|---|
//! | 1 | exactly | `Apple` |
//! | 2 | in another letter case | `apple` |
//! | 3 | by its start | `app` |
//! | 4 | an item, in any spelling or by an alias in the catalogue | `apples`, `pippin` |
//! | 5 | by the start of a later word | `app`, for `Red apple` |
//!
//! Of several items, `#2` picks one. Without that it is the only one that suits the command, or
//! else the path is refused, with a path for each.

mod carrier;
mod item;
mod matching;
mod path;

use std::convert::Infallible;
use std::str::FromStr;

pub use carrier::unread_file;
pub use item::path_of;

use serde::{Deserialize, Serialize};

use crate::model::{Carrier, Id, Item, Party};
use crate::refusal::Refusal;
use crate::rules::Rules;
use crate::text::same_name;

/// A carrier or an item, as it was asked for. It is looked up only when the command runs, in the
/// party as it is by then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Path(String),
    /// A selection on screen. If it is gone or changed past recognition, the command is refused.
    Picked(Id),
    /// Carriers that are marked on screen.
    Several(Vec<Id>),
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

/// A target that has been found. It holds only for the party that it was found in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// A position among the party's carriers.
    pub carrier: usize,
    /// The item, or `None` if the spot is the carrier itself.
    pub item: Option<Id>,
}

impl Spot {
    /// The carrier itself, and none of its containers.
    pub fn on(carrier: usize) -> Self {
        Self {
            carrier,
            item: None,
        }
    }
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
        match self {
            Self::Path(path) => follow(party, rules, path, suits),
            Self::Picked(id) => locate(party, *id).ok_or_else(Refusal::stale),
            Self::Several(_) => Err(Refusal::new("That is for one at a time.")),
        }
    }

    /// The carriers of a list such as `Tom,Dick`. `None` if it is no list; a name that has a comma
    /// in it wins over one.
    pub fn several(&self, party: &Party, rules: &Rules) -> Result<Option<Vec<usize>>, Refusal> {
        let each: Vec<Self> = match self {
            Self::Several(ids) => ids.iter().copied().map(Self::Picked).collect(),
            Self::Path(path) if path.contains(',') && !path.contains('/') => {
                if self.find(party, rules).is_ok() {
                    return Ok(None);
                }
                let names = path
                    .split(',')
                    .map(str::trim)
                    .filter(|name| !name.is_empty());
                names.map(|name| Self::Path(name.to_string())).collect()
            }
            Self::Path(_) | Self::Picked(_) => Vec::new(),
        };
        let mut carriers = Vec::new();
        for one in each {
            let carrier = one.find_carrier(party, rules)?;
            if !carriers.contains(&carrier) {
                carriers.push(carrier);
            }
        }
        Ok(Some(carriers).filter(|carriers| !carriers.is_empty()))
    }

    /// The carrier that a path names, and every item that it could mean.
    pub fn matches<'a>(&self, party: &'a Party, rules: &Rules) -> Option<(usize, Vec<&'a Item>)> {
        let Self::Path(path) = self else { return None };
        all_matches(party, rules, path).ok()
    }

    /// Whether it picks that carrier or something that it has, or gives its whole name.
    pub fn names(&self, carrier: &Carrier) -> bool {
        match self {
            Self::Picked(id) => carrier.id == *id || carrier.item(*id).is_some(),
            Self::Several(ids) => ids.contains(&carrier.id),
            Self::Path(path) => {
                let first = path::segments(path).into_iter().next();
                first.is_some_and(|first| {
                    let name = match first.nth {
                        Some(nth) => format!("{} #{nth}", first.name),
                        None => first.name,
                    };
                    let mut each = name.split(',').chain([name.as_str()]);
                    each.any(|name| same_name(name.trim(), &carrier.name))
                })
            }
        }
    }

    /// The carrier that it starts with, whether or not the rest of a path leads anywhere.
    pub fn find_owner(&self, party: &Party, rules: &Rules) -> Result<usize, Refusal> {
        if let Self::Path(path) = self
            && let Some(first) = path::segments(path).first()
        {
            return carrier::find(party, first);
        }
        Ok(self.find(party, rules)?.carrier)
    }

    /// Whether it gives a carrier's whole name, and leads somewhere.
    pub fn is_named_in_full(&self, party: &Party, rules: &Rules) -> bool {
        let Self::Path(path) = self else { return true };
        let segments = path::segments(path);
        let has_name = segments
            .first()
            .is_some_and(|first| party.named(&first.name).is_some());
        has_name && self.matches(party, rules).is_some()
    }

    /// Splits a path of just a carrier and one name. The name need not be an item's.
    pub fn carrier_and_name(&self, party: &Party) -> Option<(usize, String)> {
        let Self::Path(path) = self else { return None };
        let [first, second] = &path::segments(path)[..] else {
            return None;
        };
        if second.nth.is_some() {
            return None;
        }
        Some((carrier::find(party, first).ok()?, second.name.clone()))
    }

    /// The path of the carrier that has exactly this name.
    pub fn for_name(name: &str) -> Self {
        Self::Path(path::escaped(name))
    }

    pub fn for_name_on(carrier: &Carrier, name: &str) -> Self {
        Self::Path(format!(
            "{}/{}",
            path::escaped(&carrier.name),
            path::escaped(name)
        ))
    }

    pub fn find_carrier(&self, party: &Party, rules: &Rules) -> Result<usize, Refusal> {
        let spot = self.find(party, rules)?;
        if spot.item.is_some() {
            let name = &party.carriers[spot.carrier].name;
            return Err(format!("That is an item. Name a carrier, such as `{name}`.").into());
        }
        Ok(spot.carrier)
    }
}

fn locate(party: &Party, id: Id) -> Option<Spot> {
    for (index, carrier) in party.carriers.iter().enumerate() {
        if carrier.id == id {
            return Some(Spot::on(index));
        }
        if carrier.item(id).is_some() {
            return Some(Spot {
                carrier: index,
                item: Some(id),
            });
        }
    }
    None
}

fn follow(
    party: &Party,
    rules: &Rules,
    path: &str,
    suits: impl Fn(&Item) -> bool,
) -> Result<Spot, Refusal> {
    let (index, found) = all_matches(party, rules, path)?;
    if found.is_empty() {
        return Ok(Spot::on(index));
    }
    let Some(meant) = item::only_one(&found, suits) else {
        return Err(item::ambiguous(&party.carriers[index], path, &found));
    };
    Ok(Spot {
        carrier: index,
        item: Some(meant.id),
    })
}

/// There are no items if the path ends at the carrier.
fn all_matches<'a>(
    party: &'a Party,
    rules: &Rules,
    path: &str,
) -> Result<(usize, Vec<&'a Item>), Refusal> {
    let segments = path::segments(path);
    let Some((first, rest)) = segments.split_first() else {
        return Err(Refusal::new(
            "The path is empty. Name a carrier, as in `Ada` or `Ada/ITEM`.",
        ));
    };
    let index = carrier::find(party, first)?;
    let carrier = &party.carriers[index];
    let mut found = Vec::new();
    for segment in rest {
        found = item::find(rules, carrier, &found, segment)?;
    }
    Ok((index, found))
}
