//! A list whose lines are set in under one another, as gear in containers.
//!
//! | A line with others under it | is taken for |
//! |---|---|
//! | a container | holding them |
//! | a kit | its pack, holding them in place of the kit's usual parts |
//! | a sort of gear, as `Weapons` | only a label |
//! | an unknown thing over known ones | a container, unless it is written as a label |
//! | any other thing | described by them, but for those that are known gear |

use super::heading::container_named;
use super::note_line::NoteLine;
use super::parse_line::LineReader;
use super::phrases::{before_dash, last_bracket};
use super::remarks;
use crate::exchange::finding::{
    Claim, Finding, GearLine, are_mostly_known, is_known, would_be_equipped,
};
use crate::exchange::line_report::{LEFT_OUT, Wishes};
use crate::exchange::{leftovers, nouns, vocabulary};
use crate::model::Item;
use crate::parse::list::{self, identify};
use crate::rules::Rules;

/// What a line is to those under it.
#[derive(Clone, Copy)]
enum Parent {
    /// The line is only a label, which may say what they are. They go where it would have gone.
    Label(Claim),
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
        let numbered = list::numbered_things(self.rules, &texts);
        // Where several things have a 1 after them, the numbers after the others are counts too.
        let has_counts = texts
            .iter()
            .filter(|text| text.ends_with(": 1") || text.ends_with("- 1"))
            .count()
            > 1;
        let is_priced = |line: &&NoteLine| self.reader_of(line).has_usual_price(&line.text);
        let has_prices = lines.iter().filter(is_priced).nth(2).is_some();
        let mut findings = Vec::new();
        for (line, numbered) in lines.iter().zip(numbered) {
            let reader = LineReader {
                has_counts,
                has_prices,
                ..self.reader_of(line)
            };
            findings.push(match numbered {
                _ if self.wishes.get(&line.number) == Some(&false) => {
                    Finding::passed_over(line.number, LEFT_OUT)
                }
                Some(item) if line.not_gear.is_none() => {
                    Finding::from_gear(line.number, vec![GearLine::new(line.number, item.into())])
                }
                _ => reader.read(self.source),
            });
        }

        let is_a_list = self.is_a_list_without_bullets(lines, &findings);
        let mut around: Vec<(usize, Parent)> = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            around.retain(|(indent, _)| *indent < line.indent);
            for &(_, parent) in around.iter().rev() {
                self.put_under(&mut findings, index, parent, line);
                if !matches!(parent, Parent::Label(_)) {
                    break;
                }
            }
            findings[index].is_in_a_paragraph = !line.is_bullet && around.is_empty() && !is_a_list;
            // Whatever the ticks mean, a thing that lacks one is not what is worn.
            for one in findings[index].gear.iter_mut().filter(|_| line.is_unticked) {
                one.says_where |= one
                    .item
                    .iter()
                    .any(|item| would_be_equipped(self.rules, item));
            }
            // One space before a line is an accident, and not an indent.
            let under = lines[index + 1..].iter();
            let count = under
                .take_while(|next| next.indent > line.indent + 1)
                .count();
            if count > 0 {
                let family = index..=index + count;
                let parent = self.as_parent(&lines[family.clone()], &mut findings[family], index);
                if matches!(parent, Parent::Label(_)) {
                    self.place_by_label(&line.text, &mut findings[index + 1..=index + count]);
                }
                around.push((line.indent + 1, parent));
            } else if line.is_bullet
                && line.text.ends_with(':')
                && findings[index].is_meant_as_gear()
                && !self.wishes.contains_key(&line.number)
            {
                findings[index].doubt("it may be a label with nothing after it");
            }
        }
        findings
    }

    /// A run of lines that nearly all name a thing is a list, though it has no bullets.
    fn is_a_list_without_bullets(&self, lines: &[NoteLine], findings: &[Finding]) -> bool {
        const LEAST_THINGS: usize = 5;
        let things = findings
            .iter()
            .filter(|one| one.doubt.is_none() && one.has_a_thing(self.rules))
            .count();
        lines.iter().all(|line| !line.is_bullet)
            && things >= LEAST_THINGS
            && things * 3 >= lines.len() * 2
    }

    fn reader_of<'r>(&'r self, line: &'r NoteLine) -> LineReader<'r> {
        LineReader {
            rules: self.rules,
            line,
            is_wanted: self.wishes.get(&line.number) == Some(&true),
            has_counts: false,
            has_prices: false,
            is_after_a_label: false,
        }
    }

    pub fn by_itself(&self, line: &NoteLine) -> Finding {
        self.reader_of(line).read(self.source)
    }

    /// Whether a line is a known thing, and no remark that mentions one.
    fn is_surely_gear(&self, line: &NoteLine, finding: &Finding) -> bool {
        let is_a_paragraph = line.runs_on && line.text.split(' ').count() > 4;
        finding.has_known_gear(self.rules)
            && finding.doubt.is_none()
            && !is_a_paragraph
            && !remarks::is_attribute(self.rules, &line.text)
    }

    /// Whether a line is a list that is mostly of known things, whatever doubt there is of one.
    fn lists_known_gear(&self, line: &NoteLine, finding: &Finding) -> bool {
        are_mostly_known(self.rules, finding.items())
            && !remarks::is_attribute(self.rules, &line.text)
    }

    /// Whether a line is no more than the name of a thing, with any remarks.
    fn names_a_thing(&self, line: &NoteLine, finding: &Finding) -> bool {
        line.is_bullet
            && finding.doubt.is_none()
            && finding.has_a_thing(self.rules)
            && !remarks::is_attribute(self.rules, &line.text)
            && !vocabulary::starts_a_remark(&line.text)
    }

    /// `lines` and `family` are of the line, which is at `index`, and then of those under it.
    fn as_parent(&self, lines: &[NoteLine], family: &mut [Finding], index: usize) -> Parent {
        let (Some((line, inner)), Some((own, under))) =
            (lines.split_first(), family.split_first_mut())
        else {
            return Parent::Label(Claim::Nothing);
        };
        let name = line.text.trim_end_matches(':');
        if line.not_gear.is_some() && own.gear.is_empty() {
            return Parent::Absent("under a line that was passed over");
        }
        let is_thing = own.has_known_gear(self.rules)
            && !vocabulary::is_group(name)
            && vocabulary::left_out_by(name).is_none();
        let is_label = line.text.ends_with(':') || line.is_bold;
        let not_owned =
            vocabulary::why_not_owned(name).filter(|_| is_label || name.split(' ').count() <= 2);
        let is_other = vocabulary::is_bare_heading(name) && !vocabulary::is_group(name);
        if !is_thing
            && (not_owned.is_some()
                || vocabulary::is_bare_heading(name)
                || (is_label
                    && vocabulary::speaks_of_gear(name)
                    && !nouns::names_a_container(name)))
        {
            *own = Finding::passed_over(line.number, "a label for the lines under it");
            for (_, one) in inner
                .iter()
                .zip(under)
                .filter(|(one, _)| one.indent == inner[0].indent)
            {
                remarks::complete_names(self.rules, name, one);
                remarks::doubt_coins_among_gems(self.rules, name, one);
            }
            return match not_owned.or(is_other.then_some("not about gear")) {
                Some(reason) => Parent::Absent(reason),
                None => Parent::Label(Claim::of_label(name)),
            };
        }
        let mut pairs = inner.iter().zip(under.iter());
        let holds_gear = pairs.any(|(line, finding)| {
            self.is_surely_gear(line, finding) || self.lists_known_gear(line, finding)
        });
        let kit = identify(self.rules, name.split(" (").next().unwrap_or(name), true);
        if holds_gear
            && kit.is_some_and(|(known, _)| known.entry.kit.is_some())
            && !own.gear.is_empty()
        {
            return self.as_kit(own, under, index);
        }
        let Some(item) = own.items().next() else {
            return Parent::Label(Claim::Nothing);
        };
        let are_things = || {
            inner.iter().zip(under.iter()).all(|(line, one)| {
                one.doubt.is_none()
                    && !one.gear.is_empty()
                    && !vocabulary::starts_a_remark(&line.text)
            })
        };
        let mut pairs = inner.iter().zip(under.iter());
        let names_things = pairs.any(|(line, one)| self.names_a_thing(line, one));
        let is_container = self.is_container(item) && own.gear.len() == 1;
        let is_unknown = !is_known(self.rules, item);
        let could_hold =
            is_container || (is_unknown && nouns::could_hold_things(self.rules, &item.name));
        let may_hold = could_hold || (is_unknown && !is_label && own.has_a_thing(self.rules));
        let has_counts = inner.iter().any(|line| {
            !remarks::is_attribute(self.rules, &line.text)
                && before_dash(&line.text)
                    .0
                    .split(' ')
                    .any(leftovers::is_a_multiple)
        });
        // Lines that each name another sort of the same thing are no description of it.
        let noun = item.name.to_lowercase();
        let names_its_sorts = is_label
            && inner
                .iter()
                .filter(|line| before_dash(&line.text).0.to_lowercase().contains(&noun))
                .count()
                > 1;
        // Under `Scrolls:`, each line is one of them.
        let heads_several = line.text.ends_with(':')
            && name.ends_with('s')
            && inner.len() > 1
            && inner.iter().all(|line| !line.text.contains(':'));
        let are_names = || {
            inner.iter().all(|line| {
                line.is_bullet
                    && line.text.starts_with(char::is_uppercase)
                    && !vocabulary::starts_a_remark(&line.text)
                    && !line.text.contains(|c: char| c.is_numeric() || c == ':')
            })
        };
        if nouns::names_a_beast(self.rules, &item.name) {
            for one in under {
                one.doubt("it may be on the animal above it");
            }
            Parent::Label(Claim::Nothing)
        } else if names_its_sorts {
            *own = Finding::passed_over(line.number, "a label for the lines under it");
            Parent::Label(Claim::Nothing)
        } else if may_hold
            && (holds_gear
                || has_counts
                || (could_hold && (names_things || are_things() || are_names())))
        {
            Parent::Container(index)
        } else if has_counts
            || heads_several
            || (is_unknown && (holds_gear || (names_things && !own.has_a_thing(self.rules))))
        {
            own.doubt("it may be only a label");
            // `Large` under `Urns:` names no thing by itself.
            for one in under.iter_mut().filter(|one| !one.has_a_thing(self.rules)) {
                one.doubt("it may only describe the line above it");
            }
            if is_unknown
                && (line.text.ends_with(':') || (holds_gear && !own.has_a_thing(self.rules)))
            {
                *own = Finding::passed_over(line.number, "a label for the lines under it");
            }
            Parent::Label(Claim::Nothing)
        } else {
            Parent::Described(index)
        }
    }

    /// `Odds and ends (in coat)` says where all that is under it is.
    fn place_by_label(&self, label: &str, under: &mut [Finding]) {
        let place = last_bracket(label.trim_end_matches(':')).1;
        if let Some(("in" | "In", name)) = place.split_once(' ')
            && nouns::names_a_thing(self.rules, name)
        {
            let container = container_named(self.rules, place).unwrap_or(name.to_string());
            for line in under.iter_mut().flat_map(|one| &mut one.gear) {
                line.container.clone_from(&container);
            }
        }
    }

    fn is_container(&self, item: &Item) -> bool {
        self.rules.is_container(item) == Ok(true)
    }

    /// Of a kit's usual parts only its pack stays, and that only if it is not listed too.
    fn as_kit(&self, kit: &mut Finding, under: &mut [Finding], index: usize) -> Parent {
        let pack = kit.items().find(|item| self.is_container(item));
        let is_the_pack = |item: &Item| pack.is_some_and(|pack| item.name == pack.name);
        let listed = under.iter().find(|one| one.items().any(is_the_pack));
        let own_line = listed
            .filter(|one| one.gear.len() == 1 && one.doubt.is_none())
            .map(|one| one.number);
        match pack.filter(|_| listed.is_none()) {
            Some(pack) => {
                let empty = GearLine::new(kit.number, pack.clone().into());
                *kit = Finding::from_gear(kit.number, vec![empty]);
                Parent::Container(index)
            }
            None => {
                for part in under.iter_mut().flat_map(|one| &mut one.gear) {
                    part.parent = own_line.filter(|pack| *pack != part.row);
                }
                *kit = Finding::passed_over(kit.number, "a kit whose parts are listed under it");
                Parent::Label(Claim::Nothing)
            }
        }
    }

    fn put_under(&self, findings: &mut [Finding], index: usize, parent: Parent, line: &NoteLine) {
        let wish = self.wishes.get(&line.number);
        let is_remark = wish.is_none()
            && line.not_gear.is_none()
            && !self.is_surely_gear(line, &findings[index]);
        let is_attribute = line.runs_on || remarks::is_attribute(self.rules, &line.text);
        // Several things, or a count of one, must not be lost in a note.
        let is_gear = self.lists_known_gear(line, &findings[index])
            || (self.names_a_thing(line, &findings[index])
                && findings[index].items().any(|item| item.count > 1));
        match parent {
            Parent::Described(_) if is_remark && is_gear => {
                findings[index].doubt("it may only describe the line above it");
            }
            Parent::Described(thing) if is_remark => {
                findings[index] = remarks::as_description(self.rules, &mut findings[thing], line);
            }
            Parent::Container(thing) if is_remark && is_attribute => {
                findings[index] = remarks::as_description(self.rules, &mut findings[thing], line);
            }
            Parent::Container(container) => {
                let (number, doubt) = (findings[container].number, findings[container].doubt);
                let finding = &mut findings[index];
                finding.doubt = finding
                    .doubt
                    .or(doubt.and(Some("its container is in doubt")));
                for gear in &mut finding.gear {
                    gear.parent = Some(number);
                }
            }
            Parent::Absent(reason) if wish.is_none() => {
                findings[index] = Finding::passed_over(line.number, reason)
            }
            Parent::Label(claim) if findings[index].claim == Claim::Nothing => {
                findings[index].claim = claim
            }
            Parent::Label(_) | Parent::Described(_) | Parent::Absent(_) => {}
        }
    }
}
