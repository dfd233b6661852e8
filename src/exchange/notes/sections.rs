//! Walks a document's blocks under their headings, and decides which sections are gear.

use super::document::Block;
use super::heading::{Strangers, Topic};
use super::note_line::NoteLine;
use super::outline::OutlineReader;
use crate::exchange::cross_check::Batch;
use crate::exchange::finding::{Finding, GearLine, is_known};
use crate::exchange::line_report::{Fate, LEFT_OUT, Wishes};
use crate::exchange::spreadsheet::{self, Grid};
use crate::exchange::vocabulary;
use crate::limits;
use crate::parse::list::List;
use crate::rules::Rules;
use crate::state::State;
use crate::text::same_name;

/// A label in a paragraph is a heading below all of Markdown's own.
const LABEL_LEVEL: usize = 7;

struct OpenHeading {
    number: usize,
    level: usize,
    topic: Topic,
}

pub struct Sections<'a> {
    state: &'a State,
    /// The rules to read by, which include any entries that an export brings and the party lacks.
    rules: &'a Rules,
    source: &'a str,
    wishes: &'a Wishes,
    strangers: Strangers,
    /// The party's names, and the owners in the file's tables.
    members: Vec<&'a str>,
    /// How many headings of each level name a member. Where two do, any name there is an owner.
    owners_by_level: [usize; LABEL_LEVEL + 1],
    /// The headings that are open, outermost first.
    headings: Vec<OpenHeading>,
    /// The batches of the open section, whose fate is not settled yet.
    open: Vec<Batch>,
    /// Whether one of the open batches is a table that is plainly of gear.
    has_gear_table: bool,
    done: Vec<Batch>,
}

impl<'a> Sections<'a> {
    pub fn new(
        state: &'a State,
        rules: &'a Rules,
        source: &'a str,
        wishes: &'a Wishes,
        strangers: Strangers,
    ) -> Self {
        Self {
            state,
            rules,
            source,
            wishes,
            strangers,
            members: Vec::new(),
            owners_by_level: Default::default(),
            headings: Vec::new(),
            open: Vec::new(),
            has_gear_table: false,
            done: Vec::new(),
        }
    }

    /// A finding for every heading, line and row.
    pub fn read(mut self, blocks: &'a [Block]) -> Vec<Batch> {
        self.look_for_owners(blocks);
        for block in blocks {
            match block {
                Block::Heading {
                    number,
                    level,
                    text,
                } => self.open_heading(*number, *level, text),
                Block::Table(grid) => self.add_table(grid),
                Block::Lines(lines) => self.add_lines(lines),
            }
            self.close_spent_label();
        }
        self.close_section();
        self.done
    }

    fn look_for_owners(&mut self, blocks: &'a [Block]) {
        let carriers = self.state.party.carriers.iter();
        self.members = carriers.map(|carrier| carrier.name.as_str()).collect();
        for block in blocks {
            let Block::Table(grid) = block else { continue };
            for owner in grid.owners() {
                let is_new = self.members.iter().all(|known| !same_name(known, owner));
                if is_new && self.members.len() < limits::CARRIERS && !vocabulary::is_store(owner) {
                    self.members.push(owner);
                }
            }
        }
        for block in blocks {
            if let Block::Heading { level, text, .. } = block
                && let Topic::Owner(_) =
                    Topic::new(self.state, &self.members, text, Strangers::Nobody)
            {
                self.owners_by_level[*level] += 1;
            }
        }
    }

    fn open_heading(&mut self, number: usize, level: usize, text: &str) {
        self.close_section();
        self.headings.retain(|open| open.level < level);
        let is_owned = |open: &OpenHeading| matches!(open.topic, Topic::Owner(_));
        let strangers = match self.strangers {
            Strangers::Any if self.headings.iter().any(is_owned) => Strangers::Plain,
            Strangers::Plain if self.owners_by_level[level] > 1 => Strangers::Any,
            strangers => strangers,
        };
        let topic = Topic::new(self.state, &self.members, text, strangers);
        let taken_for = topic.in_words();
        self.done.push(Batch {
            place: String::new(),
            findings: vec![Finding::new(number, Fate::Heading { level, taken_for })],
            is_table: false,
        });
        self.headings.push(OpenHeading {
            number,
            level,
            topic,
        });
    }

    /// A label that is no owner's holds only for the one block that it leads.
    fn close_spent_label(&mut self) {
        if let Some(label) = self.headings.last()
            && label.level == LABEL_LEVEL
            && !matches!(label.topic, Topic::Owner(_))
            && !self.open.is_empty()
        {
            self.close_section();
            self.headings.pop();
        }
    }

    fn add_table(&mut self, grid: &Grid) {
        self.has_gear_table |= grid.is_plainly_gear();
        self.open.push(Batch {
            place: grid.place(),
            findings: spreadsheet::read_table(self.rules, grid, self.wishes),
            is_table: true,
        });
    }

    fn add_lines(&mut self, lines: &[NoteLine]) {
        let mut start = 0;
        for (index, line) in lines.iter().enumerate() {
            if self.is_label(line) {
                self.add_list(&lines[start..index]);
                self.open_heading(line.number, LABEL_LEVEL, &line.text);
                start = index + 1;
            }
        }
        self.add_list(&lines[start..]);
    }

    fn add_list(&mut self, lines: &[NoteLine]) {
        let Some(first) = lines.first() else { return };
        let reader = OutlineReader {
            rules: self.rules,
            source: self.source,
            wishes: self.wishes,
        };
        self.open.push(Batch {
            place: format!("the list at line {}", first.number),
            findings: reader.read(lines),
            is_table: false,
        });
    }

    /// A line that only introduces others: `Worn:`, `**Weapons**`, or an owner's bare name.
    fn is_label(&self, line: &NoteLine) -> bool {
        const LONGEST: usize = 80;
        let text = &line.text;
        if line.is_bullet || line.doubt.is_some() || text.len() > LONGEST {
            return false;
        }
        if vocabulary::is_group(text) || self.state.party.named(text).is_some() {
            return true;
        }
        let has_amount = text.contains(char::is_numeric);
        if !text.ends_with(':') && (!line.is_bold || has_amount) {
            return false;
        }
        let is_thing = List::parse(self.rules, text, &[]).is_ok_and(|list| {
            list.items()
                .all(|item| is_known(self.rules, item) && self.rules.is_container(item) != Ok(true))
        });
        !is_thing
    }

    fn close_section(&mut self) {
        let reason = self.why_passed_over();
        self.has_gear_table = false;
        for mut batch in std::mem::take(&mut self.open) {
            for finding in &mut batch.findings {
                let is_wanted = self.wishes.get(&finding.number) == Some(&true);
                match reason {
                    Some(reason) if !is_wanted && finding.is_meant_as_gear() => {
                        *finding = Finding::passed_over(finding.number, reason);
                    }
                    _ => self.address(&mut finding.gear),
                }
            }
            self.done.push(batch);
        }
    }

    /// The nearest heading with a wish or a reason decides.
    fn why_passed_over(&self) -> Option<&'static str> {
        for heading in self.headings.iter().rev() {
            match (self.wishes.get(&heading.number), &heading.topic) {
                (Some(true), _) => return None,
                (Some(false), _) => return Some(LEFT_OUT),
                (None, Topic::NotOwned(reason)) => return Some(reason),
                (None, _) => {}
            }
        }
        let findings = self.open.iter().flat_map(|batch| &batch.findings);
        let mut gear = findings.flat_map(|finding| &finding.gear);
        let is_container = |open: &OpenHeading| matches!(open.topic, Topic::Container(_));
        match self.headings.last()?.topic {
            Topic::OtherThings => Some("its section is not about gear"),
            Topic::Unknown
                if !self.has_gear_table
                    && !self.headings.iter().any(is_container)
                    && !gear.any(|one| one.shows_itself_as_gear(self.rules)) =>
            {
                Some("nothing in its section looks like gear")
            }
            _ => None,
        }
    }

    /// Gives lines the owner and the place that their headings say, unless they say their own.
    fn address(&self, gear: &mut [GearLine]) {
        let mut owner = "";
        let mut containers = Vec::new();
        let mut is_worn = false;
        for heading in &self.headings {
            match &heading.topic {
                Topic::Owner(name) => {
                    owner = name;
                    containers.clear();
                }
                Topic::Container(name) => containers.push(name.as_str()),
                _ => {}
            }
            is_worn = heading.topic == Topic::Worn;
        }
        for line in gear {
            if line.carrier.is_empty() {
                line.carrier = owner.to_string();
            }
            if line.parent.is_some() || !line.container.is_empty() || line.says_where {
                continue;
            }
            line.container = containers.join(" > ");
            if let Some(item) = &mut line.item
                && is_worn
                && containers.is_empty()
                && item
                    .link()
                    .is_none_or(|link| self.rules.set.coinage.position(link).is_none())
            {
                item.equipped = true;
                line.says_where = true;
            }
        }
    }
}
