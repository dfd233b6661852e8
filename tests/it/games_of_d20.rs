//! The edges of `5e-2024` and `3.5`, and what every built-in game must do.

use packmule::rules::built_in_ids;

use crate::support::{Player, Shell, Table, assert_has};

fn laden(rules: &str, who: &str, pounds: f64) -> String {
    let ballast = format!("add Ada Ballast weight={pounds} --force");
    Table::new(rules, &[&format!("new Ada {who}"), &ballast]).pace("Ada")
}

#[test]
fn the_2024_peoples_and_beasts_have_their_figures() {
    for (who, limit, speed) in [
        ("goliath str=16", 480.0, 35),
        ("dwarf str=10", 150.0, 30),
        ("halfling str=8", 120.0, 30),
        ("gnome str=10", 150.0, 30),
        ("orc str=10", 150.0, 30),
        ("camel", 450.0, 50),
    ] {
        for pounds in [limit - 0.5, limit] {
            assert_eq!(laden("5e-2024", who, pounds), format!("None {speed}"));
        }
        assert_eq!(laden("5e-2024", who, limit + 0.5), "Dragging 5", "{who}");
    }
    for (strength, pace) in [(14, "None 20"), (15, "None 30")] {
        let dwarf = format!("new Ada dwarf str={strength}");
        let table = Table::new("5e-2024", &[&dwarf, "add Ada plate"]);
        assert_eq!(table.pace("Ada"), pace);
    }
    let mut table = Table::new("5e-2024", &[]);
    assert_has(&table.refused("new Hal half-elf"), "no kind `half-elf`");
    assert_has(&table.refused("rules variant=on"), "no option `variant`");
}

#[test]
fn the_2024_gear_weighs_what_the_srd_says() {
    for (gear, pounds) in [
        ("burglar's pack", "42"),
        ("diplomat's pack", "39"),
        ("dungeoneer's pack", "55"),
        ("entertainer's pack", "58.5"),
        ("explorer's pack", "55"),
        ("priest's pack", "29"),
        ("scholar's pack", "22"),
        ("bag of holding", "5"),
        ("dwarven thrower", "5"),
    ] {
        let table = Table::new(
            "5e-2024",
            &["new Ada human", &format!("add Ada \"{gear}\"")],
        );
        assert_eq!(table.value("Ada", "weight"), pounds, "{gear}");
    }
}

#[test]
fn each_load_of_3_5_ends_where_the_table_says() {
    for (who, limits, speeds) in [
        ("human str=1", [3.0, 6.0, 10.0], [30, 20]),
        ("human str=10", [33.0, 66.0, 100.0], [30, 20]),
        ("elf str=11", [38.0, 76.0, 115.0], [30, 20]),
        ("half-orc str=20", [133.0, 266.0, 400.0], [30, 20]),
        ("human str=21", [153.0, 306.0, 460.0], [30, 20]),
        ("human str=30", [532.0, 1064.0, 1600.0], [30, 20]),
        ("human str=31", [612.0, 1224.0, 1840.0], [30, 20]),
        ("halfling str=10", [24.75, 49.5, 75.0], [20, 15]),
        (
            "monster str=10 size=L move=40",
            [66.0, 132.0, 200.0],
            [40, 30],
        ),
        ("dwarf str=10", [33.0, 66.0, 100.0], [20, 20]),
        ("mule", [230.0, 460.0, 690.0], [30, 20]),
        ("horse", [150.0, 300.0, 450.0], [60, 40]),
    ] {
        let [base, slowed] = speeds;
        let paces = [
            format!("Light {base}"),
            format!("Medium {slowed}"),
            format!("Heavy {slowed}"),
            "Staggering 5".to_string(),
            "Overloaded 0".to_string(),
        ];
        for (step, limit) in limits.into_iter().chain([2.0 * limits[2]]).enumerate() {
            assert_eq!(laden("3.5", who, limit - 0.25), paces[step], "{who}");
            assert_eq!(laden("3.5", who, limit), paces[step], "{who}");
            assert_eq!(laden("3.5", who, limit + 0.25), paces[step + 1], "{who}");
        }
    }
}

#[test]
fn armour_and_size_in_3_5() {
    for (who, gear, pounds, pace) in [
        ("human str=18", "chain shirt", "25", "Light 30"),
        ("human str=18", "chainmail", "40", "Light 20"),
        ("human str=10", "full plate", "50", "Medium 20"),
        ("gnome str=18", "full plate, 20 arrows", "26.5", "Light 15"),
        ("gnome", "backpack, tent, torch, 50 gp", "7.5", "Light 20"),
    ] {
        let table = Table::new(
            "3.5",
            &[&format!("new Ada {who}"), &format!("add Ada '{gear}'")],
        );
        assert_eq!(
            [table.value("Ada", "weight"), table.pace("Ada")],
            [pounds, pace]
        );
    }
    let mut table = Table::new("3.5", &["new Ada human", "add Ada Ballast weight=200"]);
    assert_has(&table.refused("add Ada torch"), "over the limit of 200");
    table.run("set Ada/Ballast weight=34");
    assert_has(&table.run("travel '1 day'"), "16 miles");
}

#[test]
fn every_game_has_the_staples_and_every_command_works_under_it() {
    for id in built_in_ids() {
        let shell = Shell::new(
            &format!("--rules {id}"),
            &["new Ada human", "new Lair stash"],
        );
        let added = shell.ok("add Ada 'backpack, torch, rope, rations, dagger, 50 gp'");
        assert!(!added.contains("Not in the catalogue"), "{id}: {added}");
        assert_eq!(shell.sheet("Ada")["unweighed"], 0, "{id}");
        shell.all(&[
            "add Lair '3 gem @20, 40 gp'",
            "why Ada",
            "light Ada",
            "pass '1 day'",
            "rest",
            "haul Lair --apply",
            "lighten Ada",
            "balance",
            "new Vault stash",
            "unload Vault",
            "divide Vault --apply",
            "export --format md",
            "export --format html",
            "check",
        ]);
        assert_eq!(shell.count("Ada", "Gem"), 3, "{id}");
        let copy = Shell::new(&format!("--rules {id}"), &[]);
        copy.write("party.csv", shell.ok("export --format csv"));
        copy.ok(&format!(
            "import '{}'",
            copy.folder().join("party.csv").display()
        ));
        assert_eq!(
            copy.sheet("Ada")["values"],
            shell.sheet("Ada")["values"],
            "{id}"
        );
        let mut player = Player::new(&shell, 80, 24);
        player
            .press("e")
            .sees("Count")
            .press("Esc c")
            .sees("Dagger");
    }
}

#[test]
fn the_games_are_listed_with_no_party() {
    let listed = Shell::empty().ok("rules");
    for id in built_in_ids() {
        assert_has(&listed, &format!("  {id} "));
    }
}
