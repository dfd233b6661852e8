//! One line of text that is being typed.

use crossterm::event::Event;
use ratatui::layout::Rect;
use ratatui::style::Style;
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use crate::text::width;
use crate::tui::keys::Key;
use crate::tui::paint::Canvas;

/// Returns whether the text changed.
pub fn type_key(input: &mut Input, key: Key) -> bool {
    input
        .handle_event(&Event::Key(key.into()))
        .is_some_and(|change| change.value)
}

/// Inserts text at the cursor, in one step however long it is.
pub fn insert(input: &mut Input, text: &str) {
    let cursor = input.cursor();
    let (before, after) = input.value().split_at(cursor_offset(input));
    *input = Input::new(format!("{before}{text}{after}"));
    input.handle(InputRequest::SetCursor(cursor + text.chars().count()));
}

/// Joins a paste of any number of lines into one line.
pub fn as_one_line(text: &str) -> String {
    crate::text::printable(text.trim()).into_owned()
}

fn cursor_offset(input: &Input) -> usize {
    let value = input.value();
    value
        .char_indices()
        .nth(input.cursor())
        .map_or(value.len(), |(offset, _)| offset)
}

/// Draws the text around the cursor, and the cursor itself. Returns the rest of `area`.
pub fn draw(canvas: &mut Canvas<'_>, mut area: Rect, input: &Input, style: Style) -> Rect {
    let room = usize::from(area.width).saturating_sub(1);
    let (before, after) = input.value().split_at(cursor_offset(input));
    let mut start = before.len();
    let mut used = 0;
    for (offset, character) in before.char_indices().rev() {
        used += width(character.encode_utf8(&mut [0; 4]));
        if used > room {
            break;
        }
        start = offset;
    }
    canvas.write(&mut area, &before[start..], style);
    if !area.is_empty() {
        canvas.cursor = Some(area.as_position());
    }
    let in_sight: String = after.chars().take(room + 1).collect();
    canvas.write(&mut area, &in_sight, style);
    area
}
