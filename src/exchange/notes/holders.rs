//! Lines that say who has the gear around them: `Carried by Ada`, or her name under `Holder`.

use super::document::Block;
use super::heading::{is_like_a_name, member_named};
use super::phrases::before_bracket;
use crate::exchange::finding::{Claim, Finding};
use crate::exchange::{nouns, vocabulary};
use crate::model::Item;
use crate::parse::list::parts_of;
use crate::rules::Rules;

pub const SOMEONE_ELSE: &str = "its remark may say that someone else has it";

const LABELS: [&str; 12] = [
    "worn by",
    "given to",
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

/// Whom a remark names as having its thing: `held by Ada`, `Ada has this`.
pub fn told_by(remark: &str) -> Option<&str> {
    const VERBS: [&str; 11] = [
        " is using",
        " is wearing",
        " wields",
        " has",
        " took",
        " carries",
        " is carrying",
        " is holding",
        " holds",
        " keeps",
        " wears",
    ];
    let before_verb = |verb| {
        let (name, rest) = remark.split_once(verb)?;
        (["", " it", " this", " them", " these"].contains(&rest)).then_some(name)
    };
    named_in(remark).or_else(|| VERBS.into_iter().find_map(before_verb))
}

/// What stands around a line, which decides how far a name in its remarks can be its holder's.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// A bare name must be one of these.
    pub members: &'a [&'a str],
    /// The user has not said where the gear goes, so `held by` may name someone new.
    pub takes_strangers: bool,
    /// Whoever has a container has what is in it, so there a bare name only says whose it is to be.
    pub is_packed: bool,
    /// A heading says whose it is, so an unknown word is more likely its make than its holder.
    pub is_owned: bool,
}

/// Gives a line of a list to whom its remarks name, or doubts it if they only may.
pub fn read_remarks(rules: &Rules, around: Surroundings<'_>, finding: &mut Finding) {
    let Surroundings {
        members,
        takes_strangers,
        is_packed,
        is_owned,
    } = around;
    let is_in_a_table = finding.claim != Claim::Nothing;
    let mut is_in_doubt = false;
    for line in finding
        .gear
        .iter_mut()
        .filter(|line| line.carrier.is_empty())
    {
        let Some(item) = &mut line.item else { continue };
        let in_name = before_bracket(&item.name).1.trim_end_matches(')');
        let remarks: Vec<&str> = item
            .note
            .split([';', '(', ')'])
            .chain([in_name])
            .flat_map(parts_of)
            .collect();
        let member = |name: &str| {
            let name = name.trim_start_matches("on ");
            member_named(members, name, name).filter(|_| is_like_a_name(name) && !is_packed)
        };
        let named = remarks
            .iter()
            .filter_map(|remark| Some((*remark, told_by(remark).or(member(remark))?)))
            .filter(|(remark, name)| !name.is_empty() || !item.note.ends_with(remark));
        match named.collect::<Vec<_>>()[..] {
            [] => {
                is_in_doubt |= takes_strangers && !is_packed && hints_at_a_holder(item, is_owned);
                let possessor = item.note.split(['\'', '’']).next().unwrap_or_default();
                is_in_doubt |= !is_owned && possessor != item.note && member(possessor).is_some();
                is_in_doubt |= !is_in_a_table
                    && !is_packed
                    && !is_owned
                    && (!item.name.contains("Scroll") || item.name.contains(" of "))
                    && [remarks.first(), remarks.last()]
                        .into_iter()
                        .flatten()
                        .any(|remark| may_be_a_name(rules, remark))
            }
            [(remark, name)]
                if (takes_strangers || member(name).is_some())
                    && is_like_a_name(name)
                    && vocabulary::is_like_a_person(name)
                    && !nouns::names_a_thing(rules, name) =>
            {
                line.says_where |= is_packed;
                line.carrier = member(name).unwrap_or(name).to_string();
                item.note = item
                    .note
                    .replace(&format!("({remark})"), "")
                    .replace(&format!(", {remark}"), "")
                    .replace(remark, "")
                    .trim_matches([' ', ',', ';'])
                    .to_string();
            }
            _ => is_in_doubt = true,
        }
    }
    if is_in_doubt {
        finding.doubt(SOMEONE_ELSE);
    }
}

/// In a party's list, a capitalised word or two is as likely a person as a sort of the thing.
fn may_be_a_name(rules: &Rules, remark: &str) -> bool {
    let is_of_a_name = |word: &str| {
        word.len() > 1
            && word.starts_with(char::is_uppercase)
            && word.chars().skip(1).all(|c| c.is_lowercase() || c == '.')
            && !word.ends_with("ed")
            && !nouns::names_a_thing(rules, word)
            && !vocabulary::is_a_quality(word)
    };
    remark.split(' ').count() <= 2 && !remark.ends_with('.') && remark.split(' ').all(is_of_a_name)
}

/// Whether a note starts with `Ada's` or has `on Ada`, or `held by Ada` stands among other words.
/// Where a heading says that it `is_owned`, `Ada's` only tells where it came from.
fn hints_at_a_holder(item: &Item, is_owned: bool) -> bool {
    let first = item.note.split([' ', ',']).next().unwrap_or_default();
    let is_possessive =
        first.starts_with(char::is_uppercase) && (first.ends_with("'s") || first.ends_with("’s"));
    let words = format!("{} {}", item.name, item.note);
    let mut phrases = LABELS.iter().filter(|label| label.contains(' '));
    let is_on_someone = |remark: &str| {
        remark
            .trim()
            .strip_prefix("on ")
            .is_some_and(is_like_a_name)
    };
    (is_possessive && !is_owned)
        || item.note.split([';', ',', '·']).any(is_on_someone)
        || phrases.any(|label| {
            words
                .split_once(&format!(" {label} "))
                .is_some_and(|(_, name)| name.starts_with(char::is_uppercase))
        })
}
