//! House rules that see into containers, make exceptions, and do without what they inherit.

use crate::support::{Shell, assert_has};

fn with_rules(parts: &str) -> Shell {
    let shell = Shell::new("", &["new Ada human"]);
    shell.write("rules.ron", format!("({parts})"));
    shell
}

#[test]
fn an_exception_holds_for_beasts_too_and_follows_the_contents() {
    let shell = with_rules(
        r#"extends: "slots", exceptions: {"slots": [(when: "item.sack and contents(1)", each: 2)]}"#,
    );
    shell.all(&["new Bess mule", "add Bess 'sack with torch'"]);
    assert_eq!(shell.sheet("Bess")["values"]["slots"], 3);
    shell.ok("use Bess/Torch");
    assert_eq!(shell.sheet("Bess")["values"]["slots"], 1);
    shell.all(&["new Lair stash", "add Lair '9 gp'"]);
    assert_has(&shell.ok("haul Lair"), "all 9 gp");
}

#[test]
fn packing_asks_where_a_thing_would_be() {
    let shell = with_rules(
        r#"extends: "5e",
           exceptions: {"true_weight": [(when: "inside(item.backpack)", each: "2 * item.weight")]}"#,
    );
    let said = shell.ok("add Ada 'backpack, 20 torches'");
    assert_has(&said, "15 × Torch (in Backpack); 5 × Torch (loose)");
}

#[test]
fn what_is_done_without_is_gone() {
    let shell = with_rules(
        r#"extends: "5e", without: (kinds: ["elf"], options: ["variant"], tracks: ["weight_step"],
           limits: ["weight"], stats: ["xp"], catalogue: ["value"])"#,
    );
    assert_has(&shell.refused("new Eli elf"), "no kind `elf`");
    assert_has(&shell.refused("rules variant=on"), "no option");
    assert_has(&shell.refused("set Ada xp=5"), "xp");
    shell.ok("add Ada '16 rope'");
    let sheet = shell.ok("show Ada");
    assert!(!sheet.contains("Weight"), "{sheet}");
    assert_has(&sheet, "Worth 0 gp");
}

#[test]
fn mistakes_are_named() {
    for (parts, cause) in [
        (r#"without: (kinds: ["elv"])"#, "Did you mean `elf`?"),
        (r#"without: (tracks: ["slots"])"#, "no `slots` of that sort"),
        (r#"exceptions: {"slot": []}"#, "Did you mean `slots`?"),
        (r#"exceptions: {"slots": [(each: 0)]}"#, "needs a `when`"),
        (r#"values: {"free_slots": "contents(1)"}"#, "about one item"),
        (
            r#"tags: {"deep": (when: "inside(contents(1))")}"#,
            "cannot itself need",
        ),
        (
            r#"tags: {"full": (when: "contents(1)"), "deep": (when: "inside(item.full)")}"#,
            "cannot itself need",
        ),
        (r#"fields: {"bits": (tenths: "bit")}"#, "one letter"),
    ] {
        let shell = with_rules(&format!(r#"extends: "slots", {parts}"#));
        assert_has(&shell.refused("show Ada"), cause);
    }
}

#[test]
fn the_party_table_has_every_count_and_says_once_that_there_is_no_limit() {
    let shell = with_rules(
        r#"measures: {"things": (rules: [(each: 1)]), "arms": (rules: [(when: "item.weapon")])},
           tracks: {"by_things": (label: "Things", value: "things", limits: [9]),
                    "by_arms": (label: "Arms", value: "arms", limits: [2])},
           bands: ["Free", "Slow"]"#,
    );
    shell.ok("add Ada '3 daggers, rope'");
    let party = shell.ok("show");
    assert_has(&party, "4 things, 3 arms");
    assert_has(&party, "1 arm over");
    assert_has(&party, "Can haul any amount more");
}
