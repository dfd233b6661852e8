//! What notes say for the GM alone reaches no item's note and no report.

use crate::support::{Shell, assert_has};

/// Imports a ring, and whatever else `text` has. Returns the GM's view of them.
fn shown_to_the_gm(text: &str) -> String {
    let shell = Shell::new("--rules 5e", &["new Ada human"]).with_file("gear.md", text);
    let lines = [
        "import gear.md --dry-run --json",
        "import gear.md",
        "show Ada",
        "export",
    ];
    for line in lines {
        assert!(!shell.ok(line).contains("cursed"), "{line}: {text}");
    }
    assert_eq!(shell.count("Ada", "Odd brass ring"), 1, "{text}");
    shell.ok("show Ada --gm")
}

#[test]
fn a_remark_for_the_gm_is_the_secret_of_its_thing() {
    for remark in [
        " (GM: it is cursed)",
        " (GM only: it is cursed, badly)",
        " (DM eyes only - it is cursed)",
        " (bent; secret: it is cursed)",
        " [DM note: it is cursed]",
        " - GM: it is cursed",
        " <!-- secret: it is cursed -->",
        " %%it is cursed%%",
        " ||it is cursed||",
        " %%it is cursed%% (GM: badly)",
        " (DM only: it is cursed) ||badly||",
        "\n  - Secret: it is cursed",
        "\n  **GM notes:** it is cursed",
    ] {
        let shown = shown_to_the_gm(&format!("# Gear\n- Odd brass ring{remark}\n- Bell"));
        assert_has(&shown, "it is cursed");
        assert_has(&shown, "Bell");
    }
    let headed = "# Gear\n## Odd brass ring\n**GM notes:** it is cursed\n\nIt is bent.";
    assert_has(&shown_to_the_gm(headed), "it is cursed");
    let in_a_cell =
        "| Item | Notes | Qty |\n|-|-|-|\n| Odd brass ring | bent. DM: it is cursed | 1 |";
    assert_has(&shown_to_the_gm(in_a_cell), "it is cursed");
}

#[test]
fn a_section_for_the_gm_is_neither_read_nor_quoted() {
    for section in [
        "## Secrets (DM only)\n- Mira is cursed\n### More\n- A cursed bell\n",
        "> [!secret] GM\n> The bell is cursed\n",
    ] {
        shown_to_the_gm(&format!("{section}\n## Gear\n- Odd brass ring"));
    }
}

#[test]
fn a_thing_may_have_secret_in_its_name() {
    let text = "# Gear\n- Odd brass ring\n- Secret map: shows a cave\n## Secret room loot\n- Bell";
    let shown = shown_to_the_gm(text);
    assert_has(&shown, "Secret map");
    assert_has(&shown, "Bell");
}

#[test]
fn a_label_for_the_gm_hides_what_is_under_it_and_no_more() {
    for section in [
        "Secrets:\n- A cursed bell\n\n- A cursed mace\n",
        "**GM only**\n\nThe bell: cursed\nMira is cursed too.\n",
        "SECRETS\nA cursed bell\n",
        "DM:\n- A cursed bell",
        "- Secrets:\n  - A cursed bell",
        "DM:",
    ] {
        for after in [
            "Gear: Odd brass ring",
            "Ada:\n- Odd brass ring",
            "**Gear**\n- Odd brass ring",
        ] {
            shown_to_the_gm(&format!("# Gear\n- Soap\n\n{section}\n{after}"));
        }
    }
    shown_to_the_gm("# Gear\n[spoiler]\n- Soap\n[/spoiler]\n- Odd brass ring");
    shown_to_the_gm("Secrets:\nThe bell is cursed\nGear: Odd brass ring");
    shown_to_the_gm("# Gear\n- Soap\n  **GM notes:**\n  it is cursed\n- Odd brass ring");
}

#[test]
fn no_number_of_secrets_on_a_line_shows_one() {
    for count in [2, 40] {
        let cells = "| a. DM: cursed ".repeat(count);
        shown_to_the_gm(&format!("# Gear\n- Odd brass ring\n- Bell {cells}"));
    }
}
