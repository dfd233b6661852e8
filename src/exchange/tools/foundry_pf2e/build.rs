//! A character's figures. An export has only its choices, and the rule elements of its entries.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::gear::{has_trait, is_gear, is_unidentified, is_working};
use crate::exchange::tools::builder::{ABILITIES, modifier};
use crate::exchange::tools::character::Newcomer;
use crate::exchange::tools::figures::plays_pathfinder;
use crate::exchange::tools::formula::evaluate;
use crate::exchange::tools::foundry::{entries, field, size_letter};
use crate::exchange::tools::pathfinder::{Bonus, Build, SKILLS, figure_called};
use crate::exchange::tools::values::{id, list, members, number, text, whole};
use crate::model::Id;
use crate::rules::Rules;

/// The words that are true of a character or a weapon, which a rule's predicate asks for.
type Options = BTreeSet<String>;

pub struct Character<'a> {
    pub actor: &'a Json,
    level: i64,
    options: Options,
}

/// A rule element, with the entry that has it.
type Rule<'a> = (&'a Json, &'a Json);

impl<'a> Character<'a> {
    pub fn read(actor: &'a Json) -> Self {
        let mut options = Options::new();
        for entry in list(&actor["items"]) {
            let slug = text(&entry["system"]["slug"]);
            let sort = match text(&entry["system"]["category"]) {
                "classfeature" | "ancestryfeature" => "feature",
                _ => text(&entry["type"]),
            };
            options.insert(format!("{sort}:{slug}"));
            if sort == "armor" && is_working(entry) {
                let category = text(&entry["system"]["category"]);
                options.insert(format!("armor:category:{category}"));
                options.extend((category != "unarmored").then(|| "self:armored".to_string()));
            }
        }
        let level = whole(&actor["system"]["details"]["level"]);
        Self {
            actor,
            level,
            options,
        }
    }

    /// The `system` of its first entry of this type, or null.
    fn only(&self, sort: &str) -> &'a Json {
        let all = entries(self.actor, &[sort]);
        all.first().map_or(&Json::Null, |entry| &entry["system"])
    }

    fn holds(&self, test: &Json, options: &Options) -> bool {
        let holds = |test: &Json| self.holds(test, options);
        let Some((operator, operand)) = test.as_object().and_then(|test| test.iter().next()) else {
            return (test.as_str()).map_or_else(
                || list(test).iter().all(holds),
                |word| options.contains(word),
            );
        };
        let above = (operand[0] == "self:level").then(|| self.level - whole(&operand[1]));
        match operator.as_str() {
            "and" => holds(operand),
            "not" | "nand" => !holds(operand),
            "or" => list(operand).iter().any(holds),
            "nor" => !list(operand).iter().any(holds),
            "gte" => above.is_some_and(|above| above >= 0),
            "gt" => above.is_some_and(|above| above > 0),
            "lte" => above.is_some_and(|above| above <= 0),
            "lt" => above.is_some_and(|above| above < 0),
            _ => false,
        }
    }

    /// An entry's rules of one kind that hold with nothing special going on.
    fn rules_of(&self, entry: &'a Json, kind: &str) -> Vec<Rule<'a>> {
        let rules = list(&entry["system"]["rules"]).iter();
        let rules = rules.filter(|rule| rule["key"] == kind);
        let rules = rules.filter(|rule| self.holds(&rule["predicate"], &self.options));
        rules.map(|rule| (entry, rule)).collect()
    }

    fn rules(&self, kind: &str) -> Vec<Rule<'a>> {
        let lasting = list(&self.actor["items"]).iter().filter(|entry| {
            let passes = ["effect", "condition"].contains(&text(&entry["type"]));
            !passes && (!is_gear(entry) || (is_working(entry) && !is_unidentified(entry)))
        });
        let rules = lasting.map(|entry| self.rules_of(entry, kind));
        rules.flatten().collect()
    }

    fn amount(&self, (entry, rule): Rule<'_>) -> Option<i64> {
        let names = |name: &str| match name {
            "actor.level" => Some(self.level as f64),
            "item.level" => Some(whole(&entry["system"]["level"]) as f64),
            _ => None,
        };
        Some(evaluate(rule.get("value")?, &names)?.floor() as i64)
    }

    /// What a modifier adds to the figures that it names.
    fn bonuses_of(&self, (entry, rule): Rule<'_>) -> Vec<(String, Option<i64>)> {
        let selector = &rule["selector"];
        let selectors = selector
            .as_array()
            .map_or(std::slice::from_ref(selector), Vec::as_slice);
        let mut figures: Vec<String> = Vec::new();
        for selector in selectors {
            let selector = with_choices(entry, text(selector));
            let names = match selector.as_str() {
                "skill-check" if rule["type"] == "proficiency" => "as_untrained",
                "skill-check" => SKILLS,
                "saving-throw" => "fortitude reflex will",
                "land-speed" | "speed" | "all-speeds" => "move",
                "attack" | "attack-roll" | "strike-attack-roll" => "hit",
                "spell-dc" => "spell_dc",
                "spell-attack" | "spell-attack-roll" => "spell_attack",
                name if name.starts_with("hp") || figure_called(name).is_some() => name,
                _ => continue,
            };
            let names = names.split(' ');
            figures.extend(names.map(|name| figure_called(name).unwrap_or(name.to_string())));
        }
        let mut amount = self.amount((entry, rule));
        for (other, change) in self.rules("AdjustModifier") {
            if change["slug"].is_string() && change["slug"] == rule["slug"] {
                let by = self.amount((other, change));
                amount = amount.zip(by).map(|(own, by)| changed(own, change, by));
            }
        }
        figures.into_iter().map(|name| (name, amount)).collect()
    }

    /// What an item does to its bearer, in the clauses of the sheet's `effect`.
    pub fn clauses(&self, entry: &'a Json) -> Vec<String> {
        let rules = self.rules_of(entry, "FlatModifier").into_iter();
        let bonuses = rules.flat_map(|rule| self.bonuses_of(rule));
        let clauses = bonuses.filter_map(|(name, amount)| Some(format!("{name} {:+}", amount?)));
        clauses.collect()
    }

    /// A figure after the rules that change a path which `is_its` accepts.
    fn altered(&self, start: i64, is_its: impl Fn(&str) -> bool) -> i64 {
        let mut rules = self.rules("ActiveEffectLike");
        rules.retain(|(entry, rule)| is_its(&with_choices(entry, text(&rule["path"]))));
        rules.sort_by_key(|(_, rule)| rule["mode"] != "add");
        rules.into_iter().fold(start, |figure, rule| {
            (self.amount(rule)).map_or(figure, |by| changed(figure, rule.1, by))
        })
    }

    fn modifier(&self, ability: &str) -> i64 {
        let typed = &self.actor["system"]["abilities"][ability];
        let own = match (typed.get("mod"), number(typed)) {
            (Some(own), _) => whole(own),
            (None, Some(score)) => modifier(score),
            (None, None) => self.boosted(ability),
        };
        self.altered(own, |path| {
            path == format!("system.abilities.{ability}.mod")
        })
    }

    fn boosted(&self, ability: &str) -> i64 {
        let count = |names: &Json| list(names).iter().filter(|one| *one == ability).count();
        let slots = |all: &Json| {
            members(all)
                .into_iter()
                .filter(|slot| chosen(slot) == ability)
                .count()
        };
        let ancestry = self.only("ancestry");
        let (mut boosts, mut flaws) = match &ancestry["alternateAncestryBoosts"] {
            Json::Null => (slots(&ancestry["boosts"]), slots(&ancestry["flaws"])),
            alternate => (count(alternate), 0),
        };
        boosts += usize::from(ancestry["voluntary"]["boost"] == ability);
        flaws += count(&ancestry["voluntary"]["flaws"]);
        boosts += slots(&self.only("background")["boosts"]);
        boosts += usize::from(chosen(&self.only("class")["keyAbility"]) == ability);
        let later = field(self.actor, "system.build.attributes.boosts");
        for level in [1, 5, 10, 15, 20]
            .into_iter()
            .filter(|at| *at <= self.level.max(1))
        {
            boosts += count(&later[level.to_string()]);
        }
        // Past +4, it takes two boosts to add 1.
        let net = boosts as i64 - flaws as i64;
        net.min(4) + (net - 4).max(0) / 2
    }

    fn build(&self, newcomer: &mut Newcomer) -> Build {
        let (system, class) = (&self.actor["system"], self.only("class"));
        let feats = entries(self.actor, &["feat"]);
        let mut build = Build {
            level: self.level,
            features: feats
                .iter()
                .map(|one| text(&one["name"]).to_lowercase())
                .collect(),
            key_ability: chosen(&class["keyAbility"]).to_string(),
            ..Build::default()
        };
        let mut groups = vec![&system["skills"]];
        groups.extend(["attacks", "defenses"].map(|name| &system["proficiencies"][name]));
        groups.extend(["attacks", "defenses", "savingThrows"].map(|name| &class[name]));
        groups.extend(
            feats
                .iter()
                .map(|one| &one["system"]["subfeatures"]["proficiencies"]),
        );
        for (name, rank) in groups.into_iter().filter_map(Json::as_object).flatten() {
            build.raise(
                self.rank_name(name),
                whole(rank.get("rank").unwrap_or(rank)),
            );
        }
        for source in [class, self.only("background")] {
            for skill in list(&source["trainedSkills"]["value"]) {
                build.raise(self.rank_name(text(skill)), 1);
            }
        }
        for lore in entries(self.actor, &["lore"]) {
            build.raise("lore", whole(&lore["system"]["proficient"]));
        }
        build.raise("perception", whole(&class["perception"]));
        build.raise("class dc", i64::from(class.is_object()));
        build.raise("spells", whole(&class["spellcasting"]));
        let mut casting = entries(self.actor, &["spellcastingEntry"]);
        casting.retain(|entry| entry["system"]["prepared"]["value"] != "items");
        casting.sort_by_key(|entry| entry["system"]["prepared"]["value"] == "innate");
        if let Some(entry) = casting.first().map(|entry| &entry["system"]) {
            build.spell_ability = text(&entry["ability"]["value"]).to_string();
            build.raise("spells", whole(&entry["proficiency"]).max(1));
        }
        for (entry, rule) in self.rules("MartialProficiency") {
            build.raise(text(&rule["slug"]), self.amount((entry, rule)).unwrap_or(1));
        }
        let mut changes = self.rules("ActiveEffectLike");
        changes.sort_by_key(|(_, rule)| rule["mode"] != "add");
        for (entry, rule) in changes {
            let path = with_choices(entry, text(&rule["path"]));
            if let Some((_, name)) = path
                .strip_suffix(".rank")
                .and_then(|it| it.rsplit_once('.'))
            {
                let name = self.rank_name(name);
                match self.amount((entry, rule)).filter(|_| !name.is_empty()) {
                    Some(by) => build.raise(name, changed(build.rank(name), rule, by)),
                    None => newcomer.doubt(text(&entry["name"]).to_string()),
                }
            }
        }
        for (entry, rule) in self.rules("FlatModifier") {
            for (figure, amount) in self.bonuses_of((entry, rule)) {
                match amount {
                    Some(amount) => build.bonuses.push(Bonus {
                        figure,
                        sort: rule["type"].as_str().unwrap_or("untyped").to_string(),
                        amount,
                        is_of_gear: is_gear(entry),
                    }),
                    None => newcomer.doubt(text(&entry["name"]).to_string()),
                }
            }
        }
        build
    }

    /// The name that the stat `ranks` has for a proficiency. Older exports cut skills short.
    fn rank_name<'n>(&self, name: &'n str) -> &'n str {
        let mut skills = SKILLS.split(' ').filter(|_| name.len() == 3);
        match name {
            "spellcasting" => "spells",
            "itm" => "intimidation",
            "prf" => "performance",
            _ if self.only("class")["slug"] == name => "class dc",
            _ => skills.find(|skill| skill.starts_with(name)).unwrap_or(name),
        }
    }

    /// Returns the maximum hit points.
    pub fn set_stats(
        &self,
        rules: &Rules,
        weapons: &[(&Json, Id)],
        newcomer: &mut Newcomer,
    ) -> i64 {
        let build = self.build(newcomer);
        let classes = entries(self.actor, &["class"]);
        let classes: Vec<&str> = classes.iter().map(|class| text(&class["name"])).collect();
        build.set_class(rules, &classes, newcomer);
        for ability in ABILITIES {
            super::set_modifier(rules, ability, self.modifier(ability), newcomer);
        }
        let ancestry = self.only("ancestry");
        newcomer.set_stat(rules, "size", size_letter(text(&ancestry["size"])));
        let mut speed = whole(&ancestry["speed"]);
        for rule in self.rules("BaseSpeed") {
            if text(&rule.1["selector"]).starts_with("land") {
                speed = speed.max(self.amount(rule).unwrap_or(0));
            }
        }
        let of_gear = build
            .bonuses
            .iter()
            .filter(|one| one.is_of_gear && one.figure == "move");
        let of_gear: i64 = of_gear.map(|bonus| bonus.amount).sum();
        newcomer.match_speed(rules, speed + build.bonus("move", 0) - of_gear);
        if plays_pathfinder(rules) {
            build.set_figures(rules, newcomer);
            newcomer.add_bonus("as_untrained", build.bonus("as_untrained", 0));
            self.match_armour_class(rules, &build, newcomer);
            for (weapon, id) in weapons {
                newcomer.match_attack(rules, *id, self.attack_bonus(&build, weapon), None);
            }
            self.name_what_is_left(newcomer);
        }
        let each_level = whole(&self.only("class")["hp"])
            + self.modifier("con")
            + build.bonus("hp-per-level", 0);
        let first = self.altered(whole(&ancestry["hp"]), |path| path.ends_with(".ancestryhp"));
        first + each_level.saturating_mul(self.level) + build.bonus("hp", 0)
    }

    /// Names the entries that change a figure in a way which is not read here.
    fn name_what_is_left(&self, newcomer: &mut Newcomer) {
        let mut rules = self.rules("AdjustModifier");
        rules.retain(|(_, rule)| text(&rule["slug"]).starts_with("armor-"));
        rules.extend(
            ["DexterityModifierCap", "CreatureSize"]
                .map(|kind| self.rules(kind))
                .concat(),
        );
        let items = list(&self.actor["items"]).iter();
        let apexes = items.filter(|entry| entry["system"]["apex"]["selected"] == true);
        for entry in rules.into_iter().map(|(entry, _)| entry).chain(apexes) {
            newcomer.doubt(text(&entry["name"]).to_string());
        }
    }

    fn match_armour_class(&self, rules: &Rules, build: &Build, newcomer: &mut Newcomer) {
        let worn = entries(self.actor, &["armor"])
            .into_iter()
            .find(|one| is_working(one));
        if worn.is_some_and(is_unidentified) {
            return;
        }
        let armour = worn.map_or(&Json::Null, |entry| &entry["system"]);
        let rank = build.rank(armour["category"].as_str().unwrap_or("unarmored"));
        let cap = number(&armour["dexCap"]).map_or(i64::MAX, |cap| cap.floor());
        let of_armour = whole(&armour["acBonus"]) + whole(&armour["runes"]["potency"]);
        let added = build.training(rank) + build.bonus("ac", of_armour);
        newcomer.match_figure(rules, "ac", 10 + self.modifier("dex").min(cap) + added);
    }

    fn attack_bonus(&self, build: &Build, weapon: &Json) -> i64 {
        let system = &weapon["system"];
        let [category, group, base] = ["category", "group", "baseItem"].map(|it| text(&system[it]));
        let mut options = self.options.clone();
        let facts = [("category", category), ("group", group), ("base", base)];
        let traits = list(&system["traits"]["value"])
            .iter()
            .map(|one| ("trait", text(one)));
        options.extend(
            facts
                .into_iter()
                .chain(traits)
                .map(|(of, word)| format!("item:{of}:{word}")),
        );

        let mut rank = build
            .rank(category)
            .max(build.rank(&format!("weapon-base-{base}")));
        if list(&self.only("deity")["weapons"])
            .iter()
            .any(|one| one == base)
        {
            options.insert("item:deity-favored".to_string());
            let favoured = self.altered(0, |path| path.ends_with(".favoredWeaponRank"));
            rank = rank.max(favoured);
        }
        for (entry, rule) in self.rules("MartialProficiency") {
            let definition = with_choices(entry, &rule["definition"].to_string());
            let definition = serde_json::from_str::<Json>(&definition).unwrap_or_default();
            if definition.is_array() && self.holds(&definition, &options) {
                rank = rank.max(build.rank(text(rule.get("sameAs").unwrap_or(&rule["slug"]))));
            }
        }
        let [strength, dexterity] = ["str", "dex"].map(|ability| self.modifier(ability));
        let modifier = match whole(&system["range"]) > 0 {
            true if !has_trait(weapon, "brutal") => dexterity,
            false if has_trait(weapon, "finesse") => strength.max(dexterity),
            _ => strength,
        };
        let of_item = whole(&system["runes"]["potency"]).max(whole(&system["bonus"]));
        modifier + build.training(rank) + build.bonus("hit", of_item)
    }
}

/// What was picked of a slot's `value`, which needs no picking if it is the only one.
fn chosen(slot: &Json) -> &str {
    match list(&slot["value"]) {
        [only] => slot["selected"].as_str().unwrap_or(text(only)),
        _ => text(&slot["selected"]),
    }
}

fn changed(figure: i64, rule: &Json, by: i64) -> i64 {
    match text(&rule["mode"]) {
        "add" => figure + by,
        "subtract" | "remove" => figure - by,
        "upgrade" => figure.max(by),
        "downgrade" => figure.min(by),
        "override" => by,
        _ => figure,
    }
}

/// Puts what the player chose in place of each `{item|flags.pf2e.rulesSelections.NAME}`.
fn with_choices(entry: &Json, written: &str) -> String {
    let mut parts = written.split("{item|");
    let mut filled = parts.next().unwrap_or_default().to_string();
    for (path, rest) in parts.filter_map(|part| part.split_once('}')) {
        let name = path.rsplit('.').next().unwrap_or(path);
        let mut sets = list(&entry["system"]["rules"]).iter();
        let set = sets.find(|rule| rule["key"] == "ChoiceSet" && rule["flag"] == name);
        let choice = set.map_or(field(entry, path), |set| &set["selection"]);
        filled += &(id(choice) + rest);
    }
    filled
}
