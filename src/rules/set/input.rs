//! What a carrier or an item can be given: the declaration of a stat or a field.

use serde::Deserialize;

use super::ids::Named;
use super::role::Role;
use super::tenths::Tenths;
use crate::model::Num;

/// A stat of a carrier or a field of an item. Forms, `set` and imports are all built from these.
///
/// A saved figure is kept as it was typed, and is read against the declaration each time that it
/// is used, so one that these rules do not allow is a fault on that sheet and is never lost.
#[derive(Debug)]
pub struct Input {
    pub name: String,
    pub label: String,
    pub help: String,
    pub sort: InputType,
    /// Whether the input is a bonus, so `+2` is a value and not a change.
    pub is_signed: bool,
    /// Where a stat is shown. For a field, see `ItemField` instead.
    pub shown: Shown,
    pub min: Num,
    pub max: Num,
    /// Words that stand for numbers, in small letters.
    pub(in crate::rules) words: Named<Num>,
    pub(in crate::rules) tenths: Tenths,
    /// A long rest takes the stat away.
    pub rest_clears: bool,
    /// The roles that have the stat. `None` means everyone but a stash.
    pub(in crate::rules) roles: Option<Vec<Role>>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub enum InputType {
    #[default]
    Number,
    Whole,
    Weight,
    Money,
    /// `50%`, which formulas see as a half.
    Percent,
    Text,
    Flag,
    Choice(Vec<String>),
    /// A whole number; this one value of it may have a percentile, as in `18/76`.
    Score(i64),
    /// Hit Dice such as `4+1`. Formulas see the whole dice.
    Dice,
    /// A whole number for each class, as in `5/4`. Formulas see the highest.
    Levels,
    /// Dice to roll, such as `2d4+2`.
    Roll,
    /// Any of these, with commas between.
    Several(Vec<String>),
    /// What an item does to its bearer.
    Effects,
    /// Money for a day, a week, a month or a mile.
    Wage,
}

/// Where an item's field is seen, besides the form, JSON and CSV.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Shown {
    /// The field is shown beside the item's name.
    #[default]
    Row,
    /// The field is an amount for each piece, which a column adds up. A spreadsheet always has it.
    Column,
    /// The field is shown only in the form, JSON and CSV.
    Form,
    /// A stat that only the character page's form asks for.
    Page,
    /// A stat that no form asks for until it has been set, or a field that only formulas use.
    Hidden,
}

impl Input {
    pub fn is_for(&self, role: Role) -> bool {
        match &self.roles {
            Some(roles) => roles.contains(&role),
            None => role != Role::Stash,
        }
    }

    pub fn is_number(&self) -> bool {
        match self.sort {
            InputType::Number
            | InputType::Whole
            | InputType::Weight
            | InputType::Money
            | InputType::Percent
            | InputType::Levels
            | InputType::Score(_) => true,
            InputType::Text
            | InputType::Flag
            | InputType::Choice(_)
            | InputType::Dice
            | InputType::Roll
            | InputType::Several(_)
            | InputType::Wage
            | InputType::Effects => false,
        }
    }
}
