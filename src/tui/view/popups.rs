//! Prompts and pages.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use tui_input::Input;

use super::canvas::{Canvas, Hit, Scroller, inset, row, take_bottom, take_left};
use super::chrome::paragraph;
use crate::text::{join, printable, width, wrap};
use crate::tui::app::App;
use crate::tui::page::Page;
use crate::tui::preview::{Preview, pace_change};
use crate::tui::prompt::Prompt;

const MOST_ROWS: usize = 10;
const MOST_CHANGES: usize = 6;

/// The text around the cursor, and the cursor itself.
pub fn input(canvas: &mut Canvas<'_>, area: Rect, input: &Input, style: Style) -> Rect {
    let (value, room) = (input.value(), usize::from(area.width).saturating_sub(1));
    let cursor = value
        .char_indices()
        .nth(input.cursor())
        .map_or(value.len(), |(at, _)| at);
    let mut used = 0;
    let in_sight = value[..cursor].char_indices().rev().take_while(|(_, c)| {
        used += width(c.encode_utf8(&mut [0; 4]));
        used <= room
    });
    let start = in_sight.last().map_or(cursor, |(at, _)| at);
    let mut rest = area;
    canvas.write(&mut rest, &printable(&value[start..cursor]), style);
    canvas.cursor = (!rest.is_empty()).then(|| Position::new(rest.x, rest.y));
    canvas.write(
        &mut rest,
        &value[cursor..].chars().take(room + 1).collect::<String>(),
        style,
    );
    rest
}

pub fn prompt(canvas: &mut Canvas<'_>, app: &App, prompt: &Prompt, mut area: Rect) {
    let (state, theme) = (app.state(), canvas.theme);
    let mut changes = prompt
        .preview()
        .map(|preview| preview.changes(state))
        .unwrap_or_default();
    // On a sheet, the gauge below shows the carrier's own change.
    if let Some(own) = app.carrier().filter(|_| !app.on_party_screen) {
        changes.retain(|change| !change.starts_with(&format!("{}: ", own.name)));
    }
    if changes.len() > MOST_CHANGES {
        changes = wrap(&changes.join("; "), usize::from(area.width) - 4);
    }
    let change_rows = changes
        .len()
        .min(MOST_CHANGES)
        .max(usize::from(prompt.verdicts));
    let input_rows = usize::from(!prompt.is_menu());
    let height = 2 + input_rows + prompt.choices.len().min(MOST_ROWS) + change_rows;
    // A sliver of the pane's border above the prompt would only be clutter.
    let height = height + usize::from(height + 1 == usize::from(area.height));
    let mut inside = canvas.popup(take_bottom(&mut area, height), &prompt.title);

    // The input is on the last line, so that it holds still while the list above it changes.
    let mut line = inset(take_bottom(&mut inside, input_rows));
    canvas.write(&mut line, "› ", theme.accent.bold());
    let rest = input(canvas, line, &prompt.input, theme.title);
    if prompt.input.value().is_empty() {
        canvas.line(rest, &prompt.placeholder, theme.dim);
    } else if prompt.choices.is_empty() {
        canvas.line(rest, "   nothing matches", theme.dim);
    }
    paragraph(
        canvas,
        inset(take_bottom(&mut inside, change_rows)),
        &changes,
        theme.accent,
    );

    let shown = canvas.visible(
        Scroller::Modal,
        prompt.choices.len(),
        prompt.selected,
        inside,
    );
    let label_width = prompt.choices[shown.clone()]
        .iter()
        .map(|choice| width(&choice.label) + 2)
        .max()
        .unwrap_or(0);
    for index in shown.clone() {
        let (choice, whole) = (&prompt.choices[index], row(inside, index - shown.start));
        let mut line = whole;
        canvas.write(
            &mut line,
            if index == prompt.selected {
                "▸ "
            } else {
                "  "
            },
            theme.plain,
        );
        canvas.write(
            &mut line,
            &choice.key.map(|key| format!("{key}  ")).unwrap_or_default(),
            theme.accent.bold(),
        );
        let (detail, style) = match prompt.preview_of(index).filter(|_| prompt.verdicts) {
            Some(Preview {
                refusal: Some(refusal),
                ..
            }) => (
                format!("✗ {}", crate::report::gist(refusal)),
                theme.bad.not_bold(),
            ),
            Some(preview) => (verdict(app, preview), theme.warn),
            None => (choice.detail.clone(), theme.dim),
        };
        let most = if detail.is_empty() {
            usize::MAX
        } else {
            usize::from(line.width) / 2
        };
        let label = take_left(&mut line, label_width.min(most));
        canvas.line(
            Rect {
                width: label.width.saturating_sub(1),
                ..label
            },
            &choice.label,
            theme.plain,
        );
        canvas.line(
            Rect {
                width: line.width.saturating_sub(1),
                ..line
            },
            &detail,
            style,
        );
        if index == prompt.selected {
            canvas.tint(whole, Style::reset().patch(theme.selected));
        }
        canvas.clickable(whole, Hit::Choice(index));
    }
    canvas.scrollbar(inside, &shown, prompt.choices.len());
}

/// Whose speed would change.
fn verdict(app: &App, preview: &Preview) -> String {
    let state = app.state();
    let change = |index: usize| {
        let (was, now) = (&state.sheets[index], preview.sheet(state, index)?);
        Some(format!(
            "{} {}",
            state.name(index),
            pace_change(was, now).filter(|_| was.pace() != now.pace())?
        ))
    };
    join((0..state.sheets.len()).filter_map(change), ", ")
}

pub fn page(canvas: &mut Canvas<'_>, page: &Page, area: Rect) {
    let inside = canvas.popup(area, &page.title);
    let (text, height) = (inset(inside), usize::from(inside.height));
    let lines: Vec<(String, bool)> = (page.lines.iter().enumerate())
        .flat_map(|(index, line)| {
            let is_heading = !line.starts_with(' ')
                && page
                    .lines
                    .get(index + 1)
                    .is_some_and(|next| next.starts_with("  "));
            wrap(line, text.width.into())
                .into_iter()
                .map(move |part| (part, is_heading))
        })
        .collect();
    let last_top = lines.len().saturating_sub(height);
    let top = page.top.min(last_top);
    for (index, (line, is_heading)) in lines.iter().skip(top).take(height).enumerate() {
        canvas.line(
            row(text, index),
            line,
            if *is_heading {
                canvas.theme.title
            } else {
                canvas.theme.plain
            },
        );
    }
    canvas.set_page(height, last_top);
    canvas.scrollbar(inside, &(top..lines.len().min(top + height)), lines.len());
}
