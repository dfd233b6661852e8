//! Throws the dice of one of the rules' rolls, and words how they fell.

use crate::command::rolls::{Luck, Throw};
use crate::model::{Dice, Keep};
use crate::refusal::Refusal;
use crate::rules::{Edge, Roll};
use crate::text::{capitalised, join};

/// What the player asks of a roll.
#[derive(Clone, Copy, Default)]
pub struct Asked {
    pub advantage: bool,
    pub disadvantage: bool,
    /// What the player's own dice showed, in place of the roll's.
    pub rolled: Option<i64>,
}

pub struct Thrown {
    /// The roll has dice of its own, or something to add.
    pub has_total: bool,
    /// What the roll's own dice show.
    pub die: i64,
    pub total: i64,
    pub result: i64,
    pub faces: Vec<i64>,
    /// The text that follows the total: ` (1d20+5: rolled 12)`. It is empty where no die was rolled.
    pub working: String,
    pub verdict: String,
}

impl Thrown {
    pub fn verdict_as_sentence(&self) -> Option<String> {
        let verdict = self.verdict.trim_end_matches('.');
        (!verdict.is_empty()).then(|| capitalised(verdict) + ".")
    }
}

/// `None` if the rules cannot work the roll out, because something that it needs is not set.
pub fn throw(roll: &Roll<'_, '_>, luck: Luck, asked: Asked) -> Result<Option<Thrown>, Refusal> {
    let edge = roll.edge(asked.advantage, asked.disadvantage)?;
    let Some(plus) = roll.plus()? else {
        return Ok(None);
    };
    let dice = roll.dice()?.unwrap_or(0.into());
    let (kept, mut falls) = throw_with_edge(dice, luck, edge, roll.is_under(), asked.rolled)?;
    let (die, mut faces) = (dice.exact_total(kept.sum), kept.faces);
    let mut total = die.saturating_add(plus);
    let mut written = dice.to_string();
    for more in roll.more_dice()? {
        let throw = luck.throw(more);
        total = total.saturating_add(more.exact_total(throw.sum));
        written += &format!("{}{more}", if more.is_negative() { "" } else { "+" });
        if luck == Luck::Rolled {
            falls += &format!(", then {}", join(&throw.faces, ", "));
        }
        faces.extend(throw.faces);
    }
    if plus != 0 {
        written += &format!("{plus:+}");
    }
    let Some(result) = roll.finish(die, total)? else {
        return Ok(None);
    };
    Ok(Some(Thrown {
        has_total: dice.has_dice() || total != 0,
        die,
        total,
        result,
        faces,
        working: match dice.has_dice() {
            true => format!(" ({written}{falls})"),
            false => String::new(),
        },
        verdict: roll.verdict()?,
    }))
}

/// Throws dice, twice if there is an `edge`. Returns the throw that counts, and words for all.
pub fn throw_with_edge(
    dice: Dice,
    luck: Luck,
    edge: Option<Edge>,
    is_low_better: bool,
    rolled: Option<i64>,
) -> Result<(Throw, String), Refusal> {
    if let Some(sum) = rolled.filter(|_| dice.has_dice()) {
        require_possible(dice, sum)?;
        let faces = vec![sum];
        return Ok((Throw { sum, faces }, format!(": {sum} on their own dice")));
    }
    let first = luck.throw(dice);
    let mut falls = luck.faces_in_words(&first);
    let Some(edge) = edge.filter(|_| dice.has_dice()) else {
        return Ok((first, falls));
    };
    let second = luck.throw(dice);
    if luck == Luck::Rolled && !falls.is_empty() {
        falls += &format!(" and {}", join(&second.faces, ", "));
    }
    falls += match edge {
        Edge::Advantage => ", with advantage",
        Edge::Disadvantage => ", with disadvantage",
    };
    let keeps_higher = (edge == Edge::Advantage) != is_low_better;
    let kept = if (second.sum > first.sum) == keeps_higher {
        second
    } else {
        first
    };
    Ok((kept, falls))
}

fn require_possible(dice: Dice, sum: i64) -> Result<(), Refusal> {
    let (mut least, mut most) = (0, 0);
    for handful in dice.handfuls() {
        let count = match handful.keep {
            Keep::All => handful.count,
            Keep::Highest(kept) | Keep::Lowest(kept) => kept,
        };
        let ends = [1, handful.sides.into()].map(|face| handful.sum(&vec![face; count.into()]));
        least += ends[0].min(ends[1]);
        most += ends[0].max(ends[1]);
    }
    if (least..=most).contains(&sum) {
        return Ok(());
    }
    Err(Refusal::new(format!(
        "The dice cannot show {sum}. Give what they showed, from {least} to {most}, with nothing added."
    )))
}
