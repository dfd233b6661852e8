//! A file that has been through another program, with its ids and keywords as Beyond writes them.

use serde_json::Value as Json;
use unicode_normalization::UnicodeNormalization;

use crate::exchange::tools::values::{number, text};
use crate::model::Num;

/// Ids and keywords are compared exactly, so `12.0`, `"12"` and `Bonus` would match nothing.
pub fn restore(json: &mut Json) {
    match json {
        Json::Array(list) => list.iter_mut().for_each(restore),
        Json::Object(fields) => {
            let is_a_modifier = fields.contains_key("subType") && fields.contains_key("type");
            let is_gear = fields.contains_key("filterType");
            for (key, value) in fields {
                if is_a_modifier && !is_gear && ["type", "subType"].contains(&&**key) {
                    let keyword: String = text(value).nfkc().collect();
                    *value = keyword.trim_matches([' ', '.']).to_lowercase().into();
                } else if (key == "id" || key.ends_with("Id") || key == "attackType")
                    && let Some(id) = number(value).and_then(Num::as_whole)
                {
                    *value = id.into();
                } else {
                    restore(value);
                }
            }
        }
        _ => {}
    }
}
