//! The order of the fight as text.

use crate::contents::fight::{FightContents, FightRow};
use crate::text::columns;

pub fn fight(fight: &FightContents) -> Vec<String> {
    let cells = |row: &FightRow| {
        vec![
            if row.has_turn { "▸" } else { " " }.to_string(),
            row.initiative
                .map(|total| total.to_string())
                .unwrap_or_default(),
            row.name.clone(),
            row.hit_points.clone(),
            match row.armour.as_str() {
                "" => String::new(),
                armour => format!("AC {armour}"),
            },
            row.conditions.join(", "),
        ]
    };
    let rows: Vec<_> = fight.rows.iter().map(cells).collect();
    [
        vec![format!("Round {}", fight.round)],
        columns(&rows, "<><><<"),
    ]
    .concat()
}
