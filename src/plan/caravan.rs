//! How many like carriers it takes to move a stash.

use serde_json::json;

use super::Plan;
use super::correcting::{top_up, trim};
use super::exhaustive::Search;
use super::model::{Amounts, Model, dot, fitting, less};
use super::planners::{pace_of, require_stash};
use super::puzzle::{Goal, Puzzle, Task};
use super::reasons::pace_words;
use crate::command::{Command, Refusal, Setting, Target, apply};
use crate::model::{Carrier, Num, Party};
use crate::rules::{Fault, Pace, State};
use crate::text::{columns, listed};

/// The full search can show that fewer will do, up to this many.
const PROVABLE: usize = 12;
/// Loads that are topped up by asking the engine, for each way of packing.
const TOPPED_UP: usize = 8;

/// The answer for one pace.
struct Level {
    pace: Pace,
    /// The error names what is too much for one carrier.
    count: Result<u64, String>,
    limit: String,
    is_best: bool,
}

pub fn caravan(
    state: &State,
    stash: usize,
    kind: &str,
    stats: &[Setting],
    with: Option<&str>,
) -> Result<Plan, Refusal> {
    require_stash(state, stash)?;
    const PORTER: &str = "Each";
    let goods = Carrier { name: "The goods".to_string(), ..(*state.party.carriers[stash]).clone() };
    let yard = State::new(Party { carriers: vec![goods.into()], ..state.party.clone() }, Some(state))?;
    let hire = Command::New { name: PORTER.to_string(), kind: kind.to_string(), stats: stats.to_vec() };
    let fit_out = with.map(|list| Command::Add {
        path: Target::Path(PORTER.to_string()),
        list: list.to_string(),
        keys: Vec::new(),
        loose: false,
    });
    let yard = apply(&yard, &[hire].into_iter().chain(fit_out).collect::<Vec<_>>(), false)
        .map_err(|refusal| Refusal::new(refusal.message))?
        .state;
    pace_of(&yard, 1)?;

    let puzzle = Puzzle::new(&yard, Task::Caravan, &[1], Some(0))?;
    let (search, mut model, load) = (Search::new(&puzzle, PROVABLE), Model::measure(&puzzle)?, yard.load(1));
    let paces = load.paces()?.into_iter().filter(|pace| *pace != Pace::Speed(Num::ZERO));
    let levels = paces.map(|pace| level(&mut model, search.as_ref(), pace)).collect::<Result<Vec<Level>, _>>()?;
    let first = levels.first().ok_or_else(|| format!("With that gear, a {kind} cannot move at all."))?;

    let (name, kind) = (state.name(stash), &load.carrier.kind);
    let proof = |level: &Level| if level.is_best { "best" } else { "best found" };
    let row = |level: &Level| match &level.count {
        Ok(count) => vec![
            format!("  {}", pace_words(&load, level.pace)),
            Num::from(*count).to_string(),
            format!("limited by {}; {}", level.limit, proof(level)),
        ],
        Err(things) => {
            vec![format!("  {}", pace_words(&load, level.pace)), "–".to_string(), format!("too much for one: {things}")]
        }
    };
    let at = pace_words(&load, first.pace);
    let headline = match &first.count {
        Ok(0) => format!("{name} has nothing to carry."),
        Ok(count) => format!(
            "{name} takes {} × {kind} at {at}, limited by {} ({}).",
            Num::from(*count),
            first.limit,
            proof(first)
        ),
        Err(things) => format!("No {kind} can carry {things} at {at}."),
    };
    let rows: Vec<Vec<String>> = levels.iter().filter(|level| level.count != Ok(0)).map(row).collect();
    let speeds = levels.iter().map(|level| json!({ "speed": super::pace_json(&load, level.pace), "count": level.count.as_ref().ok(), "limit": level.limit }));
    let figures =
        vec![("count", json!(first.count.as_ref().ok())), ("limit", json!(first.limit)), ("speeds", speeds.collect())];
    Ok(Plan {
        headline,
        details: columns(&rows, "<><").into_iter().chain(puzzle.notes()).collect(),
        is_best: first.is_best,
        figures,
        ..Plan::default()
    })
}

fn level(model: &mut Model<'_, '_>, search: Option<&Search<'_, '_>>, pace: Pace) -> Result<Level, Fault> {
    let (puzzle, goal) = (model.puzzle, Goal::AtLeast(pace));
    model.aim(goal, &puzzle.empty())?;
    let (space, supply) = (&model.spaces[0], puzzle.sunk(&puzzle.empty()));
    let all = total(&space.costs, &supply);
    let tightest = |room: &Amounts| {
        (0..model.gauges.len().min(all.len()))
            .map(|gauge| (loads(all[gauge], room[gauge]), gauge))
            .max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))
    };
    let limit = space
        .rooms
        .iter()
        .filter_map(tightest)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, gauge)| model.gauges[gauge].clone())
        .unwrap_or_default();

    let [largest_first, evenly] = [false, true].map(|evenly| carriers_needed(model, goal, supply.clone(), evenly));
    let found = largest_first.map(|count| evenly.map_or(count, |other| count.min(other)));
    let provable = found.as_ref().map_or(PROVABLE, |count| PROVABLE.min(*count as usize));
    let fewest = search.and_then(|search| search.fewest_copies(goal, provable)).map(|count| count as u64);
    let is_best = fewest.is_some() || matches!(found, Ok(0 | 1));
    Ok(Level { pace, count: fewest.map_or(found, Ok), limit, is_best })
}

fn total(costs: &[Amounts], counts: &[u64]) -> Amounts {
    costs.iter().zip(counts).fold(Amounts::default(), |sum, (cost, count)| less(&sum, cost, -(*count as f64)))
}

fn loads(amount: f64, room: f64) -> f64 {
    if amount > 0.0 { amount / room } else { 0.0 }
}

/// Loads one carrier at a time, and repeats each load for as long as the goods last. With
/// `evenly`, each first takes its share of everything, which mixes the heavy with the bulky.
fn carriers_needed(model: &Model<'_, '_>, goal: Goal, mut supply: Vec<u64>, evenly: bool) -> Result<u64, String> {
    let (puzzle, space, scale) = (model.puzzle, &model.spaces[0], model.scale());
    let mut order: Vec<usize> = (0..supply.len()).collect();
    order.sort_by(|&a, &b| dot(&space.costs[b], &scale).total_cmp(&dot(&space.costs[a], &scale)));
    let base = puzzle.empty();
    let mut carriers = 0;
    for load in 0.. {
        order.retain(|&stack| supply[stack] > 0);
        let all = total(&space.costs, &supply);
        let needs = |room: &Amounts| {
            all.iter().zip(room).map(|(amount, room)| loads(*amount, *room)).fold(1.0, f64::max).ceil()
        };
        let Some(mut room) =
            space.rooms.iter().copied().min_by(|a, b| needs(a).total_cmp(&needs(b))).filter(|_| !order.is_empty())
        else {
            break;
        };
        let mut holdings = base.clone();
        for parts in [needs(&room) as u64, 1].into_iter().skip(usize::from(!evenly)) {
            for &stack in &order {
                let count =
                    fitting(&room, &space.costs[stack], (supply[stack] / parts).saturating_sub(holdings[0][stack]));
                holdings[0][stack] += count;
                room = less(&room, &space.costs[stack], count as f64);
            }
        }
        trim(puzzle, goal, 0, &mut holdings, &base, &order);
        if load < TOPPED_UP || holdings == base {
            top_up(puzzle, goal, &mut holdings, &base, &supply, &order);
        }
        let taken = |stack: usize| holdings.iter().map(|held| held[stack]).sum::<u64>();
        let Some(repeats) = order.iter().filter_map(|&stack| supply[stack].checked_div(taken(stack))).min() else {
            return Err(listed(order.iter().map(|&stack| &puzzle.row(stack).item.name), "or"));
        };
        order.iter().for_each(|&stack| supply[stack] -= repeats * taken(stack));
        carriers += repeats;
    }
    Ok(carriers)
}
