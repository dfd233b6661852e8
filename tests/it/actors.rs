//! What a player may do and know, and what a script is told of a refusal.

use packmule::campaign::{Campaign, Change, Session};
use packmule::command::{Command, Mode, Outcome};
use packmule::model::Player;
use packmule::refusal::{Cause, Refusal};
use packmule::service::parse_line;
use packmule::store::Folder;
use serde_json::Value;

use crate::support::{Shell, assert_has};

fn party() -> Shell {
    Shell::new(
        "",
        &[
            "new Ada human max_hp=9",
            "new Bo human max_hp=9",
            "new Bess mule",
            "new Vault stash",
            "add Vault '100 gp'",
            "divide Vault --bank --apply",
            "add Ada,Bo,Bess 'backpack, 3 torches, dagger, 20 gp' --force",
            "add Vault Idol weight=1 value=5 true_name=Zyx",
            "counter Ada Luck 2 --per long",
            "counter Bo Luck 2 --per long",
        ],
    )
}

fn command(line: &str) -> Command {
    let request = parse_line(line).expect(line).request;
    request.unwrap().command().expect(line)
}

/// Ada's player, at the party's own folder.
struct Seat {
    campaign: Campaign,
    session: Session,
}

impl Seat {
    fn new(shell: &Shell) -> Self {
        let campaign = Campaign::open(Folder::new(shell.folder())).unwrap();
        let player = Player {
            name: "Ada".to_string(),
            id: "ada".to_string(),
            characters: vec![campaign.view(&Session::default()).state.party.carriers[0].id],
        };
        let session = Session::for_player(player, String::new());
        Self { campaign, session }
    }

    fn change(&mut self, change: &Change, mode: Mode) -> Result<Outcome, Refusal> {
        self.campaign.change(&mut self.session, change, mode)
    }

    fn ask(&mut self, line: &str) -> Result<Outcome, Refusal> {
        let mode = parse_line(line).unwrap().mode();
        self.change(&Change::Commands(vec![command(line)]), mode)
    }
}

#[test]
fn a_player_may_do_what_they_could_with_a_pencil() {
    let shell = party();
    let mut ada = Seat::new(&shell);
    for line in [
        "set Ada str=14",
        "add Ada rope",
        "use Ada/torch",
        "use Ada/Luck",
        "damage Ada 2",
        "rest",
        "move Ada/dagger Bo",
        "move Bess/dagger Ada",
        "move Vault/Idol Ada",
        "move Vault/Ada/gp Ada -n 5",
        "pay Ada 1 --to Bo",
        "buy Bo torch --from Ada",
        "drop Ada --packs",
        "timer Bless 6 rounds --on Ada",
    ] {
        ada.ask(line).expect(line);
    }
    assert_eq!(shell.json("show")["clock"], "Day 1 08:00");
    assert_eq!(shell.sheet("Ada")["values"]["hp"], 8);
}

#[test]
fn a_player_is_refused_the_rest_and_nothing_changes() {
    let shell = party();
    let before = shell.files();
    let mut ada = Seat::new(&shell);
    for line in [
        "set Bo str=3",
        "set Ada,Bo str=3",
        "damage Bo 1",
        "use Bo/Luck",
        "add Bo rope",
        "move Bo/dagger Ada",
        "move Vault/Bo/gp Ada",
        "pay Bo 1 --to Ada",
        "buy Ada rope --from Bo",
        "buy Ada mule",
        "remove Bess --with-contents",
        "new Cy human",
        "set Ada/dagger true_name=Sting",
        "add Ada ring secret=cursed",
        "identify Vault/Idol",
        "add Ada rope --force",
        "pass 1 hour",
        "travel 1 day",
        "rest Bo",
        "award 100",
        "rules 5e",
        "drop --packs",
    ] {
        let refusal = ada.ask(line).map(|outcome| outcome.said).expect_err(line);
        assert_eq!(refusal.cause, Cause::NotAllowed, "{line}: {refusal}");
    }
    assert_eq!(shell.files(), before);
}

#[test]
fn a_players_view_and_answers_hold_no_secret() {
    let shell = party();
    let mut ada = Seat::new(&shell);
    let after = ada.ask("move Vault/Idol Ada").unwrap().state;
    for state in [after, ada.campaign.view(&ada.session).state] {
        let carriers = serde_json::to_string(&state.party.carriers).unwrap();
        assert!(carriers.contains("Idol") && !carriers.contains("Zyx"));
    }
    assert_has(&shell.read("ada.ron"), "Zyx");
}

#[test]
fn the_log_says_who_acted_and_a_player_undoes_only_their_own() {
    let shell = party();
    shell.ok("set Ada hp=9");
    assert!(!shell.ok("log").contains("[GM]"));
    let mut ada = Seat::new(&shell);
    assert!(ada.change(&Change::Undo, Mode::default()).is_err());
    ada.ask("damage Ada 2").unwrap();
    shell.ok("damage Bo 3");
    let log = shell.json("log");
    let by: Vec<&Value> = log["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| &one["by"])
        .collect();
    assert_eq!(by[by.len() - 2..], ["Ada", "GM"]);
    assert_has(&shell.ok("log"), "[Ada] Ada");

    ada.change(&Change::Undo, Mode::default()).unwrap();
    assert_eq!(
        (
            &shell.sheet("Ada")["values"]["hp"],
            &shell.sheet("Bo")["values"]["hp"]
        ),
        (&9.into(), &6.into())
    );
    ada.change(&Change::Redo, Mode::default()).unwrap();
    assert_eq!(shell.sheet("Ada")["values"]["hp"], 7);
}

#[test]
fn what_was_prepared_for_an_earlier_party_is_stale() {
    let shell = party();
    let mut ada = Seat::new(&shell);
    let prepared = Change::Prepared {
        commands: vec![command("use Ada/torch")],
        revision: ada.campaign.revision(),
        headline: None,
    };
    shell.ok("damage Bo 1");
    let refusal = ada.change(&prepared, Mode::default()).unwrap_err();
    assert_eq!(refusal.cause, Cause::Stale);
    assert_eq!(shell.count("Ada", "Torch"), 3);
}

#[test]
fn commands_and_carriers_come_back_the_same_from_json() {
    for line in [
        "damage Ada 2d6+1d4+3",
        "adjust Ada/gp -1d4",
        "use Ada/torch -n 5d6/2",
        "award 3d6x100",
        "travel 60 miles --terrain moor --forced",
        "set Ada xp+=400",
        "counter Ada Luck 2 --per day",
    ] {
        let text = serde_json::to_string(&command(line)).unwrap();
        assert_eq!(
            serde_json::from_str::<Command>(&text).unwrap(),
            command(line)
        );
    }
    let shell = Shell::new(
        "--example",
        &["add Pip Shard weight=1/3 bulk=0.0009765625 --force"],
    );
    let campaign = Campaign::open(Folder::new(shell.folder())).unwrap();
    let carriers = campaign.view(&Session::default()).state.party.carriers;
    let text = serde_json::to_string(&carriers).unwrap();
    assert_eq!(serde_json::from_str::<Vec<_>>(&text).ok(), Some(carriers));
}

#[test]
fn under_json_a_refusal_is_json_too() {
    let shell = party();
    for (line, cause, status) in [
        ("show Zed", "not_found", 1),
        ("use Ada/harp", "not_found", 1),
        ("show B", "ambiguous", 1),
        ("add Ada/Backpack Anvil weight=400", "over_limit", 1),
        ("pay Ada 900", "not_enough", 1),
        ("use Ada/torch -n 9", "not_enough", 1),
        ("use Ada/Luck -n 9", "not_enough", 1),
        ("import nowhere.csv", "unreadable", 1),
        ("pass soon", "invalid", 1),
        ("frobnicate", "malformed", 2),
    ] {
        let output = shell.output(&format!("{line} --json"));
        assert_eq!(output.status.code(), Some(status), "{line}");
        let answer: Value = serde_json::from_slice(&output.stdout).expect(line);
        let error = &answer["error"];
        assert_eq!(error["cause"], cause, "{line}");
        assert_eq!(error["overrulable"], cause == "over_limit", "{line}");
        assert_has(
            &String::from_utf8_lossy(&output.stderr),
            error["message"].as_str().unwrap(),
        );
    }
}
