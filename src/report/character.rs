//! The character page as text.

use crate::contents::character::{CharacterContents, CounterRow, figure_words};
use crate::rules::PageFigure;
use crate::text::{columns, join};

pub fn page(page: &CharacterContents) -> Vec<String> {
    let in_a_line = |figures: &[PageFigure]| join(figures.iter().map(figure_words), " · ");
    let top = page
        .main
        .iter()
        .map(figure_words)
        .chain(page.heading.clone());
    let mut lines = vec![in_a_line(&page.abilities), join(top, " · ")];
    for part in &page.parts {
        lines.push(format!("{}: {}", part.title, in_a_line(&part.figures)));
    }
    let mut attacks: Vec<_> = page.attacks.iter().map(|row| row.cells.to_vec()).collect();
    for cells in &mut attacks {
        cells[1] = format!("{} {}", page.attack_title, cells[1]);
    }
    lines.extend(columns(&attacks, "<<<<"));
    for row in page.counters.iter().filter(|row| row.item.is_none()) {
        let refill = row
            .refill
            .map(|per| format!(", refilled {}", per.in_words()));
        let refill = refill.unwrap_or_default();
        lines.push(format!(
            "{}: {} of {}{refill}",
            row.name, row.left, row.most
        ));
    }
    lines.extend(page.faults.iter().map(|fault| format!("! {fault}")));
    lines.retain(|line| !line.is_empty());
    lines
}

/// Draws a counter as `●●●○○`, or as `3/20` if that would be wider than `room`.
pub fn pips(&CounterRow { left, most, .. }: &CounterRow, room: usize) -> String {
    match (usize::try_from(left), usize::try_from(most)) {
        (Ok(left), Ok(most @ 1..)) if most <= room => {
            "●".repeat(left) + &"○".repeat(most.saturating_sub(left))
        }
        _ => format!("{left}/{most}"),
    }
}
