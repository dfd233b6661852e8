//! What frames every screen, and what shows in place of one.

use ratatui::layout::Rect;

use super::keys::CommonKey;
use super::keys::Hint;
use super::paint::{Canvas, Hit, inset, row};
use super::screens::common;
use super::view::Scene;
use super::widgets::fitted;
use crate::campaign::PartyView;
use crate::contents::time;
use crate::model::Viewer;
use crate::rules::HOUSE_ID;
use crate::text::{width, wrap};

/// This is the smallest terminal that the screens are drawn in.
const LEAST_COLUMNS: u16 = 32;
const LEAST_ROWS: u16 = 12;

/// Timers leave at least this much of the header for the party's name.
const ROOM_FOR_THE_NAME: usize = 12;

/// Draws the party's name, its rules, its timers, the clock and its pace.
pub fn header(canvas: &mut Canvas<'_>, mut area: Rect, scene: &Scene<'_>) {
    let theme = canvas.theme;
    let state = scene.state;
    if !state.missing().is_empty() {
        canvas.write_right(&mut area, ", someone missing", theme.bad);
    }
    if let Some(now) = state.pace_label() {
        let after = scene
            .preview
            .and_then(|preview| preview.outcome.as_ref()?.state.pace_label());
        let pace = now.change_to(after.as_ref().unwrap_or(&now));
        canvas.write_right(&mut area, &format!("party {pace}"), theme.title);
        canvas.write_right(&mut area, " · ", theme.dim);
    }
    if let Some(fight) = &state.party.settings.fight {
        canvas.write_right(&mut area, &format!(" · round {}", fight.round), theme.warn);
    } else if let turns @ 1.. = time::turns(state)
        && state.rules.set.step.is_none()
    {
        canvas.write_right(&mut area, &format!(" · turn {turns}"), theme.plain);
    }
    canvas.write_right(
        &mut area,
        &format!("  {}", state.party.settings.clock),
        theme.plain,
    );
    if scene.viewer == Viewer::Gm {
        canvas.write(&mut area, " GM VIEW ", theme.bad.reversed());
        canvas.write(&mut area, " ", theme.plain);
    }
    if scene.is_old {
        canvas.write(&mut area, " OLD ", theme.warn.reversed());
        canvas.write(&mut area, " ", theme.plain);
    }
    if let Some(host) = scene.host {
        let here = format!("  {} here", host.players().len());
        canvas.write_right(&mut area, &here, theme.good);
    }
    // An overlay may have the status line, so news takes the place of the party's name.
    if let Some(news) = scene.news.filter(|_| scene.has_overlay) {
        return canvas.line(area, news, theme.accent);
    }
    let timers = time::timers(state);
    if !timers.is_empty() {
        let room = usize::from(area.width).saturating_sub(ROOM_FOR_THE_NAME);
        canvas.write_right(
            &mut area,
            &format!("  {}", fitted(&timers, room).0),
            theme.warn,
        );
    }
    canvas.write(&mut area, &state.party.settings.name, theme.title);

    let set = &state.rules.set;
    let mut rules = format!(" · {}", set.name);
    if set.has_house_rules() && set.id != HOUSE_ID {
        rules += ", house rules";
    }
    if width(&rules) <= area.width.into() {
        canvas.write(&mut area, &rules, theme.dim);
    }
}

/// Draws as many hints as fit. The last is for help or for leaving, so it always keeps its place.
pub fn footer(canvas: &mut Canvas<'_>, mut area: Rect, hints: &[Hint]) {
    const GAP: &str = "  ";
    let Some((last, others)) = hints.split_last() else {
        return;
    };
    for hint in others {
        if hint_width(hint) + GAP.len() + hint_width(last) > area.width.into() {
            break;
        }
        draw_hint(canvas, &mut area, hint);
        canvas.write(&mut area, GAP, canvas.theme.plain);
    }
    draw_hint(canvas, &mut area, last);
}

fn hint_width(hint: &Hint) -> usize {
    width(&hint.label) + 1 + width(hint.word)
}

fn draw_hint(canvas: &mut Canvas<'_>, area: &mut Rect, hint: &Hint) {
    let theme = canvas.theme;
    let key = canvas.write(area, &hint.label, theme.accent.bold());
    canvas.write(area, " ", theme.plain);
    let word = canvas.write(area, hint.word, theme.plain);
    canvas.clickable(key.union(word), Hit::Key(hint.key));
}

pub fn nobody_here(canvas: &mut Canvas<'_>, area: Rect, scene: &Scene<'_>) {
    let inside = inset(canvas.panel(area, "", false));
    canvas.line(
        row(inside, 1),
        &common::nobody_here(scene),
        canvas.theme.plain,
    );
}

pub fn is_too_small(area: Rect) -> bool {
    area.width < LEAST_COLUMNS || area.height < LEAST_ROWS
}

pub fn too_small(canvas: &mut Canvas<'_>, scene: &Scene<'_>) {
    let area = canvas.area();
    let mut lines = Vec::new();
    if let Some(index) = scene.current {
        let pace = scene.state.sheets[index].pace_label().unwrap_or_default();
        lines.push(format!("{} {pace}", scene.state.name(index)));
    }
    lines.extend(wrap(
        &format!("packmule needs {LEAST_COLUMNS}×{LEAST_ROWS} or more."),
        area.width.into(),
    ));
    canvas.paragraph(area, &lines, canvas.theme.plain);
}

/// No figure is shown while the rules that would give it cannot be read.
pub fn broken(canvas: &mut Canvas<'_>, party: &PartyView, scene: &Scene<'_>) {
    let inside = inset(canvas.panel(canvas.area(), "A file needs mending", true));
    let room = inside.width.into();
    let mut lines = vec![String::new()];
    for problem in &party.broken {
        lines.extend(wrap(&problem.headline(), room));
        lines.extend(problem.excerpt());
        lines.push(String::new());
    }
    lines.extend(wrap(&format!("The party is in {}", party.location), room));
    let opening = "It opens here as soon as the file is right. Nothing has been changed.";
    lines.extend(wrap(
        &scene.keymap.advice(opening, CommonKey::Quit, "to quit"),
        room,
    ));
    canvas.paragraph(inside, &lines, canvas.theme.plain);
}
