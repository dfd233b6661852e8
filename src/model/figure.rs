//! A stat or an item's figure as it is stored. What it means is up to the rule set, so a figure
//! that the present rules do not use is kept as it is.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};

use super::Num;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    Number(Num),
    Flag(bool),
    Text(String),
}

pub type Figures = BTreeMap<String, Figure>;

impl Figure {
    /// A number is stored as one only if a file can hold it exactly; a third is the text `1/3`.
    pub fn number(number: Num) -> Self {
        if !number.is_short_decimal() {
            let text = number.exact();
            if text.contains('/') {
                return Self::Text(text);
            }
        }
        Self::Number(number)
    }
}

/// Writes the figure as a user would type it.
impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(&number.exact()),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

struct FigureVisitor;

fn too_large<E: de::Error>() -> E {
    E::custom("this number is too large")
}

impl Visitor<'_> for FigureVisitor {
    type Value = Figure;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true, false, or text in double quotes")
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Figure, E> {
        Ok(Figure::Flag(flag))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Figure, E> {
        Ok(Figure::Number(Num::whole(number)))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Figure, E> {
        self.visit_i64(i64::try_from(number).map_err(|_| too_large())?)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Figure, E> {
        Num::from_decimal(number)
            .map(Figure::number)
            .ok_or_else(too_large)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Figure, E> {
        Ok(Figure::Text(text.to_string()))
    }
}

impl<'de> Deserialize<'de> for Figure {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FigureVisitor)
    }
}

impl<'de> Deserialize<'de> for Num {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Figure::deserialize(deserializer)? {
            Figure::Number(number) => Ok(number),
            other => other
                .to_string()
                .parse()
                .map_err(|()| de::Error::custom("this is not a number")),
        }
    }
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(serializer),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Text(text) => serializer.serialize_str(text),
        }
    }
}

/// A number is written as text only where a number would not be read back exactly.
impl Serialize for Num {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_whole() {
            Some(whole) => serializer.serialize_i64(whole),
            None if Self::from_decimal(self.approx()) == Some(*self) => {
                serializer.serialize_f64(self.approx())
            }
            None => serializer.serialize_str(&self.exact()),
        }
    }
}
