//! A list whose lines are set in under one another, as gear in containers.
//!
//! | A line with others under it | is taken for |
//! |---|---|
//! | a container | holding them |
//! | a kit | its pack, holding them in place of the kit's usual parts |
//! | a sort of gear, as `Weapons` | only a label |
//! | an unknown thing over known ones | a container |
//! | any other thing | described by them, but for those that are known gear |

use super::note_line::NoteLine;
use super::parse_line::{LineReader, Wording};
use crate::exchange::finding::{Finding, GearLine, is_known};
use crate::exchange::line_report::{Fate, LEFT_OUT, Wishes};
use crate::exchange::vocabulary;
use crate::parse::Arrival;
use crate::parse::list::{self, identify};
use crate::rules::{Rules, names};
use crate::text::plain_words;

/// What a line is to those under it.
#[derive(Clone, Copy)]
enum Parent {
    /// The line is only a label, so the lines under it go where it would have gone.
    Label,
    /// The line is their container, at this position among the findings.
    Container(usize),
    Described(usize),
    /// The line and those under it are passed over, for this reason.
    Absent(&'static str),
}

pub struct OutlineReader<'a> {
    pub rules: &'a Rules,
    pub source: &'a str,
    pub wishes: &'a Wishes,
}

impl OutlineReader<'_> {
    /// One finding for each line.
    pub fn read(&self, lines: &[NoteLine]) -> Vec<Finding> {
        let texts: Vec<&str> = lines.iter().map(|line| line.text.as_str()).collect();
        let labels = list::numbered_things(self.rules, &texts);
        let mut findings = Vec::new();
        for (line, label) in lines.iter().zip(labels) {
            findings.push(match label {
                Some(item) if line.doubt.is_none() => self.finding_for(line, vec![item.into()]),
                _ => self.by_itself(line),
            });
            if self.wishes.get(&line.number) == Some(&false) {
                findings.pop();
                findings.push(Finding::passed_over(line.number, LEFT_OUT));
            }
        }

        let mut around: Vec<(usize, Parent)> = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            around.retain(|(indent, _)| *indent < line.indent);
            let mut parents = around.iter().rev().map(|(_, parent)| *parent);
            if let Some(parent) = parents.find(|parent| !matches!(parent, Parent::Label)) {
                self.put_under(&mut findings, index, parent, line);
            }
            let under = lines[index + 1..].iter();
            // One space before a line is an accident, and not an indent.
            let count = under
                .take_while(|next| next.indent > line.indent + 1)
                .count();
            if count > 0 {
                let parent = self.as_parent(line, &mut findings[index..=index + count], index);
                around.push((line.indent + 1, parent));
            }
        }
        findings
    }

    fn by_itself(&self, line: &NoteLine) -> Finding {
        let number = line.number;
        let reader = LineReader {
            rules: self.rules,
            line,
            is_wanted: self.wishes.get(&number) == Some(&true),
        };
        match reader.read() {
            Wording::Gear(arrivals) => self.finding_for(line, arrivals),
            Wording::Total(total) => Finding::from_total(number, total),
            Wording::NotGear(reason) => Finding::passed_over(number, reason),
            Wording::Faulty(refusal) => {
                let fault = format!("{}, line {number}: {refusal}", self.source);
                Finding::new(number, Fate::Faulty(vec![fault]))
            }
        }
    }

    fn finding_for(&self, line: &NoteLine, arrivals: Vec<Arrival>) -> Finding {
        let says_each =
            plain_words(&line.text).any(|word| ["each", "ea", "apiece"].contains(&word));
        let mut gear = Vec::new();
        for Arrival { item, inside } in arrivals {
            let weight = item.figures.get(names::WEIGHT).filter(|_| !says_each);
            let weight = weight.and_then(|weight| weight.to_string().parse().ok());
            gear.push(GearLine {
                row: line.number,
                item: Some(item),
                inside,
                written: Vec::from_iter(weight.map(|weight| (names::WEIGHT.to_string(), weight))),
                ..GearLine::default()
            });
        }
        Finding::from_gear(line.number, gear)
    }

    fn has_known_gear(&self, finding: &Finding) -> bool {
        let mut items = finding.gear.iter().filter_map(|line| line.item.as_ref());
        items.any(|item| is_known(self.rules, item))
    }

    /// `family` is the finding of the line, which is at `index`, and then those under it.
    fn as_parent(&self, line: &NoteLine, family: &mut [Finding], index: usize) -> Parent {
        let Some((own, under)) = family.split_first_mut() else {
            return Parent::Label;
        };
        let name = line.text.trim_end_matches(':');
        let not_owned = vocabulary::why_not_owned(name);
        if not_owned.is_some() || vocabulary::is_group(name) {
            *own = Finding::passed_over(line.number, "a label for the lines under it");
            return not_owned.map_or(Parent::Label, Parent::Absent);
        }
        if line.doubt.is_some() && own.gear.is_empty() {
            return Parent::Absent("under a line that was passed over");
        }
        let kit = identify(self.rules, name, true).filter(|(known, _)| known.entry.kit.is_some());
        if kit.is_some() && !own.gear.is_empty() {
            return self.as_kit(own, under, index);
        }
        let Some(item) = own.gear.first().and_then(|line| line.item.as_ref()) else {
            return Parent::Label;
        };
        let holds_gear =
            !is_known(self.rules, item) && under.iter().any(|one| self.has_known_gear(one));
        if holds_gear || self.rules.is_container(item) == Ok(true) {
            Parent::Container(index)
        } else {
            Parent::Described(index)
        }
    }

    /// Of a kit's usual parts only its pack stays, and that only if it is not listed too.
    fn as_kit(&self, kit: &mut Finding, under: &[Finding], index: usize) -> Parent {
        let pack = kit.gear.iter().find(|line| {
            let item = line.item.as_ref();
            item.is_some_and(|item| self.rules.is_container(item) == Ok(true))
        });
        let name = |line: &GearLine| line.item.as_ref().map(|item| item.name.clone());
        let mut listed = under.iter().flat_map(|finding| &finding.gear);
        match pack.filter(|pack| !listed.any(|line| name(line) == name(pack))) {
            Some(pack) => {
                let empty = GearLine {
                    inside: Vec::new(),
                    ..pack.clone()
                };
                *kit = Finding::from_gear(kit.number, vec![empty]);
                Parent::Container(index)
            }
            None => {
                *kit = Finding::passed_over(kit.number, "a kit whose parts are listed under it");
                Parent::Label
            }
        }
    }

    fn put_under(&self, findings: &mut [Finding], index: usize, parent: Parent, line: &NoteLine) {
        let is_wanted = self.wishes.get(&line.number) == Some(&true);
        if !findings[index].is_meant_as_gear() {
            return;
        }
        match parent {
            Parent::Container(container) => {
                let number = findings[container].number;
                for gear in &mut findings[index].gear {
                    gear.parent = Some(number);
                }
            }
            Parent::Described(thing) if !is_wanted && !self.has_known_gear(&findings[index]) => {
                let mut items = findings[thing].gear.iter_mut();
                if let Some(item) = items.find_map(|gear| gear.item.as_mut()) {
                    if !item.note.is_empty() {
                        item.note += "; ";
                    }
                    item.note += &line.text;
                    let fate = Fate::Gear(format!("the note of {}", item.name));
                    findings[index] = Finding::new(line.number, fate);
                }
            }
            Parent::Absent(reason) if !is_wanted => {
                findings[index] = Finding::passed_over(line.number, reason);
            }
            Parent::Label | Parent::Described(_) | Parent::Absent(_) => {}
        }
    }
}
