//! Puts one carrier's lines inside the containers that they name.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::same_names::SameNames;
use crate::command::{Delivery, Recipient};
use crate::exchange::finding::GearLine;
use crate::exchange::note_figures::without_maker;
use crate::limits;
use crate::model::{Id, Item};
use crate::parse::list::{identify, item_named};
use crate::parse::{Arrival, Target};
use crate::refusal::Refusal;
use crate::rules::{Known, Rules, names};
use crate::state::State;

/// What a line is directly inside.
#[derive(Clone, Copy, PartialEq)]
enum Enclosure {
    Nothing,
    Line(usize),
    /// A container that the carrier has already.
    Own(Id),
}

/// A container's cell taken apart: `Chest > Box#2`.
struct ContainerPath<'a> {
    /// What the container is in, if it has to be made.
    outer: &'a str,
    name: &'a str,
    /// The container's position among those of its name, from 0.
    nth: Option<usize>,
}

/// One carrier's lines, on their way from a flat list to a tree.
///
/// Lines are known by their places in the list, which only grows: a container that is named and
/// that nobody has becomes a further line. A line may name one that comes after it. A circle, or
/// a tree deeper than [`limits::NESTING`], is refused.
pub struct Nester<'a> {
    rules: &'a Rules,
    /// Each line has an item, until `deliver` takes it.
    lines: Vec<GearLine>,
    line_names: SameNames,
    /// For each line number of the file, the position of its first entry in `lines`.
    first_of_row: HashMap<usize, usize>,
    /// The containers that the recipient has already.
    own: Vec<Id>,
    own_names: SameNames,
}

impl<'a> Nester<'a> {
    pub fn new(rules: &'a Rules, lines: Vec<GearLine>) -> Self {
        let mut nester = Self {
            rules,
            first_of_row: HashMap::new(),
            lines: Vec::new(),
            line_names: SameNames::default(),
            own: Vec::new(),
            own_names: SameNames::default(),
        };
        for line in lines {
            nester.add(line);
        }
        nester
    }

    pub fn deliver(mut self, state: &State, to: Recipient) -> Result<Delivery, Refusal> {
        if let Recipient::Here(target) = &to {
            self.add_own_containers(state, target)?;
        }
        // A container that no row describes becomes a further line, which may name one in turn.
        let mut enclosures = Vec::new();
        while enclosures.len() < self.lines.len() {
            enclosures.push(self.enclosure_of(enclosures.len())?);
        }
        let mut delivery = Delivery::to(to);
        // In this order, a container is full before it is moved.
        for line in self.deepest_first(&enclosures)? {
            self.place(line, enclosures[line], &mut delivery);
        }
        Ok(delivery)
    }

    fn add(&mut self, line: GearLine) {
        if let Some(item) = &line.item {
            self.line_names.add(item);
            self.first_of_row
                .entry(line.row)
                .or_insert(self.lines.len());
            self.lines.push(line);
        }
    }

    fn add_own_containers(&mut self, state: &State, target: &Target) -> Result<(), Refusal> {
        let owner = target.find(&state.party, &state.rules)?.carrier;
        for item in state.party.carriers[owner].all_items() {
            if state.listing(owner).is_container(item.id) {
                self.own.push(item.id);
                self.own_names.add(item);
            }
        }
        Ok(())
    }

    fn deepest_first(&self, enclosures: &[Enclosure]) -> Result<Vec<usize>, Refusal> {
        let mut order: Vec<usize> = (0..enclosures.len()).collect();
        order.sort_by_cached_key(|&line| Reverse(depth(enclosures, line)));
        if let Some(&deepest) = order.first()
            && depth(enclosures, deepest) > limits::NESTING
        {
            let most = limits::NESTING;
            let item = self.lines[deepest].item.as_ref();
            return Err(Refusal::new(format!(
                "{} ends up inside itself, or more than {most} containers deep. Nothing was \
                 imported.",
                item.map_or("", |item| &item.name)
            )));
        }
        Ok(order)
    }

    /// Moves a line's item into its container, or into the delivery.
    fn place(&mut self, line: usize, enclosure: Enclosure, delivery: &mut Delivery) {
        let line = std::mem::take(&mut self.lines[line]);
        let Some(mut item) = line.item else { return };
        if enclosure == Enclosure::Nothing && !line.says_where {
            let inside = line.inside;
            delivery.arrivals.push(Arrival { item, inside });
            return;
        }
        item.contents.extend(line.inside);
        match enclosure {
            Enclosure::Nothing => delivery.placed.push((None, item)),
            Enclosure::Own(container) => delivery.placed.push((Some(container), item)),
            Enclosure::Line(outer) => {
                if let Some(outer) = &mut self.lines[outer].item {
                    outer.contents.push(item);
                }
            }
        }
    }

    /// Finds a line's container: a row of the table, else a container that the carrier has, else a
    /// new one.
    fn enclosure_of(&mut self, line: usize) -> Result<Enclosure, Refusal> {
        let parent = self.lines[line].parent;
        if let Some(&parent) = parent.and_then(|row| self.first_of_row.get(&row)) {
            return Ok(self.use_as_container(parent));
        }
        let cell = self.lines[line].container.clone();
        if cell.is_empty() {
            return Ok(Enclosure::Nothing);
        }
        let path = self.path_in(&cell);
        let known = identify(self.rules, path.name, true).map(|(known, _)| known);
        let known = known.or_else(|| plain_container(self.rules, path.name));
        let link = known.map(Known::name);

        let as_written = first_other_than(line, self.line_names.exactly(&cell));
        let namesakes = if self.line_names.exactly(path.name).is_empty() {
            self.line_names.alike(path.name, link)
        } else {
            self.line_names.exactly(path.name)
        };
        let by_number = path.nth.and_then(|nth| namesakes.get(nth).copied());
        let by_name = first_other_than(line, namesakes);
        if let Some(container) = by_number.or(as_written).or(by_name) {
            return Ok(self.use_as_container(container));
        }
        // A sheet may list a pack in its own column.
        if namesakes.contains(&line) {
            return Ok(Enclosure::Nothing);
        }

        let own_namesakes = self.own_names.alike(path.name, link);
        if let Some(&own) = own_namesakes.get(path.nth.unwrap_or(0)) {
            return Ok(Enclosure::Own(self.own[own]));
        }

        let like = plain_container(self.rules, path.name);
        self.add(GearLine {
            row: self.lines[line].row,
            item: Some(item_named(self.rules, path.name, like, 1)?),
            container: path.outer.to_string(),
            ..GearLine::default()
        });
        Ok(self.use_as_container(self.lines.len() - 1))
    }

    fn path_in<'c>(&self, cell: &'c str) -> ContainerPath<'c> {
        let mut path = ContainerPath {
            outer: "",
            name: cell,
            nth: None,
        };
        if let Some((name, number)) = cell.rsplit_once('#')
            && let Ok(number @ 1..) = number.parse::<usize>()
        {
            path.name = name.trim();
            path.nth = Some(number - 1);
        }
        // A row's own name may have one of these marks in it.
        if let Some((outer, name)) = path.name.rsplit_once(['>', '›', '/'])
            && self.line_names.exactly(path.name).is_empty()
        {
            path.outer = outer.trim();
            path.name = name.trim();
        }
        path
    }

    /// Whatever a table puts things in is a container, even if the rules did not know it.
    fn use_as_container(&mut self, line: usize) -> Enclosure {
        if let Some(item) = &mut self.lines[line].item
            && self.rules.is_container(item) == Ok(false)
        {
            item.tags.push(names::CONTAINER.to_string());
        }
        Enclosure::Line(line)
    }
}

/// The container of this name in the catalogue. A kit is none.
pub fn plain_container<'a>(rules: &'a Rules, name: &str) -> Option<&'a Known> {
    let (known, _) =
        identify(rules, name, true).or_else(|| identify(rules, without_maker(name)?, true))?;
    let is_container = rules.is_container(&Item::new(known.name(), 1)) == Ok(true);
    (is_container && known.entry.kit.is_none()).then_some(known)
}

fn first_other_than(line: usize, lines: &[usize]) -> Option<usize> {
    lines.iter().copied().find(|&other| other != line)
}

/// How many lines stand around one. A circle counts as one too many.
fn depth(enclosures: &[Enclosure], mut line: usize) -> usize {
    let mut depth = 0;
    while let Enclosure::Line(outer) = enclosures[line]
        && depth <= limits::NESTING
    {
        line = outer;
        depth += 1;
    }
    depth
}
