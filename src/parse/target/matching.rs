//! Which of several names a typed one means.

use crate::text::same_name;

/// The positions of the best matches. An exact name wins, then one in another letter case, and
/// then a prefix.
pub fn best_matches(typed: &str, names: &[&str]) -> Vec<usize> {
    let exact = positions(names, |name| name.trim() == typed);
    if !exact.is_empty() {
        return exact;
    }
    let in_any_case = positions(names, |name| same_name(name.trim(), typed));
    if !in_any_case.is_empty() {
        return in_any_case;
    }
    let lower = typed.to_lowercase();
    positions(names, |name| name.to_lowercase().starts_with(&lower))
}

/// The positions of the names in which a later word starts as typed.
pub fn word_matches(typed: &str, names: &[&str]) -> Vec<usize> {
    let lower = typed.to_lowercase();
    positions(names, |name| {
        let name = name.to_lowercase();
        let mut places = name.match_indices(&lower);
        places.any(|(at, _)| name[..at].ends_with([' ', '-', '(', '"', '“']))
    })
}

fn positions(names: &[&str], matches: impl Fn(&str) -> bool) -> Vec<usize> {
    (0..names.len())
        .filter(|&index| matches(names[index]))
        .collect()
}
