//! Draws the order of the fight, the sheet of whoever the cursor is on, and those of the next.

use ratatui::layout::Rect;

use super::{FightKey, FightScreen, rows};
use crate::contents::character::has_page;
use crate::contents::fight::FightRow;
use crate::text::{pad_left, width};
use crate::tui::paint::{Canvas, Hit, inset, row, take_bottom, take_left, take_right, take_top};
use crate::tui::questions::fight::fighter_keys;
use crate::tui::screens::character::{self, Fill};
use crate::tui::screens::panels;
use crate::tui::view::{Room, Scene};
use crate::tui::widgets::bars;

/// From this width the page is beside the order. Below it, the page has any rows that are spare.
const SIDE_BY_SIDE: u16 = 110;
const PAGE_WIDTH: usize = 48;
const ROWS_FOR_A_PAGE: usize = 7;
const ROWS_FOR_GEAR: u16 = 4;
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
    let for_order = rows.len().max(3) + 3;
    let spare = usize::from(area.height).saturating_sub(for_order);
    let below = if spare >= ROWS_FOR_A_PAGE { spare } else { 0 };
    let is_shown = character::is_worth_showing(state, current);
    if area.width >= SIDE_BY_SIDE {
        let mut side = take_right(&mut area, PAGE_WIDTH);
        if is_shown {
            let most = usize::from(side.height);
            character::draw_small(canvas, &mut side, Fill::UpTo(most), current, scene);
        }
        let rows_left = usize::from(side.height);
        panels::lately(
            canvas,
            &mut side,
            if is_shown {
                rows_left * 2 / 3
            } else {
                rows_left
            },
            scene,
        );
        if side.height >= ROWS_FOR_GEAR {
            panels::gear(canvas, side, state, current, "");
        }
        let others = pages_after(&rows, current, scene);
        if !others.is_empty() {
            draw_pages(canvas, take_bottom(&mut area, below), &others, scene);
        }
    } else if is_shown && below > 0 {
        character::draw_small(
            canvas,
            &mut take_bottom(&mut area, below),
            Fill::Whole,
            current,
            scene,
        );
    } else {
        panels::lately(canvas, &mut area, below, scene);
    }
    let title = match &state.party.settings.fight {
        Some(fight) => format!("Round {}", fight.round),
        None if scene.actor.player().is_some() => "No fight is on".to_string(),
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

/// Those who have a page, in their order from the one after `current`.
fn pages_after(rows: &[FightRow], current: usize, scene: &Scene<'_>) -> Vec<usize> {
    let mut order: Vec<usize> = rows.iter().map(|one| one.index).collect();
    let place = order.iter().position(|&index| index == current);
    order.rotate_left(place.unwrap_or(0));
    order.retain(|&index| index != current && has_page(scene.state, index));
    order
}

/// Draws as many small pages as fit, in two columns.
fn draw_pages(canvas: &mut Canvas<'_>, mut area: Rect, carriers: &[usize], scene: &Scene<'_>) {
    const ROWS_EACH: usize = 12;
    // A click on a page would open that of the current carrier.
    let scene = &Scene {
        has_overlay: true,
        ..*scene
    };
    let tiers = (usize::from(area.height) / ROWS_EACH).clamp(1, carriers.len().div_ceil(2));
    for (tier, pair) in carriers.chunks(2).take(tiers).enumerate() {
        let rows = usize::from(area.height) / (tiers - tier);
        let mut line = take_top(&mut area, rows);
        for (place, &index) in pair.iter().enumerate() {
            let columns = usize::from(line.width) / (pair.len() - place);
            character::draw_small(
                canvas,
                &mut take_left(&mut line, columns),
                Fill::Whole,
                index,
                scene,
            );
        }
    }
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
        bars::health(canvas, meter, health);
    }
    take_left(&mut line, 2);
    canvas.line(
        take_left(&mut line, widths.armour + 2),
        &one.armour,
        theme.plain,
    );
    canvas.line(line, &one.conditions.join(", "), theme.warn);
}
