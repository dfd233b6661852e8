//! Every answer but the party itself.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::values::{JsonObject, field_json, worth_json};
use crate::campaign::{Findings, KnownParty, LogLine};
use crate::command::Outcome;
use crate::contents::item::open_fields;
use crate::model::{Arithmetic, Gain, Item, JournalLine, Num, Problem};
use crate::parse::path_of;
use crate::plan::Plan;
use crate::refusal::Refusal;
use crate::report::find::Found;
use crate::report::ledger::{joint_ledger, own_ledgers};
use crate::report::log::GM;
use crate::report::outcome::{effects, plan as plan_lines};
use crate::rules::{Known, Load, Rules, built_in_ids, names};
use crate::state::State;

pub fn outcome(outcome: &Outcome, dry_run: bool) -> Json {
    let state = &outcome.state;
    let mut carriers = Vec::new();
    for (index, sheet) in state.sheets.iter().enumerate() {
        carriers.push(json!({
            "name": state.name(index),
            "band": sheet.band.as_ref().map(|band| &band.name),
            "speed": state.sheets[state.pacesetter(index)].speed.map(Num::to_json),
        }));
    }
    let mut answer = json!({
        "done": outcome.said,
        "effects": effects(outcome),
        "dry_run": dry_run,
        "speed": state.speed().map(Num::to_json),
        "carriers": carriers,
    });
    if let Some(rolled) = &outcome.rolled {
        answer["total"] = json!(rolled.total);
        answer["dice"] = json!(rolled.dice);
        answer["damage"] = json!(rolled.damage);
    }
    answer
}

/// Returns the planner's own figures, and then what every plan has.
pub fn plan(plan: &Plan, applied: bool) -> Json {
    let mut answer = json!({});
    for (name, figure) in &plan.figures {
        answer[name] = figure.clone();
    }
    answer["summary"] = json!(plan.headline);
    answer["lines"] = json!(plan_lines(plan));
    answer["moves"] = json!(plan.commands.len());
    answer["best"] = json!(plan.is_best);
    answer["applied"] = json!(applied);
    if let Some(outcome) = &plan.outcome
        && let Some(speed) = outcome.state.speed()
    {
        answer["speed"] = speed.to_json();
    }
    answer
}

pub fn rules(rules: &Rules) -> Json {
    let set = &rules.set;
    let mut options = JsonObject::new();
    for ((name, option), chosen) in set.options.iter().zip(&rules.options) {
        let option = json!({
            "value": chosen,
            "choices": option.choices,
        });
        options.insert(name.clone(), option);
    }
    let kinds: Vec<_> = set.kinds.keys().collect();
    let built_in: Vec<_> = built_in_ids().collect();
    json!({
        "rules": set.id,
        "name": set.name,
        "house_rules": set.has_house_rules(),
        "options": options,
        "kinds": kinds,
        "built_in": built_in,
    })
}

pub fn catalogue(rules: &Rules, entries: &[&Known]) -> Json {
    let mut items = Vec::new();
    for known in entries {
        let one = Item::new(known.name(), 1);
        items.push(rules.describe(&one, |load| catalogue_entry(known, load)));
    }
    json!({ "items": items })
}

/// `load` has one piece of it as its only row. A figure that it lacks is left out.
fn catalogue_entry(known: &Known, load: &Load<'_>) -> Json {
    let mut entry = json!({ "name": known.name() });
    for field in open_fields(load.rules) {
        let figure = field_json(load, 0, field);
        if !figure.is_null() {
            entry[&field.name] = figure;
        }
    }
    let worth = worth_json(load, 0);
    if !worth.is_null() {
        entry[names::VALUE] = worth;
    }
    entry["aliases"] = json!(known.entry.aliases);
    entry["tags"] = json!(known.entry.tags);
    entry["estimated"] = json!(known.entry.ours);
    entry["kit"] = json!(known.entry.kit);
    entry
}

pub fn found(state: &State, found: &[Found]) -> Json {
    let mut list = Vec::new();
    for one in found {
        let carrier = &state.party.carriers[one.carrier];
        // There is none where the carrier itself was found.
        let item = carrier.item(one.id);
        list.push(json!({
            "carrier": carrier.name,
            "name": item.map(|item| &item.name),
            "count": item.map(|item| item.count),
            "path": path_of(carrier, one.id),
            "note": one.note,
        }));
    }
    json!({ "found": list })
}

pub fn log(lines: &[LogLine]) -> Json {
    let mut changes = Vec::new();
    for line in lines {
        changes.push(json!({
            "clock": line.clock,
            "by": line.by.as_deref().unwrap_or(GM),
            "done": line.said,
            "undone": line.undone,
        }));
    }
    json!({ "changes": changes })
}

pub fn journal(lines: &[&JournalLine]) -> Json {
    let each = lines
        .iter()
        .map(|line| json!({ "clock": line.at.to_string(), "text": line.text }));
    json!({ "journal": each.collect::<Vec<_>>() })
}

pub fn findings(findings: &Findings) -> Json {
    let errors: Vec<Json> = findings.errors.iter().map(problem).collect();
    let notes: Vec<Json> = findings.notes.iter().map(problem).collect();
    json!({
        "files": findings.files,
        "errors": errors,
        "notes": notes,
    })
}

fn problem(problem: &Problem) -> Json {
    json!({
        "file": problem.file,
        "line": problem.line(),
        "message": problem.message,
    })
}

pub fn ledger(state: &State) -> Result<Json, Arithmetic> {
    let all = joint_ledger(state)?;
    let value = Num::total(all.gained.values().map(|gain| gain.value))?;
    let mut reasons = JsonObject::new();
    for (reason, spent) in &all.reasons {
        reasons.insert(reason.clone(), spent.to_json());
    }
    let mut carriers = Vec::new();
    for (name, ledger) in own_ledgers(state) {
        carriers.push(json!({
            "name": name,
            "received": ledger.received.to_json(),
            "spent": ledger.spent.to_json(),
            "banked": ledger.banked.to_json(),
        }));
    }
    Ok(json!({
        "value": value.to_json(),
        "gained": counts_and_values(&all.gained),
        "lost": counts_and_values(&all.lost),
        "home": all.home.to_json(),
        "carried": state.loot().to_json(),
        "unawarded": state.party.settings.unawarded.to_json(),
        "carriers": carriers,
        "used": all.used,
        "reasons": reasons,
    }))
}

fn counts_and_values(entries: &BTreeMap<String, Gain>) -> JsonObject {
    let mut object = JsonObject::new();
    for (name, gain) in entries {
        let gain = json!({
            "count": gain.count.to_json(),
            "value": gain.value.to_json(),
        });
        object.insert(name.clone(), gain);
    }
    object
}

pub fn parties(parties: &[KnownParty]) -> Json {
    let one = |party: &KnownParty| {
        let folder = party.folder.path().to_string_lossy();
        json!({"name": party.name, "rules": party.rules, "folder": folder})
    };
    json!({"parties": parties.iter().map(one).collect::<Vec<_>>()})
}

pub fn refusal(refusal: &Refusal, message: &str) -> Json {
    json!({"error": {
        "cause": refusal.cause,
        "message": message,
        "overrulable": refusal.is_overrulable(),
    }})
}
