//! What race, class, background and feats add to a character's figures.
//!
//! Those of items are left out. An item keeps its own as its `effect`, and so follows being worn.

use serde_json::Value as Json;

use crate::exchange::tools::values::{list, text, whole};

/// The scores in the order of Beyond's ids for them, which start at 1.
pub const SCORES: [&str; 6] = [
    "strength-score",
    "dexterity-score",
    "constitution-score",
    "intelligence-score",
    "wisdom-score",
    "charisma-score",
];

pub struct Modifiers<'a>(Vec<&'a Json>);

impl<'a> Modifiers<'a> {
    pub fn new(character: &'a Json) -> Self {
        // Under the rules of 2024 the background gives the scores, and the race no longer does.
        let has_background_scores = list(&character["feats"]).iter().any(|feat| {
            let name = text(&feat["definition"]["name"]);
            name.ends_with(" Ability Score Improvements")
                || name.ends_with(" Ability Score Increase")
        });
        let mut all = Vec::new();
        for source in ["race", "class", "background", "feat"] {
            for modifier in list(&character["modifiers"][source]) {
                let is_score = SCORES.contains(&text(&modifier["subType"]));
                let is_replaced = has_background_scores && source == "race" && is_score;
                if !is_replaced && (source != "class" || is_gained(character, modifier)) {
                    all.push(modifier);
                }
            }
        }
        Self(all)
    }

    pub fn all(&self) -> &[&'a Json] {
        &self.0
    }

    pub fn has(&self, sort: &str, subject: &str) -> bool {
        let mut all = self.0.iter();
        all.any(|one| one["type"] == sort && one["subType"] == subject)
    }

    pub fn of_type(&self, sort: &'a str) -> impl Iterator<Item = &'a Json> {
        self.0
            .iter()
            .copied()
            .filter(move |one| one["type"] == sort)
    }

    pub fn each(&self, sort: &'a str, figure: &'a str) -> impl Iterator<Item = &'a Json> {
        self.of_type(sort)
            .filter(move |one| one["subType"] == figure)
    }

    pub fn bonus(&self, figure: &'a str) -> i64 {
        let bonuses = self.each("bonus", figure);
        bonuses.map(|one| whole(&one["value"])).sum()
    }

    /// The least that a figure is raised to.
    pub fn floor(&self, figure: &'a str) -> i64 {
        let floors = self.each("set", figure).map(|one| whole(&one["value"]));
        floors.max().unwrap_or(0)
    }
}

/// The class whose feature gives a modifier, and that feature.
pub fn granting<'a>(character: &'a Json, modifier: &Json) -> Option<(&'a Json, &'a Json)> {
    list(&character["classes"]).iter().find_map(|class| {
        let mut features = list(&class["classFeatures"])
            .iter()
            .map(|one| &one["definition"]);
        let feature = features.find(|feature| {
            feature["id"] == modifier["componentId"]
                && feature["entityTypeId"] == modifier["componentTypeId"]
        });
        Some((class, feature?))
    })
}

/// The file also lists what a class would have given had it been the first.
fn is_gained(character: &Json, modifier: &Json) -> bool {
    granting(character, modifier).is_none_or(|(class, feature)| {
        let is_withheld =
            class["isStartingClass"] == false && modifier["availableToMulticlass"] == false;
        !is_withheld && whole(&feature["requiredLevel"]) <= whole(&class["level"])
    })
}
