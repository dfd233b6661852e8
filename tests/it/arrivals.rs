//! Arriving gear is placed by running totals, unless a house rule needs the whole load.

use packmule::rules::built_in_ids;
use packmule::state::State;
use proptest::prelude::*;

use crate::support::{Table, seeded};

/// These change nothing, except that no short cut can answer for them.
const NEEDS_THE_WHOLE_LOAD: &str = r#"
    measures: {"heaviest": (label: "", rules: [(each: "item.weight", largest: true)])},
    holds: {"never": (when: false, measure: "heaviest", max: 0)},
    places: {"nowhere": (when: false, room: "heaviest")},
"#;

const GEAR: [&str; 20] = [
    "2 backpacks",
    "3 sacks",
    "4 belt pouches",
    "2 saddlebags",
    "quiver with 45 arrows",
    "backpack with (3 belt pouches, 9 torches)",
    "sack with 900 gp",
    "bag of holding with 9000 gp",
    "30 arrows",
    "700 gp",
    "4000 sp",
    "9 torches",
    "3 ropes",
    "2 shields",
    "dagger",
    "12 rations",
    "0 candles",
    "Idol 7 lb",
    "Bead 0.05 lb",
    "Mystery",
];

fn with_house_rules(rules: &str, house: &str) -> Table {
    let mut party = Table::new(rules, &[]).state.party;
    party.house_rules = Some(format!("(version: 1, extends: \"{rules}\", {house})").into());
    party.settings.house_rules_aside = false;
    Table {
        state: State::new(party, None).unwrap(),
    }
}

fn list() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(&GEAR[..]), 1..14)
        .prop_map(|entries| entries.join(", "))
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn running_totals_place_things_as_the_whole_load_does(
        rules in prop::sample::select(built_in_ids().collect::<Vec<_>>()),
        kind in prop::sample::select(&["human", "mule", "stash"][..]),
        lists in [list(), list(), list()],
    ) {
        let mut quick = with_house_rules(rules, "");
        let mut slow = with_house_rules(rules, NEEDS_THE_WHOLE_LOAD);
        let lines = [
            format!("new Ada {kind}"),
            format!("add Ada '{}' --force", lists[0]),
            "add Ada Coffer holds_weight=60 --loose --force".to_string(),
            format!("add Ada/Coffer '{}' --force", lists[1]),
            format!("add Ada '{}' --force", lists[2]),
        ];
        for line in lines {
            prop_assert_eq!(quick.run(&line), slow.run(&line));
            prop_assert_eq!(quick.gear("Ada"), slow.gear("Ada"));
        }
    }
}

#[test]
fn a_limit_that_depends_on_other_gear_is_kept() {
    let house = r#"
        measures: {"ropes": (label: "", rules: [(when: "item.name == 'Rope'")])},
        holds: {"weight": (measure: "true_weight", max: "2 * ropes")},
    "#;
    let mut table = with_house_rules("5e", house);
    for line in [
        "new Ada human str=20",
        "add Ada '3 ropes' --loose",
        "add Ada 'backpack, 9 torches'",
    ] {
        table.run(line);
    }
    assert_eq!(table.gear("Ada"), "3 Rope, *Backpack[6 Torch], 3 Torch");
}

#[test]
fn a_list_may_name_a_thing_at_zero_and_then_again() {
    let table = Table::new(
        "skills-powers",
        &["new Ada human", "add Ada 'backpack, 0 torches, 3 torches'"],
    );
    assert_eq!(table.gear("Ada"), "*Backpack[3 Torch]");
}
