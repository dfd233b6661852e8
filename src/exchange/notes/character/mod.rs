//! The character that a sheet in text is of: name, race, class, level, abilities, hit points and
//! experience.
//!
//! `collect` walks the sections, `labels` finds what a line says, and `layouts` what several lines or a table do. `identity` and
//! `values` make sense of people's words. The first that is said of each counts, since a sheet starts
//! with its character. `gaps` tells what is left.

mod collect;
mod gaps;
mod identity;
mod labels;
mod layouts;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::document::Block;
use crate::model::{Carrier, Num};
use crate::rules::{Input, Rules, names};
use crate::state::State;
use crate::text::{listed, nearest, same_name};
use gaps::what_is_missing;
use labels::{Label, Labels, Statement};
use values::{experience, is_a_bare_modifier, out_of, score, whole_number};

/// With this many abilities a file is a sheet, even if it names no class.
const ABILITIES_OF_A_SHEET: usize = 3;
const UNNAMED: &str = "Unnamed";

pub struct Sheet {
    pub carrier: Carrier,
    /// The gear from this line on is the character's.
    pub first_line: usize,
    /// What each line gave, by its number.
    pub lines: BTreeMap<usize, String>,
    /// Figures that the rules work out, as the sheet has them.
    pub stated: Vec<(String, Num)>,
    pub notes: Vec<String>,
    /// The line at which a second set of abilities begins, which differs in most of them.
    pub other_block: Option<usize>,
}

/// The characters of a file. There are several where headings of one level each have a sheet.
pub fn sheets_in(state: &State, source: &str, blocks: &[Block]) -> Vec<Sheet> {
    let labels = Labels::new(&state.rules);
    let read = |range: Range<usize>| Reader::new(state, &labels).read(source, &blocks[range]);
    let Some(whole) = read(0..blocks.len()) else {
        return Vec::new();
    };
    for level in 1..=3 {
        let is_of_level =
            |block: &Block| matches!(block, Block::Heading { level: own, .. } if *own == level);
        let mut starts: Vec<usize> = (0..blocks.len())
            .filter(|&at| is_of_level(&blocks[at]))
            .collect();
        starts.push(blocks.len());
        let mut sheets: Vec<Sheet> = starts
            .windows(2)
            .filter_map(|ends| read(ends[0]..ends[1]))
            .collect();
        sheets.retain(|sheet| {
            [names::CLASS, names::LEVEL]
                .iter()
                .all(|stat| sheet.carrier.stats.contains_key(*stat))
                && sheet.carrier.name != UNNAMED
        });
        sheets.dedup_by(|one, other| one.carrier.name == other.carrier.name);
        if sheets.len() > 1 {
            return sheets;
        }
    }
    vec![Sheet {
        first_line: 0,
        ..whole
    }]
}

/// The lines of all lists and paragraphs, each with its number.
fn texts(blocks: &[Block]) -> impl Iterator<Item = (usize, &str)> {
    let lines = blocks.iter().flat_map(|block| match block {
        Block::Lines(lines) => &lines[..],
        Block::Heading { .. } | Block::Table(_) => &[],
    });
    lines.map(|line| (line.number, line.text.as_str()))
}

struct Reader<'a> {
    state: &'a State,
    rules: &'a Rules,
    labels: &'a Labels<'a>,
    /// All that is said, in the file's order, each with the number of its line.
    statements: Vec<(usize, Statement<'a>)>,
    lines: BTreeMap<usize, String>,
    /// For the line that was read and a later one, what they disagree on.
    conflicts: BTreeMap<(usize, usize), Vec<String>>,
}

impl<'a> Reader<'a> {
    fn new(state: &'a State, labels: &'a Labels<'a>) -> Self {
        Self {
            state,
            rules: &state.rules,
            labels,
            statements: Vec::new(),
            conflicts: BTreeMap::new(),

            lines: BTreeMap::new(),
        }
    }

    /// The first thing said under this label that `read` can make sense of. Its line is noted.
    fn first<T: PartialEq>(
        &mut self,
        label: Label<'_>,
        what: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let mut said = self.statements.iter().filter(|(_, one)| one.label == label);
        let (number, found) = said.find_map(|(number, one)| Some((*number, read(&one.value)?)))?;
        let is_a_fact =
            matches!(label, Label::Stat(name) if ![names::AC, names::MOVE].contains(&name));
        let other =
            said.find(|(_, one)| is_a_fact && read(&one.value).is_some_and(|other| other != found));
        if let Some((other, _)) = other {
            self.conflicts
                .entry((number, *other))
                .or_default()
                .push(what.to_string());
        }
        let words = self.lines.entry(number).or_default();
        *words += if words.is_empty() { "" } else { ", " };
        *words += what;
        Some(found)
    }

    /// As [`Self::first`], and failing that from the title or a phrase such as `Level 3 bard`.
    fn first_anywhere<T: PartialEq>(
        &mut self,
        label: Label<'_>,
        what: &str,
        read: impl Fn(&str, Label<'_>) -> Option<T>,
    ) -> Option<T> {
        let mut labels = [label, Label::Phrase, Label::Title, Label::Opening].into_iter();
        labels.find_map(|label| self.first(label, what, |text| read(text, label)))
    }

    fn read(mut self, source: &str, blocks: &[Block]) -> Option<Sheet> {
        self.collect(blocks);
        let set = &self.rules.set;
        let mut figures = self.scores(set.abilities());
        let abilities = figures.len();
        figures.extend(self.scores(labels::sub_abilities(self.rules)));
        let (mut classes, levels) = self.classes_and_levels();
        if classes.is_empty() && abilities >= ABILITIES_OF_A_SHEET {
            classes.extend(self.class_in_headings());
        }
        let has_class = !classes.is_empty();
        figures.extend(has_class.then_some((names::CLASS, classes.join("/"))));
        figures.extend(levels.clone().map(|levels| (names::LEVEL, levels)));
        let mut notes = Vec::from_iter(self.note_on_level(levels.as_deref()));
        notes.extend(self.note_on_other_level(&classes, levels.as_deref()));
        figures.extend(self.hit_points(&mut notes));
        let is_a_person = abilities >= ABILITIES_OF_A_SHEET
            || (has_class && figures.len() > 2)
            || (has_class && self.has(Label::Class) && (levels.is_some() || self.has(Label::Race)));
        if !is_a_person && !self.opens_with_a_calling() {
            return None;
        }
        let xp = self.first(Label::Stat(names::XP), "experience", |text| {
            experience(text, classes.len())
        });
        figures.extend(xp.map(|xp| (names::XP, xp.exact())));

        let name = self.name(source, blocks);
        let race = self.first_anywhere(Label::Race, "race", |text, label| {
            identity::kind(set, text, label)
        });
        // In some games, a people is a class.
        let as_class = classes
            .first()
            .and_then(|class| identity::kind(set, class, Label::Opening));
        let race = race
            .or(as_class)
            .or_else(|| identity::kind_as_source(self.rules, texts(blocks).map(|(_, text)| text)));
        notes.extend(gaps::note_on_changed_abilities(set, texts(blocks)));
        notes.extend(name.as_ref().and_then(|name| self.note_on_name(name)));
        notes.extend(race.as_ref().and_then(|race| self.note_on_race(race)));
        let mut missing = what_is_missing(set, name.is_some(), race.is_some(), &figures);
        let gives_xp = self.statements.iter().any(|(_, one)| {
            one.label == Label::Stat(names::XP) && one.value.contains(char::is_numeric)
        });
        missing.extend((gives_xp && xp.is_none()).then_some("experience"));
        let mut carrier = identity::person(set, name.as_deref().unwrap_or(UNNAMED), race);
        if carrier.like.is_some() {
            let mut races = self
                .statements
                .iter()
                .filter(|(_, one)| one.label == Label::Race);
            let bracketed = races.find_map(|(_, one)| {
                identity::kind(set, one.value.split_once('(')?.1, Label::Opening)
            });
            carrier.like = bracketed
                .filter(|kind| set.kind(kind).is_some())
                .or(carrier.like);
        }
        notes.extend(self.notes_on_calling(&carrier, &classes));
        for (name, typed) in figures {
            match set.stat(name).map(|stat| stat.parse(&typed, set)) {
                Some(Ok(figure)) => drop(carrier.stats.insert(name.to_string(), figure)),
                Some(Err(cause)) => notes.push(format!("Left unset: {cause}")),
                None => {}
            }
        }
        if !missing.is_empty() {
            let missing = listed(missing, "or");
            notes.push(format!("No {missing} could be read for {}.", carrier.name));
        }
        for ((read, other), what) in &self.conflicts {
            notes.push(format!(
                "Lines {read} and {other} disagree on {}. Line {read} was read.",
                listed(what, "and")
            ));
        }
        let mut conflicts = self.conflicts.iter();
        let other_block = conflicts
            .find(|(_, what)| what.len() >= ABILITIES_OF_A_SHEET)
            .map(|((_, other), _)| *other);
        let lines = self.lines.clone();
        let stated = [names::AC, names::MOVE].into_iter().filter_map(|name| {
            let figure = self.first(Label::Stat(name), name, whole_number)?;
            Some((name.to_string(), figure))
        });
        Some(Sheet {
            stated: stated.collect(),
            first_line: self.statements.first().map_or(0, |(number, _)| *number),
            carrier,
            lines,
            notes,
            other_block,
        })
    }

    /// Whether the first heading, or the line under a name, gives a race, a class and a level.
    fn opens_with_a_calling(&self) -> bool {
        let set = &self.rules.set;
        self.statements.iter().any(|(number, one)| {
            let follows_a_name = one.label == Label::Opening
                && self.statements.iter().any(|(before, name)| {
                    before + 1 == *number && [Label::Title, Label::Name].contains(&name.label)
                });
            (one.label == Label::Title || follows_a_name)
                && identity::kind(set, &one.value, Label::Phrase).is_some()
        })
    }

    fn has(&self, label: Label<'_>) -> bool {
        self.statements.iter().any(|(_, one)| one.label == label)
    }

    /// Those of the stats that the sheet gives, each with its score as it would be typed.
    fn scores(&mut self, stats: impl Iterator<Item = &'a Input>) -> Vec<(&'a str, String)> {
        let rules = self.rules;
        let has_modifiers = self.statements.iter().any(|(_, one)| {
            self.labels.abilities.contains(&one.label) && is_a_bare_modifier(&one.value)
        });
        let read = |stat: &'a Input| {
            let label = Label::Stat(&stat.name);
            let score = self.first(label, &stat.label, |text| {
                score(rules, stat, text, has_modifiers)
            })?;
            Some((stat.name.as_str(), score))
        };
        stats.filter_map(read).collect()
    }

    fn classes_and_levels(&mut self) -> (Vec<String>, Option<String>) {
        let set = &self.rules.set;
        let classes = self.first_anywhere(Label::Class, "class", |text, label| {
            identity::classes(set, text, label)
        });
        // `Level: 5 (bard 2 / monk 3)` has the classes in its brackets.
        let classes = classes.or_else(|| {
            self.first(Label::Level, "class", |text| {
                identity::classes(set, text.split_once('(')?.1, Label::Phrase)
            })
        });
        let classes = classes.or_else(|| Some((vec![self.lone_class()?], None)));
        let (classes, mut levels) = classes.unwrap_or_default();
        // A level with a label of its own outranks a number that stands beside the one class.
        if levels.is_none() || (classes.len() == 1 && !self.has(Label::Class)) {
            levels = self
                .first(Label::Level, "level", identity::levels)
                .or(levels);
        }
        let levels = levels.or_else(|| {
            self.first(Label::Opening, "level", |text| {
                identity::levels(
                    identity::without_brackets(text)
                        .to_lowercase()
                        .split_once("level ")?
                        .1,
                )
            })
        });
        (classes, levels)
    }

    /// A heading that is only a class's name stands over its features. Several may be a list to choose from.
    fn lone_class(&mut self) -> Option<String> {
        let set = &self.rules.set;
        let class_called = |text: &str| set.class_names().find(|name| same_name(name, text));
        let named: BTreeSet<_> = self
            .statements
            .iter()
            .filter_map(|(_, one)| class_called(&one.value))
            .collect();
        if named.len() > 1 {
            return None;
        }
        self.first(Label::Phrase, "class", class_called)
            .map(str::to_string)
    }

    /// A short heading such as `Bard features` gives the class, if no heading names another.
    fn class_in_headings(&mut self) -> Option<String> {
        const MOST_WORDS: usize = 3;
        let set = &self.rules.set;
        let class_in = |text: &str| {
            let is_short = text.split_whitespace().count() <= MOST_WORDS;
            identity::class_in(set, text, false).filter(|_| is_short)
        };
        let headings = self
            .statements
            .iter()
            .filter(|(_, one)| one.label == Label::Heading);
        let named: BTreeSet<String> = headings
            .filter_map(|(_, one)| class_in(&one.value))
            .collect();
        (named.len() == 1).then(|| self.first(Label::Heading, "class", class_in))?
    }

    fn name(&mut self, source: &str, blocks: &[Block]) -> Option<String> {
        let set = &self.rules.set;
        let of_file = identity::name_of_file(set, source);
        let is_top = |block: &&Block| matches!(block, Block::Heading { level: 1, .. });
        let has_a_title = blocks.iter().filter(is_top).count() < 2;
        // A title that the file's name repeats outranks a label, which may be a stat block's.
        let is_the_files = |title: &String| title.contains(' ') && Some(title) == of_file.as_ref();
        // A first heading of one word, which the file's name lacks, only heads a part of the sheet.
        let is_a_name = |title: &String| {
            title.contains(' ')
                || of_file.as_ref().is_none_or(|file| {
                    nearest(title, file.split(' ')).is_some() || file.contains(title) || has_a_title
                })
        };
        let name = |text: &str| identity::name(set, text);
        self.first(Label::Title, "name", |text| name(text).filter(is_the_files))
            .or_else(|| self.first(Label::Name, "name", name))
            .or_else(|| self.first(Label::Title, "name", |text| name(text).filter(is_a_name)))
            .or(of_file.clone())
            .or_else(|| {
                self.first(Label::Opening, "name", |text| {
                    identity::name_before_calling(set, text)
                })
            })
    }

    /// A bare `HP` is the maximum, unless that is given too.
    fn hit_points(&mut self, notes: &mut Vec<String>) -> Vec<(&'static str, String)> {
        let what = "hit points";
        let plain = self.first(Label::Stat(names::HP), what, out_of);
        let current = self.first(Label::CurrentHp, what, out_of);
        let most = self.first(
            Label::Stat(names::MAX_HP),
            "maximum hit points",
            whole_number,
        );
        let of_pair = |pair: Option<(Num, Option<Num>)>| pair?.1;
        let most = most
            .or(of_pair(plain))
            .or(of_pair(current))
            .or(plain.or(current).map(|(first, _)| first));
        let now = current.or(plain).map(|(now, _)| now);
        let Some(most) = most.filter(|most| *most > Num::ZERO) else {
            return Vec::new();
        };
        // Some write the maximum first.
        if let Some(now) = now.filter(|now| *now > most) {
            notes.push(format!(
                "The sheet has {now} hit points of {most}, which was read as {most} of {now}."
            ));
        }
        let (now, most) = now.map_or((most, most), |now| (now.min(most), now.max(most)));
        vec![(names::MAX_HP, most.exact()), (names::HP, now.exact())]
    }
}
