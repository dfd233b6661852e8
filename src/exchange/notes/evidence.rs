//! Whether the lines of one section are surely gear, may be, or are not.
//!
//! A line needs evidence: a heading, a label or a table's titles that say so, or neighbours that
//! the catalogue knows. A character's sheet has many lists of other things, so it needs more.

use super::heading::Topic;
use super::phrases::before_bracket;
use crate::exchange::finding::{self, Claim, Finding, is_coin, is_known};
use crate::exchange::{nouns, vocabulary};
use crate::model::Item;
use crate::rules::{Rules, names};

pub const NOT_GEAR: &str = "not about gear";
const SOMEONE_ELSE: &str = "its heading may say that someone else has it";
const NO_EVIDENCE: &str = "nothing around it says that it is gear";

/// What the open headings say together.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Gear,
    Arms,
    Attacks,
    /// It reads as gear, but is in doubt for this reason.
    Doubtful(&'static str),
    OtherMatters,
    /// Nothing here comes in, for this reason.
    Closed(&'static str),
    Unknown,
}

impl Setting {
    /// `topics` are the open headings, outermost first. The nearest that says anything decides.
    pub fn new<'a>(topics: impl IntoIterator<Item = &'a Topic>, is_a_sheet: bool) -> Self {
        let mut setting = Self::Unknown;
        let (mut is_foreign, mut is_other) = (false, false);
        for topic in topics {
            is_foreign |= *topic == Topic::Foreign;
            is_other |= *topic == Topic::OtherMatters;
            setting = match (topic, setting) {
                (Topic::NotOwned(reason), _) => return Self::Closed(reason),
                (topic, _) if is_foreign && topic.says_gear() => {
                    Self::Doubtful("it may be a skill, or someone else's")
                }
                (Topic::Unknown, Self::Doubtful(_)) => setting,
                _ if is_foreign => Self::Closed(NOT_GEAR),
                (Topic::Elsewhere, _) => Self::Doubtful("it seems to be kept somewhere else"),
                (Topic::SomeoneElse, Self::Gear | Self::Unknown) => Self::Doubtful(SOMEONE_ELSE),
                (Topic::Figures | Topic::OtherMatters, _) => Self::OtherMatters,
                (_, Self::Doubtful(_)) => setting,
                (Topic::Container(_) | Topic::Worn | Topic::Gear, _)
                | (Topic::Arms, Self::Gear) => Self::Gear,
                // A spell or a feature may have a word for arms in its name.
                (Topic::Arms, _) if is_other => setting,
                (Topic::Arms, _) if !is_a_sheet => Self::Gear,
                (Topic::Arms, _) => Self::Arms,
                (Topic::Attacks, _) => Self::Attacks,
                (Topic::Record, _) => {
                    Self::Doubtful("it may be counted elsewhere, or be gone since")
                }
                _ => setting,
            };
        }
        setting
    }
}

pub struct Judge<'a> {
    rules: &'a Rules,
    setting: Setting,
    is_a_sheet: bool,
    /// Enough of the section's lines show themselves as gear to speak for the others.
    is_vouched_for: bool,
    /// The nearest heading says what its lines are. One further up says less of an unknown name.
    is_named: bool,
    /// A third of the lines show themselves as gear.
    has_some_gear: bool,
    /// A quarter of the lines have a thing's noun.
    has_some_things: bool,
    has_a_list: bool,
    /// Some of its lines are prose, so that another may be too.
    has_sentences: bool,
    /// A quarter of its lines are in doubt, so the others are poor witnesses for a name that is no thing's.
    is_untidy: bool,
}

impl<'a> Judge<'a> {
    pub fn new<'f>(
        rules: &'a Rules,
        setting: Setting,
        is_a_sheet: bool,
        is_named: bool,
        section: impl Iterator<Item = &'f Finding>,
    ) -> Self {
        let (mut telling, mut all, mut has_a_list) = (0, 0, false);
        let (mut has_sentences, mut doubted, mut things, mut lines) = (false, 0, 0, 0);
        for finding in section {
            has_sentences |= finding.doubt.is_some() && !finding.has_a_thing(rules);
            if finding.gear.is_empty() {
                continue;
            }
            lines += 1;
            things += usize::from(finding.has_a_thing(rules));
            doubted += usize::from(finding.doubt.is_some());
            has_a_list |= !finding.is_in_a_paragraph;
            for line in finding
                .gear
                .iter()
                .filter(|_| !is_a_sheet || finding.claim != Claim::Money)
            {
                let is_counted =
                    !is_a_sheet && line.item.as_ref().is_some_and(|item| item.count > 1);
                // A sentence, a spell or a feat may have a thing's noun in it.
                let shows_itself = match is_a_sheet || finding.is_in_a_paragraph {
                    true if setting != Setting::Gear => {
                        line.item.as_ref().is_none_or(|item| is_known(rules, item))
                    }
                    _ => line.shows_itself_as_gear(rules),
                };
                all += 1;
                telling += usize::from(finding.doubt.is_none() && (is_counted || shows_itself));
            }
        }
        let is_vouched_for = match (setting, is_a_sheet) {
            (Setting::Unknown, false) => telling * 3 >= all,
            _ => telling >= 3 && telling * 2 > all,
        };
        Self {
            rules,
            setting,
            is_a_sheet,
            is_vouched_for,
            is_named,
            has_some_gear: telling > 0 && telling * 3 >= all,
            has_some_things: things * 4 >= lines,
            has_a_list,
            has_sentences,
            is_untidy: doubted > 1 && doubted * 4 >= lines,
        }
    }

    /// Leaves a sure line as it is, puts a doubt on one that may be gear, and passes over the rest.
    pub fn weigh(&self, finding: &mut Finding) {
        // Elsewhere on a sheet, a weight that is not called a total is the character's own.
        if self.is_a_sheet
            && finding.claim != Claim::Gear
            && matches!(self.setting, Setting::Unknown | Setting::OtherMatters)
        {
            finding.total = None;
        }
        if !finding.is_meant_as_gear() || finding.describes.is_some() {
            return;
        }
        match self.verdict(finding) {
            Ok(None) => {}
            Ok(Some(why)) if !finding.gear.is_empty() => finding.doubt = Some(why),
            Ok(Some(reason)) | Err(reason) => {
                *finding = Finding::passed_over(finding.number, reason)
            }
        }
    }

    /// On a sheet, a thing's short name under no heading is offered, so that it is not lost among the rest.
    fn is_a_things_name(&self, item: &Item, has_a_figure: bool) -> bool {
        // A feature's name has capitals, or dice after it.
        let last_word = item.name.rsplit(' ').next().unwrap_or_default();
        let may_be_a_feature =
            last_word.starts_with(char::is_uppercase) || item.note.contains(char::is_numeric);
        item.name.split(' ').count() <= 5
            && finding::is_a_thing(self.rules, item)
            && vocabulary::is_like_a_thing(&item.name)
            && !item.name.contains('_')
            && (!may_be_a_feature || has_a_figure)
    }

    /// The doubt that there is, if any, or else why the line is not gear.
    fn verdict(&self, finding: &mut Finding) -> Result<Option<&'static str>, &'static str> {
        let is_known = finding.has_known_gear(self.rules);
        // Among attacks, what seems armour is a spell or an action of that name.
        let takes_armour = self.setting == Setting::Arms || finding.claim == Claim::Arms;
        let are_arms = !finding.gear.is_empty()
            && finding.items().all(|item| self.is_arms(item, takes_armour));
        let is_beside_a_list = self.has_a_list
            && finding.is_in_a_paragraph
            && finding.claim == Claim::Nothing
            && !finding
                .items()
                .all(|item| is_coin(self.rules, item) || self.is_a_things_title(item))
            && !finding
                .items()
                .any(|item| finding::is_known(self.rules, item) && !is_coin(self.rules, item));
        // In a file of gear, an entry with the noun of a thing or a beast is at least offered.
        let has_a_figure = finding.items().any(|item| !item.figures.is_empty());
        let is_a_listed_thing = (!self.is_a_sheet || has_a_figure)
            && !finding.is_in_a_paragraph
            && (finding.has_a_thing(self.rules)
                || finding
                    .items()
                    .any(|item| nouns::names_a_beast(self.rules, &item.note)));
        let names_its_owner = finding
            .gear
            .first()
            .is_some_and(|line| !line.carrier.is_empty());
        let when_vouched_for = Ok(if is_beside_a_list {
            Some("it is not in the list")
        } else if self.is_untidy && !finding.items().all(|item| self.is_plain(item)) {
            finding.doubt.or(Some("the lines around it are in doubt"))
        } else {
            None
        });
        match (self.setting, finding.claim) {
            (Setting::Closed(reason), _) => Err(reason),
            (_, Claim::AmongFigures) if !self.is_a_sheet => Err(NOT_GEAR),
            (Setting::Doubtful(SOMEONE_ELSE), _) if names_its_owner => Ok(None),
            (Setting::Doubtful(_), _)
                if finding.doubt.is_some()
                    && !is_a_listed_thing
                    && !finding.has_a_thing(self.rules) =>
            {
                Err(NOT_GEAR)
            }
            (Setting::Doubtful(why), _) => Ok(Some(why)),
            (_, Claim::AmongFigures) => {
                finding.claim = Claim::Attack;
                Ok(None)
            }
            (Setting::Unknown, Claim::Nothing)
                if self.is_a_sheet
                    && is_known
                    && finding
                        .items()
                        .all(|item| vocabulary::is_of_a_trade(&item.name)) =>
            {
                Ok(Some("it may be a skill"))
            }
            // A sheet counts many things in tables, such as its spells for the day.
            (Setting::Unknown, Claim::Gear)
                if self.is_a_sheet && !self.has_some_things && !finding.has_a_thing(self.rules) =>
            {
                Ok(finding.doubt.or(Some(NO_EVIDENCE)))
            }
            (_, Claim::Money) | (Setting::Unknown, Claim::Gear) => Ok(None),
            (Setting::Attacks | Setting::Arms, _) | (_, Claim::Arms | Claim::Attack)
                if are_arms =>
            {
                if (self.setting, finding.claim) != (Setting::Gear, Claim::Arms) {
                    finding.claim = Claim::Attack;
                }
                let has_a_bonus = |item: &Item| {
                    let to_hit = item.note.split([' ', ',']).any(|word| {
                        word.starts_with('+') && word.parse::<i8>().is_ok_and(|bonus| bonus > 2)
                    });
                    item.name.ends_with(char::is_numeric)
                        && item.note.contains(char::is_numeric)
                        && !to_hit
                };
                let is_vague = self.setting != Setting::Gear && finding.items().any(has_a_bonus);
                Ok(is_vague.then_some("its bonus may be that of the attack"))
            }
            (Setting::Gear, Claim::Attack) if !finding.has_a_thing(self.rules) => {
                Ok(Some("it may be only an attack"))
            }
            (Setting::Attacks, _)
                if finding.items().all(|item| nouns::names_arms(&item.name))
                    && !finding.gear.is_empty()
                    && !is_known =>
            {
                Ok(Some("it may be only an attack"))
            }
            (Setting::Attacks, Claim::Attack) if !is_known && finding.has_a_thing(self.rules) => {
                Ok(Some("it may be only an attack"))
            }
            (Setting::Unknown, Claim::Attack) if self.is_a_sheet => Err(NOT_GEAR),
            (Setting::Gear, claim)
                if claim != Claim::Gear && !is_known && !self.speaks_for_the_unknown(finding) =>
            {
                Ok(finding.doubt.or(Some(NO_EVIDENCE)))
            }
            (Setting::Gear, _) => when_vouched_for,
            (Setting::Unknown, _)
                if self.is_a_sheet
                    && finding.doubt.is_some()
                    && !finding.has_a_thing(self.rules) =>
            {
                Err(NOT_GEAR)
            }
            (Setting::Unknown, _) if self.is_vouched_for => {
                match !finding.has_a_thing(self.rules)
                    && (self.is_a_sheet || !self.speaks_for_the_unknown(finding))
                {
                    true => Ok(Some(NO_EVIDENCE)),
                    false => when_vouched_for,
                }
            }
            (Setting::Unknown, _)
                if is_known
                    || is_a_listed_thing
                    || (self.is_a_sheet
                        && finding
                            .items()
                            .any(|item| self.is_a_things_name(item, has_a_figure)))
                    || (!self.is_a_sheet && finding.doubt.is_none()) =>
            {
                Ok(Some(NO_EVIDENCE))
            }
            (Setting::Arms, _) if is_known || finding.doubt.is_none() => {
                Ok(Some("it may be only an attack, or a skill"))
            }
            (Setting::OtherMatters | Setting::Attacks, claim)
                if is_known && (self.is_vouched_for || claim == Claim::Gear) =>
            {
                Ok(Some("its heading is not about gear"))
            }
            (Setting::OtherMatters, _)
                if !self.is_a_sheet
                    && !is_known
                    && finding.doubt.is_none()
                    && finding.has_a_thing(self.rules) =>
            {
                Ok(Some("its heading is not about gear"))
            }
            _ => Err(NOT_GEAR),
        }
    }

    /// Whether the section is evidence enough for a name that the catalogue lacks. A heading speaks
    /// only for the list right under it, and not for a paragraph.
    fn speaks_for_the_unknown(&self, finding: &Finding) -> bool {
        let shows_itself = finding
            .gear
            .iter()
            .any(|line| line.shows_itself_as_gear(self.rules));
        // A file's first line is its title, more often than not.
        let is_named_or_counted = finding.number > 1
            && finding.items().all(|item| {
                item.count > 1
                    || item
                        .name
                        .split(' ')
                        .all(|word| word.len() <= 3 || word.starts_with(char::is_uppercase))
            });
        let is_the_title = finding.number == 1
            && finding
                .items()
                .any(|item| vocabulary::speaks_of_gear(&item.name));
        match finding.is_in_a_paragraph {
            true => {
                !is_the_title
                    && self.has_some_gear
                    && (shows_itself || (!self.has_sentences && is_named_or_counted))
            }
            false => shows_itself || (!self.is_untidy && (self.has_some_gear || self.is_named)),
        }
    }

    /// Whether an item is known, or has so short a name that nothing else can have got into it.
    fn is_plain(&self, item: &Item) -> bool {
        const MOST_WORDS: usize = 4;
        let name = before_bracket(&item.name).0;
        name.split(' ').count() <= MOST_WORDS || (is_known(self.rules, item) && item.like.is_none())
    }

    /// A line of only a thing's name, in a section of gear, is no remark on the list beside it.
    fn is_a_things_title(&self, item: &Item) -> bool {
        let is_capitalised = |word: &str| word.len() <= 3 || word.starts_with(char::is_uppercase);
        self.setting == Setting::Gear
            && item.name.split(' ').all(is_capitalised)
            && nouns::names_a_thing(self.rules, &item.name)
            && item.note.is_empty()
    }

    /// A weapon that weighs nothing and costs nothing is a fist.
    fn is_arms(&self, item: &Item, takes_armour: bool) -> bool {
        let is_one = match finding::is_armour(self.rules, item) {
            true => takes_armour,
            false => self
                .rules
                .describe(item, |load| load.is(0, names::WEAPON) == Ok(true)),
        };
        let has = |field| {
            self.rules
                .amount_of(item, field)
                .is_some_and(|amount| !amount.is_zero())
        };
        let is_real = item.like.is_some() || [names::WEIGHT, names::VALUE].into_iter().any(has);
        match is_known(self.rules, item) {
            true => is_one && is_real,
            false => takes_armour && nouns::names_arms(&item.name),
        }
    }
}
