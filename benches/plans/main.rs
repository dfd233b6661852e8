//! How long plans take for a large hoard, and how near `haul` comes to a bound that no plan can
//! beat. `docs/performance.md` has the method and the results.

mod bound;
mod stowing;

use std::time::Instant;

use packmule::command::apply;
use packmule::model::{Party, Settings};
use packmule::plan::{Plan, plan};
use packmule::rules::{DEFAULT_RULES, State};
use packmule::service::{Request, parse_line};

const SEEDS: u64 = 8;
const KIT: &str =
    "backpack, belt pouch, sack, dagger, clothing, 3 torches, 4 rations, waterskin, chalk, 20 gp";
const PARTY: [(&str, &str); 8] = [
    ("human str=17", "chain mail, long sword, shield, rope"),
    ("elf str=9", "quarterstaff, spellbook"),
    ("dwarf str=14", "scale mail, helmet, warhammer"),
    ("halfling str=10", "leather armour, sling"),
    ("human str=13", "leather armour, club"),
    (
        "half-elf str=15",
        "studded leather, long bow, quiver with 20 arrows",
    ),
    ("mule", "pack saddle, 2 saddlebags, tent"),
    ("pony", "2 saddlebags"),
];

fn run(state: &State, line: &str) -> State {
    apply(
        state,
        &[parse_line(line)
            .unwrap()
            .request
            .unwrap()
            .command()
            .unwrap()],
        true,
    )
    .unwrap()
    .state
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Hoard {
    /// Gems, jewellery, works of art and trade goods.
    Mixed,
    /// Nothing but large pieces, of ½ to 40 lb, which are the hardest to fit.
    Heavy,
    /// The same pieces, all worth 8 to 12 gp a pound, so that only the fit counts.
    Even,
}

/// Eight carriers, and a hoard of `200 × size` stacks with `100,000 × size` coins.
fn party(seed: u64, size: u64, hoard: Hoard) -> State {
    let settings = Settings {
        rules: DEFAULT_RULES.to_string(),
        ..Settings::default()
    };
    let mut state = State::new(
        Party {
            settings,
            ..Party::default()
        },
        None,
    )
    .unwrap();
    for (index, (kind, gear)) in PARTY.iter().enumerate() {
        let kit = if index < 6 { KIT } else { "7 rations" };
        state = run(
            &run(&state, &format!("new C{index} {kind}")),
            &format!("add C{index} '{gear}, {kit}'"),
        );
    }
    let mut random = seed;
    let mut below = |bound: u64| {
        random = random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (random >> 33) % bound
    };
    let coins = format!(
        "{} pp, {} gp, {} sp, {} cp",
        1_000 * size,
        19_000 * size,
        40_000 * size,
        40_000 * size
    );
    state = run(
        &run(&state, "new Hoard stash"),
        &format!("add Hoard '{coins}'"),
    );
    let treasure = |index| {
        let tenths = 5 + below(400);
        let bulky = (tenths * 10, 10 + 10 * below(tenths / 5 + 5));
        // Hundredths of a pound and of a point of bulk, and gp.
        let ((weight, bulk), value) = match (hoard, below(10)) {
            (Hoard::Mixed, 0..3) => ((2, 1), 10 << below(6)),
            (Hoard::Mixed, 3..5) => ((10 + below(140), 5 + below(20)), 50 + below(750)),
            (Hoard::Mixed, 5..8) => ((bulky.0 / 2, bulky.1 / 2), (10 + below(10)) << below(7)),
            (Hoard::Mixed, _) => (bulky, 5 + below(200)),
            (Hoard::Heavy, _) => (bulky, (10 + below(10)) << below(9)),
            (Hoard::Even, _) => (bulky, tenths * (80 + below(41)) / 100),
        };
        format!(
            "{} Treasure{index} {weight}/100 lb {bulk}/100 bulk {value} gp",
            1 + below(4)
        )
    };
    let treasures: Vec<String> = (4..200 * size).map(treasure).collect();
    treasures.chunks(500).fold(state, |state, part| {
        run(&state, &format!("add Hoard '{}' --loose", part.join(", ")))
    })
}

fn timed(state: &State, line: &str) -> (Plan, f64) {
    let Some(Request::Plan(query)) = parse_line(line).unwrap().request else {
        unreachable!()
    };
    let start = Instant::now();
    let plan = plan(state, &query).unwrap();
    (plan, start.elapsed().as_secs_f64() * 1e3)
}

fn main() {
    stowing::report();
    println!();
    println!(
        "| Hoard | Plan | Median | Slowest | Short of the bound, at worst |\n|---|---|--:|--:|--:|"
    );
    for (size, hoard) in [
        (1, Hoard::Mixed),
        (10, Hoard::Mixed),
        (1, Hoard::Heavy),
        (10, Hoard::Heavy),
        (1, Hoard::Even),
    ] {
        let parties: Vec<State> = (1..=SEEDS).map(|seed| party(seed, size, hoard)).collect();
        let row = |name: &str, mut times: Vec<f64>, gap: String| {
            times.sort_by(f64::total_cmp);
            println!(
                "| {hoard:?}, {} stacks | {name} | {:.0} ms | {:.0} ms | {gap} |",
                200 * size,
                times[times.len() / 2],
                times[times.len() - 1]
            );
        };
        let (hauls, times): (Vec<Plan>, Vec<f64>) = parties
            .iter()
            .map(|state| timed(state, "haul Hoard"))
            .unzip();
        let gap = |(state, haul): (&State, &Plan)| {
            let worth = haul.figures[0].1.as_f64().unwrap();
            1.0 - worth / bound::upper_bound(state, worth)
        };
        row(
            "`haul`",
            times,
            format!(
                "{:.2}%",
                100.0 * parties.iter().zip(&hauls).map(gap).fold(f64::MIN, f64::max)
            ),
        );
        if hoard != Hoard::Mixed {
            continue;
        }
        let with_bags: Vec<State> = parties
            .iter()
            .map(|state| run(state, "add Hoard '2 bag of holding'"))
            .collect();
        let times = with_bags
            .iter()
            .map(|state| timed(state, "haul Hoard").1)
            .collect();
        row("`haul`, with two bags of holding", times, String::new());
        row(
            "`caravan`",
            parties
                .iter()
                .map(|state| timed(state, "caravan Hoard mule --with 'pack saddle'").1)
                .collect(),
            String::new(),
        );
        let laden: Vec<State> = parties
            .iter()
            .zip(hauls)
            .map(|(_, haul)| run(&haul.outcome.unwrap().state, "add C0 '2000 sp' --loose"))
            .collect();
        for line in ["balance", "lighten C0", "stow C0", "fit C6 gp"] {
            row(
                &format!("`{}`", line.split(' ').next().unwrap()),
                laden.iter().map(|state| timed(state, line).1).collect(),
                String::new(),
            );
        }
    }
}
