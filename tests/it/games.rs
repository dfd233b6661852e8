//! Basic/Expert and fifth edition, kits, and switching between games.

use packmule::model::Item;
use packmule::parse::list::List;
use packmule::rules::built_in_ids;

use crate::support::{Shell, Table, assert_has, repo_file};

#[track_caller]
fn check_steps(table: &mut Table, set: impl Fn(&str) -> String, steps: &[(&str, &str)]) {
    for (amount, pace) in steps {
        table.run(&format!("{} --force", set(amount)));
        assert_eq!(table.pace("Ada"), *pace, "at {amount}");
    }
}

fn coins(count: &str) -> String {
    format!("set Ada/gp count={count}")
}

fn pounds(weight: &str) -> String {
    format!("set Ada/Ballast weight={weight}")
}

#[test]
fn bx_detailed_edges() {
    let mut table = Table::new("bx", &["new Ada human str=3", "add Ada gp"]);
    let steps = [
        ("399", "None 120"),
        ("400", "None 120"),
        ("401", "Light 90"),
        ("599", "Light 90"),
        ("600", "Light 90"),
        ("601", "Heavy 60"),
        ("799", "Heavy 60"),
        ("800", "Heavy 60"),
        ("801", "Severe 30"),
        ("1599", "Severe 30"),
        ("1600", "Severe 30"),
        ("1601", "Overloaded 0"),
    ];
    check_steps(&mut table, coins, &steps);
    assert_eq!(table.sheet("Ada").breaches.len(), 1);
}

#[test]
fn bx_weighs_arms_and_treasure_and_takes_the_rest_as_80() {
    for (list, load) in [
        ("plate mail, shield, sword", "660"),
        ("torch", "80"),
        ("backpack, 9 torches", "80"),
        ("backpack, 9 torches, Anvil 90 lb", "980"),
        ("chain mail +1", "200"),
        ("chain mail +1 15 lb", "150"),
        ("shield +1", "100"),
        ("potion, 3 gems, rope", "93"),
    ] {
        assert_eq!(
            Table::new("bx", &["new Ada human", &format!("add Ada '{list}'")]).value("Ada", "load"),
            load,
            "{list}"
        );
    }
    let mut table = Table::new(
        "bx",
        &["new Ada human", "add Ada 'backpack, small sack, 700 gp'"],
    );
    assert_eq!(
        table.gear("Ada"),
        "*Backpack[400 gp], Small sack[200 gp], 100 gp"
    );
    assert_has(
        &table.run("add Ada Idol 'weight=300 cn' tags=treasure"),
        "60 → 30 ft",
    );
    assert_eq!(table.sheet("Ada").rates, ["10 ft a round", "6 miles a day"]);
}

#[test]
fn bx_basic_holds_whatever_has_a_weight_to_the_limit() {
    let mut table = Table::new(
        "bx method=basic",
        &["new Ada human", "add Ada 'plate mail, Idol 100 lb'"],
    );
    assert_eq!(table.value("Ada", "load"), "1000");
    assert_has(
        &table.refused("adjust Ada/Idol 1"),
        "over the limit of 1,600",
    );
}

#[test]
fn what_a_game_sells_by_the_week_or_the_bag_comes_that_way() {
    let cases = [
        ("bx", "standard rations", "7 Rations"),
        ("bx", "iron rations", "7 Iron rations"),
        ("bx", "2 weeks iron rations", "14 Iron rations"),
        ("bx", "3 rations", "3 Rations"),
        ("bx", "1 day rations", "Rations"),
        ("bx", "day of rations", "Rations"),
        ("bx", "ration", "Rations"),
        ("5e", "bag of caltrops", "20 Caltrops"),
        ("5e", "caltrops", "20 Caltrops"),
        ("5e", "2 bags of caltrops", "40 Caltrops"),
        ("5e", "20 caltrops", "20 Caltrops"),
        ("5e", "caltrops (bag of 20)", "20 Caltrops"),
    ];
    for (rules, list, gear) in cases {
        assert_eq!(
            Table::new(rules, &["new Ada human", &format!("add Ada '{list}'")]).gear("Ada"),
            gear,
            "{list}"
        );
    }
    let table = Table::new(
        "5e",
        &[
            "new Ada human",
            "add Ada '1 gp'",
            "buy Ada 'bag of caltrops'",
        ],
    );
    assert_eq!(
        (table.value("Ada", "weight"), table.coins("Ada")),
        ("2".to_string(), String::new())
    );
}

#[test]
fn hit_points_stop_at_zero_only_in_fifth_edition() {
    for (rules, healed) in [("5e", "7"), ("bx", "-1")] {
        let table = Table::new(
            rules,
            &["new Ada human max_hp=52", "damage Ada 60", "heal Ada 7"],
        );
        assert_eq!(table.value("Ada", "hp"), healed);
    }
    let switched = Table::new("bx", &["new Ada human hp=-8", "rules 5e", "heal Ada 7"]);
    assert_eq!(switched.value("Ada", "hp"), "7");
}

#[test]
fn the_beacon_lantern_burns_a_flask_in_two_hours() {
    let mut table = Table::new(
        "skills-powers",
        &["new Ada human", "add Ada 'beacon lantern, oil'"],
    );
    assert_has(&table.run("light Ada"), "2h of light");
}

#[test]
fn bx_basic_goes_by_armour() {
    for (armour, speeds) in [
        ("dagger", [120, 90]),
        ("leather", [90, 60]),
        ("chain mail", [60, 30]),
        ("plate mail", [60, 30]),
    ] {
        let mut table = Table::new(
            "bx method=basic",
            &["new Ada human", &format!("add Ada '{armour}, 1600 gp'")],
        );
        for (laden, speed) in ["false", "true"].into_iter().zip(speeds) {
            table.run(&format!("set Ada laden={laden}"));
            assert_eq!(
                table.sheet("Ada").speed.unwrap().floor(),
                speed,
                "{armour}, laden={laden}"
            );
        }
        assert_has(&table.refused("add Ada gp"), "1,601 cn");
    }
}

#[test]
fn bx_beasts_go_at_half_speed_with_twice_the_load() {
    for (kind, load, speed) in [
        ("mule", 2000, 120),
        ("camel", 3000, 150),
        ("horse", 3000, 240),
        ("warhorse", 4000, 120),
        ("draft-horse", 4500, 90),
    ] {
        let mut table = Table::new(
            "bx method=basic",
            &[&format!("new Ada {kind}"), "add Ada gp"],
        );
        let (full, half) = (format!("None {speed}"), format!("Heavy {}", speed / 2));
        let counts =
            [load - 1, load, load + 1, 2 * load, 2 * load + 1].map(|count| count.to_string());
        let paces = [&full, &full, &half, &half, "Overloaded 0"];
        check_steps(
            &mut table,
            coins,
            &counts
                .iter()
                .map(String::as_str)
                .zip(paces)
                .collect::<Vec<_>>(),
        );
    }
    assert_eq!(
        Table::new(
            "bx",
            &[
                "new Ada horse",
                "new Bo elf",
                "add Bo sword",
                "mount Bo Ada"
            ]
        )
        .value("Ada", "load"),
        "1260"
    );
}

#[test]
fn fifth_edition_edges_are_exact() {
    let mut table = Table::new("5e", &["new Ada human", "add Ada Ballast"]);
    check_steps(
        &mut table,
        pounds,
        &[
            ("149.98", "None 30"),
            ("150", "None 30"),
            ("150.02", "Dragging 5"),
            ("300", "Dragging 5"),
            ("300.02", "Overloaded 0"),
        ],
    );
    table.run("rules variant=on");
    let steps = [
        ("49.98", "None 30"),
        ("50", "None 30"),
        ("50.02", "Encumbered 20"),
        ("100", "Encumbered 20"),
        ("100.02", "Heavily encumbered 10"),
        ("150", "Heavily encumbered 10"),
        ("150.02", "Dragging 5"),
        ("300", "Dragging 5"),
        ("300.02", "Overloaded 0"),
    ];
    check_steps(&mut table, pounds, &steps);
    for (size, capacity) in [
        ("tiny", "75"),
        ("S", "150"),
        ("L", "300"),
        ("H", "600"),
        ("G", "1200"),
    ] {
        table.run(&format!("set Ada size={size}"));
        assert_eq!(table.value("Ada", "capacity"), capacity);
    }
}

#[test]
fn fifth_edition_armour_slows_the_weak_but_not_dwarves_nor_under_the_variant() {
    let cases = [
        ("off", "human str=14", 20),
        ("off", "human str=15", 30),
        ("off", "gnome str=14", 15),
        ("off", "dwarf str=14", 25),
        ("on", "human str=14", 30),
    ];
    for (variant, who, speed) in cases {
        let table = Table::new(
            &format!("5e variant={variant}"),
            &[&format!("new Ada {who}"), "add Ada 'plate armor'"],
        );
        assert_eq!(
            table.pace("Ada"),
            format!("None {speed}"),
            "{who}, variant={variant}"
        );
    }
    let mut table = Table::new("5e", &["new Ada human", "add Ada '1 pp, torch'"]);
    table.run("pay Ada 1 gp");
    assert_eq!(table.coins("Ada"), "9 gp");
    assert_has(&table.run("light Ada"), "1h of light");
}

#[test]
fn a_kit_adds_its_parts_and_what_does_not_fit_is_carried_outside() {
    let mut table = Table::new(
        "5e",
        &[
            "new Ada human",
            "add Ada '25 gp'",
            "buy Ada \"explorer's pack\"",
        ],
    );
    assert_eq!(
        table.gear("Ada"),
        "15 gp, *Backpack[Bedroll, Mess kit, Tinderbox, 10 Torch, 5 Rations], 5 Rations, Waterskin, Rope"
    );
    table.run("new Bo human");
    table.run("add Bo '2 diplomats packs'");
    assert_eq!(
        [
            table.count("Bo", "Chest"),
            table.count("Bo", "Paper"),
            table.count("Bo", "Scroll case")
        ],
        [2, 10, 4]
    );

    let table = Table::new(
        "skills-powers",
        &["new Ada human", "add Ada '50 gp'", "buy Ada 'dungeon kit'"],
    );
    assert_eq!(
        (table.count("Ada", "Torch"), table.coins("Ada").as_str()),
        (6, "41 gp 4 cp")
    );
}

#[test]
fn every_catalogue_has_the_staples_and_each_name_and_alias_reaches_its_own_entry() {
    let staples = "Backpack,Sack,Chain mail,Plate mail,Shield,Long sword,Dagger,Torch,Lantern,Oil,Rope,Rations,Water,Animal feed,Gem,gp";
    for id in built_in_ids() {
        let table = Table::new(id, &[]);
        let rules = &table.state.rules;
        assert_eq!(
            staples
                .split(',')
                .find(|name| rules.catalogue.get(name).is_none()),
            None,
            "{id}"
        );
        for known in rules.catalogue.entries() {
            for typed in known.entry.aliases.iter().chain([&known.entry.name]) {
                let list = List::parse(rules, typed, &[]).unwrap();
                let items: Vec<&Item> = list.items().collect();
                assert!(
                    known.entry.kit.is_some()
                        || matches!(items[..], [item] if item.link() == Some(known.name()) && [Some(1), known.entry.sold_by].contains(&Some(item.count))),
                    "{id}: `{typed}` is {items:?}"
                );
                let is_whole = |item: &&Item| {
                    rules.describe(item, |load| {
                        load.rows[0].known.is_some()
                            && load.is_unweighed(0) == Ok(false)
                            && load.worth(0).is_ok()
                    })
                };
                assert!(items.iter().all(is_whole), "{id}: `{typed}` is {items:?}");
            }
        }
    }
}

#[test]
fn switching_to_a_game_that_lacks_a_kind_or_an_item_says_so_and_loses_nothing() {
    let shell = Shell::new("--example", &["new Tusk elephant"]);
    let before = shell.files();
    let said = shell.ok("rules bx");
    for part in ["no kind `elephant`", "not in this catalogue", "Scale mail"] {
        assert_has(&said, part);
    }
    assert!(shell.sheet("Tusk")["speed"].is_null());
    assert_has(&shell.ok("rules 5e"), "Fifth edition");
    assert_has(&shell.ok("rules"), "System Reference Document 5.1");
    shell.ok("rules skills-powers");
    assert_eq!(shell.files(), before);
}

#[test]
fn the_source_names_no_race_or_item_outside_the_readers_of_other_tools() {
    const WORDS: &str = "human elf elves dwarf dwarves gnome halfling mule horse camel torch torches rope lantern rations oil sword dagger mail backpack backpacks sack sacks pouch quiver saddlebag arrow arrows gp sp cp ep pp";
    let mut folders = vec![repo_file("src")];
    let mut found = Vec::new();
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .filter(|path| !path.ends_with("exchange/tools"))
        {
            let Ok(text) = std::fs::read_to_string(&path) else {
                folders.push(path);
                continue;
            };
            let names_one = |line: &&str| {
                line.to_lowercase()
                    .split(|c: char| !c.is_alphabetic())
                    .any(|word| WORDS.split(' ').any(|known| known == word))
            };
            found.extend(
                text.lines()
                    .filter(names_one)
                    .map(|line| format!("{}: {}", path.display(), line.trim())),
            );
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}
