//! Users' text in Markdown stays text, with no more escapes than that takes.

use packmule::text::{Within, markdown, markdown_lines};

use crate::support::{Shell, assert_has};

#[test]
fn what_would_not_act_is_left_alone() {
    let texts = [
        "110.78 lb",
        "Skills & Powers",
        "Zoë’s #1 box",
        "#1 fan",
        "+1 sword, -2 to hit",
        "=Ada",
        "Sack (~0.5 bulk, ~2 lb)",
        "2*3, and 4 * 5",
        "snake_case_name",
        "a < b > c | d",
        "[cursed] $5 and $6",
        "C:\\maps, ada@example.org",
        "https://example.org/~ada/a_b_c?x=1&y=2#top.",
    ];
    for text in texts {
        assert_eq!(markdown(text, Within::Block), text);
    }
}

#[test]
fn what_would_act_is_escaped() {
    let cases = [
        ("*a* _b_ ~c~ $d$ `e`", r"\*a\* \_b\_ \~c\~ \$d\$ \`e\`"),
        ("<b>x</b> &amp;", "&lt;b>x&lt;/b> &amp;amp;"),
        ("![a](b) [c]: d [[e]]", r"![a\](b) [c\]: d [\[e]]"),
        (r"a\*b\", r"a\\*b\\"),
        ("1. first", r"1\. first"),
        ("# big", r"\# big"),
        ("    > quote", r"\> quote"),
        ("- dash", r"\- dash"),
        ("--", r"\--"),
        ("~~~", r"\~\~\~"),
        ("[x] done", r"\[x] done"),
    ];
    for (text, escaped) in cases {
        assert_eq!(markdown(text, Within::Block), escaped);
    }
}

#[test]
fn the_position_decides() {
    assert_eq!(markdown("1. a|b #", Within::Block), r"1\. a|b #");
    assert_eq!(markdown("1. a|b #", Within::TableCell), r"1. a\|b #");
    assert_eq!(markdown("1. a|b #", Within::Heading), r"1. a|b \#");
    assert_eq!(markdown("2*3", Within::Emphasis), r"2\*3");
    let lines = ["*a | b", "-|-", "c*", "==="].map(String::from);
    assert_eq!(markdown_lines(&lines), "\\*a | b  \n\\-|-  \nc\\*  \n\\===");
}

#[test]
fn an_address_with_marks_in_it_stays_whole() {
    assert_eq!(
        markdown("(see https://example.org/_a_/b).", Within::Block),
        "(see <https://example.org/_a_/b>)."
    );
    assert_eq!(
        markdown("*see (*http://example.org/_a_", Within::Block),
        r"\*see (\*<http://example.org/_a_>"
    );
}

#[test]
fn marks_cannot_pair_up_across_the_parts_of_a_line() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "add Ada Idol weight=1.5 value=110.78gp 'name=*Idol' 'note=old*'",
        ],
    );
    assert_has(
        &shell.ok("export --format md"),
        "\n- \\*Idol (1.5 lb, ~0.15 bulk) — old\\* <!--",
    );
    assert_has(&shell.ok("ledger"), "\n- *Idol: 110.78 gp\n");
}
