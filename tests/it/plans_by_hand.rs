//! Plans with containers, against every arrangement that real `move` and `drop` commands can make.

use std::cmp::Reverse;

use packmule::command::{Command, Count, apply};
use packmule::model::{Id, Item, Num};
use packmule::rules::State;
use proptest::prelude::*;
use proptest::sample::select;

use crate::plans::planned;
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

fn piece() -> impl Strategy<Value = Thing> {
    (
        1..45_u32,
        0..4_u32,
        1..6_u32,
        0..40_u32,
        0..7_u32,
        0..3_usize,
    )
        .prop_map(|(weight, bulk, slots, value, sort, within)| {
            let figures = format!("weight={weight} bulk={bulk} slots={slots}");
            let keys = match sort {
                0 => format!("{figures} tags=treasure"),
                1 => format!("{figures} 'value={value} gp' tags=treasure,keep"),
                _ => format!("{figures} 'value={value} gp' tags=treasure"),
            };
            Thing {
                keys,
                is_container: false,
                within,
            }
        })
}

fn case() -> impl Strategy<Value = Case> {
    let container = (select(&CONTAINERS[..]), 0..2_usize).prop_map(|(keys, within)| Thing {
        keys: keys.to_string(),
        is_container: true,
        within,
    });
    let strengths = prop::collection::vec(6..13_u32, 1..=2);
    (
        select(&RULES[..]),
        strengths,
        prop::collection::vec(container, 1..=2),
        prop::collection::vec(piece(), 3),
    )
        .prop_map(|(rules, strengths, containers, pieces)| Case {
            rules,
            strengths,
            things: [containers, pieces].concat(),
        })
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
            if is_inside
                && table
                    .attempt(&format!("add {owner}/Thing{} {add}", thing.within))
                    .is_ok()
            {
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
    };
    Some(apply(state, &[command], true).ok()?.state)
}

/// Every way to put each thing that is not worn on one of `carriers` or in any container, or with
/// `dropping` on the ground. None breaks a hard limit, or makes a broken one worse.
fn arrangements(start: &State, carriers: &[usize], dropping: bool) -> Vec<State> {
    let mut places: Vec<Id> = carriers
        .iter()
        .map(|&carrier| start.party.carriers[carrier].id)
        .collect();
    let mut unpacked = start.clone();
    for thing in things(start) {
        if is_container(thing) {
            places.push(thing.id);
        }
        unpacked = moved(
            &unpacked,
            thing.id,
            start.party.carriers[owner(start, thing.id)].id,
        )
        .unwrap();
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
            if dropping {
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

/// The party after a plan's commands, and whether it said "best".
fn after_plan(table: &Table, line: &str) -> (State, bool, String) {
    let plan = planned(table, line);
    (
        apply(&table.state, &plan.commands, false).unwrap().state,
        plan.is_best,
        packmule::report::plan(&plan).join("\n"),
    )
}

const HOARD: usize = 0;
const FIRST: usize = 1;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_haul_by_hand_beats_the_best(case in case()) {
        let table = case.table("Hoard");
        let start = &table.state;
        let must_stay = |item: &Item| is_kept(item) || (is_unvalued(item) && !is_container(item));
        let is_allowed = |state: &State| state.pace() >= start.pace() && leaves(start, state, must_stay);
        let everyone: Vec<usize> = (0..start.sheets.len()).collect();
        let by_hand = arrangements(start, &everyone, false);
        let least_left = by_hand.iter().filter(|state| is_allowed(state)).map(|state| state.sheets[HOARD].worth).min();

        let (after, is_best, said) = after_plan(&table, "haul Hoard");
        prop_assert!(is_best && is_allowed(&after), "{}", said);
        prop_assert_eq!(Some(after.sheets[HOARD].worth), least_left, "{}", said);

        let (after, is_best, said) = after_plan(&padded(&table, "Hoard"), "haul Hoard");
        prop_assert!(is_allowed(&after), "{}", said);
        prop_assert!(!is_best || Some(after.sheets[HOARD].worth) == least_left, "{}", said);
    }

    #[test]
    fn no_lightening_by_hand_beats_the_best(case in case()) {
        let table = case.table("C0");
        let start = &table.state;
        let is_faster = |state: &State| state.sheets[FIRST].pace() > start.sheets[FIRST].pace();
        let worth_kept = |state: &State| -> Option<Num> {
            let is_allowed = leaves(start, state, |item| is_kept(item) || is_unvalued(item));
            (is_allowed && is_faster(state)).then_some(state.sheets[FIRST].worth)
        };
        let by_hand = arrangements(start, &[FIRST], true);
        let most_kept = by_hand.iter().filter_map(worth_kept).max();

        let (after, is_best, said) = after_plan(&table, "lighten C0");
        prop_assert!(is_best, "{}", said);
        prop_assert_eq!(worth_kept(&after), most_kept, "{}", said);
        let dropping_helps = by_hand.iter().any(|state| is_faster(state) && leaves(start, state, is_kept));
        prop_assert_eq!(said.contains("does not help"), !dropping_helps, "{}", said);

        let (after, is_best, said) = after_plan(&padded(&table, "C0"), "lighten C0");
        prop_assert_eq!(worth_kept(&after).is_some(), most_kept.is_some(), "{}", said);
        prop_assert!(!is_best || worth_kept(&after) == most_kept, "{}", said);
    }

    #[test]
    fn no_balancing_by_hand_beats_the_best(case in case()) {
        let table = case.table("C0");
        let start = &table.state;
        let score = |state: &State| {
            let moves = things(start).iter().filter(|thing| place(state, thing.id) != place(start, thing.id)).count();
            (state.pace(), Reverse(moves))
        };
        let walkers: Vec<usize> = start.walkers().collect();
        let by_hand = arrangements(start, &walkers, false);
        let best = by_hand.iter().filter(|state| leaves(start, state, is_kept)).map(score).max();

        let (after, is_best, said) = after_plan(&table, "balance");
        prop_assert!(is_best && leaves(start, &after, is_kept), "{}", said);
        prop_assert_eq!(Some((after.pace(), Reverse(planned(&table, "balance").commands.len()))), best, "{}", said);

        let (after, _, said) = after_plan(&padded(&table, "C0"), "balance");
        prop_assert!(after.pace() >= start.pace() && leaves(start, &after, is_kept), "{}", said);
    }
}
