//! What a task may do with one row, and what that row is worth to it.

use super::types::{Reason, Task};
use crate::model::{Item, Num};
use crate::rules::{Fault, Load, names};

#[derive(Clone, Copy, PartialEq)]
pub enum Unknowns {
    Stay,
    /// They may go, and nothing else is worth anything.
    MayGo,
}

#[derive(Clone, Copy)]
pub enum Mobility {
    /// It stays exactly where it is.
    Fixed,
    /// It stays too, though a player could move it: it is, or it holds, a row of several
    /// containers with things in them. Only a file edited by hand has that, and which container
    /// holds the things is not known.
    Ambiguous,
    /// It stays with its carrier.
    Tied(Reason),
    /// It may go, and a piece is worth this much.
    Free(Num),
    /// It may go, though a figure is missing.
    Unknown(Reason, Num),
}

impl Mobility {
    pub fn new(
        load: &Load<'_>,
        index: usize,
        task: Task,
        unknowns: Unknowns,
    ) -> Result<Self, Fault> {
        if is_fixed(load, index, task)? {
            return Ok(Self::Fixed);
        }
        if is_ambiguous(load, index) {
            return Ok(Self::Ambiguous);
        }
        if task != Task::Caravan && load.is(index, names::KEEP)? {
            return Ok(Self::Tied(Reason::Keep));
        }
        if load.is_unweighed(index)? {
            return Ok(Self::lacking(Reason::Unweighed, unknowns));
        }
        match piece_worth(load, index, task)? {
            Some(_) if unknowns == Unknowns::MayGo => Ok(Self::Free(Num::ZERO)),
            Some(worth) => Ok(Self::Free(worth)),
            // A container is room, whatever its value.
            None if task == Task::Haul && load.is_container(index)? => {
                Ok(Self::Unknown(Reason::Unvalued, Num::ZERO))
            }
            None => Ok(Self::lacking(Reason::Unvalued, unknowns)),
        }
    }

    fn lacking(reason: Reason, unknowns: Unknowns) -> Self {
        match unknowns {
            Unknowns::Stay => Self::Tied(reason),
            Unknowns::MayGo => Self::Unknown(reason, Num::ONE),
        }
    }

    /// Returns what is lost for each piece that ends in the sink.
    pub fn worth(self) -> Num {
        match self {
            Self::Free(worth) | Self::Unknown(_, worth) => worth,
            Self::Fixed | Self::Ambiguous | Self::Tied(_) => Num::ZERO,
        }
    }
}

fn is_fixed(load: &Load<'_>, index: usize, task: Task) -> Result<bool, Fault> {
    let row = &load.rows[index];
    if !row.is_carried() || load.is_reserved(index) {
        return Ok(true);
    }
    // What is equipped stays on, except on one who has fallen and is being stripped.
    if row.equipped && !task.takes_from_a_stash() {
        let is_pack_to_drop = task == Task::Lighten && load.is(index, names::PACK)?;
        return Ok(!is_pack_to_drop);
    }
    if task == Task::Stow {
        return Ok(row.parent.is_some() || row.item.lit || load.is_container(index)?);
    }
    Ok(false)
}

fn is_ambiguous(load: &Load<'_>, index: usize) -> bool {
    load.rows[index..load.rows[index].end]
        .iter()
        .any(|row| row.count > 1 && !row.item.contents.is_empty())
}

/// Returns `None` if the task goes by value, and the row has none.
fn piece_worth(load: &Load<'_>, index: usize, task: Task) -> Result<Option<Num>, Fault> {
    match task {
        Task::Lighten | Task::Haul => load.worth(index),
        Task::Balance => Ok(Some(Num::ZERO)),
        Task::Caravan => Ok(Some(Num::ONE)),
        Task::Stow => worth_of_packing(load, index).map(Some),
    }
}

/// Returns the room that one piece takes, by the last of the figures that the rules show for it.
fn worth_of_packing(load: &Load<'_>, index: usize) -> Result<Num, Fault> {
    let piece = Item {
        count: 1,
        ..load.rows[index].item.clone()
    };
    let cells = load.rules.cells(&piece);
    let room = cells.last().map_or(Num::ZERO, |(_, cell)| cell.amount);
    // A thing that takes no room is still worth packing.
    let least = Num::ONE.over(Num::whole(10_000))?;
    Ok(room.plus(least)?)
}
