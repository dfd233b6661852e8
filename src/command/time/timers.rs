//! Timers: setting them, and running them down.

use crate::command::draft::Draft;
use crate::limits;
use crate::model::{Clock, HOUR, Timer, span};
use crate::parse::{Target, clean_name};
use crate::refusal::Refusal;
use crate::text::same_name;

const STOP_WORDS: [&str; 4] = ["off", "stop", "end", "0"];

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
    let on = bearer.map(|bearer| draft.name(bearer));
    if STOP_WORDS.iter().any(|word| same_name(word, time.trim())) {
        return stop(draft, &name, on.as_ref());
    }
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
fn stop(draft: &mut Draft, name: &str, on: Option<&String>) -> Result<(), Refusal> {
    let is_meant = |timer: &mut Timer| {
        same_name(&timer.name, name) && (on.is_none() || timer.on.as_ref() == on)
    };
    let stopped: Vec<Timer> = draft
        .party
        .settings
        .timers
        .extract_if(.., is_meant)
        .collect();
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
        if checks == Checks::Sleep && timer.every.is_some_and(|period| period < CHECK_PERIOD) {
            draft.party.settings.timers.push(timer);
            continue;
        }
        let Some(overrun) = seconds.checked_sub(timer.seconds_left) else {
            timer.seconds_left -= seconds;
            draft.party.settings.timers.push(timer);
            continue;
        };
        let (title, when) = (timer.title(), Clock(from.0 + timer.seconds_left));
        let Some(period) = timer.every.filter(|period| *period > 0) else {
            draft.say(format!("{title} ran out at {when}."));
            continue;
        };
        draft.say(match overrun / period + 1 {
            1 => format!("{title}: due now."),
            times => format!("{title}: due {times} times."),
        });
        timer.seconds_left = period - overrun % period;
        draft.party.settings.timers.push(timer);
    }
}

/// Updates a carrier's timers before it is renamed to `new_name`, or with `None` removed.
pub fn redirect(draft: &mut Draft, carrier: usize, new_name: Option<&str>) {
    let name = Some(draft.name(carrier));
    draft.party.settings.timers.retain_mut(|timer| {
        if timer.on != name {
            return true;
        }
        timer.on = new_name.map(str::to_string);
        timer.on.is_some()
    });
}
