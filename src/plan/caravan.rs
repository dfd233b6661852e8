//! How many like carriers it takes to move a stash.

use serde_json::json;

use super::Plan;
use super::bags::{Contents, hand_out, treatments};
use super::correcting::{top_up, trim};
use super::exhaustive::Search;
use super::model::{Amounts, Model, Space, dot, fitting, less};
use super::planners::{pace_of, require_stash};
use super::puzzle::{Goal, Holdings, Puzzle, Task, placed};
use super::reasons::pace_words;
use crate::command::{Command, apply};
use crate::model::{Carrier, Num, Party};
use crate::refusal::Refusal;
use crate::rules::{Fault, Pace, State};
use crate::text::{columns, listed};
use crate::words::{Setting, Target};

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
    let goods = Carrier {
        name: "The goods".to_string(),
        ..(*state.party.carriers[stash]).clone()
    };
    let yard = State::new(
        Party {
            carriers: vec![goods.into()],
            ..state.party.clone()
        },
        Some(state),
    )?;
    let hire = Command::New {
        name: PORTER.to_string(),
        kind: kind.to_string(),
        stats: stats.to_vec(),
    };
    let fit_out = with.map(|list| Command::Add {
        path: Target::Path(PORTER.to_string()),
        list: list.to_string(),
        keys: Vec::new(),
        loose: false,
    });
    let yard = apply(
        &yard,
        &[hire].into_iter().chain(fit_out).collect::<Vec<_>>(),
        false,
    )
    .map_err(|refusal| Refusal::new(refusal.to_string()))?
    .state;
    pace_of(&yard, 1)?;

    let puzzle = Puzzle::new(&yard, Task::Caravan, &[1], Some(0))?;
    let search = Search::new(&puzzle, PROVABLE);
    let model = Model::measure(&puzzle)?;
    let load = yard.load(1);
    let paces = load
        .paces()?
        .into_iter()
        .filter(|pace| *pace != Pace::Speed(Num::ZERO));
    let levels = paces
        .map(|pace| level(&model, search.as_ref(), pace))
        .collect::<Result<Vec<Level>, _>>()?;
    let first = levels
        .first()
        .ok_or_else(|| format!("With that gear, a {kind} cannot move at all."))?;

    let (name, kind) = (state.name(stash), &load.carrier.kind);
    let proof = |level: &Level| if level.is_best { "best" } else { "best found" };
    let row = |level: &Level| match &level.count {
        Ok(count) => vec![
            format!("  {}", pace_words(&load, level.pace)),
            Num::from(*count).to_string(),
            format!("limited by {}; {}", level.limit, proof(level)),
        ],
        Err(things) => {
            vec![
                format!("  {}", pace_words(&load, level.pace)),
                "–".to_string(),
                format!("too much for one: {things}"),
            ]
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
    let rows: Vec<Vec<String>> = levels
        .iter()
        .filter(|level| level.count != Ok(0))
        .map(row)
        .collect();
    let speeds = levels.iter().map(|level| json!({ "speed": super::pace_json(&load, level.pace), "count": level.count.as_ref().ok(), "limit": level.limit }));
    let figures = vec![
        ("count", json!(first.count.as_ref().ok())),
        ("limit", json!(first.limit)),
        ("speeds", speeds.collect()),
    ];
    Ok(Plan {
        headline,
        details: columns(&rows, "<><")
            .into_iter()
            .chain(puzzle.notes(&puzzle.empty()))
            .collect(),
        is_best: first.is_best,
        figures,
        ..Plan::default()
    })
}

fn level(
    measured: &Model<'_, '_>,
    search: Option<&Search<'_, '_>>,
    pace: Pace,
) -> Result<Level, Fault> {
    let puzzle = measured.puzzle;
    let goal = Goal::AtLeast(pace);
    let model = measured.aimed(goal, &puzzle.empty())?;
    let space = &model.spaces[0];
    let supply = puzzle.supply(&puzzle.empty());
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

    let mut attempts = Vec::new();
    for &contents in treatments(puzzle) {
        for evenly in [false, true] {
            let loader = Loader {
                measured,
                bagless: &model,
                goal,
                contents,
                evenly,
            };
            attempts.push(loader.carriers_needed(supply.clone())?);
        }
    }
    // Any count is less than a failure.
    let found = attempts.into_iter().min().unwrap_or(Ok(0));
    let provable = found
        .as_ref()
        .map_or(PROVABLE, |count| PROVABLE.min(*count as usize));
    let fewest = search
        .and_then(|search| search.fewest_copies(goal, provable))
        .map(|count| count as u64);
    let is_best =
        (fewest.is_some() && search.is_some_and(Search::is_proof)) || matches!(found, Ok(0 | 1));
    Ok(Level {
        pace,
        count: fewest.map_or(found, Ok),
        limit,
        is_best,
    })
}

fn total(costs: &[Amounts], counts: &[u64]) -> Amounts {
    costs
        .iter()
        .zip(counts)
        .fold(Amounts::default(), |sum, (cost, count)| {
            less(&sum, cost, -(*count as f64))
        })
}

fn loads(amount: f64, room: f64) -> f64 {
    if amount > 0.0 { amount / room } else { 0.0 }
}

/// One way of loading carrier after carrier.
struct Loader<'m, 'p, 'a> {
    measured: &'m Model<'p, 'a>,
    /// Aimed at the goal, for a carrier who has none of the stash's bags.
    bagless: &'m Model<'p, 'a>,
    goal: Goal,
    contents: Contents,
    /// Each first takes its share of everything, which mixes the heavy with the bulky.
    evenly: bool,
}

impl Loader<'_, '_, '_> {
    /// Repeats each load for as long as the goods last. The inner error names what nobody can carry.
    fn carriers_needed(&self, mut supply: Vec<u64>) -> Result<Result<u64, String>, Fault> {
        let puzzle = self.measured.puzzle;
        let costs = &self.bagless.spaces[0].costs;
        let scale = self.bagless.scale();
        let mut largest_first: Vec<usize> = (0..supply.len()).collect();
        largest_first.sort_by(|&a, &b| dot(&costs[b], &scale).total_cmp(&dot(&costs[a], &scale)));
        let mut carriers = 0;
        for load in 0.. {
            largest_first.retain(|&stack| supply[stack] > 0);
            if largest_first.is_empty() {
                break;
            }
            let holdings = self.one_load(&supply, &largest_first, load < TOPPED_UP)?;
            let repeats = largest_first
                .iter()
                .filter_map(|&stack| supply[stack].checked_div(placed(&holdings, stack)));
            let Some(repeats) = repeats.min() else {
                return Ok(Err(listed(
                    largest_first
                        .iter()
                        .map(|&stack| &puzzle.row(stack).item.name),
                    "or",
                )));
            };
            for &stack in &largest_first {
                supply[stack] -= repeats * placed(&holdings, stack);
            }
            carriers += repeats;
        }
        Ok(Ok(carriers))
    }

    fn one_load(
        &self,
        supply: &[u64],
        order: &[usize],
        is_topped_up: bool,
    ) -> Result<Holdings, Fault> {
        let puzzle = self.measured.puzzle;
        let base = hand_out(self.bagless, self.goal, &puzzle.bags, self.contents, supply);
        let with_bags;
        let mut model = self.bagless;
        if puzzle.bags.iter().any(|&bag| placed(&base, bag) > 0) {
            with_bags = self.measured.aimed(self.goal, &base)?;
            model = &with_bags;
        }
        let beyond_base: Vec<u64> = (0..supply.len())
            .map(|stack| supply[stack] - placed(&base, stack))
            .collect();
        let mut left = beyond_base.clone();
        let mut holdings = base.clone();
        // The hands come last, so that the bags get the things that are too large to carry otherwise.
        for space in model.spaces.iter().rev() {
            let evenly = self.evenly && puzzle.bins[space.bin].container.is_none();
            fill_space(space, order, evenly, &mut left, &mut holdings[space.bin]);
        }
        trim(puzzle, self.goal, 0, &mut holdings, &base, order);
        if is_topped_up || holdings == base {
            top_up(puzzle, self.goal, &mut holdings, &base, &beyond_base, order);
        }
        Ok(holdings)
    }
}

/// Moves what fits in a space from `left` to `held`.
fn fill_space(space: &Space, order: &[usize], evenly: bool, left: &mut [u64], held: &mut [u64]) {
    let all = total(&space.costs, left);
    let loads_needed = |room: &Amounts| {
        all.iter()
            .zip(room)
            .map(|(amount, room)| loads(*amount, *room))
            .fold(1.0, f64::max)
            .ceil()
    };
    let Some(mut room) = space
        .rooms
        .iter()
        .copied()
        .min_by(|a, b| loads_needed(a).total_cmp(&loads_needed(b)))
    else {
        return;
    };
    let shares = if evenly {
        vec![loads_needed(&room) as u64, 1]
    } else {
        vec![1]
    };
    for parts in shares {
        for &stack in order {
            let count = fitting(&room, &space.costs[stack], left[stack] / parts);
            held[stack] += count;
            left[stack] -= count;
            room = less(&room, &space.costs[stack], count as f64);
        }
    }
}
