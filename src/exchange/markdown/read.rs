//! Reads packmule's own Markdown.

use super::{CARRIER, ENTRY, item_line, plain_text, split_comment};
use crate::command::{Delivery, Recipient};
use crate::exchange::line_report::{Fate, LEFT_OUT, SourceLine, Wishes};
use crate::exchange::recipient::{Addressing, Imported};
use crate::exchange::spreadsheet::{CatalogueLinks, records};
use crate::limits;
use crate::model::{Carrier, Item};
use crate::refusal::Refusal;
use crate::state::State;
use crate::text::join;

pub fn is_export(text: &str) -> bool {
    text.lines().any(|line| {
        line.strip_prefix("<!-- ")
            .is_some_and(|rest| rest.starts_with(CARRIER))
    })
}

pub fn read(
    state: &State,
    source: &str,
    text: &str,
    addressing: Addressing<'_>,
    wishes: &Wishes,
) -> Result<Imported, Refusal> {
    crate::exchange::notes::check_length(source, text.lines().count())?;
    let comments = text.lines().map(|line| split_comment(line).1);
    let entries =
        comments.filter_map(|comment| Some(records::read_entry(comment.strip_prefix(ENTRY)?)));
    let crossing = CatalogueLinks::new(state, entries.collect::<Result<_, _>>()?)?;

    let mut lines = Vec::new();
    let mut carriers: Vec<Carrier> = Vec::new();
    let mut name = String::new();
    // The lines since the last heading are a carrier's.
    let mut is_on_a_sheet = false;
    for (number, whole) in (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
    {
        let (shown, comment) = split_comment(whole);
        // A comment may hold a secret, and so may what the GM's export shows.
        let mut line = SourceLine::unread(number, shown.split("GM: ").next().unwrap_or_default());
        line.fate = if shown.starts_with('#') {
            (name, is_on_a_sheet) = (plain_text(shown), false);
            let taken_for = "a heading".to_string();
            Fate::Heading {
                level: 1,
                taken_for,
            }
        } else if let Some(cell) = comment.strip_prefix(CARRIER) {
            let mut carrier = Carrier::new(&name, "");
            records::read_stats(&mut carrier, cell);
            carriers.push(carrier);
            (line.text, is_on_a_sheet) = (name.clone(), true);
            Fate::Gear("the character's figures".to_string())
        } else if shown.is_empty() {
            Fate::Layout
        } else if wishes.get(&number) == Some(&false) {
            Fate::passed_over(LEFT_OUT)
        } else if let Some(carrier) = carriers.last_mut().filter(|_| {
            is_on_a_sheet
                && ["- ", "* "]
                    .iter()
                    .any(|mark| shown.trim_start().starts_with(mark))
        }) {
            match item_line::read(&crossing.from, whole) {
                Ok(mut items) => {
                    items.iter_mut().for_each(|item| crossing.carry_over(item));
                    let fate = Fate::Gear(join(&items, ", "));
                    let depth = (whole.len() - whole.trim_start().len()) / 2;
                    contents_at(&mut carrier.items, depth.min(limits::NESTING)).extend(items);
                    fate
                }
                Err(refusal) => Fate::Faulty(vec![format!("{source}, line {number}: {refusal}")]),
            }
        } else {
            Fate::passed_over("worked out from the gear and the comments")
        };
        lines.push(line);
    }

    let to = addressing.to.filter(|_| carriers.len() == 1);
    let mut deliveries = Vec::new();
    for mut carrier in carriers {
        let placed = carrier.items.drain(..).map(|item| (None, item)).collect();
        let recipient = to.map_or(Recipient::New(Box::new(carrier)), |to| {
            Recipient::Here(to.clone())
        });
        deliveries.push(Delivery {
            placed,
            is_whole: true,
            ..Delivery::to(recipient)
        });
    }
    if let Some(first) = deliveries.first_mut() {
        first.catalogue = crossing.adopted;
    }
    Ok(Imported {
        deliveries: Ok(deliveries),
        notes: Vec::new(),
        lines,
    })
}

/// The contents of the last item at each depth, down to this one.
fn contents_at(items: &mut Vec<Item>, depth: usize) -> &mut Vec<Item> {
    match (depth, items.len()) {
        (0, _) | (_, 0) => items,
        (_, length) => contents_at(&mut items[length - 1].contents, depth - 1),
    }
}
