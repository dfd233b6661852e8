//! Brings a newcomer's figures to those that its tool shows.
//!
//! A reader first gives the sheet its inputs. What they leave out, such as a feat's bonus, becomes
//! an effect in the stat `features`, so that the figure still follows gear and level.

use super::character::Newcomer;
use crate::model::{Carrier, Condition, Figure, Id, Item, Num};
use crate::rules::{Attack, CharacterPage, Load, Rules, names};
use crate::text::listed;

/// The classes that grow faster with level. A typed speed would stop that.
const SWIFT_CLASSES: [&str; 4] = ["barbarian", "monk", "ranger", "swashbuckler"];

/// The games are told by their stats, so that house rules which extend them count too.
pub fn plays_fifth(rules: &Rules) -> bool {
    rules.set.stat("expertise").is_some()
}

pub fn plays_pathfinder(rules: &Rules) -> bool {
    rules.set.stat("ranks").is_some()
}

impl Newcomer {
    /// The carrier as a tool's totals have it, which is without Pathfinder's penalty for a load.
    fn at_ease(&self) -> Carrier {
        let mut carrier = self.carrier.clone();
        carrier.conditions.push(Condition {
            effect: "bulk_bonus +20".to_string(),
            ..Condition::default()
        });
        carrier
    }

    /// A figure as the sheet has it so far.
    pub(super) fn figure(&self, rules: &Rules, name: &str) -> Option<i64> {
        let figure = Load::alone(rules, &self.at_ease()).figure_named(name);
        figure.ok()?.map(Num::floor)
    }

    pub(super) fn add_feature(&mut self, clause: &str) {
        let earlier = self.carrier.stats.get(names::FEATURES);
        let all = earlier.map_or(clause.to_string(), |earlier| format!("{earlier}, {clause}"));
        self.carrier
            .stats
            .insert(names::FEATURES.to_string(), Figure::Text(all));
    }

    pub(super) fn add_bonus(&mut self, name: &str, amount: i64) {
        if amount != 0 {
            self.add_feature(&format!("{name} {amount:+}"));
        }
    }

    pub(super) fn raise(&mut self, rules: &Rules, name: &str, least: i64) {
        if self.figure(rules, name) < Some(least) {
            self.add_feature(&format!("{name} {least}"));
        }
    }

    /// Makes a figure what the tool shows. It is typed where there is no class for it to follow.
    pub(super) fn match_figure(&mut self, rules: &Rules, name: &str, shown: i64) {
        match self.figure(rules, name) {
            Some(ours) if ours == shown => {}
            Some(ours) if self.has_class() => self.add_bonus(name, shown - ours),
            _ => self.set_stat(rules, name, &shown.to_string()),
        }
    }

    pub(super) fn has_class(&self) -> bool {
        self.carrier.stats.contains_key(names::CLASS)
    }

    /// `most` has the gear's part in it, which the sheet would add again.
    pub(super) fn match_hit_points(&mut self, rules: &Rules, most: i64, left: Option<i64>) {
        if most > 0 {
            self.set_stat(rules, names::MAX_HP, &most.to_string());
            let of_gear = self.figure(rules, names::MAX_HP).unwrap_or(most) - most;
            self.set_stat(rules, names::MAX_HP, &(most - of_gear).max(1).to_string());
        }
        // With no maximum, 0 is a box that was never filled in.
        if let Some(left) = left.filter(|left| most > 0 || *left > 0) {
            let left = if most > 0 { left.min(most) } else { left };
            self.set_stat(rules, names::HP, &left.max(0).to_string());
        }
    }

    /// `feet` is the speed before gear and load change it.
    pub(super) fn match_speed(&mut self, rules: &Rules, feet: i64) {
        let counts_feet = plays_fifth(rules) || plays_pathfinder(rules) || rules.set.id == "3.5";
        if !counts_feet || feet <= 0 {
            return;
        }
        let of_kind = Load::bare(rules, &self.carrier).figure_named("move");
        let of_kind = of_kind.ok().flatten().map_or(0, Num::floor);
        let gap = feet - of_kind - self.figure(rules, "class_speed").unwrap_or(0);
        let class = self.carrier.stats.get(names::CLASS);
        let class = class.map(ToString::to_string).unwrap_or_default();
        if SWIFT_CLASSES.iter().any(|swift| class.contains(swift)) {
            self.add_bonus("move", gap);
        } else if gap != 0 {
            self.set_stat(rules, "move", &feet.to_string());
        }
    }

    /// The tools count an equipped shield, whatever weapons are equipped with it.
    pub(super) fn take_up_shield(&mut self, rules: &Rules) {
        let load = Load::alone(rules, &self.carrier);
        if let Some(row) = (0..load.rows.len()).find(|&row| load.is_slung(row)) {
            self.carrier.hands = vec![load.rows[row].item.name.clone()];
        }
    }

    /// The usual attack that a weapon would have if it were equipped.
    fn attack_with(&self, rules: &Rules, weapon: &Item) -> Option<Attack> {
        let mut carrier = self.at_ease();
        let id = Id::fresh();
        carrier.items.push(Item {
            id,
            equipped: true,
            count: 1,
            ..weapon.clone()
        });
        let attacks = CharacterPage::new(&Load::alone(rules, &carrier)).attacks;
        let mut attack = attacks.into_iter().find(|attack| attack.weapon == id)?;
        // The tools leave ammunition's plus out until it is shot.
        if let Some(ammunition) = &attack.ammunition
            && ammunition.name != weapon.name
        {
            let mut parts = attack.hit_parts.iter();
            let plus = parts.find(|part| part.reason == ammunition.name);
            let plus = plus.and_then(|part| part.amount).unwrap_or_default();
            attack.hit = attack.hit.and_then(|hit| hit.minus(plus).ok());
        }
        Some(attack)
    }

    /// Gives a weapon the bonus to hit that the tool shows: by proficiency or a fighter's mastery
    /// if either explains it, and else as a typed figure.
    pub(super) fn match_attack(&mut self, rules: &Rules, id: Id, hit: i64, damage: Option<i64>) {
        let Some(mut weapon) = self.carrier.item(id).cloned() else {
            return;
        };
        let fits = |newcomer: &Self, weapon: &Item| {
            let attack = newcomer.attack_with(rules, weapon);
            attack.is_none_or(|attack| attack.hit == Some(Num::whole(hit)))
        };
        let mut skilled = weapon.clone();
        skilled.set_tag("proficient", true);
        if !fits(self, &weapon) && fits(self, &skilled) {
            weapon = skilled;
        }
        if !fits(self, &weapon) && !self.carrier.stats.contains_key("mastered_group") {
            let group = rules.describe(&weapon, |load| {
                load.field(0, "weapon_group").map(|group| group.to_string())
            });
            self.set_stat(rules, "mastered_group", &group.unwrap_or_default());
            if !fits(self, &weapon) {
                self.carrier.stats.shift_remove("mastered_group");
            }
        }
        let attack = self.attack_with(rules, &weapon);
        let ours = attack.and_then(|attack| attack.damage_bonus().ok()?);
        let is_typed = !fits(self, &weapon);
        if is_typed {
            // What changes every attack is added to a typed bonus too.
            let typed = hit - self.figure(rules, names::HIT).unwrap_or(0);
            let typed = Figure::number(Num::whole(typed.clamp(-50, 50)));
            weapon.figures.insert(names::TO_HIT.to_string(), typed);
            self.typed_attacks.push(weapon.name.clone());
        }
        if damage.map_or(is_typed, |damage| ours != Some(damage)) {
            self.doubt(format!("the damage of {}", weapon.name));
        }
        if let Some(item) = self.carrier.item_mut(id) {
            *item = weapon;
        }
    }

    /// Names something that may change a figure, and that is not worked out.
    pub(super) fn doubt(&mut self, what: String) {
        if !self.doubts.contains(&what) {
            self.doubts.push(what);
        }
    }

    pub(super) fn add_condition(&mut self, name: &str, level: Option<u32>) {
        let conditions = &mut self.carrier.conditions;
        if conditions.iter().all(|one| one.name != name) {
            conditions.push(Condition {
                name: name.to_string(),
                level,
                ..Condition::default()
            });
        }
    }

    pub(super) fn set_exhaustion(&mut self, level: i64) {
        if let Ok(level @ 1..=6) = u32::try_from(level) {
            self.add_condition("Exhaustion", Some(level));
            let note = "Exhaustion lowers passive Perception here, which the tool may not show.";
            self.notes.push(note.to_string());
        }
    }

    pub(super) fn notes_on_figures(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(features) = self.carrier.stats.get(names::FEATURES) {
            notes.push(format!(
                "What class and gear do not explain is in `features`: {features}."
            ));
        }
        if !self.typed_attacks.is_empty() {
            notes.push(format!(
                "The bonus to hit is typed, and will not follow level, for {}.",
                listed(&self.typed_attacks, "and")
            ));
        }
        if !self.doubts.is_empty() {
            let doubts = self.doubts.join("; ");
            notes.push(format!("Not worked out, so check by hand: {doubts}."));
        }
        notes
    }
}
