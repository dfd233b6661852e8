//! The character page as text. Throughout, `index` is the carrier's place in the party.

use crate::model::Counter;
use crate::rules::{Attack, Charges, PageFigure, names};
use crate::state::State;
use crate::text::{columns, join};

/// Whether there is anything on the page that its owner asked for.
pub fn has_page(state: &State, index: usize) -> bool {
    state.sheets[index].has_character || !state.party.carriers[index].counters.is_empty()
}

/// Nothing for someone who keeps only the gauge.
pub fn page(state: &State, index: usize) -> Vec<String> {
    if !has_page(state, index) {
        return Vec::new();
    }
    let page = state.page(index);
    let top = page.under("").chain(page.under(names::HEADING));
    let mut lines = vec![in_a_line(page.under(names::ABILITIES)), in_a_line(top)];
    for title in page.titles() {
        lines.push(format!("{title}: {}", in_a_line(page.under(title))));
    }
    let mut attacks = Vec::new();
    for attack in &page.attacks {
        let roll = format!("{} {}", page.attack_title(), page.attack_roll(attack));
        attacks.push(vec![
            attack.name.clone(),
            roll,
            damage(attack),
            ammunition(attack),
        ]);
    }
    lines.extend(columns(&attacks, "<<<<"));
    for (name, counter) in &state.party.carriers[index].counters {
        lines.push(format!("{name}: {}", counter_words(*counter)));
    }
    lines.extend(page.faults.iter().map(|fault| format!("! {fault}")));
    lines.retain(|line| !line.is_empty());
    lines
}

fn in_a_line<'a>(figures: impl Iterator<Item = &'a PageFigure>) -> String {
    join(figures.map(figure_words), " · ")
}

/// `AC 4 (typed)`.
pub fn figure_words(figure: &PageFigure) -> String {
    let typed = if figure.is_typed { " (typed)" } else { "" };
    format!("{}{typed}", figure.labelled())
}

pub fn damage(attack: &Attack) -> String {
    attack
        .damage
        .map_or_else(|| "?".to_string(), |dice| dice.to_string())
}

/// `12 × Nail`, or nothing for a weapon that shoots none.
pub fn ammunition(attack: &Attack) -> String {
    match &attack.ammunition {
        Some(shot) if shot.others == 0 => format!("{} × {}", shot.left, shot.name),
        Some(shot) => {
            let next = shot.left - shot.others;
            format!("{next} × {}, and {} more", shot.name, shot.others)
        }
        None => String::new(),
    }
}

pub fn counter_words(counter: Counter) -> String {
    let refill = counter
        .per
        .map(|per| format!(", refilled {}", per.in_words()));
    format!(
        "{} of {}{}",
        counter.left,
        counter.max,
        refill.unwrap_or_default()
    )
}

/// `●●●○○`, or `3/20` if that would be wider than `room`.
pub fn pips(Charges { left, most }: Charges, room: usize) -> String {
    match (usize::try_from(left), usize::try_from(most)) {
        (Ok(left), Ok(most @ 1..)) if most <= room => {
            "●".repeat(left) + &"○".repeat(most.saturating_sub(left))
        }
        _ => format!("{left}/{most}"),
    }
}
