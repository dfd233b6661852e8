//! The figures that Foundry shows for an actor, which an export does not hold.

use serde_json::Value as Json;

use super::actor::{classes, entries, level};
use super::effects::{self, PLAIN_BONUSES, field};
use super::item::{base_item, has_property, magic_bonus, subtype};
use super::unidentified::is_unidentified;
use crate::exchange::tools::builder::ABILITIES;
use crate::exchange::tools::character::Newcomer;
use crate::exchange::tools::fifth::SKILLS;
use crate::exchange::tools::figures::plays_fifth;
use crate::exchange::tools::formula::evaluate;
use crate::exchange::tools::values::{members, number, text, whole};
use crate::model::Id;
use crate::rules::Rules;

pub struct Figures<'a> {
    pub rules: &'a Rules,
    /// The actor with all its effects, and with only those that are not its gear's.
    pub actor: &'a Json,
    pub ungeared: &'a Json,
    /// Whether the file gives a speed for the effects to add to.
    pub has_speed: bool,
    pub is_revised: bool,
    pub newcomer: &'a mut Newcomer,
}

impl Figures<'_> {
    /// `weapons` has each weapon's entry, and the id of its item.
    pub fn set_all(mut self, weapons: &[(&Json, Id)]) {
        let rules = self.rules;
        let attributes = &self.actor["system"]["attributes"];
        if plays_fifth(rules) {
            self.newcomer.take_up_shield(rules);
            self.set_training();
            self.match_rolls();
            self.match_armour_class();
            for (entry, id) in weapons {
                if let Some(hit) = self.attack_bonus(entry) {
                    self.newcomer.match_attack(rules, *id, hit, None);
                }
            }
        }
        let movement = &self.ungeared["system"]["attributes"]["movement"];
        let sum = |name: &str| evaluate(&movement[name], &|name| effects::named(self.actor, name));
        match sum("walk").zip(sum("bonus")) {
            Some((walk, bonus)) => {
                // Foundry takes 5 feet for a metre and a half.
                let unit = if movement["units"] == "m" { 0.3 } else { 1.0 };
                let mut feet = ((walk + bonus) / unit).round() as i64;
                if !self.has_speed && feet != 0 {
                    feet += self.newcomer.figure(rules, "move").unwrap_or(0);
                }
                self.newcomer.match_speed(rules, feet);
            }
            None => self.newcomer.doubt("speed".to_string()),
        }
        let most = self.hit_points().unwrap_or(0);
        let left = number(&attributes["hp"]).map(|_| whole(&attributes["hp"]));
        self.newcomer.match_hit_points(rules, most, left);
        if plays_fifth(rules) {
            (self.newcomer).set_exhaustion(whole(&attributes["exhaustion"]));
        }
    }

    /// A formula's value. One that has none counts for nothing, as dice do on Foundry's sheet.
    fn sum(&mut self, formula: &Json) -> i64 {
        let value = evaluate(formula, &|name| effects::named(self.actor, name));
        if value.is_none() {
            let formula = text(formula).trim_start_matches("0 + ");
            self.newcomer.doubt(format!("the bonus `{formula}`"));
        }
        value.unwrap_or(0.0).floor() as i64
    }

    fn at(&mut self, path: &str) -> i64 {
        self.sum(field(&self.actor["system"], path))
    }

    fn modifier(&self, ability: &str) -> Option<i64> {
        effects::named(self.actor, &format!("abilities.{ability}.mod")).map(|it| it as i64)
    }

    fn has_flag(&self, flag: &str) -> bool {
        let flag = &self.actor["flags"]["dnd5e"][flag];
        *flag == true || whole(flag) > 0
    }

    fn set_training(&mut self) {
        let (rules, system) = (self.rules, &self.actor["system"]);
        let times = SKILLS.map(|skill| whole(&system["skills"][skill.1]));
        self.newcomer.set_skills(rules, times);
        if self.newcomer.has_class() || self.actor["type"] == "npc" {
            let shown = self.at("attributes.prof");
            self.newcomer.match_figure(rules, "proficiency", shown);
        }
        if !self.newcomer.has_class() {
            return;
        }
        for ability in ABILITIES {
            if let Some(score) = number(&system["abilities"][ability]) {
                self.newcomer.match_figure(rules, ability, score.floor());
            }
            let trained = whole(&system["abilities"][ability]["proficient"]).min(1);
            (self.newcomer).raise(rules, &format!("trained_{ability}"), trained);
        }
        for (path, figure) in PLAIN_BONUSES {
            let amount = self.sum(field(self.ungeared, path));
            self.newcomer.add_bonus(figure, amount);
        }
        let most_attuned = whole(&system["attributes"]["attunement"]["max"]);
        self.newcomer.raise(rules, "most_attuned", most_attuned);
        if self.has_flag("observantFeat") {
            self.newcomer.add_bonus("passive_perception", 5);
        }
        if whole(&system["skills"]["prc"]["roll"]["mode"]) > 0 {
            self.newcomer.raise(rules, "perception_advantage", 1);
        }
        if self.has_flag("initiativeAlert") && self.is_revised {
            self.newcomer.raise(rules, "trained_initiative", 1);
        }
        // What every save or check has is one clause, and not one for each.
        for (figure, path) in [("save_bonus", "save"), ("check_bonus", "check")] {
            if system["bonuses"].is_object() {
                let shown = self.at(&format!("bonuses.abilities.{path}"));
                self.newcomer.match_figure(rules, figure, shown);
            }
        }
    }

    /// An ability check that adds the proficiency bonus `times` over.
    fn check(&mut self, ability: &str, times: f64, is_skill: bool) -> Option<i64> {
        let bonus = self.at("attributes.prof") as f64;
        let is_athletic = self.has_flag("remarkableAthlete") && ABILITIES[..3].contains(&ability);
        let is_versatile = self.has_flag("jackOfAllTrades") && (is_skill || !self.is_revised);
        let training = match times < 1.0 {
            true if is_athletic && !self.is_revised => (bonus / 2.0).ceil(),
            true if is_versatile => bonus / 2.0,
            _ => bonus * times.min(2.0),
        };
        let more = self.at("bonuses.abilities.check")
            + self.at(&format!("abilities.{ability}.bonuses.check"));
        Some(self.modifier(ability)? + training.max(0.0) as i64 + more)
    }

    /// A figure whose fields the file lacks is left to the rules.
    fn match_rolls(&mut self) {
        let (rules, system) = (self.rules, &self.actor["system"]);
        for ability in ABILITIES {
            let trained = &system["abilities"][ability]["proficient"];
            if let Some(modifier) = self.modifier(ability).filter(|_| !trained.is_null()) {
                let is_trained = whole(trained) > 0 || self.has_flag("diamondSoul");
                let shown = modifier
                    + i64::from(is_trained) * self.at("attributes.prof")
                    + self.at("bonuses.abilities.save")
                    + self.at(&format!("abilities.{ability}.bonuses.save"));
                (self.newcomer).match_figure(rules, &format!("save_{ability}"), shown);
            }
        }
        for (name, short, _) in SKILLS {
            let skill = &system["skills"][short];
            let times = number(skill).unwrap_or_default().approx();
            if let Some(check) = self.check(text(&skill["ability"]), times, true) {
                let more =
                    self.at("bonuses.abilities.skill") + self.sum(&skill["bonuses"]["check"]);
                (self.newcomer).match_figure(rules, &format!("skill_{name}"), check + more);
            }
        }
        let initiative = &system["attributes"]["init"];
        let ability = Some(text(&initiative["ability"])).filter(|own| !own.is_empty());
        let is_alert = self.has_flag("initiativeAlert");
        let times = f64::from(is_alert && self.is_revised);
        if let Some(check) = self.check(ability.unwrap_or("dex"), times, false)
            && initiative.is_object()
        {
            let alertness = if is_alert && !self.is_revised { 5 } else { 0 };
            let shown = check + alertness + self.sum(&initiative["bonus"]);
            self.newcomer.match_figure(rules, "initiative", shown);
        }
    }

    fn match_armour_class(&mut self) -> Option<()> {
        let (rules, own) = (self.rules, &self.actor["system"]["attributes"]["ac"]);
        let sort = own["calc"].as_str()?;
        if sort == "flat" {
            self.newcomer.set_number(rules, "ac", number(&own["flat"]));
            return None;
        }
        let worn = |sorts: &[&str]| {
            let mut all = entries(self.actor, &["equipment"]).into_iter();
            all.find(|one| one["system"]["equipped"] == true && sorts.contains(&subtype(one)))
        };
        let rating = |entry: &Json| whole(&entry["system"]["armor"]) + working_plus(entry);
        let armour = worn(&["light", "medium", "heavy", "natural"]);
        let dexterity = self.modifier("dex")?;
        let counted = match armour.map(|one| (subtype(one), &one["system"]["armor"]["dex"])) {
            Some(("heavy", _)) => 0,
            Some((_, most)) if !most.is_null() => dexterity.min(whole(most)),
            _ => dexterity,
        };
        let of_armour = armour.map_or(10, rating);
        let base = match sort {
            "natural" => whole(&own["flat"]),
            "default" => of_armour + counted,
            "mage" | "draconic" => 13 + dexterity,
            "unarmoredMonk" => 10 + dexterity + self.modifier("wis")?,
            "unarmoredBarb" => 10 + dexterity + self.modifier("con")?,
            "unarmoredBard" => 10 + dexterity + self.modifier("cha")?,
            _ => {
                let base = evaluate(&own["formula"], &|name| match name {
                    "attributes.ac.armor" => Some(of_armour as f64),
                    "attributes.ac.dex" => Some(counted as f64),
                    _ => effects::named(self.actor, name),
                });
                let Some(base) = base.filter(|base| *base > 0.0) else {
                    self.newcomer.doubt("armour class".to_string());
                    return None;
                };
                base as i64
            }
        };
        if armour.is_none() && self.newcomer.has_class() && base - dexterity > 10 {
            // A hide or a ward gives way to armour that is put on later.
            let ours = self.newcomer.figure(rules, "unarmoured_ac");
            let of_gear = self.newcomer.figure(rules, "unarmoured_bonus");
            if ours
                .zip(of_gear)
                .is_some_and(|(ours, gear)| ours - gear < base)
            {
                (self.newcomer).raise(rules, "unarmoured_base", base - dexterity);
            }
        }
        let total = base + worn(&["shield"]).map_or(0, rating) + self.sum(&own["bonus"]);
        let shown = total.max(self.sum(&own["min"]));
        self.newcomer.match_figure(rules, "ac", shown);
        Some(())
    }

    fn attack_bonus(&mut self, entry: &Json) -> Option<i64> {
        let system = &entry["system"];
        let attack = match effects::attack_id(entry) {
            Some(id) => &system["activities"][id]["attack"],
            None => &system["attack"],
        };
        let bonus = self.sum(attack.get("bonus").unwrap_or(&system["attackBonus"]));
        if attack["flat"] == true {
            return Some(bonus);
        }
        let sort = system["weaponType"].as_str().unwrap_or(subtype(entry));
        let is_ranged = sort.ends_with('R');
        let modifier = match text(attack.get("ability").unwrap_or(&system["ability"])) {
            "none" => 0,
            "spellcasting" => {
                let ability = &self.actor["system"]["attributes"]["spellcasting"];
                self.modifier(text(ability)).unwrap_or(0)
            }
            "" if has_property(entry, "fin") => self.modifier("str").max(self.modifier("dex"))?,
            "" => self.modifier(if is_ranged { "dex" } else { "str" })?,
            ability => self.modifier(ability)?,
        };
        let is_proficient = match &system["proficient"] {
            Json::Null if self.actor["type"] == "npc" => true,
            Json::Null => {
                let known = self.actor["system"]["traits"]["weaponProf"]["value"].as_array()?;
                let names = [sort.get(..3).unwrap_or(sort), base_item(entry)];
                known.iter().any(|one| names.contains(&text(one)))
            }
            own => *own == true || whole(own) > 0,
        };
        let range = if is_ranged { "rwak" } else { "mwak" };
        let training = i64::from(is_proficient) * self.at("attributes.prof");
        let more = self.at(&format!("bonuses.{range}.attack"));
        Some(modifier + training + bonus + working_plus(entry) + more)
    }

    /// The maximum is stored only if it was typed. Otherwise each class has what each level gave.
    fn hit_points(&mut self) -> Option<i64> {
        let mut total = self.at("attributes.hp.tempmax");
        if !self.actor["system"]["attributes"]["hp"]["max"].is_null() {
            return Some(total + self.at("attributes.hp.max"));
        }
        let constitution = self.modifier("con").unwrap_or(0);
        for class in classes(self.actor) {
            let class = &class["system"];
            let die = class["hd"]["denomination"].as_str();
            let die = die.unwrap_or(text(&class["hitDice"])).strip_prefix('d')?;
            let die = i64::from(die.parse::<u8>().ok()?);
            let steps = members(&class["advancement"]);
            let rolls = steps.into_iter().find(|step| step["type"] == "HitPoints")?;
            for roll in members(&rolls["value"]) {
                let rolled = match text(roll) {
                    "max" => die,
                    "avg" => die / 2 + 1,
                    _ => whole(roll),
                };
                total += rolled.saturating_add(constitution).clamp(1, 1_000);
            }
        }
        let each_level = self.at("attributes.hp.bonuses.level");
        Some(total + each_level * level(self.actor) + self.at("attributes.hp.bonuses.overall"))
    }
}

fn working_plus(entry: &Json) -> i64 {
    let is_hidden = is_unidentified(entry) || effects::is_idle(entry);
    if is_hidden { 0 } else { magic_bonus(entry) }
}
