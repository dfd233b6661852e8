//! How long plans take for a large hoard, and how near `haul` comes to a bound that no plan can
//! beat. `docs/performance.md` has the method and the results.

mod bound;
mod commands;
mod harness;
mod hoards;
mod provisioning;
mod stowing;

use packmule::state::State;

use bound::upper_bound;
use harness::{median, run, timed};
use hoards::{Hoard, party};

const SEEDS: u64 = 8;

fn main() {
    // `cargo bench --bench plans provision` runs only that.
    let is_only_provision = std::env::args().any(|word| word == "provision");
    provisioning::report();
    if is_only_provision {
        return;
    }
    println!();
    commands::report();
    println!();
    stowing::report();
    println!();
    println!("| Hoard | Plan | Median | Slowest | Short of the bound, at worst |");
    println!("|---|---|--:|--:|--:|");
    report(Hoard::Mixed, 200);
    report(Hoard::Mixed, 2_000);
    report(Hoard::Heavy, 200);
    report(Hoard::Heavy, 2_000);
    report(Hoard::Even, 200);
}

fn report(hoard: Hoard, stacks: u64) {
    let label = format!("{hoard:?}, {stacks} stacks");
    let parties: Vec<State> = (1..=SEEDS).map(|seed| party(seed, stacks, hoard)).collect();
    let hauled = report_hauls(&label, &parties);
    if hoard != Hoard::Mixed {
        return;
    }
    let with_bags = run_on_each(&parties, "add Hoard '2 bag of holding'");
    report_times(
        &label,
        "`haul`, with two bags of holding",
        &with_bags,
        "haul Hoard",
    );
    report_times(
        &label,
        "`caravan`",
        &parties,
        "caravan Hoard mule --with 'pack saddle'",
    );

    let laden = run_on_each(&hauled, "add C0 '2000 sp' --loose");
    report_times(&label, "`balance`", &laden, "balance");
    report_times(&label, "`lighten`", &laden, "lighten C0");
    report_times(&label, "`stow`", &laden, "stow C0");
    report_times(&label, "`fit`", &laden, "fit C6 gp");
}

/// Returns the parties as the hauls leave them.
fn report_hauls(label: &str, parties: &[State]) -> Vec<State> {
    let mut times = Vec::new();
    let mut worst_shortfall = f64::MIN;
    let mut hauled = Vec::new();
    for state in parties {
        let haul = timed(state, "haul Hoard");
        times.push(haul.millis);
        let (_, value) = &haul.plan.figures[0];
        let worth = value.as_f64().unwrap();
        worst_shortfall = worst_shortfall.max(1.0 - worth / upper_bound(state, worth));
        hauled.push(haul.plan.outcome.unwrap().state);
    }
    let shortfall = format!("{:.2}%", 100.0 * worst_shortfall);
    print_row(label, "`haul`", &times, &shortfall);
    hauled
}

fn report_times(label: &str, plan: &str, parties: &[State], line: &str) {
    let times: Vec<f64> = parties
        .iter()
        .map(|state| timed(state, line).millis)
        .collect();
    print_row(label, plan, &times, "");
}

fn print_row(label: &str, plan: &str, times: &[f64], shortfall: &str) {
    let median = median(times);
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!("| {label} | {plan} | {median:.0} ms | {slowest:.0} ms | {shortfall} |");
}

fn run_on_each(parties: &[State], line: &str) -> Vec<State> {
    parties.iter().map(|state| run(state, line)).collect()
}
