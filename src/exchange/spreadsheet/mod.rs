//! Tables of gear: CSV and TSV files, and cells pasted from a spreadsheet.

mod columns;
mod grid;
mod numbers;
mod rows;
mod writer;

use indexmap::IndexMap;

pub use rows::forget_if_usual;
pub use writer::write;

use crate::command::list::{identify, item_named};
use crate::command::{Arrival, Delivery, Recipient, Refusal, Target};
use crate::limits;
use crate::model::{Carrier, Id, Item};
use crate::rules::{Role, State, names, words};
use crate::text::{listed, same_name};
use grid::Grid;
use rows::Line;

/// Deliveries, and what there is to say of them.
type Read = (Vec<Delivery>, Vec<String>);

/// `None` if the text is not a table.
pub fn read(
    state: &State,
    source: &str,
    text: &str,
    to: Option<&Target>,
    usual: Option<&Target>,
) -> Result<Option<Read>, Refusal> {
    let Some(grid) = Grid::find(&state.rules, source, text)? else { return Ok(None) };
    let mut by_carrier: IndexMap<String, Vec<Line>> = IndexMap::new();
    for line in rows::lines(&state.rules, &grid)? {
        let known = by_carrier
            .keys()
            .position(|name| *name == line.carrier || (same_name(name, &line.carrier) && line.kind.is_empty()));
        by_carrier
            .entry(known.and_then(|index| by_carrier.get_index(index)).map_or(&line.carrier, |(name, _)| name).clone())
            .or_default()
            .push(line);
    }
    if by_carrier.is_empty() {
        return Err(format!("{source} has a header and no gear under it.").into());
    }
    // One carrier's sheet can be given to another.
    let overrides = to.is_some() && by_carrier.len() == 1;
    let deliver = |(name, lines): (String, Vec<Line>)| {
        let recipient = if name.is_empty() || overrides {
            super::sole_recipient(state, to.or(usual))?
        } else {
            recipient(state, &name, &lines)
        };
        Nester { state, grid: &grid, lines }.deliver(recipient)
    };
    let deliveries = by_carrier.into_iter().map(deliver).collect::<Result<_, _>>()?;
    let noted = grid.noted_columns();
    Ok(Some((
        deliveries,
        (!noted.is_empty()).then(|| format!("Kept in the notes: {}.", listed(noted, "and"))).into_iter().collect(),
    )))
}

fn recipient(state: &State, name: &str, lines: &[Line]) -> Recipient {
    let (carriers, set) = (&state.party.carriers, &state.rules.set);
    let described = lines.iter().find(|line| !line.kind.is_empty());
    let exact = carriers.iter().find(|carrier| carrier.name == name);
    if let Some(here) = exact.or_else(|| carriers.iter().find(|carrier| same_name(&carrier.name, name))) {
        return Recipient::Here(here.id.into());
    }
    // A carrier that is simply called by a kind is one of that kind.
    let usual =
        set.kind(name).or_else(|| set.kinds.values().find(|kind| kind.role == Role::Person)).map(|kind| &kind.name);
    let mut carrier = Carrier::new(name, described.map(|line| &line.kind).or(usual).cloned().unwrap_or_default());
    described.into_iter().for_each(|line| writer::read_stats(&mut carrier, &line.stats));
    Recipient::New(Box::new(carrier))
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Nothing,
    Line(usize),
    /// A container that the carrier has already.
    Own(Id),
}

/// Puts one carrier's rows inside the containers that they name.
struct Nester<'a> {
    state: &'a State,
    grid: &'a Grid,
    lines: Vec<Line>,
}

impl Nester<'_> {
    fn deliver(mut self, to: Recipient) -> Result<Delivery, Refusal> {
        let state = self.state;
        let owner = if let Recipient::Here(target) = &to {
            Some(target.find(&state.party, &state.rules)?.carrier)
        } else {
            None
        };
        self.lines.retain(|line| line.item.is_some());
        let mut within = Vec::new();
        while within.len() < self.lines.len() {
            within.push(self.container_of(within.len(), owner)?);
        }
        let depth = |line: usize| {
            std::iter::successors(
                Some(line),
                |&inner| if let Within::Line(outer) = within[inner] { Some(outer) } else { None },
            )
            .take(limits::NESTING + 2)
            .count()
        };
        let mut deepest_first: Vec<usize> = (0..within.len()).collect();
        deepest_first.sort_by_cached_key(|&line| std::cmp::Reverse(depth(line)));
        if let Some(&line) = deepest_first.first().filter(|&&line| depth(line) > limits::NESTING + 1) {
            let cause = format!("this ends up inside itself, or more than {} containers deep.", limits::NESTING);
            return Err(self.grid.fault(self.lines[line].row, columns::Meaning::Container, &cause));
        }
        let mut delivery = Delivery::to(to);
        for line in deepest_first {
            let (Some(item), inside) = (self.lines[line].item.take(), std::mem::take(&mut self.lines[line].inside))
            else {
                continue;
            };
            let says_where = self.lines[line].says_where || within[line] != Within::Nothing;
            let with_inside = |mut item: Item| {
                item.contents.extend(inside.iter().cloned());
                item
            };
            match within[line] {
                Within::Line(outer) => {
                    self.lines[outer].item.iter_mut().for_each(|outer| outer.contents.push(with_inside(item.clone())))
                }
                Within::Own(container) => delivery.placed.push((Some(container), with_inside(item))),
                Within::Nothing if says_where => delivery.placed.push((None, with_inside(item))),
                Within::Nothing => delivery.arrivals.push(Arrival { item, inside }),
            }
        }
        Ok(delivery)
    }

    /// A row of the table, else a container that the carrier has, else a new one.
    fn container_of(&mut self, line: usize, owner: Option<usize>) -> Result<Within, Refusal> {
        let (rules, cell) = (&self.state.rules, self.lines[line].container.clone());
        if cell.is_empty() {
            return Ok(Within::Nothing);
        }
        let (name, nth) = cell
            .rsplit_once('#')
            .and_then(|(name, nth)| Some((name.trim(), nth.parse::<usize>().ok()?.checked_sub(1)?)))
            .unwrap_or((&cell, 0));
        let is_called = |item: &Item, name: &str, known: Option<&str>| {
            same_name(&item.name, name)
                || words::key(&item.name) == words::key(name)
                || (known.is_some() && item.link() == known)
        };
        let rows_where = |wanted: &dyn Fn(&Item) -> bool| {
            (0..self.lines.len())
                .filter(|&other| self.lines[other].item.as_ref().is_some_and(wanted))
                .collect::<Vec<_>>()
        };
        let (outer, last) = name
            .rsplit_once(['>', '›', '/'])
            .filter(|_| rows_where(&|item| item.name == name).is_empty())
            .map_or(("", name), |(outer, last)| (outer.trim(), last.trim()));
        let known = identify(rules, last, true).map(|(known, _)| known);
        let link = known.map(|known| known.name());
        let exact = rows_where(&|item| item.name == last);
        let alike = if exact.is_empty() { rows_where(&|item| is_called(item, last, link)) } else { exact };
        let found = alike.get(nth).copied().filter(|_| cell != name).or_else(|| {
            rows_where(&|item| item.name == cell).into_iter().chain(alike.iter().copied()).find(|&other| other != line)
        });
        let container = match found {
            Some(container) => container,
            // A sheet may list a pack in its own column.
            None if alike.contains(&line) => return Ok(Within::Nothing),
            None => {
                let own = owner.and_then(|owner| {
                    self.state.party.carriers[owner]
                        .all_items()
                        .filter(|item| is_called(item, last, link) && self.state.listing(owner).is_container(item.id))
                        .nth(nth)
                });
                if let Some(own) = own {
                    return Ok(Within::Own(own.id));
                }
                let item = item_named(
                    rules,
                    last,
                    known.filter(|known| {
                        known.entry.kit.is_none() && rules.is_container(&Item::new(known.name(), 1)) == Ok(true)
                    }),
                    1,
                )?;
                self.lines.push(Line {
                    item: Some(item),
                    container: outer.to_string(),
                    row: self.lines[line].row,
                    ..Line::default()
                });
                self.lines.len() - 1
            }
        };
        if let Some(item) = self.lines[container]
            .item
            .as_mut()
            .filter(|item| item.contents.is_empty() && rules.is_container(item) == Ok(false))
        {
            item.tags.push(names::CONTAINER.to_string());
        }
        Ok(Within::Line(container))
    }
}
