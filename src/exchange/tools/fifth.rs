//! What the readers of fifth edition's characters share.

use super::character::Newcomer;
use crate::rules::{Rules, names};
use crate::text::join;

/// Each skill's name, its key in Foundry and its id in D&D Beyond.
pub const SKILLS: [(&str, &str, i64); 18] = [
    ("acrobatics", "acr", 3),
    ("animal_handling", "ani", 11),
    ("arcana", "arc", 6),
    ("athletics", "ath", 2),
    ("deception", "dec", 16),
    ("history", "his", 7),
    ("insight", "ins", 12),
    ("intimidation", "itm", 17),
    ("investigation", "inv", 8),
    ("medicine", "med", 13),
    ("nature", "nat", 9),
    ("perception", "prc", 14),
    ("performance", "prf", 18),
    ("persuasion", "per", 19),
    ("religion", "rel", 10),
    ("sleight_of_hand", "slt", 4),
    ("stealth", "ste", 5),
    ("survival", "sur", 15),
];

impl Newcomer {
    /// The class that was taken first must be first, since it gives the saves.
    pub(super) fn set_classes(&mut self, rules: &Rules, classes: &[(&str, i64)]) {
        let class_names = join(classes.iter().map(|class| class.0), "/");
        self.set_stat(rules, names::CLASS, &class_names.to_lowercase());
        let levels = join(classes.iter().map(|class| class.1), "/");
        self.set_stat(rules, names::LEVEL, &levels);
    }

    /// `times` is how often each of `SKILLS` adds the proficiency bonus.
    pub(super) fn set_skills(&mut self, rules: &Rules, times: [i64; 18]) {
        for (stat, least) in [("skills", 1), ("expertise", 2)] {
            let skills = SKILLS.iter().zip(times).filter(|skill| skill.1 >= least);
            let skills = skills.map(|(skill, _)| skill.0.replace('_', " "));
            self.set_stat(rules, stat, &join(skills, ", "));
        }
    }
}

pub fn proficiency_bonus(level: i64) -> i64 {
    (level.max(1) + 7) / 4
}

/// The rule sets that suit a character of fifth edition. `is_revised` is whether it is of the 2024
/// rules, if the file says; else its people may.
pub fn fifth_editions(is_revised: Option<bool>, race: &str) -> &'static [&'static str] {
    let race = race.to_lowercase();
    let by_race = if race.starts_with("half-") {
        Some(false)
    } else {
        (race.contains("goliath") || race == "orc").then_some(true)
    };
    match is_revised.or(by_race) {
        Some(true) => &["5e-2024"],
        Some(false) => &["5e"],
        None => &["5e", "5e-2024"],
    }
}
