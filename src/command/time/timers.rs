//! Timers: setting them, and running them down. One that is on someone is a condition.

use crate::command::draft::Draft;
use crate::command::fight::conditions::{self, is_stop_word};
use crate::limits;
use crate::model::{Clock, Condition, HOUR, Timer, span};
use crate::parse::{Target, clean_name};
use crate::refusal::Refusal;
use crate::text::same_name;

/// A timer that repeats in less than this many seconds is a check for the dungeon.
const CHECK_PERIOD: u64 = 4 * HOUR;

/// Checks sleep on the road and through whole days, when they would be due hundreds of times.
#[derive(Clone, Copy, PartialEq)]
pub enum Checks {
    Run,
    Sleep,
}

/// Sets a timer. An existing timer of the same name and bearer starts afresh.
pub fn set(
    draft: &mut Draft,
    name: &str,
    time: &str,
    on: Option<&Target>,
    repeats: bool,
) -> Result<(), Refusal> {
    let name = clean_name(name)?;
    let bearer = on.map(|on| draft.find_carrier(on)).transpose()?;
    if is_stop_word(time) {
        return stop(draft, &name, bearer);
    }
    let on = bearer.map(|bearer| draft.name(bearer));
    let seconds = draft.rules.set.duration(time)?;
    let timer = Timer {
        name,
        on,
        seconds_left: seconds,
        every: repeats.then_some(seconds),
    };
    let how = if repeats { "every" } else { "for" };
    draft.say(format!(
        "Timing {}, {how} {}.",
        timer.title(),
        span(seconds)
    ));

    if let Some(bearer) = bearer {
        let earlier = conditions::position(draft, bearer, &timer.name);
        let earlier = earlier.map(|place| draft.carrier(bearer).conditions[place].clone());
        let timed = Condition::from(timer);
        let condition = match earlier {
            Some(Condition { level, effect, .. }) => Condition {
                level,
                effect,
                ..timed
            },
            None => timed,
        };
        return conditions::put(draft, bearer, condition);
    }
    let timers = &mut draft.party.settings.timers;
    timers.retain(|other| !(same_name(&other.name, &timer.name) && other.on == timer.on));
    if timers.len() >= limits::TIMERS {
        let most = limits::TIMERS;
        return Err(format!("A party can have {most} timers at most. Stop one first.").into());
    }
    timers.push(timer);
    Ok(())
}

/// Stops a timer on one bearer, or on everyone if none is named.
fn stop(draft: &mut Draft, name: &str, bearer: Option<usize>) -> Result<(), Refusal> {
    let is_meant = |timer: &mut Timer| bearer.is_none() && same_name(&timer.name, name);
    let mut stopped = Vec::from_iter(draft.party.settings.timers.extract_if(.., is_meant));
    for index in 0..draft.party.carriers.len() {
        if bearer.is_none_or(|bearer| bearer == index)
            && let Some(place) = conditions::position(draft, index, name)
            && let Some(timer) = draft.carrier(index).conditions[place].as_timer(&draft.name(index))
        {
            draft.carrier_mut(index).conditions.remove(place);
            stopped.push(timer);
        }
    }
    if stopped.is_empty() {
        return Err(format!("No timer `{name}` is running. `show` lists those that are.").into());
    }
    for timer in stopped {
        draft.say(format!("Stopped {}.", timer.title()));
    }
    Ok(())
}

pub fn run_down(draft: &mut Draft, from: Clock, seconds: u64, checks: Checks) {
    for mut timer in std::mem::take(&mut draft.party.settings.timers) {
        if let Some(left) = time_left(draft, &timer, from, seconds, checks) {
            timer.seconds_left = left;
            draft.party.settings.timers.push(timer);
        }
    }
    for index in 0..draft.party.carriers.len() {
        let conditions = &draft.carrier(index).conditions;
        if conditions.iter().all(|one| one.seconds_left.is_none()) {
            continue;
        }
        for mut condition in std::mem::take(&mut draft.carrier_mut(index).conditions) {
            if let Some(timer) = condition.as_timer(&draft.name(index)) {
                condition.seconds_left = time_left(draft, &timer, from, seconds, checks);
                if condition.seconds_left.is_none() {
                    continue;
                }
            }
            draft.carrier_mut(index).conditions.push(condition);
        }
    }
}

/// What a timer has left once `seconds` have passed, or `None` if it has run out. It says when one
/// runs out or falls due.
fn time_left(
    draft: &mut Draft,
    timer: &Timer,
    from: Clock,
    seconds: u64,
    checks: Checks,
) -> Option<u64> {
    if checks == Checks::Sleep && timer.every.is_some_and(|period| period < CHECK_PERIOD) {
        return Some(timer.seconds_left);
    }
    let Some(overrun) = seconds.checked_sub(timer.seconds_left) else {
        return Some(timer.seconds_left - seconds);
    };
    let (title, when) = (timer.title(), Clock(from.0 + timer.seconds_left));
    let Some(period) = timer.every.filter(|period| *period > 0) else {
        draft.say(format!("{title} ran out at {when}."));
        return None;
    };
    draft.say(match overrun / period + 1 {
        1 => format!("{title}: due now."),
        times => format!("{title}: due {times} times."),
    });
    Some(period - overrun % period)
}
