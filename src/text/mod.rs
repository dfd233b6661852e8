//! Small helpers for words that people type and read.

mod fuzzy;
mod layout;
mod markdown;
mod names;
mod phrases;
mod plurals;
mod quoting;

pub use fuzzy::{Fuzzy, nearest, suggest};
pub use layout::{
    clip, columns, is_control, is_narrow, pad_left, pad_right, printable, width, wrap,
};
pub use markdown::{Within, markdown, markdown_lines};
pub use names::{composed, mentions, name_key, plain_words, same_name};
pub use phrases::{LONGEST_LIST, capitalised, counted, join, listed, with_article};
pub use plurals::{singular, singular_phrase};
pub use quoting::split_line;
