//! Every band edge: below it, at it and above it. The figures are written out again here so that
//! a typo in a rule file cannot hide.

use crate::support::{Table, assert_has};

const BANDS: [&str; 6] = ["None", "Light", "Moderate", "Heavy", "Severe", "Overloaded"];

#[rustfmt::skip]
const STRENGTH: [(&str, [u32; 5]); 24] = [
    ("1", [1, 1, 1, 1, 3]), ("2", [1, 2, 3, 4, 6]), ("3", [5, 6, 7, 9, 10]), ("4 5", [10, 13, 16, 19, 25]),
    ("6 7", [20, 29, 38, 46, 55]), ("8 9", [35, 50, 65, 80, 90]), ("10 11", [40, 58, 76, 96, 110]),
    ("12 13", [45, 69, 93, 117, 140]), ("14 15", [55, 85, 115, 145, 170]), ("16", [70, 100, 130, 160, 195]),
    ("17", [85, 121, 157, 193, 220]), ("18", [110, 149, 188, 227, 255]), ("18/01 18/50", [135, 174, 213, 252, 280]),
    ("18/51 18/75", [160, 199, 238, 277, 305]), ("18/76 18/90", [185, 224, 263, 302, 330]),
    ("18/91 18/99", [235, 274, 313, 352, 380]), ("18/00", [335, 374, 413, 452, 480]), ("19", [485, 524, 563, 602, 640]),
    ("20", [535, 574, 613, 652, 700]), ("21", [635, 674, 713, 752, 810]), ("22", [785, 824, 863, 902, 970]),
    ("23", [935, 974, 1013, 1052, 1130]), ("24", [1235, 1274, 1313, 1352, 1440]), ("25", [1535, 1574, 1613, 1652, 1750]),
];

/// Kind, base move, limits in pounds, and what a saddlebag holds.
#[rustfmt::skip]
const BEASTS: [(&str, u32, [u32; 3], u32); 12] = [
    ("dog", 12, [15, 20, 30], 1), ("burro", 12, [150, 225, 300], 3), ("pony", 12, [160, 240, 320], 4),
    ("mule", 12, [250, 375, 500], 4), ("horse", 24, [180, 270, 360], 4), ("light-warhorse", 24, [170, 255, 340], 4),
    ("medium-warhorse", 18, [220, 330, 440], 4), ("heavy-warhorse", 15, [260, 390, 520], 4),
    ("draft-horse", 12, [260, 390, 520], 4), ("ox", 12, [220, 330, 440], 4), ("camel", 21, [330, 500, 660], 10),
    ("elephant", 15, [500, 750, 1000], 20),
];

/// Tries each limit at a pound less, at the limit, at its last fraction, and at a pound more.
fn check_pounds(table: &mut Table, limits: &[u32], paces: &[String]) {
    for &limit in limits {
        for (pounds, fraction) in [
            (limit - 1, ""),
            (limit, ""),
            (limit, ".98"),
            (limit + 1, ""),
        ] {
            let step = limits.iter().filter(|&&limit| pounds > limit).count();
            table.run(&format!(
                "set Ada/Ballast weight={pounds}{fraction} --force"
            ));
            assert_eq!(
                table.pace("Ada"),
                paces[step],
                "{pounds}{fraction} lb against {limits:?}"
            );
            assert_eq!(
                table.sheet("Ada").breaches.len(),
                usize::from(step == limits.len())
            );
        }
    }
}

#[test]
fn weight_bands_for_every_strength() {
    let mut table = Table::new(
        "skills-powers expanded_move=off",
        &["new Ada human", "add Ada Ballast weight=0 bulk=0"],
    );
    let paces: Vec<String> = BANDS
        .iter()
        .zip([12, 8, 6, 4, 1, 0])
        .map(|(band, speed)| format!("{band} {speed}"))
        .collect();
    for (scores, limits) in STRENGTH {
        for score in scores.split(' ') {
            table.run(&format!("set Ada str={score}"));
            check_pounds(&mut table, &limits, &paces);
        }
    }
}

#[test]
fn weight_and_bulk_for_every_beast() {
    let mut table = Table::new(
        "skills-powers",
        &["new Ada mule", "add Ada Ballast weight=0 bulk=0"],
    );
    for (kind, base, limits, bag) in BEASTS {
        table.run(&format!("set Ada kind={kind}"));
        let paces = [
            format!("None {base}"),
            format!("Light {}", base * 2 / 3),
            format!("Heavy {}", base / 3),
            "Overloaded 0".into(),
        ];
        table.run("set Ada/Ballast bulk=0");
        check_pounds(&mut table, &limits, &paces);
        for (bulk, step) in [
            (2 * bag - 1, 0),
            (2 * bag, 0),
            (2 * bag + 1, 1),
            (4 * bag, 1),
            (4 * bag + 1, 3),
        ] {
            table.run(&format!("set Ada/Ballast weight=0 bulk={bulk}.5 --force"));
            assert_eq!(table.pace("Ada"), paces[step], "{kind} with {bulk}.5 bulk");
        }
        table.run(&format!(
            "set Ada/Ballast weight={} bulk={}",
            limits[2],
            2 * bag + 1
        ));
        assert_eq!(table.pace("Ada"), paces[2], "Heavy stays Heavy");
    }
}

#[test]
fn bulk_allowance_and_limit_for_every_people() {
    for (kind, allowance) in [
        ("human", 13),
        ("half-elf", 13),
        ("elf", 10),
        ("dwarf", 12),
        ("gnome", 6),
        ("halfling", 6),
        ("monster", 13),
    ] {
        let mut table = Table::new(
            "skills-powers",
            &[
                &format!("new Ada {kind} str=13"),
                "add Ada Fleeces weight=0",
            ],
        );
        for (bulk, band) in [
            (allowance - 1, 0),
            (allowance, 0),
            (allowance + 1, 1),
            (25, 1),
            (26, 1),
            (27, 5),
        ] {
            table.run(&format!("set Ada/Fleeces bulk={bulk}.99 --force"));
            assert_has(&table.pace("Ada"), BANDS[band]);
        }
        table.run("set Ada/Fleeces bulk=20 weight=140");
        assert_eq!(table.pace("Ada"), "Severe 1");
    }
}

#[test]
fn slot_steps_move_with_the_strength_bonus() {
    for (strength, bonus) in [
        ("3", 0),
        ("12", 0),
        ("13", 1),
        ("15", 1),
        ("16", 2),
        ("17", 2),
        ("18", 3),
        ("18/50", 3),
        ("25", 3),
    ] {
        let mut table = Table::new(
            "slots",
            &[&format!("new Ada human str={strength}"), "add Ada torch"],
        );
        for slots in 0..=31 + bonus {
            table.run(&format!("set Ada/Torch count={slots} --force"));
            let step = (1..=5).filter(|step| slots > 5 * step + bonus).count();
            assert_eq!(
                table.pace("Ada"),
                format!("{} {}", BANDS[step], [12, 9, 6, 3, 0, 0][step]),
                "Strength {strength}, {slots} slots"
            );
            assert_eq!(table.sheet("Ada").breaches.is_empty(), slots <= 30 + bonus);
        }
    }
}

#[test]
fn armour_caps_speed_under_slots_and_does_not_add_to_the_load() {
    let speeds = [
        ("human", "leather armour", [11, 9, 6, 3, 0]),
        ("human", "chain mail", [10, 9, 6, 3, 0]),
        ("dwarf", "chain mail", [7, 7, 6, 3, 0]),
        ("gnome", "plate mail", [6, 6, 6, 3, 0]),
    ];
    for (kind, armour, speeds) in speeds {
        let mut table = Table::new(
            "slots",
            &[
                &format!("new Ada {kind}"),
                &format!("add Ada '{armour}, shield, helmet'"),
            ],
        );
        for speed in speeds {
            table.run("add Ada '5 torches'");
            assert_eq!(
                table.sheet("Ada").speed.unwrap().floor(),
                speed,
                "{kind} in {armour}"
            );
        }
    }
}

#[test]
fn slots_of_small_bundled_and_heavy_things() {
    let cases = [
        ("199 gp", 1),
        ("200 gp", 1),
        ("201 gp", 2),
        ("100 gp, 80 arrows, 20 gems", 1),
        ("100 gp, 81 arrows, 20 gems", 2),
        ("7 rations", 1),
        ("8 rations", 2),
        ("Crate 20 lb", 1),
        ("Crate 20.1 lb", 2),
        ("pole", 2),
        ("Locket", 1),
        ("clothing, backpack", 0),
    ];
    for (list, slots) in cases {
        let table = Table::new("slots", &["new Ada human", &format!("add Ada '{list}'")]);
        assert_eq!(table.value("Ada", "slots"), slots.to_string(), "{list}");
    }
}

#[test]
fn a_beast_under_slots_counts_arms_and_riders() {
    let mut table = Table::new(
        "slots",
        &[
            "new Bess mule",
            "new Ada human",
            "add Ada '3 torches'",
            "add Bess 'chain mail, long sword, 2 saddlebags'",
            "mount Ada Bess",
        ],
    );
    assert_eq!(table.value("Bess", "slots"), "21");
    for (torches, pace) in [
        (4, "None 12"),
        (1, "Light 8"),
        (11, "Light 8"),
        (1, "Heavy 4"),
        (12, "Heavy 4"),
    ] {
        table.run(&format!("add Bess '{torches} torches'"));
        assert_eq!(table.pace("Bess"), pace);
    }
    assert_has(
        &table.refused("add Ada torch"),
        "Bess would carry 51 slots, over the limit of 50",
    );
}

#[test]
fn containers_are_held_to_their_limits_exactly() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human str=8 stamina=18",
            "add Ada 'backpack, belt pouch'",
        ],
    );
    table.run("add Ada/Belt '600 gp'");
    assert_has(
        &table.refused("add Ada/Belt '1 gp'"),
        "would hold 3.01 bulk, over its limit of 3",
    );
    assert_has(
        &table.refused("add Ada/Backpack 'Fleeces 1 lb 8.5 bulk'"),
        "limit of 8",
    );
    table.run("rules bulk=off");
    assert_has(
        &table.refused("add Ada/Belt '1 gp'"),
        "12.02 lb, over its limit of 8",
    );
    table.run("remove Ada/gp -n 1");
    table.run("add Ada/Backpack 'Anvil 50 lb'");
    assert_has(
        &table.refused("add Ada/Backpack '1 gp'"),
        "50.02 lb, over its limit of 50",
    );
}

#[test]
fn a_weightless_bag_adds_only_itself_and_keeps_its_own_limit() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "add Ada 'backpack, bag of holding'",
            "add Ada/Bag 'Anvil 250 lb'",
        ],
    );
    assert_eq!(table.gear("Ada"), "*Backpack, Bag of holding[Anvil]");
    assert_eq!(
        [table.value("Ada", "weight"), table.value("Ada", "bulk")],
        ["17", "1"]
    );
    assert_has(
        &table.refused("add Ada/Bag torch"),
        "251 lb, over its limit of 250",
    );
    assert_has(&table.refused("remove Ada/Bag"), "over the limit");
}
