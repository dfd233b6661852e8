//! What is said of a thing in brackets, in the rule set's own words.
//!
//! | A part between commas | Is |
//! |---|---|
//! | `cursed` | a tag that no formula implies, or a flag |
//! | `2 notches`, `notches 2` | a field, by its name or its label |
//! | `d6` | the first field that holds dice |
//! | `3 uses` | charges, and the thing goes with the last |
//! | `cursed when worn` | what stands before `when`, and a note too |
//!
//! Only fields that stand beside a name on the sheet count. Other games write a finished sum in
//! brackets, which would be added to a second time if it were taken for a bare figure.

use super::split::parts_of;
use crate::model::{Dice, Item, Num};
use crate::notation::key;
use crate::parse::keys::set_item_key;
use crate::parse::setting::Setting;
use crate::refusal::Refusal;
use crate::rules::{Input, InputType, Rules, Shown, names};

/// One pair of brackets of which the rules understand at least a part.
pub struct Remark<'a> {
    before: &'a str,
    after: &'a str,
    understood: Vec<BracketPart>,
    /// The parts that the rules do not understand.
    pub others: Vec<&'a str>,
}

enum BracketPart {
    Tag(String),
    Figure(Setting),
    Uses(Setting),
}

impl<'a> Remark<'a> {
    /// Finds the first remark after a name. Nested brackets belong to a container's contents.
    pub fn find(rules: &Rules, text: &'a str) -> Option<Self> {
        let mut depth = 0_usize;
        let mut open = 0;
        for (at, c) in text.char_indices() {
            if c == '(' {
                if depth == 0 {
                    open = at;
                }
                depth += 1;
            } else if c == ')' {
                depth = depth.checked_sub(1)?;
                if depth == 0
                    && let Some(remark) = Self::between(rules, text, open, at)
                {
                    return Some(remark);
                }
            }
        }
        None
    }

    fn between(rules: &Rules, text: &'a str, open: usize, close: usize) -> Option<Self> {
        let mut remark = Self {
            before: text[..open].trim(),
            after: &text[close + 1..],
            understood: Vec::new(),
            others: Vec::new(),
        };
        for part in parts_of(&text[open + 1..close]) {
            let said = part.split_once(" when ").map_or(part, |(said, _)| said);
            // Markdown's italics come along when a list is pasted.
            let meaning = understand(rules, said.trim_matches(['_', '*']));
            if meaning.is_none() || said != part {
                remark.others.push(part);
            }
            remark.understood.extend(meaning);
        }
        let has_name = remark.before.contains(char::is_alphabetic);
        (has_name && !remark.understood.is_empty()).then_some(remark)
    }

    /// The text with only these parts in the brackets, and with no brackets if there are none.
    pub fn text_with(&self, parts: &[&str]) -> String {
        if parts.is_empty() {
            return format!("{}{}", self.before, self.after);
        }
        format!("{} ({}){}", self.before, parts.join(", "), self.after)
    }

    /// What only repeats the catalogue is not stored, so that the item stacks with a plain one.
    pub fn apply(&self, rules: &Rules, item: &mut Item) -> Result<(), Refusal> {
        for meaning in &self.understood {
            match meaning {
                BracketPart::Tag(tag) => add_tag(rules, item, tag)?,
                BracketPart::Figure(figure) => add_figure(rules, item, figure)?,
                BracketPart::Uses(charges) => {
                    add_figure(rules, item, charges)?;
                    if !rules.describe(item, |load| load.is(0, names::LASTING))? {
                        add_tag(rules, item, names::CONSUMABLE)?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn add_tag(rules: &Rules, item: &mut Item, tag: &str) -> Result<(), Refusal> {
    if !rules.describe(item, |load| load.is(0, tag))? {
        item.tags.push(tag.to_string());
        item.tags.sort();
    }
    Ok(())
}

fn add_figure(rules: &Rules, item: &mut Item, figure: &Setting) -> Result<(), Refusal> {
    set_item_key(rules, item, figure)?;
    let listed = rules
        .entry_of(item)
        .and_then(|known| known.entry.figures.get(&figure.key));
    if listed == item.figures.get(&figure.key) {
        item.figures.remove(&figure.key);
    }
    Ok(())
}

fn understand(rules: &Rules, part: &str) -> Option<BracketPart> {
    // A thing in brackets is more likely inside, even if a tag has its name.
    if rules.catalogue.lookup(part, true).is_some() {
        return None;
    }
    let set = &rules.set;
    if let Some(tag) = set.stated_tags().find(|tag| key(tag) == key(part)) {
        return Some(BracketPart::Tag(tag.to_string()));
    }
    if let Some((amount, word)) = part.split_once(' ')
        && key(word) == key("use")
    {
        return figure(rules, set.field(names::CHARGES)?, amount).map(BracketPart::Uses);
    }
    let fields = set.fields_shown(Shown::Row);
    let mut fields = fields.chain(set.fields_shown(Shown::Column));
    fields
        .find_map(|field| figure(rules, field, amount_for(field, part)?))
        .map(BracketPart::Figure)
}

/// What `part` gives for this field, if it is about it.
fn amount_for<'a>(field: &Input, part: &'a str) -> Option<&'a str> {
    let is_called = |words: &str| [key(&field.name), key(&field.label)].contains(&key(words));
    if field.sort == InputType::Flag {
        return is_called(part).then_some("true");
    }
    match (part.split_once(' '), part.rsplit_once(' ')) {
        (Some((amount, words)), _) if is_called(words) => Some(amount),
        (_, Some((words, amount))) if is_called(words) => Some(amount),
        // A bare number is a count.
        (None, _) if field.sort == InputType::Roll && part.parse::<Num>().is_err() => Some(part),
        _ => None,
    }
}

fn figure(rules: &Rules, field: &Input, amount: &str) -> Option<Setting> {
    // `+4 slots` is room that a thing gives, and `2/2 charges` is no fraction.
    let is_gain = amount.starts_with('+') && !field.is_signed;
    let is_out_of = amount.contains('/') && field.sort == InputType::Whole;
    if is_gain || is_out_of {
        return None;
    }
    let written = match field.sort {
        // Dice are stored as catalogues write them, so `d6` becomes `1d6`.
        InputType::Roll => {
            let dice = amount.parse::<Dice>().ok()?;
            // In some games `d6+d6` is the higher of two rolls, and not their sum.
            (dice.handfuls().count() <= 1).then(|| dice.to_string())?
        }
        _ => field.parse(amount, &rules.set).ok()?.to_string(),
    };
    Some(Setting::new(&field.name, written))
}
