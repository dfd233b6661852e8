//! Plans with containers, against every arrangement that real `move` and `drop` commands can make.

use std::cmp::Reverse;

use packmule::command::{Command, Count, apply};
use packmule::model::{Id, Item, Num};
use packmule::state::State;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::plans::{planned, wording};
use crate::support::{Table, seeded};

const RULES: [&str; 6] = [
    "skills-powers",
    "skills-powers bulk=off",
    "skills-powers weights=packs",
    "slots",
    "bx",
    "5e variant=on",
];

/// The keys of a container. The first three are bags, and the last is worn.
const CONTAINERS: [&str; 7] = [
    "weight=9 bulk=1 weightless=true holds_weight=60",
    "weight=15 bulk=1 weightless=true holds_weight=45 'value=30 gp'",
    "weight=4 bulk=1 weightless=true holds_weight=30 'value=3 gp'",
    "weight=12 bulk=2 holds_weight=200",
    "weight=12 bulk=2 holds_weight=200 'value=8 gp'",
    "weight=3 bulk=0 holds_weight=200 holds_bulk=40 'value=1 gp' tags=sack",
    "weight=6 bulk=0 holds_weight=200 holds_bulk=40 'value=2 gp' tags=backpack",
];

#[derive(Clone, Debug)]
struct Thing {
    keys: String,
    is_container: bool,
    /// It starts in the container with this number, if there is one before it, and otherwise loose.
    within: usize,
}

#[derive(Clone, Debug)]
struct Case {
    rules: &'static str,
    strengths: Vec<u32>,
    /// Containers first.
    things: Vec<Thing>,
}

prop_compose! {
    /// One in seven is unvalued, and one in seven is kept.
    fn piece()(
        weight in 1..45_u32,
        bulk in 0..4_u32,
        slots in 1..6_u32,
        value in 0..40_u32,
        sort in 0..7_u32,
        within in 0..3_usize,
    ) -> Thing {
        let figures = format!("weight={weight} bulk={bulk} slots={slots}");
        let keys = match sort {
            0 => format!("{figures} tags=treasure"),
            1 => format!("{figures} 'value={value} gp' tags=treasure,keep"),
            _ => format!("{figures} 'value={value} gp' tags=treasure"),
        };
        Thing { keys, is_container: false, within }
    }
}

prop_compose! {
    fn container()(keys in select(&CONTAINERS[..]), within in 0..2_usize) -> Thing {
        Thing { keys: keys.to_string(), is_container: true, within }
    }
}

prop_compose! {
    fn case()(
        rules in select(&RULES[..]),
        strengths in vec(6..13_u32, 1..=2),
        containers in vec(container(), 1..=2),
        pieces in vec(piece(), 3),
    ) -> Case {
        Case { rules, strengths, things: [containers, pieces].concat() }
    }
}

impl Case {
    /// `owner` has all the things.
    fn table(&self, owner: &str) -> Table {
        let mut table = Table::new(self.rules, &["new Hoard stash"]);
        for (index, strength) in self.strengths.iter().enumerate() {
            table.run(&format!("new C{index} human str={strength}"));
        }
        for (index, thing) in self.things.iter().enumerate() {
            let add = format!("Thing{index} {}", thing.keys);
            let is_inside = thing.within < index && self.things[thing.within].is_container;
            let add_inside = format!("add {owner}/Thing{} {add}", thing.within);
            if is_inside && table.attempt(&add_inside).is_ok() {
                continue;
            }
            let manner = if thing.keys.contains("backpack") {
                ""
            } else {
                "--loose"
            };
            table.run(&format!("add {owner} {add} {manner} --force"));
        }
        table
    }
}

/// Enough worthless, weightless rows that no search can try everything.
fn padded(table: &Table, owner: &str) -> Table {
    let mut table = table.clone();
    let motes: Vec<String> = (0..20).map(|mote| format!("Mote{mote}")).collect();
    table.run(&format!(
        "add {owner} '{}' weight=0 bulk=0 slots=0 'value=0 gp' tags=treasure --loose",
        motes.join(", ")
    ));
    table
}

fn things(state: &State) -> Vec<&Item> {
    let all = state
        .party
        .carriers
        .iter()
        .flat_map(|carrier| carrier.all_items());
    all.filter(|item| item.name.starts_with("Thing")).collect()
}

fn is_container(item: &Item) -> bool {
    item.figures.contains_key("holds_weight")
}

fn owner(state: &State, thing: Id) -> usize {
    state
        .party
        .carriers
        .iter()
        .position(|carrier| carrier.item(thing).is_some())
        .unwrap()
}

/// The container or carrier that a thing is directly in.
fn place(state: &State, thing: Id) -> Id {
    let carrier = &state.party.carriers[owner(state, thing)];
    carrier
        .container_of(thing)
        .map_or(carrier.id, |container| container.id)
}

/// `None` if the command is refused, as a container going inside itself is.
fn moved(state: &State, thing: Id, to: Id) -> Option<State> {
    if place(state, thing) == to {
        return Some(state.clone());
    }
    let command = Command::Move {
        path: thing.into(),
        to: to.into(),
        count: Count::default(),
        loose: true,
        packed: false,
        loot: false,
    };
    Some(apply(state, &[command], true).ok()?.state)
}

#[derive(Clone, Copy, PartialEq)]
enum Dropping {
    Allowed,
    Barred,
}

/// Every way to put each thing that is not worn on one of `carriers` or in any container, or
/// perhaps on the ground. None breaks a hard limit, or makes a broken one worse.
fn arrangements(start: &State, carriers: &[usize], dropping: Dropping) -> Vec<State> {
    let mut places: Vec<Id> = carriers
        .iter()
        .map(|&carrier| start.party.carriers[carrier].id)
        .collect();
    let mut unpacked = start.clone();
    for thing in things(start) {
        if is_container(thing) {
            places.push(thing.id);
        }
        let hands = start.party.carriers[owner(start, thing.id)].id;
        unpacked = moved(&unpacked, thing.id, hands).unwrap();
    }
    let mut states = vec![unpacked];
    for thing in things(start) {
        let mut next = Vec::new();
        for state in &states {
            if thing.equipped {
                next.push(state.clone());
            } else {
                next.extend(places.iter().filter_map(|&to| moved(state, thing.id, to)));
            }
            if dropping == Dropping::Allowed {
                let drop = Command::Drop {
                    path: Some(thing.id.into()),
                    count: Count::default(),
                    packs: false,
                };
                next.push(apply(state, &[drop], true).unwrap().state);
            }
        }
        states = next;
    }
    states.retain(|state| is_within_limits(start, state));
    states
}

fn is_within_limits(before: &State, after: &State) -> bool {
    after
        .sheets
        .iter()
        .flat_map(|sheet| &sheet.breaches)
        .all(|breach| {
            let mut earlier = before.sheets.iter().flat_map(|sheet| &sheet.breaches);
            earlier.any(|was| was.key == breach.key && !breach.is_worse_than(was))
        })
}

/// Whether each thing that `must_stay` is still carried by whoever had it.
fn leaves(before: &State, after: &State, must_stay: impl Fn(&Item) -> bool) -> bool {
    things(before)
        .into_iter()
        .filter(|thing| must_stay(thing))
        .all(|thing| {
            let carrier = &after.party.carriers[owner(before, thing.id)];
            carrier.item(thing.id).is_some() && !carrier.is_dropped(thing.id)
        })
}

fn is_kept(item: &Item) -> bool {
    item.tags.iter().any(|tag| tag == "keep")
}

fn is_unvalued(item: &Item) -> bool {
    !item.figures.contains_key("value")
}

/// What a plan's commands make of the party, and what the plan said.
struct Planned {
    after: State,
    moves: usize,
    is_best: bool,
    said: String,
}

fn try_plan(table: &Table, line: &str) -> Planned {
    let plan = planned(table, line);
    Planned {
        after: apply(&table.state, &plan.commands, false).unwrap().state,
        moves: plan.commands.len(),
        is_best: plan.is_best,
        said: wording(&plan),
    }
}

const HOARD: usize = 0;
const FIRST: usize = 1;

/// The worth left in the hoard, unless this is no haul that a plan may make.
fn left_by_haul(start: &State, end: &State) -> Option<Num> {
    let is_allowed = leaves(start, end, |item| {
        is_kept(item) || (is_unvalued(item) && !is_container(item))
    });
    if is_allowed && end.pace() >= start.pace() {
        Some(end.sheets[HOARD].worth)
    } else {
        None
    }
}

fn check_haul(case: &Case) {
    let table = case.table("Hoard");
    let start = &table.state;
    let everyone: Vec<usize> = (0..start.sheets.len()).collect();
    let by_hand = arrangements(start, &everyone, Dropping::Barred);
    let least_left = by_hand.iter().filter_map(|end| left_by_haul(start, end));
    let least_left = least_left.min().unwrap();

    let full = try_plan(&table, "haul Hoard");
    let left = left_by_haul(start, &full.after);
    assert!(full.is_best, "{}", full.said);
    assert_eq!(left, Some(least_left), "{}", full.said);

    let large = try_plan(&padded(&table, "Hoard"), "haul Hoard");
    let left = left_by_haul(start, &large.after);
    assert!(left.is_some(), "{}", large.said);
    if large.is_best {
        assert_eq!(left, Some(least_left), "{}", large.said);
    }
}

fn is_faster(start: &State, end: &State) -> bool {
    end.sheets[FIRST].pace() > start.sheets[FIRST].pace()
}

/// The worth still carried, unless this is no lightening that a plan may make.
fn kept_by_lightening(start: &State, end: &State) -> Option<Num> {
    let is_allowed = leaves(start, end, |item| is_kept(item) || is_unvalued(item));
    if is_allowed && is_faster(start, end) {
        Some(end.sheets[FIRST].worth)
    } else {
        None
    }
}

fn check_lighten(case: &Case) {
    let table = case.table("C0");
    let start = &table.state;
    let by_hand = arrangements(start, &[FIRST], Dropping::Allowed);
    let most_kept = by_hand
        .iter()
        .filter_map(|end| kept_by_lightening(start, end))
        .max();
    let dropping_helps = by_hand
        .iter()
        .any(|end| is_faster(start, end) && leaves(start, end, is_kept));

    let full = try_plan(&table, "lighten C0");
    let said = &full.said;
    assert!(full.is_best, "{said}");
    assert_eq!(kept_by_lightening(start, &full.after), most_kept, "{said}");
    assert_eq!(said.contains("does not help"), !dropping_helps, "{said}");

    let large = try_plan(&padded(&table, "C0"), "lighten C0");
    let kept = kept_by_lightening(start, &large.after);
    assert_eq!(kept.is_some(), most_kept.is_some(), "{}", large.said);
    if large.is_best {
        assert_eq!(kept, most_kept, "{}", large.said);
    }
}

fn moves_between(start: &State, end: &State) -> usize {
    things(start)
        .iter()
        .filter(|thing| place(end, thing.id) != place(start, thing.id))
        .count()
}

fn check_balance(case: &Case) {
    let table = case.table("C0");
    let start = &table.state;
    let walkers: Vec<usize> = start.walkers().collect();
    let best = arrangements(start, &walkers, Dropping::Barred)
        .iter()
        .filter(|end| leaves(start, end, is_kept))
        .map(|end| (end.pace(), Reverse(moves_between(start, end))))
        .max();

    let full = try_plan(&table, "balance");
    let said = &full.said;
    assert!(full.is_best, "{said}");
    assert!(leaves(start, &full.after, is_kept), "{said}");
    assert_eq!(
        Some((full.after.pace(), Reverse(full.moves))),
        best,
        "{said}"
    );

    let large = try_plan(&padded(&table, "C0"), "balance");
    assert!(large.after.pace() >= start.pace(), "{}", large.said);
    assert!(leaves(start, &large.after, is_kept), "{}", large.said);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_haul_by_hand_beats_the_best(case in case()) {
        check_haul(&case);
    }

    #[test]
    fn no_lightening_by_hand_beats_the_best(case in case()) {
        check_lighten(&case);
    }

    #[test]
    fn no_balancing_by_hand_beats_the_best(case in case()) {
        check_balance(&case);
    }
}
