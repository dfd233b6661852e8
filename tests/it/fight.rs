//! Dice, conditions, counters, spells, hands and the fight, whatever the game. Each game's own
//! figures are in `tests/sheets`.

use std::fs;

use packmule::model::Dice;
use packmule::parse::{read_spells, write_spells};
use serde_json::json;

use crate::support::{Shell, Table, assert_has};

fn fifth(lines: &[&str]) -> Shell {
    Shell::new("--rules 5e", lines)
}

#[test]
fn any_dice_are_rolled_shown_and_logged() {
    let shell = Shell::new("", &[]);
    for (dice, total) in [
        ("3d1+2d1+1", 6),
        ("5d1kh2x100", 200),
        ("3d1kl1", 1),
        ("7d1/2", 3),
        ("1d1-5", -4),
        ("3d1-2d1", 1),
        ("2d1 + 3", 5),
    ] {
        assert_eq!(
            shell.json(&format!("roll {dice}"))["total"],
            total,
            "{dice}"
        );
    }
    assert_has(
        &shell.ok("log"),
        "Rolled 200 (5d1kh2x100: rolled 1, 1, 1, 1, 1).",
    );
    assert_has(&shell.ok("roll d20+2 --rolled 17"), "Rolled 19");
    for unreadable in ["2d", "4d6kh5", "1d0", "12", "d20 --rolled 21"] {
        assert_has(&shell.refused(&format!("roll {unreadable}")), "cannot");
    }
}

#[test]
fn kept_dice_and_advantage_keep_the_right_ones() {
    let mut table = Table::new("5e", &[]);
    for _ in 0..200 {
        let mut roll = |line: &str| table.attempt(line).unwrap().rolled.unwrap();
        let mut rolled = roll("roll 4d6kh3");
        rolled.dice.sort();
        assert_eq!(rolled.total, rolled.dice[1..].iter().sum::<i64>());
        let said = table.run("roll d% --disadvantage");
        let numbers = said
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|n| n.parse().ok());
        let [total, _, _, first, second]: [u32; 5] = Vec::from_iter(numbers).try_into().unwrap();
        assert_eq!(total, first.min(second), "{said}");
    }
    assert_eq!("4d6kh3".parse::<Dice>().unwrap().average(), 12);
}

#[test]
fn a_condition_that_the_game_lacks_is_a_label_and_a_bad_one_changes_nothing() {
    let shell = fifth(&["new Ada human class=fighter level=1 ac=15"]);
    assert_has(
        &shell.ok("condition Ada poisened"),
        "only a label. Did you mean Poisoned?",
    );
    shell.ok("condition Ada Warded 2 --for '2 rounds' --effect 'ac +2, speed x1/2'");
    let ada = shell.sheet("Ada");
    assert_eq!(
        (&ada["values"]["ac"], &ada["speed"]),
        (&json!(17), &json!(15))
    );
    assert_eq!(ada["conditions"][1]["level"], 2);
    assert_eq!(ada["conditions"][1]["seconds_left"], 12);
    assert_has(
        &shell.refused("condition Ada odd --effect 'luck +1'"),
        "no figure `luck`",
    );
    assert_has(&shell.refused("condition Ada exhaustion 7"), "up to 6");
    assert_has(
        &shell.refused("condition Ada prone off"),
        "but has Poisened and Warded 2",
    );
    assert_has(&shell.ok("pass 2 rounds"), "Warded on Ada ran out");
    assert_eq!(shell.sheet("Ada")["values"]["ac"], 15);
}

#[test]
fn a_timer_of_version_2_becomes_its_bearers_condition() {
    let shell = Shell::new("", &["new Ada human class=fighter level=1", "add Ada mace"]);
    let party = r#"(version: 2, rules: "skills-powers", timers: [
        (name: "Bless", on: "Ada", seconds_left: 120), (name: "Check", seconds_left: 600, every: 600)])"#;
    fs::write(shell.folder().join("party.ron"), party).unwrap();
    let timers = shell.json("show")["timers"].clone();
    assert_eq!(
        timers[1],
        json!({"name": "Bless", "on": "Ada", "seconds_left": 120, "every": null})
    );
    assert_eq!(shell.sheet("Ada")["attacks"][0]["hit"], 1);
    shell.all(&["pass 1 round", "undo"]);
    assert_eq!(shell.json("show")["timers"], timers);
    assert_has(&shell.ok("pass 2 rounds"), "Bless on Ada ran out");
    assert_eq!(shell.sheet("Ada")["conditions"], json!([]));
}

#[test]
fn a_players_own_counter_wins_and_the_rules_own_cannot_be_removed() {
    let mut table = Table::new(
        "5e",
        &["new Ada human class=wizard level=1", "use 'Ada/Spells 1'"],
    );
    assert_has(&table.refused("remove 'Ada/Spells 1'"), "The rules give");
    assert_has(&table.run("counter Ada 'spells 1' 5"), "Spells 1: 4 of 5");
    table.run("prepare Ada sleep");
    assert_has(&table.run("use Ada/sleep"), "3 of 5 left");
    table.run("remove 'Ada/Spells 1'");
    assert_eq!(
        table
            .state
            .page(0)
            .counters
            .iter()
            .find(|one| one.name == "Spells 1")
            .unwrap()
            .max,
        2
    );
}

#[test]
fn a_spell_takes_a_slot_of_its_level_or_of_one_that_is_chosen() {
    let mut table = Table::new("5e", &["new Ada human class=wizard level=3"]);
    table.run("prepare Ada '0: light, 1: sleep, 2: hold person, 3: fly'");
    assert_eq!(table.run("use Ada/light"), "Ada cast Light.");
    assert_has(&table.run("use Ada/sleep --slot 2"), "Spells 2: 1 of 2");
    assert_has(&table.refused("use Ada/hold --slot 1"), "too low");
    table.run("use Ada/person");
    assert_has(&table.refused("use Ada/hold"), "no Spells 2 left");
    assert_has(&table.refused("use Ada/fly"), "no slot of level 3");
    table.run("prepare Ada '1: sleep, shield' --only");
    assert_has(&table.refused("use Ada/s"), "could be");
    assert_eq!(table.state.party.carriers[0].spells.len(), 2);
}

#[test]
fn a_list_of_spells_reads_as_people_write_it() {
    for list in [
        "bless, 2 cure; 2: hold",
        "Bless,cure x2,2nd: hold",
        "bless, cure, cure, Level 2: hold,",
        "bless\ncure (2)\n2:hold",
    ] {
        assert_eq!(
            write_spells(&read_spells(list).unwrap()),
            "Bless, 2 Cure, 2: Hold",
            "{list}"
        );
    }
}

#[test]
fn the_choice_of_hands_decides_whether_a_shield_counts() {
    let shell = fifth(&[
        "new Ada human class=fighter level=1 str=16",
        "add Ada 'chain mail, shield +1, longsword, greatsword'",
    ]);
    let ac = || shell.sheet("Ada")["values"]["ac"].clone();
    assert_eq!(ac(), 19);
    assert_has(&shell.ok("wield Ada greatsword"), "AC 19 → 16");
    assert_has(&shell.refused("wield Ada greatsword, shield"), "3 hands");
    shell.ok("wield Ada longsword and shield");
    assert_eq!(ac(), 19);
    shell.all(&[
        "wield Ada longsword",
        "unequip Ada/shield",
        "equip Ada/shield",
    ]);
    assert_eq!(ac(), 19);
}

#[test]
fn what_is_thrown_lies_dropped_and_keeps_its_row() {
    let shell = fifth(&[
        "new Ada human class=fighter level=1",
        "add Ada '2 javelins, mace'",
    ]);
    let labels = || {
        Vec::from_iter(
            shell.sheet("Ada")["attacks"]
                .as_array()
                .unwrap()
                .iter()
                .map(|one| one["label"].clone()),
        )
    };
    let (before, weight) = (
        labels(),
        shell.sheet("Ada")["values"]["true_weight"].clone(),
    );
    shell.all(&["roll Ada javelin", "roll Ada javelin"]);
    assert_eq!(labels(), before);
    assert_has(&shell.refused("roll Ada javelin"), "no Javelin to throw");
    assert_has(&shell.ok("recover Ada"), "2 × Javelin");
    assert_eq!(shell.sheet("Ada")["values"]["true_weight"], weight);
    assert_eq!(labels(), before);
}

#[test]
fn unidentified_gear_counts_as_it_truly_is_only_for_the_gm() {
    let shell = fifth(&[
        "new Ada human class=fighter level=1",
        "add Ada 'mace, shield'",
    ]);
    shell.all(&[
        "set Ada/mace 'true_name=Mace +2'",
        "set Ada/shield 'true_name=Shield +1'",
    ]);
    let figures = |line: &str| {
        let ada = &shell.json(line)["carriers"][0];
        (
            ada["attacks"][0]["hit"].clone(),
            ada["values"]["ac"].clone(),
        )
    };
    assert_eq!(figures("show Ada"), (json!(2), json!(12)));
    assert_eq!(figures("show Ada --gm"), (json!(4), json!(13)));
    assert_eq!(shell.json("roll Ada mace --rolled 10")["total"], 12);
    assert_eq!(shell.json("roll Ada mace --rolled 10 --gm")["total"], 14);
    assert!(!shell.ok("log").contains("Mace +2"));
}

#[test]
fn a_fight_takes_turns_passes_rounds_and_leaves_a_hoard() {
    let shell = fifth(&[
        "new Ada human class=fighter level=1 max_hp=30",
        "add Ada 'shortbow, 20 arrows'",
        "new '3 orcs' foe max_hp=10 ac=13",
    ]);
    shell.all(&[
        "add 'Orc 1,Orc 2' '5 gp'",
        "fight",
        "initiative Ada 40",
        "initiative 'Orc 1' 39",
        "initiative 'Orc 2' 38",
        "initiative 'Orc 3' 37",
    ]);
    shell.all(&[
        "roll Ada shortbow",
        "roll Ada shortbow",
        "condition 'Orc 3' prone --for '1 round'",
    ]);
    shell.ok("damage 'Orc 1,Orc 2,Orc 3' 11 --half 'Orc 3'");
    assert_has(&shell.ok("show --gm"), "5/10");
    assert_has(&shell.ok("fight next"), "Orc 3's turn");
    assert_has(&shell.ok("fight next"), "Round 2.\nProne on Orc 3 ran out");
    assert_eq!(shell.json("show")["clock"], "Day 1 08:00:06");
    assert_has(&shell.ok("new Wolf foe max_hp=5"), "joins the fight");
    shell.all(&["set Wolf hidden=true", "set Ada name=Ida"]);
    let order = shell.json("show")["fight"]["order"].clone();
    assert_eq!(
        (&order[0]["name"], order.as_array().unwrap().len()),
        (&json!("Ida"), 4)
    );
    assert_has(&shell.ok("fight end --recover"), "1 of 2 × Arrow");
    assert_eq!(shell.sheet("Spoils")["coins"]["gp"], 10);
    assert_has(&shell.refused("show 'Orc 1'"), "Orc");
    assert_has(&shell.refused("fight next"), "no fight");
}

#[test]
fn sides_share_an_initiative_and_a_turn() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "new Bo human",
            "new '2 rats' foe hd=1",
            "fight",
        ],
    );
    table.run("initiative Bo 9");
    assert_eq!(
        table.run("initiative 'Rat 1' 2"),
        "Initiative: the foes 2, the party 9."
    );
    assert_eq!(table.run("fight next"), "It is the turn of the party.");
    assert_has(&table.run("fight next"), "Round 2.\nInitiative: the");
}

#[test]
fn the_players_learn_no_figure_of_a_foe_from_a_fight() {
    let shell = fifth(&[
        "new Ada human max_hp=9",
        "new Ogre foe max_hp=587 ac=43 attack_bonus=27",
        "add Ogre club",
        "fight",
    ]);
    let lines = [
        "roll Ogre club --rolled 2",
        "condition Ogre hexed --effect 'ac +37'",
        "condition Ogre concentrating",
        "condition Ogre exhaustion 4",
        "damage Ogre 174",
        "fight next",
        "fight next",
        "show",
        "show --json",
        "log",
    ];
    for line in lines {
        let said = shell.ok(line);
        for secret in ["587", "293", "43", "+27", "+37", "174", "87"] {
            assert!(!said.contains(secret), "{line}: {said}");
        }
    }
    assert_has(&shell.ok("roll d1+76 --secret"), "77");
    assert!(
        shell
            .ok("log")
            .trim_end()
            .ends_with("The GM rolled in secret.")
    );
}

#[test]
fn all_that_a_fight_leaves_on_a_sheet_survives_a_spreadsheet() {
    let shell = fifth(&[
        "new Ada human class=wizard level=3",
        "add Ada 'sling, 5 sling bullets, dagger'",
    ]);
    shell.all(&[
        "prepare Ada '1: sleep'",
        "use Ada/sleep",
        "wield Ada dagger",
        "roll Ada sling",
        "condition Ada odd 2 --for 1h --effect 'ac +1'",
    ]);
    let file = shell.home().join("ada.csv");
    fs::write(&file, shell.ok("export --format csv")).unwrap();
    let other = fifth(&[&format!("import {}", file.display())]);
    for part in ["counters", "spells", "conditions", "in_hand"] {
        assert_eq!(other.sheet("Ada")[part], shell.sheet("Ada")[part]);
    }
}
