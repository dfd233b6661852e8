//! Several named values in one cell: `str=18/76 class="war mage" note:"Says \"no\""`.
//!
//! After `=` comes a value as a person would type it, with no escapes, which is a number or a flag
//! if it reads as one. After `:` comes text, exactly, as a JSON string. A key in quotes is a stat
//! or a figure of that very name, even where the bare key would mean something else.

use super::cells::quoted;
use crate::model::Figure;

/// One named value, as it was read.
pub struct Pair {
    pub key: String,
    is_key_quoted: bool,
    /// The value as it was written, for a key that only takes text.
    pub text: String,
    pub figure: Figure,
}

impl Pair {
    /// The key, if it is written so that it can have a meaning of its own.
    pub fn bare_key(&self) -> Option<&str> {
        if self.is_key_quoted {
            None
        } else {
            Some(&self.key)
        }
    }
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

    /// Adds text under one of the `own_keys`. Empty text is left out.
    pub fn text(&mut self, key: &str, text: &str) {
        if !text.is_empty() {
            let value = loose(text).unwrap_or_else(|| exact(text));
            self.words.push(format!("{key}{value}"));
        }
    }

    /// Adds a stat or a figure, of any name and type.
    pub fn figure(&mut self, name: &str, figure: &Figure) {
        let is_plain =
            read_bare_key(name).as_deref() == Some(name) && !self.own_keys.contains(&name);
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

fn exact(text: &str) -> String {
    format!(":{}", quoted(text))
}

/// Writes text without escapes, or returns `None` if it would not be read back whole.
fn loose(text: &str) -> Option<String> {
    let needs_escapes = text.contains(|c: char| c == '"' || c.is_control());
    if text.is_empty() || text.trim() != text || needs_escapes {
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
    match text.parse() {
        Ok(flag) => Figure::Flag(flag),
        Err(_) => Figure::Text(text.to_string()),
    }
}

/// What a key without quotes is read as. `None` if it cannot be one.
fn read_bare_key(typed: &str) -> Option<String> {
    let is_key = typed
        .chars()
        .all(|c| c.is_alphanumeric() || c == '_' || c == '-');
    if typed.is_empty() || !is_key {
        return None;
    }
    Some(typed.to_lowercase().replace('-', "_"))
}

/// Reads the pairs in a cell. Words that are not pairs are passed over.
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

/// The pair that `text` starts with, and what follows it.
fn first_pair(text: &str) -> Option<(Pair, &str)> {
    let is_key_quoted = text.starts_with('"');
    let (key, rest) = if is_key_quoted {
        first_string(text)?
    } else {
        first_bare_key(text)?
    };
    let is_exact = rest.starts_with(':');
    let (value, after) = if is_exact {
        first_string(&rest[1..])?
    } else {
        first_loose_value(rest.strip_prefix('=')?)
    };
    let figure = if is_exact {
        Figure::Text(value.clone())
    } else {
        typed(&value)
    };
    let pair = Pair {
        key,
        is_key_quoted,
        text: value,
        figure,
    };
    Some((pair, after))
}

fn first_bare_key(text: &str) -> Option<(String, &str)> {
    let (key, rest) = text.split_at(text.find(['=', ':'])?);
    Some((read_bare_key(key)?, rest))
}

/// A word, or what is between quotes. A quote that is never closed runs to the end.
fn first_loose_value(text: &str) -> (String, &str) {
    let (value, after) = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => {
            let inside = &text[1..];
            inside.split_once(quote).unwrap_or((inside, ""))
        }
        _ => first_word(text),
    };
    (value.trim().to_string(), after)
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
