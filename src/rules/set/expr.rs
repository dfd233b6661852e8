//! A compiled formula: a small expression with no loops, whose names are all resolved.

use super::ids::{ConditionId, FieldId, OptionId, TableColumnId, TableId, TagId, VariableId};
use super::role::Role;
use super::source::Author;
use crate::model::{Arithmetic, Num};

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(Num),
    Text(String),
    Name(Ref),
    /// The number of the band with this name, as whoever wrote the formula knows the bands.
    BandNumber(String, Author),
    /// Whether a stat was set, and has not just taken its default.
    GivenStat(VariableId),
    /// Whether the item or its catalogue entry has a figure for a field.
    GivenField(FieldId),
    /// Whether the item itself has a figure for a field.
    OwnField(FieldId),
    /// Whether the item itself lists a tag.
    OwnTag(TagId),
    /// One figure of each of the carrier's classes, made into one. `reads` are the names of the
    /// class and the level, so that a circle through either is found.
    OverClasses {
        fold: Fold,
        figure: String,
        reads: Vec<Expr>,
    },
    /// One variable of each of some other carriers, made into one. It is worked out on their
    /// sheets, so it is no part of a circle here.
    OverOthers {
        fold: Fold,
        others: Others,
        variable: VariableId,
    },
    Not(Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
    Lookup {
        table: TableId,
        column: TableColumnId,
        key: Box<Expr>,
    },
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ref {
    Variable(VariableId),
    Option(OptionId),
    Role(Role),
    Vehicle,
    /// Whether the carrier is a vehicle that moves by itself.
    Crewed,
    /// Whether the carrier is in a team.
    Hitched,
    Kind,
    Field(FieldId),
    Tag(TagId),
    ItemName,
    Equipped,
    /// Whether the item is equipped, and attuned if it needs that.
    Working,
    Coin,
    InHand,
    /// Whether the item is an equipped shield that has no hand free for it.
    Slung,
    /// Whether the carrier is not the party's.
    Outsider,
    /// The condition's level: 0 without it, and 1 if it has no levels.
    Condition(ConditionId),
    Fact(Fact),
}

/// Something that is known only during a roll or an event. No variable can read one, since a
/// variable is remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// The name of the figure that is rolled, or else of the roll.
    RollName,
    /// The figure that is rolled, or an attack's bonus.
    Figure,
    /// What the roll's own dice show.
    Die,
    Total,
    Result,
    Advantage,
    Disadvantage,
    /// The damage that was dealt, and the part of it that temporary hit points did not take.
    Damage,
    Wound,
    /// The hit points before the damage.
    Before,
    Critical,
    /// How the weapon is being used.
    AsThrown,
    InBothHands,
    /// The place of the class that `this(class.NAME)` means.
    Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    More,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl BinaryOp {
    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }

    pub fn is_comparison(self) -> bool {
        self.is_equality() || matches!(self, Self::Less | Self::AtMost | Self::More | Self::AtLeast)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    If,
    Min,
    Max,
    Floor,
    Ceil,
    Known,
    Either,
    Fraction,
    BandName,
    Has,
    Signed,
    Typed,
    /// A stat as it is before any gear changes it.
    Ungeared,
    /// Its argument, added up over every piece in the item.
    Contents,
    /// Whether its argument holds for any container around the item.
    Inside,
    /// Whether the item's own name has these words in it.
    Named,
    /// How much is gone of the counter of that name.
    Spent,
    /// The points after Hit Dice, as the 1 of `4+1`.
    Extra,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Lowest,
    Highest,
    Total,
    First,
    /// Each class's figure times its level, added up.
    Levels,
    /// The figure of the one class that the moment is about.
    This,
}

impl Fold {
    pub fn apply(self, figures: Vec<Num>) -> Result<Option<Num>, Arithmetic> {
        Ok(match self {
            Self::Lowest => figures.into_iter().min(),
            Self::Highest => figures.into_iter().max(),
            Self::Total | Self::Levels => Some(Num::total(figures)?),
            Self::First | Self::This => figures.first().copied(),
        })
    }
}

/// Some of those who go with a carrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Others {
    Team,
    Riders,
}

impl Others {
    /// Parses `team.NAME` or `rider.NAME`.
    pub fn named_in(name: &str) -> Option<(Self, &str)> {
        match name.split_once('.')? {
            ("team", figure) => Some((Self::Team, figure)),
            ("rider", figure) => Some((Self::Riders, figure)),
            _ => None,
        }
    }
}

impl Expr {
    /// Calls `visit` on this expression and on each one inside it.
    pub fn walk<'e>(&'e self, visit: &mut impl FnMut(&'e Self)) {
        visit(self);
        match self {
            Self::Not(inner) | Self::Lookup { key: inner, .. } => inner.walk(visit),
            Self::Binary(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            Self::Call(_, arguments)
            | Self::OverClasses {
                reads: arguments, ..
            } => {
                for argument in arguments {
                    argument.walk(visit);
                }
            }
            Self::Number(_)
            | Self::Text(_)
            | Self::Name(_)
            | Self::BandNumber(..)
            | Self::OverOthers { .. }
            | Self::GivenStat(_)
            | Self::GivenField(_)
            | Self::OwnField(_)
            | Self::OwnTag(_) => {}
        }
    }

    /// The argument of a call that asks about other items than its own.
    pub fn about_other_items(&self) -> Option<&Self> {
        match self {
            Self::Call(Function::Contents | Function::Inside, arguments) => arguments.first(),
            _ => None,
        }
    }

    /// Whether this expression or any inside it is `wanted`.
    pub fn has(&self, wanted: impl Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |expr| found |= wanted(expr));
        found
    }

    /// The names whose values it reads, in the order written.
    pub fn names(&self) -> Vec<Ref> {
        let mut names = Vec::new();
        self.walk(&mut |expr| {
            if let Self::Name(name) = expr {
                names.push(*name);
            }
        });
        names
    }
}
