//! What the rules say of one item: its figures and tags, where it is worn, and what it holds.

use super::{Fault, Known, Load, Role, Rules, Value, names};
use crate::model::{Figure, Id, Item, MINUTE, Num, walk};

/// An item in its place. The count and state are the row's own, so that "what if" needs no copy.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub item: &'a Item,
    pub known: Option<&'a Known>,
    pub count: u64,
    pub equipped: bool,
    /// It or a container around it is dropped.
    pub dropped: bool,
    pub parent: Option<usize>,
    /// One past the last row of its contents.
    pub end: usize,
}

impl<'a> Row<'a> {
    /// Packed, with nothing in it.
    pub fn loose(rules: &'a Rules, item: &'a Item, index: usize) -> Self {
        let known = item.link().and_then(|name| rules.catalogue.get(name));
        Self {
            item,
            known,
            count: item.count,
            equipped: false,
            dropped: false,
            parent: None,
            end: index + 1,
        }
    }

    pub fn all(rules: &'a Rules, items: &'a [Item], can_equip: bool) -> Vec<Self> {
        let mut rows: Vec<Self> = Vec::with_capacity(items.len());
        let mut open: Vec<usize> = Vec::new();
        for (index, (depth, item)) in walk(items).enumerate() {
            open.truncate(depth);
            let parent = open.last().copied();
            let dropped = item.dropped || parent.is_some_and(|parent| rows[parent].dropped);
            rows.push(Self {
                equipped: can_equip && item.equipped && depth == 0 && !dropped,
                dropped,
                parent,
                ..Self::loose(rules, item, index)
            });
            open.iter().for_each(|&around| rows[around].end = index + 1);
            open.push(index);
        }
        rows
    }

    pub fn catalogue_name(&self) -> &'a str {
        self.known.map_or(&self.item.name, Known::name)
    }

    pub fn is_carried(&self) -> bool {
        !self.dropped && self.count > 0
    }
}

/// One limit of one container.
#[derive(Clone, Debug, PartialEq)]
pub struct Hold {
    pub name: String,
    pub unit: String,
    pub used: Num,
    pub limit: Num,
}

impl Hold {
    pub fn is_over(&self) -> bool {
        self.used > self.limit
    }
}

/// Where a thing is worn, and how many more that place takes; `None` is any number.
pub struct Place<'a> {
    pub name: &'a str,
    pub room: Option<u64>,
    pub taken: u64,
}

impl Place<'_> {
    pub fn free(&self) -> u64 {
        self.room
            .map_or(u64::MAX, |room| room.saturating_sub(self.taken))
    }
}

impl<'a> Load<'a> {
    pub fn row_of(&self, id: Id) -> Option<usize> {
        self.rows.iter().position(|row| row.item.id == id)
    }

    /// A row, then the containers around it, innermost first.
    pub fn outwards(&self, row: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(row), |&inner| self.rows[inner].parent)
    }

    pub(super) fn own_figure(&self, field: usize, row: usize) -> Option<&'a Figure> {
        self.rows[row]
            .item
            .figures
            .get(&self.rules.set.fields[field].input.name)
    }

    /// The item's own figure, or else its catalogue entry's.
    pub(super) fn figure(&self, field: usize, row: usize) -> Option<&'a Figure> {
        let Row { item, known, .. } = self.rows[row];
        self.own_figure(field, row)
            .or_else(|| known?.figure_for(item, &self.rules.set.fields[field].input.name))
    }

    pub(super) fn field_at(&self, index: usize, row: usize) -> Result<Value<'a>, Fault> {
        let field = &self.rules.set.fields[index];
        if let Some(figure) = self.figure(index, row) {
            return field
                .input
                .read(figure, &self.rules.set)
                .map_err(|cause| Fault::Sheet(format!("{}: {cause}", self.rows[row].item.name)));
        }
        if field.input.name == names::VALUE
            && let Some(coin) = self.coin(row)
        {
            return Ok(Value::Number(self.rules.set.coinage.value_of_coin(coin)?));
        }
        let Some(default) = &field.default else {
            return Ok(Value::Unknown);
        };
        self.guessed.set(self.guessed.get() || default.ours);
        self.work_out(&default.formula, Some(row))
    }

    pub fn field(&self, row: usize, name: &str) -> Result<Value<'a>, Fault> {
        self.rules
            .set
            .fields
            .get_index_of(name)
            .map_or(Ok(Value::Unknown), |index| self.field_at(index, row))
    }

    pub(super) fn tag_at(&self, index: usize, row: usize) -> Result<bool, Fault> {
        let Some((name, implied)) = self.rules.set.tags.get_index(index) else {
            return Ok(false);
        };
        let Row { item, known, .. } = self.rows[row];
        if item.tags.iter().any(|tag| tag.eq_ignore_ascii_case(name))
            || known.is_some_and(|known| known.has_tag(name))
        {
            return Ok(true);
        }
        implied
            .as_ref()
            .map_or(Ok(false), |implied| self.holds(Some(implied), Some(row)))
    }

    pub fn is(&self, row: usize, tag: &str) -> Result<bool, Fault> {
        self.rules
            .set
            .tags
            .get_index_of(tag)
            .map_or(Ok(false), |index| self.tag_at(index, row))
    }

    /// The rows with a tag, dropped ones included.
    pub fn tagged(&self, tag: &str) -> Result<Vec<usize>, Fault> {
        (0..self.rows.len())
            .filter_map(|row| self.is(row, tag).map(|is| is.then_some(row)).transpose())
            .collect()
    }

    /// Its place in the coinage. A coin that has been given a value of its own is not money.
    pub fn coin(&self, row: usize) -> Option<usize> {
        let item = self.rows[row].item;
        self.rules
            .set
            .coinage
            .position(item.link()?)
            .filter(|_| !item.figures.contains_key(names::VALUE))
    }

    /// The coins that can be spent, in the coinage's order.
    pub fn coins(&self) -> Vec<u64> {
        let mut counts = vec![0; self.rules.set.coinage.coins.len()];
        for (index, row) in self
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.is_carried())
        {
            if let Some(coin) = self.coin(index) {
                counts[coin] += row.count;
            }
        }
        counts
    }

    /// Of one piece, in the main coin.
    pub fn worth(&self, row: usize) -> Result<Option<Num>, Fault> {
        match self.coin(row) {
            Some(coin) => Ok(Some(self.rules.set.coinage.value_of_coin(coin)?)),
            None => self.field(row, names::VALUE)?.number(),
        }
    }

    /// For the ledger: what is tagged so, and whatever is not ordinary gear at its ordinary price.
    pub fn is_treasure(&self, row: usize) -> Result<bool, Fault> {
        let is_unusual =
            self.rows[row].item.custom || self.rows[row].item.figures.contains_key(names::VALUE);
        Ok(is_unusual || self.is(row, names::TREASURE)? || self.is(row, names::MAGIC)?)
    }

    pub fn is_unweighed(&self, row: usize) -> Result<bool, Fault> {
        self.holds(Some(&self.rules.set.unweighed), Some(row))
    }

    pub fn is_container(&self, row: usize) -> Result<bool, Fault> {
        Ok(self.rows[row].end > row + 1 || self.is(row, names::CONTAINER)?)
    }

    pub fn is_weightless(&self, row: usize) -> Result<bool, Fault> {
        Ok(self.field(row, names::WEIGHTLESS)?.is_true())
    }

    /// How long one piece, or one filling, burns. `None` if it is no light.
    pub fn burn_seconds(&self, row: usize) -> Result<Option<u64>, Fault> {
        let minutes = self.field(row, names::BURN_MINUTES)?.number()?;
        let seconds = minutes
            .map(|minutes| minutes.times(MINUTE.into()))
            .transpose()?;
        Ok(seconds
            .and_then(|seconds| u64::try_from(seconds.floor()).ok())
            .filter(|seconds| *seconds > 0))
    }

    pub(super) fn place_index(&self, row: usize) -> Result<Option<usize>, Fault> {
        for (index, place) in self.rules.set.places.values().enumerate() {
            if self.holds(Some(&place.when), Some(row))? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Every place, with what is equipped there now.
    pub fn places(&self) -> Result<Vec<Place<'a>>, Fault> {
        let mut places = Vec::new();
        for (name, place) in &self.rules.set.places {
            let room = match &place.room {
                _ if self.role() == Some(Role::Stash) => Some(0),
                Some(room) => self
                    .number(room, None)?
                    .map(|room| u64::try_from(room.floor()).unwrap_or(0)),
                None => None,
            };
            places.push(Place {
                name,
                room,
                taken: 0,
            });
        }
        for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| row.equipped) {
            if let Some(place) = self.place_index(index)? {
                places[place].taken += row.count;
            }
        }
        Ok(places)
    }

    pub fn place(&self, row: usize) -> Result<Option<Place<'a>>, Fault> {
        self.place_index(row)?
            .map(|index| Ok(self.places()?.swap_remove(index)))
            .transpose()
    }

    /// The limits that a container is held to.
    pub fn limits_of(&self, container: usize) -> Result<Vec<Hold>, Fault> {
        let mut holds = Vec::new();
        for (name, rule) in &self.rules.set.holds {
            if self.holds(rule.when.as_ref(), Some(container))?
                && let Some(limit) = self.number(&rule.max, Some(container))?
                && let Some(measure) = self.measure(rule.measure)?
            {
                let unit = if measure.unit.is_empty() {
                    name.clone()
                } else {
                    measure.unit.clone()
                };
                holds.push(Hold {
                    name: name.clone(),
                    unit,
                    used: self.inside(measure, container)?.total,
                    limit,
                });
            }
        }
        Ok(holds)
    }

    /// Whether a container, and each one that its contents weigh on, is within its limits.
    pub fn has_room(&self, container: usize) -> Result<bool, Fault> {
        for around in self.outwards(container) {
            if self.limits_of(around)?.iter().any(Hold::is_over) {
                return Ok(false);
            }
            if self.is_weightless(around)? {
                break;
            }
        }
        Ok(true)
    }

    /// The containers to put a row away in, in the order to try them. One that is itself packed
    /// away is out of reach.
    pub fn homes_for(&self, row: usize) -> Result<Vec<usize>, Fault> {
        let mut containers = Vec::new();
        for other in (0..row).chain(self.rows[row].end..self.rows.len()) {
            if self.rows[other].is_carried()
                && self.rows[other].parent.is_none()
                && self.is_container(other)?
            {
                containers.push(other);
            }
        }
        containers.sort_by_key(|&container| !self.rows[container].equipped);
        let mut homes = Vec::new();
        for rule in &self.rules.set.put_away {
            if self.holds(rule.when.as_ref(), Some(row))? {
                for &container in &containers {
                    if !homes.contains(&container)
                        && self.holds(Some(&rule.into), Some(container))?
                    {
                        homes.push(container);
                    }
                }
            }
        }
        Ok(homes)
    }
}
