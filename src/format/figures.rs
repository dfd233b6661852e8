//! The figures of an item or a catalogue entry, as a file has them.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::{Error, MapAccess};

use super::duplicate_keys::{given_twice, unique_keys};
use super::writer::Fields;
use crate::limits;
use crate::model::{Figure, Figures, Num};

/// The figures that stand directly in a record, in the order in which they are written. Any other
/// goes under `extra`.
pub static PLAIN_FIGURES: LazyLock<Vec<&'static str>> = LazyLock::new(|| {
    include_str!("../../assets/plain-figures.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .collect()
});

pub const EXTRA: &str = "extra";

#[derive(Deserialize)]
#[serde(transparent)]
struct ExtraFigures(#[serde(deserialize_with = "unique_keys")] IndexMap<String, Figure>);

/// Reads the value of `field`, which is `extra` or a plain figure.
pub fn read_figures<'de, A: MapAccess<'de>>(
    figures: &mut Figures,
    field: &str,
    map: &mut A,
) -> Result<(), A::Error> {
    if field != EXTRA {
        return insert(figures, field.to_string(), map.next_value()?);
    }
    let ExtraFigures(extra) = map.next_value()?;
    for (name, figure) in extra {
        insert(figures, name, figure)?;
    }
    Ok(())
}

fn insert<E: Error>(figures: &mut Figures, name: String, figure: Figure) -> Result<(), E> {
    if let Figure::Number(number) = figure {
        if number < Num::ZERO && is_plain(&name) {
            return Err(E::custom(format!("`{name}` cannot be negative")));
        }
        let most = Num::whole(limits::FIGURE);
        if number.abs() > most {
            return Err(E::custom(format!("`{name}` can be at most {most}")));
        }
    }
    if figures.contains_key(&name) {
        return Err(given_twice(&name));
    }
    figures.insert(name, figure);
    Ok(())
}

pub fn write_figures(fields: &mut Fields, figures: &Figures) {
    for name in PLAIN_FIGURES.iter() {
        fields.optional(name, figures.get(*name));
    }
    fields.map(EXTRA, figures.iter().filter(|(name, _)| !is_plain(name)));
}

fn is_plain(name: &str) -> bool {
    PLAIN_FIGURES.contains(&name)
}
