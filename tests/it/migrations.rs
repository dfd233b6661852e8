//! Figures that earlier format versions kept in another way.

use crate::support::{Shell, assert_has};

fn with_caltrops(rules: &str, version: u32, count: u32) -> Shell {
    let shell = Shell::new(&format!("--rules {rules}"), &[]);
    let items = format!(r#"[(name: "Caltrops", count: {count})]"#);
    let text = format!(r#"(version: {version}, name: "Ada", kind: "human", items: {items})"#);
    shell.write("ada.ron", text);
    shell
}

#[test]
fn a_bag_of_caltrops_from_version_1_is_twenty() {
    for (rules, version, count, now) in [
        ("5e", 1, 1, 20),
        ("5e", 1, 2, 40),
        ("5e", 1, 20, 20),
        ("5e", 2, 1, 1),
        ("slots", 1, 1, 1),
    ] {
        assert_eq!(
            with_caltrops(rules, version, count).count("Ada", "Caltrops"),
            now
        );
    }
}

#[test]
fn a_migration_is_made_once_and_survives_undo() {
    let shell = with_caltrops("5e", 1, 1);
    shell.ok("use Ada/Caltrops -n 19");
    assert_has(&shell.read("ada.ron"), "version: 3");
    assert_eq!(shell.count("Ada", "Caltrops"), 1);
    shell.ok("undo");
    assert_eq!(shell.count("Ada", "Caltrops"), 20);
}

#[test]
fn what_version_2_had_brought_home_earns_nothing_again() {
    let shell = Shell::new("--rules 5e", &["new Ada human str=18", "new Town stash"]);
    let items =
        r#"[(name: "gp", count: 150), (name: "cup", custom: true, weight: 1, value: "60 gp")]"#;
    let camp =
        format!(r#"(version: 2, name: "Camp", kind: "stash", items: {items}, brought_home: 160)"#);
    shell.write("camp.ron", camp);
    shell.all(&["haul Camp --apply", "unload Town"]);
    assert_has(&shell.ok("award --treasure"), "Ada 50.");
}
