//! The character page, for the printed sheet's template.

use serde::Serialize;

use crate::report::character::{self, figure_words};
use crate::rules::{Charges, PageFigure, names};
use crate::state::State;

/// More than this are printed as a number.
const MOST_PIPS: usize = 20;

#[derive(Serialize)]
pub struct PrintedPage {
    heading: Vec<String>,
    boxes: Vec<PrintedFigure>,
    parts: Vec<PrintedPart>,
    attack_title: String,
    /// Each is a name, a roll, damage and ammunition.
    attacks: Vec<[String; 4]>,
    counters: Vec<PrintedFigure>,
}

#[derive(Serialize)]
struct PrintedPart {
    title: String,
    figures: Vec<PrintedFigure>,
}

#[derive(Serialize)]
struct PrintedFigure {
    label: String,
    text: String,
    is_marked: bool,
}

pub fn for_carrier(state: &State, index: usize) -> Option<PrintedPage> {
    if !character::has_page(state, index) {
        return None;
    }
    let page = state.page(index);
    let mut parts = Vec::new();
    for title in page.titles() {
        parts.push(PrintedPart {
            title: title.to_string(),
            figures: page.under(title).map(figure).collect(),
        });
    }
    let mut attacks = Vec::new();
    for attack in &page.attacks {
        let roll = page.attack_roll(attack);
        attacks.push([
            attack.name.clone(),
            roll,
            character::damage(attack),
            character::ammunition(attack),
        ]);
    }
    let mut counters = Vec::new();
    for (name, counter) in &state.party.carriers[index].counters {
        counters.push(pips(
            name,
            Charges {
                left: counter.left,
                most: counter.max,
            },
        ));
    }
    counters.extend(
        page.charged
            .iter()
            .map(|item| pips(&item.name, item.charges)),
    );
    Some(PrintedPage {
        heading: page.under(names::HEADING).map(figure_words).collect(),
        boxes: page
            .under(names::ABILITIES)
            .chain(page.under(""))
            .map(figure)
            .collect(),
        parts,
        attack_title: page.attack_title().to_string(),
        attacks,
        counters,
    })
}

fn figure(figure: &PageFigure) -> PrintedFigure {
    let typed = if figure.is_typed { " (typed)" } else { "" };
    PrintedFigure {
        label: format!("{}{typed}", figure.label),
        text: figure.text.clone(),
        is_marked: figure.is_marked,
    }
}

fn pips(name: &str, charges: Charges) -> PrintedFigure {
    PrintedFigure {
        label: name.to_string(),
        text: character::pips(charges, MOST_PIPS),
        is_marked: false,
    }
}
