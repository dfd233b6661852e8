//! Finds what the RON parser skips: comments, and where each record starts.

/// A record is the whole file (number 0) or a bracketed element of a list, numbered in file order.
#[derive(Debug)]
pub struct Outline {
    /// The comments before the first bracket, word for word.
    pub heading: String,
    records: Vec<Record>,
}

#[derive(Debug, Default)]
struct Record {
    offset: usize,
    comments: Vec<String>,
}

impl Outline {
    /// `text` must be RON that parses.
    pub fn of(text: &str) -> Self {
        let mut outline = Self {
            heading: String::new(),
            records: vec![Record::default()],
        };
        // Each open bracket, and the record that is open there.
        let mut open: Vec<(u8, usize)> = Vec::new();
        let mut begun = false;
        let mut on_this_line = None;
        let mut waiting: Vec<String> = Vec::new();
        let mut at = 0;
        while let Some(&byte) = text.as_bytes().get(at) {
            let around = open.last().map_or(0, |&(_, record)| record);
            let mut length = 1;
            match byte {
                b'/' => {
                    let comment = comment_at(&text[at..]);
                    length = comment.len();
                    match on_this_line {
                        _ if !begun => outline.heading += &(comment.trim_end().to_string() + "\n"),
                        Some(record) => outline.attach(record, [words_of(comment)]),
                        None => waiting.push(words_of(comment)),
                    }
                }
                b'\n' => on_this_line = None,
                b'(' if begun && matches!(open.last(), Some((b'[', _))) => {
                    let record = outline.records.len();
                    outline.records.push(Record {
                        offset: at,
                        comments: std::mem::take(&mut waiting),
                    });
                    open.push((byte, record));
                    on_this_line = Some(record);
                }
                b'(' | b'[' | b'{' => {
                    // A bracket before the record, as in `#![enable(...)]`, does not end the heading.
                    begun |= byte == b'(' && open.is_empty();
                    open.push((byte, around));
                }
                b')' | b']' | b'}' => {
                    outline.attach(around, waiting.drain(..));
                    on_this_line = Some(around);
                    open.pop();
                }
                b'"' | b':' => {
                    outline.attach(around, waiting.drain(..));
                    on_this_line = Some(around);
                    length = if byte == b'"' {
                        string_length(text, at)
                    } else {
                        1
                    };
                }
                _ => {}
            }
            at += length;
        }
        outline.attach(0, waiting);
        outline
    }

    fn attach(&mut self, record: usize, comments: impl IntoIterator<Item = String>) {
        self.records[record].comments.extend(comments);
    }

    pub fn offset(&self, record: usize) -> usize {
        self.records.get(record).map_or(0, |record| record.offset)
    }

    /// Adds the comments that stand by a record to its note.
    pub fn annotate(&self, record: usize, note: &mut String) {
        let comments = self
            .records
            .get(record)
            .into_iter()
            .flat_map(|record| &record.comments);
        for comment in comments.filter(|comment| !comment.is_empty()) {
            if !note.is_empty() {
                note.push_str(" · ");
            }
            note.push_str(comment);
        }
    }
}

/// The comment that `text` starts with. Block comments nest.
fn comment_at(text: &str) -> &str {
    if !text.starts_with("/*") {
        return text.split('\n').next().unwrap_or(text);
    }
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return &text[..at + 2],
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    text
}

fn words_of(comment: &str) -> String {
    let block = comment
        .strip_prefix("/*")
        .and_then(|rest| rest.strip_suffix("*/"));
    let words = block.unwrap_or_else(|| comment.trim_start_matches('/'));
    crate::text::join(
        words.lines().map(str::trim).filter(|line| !line.is_empty()),
        " ",
    )
}

/// The length of the string whose opening quote is at `start`, raw strings included.
fn string_length(text: &str, start: usize) -> usize {
    let (before, body) = (&text[..start], &text[start + 1..]);
    let unhashed = before.trim_end_matches('#');
    if unhashed.ends_with('r') {
        let close = format!("\"{}", &before[unhashed.len()..]);
        return 1 + body
            .find(&close)
            .map_or(body.len(), |end| end + close.len());
    }
    let mut escaped = false;
    let end = body.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    2 + end.unwrap_or(body.len())
}
