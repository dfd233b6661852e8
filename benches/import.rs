//! How the cost of an import or an export grows with its rows. `docs/performance.md` has the
//! method and the results.

use std::time::{Duration, Instant};

use packmule::command::apply;
use packmule::exchange::{self, Format};
use packmule::model::{Party, Settings};
use packmule::rules::{DEFAULT_RULES, built_in_ids};
use packmule::service::parse_line;
use packmule::state::State;
use serde_json::json;

const ROWS: usize = 450;
/// A typed list has 1,000 entries at most.
const LIST_ENTRIES: usize = 100;
const RUNS: usize = 3;

struct Case {
    name: &'static str,
    file: &'static str,
    /// Of the carrier that the gear goes to.
    kind: &'static str,
    rows: usize,
    text: fn(usize) -> String,
}

const CASES: [Case; 9] = [
    Case {
        name: "CSV, rows in containers",
        file: "gear.csv",
        kind: "human",
        rows: ROWS,
        text: in_containers,
    },
    Case {
        name: "CSV, put away in one pack",
        file: "gear.csv",
        kind: "human",
        rows: ROWS,
        text: for_one_pack,
    },
    Case {
        name: "CSV, put away in many sacks",
        file: "gear.csv",
        kind: "human",
        rows: ROWS,
        text: for_many_sacks,
    },
    Case {
        name: "CSV, to a stash",
        file: "gear.csv",
        kind: "stash",
        rows: ROWS,
        text: for_many_sacks,
    },
    Case {
        name: "CSV, only containers",
        file: "gear.csv",
        kind: "human",
        rows: ROWS,
        text: only_containers,
    },
    Case {
        name: "CSV, only weapons",
        file: "gear.csv",
        kind: "human",
        rows: ROWS,
        text: only_weapons,
    },
    Case {
        name: "typed list",
        file: "gear.txt",
        kind: "human",
        rows: LIST_ENTRIES,
        text: typed_list,
    },
    Case {
        name: "Foundry actor",
        file: "actor.json",
        kind: "human",
        rows: ROWS,
        text: actor,
    },
    Case {
        name: "CSV, containers not listed",
        file: "gear.csv",
        kind: "human",
        rows: ROWS,
        text: in_new_containers,
    },
];

fn table(header: &str, rows: usize, row: fn(usize) -> String) -> String {
    let mut text = format!("{header}\n");
    for index in 0..rows {
        text += &row(index);
        text.push('\n');
    }
    text
}

fn in_containers(rows: usize) -> String {
    table("item,weight,container", rows, |index| match index % 10 {
        0 => "Sack,,".to_string(),
        _ => format!("Trinket {index},0.5,Sack#{}", index / 10 + 1),
    })
}

fn in_new_containers(rows: usize) -> String {
    table("item,weight,container", rows, |index| {
        format!("Trinket {index},0.5,Crate {}", index / 20)
    })
}

fn for_one_pack(rows: usize) -> String {
    table("item,weight", rows, |index| match index {
        0 => "Backpack,".to_string(),
        _ => format!("Feather {index},0.001"),
    })
}

fn for_many_sacks(rows: usize) -> String {
    table("item,weight,value", rows, |index| match index % 10 {
        0 => "Sack,,".to_string(),
        _ => format!("Idol {index},{}.{:02},{index}", 1 + index % 13, index % 97),
    })
}

fn only_containers(rows: usize) -> String {
    table("item,quantity", rows, |index| {
        format!("{},1", ["Backpack", "Belt pouch", "Sack"][index % 3])
    })
}

fn only_weapons(rows: usize) -> String {
    table("item,notes", rows, |index| format!("Dagger,number {index}"))
}

fn typed_list(entries: usize) -> String {
    table("Equipment", entries, |index| match index % 10 {
        0 => "sack with 3 torches".to_string(),
        _ => format!("Idol no{index} {} lb", 1 + index % 13),
    })
}

fn actor(rows: usize) -> String {
    let mut items = Vec::new();
    for index in 0..rows {
        let is_container = index % 10 == 0;
        let container = if is_container {
            None
        } else {
            Some(format!("id{}", index - index % 10))
        };
        items.push(json!({
            "_id": format!("id{index}"),
            "name": format!("Thing {index}"),
            "type": if is_container { "container" } else { "loot" },
            "system": { "weight": 0.5, "container": container },
        }));
    }
    json!({ "name": "Mira", "type": "character", "system": { "currency": { "gp": 25 } }, "items": items }).to_string()
}

fn party(rules: &str, kind: &str) -> State {
    let settings = Settings {
        rules: rules.to_string(),
        ..Settings::default()
    };
    let state = State::new(
        Party {
            settings,
            ..Party::default()
        },
        None,
    )
    .unwrap();
    let new = parse_line(&format!("new Ada {kind}"))
        .unwrap()
        .request
        .unwrap()
        .command()
        .unwrap();
    apply(&state, &[new], false).unwrap().state
}

fn import(state: &State, file: &str, text: &str) -> State {
    let file = exchange::ImportFile::from_text(file, text);
    let import = exchange::import(state, &file, Default::default(), &Default::default());
    let command = import.unwrap().command.unwrap();
    apply(state, &[command], false).unwrap().state
}

fn fastest<T>(work: impl Fn() -> T) -> Duration {
    let mut fastest = Duration::MAX;
    for _ in 0..RUNS {
        let start = Instant::now();
        std::hint::black_box(work());
        fastest = fastest.min(start.elapsed());
    }
    fastest
}

fn report(name: &str, rows: usize, time: impl Fn(usize) -> Duration) {
    let few = time(rows).as_secs_f64() * 1000.0;
    let many = time(10 * rows).as_secs_f64() * 1000.0;
    println!(
        "| {name} | {rows} | {few:.1} | {many:.1} | {:.1} |",
        many / few
    );
}

/// An argument names the rule set.
fn main() {
    let named = std::env::args().find(|argument| built_in_ids().any(|id| id == argument));
    let rules = named.as_deref().unwrap_or(DEFAULT_RULES);
    println!(
        "| Under {rules} | Rows | ms | ms for ten times the rows | Ratio |\n|---|--:|--:|--:|--:|"
    );
    for case in CASES {
        let state = party(rules, case.kind);
        report(case.name, case.rows, |rows| {
            let text = (case.text)(rows);
            fastest(|| import(&state, case.file, &text))
        });
    }
    for (name, format) in [
        ("export as CSV", Format::Csv),
        ("export as HTML", Format::Html),
    ] {
        report(name, ROWS, |rows| {
            let state = import(&party(rules, "human"), "gear.csv", &in_containers(rows));
            // A state keeps what it has worked out, so each run gets a new one.
            let fresh = || State::new(state.party.clone(), None).unwrap();
            fastest(|| exchange::export(&fresh(), None, format, false).unwrap())
        });
    }
}
