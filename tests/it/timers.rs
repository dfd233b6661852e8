//! Timers, the count of turns, times of day and the journal.

use crate::support::{Player, Shell, Table, assert_has};

#[test]
fn a_timer_speaks_when_it_runs_out_and_follows_its_bearer() {
    let mut table = Table::new("skills-powers", &["new Ada human", "new Bo human"]);
    table.run("timer Bless 16 rounds --on Ada,Bo");
    table.run("timer Wandering '2 turns' --every");
    table.run("set Ada name=Ida");
    table.run("remove Bo");
    table.run("party 'clock=Day 9 08:00'");
    assert_eq!(table.run("pass 1 turn"), "10m passed: Day 9 08:10.");
    let said = table.run("pass 1 turn");
    assert_has(
        &said,
        "Wandering: due now.\nBless on Ida ran out at Day 9 08:16.",
    );
    assert_has(&table.run("pass 7 turns"), "Wandering: due 3 times.");
    let line = packmule::contents::time::time_line(&table.state);
    assert_eq!(line, "Turn 9. Timers: Wandering 10m.");
    table.run("timer wandering off");
    assert_has(&table.refused("timer wandering off"), "No timer");
}

#[test]
fn time_passes_until_a_time_of_day() {
    for (time, clock) in [
        ("until 06:00", "Day 2 06:00"),
        ("dawn", "Day 2 06:00"),
        ("until 8", "Day 2 08:00"),
        ("till 6:30 pm", "Day 1 18:30"),
        ("until noon", "Day 1 12:00"),
        ("midnight", "Day 2 00:00"),
    ] {
        assert_has(&Table::new("bx", &[]).run(&format!("pass {time}")), clock);
    }
    assert_has(
        &Table::new("bx", &[]).refused("pass until 25:00"),
        "not a time of day",
    );
}

#[test]
fn the_time_left_is_set_for_one_light_of_a_stack() {
    let mut table = Table::new("bx", &["new Ada human", "add Ada '3 torches, rope'"]);
    table.run("set Ada/Torch 'time_left=2 turns'");
    assert_has(&table.run("light Ada"), "20m");
    assert_has(&table.run("pass 2 turns"), "went out");
    assert_has(&table.run("light Ada"), "1h");
    assert_has(&table.refused("set Ada/Rope time_left=5m"), "not a light");
}

#[test]
fn the_journal_is_part_of_the_party_and_the_log_folds_idle_time() {
    let shell = Shell::new("", &["new Ada human note=Tall", "note Met the *ferryman*"]);
    shell.all(&["pass 1 turn", "pass 1 turn", "pass 1 turn", "travel 1 day"]);
    assert_has(&shell.ok("log"), "Day 1 08:30  30m passed, in 3 steps.");
    assert_eq!(shell.ok("note Ada"), "Tall\n");
    std::fs::remove_dir_all(shell.folder().join(".packmule")).unwrap();
    assert_eq!(
        shell.ok("journal ferry"),
        "Day 1 08:00  Met the *ferryman*\n"
    );
    assert_has(
        &shell.ok("export --format md"),
        "Travelled 24 miles in 1 day.",
    );
    assert_has(&shell.ok("export --format html"), "ferryman");
}

#[test]
fn timers_and_the_journal_have_keys() {
    let shell = Shell::new("--example", &[]);
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("T")
        .write("bless 16 rounds")
        .press("Down Enter t");
    player.sees("Bless on Blutar 6m  Day 2 14:40 · turn 1");
    player
        .press("T")
        .write("ble")
        .press("Enter")
        .sees("Stopped Bless on Blutar.");
    player
        .press("J")
        .write("A door with no handle")
        .press("Enter J Enter");
    player.sees("Day 2 14:40  A door with no handle");
}
