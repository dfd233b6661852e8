//! One line of input over a list of choices, with a preview of the highlighted one. Adding,
//! moving, paying, finding and the `:` line are all this, with different questions.

mod draw;
mod keys;
mod question;

use std::collections::HashMap;
use std::time::Duration;

use tui_input::Input;

pub use keys::{PromptKey, key_context};
pub use question::{Choice, Offer, Pasted, Question, Typed};

use crate::tui::keys::{Hint, Key, Motion};
use crate::tui::paint::{Canvas, Hit, Scroll};
use crate::tui::preview::Preview;
use crate::tui::screens::common::CommonKey;
use crate::tui::view::{Intent, Overlay, Room, Scene, View};
use crate::tui::widgets::text_box;

/// How many rows on each side of the highlight get a verdict of their own.
const VERDICTS_AROUND: usize = 12;

/// `offer` is always the question's for the present input and party, and `previews` are for its
/// rows. Only just after opening are the previews behind: the first frame does not wait for them,
/// but every event does, so how fast someone types cannot change what Enter takes.
pub struct Prompt {
    question: Box<dyn Question>,
    input: Input,
    is_pasted: bool,
    offer: Offer,
    selected: usize,
    previews: HashMap<usize, Preview>,
    is_behind: bool,
    scroll: Scroll,
}

impl Prompt {
    pub fn ask(question: impl Question + 'static) -> Intent {
        Intent::open(Self::new(question))
    }

    /// With text that was pasted before the prompt was open.
    pub fn ask_with(question: impl Question + 'static, pasted: String) -> Intent {
        Intent::open(Self {
            input: pasted.into(),
            is_pasted: true,
            ..Self::new(question)
        })
    }

    fn new(question: impl Question + 'static) -> Self {
        Self {
            question: Box::new(question),
            input: Input::default(),
            is_pasted: false,
            offer: Offer::default(),
            selected: 0,
            previews: HashMap::new(),
            is_behind: true,
            scroll: Scroll::default(),
        }
    }

    fn ask_again(&mut self, scene: &Scene<'_>) {
        let typed = Typed {
            text: self.input.value(),
            is_pasted: self.is_pasted,
        };
        self.offer = self.question.offer(scene, typed);
        self.previews.clear();
    }

    fn retyped(&mut self, scene: &Scene<'_>) {
        self.ask_again(scene);
        self.select_likeliest(scene);
    }

    /// The first row; or, until something is typed, the first that would not be refused.
    fn select_likeliest(&mut self, scene: &Scene<'_>) {
        self.is_behind = false;
        self.select(0, scene);
        if self.offer.has_verdicts && self.input.value().is_empty() {
            let allowed = self
                .previews
                .iter()
                .filter(|(_, preview)| preview.refusal.is_none());
            let first = allowed.map(|(index, _)| *index).min();
            self.select(first.unwrap_or(0), scene);
        }
    }

    fn select(&mut self, index: usize, scene: &Scene<'_>) {
        self.selected = index.min(self.offer.choices.len().saturating_sub(1));
        let around = if self.offer.has_verdicts {
            VERDICTS_AROUND
        } else {
            0
        };
        for (index, choice) in self.offer.choices.iter().enumerate() {
            if index.abs_diff(self.selected) <= around
                && !self.previews.contains_key(&index)
                && let Some(commands) = choice.commands()
            {
                self.previews
                    .insert(index, Preview::of(scene.state, &commands));
            }
        }
    }

    fn is_menu(&self) -> bool {
        self.offer
            .choices
            .iter()
            .any(|choice| choice.shortcut.is_some())
    }

    fn act(&mut self, action: PromptKey, scene: &Scene<'_>) -> Intent {
        let count = self.offer.choices.len().max(1);
        match action {
            PromptKey::Take => return self.take(scene),
            PromptKey::Cancel => return Intent::Close,
            PromptKey::Complete => self.complete(scene),
            PromptKey::Next => self.select((self.selected + 1) % count, scene),
            PromptKey::Previous => self.select((self.selected + count - 1) % count, scene),
        }
        Intent::Stay
    }

    /// To the highlighted row, or the next one that has a completion.
    fn complete(&mut self, scene: &Scene<'_>) {
        let mut from_here = self.offer.choices.iter().skip(self.selected);
        match from_here.find_map(|choice| choice.completion.clone()) {
            Some(completion) => {
                self.input = completion.into();
                self.retyped(scene);
            }
            None => self.select((self.selected + 1) % self.offer.choices.len().max(1), scene),
        }
    }

    fn take(&mut self, scene: &Scene<'_>) -> Intent {
        let Some(choice) = self.offer.choices.get(self.selected) else {
            return if self.input.value().trim().is_empty() {
                Intent::Close
            } else {
                Intent::Stay
            };
        };
        if choice.only_completes() {
            if choice.completion.is_some() {
                self.complete(scene);
            }
            return Intent::Stay;
        }
        if self.preview().is_some_and(Preview::is_mistake) {
            return Intent::Stay;
        }
        self.offer.choices.swap_remove(self.selected).intent
    }

    fn take_shortcut(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        let typed = Some(key.typed()?);
        let index = self
            .offer
            .choices
            .iter()
            .position(|choice| choice.shortcut == typed)?;
        self.select(index, scene);
        Some(self.take(scene))
    }
}

impl View for Prompt {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        if scene.retry.is_some() && scene.keymap.action(key) == Some(CommonKey::Overrule) {
            return Some(Intent::Overrule);
        }
        if let Some(action) = scene.keymap.action(key) {
            self.catch_up(scene);
            return Some(self.act(action, scene));
        }
        if self.is_menu() {
            return self.take_shortcut(key, scene);
        }
        if text_box::type_key(&mut self.input, key) {
            self.is_pasted = false;
            self.retyped(scene);
        }
        Some(Intent::Stay)
    }

    fn click(&mut self, hit: Hit, scene: &Scene<'_>) -> Intent {
        self.catch_up(scene);
        match hit {
            Hit::Choice(index) if index == self.selected => return self.take(scene),
            Hit::Choice(index) => self.select(index, scene),
            Hit::Key(_) | Hit::Carrier(_) | Hit::List { .. } => {}
        }
        Intent::Stay
    }

    fn scroll(&mut self, motion: Motion, _over: Option<Hit>, scene: &Scene<'_>) -> Intent {
        self.catch_up(scene);
        match motion {
            Motion::Up => self.act(PromptKey::Previous, scene),
            _ => self.act(PromptKey::Next, scene),
        }
    }

    fn paste(&mut self, text: &str, scene: &Scene<'_>) -> Intent {
        if self.is_menu() {
            return Intent::Stay;
        }
        match self.question.read_paste(text, scene.state) {
            Pasted::Instead(intent) => intent,
            Pasted::Text(text) => {
                text_box::insert(&mut self.input, &text);
                self.is_pasted = true;
                self.retyped(scene);
                Intent::Stay
            }
        }
    }

    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        let keymap = scene.keymap;
        let choices = &self.offer.choices;
        let mut hints = vec![keymap.hint(PromptKey::Take, "take")];
        if let Some(word) = scene.retry {
            hints.insert(0, keymap.hint(CommonKey::Overrule, word));
        }
        if choices.iter().any(|choice| choice.completion.is_some()) {
            hints.push(keymap.hint(PromptKey::Complete, "complete"));
        }
        if choices.len() > 1 {
            hints.push(keymap.hint_both_ways(PromptKey::Previous, PromptKey::Next, "next"));
        }
        hints.push(keymap.hint(PromptKey::Cancel, "cancel"));
        hints
    }

    /// The highlight stays on its row, if the party changes under an open prompt.
    fn refresh(&mut self, scene: &Scene<'_>) {
        let highlighted = self.offer.choices.get(self.selected);
        let label = highlighted.map(|choice| choice.label.clone());
        self.ask_again(scene);
        if self.is_behind {
            return;
        }
        let Some(label) = label else {
            return self.select(0, scene);
        };
        let choices = &mut self.offer.choices;
        let still_there = choices.iter().position(|choice| choice.label == label);
        if still_there.is_none() {
            // Enter must not fall on a row that the user never chose.
            choices.insert(0, Choice::new(label, Intent::Stay).with_detail("is gone"));
        }
        self.select(still_there.unwrap_or(0), scene);
    }
}

impl Overlay for Prompt {
    fn draw(&mut self, canvas: &mut Canvas<'_>, room: Room, scene: &Scene<'_>) {
        let shown = draw::PromptPicture {
            offer: &self.offer,
            input: if self.is_menu() {
                None
            } else {
                Some(&self.input)
            },
            selected: self.selected,
            previews: &self.previews,
            state: scene.state,
        };
        shown.draw(canvas, room, &mut self.scroll);
    }

    fn preview(&self) -> Option<&Preview> {
        self.previews.get(&self.selected)
    }

    /// A line that was refused stays, to be mended.
    fn outlasts_refusal(&self) -> bool {
        !self.input.value().trim().is_empty()
    }

    fn due_in(&self) -> Option<Duration> {
        self.is_behind.then_some(Duration::ZERO)
    }

    fn catch_up(&mut self, scene: &Scene<'_>) -> Option<Intent> {
        if !self.is_behind {
            return None;
        }
        self.select_likeliest(scene);
        if self.previews.is_empty() {
            None
        } else {
            Some(Intent::Stay)
        }
    }
}
