//! Turns the lines of a pasted list into the texts of its entries.
//!
//! A line that ends in a colon is a label for those set in under it. If it names a container they
//! are its contents, and if it names nothing it is only a heading:
//!
//! ```text
//! Box:            Box with (cord, 6 apples)
//!   - cord
//!   - 6 apples
//! Worn:           hat
//!   - hat
//! ```

use super::containers::is_container;
use super::split::{self, has_bullet, is_heading};
use super::stack::read_stack;
use crate::limits;
use crate::model::Item;
use crate::parse::setting::Setting;
use crate::rules::Rules;

/// A list of several lines as one, for a prompt.
pub fn on_one_line(rules: &Rules, text: &str) -> String {
    entry_texts(rules, &[], text).join(", ")
}

pub fn entry_texts(rules: &Rules, keys: &[Setting], text: &str) -> Vec<String> {
    let mut texts = Vec::new();
    let mut lines = text
        .split(['\n', '\r'])
        .filter(|line| !line.trim().is_empty())
        .peekable();
    while let Some(line) = lines.next() {
        let entries = split::entries(line);
        // A last line cannot be a label, since nothing stands under it.
        let Some(&next) = lines.peek() else {
            texts.extend(entries);
            break;
        };
        if is_heading(line.trim()) {
            continue;
        }
        if let [label] = &entries[..]
            && is_label_for(line, next)
            && let Ok(named) = read_stack(rules, keys, label)
        {
            if is_container(rules, &named) && is_indented_under(line, next) {
                let mut contents = Vec::new();
                while let Some(inner) = lines.next_if(|inner| is_indented_under(line, inner)) {
                    contents.extend(split::entries(inner));
                }
                texts.push(format!("{label} with ({})", contents.join(", ")));
                continue;
            }
            if names_nothing(&named) {
                continue;
            }
        }
        texts.extend(entries);
    }
    texts
}

fn is_label_for(line: &str, next: &str) -> bool {
    line.trim_end().ends_with(':')
        && line.len() <= limits::NAME_CHARS
        && (is_indented_under(line, next) || (has_bullet(next) && !has_bullet(line)))
}

fn is_indented_under(line: &str, next: &str) -> bool {
    indent(next) > indent(line)
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Whether a label is unknown words, with no count or figure to show that they are gear.
fn names_nothing(label: &Item) -> bool {
    label.link().is_none() && label.count == 1 && label.figures.is_empty()
}
