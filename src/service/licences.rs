//! The notices and licences. They are built in because an installed binary has no files beside it,
//! and the games' licences must go with every copy.

use super::answer::Answer;

macro_rules! files {
    ($($file:literal),*) => { [$(($file, include_str!(concat!("../../", $file)))),*] };
}

const FILES: [(&str, &str); 6] = files!(
    "NOTICE.md",
    "LICENSE",
    "licences/OGL.md",
    "licences/OGL-bx.txt",
    "licences/ORC.txt",
    "licences/5e-database.txt"
);

/// Prints each licence under the name by which the others refer to it. This needs no party.
pub fn licences() -> Answer {
    let parts = FILES.map(|(file, text)| format!("==> {file} <==\n\n{}\n", text.trim_end()));
    Answer::from_text(&parts.join("\n"))
}
