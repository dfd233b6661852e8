//! `check`: everything that is wrong or unused in a party's files.

use super::open::Campaign;
use crate::format::{CATALOGUE_FILE, Outline, PARTY_FILE, RULES_FILE};
use crate::model::{Figures, Problem, Viewer};
use crate::parse::list::List;
use crate::rules::{Fault, Group, HOUSE_ID, Load, RuleSet, Rules, Tense};
use crate::state::State;
use crate::text::{listed, suggest};

#[derive(Debug, Default)]
pub struct Findings {
    pub files: usize,
    pub errors: Vec<Problem>,
    /// Kept, and harmless.
    pub notes: Vec<Problem>,
}

/// One file, for pointing into.
struct CheckedFile<'a> {
    name: &'a str,
    text: String,
    outline: Outline,
}

impl CheckedFile<'_> {
    /// At an item or a catalogue entry, counted from 0 in the file's order.
    fn at_row(&self, row: usize, message: String) -> Problem {
        let problem = Problem::new(self.name, message).sealed();
        problem.at(&self.text, self.outline.offset(row + 1))
    }

    fn at_word(&self, word: &str, message: String) -> Problem {
        let problem = Problem::new(self.name, message).sealed();
        match self.text.rfind(word) {
            Some(at) => problem.at(&self.text, at),
            None => problem,
        }
    }
}

impl Campaign {
    /// Only the GM has the lines of a save quoted.
    pub fn check(&self, viewer: Viewer) -> Findings {
        let mut findings = self.findings();
        if viewer == Viewer::Players {
            self.keep_from_players(&mut findings);
        }
        for problem in &mut findings.errors {
            problem.show_to(viewer);
        }
        findings
    }

    /// A mistake in the file of a foe or a hidden carrier still fails the check, but is not told.
    fn keep_from_players(&self, findings: &mut Findings) {
        let carriers = self.state.party.carriers.iter();
        let foes = carriers.filter(|one| self.state.rules.set.group_of(one) == Group::Foe);
        let foes: Vec<&String> = foes.filter_map(|foe| self.contents.file_of(foe)).collect();
        let is_the_gms = |problem: &Problem| {
            self.contents.is_hidden(&problem.file) || foes.contains(&&problem.file)
        };
        let files = self.contents.files.keys();
        findings.files -= files.filter(|file| self.contents.is_hidden(file)).count();
        findings.notes.retain(|problem| !is_the_gms(problem));
        if findings
            .errors
            .extract_if(.., |problem| is_the_gms(problem))
            .count()
            > 0
        {
            let message = "there is a mistake that only `check --gm` shows.";
            findings.errors.push(Problem::new("a file", message));
        }
    }

    fn findings(&self) -> Findings {
        let mut findings = Findings {
            files: self.contents.files.len(),
            errors: self.broken.clone(),
            notes: Vec::new(),
        };
        for unread in self.contents.unread() {
            findings.errors.push(unread.problem);
        }
        findings.errors.extend(self.contents.strays());
        let Ok(state) = self.sound_state() else {
            return findings;
        };
        findings.options(state);
        findings.house_rules(state);
        if let Some(file) = self.checked_file(&self.contents.named(CATALOGUE_FILE)) {
            findings.catalogue(state, &file);
        }
        for (index, carrier) in state.party.carriers.iter().enumerate() {
            if let Some(name) = self.contents.file_of(carrier)
                && let Some(file) = self.checked_file(name)
            {
                findings.carrier(state, index, &file);
            }
        }
        findings
    }

    fn checked_file<'a>(&self, name: &'a str) -> Option<CheckedFile<'a>> {
        let text = self.contents.text(name)?;
        let outline = Outline::new(&text);
        Some(CheckedFile {
            name,
            text,
            outline,
        })
    }
}

impl Findings {
    fn options(&mut self, state: &State) {
        let set = &state.rules.set;
        let stored = state.party.settings.options.keys();
        let unused: Vec<_> = stored
            .filter(|option| !set.options.contains_key(*option))
            .collect();
        if !unused.is_empty() {
            let unused = listed(unused, "and");
            let message = format!("kept, but not options of {}: {unused}.", set.name);
            self.notes.push(Problem::new(PARTY_FILE, message));
        }
    }

    fn house_rules(&mut self, state: &State) {
        self.notes.extend(state.rules.overruled_house_rules());
        let party = &state.party;
        if party.house_rules.is_none() || !party.settings.house_rules_aside {
            return;
        }
        let message = format!(
            "set aside while the party plays {}. `rules {HOUSE_ID}` brings it back.",
            state.rules.set.name
        );
        self.notes.push(Problem::new(RULES_FILE, message));
        let mut in_force = party.clone();
        in_force.settings.house_rules_aside = false;
        if let Err(problem) = Rules::for_party(&in_force, None) {
            self.errors.push(problem);
        }
    }

    fn figures(&mut self, set: &RuleSet, file: &CheckedFile<'_>, row: usize, figures: &Figures) {
        for (name, figure) in figures {
            let Some(field) = set.field(name) else {
                let game = &set.name;
                let message = format!("the figure `{name}` is kept, but {game} does not use it.");
                self.notes.push(file.at_row(row, message));
                continue;
            };
            if let Err(cause) = field.read(figure, set) {
                self.errors.push(file.at_row(row, cause));
            }
        }
    }

    fn tags(&mut self, set: &RuleSet, file: &CheckedFile<'_>, row: usize, tags: &[String]) {
        for tag in tags {
            if !set.tags().any(|known| known.eq_ignore_ascii_case(tag)) {
                let message = format!("the tag `{tag}` is kept, but {} does not use it.", set.name);
                self.notes.push(file.at_row(row, message));
            }
        }
    }

    fn catalogue(&mut self, state: &State, file: &CheckedFile<'_>) {
        let rules = &state.rules;
        for (row, entry) in state.party.gear.items.iter().enumerate() {
            self.figures(&rules.set, file, row, &entry.figures);
            self.tags(&rules.set, file, row, &entry.tags);
            if let Some(like) = &entry.like
                && rules.catalogue.get(like).is_none()
            {
                let guess = did_you_mean(rules.catalogue.near(like).first().copied());
                let message = format!("the catalogue has no `{like}` for this to be like.{guess}");
                self.errors.push(file.at_row(row, message));
            }
            if entry.kit.is_some()
                && let Err(refusal) = List::parse(rules, &entry.name, &[])
            {
                self.errors.push(file.at_row(row, refusal.to_string()));
            }
        }
    }

    fn carrier(&mut self, state: &State, index: usize, file: &CheckedFile<'_>) {
        let set = &state.rules.set;
        let load = state.load(index);
        let carrier = load.carrier;

        let errors_before = self.errors.len();
        self.stats(set, &load, file);
        self.items(&state.rules, &load, file);
        // After a bad stat or figure, a fault on the sheet is most likely the same mistake again.
        if self.errors.len() == errors_before
            && let Some(fault) = first_fault(state, index, &load)
        {
            let mut problem = match fault.problem() {
                Some(problem) => problem.clone(),
                None => Problem::new(file.name, fault.to_string()),
            };
            problem.message = format!("on {}'s sheet, {}", carrier.name, problem.message);
            self.errors.push(problem);
        }

        if load.kind.is_none() {
            let way_out = suggest(&carrier.kind, set.kinds.keys().map(String::as_str));
            let message = format!(
                "{} has no kind `{}`, so there is no speed. {way_out}",
                set.name, carrier.kind
            );
            self.notes.push(file.at_word("kind:", message));
        }
        if let Some(note) = state.lost_mount_note(index) {
            let field = if carrier.is_hitched {
                "pulling:"
            } else {
                "riding:"
            };
            self.errors.push(file.at_word(field, note));
        }
        for breach in &state.sheets[index].breaches {
            let message = breach.sentence(&carrier.name, Tense::Present);
            self.notes.push(Problem::new(file.name, message));
        }
    }

    fn stats(&mut self, set: &RuleSet, load: &Load<'_>, file: &CheckedFile<'_>) {
        for (name, figure) in &load.carrier.stats {
            let quoted = format!("\"{name}\"");
            let mut applying = set
                .stats()
                .filter(|stat| load.kind.is_none_or(|kind| kind.has_stat(stat)));
            let Some(stat) = applying.find(|stat| stat.name == *name) else {
                let message = format!(
                    "the stat `{name}` is kept, but {} does not use it for the kind `{}`.",
                    set.name, load.carrier.kind
                );
                self.notes.push(file.at_word(&quoted, message));
                continue;
            };
            if let Err(cause) = stat.read(figure, set) {
                self.errors.push(file.at_word(&quoted, cause));
            }
        }
    }

    fn items(&mut self, rules: &Rules, load: &Load<'_>, file: &CheckedFile<'_>) {
        for (index, row) in load.rows.iter().enumerate() {
            self.figures(&rules.set, file, index, &row.item.figures);
            self.tags(&rules.set, file, index, &row.item.tags);
            if let Some(link) = row.item.link()
                && row.known.is_none()
                && load.is_unweighed(index) == Ok(true)
            {
                let guess = match rules.catalogue.lookup(link, true) {
                    Some(known) => Some(known.name()),
                    None => rules.catalogue.near(link).first().copied(),
                };
                let guess = did_you_mean(guess);
                let message = format!("the catalogue has no `{link}`, so it is unweighed.{guess}");
                self.notes.push(file.at_row(index, message));
            }
        }
    }
}

/// On the sheet, in the list of items, or in any other figure of the rules.
fn first_fault(state: &State, index: usize, load: &Load<'_>) -> Option<Fault> {
    if let Some(fault) = &state.sheets[index].fault {
        return Some(fault.clone());
    }
    if let Some(fault) = &state.listing(index).fault {
        return Some(fault.clone());
    }
    load.all_values().find_map(|(_, value)| value.err())
}

/// A sentence to add to another, or nothing.
fn did_you_mean(guess: Option<&str>) -> String {
    match guess {
        Some(guess) => format!(" Did you mean `{guess}`?"),
        None => String::new(),
    }
}
