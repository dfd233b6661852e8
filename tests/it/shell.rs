//! The real binary from the shell: paths, bad input, exit status and JSON.

use std::process::Command;

use serde_json::json;

use crate::support::{BINARY, Player, Shell, assert_has, repo_file};

#[test]
fn bad_input_names_the_cause_and_changes_nothing() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "new Adam dwarf",
            "add Ada 'backpack, 2 belt pouches, 3 torches'",
        ],
    );
    let cases = [
        ("set Ada strenght=12", "Did you mean `str`?"),
        ("set Ada str=26", "from 1 to 25"),
        ("set Ada str=17/50", "18/01 to 18/00"),
        ("set Ada/Torch weight=-1", "from 0 to"),
        ("set Ada/Torch count=1e9", "whole number"),
        ("set Ada/Torch value=lots", "such as `5 gp`"),
        ("set Ada/Torch tags=wepon", "Did you mean `weapon`?"),
        ("new Bo dwraf", "Did you mean `dwarf`?"),
        ("new Ada elf", "has someone called"),
        ("new ' ' elf", "cannot be empty"),
        ("show Ad", "Ada or Adam"),
        ("show Zed", "Nobody is called"),
        (
            "drop Ada/Belt",
            "`Ada/Belt pouch#1` (equipped) or `Ada/Belt pouch#2`",
        ),
        ("drop Ada/Belt#3", "#1 to #2"),
        ("use Ada/Torch -n 4", "only 3"),
        ("use Ada/Torch -n -1", "1 or more"),
        ("move Ada/Backpack Ada/Torch", "inside itself"),
        ("add Ada/Torch rope", "not a container"),
        (
            "add Ada/Backpack '5 blankets'",
            "would hold 10.75 bulk, over its limit of 10. Add --force to overrule",
        ),
        ("add Ada '101 sacks' --force", "100 at a time"),
        ("remove Ada", "--with-contents"),
        ("rules slot", "Did you mean `slots`?"),
        ("rules bulk=maybe", "on or off"),
        ("init", "already"),
    ];
    for (line, cause) in cases {
        assert_has(&shell.refused(line), cause);
    }
    for malformed in [
        "frobnicate",
        "set Ada str",
        "add Ada",
        "move Ada/Torch Adam -n many",
    ] {
        assert_eq!(
            shell.output(malformed).status.code(),
            Some(2),
            "{malformed}"
        );
    }
}

#[test]
fn a_dry_run_says_what_the_real_one_does() {
    let shell = Shell::new("", &["new Ada human"]);
    let before = shell.files();
    let rehearsed = shell.ok("--dry-run add Ada 'plate mail'");
    assert_eq!(shell.files(), before);
    assert_eq!(
        rehearsed,
        shell.ok("add Ada 'plate mail'") + "Dry run: nothing was saved.\n"
    );
    assert_has(&rehearsed, "Ada: MV 12 → 8, Light.");
}

#[test]
fn a_sheet_that_is_over_can_be_lightened_but_not_loaded() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "add Ada '3 Anvil' weight=60 bulk=0 --force",
            "set Ada str=3",
        ],
    );
    assert_eq!(
        shell.sheet("Ada")["over"],
        json!(["Ada carries 180 lb, over the limit of 10."])
    );
    shell.all(&["remove Ada/Anvil -n 1", "set Ada/Anvil note=cursed"]);
    shell.refused("add Ada torch");
}

#[test]
fn no_route_skips_the_hard_limits() {
    let gear = [
        "new Ada human",
        "add Ada 'bag of holding, Rock 1 lb' --loose",
        "add Ada/Bag Beacon weight=200 burn_minutes=60",
    ];
    let shell = Shell::new("", &gear);
    assert_has(&shell.refused("light Ada/Beacon"), "over the limit");
    Player::new(&shell, 80, 24)
        .press("j e Tab Tab 5 0 0 Ctrl-s")
        .sees("over the limit");
    shell.all(&[
        "new Titan human str=25",
        "add Titan 'backpack, 12 blankets'",
        "drop --packs",
    ]);
    assert_has(&shell.refused("leave Camp"), "over its limit of 18");
    shell.write(
        "ada.ron",
        shell
            .read("ada.ron")
            .replace("weight: 1)", "weight: \"light\")"),
    );
    assert_has(
        &shell.refused("add Ada '50 ropes'"),
        "limits cannot be checked",
    );
    shell.ok("set Ada/Rock weight=2");
}

#[test]
fn paths_escape_slashes_and_follow_renames() {
    let shell = Shell::new(
        "",
        &[
            "new A/B human",
            r"add A\/B 'backpack, torch, Key #2'",
            r"set a\/b/back/torches name=Brand",
        ],
    );
    assert_eq!(
        shell.sheet("A/B")["values"]["weight"],
        3,
        "a renamed item keeps its figures"
    );
    assert_has(&shell.ok(r"drop 'A\/B/Key \#2'"), "dropped Key #2");
}

#[test]
fn removing_a_container_spills_it_unless_told_otherwise() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "add Ada 'backpack, rope'",
            "remove Ada/Backpack",
        ],
    );
    assert_eq!(shell.count("Ada", "Rope"), 1);
    shell.all(&["undo", "remove Ada/Backpack --with-contents"]);
    assert_eq!(shell.sheet("Ada")["items"], json!([]));
}

#[test]
fn show_json_has_the_fields_that_scripts_rely_on() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human str=17",
            "add Ada 'backpack, 6 torches, 200 gp, Locket'",
            "new Camp stash",
        ],
    );
    let party = shell.json("show");
    assert_eq!(
        (&party["rules"], &party["speed"]),
        (&json!("skills-powers"), &json!(13))
    );
    let ada = &party["carriers"][0];
    for (field, value) in [
        ("kind", json!("human")),
        ("band", json!("None")),
        ("coins", json!({"gp": 200})),
        ("unweighed", json!(1)),
        ("over", json!([])),
    ] {
        assert_eq!(ada[field], value);
    }
    for (name, value) in [
        ("weight", 12.0),
        ("bulk", 2.5),
        ("bulk_allowance", 17.0),
        ("base_move", 13.0),
        ("str", 17.0),
    ] {
        assert_eq!(ada["values"][name].as_f64(), Some(value));
    }
    assert_eq!(
        ada["items"][0]["holds"],
        json!({"bulk": {"used": 2.5, "limit": 17}})
    );
    assert_eq!(ada["items"][0]["contents"][0]["count"], 6);
    assert_eq!(
        (
            &party["carriers"][1]["band"],
            &party["carriers"][1]["speed"]
        ),
        (&json!(null), &json!(null))
    );
}

#[test]
fn the_example_is_the_saves_folder_and_has_no_errors() {
    let shell = Shell::new("--example", &[]);
    let saves = std::fs::read_dir(repo_file("saves"))
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_file());
    let saves = saves
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                std::fs::read(entry.path()).unwrap(),
            )
        })
        .collect();
    assert_eq!(shell.files(), saves);
    assert_eq!(shell.ok("check"), "Read 9 files: no errors.\n");
    insta::assert_snapshot!(shell.ok("show") + "\n" + &shell.ok("show blutar"));
}

#[test]
#[cfg(target_os = "linux")]
fn the_party_is_the_named_one_then_the_current_folder_then_the_default() {
    let named = Shell::new("--name Named", &[]);
    let home = Shell::empty();
    let run = |args: &[&str], folder: &std::path::Path, variable: Option<std::path::PathBuf>| {
        let mut command = Command::new(BINARY);
        command
            .args(args)
            .current_dir(folder)
            .env("HOME", home.home())
            .env_remove("XDG_DATA_HOME")
            .env_remove("PACKMULE_PARTY");
        String::from_utf8(
            command
                .envs(variable.map(|path| ("PACKMULE_PARTY", path)))
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    assert_has(
        &run(&["init", "--name", "Default"], named.home(), None),
        ".local/share/packmule/party",
    );
    assert_has(&run(&["show"], named.home(), None), "Default");
    assert_has(&run(&["show"], &named.folder(), None), "Named");
    assert_has(&run(&["show"], &named.folder(), Some("".into())), "Named");
    assert_has(&run(&[], home.home(), Some(named.folder())), "Named");
}

#[test]
fn the_catalogue_marks_its_estimates() {
    let listed = Shell::new("", &[]).ok("catalogue rations");
    assert_has(&listed, "estimated weight, value");
    assert_has(&listed, "estimates in every entry: bulk");
}

#[test]
fn an_export_is_markdown_unless_it_is_told_otherwise() {
    let shell = Shell::new("", &["new Ada human"]);
    assert_eq!(shell.ok("export Ada"), shell.ok("export Ada --format md"));
    assert_has(&shell.refused("export -o ada.pdf"), "--format");
}
