//! What the readers of Pathfinder's characters share: ranks, bonuses and runes.

use std::collections::BTreeMap;

use super::builder::ItemBuilder;
use super::character::Newcomer;
use super::figures::plays_pathfinder;
use crate::rules::{Rules, names};
use crate::text::join;

pub const GAME: &str = "pf2e";

pub const SKILLS: &str = "acrobatics arcana athletics crafting deception diplomacy intimidation \
    medicine nature occultism performance religion society stealth survival thievery lore";
const OTHER_RANKS: &str = "perception,fortitude,reflex,will,class dc,spells,unarmed,simple,\
    martial,advanced,unarmored,light,medium,heavy";
const RANK_NAMES: [&str; 4] = ["trained", "expert", "master", "legendary"];

/// A class, a feature of it, and the name that the rules have for the two together.
const CLASS_VARIANTS: [(&str, &str, &str); 5] = [
    ("cleric", "warpriest", "warpriest"),
    ("rogue", "thief", "thief"),
    ("rogue", "ruffian", "ruffian"),
    ("wizard", "universalist", "universalist"),
    ("wizard", "school of unified magical theory", "universalist"),
];

/// What a character has chosen, however its tool stores that.
#[derive(Default)]
pub struct Build {
    pub level: i64,
    /// The names of its feats and class features, in lower case.
    pub features: Vec<String>,
    /// From 1 for trained, by the name that the stat `ranks` has for each.
    pub ranks: BTreeMap<String, i64>,
    pub bonuses: Vec<Bonus>,
    pub key_ability: String,
    pub spell_ability: String,
}

pub struct Bonus {
    pub figure: String,
    /// Of one sort, only the best bonus and the worst penalty count. `untyped` ones all do.
    pub sort: String,
    pub amount: i64,
    /// Whether it is the effect of an item, and so on the sheet already.
    pub is_of_gear: bool,
}

/// The sheet's name for a skill, a save, Perception or armour class.
pub fn figure_called(name: &str) -> Option<String> {
    match name {
        "ac" | "perception" => Some(name.to_string()),
        "fortitude" | "reflex" | "will" => Some(format!("save_{name}")),
        _ => (SKILLS.split(' ').any(|skill| skill == name)).then(|| format!("skill_{name}")),
    }
}

impl Build {
    pub fn rank(&self, name: &str) -> i64 {
        self.ranks.get(name).copied().unwrap_or(0)
    }

    pub fn raise(&mut self, name: &str, rank: i64) {
        let rank = rank.clamp(0, 4).max(self.rank(name));
        self.ranks.insert(name.to_string(), rank);
    }

    /// What a rank adds to a roll.
    pub fn training(&self, rank: i64) -> i64 {
        if rank > 0 { self.level + 2 * rank } else { 0 }
    }

    pub fn has(&self, feature: &str) -> bool {
        let mut rests = (self.features.iter()).filter_map(|own| own.strip_prefix(feature));
        rests.any(|rest| ["", " racket", " doctrine"].contains(&rest))
    }

    /// The sum of a figure's bonuses, with an item bonus that comes from elsewhere.
    pub fn bonus(&self, figure: &str, of_item: i64) -> i64 {
        let mut by_sort = BTreeMap::from([(("item", true), of_item)]);
        for bonus in self.bonuses.iter().filter(|bonus| bonus.figure == figure) {
            let total = by_sort.entry((&bonus.sort, bonus.amount >= 0)).or_insert(0);
            if bonus.sort == "untyped" {
                *total += bonus.amount;
            } else if bonus.amount.abs() > total.abs() {
                *total = bonus.amount;
            }
        }
        by_sort.values().sum()
    }

    pub fn set_class(&self, rules: &Rules, classes: &[&str], newcomer: &mut Newcomer) {
        let classes = classes.iter().filter(|class| !class.is_empty());
        let classes = classes.map(|class| {
            let class = class.trim_end_matches('.').to_lowercase();
            let mut variants = CLASS_VARIANTS.iter().filter(|_| plays_pathfinder(rules));
            let variant = variants.find(|(of, feature, _)| *of == class && self.has(feature));
            variant.map_or(class, |variant| variant.2.to_string())
        });
        let classes: Vec<String> = classes.collect();
        for class in classes
            .iter()
            .filter(|class| plays_pathfinder(rules) && !rules.set.has_class(class))
        {
            newcomer.doubt(format!("the class `{class}`, which the rules lack"));
        }
        newcomer.set_stat(rules, names::CLASS, &join(classes, "/"));
        if self.level > 0 {
            newcomer.set_stat(rules, names::LEVEL, &self.level.to_string());
        }
    }

    /// It needs the newcomer's scores and gear.
    pub fn set_figures(&self, rules: &Rules, newcomer: &mut Newcomer) {
        let known = SKILLS.split(' ').chain(OTHER_RANKS.split(','));
        let ranks = known.filter_map(|name| {
            let rank = RANK_NAMES.get(usize::try_from(self.rank(name) - 1).ok()?)?;
            Some(format!("{name} {rank}"))
        });
        newcomer.set_stat(rules, "ranks", &join(ranks, ", "));
        for (feat, stat, typed) in [
            ("diehard", "diehard", "true"),
            ("hefty hauler", "bulk_bonus", "2"),
        ] {
            newcomer.set_stat(rules, stat, if self.has(feat) { typed } else { "" });
        }
        for figure in SKILLS.split(' ').filter_map(figure_called) {
            let bonuses = self.bonuses.iter();
            let of_gear = bonuses.filter(|bonus| bonus.is_of_gear && bonus.figure == figure);
            let of_gear: i64 = of_gear.map(|bonus| bonus.amount).sum();
            newcomer.add_bonus(&figure, self.bonus(&figure, 0) - of_gear);
        }
        let rune = newcomer.figure(rules, "resilient_armour").unwrap_or(0);
        for (figure, rank, ability, base, of_item) in [
            ("perception", "perception", "wis", 0, 0),
            ("save_fortitude", "fortitude", "con", 0, rune),
            ("save_reflex", "reflex", "dex", 0, rune),
            ("save_will", "will", "wis", 0, rune),
            ("class_dc", "class dc", &self.key_ability, 10, 0),
            ("spell_dc", "spells", &self.spell_ability, 10, 0),
            ("spell_attack", "spells", &self.spell_ability, 0, 0),
        ] {
            if let Some(modifier) = newcomer.figure(rules, &format!("{ability}_mod"))
                && self.rank(rank) > 0
            {
                let added = self.training(self.rank(rank)) + self.bonus(figure, of_item);
                newcomer.match_figure(rules, figure, base + modifier + added);
            }
        }
    }
}

impl ItemBuilder<'_> {
    /// `bonus` is what it adds to armour class, without a rune.
    pub fn set_pathfinder_armour(&mut self, category: &str, bonus: i64) {
        if category == "unarmored" {
            self.tag_if_unknown("unarmoured");
        }
        self.correct("armour", category.replace("unarmored", "light"));
        if plays_pathfinder(self.rules) {
            self.correct("armour_class", 10 + bonus);
        }
    }

    /// Each rune is given as its grade, from 1.
    pub fn set_runes(&mut self, potency: i64, striking: i64, resilient: i64) {
        for (field, grade, base) in [
            (names::PLUS, potency, 0),
            ("damage_dice", striking, 1),
            ("resilience", resilient, 0),
        ] {
            if grade > 0 {
                self.correct(field, base + grade);
                self.tag(names::MAGIC);
            }
        }
    }
}
