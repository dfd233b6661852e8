//! `check`: everything that is wrong or unused in a party's files.

use super::Campaign;
use crate::format::{CATALOGUE_FILE, Outline, PARTY_FILE, RULES_FILE};
use crate::model::{Figures, Party, Problem, Settings};
use crate::rules::Tense;
use crate::rules::{HOUSE_ID, Rules, State};
use crate::text::{listed, suggest};

#[derive(Debug, Default)]
pub struct Findings {
    pub files: usize,
    pub errors: Vec<Problem>,
    /// Kept, and harmless.
    pub notes: Vec<Problem>,
}

/// One file, for pointing into.
struct Page<'a> {
    file: &'a str,
    text: String,
    outline: Outline,
}

impl Page<'_> {
    fn at_record(&self, record: usize, message: String) -> Problem {
        Problem::new(self.file, message).at(&self.text, self.outline.offset(record))
    }

    fn at_word(&self, word: &str, message: String) -> Problem {
        let problem = Problem::new(self.file, message);
        self.text
            .rfind(word)
            .map_or(problem.clone(), |at| problem.at(&self.text, at))
    }
}

impl Campaign {
    pub fn check(&self) -> Findings {
        let unread = self
            .contents
            .unread()
            .into_iter()
            .map(|unread| unread.problem);
        let errors = self
            .broken
            .iter()
            .cloned()
            .chain(unread)
            .chain(self.contents.strays())
            .collect();
        let mut findings = Findings {
            files: self.contents.files.len(),
            errors,
            notes: Vec::new(),
        };
        if let Ok(state) = self.sound_state() {
            findings.settings(state);
            if let Some(page) = self.page(&self.contents.named(CATALOGUE_FILE)) {
                findings.catalogue(state, &page);
            }
            for (index, carrier) in state.party.carriers.iter().enumerate() {
                if let Some(page) = self
                    .contents
                    .file_of(carrier)
                    .and_then(|file| self.page(file))
                {
                    findings.carrier(state, index, &page);
                }
            }
        }
        findings
    }

    fn page<'a>(&self, file: &'a str) -> Option<Page<'a>> {
        self.contents.text(file).map(|text| Page {
            file,
            outline: Outline::of(&text),
            text,
        })
    }
}

impl Findings {
    fn settings(&mut self, state: &State) {
        let (party, set) = (&state.party, &state.rules.set);
        let unused: Vec<&String> = party
            .settings
            .options
            .keys()
            .filter(|option| !set.options.contains_key(*option))
            .collect();
        if !unused.is_empty() {
            self.notes.push(Problem::new(
                PARTY_FILE,
                format!(
                    "kept, but not options of {}: {}.",
                    set.name,
                    listed(unused, "and")
                ),
            ));
        }
        self.notes.extend(state.rules.overruled_house_rules());
        if party.house_rules.is_some() && party.settings.house_rules_aside {
            self.notes.push(Problem::new(
                RULES_FILE,
                format!(
                    "set aside while the party plays {}. `rules {HOUSE_ID}` brings it back.",
                    set.name
                ),
            ));
            let in_force = Party {
                settings: Settings {
                    house_rules_aside: false,
                    ..party.settings.clone()
                },
                ..party.clone()
            };
            self.errors.extend(Rules::of(&in_force, None).err());
        }
    }

    fn gear(
        &mut self,
        rules: &Rules,
        page: &Page<'_>,
        record: usize,
        figures: &Figures,
        tags: &[String],
    ) {
        let set = &rules.set;
        for (name, figure) in figures {
            match set.field(name) {
                Some(field) => self.errors.extend(
                    field
                        .read(figure, set)
                        .err()
                        .map(|cause| page.at_record(record, cause)),
                ),
                None => self.notes.push(page.at_record(
                    record,
                    format!(
                        "the figure `{name}` is kept, but {} does not use it.",
                        set.name
                    ),
                )),
            }
        }
        for tag in tags
            .iter()
            .filter(|tag| !set.tags().any(|known| known.eq_ignore_ascii_case(tag)))
        {
            self.notes.push(page.at_record(
                record,
                format!("the tag `{tag}` is kept, but {} does not use it.", set.name),
            ));
        }
    }

    fn catalogue(&mut self, state: &State, page: &Page<'_>) {
        let rules = &state.rules;
        for (index, entry) in state.party.gear.items.iter().enumerate() {
            self.gear(rules, page, index + 1, &entry.figures, &entry.tags);
            if let Some(like) = entry
                .like
                .as_ref()
                .filter(|like| rules.catalogue.get(like).is_none())
            {
                let near = rules
                    .catalogue
                    .near(like)
                    .first()
                    .map(|near| format!(" Did you mean `{near}`?"))
                    .unwrap_or_default();
                self.errors.push(page.at_record(
                    index + 1,
                    format!("the catalogue has no `{like}` for this to be like.{near}"),
                ));
            }
            let kit = entry
                .kit
                .as_ref()
                .map(|_| crate::words::list::List::parse(rules, &entry.name, &[]));
            self.errors.extend(
                kit.and_then(Result::err)
                    .map(|refusal| page.at_record(index + 1, refusal.to_string())),
            );
        }
    }

    fn carrier(&mut self, state: &State, index: usize, page: &Page<'_>) {
        let (load, sheet, set) = (state.load(index), &state.sheets[index], &state.rules.set);
        let (carrier, errors_before) = (load.carrier, self.errors.len());
        for (name, figure) in &carrier.stats {
            let quoted = format!("\"{name}\"");
            match set
                .stats()
                .find(|stat| stat.name == *name && load.role().is_none_or(|role| stat.is_for(role)))
            {
                Some(stat) => self.errors.extend(
                    stat.read(figure, set)
                        .err()
                        .map(|cause| page.at_word(&quoted, cause)),
                ),
                None => self.notes.push(page.at_word(
                    &quoted,
                    format!(
                        "the stat `{name}` is kept, but {} does not use it for a {}.",
                        set.name, carrier.kind
                    ),
                )),
            }
        }
        for (record, row) in load.rows.iter().enumerate() {
            self.gear(
                &state.rules,
                page,
                record + 1,
                &row.item.figures,
                &row.item.tags,
            );
            if let Some(link) = row
                .item
                .link()
                .filter(|_| row.known.is_none() && load.is_unweighed(record) == Ok(true))
            {
                let near = state
                    .rules
                    .catalogue
                    .lookup(link, true)
                    .map(|known| known.name())
                    .or(state.rules.catalogue.near(link).first().copied());
                let near = near
                    .map(|near| format!(" Did you mean `{near}`?"))
                    .unwrap_or_default();
                self.notes.push(page.at_record(
                    record + 1,
                    format!("the catalogue has no `{link}`, so it is unweighed.{near}"),
                ));
            }
        }
        let fault = sheet
            .fault
            .as_ref()
            .or(state.listing(index).fault.as_ref())
            .cloned();
        let fault = fault.or_else(|| load.all_values().find_map(|(_, value)| value.err()));
        if let Some(fault) = fault.filter(|_| self.errors.len() == errors_before) {
            let mut problem = fault
                .problem()
                .cloned()
                .unwrap_or_else(|| Problem::new(page.file, fault.to_string()));
            problem.message = format!("on {}'s sheet, {}", carrier.name, problem.message);
            self.errors.push(problem);
        }
        if load.kind.is_none() {
            let way_out = suggest(&carrier.kind, set.kinds.keys().map(String::as_str));
            self.notes.push(page.at_word(
                "kind:",
                format!(
                    "{} has no kind `{}`, so there is no speed. {way_out}",
                    set.name, carrier.kind
                ),
            ));
        }
        if let Some(note) = state.lost_mount_note(index) {
            self.errors.push(page.at_word("riding:", note));
        }
        self.notes.extend(
            sheet.breaches.iter().map(|breach| {
                Problem::new(page.file, breach.sentence(&carrier.name, Tense::Present))
            }),
        );
    }
}
