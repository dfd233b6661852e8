//! Draws a plan: its answer, a bar for each load that it changes, and then its steps.

use ratatui::layout::Rect;

use super::PlanPage;
use crate::command::Effect;
use crate::contents::change::{changed_sheet, pace_change};
use crate::plan::Plan;
use crate::report;
use crate::rules::Sheet;
use crate::state::State;
use crate::text::{width, wrap};
use crate::tui::overlays::page::{popup, wrapped};
use crate::tui::paint::{Canvas, Hit, inset, row, take_left, take_right, take_top};
use crate::tui::view::Room;
use crate::tui::widgets::bars;

const LONGEST_NAME: usize = 14;

struct LoadChange<'a> {
    name: &'a str,
    was: &'a Sheet,
    now: &'a Sheet,
}

impl LoadChange<'_> {
    fn in_words(&self) -> String {
        let mut parts = Vec::new();
        for (was, now) in self.was.gauges.iter().zip(&self.now.gauges) {
            parts.push(format!("{} → {}", was.reading(), now.amount(now.value)));
        }
        parts.extend(pace_change(self.was, self.now));
        parts.join(", ")
    }
}

fn load_changes<'a>(plan: &'a Plan, state: &'a State) -> Vec<LoadChange<'a>> {
    let change = |index: usize| {
        let (was, now) = (
            &*state.sheets[index],
            changed_sheet(state, &plan.outcome.as_ref()?.state, index)?,
        );
        let name = state.name(index);
        (was.gauges != now.gauges).then_some(LoadChange { name, was, now })
    };
    state.listed().into_iter().filter_map(change).collect()
}

pub fn draw(page: &mut PlanPage, canvas: &mut Canvas<'_>, room: Room, state: &State) {
    let theme = canvas.theme;
    let Some(plan) = &page.plan else {
        let inside = inset(popup(canvas, room, 1, "Plan"));
        return canvas.line(inside, "Planning…", theme.dim);
    };
    let columns = room.with_status.width.saturating_sub(4);
    let headline = wrap(&plan.headline, columns.into());
    let mut changes = load_changes(plan, state);
    changes.truncate(usize::from(room.with_status.height) / 3);
    let mut effects = Vec::new();
    if let Some(outcome) = &plan.outcome {
        // A bar tells its carrier's change of pace.
        let is_told = |line: &String| {
            changes
                .iter()
                .any(|one| line.starts_with(&format!("{}: ", one.name)))
        };
        let said = outcome
            .effects
            .iter()
            .map(|effect: &Effect| report::effect(effect, &outcome.state));
        effects.extend(said.filter(|line| !line.is_empty() && !is_told(line)));
    }
    let effects = wrapped(&effects, columns, theme);
    let mut steps = Vec::new();
    for (place, one) in page.rows.iter().enumerate() {
        steps.extend(
            wrap(&one.text, columns.into())
                .into_iter()
                .map(|line| (place, line)),
        );
    }

    let gap = usize::from(!changes.is_empty());
    let rows = headline.len() + effects.len() + gap + changes.len() + steps.len();
    let mut inside = popup(canvas, room, rows, "Plan");
    canvas.paragraph(
        inset(take_top(&mut inside, headline.len())),
        &headline,
        theme.accent.bold(),
    );
    for (line, style) in &effects {
        canvas.line(inset(take_top(&mut inside, 1)), line, *style);
    }
    take_top(&mut inside, gap);
    draw_bars(
        canvas,
        inset(take_top(&mut inside, changes.len())),
        &changes,
    );

    let cursor = steps.iter().rposition(|(place, _)| *place == page.selected);
    let shown = page
        .scroll
        .follow(cursor.unwrap_or(0), steps.len(), inside.height);
    for (offset, (place, line)) in steps[shown.clone()].iter().enumerate() {
        let whole = row(inside, offset);
        canvas.line(inset(whole), line, theme.plain);
        let is_a_choice = page.rows[*place].tweak.is_some();
        if *place == page.selected && (is_a_choice || shown.len() < steps.len()) {
            canvas.line(whole, "▸", theme.plain);
            canvas.highlight(whole);
        }
        if is_a_choice {
            canvas.clickable(whole, Hit::Choice(*place));
        }
    }
    canvas.scrollbar(inside, &shown, steps.len());
}

fn draw_bars(canvas: &mut Canvas<'_>, area: Rect, changes: &[LoadChange<'_>]) {
    let theme = canvas.theme;
    let for_name = changes.iter().map(|one| width(one.name)).max().unwrap_or(0);
    let for_words = changes
        .iter()
        .map(|one| width(&one.in_words()))
        .max()
        .unwrap_or(0);
    for (index, change) in changes.iter().enumerate() {
        let mut line = row(area, index);
        canvas.line(
            take_left(&mut line, for_name.min(LONGEST_NAME)),
            change.name,
            theme.title,
        );
        take_left(&mut line, 1);
        canvas.line(
            take_right(&mut line, for_words),
            &change.in_words(),
            theme.plain,
        );
        take_right(&mut line, 1);
        if let Some(gauge) = change.now.leading_gauge() {
            let was = change
                .was
                .gauges
                .iter()
                .find(|was| was.label == gauge.label);
            let band = change.now.band.as_ref();
            let style = band.map_or(theme.plain, |band| theme.severity(band.index, band.last));
            bars::load(
                canvas,
                line,
                gauge,
                was.map_or(gauge.value, |was| was.value),
                style,
            );
        }
    }
}
