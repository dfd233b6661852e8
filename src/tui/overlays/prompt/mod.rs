//! One line of input over a list of choices, with a preview of the highlighted one. Adding,
//! moving, paying, finding and the `:` line are all this, with different questions.

mod draw;
mod keys;
mod question;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use tui_input::Input;

pub use keys::{PromptKey, key_context};
pub use question::{Choice, Offer, Pasted, Question, Typed};

use crate::tui::background::Background;
use crate::tui::keys::CommonKey;
use crate::tui::keys::{Hint, Key, Motion};
use crate::tui::paint::{Canvas, Hit, Scroll};
use crate::tui::preview::Preview;
use crate::tui::view::{Intent, Overlay, Room, Scene, View};
use crate::tui::widgets::text_box;

/// How many rows on each side of the highlight get a verdict of their own.
const VERDICTS_AROUND: usize = 12;

/// A new list is not drawn without its previews until this has passed, so that it does not flicker.
const PATIENCE: Duration = Duration::from_millis(25);

/// A key only changes the input, and is drawn at once. The question is asked again after that
/// frame, and the previews of its rows are made on another thread.
///
/// Any key that picks a row first brings `offer` up to date, and Enter waits for the previews too,
/// so how fast someone types cannot change what Enter takes.
pub struct Prompt {
    question: Box<dyn Question>,
    input: Input,
    is_pasted: bool,
    offer: Offer,
    /// The input has changed since `offer` was made.
    is_behind: bool,
    selected: usize,
    /// The highlight goes to the first row that is allowed, once the previews say which that is.
    awaits_verdicts: bool,
    /// The previews for the rows of `offer`, by position.
    previews: HashMap<usize, Preview>,
    previewing: Background<Vec<(usize, Preview)>>,
    /// When `offer` was made, until it has been drawn.
    undrawn_since: Option<Instant>,
    scroll: Scroll,
}

impl Prompt {
    pub fn ask(question: impl Question + 'static) -> Intent {
        Intent::open(Self::new(question))
    }

    /// Opens a prompt with text that was pasted before the prompt was open.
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
            awaits_verdicts: false,
            previewing: Background::default(),
            undrawn_since: None,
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

    /// Asks again if the input has changed, and highlights the first row.
    fn update_offer(&mut self, scene: &Scene<'_>) {
        if std::mem::take(&mut self.is_behind) {
            self.ask_again(scene);
            self.select(0, scene);
            self.awaits_verdicts = self.offer.has_verdicts && self.input.value().is_empty();
            self.undrawn_since = Some(Instant::now());
        }
    }

    /// Waits until the offer and its previews are both up to date.
    fn settle(&mut self, scene: &Scene<'_>) {
        self.update_offer(scene);
        while let Some(previews) = self.previewing.wait() {
            self.take_in(previews, scene);
        }
    }

    fn take_in(&mut self, previews: Vec<(usize, Preview)>, scene: &Scene<'_>) {
        self.previews.extend(previews);
        if self.awaits_verdicts {
            let previews = self.previews.iter();
            let allowed = previews.filter(|(_, preview)| preview.refusal.is_none());
            let first = allowed.map(|(index, _)| *index).min();
            self.select(first.unwrap_or(0), scene);
        }
    }

    fn select(&mut self, index: usize, scene: &Scene<'_>) {
        self.awaits_verdicts = false;
        self.selected = index.min(self.offer.choices.len().saturating_sub(1));
        let around = if self.offer.has_verdicts {
            VERDICTS_AROUND
        } else {
            0
        };
        let mut wanted = Vec::new();
        for (index, choice) in self.offer.choices.iter().enumerate() {
            if index.abs_diff(self.selected) <= around
                && !self.previews.contains_key(&index)
                && let Some(commands) = choice.commands()
            {
                wanted.push((index, commands));
            }
        }
        // Even an empty job takes the place of one whose rows are gone.
        if !wanted.is_empty() || self.previewing.is_busy() {
            self.previewing.ask(Preview::job(scene, wanted));
        }
    }

    /// Moves the highlight, round from one end to the other.
    fn step(&mut self, is_forward: bool, scene: &Scene<'_>) {
        self.update_offer(scene);
        // The step must start from the row that the verdicts will choose.
        if self.awaits_verdicts {
            self.settle(scene);
        }
        let count = self.offer.choices.len().max(1);
        let by = if is_forward { 1 } else { count - 1 };
        self.select((self.selected + by) % count, scene);
    }

    fn is_menu(&self) -> bool {
        self.offer
            .choices
            .iter()
            .any(|choice| choice.shortcut.is_some())
    }

    fn act(&mut self, action: PromptKey, scene: &Scene<'_>) -> Intent {
        match action {
            PromptKey::Take => return self.take(scene),
            PromptKey::Cancel => return Intent::Close,
            PromptKey::Complete => self.complete(scene),
            PromptKey::Next => self.step(true, scene),
            PromptKey::Previous => self.step(false, scene),
        }
        Intent::Stay
    }

    /// Completes the input to the highlighted row, or to the next one that has a completion.
    fn complete(&mut self, scene: &Scene<'_>) {
        self.update_offer(scene);
        let mut from_here = self.offer.choices.iter().skip(self.selected);
        match from_here.find_map(|choice| choice.completion.clone()) {
            Some(completion) => {
                self.input = completion.into();
                self.is_behind = true;
            }
            None => self.step(true, scene),
        }
    }

    fn take(&mut self, scene: &Scene<'_>) -> Intent {
        self.settle(scene);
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
        self.update_offer(scene);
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
            return Some(self.act(action, scene));
        }
        if self.is_menu() {
            return self.take_shortcut(key, scene);
        }
        if text_box::type_key(&mut self.input, key) {
            self.is_pasted = false;
            self.is_behind = true;
        }
        Some(Intent::Stay)
    }

    fn click(&mut self, hit: Hit, scene: &Scene<'_>) -> Intent {
        self.update_offer(scene);
        match hit {
            Hit::Choice(index) if index == self.selected => return self.take(scene),
            Hit::Choice(index) => self.select(index, scene),
            Hit::Key(_) | Hit::Carrier(_) | Hit::List { .. } => {}
        }
        Intent::Stay
    }

    fn scroll(&mut self, motion: Motion, _over: Option<Hit>, scene: &Scene<'_>) -> Intent {
        match motion {
            Motion::Up => self.act(PromptKey::Previous, scene),
            _ => self.act(PromptKey::Next, scene),
        }
    }

    fn wheel_rows(&self) -> usize {
        1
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
                self.is_behind = true;
                Intent::Stay
            }
        }
    }

    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        let keymap = scene.keymap;
        let choices = &self.offer.choices;
        let mut hints = vec![keymap.hint(PromptKey::Take, "choose")];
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
        let Some(label) = label.filter(|_| !self.awaits_verdicts) else {
            self.is_behind = true;
            return;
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
        self.undrawn_since = None;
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
        if self.is_behind {
            return Some(Duration::ZERO);
        }
        self.previewing.due_in()
    }

    fn catch_up(&mut self, scene: &Scene<'_>) -> Option<Intent> {
        self.update_offer(scene);
        if let Some(previews) = self.previewing.poll() {
            self.take_in(previews, scene);
            return Some(Intent::Stay);
        }
        let since = self.undrawn_since?;
        (!self.previewing.is_busy() || since.elapsed() >= PATIENCE).then_some(Intent::Stay)
    }
}
