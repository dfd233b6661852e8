//! Other people's files in, and sheets out. Reading one makes a single `Command::Import`, so an
//! import is previewed, checked and undone like any other change.
//!
//! | | Files |
//! |---|---|
//! | what a file is | `source`, `workbook`, `import` |
//! | notes and tables | `notes/`, `spreadsheet/`, `vocabulary`, `nouns`, `finding`, `leftovers`, `note_figures`, `cross_check`, `placing/` |
//! | other programs' characters | `tools/` |
//! | what came of it | `line_report`, `recipient` |
//! | exports | `markdown`, `spreadsheet/`, `html`, `printed_page`, `coverage` |

mod coverage;
mod cross_check;
mod defaults;
mod finding;
mod html;
mod import;
mod leftovers;
pub mod line_report;
mod markdown;
mod note_figures;
mod notes;
mod nouns;
mod placing;
mod recipient;
mod source;
mod spreadsheet;
mod tools;
mod vocabulary;
mod workbook;

pub use import::{Import, import};
pub use notes::has_secrets;
pub use recipient::Addressing;
pub use source::ImportFile;

use crate::refusal::Refusal;
use crate::state::State;
use coverage::Coverage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Markdown, for a wiki or a chat
    Md,
    /// CSV that imports back to the same gear and loads
    Csv,
    /// One file that prints a page for each carrier
    Html,
}

/// Exports the party, or with `only` one carrier. `is_incomplete` says that it has secrets which
/// are not in `state`.
pub fn export(
    state: &State,
    only: Option<usize>,
    format: Format,
    is_incomplete: bool,
) -> Result<String, Refusal> {
    let coverage = Coverage::new(only);
    match format {
        Format::Md => Ok(markdown::write(state, coverage)),
        Format::Csv => Ok(spreadsheet::write(state, coverage, is_incomplete)),
        Format::Html => html::write(state, coverage),
    }
}
