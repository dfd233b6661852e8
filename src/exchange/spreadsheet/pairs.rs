//! Several named values in one cell: `str=18/76 class="war mage" note:"Says \"no\""`.
//!
//! After `=` comes a value as a person would type it, with no escapes, which is a number or a flag
//! if it reads as one. After `:` comes text, exactly, as a JSON string. A key in quotes is a stat
//! or a figure of that very name, even where the bare key would mean something else.

use crate::model::Figure;

pub struct Pair {
    pub key: String,
    pub is_key_quoted: bool,
    /// As it was written, for a key that only takes text.
    pub text: String,
    pub figure: Figure,
}

/// Builds a cell.
pub struct Pairs {
    words: Vec<String>,
    /// The bare keys that have a meaning of their own.
    own_keys: &'static [&'static str],
}

impl Pairs {
    pub fn new(own_keys: &'static [&'static str]) -> Self {
        Self {
            words: Vec::new(),
            own_keys,
        }
    }

    /// One of the own keys. Empty text is left out.
    pub fn text(&mut self, key: &str, text: &str) {
        if !text.is_empty() {
            self.words.push(format!(
                "{key}{}",
                loose(text).unwrap_or_else(|| exact(text))
            ));
        }
    }

    pub fn figure(&mut self, name: &str, figure: &Figure) {
        let is_plain = !name.is_empty()
            && bare_key(name).as_deref() == Some(name)
            && !self.own_keys.contains(&name);
        let key = if is_plain {
            name.to_string()
        } else {
            quoted(name)
        };
        let text = figure.to_string();
        let value = match loose(&text) {
            Some(value) if typed(&text) == *figure => value,
            _ => exact(&text),
        };
        self.words.push(key + &value);
    }

    pub fn cell(self) -> String {
        self.words.join(" ")
    }
}

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn exact(text: &str) -> String {
    format!(":{}", quoted(text))
}

/// `None` if the text would not come back whole without escapes.
fn loose(text: &str) -> Option<String> {
    if text.is_empty() || text.trim() != text || text.contains(|c: char| c == '"' || c.is_control())
    {
        None
    } else if text.contains(|c: char| c == '\'' || c.is_whitespace()) {
        Some(format!("=\"{text}\""))
    } else {
        Some(format!("={text}"))
    }
}

/// What a value without a type is. `18/76` is no fraction here.
pub fn typed(text: &str) -> Figure {
    if let Ok(number) = text.parse()
        && !text.contains('/')
    {
        return Figure::number(number);
    }
    text.parse()
        .map_or_else(|_| Figure::Text(text.to_string()), Figure::Flag)
}

fn bare_key(typed: &str) -> Option<String> {
    let is_key = typed
        .chars()
        .all(|c| c.is_alphanumeric() || c == '_' || c == '-');
    is_key.then(|| typed.to_lowercase().replace('-', "_"))
}

/// Words that are not pairs are passed over.
pub fn read(cell: &str) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let mut rest = cell.trim_start();
    while !rest.is_empty() {
        match first_pair(rest) {
            Some((pair, after)) => {
                pairs.push(pair);
                rest = after;
            }
            None => rest = first_word(rest).1,
        }
        rest = rest.trim_start();
    }
    pairs
}

fn first_pair(text: &str) -> Option<(Pair, &str)> {
    let is_key_quoted = text.starts_with('"');
    let (key, rest) = if is_key_quoted {
        first_string(text)?
    } else {
        let (key, rest) = text.split_at(text.find(['=', ':']).filter(|end| *end > 0)?);
        (bare_key(key)?, rest)
    };
    if let Some(rest) = rest.strip_prefix(':') {
        let (text, after) = first_string(rest)?;
        return Some((
            Pair {
                key,
                is_key_quoted,
                figure: Figure::Text(text.clone()),
                text,
            },
            after,
        ));
    }
    let rest = rest.strip_prefix('=')?;
    let (value, after) = match rest.chars().next() {
        Some(quote @ ('"' | '\'')) => rest[1..].split_once(quote).unwrap_or((&rest[1..], "")),
        _ => first_word(rest),
    };
    let value = value.trim();
    Some((
        Pair {
            key,
            is_key_quoted,
            text: value.to_string(),
            figure: typed(value),
        },
        after,
    ))
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

/// The JSON string that `text` starts with, and what follows it.
fn first_string(text: &str) -> Option<(String, &str)> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let string = strings.next()?.ok()?;
    Some((string, text.get(strings.byte_offset()..)?))
}
