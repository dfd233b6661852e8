//! Names and gear that are past what a file may hold.

use crate::limits;
use crate::model::{Carrier, Item, Num, walk};

pub struct RowFault {
    /// The item's row, counted from 0 in the order of [`walk`], which is also the file's order.
    pub row: usize,
    pub message: String,
}

/// Why a carrier's gear is past what a file may hold.
pub fn fault_in(carrier: &Carrier) -> Option<String> {
    first_fault(&carrier.items).map(|fault| fault.message)
}

pub fn first_fault(items: &[Item]) -> Option<RowFault> {
    for (row, (depth, item)) in walk(items).enumerate() {
        if let Some(message) = item_fault(row, depth, item) {
            return Some(RowFault { row, message });
        }
    }
    None
}

fn item_fault(row: usize, depth: usize, item: &Item) -> Option<String> {
    if row >= limits::ROWS {
        let most = Num::from(limits::ROWS as u64);
        Some(format!(
            "a carrier can have {most} rows at most. Move some to a stash."
        ))
    } else if depth > limits::NESTING {
        let most = limits::NESTING;
        Some(format!("containers go {most} deep at most. Take one out."))
    } else if item.count > limits::COUNT {
        let most = Num::from(limits::COUNT);
        Some(format!("a stack can have {most} pieces at most."))
    } else {
        name_fault(&item.name)
    }
}

pub fn name_fault(name: &str) -> Option<String> {
    let most = limits::NAME_CHARS;
    if name.trim().is_empty() {
        Some("a name cannot be empty.".to_string())
    } else if name.chars().count() > most {
        Some(format!(
            "a name can be {most} characters long at most. Put the rest in the note."
        ))
    } else {
        None
    }
}
