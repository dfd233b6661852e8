//! Real words, catalogue names and near misses, typed a letter at a time into every prompt and form.

use packmule::rules::built_in_ids;

use crate::support::{Player, Shell, Table};

/// The keys that open each prompt and form.
#[rustfmt::skip]
const OPENERS: [&str; 30] = [
    "a", "b", "m", "e", "e Tab Tab", "E", "E Tab", "E Tab Tab", "n c", "n c Tab", "H", "T", "J", "r",
    "L", "/", ":", "0", "f", "?", "$ p", "$ s", "$ a", "$ d", "o h", "o p", "o f", "o c", "c a",
    "P E",
];

#[rustfmt::skip]
const WORDS: [&str; 22] = [
    "silver mirror", "gold ring", "copper pot", "platinum", "electrum bar", "twenty five gp",
    "3d6x100 sp", "50' rope", "a pair of boots", "2 mules from Ada", "bless 6 rounds",
    "60 miles moor and back", "2 for 5 gp to Vault", "add Ada 'sack with (2d4 gems)'",
    "wand (3/7 charges)", "+1 sword", "1 1/2 lb of salt", "İstanbul ½", "until dawn", "-=4",
    "3 men-at-arms", "3 gp for inn",
];

/// The name itself, or the name with a letter left out, doubled or swapped, or with a word before it.
fn near_miss(name: &str, luck: &mut fastrand::Rng) -> String {
    let mut letters: Vec<char> = name.to_lowercase().chars().collect();
    let at = luck.usize(..letters.len());
    match luck.u8(..6) {
        0 => drop(letters.remove(at)),
        1 => letters.insert(at, letters[at]),
        2 => letters.swap(at, at.saturating_sub(1)),
        3 => return format!("{} {name}", ["silver", "gold", "2", "old"][luck.usize(..4)]),
        _ => {}
    }
    letters.into_iter().collect()
}

#[test]
fn no_word_in_any_prompt_or_form_ends_the_app() {
    let mut luck = fastrand::Rng::with_seed(21);
    for game in built_in_ids() {
        let rules = Table::new(game, &[]).state.rules;
        let kind = rules.set.kinds.keys().next().unwrap();
        let shell = Shell::new(&format!("--rules {game}"), &[]);
        shell.ok(&format!("new Ada {kind} max_hp=9"));
        let coin = &rules.set.coinage.main().name;
        shell.all(&[
            "new Vault stash",
            &format!("add Ada '2 torches, 30 {coin}'"),
        ]);
        let names = rules.catalogue.entries();
        for opener in OPENERS {
            let name = names[luck.usize(..names.len())].name();
            let mut texts = vec![
                near_miss(name, &mut luck),
                WORDS[luck.usize(..WORDS.len())].into(),
            ];
            if opener == "a" || opener == "b" {
                texts.extend(WORDS[..5].iter().map(ToString::to_string));
            }
            let mut player = Player::new(&shell, 80, 24);
            for text in texts {
                player.press(opener).write(&text).press("Esc");
            }
        }
        assert!(shell.ok("check").contains("no errors"), "{game}");
    }
}
