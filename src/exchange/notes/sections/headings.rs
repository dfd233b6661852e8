//! What becomes of a heading's own line. Most only head a section, but some are a thing.

use super::{OpenHeading, Sections};
use crate::exchange::cross_check::Batch;
use crate::exchange::defaults::usual_amount;
use crate::exchange::finding::{Claim, Finding, is_coin};
use crate::exchange::line_report::Fate;
use crate::exchange::notes::evidence::Setting;
use crate::exchange::notes::heading::Topic;
use crate::exchange::notes::note_line::NoteLine;
use crate::exchange::notes::phrases::before_bracket;
use crate::exchange::notes::remarks;
use crate::exchange::{leftovers, nouns, vocabulary};
use crate::model::{Item, Num};
use crate::rules::{Rules, names};

impl Sections<'_> {
    /// The finding for the nearest heading, unless it has had one. `batches` are what stands under it.
    pub(super) fn finding_for_heading(
        &self,
        batches: &[Batch],
        setting: Setting,
    ) -> Option<Finding> {
        let heading = self.headings.last().filter(|last| !last.text.is_empty())?;
        let as_heading = || {
            let (level, taken_for) = (heading.level, heading.topic.in_words());
            Finding::new(heading.number, Fate::Heading { level, taken_for })
        };
        let thing = self
            .as_described_thing(batches, setting)
            .or_else(|| self.as_weapon(heading, batches, setting));
        Some(thing.unwrap_or_else(as_heading))
    }

    /// Whether the open section has several lines such as `Weight: 3`, as only a thing has.
    pub(super) fn has_attributes(&self) -> bool {
        let lines = self.open_lines.iter().filter(|line| line.indent == 0);
        lines
            .filter(|line| remarks::is_attribute(self.reader.rules, &line.text))
            .count()
            > 1
    }

    fn as_gear(&self, heading: &OpenHeading<'_>) -> Finding {
        self.reader
            .by_itself(&NoteLine::bullet(heading.number, heading.text))
    }

    /// A bare number alone under `Gold` is so many coins.
    pub(super) fn count_coins_of_heading(&self, lines: &[NoteLine], findings: &mut [Finding]) {
        if let ([line], [finding], Some(coin)) = (
            lines,
            findings,
            self.headings.last().and_then(|last| last.coin),
        ) && line.text.parse::<Num>().is_ok()
            && self.wish_for(line.number) != Some(false)
        {
            let text = format!("{coin}: {}", line.text);
            *finding = self.reader.by_itself(&NoteLine {
                text,
                ..line.clone()
            });
        }
    }

    /// Among gear, a heading with no list under it may be a thing, which the lines under it describe.
    fn as_described_thing(&self, batches: &[Batch], setting: Setting) -> Option<Finding> {
        let (heading, outer) = self.headings.split_last()?;
        let (rules, text, topic) = (self.reader.rules, heading.text, &heading.topic);
        let is_among_gear =
            Setting::new(outer.iter().map(|one| &one.topic), false) == Setting::Gear;
        let names_a_part =
            vocabulary::is_bare_heading(text) || heading.coin.is_some() || topic.owner().is_some();
        let is_the_files_container = heading.is_title && matches!(topic, Topic::Container(_));
        if !is_among_gear
            || is_the_files_container
            || names_a_part
            || batches.is_empty()
            || matches!(setting, Setting::Closed(_))
        {
            return None;
        }
        let under: Vec<&Finding> = batches.iter().flat_map(|batch| &batch.findings).collect();
        let has_attributes = self.has_attributes();
        let mut thing = self.as_gear(heading);
        // `Pegs and nails` heads a list, and under `Pegs`, `30 spare` is how many there are.
        let is_plural = text
            .split(" of ")
            .next()
            .is_some_and(|noun| noun.ends_with('s'));
        let starts_with_a_count =
            |one: &&Finding| one.items().next().is_some_and(|item| item.count > 1);
        let is_a_sort = thing.items().any(|item| is_coin(rules, item))
            || text.contains(" and ")
            || (is_plural && under.iter().any(starts_with_a_count));
        let is_known = thing.has_known_gear(rules) && !is_a_sort;
        let may_be_one = is_known || *topic == Topic::Unknown;
        if (heads_a_list(rules, heading, is_known, &under) && !has_attributes)
            || thing.gear.is_empty()
            || !(may_be_one || has_attributes)
            || thing
                .items()
                .any(|item| is_coin(rules, item) && has_attributes)
        {
            return None;
        }
        let name = before_bracket(text).0;
        let is_one_thing =
            nouns::names_a_thing(rules, name) && name.contains(' ') && !name.ends_with('s');
        let is_described = has_attributes && thing.has_a_thing(rules);
        if !(is_known || is_one_thing || is_described) {
            thing.doubt("it is a heading");
        }
        // `Urn 2` may be the second urn.
        if text
            .rsplit(' ')
            .next()
            .is_some_and(|last| last.parse::<u8>().is_ok() && !last.starts_with('+'))
        {
            thing.doubt(leftovers::STRAY_NUMBER);
        }
        thing.claim = Claim::Heading;
        Some(thing)
    }

    /// Gives a heading's `thing` what the lines under it say. One that is only another thing's name
    /// stays a line of its own, in doubt.
    pub(super) fn describe_thing(&self, thing: &mut Finding, batches: &mut [Batch]) {
        let lists = batches.iter_mut().filter(|batch| !batch.is_table);
        let findings = lists.flat_map(|batch| &mut batch.findings);
        for (finding, line) in findings.zip(&self.open_lines) {
            if self.is_another_thing(line, finding) {
                // A name in bold heads a description of its own.
                if line.is_bold {
                    return;
                }
            } else if line.not_gear.is_none() && !self.reader.wishes.contains_key(&line.number) {
                *finding = remarks::as_description(self.reader.rules, thing, line);
            }
        }
    }

    fn is_another_thing(&self, line: &NoteLine, finding: &Finding) -> bool {
        const MOST_WORDS: usize = 6;
        let (rules, text) = (self.reader.rules, &line.text);
        let is_a_name = text.split(' ').count() <= MOST_WORDS && !text.contains(':');
        let is_counted = text.starts_with(char::is_numeric);
        (is_a_name || is_counted) && finding.doubt.is_none() && finding.has_a_thing(rules)
    }

    /// On a sheet, a weapon's name may head the table of its attack. A fist has no price.
    fn as_weapon(
        &self,
        heading: &OpenHeading<'_>,
        batches: &[Batch],
        setting: Setting,
    ) -> Option<Finding> {
        let has_labels = self.open_lines.iter().all(|line| line.text.contains(':'));
        let may_be_of_attacks =
            matches!(setting, Setting::Unknown | Setting::Attacks | Setting::Arms);
        if self.sheets.is_empty()
            || !may_be_of_attacks
            || !(batches.first()?.is_table || has_labels)
        {
            return None;
        }
        let rules = self.reader.rules;
        let is_a_weapon = |item: &Item| {
            rules.describe(item, |load| load.is(0, names::WEAPON) == Ok(true))
                && usual_amount(rules, item, names::VALUE).is_some_and(|price| !price.is_zero())
        };
        let thing = self.as_gear(heading);
        let is_one = thing.gear.len() == 1 && thing.items().all(is_a_weapon);
        is_one.then_some(Finding {
            claim: Claim::Attack,
            ..thing
        })
    }
}

/// Whether what is `under` a heading is gear. If the heading `is_known` as a thing, only gear that the
/// catalogue knows shows that it is a kit.
fn heads_a_list(
    rules: &Rules,
    heading: &OpenHeading<'_>,
    is_known: bool,
    under: &[&Finding],
) -> bool {
    let takes_anything = !is_known || matches!(heading.topic, Topic::Container(_));
    let is_listed = |one: &&&Finding| {
        let is_one_of_them =
            !one.is_in_a_paragraph && one.has_a_thing(rules) && heading.text.ends_with('s');
        one.doubt.is_none()
            && !one.gear.is_empty()
            && (takes_anything || one.has_known_gear(rules) || is_one_of_them)
    };
    let listed = || under.iter().filter(is_listed);
    listed().any(|one| !one.is_in_a_paragraph)
        || listed().filter(|one| one.has_known_gear(rules)).count() > 1
}
