//! What can still be made out in a carrier's file that does not parse.

use super::stamp::Stamp;

#[derive(Clone, Debug, Default)]
pub struct Salvaged {
    pub name: Option<String>,
    pub riding: Option<String>,
    pub hidden: bool,
    pub stamp: Option<Stamp>,
}

impl Salvaged {
    pub fn new(text: &str) -> Self {
        // Only the text before the items is searched, because items have names too.
        let head = text.split("items:").next().unwrap_or(text);
        Self {
            name: quoted_field(head, "name").map(str::to_string),
            riding: quoted_field(text, "riding")
                .or_else(|| quoted_field(text, "pulling"))
                .map(str::to_string),
            hidden: head
                .split_whitespace()
                .collect::<String>()
                .contains("hidden:true"),
            stamp: quoted_field(text, "stamp").and_then(Stamp::read),
        }
    }
}

fn quoted_field<'a>(text: &'a str, field: &str) -> Option<&'a str> {
    let key = format!("{field}:");
    // The key must be a whole word, because `true_name:` ends in `name:`.
    let is_whole_word =
        |at: usize| !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    let (at, _) = text
        .match_indices(&key)
        .find(|&(at, _)| is_whole_word(at))?;
    let line = text[at + key.len()..].lines().next()?;
    let (value, _) = line.trim_start().strip_prefix('"')?.split_once('"')?;
    Some(value)
}
