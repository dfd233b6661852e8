//! A typed name or count, made fit to store or else refused.

use crate::limits;
use crate::model::Num;
use crate::refusal::Refusal;
use crate::text::{clip, composed, is_control, join, printable};

/// A name as it is stored: on one line, with nothing in it that a terminal would act on.
pub fn clean_name(typed: &str) -> Result<String, Refusal> {
    let composed = composed(typed);
    let harmless = printable(&composed);
    // A no-break space from a web page looks like any other, but could not be typed in a path.
    let words = harmless.split([' ', '\u{a0}', '\u{202f}']);
    let name = join(words.filter(|word| !word.is_empty()), " ");
    if name.trim().is_empty() || typed.chars().all(is_control) {
        return Err(Refusal::new("A name cannot be empty."));
    }
    if name.chars().count() > limits::NAME_CHARS {
        return Err(Refusal::new(format!(
            "`{}` is too long for a name. Keep to {} characters, and put the rest in the note.",
            clip(&name, 30),
            limits::NAME_CHARS
        )));
    }
    Ok(name)
}

/// Checks that `number`, as read from `typed`, is a count. It is `None` if it could not be read.
pub fn parse_count(number: Option<Num>, typed: &str) -> Result<u64, Refusal> {
    if let Some(number) = number
        && let Some(whole) = number.as_whole()
        && let Ok(count) = u64::try_from(whole)
        && count <= limits::COUNT
        && !is_ambiguous(number, typed)
    {
        return Ok(count);
    }
    Err(Refusal::new(format!(
        "`{}` has a count that cannot be. Give a whole number from 0 to {}.",
        clip(typed, 40),
        Num::from(limits::COUNT)
    )))
}

/// `2.000` is two in some countries, and two thousand in others.
fn is_ambiguous(number: Num, typed: &str) -> bool {
    typed.contains(&format!("{number}.000"))
}
