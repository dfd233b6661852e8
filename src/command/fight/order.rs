//! The order of a fight: initiative, turns and rounds.
//!
//! Everyone who is present and has hands is in it, and so is each foe that the players know of.
//! A beast joins when it is given an initiative. Where the game goes by sides, a whole side shares one
//! initiative and one turn.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::throwing::{self, Asked};
use super::{ammunition, events, spoils};
use crate::command::draft::Draft;
use crate::command::time::passing;
use crate::limits;
use crate::model::{Fight, Fighter, Party};
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::rules::{Facts, Group, Kind, Load, Occasion, Roll, Rules, Subject, Vitality, names};
use crate::text::{counted, join, listed};

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
pub enum FightStep {
    #[default]
    Start,
    Next,
    End,
}

pub fn step(draft: &mut Draft, step: FightStep, recovers: bool) -> Result<(), Refusal> {
    match (step, draft.party.settings.fight.is_some()) {
        (FightStep::Start | FightStep::Next, _) if recovers => {
            Err(Refusal::new("`--recover` goes with `fight end`."))
        }
        (FightStep::Start, false) => start(draft),
        (FightStep::Start, true) => Err(Refusal::new(
            "A fight is on already. `show` has its order, and `fight end` ends it.",
        )),
        (FightStep::Next, true) => next(draft),
        (FightStep::End, true) => end(draft, recovers),
        (_, false) => Err(Refusal::new("There is no fight. `fight` starts one.")),
    }
}

/// The carriers whose turn it is.
pub fn has_the_turn(party: &Party, rules: &Rules) -> Vec<usize> {
    let Some(fight) = &party.settings.fight else {
        return Vec::new();
    };
    let from_here = fight.order.iter().skip(fight.turn);
    let mut from_here = from_here.filter_map(|fighter| party.named(&fighter.name));
    let Some(first) = from_here.next() else {
        return Vec::new();
    };
    let side = |index: usize| rules.set.group_of(&party.carriers[index]);
    let is_by_side = rules.set.turn_order().is_by_side;
    let allies = from_here.take_while(|&other| is_by_side && side(other) == side(first));
    [first].into_iter().chain(allies).collect()
}

fn fight_mut(draft: &mut Draft) -> &mut Fight {
    draft.party.settings.fight.get_or_insert_with(|| Fight {
        round: 1,
        turn: 0,
        order: Vec::new(),
    })
}

fn start(draft: &mut Draft) -> Result<(), Refusal> {
    fight_mut(draft);
    if join_newcomers(draft).is_empty() {
        return Err(Refusal::new("There is nobody here to fight."));
    }
    draft.say("The fight begins.");
    say_order(draft);
    begin_turn(draft)
}

fn next(draft: &mut Draft) -> Result<(), Refusal> {
    for index in has_the_turn(&draft.party, &draft.rules) {
        events::happen(draft, index, Occasion::TurnEnd, &Facts::default())?;
    }
    // If nobody at all can act, a whole round goes by and the turn comes back.
    for _ in 0..fight_mut(draft).order.len().max(1) {
        let acting = has_the_turn(&draft.party, &draft.rules).len().max(1);
        let fight = fight_mut(draft);
        fight.turn = fight.turn.saturating_add(acting);
        if fight.turn >= fight.order.len() {
            next_round(draft)?;
        }
        let acting = has_the_turn(&draft.party, &draft.rules);
        if acting
            .into_iter()
            .any(|index| takes_turns(&draft.load(index)))
        {
            break;
        }
    }
    begin_turn(draft)
}

/// One of the party who is down may still have something to roll. A fallen foe has not.
fn takes_turns(load: &Load<'_>) -> bool {
    let vitality = load.vitality().unwrap_or_default();
    match load.kind.map(Kind::group) {
        Some(Group::Foe) => !vitality.is_fallen(),
        _ => vitality != Vitality::Dead,
    }
}

/// Whether a carrier is in any fight without being asked.
pub fn joins_fights(load: &Load<'_>) -> bool {
    let fights = load
        .kind
        .is_some_and(|kind| kind.has_hands() || kind.group() == Group::Foe);
    fights && !load.carrier.away && !load.carrier.hidden && takes_turns(load)
}

fn next_round(draft: &mut Draft) -> Result<(), Refusal> {
    let seconds = draft.rules.set.duration(names::ROUND)?;
    // The round is said in place of the time that has passed.
    let place = draft.said.len();
    passing::wait(draft, seconds)?;
    draft.idle_seconds = None;
    let fight = fight_mut(draft);
    (fight.round, fight.turn) = (fight.round.saturating_add(1), 0);
    draft.said[place] = format!("Round {}.", fight.round);
    if draft.rules.set.turn_order().is_rolled_each_round {
        let order = std::mem::take(&mut fight_mut(draft).order);
        for fighter in order {
            if let Some(index) = draft.party.named(&fighter.name) {
                enrol(draft, index);
            }
        }
        sort(draft);
        say_order(draft);
    }
    Ok(())
}

fn begin_turn(draft: &mut Draft) -> Result<(), Refusal> {
    let mut acting = has_the_turn(&draft.party, &draft.rules);
    acting.retain(|&index| takes_turns(&draft.load(index)));
    let Some(&first) = acting.first() else {
        return Ok(());
    };
    draft.say(match draft.rules.set.turn_order().is_by_side {
        true => format!("It is the turn of {}.", side_of(draft, first)),
        false => format!("It is {}'s turn.", draft.name(first)),
    });
    draft.focus = Some(draft.carrier(first).id);
    for index in acting {
        events::happen(draft, index, Occasion::TurnStart, &Facts::default())?;
    }
    Ok(())
}

fn side_of(draft: &Draft, index: usize) -> &'static str {
    match draft.group(index) {
        Group::Foe => "the foes",
        Group::Party | Group::Place => "the party",
    }
}

fn say_order(draft: &mut Draft) {
    let is_by_side = draft.rules.set.turn_order().is_by_side;
    let mut entries = Vec::new();
    for Fighter { name, initiative } in fight_mut(draft).order.clone() {
        let side = draft.party.named(&name).filter(|_| is_by_side);
        let name = side.map_or(name, |index| side_of(draft, index).to_string());
        entries.push(initiative.map_or(name.clone(), |total| format!("{name} {total}")));
    }
    entries.dedup();
    draft.say(format!("Initiative: {}.", join(entries, ", ")));
}

fn end(draft: &mut Draft, recovers: bool) -> Result<(), Refusal> {
    let rounds = fight_mut(draft).round;
    draft.say(format!(
        "The fight is over, in {}.",
        counted(rounds, "round")
    ));
    draft.party.settings.fight = None;
    if recovers {
        ammunition::recover_for_all(draft)?;
    }
    spoils::gather(draft)?;
    let shooters = draft
        .present()
        .into_iter()
        .filter(|&index| draft.load(index).has_anything_to_recover());
    let shooters: Vec<String> = shooters.map(|index| draft.name(index)).collect();
    if !shooters.is_empty() {
        draft.say(format!(
            "{} can `recover` what was shot or thrown.",
            listed(shooters, "and")
        ));
    }
    Ok(())
}

pub fn type_initiative(draft: &mut Draft, who: &Target, total: i64) -> Result<(), Refusal> {
    let index = draft.find_creature(who)?;
    if draft.party.settings.fight.is_none() {
        return Err(Refusal::new("There is no fight. `fight` starts one."));
    }
    if !is_on_the_field(draft, index) {
        return Err(format!(
            "{} is hidden or away, and so not in the fight.",
            draft.name(index)
        )
        .into());
    }
    if total.unsigned_abs() > limits::FIGURE.unsigned_abs() {
        return Err(format!("An initiative cannot be {total}.").into());
    }
    place(draft, index, total);
    say_order(draft);
    Ok(())
}

/// Gives a carrier an initiative, and its whole side too where the game goes by sides.
pub fn place(draft: &mut Draft, index: usize, total: i64) {
    if !is_on_the_field(draft, index) {
        return;
    }
    let name = draft.name(index);
    let is_by_side = draft.rules.set.turn_order().is_by_side;
    let mut order = std::mem::take(&mut fight_mut(draft).order);
    if order.iter().all(|fighter| fighter.name != name) {
        order.push(Fighter {
            name: name.clone(),
            initiative: None,
        });
    }
    for fighter in &mut order {
        if fighter.name == name || (is_by_side && is_ally(draft, fighter, index)) {
            fighter.initiative = Some(total);
        }
    }
    fight_mut(draft).order = order;
    sort(draft);
}

fn is_ally(draft: &Draft, fighter: &Fighter, index: usize) -> bool {
    let other = draft.party.named(&fighter.name);
    other.is_some_and(|other| draft.group(other) == draft.group(index))
}

fn is_on_the_field(draft: &Draft, index: usize) -> bool {
    let carrier = draft.carrier(index);
    !carrier.away && !carrier.hidden && !draft.is_stash(index)
}

/// Puts a carrier at the end of the order, with its side's initiative or one that is rolled for it.
fn enrol(draft: &mut Draft, index: usize) {
    let order = fight_mut(draft).order.clone();
    let ally = order.iter().find(|fighter| is_ally(draft, fighter, index));
    let load = draft.load(index);
    let initiative = match ally.filter(|_| draft.rules.set.turn_order().is_by_side) {
        Some(ally) => ally.initiative,
        // Someone whose sheet has an error is in the fight all the same.
        None => Roll::new(&load, names::INITIATIVE, &Subject::Itself, &[])
            .unwrap_or_default()
            .and_then(|roll| throwing::throw(&roll, draft.luck, Asked::default()).ok()?)
            .map(|thrown| thrown.result),
    };
    let name = draft.name(index);
    fight_mut(draft).order.push(Fighter { name, initiative });
}

/// Brings in all who belong in the fight and are not in it, and returns their names.
fn join_newcomers(draft: &mut Draft) -> Vec<String> {
    let mut joined = Vec::new();
    for index in 0..draft.party.carriers.len() {
        let name = draft.name(index);
        let is_in = fight_mut(draft).order.iter().any(|one| one.name == name);
        if !is_in && joins_fights(&draft.load(index)) {
            enrol(draft, index);
            joined.push(name);
        }
    }
    if !joined.is_empty() {
        sort(draft);
    }
    joined
}

/// Whoever has the turn keeps it, unless it is the first of the round. The party wins a last tie.
fn sort(draft: &mut Draft) {
    let turns = draft.rules.set.turn_order();
    let Fight {
        turn, mut order, ..
    } = fight_mut(draft).clone();
    let acting = order.get(turn).filter(|_| turn > 0).cloned();
    order.sort_by_cached_key(|fighter| {
        let index = draft.party.named(&fighter.name);
        let tie_breaker = index.and_then(|index| {
            let load = draft.load(index);
            let roll = Roll::new(&load, names::INITIATIVE, &Subject::Itself, &[]).ok()??;
            roll.tie_breaker().ok()
        });
        let sign = if turns.is_lowest_first { -1 } else { 1 };
        let rank = fighter.initiative.map(|total| total.saturating_mul(sign));
        (
            Reverse(rank),
            Reverse(tie_breaker),
            index.map(|index| draft.group(index)),
        )
    });
    let acting = acting.and_then(|fighter| draft.party.named(&fighter.name));
    let has_the_turn = |fighter: &Fighter| match acting {
        Some(index) if turns.is_by_side => is_ally(draft, fighter, index),
        Some(index) => fighter.name == draft.carrier(index).name,
        None => true,
    };
    let turn = order.iter().position(has_the_turn).unwrap_or(0);
    let fight = fight_mut(draft);
    (fight.turn, fight.order) = (turn, order);
}

/// Keeps the order in step with who is there, after any change.
pub fn follow_party(draft: &mut Draft) {
    let Some(mut fight) = draft.party.settings.fight.take() else {
        return;
    };
    // Someone whose file cannot be read just now keeps their place.
    let is_unread = |name: &String| {
        draft
            .party
            .unread
            .iter()
            .any(|one| one.name.as_ref() == Some(name))
    };
    fight.keep(|fighter| match draft.party.named(&fighter.name) {
        Some(index) => is_on_the_field(draft, index),
        None => is_unread(&fighter.name),
    });
    draft.party.settings.fight = Some(fight);
    // A player's change must not roll for others, or their undo would rest on it.
    if draft.actor.player().is_none() {
        let joined = join_newcomers(draft);
        if !joined.is_empty() {
            draft.say(format!("{} joined the fight.", listed(joined, "and")));
        }
    }
}

/// Call it before the carrier takes its new name.
pub fn follow_rename(draft: &mut Draft, index: usize, new_name: &str) {
    let name = draft.name(index);
    let order = draft
        .party
        .settings
        .fight
        .iter_mut()
        .flat_map(|fight| &mut fight.order);
    for fighter in order.filter(|fighter| fighter.name == name) {
        fighter.name = new_name.to_string();
    }
}
