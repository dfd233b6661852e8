//! One whole character from a file, and the line report on its entries.

use crate::command::{Delivery, Recipient};
use crate::exchange::line_report::{Fate, LEFT_OUT, SourceLine, Wishes};
use crate::exchange::placing::has_a_magic_bag;
use crate::exchange::recipient::{Addressing, Imported};
use crate::model::{Carrier, Item};
use crate::parse::Arrival;
use crate::rules::Rules;

pub struct Newcomer {
    pub carrier: Carrier,
    /// The coins that the file gives no place. They are put away as added coins are.
    pub(super) coins: Vec<Item>,
    pub(super) notes: Vec<String>,
    /// Entries that look like gear and are none: each name, with the reason.
    pub(super) passed_over: Vec<(String, &'static str)>,
    /// What may change a figure and is not worked out.
    pub(super) doubts: Vec<String>,
    /// The names of the weapons whose bonus to hit had to be typed.
    pub(super) typed_attacks: Vec<String>,
}

impl Newcomer {
    pub fn new(carrier: Carrier) -> Self {
        Self {
            carrier,
            coins: Vec::new(),
            notes: Vec::new(),
            passed_over: Vec::new(),
            doubts: Vec::new(),
            typed_attacks: Vec::new(),
        }
    }

    /// A new carrier, unless its gear is wanted on one that is here.
    pub fn addressed(
        mut self,
        rules: &Rules,
        addressing: Addressing<'_>,
        wishes: &Wishes,
    ) -> Imported {
        if addressing.to.is_none() {
            self.notes.extend(self.notes_on_figures());
        }
        let mut lines = Vec::new();
        let items = std::mem::take(&mut self.carrier.items);
        let items = wanted(items, wishes, &mut lines);
        let coins = wanted(self.coins, wishes, &mut lines);
        for (name, reason) in self.passed_over {
            lines.push(SourceLine {
                fate: Fate::passed_over(reason),
                ..SourceLine::unread(lines.len() + 1, &name)
            });
        }
        let mut delivery = Delivery::to(match addressing.to {
            Some(target) => Recipient::Here(target.clone()),
            None => Recipient::New(Box::new(self.carrier)),
        });
        delivery.is_whole = true;
        delivery.is_packed_already = has_a_magic_bag(rules, items.iter());
        delivery.placed = items.into_iter().map(|item| (None, item)).collect();
        delivery.arrivals = coins.into_iter().map(Arrival::from).collect();
        Imported {
            deliveries: Ok(vec![delivery]),
            notes: self.notes,
            lines,
        }
    }
}

/// Gives each item a line. The contents of one that is left out take its place.
fn wanted(items: Vec<Item>, wishes: &Wishes, lines: &mut Vec<SourceLine>) -> Vec<Item> {
    let mut kept = Vec::new();
    for mut item in items {
        let mut line = SourceLine::unread(lines.len() + 1, &item.name);
        let is_wanted = wishes.get(&line.number) != Some(&false);
        line.fate = if is_wanted {
            Fate::Gear(item.to_string())
        } else {
            Fate::passed_over(LEFT_OUT)
        };
        lines.push(line);
        item.contents = wanted(item.contents, wishes, lines);
        if is_wanted {
            kept.push(item);
        } else {
            kept.extend(item.contents);
        }
    }
    kept
}
