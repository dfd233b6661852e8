//! The program's values as JSON, and JSON as text.

use serde_json::{Map, Value as Json, json};

use crate::model::{Figure, Num};
use crate::rules::{Input, Load, Value};
use crate::text::is_control;

/// Its keys stay in the order that they were put in.
pub type JsonObject = Map<String, Json>;

/// A value becomes a number if it is one, null if it is unknown, and otherwise its text.
pub fn value_json(value: Value<'_>) -> Json {
    match value.number() {
        Ok(number) => json!(number.map(Num::to_json)),
        Err(_) => json!(value.to_string()),
    }
}

pub fn figure_json(figure: &Figure) -> Json {
    match figure {
        Figure::Number(number) => number.to_json(),
        Figure::Flag(flag) => json!(flag),
        Figure::Text(text) => json!(text),
    }
}

/// A field is null if the row has no such figure, or it cannot be worked out.
pub fn field_json(load: &Load<'_>, row: usize, field: &Input) -> Json {
    load.input_value(row, field).map_or(Json::Null, value_json)
}

/// Returns what one piece of a row is worth, or null.
pub fn worth_json(load: &Load<'_>, row: usize) -> Json {
    match load.worth(row) {
        Ok(Some(worth)) => worth.to_json(),
        _ => Json::Null,
    }
}

/// JSON escapes only the oldest control characters, and a terminal acts on others too.
pub fn to_text(json: &Json) -> String {
    let mut text = String::new();
    for c in format!("{json:#}").chars() {
        if c != '\n' && is_control(c) {
            text += &format!("\\u{:04x}", u32::from(c));
        } else {
            text.push(c);
        }
    }
    text
}
