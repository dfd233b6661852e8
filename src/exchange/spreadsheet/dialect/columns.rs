//! What a column is, from its usual names.

use crate::model::SecretPart;
use crate::notation;
use crate::rules::{InputType, Rules, names};
use crate::text::plain_words;

/// The word in the `like` column which says that no catalogue entry applies.
pub const CUSTOM: &str = "none";
/// The prefix before a figure's name in the title of a [`Meaning::Stored`] column.
pub const STORED: &str = "figure:";

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Item,
    Quantity,
    Container,
    Carrier,
    Equipped,
    Dropped,
    /// The column says whether the item is sold or used up.
    Gone,
    Tags,
    Notes,
    /// One of the rule set's item fields.
    Figure(String),
    Secret(SecretPart),
    // The columns from here on are packmule's own, so that an export reads back whole.
    Like,
    Lit,
    SecondsLeft,
    Kind,
    Stats,
    /// The figures that are the item's own, although the catalogue's are the same.
    OwnFigures,
    /// The column has no cells, and only says that the export is no backup.
    SecretsLeftOut,
    /// An entry of the party's catalogue.
    Catalogue,
    /// A figure that the rules do not know, or whose name as a title would mean something else.
    Stored(String),
    /// The column's cells go to the item's note, under the column's title.
    Other,
    /// The column is for the GM, so its cells go to the item's secret, under its title.
    OtherSecret,
    /// The column only numbers the rows.
    Ignored,
}

impl Meaning {
    pub fn is_secret(&self) -> bool {
        matches!(self, Self::Secret(_) | Self::OtherSecret)
    }
}

/// For each meaning, the likelier names first: of "Name" and "Item", the item is in "Item".
const NAMES: [(Meaning, &str); 20] = [
    (
        Meaning::Item,
        "item, item name, name, gear, equipment, object, thing, article, what, loot, treasure, \
         inventory, equipment name, weapon, armour, material, ingredient, item description, \
         denomination, description",
    ),
    (Meaning::Quantity, QUANTITY_NAMES),
    (
        Meaning::Container,
        "container, stored in, packed in, in, inside, bag, location, where, place, stored, storage",
    ),
    (
        Meaning::Carrier,
        "carrier, carried by, held by, owner, character, who, holder, bearer, pc, \
         character name, player, member, who has it, who has, given to, assigned to, claimed by, \
         taken by, owned by, kept by, carrying",
    ),
    (
        Meaning::Equipped,
        "equipped, worn, wearing, wielded, equip, readied, in hand",
    ),
    (Meaning::Dropped, "dropped"),
    (Meaning::Gone, "sold, gone, lost, consumed, used up"),
    (Meaning::Tags, "tags"),
    (
        Meaning::Notes,
        "notes, comments, remarks, details, description, item description",
    ),
    (Meaning::Secret(SecretPart::Name), "true name, real name"),
    (Meaning::Secret(SecretPart::Value), "true value, real value"),
    (
        Meaning::Secret(SecretPart::Text),
        "secret, gm notes, dm notes, gm only, dm only",
    ),
    (Meaning::SecretsLeftOut, "secrets left out"),
    (Meaning::Like, "like"),
    (Meaning::Lit, "lit"),
    (Meaning::SecondsLeft, "seconds left"),
    (Meaning::Kind, "carrier kind"),
    (Meaning::Stats, "carrier stats"),
    (Meaning::OwnFigures, "own figures"),
    (Meaning::Catalogue, "party catalogue"),
];
const QUANTITY_NAMES: &str =
    "quantity, qty, count, amount, number, amt, num, no, quant, pieces, pcs, how many, x, #";
/// Other names for the two fields that the program itself knows.
const FIELD_NAMES: [(&str, &str); 2] = [
    (names::WEIGHT, "wt, wgt, mass"),
    (names::VALUE, "cost, price, worth"),
];
/// Words in a title that say whether its figures are for one piece or for the row.
const FOR_ONE: [&str; 9] = [
    "each", "ea", "per", "unit", "item", "piece", "apiece", "in", "of",
];
const SAYS_EACH: [&str; 5] = ["each", "ea", "per", "unit", "apiece"];
const FOR_ALL: [&str; 4] = ["total", "tot", "subtotal", "sum"];
/// Words in a title that say that its column is not for the players.
const FOR_THE_GM: [&str; 6] = ["secret", "secrets", "gm", "dm", "true", "real"];
/// Words in a title that say nothing of what it is.
const HEDGES: [&str; 6] = [
    "estimated",
    "est",
    "approx",
    "approximate",
    "market",
    "listed",
];

/// A column of a table, as its title describes it.
#[derive(Clone, Debug)]
pub struct TitledColumn {
    pub title: String,
    pub meaning: Meaning,
    /// Whether the column's figures are for the whole row.
    pub is_total: bool,
    /// Whether the title says that the figures are for one piece.
    pub is_each: bool,
    /// The unit from a title such as `Weight (kg)`.
    pub unit: String,
}

/// A meaning that a title could have.
struct Sense {
    meaning: Meaning,
    /// How far down that meaning's names the title is.
    rank: usize,
}

/// A title taken apart: `Total weight (kg)`.
#[derive(Default)]
struct TitleParts {
    /// The title without its unit and any word for "each" or "total", as a [`notation::key`].
    noun: String,
    unit: String,
    is_total: bool,
}

/// The columns under these titles.
///
/// No two get the same meaning, except that a field may have a column for one piece and another
/// for the row. The item's column is settled first, and then the likeliest names, from the left.
pub fn from_header(rules: &Rules, titles: &[String]) -> Vec<TitledColumn> {
    let mut columns = Vec::new();
    let mut claims = Vec::new();
    for (index, title) in titles.iter().enumerate() {
        let parts = TitleParts::new(rules, title);
        for sense in senses(rules, title, &parts) {
            claims.push((index, sense));
        }
        columns.push(TitledColumn {
            title: title.clone(),
            meaning: Meaning::Other,
            is_total: parts.is_total,
            is_each: plain_words(&title.to_lowercase()).any(|word| SAYS_EACH.contains(&word)),
            unit: parts.unit,
        });
    }
    claims
        .sort_by_cached_key(|(index, sense)| (sense.meaning != Meaning::Item, sense.rank, *index));
    for (index, Sense { meaning, .. }) in claims {
        let is_figure = matches!(meaning, Meaning::Figure(_));
        let is_total = columns[index].is_total;
        let is_taken = columns
            .iter()
            .any(|other| other.meaning == meaning && (!is_figure || other.is_total == is_total));
        if !is_taken && columns[index].meaning == Meaning::Other {
            columns[index].meaning = meaning;
        }
    }
    for column in &mut columns {
        if column.meaning == Meaning::Other && is_for_the_gm(&column.title) {
            column.meaning = Meaning::OtherSecret;
        }
    }
    columns
}

/// What a title means by itself.
pub fn meaning_of(rules: &Rules, title: &str) -> Meaning {
    let columns = from_header(rules, &[title.trim().to_string()]);
    columns
        .into_iter()
        .next()
        .map_or(Meaning::Other, |column| column.meaning)
}

/// Whether a title says that its column is for the GM, or is one typo away from a secret's.
fn is_for_the_gm(title: &str) -> bool {
    let key = notation::key(title);
    let is_slip_for = |name| strsim::osa_distance(&key, &notation::key(name)) <= 1;
    let mut secrets = NAMES.iter().filter(|(meaning, _)| meaning.is_secret());
    plain_words(&title.to_lowercase()).any(|word| FOR_THE_GM.contains(&word))
        || secrets.any(|(_, names)| names.split(", ").any(is_slip_for))
}

/// A quick test for the commonest titles over counts, weights and values.
pub fn is_over_amounts(title: &str) -> bool {
    const WORDS: [&str; 12] = [
        "qty", "quantity", "count", "amount", "weight", "wt", "lb", "lbs", "value", "cost",
        "price", "worth",
    ];
    let lower = title.to_lowercase();
    let mut words = plain_words(&lower).filter(|word| !FOR_ALL.contains(word));
    title.len() < 20 && words.next().is_some_and(|word| WORDS.contains(&word))
}

/// Whether a column titled with a field's bare name is read back as that field.
pub fn is_own_title(rules: &Rules, field: &str) -> bool {
    let column = &from_header(rules, &[field.to_string()])[0];
    column.meaning == Meaning::Figure(field.to_string())
        && !column.is_total
        && column.unit.is_empty()
}

/// Whether a field holds words, in which `-` or `1,5` is neither a blank nor a number.
pub fn takes_words(rules: &Rules, field: &str) -> bool {
    let input = rules.set.field(field);
    input.is_some_and(|input| matches!(input.sort, InputType::Text | InputType::Choice(_)))
}

impl TitleParts {
    fn new(rules: &Rules, title: &str) -> Self {
        if stored_name(title).is_some() {
            return Self::default();
        }
        // The old games weigh things in coins.
        let lower = title.to_lowercase().replace("(coins)", "(cn)");
        let unit = plain_words(&lower)
            .find(|word| field_of_unit(rules, word).is_some())
            .unwrap_or_default();
        let noun: Vec<&str> = plain_words(&lower)
            .filter(|word| *word != unit && !FOR_ONE.contains(word) && !FOR_ALL.contains(word))
            .filter(|word| !HEDGES.contains(word))
            .collect();
        let is_total = plain_words(&lower).any(|word| FOR_ALL.contains(&word));
        Self {
            noun: notation::key(&noun.join(" ")),
            unit: unit.to_string(),
            is_total,
        }
    }
}

fn senses(rules: &Rules, title: &str, parts: &TitleParts) -> Vec<Sense> {
    if let Some(name) = stored_name(title) {
        let meaning = Meaning::Stored(name.to_string());
        return vec![Sense { meaning, rank: 0 }];
    }
    let mut senses = Vec::new();
    let whole = notation::key(title.trim_end_matches('?'));
    for (meaning, names) in NAMES {
        let is_a_field =
            matches!(meaning, Meaning::Secret(part) if rules.set.field(part.key()).is_some());
        if let Some(rank) = rank_among(names, &whole).filter(|_| !is_a_field) {
            senses.push(Sense { meaning, rank });
        }
    }
    if let Some(field) = field_titled(rules, title, parts) {
        let meaning = Meaning::Figure(field.to_string());
        senses.push(Sense { meaning, rank: 0 });
    }
    // This catches titles such as `Total count` and `Number of items`.
    if senses.is_empty()
        && !parts.noun.is_empty()
        && let Some(rank) = rank_among(QUANTITY_NAMES, &parts.noun)
    {
        let meaning = Meaning::Quantity;
        senses.push(Sense { meaning, rank });
    }
    senses
}

/// The field that a title names: by its own name, by another, or by a unit alone.
fn field_titled<'a>(rules: &'a Rules, title: &str, parts: &TitleParts) -> Option<&'a str> {
    let lower = title.to_lowercase();
    for field in rules.set.fields() {
        // A whole number has no unit and no total, so a title that merely shares a word with its
        // name is not that field.
        let is_named = if field.sort == InputType::Whole {
            field.name == lower || field.name.replace('_', " ") == lower
        } else {
            // A narrow column may have its title without the vowels.
            let short = field.name.replace(['a', 'e', 'i', 'o', 'u'], "");
            notation::key(&field.name) == parts.noun || (short.len() > 2 && short == parts.noun)
        };
        if is_named {
            return Some(&field.name);
        }
    }
    for (field, names) in FIELD_NAMES {
        if rank_among(names, &parts.noun).is_some() {
            return Some(field);
        }
    }
    if parts.noun.is_empty() {
        return field_of_unit(rules, &parts.unit);
    }
    None
}

fn field_of_unit(rules: &Rules, word: &str) -> Option<&'static str> {
    if rules.set.weight_unit(word).is_some() {
        Some(names::WEIGHT)
    } else if rules.set.coinage.position(word).is_some() {
        Some(names::VALUE)
    } else {
        None
    }
}

fn stored_name(title: &str) -> Option<&str> {
    title.strip_prefix(STORED).filter(|name| !name.is_empty())
}

fn rank_among(names: &str, key: &str) -> Option<usize> {
    names
        .split(", ")
        .position(|name| notation::key(name) == key)
}
