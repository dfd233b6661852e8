//! Draws the order of the fight, and beside it the page of whoever the cursor is on.

use ratatui::layout::Rect;

use super::{FightKey, FightScreen, rows};
use crate::contents::fight::FightRow;
use crate::text::{pad_left, width};
use crate::tui::paint::{Canvas, Hit, inset, row, take_bottom, take_left, take_right, take_top};
use crate::tui::questions::fight::fighter_keys;
use crate::tui::screens::character::{self, Fill};
use crate::tui::view::{Room, Scene};
use crate::tui::widgets::bars;

/// From this width the page is beside the order. Below it, the page has any rows that are spare.
const SIDE_BY_SIDE: u16 = 110;
const PAGE_WIDTH: usize = 48;
const ROWS_FOR_A_PAGE: usize = 7;
const LONGEST_NAME: usize = 20;
const METER: usize = 8;

/// The widths of the columns whose cells vary.
struct Widths {
    name: usize,
    hit_points: usize,
    armour: usize,
    meter: usize,
}

pub fn draw(
    screen: &mut FightScreen,
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    current: usize,
    scene: &Scene<'_>,
) -> Room {
    let (theme, state) = (canvas.theme, scene.state);
    let mut room = Room::all_of(area);
    let mut rows = rows(scene);
    for one in &mut rows {
        show_preview(one, scene);
    }
    if character::is_worth_showing(state, current) {
        let spare = usize::from(area.height).saturating_sub(rows.len().max(3) + 3);
        let mut page = match area.width >= SIDE_BY_SIDE {
            true => take_right(&mut area, PAGE_WIDTH),
            false => take_bottom(&mut area, if spare >= ROWS_FOR_A_PAGE { spare } else { 0 }),
        };
        if !page.is_empty() {
            character::draw_small(canvas, &mut page, Fill::Whole, current, scene);
        }
    }
    let title = match &state.party.settings.fight {
        Some(fight) => format!("Round {}", fight.round),
        None => scene
            .keymap
            .advice("No fight is on.", FightKey::Next, "to start one"),
    };
    let mut inside = canvas.panel(area, &title, !scene.has_overlay);
    let widest =
        |cell: fn(&FightRow) -> &String| rows.iter().map(|one| width(cell(one))).max().unwrap_or(0);
    let widths = Widths {
        name: widest(|one| &one.name).clamp(4, LONGEST_NAME),
        hit_points: widest(|one| &one.hit_points).max(2),
        armour: widest(|one| &one.armour).clamp(2, 16),
        meter: if inside.width >= 60 { METER } else { 0 },
    };
    let header = format!(
        "{:<8}{:<name$}  {:>hit_points$}{:meter$}  {:<armour$}  Conditions",
        "    Init",
        "",
        "HP",
        "",
        "AC",
        name = widths.name + 2,
        hit_points = widths.hit_points,
        meter = widths.meter + 1,
        armour = widths.armour,
    );
    canvas.line(inset(take_top(&mut inside, 1)), &header, theme.dim);

    let cursor = rows.iter().position(|one| one.index == current);
    let shown = screen
        .scroll
        .follow(cursor.unwrap_or(0), rows.len(), inside.height);
    for place in shown.clone() {
        let (one, whole) = (&rows[place], row(inside, place - shown.start));
        let mark = match (
            screen.marks.contains(&one.id),
            screen.saved.contains(&one.id),
        ) {
            (true, _) => '●',
            (_, true) => '½',
            _ => ' ',
        };
        let key = fighter_keys().nth(place).unwrap_or(' ');
        draw_row(canvas, whole, one, (mark, key), &widths);
        if cursor == Some(place) {
            canvas.line(whole, "▸", theme.plain);
            if !scene.has_overlay {
                canvas.highlight(whole);
            }
        }
        canvas.clickable(whole, Hit::Carrier(one.index));
    }
    canvas.scrollbar(inside, &shown, rows.len());
    // A prompt goes under the order where there is room, so that its preview shows there.
    if usize::from(room.whole.height) >= rows.len() + 2 + ROWS_FOR_A_PAGE {
        take_top(&mut room.discreet, rows.len() + 2);
    }
    room
}

fn show_preview(row: &mut FightRow, scene: &Scene<'_>) {
    let after = scene
        .preview
        .and_then(|preview| preview.sheet(scene.state, row.index));
    if let Some(points) = after.and_then(|sheet| sheet.hit_points.as_ref())
        && *points != row.hit_points
    {
        row.hit_points = format!("{} → {points}", row.hit_points);
    }
}

fn draw_row(
    canvas: &mut Canvas<'_>,
    whole: Rect,
    one: &FightRow,
    (mark, key): (char, char),
    widths: &Widths,
) {
    let theme = canvas.theme;
    let mut line = inset(whole);
    canvas.write(&mut line, &mark.to_string(), theme.accent);
    canvas.write(&mut line, &format!("{key} "), theme.dim);
    let initiative = one
        .initiative
        .map(|total| total.to_string())
        .unwrap_or_default();
    canvas.write(&mut line, &pad_left(&initiative, 5), theme.plain);
    canvas.write(
        &mut line,
        if one.has_turn { " » " } else { "   " },
        theme.accent.bold(),
    );
    let style = match (one.is_fallen, one.is_foe) {
        (true, _) => theme.dim,
        (_, true) => theme.bad.not_bold(),
        (_, false) => theme.plain,
    };
    let name = take_left(&mut line, widths.name + 1);
    canvas.line(
        name,
        &one.name,
        if one.has_turn { style.bold() } else { style },
    );
    canvas.write(
        &mut line,
        &pad_left(&one.hit_points, widths.hit_points),
        theme.title,
    );
    take_left(&mut line, 1);
    let meter = take_left(&mut line, widths.meter);
    if let Some(health) = one.health {
        let wounds = usize::from(health <= 0.5) + usize::from(health <= 0.25);
        bars::meter(canvas, meter, health, theme.severity(wounds, 2));
    }
    take_left(&mut line, 2);
    canvas.line(
        take_left(&mut line, widths.armour + 2),
        &one.armour,
        theme.plain,
    );
    canvas.line(line, &one.conditions.join(", "), theme.warn);
}
