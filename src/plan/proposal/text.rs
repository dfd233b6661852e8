//! Steps, paces and what was left alone, as a player reads them.

use std::cmp::Reverse;

use serde_json::Value as Json;

use super::steps::{Moves, Step};
use crate::model::Num;
use crate::plan::problem::{Bin, Holdings, Problem, Reason, Task};
use crate::rules::{Fault, Load, Pace};
use crate::text::{columns, listed, width};

/// Returns the speed, or the band where there are no speeds.
pub fn pace_words(load: &Load<'_>, pace: Pace) -> String {
    match pace {
        Pace::Speed(speed) => load.rules.set.speed_style.write(speed),
        Pace::Band(band) => {
            let bands = load.bands().unwrap_or_default();
            bands.get(band.0).cloned().unwrap_or_default()
        }
    }
}

/// Returns a speed as a number, or else the band's name.
pub fn pace_json(load: &Load<'_>, pace: Pace) -> Json {
    match pace {
        Pace::Speed(speed) => speed.to_json(),
        Pace::Band(_) => pace_words(load, pace).into(),
    }
}

pub fn proof_words(is_best: bool) -> &'static str {
    if is_best { "best" } else { "best found" }
}

/// Names what an arrangement leaves alone, with a line for each reason.
pub fn left_alone_notes(problem: &Problem<'_>, holdings: &Holdings) -> Vec<String> {
    const WORDS: [(Reason, &str); 3] = [
        (Reason::Keep, "tagged keep"),
        (Reason::Unweighed, "unweighed"),
        (Reason::Unvalued, "not valued"),
    ];
    let left = problem.left_alone(holdings);
    let mut notes = Vec::new();
    for (wanted, words) in WORDS {
        let these = left.iter().filter(|one| one.reason == wanted);
        let items = these.map(|one| problem.loads[one.carrier].rows[one.row].item);
        let items: Vec<_> = items.collect();
        if !items.is_empty() {
            notes.push(format!("Left alone, {words}: {}.", listed(items, "and")));
        }
    }
    notes
}

/// Returns a table with a line for each step; or, for a haul, for each carrier.
pub fn step_lines(moves: &Moves<'_, '_>) -> Result<Vec<String>, Fault> {
    let lines = if moves.problem.task.takes_from_a_stash() {
        columns(&haul_rows(moves)?, "<><")
    } else {
        let steps = moves.in_reading_order();
        let rows: Result<Vec<_>, _> = steps.iter().map(|step| step_cells(moves, step)).collect();
        columns(&rows?, "<<>")
    };
    Ok(lines.iter().map(|line| format!("  {line}")).collect())
}

/// Each row says who takes how much, and names the most valuable things.
fn haul_rows(moves: &Moves<'_, '_>) -> Result<Vec<Vec<String>>, Fault> {
    let problem = moves.problem;
    let mut rows = Vec::new();
    let steps = moves.in_reading_order();
    for own in steps.chunk_by(|a, b| moves.receiver(a) == moves.receiver(b)) {
        let mut things = Vec::new();
        for step in own {
            let cargo = cargo(moves, step.stack, step.to)?;
            let worth = problem.stacks[step.stack].worth.times(step.count.into())?;
            let mut words = pieces_words(problem, step, &cargo);
            let Bin { carrier, container } = moves.destination(step);
            if let Some(bag) = container {
                words += &format!(" (in {})", problem.loads[carrier].rows[bag].item.name);
            }
            things.push((worth.plus(cargo.worth)?, words));
        }
        things.sort_by_cached_key(|(worth, _)| Reverse(*worth));
        let total = Num::total(things.iter().map(|(worth, _)| *worth))?;
        let amount = match own[0].to {
            Some(_) => problem.state.rules.set.coinage.show(total),
            None => "keeps".to_string(),
        };
        let name = problem.state.name(moves.receiver(&own[0])).to_string();
        let things = things.into_iter().map(|(_, words)| words);
        rows.push(vec![name, amount, in_two_lines(things.collect())]);
    }
    Ok(rows)
}

fn in_two_lines(things: Vec<String>) -> String {
    const COLUMNS: usize = 100;
    let mut used = 0;
    let fitting = things.iter().take_while(|thing| {
        used += width(thing) + 2;
        used <= COLUMNS
    });
    let shown = fitting.count().max(1);
    match things.len().saturating_sub(shown) {
        0 | 1 => things.join("; "),
        more => format!("{}; and {more} more", things[..shown].join("; ")),
    }
}

fn step_cells(moves: &Moves<'_, '_>, step: &Step) -> Result<Vec<String>, Fault> {
    let problem = moves.problem;
    let cargo = cargo(moves, step.stack, step.to)?;
    let what = pieces_words(problem, step, &cargo);
    let worth = worth_words(problem, step, &cargo)?;

    let Bin { carrier, container } = moves.destination(step);
    let container = container.map(|row| problem.loads[carrier].rows[row].item.name.as_str());
    let receiver = problem.state.name(moves.receiver(step));
    let destination = match container {
        Some(container) => format!("{receiver}'s {container}"),
        None => receiver.to_string(),
    };
    let is_sunk = step.to.is_none();
    Ok(match problem.task {
        Task::Lighten if is_sunk => vec!["drop".to_string(), what, worth],
        Task::Lighten => match container {
            Some(container) => vec!["put".to_string(), format!("{what} → {container}")],
            None => vec!["take out".to_string(), what],
        },
        Task::Stow => vec![what, format!("→ {}", container.unwrap_or_default())],
        Task::Balance | Task::Haul | Task::Caravan => {
            let giver = problem.state.name(problem.stacks[step.stack].carrier);
            vec![what, format!("{giver} → {destination}")]
        }
    })
}

#[derive(Default)]
struct Cargo {
    pieces: u64,
    worth: Num,
}

/// Returns what was in a container and is in it still, once the container is in `place`.
fn cargo(moves: &Moves<'_, '_>, container: usize, place: Option<usize>) -> Result<Cargo, Fault> {
    let stacks = &moves.problem.stacks;
    // The contents of a bag that is carried are in its bin. Any others share their container's.
    let inside = place.map(|bin| stacks[container].inside.unwrap_or(bin));
    let mut total = Cargo::default();
    for stack in moves.problem.contents(container) {
        let count = moves.held(inside)[stack];
        if count > 0 && stacks[stack].parent == Some(container) {
            let worth = stacks[stack].worth.times(count.into())?;
            let deeper = cargo(moves, stack, inside)?;
            total.pieces += count + deeper.pieces;
            total.worth = total.worth.plus(worth)?.plus(deeper.worth)?;
        }
    }
    Ok(total)
}

fn pieces_words(problem: &Problem<'_>, step: &Step, cargo: &Cargo) -> String {
    let contents = problem.contents(step.stack);
    let pieces_before: u64 = contents.map(|inner| problem.stacks[inner].count).sum();
    let remark = if pieces_before == 0 {
        ""
    } else if cargo.pieces == 0 {
        ", emptied"
    } else if cargo.pieces == pieces_before {
        ", with what is in it"
    } else {
        ", with what is left in it"
    };
    problem.row(step.stack).item.pieces(step.count) + remark
}

/// The words are blank where 0 would pass off an unknown value as none.
fn worth_words(problem: &Problem<'_>, step: &Step, cargo: &Cargo) -> Result<String, Fault> {
    let stack = &problem.stacks[step.stack];
    let worth = stack.worth.times(step.count.into())?.plus(cargo.worth)?;
    let is_unvalued = problem.loads[stack.carrier].worth(stack.row)?.is_none();
    if is_unvalued && worth.is_zero() {
        return Ok(String::new());
    }
    Ok(problem.state.rules.set.coinage.show(worth))
}
