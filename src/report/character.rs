//! The character page as text.

use crate::contents::character::{AttackRow, CharacterContents, SpellRow, figure_words};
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
    let mut attacks: Vec<_> = page
        .attacks
        .iter()
        .map(|row| [&row.cells[..3], &[attack_remarks(row)]].concat())
        .collect();
    for cells in &mut attacks {
        cells[1] = format!("{} {}", page.attack_title, cells[1]);
    }
    lines.extend(columns(&attacks, "<<<<"));
    lines.extend(page.hands.iter().map(|hands| format!("In hand: {hands}")));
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
    if !page.spells.is_empty() {
        lines.push(format!(
            "Spells: {}",
            join(page.spells.iter().map(spell_words), " · ")
        ));
    }
    for row in page.conditions.iter().filter(|row| !row.about.is_empty()) {
        lines.push(format!("{}: {}", row.name, row.about));
    }
    lines.extend(page.faults.iter().map(|fault| format!("! {fault}")));
    lines.retain(|line| !line.is_empty());
    lines
}

/// The ammunition that is left, and the rules' notes.
fn attack_remarks(row: &AttackRow) -> String {
    let parts = [&row.cells[3]].into_iter().chain(&row.notes);
    join(parts.filter(|part| !part.is_empty()), " · ")
}

/// Words a spell, as in `Ward (2), 1 of 3`.
pub fn spell_words(spell: &SpellRow) -> String {
    let mut words = spell.name.clone();
    if let Some(level) = spell.level {
        words += &format!(" ({level})");
    }
    if let Some((left, most)) = spell.left.filter(|_| spell.is_prepared) {
        words += &format!(", {left} of {most}");
    }
    words
}

/// Draws a counter as `●●●○○`, or as `3/20` if that would be wider than `room`.
pub fn pips(left: u64, most: u64, room: usize) -> String {
    match (usize::try_from(left), usize::try_from(most)) {
        (Ok(left), Ok(most @ 1..)) if most <= room => {
            "●".repeat(left) + &"○".repeat(most.saturating_sub(left))
        }
        _ => format!("{left}/{most}"),
    }
}
