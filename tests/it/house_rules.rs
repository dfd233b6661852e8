//! A party's own rules and catalogue, and what is said of a mistake in them.

use crate::support::{Player, Shell, assert_has, repo_file};

/// Each `ron` block of the page is written to the file that it names, and the `console` block
/// after it is run: every line under a command must be in what the command prints.
#[test]
fn the_examples_in_the_docs_work() {
    let read = |page| std::fs::read_to_string(repo_file(page)).unwrap();
    let page = read("docs/house-rules.md") + &read("docs/fight-rules.md");
    let mut blocks: Vec<(&str, &str)> = page
        .split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap())
        .collect();
    // A block that names no file is one part of a file.
    let parts = blocks.extract_if(.., |(language, _)| *language == "ron");
    let parts: String = parts.map(|(_, part)| part).collect();
    let shell = Shell::new("", &["new Ada human class=fighter level=1"]);
    let file = format!(r#"(extends: "5e", conditions: {{"afraid": (levels: 3)}}, {parts})"#);
    shell.write("rules.ron", file);
    shell.ok("check");
    assert_eq!(blocks.len(), 28);
    for (index, pair) in blocks.chunks(2).enumerate() {
        let [(language, file), ("console", session)] = pair else {
            panic!("{pair:?}")
        };
        assert!(
            index >= 3 || file.lines().count() <= 10,
            "a small house rule takes 10 lines at most"
        );
        let shell = Shell::new("", &[]);
        shell.write(language.strip_prefix("ron ").unwrap(), file);
        let mut printed = String::new();
        for line in session.lines() {
            match line.strip_prefix("$ packmule ") {
                Some(command) => printed = shell.ok(command),
                None => assert_has(&squeezed(&printed), &squeezed(line)),
            }
        }
        shell.ok("check");
    }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub const NO_SPEEDS: &str = r#"(
    name: "Ten slots",
    values: {"capacity": "max(10, str)"},
    measures: {
        "slots": (rules: [
            (when: "item.coin", pool: true, free: 100, per: 100, round: Up),
            (when: "item.arrow", per: 20, round: Up),
            (each: 1),
        ]),
    },
    tracks: {"load": (label: "Slots", value: "slots", limits: ["capacity"], boxes: true)},
    bands: ["Fine", "Encumbered"],
)"#;

#[test]
fn a_system_from_nothing_has_a_sheet_a_gauge_forms_and_reasons() {
    let shell = Shell::new("", &["new Ada human str=12"]);
    shell.write("rules.ron", NO_SPEEDS);
    shell.ok("add Ada '60 gp, 40 sp, 21 arrows, 10 torches'");
    let ada = shell.sheet("Ada");
    assert_eq!(
        (
            ada["values"]["slots"].as_u64(),
            ada["band"].as_str(),
            ada["speed"].is_null()
        ),
        (Some(12), Some("Fine"), true)
    );
    assert_has(&shell.ok("add Ada '1 cp'"), "Ada: Fine → Encumbered.");
    let mut player = Player::new(&shell, 80, 24);
    insta::assert_snapshot!(player.screen() + "\n" + &shell.ok("why Ada"));
    player
        .press("E Tab Tab Tab Tab 1 3")
        .sees("Encumbered → Fine");
    shell.ok("add Ada Locket");
    assert_eq!(
        shell.sheet("Ada")["unweighed"],
        0,
        "this system never asks what things weigh"
    );
    shell.write("rules.ron", NO_SPEEDS.replace("\"Fine\", ", ""));
    assert_has(
        &shell.refused("check"),
        "rules.ron:12: a track with 1 limit needs 2 bands",
    );
}

#[test]
fn a_mistake_is_shown_with_its_line_its_text_and_a_way_out() {
    let cases = [
        (r#"values: {"free_slots": 6 "x": 1},"#, "missing comma"),
        (
            r#"values: {"free_slots": 6, "free_slots": 7},"#,
            "`free_slots` is given twice",
        ),
        (
            r#"kinds: {"orc": (values: {"move": 6, "move": 7})},"#,
            "`move` is given twice",
        ),
        (
            r#"stats: {"order": (type: Whole)},"#,
            "`order=` already means something else",
        ),
        (
            r#"fields: {"count": (type: Whole)},"#,
            "`count=` already means something else",
        ),
        (
            r#"measures: {"x": (rules: [(each: 1/10)])},"#,
            r#"Write `"1/10"`"#,
        ),
        (
            r#"measures: {"x": (rules: [(each: item.weight)])},"#,
            r#"Write `"item.weight"`"#,
        ),
        (
            r#"values: {"speed": 12 - 3 * band},"#,
            r#"Write `"12 - 3 * band"`"#,
        ),
        (
            r#"measures: {"x": (rules: [(round: "Up")])},"#,
            "Write `Up` without the quotes",
        ),
        (
            r#"measures: {"x": (rules: [(pool: "true")])},"#,
            "Write `true` without the quotes",
        ),
        (
            r#"stats: {"x": (type: "Flag")},"#,
            "Write `Flag` without the quotes",
        ),
        (
            r#"valeus: {},"#,
            "unknown field `valeus`. Did you mean `values`?",
        ),
        (
            r#"values: {"free_slots": "5 + str_bonsu"},"#,
            "unknown name `str_bonsu`. Did you mean `str_bonus`?",
        ),
        (r#"values: {"free_slot": 6},"#, "Did you mean `free_slots`?"),
        (
            r#"values: {"free_slots": "flor(str / 2)"},"#,
            "Did you mean `floor`?",
        ),
        (r#"values: {"free_slots": "5 +"},"#, "ends too soon"),
        (
            r#"values: {"free_slots": "if(str = 18, 6, 5)"},"#,
            "write `==`",
        ),
        (
            r#"values: {"free_slots": "item.weight"},"#,
            "about one item",
        ),
        (
            r#"values: {"free_slots": "speed"},"#,
            "depends on itself: free_slots → speed → ",
        ),
        (
            r#"tags: {"light": (when: "item.name == 'Arrows'")},"#,
            "Did you mean `Arrow`?",
        ),
        (
            r#"measures: {"slots": (rules: [(each: 1), (when: "item.coin")])},"#,
            "Put it last",
        ),
        (
            r#"layers: [(when: "kind == 'dwraf'")],"#,
            "Did you mean `dwarf`?",
        ),
        (
            r#"remarks: {"slow": (when: "band >= 'Hevy'", say: "Slow.")},"#,
            "`band` is never `Hevy`. Did you mean `Heavy`?",
        ),
        (
            r#"remarks: {"slow": (say: [(when: "'Hevy' < band", say: "Slow.")])},"#,
            "Did you mean `Heavy`?",
        ),
        (
            r#"remarks: {"slow": (say: [(say: "Always."), (when: "beast", say: "Never.")])},"#,
            "Put it last",
        ),
        (
            r#"values: {"free_slots": (is: 6, say: [(wen: "beast", say: "Six")])},"#,
            "Did you mean `when`?",
        ),
        (
            r#"layers: [(when: "band == 'Heavy'", bands: ["Light", "Heavy"])],"#,
            "`bands` depends on itself",
        ),
        (
            r#"layers: [(when: "band_name(0) == 'Light'", bands: ["Light", "Heavy"])],"#,
            "`band_name` is for sentences",
        ),
        (
            r#"kinds: {"orc": (like: "humna")},"#,
            "Did you mean `human`?",
        ),
        (
            r#"tracks: {"slot_step": (value: "slots", limits: [5, 15, 10, 20, 25])},"#,
            "out of order",
        ),
        (
            r#"tables: {"strength_bonus": (rows: {"1-12": [0], "12+": [1]})},"#,
            "overlaps the row `1-12`",
        ),
    ];
    let shell = Shell::new("", &["new Ada human"]);
    for (line, way_out) in cases {
        shell.write(
            "rules.ron",
            format!("// Ours.\n(\n    extends: \"slots\",\n    {line}\n)\n"),
        );
        let said = shell.refused("check");
        for part in ["rules.ron:4: ", way_out, &line[line.len() - 8..]] {
            assert_has(&said, part);
        }
        assert_has(&shell.refused("add Ada torch"), way_out);
    }
}

#[test]
fn a_sum_that_fails_at_play_is_an_error_on_that_sheet_alone() {
    let shell = Shell::new(
        "--rules slots",
        &[
            "new Ada human level=0",
            "new Bo human level=2",
            "new Cy human level=100",
        ],
    );
    let big = "if(level > 50, 999999999 * 999999999 * 999999999, 0)";
    shell.write(
        "rules.ron",
        format!("(\n extends: \"slots\",\n values: {{\"free_slots\": \"10 / level + {big}\"}})"),
    );
    assert_has(
        shell.sheet("Ada")["error"].as_str().unwrap(),
        "rules.ron:3: division by zero",
    );
    assert_has(shell.sheet("Cy")["error"].as_str().unwrap(), "too large");
    assert!(shell.sheet("Ada")["speed"].is_null());
    assert_has(
        &shell.ok("show"),
        "Party MV 12, set by Bo. Missing from that: Ada and Cy.",
    );
    assert_has(&shell.refused("check"), "on Ada's sheet, division by zero");
    shell.ok("set Ada level=1");
    assert_eq!(shell.sheet("Ada")["speed"], 12);
}

#[test]
fn house_rules_can_be_set_aside_and_brought_back() {
    let shell = Shell::new("", &[]);
    shell.write(
        "rules.ron",
        r#"(extends: "slots", kinds: {"orc": (like: "dwarf")})"#,
    );
    shell.ok("new Grok orc");
    assert_has(&shell.ok("rules skills-powers"), "no kind `orc`");
    assert_has(&shell.ok("check"), "set aside");
    shell.ok("rules slots");
    assert_eq!(shell.sheet("Grok")["speed"], 9);
}

#[test]
fn every_built_in_set_can_be_copied_as_a_house_file() {
    for id in packmule::rules::built_in_ids() {
        let shell = Shell::new(
            &format!("--rules {id}"),
            &["new Ada human", "add Ada 'chain mail, 7 torches'"],
        );
        let before = shell.sheet("Ada");
        shell.write("rules.ron", shell.ok(&format!("rules {id} --print")));
        assert_eq!(shell.sheet("Ada"), before);
    }
}

#[test]
fn one_key_in_the_item_form_corrects_a_figure_for_the_whole_party() {
    let shell = Shell::new(
        "",
        &[
            "new Ada human",
            "new Bo human",
            "add Ada torch",
            "add Bo '2 torches'",
        ],
    );
    Player::new(&shell, 80, 24)
        .press("e Tab Tab Tab Tab 1 Ctrl-t")
        .sees("Saved Torch to the party's catalogue");
    assert_has(&shell.read("catalogue.ron"), r#"(name: "Torch", bulk: 1)"#);
    assert_eq!(shell.sheet("Bo")["values"]["bulk"], 2);
    shell.ok("undo");
    assert!(!shell.files().contains_key("catalogue.ron"));
}

#[test]
fn a_running_app_follows_the_files() {
    let shell = Shell::new("--rules slots", &["new Ada human", "add Ada '6 torches'"]);
    let mut player = Player::new(&shell, 80, 24);
    shell.write(
        "rules.ron",
        r#"(extends: "slots", values: {"free_slots": 6"#,
    );
    assert!(!player.tick().sees("rules.ron:1:").screen().contains(" MV "));
    shell.write(
        "rules.ron",
        r#"(extends: "slots", values: {"free_slots": 6})"#,
    );
    player.tick().sees("None · MV 12");
    shell.write("catalogue.ron", r#"(items: [(name: "Torch", slots: 2)])"#);
    player.tick().sees("Moderate · MV 6");
}

fn playing(rules: &str, lines: &[&str]) -> Shell {
    let shell = Shell::new("", &[]);
    shell.write("rules.ron", rules);
    shell.all(lines);
    shell
}

#[test]
fn words_that_a_file_defines_match_in_any_letter_case() {
    let rules = r#"(extends: "skills-powers", fields: {"bulk": (units: {"L": 0.1})}, weight_units: {"Stone": 14},
        time: {"Watch": 14400}, kinds: {"Lizard Man": (like: "human")})"#;
    let shell = playing(
        rules,
        &[
            "new Ada 'lizard man'",
            "add Ada Egg bulk=L 'weight=2 stone'",
        ],
    );
    assert_eq!(shell.sheet("Ada")["values"]["bulk"], 0.1);
    assert_eq!(shell.sheet("Ada")["values"]["weight"], 28);
    assert_has(&shell.ok("pass 1 watch"), "4h passed");
}

#[test]
fn a_value_may_be_used_only_in_a_sentence() {
    let rules = r#"(extends: "slots", values: {"free_slot": 1, "free_slots": (is: 6, say: "{free_slot} extra slot")})"#;
    assert_has(
        &playing(rules, &["new Ada human"]).ok("why Ada"),
        "1 extra slot",
    );
}

#[test]
fn a_column_that_fails_is_named_and_the_rest_of_the_sheet_stands() {
    let rules = r#"(extends: "skills-powers", measures: {"odd": (rules: [(each: "1 / (item.weight - 1)")])},
        columns: [(title: "lb", measure: "true_weight"), (title: "Odd", measure: "odd")])"#;
    let shell = playing(
        rules,
        &[
            "new Ada human",
            "add Ada 'backpack, rope'",
            "add Ada torch --force",
        ],
    );
    assert_has(
        shell.sheet("Ada")["error"].as_str().unwrap(),
        "rules.ron:1: division by zero",
    );
    assert_has(&shell.refused("check"), "division by zero");
    assert_has(&shell.ok("show Ada"), "Total          23    ?");
    Player::new(&shell, 80, 24)
        .sees("division by zero")
        .sees("2.25/10");
}

#[test]
fn coins_have_a_value_in_formulas() {
    let rules = r#"(extends: "slots", measures: {"riches": (rules: [(each: "item.value")])})"#;
    let shell = playing(rules, &["new Ada human", "add Ada '3 gp 5 sp, dagger'"]);
    assert_eq!(shell.sheet("Ada")["values"]["riches"], 5.5);
}

#[test]
fn a_house_field_takes_nothing_from_a_built_in_one_of_its_name() {
    let rules = r#"(extends: "skills-powers", fields: {"bundle": (default: 2)}, measures: {"tied": (rules: [(each: "item.bundle")])})"#;
    let shell = playing(rules, &["new Ada human", "add Ada rations"]);
    assert_eq!(shell.sheet("Ada")["values"]["tied"], 2);

    let copy = playing(
        &shell.ok("rules slots --print"),
        &["new Ada human", "add Ada '7 rations'"],
    );
    assert_eq!(
        copy.sheet("Ada")["values"]["slots"],
        1,
        "a copy of the built-in field is that field"
    );
}

#[test]
fn why_calls_a_body_an_estimate_only_where_it_used_one() {
    let riding = ["new Ada human", "new Bess horse", "mount Ada Bess"];
    for (rules, more, is_estimate) in [
        ("skills-powers", "show", true),
        ("skills-powers", "set Ada body=150", false),
        ("slots", "show", false),
    ] {
        let shell = Shell::new(&format!("--rules {rules}"), &riding);
        shell.ok(more);
        assert_eq!(
            shell.ok("why Bess").contains("the body is"),
            is_estimate,
            "{rules}, {more}"
        );
    }
}
