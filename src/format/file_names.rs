//! What the files of a party are called.

use crate::text::{join, name_key, plain_words};

pub const PARTY_FILE: &str = "party.ron";
pub const RULES_FILE: &str = "rules.ron";
pub const CATALOGUE_FILE: &str = "catalogue.ron";

/// The stem of a carrier's file.
pub fn file_stem(name: &str) -> String {
    safe_stem(name, "carrier")
}

/// A name as it is safe on every system: small letters, digits and dashes. `noun` helps out one
/// that has none of those, or is reserved.
pub fn safe_stem(name: &str, noun: &str) -> String {
    const LONGEST: usize = 40;
    let lower: String = name_key(name).chars().take(LONGEST).collect();
    let stem = join(plain_words(&lower), "-");
    if stem.is_empty() {
        noun.to_string()
    } else if is_reserved(&stem) {
        format!("{stem}-{noun}")
    } else {
        stem
    }
}

/// Whether a stem is taken by the party's shared files, or by Windows for its devices.
fn is_reserved(stem: &str) -> bool {
    const RESERVED: [&str; 7] = ["party", "rules", "catalogue", "con", "prn", "aux", "nul"];
    let is_port = stem.chars().count() == 4
        && (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.ends_with(char::is_numeric);
    is_port || RESERVED.contains(&stem)
}
