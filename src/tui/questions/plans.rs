//! The menu of plans, and what each still needs to be told.

use std::cmp::Reverse;

use super::journeys::{journeys, label};
use super::names::{carriers_like, id_of, name_of, payers_like};
use crate::contents::carrier::marked_name;
use crate::model::Id;
use crate::parse::{Setting, path_of};
use crate::plan::Query;
use crate::report;
use crate::rules::{Kind, Role};
use crate::state::State;
use crate::text::{Fuzzy, split_line};
use crate::tui::overlays::plan::PlanPage;
use crate::tui::overlays::prompt::{Choice, Offer, Prompt, Question, Typed};
use crate::tui::view::Scene;

const MOST_MATCHES: usize = 12;

#[derive(Clone, Copy)]
pub struct PlansMenu {
    pub who: Id,
    /// This is the item under the cursor.
    pub item: Option<Id>,
}

impl Question for PlansMenu {
    fn offer(&self, scene: &Scene<'_>, _typed: Typed<'_>) -> Offer {
        let Self { who, item } = *self;
        let name = name_of(scene.state, who);
        let lighten = PlanPage::open(Query::Lighten {
            who: who.into(),
            speed: None,
            apply: false,
        });
        let stow = PlanPage::open(Query::Stow {
            who: who.into(),
            apply: false,
        });
        let balance = PlanPage::open(Query::Balance { apply: false });
        let rows = vec![
            Choice::in_menu(
                'l',
                "Lighten",
                format!("what {name} should drop to go faster"),
                lighten,
            ),
            Choice::in_menu('s', "Stow", format!("pack what {name} has loose"), stow),
            Choice::in_menu(
                'b',
                "Balance",
                "spread the load for the best party speed",
                balance,
            ),
            Choice::in_menu(
                'h',
                "Haul",
                "the most value to take from a stash",
                Prompt::ask(HaulFrom(who)),
            ),
            Choice::in_menu(
                'f',
                "Fit",
                format!("how many of something {name} can add"),
                Prompt::ask(FitOf { who, item }),
            ),
            Choice::in_menu(
                'c',
                "Caravan",
                "how many porters, beasts or vehicles a stash takes",
                Prompt::ask(CaravanOf(who)),
            ),
            Choice::in_menu(
                'p',
                "Provision",
                "what to buy for a journey, and who carries it",
                Prompt::ask(ProvisionFor),
            ),
        ];
        Offer::menu("Plans", rows)
    }
}

/// The stash on show comes first, then a hidden one, which only the GM's view has, and then the
/// richest.
fn likeliest_stashes(state: &State, current: Id, typed: &str) -> Vec<usize> {
    let mut stashes = carriers_like(state, typed, |index| state.can_be_hauled(index));
    stashes.sort_by_cached_key(|&index| {
        (
            id_of(state, index) != current,
            !state.is_hidden(index) || state.party.carriers[index].items.is_empty(),
            Reverse(state.sheets[index].worth),
        )
    });
    stashes
}

/// This prompt reads a stash's name, and perhaps a speed.
struct HaulFrom(Id);

impl Question for HaulFrom {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let set = &state.rules.set;
        let (speeds, words): (Vec<&str>, Vec<&str>) = typed
            .text
            .split_whitespace()
            .partition(|word| word.parse::<u32>().is_ok());
        let speed = speeds.first().map(ToString::to_string);
        let pace = match &speed {
            Some(speed) => format!("at {}", set.speed_style.write(speed)),
            None => "without slowing".to_string(),
        };
        let mut choices = Vec::new();
        for index in likeliest_stashes(state, self.0, &words.join(" ")) {
            let haul = Query::Haul {
                stash: id_of(state, index).into(),
                speed: speed.clone(),
                apply: false,
            };
            let detail = format!(
                "worth {}, {pace}",
                set.coinage.show(state.sheets[index].worth)
            );
            choices.push(
                Choice::new(marked_name(state, index), PlanPage::open(haul)).with_detail(detail),
            );
        }
        Offer::new("Haul from", "a stash, and a speed to settle for", choices)
    }
}

struct FitOf {
    who: Id,
    item: Option<Id>,
}

impl FitOf {
    fn choice(&self, label: &str, item: String) -> Choice {
        Choice::new(
            label,
            PlanPage::open(Query::Fit {
                who: self.who.into(),
                item: vec![item],
            }),
        )
    }

    fn under_cursor(&self, state: &State) -> Option<Choice> {
        let carrier = &state.party.carriers[state.party.position(self.who)?];
        let item = carrier.item(self.item?)?;
        Some(self.choice(&item.name, path_of(carrier, item.id)))
    }

    /// Offers matches from the catalogue, then from the party's gear, and then the text as typed.
    fn matching(&self, state: &State, typed: &str) -> Vec<Choice> {
        let mut choices = Vec::new();
        let begun = state
            .rules
            .catalogue
            .search(typed)
            .into_iter()
            .filter(|known| known.is_begun_by(typed));
        for known in begun.take(MOST_MATCHES) {
            choices.push(self.choice(known.name(), known.name().to_string()));
        }
        let items = report::find(state, typed)
            .into_iter()
            .filter(|found| state.party.position(found.id).is_none());
        for found in items.take(MOST_MATCHES) {
            let path = path_of(&state.party.carriers[found.carrier], found.id);
            choices.push(self.choice(&found.what, path).with_detail(found.place));
        }
        choices.push(self.choice(&format!("“{typed}”"), typed.to_string()));
        choices
    }
}

impl Question for FitOf {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let choices = if typed.text.trim().is_empty() {
            self.under_cursor(state).into_iter().collect()
        } else {
            self.matching(state, typed.text)
        };
        Offer::new(
            format!("How many can {} add of", name_of(state, self.who)),
            "an item",
            choices,
        )
    }
}

/// This prompt reads `KIND`, `KIND STAT=VALUE`, `KIND with GEAR`, or `KIND with TEAM`, and then
/// perhaps `from WHO`.
struct CaravanOf(Id);

impl Question for CaravanOf {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let Some(&stash) = likeliest_stashes(state, self.0, "").first() else {
            return Offer::new("There is no stash to carry", "", Vec::new());
        };
        let (order, payer) = typed.text.split_once(" from").unwrap_or((typed.text, ""));
        let payer = payers_like(state, payer).first().copied();
        let (hire, gear) = order.split_once(" with ").unwrap_or((order, ""));
        let with = Some(gear.trim().to_string()).filter(|gear| !gear.is_empty());
        let mut stats: Vec<Setting> = Vec::new();
        let mut kind_words = Vec::new();
        for word in split_line(hire.strip_suffix(" with").unwrap_or(hire)) {
            if word.contains('=') {
                stats.extend(word.parse::<Setting>());
            } else {
                kind_words.push(word);
            }
        }

        let mut choices = Vec::new();
        for kind in
            Fuzzy::new(&kind_words.join("-")).rank(likeliest_kinds(state), |kind| kind.name.clone())
        {
            let caravan = Query::Caravan {
                stash: id_of(state, stash).into(),
                kind: kind.name.clone(),
                stats: stats.clone(),
                with: with.clone().filter(|_| !kind.is_vehicle()),
                team: with.clone().filter(|_| kind.is_vehicle()),
                from: payer.map(|payer| id_of(state, payer).into()),
                apply: false,
            };
            let detail = with
                .as_ref()
                .map(|gear| format!("with {gear}"))
                .unwrap_or_default();
            let choice = Choice::new(&kind.name, PlanPage::open(caravan)).with_detail(detail);
            choices.push(choice.completing_to(format!("{} with ", kind.name)));
        }
        Offer::new(
            format!("A caravan for {}", state.name(stash)),
            "who or what, with GEAR or TEAM, from WHO",
            choices,
        )
    }
}

/// This prompt reads a journey, and perhaps `and back` and `from WHO`.
struct ProvisionFor;

impl Question for ProvisionFor {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let state = scene.state;
        let (way, payer) = typed.text.split_once(" from").unwrap_or((typed.text, ""));
        let one_way = way.replace(" and back", "").replace(" return", "");
        let is_return = one_way != way;
        let payer = payers_like(state, payer).first().copied();
        let mut choices = Vec::new();
        for journey in journeys(state, &one_way) {
            let label = label(&journey) + if is_return { ", and back" } else { "" };
            let provision = Query::Provision {
                journey,
                is_return,
                from: payer.map(|payer| id_of(state, payer).into()),
                apply: false,
            };
            let detail = payer.map(|payer| format!("from {}", state.name(payer)));
            let choice = Choice::new(label, PlanPage::open(provision));
            choices.push(choice.with_detail(detail.unwrap_or_default()));
        }
        Offer::new(
            "Provision for",
            "60 miles TERRAIN and back from WHO",
            choices,
        )
    }
}

/// Beasts come first, and among them the kinds that the party has already.
fn likeliest_kinds(state: &State) -> Vec<&Kind> {
    let mut kinds: Vec<&Kind> = state
        .rules
        .set
        .kinds
        .values()
        .filter(|kind| kind.can_bear() && !kind.is_outsider)
        .collect();
    kinds.sort_by_cached_key(|kind| {
        let is_in_party = state
            .party
            .carriers
            .iter()
            .any(|carrier| carrier.kind == kind.name);
        (kind.role != Role::Beast, !is_in_party)
    });
    kinds
}
