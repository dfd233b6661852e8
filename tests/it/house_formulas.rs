//! Formulas and sentences in a party's own rules: bands by name, and what `why` says.

use crate::support::{Shell, assert_has};

fn playing(base: &str, rules: &str, lines: &[&str]) -> Shell {
    let shell = Shell::new(&format!("--rules {base}"), &[]);
    shell.write("rules.ron", format!("(extends: \"{base}\",\n{rules})"));
    shell.all(lines);
    shell
}

#[test]
fn operators_bind_as_in_arithmetic() {
    let cases = [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("10 - 3 - 2", 5),
        ("12 / 3 / 2", 2),
        ("-2 * -3 - 1", 5),
        ("1 + 1 == 2", 1),
        ("not 1 == 2", 1),
        ("not 0 and 0", 0),
        ("1 or 1 and 0", 1),
        ("max ( 1 ,\n 2.5 ) * 2", 5),
    ];
    let mut values = String::new();
    for (index, (formula, _)) in cases.iter().enumerate() {
        values += &format!("\"case{index}\": {formula:?},");
    }
    let shell = playing(
        "slots",
        &format!("values: {{{values}}}"),
        &["new Ada human"],
    );
    let ada = shell.sheet("Ada");
    for (index, (formula, value)) in cases.iter().enumerate() {
        assert_eq!(ada["values"][format!("case{index}")], *value, "{formula}");
    }
}

#[test]
fn a_band_is_compared_by_name_in_the_carriers_own_list() {
    let rules = r#"values: {
        "is_heavy": "band == 'heavy'",
        "is_moderate": "band == 'Moderate'",
        "from_moderate": "'Moderate' <= band",
    }"#;
    let shell = playing("slots", rules, &["new Ada human", "new Bess mule"]);
    // A mule has no Moderate, and its Heavy has another number than a person's.
    let steps = [
        ("Ada", 6, "Light", [0, 0, 0]),
        ("Ada", 5, "Moderate", [0, 1, 1]),
        ("Ada", 5, "Heavy", [1, 0, 1]),
        ("Bess", 26, "Light", [0, 0, 0]),
        ("Bess", 12, "Heavy", [1, 0, 1]),
    ];
    for (who, more, band, expected) in steps {
        shell.ok(&format!("add {who} '{more} torches'"));
        let sheet = shell.sheet(who);
        assert_eq!(sheet["band"], band);
        let found = ["is_heavy", "is_moderate", "from_moderate"].map(|name| &sheet["values"][name]);
        assert_eq!(
            found.map(|value| value.as_i64().unwrap()),
            expected,
            "{who}, {band}"
        );
    }
}

#[test]
fn the_built_in_rules_go_on_working_when_the_bands_are_renamed() {
    // `Overloaded` is given to another step, where the built-in rule must not follow it.
    let rules = r#"bands: ["Free", "Overloaded", "C", "D", "E", "Stuck"],
        values: {"by_new_name": "band == 'Stuck'", "by_old_name": "band > 'Severe'"}"#;
    let shell = playing(
        "slots",
        rules,
        &["new Ada human move=30", "add Ada '6 torches'"],
    );
    assert_has(&shell.ok("show Ada"), "Overloaded · MV 27");
    shell.ok("add Ada '20 torches'");
    assert_has(&shell.ok("show Ada"), "Stuck · MV 0");
    let values = &shell.sheet("Ada")["values"];
    assert_eq!(values["by_new_name"], 1);
    assert_eq!(values["by_old_name"], 1);

    let lines = [
        "rules variant=on",
        "new Ada human",
        "add Ada Anvil weight=120",
    ];
    let shell = playing("5e", r#"bands: ["A", "B", "C", "D", "E"]"#, &lines);
    let why = shell.ok("why Ada");
    assert_has(&why, "Ada: C · 10 of 30 ft");
    assert_has(&why, "Disadvantage");
}

#[test]
fn the_first_sentence_that_applies_is_said_and_none_is_silence() {
    let rules = r#"values: {"free_slots": (is: 6, say: [
        (when: "str > 15", say: "The mighty have
            {free_slots} slots"),
        (when: "str > 10", say: "The able have {free_slots} slots"),
    ])}"#;
    let lines = [
        "new Ada human str=16",
        "new Bo human str=12",
        "new Cy human str=9",
    ];
    let shell = playing("slots", rules, &lines);
    let ada = shell.ok("why Ada");
    assert_has(&ada, "The mighty have 6 slots (house rule).");
    assert!(!ada.contains("The able"));
    assert_has(&shell.ok("why Bo"), "The able have 6 slots (house rule).");
    assert!(!shell.ok("why Cy").contains("house rule"));
}

#[test]
fn a_house_value_speaks_unless_it_is_told_not_to() {
    let rules = r#"values: {
        "free_slots": "5 + spare + hidden",
        "spare": 1,
        "hidden": (is: "2 * spare", say: ""),
    }"#;
    let why = playing("slots", rules, &["new Ada human"]).ok("why Ada");
    assert_has(&why, "Spare is 1 (house rule).");
    assert_has(
        &why,
        "Free slots is 8, from 5 + spare + hidden (house rule).",
    );
    assert!(!why.contains("Hidden"));
    assert!(
        !why.contains("Base move is"),
        "a built-in value with no `say` is silent"
    );
}
