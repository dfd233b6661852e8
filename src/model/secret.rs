//! What the players do not know yet.
//!
//! This is the one place that decides what is hidden. A secret is no figure, tag or note, so no
//! rule, total, plan or search meets it. It can be read only by handing [`Sealed::open`] a
//! [`Viewer`], and whatever is shown takes that from its state. A test lists the few files that
//! may name [`Viewer::Gm`] themselves.

use std::fmt;

/// Who is looking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Viewer {
    #[default]
    Players,
    Gm,
}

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

    pub fn of_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|part| part.key() == key)
    }
}

/// An item's secret, if it has one. It travels with the item, and cannot be printed.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Sealed(Option<Box<[String; 3]>>);

impl Sealed {
    /// The parts that are set. The players get none.
    pub fn open(&self, viewer: Viewer) -> Vec<(SecretPart, &str)> {
        let Some(texts) = self.0.as_deref().filter(|_| viewer == Viewer::Gm) else {
            return Vec::new();
        };
        let parts = SecretPart::ALL.into_iter().zip(texts);
        parts
            .filter(|(_, text)| !text.is_empty())
            .map(|(part, text)| (part, text.as_str()))
            .collect()
    }

    /// Empty if it is not set, and for the players.
    pub fn part(&self, viewer: Viewer, wanted: SecretPart) -> &str {
        let mut parts = self.open(viewer).into_iter();
        let found = parts.find(|(part, _)| *part == wanted);
        found.map_or("", |(_, text)| text)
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
        let text = match self.part(Viewer::Gm, SecretPart::Text) {
            "" => remark.to_string(),
            text => format!("{text} · {remark}"),
        };
        self.set(SecretPart::Text, text);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

impl fmt::Debug for Sealed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Sealed")
    }
}
