//! The help: every key and command under its heading. Typing narrows it, and Enter runs a row.

use std::time::Duration;

use tui_input::Input;

use super::prompt::PromptKey;
use crate::text::wrap;
use crate::tui::keys::{Hint, Key, Motion};
use crate::tui::paint::{Canvas, Hit, Scroll, inset, row, take_left, take_right, take_top};
use crate::tui::view::{Intent, Overlay, Room, Scene, View};
use crate::tui::widgets::text_box;

const LABEL_WIDTH: usize = 14;

pub struct HelpRow {
    pub heading: String,
    /// The keys, or the command.
    pub label: String,
    pub about: String,
    /// Words that find the row, and are not shown.
    pub also_called: String,
    /// What Enter does, or `None` for a row that is only to be read.
    pub intent: Option<Intent>,
}

impl HelpRow {
    /// One character finds the key, and longer words the start of any word.
    fn matches(&self, typed: &str) -> bool {
        if typed.chars().count() == 1 {
            return self.label.split(' ').any(|key| key == typed);
        }
        let text = format!("{} {} {}", self.label, self.about, self.also_called).to_lowercase();
        let begins_a_word = |wanted: &str| {
            let mut places = text.match_indices(wanted);
            places.any(|(at, _)| !text[..at].ends_with(char::is_alphabetic))
        };
        typed.to_lowercase().split_whitespace().all(begins_a_word)
    }
}

enum IndexLine<'a> {
    Heading(&'a str),
    /// A place among the rows found, and one line of what it is about.
    Row {
        place: usize,
        is_first: bool,
        text: String,
    },
}

pub struct Index {
    topics: Vec<HelpRow>,
    /// Makes the last rows. They are slow to make and out of sight, so they miss the first frame.
    later: Option<fn() -> Vec<HelpRow>>,
    input: Input,
    /// The positions in `topics` of the rows that match what is typed.
    found: Vec<usize>,
    /// The position in `found` of the highlighted row.
    selected: usize,
    scroll: Scroll,
}

impl Index {
    pub fn new(topics: Vec<HelpRow>, later: fn() -> Vec<HelpRow>) -> Self {
        Self {
            found: (0..topics.len()).collect(),
            topics,
            later: Some(later),
            input: Input::default(),
            selected: 0,
            scroll: Scroll::default(),
        }
    }

    /// Adds the rows that missed the first frame, and returns whether there were any.
    fn add_later_rows(&mut self) -> bool {
        let Some(later) = self.later.take() else {
            return false;
        };
        self.topics.extend(later());
        self.found = (0..self.topics.len()).collect();
        true
    }

    fn search(&mut self) {
        self.add_later_rows();
        let typed = self.input.value().trim();
        self.found = (0..self.topics.len()).collect();
        self.found
            .retain(|&topic| self.topics[topic].matches(typed));
        self.selected = 0;
    }

    fn travel(&mut self, motion: Motion) {
        let last = self.found.len().saturating_sub(1);
        self.selected = motion.step(self.selected, last, self.scroll.height);
    }

    fn take(&mut self) -> Intent {
        let topic = self.found.get(self.selected);
        let intent = topic.and_then(|&topic| self.topics[topic].intent.take());
        intent.unwrap_or(Intent::Stay)
    }

    fn lines(&self, room: usize) -> Vec<IndexLine<'_>> {
        let mut lines = Vec::new();
        let mut heading = "";
        for (place, &topic) in self.found.iter().enumerate() {
            let topic = &self.topics[topic];
            if topic.heading != heading {
                heading = &topic.heading;
                lines.push(IndexLine::Heading(heading));
            }
            for (number, text) in wrap(&topic.about, room).into_iter().enumerate() {
                let is_first = number == 0;
                lines.push(IndexLine::Row {
                    place,
                    is_first,
                    text,
                });
            }
        }
        lines
    }
}

impl View for Index {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        match (scene.keymap.action(key), scene.keymap.action(key)) {
            (Some(PromptKey::Take), _) => return Some(self.take()),
            (Some(PromptKey::Cancel), _) => return Some(Intent::Close),
            (Some(PromptKey::Next | PromptKey::Complete), _) => self.travel(Motion::Down),
            (Some(PromptKey::Previous), _) => self.travel(Motion::Up),
            (None, Some(motion)) if key.typed().is_none() => self.travel(motion),
            (None, _) => {
                if text_box::type_key(&mut self.input, key) {
                    self.search();
                }
            }
        }
        Some(Intent::Stay)
    }

    fn click(&mut self, hit: Hit, _scene: &Scene<'_>) -> Intent {
        match hit {
            Hit::Choice(place) if place == self.selected => return self.take(),
            Hit::Choice(place) => self.selected = place,
            Hit::Key(_) | Hit::Carrier(_) | Hit::List { .. } => {}
        }
        Intent::Stay
    }

    fn scroll(&mut self, motion: Motion, _over: Option<Hit>, _scene: &Scene<'_>) -> Intent {
        self.travel(motion);
        Intent::Stay
    }

    fn paste(&mut self, text: &str, _scene: &Scene<'_>) -> Intent {
        text_box::insert(&mut self.input, &text_box::as_one_line(text));
        self.search();
        Intent::Stay
    }

    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        let keymap = scene.keymap;
        let topic = self.found.get(self.selected);
        let can_run = topic.is_some_and(|&topic| self.topics[topic].intent.is_some());
        vec![
            keymap.hint(PromptKey::Take, "do it").filter(|_| can_run),
            keymap.hint_both_ways(PromptKey::Previous, PromptKey::Next, "next"),
            keymap.hint(PromptKey::Cancel, "close"),
        ]
    }

    fn refresh(&mut self, _scene: &Scene<'_>) {}
}

impl Overlay for Index {
    fn draw(&mut self, canvas: &mut Canvas<'_>, room: Room, _scene: &Scene<'_>) {
        let theme = canvas.theme;
        let mut inside = canvas.popup(room.with_status, "Help");
        let mut search = inset(take_top(&mut inside, 1));
        canvas.write(&mut search, "› ", theme.accent.bold());
        let rest = text_box::draw(canvas, search, &self.input, theme.title);
        if self.input.value().is_empty() {
            canvas.line(rest, "type to search", theme.dim);
        } else if self.found.is_empty() {
            canvas.line(rest, "   nothing matches", theme.dim);
        }

        let mut scroll = self.scroll;
        let lines = self.lines(usize::from(inside.width).saturating_sub(LABEL_WIDTH + 3));
        let is_selected = |line: &IndexLine<'_>| matches!(line, IndexLine::Row { place, .. } if *place == self.selected);
        let cursor = lines.iter().position(is_selected).unwrap_or(0);
        let shown = scroll.follow(cursor, lines.len(), inside.height);
        for (offset, line) in lines[shown.clone()].iter().enumerate() {
            let whole = row(inside, offset);
            match line {
                IndexLine::Heading(heading) => canvas.line(inset(whole), heading, theme.title),
                IndexLine::Row {
                    place,
                    is_first,
                    text,
                } => {
                    let mut rest = whole;
                    let marker = take_left(&mut rest, 2);
                    let mut label = take_left(&mut rest, LABEL_WIDTH);
                    take_right(&mut label, 1);
                    if *is_first {
                        canvas.line(label, &self.topics[self.found[*place]].label, theme.accent);
                    }
                    canvas.line(rest, text, theme.plain);
                    if is_selected(line) {
                        canvas.line(marker, if *is_first { "▸" } else { "" }, theme.plain);
                        canvas.highlight(whole);
                    }
                    canvas.clickable(whole, Hit::Choice(*place));
                }
            }
        }
        canvas.scrollbar(inside, &shown, lines.len());
        self.scroll = scroll;
    }

    fn due_in(&self) -> Option<Duration> {
        self.later.map(|_| Duration::ZERO)
    }

    fn catch_up(&mut self, _scene: &Scene<'_>) -> Option<Intent> {
        self.add_later_rows().then_some(Intent::Stay)
    }

    fn covers_status(&self) -> bool {
        true
    }
}
