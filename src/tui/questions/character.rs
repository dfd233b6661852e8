//! The character page's questions: what to add, a level, a rest, and a figure typed over.

use super::names::{name_of, names_of};
use crate::command::Command;
use crate::contents::suggestions::{self, CONDITION_EXAMPLE, SPELLS_EXAMPLE};
use crate::model::{Id, Refill};
use crate::parse::{Setting, Target, write_spells};
use crate::tui::overlays::prompt::{Choice, Offer, Prompt, Question, Typed};
use crate::tui::view::{Intent, Scene};

pub struct AddToPage(pub Id);

impl Question for AddToPage {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let (party, who) = (&scene.state.party, self.0);
        let spells = party
            .position(who)
            .map(|index| write_spells(&party.carriers[index].spells));
        let prepare = Prompt::ask_with(
            PrepareSpells(who),
            spells
                .filter(|list| !list.is_empty())
                .map_or(String::new(), |list| list + ", "),
        );
        let choices = vec![
            Choice::in_menu(
                'c',
                "A condition",
                "or the end of one",
                Prompt::ask(GiveCondition(who.into())),
            ),
            Choice::in_menu('s', "Spells", "those that are prepared or known", prepare),
            Choice::in_menu(
                'n',
                "A counter",
                "anything that is spent and comes back",
                Prompt::ask(NewCounter(who)),
            ),
        ];
        Offer::menu(format!("Add for {}", name_of(scene.state, who)), choices)
    }
}

pub struct GiveCondition(pub Target);

impl Question for GiveCondition {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let title = format!("A condition for {}", names_of(scene.state, &self.0));
        let found = suggestions::conditions(scene.state, &self.0, typed.text);
        Offer::suggesting(title, CONDITION_EXAMPLE, found)
    }
}

struct PrepareSpells(Id);

impl Question for PrepareSpells {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let title = format!("{}'s spells", name_of(scene.state, self.0));
        Offer::suggesting(
            title,
            SPELLS_EXAMPLE,
            suggestions::spells(self.0, typed.text),
        )
    }
}

pub struct GainLevel(pub Id);

impl Question for GainLevel {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let title = format!("A level for {}", name_of(scene.state, self.0));
        let example = "Enter rolls for hit points; or type the number to take";
        Offer::suggesting(
            title,
            example,
            suggestions::levels(scene.state, self.0, typed.text),
        )
    }
}

/// After a short rest, this offers a roll to each of these who is hurt, until none is wanted.
pub struct HealAtRest(pub Vec<Id>);

impl Question for HealAtRest {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let found = suggestions::rest_healing(scene.state, &self.0, typed.text);
        Offer::suggesting(
            "Heal",
            "Enter rolls one, or type what your die showed",
            found,
        )
    }
}

struct NewCounter(Id);

impl Question for NewCounter {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let mut choices = Vec::new();
        if let Some((name, max)) = typed.text.trim().rsplit_once(' ')
            && let Ok(max) = max.parse()
        {
            for per in [
                Some(Refill::Long),
                Some(Refill::Short),
                Some(Refill::Day),
                None,
            ] {
                let refill = per.map_or("only by you", Refill::in_words);
                let counter = Command::Counter {
                    who: self.0.into(),
                    name: name.to_string(),
                    max,
                    per,
                };
                choices.push(Choice::run(
                    format!("{max} × {name}, refilled {refill}"),
                    counter,
                ));
            }
        }
        let title = format!("A counter for {}", name_of(scene.state, self.0));
        Offer::new(title, "a name, then how many: Luck 3", choices)
    }
}

pub struct RestMenu(pub Id);

impl Question for RestMenu {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let name = name_of(scene.state, self.0);
        let alone = format!("only {name}");
        let rests = [
            ('l', None, false),
            ('s', None, true),
            ('L', Some(self.0), false),
            ('S', Some(self.0), true),
        ];
        let mut choices = Vec::new();
        for (shortcut, who, short) in rests {
            let label = if short { "A short rest" } else { "A long rest" };
            let detail = if who.is_some() { &alone } else { "everyone" };
            let rest = Command::Rest {
                who: who.map(Id::into),
                short,
            };
            choices.push(Choice::in_menu(shortcut, label, detail, Intent::run(rest)));
        }
        Offer::menu("Rest", choices)
    }
}

pub struct TypeFigure {
    pub who: Id,
    pub name: String,
}

impl Question for TypeFigure {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let figure = state
            .party
            .position(self.who)
            .and_then(|index| state.page(index).figure(&self.name));
        let typed = typed.text.trim();
        let set = Command::Set {
            path: self.who.into(),
            keys: vec![Setting::from_number_field(&self.name, typed)],
        };
        let mut choices = Vec::new();
        if !typed.is_empty() {
            choices.push(Choice::run(format!("Set it to {typed}"), set));
        } else if figure.is_some_and(|figure| figure.is_typed) {
            choices.push(Choice::run("Go by the rules again", set));
        }
        let title = format!("{}'s {}", name_of(state, self.who), self.name);
        Offer::new(title, "your own number, in place of the rules'", choices)
    }
}
