//! Lines that say who has the gear around them: `Carried by Ada`, or her name under `Holder`.

use super::document::Block;

const LABELS: [&str; 12] = [
    "worn by",
    "kept by",
    "in use by",
    "wielded by",
    "carried by",
    "held by",
    "owned by",
    "claimed by",
    "holder",
    "owner",
    "carrier",
    "possession",
];

/// Whom a line or a remark names as the holder. It is empty for a label alone.
pub fn named_in(text: &str) -> Option<&str> {
    let is_a_hedge = |word: &str| ["current", "currently", "now"].contains(&&*word.to_lowercase());
    let text = match text.split_once(' ') {
        Some((first, rest)) if is_a_hedge(first) => rest,
        _ => text,
    };
    LABELS.iter().find_map(|label| {
        let (start, rest) = text.split_at_checked(label.len())?;
        let is_apart = rest.is_empty() || rest.starts_with(':') || label.ends_with(" by");
        (start.eq_ignore_ascii_case(label) && is_apart).then(|| rest.trim_matches([' ', ':', '.']))
    })
}

/// The holders that a heading of this level has right under it, each with its line's number.
pub fn under(after: &[Block], level: usize) -> Vec<(usize, &str)> {
    let mut holders = Vec::new();
    let (mut is_own, mut is_under_label) = (true, false);
    for block in after {
        match block {
            Block::Heading { level: own, .. } if *own <= level => break,
            Block::Heading {
                level: own, text, ..
            } => {
                is_under_label = *own == level + 1 && named_in(text) == Some("");
                is_own = false;
            }
            Block::Lines(lines) if is_under_label => {
                holders.extend(lines.iter().map(|line| (line.number, &*line.text)));
            }
            // A line that is set in only tells of the thing above it.
            Block::Lines(lines) if is_own => {
                let outermost = lines.iter().filter(|line| line.indent < 2 && !line.runs_on);
                holders.extend(
                    outermost.filter_map(|line| Some((line.number, named_in(&line.text)?))),
                );
            }
            Block::Lines(_) | Block::Table(_) => {}
        }
    }
    holders
}

/// Whether a remark says who has its thing: `held by Ada`, `Ada has this`.
pub fn is_told_by(remark: &str) -> bool {
    const ENDINGS: [&str; 6] = [
        " has",
        " has it",
        " has this",
        " has them",
        " has these",
        " carries",
    ];
    named_in(remark).is_some() || ENDINGS.iter().any(|ending| remark.ends_with(ending))
}
