//! A catalogue file: a built-in one, or the party's own additions and corrections.

use serde::{Deserialize, Serialize};

use super::Figures;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CatalogueFile {
    /// The comment that opens the file, word for word.
    pub heading: String,
    pub note: String,
    /// Figures that are packmule's own estimates in every entry of this file.
    pub ours: Vec<String>,
    pub items: Vec<CatalogueEntry>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CatalogueEntry {
    pub name: String,
    /// Another entry to take the other figures from.
    pub like: Option<String>,
    pub aliases: Vec<String>,
    /// What this game calls it, where `name` is the one that all games share.
    pub called: Option<String>,
    /// Words that count it without naming it, such as the `jar` of "4 jars of honey".
    pub comes_in: Vec<String>,
    /// How much of it one piece is, such as `50 ft` or `1 day`.
    pub per: Option<String>,
    /// How many pieces the name means when it is typed with no count, and how many one `comes_in`
    /// holds.
    pub sold_by: Option<u64>,
    /// A typed list that is added in place of the entry itself.
    pub kit: Option<String>,
    pub figures: Figures,
    pub tags: Vec<String>,
    /// Figures of this entry that are packmule's own estimates.
    pub ours: Vec<String>,
    pub note: String,
}
