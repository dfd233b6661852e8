//! The things on a line of notes. What the catalogue knows decides where a name ends and a remark
//! begins, and a remark that is no count, figure or place becomes the item's note.

use super::parse_line::LineReader;
use super::phrases::{
    bare_amount, before_attack, before_bracket, before_dash, before_remark, last_bracket,
};
use super::rewording::without_leading_bracket;
use super::{doubts, remarks};
use crate::exchange::finding::{GearLine, is_a_thing, is_known};
use crate::exchange::note_figures;
use crate::exchange::{leftovers, nouns, vocabulary};
use crate::model::{Dice, Item, Num};
use crate::notation::split_number;
use crate::parse::Arrival;
use crate::parse::list::{self, List, identify};
use crate::refusal::Refusal;
use crate::rules::names;
use crate::text::join;

const MOST_AT_ONE_PRICE: usize = 4;

pub struct Entries {
    /// Each thing, with the remark that follows it.
    pub things: Vec<(String, String)>,
    /// Why the line may have been cut in the wrong places.
    pub doubt: Option<&'static str>,
}

impl LineReader<'_> {
    pub(super) fn entries(&self, text: &str) -> Entries {
        let text = &self.in_usual_words(text);
        let (names, last_remark) = before_dash(text);
        if !last_remark.is_empty()
            && (self.holds_its_remark(text)
                || self.is_one_known_thing(text)
                || self.as_unknown_container(text).is_some())
        {
            return Entries {
                things: vec![(text.to_string(), String::new())],
                doubt: None,
            };
        }
        let names = [" containing", " contains", " with", " contents"]
            .iter()
            .filter(|word| !names.ends_with(&format!("'s{word}")))
            .fold(names.trim_end_matches(['.', ':']), |text, word| {
                text.trim_end_matches(word)
            });
        let (names, attack) = before_attack(names);
        let names = &self.with_commas_between(names);
        let parts = list::entries_of(self.rules, names);
        let parts: Vec<String> = parts
            .iter()
            .map(|part| without_leading_bracket(part))
            .collect();
        // Where each thing has a bullet, what follows a comma may only be about that thing.
        let mut entries = match parts.first() {
            Some(first)
                if (self.line.is_bullet || (parts.len() <= 3 && !self.is_after_a_label))
                    && !self.is_money(first) =>
            {
                self.things_among(&parts, names)
            }
            _ => Entries {
                things: parts.into_iter().map(|one| (one, String::new())).collect(),
                doubt: None,
            },
        };
        // One price is hardly for so many things, so after a long list coins are one more.
        if entries.things.len() > MOST_AT_ONE_PRICE && self.is_money(last_remark) {
            entries
                .things
                .push((last_remark.to_string(), String::new()));
        } else if let Some((_, remark)) = entries.things.last_mut() {
            let parts = [remark.trim_start_matches(", "), attack, last_remark];
            *remark = join(parts.iter().filter(|part| !part.is_empty()), ", ");
        }
        entries
    }

    /// Each part of a line is another thing, or else a remark on the thing before it.
    fn things_among(&self, parts: &[String], whole: &str) -> Entries {
        const LEAST_FOR_A_LIST: usize = 3;
        const LONGEST_SECOND_THING: usize = 4;
        let is_one_name = self.is_one_known_thing(whole);
        let are_things: Vec<bool> = parts
            .iter()
            .map(|part| !is_one_name && self.is_another_thing(part))
            .collect();
        let has_money = parts
            .last()
            .is_some_and(|last| self.is_money(before_bracket(last).0));
        let is_a_list = are_things.iter().filter(|is| **is).count() + usize::from(has_money)
            >= LEAST_FOR_A_LIST;
        // In `Biter, an axe`, the second part only says what the first is.
        let is_explained = parts.len() == 2
            && !parts[1].starts_with(char::is_numeric)
            && (!are_things[0] || vocabulary::comes_in_sorts(&parts[0]));
        let mut things: Vec<(String, String)> = Vec::new();
        let mut doubt = None;
        for (part, is_a_thing) in parts.iter().zip(are_things) {
            let Some((thing, _)) = things.last() else {
                things.push((part.clone(), String::new()));
                continue;
            };
            // In `Orb of Warding, Fire`, a last word that is no thing's says which sort.
            let is_a_sort =
                parts.len() == 2 && !is_a_thing && !part.contains(' ') && thing.contains(" of ");
            let is_a_remark = is_one_name
                || is_a_sort
                || self.is_a_figure(part)
                || vocabulary::is_like_a_remark(part);
            let is_money = self.is_money(before_bracket(part).0);
            let is_no_price = is_money
                && !self.has_prices
                && self.is_all_known(before_bracket(thing).0)
                && !self.is_usual_price(thing, part);
            if (is_a_thing && !is_explained)
                || (is_a_list && (is_money || !is_a_remark || part.starts_with("a ")))
                || (is_no_price && self.is_a_container(thing))
            {
                let is_long = before_bracket(part).0.split(' ').count() > LONGEST_SECOND_THING;
                if is_long && !is_a_list && !self.is_all_known(before_bracket(part).0) {
                    doubt = Some("it may be one thing with a remark");
                }
                things.push((part.clone(), String::new()));
                continue;
            }
            if is_no_price || (is_money && things.len() > 1) {
                doubt = Some("its coins may be a price");
            } else if !is_a_remark && !is_explained {
                doubt = doubt.or(Some(leftovers::SEVERAL_THINGS));
            }
            if let Some((thing, remark)) = things.last_mut() {
                self.add_remark(thing, remark, part);
            }
        }
        Entries { things, doubt }
    }

    /// A bonus is part of the name, and a count, or a bracket after a figure, is a remark of its own.
    fn add_remark(&self, thing: &mut String, remark: &mut String, part: &str) {
        let made_of = format!("{part} {thing}");
        match last_bracket(part) {
            _ if self
                .rules
                .variant(&made_of)
                .is_some_and(|one| !one.tags.contains(&names::MAGIC)) =>
            {
                *thing = made_of
            }
            (bonus @ ("+1" | "+2" | "+3"), bracket) => {
                *thing += &format!(" {bonus}");
                *remark += &format!(", {bracket}");
            }
            (figure, bracket) if self.is_a_figure(figure) || bracket.starts_with(['x', '×']) => {
                *remark += &format!(", {figure}, {bracket}");
            }
            _ => *remark += &format!(", {part}"),
        }
    }

    /// Whether a part of a line names a thing, and is no figure, material or clause.
    pub(super) fn is_another_thing(&self, part: &str) -> bool {
        let name = before_bracket(part).0;
        !self.is_a_figure(part)
            && !name
                .split(' ')
                .all(|word| nouns::is_a_material(word) || vocabulary::is_a_quality(word))
            && (self.is_all_known(name)
                || (nouns::names_a_thing(self.rules, name)
                    && vocabulary::is_like_a_thing(name)
                    && !vocabulary::starts_a_remark(name)))
    }

    /// Whether an entry is a count, a bonus, a price or a measure, and names nothing.
    pub(super) fn is_a_figure(&self, entry: &str) -> bool {
        let for_one = [" each", " ea", " apiece"]
            .iter()
            .fold(before_bracket(entry).0, |text, word| {
                text.trim_end_matches(word)
            });
        let amount = bare_amount(for_one);
        let unit = split_number(&amount).map(|(_, unit)| unit.trim());
        entry.starts_with('+') && entry.split(' ').count() <= 2 && !self.is_all_known(entry)
            || self.is_money(&amount)
            || unit.is_some_and(|unit| {
                unit.is_empty() || (!unit.contains(' ') && list::is_measure(self.rules, unit))
            })
    }

    /// Whether a line is a known thing, a comma, and the catalogue's price for it.
    pub(super) fn has_usual_price(&self, text: &str) -> bool {
        text.split_once(", ")
            .is_some_and(|(thing, price)| self.is_money(price) && self.is_usual_price(thing, price))
    }

    fn is_usual_price(&self, thing: &str, price: &str) -> bool {
        let price = self.rules.set.coinage.value_of(before_bracket(price).0);
        let list = List::one(self.rules, before_bracket(thing).0);
        list.is_ok_and(|list| list.price(self.rules).ok() == price)
    }

    fn is_a_container(&self, thing: &str) -> bool {
        let list = List::one(self.rules, thing);
        list.is_ok_and(|list| {
            list.items()
                .all(|item| self.rules.is_container(item) == Ok(true))
        })
    }

    fn is_one_known_thing(&self, text: &str) -> bool {
        let list = List::one(self.rules, text);
        list.is_ok_and(|list| {
            list.items().count() == 1
                && list
                    .items()
                    .all(|item| item.like.is_none() && is_known(self.rules, item))
        })
    }

    /// Whether what seems a remark is a container's contents.
    pub(super) fn holds_its_remark(&self, text: &str) -> bool {
        let is_kit = identify(self.rules, before_remark(text), true)
            .is_some_and(|(known, _)| known.entry.kit.is_some());
        let list = List::one(self.rules, text).ok().filter(|_| !is_kit);
        list.is_some_and(|list| {
            let arrivals = list.arrivals();
            let mut inside = arrivals.iter().flat_map(|one| &one.inside);
            inside.any(|item| is_known(self.rules, item))
        })
    }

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
                remarks::describe(self.rules, item, &join(notes, ", "));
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
    fn as_unknown_container(&self, text: &str) -> Option<Arrival> {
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
        if !item.custom || item.count != 1 || !nouns::names_a_container(&item.name) {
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
