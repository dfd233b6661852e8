//! What frames every screen: the header, the tabs, the status line and the footer.

use ratatui::layout::Rect;

use super::canvas::{Canvas, Hit, inset, row, take_bottom};
use crate::text::{clip, width, wrap};
use crate::tui::app::{App, Modal};
use crate::tui::keys::{self, Action, Binding, Scope};

pub fn header(canvas: &mut Canvas<'_>, app: &App, mut area: Rect) {
    let (state, theme) = (app.state(), canvas.theme);
    let after = app
        .preview()
        .and_then(|preview| preview.outcome.as_ref()?.state.pace_label());
    let pace = match (state.pace_label(), after) {
        (Some(now), Some(after)) if now != after => {
            Some(format!("party {}", now.change_to(&after)))
        }
        (now, _) => now.map(|now| format!("party {now}")),
    };
    if !state.missing().is_empty() {
        canvas.write_right(&mut area, ", someone missing", theme.bad);
    }
    if let Some(pace) = pace {
        canvas.write_right(&mut area, &pace, theme.title);
        canvas.write_right(&mut area, " · ", theme.dim);
    }
    canvas.write_right(
        &mut area,
        &format!("  {}", state.party.settings.clock),
        theme.plain,
    );
    canvas.write(&mut area, &state.party.settings.name, theme.title);
    let rules = format!(
        " · {}{}",
        state.rules.set.name,
        if state.rules.set.has_house_rules() && state.rules.set.id != crate::rules::HOUSE_ID {
            ", house rules"
        } else {
            ""
        }
    );
    if width(&rules) <= area.width.into() {
        canvas.write(&mut area, &rules, theme.dim);
    }
}

pub fn tabs(canvas: &mut Canvas<'_>, app: &App, mut area: Rect) {
    const LONGEST_NAME: usize = 14;
    let (state, theme, current) = (app.state(), canvas.theme, app.index().unwrap_or(0));
    let parts = |index: usize| {
        let speed = |sheet: &crate::rules::Sheet| sheet.speed.map(|speed| speed.to_string());
        let (sheet, after) = (
            &state.sheets[index],
            app.preview()
                .and_then(|preview| preview.sheet(state, index))
                .and_then(speed),
        );
        let pace = match (speed(sheet), after) {
            (Some(now), Some(after)) if now != after => format!(" {now}→{after}"),
            (now, _) => now.map(|now| format!(" {now}")).unwrap_or_default(),
        };
        let flag = if sheet.error.is_some() || !sheet.breaches.is_empty() {
            "!"
        } else {
            ""
        };
        (
            if index < 9 {
                format!("{} ", index + 1)
            } else {
                String::new()
            },
            clip(state.name(index), LONGEST_NAME),
            format!("{pace}{flag}"),
        )
    };
    let size = |index: usize| {
        let (number, name, pace) = parts(index);
        number.len() + width(&name) + width(&pace) + 2
    };
    // As many tabs before the current one as fit, with room for the one after it.
    let (count, room) = (
        state.sheets.len(),
        usize::from(area.width).saturating_sub(2),
    );
    let mut used = 0;
    let fitting = (0..count.min(current + 2)).rev().take_while(|&index| {
        used += size(index);
        used <= room
    });
    let first = fitting.last().unwrap_or(current).min(current);
    canvas.write(&mut area, if first > 0 { "‹" } else { "" }, theme.dim);
    for index in first..count {
        if index > current && size(index) + usize::from(index + 1 < count) > area.width.into() {
            canvas.write_right(&mut area, "›", theme.dim);
            break;
        }
        let (number, name, pace) = parts(index);
        let band = state.sheets[index]
            .band
            .as_ref()
            .map_or(theme.bad, |band| theme.severity(band.index, band.last));
        let is_elsewhere = state.party.carriers[index].away;
        let styles = if index == current {
            [theme.selected.bold(); 3]
        } else {
            [
                theme.dim,
                if is_elsewhere { theme.dim } else { theme.plain },
                band,
            ]
        };
        let texts = [
            format!("{}{number}", if index == current { '▸' } else { ' ' }),
            name,
            pace + " ",
        ];
        for (text, style) in texts.iter().zip(styles) {
            let written = canvas.write(&mut area, text, style);
            canvas.clickable(written, Hit::Carrier(index));
        }
    }
}

/// A message too long for its lines rises over `above` until the next key.
pub fn status(canvas: &mut Canvas<'_>, app: &App, area: Rect, mut above: Rect) {
    let theme = canvas.theme;
    let (lines, style) = match (app.preview(), &app.status) {
        (Some(preview), _) => match (&preview.refusal, &preview.outcome) {
            (Some(refusal), _) => (
                refusal
                    .to_string()
                    .lines()
                    .take(1)
                    .map(str::to_string)
                    .collect(),
                theme.bad,
            ),
            (None, outcome) => (
                outcome
                    .iter()
                    .flat_map(|outcome| outcome.said.clone())
                    .map(|line| format!("→ {line}"))
                    .collect(),
                theme.dim,
            ),
        },
        (None, status) if status.lines.is_empty() => (
            app.warnings
                .iter()
                .take(1)
                .map(|warning| format!("! {warning}"))
                .collect(),
            theme.warn,
        ),
        (None, status) => (
            status.lines.clone(),
            if status.is_refusal {
                theme.bad
            } else {
                theme.plain
            },
        ),
    };
    let wrapped = wrap(&lines.join(" "), area.width.into());
    if wrapped.len() > area.height.into() && app.modal.is_none() && !app.status.lines.is_empty() {
        let lines: Vec<String> = lines
            .iter()
            .flat_map(|line| wrap(line, usize::from(above.width).saturating_sub(4)))
            .collect();
        let inside = inset(canvas.popup(take_bottom(&mut above, lines.len() + 2), ""));
        return paragraph(canvas, inside, &lines, style);
    }
    paragraph(canvas, area, &wrapped, style);
}

/// The last line in sight ends in `…` if there are more.
pub fn paragraph(
    canvas: &mut Canvas<'_>,
    area: Rect,
    lines: &[String],
    style: ratatui::style::Style,
) {
    let height = usize::from(area.height);
    for (index, line) in lines.iter().enumerate().take(height) {
        let more = if index + 1 == height && lines.len() > height {
            " …"
        } else {
            ""
        };
        canvas.line(row(area, index), &format!("{line}{more}"), style);
    }
}

/// The keys that matter most here and now, as many as fit.
pub fn footer(canvas: &mut Canvas<'_>, app: &App, mut area: Rect) {
    use Action as A;
    const ON_A_SHEET: &[Action] = &[
        A::Overrule,
        A::Add,
        A::Move,
        A::Use,
        A::Drop,
        A::Equip,
        A::Undo,
        A::PartyScreen,
        A::Find,
        A::Plans,
        A::Why,
        A::Edit,
        A::Packs,
        A::Light,
        A::Turn,
        A::Money,
        A::New,
    ];
    const ON_THE_PARTY: &[Action] = &[
        A::Overrule,
        A::Accept,
        A::Packs,
        A::Turn,
        A::HitPoints,
        A::Money,
        A::Plans,
        A::Ride,
        A::Undo,
        A::New,
        A::Find,
        A::Light,
        A::Add,
        A::Why,
        A::Edit,
    ];
    let (scope, theme) = (app.scope(), canvas.theme);
    let mut bindings: Vec<&Binding> = keys::bindings(scope)
        .filter(|binding| !binding.hint.is_empty() && app.offers(binding.action))
        .collect();
    bindings.retain(|binding| {
        scope != Scope::Page || binding.action != A::Down || canvas.drawn.last_page_top > 0
    });
    if app.modal.is_none() {
        let order = if scope == Scope::Party {
            ON_THE_PARTY
        } else {
            ON_A_SHEET
        };
        bindings.retain(|binding| order.contains(&binding.action) || binding.action == A::Help);
        bindings.sort_by_key(|binding| {
            order
                .iter()
                .position(|action| *action == binding.action)
                .unwrap_or(usize::MAX)
        });
    }
    let words = |binding: &Binding| {
        let hint = match (&app.modal, binding.action) {
            (Some(Modal::Form(form)), A::Accept) if form.is_unfinished() => "next",
            (None, A::Drop) if app.selected().is_some_and(|item| item.dropped) => "pick up",
            (None, A::Equip)
                if app
                    .selected()
                    .is_some_and(|item| item.equipped && !item.dropped) =>
            {
                "unequip"
            }
            _ => binding.hint,
        };
        let key = binding.keys.split(' ').next().unwrap_or_default();
        (
            key.replace("Right", "← →").replace("Down", "↑ ↓"),
            format!(" {hint}  "),
        )
    };
    // The last hint is the way to help or the way out, so it always keeps its place.
    let reserved = bindings
        .last()
        .map(|last| words(last))
        .map_or(0, |(key, hint)| width(&key) + hint.trim_end().len());
    let mut is_full = false;
    for (index, binding) in bindings.iter().enumerate() {
        let ((key, hint), is_last) = (words(binding), index + 1 == bindings.len());
        is_full |= width(&key) + hint.len() + reserved > area.width.into();
        if is_last || !is_full {
            let written = canvas
                .write(&mut area, &key, theme.accent.bold())
                .union(canvas.write(
                    &mut area,
                    if is_last { hint.trim_end() } else { &hint },
                    theme.plain,
                ));
            canvas.clickable(written, Hit::Key(binding.action));
        }
    }
}
