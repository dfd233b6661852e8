//! The character sheet: figures at the top and on the right, and what can be spent on the left.

mod chips;
mod draw;

use ratatui::layout::Rect;

use super::common::{self, Focus, with_carrier};
use super::tabs;
use crate::command::Command;
use crate::contents::character::{hands, has_page};
use crate::contents::usables::{Usable, roll, usables};
use crate::rules::{PageFigure, Subject as Rolled, names};
use crate::state::State;
use crate::tui::keys::CommonKey;
use crate::tui::keys::{Action, Binding, Hint, Key, LEVEL, Motion, ROLL, WIELD, bind};
use crate::tui::overlays::form::{Form, Subject};
use crate::tui::overlays::prompt::Prompt;
use crate::tui::paint::{Canvas, Hit, Scroll, take_top};
use crate::tui::questions::character::{AddToPage, GainLevel, RestMenu, TypeFigure};
use crate::tui::questions::rolling::RollMenu;
use crate::tui::questions::spending::{SpendMenu, spending};
use crate::tui::screen_id::ScreenId;
use crate::tui::view::{Intent, Room, Scene, Screen, View};
use chips::{FIGURES, USABLES};
use draw::PagePicture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CharacterKey {
    Open,
    Roll,
    Spend,
    Regain,
    Wield,
    Add,
    Level,
    Remove,
    Rest,
    Edit,
    OtherSide,
    Back,
}

impl Action for CharacterKey {
    const TITLE: &str = "On the character sheet";
    #[rustfmt::skip]
    const BINDINGS: &[Binding<Self>] = &[
        bind(Self::Open, "open", &[Key::ENTER], "Roll the row, cast it, spend one, or end a condition"),
        bind(Self::Roll, ROLL.0, &[ROLL.1], "Roll an attack, a save, a skill or any dice, by one key"),
        bind(Self::Spend, "use", &[Key::char('x')],
            "Without rolling: shoot, throw, cast, spend or end a condition, by one key"),
        bind(Self::Regain, "more", &[Key::char('+'), Key::char('=')], "Get one back"),
        bind(Self::Wield, WIELD.0, &[WIELD.1], "Take this weapon in hand, with a shield if it leaves a hand"),
        bind(Self::Add, "add", &[Key::char('a')], "Add a condition, spells, or something to count"),
        bind(Self::Level, LEVEL.0, &[LEVEL.1], "Advance a level, and roll its hit points"),
        bind(Self::Remove, "remove", &[Key::DELETE], "Remove the counter, the spell or the condition"),
        bind(Self::Rest, "rest", &[Key::char('z')], "Rest. This key works on every screen"),
        bind(Self::Edit, "edit", &[Key::char('e')], "Edit the character, or type over the selected number"),
        bind(Self::OtherSide, "other_pane", &[Key::TAB, Key::BACK_TAB],
            "To abilities, saves and skills, and back"),
        bind(Self::Back, "back", &[Key::ESC], "Back to the gear"),
    ];
}

/// The cursor is on one of two lists, and each keeps its place. A place may be past its list's
/// end, and then means the last row.
#[derive(Default)]
pub struct CharacterScreen {
    is_on_figures: bool,
    places: [usize; 2],
    scrolls: [Scroll; 2],
}

enum Selected<'a> {
    Usable(Usable<'a>),
    Figure(&'a PageFigure),
    Nothing,
}

/// Returns the page's figures in the order that the cursor takes them.
fn figures(state: &State, index: usize) -> Vec<&PageFigure> {
    let page = state.page(index);
    let mut figures: Vec<&PageFigure> = page.under("").collect();
    for title in page
        .titles()
        .into_iter()
        .chain([names::HEADING, names::ABILITIES])
    {
        figures.extend(page.under(title));
    }
    figures
}

/// Says whether a carrier has more to it than the gauge shows.
pub fn is_worth_showing(state: &State, index: usize) -> bool {
    has_page(state, index) || state.sheets[index].hit_points.is_some()
}

/// This says how many of the rows on offer the small page takes.
#[derive(Clone, Copy)]
pub enum Fill {
    Whole,
    /// The page takes only the rows that it needs, up to this many.
    UpTo(usize),
}

/// Draws the page for another screen, on rows that it takes off the top of `area`.
pub fn draw_small(
    canvas: &mut Canvas<'_>,
    area: &mut Rect,
    fill: Fill,
    index: usize,
    scene: &Scene<'_>,
) {
    let picture = PagePicture {
        scene,
        index,
        figures: &[],
        cursor: (FIGURES, 0),
        is_focused: false,
        edit_advice: String::new(),
        hit_points_advice: String::new(),
    };
    let place = picture.draw_small(canvas, area, fill);
    if let Some(&key) = scene.keymap.keys(ScreenId::Character).first()
        && !scene.has_overlay
    {
        canvas.clickable(place, Hit::Key(key));
    }
}

impl CharacterScreen {
    /// Returns the list that the cursor is on, and its length.
    fn list(&self, state: &State, index: usize) -> (usize, usize) {
        match usables(state, index).len() {
            count @ 1.. if !self.is_on_figures => (USABLES, count),
            _ => (FIGURES, figures(state, index).len()),
        }
    }

    /// Returns the list that the cursor is on, and its row in that list.
    fn cursor(&self, state: &State, index: usize) -> (usize, usize) {
        let (list, count) = self.list(state, index);
        (list, self.places[list].min(count.saturating_sub(1)))
    }

    fn selected<'a>(&self, scene: &Scene<'a>) -> Selected<'a> {
        let Some(index) = scene.current else {
            return Selected::Nothing;
        };
        let selected = match self.cursor(scene.state, index) {
            (USABLES, row) => usables(scene.state, index)
                .into_iter()
                .nth(row)
                .map(Selected::Usable),
            (_, row) => figures(scene.state, index)
                .get(row)
                .map(|figure| Selected::Figure(figure)),
        };
        selected.unwrap_or(Selected::Nothing)
    }

    fn focus(&self, scene: &Scene<'_>) -> Focus {
        let figure = match self.selected(scene) {
            Selected::Figure(figure) => Some(figure.name.clone()),
            Selected::Usable(Usable::Attack(_, attack)) => Some(attack.label.clone()),
            Selected::Usable(_) | Selected::Nothing => None,
        };
        Focus {
            figure,
            ..Focus::default()
        }
    }

    fn travel(&mut self, motion: Motion, scene: &Scene<'_>) -> Intent {
        with_carrier(scene, |_, index| {
            let (list, count) = self.list(scene.state, index);
            let (_, row) = self.cursor(scene.state, index);
            self.places[list] = match motion {
                Motion::Up => row.saturating_sub(1),
                Motion::Down => (row + 1).min(count.saturating_sub(1)),
                Motion::Top | Motion::PageUp => 0,
                Motion::Bottom | Motion::PageDown => count.saturating_sub(1),
            };
            Intent::Stay
        })
    }

    fn act(&mut self, action: CharacterKey, scene: &Scene<'_>) -> Intent {
        let state = scene.state;
        with_carrier(scene, |who, index| match (action, self.selected(scene)) {
            (CharacterKey::Open, Selected::Usable(usable)) => open(&usable, index, scene),
            (CharacterKey::Open | CharacterKey::Edit, Selected::Figure(figure)) => {
                let name = figure.name.clone();
                match state.page(index).usual_roll(&Rolled::Figure(name.clone())) {
                    Some(rollable) if action == CharacterKey::Open => {
                        Intent::run(Command::Roll(roll(&state.party.carriers[index], rollable)))
                    }
                    // The cursor rests on a figure by itself where the page has nothing else.
                    _ if action == CharacterKey::Edit && !self.is_on_figures => {
                        Form::open(Subject::Character(who), scene)
                    }
                    _ => Prompt::ask(TypeFigure { who, name }),
                }
            }
            (CharacterKey::Regain, Selected::Usable(usable)) => usable
                .regain(state, index)
                .map_or(Intent::Stay, Intent::run),
            (CharacterKey::Remove, Selected::Usable(usable)) => usable
                .remove(state, index)
                .map_or(Intent::Stay, Intent::run),
            (CharacterKey::Wield, Selected::Usable(usable @ Usable::Attack(..))) => {
                usable.wield(state, index).map_or(Intent::Stay, Intent::run)
            }
            (CharacterKey::Wield, _) => {
                Intent::Say("Put the cursor on an attack first.".to_string())
            }
            (CharacterKey::Open | CharacterKey::Regain | CharacterKey::Remove, _) => Intent::Stay,
            (CharacterKey::Spend, _) if !can_spend(state, index) => {
                let nothing = "There is no ammunition, counter, spell or charge here.";
                Intent::Say(
                    scene
                        .keymap
                        .advice(nothing, CharacterKey::Add, "to add one"),
                )
            }
            (CharacterKey::Spend, _) => Prompt::ask(SpendMenu(who)),
            (CharacterKey::Roll, _) => RollMenu::ask(who, scene),
            (CharacterKey::Add, _) => Prompt::ask(AddToPage(who)),
            (CharacterKey::Level, _) => Prompt::ask(GainLevel(who)),
            (CharacterKey::Rest, _) => Prompt::ask(RestMenu(who)),
            (CharacterKey::Edit, _) => Form::open(Subject::Character(who), scene),
            (CharacterKey::OtherSide, _) => {
                self.is_on_figures = !self.is_on_figures;
                Intent::Stay
            }
            (CharacterKey::Back, _) => Intent::ShowScreen(ScreenId::Sheet),
        })
    }
}

/// Rolls a row if it can be rolled, and else spends it. A weapon that can do neither is edited.
fn open(usable: &Usable<'_>, index: usize, scene: &Scene<'_>) -> Intent {
    let state = scene.state;
    if let Some(rollable) = usable.rollable(state, index) {
        return Intent::run(Command::Roll(roll(&state.party.carriers[index], rollable)));
    }
    match (usable.spend(state, index), usable) {
        (Some(spent), _) => spending(scene, state.party.carriers[index].id, usable, spent),
        (None, Usable::Attack(_, attack)) => Form::open(Subject::Item(attack.weapon), scene),
        (None, _) => Intent::Stay,
    }
}

fn can_spend(state: &State, index: usize) -> bool {
    usables(state, index)
        .iter()
        .any(|usable| usable.spend(state, index).is_some())
}

impl View for CharacterScreen {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        if let Some(motion) = scene.keymap.action(key) {
            return Some(self.travel(motion, scene));
        }
        match scene.keymap.action(key) {
            Some(action) => Some(self.act(action, scene)),
            None => common::key(key, self.focus(scene), scene),
        }
    }

    fn click(&mut self, hit: Hit, scene: &Scene<'_>) -> Intent {
        match (hit, scene.current) {
            (Hit::Carrier(index), _) => Intent::ShowCarrier(index),
            (
                Hit::List {
                    list,
                    row: Some(row),
                },
                Some(index),
            ) => {
                if self.cursor(scene.state, index) == (list, row) {
                    return self.act(CharacterKey::Open, scene);
                }
                self.is_on_figures = list == FIGURES;
                self.places[list] = row;
                Intent::Stay
            }
            _ => Intent::Stay,
        }
    }

    fn scroll(&mut self, motion: Motion, _over: Option<Hit>, scene: &Scene<'_>) -> Intent {
        self.travel(motion, scene)
    }

    fn wheel_rows(&self) -> usize {
        1
    }

    fn paste(&mut self, text: &str, scene: &Scene<'_>) -> Intent {
        common::paste(text, Focus::default(), scene)
    }

    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        let keymap = scene.keymap;
        common::hints_around(scene, || {
            let mut hints = vec![keymap.hint(CharacterKey::Roll, "roll")];
            if scene
                .current
                .is_some_and(|index| can_spend(scene.state, index))
            {
                hints.push(keymap.hint(CharacterKey::Spend, "spend"));
            }
            if let Some(index) = scene.current {
                if hands(scene.state.page(index)).is_some() {
                    hints.push(keymap.hint(CharacterKey::Wield, "wield"));
                }
                if scene.state.page(index).has_earned_a_level {
                    hints.insert(0, keymap.hint(CharacterKey::Level, "level up"));
                }
            }
            hints.extend([
                keymap.hint(CommonKey::HitPoints, "hp"),
                keymap.hint(CharacterKey::Add, "add"),
                keymap.hint(CharacterKey::Rest, "rest"),
                keymap.hint(CharacterKey::Edit, "edit"),
                keymap.hint(CharacterKey::Back, "gear"),
                keymap.hint(CommonKey::Why, "why"),
                keymap.hint(CommonKey::Note, "note"),
                keymap.hint(CharacterKey::OtherSide, "stats"),
                keymap.hint(CommonKey::Undo, "undo"),
            ]);
            hints
        })
    }

    fn refresh(&mut self, _scene: &Scene<'_>) {}
}

impl Screen for CharacterScreen {
    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        mut area: Rect,
        current: usize,
        scene: &Scene<'_>,
    ) -> Room {
        if !canvas.is_short() {
            tabs::draw(canvas, take_top(&mut area, 1), current, scene);
        }
        let picture = PagePicture {
            scene,
            index: current,
            figures: &figures(scene.state, current),
            cursor: self.cursor(scene.state, current),
            is_focused: !scene.has_overlay,
            hit_points_advice: scene.keymap.advice(
                "No hit points yet.",
                CharacterKey::Edit,
                "to give them",
            ),
            edit_advice: scene.keymap.advice(
                "No class yet.",
                CharacterKey::Edit,
                "to give a class and a level",
            ),
        };
        let discreet = picture.draw(canvas, area, &mut self.scrolls);
        Room {
            discreet,
            ..Room::all_of(area)
        }
    }

    fn arrive(&mut self, _scene: &Scene<'_>) {
        *self = Self::default();
    }
}
