//! A table's rows as items.

use super::catalogue::{amount_fields, forget_if_usual, usual};
use super::columns::{Column, Meaning};
use super::grid::{Grid, Row};
use super::numbers::Decimals;
use super::{pairs, records};
use crate::model::{CatalogueEntry, Figure, Item, Num};
use crate::notation;
use crate::refusal::Refusal;
use crate::rules::{InputType, Rules, names};
use crate::text::{join, plain_words, same_name};
use crate::words::list::{self, List, item_named};
use crate::words::{Setting, set_item_key};

/// In the `like` column: no catalogue entry applies.
pub const CUSTOM: &str = "none";
const DASHES: [&str; 5] = ["-", "–", "—", "--", "−"];
const UNKNOWN: [&str; 7] = ["", "?", "n/a", "na", "null", "unknown", "varies"];
const TOTALS: [&str; 6] = ["total", "totals", "subtotal", "sum", "grand", "overall"];
/// Under a totals row, a name made of these is the sheet's own working.
const WORKING: &str = "carry carrying capacity limit max maximum remaining encumbrance encumbered load weight base speed movement rate";
#[rustfmt::skip]
const ON_THE_BODY: [&str; 19] = [
    "worn", "equipped", "wielded", "held", "in hand", "hand", "hands", "left hand", "right hand", "main hand", "off hand",
    "body", "torso", "back", "head", "neck", "waist", "feet", "finger",
];
const IN_NOTHING: [&str; 4] = ["none", "carried", "loose", "on person"];

#[derive(Default)]
pub struct Line {
    pub row: usize,
    pub carrier: String,
    pub kind: String,
    pub stats: String,
    /// `None` on a row that only describes its carrier.
    pub item: Option<Item>,
    /// What its name says is in it.
    pub inside: Vec<Item>,
    pub container: String,
    /// Whether it is equipped, or dropped, is given.
    pub says_where: bool,
}

pub fn is_blank(cell: &str) -> bool {
    UNKNOWN
        .iter()
        .chain(&DASHES)
        .any(|blank| same_name(blank, cell))
}

/// `Total`, `Total weight:`, `Grand total`.
fn is_total(rules: &Rules, cell: &str) -> bool {
    let lower = cell.to_lowercase();
    let mut words = plain_words(&lower);
    let sums_up = |word: &str| {
        TOTALS.contains(&word)
            || ["carried", "load", "cost", "items", "encumbrance"].contains(&word)
            || rules.set.field(word).is_some()
            || rules.set.weight_unit(word).is_some()
    };
    words.next().is_some_and(|word| TOTALS.contains(&word)) && words.all(sums_up)
}

pub fn lines(rules: &Rules, grid: &Grid) -> Result<Vec<Line>, Refusal> {
    let decimals = Decimals::of(grid);
    let mut lines = Vec::new();
    let totals = grid
        .rows
        .iter()
        .rposition(|row| row.cells.iter().any(|cell| is_total(rules, cell)));
    for (index, row) in grid.rows.iter().enumerate() {
        let reader = Reader {
            rules,
            grid,
            row,
            decimals,
        };
        if reader.is_gear(
            index + 1 == grid.rows.len(),
            totals.is_some_and(|totals| index > totals),
        )? {
            lines.extend(reader.lines()?);
        }
    }
    Ok(lines)
}

/// Whether a field holds words, in which `-` or `1,5` is neither a blank nor a number.
pub fn takes_words(rules: &Rules, field: &str) -> bool {
    rules
        .set
        .field(field)
        .is_some_and(|input| matches!(input.sort, InputType::Text | InputType::Choice(_)))
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
    row: &'a Row,
    decimals: Decimals,
}

impl<'a> Reader<'a> {
    fn cell(self, meaning: Meaning) -> &'a str {
        self.grid.cell(self.row, &meaning)
    }

    fn cells(self) -> impl Iterator<Item = (&'a Column, &'a str)> {
        self.grid
            .columns
            .iter()
            .zip(self.row.cells.iter().map(String::as_str))
    }

    fn fault(self, meaning: Meaning, cause: impl ToString) -> Refusal {
        self.grid
            .fault(self.row.number, meaning, &cause.to_string())
    }

    /// packmule's own export has nothing but gear in it, whatever the gear and its carrier are called.
    fn is_exported_row(self) -> bool {
        let carrier = self.cell(Meaning::Carrier);
        if !self.grid.is_export() || carrier.is_empty() {
            return false;
        }
        let is_header =
            same_name(self.cell(Meaning::Like), "like") && same_name(carrier, "carrier");
        let describes_nothing =
            self.cell(Meaning::Item).is_empty() && self.cell(Meaning::Kind).is_empty();
        let is_added_total = describes_nothing && is_total(self.rules, carrier);
        !is_header && !is_added_total
    }

    /// A name on one line. An export's names are right as they are, no-break spaces and all.
    fn name(self, meaning: Meaning) -> String {
        let cell = self.cell(meaning);
        if self.grid.is_export() {
            cell.to_string()
        } else {
            join(cell.split_whitespace(), " ")
        }
    }

    /// Not a totals row, a heading, the header again, or a template's empty row.
    fn is_gear(self, is_last: bool, is_under_totals: bool) -> Result<bool, Refusal> {
        let name = self.cell(Meaning::Item);
        if self.is_exported_row() {
            return Ok(true);
        }
        let filled = || {
            self.cells()
                .filter(|(column, cell)| column.meaning != Meaning::Ignored && !is_blank(cell))
        };
        let is_rule = self
            .row
            .cells
            .iter()
            .all(|cell| cell.chars().all(|c| "-=:".contains(c)));
        let is_header = filled().all(|(column, cell)| same_name(&column.title, cell));
        let is_heading = filled().count() == 1
            && (list::is_heading(name.trim_end_matches(':')) || name.starts_with("# "));
        let is_working = is_under_totals
            && name.starts_with(char::is_alphabetic)
            && name.trim_end_matches(':').split_whitespace().all(|word| {
                WORKING.split(' ').any(|known| same_name(known, word)) || word.starts_with('(')
            });
        if is_rule || is_header || is_heading || is_working || is_total(self.rules, name) {
            return Ok(false);
        }
        let is_amount = |(column, cell): &(&Column, &str)| {
            matches!(column.meaning, Meaning::Quantity | Meaning::Figure(_))
                && notation::split_number(cell).is_none_or(|(number, _)| !number.is_zero())
        };
        if is_blank(name)
            && !is_last
            && filled().any(|cell| is_amount(&cell))
            && !self.row.cells.iter().any(|cell| is_total(self.rules, cell))
        {
            return Err(self.fault(
                Meaning::Item,
                "this row has figures and no item. Name it, or delete the row.",
            ));
        }
        Ok(!is_blank(name))
    }

    fn flag(self, meaning: Meaning) -> Result<Option<bool>, Refusal> {
        let cell = self.cell(meaning.clone());
        let is_said = ON_THE_BODY
            .iter()
            .chain(&["dropped", "lit"])
            .any(|word| same_name(word, cell));
        let unclear = || self.fault(meaning, format!("`{cell}` is neither yes nor no."));
        (!is_blank(cell))
            .then(|| {
                notation::yes_or_no(cell)
                    .or(is_said.then_some(true))
                    .ok_or_else(unclear)
            })
            .transpose()
    }

    fn lines(self) -> Result<Vec<Line>, Refusal> {
        let text = |meaning| {
            Some(self.cell(meaning))
                .filter(|cell| !is_blank(cell))
                .unwrap_or_default()
                .to_string()
        };
        let (carrier, place) = (self.name(Meaning::Carrier), text(Meaning::Container));
        let is_one_of = |words: &[&str]| words.iter().any(|word| same_name(word, &place));
        let is_container =
            !(is_one_of(&ON_THE_BODY) || is_one_of(&IN_NOTHING) || same_name(&place, &carrier))
                || self.grid.has(&Meaning::Kind);
        let is_left = |(column, cell): (&Column, &str)| {
            notation::key(column.title.trim_end_matches('?')) == "carried"
                && notation::yes_or_no(cell) == Some(false)
        };
        let (equipped, dropped) = (
            self.flag(Meaning::Equipped)?.or((!is_container)
                .then(|| is_one_of(&ON_THE_BODY))
                .filter(|_| !place.is_empty())),
            self.flag(Meaning::Dropped)?
                .or(self.cells().any(is_left).then_some(true)),
        );
        let line = || Line {
            row: self.row.number,
            carrier: carrier.clone(),
            kind: text(Meaning::Kind),
            stats: text(Meaning::Stats),
            container: if is_container {
                place.clone()
            } else {
                String::new()
            },
            says_where: equipped.is_some() || dropped == Some(true),
            ..Line::default()
        };
        if self.cell(Meaning::Item).is_empty() {
            return Ok(vec![line()]);
        }
        let mut lines = Vec::new();
        for (mut item, inside) in self.items()? {
            (item.equipped, item.dropped, item.lit) = (
                equipped == Some(true),
                dropped == Some(true),
                self.flag(Meaning::Lit)? == Some(true),
            );
            let left = Some(text(Meaning::SecondsLeft)).filter(|left| !left.is_empty());
            item.seconds_left = left
                .map(|left| {
                    left.parse().map_err(|_| {
                        self.fault(
                            Meaning::SecondsLeft,
                            format!("`{left}` is not a whole number."),
                        )
                    })
                })
                .transpose()?;
            item.note = self.note();
            lines.push(Line {
                item: Some(item),
                inside,
                ..line()
            });
        }
        Ok(lines)
    }

    fn tags(self) -> Vec<String> {
        let cell = self.cell(Meaning::Tags);
        let mut tags = Vec::new();
        if is_blank(cell) {
            return tags;
        }
        for tag in cell
            .split([',', ';'])
            .map(str::trim)
            .filter(|tag| !tag.is_empty())
        {
            let key = notation::key(tag);
            let known = self
                .rules
                .set
                .tags()
                .find(|known| notation::key(known) == key);
            tags.push(known.unwrap_or(tag).to_string());
        }
        tags
    }

    fn note(self) -> String {
        let others = self
            .cells()
            .filter(|(column, cell)| column.meaning == Meaning::Other && !is_blank(cell));
        let others = others.map(|(column, cell)| {
            if column.title.is_empty() {
                cell.to_string()
            } else {
                format!("{}: {cell}", column.title)
            }
        });
        join(
            [self.cell(Meaning::Notes).to_string()]
                .into_iter()
                .filter(|note| !note.is_empty())
                .chain(others),
            " · ",
        )
    }

    /// Each figure as it would be typed, and its column. One for a piece wins over a total.
    fn figures(self) -> Result<Vec<(&'a Column, Setting)>, Refusal> {
        let mut figures: Vec<(&Column, Setting)> = Vec::new();
        let mut cells: Vec<_> = self.cells().collect();
        cells.sort_by_key(|(column, _)| column.is_total);
        for (column, cell) in cells {
            let Meaning::Figure(field) = &column.meaning else {
                continue;
            };
            if self.grid.is_export() && takes_words(self.rules, field) && !cell.is_empty() {
                figures.push((column, Setting::new(field, cell)));
                continue;
            }
            let is_nothing = DASHES.contains(&cell)
                || ["negligible", "free", "none", "nil"]
                    .iter()
                    .any(|word| same_name(word, cell));
            let is_size = [names::WEIGHT, "bulk", "slots"].contains(&field.as_str());
            let value = match self
                .decimals
                .plain(cell, false)
                .map_err(|cause| self.grid.fault_in(self.row.number, column, &cause))?
            {
                _ if is_nothing && (is_size || same_name(cell, "free")) => "0".to_string(),
                _ if is_nothing || is_blank(cell) => continue,
                bare if bare.parse::<Num>().is_ok() => format!("{bare} {}", column.unit),
                value => value
                    .trim_end_matches(" each")
                    .trim_end_matches(" ea")
                    .to_string(),
            };
            if figures.iter().all(|(_, known)| known.key != *field) {
                figures.push((column, Setting::new(field, value.trim())));
            }
        }
        Ok(figures)
    }

    /// Usually one; a kit, or two things in one cell, makes more.
    fn items(self) -> Result<Vec<(Item, Vec<Item>)>, Refusal> {
        let (rules, figures) = (self.rules, self.figures()?);
        let mut name = self.name(Meaning::Item);
        let cell = self
            .decimals
            .plain(self.cell(Meaning::Quantity), true)
            .map_err(|cause| self.fault(Meaning::Quantity, cause))?;
        let mut counted = Item::new("", 1);
        let quantity = match set_item_key(
            rules,
            &mut counted,
            &Setting::new("count", cell.trim_matches(['x', 'X', '×', ' '])),
        ) {
            Ok(()) => Some(counted.count),
            Err(_) if is_blank(&cell) => None,
            // "7 days" and "50 ft" are quantities of what comes by the day or the foot.
            Err(_)
                if cell.starts_with(char::is_numeric)
                    && List::one(rules, &format!("{cell} {name}"))
                        .is_ok_and(|list| list.items().all(|item| item.link().is_some())) =>
            {
                name = format!("{cell} {name}");
                None
            }
            Err(_) => {
                return Err(self.fault(
                    Meaning::Quantity,
                    format!("`{cell}` is not a count. Give a whole number, 0 or more."),
                ));
            }
        };
        let has_weight = figures
            .iter()
            .any(|(_, figure)| figure.key == names::WEIGHT);
        let is_as_listed = !has_weight && !self.grid.has(&Meaning::Like);
        let mut named = self
            .named(&name, has_weight, quantity.is_some())
            .map_err(|refusal| self.fault(Meaning::Item, refusal))?;
        let is_alone = named.len() == 1;
        for (item, _) in &mut named {
            // `Biscuits` alone may mean a week's worth, but beside a quantity it only names the thing.
            let is_counted_apart = is_alone && quantity.is_some();
            let as_counted = list::identify(rules, &name, true).filter(|_| is_counted_apart);
            let in_name = match as_counted {
                Some((known, pieces)) if known.entry.sold_by.is_some() => {
                    pieces.saturating_mul(list::pieces_in(known, &name, false))
                }
                _ => item.count,
            };
            item.count = in_name.saturating_mul(quantity.unwrap_or(1));

            if let Some(known) = item
                .link()
                .and_then(|link| rules.catalogue.get(link))
                .filter(|_| is_as_listed)
            {
                item.count = list::in_lots(known, &name, item.count);
            }
            // Tags come first, because they can decide whether the catalogue's price applies.
            item.tags.extend(self.tags());
            self.set_stored_figures(item)?;
            let own = if is_alone { &figures[..] } else { &[] };
            self.set_figures(item, own, in_name, quantity.is_some())?;
        }
        Ok(named)
    }

    fn named(
        self,
        name: &str,
        has_weight: bool,
        has_quantity: bool,
    ) -> Result<Vec<(Item, Vec<Item>)>, Refusal> {
        let (rules, like) = (self.rules, self.cell(Meaning::Like));
        let as_typed = || item_named(rules, name, None, 1);
        if self.grid.has(&Meaning::Like)
            && (!like.is_empty() || rules.catalogue.get(name).is_some())
        {
            let like = Some(like.to_string())
                .filter(|like| !like.is_empty() && like != CUSTOM && like != name);
            return Ok(vec![(
                Item {
                    custom: self.cell(Meaning::Like) == CUSTOM,
                    like,
                    ..Item::new(as_typed()?.name, 1)
                },
                Vec::new(),
            )]);
        }

        let arrivals = List::one(rules, name)?.arrivals();
        let is_known = |item: &Item| item.link().is_some();
        Ok(match &arrivals[..] {
            // As in a typed list, a row with a weight of its own keeps its name, though an alias still tells what it is.
            [one]
                if has_weight
                    && one.inside.is_empty()
                    && is_known(&one.item)
                    && one.item.count == 1
                    && rules.catalogue.lookup(name, false).is_none()
                    && rules.set.coinage.position(&one.item.name).is_none() =>
            {
                vec![(
                    Item {
                        name: as_typed()?.name,
                        like: one.item.link().map(str::to_string),
                        ..one.item.clone()
                    },
                    Vec::new(),
                )]
            }
            [one]
                if (is_known(&one.item) && (one.inside.is_empty() || !has_weight))
                    || (!is_known(&one.item) && !has_quantity) =>
            {
                vec![(one.item.clone(), one.inside.clone())]
            }
            [_, _, ..] if !has_weight => arrivals
                .into_iter()
                .map(|arrival| (arrival.item, arrival.inside))
                .collect(),
            _ => vec![(
                Item {
                    custom: true,
                    like: None,
                    ..as_typed()?
                },
                Vec::new(),
            )],
        })
    }

    /// `in_name` is a count that came with the name, as in `Nails (20)`. Such a row's figures may
    /// be for one or for the twenty; the reading nearer to the catalogue's is taken.
    fn set_figures(
        self,
        item: &mut Item,
        figures: &[(&Column, Setting)],
        in_name: u64,
        has_quantity: bool,
    ) -> Result<(), Refusal> {
        let rules = self.rules;
        let mut is_for_lot = None;
        for (column, figure) in figures {
            let fault = |cause: &dyn ToString| {
                self.grid
                    .fault_in(self.row.number, column, &cause.to_string())
            };
            let Some(field) = rules.set.field(&figure.key) else {
                continue;
            };
            let own = field
                .parse(&figure.value, &rules.set)
                .map_err(|cause| fault(&cause))?;
            let number = field
                .read(&own, &rules.set)
                .ok()
                .and_then(|value| value.number().ok()?);
            item.figures.insert(figure.key.clone(), own);
            let Some(number) =
                number.filter(|_| amount_fields(rules).contains(&figure.key.as_str()))
            else {
                continue;
            };
            let nearer_the_lot = usual(rules, item, &figure.key)
                .filter(|usual| !usual.is_zero() && !column.is_total)
                .map(|usual| number.approx() / usual.approx() > (in_name as f64).sqrt());
            is_for_lot = is_for_lot.or(nearer_the_lot);
            let pieces = if column.is_total {
                item.count
            } else if is_for_lot.unwrap_or(has_quantity) {
                in_name
            } else {
                1
            };
            if pieces > 1 {
                let each = number.over(pieces.into()).map_err(|error| fault(&error))?;
                let in_coin = || {
                    Figure::Text(format!(
                        "{} {}",
                        each.exact(),
                        rules.set.coinage.main().name
                    ))
                };
                item.figures.insert(
                    figure.key.clone(),
                    if figure.key == names::VALUE {
                        in_coin()
                    } else {
                        Figure::number(each)
                    },
                );
            }
            if !plain_words(self.cell(Meaning::OwnFigures)).any(|own| own == figure.key) {
                forget_if_usual(rules, item, &figure.key);
            }
        }
        Ok(())
    }

    fn set_stored_figures(self, item: &mut Item) -> Result<(), Refusal> {
        for (column, cell) in self.cells() {
            if let Meaning::Stored(name) = &column.meaning
                && !cell.is_empty()
            {
                let figure =
                    serde_json::from_str(cell).map_or_else(|_| pairs::typed(cell), Figure::Text);
                item.figures.insert(name.clone(), figure);
                let as_entry = CatalogueEntry {
                    name: item.name.clone(),
                    figures: item.figures.clone(),
                    ..CatalogueEntry::default()
                };
                records::check_storable(&as_entry)
                    .map_err(|cause| self.fault(column.meaning.clone(), cause))?;
            }
        }
        Ok(())
    }
}
