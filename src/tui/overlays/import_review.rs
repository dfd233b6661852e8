//! An import before it is done: what came of each line, and what that does to the loads. Lines
//! and sections can be left out or taken in.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::page::PageKey;
use crate::command::{Command, Effect};
use crate::exchange::line_report::{self, Fate, SourceLine, Wishes};
use crate::exchange::{self, Addressing, Import, ImportFile};
use crate::model::Id;
use crate::parse::Target;
use crate::refusal::{Refusal, Remedy};
use crate::report;
use crate::service;
use crate::state::State;
use crate::text::{width, wrap};
use crate::tui::keys::{Hint, Key, Motion};
use crate::tui::paint::{Canvas, Hit, Scroll, Theme, inset, row, take_bottom, take_left};
use crate::tui::preview::Preview;
use crate::tui::view::{Intent, Overlay, Room, Scene, View};

/// The file is read again after every change of wish or of party, so what Enter does is always
/// what is shown.
pub struct Review {
    file: ImportFile,
    to: Option<Target>,
    /// Who gets gear that names nobody.
    usual: Option<Target>,
    updates: bool,
    /// The lines in doubt are to be taken in when the file is first read.
    takes_unsure: bool,
    wishes: Wishes,
    /// The file's lines, without those that are only layout.
    lines: Vec<SourceLine>,
    command: Result<Command, Refusal>,
    /// What Enter would do, or why it cannot.
    summary: Vec<String>,
    cursor: usize,
    scroll: Scroll,
}

impl Review {
    pub fn new(file: ImportFile, to: Option<Target>, on_show: Option<Id>) -> Self {
        Self {
            updates: false,
            takes_unsure: false,
            file,
            to,
            usual: on_show.map(Target::from),
            wishes: Wishes::new(),
            lines: Vec::new(),
            command: Err(Refusal::stale()),
            summary: Vec::new(),
            cursor: 0,
            scroll: Scroll::default(),
        }
    }

    pub fn with_flags(self, updates: bool, takes_unsure: bool) -> Self {
        Self {
            updates,
            takes_unsure,
            ..self
        }
    }

    fn read(&mut self, scene: &Scene<'_>) {
        let state = scene.state;
        let addressing = Addressing {
            to: self.to.as_ref(),
            usual: self.usual.as_ref(),
            updates: self.updates,
        };
        let import = exchange::import(state, &self.file, addressing, &self.wishes);
        let Import { command, mut lines } = import.unwrap_or_else(|refusal| Import {
            command: Err(refusal),
            lines: Vec::new(),
        });
        // The page shows what an update would change before it is made, so it needs no flag.
        let is_an_update = command
            .as_ref()
            .is_err_and(|refusal| refusal.remedy == Some(Remedy::Update));
        if (is_an_update && !self.updates) || self.takes_unsure {
            self.updates |= is_an_update;
            if std::mem::take(&mut self.takes_unsure) {
                self.wishes = line_report::all_unsure(&lines);
            }
            return self.read(scene);
        }
        lines.retain(|line| line.fate != Fate::Layout);
        // On a long sheet, what needs a look may be far down.
        if self.lines.is_empty() {
            let needs_a_look = |line: &SourceLine| line.is_unsure();
            self.cursor = lines.iter().position(needs_a_look).unwrap_or(0);
        }
        self.cursor = self.cursor.min(lines.len().saturating_sub(1));
        self.lines = lines;
        self.command = command.and_then(|command| {
            let preview = Preview::new(scene.actor, state, std::slice::from_ref(&command));
            self.summary = summary(state, &preview);
            preview.refusal.map_or(Ok(command), Err)
        });
        if let Err(refusal) = &self.command {
            self.summary = self.why_not(refusal);
        }
    }

    /// The list shows the faults and what was passed over, so they need not be said again.
    fn why_not(&self, refusal: &Refusal) -> Vec<String> {
        let is_faulty = |line: &SourceLine| matches!(line.fate, Fate::Faulty(_));
        if self.lines.iter().any(is_faulty) {
            return vec!["Mend the lines marked ✗ in the file, or leave them out.".to_string()];
        }
        let words = service::with_way_out(refusal);
        let most = if self.lines.is_empty() { usize::MAX } else { 1 };
        words.lines().take(most).map(str::to_string).collect()
    }

    /// The lines under a heading, or none for any other line.
    fn section(&self, index: usize) -> &[SourceLine] {
        let Fate::Heading { level, .. } = self.lines[index].fate else {
            return &[];
        };
        let below = &self.lines[index + 1..];
        let end = below.iter().position(
            |line| matches!(line.fate, Fate::Heading { level: next, .. } if next <= level),
        );
        &below[..end.unwrap_or(below.len())]
    }

    /// Whether the line, or anything under it, comes in.
    fn is_in(&self, index: usize) -> bool {
        let mut lines = self.section(index).iter().chain([&self.lines[index]]);
        lines.any(|line| matches!(line.fate, Fate::Gear(_) | Fate::Faulty(_)))
    }

    fn toggle(&mut self, scene: &Scene<'_>) {
        let Some(number) = self.lines.get(self.cursor).map(|line| line.number) else {
            return;
        };
        let is_wanted = !self.is_in(self.cursor);
        let last = self.section(self.cursor).last();
        let under = number + 1..=last.map_or(number, |line| line.number);
        self.wishes.retain(|line, _| !under.contains(line));
        // Taking back a wish goes back to the file's own reading, where that is what is wanted.
        if self.wishes.remove(&number).is_some() {
            self.read(scene);
        }
        if self.is_in(self.cursor) != is_wanted {
            self.wishes.insert(number, is_wanted);
            self.read(scene);
        }
    }

    fn travel(&mut self, motion: Motion) {
        let last = self.lines.len().saturating_sub(1);
        self.cursor = motion.step(self.cursor, last, self.scroll.height);
    }

    fn draw_line(&self, canvas: &mut Canvas<'_>, whole: Rect, index: usize, place_width: usize) {
        let theme = canvas.theme;
        let line = &self.lines[index];
        let (mark, words, style) = fate_in_words(&line.fate, theme);
        let mut rest = inset(whole);
        canvas.write(&mut rest, &format!("{mark} "), style);
        canvas.write_right(
            &mut take_left(&mut rest, place_width),
            &line.place,
            theme.dim,
        );
        take_left(&mut rest, 2);
        let half = usize::from(rest.width / 2);
        let text_style = match line.fate {
            Fate::Heading { .. } => theme.title,
            Fate::PassedOver(_) => theme.dim,
            _ => theme.plain,
        };
        canvas.line(take_left(&mut rest, half), &line.text, text_style);
        take_left(&mut rest, 2);
        canvas.line(rest, &words, style);
        if index == self.cursor {
            canvas.line(whole, "▸", theme.plain);
            canvas.highlight(whole);
        }
        canvas.clickable(whole, Hit::Choice(index));
    }

    /// The fault under the cursor goes before the summary, since its row has no room for it.
    fn footing(&self, room: usize) -> Vec<String> {
        let faults = match self.lines.get(self.cursor).map(|line| &line.fate) {
            Some(Fate::Faulty(faults)) => &faults[..],
            Some(Fate::Unsure { why, .. }) => &[format!("Left out, since {why}.")],
            _ => &[],
        };
        let sentences = faults.iter().chain(&self.summary);
        sentences.flat_map(|line| wrap(line, room)).collect()
    }
}

fn fate_in_words(fate: &Fate, theme: Theme) -> (&'static str, String, Style) {
    match fate {
        Fate::Gear(gear) => ("✓", gear.clone(), theme.good),
        Fate::Unsure { reading, .. } => ("?", reading.clone(), theme.warn),
        Fate::Heading { taken_for, .. } => (" ", taken_for.clone(), theme.dim),
        Fate::Layout => (" ", String::new(), theme.dim),
        Fate::PassedOver(reason) => ("·", reason.clone(), theme.dim),
        Fate::Faulty(_) => ("✗", "cannot be read".to_string(), theme.bad),
    }
}

/// The loads before and after come first, since the end may be cut off.
fn summary(state: &State, preview: &Preview) -> Vec<String> {
    let Some(outcome) = &preview.outcome else {
        return Vec::new();
    };
    let after = &outcome.state;
    let mut lines = Vec::new();
    for (index, carrier) in after.party.carriers.iter().enumerate() {
        match state.party.position(carrier.id) {
            Some(was) => lines.extend(preview.load_change(state, was)),
            None => {
                let sheet = &after.sheets[index];
                let mut parts = vec![format!("{}: a new {}", carrier.name, carrier.kind)];
                parts.extend(sheet.gauges.iter().map(|gauge| gauge.amount(gauge.value)));
                parts.extend(sheet.pace_label().map(|pace| pace.to_string()));
                lines.push(parts.join(", "));
            }
        }
    }
    let troubles = outcome.effects.iter();
    let troubles = troubles.filter(|effect| matches!(effect, Effect::Trouble(_)));
    lines.extend(troubles.map(|effect| report::effect(effect, after)));
    lines.push(outcome.said.join(" "));
    lines
}

impl View for Review {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        if let Some(motion) = scene.keymap.action(key) {
            self.travel(motion);
            return Some(Intent::Stay);
        }
        Some(match scene.keymap.action(key)? {
            PageKey::Accept => self.command.clone().map_or(Intent::Stay, Intent::run),
            PageKey::Forward => {
                self.toggle(scene);
                Intent::Stay
            }
            PageKey::Close => Intent::Close,
        })
    }

    fn click(&mut self, hit: Hit, scene: &Scene<'_>) -> Intent {
        match hit {
            Hit::Choice(index) if index == self.cursor => self.toggle(scene),
            Hit::Choice(index) => self.cursor = index,
            Hit::Key(_) | Hit::Carrier(_) | Hit::List { .. } => {}
        }
        Intent::Stay
    }

    fn scroll(&mut self, motion: Motion, _over: Option<Hit>, _scene: &Scene<'_>) -> Intent {
        self.travel(motion);
        Intent::Stay
    }

    fn paste(&mut self, text: &str, _scene: &Scene<'_>) -> Intent {
        Intent::Paste(text.to_string())
    }

    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        let keymap = scene.keymap;
        let mut hints = Vec::new();
        if self.command.is_ok() {
            hints.push(keymap.hint(PageKey::Accept, "import"));
        }
        if !self.lines.is_empty() {
            let is_in = self.is_in(self.cursor);
            let word = if is_in { "leave out" } else { "take in" };
            hints.push(keymap.hint(PageKey::Forward, word));
            hints.push(keymap.hint_both_ways(Motion::Up, Motion::Down, "line"));
        }
        hints.push(keymap.hint(PageKey::Close, "cancel"));
        hints
    }

    fn refresh(&mut self, scene: &Scene<'_>) {
        self.read(scene);
    }
}

impl Overlay for Review {
    fn draw(&mut self, canvas: &mut Canvas<'_>, room: Room, _scene: &Scene<'_>) {
        let theme = canvas.theme;
        let verb = if self.updates {
            "Update from"
        } else {
            "Import"
        };
        let title = format!("{verb} {}?", self.file.name);
        let mut inside = canvas.popup(room.with_status, &title);
        let footing = self.footing(inset(inside).width.into());
        let height = usize::from(inside.height);
        // The list keeps two thirds, if it needs them.
        let spare = height.saturating_sub(self.lines.len() + 1).max(height / 3);
        let place = take_bottom(&mut inside, footing.len().min(spare));
        let style = if self.command.is_ok() {
            theme.plain
        } else {
            theme.bad
        };
        canvas.paragraph(inset(place), &footing, style);
        let mut rule = inset(take_bottom(&mut inside, 1));
        canvas.repeat(&mut rule, "─", usize::MAX, theme.dim);

        let shown = self
            .scroll
            .follow(self.cursor, self.lines.len(), inside.height);
        let places = self.lines[shown.clone()].iter();
        let place_width = places.map(|line| width(&line.place)).fold(3, usize::max);
        for index in shown.clone() {
            self.draw_line(canvas, row(inside, index - shown.start), index, place_width);
        }
        canvas.scrollbar(inside, &shown, self.lines.len());
    }

    fn covers_status(&self) -> bool {
        true
    }
}
