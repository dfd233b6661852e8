//! `note --edit`, with scripts for editors.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{BINARY, Shell, assert_has};

const WRITES: &str = r#"sh -c 'echo mine > "$1"' editor"#;

fn party() -> Shell {
    Shell::new(
        "",
        &["new Ada human note=first", "add Ada '2 torches' note=first"],
    )
}

/// What it printed, or else why it was refused. The only program to be found is `sh`.
fn edit(shell: &Shell, path: &str, visual: &str, editor: &str) -> Result<String, String> {
    let programs = shell.home().join("my programs");
    if fs::create_dir(&programs).is_ok() {
        symlink("/bin/sh", programs.join("sh")).unwrap();
    }
    let output = shell
        .command(&format!("note {path} --edit"))
        .envs([("VISUAL", visual), ("EDITOR", editor), ("PACKMULE", BINARY)])
        .env("PACKMULE_PARTY", shell.folder())
        .env("PATH", programs)
        .env("TMPDIR", shell.home())
        .output()
        .unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(1) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}

fn kept_text(refusal: &str) -> String {
    fs::read_to_string(refusal.lines().last().unwrap()).expect(refusal)
}

#[test]
fn a_blank_variable_names_no_editor() {
    let shell = party();
    assert_has(
        &edit(&shell, "Ada", " ", "\t").unwrap_err(),
        "No editor was found",
    );
    edit(&shell, "Ada", " ", WRITES).unwrap();
    assert_eq!(shell.ok("note Ada"), "mine\n");
}

#[test]
fn a_quoted_path_with_spaces_and_arguments_is_run() {
    for quote in ['"', '\''] {
        let shell = party();
        let program = format!("{quote}{}/my programs/sh{quote}", shell.home().display());
        let line = format!(r#"{program} -c 'echo "$0" > "$1"' "two words""#);
        edit(&shell, "Ada/Torch", &line, "").unwrap();
        assert_eq!(shell.ok("note Ada/Torch"), "two words\n");
    }
}

#[test]
fn a_mistyped_editor_is_refused_and_no_other_is_tried() {
    let shell = party();
    let refusal = edit(&shell, "Ada", "nanno -w", WRITES).unwrap_err();
    assert_has(&refusal, "`nanno` was not found");
    assert_has(&refusal, "$VISUAL");
    assert_eq!(shell.ok("note Ada"), "first\n");
}

#[test]
fn what_cannot_be_saved_is_kept_in_a_file() {
    for (path, meanwhile, note) in [
        ("Ada", r#""$PACKMULE" set Ada note=second"#, "second\n"),
        (
            "Ada/Torch",
            r#""$PACKMULE" set Ada/Torch note=second"#,
            "second\n",
        ),
        ("Ada", "false", "first\n"),
    ] {
        let shell = party();
        let editor = format!(r#"sh -c 'echo mine > "$1"; {meanwhile}' editor"#);
        let refusal = edit(&shell, path, &editor, "").unwrap_err();
        assert_eq!(kept_text(&refusal), "mine\n");
        assert_eq!(shell.ok(&format!("note {path}")), note);
    }
}

#[test]
fn other_changes_made_meanwhile_stay() {
    let shell = party();
    let editor = r#"sh -c '"$PACKMULE" use Ada/Torch; echo mine > "$1"' editor"#;
    edit(&shell, "Ada/Torch", editor, "").unwrap();
    assert_eq!(shell.ok("note Ada/Torch"), "mine\n");
    assert_eq!(shell.count("Ada", "Torch"), 1);

    let only_reads = r#"sh -c '"$PACKMULE" set Ada note=second' editor"#;
    edit(&shell, "Ada", only_reads, "").unwrap();
    assert_eq!(shell.ok("note Ada"), "second\n");
}
