//! What a rule set says of characters: their classes, the figures of their page, and their attacks.

use super::expr::{Expr, Ref};
use super::formula::{Formula, Say};
use super::ids::{Named, TableId, VariableId};
use crate::model::Num;
use crate::notation::key;

#[derive(Debug, Default)]
pub struct PageRules {
    pub classes: Named<Class>,
    /// The page's figures, in the order shown.
    pub figures: Vec<FigureRule>,
    /// The figure that an attack's bonus is taken from, where a game rolls against one.
    pub attack_against: Option<VariableId>,
    pub to_hit: Vec<Term>,
    pub to_damage: Vec<Term>,
    /// A word before a weapon's or armour's name, and the tag that it gives.
    pub materials: Named<String>,
}

impl PageRules {
    /// Finds a class by its name or an alias, in any spelling.
    pub fn class(&self, typed: &str) -> Option<&Class> {
        if let Some(class) = self.classes.get(typed) {
            return Some(class);
        }
        let wanted = key(typed);
        for (name, class) in &self.classes {
            if class
                .aliases
                .iter()
                .chain([name])
                .any(|name| key(name) == wanted)
            {
                return Some(class);
            }
        }
        None
    }
}

#[derive(Debug)]
pub struct Class {
    pub aliases: Vec<String>,
    /// Tables that are looked up by level. Each column is a figure of the class.
    pub tables: Vec<TableId>,
    /// Figures that are the same at every level. One that only other classes have is 0.
    pub values: Named<Num>,
}

/// A variable's place on the page.
#[derive(Debug)]
pub struct FigureRule {
    pub variable: VariableId,
    pub label: String,
    /// The title of its part. Empty for the lines at the top.
    pub under: String,
    pub when: Option<Formula>,
    /// The text to show in place of the bare value.
    pub say: Option<Say>,
    /// What is shown while the figure has no value. By default the figure is left out.
    pub unknown: Option<Say>,
    pub is_signed: bool,
    /// Its text is said once for each class.
    pub is_for_each_class: bool,
    /// The condition under which the figure stands out from the others of its part.
    pub marked: Option<Formula>,
}

impl FigureRule {
    /// Whether its text reads another variable.
    pub fn shows(&self, other: VariableId) -> bool {
        let mut is_read = false;
        if let Some(say) = &self.say {
            say.walk(&mut |expr| is_read |= *expr == Expr::Name(Ref::Variable(other)));
        }
        is_read
    }
}

/// One addition to an attack's roll or damage. `when` and `amount` are about the weapon.
#[derive(Debug)]
pub struct Term {
    pub when: Option<Formula>,
    pub amount: Formula,
    pub say: Say,
}
