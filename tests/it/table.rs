//! The live table: the real binary as host and as players.

use std::io::{Read, Write};
use std::net::TcpStream;

use packmule::campaign::Change;
use packmule::command::{Command, Count, Delivery, Mode, Recipient};
use packmule::model::{Carrier, Id, Item};
use packmule::parse::Target;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::hosting::{Hosted, exchange, read_until};
use crate::support::{Shell, assert_has, seeded};

fn table() -> Hosted {
    Hosted::new(Shell::new(
        "--name Stair",
        &[
            "new Ada human max_hp=9 level=1",
            "new Bo human max_hp=9",
            "new Bess mule",
            "new Cart cart",
            "new Vault stash",
            "new Rufus shop",
            "new Orc foe max_hp=9",
            "add Ada,Bo,Bess,Vault,Rufus,Orc 'backpack, 3 torches, dagger, 20 gp' --force",
            "pay Ada 5 --to Vault/Ada",
            "pay Bo 5 --to Vault/Bo",
            "fight",
        ],
    ))
}

/// Each command of the table, with a line that a player may give and one that they may not.
const RIGHTS: &[(&str, &str, &str)] = &[
    ("new", "", "new Cy human"),
    ("set", "set Ada str=12", "set Bo str=12"),
    ("add", "add Bess rope", "add Bo rope"),
    ("move", "move Vault/dagger Bo", "move Bo/torch Ada"),
    ("use", "use Ada/torch", "use Rufus/torch"),
    ("adjust", "adjust Ada/torch 1", "adjust Vault/Bo/gp -1"),
    ("remove", "remove Bess/rope", "remove Bess --with-contents"),
    ("unequip", "unequip Ada/dagger", "unequip Bo/backpack"),
    ("equip", "equip Ada/dagger", "equip Orc/torch"),
    ("drop", "drop Ada --packs", "drop --packs"),
    ("pickup", "pickup Ada --packs", "pickup Bo --packs"),
    ("leave", "", "leave Hall"),
    ("mount", "mount Ada Bess", "mount Bo Bess"),
    ("dismount", "dismount Ada", "dismount Bo"),
    ("hitch", "", "hitch Bess Cart"),
    ("unhitch", "", "unhitch Bess"),
    ("travel", "", "travel 1 day"),
    ("payroll", "", "payroll"),
    ("damage", "damage Ada 1d4", "damage Orc 1"),
    ("heal", "heal Ada 1", "heal Ada,Bo 1"),
    ("counter", "counter Ada Luck 2", "counter Bo Luck 2"),
    ("roll", "roll Ada 1d20", "roll Bo 1d20"),
    ("condition", "condition Ada glum", "condition Orc glum"),
    ("prepare", "prepare Ada bless", "prepare Bo bless"),
    ("level", "level Ada", "level Bo"),
    ("wield", "wield Ada", "wield Bo"),
    ("recover", "recover", "recover Bo"),
    ("fight", "", "fight next"),
    ("initiative", "initiative Ada 3", "initiative Bo 3"),
    ("rest", "rest", "rest Bo"),
    ("pay", "pay Vault/Ada 1 --to Bo", "pay Ada,Bo 1"),
    (
        "buy",
        "buy Ada torch --from Rufus",
        "buy Ada torch --from Rufus --paid-by Bo",
    ),
    (
        "sell",
        "sell Ada/dagger --to Rufus",
        "sell Bo/torch --to Ada",
    ),
    ("share", "", "share Vault"),
    ("loot", "loot Ada/torch", "loot Bo/torch"),
    ("unload", "", "unload Vault"),
    ("award", "", "award 100"),
    ("identify", "", "identify Ada/backpack"),
    (
        "timer",
        "timer Bless 6 rounds --on Ada",
        "timer Monsters 2 turns",
    ),
    ("light", "light Ada", "light Bo"),
    ("douse", "douse Ada", "douse Bo"),
    ("pass", "", "pass 1 turn"),
    ("party", "", "party name=Mine"),
    ("remember", "", "remember Ada/backpack"),
    ("rules", "", "rules 5e"),
];

#[test]
fn the_host_holds_every_command_to_the_table_of_rights() {
    let table = table();
    let ada = table.invite("Ada");
    for command in
        <Command as clap::Subcommand>::augment_subcommands(clap::Command::new("")).get_subcommands()
    {
        let name = command.get_name();
        assert!(
            RIGHTS.iter().any(|(known, ..)| *known == name),
            "RIGHTS lacks `{name}`"
        );
    }
    for (_, allowed, forbidden) in RIGHTS {
        let before = table.gm.files();
        let refusal = ada.send(forbidden);
        assert_eq!(
            (refusal.status, &refusal.json()["cause"]),
            (409, &"not_allowed".into()),
            "{forbidden}"
        );
        if !allowed.is_empty() {
            assert_eq!(
                ada.send(&format!("{allowed} --force")).status,
                409,
                "{allowed}"
            );
        }
        assert_eq!(table.gm.files(), before, "{forbidden}");
        if !allowed.is_empty() {
            let done = ada.send(allowed);
            assert_eq!(done.status, 200, "{allowed}: {}", done.body);
        }
    }
    assert_eq!(table.gm.json("show")["clock"], "Day 1 08:00");
}

#[test]
fn commands_that_no_line_gives_are_held_to_the_same_rights() {
    let table = table();
    let ada = table.invite("Ada");
    let path = |text: &str| Target::Path(text.to_string());
    let import = |to, item: Item| Command::Import {
        source: "a file".into(),
        deliveries: vec![Delivery {
            placed: vec![(None, item)],
            ..Delivery::to(to)
        }],
        notes: Vec::new(),
    };
    let state = ada.get("state").json();
    let bos_row: Id =
        serde_json::from_value(state["carriers"][1]["items"][0]["id"].clone()).unwrap();
    let before = table.gm.files();
    for (number, command) in [
        Command::CloseLedger,
        Command::HandOut {
            stash: path("Vault"),
            portions: Vec::new(),
            is_banked: false,
        },
        Command::Receive {
            to: path("Bo"),
            arrivals: vec![Item::new("Rope", 1).into()],
        },
        Command::Pack {
            who: path("Bo"),
            packings: Vec::new(),
        },
        Command::Correct {
            path: bos_row.into(),
            entry: "Rope".into(),
        },
        Command::Purchase {
            item: path("Rufus/torch"),
            count: Count::default(),
            to: path("Bo"),
        },
        Command::Purchase {
            item: path("Bo/torch"),
            count: Count::default(),
            to: path("Ada"),
        },
        import(Recipient::Here(path("Bo")), Item::new("Rope", 1)),
        import(
            Recipient::New(Box::new(Carrier::new("Cy", "human"))),
            Item::new("Rope", 1),
        ),
        import(
            Recipient::Here(path("Ada")),
            Item {
                id: bos_row,
                ..Item::new("Rope", 1)
            },
        ),
    ]
    .into_iter()
    .enumerate()
    {
        let request = ada.change(
            &number.to_string(),
            Change::Commands(vec![command.clone()]),
            Mode::default(),
        );
        assert_eq!(
            exchange(ada.address(), &request).unwrap().status,
            409,
            "{command:?}"
        );
    }
    assert_eq!(table.gm.files(), before);
}

#[test]
fn the_shell_is_the_same_through_a_link_and_uses_the_players_own_files() {
    let table = table();
    let ada = table.invite("Ada");
    for line in [
        "show Ada",
        "why Ada",
        "lighten Ada",
        "fit Ada torch",
        "export Bo",
        "ledger",
        "find torch",
        "use Ada/torch --dry-run",
    ] {
        assert_eq!(ada.ok(line), table.gm.ok(line), "{line}");
    }
    let file = ada.shell.home().join("more.txt");
    std::fs::write(&file, "- rope\n- 2 sacks\n").unwrap();
    ada.ok(&format!("import '{}' --to Ada", file.display()));
    assert_eq!(table.gm.count("Ada", "Sack"), 2);
    ada.ok("add Ada 'mirror, chalk' --loose");
    assert_has(&ada.ok("stow Ada --apply"), "Done.");
    assert_has(&table.gm.ok("log"), "[Ada] Imported");
    for line in [
        "show --gm",
        "check",
        "invite Bo",
        "host --listen 127.0.0.1:0",
        "ledger --close",
        "divide Vault --apply",
    ] {
        assert_has(&ada.refused(line), "Only the GM can");
    }
    // The link was needed only once.
    assert_has(&ada.shell.ok("show --party stair"), "Stair");
}

#[test]
fn a_link_lasts_through_a_restart_and_a_rename_and_ends_when_it_is_revoked() {
    let mut table = table();
    let (ada, bo) = (table.invite("Ada"), table.invite("Bo,Bess"));
    table.gm.ok("set Ada name=Ida");
    ada.ok("show");
    table.kill();
    assert_has(&ada.ok("show Ida"), "Torch");
    assert_has(&ada.refused("use Ida/torch"), "Nobody answers");
    table.restart();
    assert_eq!(table.invite("Ida").link, ada.link);
    ada.ok("use Ida/torch");
    bo.ok("damage Bo 1");
    assert_has(
        &table.gm.refused("host --listen 127.0.0.1:0"),
        "open already",
    );
    assert!(
        !format!(
            "{:?}",
            table
                .gm
                .files()
                .values()
                .map(|bytes| String::from_utf8_lossy(bytes))
                .collect::<Vec<_>>()
        )
        .contains(ada.token())
    );

    let (mut stream, _) = ada.listen();
    table.gm.all(&["invite Ida --revoke", "note Unheard"]);
    let mut rest = String::new();
    stream.read_to_string(&mut rest).unwrap();
    assert!(!rest.contains("Unheard"));
    assert_has(&ada.refused("show"), "That link does not work");
    bo.ok("show");
}

#[test]
fn of_two_who_grab_the_last_potion_one_gets_it() {
    let table = table();
    table.gm.ok("add Vault 'potion of healing'");
    let seats = [("Ada", table.invite("Ada")), ("Bo", table.invite("Bo"))];
    let mut statuses = std::thread::scope(|scope| {
        let grabs = seats.each_ref().map(|(who, seat)| {
            scope.spawn(move || seat.send(&format!("move Vault/potion {who}")).status)
        });
        grabs.map(|grab| grab.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409]);
    assert_eq!(
        table.gm.json("find potion")["found"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn a_request_that_is_sent_again_is_applied_once_even_after_a_restart() {
    let mut table = table();
    let ada = table.invite("Ada");
    for (id, line, left) in [
        ("a", "use Ada/torch", 2),
        ("b", "use Ada/torch", 1),
        ("c", "undo", 2),
    ] {
        let request = ada.change_by_line(id, line);
        let first = exchange(ada.address(), &request).unwrap().json();
        assert_eq!(
            exchange(ada.address(), &request).unwrap().json()["said"],
            first["said"]
        );
        table.kill();
        table.restart();
        assert_eq!(
            exchange(ada.address(), &request).unwrap().json()["said"],
            first["said"]
        );
        assert_eq!(table.gm.count("Ada", "Torch"), left);
    }
}

#[test]
fn a_player_undoes_their_own_change_past_others_or_is_told_who_is_in_the_way() {
    let table = table();
    let (ada, bo) = (table.invite("Ada"), table.invite("Bo"));
    ada.ok("use Ada/torch");
    table.gm.all(&["damage Ada 3", "add Ada 'rope, 2 torches'"]);
    bo.ok("pay Bo 2 --to Ada");
    assert_has(&ada.ok("undo"), "Undid “Ada used Torch");
    let has = |name| table.gm.count("Ada", name);
    assert_eq!([has("Torch"), has("Rope"), has("gp")], [5, 1, 17]);
    assert_eq!(table.gm.sheet("Ada")["values"]["hp"], 6);
    assert_eq!(table.gm.json("ledger")["used"], serde_json::json!({}));
    assert_has(&ada.refused("undo"), "nothing of yours");
    ada.ok("redo");
    assert_eq!(has("Torch"), 4);

    ada.ok("move Ada/rope Bo");
    bo.ok("sell Bo/rope --to Rufus");
    assert_has(
        &ada.refused("undo"),
        "Since then, Bo did “Bo sold Rope to Rufus",
    );
    bo.ok("undo");
    ada.ok("undo");
    assert_eq!(
        [
            has("Rope"),
            table.gm.count("Bo", "Rope"),
            table.gm.count("Rufus", "Rope")
        ],
        [1, 0, 0]
    );
    // The GM's undo goes back through the players' as through any other change.
    table.gm.ok("undo");
    assert_eq!(table.gm.count("Bo", "Rope"), 1);
}

#[test]
fn without_a_link_every_path_answers_alike_and_other_sites_get_nothing() {
    let table = table();
    let ada = table.invite("Ada");
    let nearly = format!("/{}x/state", &ada.token()[1..]);
    let ask = |method: &str, path: &str| {
        let request = format!("{method} {path} HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n");
        let reply = exchange(&table.address, request.as_bytes()).unwrap();
        let head: Vec<&str> = reply
            .head
            .lines()
            .filter(|line| !line.starts_with("date"))
            .collect();
        (reply.status, head.join("\n"), reply.body)
    };
    let usual = ask("GET", "/");
    assert!(usual.0 == 404 && !format!("{usual:?}").to_lowercase().contains("packmule"));
    for (method, path) in [
        ("GET", "/state"),
        ("POST", "/x/change"),
        ("GET", &nearly),
        ("OPTIONS", "/../party.ron"),
    ] {
        assert_eq!(ask(method, path), usual, "{path}");
    }

    let good = ada.get("state");
    for guard in [
        "default-src 'none'",
        "referrer-policy: no-referrer",
        "nosniff",
    ] {
        assert_has(&good.head, guard);
    }
    assert!(!good.head.contains("access-control"));
    for foreign in [
        "Origin: http://elsewhere.test\r\n",
        "Origin: null\r\n",
        "Sec-Fetch-Site: cross-site\r\n",
    ] {
        assert_eq!(
            exchange(&table.address, &ada.request("GET", "state", foreign, ""))
                .unwrap()
                .status,
            404
        );
    }
    let as_a_form = ada.request(
        "POST",
        "change",
        "Content-Type: text/plain\r\n",
        r#"{"id":"1","change":"Undo"}"#,
    );
    assert_eq!(exchange(&table.address, &as_a_form).unwrap().status, 415);
}

#[test]
fn the_greedy_and_the_stalled_are_refused_and_the_table_plays_on() {
    let table = table();
    let (ada, bo) = (table.invite("Ada"), table.invite("Bo"));
    let head = format!(
        "POST /{}/change HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\n",
        bo.token()
    );
    let vast = format!("{head}Content-Length: 999999999\r\n\r\n");
    assert_eq!(
        exchange(&table.address, vast.as_bytes()).unwrap().status,
        413
    );
    for nonsense in [
        "",
        "{",
        "[]",
        &"[".repeat(9_000),
        r#"{"id":"","change":"Undo"}"#,
        r#"{"id":"1","change":{"Commands":[]}}"#,
    ] {
        assert_eq!(bo.post("change", nonsense).status, 400);
    }

    let stall = |start: &str| {
        let mut stream = TcpStream::connect(&table.address).unwrap();
        stream.write_all(start.as_bytes()).ok();
        stream
    };
    let half_a_body = format!("{head}Content-Length: 99\r\n\r\n{{");
    let mut stalled: Vec<TcpStream> = (0..100)
        .flat_map(|_| [stall("GET /"), stall(&half_a_body)])
        .collect();
    // The oldest have been closed, long before they would have timed out.
    assert_eq!(stalled[0].read(&mut [0]).unwrap_or(0), 0);
    let is_refused = |_| {
        exchange(bo.address(), &bo.request("GET", "nothing", "", ""))
            .is_some_and(|reply| reply.status == 429)
    };
    assert!((0..20_000).any(is_refused));
    ada.ok("use Ada/torch");
    assert_eq!(table.gm.count("Ada", "Torch"), 2);
}

const GMS_DOINGS: &[&str] = &[
    "add Zyxcave 'qwopal 1 lb 4321 gp'",
    "set Zyxcave secret=qwneedle",
    "set Ada/dagger true_name=Qwsting",
    "set Vault secret=qwtrap",
    "add Vault Idol weight=1 value=2 true_value=4321 secret=qwcurse",
    "add Orc Qwaxe weight=3",
    "set Orc max_hp=7319",
    "damage Orc 2",
    "counter Orc Qwrage 2 --per day",
    "move Ada/torch Zyxcave -n 1",
    "timer Qwdoom 1 turn --on Zyxcave",
    "pass 1 day",
    "undo",
    "redo",
    "new Zyxspy human hidden=true",
    "set Zyxcave name=Zyxden",
    "remove Zyxspy",
];
const PLAYERS_TRIES: &[&str] = &[
    "move Zyxcav/qwopa Ada",
    "move Zyx Ada",
    "use Orc/qw",
    "move Ada/torch Orc/qw",
    "move Vault/Idol Ada",
    "sell Ada/Idol --to Rufus",
    "identify Ada/dagger --dry-run",
    "set Ada/dagger note=mine",
    "use Ada/qws",
    "pay Ada 1 --to Zy",
    "undo",
    "redo",
    "set Ada/Idol weight=x",
];

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn no_byte_sent_to_a_player_holds_a_secret(steps in prop::collection::vec((select(GMS_DOINGS), select(PLAYERS_TRIES)), 16)) {
        let table = table();
        table.gm.ok("new Zyxcave hoard");
        table.gm.replace("bo.ron", "(\n", "// qwcomment\n(\n");
        let ada = table.invite("Ada");
        let (mut stream, mut sent) = ada.listen();
        for (gms, players) in steps {
            table.gm.output(&format!("{gms} --gm"));
            sent += &ada.send(players).body;
            sent += &ada.get("state").body;
        }
        table.gm.ok("note Farewell");
        sent += &(ada.get("log").body + &read_until(&mut stream, "Farewell"));
        let home = table.gm.home().to_string_lossy().to_lowercase();
        let sent = sent.to_lowercase();
        for telltale in ["zyxcave", "zyxden", "zyxspy", "qwopal", "qwneedle", "qwsting", "qwtrap", "qwcurse", "qwaxe", "qwrage", "qwdoom", "qwcomment", ":7319", "7,319", "\"4321", "4,321", &home] {
            prop_assert!(!sent.contains(telltale), "{telltale} was sent");
        }
    }
}
