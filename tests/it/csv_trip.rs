//! A party goes out as CSV, through a spreadsheet, and back in.
//!
//! `tests/fixtures/csv/party.txt` makes the party. The `libreoffice-*` files beside it are its
//! export as LibreOffice 7.4 saved it, with "detect special numbers" on. `release-0.1.csv` is that
//! release's export of it, without the mule.

use std::sync::Arc;

use packmule::exchange::{self, Format};
use packmule::model::{Carrier, Figure, Item, Num};
use packmule::state::State;
use proptest::prelude::*;

use crate::support::{CLASSIC_GAMES, Shell, Table, assert_has, repo_file, seeded};

fn fixture(name: &str) -> String {
    std::fs::read_to_string(repo_file(&format!("tests/fixtures/csv/{name}"))).unwrap()
}

fn party(rules: &str) -> Table {
    Table::new(rules, &fixture("party.txt").lines().collect::<Vec<_>>())
}

fn export(table: &Table, only: Option<&str>) -> String {
    exchange::export(
        &table.state,
        only.map(|name| table.index(name)),
        Format::Csv,
        false,
    )
    .unwrap()
}

fn import(table: &mut Table, text: &str) -> Result<String, String> {
    let text = packmule::format::decode("party.csv", text.as_bytes()).unwrap();
    table.import("party.csv", &text)
}

#[track_caller]
fn imported(rules: &str, text: &str) -> Table {
    let mut table = Table::new(rules, &[]);
    import(&mut table, text).unwrap();
    table
}

fn carrier<'a>(table: &'a Table, name: &str) -> &'a Carrier {
    &table.state.party.carriers[table.index(name)]
}

fn item<'a>(table: &'a Table, who: &str, name: &str) -> &'a Item {
    carrier(table, who)
        .all_items()
        .find(|item| item.name == name)
        .expect(name)
}

/// For what no command can make, and only a hand-edited file has.
fn edit_first_carrier(table: &mut Table, edit: impl FnOnce(&mut Carrier)) {
    let mut party = table.state.party.clone();
    edit(Arc::make_mut(&mut party.carriers[0]));
    table.state = State::new(party, Some(&table.state)).unwrap();
}

#[track_caller]
fn assert_same_party(back: &Table, original: &Table) {
    assert_eq!(
        back.state.party.carriers.len(),
        original.state.party.carriers.len()
    );
    assert_eq!(back.state.party.gear.items, original.state.party.gear.items);
    for (index, was) in original.state.party.carriers.iter().enumerate() {
        let now = &back.state.party.carriers[index];
        assert_eq!(
            (&now.name, &now.kind, &now.stats),
            (&was.name, &was.kind, &was.stats)
        );
        assert_eq!(
            (&now.riding, now.away, &now.note),
            (&was.riding, was.away, &was.note)
        );
        assert_eq!(now.items, was.items);
        assert_eq!(
            back.state.sheets[index].gauges,
            original.state.sheets[index].gauges
        );
        assert_eq!(
            back.state.sheets[index].worth,
            original.state.sheets[index].worth
        );
    }
}

#[test]
fn what_libreoffice_saved_is_the_same_party() {
    for file in ["libreoffice-english.csv", "libreoffice-german.csv"] {
        assert_same_party(
            &imported("skills-powers", &fixture(file)),
            &party("skills-powers"),
        );
    }
}

/// What LibreOffice was seen to do with a cell: drop the zeros around a number, in German take a
/// point before three digits for thousands, and make a value of the texts in the fixture.
fn as_saved(cell: &str, in_german: bool) -> String {
    let read_as_values = [
        "1/3", "1e5", "3-4", "5%", "12:30", "1.2.3", "Jan 5", "5 €", "TRUE", "true", "wahr",
    ];
    if read_as_values.contains(&cell) {
        return "01/03/26".to_string();
    }
    match (cell.parse::<f64>(), cell.split_once('.')) {
        (Ok(_), Some((units, places))) if in_german && places.len() == 3 => {
            format!("{units}{places}")
        }
        (Ok(_), Some(_)) if in_german => cell.to_string(),
        (Ok(number), _) => number.to_string(),
        (Err(_), _) => cell.replace("\r\n", "\n").replace('\0', ""),
    }
}

fn through_a_spreadsheet(text: &str, in_german: bool) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes())
        .records()
    {
        writer
            .write_record(record.unwrap().iter().map(|cell| as_saved(cell, in_german)))
            .unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[test]
fn the_party_survives_a_spreadsheet() {
    for rules in CLASSIC_GAMES {
        let original = party(rules);
        for in_german in [false, true] {
            assert_same_party(
                &imported(
                    rules,
                    &through_a_spreadsheet(&export(&original, None), in_german),
                ),
                &original,
            );
        }
    }
}

#[test]
fn numbers_can_be_summed_and_ordinary_text_is_left_alone() {
    let table = Table::new(
        "skills-powers",
        &["new Ada human", "add Ada '1200 gp' 'note=from room 12'"],
    );
    assert_has(
        &export(&table, None),
        "\nAda,gp,1200,0.02,0.0050,,1 gp,,no,,,from room 12,,,,,,human,\n",
    );
}

#[test]
fn an_edit_that_could_be_thousands_or_decimals_is_refused() {
    let edited = fixture("libreoffice-german.csv").replace("Ada;Torch;3;1;", "Ada;Torch;3;1,125;");
    let refusal = import(&mut Table::new("skills-powers", &[]), &edited).unwrap_err();
    assert_has(
        &refusal,
        "row 3, column “weight”: `1,125` could be thousands or decimals",
    );
}

#[test]
fn a_count_may_be_saved_with_its_thousands_marked() {
    let formatted = fixture("libreoffice-english.csv").replace("Ada,gp,3000,", "Ada,gp,\"3,000\",");
    assert_has(&formatted, "3,000");
    assert_same_party(
        &imported("skills-powers", &formatted),
        &party("skills-powers"),
    );
}

#[test]
fn a_carrier_is_one_however_its_accents_are_encoded() {
    let table = imported("5e", "carrier,item\nZo\u{eb},rope\nzoe\u{308},dagger\n");
    assert_eq!(table.gear("Zo\u{eb}"), "Rope, *Dagger");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_note_or_stat_comes_back_whole(text in "[ \t\n\r\0\u{1b}\u{a0}\"'\\\\=:,;/.0135ae+-]{1,8}") {
        let mut original = Table::new("5e", &["new Ada human", "add Ada rope"]);
        edit_first_carrier(&mut original, |ada| {
            ada.note = text.clone();
            ada.stats.insert("class".to_string(), Figure::Text(text.clone()));
            ada.items[0].note = text.clone();
            ada.items[0].figures.insert("maker".to_string(), Figure::Text(text.clone()));
        });
        assert_same_party(&imported("5e", &through_a_spreadsheet(&export(&original, None), true)), &original);
    }
}

#[test]
fn a_stat_or_figure_may_share_its_name_with_one_of_ours() {
    let mut original = Table::new(
        "skills-powers",
        &[
            "new Ada human note=brave",
            "new Bess mule",
            "add Ada rope",
            "mount Ada Bess",
        ],
    );
    edit_first_carrier(&mut original, |ada| {
        for name in ["riding", "away", "note", "Odd name"] {
            ada.stats
                .insert(name.to_string(), Figure::Number(Num::whole(3)));
            ada.items[0]
                .figures
                .insert(name.to_string(), Figure::Flag(true));
        }
    });
    assert_same_party(
        &imported("skills-powers", &export(&original, None)),
        &original,
    );
}

#[test]
fn a_party_with_gear_keeps_its_catalogue_and_the_items_keep_their_powers() {
    let mut original = party("skills-powers");
    original.run("set Ada/Torch weight=2 --force");
    original.run("remember Ada/Torch --force");
    let mut other = Table::new("skills-powers", &["new Bo elf", "add Bo torch"]);
    import(&mut other, &export(&original, Some("Ada"))).unwrap();

    assert_eq!(other.state.party.gear.items, []);
    assert_eq!(other.value("Bo", "weight"), "1");
    assert_eq!(other.sheet("Ada").gauges, original.sheet("Ada").gauges);
    assert_eq!(other.sheet("Ada").worth, original.sheet("Ada").worth);
    let hamper = item(&other, "Ada", "Hamper");
    assert_eq!(
        (&hamper.figures["weightless"], &hamper.tags),
        (&Figure::Flag(true), &vec!["magic".to_string()])
    );
    let kitbag = item(&other, "Ada", "Kitbag");
    assert_eq!(kitbag.like.as_deref(), Some("Backpack"));
    assert_eq!(
        kitbag.figures.keys().collect::<Vec<_>>(),
        ["value", "weight"]
    );
}

#[test]
fn the_same_party_needs_no_figures_on_the_items() {
    let mut table = party("skills-powers");
    let before = table.clone();
    import(
        &mut table,
        &export(&before, Some("Ada")).replace("\nAda,", "\nTwin,"),
    )
    .unwrap();
    assert_eq!(carrier(&table, "Twin").items, carrier(&before, "Ada").items);
    assert_eq!(table.state.party.gear, before.state.party.gear);
}

#[test]
fn one_carriers_export_lists_only_the_entries_that_it_needs() {
    let table = party("skills-powers");
    assert_has(&export(&table, Some("Ada")), "name=Hamper");
    assert!(!export(&table, Some("ada")).contains("Hamper"));
}

#[test]
fn an_entry_that_no_catalogue_could_hold_is_refused() {
    let edited = fixture("libreoffice-english.csv").replace("weight=5 ", "weight=-5 ");
    let refusal = import(&mut Table::new("skills-powers", &[]), &edited).unwrap_err();
    assert_has(
        &refusal,
        "row 17, column “party_catalogue”: `weight` cannot be negative",
    );
}

#[test]
fn the_first_releases_export_reads_as_it_did() {
    let table = imported("skills-powers", &fixture("release-0.1.csv"));
    assert_eq!(
        table.gear("Ada"),
        "*Backpack[3 Torch, 1200 gp], Hamper[3000 gp], Kitbag"
    );
    assert_eq!(table.value("Ada", "weight"), "283/3");
    let ada = carrier(&table, "Ada");
    assert_eq!(
        (ada.note.as_str(), ada.stats["str"].to_string().as_str()),
        ("Says ”no”, twice; see C:\\new", "18/76")
    );
    let bead = item(&table, "Total", "Bead");
    assert_eq!(
        (
            bead.count,
            bead.figures["weight"].to_string().as_str(),
            bead.note.as_str()
        ),
        (1500, "0.005", "1/3")
    );
}

#[test]
fn files_and_pipes_get_the_exports_true_bytes() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "add Ada rope 'note=a\tb\nc'",
            "export -o gear.csv",
        ],
    );
    let piped = shell.ok("export --format csv");
    assert_has(&piped, ",\"a\tb\nc\",");
    assert_eq!(
        std::fs::read_to_string(shell.home().join("gear.csv")).unwrap(),
        piped
    );
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_no_control_characters_from_an_export() {
    use std::io::Read;

    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "add Ada rope 'note=red\u{1b}[31m\u{9b}end'",
        ],
    );
    let pair = portable_pty::native_pty_system()
        .openpty(portable_pty::PtySize::default())
        .unwrap();
    let mut command = portable_pty::CommandBuilder::new(crate::support::BINARY);
    command.env("PACKMULE_PARTY", shell.folder());
    command.args(["export", "--format", "html"]);
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let mut shown = String::new();
    pair.master
        .try_clone_reader()
        .unwrap()
        .read_to_string(&mut shown)
        .unwrap();
    assert!(child.wait().unwrap().success());
    assert_has(&shown, "red\u{fffd}[31m\u{fffd}end");
}

#[test]
fn a_quantity_counts_pieces_of_what_is_sold_by_the_week_or_the_bag() {
    let cases = [
        ("bx", "Item,Qty\nRations,4\n", "4 Rations"),
        ("bx", "Item,Qty\nIron rations,\n", "7 Iron rations"),
        ("5e", "Item,Qty\nCaltrops,20\n", "20 Caltrops"),
        ("5e", "Item,Qty\nBag of caltrops,2\n", "40 Caltrops"),
        ("5e", "Item,Qty\nCaltrops (bag of 20),2\n", "40 Caltrops"),
    ];
    for (rules, sheet, gear) in cases {
        let mut table = Table::new(rules, &["new Ada human"]);
        import(&mut table, sheet).unwrap();
        assert_eq!(table.gear("Ada"), gear, "{sheet}");
    }
}
