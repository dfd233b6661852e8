//! One thing of a line. A remark that is no count, figure or place becomes the item's note.

use super::parse_line::LineReader;
use super::phrases::{bare_amount, last_bracket};
use super::{doubts, remarks};
use crate::exchange::finding::{GearLine, is_a_thing, is_known};
use crate::exchange::note_figures;
use crate::exchange::{nouns, vocabulary};
use crate::model::{Dice, Item, Num};
use crate::parse::Arrival;
use crate::parse::list::{self, List, identify};
use crate::refusal::Refusal;
use crate::rules::names;
use crate::text::join;

impl LineReader<'_> {
    /// One thing, with what its brackets and its remark say: a count, figures, a place, or a note.
    pub(super) fn entry(&self, text: &str, remark: &str) -> Result<Vec<GearLine>, Refusal> {
        // A price or a weight may follow the brackets: `Hat (red) 5 gold`.
        let (mut name, price) = match text.rsplit_once(") ") {
            Some((before, price))
                if !price.starts_with('+')
                    && price.contains(char::is_alphabetic)
                    && self.is_a_figure(price.trim()) =>
            {
                (&text[..=before.len()], price.trim())
            }
            _ => (text, ""),
        };
        let mut brackets = vec![price, remark];
        while !self.is_one_known_thing(name) && !self.holds_its_remark(name) {
            let (shorter, bracket) = last_bracket(name);
            if bracket.is_empty() {
                break;
            }
            name = shorter;
            brackets.insert(0, bracket);
        }
        let mut name = name.to_string();
        let mut arrivals = match self.as_unknown_container(&name) {
            Some(container) => vec![container],
            None => List::one(self.rules, &name)?.arrivals(),
        };
        // `Diary with 2 torn pages` is one thing, and `Box with a grin` holds nothing.
        let has_a_remark = match &arrivals[..] {
            [_, last] => last.item.custom,
            [Arrival { inside, .. }] => {
                matches!(&inside[..], [only] if only.count == 1 && !only.name.ends_with('s') && !is_a_thing(self.rules, only))
            }
            _ => false,
        };
        if has_a_remark
            && let Some((thing, rest)) = name.split_once(" with ")
            && !rest.contains('+')
        {
            let remark = format!("with {rest}, {}", join(brackets, ", "));
            return self.entry(thing, &remark);
        }
        let mut notes = Vec::new();
        for bracket in brackets {
            let parts = list::parts_of(bracket);
            // Before its damage, a bonus is that of the attack.
            let has_damage =
                |part: &&str| Dice::split_from(part).is_some_and(|(dice, _)| dice.has_dice());
            if matches!(&parts[..], [bonus, next, ..] if bonus.starts_with('+') && has_damage(next))
            {
                notes.push(bracket);
                continue;
            }

            for &part in &parts {
                let part = self.count_of_pieces(&name, part).unwrap_or(part);
                let longer = format!("{name} ({})", bare_amount(part));
                // Among other figures, a bare number may be a price or a weight.
                let is_vague = part.parse::<u64>().is_ok()
                    && parts.iter().any(|other| other.len() <= 2 && *other != part);
                if ["1", "x1", "×1"].contains(&part) && !is_vague {
                    // A special sort of a thing is counted by the piece, and not by the bundle.
                    if let [only] = &mut arrivals[..]
                        && !notes.is_empty()
                        && !list::starts_with_count(&name)
                    {
                        only.item.count = 1;
                    }
                    continue;
                }
                // `0/10` is so many out of so many, and no fraction of the thing.
                let is_vague = is_vague || (part.contains('/') && part.parse::<Num>().is_ok());
                match self
                    .better_reading(&arrivals, &longer, part)
                    .filter(|_| !is_vague)
                {
                    Some(better) => (arrivals, name) = (better, longer),
                    None if ["+1", "+2", "+3"].contains(&part)
                        && nouns::names_arms(&name)
                        && !name.contains('+') =>
                    {
                        name = format!("{name} {part}");
                        arrivals = List::one(self.rules, &name)?.arrivals();
                    }
                    // A bundle may have that count already.
                    None if !is_vague
                        && matches!(&arrivals[..], [only] if part.parse() == Ok(only.item.count)) =>
                        {}
                    None => notes.push(part),
                }
            }
        }
        let is_kit = arrivals.len() > 2;
        let mut lines: Vec<GearLine> = arrivals
            .into_iter()
            .map(|one| GearLine::new(self.line.number, one))
            .collect();
        for line in &mut lines {
            line.is_a_kit = line.is_pack_of_kit(&name);
        }
        // A weight after a container with its contents is for them all, and not for each piece.
        for line in lines.iter_mut().filter(|_| name.contains(" with ")) {
            if let (Some(holder), [.., last]) = (&mut line.item, &mut line.inside[..])
                && last.count > 1
                && !vocabulary::says_each(&name)
                && let Some(weight) = last.figures.remove(names::WEIGHT)
            {
                remarks::describe(self.rules, holder, &format!("{weight} with what is in it"));
            }
        }
        // A price after two things is for both, and there is no telling how to share it.
        if let [_, .., last] = &mut lines[..]
            && let Some(item) = &mut last.item
            && let Some(price) = item.figures.remove(names::VALUE)
        {
            remarks::describe(
                self.rules,
                item,
                &format!("{price} with the rest of its line"),
            );
        }
        // `Bow (20 darts)` is a bow and its darts.
        let mut ammunition = Vec::new();
        notes.retain(|part| {
            let found = self
                .as_ammunition(part)
                .filter(|_| nouns::names_arms(&name));
            let is_a_note = found.is_none();
            ammunition.extend(found);
            is_a_note
        });
        if let Some(last) = lines.last_mut().filter(|_| !is_kit) {
            notes.retain(|part| !remarks::place(self.rules, last, part));
            if let Some(item) = last.item.as_mut().filter(|_| !notes.is_empty()) {
                let has_a_label = |part: &&str| remarks::is_attribute(self.rules, part);
                let (labelled, plain): (Vec<&str>, Vec<&str>) =
                    notes.into_iter().partition(has_a_label);
                for text in [join(plain, ", ").as_str()]
                    .into_iter()
                    .chain(labelled)
                    .filter(|text| !text.is_empty())
                {
                    remarks::describe(self.rules, item, text);
                }
            }
            note_figures::take_contents_from_note(self.rules, last);
        }
        for item in lines.iter_mut().filter_map(|line| line.item.as_mut()) {
            if !is_kit {
                note_figures::keep_written_name(self.rules, item, text);
            }
            note_figures::identify_by_other_words(self.rules, item);
        }
        lines.extend(ammunition);
        Ok(lines)
    }

    /// `Purse containing 140 gold` and `Purse: hat, 9 gold` hold those, though the catalogue has no purse.
    pub(super) fn as_unknown_container(&self, text: &str) -> Option<Arrival> {
        let joints = [
            " containing: ",
            ": ",
            " containing ",
            " holding ",
            " with ",
            " of ",
        ];
        let (holder, contents) = joints.iter().find_map(|joint| text.split_once(joint))?;

        let mut item = List::one(self.rules, holder).ok()?.arrivals().pop()?.item;
        if !item.custom
            || item.count != 1
            || holder.contains(" + ")
            || !nouns::names_a_container(&item.name)
        {
            return None;
        }
        let parts = list::parts_of(contents);
        let is_counted =
            |part: &&str| part.starts_with(char::is_numeric) && self.is_all_known(part);
        let are_things = parts
            .iter()
            .all(|part| is_counted(part) || self.is_another_thing(part));
        if !are_things || !parts.iter().any(is_counted) {
            return None;
        }
        item.tags.push(names::CONTAINER.to_string());
        let inside = List::parse(self.rules, contents, &[])
            .ok()?
            .items()
            .cloned()
            .collect();
        Some(Arrival { item, inside })
    }

    /// The count in `Tar (2 flasks)` or `Darts (17/20)`. A box or a kit may hold so many instead.
    fn count_of_pieces<'t>(&self, name: &str, remark: &'t str) -> Option<&'t str> {
        const PIECES: [&str; 6] = ["flask", "vial", "bottle", "set", "pair", "stick"];
        if let Some((left, most)) = remark.split_once('/') {
            let (known, _) = identify(self.rules, name, true)?;
            let is_a_count = left.parse::<u16>().ok()? <= most.parse().ok()?
                && name.ends_with('s')
                && doubts::is_a_supply(self.rules, &Item::new(known.name(), 1));
            return is_a_count.then_some(left);
        }
        let (count, pieces) = remark.split_once(' ')?;
        let is_a_count = count.parse::<u8>().is_ok()
            && PIECES.contains(&pieces.trim_end_matches('s'))
            && !list::starts_with_count(name)
            && !nouns::could_hold_things(self.rules, name)
            && !vocabulary::is_of_a_trade(name);
        is_a_count.then_some(count)
    }

    fn as_ammunition(&self, remark: &str) -> Option<GearLine> {
        let list = List::one(self.rules, remark)
            .ok()
            .filter(|_| remark.starts_with(char::is_numeric))?;
        let arrival = list.arrivals().pop()?;
        let is_one = self.rules.describe(&arrival.item, |load| {
            load.is(0, names::AMMUNITION) == Ok(true)
        });
        is_one.then(|| GearLine::new(self.line.number, arrival))
    }

    /// The reading of `text`, if it is the same thing with a count, a bonus or a figure more.
    fn better_reading(&self, so_far: &[Arrival], text: &str, part: &str) -> Option<Vec<Arrival>> {
        let better = List::one(self.rules, text).ok()?.arrivals();
        let ([was], [now]) = (so_far, &better[..]) else {
            return None;
        };
        if !now.inside.is_empty() {
            return None;
        }
        let (was, now): (&Item, &Item) = (&was.item, &now.item);
        let is_of_the_name = part.starts_with("of ") || (part.starts_with('+') && part.len() <= 3);
        let stays_known = is_known(self.rules, now) || !is_known(self.rules, was);
        let has_more = now.figures.len() > was.figures.len()
            || (now.count != was.count && now.name == was.name)
            || (now.name == was.name && now.tags != was.tags)
            || (is_known(self.rules, now)
                && now.name != was.name
                && (now.like.is_none() || is_of_the_name));
        (has_more && stays_known).then_some(better)
    }
}
