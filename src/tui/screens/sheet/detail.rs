//! All that there is to say of the selected item, where the screen has room for it.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::filter::worth;
use crate::model::{Item, Num};
use crate::report;
use crate::rules::{Hold, Load, Row, Shown, names};
use crate::state::State;
use crate::text::{capitalised, join, width, wrap};
use crate::tui::paint::{Canvas, inset, take_left, take_top};
use crate::tui::widgets::bars;

const WIDEST_METER: usize = 24;

pub fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    state: &State,
    carrier: usize,
    item: Option<&Item>,
) {
    let theme = canvas.theme;
    let mut inside = inset(canvas.panel(area, "", false));
    let Some(item) = item else { return };
    let listed = state.listing(carrier).row(item.id);
    let title = theme.gear(listed.sort).patch(theme.title);
    canvas.on_border(Rect { height: 1, ..area }, &item.to_string(), title);

    paragraph(
        canvas,
        &mut inside,
        &place(state, carrier, item),
        theme.plain,
    );
    let facts = capitalised(&report::facts_of(item, listed));
    paragraph(canvas, &mut inside, &facts, theme.warn);

    let figures = figures(state, carrier, item);
    let label_width = figures.iter().map(|(label, _)| width(label)).max();
    let label_width = label_width.unwrap_or(0) + 2;
    for (label, value) in &figures {
        let mut line = take_top(&mut inside, 1);
        canvas.line(take_left(&mut line, label_width), label, theme.dim);
        canvas.line(line, value, theme.plain);
    }
    for hold in listed.holds.iter().flatten() {
        let mut line = take_top(&mut inside, 1);
        canvas.line(take_left(&mut line, label_width), "Holds", theme.dim);
        draw_hold(canvas, line, hold);
    }
    for line in item.note.lines() {
        paragraph(canvas, &mut inside, line, theme.plain.italic());
    }
    paragraph(
        canvas,
        &mut inside,
        &elsewhere(state, carrier, item),
        theme.dim,
    );
}

/// Takes the rows that it needs off the top of `area`.
fn paragraph(canvas: &mut Canvas<'_>, area: &mut Rect, text: &str, style: Style) {
    if !text.is_empty() {
        let lines = wrap(text, area.width.into());
        canvas.paragraph(take_top(area, lines.len()), &lines, style);
    }
}

fn draw_hold(canvas: &mut Canvas<'_>, mut line: Rect, hold: &Hold) {
    let theme = canvas.theme;
    let figures = format!(" {} {}", hold.fraction(), hold.unit);
    let room = usize::from(line.width).saturating_sub(width(&figures));
    let meter = take_left(&mut line, room.min(WIDEST_METER));
    bars::hold(canvas, meter, hold);
    canvas.line(line, &figures, theme.plain);
}

/// Where it is, and its own tags.
fn place(state: &State, carrier: usize, item: &Item) -> String {
    let owner = &state.party.carriers[carrier];
    let mut place = match owner.container_of(item.id) {
        Some(container) => format!("In {}", container.name),
        None if item.dropped => "Dropped".to_string(),
        None if item.equipped => "Equipped".to_string(),
        None => "Loose".to_string(),
    };
    for tag in item.tags.iter().filter(|tag| *tag != names::LOOT) {
        place += &format!(" · {tag}");
    }
    place
}

/// Each with its label.
fn figures(state: &State, carrier: usize, item: &Item) -> Vec<(String, String)> {
    let rules = &state.rules;
    let listing = state.listing(carrier);
    let listed = listing.row(item.id);
    let cells = listed.cells.iter().zip(&listing.titles);
    let counted = cells.filter(|(cell, _)| cell.unknown || !cell.amount.is_zero());
    let mut load = join(counted.map(|(cell, title)| cell.with_unit(title)), ", ");
    if load.is_empty() {
        load = "nothing".to_string();
    } else if !item.contents.is_empty() {
        load += ", with what is in it";
    }

    let coinage = &rules.set.coinage;
    let value = match (worth(item, listing), listed.worth) {
        (Some(all), Some(each)) if all != each && each != Num::ONE => {
            format!("{}, at {} each", coinage.show(all), coinage.show(each))
        }
        (Some(all), _) => coinage.show(all),
        (None, _) => "not valued".to_string(),
    };
    let mut figures = vec![
        ("Counts as".to_string(), load),
        ("Value".to_string(), value),
    ];

    let known = rules.entry_of(item);
    let owner = &state.party.carriers[carrier];
    let alone = Load::with_rows(rules, owner, vec![Row::loose(rules, item, 0)]);
    for field in rules.set.fields_shown(Shown::Form) {
        let own = item.figures.get(&field.name);
        let is_a_capacity = [names::HOLDS_WEIGHT, names::HOLDS_BULK].contains(&field.name.as_str());
        if let Some(figure) = own.or_else(|| known?.figure_for(item, &field.name))
            && let Ok(value) = field.read(figure, &rules.set)
            && !is_a_capacity
            && alone.asks_for(0, &field.name)
        {
            figures.push((field.label.clone(), field.show(value, &rules.set)));
        }
    }
    figures
}

/// Who else has some.
fn elsewhere(state: &State, carrier: usize, item: &Item) -> String {
    /// In a larger party, looking through everyone's gear would slow each frame.
    const MOST_LOOKED_AT: usize = 24;
    let carriers = &state.party.carriers;
    if carriers.len() > MOST_LOOKED_AT {
        return String::new();
    }
    let mut holders = Vec::new();
    for other in carriers
        .iter()
        .filter(|other| other.id != carriers[carrier].id)
    {
        let alike = other.all_items().filter(|own| own.name == item.name);
        if let count @ 1.. = alike.map(|own| own.count).sum::<u64>() {
            holders.push(format!("{} {}", other.name, Num::from(count)));
        }
    }
    if holders.is_empty() {
        return String::new();
    }
    format!("Others have: {}", holders.join(", "))
}
