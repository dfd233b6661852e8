//! Whose the gear of a section is, and where they have it.

use super::{OpenHeading, Sections};
use crate::exchange::finding::{Claim, Finding, GearLine, is_a_thing, is_coin, would_be_equipped};
use crate::exchange::notes::document::Block;
use crate::exchange::notes::heading::{Strangers, Topic, is_like_a_name, member_named, subject_of};
use crate::exchange::notes::note_line::NoteLine;
use crate::exchange::notes::{holders, remarks};
use crate::exchange::{nouns, placing, vocabulary};
use crate::limits;
use crate::model::Figure;
use crate::rules::names;
use crate::text::same_name;

impl<'a> Sections<'a> {
    pub(super) fn look_for_owners(&mut self, blocks: &'a [Block]) {
        // On a sheet, the name of another member heads notes on them, and not their gear.
        let carriers = self
            .state
            .party
            .carriers
            .iter()
            .filter(|_| self.sheets.is_empty());
        self.members = carriers.map(|carrier| carrier.name.as_str()).collect();
        self.members
            .extend(self.sheets.iter().map(|sheet| sheet.carrier.name.as_str()));
        for block in blocks {
            let Block::Table(grid) = block else { continue };
            for owner in grid.owners() {
                let is_new = self.members.iter().all(|known| !same_name(known, owner));
                if is_new
                    && self.members.len() < limits::CARRIERS
                    && vocabulary::is_like_a_person(owner)
                {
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
            if let Block::Heading { level, text, .. } = block
                && self.may_name_an_owner(text)
            {
                self.names_by_level[*level] += 1;
            }
        }
    }

    /// `after` are the blocks from just under the last heading. One holder there has all its gear.
    pub(super) fn find_holder(&mut self, after: &'a [Block]) {
        let Some(heading) = self.headings.last_mut() else {
            return;
        };
        if !self.sheets.is_empty() {
            return;
        }
        let takes_strangers = self.strangers != Strangers::Nobody;
        match holders::under(after, heading.level)[..] {
            [] => {}
            [(number, name)] if vocabulary::is_like_a_person(name) && is_like_a_name(name) => {
                let holder =
                    member_named(&self.members, name, name).or(takes_strangers.then_some(name));
                heading.holder = holder.map(|holder| (number, holder));
            }
            _ if takes_strangers => heading.topic = Topic::SomeoneElse,
            _ => {}
        }
    }

    pub(super) fn is_a_stranger_on_a_sheet(&self, name: &str) -> bool {
        !self.sheets.is_empty()
            && !self.members.contains(&name)
            && placing::kind_named(&self.state.rules.set, name).is_none()
    }

    /// On a sheet, the party's gear is not the character's. In a list, a bare name may be anyone's.
    pub(super) fn may_name_an_owner(&self, heading: &str) -> bool {
        let has_an_owner = self.headings.iter().any(OpenHeading::names_an_owner);
        if self.strangers == Strangers::Nobody {
            false
        } else if has_an_owner || !self.sheets.is_empty() {
            vocabulary::is_shared(heading) && vocabulary::speaks_of_gear(heading)
        } else {
            let name = subject_of(heading).0.trim_end_matches([' ', '-']);
            is_like_a_name(name)
                && vocabulary::is_like_a_person(name)
                && !name.ends_with('s')
                && !vocabulary::speaks_of_gear(name)
                && !vocabulary::is_group(name)
                && !vocabulary::is_a_quality(name)
                && !vocabulary::adds_nothing(name)
                && !nouns::names_a_thing(self.reader.rules, name)
                && holders::named_in(name).is_none()
        }
    }

    /// `Ada: hat, 3 pegs` is Ada's gear, if most of it are things. Each line has its finding.
    pub(super) fn give_to_labelled_members(&self, lines: &[NoteLine], findings: &mut [Finding]) {
        for (line, finding) in lines
            .iter()
            .zip(findings)
            .filter(|_| self.sheets.is_empty())
        {
            let Some((label, things)) = line.text.split_once(": ") else {
                continue;
            };
            let member =
                member_named(&self.members, label, label).filter(|_| is_like_a_name(label));
            let is_free = line.indent == 0 && self.reader.wishes.get(&line.number) != Some(&false);
            let Some(member) = member.filter(|name| is_free && !vocabulary::is_shared(name)) else {
                continue;
            };
            let text = format!("Gear: {things}");
            let mut own = self.reader.by_itself(&NoteLine {
                text,
                ..line.clone()
            });
            let things = own
                .items()
                .filter(|item| is_a_thing(self.reader.rules, item));
            if things.count() * 2 > own.gear.len() {
                for gear in &mut own.gear {
                    gear.carrier = member.to_string();
                }
                *finding = own;
            }
        }
    }

    /// On a sheet, `Party fund: 140` is not the character's money. Each line has its finding.
    pub(super) fn doubt_shared_money(&self, lines: &[NoteLine], findings: &mut [Finding]) {
        if self.sheets.is_empty() {
            return;
        }
        for (line, finding) in lines.iter().zip(findings) {
            let (label, _) = line.text.split_once(':').unwrap_or_default();
            if finding.claim == Claim::Money
                && vocabulary::is_shared(label)
                && self.wish_for(finding.number).is_none()
            {
                finding.doubt("it may be the party's money, and not the character's");
            }
        }
    }

    /// Gives lines the owner and the place that their headings say, unless they say their own.
    pub(super) fn address(&self, gear: &mut [GearLine]) {
        let Some(number) = gear.first().map(|line| line.row) else {
            return;
        };
        let sheet = self.sheets.iter().rfind(|sheet| sheet.first_line <= number);
        let mut owner = sheet.map(|sheet| sheet.carrier.name.as_str());
        let (mut containers, mut worn, mut is_vague) = (Vec::new(), None, false);
        let mut belongs_to = None;
        for heading in self
            .headings
            .iter()
            .filter(|heading| heading.number != number)
        {
            owner = heading.holder.map(|(_, name)| name).or(owner);
            match &heading.topic {
                // Whoever has a container has all that is in it, whoever that belongs to.
                Topic::Owner(name) | Topic::Stranger(name) if !containers.is_empty() => {
                    belongs_to = Some(name);
                }
                Topic::Owner(name) | Topic::Stranger(name) => {
                    owner = Some(name);
                    is_vague = matches!(heading.topic, Topic::Stranger(_));
                }
                // Of several such headings side by side, the best guess is that each is a person.
                Topic::SomeoneElse
                    if self.names_by_level[heading.level] > 1
                        && self.may_name_an_owner(heading.text) =>
                {
                    owner = Some(subject_of(heading.text).0);
                }
                Topic::Container(name) => containers.push(name.as_str()),
                Topic::Worn => worn = Some(heading),
                Topic::Arms | Topic::Unknown => {}
                _ => worn = None,
            }
        }
        // A heading that is a thing has its own holder.
        let own = self.headings.last().filter(|last| last.number == number);
        let owner = own.and_then(|heading| Some(heading.holder?.1)).or(owner);
        let is_stowed = self.headings.iter().any(|heading| heading.says_stowed);
        // A title may repeat the file's name.
        containers.dedup_by(|one, other| same_name(one, other));
        for line in gear {
            if let (Some(item), Some(name)) = (&mut line.item, belongs_to) {
                remarks::describe(self.reader.rules, item, &format!("belongs to {name}"));
            }
            if line.carrier.is_empty() {
                line.carrier = owner.unwrap_or_default().to_string();
                line.has_vague_carrier = is_vague;
            }
            if line.parent.is_some() || !line.container.is_empty() || line.says_where {
                continue;
            }
            line.container = containers.join(" > ");
            // What is stowed is not to be put on.
            line.says_where = is_stowed
                && line
                    .item
                    .as_ref()
                    .is_some_and(|item| would_be_equipped(self.reader.rules, item));
            if let (Some(item), Some(heading), []) = (&mut line.item, worn, &containers[..])
                && !is_coin(self.reader.rules, item)
            {
                (item.equipped, line.says_where, line.is_under_equipped) = (true, true, true);
                if heading.says_attuned && self.reader.rules.set.field(names::ATTUNED).is_some() {
                    item.figures
                        .insert(names::ATTUNED.to_string(), Figure::Flag(true));
                }
            }
        }
    }
}
