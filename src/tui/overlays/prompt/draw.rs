//! Draws a prompt: its rows, what the highlighted one would change, and the input.

use std::collections::HashMap;

use ratatui::layout::Rect;
use ratatui::style::Style;
use tui_input::Input;

use super::question::Offer;
use crate::contents::change::pace_change;
use crate::report;
use crate::state::State;
use crate::text::{width, wrap};
use crate::tui::paint::{Canvas, Hit, Scroll, inset, row, take_bottom, take_left, take_right};
use crate::tui::preview::Preview;
use crate::tui::view::Room;
use crate::tui::widgets::text_box;

const MOST_ROWS: usize = 10;
const MOST_CHANGES: usize = 6;

pub struct PromptPicture<'a> {
    pub offer: &'a Offer,
    /// The line that is being typed, or `None` in a menu.
    pub input: Option<&'a Input>,
    pub selected: usize,
    pub previews: &'a HashMap<usize, Preview>,
    pub state: &'a State,
}

impl PromptPicture<'_> {
    pub fn draw(&self, canvas: &mut Canvas<'_>, room: Room, scroll: &mut Scroll) {
        let choices = &self.offer.choices;
        let mut area = room.discreet;
        let changes = self.changes(room);
        let change_rows = changes
            .len()
            .min(MOST_CHANGES)
            .max(usize::from(self.offer.has_verdicts));
        let input_rows = usize::from(self.input.is_some());
        let most_rows = if self.input.is_some() {
            MOST_ROWS
        } else {
            area.height.into()
        };
        let mut height = 2 + input_rows + choices.len().min(most_rows) + change_rows;
        // A sliver of the pane's border above the prompt would only be clutter.
        if height + 1 == usize::from(area.height) {
            height += 1;
        }
        let mut inside = canvas.popup(take_bottom(&mut area, height), &self.offer.title);

        // The input is on the last line, so that it holds still while the list above it changes.
        if let Some(input) = self.input {
            self.draw_input(canvas, inset(take_bottom(&mut inside, 1)), input);
        }
        canvas.paragraph(
            inset(take_bottom(&mut inside, change_rows)),
            &changes,
            canvas.theme.accent,
        );

        let shown = scroll.follow(self.selected, choices.len(), inside.height);
        let widest = choices[shown.clone()]
            .iter()
            .map(|choice| width(&choice.label))
            .max();
        for index in shown.clone() {
            self.draw_choice(
                canvas,
                row(inside, index - shown.start),
                index,
                widest.unwrap_or(0) + 2,
            );
        }
        canvas.scrollbar(inside, &shown, choices.len());
    }

    /// A line for each carrier whose load would change, but for the one whose gauge is in sight.
    fn changes(&self, room: Room) -> Vec<String> {
        let Some(preview) = self.previews.get(&self.selected) else {
            return Vec::new();
        };
        let others = (0..self.state.sheets.len()).filter(|&index| Some(index) != room.gauged);
        let mut changes: Vec<String> = others
            .filter_map(|index| preview.load_change(self.state, index))
            .collect();
        if self.offer.has_purses {
            let own = (0..self.state.sheets.len()).filter(|&index| !self.state.is_outsider(index));
            changes.extend(own.filter_map(|index| preview.purse_change(self.state, index)));
        }
        if changes.len() <= MOST_CHANGES {
            return changes;
        }
        wrap(
            &changes.join("; "),
            usize::from(room.discreet.width).saturating_sub(4),
        )
    }

    fn draw_input(&self, canvas: &mut Canvas<'_>, mut line: Rect, input: &Input) {
        let theme = canvas.theme;
        canvas.write(&mut line, "› ", theme.accent.bold());
        let rest = text_box::draw(canvas, line, input, theme.title);
        if input.value().is_empty() {
            canvas.line(rest, &self.offer.placeholder, theme.dim);
        } else if self.offer.choices.is_empty() {
            let advice = format!("   nothing matches; {}", self.offer.placeholder);
            canvas.line(rest, advice.trim_end_matches([';', ' ']), theme.dim);
        }
    }

    fn draw_choice(&self, canvas: &mut Canvas<'_>, whole: Rect, index: usize, label_width: usize) {
        let theme = canvas.theme;
        let choice = &self.offer.choices[index];
        let is_selected = index == self.selected;
        let mut line = whole;
        canvas.write(
            &mut line,
            if is_selected { "▸ " } else { "  " },
            theme.plain,
        );
        if let Some(shortcut) = choice.shortcut {
            canvas.write(&mut line, &format!("{shortcut}  "), theme.accent.bold());
        }
        if let Some(heading) = choice.heading {
            canvas.write_right(&mut line, &format!("{heading} "), theme.dim.italic());
        }
        let judged = self
            .previews
            .get(&index)
            .filter(|_| self.offer.has_verdicts);
        let verdict = judged.map(|preview| self.verdict(preview, canvas));
        let verdict = verdict.filter(|(words, _)| !words.is_empty());
        let (detail, style) = verdict.unwrap_or_else(|| (choice.detail.clone(), theme.dim));
        let most = if detail.is_empty() {
            usize::MAX
        } else {
            usize::from(line.width) / 2
        };
        let mut label = take_left(&mut line, label_width.min(most));
        take_right(&mut label, 1);
        take_right(&mut line, 1);
        canvas.line(label, &choice.label, theme.plain);
        canvas.line(line, &detail, style);
        if is_selected {
            canvas.highlight(whole);
        }
        canvas.clickable(whole, Hit::Choice(index));
    }

    /// Why a row would be refused, or else whose pace it would change.
    fn verdict(&self, preview: &Preview, canvas: &Canvas<'_>) -> (String, Style) {
        if let Some(refusal) = &preview.refusal {
            return (
                format!("✗ {}", report::gist(refusal)),
                canvas.theme.bad.not_bold(),
            );
        }
        let mut changes = Vec::new();
        for (index, was) in self.state.sheets.iter().enumerate() {
            if let Some(now) = preview.sheet(self.state, index)
                && was.pace() != now.pace()
                && let Some(change) = pace_change(was, now)
            {
                changes.push(format!("{} {change}", self.state.name(index)));
            }
        }
        (changes.join(", "), canvas.theme.warn)
    }
}
