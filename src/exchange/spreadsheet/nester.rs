//! Puts one carrier's rows inside the containers that they name.

use std::cmp::Reverse;

use super::columns::Meaning;
use super::grid::Grid;
use super::namesakes::Namesakes;
use super::rows::Line;
use crate::command::{Delivery, Recipient};
use crate::limits;
use crate::model::{Id, Item};
use crate::refusal::Refusal;
use crate::rules::{Known, Rules, State, names};
use crate::words::Arrival;
use crate::words::list::{identify, item_named};

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Nothing,
    Line(usize),
    /// A container that the carrier has already.
    Own(Id),
}

pub struct Nester<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
    /// Each has an item, until `deliver` takes it.
    lines: Vec<Line>,
    line_names: Namesakes,
    /// The containers that the recipient has already.
    own: Vec<Id>,
    own_names: Namesakes,
}

impl<'a> Nester<'a> {
    pub fn new(rules: &'a Rules, grid: &'a Grid, lines: Vec<Line>) -> Self {
        let mut nester = Self {
            rules,
            grid,
            lines: Vec::new(),
            line_names: Namesakes::default(),
            own: Vec::new(),
            own_names: Namesakes::default(),
        };
        for line in lines {
            nester.add(line);
        }
        nester
    }

    fn add(&mut self, line: Line) {
        if let Some(item) = &line.item {
            self.line_names.add(item);
            self.lines.push(line);
        }
    }

    pub fn deliver(mut self, state: &State, to: Recipient) -> Result<Delivery, Refusal> {
        if let Recipient::Here(target) = &to {
            let owner = target.find(&state.party, &state.rules)?.carrier;
            for item in state.party.carriers[owner].all_items() {
                if state.listing(owner).is_container(item.id) {
                    self.own.push(item.id);
                    self.own_names.add(item);
                }
            }
        }
        // A container that no row describes becomes a further line, which may name one in turn.
        let mut within = Vec::new();
        while within.len() < self.lines.len() {
            within.push(self.container_of(within.len())?);
        }
        let mut deepest_first: Vec<usize> = (0..within.len()).collect();
        deepest_first.sort_by_cached_key(|&line| Reverse(depth(&within, line)));
        if let Some(&line) = deepest_first.first()
            && depth(&within, line) > limits::NESTING
        {
            let cause = format!(
                "this ends up inside itself, or more than {} containers deep.",
                limits::NESTING
            );
            return Err(self
                .grid
                .fault(self.lines[line].row, Meaning::Container, &cause));
        }

        let mut delivery = Delivery::to(to);
        for line in deepest_first {
            let Line {
                item,
                inside,
                says_where,
                ..
            } = std::mem::take(&mut self.lines[line]);
            let Some(mut item) = item else { continue };
            if within[line] == Within::Nothing && !says_where {
                delivery.arrivals.push(Arrival { item, inside });
                continue;
            }
            item.contents.extend(inside);
            match within[line] {
                Within::Nothing => delivery.placed.push((None, item)),
                Within::Own(container) => delivery.placed.push((Some(container), item)),
                Within::Line(outer) => {
                    if let Some(outer) = &mut self.lines[outer].item {
                        outer.contents.push(item);
                    }
                }
            }
        }
        Ok(delivery)
    }

    /// A row of the table, else a container that the carrier has, else a new one.
    fn container_of(&mut self, line: usize) -> Result<Within, Refusal> {
        let cell = self.lines[line].container.clone();
        if cell.is_empty() {
            return Ok(Within::Nothing);
        }
        let (path, nth) =
            numbered(&cell).map_or((cell.as_str(), None), |(path, nth)| (path, Some(nth)));
        let (outer, name) = match path.rsplit_once(['>', '›', '/']) {
            Some((outer, name)) if self.line_names.exactly(path).is_empty() => {
                (outer.trim(), name.trim())
            }
            _ => ("", path),
        };
        let known = identify(self.rules, name, true).map(|(known, _)| known);
        let link = known.map(Known::name);

        let as_written = self
            .line_names
            .exactly(&cell)
            .iter()
            .copied()
            .find(|&other| other != line);
        let candidates = if self.line_names.exactly(name).is_empty() {
            self.line_names.alike(name, link)
        } else {
            self.line_names.exactly(name)
        };
        let counted = nth.and_then(|nth| candidates.get(nth).copied());
        let first_other = candidates.iter().copied().find(|&other| other != line);
        let container = match counted.or(as_written).or(first_other) {
            Some(container) => container,
            // A sheet may list a pack in its own column.
            None if candidates.contains(&line) => return Ok(Within::Nothing),
            None => {
                if let Some(&own) = self.own_names.alike(name, link).get(nth.unwrap_or(0)) {
                    return Ok(Within::Own(self.own[own]));
                }
                let known = known.filter(|known| self.is_plain_container(known));
                let item = Some(item_named(self.rules, name, known, 1)?);
                self.add(Line {
                    item,
                    container: outer.to_string(),
                    row: self.lines[line].row,
                    ..Line::default()
                });
                self.lines.len() - 1
            }
        };
        if let Some(item) = &mut self.lines[container].item
            && self.rules.is_container(item) == Ok(false)
        {
            item.tags.push(names::CONTAINER.to_string());
        }
        Ok(Within::Line(container))
    }

    fn is_plain_container(&self, known: &Known) -> bool {
        known.entry.kit.is_none()
            && self.rules.is_container(&Item::new(known.name(), 1)) == Ok(true)
    }
}

/// `Box#2` as the name, and the place among its namesakes from 0.
fn numbered(cell: &str) -> Option<(&str, usize)> {
    let (name, nth) = cell.rsplit_once('#')?;
    Some((name.trim(), nth.parse::<usize>().ok()?.checked_sub(1)?))
}

/// How many lines stand around one. A circle counts as one too many.
fn depth(within: &[Within], mut line: usize) -> usize {
    let mut depth = 0;
    while let Within::Line(outer) = within[line]
        && depth <= limits::NESTING
    {
        line = outer;
        depth += 1;
    }
    depth
}
