//! One command for several carriers: `Tom,Dick,Harry`, or those that are marked on screen.

use super::Command;
use super::draft::Draft;
use super::rolls::{self, roll_dice_in};
use crate::limits;
use crate::model::Dice;
use crate::parse::Target;
use crate::parse::list::split_leading_count;
use crate::refusal::{Cause, Refusal};
use crate::text::{capitalised, singular_phrase};

/// Expands a command into one for each carrier, with dice rolled. Most commands stay as they are.
pub fn spread(draft: &mut Draft, command: &Command) -> Result<Vec<Command>, Refusal> {
    if let Some(mut alike) = made_alike(draft, command)? {
        // Each newcomer rolls for itself, as for its hit points.
        for command in &mut alike {
            roll_dice_in(draft, command);
        }
        return Ok(alike);
    }
    let mut command = command.clone();
    roll_dice_in(draft, &mut command);
    let saved = match &command {
        Command::Damage {
            half: Some(half), ..
        } => draft.find_carriers(half)?,
        _ => Vec::new(),
    };
    let Some(subject) = subject_of(&mut command) else {
        return Ok(vec![command]);
    };
    let mut carriers = match subject.several(&draft.party, &draft.rules)? {
        Some(carriers) => carriers,
        None if saved.is_empty() => return Ok(vec![command]),
        None => vec![draft.find_carrier(subject)?],
    };
    carriers.retain(|carrier| !saved.contains(carrier));
    carriers.extend(&saved);
    // One roll serves for all, as for a blast.
    if let Command::Damage { points, .. } | Command::Heal { points, .. } = &mut command
        && points.has_dice()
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
        let mut own = command.clone();
        if let Command::Damage { points, half, .. } = &mut own {
            *half = None;
            if saved.contains(&carrier) && points.plus > 0 {
                *points = Dice::from(points.plus / 2);
                if points.plus == 0 {
                    continue;
                }
            }
        }
        each.push(own);
    }
    Ok(each)
}

/// What a later buyer finds short is what the earlier ones have left, which no screen shows.
pub fn explain(refusal: Refusal, command: &Command, turn: usize) -> Refusal {
    let shares_a_source = matches!(command, Command::Buy { from: Some(_), .. });
    if turn == 0 || !shares_a_source || refusal.cause != Cause::NotEnough {
        return refusal;
    }
    let message = format!("There is not enough for all. After the first have bought: {refusal}");
    Refusal::because(Cause::NotEnough, message)
}

/// The target of a command that can apply to several carriers, or `None` for any other command.
fn subject_of(command: &mut Command) -> Option<&mut Target> {
    match command {
        Command::Add { path, .. } | Command::Buy { path, .. } | Command::Set { path, .. } => {
            Some(path)
        }
        Command::Damage { who, .. } | Command::Heal { who, .. } => Some(who),
        Command::Condition { who, .. } | Command::Initiative { who, .. } => Some(who),
        Command::Roll(request) if request.roller().is_some() => Some(&mut request.who),
        Command::Mount { who, .. } | Command::Dismount { who } => Some(who),
        Command::Unhitch { beast } => Some(beast),
        Command::Timer { on, .. } => on.as_mut(),
        _ => None,
    }
}

/// `new "3 porters" KIND` and `new 3 KINDS`, as one `New` for each, numbered.
fn made_alike(draft: &mut Draft, command: &Command) -> Result<Option<Vec<Command>>, Refusal> {
    let Command::New { name, kind, stats } = command else {
        return Ok(None);
    };
    let Some((count, plural)) = split_leading_count(name) else {
        return Ok(None);
    };
    let set = &draft.rules.set;
    let mut kind = kind.clone();
    let mut single = singular_phrase(plural);
    if plural.is_empty() {
        let in_plural = set
            .kind_in_any_number(&kind)
            .filter(|_| set.kind(&kind).is_none());
        let Some(found) = in_plural else {
            return Ok(None);
        };
        kind.clone_from(&found.name);
        single = kind.replace('-', " ");
    } else if !is_counted(name, count, plural, &single) {
        return Ok(None);
    }

    let count = rolls::roll(draft, count);
    require_few_enough(count)?;
    let single = capitalised(&single);
    let names = (1..).map(|number| format!("{single} {number}"));
    let unused = names.filter(|name| draft.party.named(name).is_none());
    let commands = unused.take(count as usize).map(|name| Command::New {
        name,
        kind: kind.clone(),
        stats: stats.clone(),
    });
    Ok(Some(commands.collect()))
}

/// A name can start with a number too, as `7 of Nine`, `2nd porter` and `Three Feathers` do. It is a
/// count where a plural follows digits, or where the noun is in small letters, as in `3 sheep`.
fn is_counted(name: &str, count: Dice, plural: &str, single: &str) -> bool {
    let name = name.trim();
    let is_apart = name[..name.len() - plural.trim_end().len()].ends_with(' ');
    let is_in_digits = name.starts_with(char::is_numeric) || count.has_dice();
    let is_plural = single != plural && is_in_digits;
    let is_article = count == Dice::from(1) && !is_in_digits;
    is_apart && !is_article && (is_plural || !plural.contains(char::is_uppercase))
}

pub fn require_few_enough(carriers: i64) -> Result<(), Refusal> {
    let most = limits::CARRIERS_AT_ONCE;
    if (1..=most).contains(&carriers) {
        return Ok(());
    }
    Err(format!("That would make {carriers} carriers. Make from 1 to {most} at a time.").into())
}
