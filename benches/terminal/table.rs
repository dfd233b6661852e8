//! The GM's app as a host on loopback, with eight players' apps joined to it.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::parties::{self, Shape};
use crate::subject::{Running, Subject};
use crate::{idle_time, median, target};

const PLAYERS: usize = 8;
const EDITS: usize = 100;
/// Long enough for everyone to have finished with the last change.
const PAUSE: Duration = Duration::from_millis(30);

pub fn print(packmule: &Path, home: &Path) {
    let shape = Shape {
        carriers: PLAYERS,
        rows: 50,
        changes: 0,
    };
    let app = |name: &str, arguments: Vec<String>| Subject {
        program: packmule.into(),
        arguments,
        folder: home.join(name),
    };
    let mut alone = Subject {
        folder: parties::make(&home.join("alone"), &shape),
        ..app("alone", Vec::new())
    }
    .run();
    let folder = parties::make(&home.join("hosted"), &shape);
    std::fs::write(folder.join(".config"), r#"(listen: "127.0.0.1:0")"#).unwrap();
    let mut gm = app("hosted", Vec::new()).run();
    gm.send_and_settle("I");
    gm.send_and_settle("\x1b");
    let join = |number: usize| {
        let name = format!("player-{number}");
        std::fs::create_dir(home.join(&name)).unwrap();
        let mut player = app(
            &name,
            vec!["--party".into(), link(packmule, &folder, number)],
        )
        .run();
        player.send_and_settle("");
        player
    };
    let mut players: Vec<Running> = (0..PLAYERS).map(join).collect();

    let mut times: [Vec<Duration>; 6] = Default::default();
    let [local_key, linked_key, local_edit, to_self, to_gm, to_all] = &mut times;
    for sample in 0..EDITS {
        let edit = b"+-"[sample % 2];
        for key in *b"jk" {
            std::thread::sleep(PAUSE);
            players.iter_mut().chain([&mut gm]).for_each(Running::drain);
            local_key.push(alone.press(key));
            std::thread::sleep(PAUSE);
            linked_key.push(players[0].press(key));
        }
        std::thread::sleep(PAUSE);
        local_edit.push(alone.press(edit));
        std::thread::sleep(PAUSE);
        let began = Instant::now();
        to_self.push(players[0].press(edit));
        to_gm.push(gm.next_change() - began);
        let others = players[1..].iter_mut().map(Running::next_change);
        to_all.push(others.max().unwrap() - began);
    }

    let [local_key, linked_key, local_edit, to_self, to_gm, to_all] = times.map(median);
    println!("\n| With {PLAYERS} players | Result | With no table | Ratio | Target |");
    println!("|---|--:|--:|--:|---|");
    for (name, time, against, most) in [
        ("a player moves the cursor", linked_key, local_key, 1.2),
        ("their edit, to their own screen", to_self, local_edit, 3.0),
        ("to the GM's screen", to_gm, local_edit, 3.0),
        ("to the last other player's", to_all, local_edit, 3.0),
    ] {
        let ratio = time / against;
        println!(
            "| {name} | {time:.2} ms | {against:.2} | {ratio:.2}× | {} |",
            target(ratio, most)
        );
    }
    let share = gm.idle(idle_time()).share_of_core * 100.0;
    println!("\nThe idle host, with the GM's app: {share:.3}% of a core (target: under 0.5%).");
}

fn link(packmule: &Path, folder: &Path, number: usize) -> String {
    let mut invite = Command::new(packmule);
    invite
        .args(["invite", &format!("Hero {number}"), "--json", "--party"])
        .arg(folder);
    invite
        .env("HOME", folder.join(".home"))
        .env_remove("XDG_DATA_HOME");
    let answer: serde_json::Value =
        serde_json::from_slice(&invite.output().unwrap().stdout).unwrap();
    answer["link"].as_str().unwrap().to_string()
}
