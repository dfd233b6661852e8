//! The singular of an English noun.

/// Whole words whose singular no ending would give.
#[rustfmt::skip]
const IRREGULAR: [(&str, &str); 12] = [
    ("mice", "mouse"), ("lice", "louse"), ("geese", "goose"), ("feet", "foot"), ("teeth", "tooth"),
    ("people", "person"), ("children", "child"), ("oxen", "ox"), ("dice", "die"),
    ("cyclopes", "cyclops"), ("fungi", "fungus"), ("magi", "magus"),
];

/// Words that only gain an `s`, though they then end as other plurals do.
#[rustfmt::skip]
const PLAIN: [&str; 27] = [
    "zombie", "pixie", "nixie", "brownie", "genie", "faerie", "valkyrie", "selkie", "kelpie",
    "cookie", "rookie", "collie", "magpie", "pie", "tie", "axe", "pickaxe", "handaxe", "battleaxe",
    "greataxe", "cache", "foe", "shoe", "canoe", "use", "fuse", "muse",
];

/// A plural ending and its singular. The first that fits is taken.
#[rustfmt::skip]
const ENDINGS: [(&str, &str); 22] = [
    ("staves", "staff"), ("knives", "knife"), ("wives", "wife"), ("lves", "lf"), ("rves", "rf"),
    ("ieves", "ief"), ("oaves", "oaf"), ("eaves", "eaf"), ("hooves", "hoof"), ("ies", "y"),
    ("ches", "ch"), ("shes", "sh"), ("sses", "ss"), ("xes", "x"),
    ("ouses", "ouse"), ("uses", "us"), ("eroes", "ero"),
    ("atoes", "ato"), ("ubi", "ubus"), ("men", "man"), ("ss", "ss"), ("s", ""),
];

/// `word` is in small letters. One that is no plural is given back as it is.
pub fn singular(word: &str) -> String {
    if let Some((_, single)) = IRREGULAR.iter().find(|(plural, _)| *plural == word) {
        return single.to_string();
    }
    if let Some(single) = word.strip_suffix('s').filter(|stem| PLAIN.contains(stem)) {
        return single.to_string();
    }
    let mut endings = ENDINGS.iter();
    let found = endings
        .find_map(|(plural, single)| Some(format!("{}{single}", word.strip_suffix(plural)?)));
    found
        .filter(|single| single.len() >= 2)
        .unwrap_or_else(|| word.to_string())
}

/// A phrase with its noun in the singular: `giant rats`, `men-at-arms`, `priests of the moon`.
pub fn singular_phrase(phrase: &str) -> String {
    const AFTER_THE_NOUN: [&str; 6] = [" of ", " with ", " from ", " in ", " at ", "-at-"];
    let ends = AFTER_THE_NOUN.iter().filter_map(|link| phrase.find(link));
    let (head, tail) = phrase.split_at(ends.min().unwrap_or(phrase.len()));
    let (adjectives, noun) = head.split_at(head.rfind([' ', '-']).map_or(0, |at| at + 1));
    let lower = noun.to_lowercase();
    // As a name, an `octopus` is likelier than two `emus`.
    if lower.ends_with("us") {
        return phrase.to_string();
    }
    let single = singular(&lower);
    // What the plural and the singular have in common keeps its letter case.
    let common = lower
        .chars()
        .zip(single.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let noun: String = noun
        .chars()
        .take(common)
        .chain(single.chars().skip(common))
        .collect();
    format!("{adjectives}{noun}{tail}")
}
