//! How many like carriers it takes to move a stash, and how they are loaded.

use serde_json::json;

use super::outfit::{CarrierSpec, Outfit};
use super::party::{pace_of, require_stash};
use crate::command::{Command, apply};
use crate::model::{Carrier, Id, Num, Party};
use crate::parse::{Target, path_of};
use crate::plan::problem::{Goal, Problem, Task};
use crate::plan::proposal::{
    Moves, Plan, dry_run, left_alone_notes, pace_json, pace_words, proof_words,
};
use crate::plan::provision::richest;
use crate::plan::search::{Headcount, Needed, count_carriers, share_out};
use crate::refusal::{Refusal, Remedy};
use crate::rules::Pace;
use crate::state::State;
use crate::text::{columns, with_article};

/// These are the first two carriers of the [`trial_party`].
const GOODS: usize = 0;
const PORTER: usize = 1;

pub fn caravan(
    state: &State,
    stash: usize,
    spec: CarrierSpec<'_>,
    payer: Option<usize>,
) -> Result<Plan, Refusal> {
    require_stash(state, stash)?;
    let kind = spec.kind;
    let outfit = Outfit::new(state, spec)?;
    let trial_party = trial_party(state, stash, &outfit)?;
    if trial_party.sheets[PORTER].is_vehicle && trial_party.is_parked(PORTER) {
        let lack = trial_party.moved_by(PORTER);
        let cause = format!("Without a {lack}, {} goes nowhere.", with_article(kind));
        return Err(Refusal::new(cause).with_remedy(Remedy::NameTeam));
    }
    pace_of(&trial_party, PORTER)?;
    let problem = Problem::new(&trial_party, Task::Caravan, &[PORTER], Some(GOODS))?;
    let porter = trial_party.load(PORTER);
    let mut paces = porter.paces()?;
    paces.retain(|pace| *pace != Pace::Speed(Num::ZERO));

    let headcounts = count_carriers(&problem, &paces)?;
    let Some(fastest) = headcounts.first() else {
        let means = if spec.team.is_some() { "team" } else { "gear" };
        let one = with_article(kind);
        return Err(format!("With that {means}, {one} cannot move at all.").into());
    };

    let mut rows = Vec::new();
    let mut speeds = Vec::new();
    for headcount in &headcounts {
        if headcount.needed != Needed::Carriers(0) {
            rows.push(cells(&problem, headcount));
        }
        speeds.push(json!({
            "speed": pace_json(&porter, headcount.pace),
            "count": headcount.needed.count(),
            "limit": headcount.limit,
        }));
    }
    let mut details = columns(&rows, "<><");
    details.extend(left_alone_notes(&problem, &problem.empty()));
    let mut plan = Plan {
        headline: headline(&problem, state.name(stash), fastest),
        details,
        is_best: fastest.is_best,
        figures: vec![
            ("count".into(), json!(fastest.needed.count())),
            ("limit".into(), json!(fastest.limit)),
            ("speeds".into(), speeds.into()),
        ],
        ..Plan::default()
    };

    // The caravan that is offered is the fastest that can take everything.
    let mut possible = headcounts.iter();
    let possible = possible.find_map(|one| Some((one.needed.count()?, one.pace)));
    let price = match possible {
        None => {
            plan.obstacle = Some(Refusal::new(&plan.headline));
            None
        }
        Some((0, _)) => Some(Num::ZERO),
        Some((count, pace)) => {
            let order = Order {
                state,
                stash,
                outfit: &outfit,
                count,
                pace,
                payer: payer.or_else(|| richest(state)),
            };
            order.add_to(&mut plan, &trial_party)
        }
    };
    let price = json!(price.map(Num::to_json));
    plan.figures.push(("price".into(), price));
    Ok(plan)
}

/// Returns a party of just the stash and one carrier of that kind, fitted out. Refusals may name
/// them.
fn trial_party(state: &State, stash: usize, outfit: &Outfit<'_>) -> Result<State, Refusal> {
    let goods = Carrier {
        name: "The goods".to_string(),
        ..(*state.party.carriers[stash]).clone()
    };
    let party = Party {
        carriers: vec![goods.into()],
        ..state.party.clone()
    };
    match apply(&State::new(party, Some(state))?, &outfit.sample(), false) {
        Ok(outcome) => Ok(outcome.state),
        // Only the words are kept: a remedy would be for a party that does not exist.
        Err(refusal) => Err(Refusal::new(refusal.to_string())),
    }
}

/// This is a caravan to be bought and loaded.
struct Order<'a> {
    state: &'a State,
    stash: usize,
    outfit: &'a Outfit<'a>,
    count: u64,
    pace: Pace,
    payer: Option<usize>,
}

impl Order<'_> {
    /// Adds the cost to the plan, and its commands or else its obstacle. Returns the cost, if known.
    fn add_to(&self, plan: &mut Plan, trial_party: &State) -> Option<Num> {
        let mut price = None;
        let mut attempt = || -> Result<(), Refusal> {
            let members = (PORTER..trial_party.sheets.len()).map(|one| trial_party.load(one));
            let members: Vec<_> = members.collect();
            let bill = self.outfit.bill(self.state, &members, self.count)?;
            price = Some(bill.total);
            let at = pace_words(&members[0], self.pace);
            plan.details.extend(bill.in_words(self.state, &at));

            let (mut commands, names) = self.outfit.purchase(self.state, &bill, self.payer)?;
            let bought = apply(self.state, &commands, false)?.state;
            commands.extend(self.loading(&bought, &names)?);
            let mut outcome = apply(self.state, &commands, false)?;
            // Only the log needs each purchase and move in a sentence.
            let each_step = std::mem::replace(&mut outcome.said, vec![plan.headline.clone()]);
            outcome.detail.splice(..0, each_step);
            outcome.focus = None;
            if let Some(payer) = self.payer.filter(|_| !bill.total.is_zero()) {
                plan.details
                    .push(format!("{} pays.", self.state.name(payer)));
            }
            plan.commands = commands;
            plan.outcome = Some(outcome);
            Ok(())
        };
        if let Err(obstacle) = attempt() {
            plan.details.push(obstacle.to_string());
            plan.obstacle = Some(obstacle);
        }
        price
    }

    /// Returns the moves that empty the stash onto the carriers of those `names`. They are planned
    /// on the party that has `bought` them, since the stash itself may have paid.
    fn loading(&self, bought: &State, names: &[String]) -> Result<Vec<Command>, Refusal> {
        let named = names.iter().filter_map(|name| bought.party.named(name));
        let takers: Vec<usize> = named.collect();
        let stash = bought
            .party
            .position(self.state.party.carriers[self.stash].id);
        let one = Problem::new(bought, Task::Caravan, &takers[..takers.len().min(1)], stash)?;
        let all = Problem::new(bought, Task::Caravan, &takers, stash)?;
        let headcount = count_carriers(&one, &[self.pace])?.pop();
        let Some(holdings) = headcount.and_then(|headcount| share_out(&headcount, &all)) else {
            let name = self.state.name(self.stash);
            let cause = format!("With the change from paying, {name} would need more carriers.");
            return Err(Refusal::new(cause).with_remedy(Remedy::NamePayer));
        };
        let moves = Moves::new(&all, &holdings);
        let mut commands = dry_run(&moves, Goal::AtLeast(self.pace))?.commands;
        for command in &mut commands {
            if let Command::Move { path, to, .. } = command {
                self.name_if_new(bought, path);
                self.name_if_new(bought, to);
            }
        }
        Ok(commands)
    }

    /// What the plan itself makes has another id when the plan is carried out, so it goes by path.
    fn name_if_new(&self, bought: &State, target: &mut Target) {
        let Target::Picked(id) = *target else {
            return;
        };
        if holder_of(self.state, id).is_none()
            && let Some(holder) = holder_of(bought, id)
        {
            *target = if holder.id == id {
                Target::for_name(&holder.name)
            } else {
                Target::Path(path_of(holder, id))
            };
        }
    }
}

/// Returns the carrier that has an id, or has an item with it.
fn holder_of(state: &State, id: Id) -> Option<&Carrier> {
    let mut carriers = state.party.carriers.iter().map(AsRef::as_ref);
    carriers.find(|carrier: &&Carrier| carrier.id == id || carrier.item(id).is_some())
}

fn headline(problem: &Problem<'_>, stash: &str, headcount: &Headcount) -> String {
    let porter = &problem.loads[PORTER];
    let kind = &porter.carrier.kind;
    let at = pace_words(porter, headcount.pace);
    match &headcount.needed {
        Needed::Carriers(0) => format!("{stash} has nothing to carry."),
        Needed::Carriers(count) => {
            let count = Num::from(*count);
            let limit = &headcount.limit;
            let proof = proof_words(headcount.is_best);
            format!("{stash} takes {count} × {kind} at {at}, limited by {limit} ({proof}).")
        }
        Needed::TooMuchForOne(things) => format!("No {kind} can carry {things} at {at}."),
    }
}

fn cells(problem: &Problem<'_>, headcount: &Headcount) -> Vec<String> {
    let label = format!("  {}", pace_words(&problem.loads[PORTER], headcount.pace));
    match &headcount.needed {
        Needed::Carriers(count) => {
            let proof = proof_words(headcount.is_best);
            let remark = format!("limited by {}; {proof}", headcount.limit);
            vec![label, Num::from(*count).to_string(), remark]
        }
        Needed::TooMuchForOne(things) => {
            let remark = format!("too much for one: {things}");
            vec![label, "–".to_string(), remark]
        }
    }
}
