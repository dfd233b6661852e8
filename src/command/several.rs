//! One command for several carriers: `Tom,Dick,Harry`, or those that are marked on screen.

use super::Command;
use super::draft::Draft;
use crate::model::{Dice, Num};
use crate::notation::split_number;
use crate::refusal::Refusal;
use crate::text::capitalised;
use crate::words::Target;

/// The commands that it stands for. For most, that is just itself.
pub fn spread(draft: &mut Draft, command: &Command) -> Result<Vec<Command>, Refusal> {
    if let Some(alike) = made_alike(draft, command) {
        return Ok(alike);
    }
    let mut command = command.clone();
    let Some(subject) = subject_of(&mut command) else {
        return Ok(vec![command]);
    };
    let Some(carriers) = subject.several(&draft.party, &draft.rules)? else {
        return Ok(vec![command]);
    };
    // One roll serves for all, as for a blast.
    if let Command::Damage { points, .. } | Command::Heal { points, .. } = &mut command
        && points.count > 0
    {
        let roll = draft.luck.roll(*points);
        draft.say(format!("{} for each{}.", roll.total, roll.shown));
        *points = Dice::from(roll.total);
        if roll.total == 0 {
            return Ok(Vec::new());
        }
    }
    let mut each = Vec::new();
    for carrier in carriers {
        if let Some(subject) = subject_of(&mut command) {
            *subject = draft.carrier(carrier).id.into();
        }
        each.push(command.clone());
    }
    Ok(each)
}

/// Of a command that can be for several.
fn subject_of(command: &mut Command) -> Option<&mut Target> {
    match command {
        Command::Add { path, .. } | Command::Buy { path, .. } | Command::Set { path, .. } => {
            Some(path)
        }
        Command::Damage { who, .. } | Command::Heal { who, .. } => Some(who),
        Command::Timer { on, .. } => on.as_mut(),
        _ => None,
    }
}

/// `new "3 porters" KIND` and `new 3 KINDS`, as one `New` for each, numbered.
fn made_alike(draft: &Draft, command: &Command) -> Option<Vec<Command>> {
    const MOST: i64 = 100;
    let Command::New { name, kind, stats } = command else {
        return None;
    };
    let (count, plural) = split_number(name.trim())?;
    let count @ 2..=MOST = Num::as_whole(count)? else {
        return None;
    };
    let set = &draft.rules.set;
    let (single, kind) = match plural {
        "" if set.kind(kind).is_none() => {
            let kind = &set.kind_in_any_number(kind)?.name;
            (kind.replace('-', " "), kind)
        }
        plural => (singular(plural)?, kind),
    };
    let single = capitalised(&single);
    let names = (1..).map(|number| format!("{single} {number}"));
    let unused = names.filter(|name| draft.party.named(name).is_none());
    let commands = unused.take(count as usize).map(|name| Command::New {
        name,
        kind: kind.clone(),
        stats: stats.clone(),
    });
    Some(commands.collect())
}

/// `None` if it is no plural.
fn singular(plural: &str) -> Option<String> {
    const ENDINGS: [(&str, &str); 6] = [
        ("men", "man"),
        ("xen", "x"),
        ("ves", "f"),
        ("ies", "y"),
        ("sses", "ss"),
        ("s", ""),
    ];
    let mut endings = ENDINGS.iter();
    endings.find_map(|(many, one)| Some(format!("{}{one}", plural.strip_suffix(many)?)))
}
