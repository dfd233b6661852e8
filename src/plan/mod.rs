//! Plans: what to drop, where to pack it, who should carry it.
//!
//! A [`Query`] goes through four folders, and comes out as a [`Plan`]:
//!
//! 1. `planners/` has a file for each query. A planner checks the request, poses a problem, calls
//!    a search and writes the headline.
//! 2. `problem/` is the party as *stacks* that may move and *bins* that they may go in. An
//!    *arrangement* says how many of each stack are in each bin, and the rules engine checks it.
//! 3. `search/` looks for the best arrangement. It tries them all if there are few. Otherwise it
//!    steers by an estimate of what each piece costs.
//! 4. `proposal/` turns the arrangement into ordinary commands, tries those out, and words them.
//!
//! `fit` needs no problem, and ends in no commands. `provision/` and `divide/` have searches of
//! their own.
//!
//! Three things hold throughout:
//!
//! - Only the engine says whether an arrangement will do. Loads need not add up, so an estimate
//!   may propose and may never decide. That is why plans work under any house rules.
//! - Every search is bounded by work and not by the clock, so a party always gives the same plan.
//! - A plan is called best only if everything was tried, or if nothing could be better.

mod divide;
mod planners;
mod problem;
mod proposal;
mod provision;
mod search;

pub use crate::command::Query;
pub use proposal::Plan;

use crate::command::{Command, apply};
use crate::model::{Id, Item};
use crate::parse::{Setting, Target};
use crate::refusal::Refusal;
use crate::rules::names;
use crate::state::State;
use crate::text::join;

pub fn plan(state: &State, query: &Query) -> Result<Plan, Refusal> {
    match query {
        Query::Lighten { who, speed, .. } => {
            planners::lighten(state, carrier(state, who)?, speed.as_deref())
        }
        Query::Stow { who, .. } => planners::stow(state, carrier(state, who)?),
        Query::Balance { .. } => planners::balance(state),
        Query::Haul { stash, speed, .. } => {
            planners::haul(state, carrier(state, stash)?, speed.as_deref())
        }
        Query::Divide { stash, bank, .. } => divide::divide(state, carrier(state, stash)?, *bank),
        Query::Fit { who, item } => planners::fit(state, carrier(state, who)?, &item.join(" ")),
        Query::Caravan {
            stash,
            kind,
            stats,
            with,
            team,
            from,
            ..
        } => {
            let spec = planners::CarrierSpec {
                kind,
                stats,
                gear: with.as_deref(),
                team: team.as_deref(),
            };
            let payer = from.as_ref().map(|from| carrier(state, from)).transpose()?;
            planners::caravan(state, carrier(state, stash)?, spec, payer)
        }
        Query::Provision {
            journey,
            is_return,
            from,
            ..
        } => provision::provision(state, journey, *is_return, from.as_ref()),
    }
}

/// Plans as if the `spared` items were tagged to be kept. Its commands are good for `state` itself.
pub fn plan_sparing(state: &State, query: &Query, spared: &[Id]) -> Result<Plan, Refusal> {
    let items = state
        .party
        .carriers
        .iter()
        .flat_map(|carrier| carrier.all_items());
    let keep = |item: &Item| {
        let tags = item.tags.iter().map(String::as_str).chain([names::KEEP]);
        Command::Set {
            path: item.id.into(),
            keys: vec![Setting::new("tags", join(tags, ", "))],
        }
    };
    let keeping: Vec<Command> = items
        .filter(|item| spared.contains(&item.id))
        .map(keep)
        .collect();
    match keeping[..] {
        [] => plan(state, query),
        _ => plan(&apply(state, &keeping, true)?.state, query),
    }
}

fn carrier(state: &State, target: &Target) -> Result<usize, Refusal> {
    target.find_carrier(&state.party, &state.rules)
}
