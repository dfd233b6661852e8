//! `roll`: any dice, or something from a carrier's page.

use serde::{Deserialize, Serialize};

use super::throwing::{self, Asked, Thrown};
use super::{ammunition, events, order};
use crate::command::draft::Draft;
use crate::command::outcome::Rolled;
use crate::command::people::counters::{self, CounterAt};
use crate::command::people::hit_points;
use crate::model::{Dice, Num, Viewer};
use crate::parse::{Target, find_rollable, with_true_gear};
use crate::refusal::{Cause, Refusal};
use crate::rules::{
    Attack, CharacterPage, Edge, Fact, Facts, Group, Load, Occasion, Roll, Rollable, Subject, names,
};
use crate::text::clip;

// The comments on the fields are the shell's help.
#[derive(Clone, Debug, PartialEq, clap::Args, Serialize, Deserialize)]
pub struct RollRequest {
    /// Dice such as 2d6+3, d% or 4d6kh3; or who rolls
    #[arg(value_name = "DICE|WHO")]
    pub who: Target,
    /// A weapon, a save, a skill or an ability
    #[arg(allow_negative_numbers = true)]
    pub what: Vec<String>,
    /// Roll twice, and keep the better
    #[arg(long)]
    pub advantage: bool,
    /// Roll twice, and keep the worse
    #[arg(long)]
    pub disadvantage: bool,
    /// What your own die showed, with nothing added
    #[arg(long, value_name = "N")]
    pub rolled: Option<i64>,
    /// The players are not told how it fell
    #[arg(long)]
    pub secret: bool,
}

impl RollRequest {
    pub fn new(who: Target, what: &str) -> Self {
        Self {
            who,
            what: vec![what.to_string()],
            advantage: false,
            disadvantage: false,
            rolled: None,
            secret: false,
        }
    }

    pub fn with_edge(self, edge: Option<Edge>) -> Self {
        Self {
            advantage: edge == Some(Edge::Advantage),
            disadvantage: edge == Some(Edge::Disadvantage),
            ..self
        }
    }

    /// All its words, if they are meant as dice and name nobody.
    fn bare_dice(&self) -> Option<String> {
        let Target::Path(first) = &self.who else {
            return None;
        };
        let words = format!("{first} {}", self.what.join(" "));
        let looks_like_dice = self.what.is_empty()
            && first.contains(|c: char| c.is_ascii_digit())
            && !first.contains(' ');
        (looks_like_dice || words.parse::<Dice>().is_ok()).then(|| words.trim().to_string())
    }

    pub fn roller(&self) -> Option<&Target> {
        self.bare_dice().is_none().then_some(&self.who)
    }

    fn asked(&self) -> Asked {
        Asked {
            advantage: self.advantage,
            disadvantage: self.disadvantage,
            rolled: self.rolled,
        }
    }
}

pub fn roll(draft: &mut Draft, request: &RollRequest) -> Result<(), Refusal> {
    let what = request.what.join(" ");
    match request.bare_dice() {
        Some(dice) => roll_dice(draft, "Rolled", &dice, request.asked())?,
        None => {
            let index = draft.find_creature(&request.who)?;
            if what.parse::<Dice>().is_ok() {
                let opening = format!("{} rolled", draft.name(index));
                roll_dice(draft, &opening, &what, request.asked())?;
                if draft.group(index) == Group::Foe {
                    draft.in_public = draft.said.last().cloned();
                }
            } else {
                roll_from_page(draft, index, &what, request.asked())?;
            }
        }
    }
    if request.secret {
        draft.in_public = Some("The GM rolled in secret.".to_string());
    }
    Ok(())
}

fn roll_dice(draft: &mut Draft, opening: &str, typed: &str, asked: Asked) -> Result<(), Refusal> {
    let unreadable = |way_out| format!("`{}` cannot be rolled: {way_out}.", clip(typed, 40));
    let dice: Dice = typed.parse().map_err(unreadable)?;
    if !dice.has_dice() {
        return Err(unreadable("it has no dice, as 1d20 has".to_string()).into());
    }
    let edge = match (asked.advantage, asked.disadvantage) {
        (true, false) => Some(Edge::Advantage),
        (false, true) => Some(Edge::Disadvantage),
        _ => None,
    };
    let (throw, falls) = throwing::throw_with_edge(dice, draft.luck, edge, false, asked.rolled)?;
    let total = dice.exact_total(throw.sum);
    draft.say(format!("{opening} {} ({dice}{falls}).", Num::whole(total)));
    draft.rolled = Some(Rolled {
        total,
        dice: throw.faces,
        damage: None,
    });
    Ok(())
}

/// A roll from the page, with its dice thrown and nothing yet changed.
struct Made {
    rollable: Rollable,
    /// The attack whose ammunition it spends.
    attack: Option<Attack>,
    thrown: Thrown,
    damage: Option<(i64, String)>,
    heals: bool,
    facts: Facts,
}

fn roll_from_page(
    draft: &mut Draft,
    index: usize,
    what: &str,
    asked: Asked,
) -> Result<(), Refusal> {
    let who = draft.name(index);
    let unveiled =
        with_true_gear(&draft.rules, draft.carrier(index)).filter(|_| draft.viewer == Viewer::Gm);
    let load = Load::alone(
        &draft.rules,
        unveiled.as_ref().unwrap_or(draft.carrier(index)),
    );
    let made = make(draft, &load, what, asked).map_err(|refusal| {
        // The list of what could be rolled would tell what a foe has.
        let lists_rolls =
            matches!(refusal.cause, Cause::NotFound | Cause::Ambiguous) || what.is_empty();
        if lists_rolls && draft.group(index) == Group::Foe && draft.viewer != Viewer::Gm {
            let message = format!("Only the GM's view shows what {who} can roll.");
            return Refusal::because(refusal.cause, message);
        }
        refusal
    })?;
    if made.attack.is_some() {
        draft.require_able(index)?;
    }
    let Made {
        rollable, thrown, ..
    } = &made;

    let mut parts = Vec::new();
    let mut totals = Vec::new();
    if thrown.has_total {
        let verdict = thrown.verdict.trim_end_matches('.');
        let comma = if verdict.is_empty() { "" } else { ", " };
        parts.push(format!(
            "{}{}{comma}{verdict}",
            thrown.result, thrown.working
        ));
        // A total beside its verdict would tell what a foe needs to roll.
        totals.push(match verdict {
            verdict if !verdict.is_empty() && draft.group(index) == Group::Foe => {
                verdict.to_string()
            }
            _ => format!("{}{comma}{verdict}", thrown.result),
        });
    }
    if let Some((damage, shown)) = &made.damage {
        parts.push(format!("{damage} damage{shown}"));
        totals.push(format!("{damage} damage"));
    }
    if !thrown.has_total && !thrown.verdict.is_empty() {
        parts.push(thrown.verdict.trim_end_matches('.').to_string());
    }
    draft.say(format!("{who}, {}: {}.", rollable.label, parts.join("; ")));
    // The working would tell a foe's figures, or what an item truly is.
    if draft.group(index) == Group::Foe || unveiled.is_some() {
        let label = match rollable.subject {
            Subject::Attack(_) => "attack",
            _ => &rollable.label,
        };
        draft.in_public = Some(format!("{who}, {label}: {}.", totals.join("; ")));
    }
    let damage = made.damage.as_ref().map(|(damage, _)| *damage);
    draft.rolled = Some(Rolled {
        total: damage
            .filter(|_| !thrown.has_total)
            .unwrap_or(thrown.result),
        dice: thrown.faces.clone(),
        damage,
    });
    follow_up(draft, index, &made)
}

fn make(draft: &Draft, load: &Load<'_>, what: &str, asked: Asked) -> Result<Made, Refusal> {
    let page = CharacterPage::new(load);
    let rollable = find_rollable(load, &page, what)?.clone();
    let lack = || {
        let (who, label) = (&load.carrier.name, &rollable.label);
        format!(
            "{who}'s {label} cannot be worked out, since something that it needs is not set. `why` shows what."
        )
    };
    let roll =
        Roll::new(load, &rollable.roll, &rollable.subject, &page.attacks)?.ok_or_else(lack)?;
    let thrown = throwing::throw(&roll, draft.luck, asked)?.ok_or_else(lack)?;
    let (attack, roll_name) = match &rollable.subject {
        Subject::Attack(place) => (page.attacks.get(*place).cloned(), &rollable.roll),
        Subject::Figure(name) => (None, name),
        Subject::Itself => (None, &rollable.roll),
    };
    let dice = attack
        .as_ref()
        .map(|attack| roll.damage(attack))
        .transpose()?
        .flatten();
    let least = load
        .figure_named(names::LEAST_DAMAGE)?
        .map_or(0, Num::floor);
    // Where an attack has no die of its own, the die that the player rolled is its damage.
    let damage = match (dice, asked.rolled.filter(|_| !thrown.has_total)) {
        (Some(dice), rolled @ Some(_)) => {
            let (throw, falls) = throwing::throw_with_edge(dice, draft.luck, None, false, rolled)?;
            Some((dice.total(throw.sum), format!(" ({dice}{falls})")))
        }
        (dice, _) => dice.map(|dice| {
            let damage = draft.luck.roll(dice);
            (damage.total, damage.shown)
        }),
    };
    if damage.is_none() && !thrown.has_total && thrown.verdict.is_empty() {
        return Err(lack().into());
    }
    let numbers = [
        (Fact::Die, thrown.die),
        (Fact::Total, thrown.total),
        (Fact::Result, thrown.result),
    ];
    Ok(Made {
        facts: Facts {
            numbers: numbers
                .map(|(fact, number)| (fact, Num::whole(number)))
                .into(),
            roll_name: roll_name.clone(),
        },
        damage: damage.map(|(total, shown)| (total.max(least), shown)),
        heals: roll.heals(),
        rollable,
        attack: attack.filter(|_| !roll.follows_a_hit()),
        thrown,
    })
}

/// Spends what the roll takes, and does what comes of it.
fn follow_up(draft: &mut Draft, index: usize, made: &Made) -> Result<(), Refusal> {
    if let Some(attack) = &made.attack {
        ammunition::spend(draft, index, attack)?;
    }
    if let Some(name) = &made.rollable.spends
        && let Some(at) = counters::named(draft, index, name)?
    {
        counters::adjust(draft, &at, -1)?;
    }
    if made.heals {
        if made.thrown.result > 0 {
            let who = draft.carrier(index).id.into();
            hit_points::heal(draft, &who, made.thrown.result.into())?;
        }
        if made.rollable.is_for_a_rest {
            // The same rest goes on for the others too.
            let mut resters = draft.present();
            resters.retain(|&other| other != index && draft.is_to_command(other));
            for rester in [index].into_iter().chain(resters) {
                offer_self_healing(draft, rester)?;
            }
        }
    }
    if made.rollable.roll == names::INITIATIVE && draft.party.settings.fight.is_some() {
        order::place(draft, index, made.thrown.result);
    }
    events::happen(draft, index, Occasion::Roll, &made.facts)
}

/// Notes that a carrier who is hurt could heal by a roll, as after a short rest.
pub fn offer_self_healing(draft: &mut Draft, index: usize) -> Result<(), Refusal> {
    let load = draft.load(index);
    let points = load.hit_points()?.zip(load.figure_named(names::MAX_HP)?);
    if points.is_some_and(|(now, most)| now < most)
        && CharacterPage::new(&load).rest_healing().is_some()
    {
        draft.still_hurt.push(draft.carrier(index).id);
    }
    Ok(())
}

/// Follows up a counter that was spent without its roll. A roll that heals offers its dice, as a
/// potion does, and one that has no dice has its effects at once.
pub fn follow_spending(draft: &mut Draft, at: &CounterAt) -> Result<(), Refusal> {
    // The dice may depend on how much is spent, so they are those from before this one was.
    let mut before = draft.carrier(at.carrier).clone();
    if let Some(spent) = before.spent.get_mut(&at.counter.name) {
        *spent -= 1;
    }
    let rules = draft.rules.clone();
    let load = Load::alone(&rules, &before);
    let page = CharacterPage::new(&load);
    let mut rollables = page.rollables.iter();
    if let Some(rollable) = rollables.find(|one| one.spends.as_ref() == Some(&at.counter.name))
        && let Some(roll) = Roll::new(&load, &rollable.roll, &rollable.subject, &page.attacks)?
    {
        match (roll.dice()?, roll.plus()?) {
            (Some(dice), Some(plus)) if roll.heals() => {
                draft.healing = Some((before.id, dice.added(plus)));
            }
            (None, _) if rollable.subject == Subject::Itself => {
                let facts = Facts {
                    roll_name: rollable.roll.clone(),
                    ..Facts::default()
                };
                events::happen(draft, at.carrier, Occasion::Roll, &facts)?;
            }
            _ => {}
        }
    }
    Ok(())
}
