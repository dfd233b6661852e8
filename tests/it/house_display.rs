//! The rule file says how a speed is written, and where an item's field is seen.

use crate::support::{Shell, assert_has};

#[test]
fn each_game_writes_a_speed_in_its_own_way() {
    let games = [
        ("5e", "human", "30 ft", "Speed"),
        ("bx", "human", "120 ft", "Speed"),
        ("skills-powers", "dwarf", "MV 6", "MV"),
    ];
    for (rules, kind, speed, title) in games {
        let shell = Shell::new(&format!("--rules {rules}"), &[&format!("new Ada {kind}")]);
        assert_has(&shell.ok("show Ada"), &format!("None · {speed}"));
        let party = shell.ok("show");
        assert_has(&party, &format!("Party {speed}, set by Ada."));
        assert_has(&party, &format!("  {title}  "));
        assert_eq!(party.contains("MV"), title == "MV", "{party}");
    }
}

#[test]
fn a_house_style_is_used_for_every_speed_but_json_keeps_the_number() {
    let shell = Shell::new("--rules slots", &["new Ada human"]);
    let style = r#"speed_style: (title: "Hexes", before: "move ", after: " hex")"#;
    shell.write("rules.ron", format!("(extends: \"slots\", {style})"));
    assert_has(
        &shell.ok("add Ada '6 torches'"),
        "Ada: move 12 → 9 hex, Light.",
    );
    assert_has(&shell.ok("show Ada"), "Light · move 9 of 12 hex");
    assert_has(&shell.ok("show"), "Hexes");
    assert_eq!(shell.sheet("Ada")["speed"], 9);
}

fn with_fields() -> Shell {
    let shell = Shell::new("--rules 5e", &["new Ada human"]);
    let rules = r#"(
        extends: "5e",
        fields: {
            "charges": (type: Whole),
            "cursed": (type: Flag),
            "noise": (shown: Column),
            "glow": (shown: Form),
        },
        measures: {"din": (rules: [(each: "either(item.noise, 0) + either(item.glow, 0)")])},
        columns: [(title: "Din", measure: "din")],
    )"#;
    shell.write("rules.ron", rules);
    shell
}

fn csv_titles(shell: &Shell) -> Vec<String> {
    let csv = shell.ok("export --format csv");
    let header = csv.lines().next().unwrap();
    header.split(',').map(String::from).collect()
}

const WAND: &str = "add Ada Twig weight=1 charges=7 cursed=true noise=20 glow=3";

#[test]
fn a_field_is_on_the_row_unless_it_says_otherwise_and_always_in_json() {
    let shell = with_fields();
    shell.ok(WAND);
    let sheet = shell.ok("show Ada");
    let row = sheet.lines().find(|line| line.contains("Twig")).unwrap();
    for part in ["charges 7", "cursed", "23"] {
        assert_has(row, part);
    }
    assert!(!row.contains("noise") && !row.contains("glow"), "{row}");

    let item = &shell.sheet("Ada")["items"][0];
    assert_eq!(item["charges"], 7);
    assert_eq!(item["cursed"], true);
    assert_eq!(item["noise"], 20);
    assert_eq!(item["glow"], 3);
}

#[test]
fn declared_fields_go_to_a_spreadsheet_and_come_back() {
    let shell = with_fields();
    shell.ok("add Ada rope");
    let titles = csv_titles(&shell);
    for field in ["charges", "cursed", "noise"] {
        assert!(titles.iter().any(|title| title == field), "{titles:?}");
    }
    assert!(titles.iter().all(|title| title != "glow"), "{titles:?}");

    shell.ok(WAND);
    let other = with_fields();
    let csv = shell.ok("export --format csv");
    std::fs::write(other.home().join("gear.csv"), &csv).unwrap();
    other.ok("import gear.csv");
    assert_eq!(other.sheet("Ada")["items"], shell.sheet("Ada")["items"]);
    assert_eq!(other.ok("export --format csv"), csv);
}
