//! The party, its carriers and their items.

use std::ops::Range;

use serde_json::{Value as Json, json};

use super::values::{JsonObject, field_json, figure_json, value_json, worth_json};
use crate::contents::carrier::breaches;
use crate::contents::character::{SpellRow, spells};
use crate::contents::fight::{FightContents, FightRow};
use crate::contents::item::open_fields;
use crate::contents::{shops, time};
use crate::model::{Condition, Num, SecretPart, Timer};
use crate::rules::{Attack, CounterState, Group, Hold, Input, InputType, Load, names};
use crate::state::State;

/// With `only`, the party's fields are the same and `carriers` has that one.
pub fn party(state: &State, only: Option<usize>) -> Json {
    let settings = &state.party.settings;
    let rules = &state.rules;
    let mut options = JsonObject::new();
    for (name, choice) in rules.set.options.keys().zip(&rules.options) {
        options.insert(name.clone(), json!(choice));
    }
    let slowest: Vec<_> = state
        .slowest()
        .into_iter()
        .map(|index| state.name(index))
        .collect();
    let mut room = JsonObject::new();
    for total in state.headroom() {
        let gauge = total.gauge.label.to_lowercase();
        room.insert(gauge.to_string(), total.amount.to_json());
    }
    let mut days = JsonObject::new();
    for outlook in state.outlook() {
        days.insert(
            rules.supply_name(outlook.supply).to_string(),
            json!(outlook.days),
        );
    }
    let carriers: Vec<Json> = match only {
        Some(index) => vec![carrier(state, index)],
        None => (0..state.sheets.len())
            .map(|index| carrier(state, index))
            .collect(),
    };
    json!({
        "name": settings.name,
        "rules": rules.set.id,
        "options": options,
        "clock": settings.clock.to_string(),
        "speed": state.speed().map(Num::to_json),
        "slowest": slowest,
        "missing": state.missing(),
        "room": room,
        "miles": settings.miles.to_json(),
        "needs": rules.needs_of(&state.party),
        "days": days,
        "turns": time::turns(state),
        "timers": state.party.timers().iter().map(timer).collect::<Vec<_>>(),
        "fight": fight(state),
        "prices": settings.prices.unwrap_or(Num::ONE).to_json(),
        "carriers": carriers,
    })
}

fn carrier(state: &State, index: usize) -> Json {
    let carrier = &state.party.carriers[index];
    let sheet = &state.sheets[index];
    let load = state.load(index);
    let mut stats = JsonObject::new();
    for (name, figure) in &carrier.stats {
        stats.insert(name.clone(), figure_json(figure));
    }
    let mut values = JsonObject::new();
    // The rules' defaults would pass for the figures of a foe that is only glimpsed.
    if carrier.glimpse.is_none() {
        for (name, value) in load.all_values() {
            values.insert(name.to_string(), value.map_or(Json::Null, value_json));
        }
    }
    if sheet.stand_in.is_some() {
        let of_page = state.load_of_page(index);
        let is_shown = |name: &str| state.page(index).figure(name).is_some();
        for (name, value) in of_page.all_values().filter(|(name, _)| is_shown(name)) {
            values.insert(name.to_string(), value.map_or(Json::Null, value_json));
        }
    }
    // The rules' own figure takes no account of being down, or in a vehicle.
    let speed = state.sheets[state.pacesetter(index)].speed;
    if let Some(speed) = speed {
        values.insert(names::SPEED.to_string(), speed.to_json());
    }
    if values.contains_key(names::HP_CEILING)
        && let Ok(Some(points)) = load.hit_points_in_effect()
    {
        values.insert(names::HP.to_string(), points.to_json());
    }
    let page = state.page(index);
    let typed = page.figures.iter().filter(|figure| figure.is_typed);
    let host = state.party.mount_of(index).map(|mount| state.name(mount));
    let team = state.party.team_of(index).into_iter();
    let bearers = state.party.bearers_of(index).into_iter();
    let bearers = bearers.filter(|_| !carrier.is_hitched);
    let mut coins = JsonObject::new();
    for (coin, &count) in state.rules.set.coinage.coins.iter().zip(&sheet.coins) {
        if count > 0 {
            coins.insert(coin.name.clone(), json!(count));
        }
    }
    let mut answer = json!({
        "name": carrier.name,
        "kind": carrier.kind,
        "group": state.group(index),
        "hidden": carrier.hidden,
        "banked": state.banked(index).to_json(),
        "band": sheet.band.as_ref().map(|band| &band.name),
        "speed": speed.map(Num::to_json),
        "away": carrier.away,
        "riding": host.filter(|_| !carrier.is_hitched),
        "pulling": host.filter(|_| carrier.is_hitched),
        "team": team.map(|beast| state.name(beast)).collect::<Vec<_>>(),
        "lost_mount": state.party.lost_mount(index),
        "note": carrier.note,
        "stats": stats,
        "values": values,
        "typed": typed.map(|figure| &figure.name).collect::<Vec<_>>(),
        "like": carrier.like,
        "state": sheet.vitality.word(),
        "bearers": bearers.map(|bearer| state.name(bearer)).collect::<Vec<_>>(),
        "attacks": page.attacks.iter().map(attack).collect::<Vec<_>>(),
        "counters": page.counters.iter().map(counter).collect::<Vec<_>>(),
        "conditions": carrier.conditions.iter().map(condition).collect::<Vec<_>>(),
        "spells": spells(state, index).map(spell).collect::<Vec<_>>(),
        "in_hand": page.in_hand,
        "coins": coins,
        "worth": sheet.worth.to_json(),
        "loot": sheet.loot.unwrap_or_default().to_json(),
        "light_seconds": sheet.light,
        "food": sheet.food,
        "unweighed": sheet.unweighed,
        "over": breaches(state, index),
        "error": sheet.error,
        "items": items(state, &load, 0..load.rows.len()),
    });
    if !carrier.secret.is_empty() {
        answer["secret"] = json!(carrier.secret);
    }
    if state.group(index) == Group::Foe {
        answer["glimpse"] = json!(load.glimpse().word());
    }
    if state.is_gear_unseen(index) {
        for unknown in ["banked", "worth", "loot", "food", "unweighed"] {
            answer[unknown] = Json::Null;
        }
    }
    answer
}

fn timer(timer: &Timer) -> Json {
    json!({
        "name": timer.name,
        "on": timer.on,
        "seconds_left": timer.seconds_left,
        "every": timer.every,
    })
}

fn attack(attack: &Attack) -> Json {
    let ammunition = attack.ammunition.as_ref();
    json!({
        "name": attack.name,
        "label": attack.label,
        "notes": attack.notes,
        "hit": attack.hit.map(Num::to_json),
        "damage": attack.damage.map(|dice| dice.to_string()),
        "ammunition": ammunition.map(|shot| json!({ "name": shot.name, "left": shot.left })),
    })
}

fn condition(condition: &Condition) -> Json {
    json!({
        "name": condition.name,
        "level": condition.level,
        "seconds_left": condition.seconds_left,
        "effect": condition.effect,
    })
}

fn spell(spell: SpellRow) -> Json {
    json!({"name": spell.name, "level": spell.level, "left": spell.left.map(|(left, _)| left)})
}

fn fight(state: &State) -> Option<Json> {
    let fight = FightContents::new(state)?;
    let fighter = |row: &FightRow| json!({"name": row.name, "initiative": row.initiative, "has_turn": row.has_turn});
    Some(json!({"round": fight.round, "order": Vec::from_iter(fight.rows.iter().map(fighter))}))
}

fn counter(counter: &CounterState) -> Json {
    json!({
        "name": counter.name,
        "left": counter.left,
        "max": counter.max,
        "per": counter.per.map(|per| format!("{per:?}").to_lowercase()),
    })
}

/// Returns the outermost of these rows, each with its contents.
fn items(state: &State, load: &Load<'_>, rows: Range<usize>) -> Json {
    let mut items = Vec::new();
    let mut index = rows.start;
    while index < rows.end {
        items.push(item(state, load, index));
        // A row's contents follow it, up to its `end`.
        index = load.rows[index].end;
    }
    Json::Array(items)
}

fn item(state: &State, load: &Load<'_>, index: usize) -> Json {
    let row = &load.rows[index];
    let mut item = json!({
        "name": row.item.name,
        "count": row.count,
        "equipped": row.equipped,
        "dropped": row.dropped,
        "lit": row.item.lit,
        "seconds_left": row.item.seconds_left,
        "weight": load.field(index, names::WEIGHT).map_or(Json::Null, value_json),
        "value": worth_json(load, index),
        "tags": row.item.tags,
        "note": row.item.note,
    });
    if load.is_container(index) == Ok(true)
        && let Ok(limits) = load.limits_of(index)
    {
        item["holds"] = holds(&limits);
    }
    if load.rules.set.is_shop(load.carrier) {
        item["price"] = json!(shops::price(state, load, index).map(Num::to_json));
    }
    item["contents"] = items(state, load, index + 1..row.end);
    for (part, text) in row.item.secret.parts() {
        let value = load
            .rules
            .set
            .coinage
            .value_of(text)
            .filter(|_| part == SecretPart::Value);
        item[part.key()] = value.map_or(json!(text), Num::to_json);
    }
    for field in open_fields(load.rules) {
        let figure = typed_field(load, index, field);
        // A field of a house rule cannot take the place of one that scripts rely on.
        if !figure.is_null() && item.get(&field.name).is_none() {
            item[&field.name] = figure;
        }
    }
    item
}

fn holds(limits: &[Hold]) -> Json {
    let mut holds = JsonObject::new();
    for hold in limits {
        let fill = json!({
            "used": hold.used.to_json(),
            "limit": hold.limit.to_json(),
        });
        holds.insert(hold.name.to_string(), fill);
    }
    Json::Object(holds)
}

/// To a formula a flag is 0 or 1. Here it is false or true.
fn typed_field(load: &Load<'_>, row: usize, field: &Input) -> Json {
    match field_json(load, row, field) {
        Json::Number(flag) if field.sort == InputType::Flag => json!(flag.as_i64() != Some(0)),
        figure => figure,
    }
}
