//! What a column is, from its usual names.

use crate::notation;
use crate::rules::{InputType, Rules, names};

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    Item,
    Quantity,
    Container,
    Carrier,
    Equipped,
    Dropped,
    Tags,
    Notes,
    /// One of the rule set's item fields.
    Figure(String),
    // These are packmule's own, so that an export reads back whole.
    Like,
    Lit,
    SecondsLeft,
    Kind,
    Stats,
    /// The figures that are the item's own, although the catalogue's are the same.
    OwnFigures,
    /// An entry of the party's catalogue.
    Catalogue,
    /// A figure that the rules do not know, or whose name as a title would mean something else.
    Stored(String),
    /// It goes to the note, under its title.
    Other,
    Ignored,
}

/// For each meaning, the likelier names first: of "Name" and "Item", the item is in "Item".
#[rustfmt::skip]
const NAMES: [(Meaning, &str); 15] = [
    (Meaning::Item, "item,item name,name,gear,equipment,object,thing,article,what,loot,treasure,inventory,item description,description"),
    (Meaning::Quantity, "quantity,qty,count,amount,number,amt,num,no,quant,pieces,pcs,how many,x,#"),
    (Meaning::Container, "container,stored in,packed in,in,inside,bag,location,where,place,stored,storage"),
    (Meaning::Carrier, "carrier,carried by,held by,owner,character,who,holder,bearer,pc,character name,player"),
    (Meaning::Equipped, "equipped,worn,wearing,wielded,equip,readied"),
    (Meaning::Dropped, "dropped"),
    (Meaning::Tags, "tags"),
    (Meaning::Notes, "notes,comments,remarks,details,description,item description"),
    (Meaning::Like, "like"),
    (Meaning::Lit, "lit"),
    (Meaning::SecondsLeft, "seconds left"),
    (Meaning::Kind, "carrier kind"),
    (Meaning::Stats, "carrier stats"),
    (Meaning::OwnFigures, "own figures"),
    (Meaning::Catalogue, "party catalogue"),
];
/// Before a figure's name, the title of a [`Meaning::Stored`] column.
pub const STORED: &str = "figure:";
const FIGURE_NAMES: [(&str, &str); 2] = [
    (names::WEIGHT, "wt,wgt,mass"),
    (names::VALUE, "cost,price,worth"),
];
const FOR_ONE: [&str; 9] = [
    "each", "ea", "per", "unit", "item", "piece", "apiece", "in", "of",
];
const FOR_ALL: [&str; 4] = ["total", "tot", "subtotal", "sum"];

#[derive(Clone, Debug)]
pub struct Column {
    pub title: String,
    pub meaning: Meaning,
    /// Its figures are for the whole row.
    pub is_total: bool,
    /// From a title such as `Weight (kg)`.
    pub unit: String,
}

/// Each meaning that a title could have, with how far down its names the title is.
fn candidates(rules: &Rules, title: &str) -> (Vec<(usize, Meaning)>, bool, String) {
    if let Some(name) = title.strip_prefix(STORED).filter(|name| !name.is_empty()) {
        return (
            vec![(0, Meaning::Stored(name.to_string()))],
            false,
            String::new(),
        );
    }
    let set = &rules.set;
    let rank =
        |names: &str, key: &str| names.split(',').position(|name| notation::key(name) == key);
    let whole = notation::key(title.trim_end_matches('?'));
    let mut found: Vec<(usize, Meaning)> = NAMES
        .iter()
        .filter_map(|(meaning, names)| Some((rank(names, &whole)?, meaning.clone())))
        .collect();

    let lower = title.to_lowercase();
    let parts: Vec<&str> = crate::text::plain_words(&lower).collect();
    let figure_of_unit = |word: &str| {
        set.weight_unit(word)
            .map(|_| names::WEIGHT)
            .or(set.coinage.position(word).map(|_| names::VALUE))
    };
    let unit = parts
        .iter()
        .copied()
        .find(|word| figure_of_unit(word).is_some())
        .unwrap_or_default();
    let noun = notation::key(&crate::text::join(
        parts
            .iter()
            .filter(|word| **word != unit && !FOR_ONE.contains(word) && !FOR_ALL.contains(word)),
        " ",
    ));
    let by_other_name = || {
        FIGURE_NAMES
            .iter()
            .find(|(_, names)| rank(names, &noun).is_some())
            .map(|(field, _)| *field)
    };
    let by_unit = || figure_of_unit(unit).filter(|_| noun.is_empty());
    // A column that merely shares a word with some field is not that field.
    let by_name = set.fields().find(|field| {
        if field.sort == InputType::Whole {
            field.name == lower
        } else {
            notation::key(&field.name) == noun
        }
    });
    found.extend(
        by_name
            .map(|field| field.name.as_str())
            .or_else(by_other_name)
            .or_else(by_unit)
            .map(|field| (0, Meaning::Figure(field.to_string()))),
    );
    if found.is_empty() && !noun.is_empty() {
        found.extend(rank(NAMES[1].1, &noun).map(|rank| (rank, Meaning::Quantity)));
    }
    (
        found,
        parts.iter().any(|word| FOR_ALL.contains(word)),
        unit.to_string(),
    )
}

pub fn of_header(rules: &Rules, titles: &[String]) -> Vec<Column> {
    let mut columns = Vec::new();
    let mut claims = Vec::new();
    for (index, title) in titles.iter().enumerate() {
        let (found, is_total, unit) = candidates(rules, title);
        claims.extend(
            found
                .into_iter()
                .map(|(rank, meaning)| (meaning != Meaning::Item, rank, index, meaning)),
        );
        columns.push(Column {
            title: title.clone(),
            meaning: Meaning::Other,
            is_total,
            unit,
        });
    }
    claims.sort_by_key(|(not_item, rank, index, _)| (*not_item, *rank, *index));
    for (.., index, meaning) in claims {
        let is_figure = matches!(meaning, Meaning::Figure(_));
        let is_taken = columns.iter().any(|column| {
            column.meaning == meaning && (!is_figure || column.is_total == columns[index].is_total)
        });
        if !is_taken && columns[index].meaning == Meaning::Other {
            columns[index].meaning = meaning;
        }
    }
    columns
}
