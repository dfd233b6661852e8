//! Random characters against the games' tables, which are restated here as the books' progressions.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Table, seeded};

fn figure(table: &Table, name: &str) -> i64 {
    let value = table.value("Ada", name).replace(',', "");
    value.parse().unwrap_or_else(|_| panic!("{name}: {value}"))
}

/// The first attack's bonus to hit, and its damage.
fn attack(table: &Table) -> (i64, String) {
    let json = packmule::report::json::party(&table.state, Some(table.index("Ada")));
    let attack = &json["carriers"][0]["attacks"][0];
    let damage = attack["damage"].as_str().unwrap().to_string();
    (attack["hit"].as_i64().unwrap(), damage)
}

fn dice(die: &str, bonus: i64) -> String {
    match bonus {
        0 => die.to_string(),
        _ => format!("{die}{bonus:+}"),
    }
}

fn second_edition_thac0(class: &str, level: i64) -> i64 {
    let gained = level - 1;
    match class {
        "fighter" | "paladin" | "ranger" => 20 - gained,
        "cleric" | "druid" => 20 - 2 * (gained / 3),
        "thief" | "bard" => 20 - gained / 2,
        _ => 20 - gained / 3,
    }
}

fn second_edition_spell_save(class: &str, level: i64) -> i64 {
    let step = |levels: i64| ((level - 1) / levels) as usize;
    let warrior = [17, 16, 14, 13, 11, 10, 8, 7, 6, 6][step(2)];
    match class {
        "fighter" | "ranger" => warrior,
        "paladin" => warrior - 2,
        "cleric" | "druid" => [15, 14, 12, 11, 10, 9, 7][step(3)],
        "thief" | "bard" => [15, 13, 11, 9, 7][step(4)],
        _ => [12, 10, 8, 6][step(5)],
    }
}

fn basic_modifier(score: i64) -> i64 {
    [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3][score as usize - 3]
}

const SECOND_EDITION_CLASSES: [&str; 9] = [
    "fighter",
    "paladin",
    "ranger",
    "cleric",
    "druid",
    "thief",
    "bard",
    "mage",
    "illusionist",
];

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn second_edition(
        rules in select(&["skills-powers", "slots"][..]),
        classes in [select(&SECOND_EDITION_CLASSES[..]), select(&SECOND_EDITION_CLASSES[..])],
        levels in [1..=20_i64, 1..=20_i64],
        dex in 3..=18_usize,
        (armour, rating) in select(&[("torch", 10), ("leather armour", 8), ("chain mail", 5)][..]),
        shields in 0..=1_i64,
    ) {
        let [first, second] = classes;
        let [first_level, second_level] = levels;
        let mut table = Table::new(rules, &[
            &format!("new Ada human class={first} level={first_level} dex={dex} str=18"),
            &format!("add Ada '{armour}, {shields} shields' --force"),
        ]);
        let agility = [4, 3, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, -1, -2, -3, -4][dex - 3];
        let thac0 = second_edition_thac0(first, first_level);
        prop_assert_eq!(figure(&table, "ac"), rating - shields + agility);
        prop_assert_eq!(figure(&table, "thac0"), thac0);
        prop_assert_eq!(figure(&table, "save_spell"), second_edition_spell_save(first, first_level));

        prop_assume!(first != second);
        table.run(&format!("set Ada class={first}/{second} level={first_level}/{second_level}"));
        let best = thac0.min(second_edition_thac0(second, second_level));
        prop_assert_eq!(figure(&table, "thac0"), best);
    }

    #[test]
    fn basic_expert(
        (class, levels_a_step) in
            select(&[("fighter", 3), ("cleric", 4), ("thief", 4), ("magic-user", 5)][..]),
        level in 1..=14_usize,
        str in 3..=18_i64,
        dex in 3..=18_i64,
        (armour, rating) in select(&[("torch", 9), ("leather armour", 7), ("plate mail", 3)][..]),
    ) {
        let table = Table::new("bx", &[
            &format!("new Ada human class={class} level={level} str={str} dex={dex}"),
            &format!("add Ada '{armour}, mace'"),
        ]);
        let might = basic_modifier(str);
        prop_assert_eq!(figure(&table, "thac0"), [19, 17, 14, 12, 10][(level - 1) / levels_a_step]);
        prop_assert_eq!(figure(&table, "ac"), rating - basic_modifier(dex));
        prop_assert_eq!(attack(&table), (might, dice("1d6", might)));
    }

    #[test]
    fn fifth_edition(
        (class, has_rapier, saves_dex) in select(&[
            ("fighter", 1, 0), ("rogue", 1, 1), ("wizard", 0, 0), ("ranger", 1, 1), ("cleric", 0, 0),
        ][..]),
        level in 1..=20_i64,
        str in 5..=20_i64,
        dex in 3..=20_i64,
        (armour, rating, least, most) in select(&[
            ("torch", 10, -9, 9), ("studded leather", 12, -9, 9),
            ("breastplate", 14, -9, 2), ("plate mail", 18, 0, 0),
        ][..]),
    ) {
        let table = Table::new("5e", &[
            &format!("new Ada human class={class} level={level} str={str} dex={dex}"),
            &format!("add Ada '{armour}, rapier'"),
        ]);
        let proficiency = 2 + (level - 1) / 4;
        let agility = (dex - 10).div_euclid(2);
        let finesse = agility.max((str - 10).div_euclid(2));
        prop_assert_eq!(figure(&table, "proficiency"), proficiency);
        prop_assert_eq!(figure(&table, "ac"), rating + agility.clamp(least, most));
        prop_assert_eq!(figure(&table, "save_dex"), agility + saves_dex * proficiency);
        prop_assert_eq!(attack(&table), (finesse + has_rapier * proficiency, dice("1d8", finesse)));
    }
}
