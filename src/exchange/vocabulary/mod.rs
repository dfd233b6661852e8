//! The everyday words by which notes and sheets say what a line is.

mod amounts;
mod grammar;

pub use amounts::{
    coin_named, coin_with_initial, ends_as_working, is_total, is_working, leading_weight,
    mentions_a_total, says_each,
};
pub use grammar::{
    is_a_sentence, is_like_a_person, is_like_a_remark, is_like_a_thing, is_like_a_title,
    is_unfinished, starts_a_remark,
};

use crate::text::{join, plain_words, same_name};

/// Sorts of gear. A heading with one of these has gear under it.
const GEAR: &str = "wands equipment gear inventory inventories items item treasure treasures loot \
    supplies provisions consumables ammunition ammo valuables possessions belongings stuff goods \
    clothes clothing apparel wearables accessories jewellery jewelry gems gemstones potions \
    scrolls trinkets components";
const MONEY: &str = "money coins coin coinage currency currencies fund funds wealth purse cash";
/// Sorts of gear that a sheet also lists as skills.
const ARMS: &str = "weapons weapon arms armour armor armours armors shields tools tool instruments";
/// These are sorts of gear only where a heading has no other word.
const VAGUE: &str = "misc miscellaneous other things carried magic magical mundane party shared \
    personal starting adventuring general food drink books papers documents herbs kits bags containers essentials \
    utility camping person stowed packed unencumbering petty hand group communal custom legacy";
/// With a sort of arms, these make a sort that someone is trained in.
const GRADES: &str = "all any simple martial light medium heavy no none unarmored unarmoured";
/// Places on the body.
const WORN: &str =
    "worn wearing held equipped wielded wielding attuned attunement attunements invested";
const SLOTS: &str = "head headband eyes neck shoulders body torso chest back wrists hands \
    hand mainhand offhand waist belt feet finger arms legs";
/// Words that add nothing to a heading.
const FILLERS: &str = "my our the of and or in on a list current contents to s";
const GONE: &str =
    "sold lost gone consumed destroyed spent eaten drunk drank given gave traded used";
/// Words that may follow a word such as `sold` in a remark: `sold in town`.
const AFTER_GONE: &str = "in at on up off away back during";
const NOT_OWNED: [(&str, &str); 3] = [
    (
        "buy shopping wishlist wish wanted want wants craft proposed planned future needed sale \
         shop goals recommended suggested priorities upgrades",
        "not bought yet",
    ),
    (
        "debts debt owed owes spending expenses expenditures transactions",
        "money that is owed or spent",
    ),
    ("not missing former previous removed", "not owned"),
];
/// Nothing at any depth under one of these is surely the character's own gear.
const FOREIGN: &str = "proficiencies proficiency proficient training mastery masteries companions \
    companion familiar familiars npc npcs allies enemies pet pets summons sidekick forms shapes retainer retainers \
    hireling hirelings henchman henchmen follower followers";
const ATTACKS: &str = "attacks attack strikes actions combat offense offence";
/// What a sheet has under these is not about its character's own figures.
const OTHER_MATTERS: &str = "spells spell spellcasting spellbook cantrips features feats feat traits \
    trait skills saves saving languages quests quest notes backstory biography history log story \
    personality ideals bonds flaws appearance relationships progression advancement invocations \
    maneuvers conditions reactions rules slots resistances immunities vulnerabilities senses \
    related links references family income expenses formula formulas formulae recipes contacts";
const FIGURES: &str = "ability abilities attributes scores stats statistics hp health vitals";
/// Gear that is in one of these places is not carried.
const PLACES: &str = "stash stashed cache cached vault bank banked home homestead house storage \
    stored camp base ship inn hideout buried";
/// What is under one of these may be counted elsewhere in the file, or be gone since.
const RECORDS: &str = "history log logs ledger changelog timeline tracker breakdown assignments";
/// What is under one of these is not one character's own.
const SHARED: &str = "party shared group communal";
const BEASTS: &str = "beast beasts animal animals mount mounts steed vehicle vehicles";
/// A number before one of these is a count.
const PIECES: &str = "days day doses vials flasks bottles pieces pcs sticks sheets servings meals units sets pairs suits";

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// A text's words in small letters, without the fillers.
fn telling_words(text: &str) -> Vec<String> {
    let lower = text.to_lowercase();
    let words = plain_words(&lower).filter(|word| !has(FILLERS, word));
    words.map(str::to_string).collect()
}

fn has_any(lists: &[&str], text: &str) -> bool {
    let is_listed = |word: &String| lists.iter().any(|list| has(list, word));
    telling_words(text).iter().any(is_listed)
}

fn has_only(lists: &[&str], text: &str) -> bool {
    let is_listed = |word: &String| lists.iter().any(|list| has(list, word));
    let words = telling_words(text);
    !words.is_empty() && words.iter().all(is_listed)
}

/// Whether a text mentions a sort of gear.
pub fn speaks_of_gear(text: &str) -> bool {
    has_any(&[GEAR, MONEY, ARMS, WORN, "carried"], text) || says_carried(text)
}

/// Whether a text is nothing but sorts of gear: `Arms and armour`.
pub fn is_group(text: &str) -> bool {
    const PURPOSES: &str = "combat special quest story key notable important unique";
    let has_a_purpose = has_any(&[GEAR], text) && has_only(&[GEAR, PURPOSES], text);
    has_only(&[GEAR, MONEY, ARMS, WORN, VAGUE], text) || has_a_purpose || says_carried(text)
}

/// Before a colon, `Wondrous item` is a sort of gear. On a line of its own it describes the thing above.
pub fn labels_a_list(label: &str) -> bool {
    is_group(label) || has_only(&[GEAR, "wondrous trinket"], label) || left_out_by(label).is_some()
}

fn says_carried(text: &str) -> bool {
    const PHRASES: [&str; 8] = [
        "on me",
        "on person",
        "on my person",
        "carrying",
        "what i m carrying",
        "what i carry",
        "what i have",
        "things i have",
    ];
    text.len() < 24 && PHRASES.contains(&&*join(plain_words(&text.to_lowercase()), " "))
}

/// On a sheet, such a heading is as often over spells or skills as over gear.
pub fn is_vague(heading: &str) -> bool {
    has_only(
        &[
            "magic magical misc miscellaneous other general utility personal party group custom legacy",
        ],
        heading,
    ) || (has_any(&["class racial race"], heading) && has_any(&["stuff things"], heading))
}

/// The word that a sort of gear leaves out of its things' names, as `Potions: flying, speed` does.
pub fn left_out_by(label: &str) -> Option<&'static str> {
    let sorts = [
        ("potions", "Potion"),
        ("scrolls", "Scroll"),
        ("wands", "Wand"),
    ];
    let found = sorts
        .iter()
        .find(|(sort, _)| has_any(&[sort], label) && has_only(&[sort, "spell magic"], label));
    found.map(|(_, word)| *word)
}

pub fn is_only_jewels(text: &str) -> bool {
    has_only(&["gems gemstones jewels jewellery jewelry"], text)
}

pub fn is_money(text: &str) -> bool {
    is_group(text) && has_any(&[MONEY], text)
}

pub fn is_worn(text: &str) -> bool {
    is_group(text) && has_any(&[WORN], text) && !has_any(&["carried"], text)
}

/// Whether the only gear that a text mentions is such as a sheet lists among its skills too.
pub fn is_only_arms(text: &str) -> bool {
    has_any(&[ARMS], text) && !has_any(&[GEAR, MONEY, WORN], text)
}

/// Whether a text is a whole sort of arms, and no one thing: `Martial weapons`.
pub fn is_sort_of_arms(text: &str) -> bool {
    has_only(&[ARMS, GRADES], text) && has_any(&[GRADES, "shields"], text)
}

pub fn is_slot(text: &str) -> bool {
    match &telling_words(text)[..] {
        [word] => has(SLOTS, word),
        [side, word] if has("main off left right", side) => has(SLOTS, word) || word == "ring",
        [word, number] => (has(SLOTS, word) || word == "ring") && has("1 2", number),
        _ => false,
    }
}

pub fn is_foreign(heading: &str) -> bool {
    has_any(&[FOREIGN], heading)
}

pub fn is_about_attacks(heading: &str) -> bool {
    has_any(&[ATTACKS], heading)
}

pub fn is_armour_class(label: &str) -> bool {
    ["ac", "armor class", "armour class"]
        .iter()
        .any(|known| same_name(known, label))
}

/// Whether a name is that of a trade's tools, which a sheet also lists as a skill.
pub fn is_of_a_trade(name: &str) -> bool {
    telling_words(name)
        .last()
        .is_some_and(|last| has("tools kit supplies utensils", last))
}

pub fn is_about_rolls(label: &str) -> bool {
    has_any(&["save saves saving dc attack"], label)
}

pub fn is_about_figures(heading: &str) -> bool {
    has_any(&[FIGURES], heading) || heading.to_lowercase().contains("hit points")
}

pub fn is_about_other_matters(heading: &str) -> bool {
    has_any(&[OTHER_MATTERS], heading)
}

/// Whether a line has nothing but words that head a part of a sheet.
pub fn is_bare_heading(text: &str) -> bool {
    let lists = [
        FOREIGN,
        ATTACKS,
        OTHER_MATTERS,
        FIGURES,
        "throws class racial known damage condition",
    ];
    is_group(text) || has_only(&lists, text)
}

pub fn says_nothing(text: &str) -> bool {
    let words = telling_words(text);
    let is_vague = |word: &String| has("yet currently now so far at this time", word);
    match &words[..] {
        [first, rest @ ..] if has("none nothing", first) => rest.len() < 4,
        [first, _] | [first, _, _] if first == "no" => !text.contains([',', '.', '-']),
        [first, rest @ ..] => has("empty tbd todo", first) && rest.iter().all(is_vague),
        [] => false,
    }
}

pub fn is_elsewhere(text: &str) -> bool {
    let lower = text.to_lowercase();
    let is_at_a_named_place = text.strip_prefix("At ").is_some_and(|place| {
        place.starts_with(char::is_uppercase)
            && !has_any(&["hand will glance ready level higher"], place)
    });
    has_any(&[PLACES, "lent loaned"], text)
        || is_at_a_named_place
        || ["left at", "left in", "left with", "left behind"]
            .iter()
            .any(|words| lower.contains(words))
}

/// Whether a remark says where its thing is kept: `at home`, but not `from the house`.
pub fn says_elsewhere(remark: &str) -> bool {
    let lower = remark.to_lowercase();
    let starts_so = match plain_words(&lower).collect::<Vec<_>>()[..] {
        [_, "from", ..] | [] => false,
        [first, "at" | "in" | "on", ..] | [first] if has(PLACES, first) => true,
        [first, ..] => has("at in on left kept back", first),
    };
    (starts_so && is_elsewhere(remark)) || lower.contains("not carried")
}

/// Whether a word says what a thing is like, and so is nobody's name.
pub fn is_a_quality(word: &str) -> bool {
    const WORDS: &str = "cold very common uncommon rare legendary artifact magic magical mundane masterwork \
        fine broken empty full spare unknown small large light heavy medium lesser greater minor \
        major dwarven dwarvish elven elvish orcish gnomish wooden golden finesse versatile thrown \
        red green blue black white yellow purple attunement consumable worn reach pair \
        old new condition";
    has_only(&[WORDS], word)
}

pub fn says_stowed(heading: &str) -> bool {
    has_any(&["stored stowed unequipped packed sell"], heading) && !has_any(&[WORN], heading)
}

pub fn is_shared(heading: &str) -> bool {
    has_any(&[SHARED], heading)
}

pub fn is_about_beasts(heading: &str) -> bool {
    has_any(&[BEASTS], heading)
}

pub fn is_a_word_for_pieces(text: &str) -> bool {
    has_only(&[PIECES], text)
}

pub fn is_of_a_campaign(title: &str) -> bool {
    has_any(&["campaign"], title) && !title.contains([':', '-', '—', '–', '(', '|', ','])
}

pub fn is_a_diary(heading: &str) -> bool {
    has_any(&["session sessions journal diary"], heading)
}

pub fn is_a_record(heading: &str) -> bool {
    has_any(&[RECORDS], heading)
}

/// Whether a name is one that a second thing often follows as its sort: `Game set, cards`.
pub fn comes_in_sorts(name: &str) -> bool {
    let last = telling_words(name).pop().unwrap_or_default();
    has("focus symbol instrument set gem stone scroll", &last)
}

pub fn takes_away(remark: &str) -> bool {
    has_any(
        &["no without minus except less used left missing lost"],
        remark,
    )
}

pub fn says_not(text: &str) -> bool {
    has_any(&["not no requires require requiring needs"], text)
}

/// Why what stands under this heading is not carried.
pub fn why_not_owned(heading: &str) -> Option<&'static str> {
    if is_about_figures(heading) {
        return None;
    }
    // A long remark in brackets is about something else.
    let heading = match heading.split_once('(') {
        Some((name, remark)) if remark.split(' ').count() > 3 => name,
        _ => heading,
    };
    for (list, reason) in NOT_OWNED {
        if has_any(&[list], heading)
            && !has_any(
                &[
                    WORN,
                    "identified split divided claimed assigned shared sold supplies tools materials",
                ],
                heading,
            )
        {
            return Some(reason);
        }
    }
    let is_gone = has_any(&[GONE], heading)
        && has_only(&[GONE, AFTER_GONE, GEAR, MONEY, ARMS, VAGUE], heading);
    let remark = heading.split_once('(').map_or("", |(_, remark)| remark);
    (is_gone || says_gone(remark) || (heading.contains(' ') && says_gone(heading)))
        .then_some("sold or gone")
}

/// Whether a remark says that its thing is no longer had: `sold`, `lost in the weir`. `Given by
/// the mayor` and `used for picking locks` do not.
pub fn says_gone(remark: &str) -> bool {
    let lower = remark.to_lowercase();
    match plain_words(&lower).collect::<Vec<_>>()[..] {
        [word] => has(GONE, word) && !remark.contains(char::is_numeric),
        // `Sold 1` may leave some.
        ["sold", count] if count.parse::<u8>().is_ok() => false,
        ["sold", ..] | ["used", "up", ..] | ["used", "in", "session", ..] => true,
        [word, "it"] => has(GONE, word),
        ["used", ..] | [_, "to", "us" | "me", ..] => false,
        [word, next, ..] => has(GONE, word) && (has(AFTER_GONE, next) || next == "to"),
        [] => false,
    }
}

/// Whether a sentence says that things are no longer had: `These were used for the brew`.
pub fn tells_of_a_loss(text: &str) -> bool {
    has_any(&[GONE], text) && is_a_sentence(text)
}

pub fn may_be_gone(text: &str) -> bool {
    let is_gone = [
        " lost",
        "been used",
        "used up",
        "Used by",
        "upgraded to",
        "replaced by",
        "traded for",
    ]
    .iter()
    .any(|words| text.contains(words));
    (is_gone || has_any(&["sold donated"], text)) && !has_any(&["if not"], text)
}

pub fn points_elsewhere(text: &str) -> bool {
    let lower = text.to_lowercase();
    lower.contains("see below") || lower.contains("see above")
}

/// Whether a heading says nothing more than the one above it: `Contents`.
pub fn adds_nothing(heading: &str) -> bool {
    telling_words(heading).is_empty()
}
