//! Walks a document's blocks under their headings, and gives each line what its headings say.

mod beasts;
mod headings;
mod owners;

use std::collections::HashSet;

use super::character::Sheet;
use super::document::Block;
use super::evidence::{Judge, NOT_GEAR, Setting};
use super::heading::{Strangers, Topic, container_named, subject_of};
use super::holders::{self, Surroundings};
use super::note_line::NoteLine;
use super::outline::OutlineReader;
use super::remarks;
use crate::exchange::cross_check::{Batch, Headed};
use crate::exchange::finding::{Claim, Finding};
use crate::exchange::line_report::{Fate, LEFT_OUT, Wishes};
use crate::exchange::placing::plain_container;
use crate::exchange::vocabulary::coin_named;
use crate::exchange::{nouns, spreadsheet, vocabulary};
use crate::rules::Rules;
use crate::state::State;
use crate::text::same_name;

/// A label, such as `Worn:`, is the lowest heading. It holds only for the block that it leads.
pub const LABEL_LEVEL: usize = 8;

struct OpenHeading<'a> {
    number: usize,
    level: usize,
    /// It is empty once the heading has had its finding.
    text: &'a str,
    topic: Topic,
    says_attuned: bool,
    says_stowed: bool,
    /// The coin that it names.
    coin: Option<&'a str>,
    is_of_money: bool,
    is_a_diary: bool,
    /// It heads the whole file.
    is_title: bool,
    /// Whoever a line under it says has the gear, and the number of that line.
    holder: Option<(usize, &'a str)>,
}

impl OpenHeading<'_> {
    fn names_an_owner(&self) -> bool {
        self.topic.owner().is_some() || self.holder.is_some()
    }
}

pub struct Sections<'a> {
    state: &'a State,
    /// Its rules include any entries that an export brings and the party lacks.
    reader: OutlineReader<'a>,
    strangers: Strangers,
    sheets: &'a [Sheet],
    /// The party's names, and the owners in the file's tables.
    members: Vec<&'a str>,
    /// How many headings of each level name a member. Where two do, any name there is an owner.
    owners_by_level: [usize; LABEL_LEVEL + 1],
    /// How many headings of each level are only a name.
    names_by_level: [usize; LABEL_LEVEL + 1],
    /// The names of the animals that lines have made.
    beasts: HashSet<String>,
    /// The headings that are open, outermost first.
    headings: Vec<OpenHeading<'a>>,
    /// The batches of the open section, whose fate is not settled yet.
    open: Vec<Batch>,
    /// The lines of those batches that are no tables, each of which has one finding.
    open_lines: Vec<&'a NoteLine>,
    done: Vec<Batch>,
}

impl<'a> Sections<'a> {
    pub fn new(
        state: &'a State,
        rules: &'a Rules,
        source: &'a str,
        wishes: &'a Wishes,
        strangers: Strangers,
        sheets: &'a [Sheet],
    ) -> Self {
        // The file's name is the outermost heading.
        let is_named_for_gear = sheets.is_empty()
            && (vocabulary::speaks_of_gear(source) || nouns::could_hold_things(rules, source));
        let stem = source.rsplit_once('.').map_or(source, |(stem, _)| stem);
        let file = OpenHeading {
            number: 0,
            level: 0,
            text: "",
            says_attuned: false,
            says_stowed: false,
            coin: None,
            is_of_money: false,
            is_a_diary: false,
            is_title: true,
            holder: None,
            topic: match container_named(rules, stem)
                .filter(|name| sheets.is_empty() && plain_container(rules, name).is_some())
            {
                Some(container) => Topic::Container(container),
                None if is_named_for_gear => Topic::Gear,
                None => Topic::Unknown,
            },
        };
        Self {
            state,
            reader: OutlineReader {
                rules,
                source,
                wishes,
            },
            strangers,
            sheets,
            members: Vec::new(),
            owners_by_level: Default::default(),
            names_by_level: Default::default(),
            beasts: HashSet::new(),
            headings: vec![file],
            open: Vec::new(),
            open_lines: Vec::new(),
            done: Vec::new(),
        }
    }

    /// A finding for every heading, line and row.
    pub fn read(mut self, blocks: &'a [Block]) -> Vec<Batch> {
        self.look_for_owners(blocks);
        self.find_holder(blocks);
        for (index, block) in blocks.iter().enumerate() {
            let (place, findings) = match block {
                Block::Heading {
                    number,
                    level,
                    text,
                } => {
                    let is_title = index <= 3
                        && (*level < LABEL_LEVEL || vocabulary::speaks_of_gear(text))
                        && blocks[..index].iter().all(Block::is_front_matter);
                    self.open_heading(*number, *level, text, is_title);
                    self.find_holder(&blocks[index + 1..]);
                    // Under `Encumbrance` may stand the gear itself, and not only its sums.
                    if let Some(Block::Table(grid)) = blocks.get(index + 1)
                        && grid.claim() == Claim::Gear
                        && vocabulary::is_working(text)
                        && let Some(heading) = self.headings.last_mut()
                    {
                        heading.topic = Topic::Gear;
                    }
                    continue;
                }
                Block::Table(grid) => (
                    grid.place(),
                    spreadsheet::read_table(self.reader.rules, grid, self.reader.wishes),
                ),
                Block::Lines(lines) => {
                    let first = lines.first().map_or(0, |line| line.number);
                    let mut findings = self.reader.read(lines);
                    self.open_lines.extend(lines);
                    self.count_coins_of_heading(lines, &mut findings);
                    self.give_to_labelled_members(lines, &mut findings);
                    self.doubt_shared_money(lines, &mut findings);
                    (format!("the list at line {first}"), findings)
                }
            };
            self.open.push(Batch {
                place,
                section: self.headings.last().map_or(0, |heading| heading.number),
                findings,
                is_table: matches!(block, Block::Table(_)),
                heading: self.headed(&self.headings),
            });
            self.close_spent_label();
        }
        self.close_section();
        self.done
    }

    fn is_packed(&self) -> bool {
        let mut topics = self.headings.iter().map(|heading| &heading.topic);
        topics.any(|topic| matches!(topic, Topic::Container(_)))
    }

    fn headed(&self, headings: &[OpenHeading<'_>]) -> Headed {
        let topics = || headings.iter().map(|heading| &heading.topic);
        let mut parts = headings.iter().filter(|heading| !heading.is_title);
        let is_of_gear = |heading: &OpenHeading<'_>| {
            matches!(heading.topic, Topic::Owner(_) | Topic::Arms) || heading.topic.says_gear()
        };
        if Setting::new(topics(), !self.sheets.is_empty()) != Setting::Gear {
            Headed::Otherwise
        } else if parts.clone().next().is_some() && parts.all(is_of_gear) {
            Headed::OnlyAsGear
        } else {
            Headed::AsGear
        }
    }

    fn open_heading(&mut self, number: usize, level: usize, text: &'a str, is_title: bool) {
        self.close_section();
        self.headings.retain(|open| open.level < level);
        let is_owned = self.headings.iter().any(OpenHeading::names_an_owner);
        let strangers = match self.strangers {
            Strangers::Nobody => Strangers::Nobody,
            _ if self.owners_by_level[level] > 1 && self.sheets.is_empty() => Strangers::People,
            Strangers::Any if is_owned => Strangers::Plain,
            strangers => strangers,
        };
        let mut owners = self.headings.iter().filter_map(|open| open.topic.owner());
        let is_shared = owners.next_back().is_some_and(vocabulary::is_shared);
        let is_under_gear = self.headings.iter().any(|open| open.topic.says_gear());
        let is_under_money = self.headings.last().is_some_and(|open| open.is_of_money);
        let is_packed = self.is_packed();
        let topic = match Topic::new(self.state, &self.members, text, strangers) {
            // A whole file of what is stored, or of what was found, is for whoever is to get it.
            Topic::Elsewhere | Topic::Record if is_title => Topic::Gear,
            // A place that is kept for gear is a stash.
            Topic::Elsewhere
                if strangers != Strangers::Nobody
                    && self.sheets.is_empty()
                    && !is_owned
                    && !is_packed
                    && (vocabulary::speaks_of_gear(text)
                        || nouns::could_hold_things(self.reader.rules, text)) =>
            {
                Topic::Stranger(subject_of(text).0.to_string())
            }
            Topic::OtherMatters if is_under_gear && vocabulary::is_a_record(text) => Topic::Record,
            // Among the gear, a loadout picks from what is listed elsewhere.
            Topic::Unknown if is_under_gear && text.to_lowercase().contains("loadout") => {
                Topic::Record
            }
            Topic::Gear
                if !self.sheets.is_empty()
                    && !is_under_gear
                    && self.headings.iter().any(|open| open.is_a_diary) =>
            {
                Topic::Record
            }
            Topic::OtherMatters if is_under_money && same_name(text, "total") => Topic::Gear,
            Topic::OtherMatters
                if (is_under_gear || self.sheets.is_empty())
                    && same_name(subject_of(text).0.trim_matches(['|', ' ']), "slots") =>
            {
                Topic::Gear
            }
            Topic::Unknown if level == LABEL_LEVEL && vocabulary::tells_of_a_loss(text) => {
                Topic::Record
            }
            Topic::Gear
                if !self.sheets.is_empty() && !is_under_gear && vocabulary::is_vague(text) =>
            {
                Topic::Unknown
            }
            topic if is_title && !self.sheets.is_empty() && !topic.says_gear() && level == 1 => {
                Topic::Unknown
            }
            // Whoever has a container has all that is in it, so a name there misplaces nothing.
            Topic::Unknown
                if is_packed && self.names_by_level[level] > 1 && self.may_name_an_owner(text) =>
            {
                Topic::Stranger(subject_of(text).0.to_string())
            }
            Topic::Unknown | Topic::Gear if !is_title && self.may_name_an_owner(text) => {
                Topic::SomeoneElse
            }
            // On a sheet, `Ada's belongings` may be what its character took from her.
            Topic::Owner(name) if self.is_a_stranger_on_a_sheet(&name) => Topic::SomeoneElse,
            Topic::SomeoneElse if is_title || (is_owned && !is_shared) => Topic::Unknown,
            topic => topic,
        };
        self.headings.push(OpenHeading {
            number,
            level,
            text,
            topic,
            is_title,
            holder: None,
            says_stowed: vocabulary::says_stowed(text),
            coin: text
                .rsplit(' ')
                .next()
                .and_then(|last| coin_named(self.reader.rules, last))
                .filter(|_| text.split(' ').count() <= 2),
            is_of_money: vocabulary::is_money(text),
            is_a_diary: !is_title
                && vocabulary::is_a_diary(text)
                && !vocabulary::speaks_of_gear(text),
            says_attuned: text.to_lowercase().contains("attun")
                && !vocabulary::says_not(text)
                && !text.contains(" & ")
                && !text.contains(" and "),
        });
    }

    fn close_spent_label(&mut self) {
        if let Some(label) = self.headings.last()
            && label.level == LABEL_LEVEL
            && (label.topic.owner().is_none() || !self.sheets.is_empty())
        {
            self.close_section();
            self.headings.pop();
        }
    }

    fn close_section(&mut self) {
        let mut batches = std::mem::take(&mut self.open);
        let rules = self.reader.rules;
        let topics = self.headings.iter().map(|heading| &heading.topic);
        let mut setting = Setting::new(topics, !self.sheets.is_empty());
        let mut of_heading = self.finding_for_heading(&batches, setting);
        if let Some(thing) = of_heading.as_mut().filter(|one| !one.gear.is_empty()) {
            setting = match thing.claim {
                Claim::Heading => Setting::Doubtful("it may only describe its heading"),
                _ => Setting::Closed("it describes the thing that heads it"),
            };
            if thing.claim == Claim::Heading && thing.doubt.is_none() || self.has_attributes() {
                self.describe_thing(thing, &mut batches);
            }
        }
        self.open_lines.clear();
        let findings = batches.iter().flat_map(|batch| &batch.findings);
        let is_named = self.headings.last().is_some_and(|last| {
            last.topic != Topic::Unknown
                || (!last.text.is_empty() && vocabulary::adds_nothing(last.text))
        });
        let judge = Judge::new(rules, setting, !self.sheets.is_empty(), is_named, findings);
        for finding in batches.iter_mut().flat_map(|batch| &mut batch.findings) {
            let mut holders = self.headings.iter().filter_map(|heading| heading.holder);
            if let Some((_, name)) = holders.find(|(number, _)| *number == finding.number) {
                *finding = Finding::new(finding.number, Fate::Gear(format!("owner: {name}")));
            } else if let Some(words) = self
                .sheets
                .iter()
                .find_map(|sheet| sheet.lines.get(&finding.number))
                && ![Claim::Money, Claim::AmongFigures].contains(&finding.claim)
            {
                *finding = Finding::new(finding.number, Fate::Gear(words.clone()));
            } else if finding.describes.is_some_and(|number| {
                self.sheets
                    .iter()
                    .any(|sheet| sheet.lines.contains_key(&number))
            }) {
                *finding = Finding::passed_over(finding.number, NOT_GEAR);
            } else if self.wish_for(finding.number).is_none() {
                judge.weigh(finding);
                if self.sheets.is_empty() {
                    let around = Surroundings {
                        members: &self.members,
                        takes_strangers: self.strangers != Strangers::Nobody,
                        is_packed: self.is_packed(),
                        is_owned: self.headings.iter().any(|one| {
                            matches!(&one.topic, Topic::Owner(name) if !vocabulary::is_shared(name))
                        }),
                    };
                    holders::read_remarks(rules, around, finding);
                }
            }
        }
        if let Some(finding) = of_heading {
            let outer = self
                .headings
                .split_last()
                .map_or(&[][..], |(_, outer)| outer);
            let batch = Batch {
                place: String::new(),
                section: 0,
                findings: vec![finding],
                is_table: false,
                heading: self.headed(outer).max(Headed::AsGear),
            };
            batches.insert(0, batch);
        }
        for finding in batches.iter_mut().flat_map(|batch| &mut batch.findings) {
            if setting == Setting::Gear && self.wish_for(finding.number) != Some(false) {
                self.make_beast(finding);
            }
            if let Some(heading) = self.headings.last() {
                remarks::doubt_coins_among_gems(rules, heading.text, finding);
            }
            match self.wish_for(finding.number) {
                Some(false) if finding.is_meant_as_gear() => {
                    *finding = Finding::passed_over(finding.number, LEFT_OUT);
                }
                Some(true) => finding.doubt = None,
                _ => {}
            }
            if let Some(heading) = self.headings.last() {
                remarks::complete_names(rules, heading.text, finding);
                remarks::tag_by_heading(rules, heading.text, finding);
            }
            self.address(&mut finding.gear);
        }
        self.done.extend(batches);
        // Lines that follow a spent label are of the outer section, whose heading has had its finding.
        if let Some(heading) = self.headings.last_mut() {
            heading.text = "";
        }
    }

    /// The user's word on a line, or else on the nearest heading over it.
    fn wish_for(&self, number: usize) -> Option<bool> {
        let headings = self.headings.iter().rev().map(|heading| heading.number);
        let mut numbers = [number].into_iter().chain(headings);
        numbers.find_map(|number| self.reader.wishes.get(&number).copied())
    }
}
