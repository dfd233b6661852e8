//! What a tall sheet has room for above its panes.

use ratatui::layout::Rect;

use crate::rules::State;
use crate::text::wrap;
use crate::tui::paint::{Canvas, inset, take_top};

/// Every stat that is set, and the note. Takes the rows that it needs off the top of `area`.
pub fn stats_and_note(canvas: &mut Canvas<'_>, area: &mut Rect, index: usize, state: &State) {
    const MOST_ROWS: usize = 3;
    /// Keeps a stat in one piece while the line is wrapped.
    const GLUE: &str = "\u{a0}";
    let carrier = &state.party.carriers[index];
    let role = state.sheets[index].role;
    let mut stats = Vec::new();
    for stat in state
        .rules
        .set
        .stats()
        .filter(|stat| role.is_some_and(|role| stat.is_for(role)))
    {
        if let Some(figure) = carrier.stats.get(&stat.name) {
            stats.push(format!("{}{GLUE}{figure}", stat.label.replace(' ', GLUE)));
        }
    }
    let mut lines = Vec::new();
    for text in [&stats.join(" · "), &carrier.note] {
        if !text.is_empty() {
            let wrapped = wrap(text, inset(*area).width.into());
            lines.extend(wrapped.iter().map(|line| line.replace(GLUE, " ")));
        }
    }
    let place = take_top(area, lines.len().min(MOST_ROWS));
    canvas.paragraph(inset(place), &lines, canvas.theme.dim);
}
