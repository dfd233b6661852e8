//! Cutting a phrase at known words.

/// What follows the first of `prefixes` that fits.
pub fn strip_any_prefix<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| text.strip_prefix(prefix))
}

/// What comes before the first of `suffixes` that fits.
pub fn strip_any_suffix<'a>(text: &'a str, suffixes: &[&str]) -> Option<&'a str> {
    suffixes.iter().find_map(|suffix| text.strip_suffix(suffix))
}

/// `prefix` must be ASCII.
pub fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    if start.eq_ignore_ascii_case(prefix) {
        Some(rest)
    } else {
        None
    }
}

/// What stands on either side of the first `word`, which is given in small ASCII letters.
pub fn split_in_any_case<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    // Changing only ASCII letters keeps every offset as it is.
    let at = text.to_ascii_lowercase().find(word)?;
    Some((&text[..at], &text[at + word.len()..]))
}
