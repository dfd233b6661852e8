//! Eight players at once, with connections cut and the host killed. `PACKMULE_STRESS` says how many
//! commands they give.

use std::io::Write;
use std::net::TcpStream;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{scope, sleep};
use std::time::Duration;

use crate::support::Shell;
use crate::support::hosting::{Hosted, Seat, exchange};

const PLAYERS: usize = 8;
const COINS_EACH: usize = 20_000;

/// Sends a request until it is answered, and now and then hangs up on the first try.
fn insist(seat: &Seat, request: &[u8], luck: &mut fastrand::Rng) {
    if luck.u8(..4) == 0
        && let Ok(mut stream) = TcpStream::connect(seat.address())
    {
        let whole_or_part = luck.usize(request.len() - 1..=request.len());
        stream.write_all(&request[..whole_or_part]).ok();
        sleep(Duration::from_micros(luck.u64(..2_000)));
    }
    for _ in 0..12_000 {
        match exchange(seat.address(), request) {
            Some(reply) if reply.status == 200 => return,
            Some(reply) => assert_eq!(reply.status, 429, "{}", reply.body),
            None => {}
        }
        sleep(Duration::from_millis(5));
    }
    panic!("no answer came");
}

#[test]
fn each_command_is_applied_once_whatever_is_cut_or_killed() {
    let commands = std::env::var("PACKMULE_STRESS").map_or(160, |count| count.parse().unwrap());
    let each = commands / PLAYERS;
    let gm = Shell::new("--rules 5e", &["new '8 heroes' human", "new Pot stash"]);
    let names: Vec<String> = (1..=PLAYERS)
        .map(|number| format!("Hero {number}"))
        .collect();
    gm.ok(&format!(
        "add '{}' '{COINS_EACH} cp' --loose --force",
        names.join(",")
    ));
    let mut table = Hosted::new(gm);
    let seats: Vec<Seat> = names
        .iter()
        .map(|name| table.invite(&format!("'{name}'")))
        .collect();

    let answered = AtomicUsize::new(0);
    let mut kills = 0;
    scope(|scope| {
        let play = |player: usize| {
            let (answered, name, seat) = (&answered, &names[player], &seats[player]);
            scope.spawn(move || {
                let mut luck = fastrand::Rng::with_seed(player as u64);
                for turn in 0..each {
                    // It changes two files, and only a count of payments can give these sums.
                    let line = format!("pay '{name}' '1 cp' --to Pot");
                    insist(
                        seat,
                        &seat.change_by_line(&turn.to_string(), &line),
                        &mut luck,
                    );
                    answered.fetch_add(1, Ordering::Relaxed);
                }
            })
        };
        let players: Vec<_> = (0..PLAYERS).map(play).collect();
        while !players.iter().all(|player| player.is_finished()) {
            sleep(Duration::from_millis(1));
            if answered.load(Ordering::Relaxed) > (kills + 1) * 50 {
                table.kill();
                table.restart();
                kills += 1;
            }
        }
    });
    println!("{} commands, and {kills} kills of the host", each * PLAYERS);
    assert!(kills > 0);
    assert_eq!(table.gm.count("Pot", "cp") as usize, each * PLAYERS);
    for name in &names {
        assert_eq!(table.gm.count(name, "cp") as usize, COINS_EACH - each);
    }
    table.gm.ok("check");
}
