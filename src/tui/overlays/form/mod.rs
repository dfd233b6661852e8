//! Forms for an item, a carrier, the party and the rules.

mod carrier_fields;
mod draw;
mod field;
mod grid;
mod item_fields;
mod subject;

pub use subject::Subject;

use std::time::Duration;

use crate::command::Command;
use crate::rules::names;
use crate::text::nearest;
use crate::tui::background::Background;
use crate::tui::keys::CommonKey;
use crate::tui::keys::{Action, Binding, Hint, Key, KeyContext, KeyGroup, Motion, bind};
use crate::tui::paint::{Canvas, Hit, Scroll};
use crate::tui::preview::Preview;
use crate::tui::questions::adding;
use crate::tui::view::{Intent, Overlay, Room, Scene, View};
use crate::tui::widgets::text_box;
use field::Field;
use grid::FormGrid;
use subject::{KIND, LIKE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FormKey {
    Save,
    Next,
    Previous,
    Below,
    Above,
    NextChoice,
    PreviousChoice,
    SaveNow,
    Remember,
    Cancel,
}

impl Action for FormKey {
    const TITLE: &str = "In a form";
    #[rustfmt::skip]
    const BINDINGS: &[Binding<Self>] = &[
        bind(Self::Save, "form.save", &[Key::ENTER],
            "Save; for someone new, the next field until the last"),
        bind(Self::Next, "form.next", &[Key::TAB], "The next field, or more of them"),
        bind(Self::Previous, "form.previous", &[Key::BACK_TAB], "The previous field"),
        bind(Self::Below, "form.down", &[Key::DOWN], "The field below"),
        bind(Self::Above, "form.up", &[Key::UP], "The field above"),
        bind(Self::NextChoice, "form.next_choice", &[Key::RIGHT], "The next choice"),
        bind(Self::PreviousChoice, "form.previous_choice", &[Key::LEFT], "The previous choice"),
        bind(Self::SaveNow, "form.save_now", &[Key::control('s')], "Save, from any field"),
        bind(Self::Remember, "form.remember", &[Key::control('t')],
            "Save an item, and add it to the party's catalogue"),
        bind(Self::Cancel, "form.cancel", &[Key::ESC], "Cancel"),
    ];
}

pub fn key_context() -> KeyContext {
    KeyContext {
        groups: vec![KeyGroup::new::<FormKey>()],
        takes_text: true,
    }
}

/// There is always at least one field, and `selected` is one of them.
pub struct Form {
    subject: Subject,
    title: String,
    fields: Vec<Field>,
    selected: usize,
    /// The field was only just entered, so typing replaces what is in it.
    is_fresh: bool,
    /// The kind that was last taken for a slip of the finger. Typed again, it stands.
    mistyped: String,
    /// Whether the extra fields are in sight.
    is_expanded: bool,
    /// How many fields the last frame had side by side.
    across: usize,
    /// The preview lags behind the typing until `previewing` has caught up.
    preview: Option<Preview>,
    previewing: Background<Vec<((), Preview)>>,
    scroll: Scroll,
}

impl Form {
    pub fn open(subject: Subject, scene: &Scene<'_>) -> Intent {
        let Some((title, fields)) = subject.open(scene.state, scene.viewer) else {
            return Intent::Stay;
        };
        let scroll = Scroll::default();
        Intent::open(Self {
            subject,
            title,
            fields,
            selected: 0,
            is_fresh: true,
            mistyped: String::new(),
            is_expanded: false,
            across: 1,
            preview: None,
            previewing: Background::default(),
            scroll,
        })
    }

    fn has_choices(&self) -> bool {
        !self.fields[self.selected].alternatives.is_empty()
    }

    fn in_sight(&self) -> &[Field] {
        let is_hidden = |field: &Field| field.is_extra && !self.is_expanded;
        let first_hidden = self.fields.iter().position(is_hidden);
        &self.fields[..first_hidden.unwrap_or(self.fields.len())]
    }

    /// The field that Enter moves on to, instead of saving. Someone new is typed in from top to
    /// bottom, and with no class only what the gauge needs is asked for.
    fn next_to_fill(&self) -> Option<usize> {
        let is_classless = |field: &Field| field.key == names::CLASS && field.value().is_empty();
        let is_brief =
            self.fields.iter().any(is_classless) && !self.fields[self.selected].needs_a_class;
        let mut below = self.in_sight().iter().enumerate().skip(self.selected + 1);
        let next = below.find(|(_, field)| !(is_brief && field.needs_a_class));
        next.map(|(index, _)| index)
            .filter(|_| self.subject.is_new())
    }

    fn is_unfinished(&self) -> bool {
        self.next_to_fill().is_some()
    }

    /// Puts the nearest kind in place of a mistyped one, and returns whether it did.
    fn correct_kind(&mut self, scene: &Scene<'_>) -> bool {
        let field = &mut self.fields[self.selected];
        let typed = field.value();
        let is_unknown = field.key == KIND && scene.state.rules.set.kind(&typed).is_none();
        let known = field.alternatives.iter().map(|one| one.value.as_str());
        let meant = nearest(&typed, known)
            .filter(|_| is_unknown && field.is_changed() && typed != self.mistyped);
        let Some(meant) = meant.map(str::to_string) else {
            return false;
        };
        field.input = meant.as_str().into();
        self.edited(scene);
        self.fields[self.selected].help =
            format!("Did you mean {meant}? If not, type {typed} again");
        (self.mistyped, self.is_fresh) = (typed, true);
        true
    }

    fn help(&self) -> String {
        let field = &self.fields[self.selected];
        match self.fields.iter().find(|field| field.key == LIKE) {
            Some(like) if field.key == KIND && field.is_changed() && field.is_unlisted() => {
                format!(
                    "The rules have no {}, so it will count as: {}",
                    field.value(),
                    like.placeholder
                )
            }
            _ => field.help(),
        }
    }

    fn select(&mut self, index: usize) {
        self.fields[self.selected].settle();
        self.selected = index.min(self.fields.len() - 1);
        self.is_expanded |= self.fields[self.selected].is_extra;
        self.is_fresh = true;
    }

    fn act(&mut self, action: FormKey, scene: &Scene<'_>) -> Intent {
        let stays = [
            FormKey::Cancel,
            FormKey::NextChoice,
            FormKey::PreviousChoice,
        ];
        if !stays.contains(&action) && self.correct_kind(scene) {
            return Intent::Stay;
        }
        if !self.is_fresh || !self.mistyped.is_empty() {
            self.reshape(scene);
        }
        let count = self.in_sight().len();
        let grid = FormGrid::new(self.in_sight(), self.across);
        match action {
            FormKey::Save => match self.next_to_fill() {
                Some(next) => self.select(next),
                None => return self.save(None, scene),
            },
            FormKey::SaveNow => return self.save(None, scene),
            FormKey::Remember => {
                let remember = match self.subject {
                    Subject::Item(id) => Some(Command::Remember { path: id.into() }),
                    _ => None,
                };
                return self.save(remember, scene);
            }
            FormKey::Cancel => return Intent::Close,
            FormKey::Next => self.select((self.selected + 1) % self.fields.len()),
            FormKey::Previous => self.select((self.selected + count - 1) % count),
            FormKey::Below => {
                let has_hidden_fields = count < self.fields.len();
                let past_the_end = if has_hidden_fields { count } else { 0 };
                self.select(grid.below(self.selected).unwrap_or(past_the_end));
            }
            FormKey::Above => self.select(grid.above(self.selected).unwrap_or(count - 1)),
            FormKey::NextChoice | FormKey::PreviousChoice => {
                self.fields[self.selected].cycle(action == FormKey::NextChoice);
                self.reshape(scene);
                self.edited(scene);
                self.is_fresh = true;
            }
        }
        Intent::Stay
    }

    /// The form stays open if there is a mistake in it.
    fn save(&mut self, then: Option<Command>, scene: &Scene<'_>) -> Intent {
        let commands: Vec<Command> = self
            .subject
            .command(&self.fields)
            .into_iter()
            .chain(then)
            .collect();
        if commands.is_empty() {
            return Intent::Close;
        }
        self.previewing = Background::default();
        let preview = self
            .preview
            .insert(Preview::new(scene.actor, scene.state, &commands));
        if !preview.is_mistake() {
            return Intent::Run(commands);
        }
        if let Some(field) = self.first_mistake(scene) {
            self.select(field);
        }
        Intent::Stay
    }

    /// The first field that is refused, along with those before it.
    fn first_mistake(&self, scene: &Scene<'_>) -> Option<usize> {
        let mut changed = (0..self.fields.len()).filter(|&index| self.fields[index].is_changed());
        changed.find(|&index| {
            let so_far = self.subject.command(&self.fields[..=index]);
            so_far.is_some_and(|command| {
                Preview::new(scene.actor, scene.state, &[command]).is_mistake()
            })
        })
    }

    /// What a key does that is not typing: its binding, or a letter where there is nothing to type.
    fn action_for(&self, key: Key, scene: &Scene<'_>) -> Option<FormKey> {
        match scene.keymap.action(key) {
            // In text, these keys move the cursor.
            Some(FormKey::NextChoice | FormKey::PreviousChoice) if !self.has_choices() => None,
            Some(action) => Some(action),
            None => match key.typed()? {
                ' ' if self.has_choices() && self.is_fresh => Some(FormKey::NextChoice),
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
        let input = &mut self.fields[self.selected].input;
        let replaces = key.typed().is_some_and(|typed| typed != ' ')
            || [Key::BACKSPACE, Key::DELETE].contains(&key);
        if replaces && self.is_fresh {
            input.reset();
        }
        text_box::type_key(input, key);
        let field = &self.fields[self.selected];
        if field.input.value() == field.value() {
            self.reshape(scene);
        }
        self.edited(scene);
    }

    fn edited(&mut self, scene: &Scene<'_>) {
        self.is_fresh = false;
        self.refresh(scene);
    }

    /// Another kind has other stats, and another rule set other options. What was typed is kept.
    /// It waits until a choice is made, so that no field moves while a word is half typed.
    fn reshape(&mut self, scene: &Scene<'_>) {
        let edited = &self.fields[self.selected];

        if edited.shapes_form
            && let Some(mut fields) =
                self.subject
                    .reshaped(&edited.value(), scene.state, scene.viewer)
        {
            for field in &mut fields {
                if let Some(old) = self.fields.iter().find(|old| old.key == field.key) {
                    field.keep_typing_of(old);
                }
            }
            self.selected = self.selected.min(fields.len() - 1);
            self.fields = fields;
            self.refresh(scene);
        }
    }
}

impl View for Form {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        if scene.retry.is_some() && scene.keymap.action(key) == Some(CommonKey::Overrule) {
            return Some(Intent::Overrule);
        }
        if let Some(action) = self.action_for(key, scene) {
            return Some(self.act(action, scene));
        }
        if self.subject != Subject::Rules {
            self.type_key(key, scene);
        }
        Some(Intent::Stay)
    }

    fn click(&mut self, hit: Hit, scene: &Scene<'_>) -> Intent {
        if let Hit::Choice(index) = hit {
            self.reshape(scene);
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

    fn wheel_rows(&self) -> usize {
        1
    }

    fn paste(&mut self, text: &str, scene: &Scene<'_>) -> Intent {
        // A whole sheet fills in what the form would have asked for.
        if self.subject.is_new() && adding::is_long(text) {
            let cells = text.to_string();
            return Intent::Import { cells, to: None };
        }
        let input = &mut self.fields[self.selected].input;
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
            keymap
                .hint(FormKey::Next, "next field")
                .filter(|_| !self.is_unfinished()),
        ];
        if let Some(word) = scene.retry {
            hints.insert(0, keymap.hint(CommonKey::Overrule, word));
        }
        if self.is_unfinished() {
            hints.push(keymap.hint(FormKey::SaveNow, "save"));
        }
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
        let command = self.subject.command(&self.fields);
        let changes = Vec::from_iter(command.map(|command| ((), vec![command])));
        self.previewing.ask(Preview::job(scene, changes));
    }
}

impl Overlay for Form {
    fn keeps_footer(&self) -> bool {
        self.preview
            .as_ref()
            .is_some_and(|preview| preview.refusal.is_none())
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, room: Room, scene: &Scene<'_>) {
        let shown = draw::FormPicture {
            title: &self.title,
            fields: self.in_sight(),
            extras: &self.fields[self.in_sight().len()..],
            help: &self.help(),
            selected: self.selected,
            is_fresh: self.is_fresh,
        };
        let mut scroll = self.scroll;
        if self.subject == Subject::Rules {
            let rest = shown.draw_explained(canvas, room.whole, &mut scroll);
            draw::paces(canvas, rest, scene.state, self.preview.as_ref());
        } else {
            self.across = shown.draw_in_columns(canvas, room, &mut scroll);
        }
        self.scroll = scroll;
    }

    fn outlasts_refusal(&self) -> bool {
        true
    }

    fn due_in(&self) -> Option<Duration> {
        self.previewing.due_in()
    }

    fn catch_up(&mut self, _scene: &Scene<'_>) -> Option<Intent> {
        self.preview = self.previewing.poll()?.pop().map(|((), preview)| preview);
        Some(Intent::Stay)
    }

    /// Someone new is on no screen yet, so there is only a refusal to show.
    fn preview(&self) -> Option<&Preview> {
        let preview = self.preview.as_ref();
        preview.filter(|preview| !self.subject.is_new() || preview.refusal.is_some())
    }
}
