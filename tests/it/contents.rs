//! The contents that every front end lays out.

use packmule::contents::destinations::destinations;
use packmule::contents::party::PartyContents;
use packmule::contents::sheet::SheetContents;
use packmule::contents::supplies::supply_totals;
use serde_json::json;

use crate::support::Table;

fn hungry(table: &Table) -> Vec<String> {
    let party = PartyContents::new(&table.state);
    let rows = party.carriers.into_iter();
    let rows = rows.filter(|row| party.hungry.contains(&row.id));
    rows.map(|row| row.name).collect()
}

#[test]
fn the_hungry_are_those_whom_the_next_midnight_leaves_short() {
    let mut table = Table::new(
        "skills-powers",
        &[
            "new Ann human str=10",
            "new Bo human str=10",
            "new Bess mule",
        ],
    );
    assert_eq!(hungry(&table), ["Ann", "Bo"]);
    // One ration on the mule does not feed two.
    table.run("add Bess '1 rations'");
    assert_eq!(hungry(&table), ["Bo"]);
    table.run("add Bess '1 rations'");
    assert!(hungry(&table).is_empty());
}

#[test]
fn nobody_is_hungry_who_is_away_or_in_town() {
    let mut table = Table::new(
        "skills-powers",
        &["new Ann human str=10", "new Bo human str=10"],
    );
    table.run("set Bo away=yes");
    assert_eq!(hungry(&table), ["Ann"]);
    table.state.party.settings.needs = Some(Vec::new());
    assert!(hungry(&table).is_empty());
}

#[test]
fn a_sheet_as_json_has_the_ids_that_a_move_needs() {
    let mut table = Table::new(
        "skills-powers",
        &["new Ann human str=10", "new Bo human str=10"],
    );
    table.run("add Ann backpack");
    table.run("add Ann/backpack '3 torches'");
    table.run("add Bo '2 torches'");
    let state = &table.state;
    let ann = &state.party.carriers[0];
    let torches = ann.items[0].contents[0].id;

    let sheet = json!(SheetContents::new(state, 0));
    assert_eq!(sheet["id"], json!(ann.id));
    assert_eq!(sheet["items"][0]["is_container"], true);
    assert_eq!(sheet["items"][1]["id"], json!(torches));
    assert_eq!(sheet["items"][1]["depth"], 1);

    let places = json!(destinations(state, 0, &[torches]));
    let bo = state.party.carriers[1].id;
    assert_eq!(
        places,
        json!([{"label": "Ann › loose", "id": ann.id}, {"label": "Bo", "id": bo}])
    );
    assert_eq!(
        json!(supply_totals(state)),
        json!({"Torch": {"count": 5, "holders": {"Ann": 3, "Bo": 2}}})
    );
}
