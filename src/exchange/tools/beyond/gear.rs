//! The inventory. Its weights and prices are for a bundle, and its quantities are pieces.

use serde_json::Value as Json;

use super::bonuses::{figure_of, is_unread};
use super::modifiers::SCORES;
use super::stats::{BODY_ARMOUR, SHIELD};
use crate::exchange::tools::builder::{ABILITIES, ItemBuilder, catalogue_entry, coins};
use crate::exchange::tools::character::Newcomer;
use crate::exchange::tools::figures::plays_fifth;
use crate::exchange::tools::nesting::FlatEntry;
use crate::exchange::tools::values::{id, list, number, text, whole};
use crate::exchange::vocabulary;
use crate::model::{Item, Num};
use crate::notation::key;
use crate::parse::list::starts_with_count;
use crate::refusal::Refusal;
use crate::rules::{Known, Rules, names};
use crate::text::capitalised;

/// The container type which says that `containerEntityId` is the id of an inventory row.
const IN_A_ROW: i64 = 1_439_493_548;
const WITH_THE_PARTY: i64 = 618_115_330;

/// What the player has changed of a row, by Beyond's number for it.
#[derive(Clone, Copy)]
enum Edit {
    Name = 8,
    Note = 9,
    Cost = 19,
    Weight = 22,
}

pub fn entries(
    rules: &Rules,
    character: &Json,
    newcomer: &mut Newcomer,
) -> Result<Vec<FlatEntry>, Refusal> {
    let inventory = list(&character["inventory"]);
    let mut entries = Vec::new();
    for row in inventory {
        let row = InventoryRow { character, row };
        let mut container = String::new();
        match number(&row.row["containerEntityTypeId"]).map(Num::floor) {
            Some(IN_A_ROW) => container = id(&row.row["containerEntityId"]),
            Some(WITH_THE_PARTY) => {
                newcomer
                    .passed_over
                    .push((row.name().to_string(), "it is in the party's inventory"));
                continue;
            }
            _ => {}
        }
        let mut item = row.item(rules)?;
        item.equipped &= !row.is_outdone();
        if item.equipped && row.granted().iter().any(is_unread) {
            newcomer.doubt(format!("what {} adds", item.name));
        }
        entries.push(FlatEntry {
            id: id(&row.row["id"]),
            container,
            item,
        });
    }
    for custom in list(&character["customItems"]) {
        // Newer files have a custom item in the inventory as well.
        let is_listed = inventory.iter().any(|row| {
            row["definition"]["isCustomItem"] == true && row["definition"]["id"] == custom["id"]
        });
        if !is_listed {
            entries.push(FlatEntry {
                id: String::new(),
                container: String::new(),
                item: custom_item(rules, custom)?,
            });
        }
    }
    let possessions = text(&character["notes"]["personalPossessions"]).lines();
    for line in possessions.map(str::trim).filter(|line| !line.is_empty()) {
        let is_listed = |name| entries.iter().any(|one| key(&one.item.name) == key(name));
        let reason = match possession(line) {
            None => "it is only text among the other possessions",
            Some((name, _)) if is_listed(name) => "the inventory has the same thing",
            Some((name, note)) => {
                let note = Some(note).filter(|note| !note.is_empty());
                let custom = serde_json::json!({"name": capitalised(name), "notes": note});
                entries.push(FlatEntry {
                    id: String::new(),
                    container: String::new(),
                    item: custom_item(rules, &custom)?,
                });
                continue;
            }
        };
        newcomer.passed_over.push((line.to_string(), reason));
    }
    Ok(entries)
}

/// Other possessions are free text. Only a plain name is surely a thing, perhaps with a clause after
/// it, which is its note. After `a`, a comma in the name cannot begin a second thing.
fn possession(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_end_matches('.');
    let one = ["A ", "An "]
        .iter()
        .find_map(|word| line.strip_prefix(word));
    let line = one.unwrap_or(line);
    let mut commas = line.match_indices(", ").map(|(at, _)| at);
    let clause = commas.find(|at| {
        let part = line[at + 2..].split(", ").next().unwrap_or_default();
        part.contains(' ') && vocabulary::is_like_a_remark(part)
    });
    let (name, note) = clause.map_or((line, ""), |at| (&line[..at], &line[at + 2..]));
    let may_have_a_comma = one.is_some() && name.matches(',').count() == 1 && name.contains(" of ");
    let is_plain = name
        .chars()
        .all(|c| c.is_alphabetic() || " '’-".contains(c) || (c == ',' && may_have_a_comma));
    let is_a_thing = is_plain
        && vocabulary::is_like_a_thing(name)
        && !vocabulary::is_group(name)
        && !starts_with_count(name)
        && !name.contains(", a");
    is_a_thing.then_some((name, note))
}

fn custom_item(rules: &Rules, custom: &Json) -> Result<Item, Refusal> {
    let name = text(&custom["name"]);
    let mut builder = ItemBuilder::new(rules, name, catalogue_entry(rules, &[name]))?;
    builder.set_number("count", number(&custom["quantity"]));
    // Beyond counts what has no weight as weighing nothing.
    builder.set_number(names::WEIGHT, number(&custom["weight"]).or(Some(Num::ZERO)));
    builder.set_price(number(&custom["cost"]), "gp");
    builder.set("note", custom["notes"].as_str().map(str::to_string));
    builder.finish()
}

#[derive(Clone, Copy)]
struct InventoryRow<'a> {
    character: &'a Json,
    row: &'a Json,
}

impl<'a> InventoryRow<'a> {
    fn name(self) -> &'a str {
        text(&self.row["definition"]["name"])
    }

    /// The player's edit, or null if there is none. Its two ids are text, but numbers in the row.
    fn edited(self, edit: Edit) -> &'a Json {
        let found = list(&self.character["characterValues"])
            .iter()
            .find(|value| {
                value["typeId"] == edit as i64
                    && id(&value["valueId"]) == id(&self.row["id"])
                    && id(&value["valueTypeId"]) == id(&self.row["entityTypeId"])
            });
        found.map_or(&Json::Null, |value| &value["value"])
    }

    fn granted(self) -> &'a [Json] {
        list(&self.row["definition"]["grantedModifiers"])
    }

    /// The magic bonus of a weapon, armour or a shield.
    fn plus(self) -> i64 {
        let own = self.granted().iter().filter(|one| self.is_plus(one));
        own.map(|one| whole(&one["value"])).sum()
    }

    fn is_plus(self, modifier: &Json) -> bool {
        let is_armour = self.row["definition"]["filterType"] == "Armor";
        let subject = if is_armour { "armor-class" } else { "magic" };
        modifier["type"] == "bonus"
            && modifier["subType"] == subject
            && text(&modifier["restriction"]).is_empty()
    }

    /// Beyond lets several suits or shields be equipped, and counts the best.
    fn is_outdone(self) -> bool {
        let place = |row: &Json| match whole(&row["definition"]["armorTypeId"]) {
            SHIELD => Some(SHIELD),
            sort => BODY_ARMOUR.contains(&sort).then_some(0),
        };
        let rating = |row: &'a Json| {
            let plus = Self { row, ..self }.plus();
            (
                whole(&row["definition"]["armorClass"]) + plus,
                id(&row["id"]),
            )
        };
        let mut worn = list(&self.character["inventory"])
            .iter()
            .filter(|row| row["equipped"] == true);
        place(self.row).is_some()
            && worn.any(|other| place(other) == place(self.row) && rating(other) > rating(self.row))
    }

    fn known(self, rules: &Rules) -> Option<&Known> {
        let (name, definition) = (self.name(), &self.row["definition"]);
        let unbracketed = name.split(" (").next().unwrap_or(name);
        match text(&definition["filterType"]) {
            "Armor" => {
                let base = text(&definition["baseArmorName"]);
                catalogue_entry(
                    rules,
                    &[
                        &format!("{name} armor"),
                        name,
                        &format!("{base} armor"),
                        base,
                    ],
                )
            }
            "Weapon" => catalogue_entry(rules, &[name, unbracketed, text(&definition["type"])]),
            _ => catalogue_entry(rules, &[name, unbracketed]),
        }
    }

    fn item(self, rules: &Rules) -> Result<Item, Refusal> {
        let Self { row, .. } = self;
        let definition = &row["definition"];
        let known = self.known(rules);
        // Beyond writes a bonus after a comma.
        let name = self.name().replace(", +", " +");
        let mut builder = match definition["magic"] == true {
            true => ItemBuilder::named(rules, &name, known)?,
            false => ItemBuilder::new(rules, &name, known)?,
        };
        let own_name = self.edited(Edit::Name).as_str();
        builder.set(
            "name",
            own_name
                .filter(|name| !name.trim().is_empty())
                .map(str::to_string),
        );
        builder.set("note", self.edited(Edit::Note).as_str().map(str::to_string));
        self.add_amounts(&mut builder, known)?;

        self.add_fighting_figures(&mut builder);
        if definition["magic"] == true {
            builder.tag(names::MAGIC);
        }
        if definition["isContainer"] == true {
            builder.tag(names::CONTAINER);
            let holds = number(&definition["capacityWeight"]);
            builder.set_number(names::HOLDS_WEIGHT, holds.filter(|holds| !holds.is_zero()));
            let counts_for = number(&definition["weightMultiplier"]);
            builder.set_flag(names::WEIGHTLESS, counts_for == Some(Num::ZERO));
        }
        self.add_magic(&mut builder, rules);
        let mut item = builder.finish()?;
        item.equipped = row["equipped"] == true;
        item.contents = coins(rules, &row["currency"])?;
        Ok(item)
    }

    /// Where the catalogue has the bundle as one thing, that is what is counted.
    fn add_amounts(
        self,
        builder: &mut ItemBuilder<'_>,
        known: Option<&Known>,
    ) -> Result<(), Refusal> {
        let definition = &self.row["definition"];
        let bundle = Num::whole(whole(&definition["bundleSize"]).max(1));
        let lot = known.and_then(|known| known.entry.per.as_ref()?.parse::<Num>().ok());
        let lot = lot.filter(|_| bundle > Num::ONE).unwrap_or(Num::ONE);
        let pieces = number(&self.row["quantity"]).unwrap_or(Num::ONE);
        builder.set_number("count", Some(Num::whole(pieces.over(lot)?.ceil())));

        let share = lot.over(bundle)?;
        let amount = |edit: Edit, usual: &str| {
            let of_bundle = number(self.edited(edit)).or(number(&definition[usual]))?;
            of_bundle.times(share).ok()
        };
        builder.set_number(names::WEIGHT, amount(Edit::Weight, "weight"));
        builder.set_price(amount(Edit::Cost, "cost"), "gp");
        Ok(())
    }

    fn add_fighting_figures(self, builder: &mut ItemBuilder<'_>) {
        let definition = &self.row["definition"];
        let is_fifth = plays_fifth(builder.rules);
        if self.plus() != 0 {
            builder.correct(names::PLUS, self.plus());
        }
        let mut sorts = BODY_ARMOUR.into_iter().zip(["light", "medium", "heavy"]);
        if let Some((_, sort)) = sorts.find(|(id, _)| definition["armorTypeId"] == *id) {
            builder.correct("armour", sort);
            if is_fifth && whole(&definition["armorClass"]) > 0 {
                builder.correct("armour_class", whole(&definition["armorClass"]));
                builder.correct("strength", whole(&definition["strengthRequirement"]));
            }
        } else if definition["armorTypeId"] == SHIELD {
            builder.tag_if_unknown("shield");
        } else if definition["filterType"] == "Weapon" && builder.item.link().is_none() {
            builder.tag(names::WEAPON);
            builder.correct(names::DAMAGE, text(&definition["damage"]["diceString"]));
            let properties = list(&definition["properties"]);
            if properties.iter().any(|one| one["name"] == "Finesse") {
                builder.tag("finesse");
            }
            for (field, tag) in [("categoryId", "martial"), ("attackType", names::MISSILE)] {
                if definition[field] == 2 {
                    builder.tag(tag);
                }
            }
        }
    }

    fn add_magic(self, builder: &mut ItemBuilder<'_>, rules: &Rules) {
        let Self { row, .. } = self;
        let definition = &row["definition"];
        let uses = &row["limitedUse"];
        if whole(&uses["maxUses"]) > 0 && definition["isConsumable"] != true {
            let left = whole(&uses["maxUses"]) - whole(&uses["numberUsed"]);
            builder.set_charges(Num::whole(left), Num::whole(whole(&uses["maxUses"])));
        }
        let needs_attuning = definition["canAttune"] == true;
        builder.set_flag(names::ATTUNEMENT, needs_attuning);
        builder.set_flag(names::ATTUNED, row["isAttuned"] == true);

        let is_idle = needs_attuning && row["isAttuned"] != true;
        let would_work = is_idle && rules.set.field(names::ATTUNEMENT).is_none();
        if !would_work {
            let others = self.granted().iter().filter(|one| !self.is_plus(one));
            builder.set_effect(others.filter_map(clause).collect());
        }
    }
}

/// What one of an item's modifiers does, as a clause of the sheet's `effect`.
fn clause(modifier: &Json) -> Option<String> {
    let amount = number(&modifier["value"])?.floor();
    let subject = text(&modifier["subType"]);
    let score = SCORES.iter().position(|score| *score == subject);
    let figure = match (score, subject) {
        (Some(score), _) => ABILITIES[score].to_string(),
        (_, "speed" | "speed-walking" | "innate-speed-walking") => "base_move".to_string(),
        (_, "hit-points-per-level") => "hp_per_level".to_string(),
        _ => figure_of(modifier)?,
    };
    match text(&modifier["type"]) {
        "set" => Some(format!("{figure} {amount}")),
        "bonus" => Some(format!("{figure} {amount:+}")),
        _ => None,
    }
}
