//! A stored house file keeps its own names and its meaning, whatever names packmule gains.

use crate::support::{Shell, assert_has};

fn with_house(house: &str) -> Shell {
    let shell = Shell::new("", &[]);
    shell.write("rules.ron", house);
    shell.ok("new Ada human class=fighter level=1 str=17 max_hp=9");
    shell
}

#[test]
fn a_table_that_cannot_stand_in_for_the_built_in_one_is_the_partys_own() {
    let shell = with_house(
        r#"(extends: "slots", tables: {"might": (columns: ["lift"], rows: {"1+": [3]})},
            values: {"free_slots": "might.lift(str)"})"#,
    );
    shell.ok("add Ada dagger");
    let ada = shell.sheet("Ada");
    assert_eq!(ada["values"]["free_slots"], 3);
    assert_eq!(ada["attacks"][0]["damage"], "1d4+1");
    assert_has(&shell.ok("check"), "`might` is your own");
}

#[test]
fn a_value_that_would_make_a_circle_is_the_partys_own() {
    let shell = with_house(
        r#"(extends: "5e", values: {"protection": "ac - 10", "move": "20 + protection"})"#,
    );
    shell.ok("add Ada 'chain mail'");
    let values = &shell.sheet("Ada")["values"];
    assert_eq!(
        [&values["ac"], &values["protection"], &values["move"]],
        [16, 6, 26]
    );
}

#[test]
fn a_name_that_packmule_gained_later_stays_the_partys_own() {
    let house = r#"extends: "5e", stats: {"hours_between_rests": (type: Whole, default: 2)},
        values: {"check_bonus": 5, "move": "25 + check_bonus"},
        tags: {"light_weapon": ()}, fields: {"least_die": (type: Whole)},
        exceptions: {"true_weight": [(when: "item.light_weapon", each: 0)]}"#;
    let shell = with_house(&format!("({house})"));
    shell.all(&["add Ada dagger least_die=12", "rest", "damage Ada 3"]);
    assert_has(&shell.ok("rest"), "in 24 hours");
    let ada = shell.sheet("Ada");
    assert_eq!(
        [
            &ada["speed"],
            &ada["values"]["skill_athletics"],
            &ada["values"]["true_weight"]
        ],
        [30, 3, 1]
    );
    assert_eq!(ada["items"][0]["least_die"], 12);
    assert_eq!(ada["attacks"][0]["damage"], "1d4+3");

    shell.write("rules.ron", format!("(version: 3, {house})"));
    assert_eq!(shell.sheet("Ada")["values"]["skill_athletics"], 8);
}

#[test]
fn a_value_that_the_file_only_defines_replaces_the_built_in_one() {
    let shell = with_house(r#"(extends: "5e", values: {"hours_between_rests": 8})"#);
    shell.all(&["rest", "damage Ada 3"]);
    assert_has(&shell.ok("rest"), "6 → 9");
}

#[test]
fn a_class_can_be_replaced_although_it_alone_had_some_value() {
    let shell = with_house(r#"(extends: "slots", classes: {"paladin": (like: "fighter")})"#);
    assert_eq!(shell.sheet("Ada")["values"]["save_spell"], 17);
}
