//! Charges, counters, magic gear, new peoples and the fallen, through the real binary.

use crate::support::{Shell, assert_has};

#[test]
fn armour_class_follows_the_gear_until_it_is_typed() {
    let lines = [
        "new Hild human class=cleric level=7",
        "add Hild 'plate mail, shield'",
    ];
    let shell = Shell::new("", &lines);
    assert_has(&shell.ok("why Hild ac"), "Plate mail");
    assert_has(&shell.ok("unequip Hild/Shield"), "AC");
    assert_eq!(shell.sheet("Hild")["values"]["ac"], 3);
    shell.all(&["set Hild ac=0", "unequip Hild/Plate"]);
    assert_eq!(shell.sheet("Hild")["values"]["ac"], 0);
}

#[test]
fn an_unknown_class_is_named_and_nothing_changes() {
    let shell = Shell::new("", &["new Ada human"]);
    assert_has(&shell.refused("set Ada class=figther"), "`fighter`");
    shell.ok("set Ada class=witch level=3 --force");
    assert!(shell.sheet("Ada")["values"]["thac0"].is_null());
}

#[test]
fn a_wand_spends_its_charges_and_stays() {
    let shell = Shell::new("", &[]);
    let wand = r#"(name: "wand of web (2 charges)", custom: true)"#;
    shell.write(
        "old.ron",
        format!(r#"(version: 1, name: "Old", kind: "human", items: [{wand}])"#),
    );
    shell.all(&["use Old/wand", "use Old/wand"]);
    assert_has(&shell.refused("use Old/wand"), "charge");
    let wand = &shell.sheet("Old")["items"][0];
    assert_eq!([&wand["charges"], &wand["count"]], [0, 1]);
}

#[test]
fn each_counter_refills_at_its_own_time() {
    let shell = Shell::new("--rules 5e", &["new Ada human max_hp=20"]);
    for (name, per) in [("Ki", "short"), ("Spells 1", "long"), ("Luck", "day")] {
        shell.ok(&format!("counter Ada '{name}' 1 --per {per}"));
        shell.ok(&format!("use 'Ada/{name}'"));
    }
    assert_has(&shell.refused("use Ada/Ki"), "Ki");
    let left = || {
        let sheet = shell.sheet("Ada");
        [0, 1, 2].map(|at| sheet["counters"][at]["left"].as_u64().unwrap())
    };
    shell.ok("pass until dawn");
    assert_eq!(left(), [0, 0, 1]);
    shell.all(&["damage Ada 5", "rest --short"]);
    assert_eq!(left(), [1, 0, 1]);
    shell.ok("rest");
    assert_eq!(left(), [1, 1, 1]);
    assert_has(&shell.ok("show Ada"), "20/20");
}

#[test]
fn temporary_hit_points_go_first_and_a_roll_is_logged() {
    let shell = Shell::new("--rules 5e", &["new Ada human max_hp=20"]);
    shell.all(&["heal Ada 4 --temp", "damage Ada 5"]);
    assert_has(&shell.ok("show Ada"), "19/20");
    assert_has(&shell.ok("damage Ada 2d1+3"), "14");
    assert_has(&shell.ok("log"), "2d1+3");
}

#[test]
fn gear_works_only_while_attuned_and_three_things_can_be() {
    let gear = "add Pim 'gauntlets of ogre power, ring of protection, cloak of protection, amulet of health'";
    let shell = Shell::new(
        "--rules 5e",
        &["new Pim human class=rogue level=1 str=8", gear],
    );
    assert_eq!(shell.sheet("Pim")["values"]["capacity"], 120);
    for item in ["Gauntlets", "Ring", "Cloak"] {
        shell.ok(&format!("set Pim/{item} attuned=true"));
    }
    let values = &shell.sheet("Pim")["values"];
    assert_eq!([&values["capacity"], &values["ac"]], [285, 12]);
    assert_has(&shell.refused("set Pim/Amulet attuned=true"), "attuned");
}

#[test]
fn a_gm_writes_an_effect_on_any_item() {
    let shell = Shell::new("--rules bx", &["new Ada human class=fighter level=1"]);
    shell.all(&["add Ada Charm weight=0 'effect=saves +2'"]);
    assert_eq!(shell.sheet("Ada")["values"]["save_death"], 10);
    assert_has(&shell.refused("set Ada/Charm 'effect=svaes +2'"), "svaes");
}

#[test]
fn a_kind_is_made_on_the_spot() {
    let goliath = "new Kav goliath like=human str=16 move=35 powerful_build=true";
    let shell = Shell::new("--rules 5e", &[goliath]);
    let kav = shell.sheet("Kav");
    assert_eq!([&kav["values"]["capacity"], &kav["speed"]], [480, 35]);
    assert_has(&shell.refused("new Nix kenku"), "like");
}

#[test]
fn the_fallen_stop_the_party_until_they_are_carried_and_the_dead_take_no_share() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human str=16",
            "new Bors human str=16",
            "new Hild halfling max_hp=8",
            "new Hoard stash",
            "add Hoard '100 gp'",
            "damage Hild 9",
        ],
    );
    assert_eq!(shell.sheet("Hild")["state"], "down");
    assert_eq!(shell.json("show")["speed"], 0);
    shell.ok("mount Hild Ada Bors");
    assert_eq!(shell.json("show")["speed"], 12);
    let borne = |who: &str| shell.sheet(who)["values"]["weight"].as_f64().unwrap();
    assert!(borne("Ada") > 0.0 && borne("Ada") == borne("Bors"));

    shell.all(&["damage Hild 10", "share Hoard"]);
    assert_eq!(shell.sheet("Hild")["state"], "dead");
    assert_eq!(
        [shell.count("Ada", "gp"), shell.count("Hild", "gp")],
        [50, 0]
    );
    shell.ok("heal Hild 12");
    assert_eq!(shell.sheet("Hild")["state"], "up");
}

#[test]
fn no_plan_gives_anything_to_the_fallen() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "new Hild human max_hp=8",
            "add Hild backpack",
            "damage Hild 8",
            "new Hoard stash",
            "add Hoard '9000 gp'",
        ],
    );
    shell.ok("haul Hoard --apply");
    assert_eq!(shell.count("Hild", "gp"), 0);
    assert!(shell.count("Ada", "gp") > 0);
}

#[test]
fn a_new_name_keeps_the_plus_and_the_charges_of_the_old() {
    let lines = [
        "new Ada human class=fighter level=3",
        "add Ada 'battle axe +1, wand of fire 7 charges'",
        "set Ada/battle name=Grudge",
        "set Ada/wand name=Sparky",
    ];
    let shell = Shell::new("", &lines);
    assert_eq!(shell.sheet("Ada")["attacks"][0]["damage"], "1d8+1");
    assert_has(&shell.ok("use Ada/Sparky"), "6 left");
}

#[test]
fn a_plus_is_a_bonus_where_less_is_better() {
    let lines = ["new Ada human class=fighter level=1", "add Ada hat"];
    let shell = Shell::new("", &lines);
    shell.all(&["set Ada/hat 'effect=ac +1, thac0 +2'", "equip Ada/hat"]);
    let values = &shell.sheet("Ada")["values"];
    assert_eq!([&values["ac"], &values["thac0"]], [9, 18]);
    shell.ok("set Ada/hat 'effect=ac 4'");
    assert_eq!(shell.sheet("Ada")["values"]["ac"], 4);
}

#[test]
fn a_wand_whose_charges_were_never_given_is_not_used_up() {
    let shell = Shell::new("", &["new Ada human", "add Ada 'wand of fear'"]);
    assert_has(&shell.refused("use Ada/wand"), "`charges`");
}

#[test]
fn ammunition_is_counted_under_its_own_name() {
    let lines = [
        "new Ada human class=fighter level=1",
        "add Ada 'long bow, 2 arrows +1, 5 arrows'",
    ];
    assert_has(
        &Shell::new("", &lines).ok("show Ada"),
        "5 × Arrow, and 2 more",
    );
}

#[test]
fn a_kind_made_on_the_spot_keeps_its_name_and_serves_again() {
    let lines = ["new Wolf direwolf like=mule", "new Fang direwolf"];
    assert_has(&Shell::new("", &lines).ok("show Fang"), "Fang · direwolf");
}
