//! What the players do not know yet about an item.
//!
//! A secret is no figure, tag or note, so no rule, total or plan meets it. It is kept from the
//! players by `campaign::view`, which leaves it out of the party that they are given.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SecretPart {
    Name,
    Value,
    Text,
}

impl SecretPart {
    pub const ALL: [Self; 3] = [Self::Name, Self::Value, Self::Text];

    /// What `set`, a file, JSON and CSV call it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Name => "true_name",
            Self::Value => "true_value",
            Self::Text => "secret",
        }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|part| part.key() == key)
    }
}

/// An item's secret, which is empty for most items. It travels with the item.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(Option<Box<[String; 3]>>);

impl Secret {
    /// The parts that are set.
    pub fn parts(&self) -> impl Iterator<Item = (SecretPart, &str)> {
        let all = SecretPart::ALL.into_iter();
        all.map(|part| (part, self.part(part)))
            .filter(|(_, text)| !text.is_empty())
    }

    /// The text is empty if the part is not set.
    pub fn part(&self, part: SecretPart) -> &str {
        self.0.as_ref().map_or("", |texts| &texts[part as usize])
    }

    /// Empty text clears the part.
    pub fn set(&mut self, part: SecretPart, text: String) {
        let texts = self.0.get_or_insert_default();
        texts[part as usize] = text;
        if texts.iter().all(String::is_empty) {
            self.0 = None;
        }
    }

    /// Adds to the end of its text.
    pub fn add_remark(&mut self, remark: &str) {
        let text = match self.part(SecretPart::Text) {
            "" => remark.to_string(),
            text => format!("{text} · {remark}"),
        };
        self.set(SecretPart::Text, text);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

/// The texts are left out, so that no message can quote them by accident.
impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret")
    }
}
