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
    let why = packmule::rules::why_figure(&table.state, 0, "str").unwrap();
    assert_has(&why.join("\n"), "Strength 8.");
}
