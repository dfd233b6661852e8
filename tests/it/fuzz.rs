//! Nothing that a user types or saves can cause a panic, or a file that does not read back.

use std::sync::LazyLock;

use crossterm::event::Event;
use packmule::command::{Command, apply};
use packmule::format::{CarrierFile, Document};
use packmule::model::{Carrier, Item, Num, Party};
use packmule::parse::list::List;
use packmule::parse::{Setting, Target, path_of};
use packmule::state::State;
use packmule::state::why;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{Player, Shell, Table, repo_file, seeded};

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    Table::new(
        "skills-powers",
        &[
            "new Ada human",
            "add Ada 'backpack, 2 belt pouches, 6 torches, 50 gp'",
        ],
    )
});

/// Any text at all, and text made of the pieces that the parser cares about.
fn text_of(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop_oneof![1 => any::<String>(), 4 => prop::collection::vec(select(pieces), 0..12).prop_map(|pieces| pieces.concat())]
}

const QUANTITY: &[&str] = &[
    "0",
    "1",
    "18",
    "000",
    "999999999",
    "9223372036854775807",
    ".",
    ",",
    "/",
    "⁄",
    "½",
    "²",
    " ",
    "-",
    "+",
    "gp",
    "cp",
    "lb",
    "kg",
    "turn",
    "s",
    "days",
    "é",
];
const LIST: &[&str] = &[
    "6",
    "1,200",
    "99999999999",
    "½",
    "-",
    "+1",
    " ",
    " ",
    ", ",
    ";",
    "\n",
    "\n  ",
    ":",
    "(",
    ")",
    "x",
    "×",
    "@",
    "'",
    "’",
    " of ",
    " with ",
    " and ",
    " in a ",
    "a ",
    "torch",
    "rope",
    "quiver",
    "case",
    "gp",
    "lb",
    "week",
    "ft",
    "İ",
    "火",
    "•",
    "pair of ",
];
const PATH: &[&str] = &[
    "Ada",
    "a",
    "/",
    "/",
    "\\",
    "#",
    "0",
    "2",
    "99999999999999999999",
    " ",
    "Belt",
    "torch",
    "é",
    "İ",
];
const FORMULA: &[&str] = &[
    "1",
    "0",
    "9223372036854775807",
    ".5",
    " ",
    "+",
    "-",
    "*",
    "/",
    "(",
    ")",
    ",",
    "'",
    "==",
    "<",
    " and ",
    "not ",
    "str",
    "kind",
    "class",
    "speed",
    "item.weight",
    "if(",
    "min(",
    "floor(",
    "given(",
    "strength_bonus(",
    "{",
    "}",
    "é",
];

fn applies_cleanly(state: &State, command: Command) -> Result<(), TestCaseError> {
    if let Ok(outcome) = apply(state, &[command], true) {
        for carrier in &outcome.state.party.carriers {
            let written = CarrierFile::new(None, carrier.clone()).write("ada.ron");
            prop_assert!(written.is_ok(), "{:?}", written);
        }
        prop_assert!(!packmule::report::sheet(&outcome.state, 0).is_empty());
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn lists(text in text_of(LIST)) {
        if let Ok(list) = List::parse(&TABLE.state.rules, &text, &[]) {
            prop_assert!(list.items().all(|item| !item.name.trim().is_empty() && item.count <= 1_000_000_000));
        }
    }

    #[test]
    fn quantities(text in text_of(QUANTITY), key in select(&["weight", "value", "count", "bulk", "str", "share", "pay", "pass"][..])) {
        if let Ok(number) = text.parse::<Num>() {
            prop_assert_eq!(number.exact().parse(), Ok(number));
        }
        let set = |path: &str| Command::Set { path: Target::Path(path.into()), keys: vec![Setting::new(key, &text)] };
        applies_cleanly(&TABLE.state, match key {
            "pay" => Command::Pay { split: false, who: Target::Path("Ada".into()), amount: text.clone(), rest: Vec::new(), to: None, note: None },
            "pass" => Command::pass(text.clone()),
            "str" | "share" => set("Ada"),
            _ => set("Ada/Torch"),
        })?;
    }

    #[test]
    fn paths(text in text_of(PATH)) {
        let State { party, rules, .. } = &TABLE.state;
        if let Ok(spot) = Target::Path(text.clone()).find(party, rules) {
            prop_assert!(spot.item.is_none_or(|id| party.carriers[spot.carrier].item(id).is_some()));
        }
        prop_assume!(!text.trim().is_empty());
        let carrier = Carrier { items: vec![Item::new(&text, 1), Item::new(&text, 2)], ..Carrier::new(&text, "human") };
        let (id, path) = (carrier.items[1].id, path_of(&carrier, carrier.items[1].id));
        let party = Party { carriers: vec![carrier.into()], ..party.clone() };
        prop_assert_eq!(Target::Path(path).find(&party, rules).map(|spot| spot.item), Ok(Some(id)));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn formulas(text in text_of(FORMULA), as_sentence in any::<bool>()) {
        let value = if as_sentence { format!("(is: 5, say: {text:?})") } else { format!("{text:?}") };
        let house_rules = Some(format!("(extends: \"slots\", values: {{\"free_slots\": {value}}})").into());
        match State::new(Party { house_rules, ..TABLE.state.party.clone() }, None) {
            Ok(state) => prop_assert!(state.sheets[0].speed.is_some() != state.sheets[0].error.is_some() && !why(&state, 0).is_empty()),
            Err(problem) => prop_assert_eq!((problem.file.as_str(), problem.line()), ("rules.ron", Some(1)), "{}", problem),
        }
    }

    #[test]
    fn damaged_saves(edits in prop::collection::vec((any::<Index>(), select(&["", "\"", "/*", "*/", "//", "(", "]", "\\", "é", "\n", "9", "r#\""][..])), 1..4)) {
        let mut text = std::fs::read_to_string(repo_file("saves/isolde.ron")).unwrap();
        for (at, insert) in edits {
            let (at, old) = text.char_indices().nth(at.index(text.chars().count())).unwrap();
            text.replace_range(at..at + if insert.is_empty() { old.len_utf8() } else { 0 }, insert);
        }
        match CarrierFile::read("isolde.ron", &text) {
            Ok(carrier) => prop_assert!(carrier.write("isolde.ron").is_ok()),
            Err(problem) => prop_assert!(problem.to_string().starts_with("isolde.ron")),
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn keys(picks in prop::collection::vec(any::<Index>(), 150), width in 30..130_u16, height in 10..45_u16) {
        const KEYS: &str = "Enter Enter Enter Esc Esc Tab Up Down Left Right Delete Backspace Space a b d D e E G H L m n o P r R S t T u U w x y 1 2 7 9 + - ! $ / : ] s p é Ctrl-s paste";
        let keys: Vec<&str> = KEYS.split(' ').collect();
        let shell = Shell::new("--example", &[]);
        let mut player = Player::new(&shell, width, height);
        for key in picks.iter().map(|pick| *pick.get(&keys)) {
            if key == "paste" { player.send(Event::Paste("2 火把\n\u{1b}x".into())) } else { player.press(key) };
        }
        prop_assert!(shell.ok("check").contains("no errors"));
    }
}
