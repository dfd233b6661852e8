//! A player's own character in play: the rows that do something, and what can be typed about them.

use serde::{Deserialize, Serialize};

use super::menu::{Asker, Menu};
use crate::command::Command;
use crate::contents::character::{damage, hands};
use crate::contents::suggestions::{self, CONDITION_EXAMPLE, ROLL_EXAMPLE, SPELLS_EXAMPLE};
use crate::contents::usables::{Usable, roll, usables};
use crate::model::Id;
use crate::parse::write_spells;
use crate::refusal::Refusal;
use crate::rules::Subject;
use crate::state::State;
use crate::text::join;

/// More offers than this would not fit a screen, and each is tried before it is shown.
const MOST_OFFERS: usize = 12;

#[derive(Default, Serialize)]
pub struct Play {
    rows: Vec<Row>,
    /// Each figure of the page that can be rolled, by its name.
    figures: Vec<(String, Command)>,
    /// The rolls that belong to no row or figure, by their labels.
    others: Vec<(String, Command)>,
    /// The list of spells as it would be typed.
    spells: String,
    can_cast_higher: bool,
    has_advantage: bool,
    has_earned_a_level: bool,
    recover: Option<Command>,
}

/// An attack, a counter, a spell, an item's charges or a condition.
#[derive(Serialize)]
struct Row {
    heading: &'static str,
    name: String,
    /// An attack's roll and damage.
    figures: String,
    about: String,
    roll: Option<Command>,
    /// The row's other rolls, such as a second attack, by their labels.
    variations: Vec<(String, Command)>,
    can_be_spent: bool,
    spend: Option<Command>,
    regain: Option<Command>,
    wield: Option<Command>,
}

impl Play {
    pub fn new(state: &State, index: usize) -> Self {
        let (carrier, page) = (&state.party.carriers[index], state.page(index));
        let rows = usables(state, index).into_iter();
        let mut play = Self {
            rows: rows.map(|usable| row(state, index, &usable)).collect(),
            spells: write_spells(&carrier.spells),
            can_cast_higher: !suggestions::higher_castings(state, carrier.id, "").is_empty(),
            has_advantage: state.rules.set.fight.has_advantage(),
            has_earned_a_level: page.has_earned_a_level,
            ..Self::default()
        };
        let usables = usables(state, index);
        let is_on_a_row = |rollable| {
            usables
                .iter()
                .any(|row| row.rollable(state, index) == Some(rollable))
        };
        for rollable in page.rollables.iter().filter(|one| one.is_usual) {
            let command = Command::Roll(roll(carrier, rollable));
            match &rollable.subject {
                Subject::Figure(name) => play.figures.push((name.clone(), command)),
                Subject::Itself if !is_on_a_row(rollable) => {
                    play.others.push((rollable.label.clone(), command))
                }
                Subject::Itself | Subject::Attack(_) => {}
            }
        }
        if state.load(index).has_anything_to_recover() {
            play.recover = Some(Command::Recover {
                who: Some(carrier.id.into()),
            });
        }
        play
    }
}

fn row(state: &State, index: usize, usable: &Usable<'_>) -> Row {
    let (carrier, page) = (&state.party.carriers[index], state.page(index));
    let spend = usable.spend(state, index);
    let mut row = Row {
        heading: usable.heading(),
        name: usable.name().to_string(),
        figures: String::new(),
        about: usable.left(),
        roll: usable
            .rollable(state, index)
            .map(|one| Command::Roll(roll(carrier, one))),
        variations: Vec::new(),
        can_be_spent: spend.is_some(),
        spend: spend.and_then(Result::ok),
        regain: usable.regain(state, index),
        wield: None,
    };
    if let Usable::Attack(place, attack) = usable {
        row.figures = format!("{} {}", page.attack_roll(attack), damage(attack))
            .trim()
            .to_string();
        let about = [&row.about].into_iter().chain(&attack.notes);
        row.about = join(about.filter(|part| !part.is_empty()), " · ");
        if hands(page).is_some() && !page.in_hand.contains(&attack.name) {
            row.wield = usable.wield(state, index);
        }
        let others = page.rollables.iter().filter(|one| !one.is_usual);
        for other in others.filter(|one| one.subject == Subject::Attack(*place)) {
            let label = other
                .label
                .strip_prefix(&attack.label)
                .unwrap_or(&other.label);
            let label = label.trim_start_matches([',', ' ']).to_string();
            row.variations
                .push((label, Command::Roll(roll(carrier, other))));
        }
    }
    row
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Roll,
    Condition,
    Spells,
    Cast,
    Level,
    Rest,
    Initiative,
}

pub fn menu(asker: &Asker<'_>, who: Id, topic: Topic, typed: &str) -> Result<Menu, Refusal> {
    let state = asker.state;
    asker.find(who)?;
    let own_die = "what your own die showed, if you rolled";
    let (title, example, found) = match topic {
        Topic::Roll => (
            "Roll",
            ROLL_EXAMPLE,
            suggestions::rolls(state, who, typed, None),
        ),
        Topic::Condition => (
            "Conditions",
            CONDITION_EXAMPLE,
            suggestions::conditions(state, &who.into(), typed),
        ),
        Topic::Spells => ("Spells", SPELLS_EXAMPLE, suggestions::spells(who, typed)),
        Topic::Cast => (
            "Cast with a higher slot",
            "a spell",
            suggestions::higher_castings(state, who, typed),
        ),
        Topic::Level => (
            "A new level",
            own_die,
            suggestions::levels(state, who, typed),
        ),
        Topic::Rest => (
            "Rest",
            own_die,
            suggestions::rest_healing(state, &[who], typed),
        ),
        Topic::Initiative => (
            "Initiative",
            "your total",
            suggestions::initiative(&who.into(), typed),
        ),
    };
    let mut menu = Menu {
        title: title.to_string(),
        example: example.to_string(),
        ..Menu::default()
    };
    if matches!(topic, Topic::Rest) {
        for (label, short) in [("A short rest", true), ("A long rest", false)] {
            let who = Some(who.into());
            menu.offers
                .push(asker.offer(label, Command::Rest { who, short }));
        }
    }
    for one in found.into_iter().take(MOST_OFFERS) {
        let mut offer = asker.offer(one.label, one.command);
        if !one.detail.is_empty() {
            offer.said = vec![one.detail];
        }
        offer.changes.clear();
        menu.offers.push(offer);
    }
    Ok(menu)
}
