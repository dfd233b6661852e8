//! JSON values, in the forms that tools and their versions have written them.

use serde_json::Value as Json;

use crate::model::Num;

/// A string's text, or empty if the value is missing.
pub fn text(json: &Json) -> &str {
    json.as_str().unwrap_or_default()
}

/// An array's elements, or none if the value is missing.
pub fn list(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// A bare number, one in quotes, or `{"value": …}`.
pub fn number(json: &Json) -> Option<Num> {
    match json.get("value").unwrap_or(json) {
        Json::String(digits) => digits.parse().ok(),
        // A float is read by way of its digits, so that 0.1 is exactly a tenth.
        other => other.as_f64()?.to_string().parse().ok(),
    }
}

/// A whole number, or 0 if it is missing. It is clamped so that sums cannot overflow.
pub fn whole(json: &Json) -> i64 {
    const MOST: i64 = 1_000_000;
    number(json).map_or(0, |number| number.floor().clamp(-MOST, MOST))
}

/// An id, whether it is written as a number or as text. Empty if it is missing.
pub fn id(json: &Json) -> String {
    match json {
        Json::Null => String::new(),
        Json::String(id) => id.clone(),
        other => other.to_string(),
    }
}

/// The values of an object or a list.
pub fn members(json: &Json) -> Vec<&Json> {
    match json {
        Json::Object(fields) => fields.values().collect(),
        other => list(other).iter().collect(),
    }
}
