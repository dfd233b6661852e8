//! Hit points, their maximum, and rests.

use crate::support::{Table, assert_has};

#[test]
fn hit_points_are_never_left_above_the_maximum() {
    let mut table = Table::new("5e", &["new Ada human max_hp=25", "damage Ada 1"]);
    assert_has(&table.run("set Ada max_hp=20"), "24 → 20");
    table.run("set Ada hp=99");
    assert_eq!(table.value("Ada", "hp"), "20");
    table.run("set Ada hp=30 max_hp=30");
    assert_eq!(table.value("Ada", "hp"), "30");
    assert_has(&table.refused("new Bo human hp=9 max_hp=8"), "max_hp");
}

#[test]
fn with_no_maximum_the_first_hit_points_are_it() {
    for wound in ["damage Ada 10", "set Ada hp-=10"] {
        for start in [
            &["new Ada human hp=42"][..],
            &["new Ada human", "set Ada hp=42"],
        ] {
            let mut table = Table::new("5e", start);
            for line in ["heal Ada 5", wound, "heal Ada 50"] {
                table.run(line);
            }
            assert_eq!(table.value("Ada", "hp"), "42");
        }
    }
}

#[test]
fn a_second_long_rest_in_a_day_is_only_a_short_one() {
    let mut table = Table::new("5e", &["new Ada human max_hp=28", "rest", "damage Ada 10"]);
    table.run("counter Ada Wind 1 --per short");
    table.run("use Ada/Wind");
    let said = table.run("rest");
    assert_has(&said, "Ada: Wind refilled.");
    assert_has(&said, "the next could begin at Day 2 08:00");
    assert_eq!(table.value("Ada", "hp"), "18");
    assert_has(&table.clone().run("rest --force"), "18 → 28");
    table.run("pass until 08:00");
    assert_has(&table.run("rest"), "18 → 28");
}

#[test]
fn why_gives_a_score_as_it_was_before_the_gear() {
    let mut table = Table::new("5e", &["new Pim halfling class=rogue level=3 str=8"]);
    table.run("add Pim 'gauntlets of ogre power' attuned=true");
    let why =
        packmule::rules::why_figure(&table.state.load(0), table.state.page(0), "str").unwrap();
    assert_has(&why.join("\n"), "Strength 8.");
}

#[test]
fn a_long_rest_begun_at_no_hit_points_gives_nothing() {
    for rules in ["5e", "5e-2024"] {
        let mut table = Table::new(rules, &["new Ada human max_hp=28", "damage Ada 28"]);
        assert_has(&table.run("rest"), "in no state to gain");
        assert_eq!(table.value("Ada", "hp"), "0");
        table.run("heal Ada 1");
        assert_has(&table.run("rest"), "1 → 28");
    }
}

#[test]
fn gear_that_changes_constitution_moves_the_maximum_where_the_game_says_so() {
    for (rules, who, most) in [
        ("5e", "class=fighter level=3 con=12", "29"),
        ("5e", "class=fighter/wizard level=3/2 con=20", "20"),
        ("skills-powers", "class=fighter level=12 con=15", "56"),
        ("skills-powers", "class=mage level=12 con=15", "30"),
        ("skills-powers", "class=fighter/mage level=4/2 con=14", "35"),
        ("3.5", "level=3/2 con=12", "35"),
        ("pf2e", "level=3 con=12", "29"),
        ("bx", "class=fighter level=3 con=12", "20"),
    ] {
        let ada = format!("new Ada human {who} max_hp=20 hp=20");
        let mut table = Table::new(rules, &[&ada, "add Ada Charm weight=0 'effect=con 19'"]);
        let figures = |table: &Table| ["hp", "max_hp"].map(|name| table.value("Ada", name));
        assert_eq!(figures(&table), [most, most], "{rules} {who}");
        table.run("unequip Ada/Charm");
        assert_eq!(figures(&table), ["20", "20"]);
    }
}

#[test]
fn two_copies_of_an_item_cannot_both_be_attuned() {
    let mut table = Table::new("5e-2024", &["new Ada human class=fighter level=1"]);
    table.run("add Ada '2 rings of protection'");
    table.run("set Ada/Ring attuned=true");
    assert_eq!(table.value("Ada", "ac"), "11");
    assert_has(&table.refused("set Ada/Ring#1 attuned=true"), "two copies");
    table.run("set Ada/Ring#1 attuned=true --force");
    assert_eq!(table.value("Ada", "ac"), "11");
}

#[test]
fn a_dose_of_something_that_heals_offers_its_dice() {
    let mut table = Table::new(
        "5e",
        &[
            "new Ada human max_hp=9",
            "add Ada 'salve (3 charges)' heals=2d8+2",
        ],
    );
    assert_has(&table.run("use Ada/salve"), "2d8+2");
}

#[test]
fn in_cairn_damage_past_the_hit_points_comes_off_strength() {
    let mut table = Table::new("cairn", &["new Ada human str=10 max_hp=4"]);
    let figures = |table: &Table| ["hp", "str"].map(|name| table.value("Ada", name));
    assert_has(&table.run("damage Ada 7"), "critical damage");
    assert_eq!(figures(&table), ["0", "7"]);
    table.run("rest --short");
    assert_eq!(figures(&table), ["4", "7"]);
    // With every slot full there are no hit points to take it.
    table.run("add Ada '10 odd stones'");
    table.run("damage Ada 2");
    assert_eq!(figures(&table), ["4", "5"]);
    assert_has(&table.run("damage Ada 50"), "dead");
}
