use super::known::LazyEntry;
use super::{BUILT_IN, Catalogue, lines};
use crate::format::{Document, PLAIN_FIGURES};
use crate::model::{GearFile, Party};
use crate::rules::{DEFAULT_RULES, Rules};

const LAYOUT: &str = "does not keep to the layout that `lines.rs` describes";

#[test]
fn each_built_in_catalogue_says_line_by_line_what_it_says_whole() {
    for &(id, text) in BUILT_IN {
        let whole = GearFile::read(id, text).unwrap();
        let scan = lines::scan(&[text]);
        assert_eq!(scan.estimated, whole.ours, "{id} {LAYOUT}");
        assert_eq!(scan.entries.len(), whole.items.len(), "{id} {LAYOUT}");
        for (line, entry) in scan.entries.into_iter().zip(whole.items) {
            let complaint = format!("{} in {id} {LAYOUT}", entry.name);
            assert_eq!(line.name, entry.name, "{complaint}");
            assert_eq!(line.aliases(), entry.aliases, "{complaint}");
            assert_eq!(line.comes_in(), entry.comes_in, "{complaint}");
            for figure in entry.figures.keys() {
                let is_plain = PLAIN_FIGURES.contains(&figure.as_str());
                assert!(
                    is_plain || lines::has_extra_figure(text, figure),
                    "{complaint}"
                );
            }
            let mut parsed = line.parse().expect(&complaint);
            // Read whole, the comments that head the file's sections become notes.
            parsed.note.clone_from(&entry.note);
            assert_eq!(parsed, entry, "{complaint}");
        }
    }
}

fn parsed_names(catalogue: &Catalogue) -> Vec<&str> {
    let mut names = Vec::new();
    for known in catalogue.entries() {
        if matches!(&known.entry, LazyEntry::BuiltIn { parsed, .. } if parsed.get().is_some()) {
            names.push(known.name());
        }
    }
    names
}

#[test]
fn only_the_entries_that_are_used_are_parsed() {
    let mut party = Party::default();
    party.settings.rules = DEFAULT_RULES.to_string();
    let rules = Rules::of(&party, None).unwrap();
    let catalogue = &rules.catalogue;
    let found = catalogue.search("s");
    assert!(found.len() > 10);
    catalogue.near("no such thing");
    assert_eq!(parsed_names(catalogue), [""; 0]);

    assert!(!found[0].entry.figures.is_empty());
    assert_eq!(parsed_names(catalogue), [found[0].name()]);
}
