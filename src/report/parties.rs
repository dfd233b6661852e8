//! The list of the user's parties.

use crate::campaign::KnownParty;
use crate::text::columns;

pub fn parties(parties: &[KnownParty]) -> Vec<String> {
    if parties.is_empty() {
        return vec!["There are no parties yet. `packmule` or `packmule init` makes one.".into()];
    }
    let cells = |party: &KnownParty| {
        let folder = party.folder.path().display().to_string();
        vec![party.name.clone(), party.rules.clone(), folder]
    };
    columns(&parties.iter().map(cells).collect::<Vec<_>>(), "<<<")
}
