//! The columns that describe an item, and its cell in each.

use std::collections::BTreeSet;

use crate::exchange::defaults::{amount_fields, repeats_usual, usual_amount};
use crate::exchange::spreadsheet::dialect::columns::{CUSTOM, STORED, is_own_title, takes_words};
use crate::exchange::spreadsheet::dialect::{cells, records};
use crate::model::{Carrier, Figure, Item, Num, SecretPart};
use crate::rules::{Rules, Shown, names};

#[derive(Clone, Copy)]
enum ItemColumn<'a> {
    Carrier,
    Item,
    Quantity,
    /// A field that a spreadsheet can add up, from the catalogue where the item has none.
    Amount(&'a str),
    Container,
    Equipped,
    Dropped,
    Tags,
    Notes,
    Like,
    Lit,
    SecondsLeft,
    /// Any other field, where the item has its own figure.
    Field(&'a str),
    /// A figure whose bare name, as a title, would not be read back as that figure.
    Stored(&'a str),
    /// Which of the item's own figures are the same as the catalogue's, as no cell alone can tell.
    OwnFigures,
    Secret(SecretPart),
}

/// The columns of one export, in order. The rules decide which fields always have one; any other
/// figure gets one if some item has it.
pub struct ItemColumns<'a> {
    rules: &'a Rules,
    columns: Vec<ItemColumn<'a>>,
}

impl<'a> ItemColumns<'a> {
    pub fn new(rules: &'a Rules, items: &[&'a Item]) -> Self {
        let mut others: BTreeSet<&str> = BTreeSet::new();
        for item in items {
            others.extend(item.figures.keys().map(String::as_str));
        }
        for field in rules.set.fields_shown(Shown::Row) {
            others.insert(&field.name);
        }

        let mut columns = vec![ItemColumn::Carrier, ItemColumn::Item, ItemColumn::Quantity];
        for field in amount_fields(rules) {
            if is_own_title(rules, field) {
                columns.push(ItemColumn::Amount(field));
                others.remove(field);
            }
        }
        columns.extend([
            ItemColumn::Container,
            ItemColumn::Equipped,
            ItemColumn::Dropped,
            ItemColumn::Tags,
            ItemColumn::Notes,
            ItemColumn::Like,
            ItemColumn::Lit,
            ItemColumn::SecondsLeft,
        ]);
        for field in others {
            if is_own_title(rules, field) {
                columns.push(ItemColumn::Field(field));
            } else {
                columns.push(ItemColumn::Stored(field));
            }
        }
        if items.iter().any(|item| !repeats(rules, item).is_empty()) {
            columns.push(ItemColumn::OwnFigures);
        }
        if items.iter().any(|item| !item.secret.is_empty()) {
            columns.extend(SecretPart::ALL.map(ItemColumn::Secret));
        }
        Self { rules, columns }
    }

    pub fn titles(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.title()).collect()
    }

    /// `container` is what the item's container is called, if it is in one.
    pub fn row(&self, carrier: &Carrier, item: &Item, container: Option<&str>) -> Vec<String> {
        let mut row = Vec::new();
        for &column in &self.columns {
            row.push(match column {
                ItemColumn::Carrier => cells::text(&carrier.name),
                ItemColumn::Item => cells::text(&item.name),
                ItemColumn::Quantity => item.count.to_string(),
                ItemColumn::Amount(field) => self.amount(item, field),
                ItemColumn::Container => cells::text(container.unwrap_or_default()),
                // Without the `no`, import would equip it or put it away.
                ItemColumn::Equipped if container.is_none() => yes_or_no(item.equipped),
                ItemColumn::Equipped => yes_or_empty(item.equipped),
                ItemColumn::Dropped => yes_or_empty(item.dropped),
                ItemColumn::Tags => cells::text(&item.tags.join(", ")),
                ItemColumn::Notes => cells::text(&item.note),
                ItemColumn::Like => cells::text(self.likeness(item)),
                ItemColumn::Lit => yes_or_empty(item.lit),
                ItemColumn::SecondsLeft => match item.seconds_left {
                    Some(left) => left.to_string(),
                    None => String::new(),
                },
                ItemColumn::Field(field) => match item.figures.get(field) {
                    Some(figure) => self.figure(field, figure),
                    None => String::new(),
                },
                ItemColumn::Stored(name) => match item.figures.get(name) {
                    Some(figure) => records::write_stored_figure(figure),
                    None => String::new(),
                },
                ItemColumn::OwnFigures => repeats(self.rules, item).join(", "),
                ItemColumn::Secret(part) => cells::text(item.secret.part(part)),
            });
        }
        row
    }

    /// The `like` cell. It is empty only for a catalogue name, so no name is read as a typed list.
    fn likeness<'i>(&self, item: &'i Item) -> &'i str {
        match &item.like {
            Some(like) => like,
            None if item.custom => CUSTOM,
            None if self.rules.catalogue.get(&item.name).is_none() => &item.name,
            None => "",
        }
    }

    fn amount(&self, item: &Item, field: &str) -> String {
        let set = &self.rules.set;
        if let Some(own) = item.figures.get(field) {
            return self.figure(field, own);
        }
        // A catalogue serves several games, and has figures that this one never reads.
        if set.used_fields().all(|used| used.name != field) {
            return String::new();
        }
        match usual_amount(self.rules, item, field) {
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
            Figure::Flag(flag) => yes_or_no(*flag),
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

impl ItemColumn<'_> {
    fn title(self) -> String {
        let title = match self {
            Self::Carrier => "carrier",
            Self::Item => "item",
            Self::Quantity => "quantity",
            Self::Amount(field) | Self::Field(field) => field,
            Self::Container => "container",
            Self::Equipped => "equipped",
            Self::Dropped => "dropped",
            Self::Tags => "tags",
            Self::Notes => "notes",
            Self::Like => "like",
            Self::Lit => "lit",
            Self::SecondsLeft => "seconds_left",
            Self::Stored(name) => &format!("{STORED}{name}"),
            Self::OwnFigures => "own_figures",
            Self::Secret(part) => part.key(),
        };
        cells::text(title)
    }
}

/// The fields in which an item's own figure only repeats the catalogue's.
fn repeats<'a>(rules: &'a Rules, item: &Item) -> Vec<&'a str> {
    let mut fields = amount_fields(rules);
    fields.retain(|field| repeats_usual(rules, item, field));
    fields
}

fn yes_or_no(flag: bool) -> String {
    String::from(if flag { "yes" } else { "no" })
}

fn yes_or_empty(flag: bool) -> String {
    String::from(if flag { "yes" } else { "" })
}
