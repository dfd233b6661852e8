//! Forms for an item, a carrier, the party and the rules.

mod blank;
mod draw;
mod subject;

pub use subject::Subject;

use crate::command::Command;
use crate::rules::State;
use crate::tui::keys::{Action, Binding, Hint, Key, KeyContext, KeyGroup, Motion, bind};
use crate::tui::paint::{Canvas, Hit, Scroll};
use crate::tui::preview::Preview;
use crate::tui::view::{Intent, Overlay, Room, Scene, View};
use crate::tui::widgets::text_box;
use blank::Blank;

/// In a new carrier's form, Enter walks through this many blanks before it saves.
const ESSENTIALS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FormKey {
    Save,
    Next,
    Previous,
    NextChoice,
    PreviousChoice,
    Remember,
    Cancel,
}

impl Action for FormKey {
    const TITLE: &str = "In a form";
    const BINDINGS: &[Binding<Self>] = &[
        bind(Self::Save, "form.save", &[Key::ENTER], "Save"),
        bind(
            Self::Next,
            "form.next",
            &[Key::TAB, Key::DOWN],
            "The next field",
        ),
        bind(
            Self::Previous,
            "form.previous",
            &[Key::BACK_TAB, Key::UP],
            "The previous field",
        ),
        bind(
            Self::NextChoice,
            "form.next_choice",
            &[Key::RIGHT],
            "The next choice",
        ),
        bind(
            Self::PreviousChoice,
            "form.previous_choice",
            &[Key::LEFT],
            "The previous choice",
        ),
        bind(
            Self::Remember,
            "form.remember",
            &[Key::control('s')],
            "Save, and keep the item's figures in the party's catalogue",
        ),
        bind(Self::Cancel, "form.cancel", &[Key::ESC], "Cancel"),
    ];
}

pub fn key_context() -> KeyContext {
    KeyContext {
        groups: vec![KeyGroup::of::<FormKey>()],
        takes_text: true,
    }
}

/// There is always at least one blank, and `selected` is one of them.
pub struct Form {
    subject: Subject,
    title: String,
    blanks: Vec<Blank>,
    selected: usize,
    /// The blank was only just entered, so typing replaces what is in it.
    is_fresh: bool,
    preview: Option<Preview>,
    scroll: Scroll,
}

impl Form {
    pub fn open(subject: Subject, state: &State) -> Intent {
        let Some((title, blanks)) = subject.open(state) else {
            return Intent::Stay;
        };
        let scroll = Scroll::default();
        Intent::open(Self {
            subject,
            title,
            blanks,
            selected: 0,
            is_fresh: false,
            preview: None,
            scroll,
        })
    }

    fn has_choices(&self) -> bool {
        !self.blanks[self.selected].alternatives.is_empty()
    }

    /// Whether Enter moves on instead of saving.
    fn is_unfinished(&self) -> bool {
        self.subject == Subject::NewCarrier && self.selected + 1 < ESSENTIALS.min(self.blanks.len())
    }

    fn select(&mut self, index: usize) {
        self.blanks[self.selected].settle();
        self.selected = index.min(self.blanks.len() - 1);
        self.is_fresh = !self.blanks[self.selected].is_prose;
    }

    fn act(&mut self, action: FormKey, scene: &Scene<'_>) -> Intent {
        let count = self.blanks.len();
        match action {
            FormKey::Save if self.is_unfinished() => self.select(self.selected + 1),
            FormKey::Save => return self.save(None, scene.state),
            FormKey::Remember => {
                if let Subject::Item(id) = self.subject {
                    return self.save(Some(Command::Remember { path: id.into() }), scene.state);
                }
            }
            FormKey::Cancel => return Intent::Close,
            FormKey::Next => self.select((self.selected + 1) % count),
            FormKey::Previous => self.select((self.selected + count - 1) % count),
            FormKey::NextChoice | FormKey::PreviousChoice => {
                self.blanks[self.selected].cycle(action == FormKey::NextChoice);
                self.edited(scene);
                self.is_fresh = true;
            }
        }
        Intent::Stay
    }

    /// The form stays open if there is a mistake in it.
    fn save(&mut self, then: Option<Command>, state: &State) -> Intent {
        let commands: Vec<Command> = self
            .subject
            .command(&self.blanks)
            .into_iter()
            .chain(then)
            .collect();
        if commands.is_empty() {
            return Intent::Close;
        }
        let preview = self.preview.insert(Preview::of(state, &commands));
        if preview.is_mistake() {
            Intent::Stay
        } else {
            Intent::Run(commands)
        }
    }

    /// What a key does that is not typing: its binding, or a letter where there is nothing to type.
    fn action_for(&self, key: Key, scene: &Scene<'_>) -> Option<FormKey> {
        match scene.keymap.action(key) {
            // In text, these move the cursor.
            Some(FormKey::NextChoice | FormKey::PreviousChoice) if !self.has_choices() => None,
            Some(action) => Some(action),
            None => match key.typed()? {
                ' ' if self.has_choices() => Some(FormKey::NextChoice),
                _ if self.subject != Subject::Rules => None,
                'h' => Some(FormKey::PreviousChoice),
                'j' => Some(FormKey::Next),
                'k' => Some(FormKey::Previous),
                'l' => Some(FormKey::NextChoice),
                _ => None,
            },
        }
    }

    fn type_key(&mut self, key: Key, scene: &Scene<'_>) {
        let input = &mut self.blanks[self.selected].input;
        let replaces = key.typed().is_some_and(|typed| typed != ' ')
            || [Key::BACKSPACE, Key::DELETE].contains(&key);
        if replaces && self.is_fresh {
            input.reset();
        }
        text_box::type_key(input, key);
        self.edited(scene);
    }

    fn edited(&mut self, scene: &Scene<'_>) {
        self.is_fresh = false;
        let edited = &self.blanks[self.selected];
        // Another kind has other stats, and another rule set other options. What was typed is kept.
        if edited.shapes_form
            && let Some(mut blanks) = self.subject.reshaped(&edited.value(), scene.state)
        {
            for blank in &mut blanks {
                if let Some(old) = self.blanks.iter().find(|old| old.key == blank.key) {
                    blank.keep_typing_of(old);
                }
            }
            self.selected = self.selected.min(blanks.len() - 1);
            self.blanks = blanks;
        }
        self.refresh(scene);
    }
}

impl View for Form {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        if let Some(action) = self.action_for(key, scene) {
            return Some(self.act(action, scene));
        }
        if self.subject != Subject::Rules {
            self.type_key(key, scene);
        }
        Some(Intent::Stay)
    }

    fn click(&mut self, hit: Hit, _scene: &Scene<'_>) -> Intent {
        if let Hit::Choice(index) = hit {
            self.select(index);
        }
        Intent::Stay
    }

    fn scroll(&mut self, motion: Motion, _over: Option<Hit>, scene: &Scene<'_>) -> Intent {
        self.act(
            if motion == Motion::Up {
                FormKey::Previous
            } else {
                FormKey::Next
            },
            scene,
        )
    }

    fn paste(&mut self, text: &str, scene: &Scene<'_>) -> Intent {
        let input = &mut self.blanks[self.selected].input;
        if self.is_fresh {
            input.reset();
        }
        text_box::insert(input, &text_box::as_one_line(text));
        self.edited(scene);
        Intent::Stay
    }

    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        let keymap = scene.keymap;
        let mut hints = vec![
            keymap.hint(
                FormKey::Save,
                if self.is_unfinished() { "next" } else { "save" },
            ),
            keymap.hint(FormKey::Next, "next field"),
        ];
        if self.has_choices() {
            hints.push(keymap.hint_both_ways(
                FormKey::PreviousChoice,
                FormKey::NextChoice,
                "next choice",
            ));
        }
        if matches!(self.subject, Subject::Item(_)) {
            hints.push(keymap.hint(FormKey::Remember, "to catalogue"));
        }
        hints.push(keymap.hint(FormKey::Cancel, "cancel"));
        hints
    }

    fn refresh(&mut self, scene: &Scene<'_>) {
        let command = self.subject.command(&self.blanks);
        self.preview = command.map(|command| Preview::of(scene.state, &[command]));
    }
}

impl Overlay for Form {
    fn draw(&mut self, canvas: &mut Canvas<'_>, room: Room, scene: &Scene<'_>) {
        let shown = draw::FormPicture {
            title: &self.title,
            blanks: &self.blanks,
            selected: self.selected,
            is_fresh: self.is_fresh,
        };
        if self.subject == Subject::Rules {
            let rest = shown.draw_explained(canvas, room.whole, &mut self.scroll);
            draw::paces(canvas, rest, scene.state, self.preview.as_ref());
        } else {
            shown.draw_in_columns(canvas, room, &mut self.scroll);
        }
    }

    fn preview(&self) -> Option<&Preview> {
        self.preview.as_ref()
    }
}
