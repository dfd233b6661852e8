//! Lists as people write them, and where the gear is put.

use packmule::parse::list::List;

use crate::support::{Table, assert_has};

/// What a list is read as. `?` marks what matched nothing, and figures follow in braces.
fn read(table: &Table, text: &str) -> String {
    let one = |item: &packmule::model::Item| {
        let figures: Vec<String> = item
            .figures
            .iter()
            .map(|(name, figure)| format!("{name}={figure}"))
            .collect();
        let figures = if figures.is_empty() {
            String::new()
        } else {
            format!(" {{{}}}", figures.join(" "))
        };
        let like = item
            .like
            .as_ref()
            .map(|like| format!(" ({like})"))
            .unwrap_or_default();
        format!(
            "{} {}{}{like}{figures}",
            item.count,
            item.name,
            if item.custom { "?" } else { "" }
        )
    };
    let arrival = |arrival: &packmule::parse::Arrival| match &arrival.inside[..] {
        [] => one(&arrival.item),
        inside => format!(
            "{} [{}]",
            one(&arrival.item),
            inside.iter().map(one).collect::<Vec<_>>().join(", ")
        ),
    };
    match List::parse(&table.state.rules, text, &[]) {
        Ok(list) => list
            .arrivals()
            .iter()
            .map(arrival)
            .collect::<Vec<_>>()
            .join(", "),
        Err(refusal) => format!("refused: {refusal}"),
    }
}

#[track_caller]
fn check(cases: &[(&[&str], &str)]) {
    let table = Table::new("skills-powers", &[]);
    let misread = |(texts, wanted): &(&[&str], &str)| -> Vec<String> {
        texts
            .iter()
            .map(|text| (text, read(&table, text)))
            .filter(|(_, got)| got != wanted)
            .map(|(text, got)| format!("`{text}` is `{got}`, not `{wanted}`"))
            .collect()
    };
    assert_eq!(
        cases.iter().flat_map(misread).collect::<Vec<_>>(),
        Vec::<String>::new()
    );
}

#[test]
fn counts() {
    check(&[
        (
            &[
                "6 torches",
                "6 Torch",
                "torch x6",
                "Torches ×6",
                "torch x 6",
                "6x torch",
                "6 x torches",
                "Torches (6)",
                "torches (x6)",
                "Torches: 6",
                "torches - 6",
                "torches 6",
                "six torches",
                "half a dozen torches",
                "6torches",
            ],
            "6 Torch",
        ),
        (
            &[
                "a torch",
                "TORCH",
                "torch.",
                "1. Torch",
                "- torch",
                "* [ ] torch",
                "• torch",
            ],
            "1 Torch",
        ),
        (&["Iron spikes (12)", "a dozen spikes"], "12 Iron spike"),
        (
            &["2 battleaxes", "2 battle-axes", "2 Battle Ax"],
            "2 Battle axe",
        ),
        (&["2 saddle bags"], "2 Saddlebag"),
        (&["2 bottles of wine"], "2 Wine"),
        (&["2 knives"], "2 Knife"),
        (&["2 quarter-staves"], "2 Quarterstaff"),
        (
            &[
                "1,200 gp",
                "1200gp",
                "1 200 gp",
                "1,200 gold pieces",
                "gp x1200",
                "Gold: 1,200",
            ],
            "1200 gp",
        ),
        (
            &["3 gp 5 sp", "3gp, 5sp", "3 gold and 5 silver"],
            "3 gp, 5 sp",
        ),
        (&["dagger, 5 silver"], "1 Dagger, 5 sp"),
        (&["torch x3,100 gp"], "3 Torch, 100 gp"),
    ]);
}

#[test]
fn measures_and_packaging() {
    check(&[
        (
            &[
                "50' rope",
                "50’ of rope",
                "50 ft. hemp rope",
                "rope (50')",
                "Rope, 50 feet",
                "50-foot rope",
                "Rope, hempen (50 feet)",
                "coil of rope",
                "rope 50ft",
            ],
            "1 Rope",
        ),
        (&["100' rope", "2 50' ropes", "rope (100 ft)"], "2 Rope"),
        (
            &[
                "10' pole",
                "10 ft pole",
                "ten foot pole",
                "Pole (10-foot)",
                "a 10-foot pole",
            ],
            "1 Pole",
        ),
        (
            &[
                "1 week rations",
                "a week of iron rations",
                "7 days' rations",
                "Rations (7 days)",
                "rations for seven days",
                "Rations (iron, 7 days)",
                "1 week's worth of food",
            ],
            "7 Rations",
        ),
        (
            &["day of rations", "1 day's Rations", "ration"],
            "1 Rations",
        ),
        (
            &[
                "4 flasks oil",
                "4 flasks of lamp oil",
                "oil (4 flasks)",
                "4 oil flasks",
            ],
            "4 Oil",
        ),
        (
            &["leather armor", "Leather Armour", "suit of leather armour"],
            "1 Leather armour",
        ),
        (&["Lantern (hooded)", "Lantern, hooded"], "1 Lantern"),
        (&["flint & steel", "tinder box"], "1 Tinderbox"),
    ]);
}

#[test]
fn containers_and_pairs() {
    check(&[
        (
            &[
                "2 pouches with 10 gp each",
                "2 pouches with 10 gp in each",
                "2 pouches with 10 gp",
            ],
            "2 Belt pouch [10 gp]",
        ),
        (
            &[
                "quiver with 20 arrows",
                "Quiver of 20 Arrows",
                "quiver - 20 arrows",
                "Quiver: 20 arrows",
                "quiver (20 arrows)",
                "quiver w/ 20 arrows",
                "20 arrows in a quiver",
            ],
            "1 Quiver [20 Arrow]",
        ),
        (&["case with 30 bolts"], "1 Bolt case [30 Quarrel]"),
        (
            &[
                "backpack (rope, 6 torches)",
                "backpack containing rope and 6 torches",
            ],
            "1 Backpack [1 Rope, 6 Torch]",
        ),
        (
            &["pouch with 30 gp", "pouch of 30 gp", "pouch (30 gp)"],
            "1 Belt pouch [30 gp]",
        ),
        (
            &["Backpack:\n  - rope\n  - Locket\nWorn:\n  - cloak"],
            "1 Backpack [1 Rope, 1 Locket?], 1 Cloak",
        ),
        (
            &["sack with (3 pouches with 50 gp)"],
            "1 Sack [3 Belt pouch, 150 gp]",
        ),
        (
            &["Mace of disruption:\nchalk"],
            "1 Mace of disruption, 1 Chalk",
        ),
        (&["bow and 20 arrows"], "1 bow?, 20 Arrow"),
        (&["a pair of saddlebags"], "2 Saddlebag"),
        (&["a pair of boots"], "1 Boots"),
        (&["lamp with 2 flasks of oil"], "1 Lantern, 2 Oil"),
        (
            &["3 stakes & mallet", "3 stakes and a mallet"],
            "3 Stake, 1 Mallet",
        ),
        (
            &[
                "Equipment: rope, chalk, and 5 gp",
                "rope; chalk; 5 gp",
                "Gear:\n- rope\n\n- chalk\r\n- 5 gp\n",
            ],
            "1 Rope, 1 Chalk, 5 gp",
        ),
    ]);
}

#[test]
fn figures() {
    check(&[
        (
            &[
                "jade statue 40 lb 500 gp",
                "jade statue (40 lbs, 500gp)",
                "40 lb jade statue worth 500 gp",
            ],
            "1 jade statue? {value=500 gp weight=40}",
        ),
        (
            &[
                "6 gems @50 gp",
                "6 gems 50 gp each",
                "6 50gp gems",
                "gems x6 @ 50 gp",
            ],
            "6 Gem {value=50 gp}",
        ),
        (
            &["Idol 8 oz 2 bulk", "Idol ½ lb 2 bulk", "Idol 5 cn 2 bulk"],
            "1 Idol? {bulk=2 weight=0.5}",
        ),
        (&["rope 10 lb"], "1 Rope {weight=10}"),
        (&["cudgel 9 lb"], "1 cudgel? {weight=9}"),
        (&["longsword+2"], "1 longsword+2 (Long sword)"),
        (&["Long sword +1"], "1 Long sword +1 (Long sword)"),
    ]);
}

#[test]
fn never_guesses_a_different_item() {
    let table = Table::new("skills-powers", &[]);
    for text in [
        "Ball and chain",
        "Chest of drawers",
        "20' pole",
        "Rope of climbing",
        "Silver bar",
        "Leather bottle",
        "Seven League Boots",
        "torhc",
        "Sword (heirloom)",
        "7-league boots",
    ] {
        assert_eq!(read(&table, text), format!("1 {text}?"));
    }
    assert_has(
        &Table::new("skills-powers", &["new Ada human"]).run("add Ada torhc"),
        "torhc (like Torch?)",
    );
}

#[test]
fn refuses_counts_and_figures_that_cannot_be() {
    let table = Table::new("skills-powers", &[]);
    for text in [
        "-3 torches",
        "1.5 torches",
        "2.000 gp",
        "99999999999999999999999 gp",
        "2000000000 gp",
        "-5 gp",
        "Anvil -5 lb",
        "Anvil 9999999 lb",
        " , ;",
    ] {
        assert_has(&read(&table, text), "refused: ");
    }
    assert_has(
        &read(&table, &"torch, ".repeat(1001)),
        "1,000 entries at most",
    );
}

#[test]
fn arrivals_are_equipped_first_and_put_away_after() {
    let list = "add Ada '30 arrows, 700 gp, rope, 2 shields, quiver, 3 belt pouches, backpack, dagger, Gong 9 bulk'";
    let table = Table::new("skills-powers", &["new Ada human str=18", list]);
    assert_eq!(
        table.gear("Ada"),
        "*Shield, Quiver[30 Arrow], *Belt pouch[600 gp], *Belt pouch[100 gp], *Backpack[Belt pouch, Rope, Gong, Shield], *Dagger"
    );
}

#[test]
fn what_fits_nowhere_is_loose_and_a_beast_wears_only_tack() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Bess mule",
            "add Bess '5 blankets, 2 saddlebags, pack saddle, chain mail'",
        ],
    );
    assert_eq!(
        table.gear("Bess"),
        "*Saddlebag[2 Blanket], *Saddlebag[2 Blanket], *Pack saddle, Blanket, Chain mail"
    );
    assert_has(&table.refused("equip Bess/Chain"), "0 places");
    table.run("new Ada human");
    table.run("add Ada 'backpack, dagger, rope' --loose");
    assert_eq!(table.gear("Ada"), "Backpack, Dagger, Rope");
}

#[test]
fn spare_bags_are_put_away_empty_and_are_not_filled() {
    let table = Table::new(
        "skills-powers",
        &["new Bess mule", "add Bess '1700 gp, 4 saddlebags'"],
    );
    assert_eq!(
        table.gear("Bess"),
        "*Saddlebag[Saddlebag, Saddlebag, 800 gp], *Saddlebag[800 gp], 100 gp"
    );
}

#[test]
fn a_pack_is_picked_up_as_it_was_unless_its_place_is_taken() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "add Ada 'backpack, sack, belt pouch, rope'",
            "drop --packs",
        ],
    );
    assert_eq!(table.gear("Ada"), "_Backpack[Rope], _Sack, *Belt pouch");
    table.run("pickup --packs");
    assert_eq!(table.gear("Ada"), "*Backpack[Rope], Sack, *Belt pouch");
    for line in [
        "drop Ada/Backpack",
        "add Ada backpack",
        "pickup Ada/Backpack",
    ] {
        table.run(line);
    }
    assert_eq!(
        table.gear("Ada"),
        "Backpack[Rope], Sack, *Belt pouch, *Backpack"
    );
}

#[test]
fn a_used_up_row_waits_for_its_restock() {
    let mut table = Table::new(
        "skills-powers",
        &["new Ada human", "add Ada torch", "use Ada/Torch"],
    );
    assert_eq!(
        (table.gear("Ada"), table.value("Ada", "weight")),
        ("0 Torch".to_string(), "0".to_string())
    );
    table.run("add Ada 'backpack, 2 torches'");
    assert_eq!(table.gear("Ada"), "*Backpack[2 Torch]");
}
