//! `--json`. Scripts rely on these fields: add to them, and never change one.

use serde_json::{Map, Value as Json, json};

use super::Found;
use crate::campaign::{Findings, LogLine};
use crate::command::Outcome;
use crate::model::{Account, Arithmetic, Figure, Item, Num, Problem};
use crate::plan::Plan;
use crate::rules::Tense;
use crate::rules::{Input, InputType, Known, Load, Rules, State, Value, built_in_ids, names};
use crate::words::path_of;

fn value(value: Value<'_>) -> Json {
    match value.number() {
        Ok(found) => json!(found.map(Num::to_json)),
        Err(_) => json!(value.to_string()),
    }
}

fn figure(figure: &Figure) -> Json {
    match figure {
        Figure::Number(found) => found.to_json(),
        Figure::Flag(flag) => json!(flag),
        Figure::Text(text) => json!(text),
    }
}

fn object<K: ToString>(pairs: impl IntoIterator<Item = (K, Json)>) -> Json {
    Json::Object(
        pairs
            .into_iter()
            .map(|(key, value)| (key.to_string(), value))
            .collect::<Map<_, _>>(),
    )
}

/// With `only`, the party's fields are the same and `carriers` has that one.
pub fn party(state: &State, only: Option<usize>) -> Json {
    let (settings, rules) = (&state.party.settings, &state.rules);
    let carriers = (0..state.sheets.len()).filter(|index| only.is_none_or(|only| only == *index));
    json!({
        "name": settings.name,
        "rules": rules.set.id,
        "options": object(rules.set.options.keys().zip(rules.options.iter().map(|choice| json!(choice)))),
        "clock": settings.clock.to_string(),
        "speed": state.speed().map(Num::to_json),
        "slowest": state.slowest().into_iter().map(|index| state.name(index)).collect::<Vec<_>>(),
        "missing": state.missing(),
        "room": object(state.room().into_iter().map(|(gauge, room, _)| (gauge, room.to_json()))),
        "carriers": carriers.map(|index| carrier(state, index)).collect::<Vec<_>>(),
    })
}

fn carrier(state: &State, index: usize) -> Json {
    let (load, sheet) = (state.load(index), &state.sheets[index]);
    let coins = state
        .rules
        .set
        .coinage
        .coins
        .iter()
        .zip(&sheet.coins)
        .filter(|(_, count)| **count > 0);
    json!({
        "name": load.carrier.name,
        "kind": load.carrier.kind,
        "band": sheet.band.as_ref().map(|band| &band.name),
        "speed": sheet.speed.map(Num::to_json),
        "away": load.carrier.away,
        "riding": state.party.mount_of(index).map(|mount| state.name(mount)),
        "lost_mount": state.party.lost_mount(index),
        "note": load.carrier.note,
        "stats": object(load.carrier.stats.iter().map(|(name, stat)| (name, figure(stat)))),
        "values": object(load.all_values().map(|(name, found)| (name, found.map_or(Json::Null, value)))),
        "coins": object(coins.map(|(coin, count)| (&coin.name, json!(count)))),
        "worth": sheet.worth.to_json(),
        "light_seconds": sheet.light,
        "food": sheet.food,
        "unweighed": sheet.unweighed,
        "over": sheet.breaches.iter().map(|breach| breach.sentence(&load.carrier.name, Tense::Present)).collect::<Vec<_>>(),
        "error": sheet.error,
        "items": items(&load, 0..load.rows.len()),
    })
}

fn items(load: &Load<'_>, rows: std::ops::Range<usize>) -> Vec<Json> {
    let outermost = std::iter::successors(Some(rows.start), |&row| Some(load.rows.get(row)?.end))
        .take_while(|row| rows.contains(row));
    let item = |index: usize| {
        let row = &load.rows[index];
        let mut item = json!({
            "name": row.item.name,
            "count": row.count,
            "equipped": row.equipped,
            "dropped": row.dropped,
            "lit": row.item.lit,
            "seconds_left": row.item.seconds_left,
            "weight": load.field(index, names::WEIGHT).map_or(Json::Null, value),
            "value": load.worth(index).ok().flatten().map(Num::to_json),
            "tags": row.item.tags,
            "note": row.item.note,
        });
        if let (Ok(true), Ok(holds)) = (load.is_container(index), load.limits_of(index)) {
            item["holds"] = object(holds.into_iter().map(|hold| {
                (
                    hold.name,
                    json!({ "used": hold.used.to_json(), "limit": hold.limit.to_json() }),
                )
            }));
        }
        item["contents"] = json!(items(load, index + 1..row.end));
        for field in load.rules.set.used_fields() {
            let figure = field_value(load, index, field);
            if !figure.is_null() && item.get(&field.name).is_none() {
                item[&field.name] = figure;
            }
        }
        item
    };
    outermost.map(item).collect()
}

fn field_value(load: &Load<'_>, row: usize, field: &Input) -> Json {
    match load.field(row, &field.name).map(value) {
        Ok(Json::Number(flag)) if field.sort == InputType::Flag => json!(flag.as_i64() != Some(0)),
        Ok(figure) => figure,
        Err(_) => Json::Null,
    }
}

pub fn outcome(outcome: &Outcome, dry_run: bool) -> Json {
    let state = &outcome.state;
    let pace = |(index, sheet): (usize, &std::sync::Arc<crate::rules::Sheet>)| json!({ "name": state.name(index), "band": sheet.band.as_ref().map(|band| &band.name), "speed": sheet.speed.map(Num::to_json) });
    let carriers: Vec<Json> = state.sheets.iter().enumerate().map(pace).collect();
    json!({ "done": outcome.said, "effects": super::effects(outcome), "dry_run": dry_run, "speed": state.speed().map(Num::to_json), "carriers": carriers })
}

pub fn plan(plan: &Plan, applied: bool) -> Json {
    let speed = plan
        .outcome
        .as_ref()
        .and_then(|outcome| outcome.state.speed());
    let common = [
        ("summary", json!(plan.headline)),
        ("lines", json!(super::plan(plan))),
        ("moves", json!(plan.commands.len())),
        ("best", json!(plan.is_best)),
        ("applied", json!(applied)),
    ];
    object(
        plan.figures
            .iter()
            .cloned()
            .chain(common)
            .chain(speed.map(|speed| ("speed", speed.to_json()))),
    )
}

pub fn rules(rules: &Rules) -> Json {
    let option = |((name, option), chosen): ((&String, &crate::rules::OptionSpec), &String)| {
        (
            name.clone(),
            json!({ "value": chosen, "choices": option.choices }),
        )
    };
    json!({
        "rules": rules.set.id,
        "name": rules.set.name,
        "house_rules": rules.set.has_house_rules(),
        "options": object(rules.set.options.iter().zip(&rules.options).map(option)),
        "kinds": rules.set.kinds.keys().collect::<Vec<_>>(),
        "built_in": built_in_ids().collect::<Vec<_>>(),
    })
}

pub fn catalogue(rules: &Rules, entries: &[&Known]) -> Json {
    let entry = |known: &&Known| {
        let mut entry = rules.describe(&Item::new(known.name(), 1), |load| {
            let fields = rules.set.used_fields().filter_map(|field| {
                Some((field.name.as_str(), value(load.field(0, &field.name).ok()?)))
            });
            let worth = (
                names::VALUE,
                json!(load.worth(0).ok().flatten().map(Num::to_json)),
            );
            object(
                [("name", json!(known.name()))]
                    .into_iter()
                    .chain(fields)
                    .chain([worth])
                    .filter(|(_, figure)| !figure.is_null()),
            )
        });
        entry["aliases"] = json!(known.entry.aliases);
        entry["tags"] = json!(known.entry.tags);
        entry["estimated"] = json!(known.entry.ours);
        entry["kit"] = json!(known.entry.kit);
        entry
    };
    json!({ "items": entries.iter().map(entry).collect::<Vec<_>>() })
}

pub fn found(state: &State, found: &[Found]) -> Json {
    let one = |found: &Found| {
        let carrier = &state.party.carriers[found.carrier];
        let item = carrier.item(found.id);
        json!({ "carrier": carrier.name, "name": item.map(|item| &item.name), "count": item.map(|item| item.count), "path": path_of(carrier, found.id), "note": found.note })
    };
    json!({ "found": found.iter().map(one).collect::<Vec<_>>() })
}

pub fn log(lines: &[LogLine]) -> Json {
    json!({ "changes": lines.iter().map(|line| json!({ "clock": line.clock, "done": line.said, "undone": line.undone })).collect::<Vec<_>>() })
}

pub fn findings(findings: &Findings) -> Json {
    let list = |problems: &[Problem]| {
        problems
            .iter()
            .map(|problem| json!({ "file": problem.file, "line": problem.line(), "message": problem.message }))
            .collect::<Vec<_>>()
    };
    json!({ "files": findings.files, "errors": list(&findings.errors), "notes": list(&findings.notes) })
}

pub fn ledger(state: &State) -> Result<Json, Arithmetic> {
    let mut all = Account::default();
    let mut people = Vec::new();
    for (name, account) in state.party.accounts() {
        all.absorb(account)?;
        people.push(json!({ "name": name, "received": account.received.to_json(), "spent": account.spent.to_json() }));
    }
    let gained = all.gained.iter().map(|(name, gain)| {
        (
            name,
            json!({ "count": gain.count.to_json(), "value": gain.value.to_json() }),
        )
    });
    let value = Num::total(all.gained.values().map(|gain| gain.value))?;
    Ok(
        json!({ "value": value.to_json(), "gained": object(gained), "carriers": people, "used": all.used }),
    )
}

/// JSON escapes only the oldest control characters, and a terminal acts on others too.
pub fn to_text(json: &Json) -> String {
    let escape = |c: char| {
        if c != '\n' && crate::text::is_control(c) {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.to_string()
        }
    };
    format!("{json:#}").chars().map(escape).collect()
}
