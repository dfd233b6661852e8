//! A house rule that holds for a carrier goes on holding, whatever the options and the gear.

use crate::support::{Shell, assert_has};

fn playing(base: &str, rules: &str) -> Shell {
    let shell = Shell::new(&format!("--rules {base}"), &[]);
    shell.write("rules.ron", format!("(extends: \"{base}\",\n{rules})"));
    shell.all(&["new Ada human", "add Ada 'chain mail +1'"]);
    shell
}

/// Runs `check` under each choice of each option.
fn under_every_option(shell: &Shell, check: impl Fn(&serde_json::Value, &str)) {
    for (option, about) in shell.json("rules")["options"].as_object().unwrap() {
        for choice in about["choices"].as_object().unwrap().keys() {
            let setting = format!("{option}={choice}");
            shell.ok(&format!("rules {setting}"));
            check(&shell.sheet("Ada"), &setting);
        }
    }
}

#[test]
fn a_house_speed_and_band_hold() {
    for base in packmule::rules::built_in_ids() {
        let shell = playing(base, r#"values: {"speed": 77, "band": 1}"#);
        under_every_option(&shell, |ada, setting| {
            assert_eq!(ada["speed"], 77, "{base} {setting}");
            assert_eq!(ada["values"]["band"], 1, "{base} {setting}");
        });
    }
}

#[test]
fn a_house_kinds_value_holds() {
    let shell = playing(
        "skills-powers",
        r#"kinds: {"human": (values: {"speed": 77})}"#,
    );
    under_every_option(&shell, |ada, setting| {
        assert_eq!(ada["speed"], 77, "{setting}")
    });
}

#[test]
fn a_house_track_holds_in_magic_armour_and_keeps_the_names_of_its_steps() {
    let shell = playing(
        "skills-powers",
        r#"tracks: {"weight_step": (value: "weight", limits: [10, 20, 50, 60, 70])}"#,
    );
    under_every_option(&shell, |ada, setting| {
        assert_eq!(ada["band"], "Moderate", "{setting}")
    });

    let shell = playing(
        "5e",
        r#"tracks: {"weight_step": (value: "weight", limits: [50, 300])}"#,
    );
    under_every_option(&shell, |ada, setting| {
        assert_eq!(ada["band"], "Dragging", "{setting}")
    });
}

#[test]
fn check_says_where_a_kinds_or_a_beasts_own_rule_wins() {
    let shell = playing("slots", r#"values: {"speed": 7, "move": 15}"#);
    shell.all(&["new Bess mule", "new Dorn dwarf"]);
    assert_eq!(shell.sheet("Bess")["speed"], 12);
    assert_eq!(shell.sheet("Dorn")["values"]["move"], 9);
    let findings = shell.ok("check");
    assert_has(
        &findings,
        "rules.ron:2: `speed` does not hold for dog, donkey",
    );
    assert_has(
        &findings,
        "rules.ron:2: `move` does not hold for dwarf, gnome",
    );

    let shell = playing(
        "slots",
        r#"values: {"speed": 7}, layers: [(when: "beast", values: {"speed": 6})]"#,
    );
    shell.ok("new Bess mule");
    assert_eq!(shell.sheet("Bess")["speed"], 6);
    assert!(!shell.ok("check").contains("does not hold"));
}
