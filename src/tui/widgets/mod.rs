//! Parts that more than one view draws.

pub mod bars;
pub mod text_box;

use crate::text::width;

/// Returns as many parts as fit in `room`, in their order and at least the first, and how many
/// those are.
pub fn fitted(parts: &[String], room: usize) -> (String, usize) {
    const BETWEEN: &str = " · ";
    let Some((first, rest)) = parts.split_first() else {
        return (String::new(), 0);
    };
    let mut text = first.clone();
    let mut used = width(first);
    let mut count = 1;
    for part in rest {
        used += width(BETWEEN) + width(part);
        if used > room {
            break;
        }
        text += BETWEEN;
        text += part;
        count += 1;
    }
    (text, count)
}
