//! A change does what was typed, and says what it did.

use crate::support::{Player, Shell, Table, assert_has};

#[test]
fn a_plus_or_an_operator_changes_a_stat_by_that_much() {
    let mut table = Table::new(
        "5e",
        &["new Ada human xp=9000 max_hp=20 attack_bonus=2 ac=14"],
    );
    let steps = [
        ("xp=+2400", "Changed experience 9,000 → 11,400"),
        ("xp-=400", "Changed experience 11,400 → 11,000"),
        ("xp+=1,000", "Changed experience 11,000 → 12,000"),
        ("xp=5", "Changed experience 12,000 → 5"),
        ("attack_bonus=+7", "Changed attack bonus +2 → +7"),
        ("attack_bonus+=1", "Changed attack bonus +7 → +8"),
        ("ac=+1", "Changed armour class 14 → 15"),
        ("str=+2", "Changed strength 10 → 12"),
        ("hp-=6", "Set hit points to 14"),
        ("hp=+2", "Changed hit points 14 → 16"),
        ("hp-=99", "Changed hit points 16 → 0"),
        ("'body-=8 oz'", "Changed body weight 175 → 174.5"),
        ("note=+1", "Set note to +1"),
    ];
    for (setting, said) in steps {
        assert_has(
            &table.run(&format!("set Ada {setting}")),
            &format!("{said} for Ada."),
        );
    }
    for (setting, cause) in [
        ("xp-=6", "cannot be `-1`"),
        ("xp+=lots", "Give a number"),
        ("xp+=", "Give a number"),
        ("class+=1", "cannot be added to"),
        ("name+=x", "cannot be added to"),
    ] {
        assert_has(&table.refused(&format!("set Ada {setting}")), cause);
    }
    assert_has(&table.refused("rules variant+=on"), "cannot be added to");
    assert_has(
        &table.refused("add Ada torch weight+=1"),
        "cannot be added to",
    );
}

#[test]
fn an_items_count_and_figures_change_by_an_amount_too() {
    let mut table = Table::new("skills-powers", &["new Ada human", "add Ada '6 torches'"]);
    let steps = [
        ("count=+3", "count 6 → 9"),
        ("count-=4", "count 9 → 5"),
        ("weight+=1/3", "weight 1 → 4/3"),
        ("'value=+2 gp'", "value 1 cp → 2.01 gp"),
    ];
    for (setting, said) in steps {
        assert_has(&table.run(&format!("set Ada/Torch {setting}")), said);
    }
    assert_has(&table.refused("set Ada/Torch count-=6"), "cannot be");
}

#[test]
fn a_house_stat_that_can_be_negative_is_a_bonus() {
    let shell = Shell::new("", &[]);
    shell.write(
        "rules.ron",
        r#"(extends: "slots", stats: {"luck": (min: -5), "debt": (min: -5, signed: false), "fame": ()})"#,
    );
    shell.ok("new Ada human luck=1 debt=1 fame=1");
    assert_has(
        &shell.ok("set Ada luck=+2 debt=+2 fame=+2"),
        "luck +1 → +2, debt 1 → 3 and fame 1 → 3",
    );
}

#[test]
fn forms_take_relative_numbers() {
    let shell = Shell::new("", &["new Ada human", "add Ada '6 torches'"]);
    let mut player = Player::new(&shell, 80, 24);
    player
        .press("e Tab")
        .write("+3")
        .sees("count 6 → 9")
        .press("Enter e Tab")
        .write("-=2")
        .press("Enter");
    assert_eq!(shell.count("Ada", "Torch"), 7);
}

#[test]
fn the_command_line_changes_no_party_that_it_was_not_asked_to() {
    let shell = Shell::new("--example", &[]).with_file("loot.txt", "3 gems");
    let before = shell.files();
    let mut player = Player::new(&shell, 80, 24);
    player
        .press(":")
        .write("pass \"1 day\" --party other")
        .press("Enter")
        .sees("--party is for the shell")
        .press("Esc");
    let import = format!(
        "import {} --to Pip --dry-run",
        shell.home().join("loot.txt").display()
    );
    for line in [import.as_str(), "haul Hoard --apply --dry-run"] {
        player
            .press(":")
            .write(line)
            .press("Enter G")
            .sees("Dry run")
            .press("Enter");
    }
    assert_eq!(shell.files(), before);
}

#[test]
#[cfg(unix)]
fn the_command_line_reads_a_path_as_a_shell_does() {
    use packmule::service::{Request, parse_line};
    let home = std::env::home_dir().unwrap();
    for (typed, meant) in [
        (
            r"/tmp/my\ loot\ \(old\).csv",
            "/tmp/my loot (old).csv".into(),
        ),
        ("'/tmp/my loot.csv'", "/tmp/my loot.csv".into()),
        (r"~/Sam\'s.csv", home.join("Sam's.csv")),
    ] {
        for command in ["import", "export -o"] {
            match parse_line(&format!("{command} {typed}"))
                .unwrap()
                .request
                .unwrap()
            {
                Request::Import { file, .. }
                | Request::Export {
                    output: Some(file), ..
                } => assert_eq!(file, meant),
                other => panic!("{other:?}"),
            }
        }
    }
}

#[test]
fn remembering_is_held_to_everyones_limits() {
    let gear = [
        "new Ada human",
        "new Camp stash",
        "add Ada '6 torches'",
        "add Camp torch",
        "set Camp/Torch weight=100",
    ];
    assert_has(
        &Table::new("skills-powers", &gear).refused("remember Camp/Torch"),
        "Ada would carry 600 lb",
    );
}

#[test]
fn an_enchanted_thing_is_unvalued_until_someone_values_it() {
    let ways: [&[&str]; 5] = [
        &["add Ada 'long sword +1'"],
        &["add Ada 'long sword +1' tags=keep"],
        &["add Ada 'long sword' tags=magic"],
        &["add Ada 'long sword'", "set Ada/long 'name=Long sword +2'"],
        &["add Ada 'long sword +1'", "remember Ada/long"],
    ];
    for lines in ways {
        let mut table = Table::new("skills-powers", &[&["new Ada human"], lines].concat());
        assert_eq!(table.value("Ada", "weight"), "4");
        assert!(table.sheet("Ada").worth.is_zero(), "{lines:?}");
        assert_has(&table.refused("sell Ada/long"), "no value yet");
        table.run("set Ada/long value=400");
        assert_has(&table.run("sell Ada/long"), "for 400 gp");
    }
    assert_has(
        &Table::new("5e", &["new Ada human", "add Ada '99 gp'"]).refused("buy Ada 'dagger +1'"),
        "no price",
    );
}

#[test]
fn reaching_into_a_dropped_pack_is_remarked_on_and_what_is_carried_goes_first() {
    let gear = [
        "new Ada human",
        "new Bo human",
        "add Ada 'backpack, 3 torches, hammer, soap'",
        "drop Ada --packs",
    ];
    let mut table = Table::new("skills-powers", &gear);
    for line in [
        "use Ada/Torch",
        "equip Ada/Hammer",
        "move Ada/Soap Bo",
        "add Ada/Backpack chalk",
        "move Bo/Soap Ada/Backpack",
    ] {
        assert_has(&table.run(line), "on the ground, in Ada's dropped Backpack");
    }
    table.run("add Ada '5 torches'");
    assert_eq!(table.run("use Ada/Torch"), "Ada used Torch; 4 left.");
}

#[test]
fn a_no_break_space_in_a_name_is_a_space() {
    let shell = Shell::new("", &["new 'Ada\u{a0}Vane' human"]);
    assert_has(&shell.ok("show 'Ada Vane'"), "Ada Vane");
}

#[test]
fn an_accent_is_the_same_however_it_is_encoded() {
    let (composed, apart) = ("Zo\u{eb}", "Zoe\u{308}");
    let shell = Shell::new("", &[&format!("new {apart} human")]);
    assert_has(
        &shell.refused(&format!("new {composed} elf")),
        "has someone called",
    );
    shell.all(&[
        &format!("add {composed} {apart}"),
        &format!("add {apart} {composed}"),
    ]);
    shell.replace(
        "zo\u{eb}.ron",
        &format!("name: \"{composed}\""),
        &format!("name: \"{apart}\""),
    );
    shell.rename("zo\u{eb}.ron", "zoe\u{308}.ron");
    shell.ok(&format!("use {apart}/{apart}"));
    assert_eq!(
        (shell.count(composed, composed), shell.files().len()),
        (1, 2)
    );
    assert_has(&shell.ok(&format!("log {apart} used")), "1 left");
}
