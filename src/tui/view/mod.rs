//! Draws the app. Only the rows in sight are built, so a frame costs the same for any party.

mod canvas;
mod chrome;
mod form;
mod gauge;
mod party;
mod popups;
mod sheet;

use ratatui::Frame;
use ratatui::layout::Rect;

pub use canvas::{Canvas, Drawn, Hit, Theme};

use super::app::{App, Modal};
use crate::text::wrap;
use canvas::{inset, row, take_bottom, take_top};

const SMALLEST: (u16, u16) = (32, 12);

pub fn draw(frame: &mut Frame<'_>, app: &App) -> Drawn {
    let screen = frame.area();
    let mut canvas = Canvas::new(frame.buffer_mut(), app.theme, &app.drawn);
    if !app.campaign.broken().is_empty() {
        broken(&mut canvas, app, screen);
    } else if screen.width < SMALLEST.0 || screen.height < SMALLEST.1 {
        tiny(&mut canvas, app, screen);
    } else {
        whole(&mut canvas, app, screen);
    }
    let (cursor, drawn) = (canvas.cursor, canvas.finish());
    cursor
        .into_iter()
        .for_each(|cursor| frame.set_cursor_position(cursor));
    drawn
}

fn whole(canvas: &mut Canvas<'_>, app: &App, mut area: Rect) {
    let is_short = area.height < 20;
    let footer = take_bottom(&mut area, 1);
    let status = take_bottom(&mut area, if is_short { 1 } else { 2 });
    chrome::header(canvas, app, inset(take_top(&mut area, 1)));
    let mut over_all = area;
    match app.index() {
        Some(_) if app.on_party_screen => party::draw(canvas, app, area),
        Some(index) => {
            chrome::tabs(canvas, app, take_top(&mut area, usize::from(!is_short)));
            over_all = area;
            gauge::draw(canvas, app, index, &mut area);
            sheet::draw(canvas, app, index, area);
        }
        None => {
            let inside = inset(canvas.panel(area, "", false));
            canvas.line(
                row(inside, 1),
                "Nobody is here yet. Press n to make a character.",
                canvas.theme.plain,
            );
        }
    }
    // A prompt or form leaves the gauge in sight, unless there is no room for both.
    let area = if area.height < 9 { over_all } else { area };
    match &app.modal {
        Some(Modal::Prompt(prompt)) => popups::prompt(canvas, app, prompt, area),
        Some(Modal::Form(open)) => form::draw(canvas, app, open, area, over_all),
        Some(Modal::Page(page)) => popups::page(canvas, page, over_all.union(status)),
        None => {}
    }
    if !matches!(app.modal, Some(Modal::Page(_))) {
        chrome::status(canvas, app, inset(status), area);
    }
    chrome::footer(canvas, app, inset(footer));
}

fn tiny(canvas: &mut Canvas<'_>, app: &App, area: Rect) {
    let state = app.state();
    let gist = app.index().map(|index| {
        format!(
            "{} {}",
            state.name(index),
            state.sheets[index].pace_label().unwrap_or_default()
        )
    });
    let note = format!("packmule needs {}×{} or more.", SMALLEST.0, SMALLEST.1);
    for (index, line) in gist
        .into_iter()
        .chain(wrap(&note, area.width.into()))
        .enumerate()
    {
        canvas.line(row(area, index), &line, canvas.theme.plain);
    }
}

/// No figure is shown while the rules that would give it cannot be read.
fn broken(canvas: &mut Canvas<'_>, app: &App, area: Rect) {
    let inside = inset(canvas.panel(area, "A file needs mending", true));
    let problems = crate::text::join(app.campaign.broken(), "\n\n");
    let advice = format!(
        "\nThe party is in {}\nIt opens here as soon as the file is right. Nothing has been changed. Press q to quit.",
        app.campaign.folder().path().display()
    );
    let lines = format!("\n{problems}\n{advice}");
    let wrapped = lines.lines().flat_map(|line| {
        if line.starts_with(' ') {
            vec![line.to_string()]
        } else {
            wrap(line, inside.width.into())
        }
    });
    for (index, line) in wrapped.enumerate() {
        canvas.line(row(inside, index), &line, canvas.theme.plain);
    }
}
