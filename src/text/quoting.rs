//! Splits a typed line into words.

/// Splits much as a shell would. A quote counts only at the start of a word or after `=` or `/`,
/// so `50' cord` needs none. A backslash keeps a space in its word, and is otherwise left as it
/// is, for paths.
pub fn split_line(line: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        words.push(word);
        rest = after.trim_start();
    }
    words
}

/// The word that `text` starts with, without its quotes, and what follows it.
fn first_word(text: &str) -> (String, &str) {
    let mut word = String::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        if c.is_whitespace() {
            break;
        }
        let may_open_quote = rest.len() == text.len() || word.ends_with(['=', '/']);
        if let Some(after) = rest.strip_prefix(r"\''") {
            // This is how a terminal writes the apostrophe in a dragged path: 'Bob'\''s gear.csv'.
            word.push('\'');
            rest = take_quoted(after, '\'', &mut word);
        } else if let Some(after) = rest.strip_prefix(r"\ ") {
            word.push(' ');
            rest = after;
        } else if may_open_quote && (c == '"' || c == '\'') {
            rest = take_quoted(&rest[1..], c, &mut word);
        } else {
            word.push(c);
            rest = &rest[c.len_utf8()..];
        }
    }
    (word, rest)
}

/// Adds to `word` all of `text` up to the closing quote, if any, and returns what follows that.
fn take_quoted<'a>(text: &'a str, quote: char, word: &mut String) -> &'a str {
    let (quoted, after) = text.split_once(quote).unwrap_or((text, ""));
    word.push_str(quoted);
    after
}

#[cfg(test)]
#[test]
fn a_dragged_path_with_an_apostrophe_is_one_word() {
    assert_eq!(
        split_line(r"import '/a/Bob'\''s gear.csv' Ada"),
        ["import", "/a/Bob's gear.csv", "Ada"]
    );
}
