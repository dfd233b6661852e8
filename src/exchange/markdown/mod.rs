//! Sheets for a wiki or a chat, which import back as they were.
//!
//! Gear is a list, since many chats cannot show a table. What a line does not show is in a comment
//! at its end, and a carrier's kind and stats are in one under its name.

mod item_line;
mod read;
mod write;

pub use read::{is_export, read};
pub use write::write;

/// These begin the comments for a carrier, and for an entry of the party's catalogue.
const CARRIER: &str = "packmule: ";
const ENTRY: &str = "packmule catalogue: ";

/// A chat shows a comment as text, and would act on the marks in it.
fn comment(text: &str) -> String {
    let mut escaped = html_escape::encode_text(text).replace("](", "]&#40;");
    for mark in ['*', '`', '~', '|'] {
        escaped = escaped.replace(mark, &format!("&#{};", u32::from(mark)));
    }
    format!("<!-- {escaped} -->")
}

/// A line without its comment, and what the comment says.
fn split_comment(line: &str) -> (&str, String) {
    let parts = line
        .trim_end()
        .strip_suffix(" -->")
        .and_then(|line| line.rsplit_once("<!-- "));
    let (text, comment) = parts.unwrap_or((line, ""));
    (
        text.trim_end(),
        html_escape::decode_html_entities(comment).into_owned(),
    )
}

/// A line's text, without Markdown's marks and escapes.
fn plain_text(line: &str) -> String {
    let events = pulldown_cmark::Parser::new(line.trim_start());
    let texts = events.filter_map(|event| match event {
        pulldown_cmark::Event::Text(text) | pulldown_cmark::Event::Code(text) => Some(text),
        _ => None,
    });
    crate::text::join(texts, "")
}
