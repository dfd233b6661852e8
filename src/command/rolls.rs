//! Rolling dice.

use crate::model::Dice;
use crate::text::join;

#[derive(Clone, Copy, PartialEq)]
pub enum Luck {
    Rolled,
    /// For a preview or a dry run, which must give nothing away.
    Average,
}

pub struct Roll {
    pub total: i64,
    /// To follow the total: ` (2d4+2: rolled 3, 1)`. Empty for a plain number.
    pub shown: String,
}

impl Luck {
    /// Dice never come to less than nothing.
    pub fn roll(self, dice: Dice) -> Roll {
        const MOST_SHOWN: u32 = 20;
        if dice.count == 0 {
            return Roll {
                total: dice.plus,
                shown: String::new(),
            };
        }
        if self == Self::Average {
            return Roll {
                total: dice.average().max(0),
                shown: format!(" ({dice}, on average)"),
            };
        }
        let faces: Vec<i64> = (0..dice.count)
            .map(|_| fastrand::i64(1..=dice.sides.into()))
            .collect();
        let total = dice.plus.saturating_add(faces.iter().sum()).max(0);
        let shown = if dice.count <= MOST_SHOWN {
            format!(" ({dice}: rolled {})", join(faces, ", "))
        } else {
            format!(" ({dice})")
        };
        Roll { total, shown }
    }
}
