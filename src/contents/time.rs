//! Timers, the count of turns, and the journal.

use crate::model::{JournalLine, Timer, span};
use crate::rules::names;
use crate::state::State;
use crate::text::{join, name_key};

/// Words each timer with its time left, the soonest first.
pub fn timers(state: &State) -> Vec<String> {
    let mut timers = state.party.timers();
    timers.sort_by_cached_key(|timer| timer.seconds_left);
    let in_words = |timer: &Timer| format!("{} {}", timer.title(), span(timer.seconds_left));
    timers.iter().map(in_words).collect()
}

/// Returns whole turns since the party last rested, travelled or waited long.
pub fn turns(state: &State) -> u64 {
    let turn = state.rules.set.duration(names::TURN).unwrap_or(u64::MAX);
    state.party.settings.seconds_exploring / turn
}

/// Words the count of turns and every timer. It is empty if there are neither.
pub fn time_line(state: &State) -> String {
    match turns(state) {
        0 => timers_line(state),
        turns => format!("Turn {turns}. {}", timers_line(state))
            .trim_end()
            .to_string(),
    }
}

pub fn timers_line(state: &State) -> String {
    let timers = timers(state);
    if timers.is_empty() {
        return String::new();
    }
    format!("Timers: {}.", join(timers, ", "))
}

/// Returns the journal's lines that have all of `words`.
pub fn journal_lines<'a>(state: &'a State, words: &[String]) -> Vec<&'a JournalLine> {
    let mut lines: Vec<&JournalLine> = state.party.settings.journal.iter().collect();
    for word in words.iter().flat_map(|words| words.split_whitespace()) {
        lines.retain(|line| name_key(&line.text).contains(&name_key(word)));
    }
    lines
}

pub fn journal(lines: &[&JournalLine]) -> Vec<String> {
    let dated = lines
        .iter()
        .map(|line| format!("{}  {}", line.at, line.text));
    dated.map(|line| line.replace('\n', " ")).collect()
}
