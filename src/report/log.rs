//! The changes in a party's history.

use crate::campaign::LogLine;
use crate::model::span;

/// This is what the log calls whoever is no player.
pub const GM: &str = "GM";

/// Lines say who acted only once a player has, since until then it is always the GM.
pub fn log(changes: &[LogLine]) -> Vec<String> {
    if changes.is_empty() {
        return vec!["Nothing has changed yet.".to_string()];
    }
    let mut lines = Vec::new();
    let has_players = changes.iter().any(|change| change.by.is_some());
    let are_alike = |a: &LogLine, b: &LogLine| {
        a.idle_seconds.is_some() && b.idle_seconds.is_some() && a.undone == b.undone
    };
    for run in changes.chunk_by(are_alike) {
        let last = &run[run.len() - 1];
        let undone = if last.undone { "(undone) " } else { "" };
        let seconds = run
            .iter()
            .filter_map(|step| step.idle_seconds)
            .fold(0, u64::saturating_add);
        let said = match run.len() {
            1 => &last.said,
            steps => &format!("{} passed, in {steps} steps.", span(seconds)),
        };
        let by = match has_players {
            true => format!("[{}] ", last.by.as_deref().unwrap_or(GM)),
            false => String::new(),
        };
        lines.push(format!("{}  {by}{undone}{said}", last.clock));
    }
    lines
}
