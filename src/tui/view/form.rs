//! Forms. The rules form also shows what each choice does, and everyone's speed under it.

use ratatui::layout::Rect;

use super::canvas::{Canvas, Hit, Scroller, inset, row, take_bottom, take_left, take_top};
use super::chrome::paragraph;
use super::popups::input;
use crate::text::{columns, width, wrap};
use crate::tui::app::App;
use crate::tui::form::{Field, Form, Subject};
use crate::tui::preview::pace_change;

const COLUMN_WIDTH: usize = 36;

pub fn draw(canvas: &mut Canvas<'_>, app: &App, form: &Form, mut area: Rect, over_all: Rect) {
    if form.subject == Subject::Rules {
        return rules(canvas, app, form, over_all);
    }
    let across = (usize::from(area.width).saturating_sub(2) / COLUMN_WIDTH).clamp(1, 2);
    // The note is last, and has the whole width.
    let paired = form.fields.len() - 1;
    let down = paired.div_ceil(across);
    if down + 4 > area.height.into() {
        area = Rect {
            height: (down as u16 + 4).min(over_all.height),
            ..over_all
        };
    }
    let mut inside = canvas.popup(area, &form.title);
    let selected = &form.fields[form.selected];
    let help_rows = if usize::from(inside.height) > down + 3 {
        2
    } else {
        1
    };
    let help = inset(take_bottom(&mut inside, help_rows));
    paragraph(
        canvas,
        help,
        &wrap(&selected.help(), help.width.into()),
        canvas.theme.accent,
    );

    let place = |index: usize| {
        if index == paired {
            (0, down)
        } else {
            (index / down, index % down)
        }
    };
    let shown = canvas.visible(Scroller::Modal, down + 1, place(form.selected).1, inside);
    let label_width = form
        .fields
        .iter()
        .map(|field| width(&field.label))
        .max()
        .unwrap_or(0)
        .min(usize::from(inside.width) / 2);
    for (index, field) in form.fields.iter().enumerate() {
        let (column, line) = place(index);
        if shown.contains(&line) {
            let mut whole = row(inside, line - shown.start);
            let column_width = usize::from(whole.width) / if index == paired { 1 } else { across };
            take_left(&mut whole, column * column_width);
            one_field(
                canvas,
                take_left(&mut whole, column_width),
                form,
                index,
                field,
                label_width,
            );
        }
    }
    canvas.scrollbar(inside, &shown, down + 1);
}

fn one_field(
    canvas: &mut Canvas<'_>,
    mut line: Rect,
    form: &Form,
    index: usize,
    field: &Field,
    label_width: usize,
) {
    let (theme, is_selected) = (canvas.theme, index == form.selected);
    canvas.clickable(line, Hit::Choice(index));
    canvas.write(
        &mut line,
        if is_selected { "▸ " } else { "  " },
        theme.plain,
    );
    canvas.line(
        take_left(&mut line, label_width + 2),
        &field.label,
        if is_selected { theme.title } else { theme.dim },
    );
    let style = if field.is_changed() {
        theme.accent.bold()
    } else {
        theme.plain
    };
    let typed = field.input.value();
    let mut rest = line;
    match is_selected {
        true => {
            rest = input(
                canvas,
                line,
                &field.input,
                if form.fresh { theme.selected } else { style },
            )
        }
        false => drop(canvas.write(&mut rest, typed, style)),
    }
    let completion = field
        .value()
        .chars()
        .skip(typed.chars().count())
        .collect::<String>();
    canvas.write(
        &mut rest,
        if typed.is_empty() && completion.is_empty() {
            &field.placeholder
        } else {
            &completion
        },
        theme.dim,
    );
    if is_selected && !field.choices.is_empty() && rest.width >= 4 {
        canvas.write(&mut rest, " ‹ ›", theme.dim);
    }
}

fn rules(canvas: &mut Canvas<'_>, app: &App, form: &Form, area: Rect) {
    const VALUE_WIDTH: usize = 18;
    let (state, theme) = (app.state(), canvas.theme);
    let mut inside = canvas.popup(area, &form.title);
    let label_width = form
        .fields
        .iter()
        .map(|field| width(&field.label))
        .max()
        .unwrap_or(0);
    let field_width = label_width + 4 + VALUE_WIDTH;
    // Beside each field if there is room, and otherwise under it.
    let beside = form
        .fields
        .iter()
        .all(|field| field_width + width(&field.help()) < inside.width.into());
    let each = if beside { 1 } else { 2 };
    let list = take_top(&mut inside, each * form.fields.len());
    let shown = canvas.visible(
        Scroller::Modal,
        form.fields.len(),
        form.selected,
        Rect {
            height: list.height / each as u16,
            ..list
        },
    );
    for index in shown.clone() {
        let (field, top) = (&form.fields[index], each * (index - shown.start));
        let mut line = row(list, top);
        one_field(
            canvas,
            take_left(&mut line, field_width),
            form,
            index,
            field,
            label_width,
        );
        let mut under = row(list, top + 1);
        take_left(&mut under, 4);
        canvas.line(
            if beside { line } else { under },
            &field.help(),
            if index == form.selected {
                theme.accent
            } else {
                theme.dim
            },
        );
    }

    take_top(&mut inside, 1);
    let speeds: Vec<Vec<String>> = (0..state.sheets.len())
        .filter(|&index| !state.is_stash(index))
        .map(|index| {
            let was = &*state.sheets[index];
            let now = form
                .preview
                .as_ref()
                .and_then(|preview| preview.sheet(state, index))
                .unwrap_or(was);
            vec![
                crate::text::clip(state.name(index), 14),
                pace_change(was, now).unwrap_or_default(),
            ]
        })
        .collect();
    let lines = columns(&speeds, "<<");
    let column_width = lines
        .iter()
        .map(|line| width(line))
        .max()
        .unwrap_or(0)
        .max(22)
        + 2;
    let mut rest = Rect {
        x: inside.x + 2,
        width: inside.width.saturating_sub(3),
        ..inside
    };
    let down = lines
        .len()
        .div_ceil((usize::from(rest.width) / column_width).max(1))
        .max(1);
    for lines in lines.chunks(down) {
        let column = take_left(&mut rest, column_width);
        for (index, line) in lines.iter().enumerate() {
            canvas.line(
                row(column, index),
                line,
                if line.contains('→') {
                    theme.accent.bold()
                } else {
                    theme.plain
                },
            );
        }
    }
}
