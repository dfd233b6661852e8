//! Escaping for Markdown: CommonMark, with GitHub's tables, strikethrough, task lists and math.
//!
//! A mark is escaped only where it would act, because the text is often read as it is, in a chat.
//! Marks act in pairs across a whole block, so callers escape a block at once and not its parts.

use std::ops::Range;

use super::layout::printable;

/// What the text stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Within {
    /// A paragraph or a list item, from its start.
    Block,
    Heading,
    TableCell,
    /// The text stands between asterisks that we add.
    Emphasis,
}

/// Users' text, on one line, for a page or a chat where it must stay text.
pub fn markdown(text: &str, within: Within) -> String {
    escape(printable(text).trim(), within)
}

/// One paragraph that keeps its line breaks.
pub fn markdown_lines(lines: &[String]) -> String {
    let mut kept = Vec::new();
    for line in lines {
        let line = printable(line);
        if !line.trim().is_empty() {
            kept.push(line.trim().to_string());
        }
    }
    escape(&kept.join("\n"), Within::Block).replace('\n', "  \n")
}

fn escape(text: &str, within: Within) -> String {
    let mut marks = Marks {
        text,
        active: vec![false; text.len()],
    };
    marks.find_inline();
    for delimiter in ['*', '_', '~', '$'] {
        marks.find_pairs(delimiter);
    }
    match within {
        Within::Block => marks.find_line_starts(),
        Within::Heading => marks.find_closing_hashes(),
        Within::TableCell => marks.find_all('|'),
        Within::Emphasis => marks.find_all('*'),
    }

    let mut escaped = String::new();
    let mut written = 0;
    for address in marks.addresses_at_risk() {
        marks.write(written..address.start, &mut escaped);
        if text[..address.start].ends_with('\\') && !marks.active[address.start - 1] {
            escaped.push('\\');
        }
        // Nothing acts between angle brackets, except that a table is cut into cells first.
        let bar = if within == Within::TableCell {
            "\\|"
        } else {
            "|"
        };
        escaped += &format!("<{}>", text[address.clone()].replace('|', bar));
        written = address.end;
    }
    marks.write(written..text.len(), &mut escaped);
    escaped
}

struct Marks<'a> {
    text: &'a str,
    /// For each byte, whether it is a mark that would act.
    active: Vec<bool>,
}

impl Marks<'_> {
    fn find_all(&mut self, mark: char) {
        for (at, _) in self.text.match_indices(mark) {
            self.active[at] = true;
        }
    }

    /// Marks the characters that would begin escapes, code, HTML, entities and links.
    fn find_inline(&mut self) {
        let text = self.text;
        let has_code = text.matches('`').count() > 1;
        let may_link_email = text.contains('@') && text.contains('>');
        let mut is_after_bracket = false;
        for (at, c) in text.char_indices() {
            let rest = &text[at + c.len_utf8()..];
            let next = rest.chars().next().unwrap_or('\n');
            self.active[at] = match c {
                '\\' => next.is_ascii_punctuation() || next == '\n',
                '`' => has_code,
                '<' => {
                    next.is_ascii_alphabetic()
                        || "/!?".contains(next)
                        || (may_link_email && next != ' ')
                }
                '&' => is_entity(rest),
                // Two opening brackets begin a wiki's link.
                '[' => text[..at].ends_with('['),
                // Without a definition, which `]:` would make, only `](` can end a link.
                ']' => is_after_bracket && (next == '(' || next == ':'),
                _ => false,
            };
            is_after_bracket |= c == '[';
        }
    }

    /// Runs of a delimiter act only if one that can open comes before one that can close.
    fn find_pairs(&mut self, delimiter: char) {
        let mut candidates = Vec::new();
        let mut is_open = false;
        let mut has_pair = false;
        for run in runs(self.text, delimiter) {
            let before = self.text[..run.start].chars().next_back().unwrap_or(' ');
            let rest = &self.text[run.end..];
            // An address may get an angle bracket before it.
            let after = if starts_with_scheme(rest) {
                '<'
            } else {
                rest.chars().next().unwrap_or(' ')
            };
            if delimiter == '_' && before.is_alphanumeric() && after.is_alphanumeric() {
                continue;
            }
            // GitHub looks past a tilde, to what stands before that.
            let starts_a_word =
                before.is_ascii_punctuation() && before != '~' && after.is_alphanumeric();
            // Two dollar signs fence math whatever stands beside them.
            let is_fence = delimiter == '$' && run.len() > 1;
            let can_open = is_fence || !after.is_whitespace();
            let can_close = is_fence || (!before.is_whitespace() && !starts_a_word);
            has_pair |= is_open && can_close;
            is_open |= can_open;
            if can_open || can_close {
                candidates.push(run);
            }
        }
        if has_pair {
            for run in candidates {
                self.active[run].fill(true);
            }
        }
    }

    fn find_line_starts(&mut self) {
        let mut start = 0;
        for line in self.text.split('\n') {
            if let Some(mark) = block_mark(line) {
                self.active[start + mark.start..start + mark.end].fill(true);
            }
            start += line.len() + 1;
        }
    }

    /// A heading loses the hashes that it ends in, if they stand apart.
    fn find_closing_hashes(&mut self) {
        let before = self.text.trim_end_matches('#');
        if before.len() < self.text.len() && (before.is_empty() || before.ends_with(' ')) {
            self.active[before.len()] = true;
        }
    }

    /// The web addresses that an escape would break: a bare one runs on to the next space, and
    /// takes in any backslash on the way.
    fn addresses_at_risk(&self) -> Vec<Range<usize>> {
        let mut addresses = Vec::new();
        let mut word_start = 0;
        for word in self.text.split([' ', '\n']) {
            let word_end = word_start + word.len();
            let mut from = word_start;
            while let Some(address) = address_in(&self.text[from..word_end]) {
                let address = from + address.start..from + address.end;
                if !self.active[address.start..word_end].contains(&true) {
                    break;
                }
                from = address.end;
                addresses.push(address);
            }
            word_start = word_end + 1;
        }
        addresses
    }

    fn write(&self, range: Range<usize>, escaped: &mut String) {
        for (offset, c) in self.text[range.clone()].char_indices() {
            match c {
                c if !self.active[range.start + offset] => escaped.push(c),
                // Older wikis know no backslash before these two characters.
                '<' => escaped.push_str("&lt;"),
                '&' => escaped.push_str("&amp;"),
                c => escaped.extend(['\\', c]),
            }
        }
    }
}

/// Whether an ampersand before `rest` would begin a character's name or number.
fn is_entity(rest: &str) -> bool {
    let name = rest.strip_prefix('#').unwrap_or(rest);
    let after = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    after.len() < name.len() && after.starts_with(';')
}

fn runs(text: &str, delimiter: char) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.match_indices(delimiter) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

/// The mark that would make a line a heading, a quote, a list, a rule, a fence or part of a table.
fn block_mark(line: &str) -> Option<Range<usize>> {
    let first = line.chars().next()?;
    let word = line.split(' ').next()?;
    let run = line.len() - line.trim_start_matches(first).len();
    let acts = match first {
        '>' => true,
        '#' => run == word.len(),
        '+' => word == "+",
        '*' => word == "*" || has_only(line, "*"),
        '_' => has_only(line, "_"),
        '=' => has_only(line, "="),
        '-' | '|' | ':' => word == "-" || (has_only(line, "-|:") && line.contains('-')),
        '~' => run >= 3,
        '$' => run >= 2,
        '[' => ["[ ]", "[x]", "[X]"]
            .iter()
            .any(|task| line.starts_with(task)),
        _ => false,
    };
    if acts {
        // What was left of a run could still pair up with a later one.
        let length = if "*_~$".contains(first) { run } else { 1 };
        return Some(0..length);
    }
    let number = word.strip_suffix(['.', ')'])?;
    let is_numbered = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    is_numbered.then_some(number.len()..word.len())
}

/// Whether a line is nothing but these marks and spaces.
fn has_only(line: &str, marks: &str) -> bool {
    line.chars().all(|c| c == ' ' || marks.contains(c))
}

fn starts_with_scheme(text: &str) -> bool {
    ["https://", "http://", "ftp://"].iter().any(|scheme| {
        text.get(..scheme.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(scheme))
    })
}

/// Where a word has a web address, without the punctuation of the sentence around it.
fn address_in(word: &str) -> Option<Range<usize>> {
    let (start, _) = word
        .char_indices()
        .find(|(at, _)| starts_with_scheme(&word[*at..]))?;
    let mut address = word[start..]
        .split(|c: char| c == '<' || c == '>' || c.is_whitespace())
        .next()?;
    address = address.trim_end_matches(['.', ',', ';', '!', '?', '"', '\'', '\\']);
    if !address.contains('(') {
        address = address.trim_end_matches(')');
    }
    Some(start..start + address.len())
}
