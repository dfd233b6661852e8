//! Using up so many servings, from whichever stacks have them.

use std::fmt;

use crate::command::draft::{Draft, ItemAt};
use crate::command::gear::charges;
use crate::model::{Id, pieces};
use crate::refusal::Refusal;
use crate::text::{counted, listed};

/// What one stack gave.
pub struct Consumed {
    pub name: String,
    pub servings: u64,
    pub unit: Unit,
}

/// What the servings are counted in.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Pieces,
    Uses,
    Gallons,
}

impl Consumed {
    pub fn is_like(&self, other: &Self) -> bool {
        self.name == other.name && self.unit == other.unit
    }
}

impl fmt::Display for Consumed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = match self.unit {
            Unit::Pieces => return f.write_str(&pieces(&self.name, self.servings)),
            Unit::Uses => "use",
            Unit::Gallons => "gallon",
        };
        write!(f, "{} of {}", counted(self.servings, unit), self.name)
    }
}

/// Lists what was used: `2 × Bread and 1 × Apple`.
pub fn in_words(consumed: &[Consumed]) -> String {
    let parts = consumed.iter().map(|one| match one.servings {
        1 if one.unit == Unit::Pieces => format!("1 × {}", one.name),
        _ => one.to_string(),
    });
    listed(parts, "and")
}

/// Uses up to `wanted` servings of what is carried with a tag.
pub fn consume(
    draft: &mut Draft,
    carrier: usize,
    tag: &str,
    wanted: u64,
) -> Result<Vec<Consumed>, Refusal> {
    let load = draft.load(carrier);
    let mut rows = load.tagged(tag)?;
    rows.retain(|&row| load.rows[row].is_carried());
    rows.sort_by_cached_key(|&row| load.uses(row));
    consume_rows(draft, carrier, &rows, wanted)
}

/// Uses up to `wanted` servings of these rows in turn, and books them. The rows stay, even at zero.
pub fn consume_rows(
    draft: &mut Draft,
    carrier: usize,
    rows: &[usize],
    mut wanted: u64,
) -> Result<Vec<Consumed>, Refusal> {
    let load = draft.load(carrier);
    let stacks: Vec<(Id, u64, bool)> = rows
        .iter()
        .map(|&row| {
            (
                load.rows[row].item.id,
                load.servings(row),
                load.uses(row).is_some(),
            )
        })
        .collect();
    let mut consumed = Vec::new();
    for (id, servings, is_in_uses) in stacks {
        let servings = servings.min(wanted);
        if servings == 0 {
            continue;
        }
        wanted -= servings;
        let at = ItemAt { carrier, id };
        let name = draft.item(at)?.name.clone();
        if is_in_uses {
            charges::take_uses(draft, at, servings)?;
        } else {
            draft.item_mut(at)?.count -= servings;
            draft.carrier_mut(carrier).ledger.use_up(&name, servings);
        }
        consumed.push(Consumed {
            name,
            servings,
            unit: if is_in_uses { Unit::Uses } else { Unit::Pieces },
        });
    }
    Ok(consumed)
}
