//! CSV that imports back to the same gear and loads, after a spreadsheet has saved it too.

use std::collections::{BTreeSet, HashMap};

use super::catalogue::{amount_fields, entries_behind, repeats_usual, usual};
use super::columns::{self, Meaning, STORED};
use super::rows::{CUSTOM, is_blank, takes_words};
use super::{cells, pairs, records};
use crate::model::{Carrier, CatalogueEntry, Figure, Item, Num, walk};
use crate::rules::Shown;
use crate::rules::{Rules, State, names};

/// Shown for every row, from the catalogue where the item has none of its own.
const PLACE_AND_STATE: [&str; 8] = [
    "container",
    "equipped",
    "dropped",
    "tags",
    "notes",
    "like",
    "lit",
    "seconds_left",
];

/// With `is_whole_party` all of the party's catalogue is listed, and otherwise what this gear needs.
pub fn write(state: &State, carriers: &[usize], is_whole_party: bool) -> String {
    let carriers: Vec<&Carrier> = carriers
        .iter()
        .map(|&index| &*state.party.carriers[index])
        .collect();
    let items: Vec<&Item> = carriers
        .iter()
        .flat_map(|carrier| carrier.all_items())
        .collect();
    let entries: Vec<&CatalogueEntry> = if is_whole_party {
        state.party.gear.items.iter().collect()
    } else {
        entries_behind(&state.party, items.iter().copied())
    };
    let layout = Layout::new(&state.rules, &items);
    let mut header = layout.titles();
    let carrier_columns = header.len();
    header.extend(["carrier_kind", "carrier_stats"].map(String::from));
    if !entries.is_empty() {
        header.push("party_catalogue".to_string());
    }

    let mut text = cells::line(&header);
    for carrier in carriers {
        for (index, mut row) in layout.rows(carrier).into_iter().enumerate() {
            if index == 0 {
                row.resize(carrier_columns, String::new());
                row.push(cells::text(&carrier.kind));
                row.push(cells::text(&records::write_stats(carrier)));
            }
            row.resize(header.len(), String::new());
            text += &cells::line(&row);
        }
    }
    for entry in entries {
        let mut row = vec![String::new(); header.len() - 1];
        row.push(cells::text(&records::write_entry(entry)));
        text += &cells::line(&row);
    }
    // Without a byte-order mark, Excel garbles anything but ASCII.
    if text.is_ascii() {
        text
    } else {
        format!("\u{feff}{text}")
    }
}

/// The columns that describe an item.
struct Layout<'a> {
    rules: &'a Rules,
    usual: Vec<&'a str>,
    /// The other figures that some item has, each with whether its name alone can be its title.
    more: Vec<(&'a str, bool)>,
    /// Some item's own figure is the same as the catalogue's, which its cell alone would not tell.
    has_repeats: bool,
}

impl<'a> Layout<'a> {
    fn new(rules: &'a Rules, items: &[&'a Item]) -> Self {
        let usual: Vec<&str> = amount_fields(rules)
            .into_iter()
            .filter(|field| is_own_title(rules, field))
            .collect();
        let mut own: BTreeSet<&str> = items
            .iter()
            .flat_map(|item| item.figures.keys())
            .map(String::as_str)
            .collect();
        own.extend(
            rules
                .set
                .fields_shown(Shown::Row)
                .map(|field| field.name.as_str()),
        );
        let mut more = Vec::new();
        for field in own {
            if !usual.contains(&field) {
                more.push((field, is_own_title(rules, field)));
            }
        }
        let has_repeats = items.iter().any(|item| !repeats(rules, item).is_empty());
        Self {
            rules,
            usual,
            more,
            has_repeats,
        }
    }

    fn titles(&self) -> Vec<String> {
        let fixed = [
            &["carrier", "item", "quantity"],
            &self.usual[..],
            &PLACE_AND_STATE,
        ]
        .concat();
        let mut titles: Vec<String> = fixed.into_iter().map(String::from).collect();
        for &(field, is_own_title) in &self.more {
            titles.push(cells::text(&if is_own_title {
                field.to_string()
            } else {
                format!("{STORED}{field}")
            }));
        }
        if self.has_repeats {
            titles.push("own_figures".to_string());
        }
        titles
    }

    /// A carrier with no gear still has a row.
    fn rows(&self, carrier: &Carrier) -> Vec<Vec<String>> {
        if carrier.items.is_empty() {
            return vec![vec![cells::text(&carrier.name)]];
        }
        let mut references = References::new(carrier);
        let mut around: Vec<String> = Vec::new();
        let mut rows = Vec::new();
        for (depth, item) in walk(&carrier.items) {
            around.truncate(depth);
            rows.push(self.row(carrier, item, around.last()));
            around.push(references.next(item));
        }
        rows
    }

    fn row(&self, carrier: &Carrier, item: &Item, container: Option<&String>) -> Vec<String> {
        let mut row = vec![
            cells::text(&carrier.name),
            cells::text(&item.name),
            item.count.to_string(),
        ];
        for field in &self.usual {
            row.push(self.usual_figure(item, field));
        }
        row.push(cells::text(container.map_or("", String::as_str)));
        // Without the `no`, import would equip it or put it away.
        row.push(if container.is_none() && !item.equipped {
            "no".to_string()
        } else {
            yes_if(item.equipped)
        });
        row.push(yes_if(item.dropped));
        row.push(cells::text(&item.tags.join(", ")));
        row.push(cells::text(&item.note));
        row.push(cells::text(self.likeness(item)));
        row.push(yes_if(item.lit));
        row.push(
            item.seconds_left
                .map(|left| left.to_string())
                .unwrap_or_default(),
        );
        for &(field, is_own_title) in &self.more {
            row.push(match item.figures.get(field) {
                None => String::new(),
                Some(figure) if is_own_title => self.figure(field, figure),
                Some(figure) => stored_figure(figure),
            });
        }
        if self.has_repeats {
            row.push(repeats(self.rules, item).join(", "));
        }
        row
    }

    /// Empty only where the name is a catalogue entry's, so that no name is read as a typed list.
    fn likeness<'i>(&self, item: &'i Item) -> &'i str {
        match &item.like {
            Some(like) => like,
            None if item.custom => CUSTOM,
            None if self.rules.catalogue.get(&item.name).is_none() => &item.name,
            None => "",
        }
    }

    fn usual_figure(&self, item: &Item, field: &str) -> String {
        let set = &self.rules.set;
        if let Some(own) = item.figures.get(field) {
            return self.figure(field, own);
        }
        if set.used_fields().all(|used| used.name != field) {
            return String::new();
        }
        match usual(self.rules, item, field) {
            None => String::new(),
            Some(value) if field == names::VALUE => {
                cells::amount(&format!("{} {}", value.exact(), set.coinage.main().name))
            }
            Some(number) => self.figure(field, &Figure::number(number)),
        }
    }

    fn figure(&self, field: &str, figure: &Figure) -> String {
        let text = figure.to_string();
        match figure {
            Figure::Flag(flag) => if *flag { "yes" } else { "no" }.to_string(),
            _ if takes_words(self.rules, field) => cells::text(&text),
            Figure::Text(_) if field == names::WEIGHT => {
                cells::amount(&self.with_weight_unit(text))
            }
            _ => cells::amount(&text),
        }
    }

    /// A unit keeps `1/3` from becoming a date, and reads better than a guard.
    fn with_weight_unit(&self, weight: String) -> String {
        let with_unit = format!("{weight} lb");
        match weight.parse::<Num>() {
            Ok(number) if self.rules.set.pounds(&with_unit) == Some(number) => with_unit,
            _ => weight,
        }
    }
}

/// Whether a column titled with a figure's bare name is read back as that figure.
fn is_own_title(rules: &Rules, field: &str) -> bool {
    let column = &columns::of_header(rules, &[field.to_string()])[0];
    column.meaning == Meaning::Figure(field.to_string())
        && !column.is_total
        && column.unit.is_empty()
}

fn repeats<'a>(rules: &'a Rules, item: &Item) -> Vec<&'a str> {
    amount_fields(rules)
        .into_iter()
        .filter(|field| repeats_usual(rules, item, field))
        .collect()
}

/// The rules may not know this figure, so the cell itself must show whether it is text.
fn stored_figure(figure: &Figure) -> String {
    let text = figure.to_string();
    match figure {
        Figure::Number(_) => cells::amount(&text),
        _ if pairs::typed(&text) == *figure && !text.is_empty() && !text.starts_with('"') => {
            cells::text(&text)
        }
        _ => cells::text(&pairs::quoted(&text)),
    }
}

fn yes_if(flag: bool) -> String {
    if flag { "yes" } else { "" }.to_string()
}

/// What rows call their container: its name, and which of several rows of that name it is.
struct References<'a> {
    in_all: HashMap<&'a str, usize>,
    so_far: HashMap<&'a str, usize>,
}

impl<'a> References<'a> {
    fn new(carrier: &'a Carrier) -> Self {
        let mut in_all = HashMap::new();
        for item in carrier.all_items() {
            *in_all.entry(item.name.as_str()).or_default() += 1;
        }
        Self {
            in_all,
            so_far: HashMap::new(),
        }
    }

    /// Must be given every row, in order.
    fn next(&mut self, item: &'a Item) -> String {
        let name = item.name.as_str();
        let nth = self.so_far.entry(name).or_default();
        *nth += 1;
        let is_plain =
            !name.contains('#') && name.contains(char::is_alphanumeric) && !is_blank(name);
        if is_plain && self.in_all.get(name) == Some(&1) {
            name.to_string()
        } else {
            format!("{name}#{nth}")
        }
    }
}
