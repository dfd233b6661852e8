//! The edges of `cairn` and `knave`.

use crate::support::{Shell, Table, assert_has};

fn slots(rules: &str, gear: &str) -> String {
    let add = format!("add Ada '{gear}'");
    Table::new(rules, &["new Ada human", &add]).value("Ada", "slots")
}

#[test]
fn what_fills_a_slot_in_cairn() {
    for (gear, filled) in [
        ("backpack, chalk, gloves", "0"),
        ("2 backpacks", "1"),
        ("chainmail, halberd, tent", "6"),
        ("2 rations, torch", "3"),
        ("odd idol", "1"),
        ("99 gp", "0"),
        ("100 gp", "1"),
        ("199 gp", "1"),
        ("200 gp", "2"),
    ] {
        assert_eq!(slots("cairn", gear), filled, "{gear}");
    }
}

#[test]
fn ten_full_slots_are_0_hp_until_one_is_free() {
    let shell = Shell::new(
        "--rules cairn",
        &["new Ada human max_hp=5", "add Ada '7 rope'"],
    );
    shell.ok("set Ada fatigue=2");
    assert_has(&shell.ok("show Ada"), "5/5 hp\nUnencumbered\nSlots 9 of 10");
    shell.ok("add Ada mirror");
    assert_has(&shell.ok("show Ada"), "0/5 hp\nFull · 0 HP\nSlots 10 of 10");
    assert_eq!(shell.sheet("Ada")["state"], "up");
    assert_has(&shell.refused("add Ada shield"), "over the limit of 10");
    shell.ok("rest --short");
    assert_eq!(shell.sheet("Ada")["values"]["hp"], 0);
    assert_has(&shell.ok("rest"), "fatigue cleared");
    assert_has(&shell.ok("show Ada"), "5/5 hp\nUnencumbered\nSlots 8 of 10");
}

#[test]
fn uses_go_from_what_is_begun_and_the_last_takes_the_item() {
    let mut table = Table::new(
        "cairn",
        &["new Ada human", "add Ada '2 torches, 2 rations'"],
    );
    for (line, said, filled) in [
        ("use Ada/Torch", "5 uses left", "4"),
        ("use Ada/Torch", "4 uses left", "4"),
        ("light Ada/Torch", "1h of light", "4"),
        ("pass 1h", "went out", "3"),
        (
            "pass '2 days'",
            "Used 2 uses of Rations. Left: food for 4 days",
            "3",
        ),
        ("pass '1 day'", "food for 3 days", "2"),
        ("pass '4 days'", "Went without food: Ada.", "1"),
        ("add Ada rations", "Rations", "2"),
        ("pass '1 day'", "food for 2 days", "2"),
    ] {
        assert_has(&table.run(line), said);
        assert_eq!(table.value("Ada", "slots"), filled, "{line}");
    }
    assert_has(&table.refused("use Ada/Torch -n 4"), "only 3 uses left");
}

#[test]
fn the_beasts_and_vehicles_of_cairn_hold_their_slots() {
    for (kind, most) in [("horse", 4), ("mule", 6), ("cart", 4), ("wagon", 8)] {
        let mut table = Table::new("cairn", &["new Ned mule", &format!("new It {kind}")]);
        if table.sheet("It").is_vehicle {
            table.run("hitch Ned It");
        }
        table.run(&format!("add It '{most} rope'"));
        assert_eq!(table.sheet("It").standing().unwrap(), "Unencumbered");
        assert_has(&table.refused("add It rope"), "over the limit");
        assert_has(
            &table.refused("travel '1 day'"),
            "no figure for a day's miles",
        );
    }
}

#[test]
fn what_fills_a_slot_in_knave() {
    for (gear, filled) in [
        ("backpack, clothes", "0"),
        ("full plate, shield, sword", "8"),
        ("1 cp", "1"),
        ("60 cp, 40 sp", "1"),
        ("60 cp, 41 gp", "2"),
        ("19 arrows", "1"),
        ("20 arrows", "1"),
        ("21 arrows", "2"),
    ] {
        assert_eq!(slots("knave", gear), filled, "{gear}");
    }
}

#[test]
fn a_knave_has_a_slot_for_each_point_of_defence() {
    for con in [11, 20] {
        let mut table = Table::new("knave", &[&format!("new Ada human con={con}")]);
        table.run(&format!("add Ada '{con} rope'"));
        assert_eq!(table.pace("Ada"), "Unencumbered 120");
        assert_has(&table.refused("add Ada cp"), "over the limit");
    }
    let mut table = Table::new("knave", &["new Ada human", "add Ada '30 cp'"]);
    assert_has(&table.run("buy Ada 'rope, arrows'"), "for 15 cp");
    for line in ["set Ada con=10", "set Ada con=21"] {
        assert_has(&table.refused(line), "from 11 to 20");
    }
    assert_has(&table.refused("new Eli elf"), "no kind `elf`");
}
