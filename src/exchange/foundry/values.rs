//! Foundry's JSON values, in the forms that its versions have written them.

use serde_json::Value as Json;

use crate::model::Num;

/// Empty if it is missing.
pub fn text(json: &Json) -> &str {
    json.as_str().unwrap_or_default()
}

/// Older exports have a bare number where newer ones have `{"value": …}`.
pub fn number(json: &Json) -> Option<Num> {
    match json.get("value").unwrap_or(json) {
        Json::String(digits) => digits.parse().ok(),
        // By way of its digits, so that 0.1 is exactly a tenth.
        other => other.as_f64()?.to_string().parse().ok(),
    }
}

/// A weight as it would be typed.
pub fn weight(json: &Json) -> Option<String> {
    let unit = match text(&json["units"]) {
        "tn" => "ton",
        unit => unit,
    };
    Some(format!("{} {unit}", number(json)?.exact()))
}

/// A price as it would be typed.
pub fn price(json: &Json) -> Option<String> {
    let coin = text(&json["denomination"]);
    Some(format!("{} {coin}", number(json)?.exact()))
}

/// An actor's entries of these types. Its race, classes and spells are in one list with its gear.
pub fn entries<'a>(actor: &'a Json, types: &[&str]) -> Vec<&'a Json> {
    let Some(all) = actor["items"].as_array() else {
        return Vec::new();
    };
    all.iter()
        .filter(|entry| types.contains(&text(&entry["type"])))
        .collect()
}
