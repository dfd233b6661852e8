//! The options of the two core rule sets, and `why`.

use packmule::state::why;

use crate::support::{Table, assert_has};

#[test]
fn expanded_movement_adds_for_stamina_and_balance_and_never_takes_away() {
    let cases = [
        ("str=3 dex=3", 12),
        ("str=17", 13),
        ("str=18/00 dex=16", 16),
        ("str=18 stamina=10 dex=3 balance=23", 17),
        ("move=9 str=19 dex=21", 16),
    ];
    for (stats, speed) in cases {
        assert_eq!(
            Table::new("skills-powers", &[&format!("new Ada human {stats}")]).pace("Ada"),
            format!("None {speed}"),
            "{stats}"
        );
    }
    assert_eq!(
        Table::new(
            "skills-powers expanded_move=off",
            &["new Ada elf str=18 dex=18"]
        )
        .pace("Ada"),
        "None 12"
    );
    assert_eq!(
        Table::new("skills-powers", &["new Ada monster str=18 dex=18"]).pace("Ada"),
        "None 12"
    );
}

#[test]
fn a_monster_has_strength_from_size_and_hit_dice() {
    for (stats, strength) in [
        ("size=L hd=4+1", "18"),
        ("size=s hd=1-1", "8"),
        ("size=T hd=1/2", "3"),
        ("size=G hd=16", "25"),
        ("size=G hd=16 str=9", "9"),
        ("", "10"),
    ] {
        assert_eq!(
            Table::new("skills-powers", &[&format!("new Ogre monster {stats}")])
                .value("Ogre", "str"),
            strength,
            "{stats}"
        );
    }
}

#[test]
fn load_worsens_attack_and_armour_class() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human ac=5 thac0=18",
            "add Ada Ballast weight=0 bulk=0",
        ],
    );
    for (weight, shown) in [
        (58, "AC 5 · THAC0 18"),
        (59, "AC 5 · THAC0 18→19"),
        (77, "AC 5→6 · THAC0 18→20"),
        (97, "AC 5→8 · THAC0 18→22"),
    ] {
        table.run(&format!("set Ada/Ballast weight={weight}"));
        assert_eq!(table.sheet("Ada").details[2..].join(" · "), shown);
    }
}

#[test]
fn magic_armour_counts_only_toward_overloaded() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "add Ada 'plate mail' tags=magic",
            "add Ada Ballast weight=40 bulk=0",
        ],
    );
    for (weight, pace) in [
        (40, "None 12"),
        (41, "Light 8"),
        (60, "Moderate 6"),
        (61, "Overloaded 0"),
    ] {
        table.run(&format!("set Ada/Ballast weight={weight} --force"));
        assert_eq!(table.pace("Ada"), pace);
    }
    table.run("set Ada/Ballast weight=0");
    table.run("unequip Ada/Plate");
    assert_eq!(table.pace("Ada"), "Light 8");
}

#[test]
fn simplified_weights() {
    let cases = [
        (
            "arms",
            "chain mail, helmet, shield, 2 battle axes, dagger, rope",
            "62",
        ),
        ("packs", "backpack, clothing, belt pouch", "0"),
        ("packs", "backpack, 6 torches, rope", "10"),
        ("packs", "backpack, 10 torches", "10"),
        ("packs", "backpack, 11 torches", "15"),
        ("packs", "backpack, 7 rations, blanket, lantern", "30"),
        ("packs", "rope, 4 torches", "20"),
    ];
    for (weights, list, weight) in cases {
        let table = Table::new(
            &format!("skills-powers weights={weights}"),
            &["new Ada human str=18", &format!("add Ada '{list}'")],
        );
        assert_eq!(table.value("Ada", "weight"), weight, "{weights}: {list}");
    }
    assert_eq!(
        Table::new(
            "skills-powers weights=arms",
            &["new Bess mule", "add Bess rope"]
        )
        .value("Bess", "weight"),
        "20"
    );
}

#[test]
fn quarters_and_specific_speeds() {
    let quarters = [(85, 12), (86, 9), (122, 6), (158, 3), (194, 1)];
    let specific = [
        (85, 12),
        (86, 11),
        (97, 11),
        (98, 10),
        (133, 8),
        (134, 7),
        (145, 7),
        (217, 1),
        (220, 1),
    ];
    for (speeds, cases) in [("quarters", &quarters[..]), ("specific", &specific[..])] {
        let mut table = Table::new(
            &format!("skills-powers expanded_move=off speeds={speeds}"),
            &["new Ada human str=17", "add Ada Ballast bulk=0"],
        );
        for (weight, speed) in cases {
            table.run(&format!("set Ada/Ballast weight={weight}.5"));
            assert_eq!(
                table.sheet("Ada").speed.unwrap().floor(),
                *speed,
                "{speeds} at {weight}"
            );
        }
    }
    let mut table = Table::new(
        "skills-powers speeds=specific",
        &["new Ada human", "add Ada Fleeces weight=1 bulk=11"],
    );
    assert_eq!(table.pace("Ada"), "Light 9");
    table.run("set Ada/Fleeces weight=6 bulk=0");
    table.run("set Ada str=3");
    assert_eq!(
        table.pace("Ada"),
        "Light 10",
        "Stamina 3 has a row of its own"
    );
}

#[test]
fn under_specific_speeds_the_penalties_follow_the_speed() {
    let mut table = Table::new(
        "skills-powers expanded_move=off speeds=specific",
        &["new Ada human str=17", "add Ada Ballast bulk=0"],
    );
    let steps = [
        (85, "12 0 0"),
        (145, "7 0 0"),
        (146, "6 -1 0"),
        (169, "5 -1 0"),
        (170, "4 -2 1"),
        (205, "2 -2 1"),
        (206, "1 -4 3"),
    ];
    for (weight, figures) in steps {
        table.run(&format!("set Ada/Ballast weight={weight}"));
        assert_eq!(
            ["speed", "attack", "ac_penalty"]
                .map(|name| table.value("Ada", name))
                .join(" "),
            figures,
            "{weight}"
        );
    }
}

#[test]
fn spares_count_only_when_asked() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "add Ada 'backpack, long sword'",
            "add Ada/Backpack 'long sword'",
        ],
    );
    assert_eq!(table.value("Ada", "bulk"), "0");
    table.run("rules spares=on");
    assert_eq!(table.value("Ada", "bulk"), "3");
    table.run("rules slots");
    assert_eq!(table.value("Ada", "slots"), "1");
}

#[test]
fn rates_follow_speed() {
    let table = Table::new("skills-powers", &["new Ada human move=9"]);
    assert_eq!(
        table.sheet("Ada").rates,
        [
            "90 ft a round",
            "18 miles a day",
            "22.5 on a forced march",
            "90 yd a round outdoors, 180 at a jog, 270 at a run"
        ]
    );
}

#[test]
fn switching_rules_and_back_loses_nothing() {
    let mut table = Table::new(
        "skills-powers weights=packs",
        &[
            "new Ada human stamina=17",
            "add Ada Fleeces weight=90 bulk=17 slots=4",
        ],
    );
    let before = table.state.party.clone();
    assert_has(&table.run("rules slots"), "MV 8 → 12");
    table.run("rules skills-powers");
    assert_eq!(table.state.party, before);
}

#[test]
fn why_walks_from_items_to_speed() {
    let gear = "add Blutar 'chain mail, long sword, backpack, 6 torches, Tapestry 12 lb 14 bulk, Gong 45 lb, Locket, sack'";
    let table = Table::new(
        "skills-powers",
        &["new Blutar human str=17", gear, "drop Blutar/Sack"],
    );
    insta::assert_snapshot!(why(&table.state, 0).join("\n"));
}

#[test]
fn why_under_slots_with_a_rider() {
    let table = Table::new(
        "slots",
        &[
            "new Bess donkey",
            "new Pip halfling",
            "add Pip 'leather armour, 250 gp, 8 rations, rope'",
            "mount Pip Bess",
        ],
    );
    insta::assert_snapshot!(
        [why(&table.state, 1), why(&table.state, 0)]
            .map(|lines| lines.join("\n"))
            .join("\n\n")
    );
}
