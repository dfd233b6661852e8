//! How long `provision` takes for 12 people and 4 beasts, and for ten times the days.

use packmule::state::State;

use crate::harness::{empty_party, median, run, timed};

const RUNS: usize = 5;

pub fn report() {
    println!("| `provision` | 30 days | 300 days | Ratio |");
    println!("|---|--:|--:|--:|");
    let on_foot = party();
    print_row("food, on foot", &on_foot, "days");
    print_row("food, on foot, by distance", &on_foot, "miles");
    let mut with_wagon = run(&on_foot, "new Wagon wagon");
    for beast in 0..4 {
        with_wagon = run(&with_wagon, &format!("hitch B{beast} Wagon"));
    }
    print_row("food, with a wagon", &with_wagon, "days");
    let with_fodder = run(&on_foot, "party needs=food,fodder");
    print_row("food and fodder", &with_fodder, "days");
    let thirsty = run(&with_wagon, "party needs=all");
    print_row("all three, with a wagon", &thirsty, "days");
}

fn party() -> State {
    let mut state = empty_party();
    let mut lines = vec![
        "new Bank stash".to_string(),
        "add Bank '9000 gp'".to_string(),
    ];
    for person in 0..12 {
        lines.push(format!("new P{person} human str={}", 12 + person % 6));
        lines.push(format!(
            "add P{person} 'leather armour, spear, wilderness kit, 20 gp'"
        ));
    }
    for beast in 0..4 {
        lines.push(format!("new B{beast} camel"));
        lines.push(format!("add B{beast} 'pack saddle, 2 saddlebags, tent'"));
    }
    for line in lines {
        state = run(&state, &line);
    }
    state
}

fn print_row(label: &str, state: &State, unit: &str) {
    let each_day = if unit == "miles" { 16 } else { 1 };
    let [(short, short_note), (long, long_note)] = [30, 300].map(|days| {
        let line = format!("provision {} {unit} --from Bank", days * each_day);
        let runs: Vec<_> = (0..RUNS).map(|_| timed(state, &line)).collect();
        let times: Vec<f64> = runs.iter().map(|run| run.millis).collect();
        let is_possible = runs[0].plan.outcome.is_some();
        (
            median(&times),
            if is_possible { "" } else { ", impossible" },
        )
    });
    let ratio = long / short;
    println!("| {label} | {short:.0} ms{short_note} | {long:.0} ms{long_note} | {ratio:.1} |");
}
