//! The fight: everyone in order, with hit points, armour class and conditions.
//!
//! The cursor is the current carrier. Digits start a blow here, and do not go to another carrier.

mod draw;

use ratatui::layout::Rect;

use super::common::{self, Focus, with_carrier};
use crate::command::{Command, FightStep};
use crate::contents::fight::{FightContents, FightRow, would_fight};
use crate::model::{Actor, Id, Viewer};
use crate::parse::Target;
use crate::tui::keys::{Action, Binding, CommonKey, HALF, Hint, Key, Motion, PICK, ROLL, bind};
use crate::tui::overlays::prompt::Prompt;
use crate::tui::paint::{Canvas, Hit, Scroll};
use crate::tui::questions::carriers::HitPoints;
use crate::tui::questions::character::GiveCondition;
use crate::tui::questions::fight::{EndFight, PickFighter, TypeInitiative};
use crate::tui::questions::rolling::RollMenu;
use crate::tui::screen_id::ScreenId;
use crate::tui::view::{Intent, Room, Scene, Screen, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FightKey {
    Next,
    Pick,
    Mark,
    Half,
    Roll,
    Condition,
    Initiative,
    End,
    Back,
}

impl Action for FightKey {
    const TITLE: &str = "In the fight, where digits are damage";
    #[rustfmt::skip]
    const BINDINGS: &[Binding<Self>] = &[
        bind(Self::Next, "open", &[Key::ENTER], "Start the fight, or go on to the next turn"),
        bind(Self::Pick, PICK.0, &[PICK.1], "Pick anyone by their letter"),
        bind(Self::Mark, "mark", &[Key::SPACE], "Mark several for one blow or one condition"),
        bind(Self::Half, HALF.0, &[HALF.1], "Mark someone who saved, and takes half"),
        bind(Self::Roll, ROLL.0, &[ROLL.1], "Roll an attack, a save or any dice"),
        bind(Self::Condition, "add", &[Key::char('a')], "Give a condition, or end one"),
        bind(Self::Initiative, "edit", &[Key::char('e')], "Type an initiative"),
        bind(Self::End, "remove", &[Key::DELETE], "End the fight, and gather what the fallen foes had"),
        bind(Self::Back, "back", &[Key::ESC], "Clear the marks, or go back to the gear"),
    ];
}

#[derive(Default)]
pub struct FightScreen {
    marks: Vec<Id>,
    /// Those who saved. They are not among the `marks`.
    saved: Vec<Id>,
    scroll: Scroll,
}

/// The order of the fight, or before it starts those who would be in it.
fn rows(scene: &Scene<'_>) -> Vec<FightRow> {
    let state = scene.state;
    FightContents::new(state).map_or_else(|| would_fight(state), |fight| fight.rows)
}

fn is_on(scene: &Scene<'_>) -> bool {
    scene.state.party.settings.fight.is_some()
}

impl FightScreen {
    fn everyone_marked(&self) -> Vec<Id> {
        [&self.marks[..], &self.saved].concat()
    }

    fn subjects(&self, current: Id) -> Target {
        match &self.everyone_marked()[..] {
            [] => current.into(),
            marked => Target::Several(marked.to_vec()),
        }
    }

    fn hit_points(&self, typed: String, scene: &Scene<'_>) -> Intent {
        with_carrier(scene, |who, _| {
            let question = HitPoints {
                who: self.subjects(who),
                half: Some(self.saved.clone())
                    .filter(|saved| !saved.is_empty())
                    .map(Target::Several),
            };
            Prompt::ask_with(question, typed)
        })
    }

    fn travel(&self, motion: Motion, scene: &Scene<'_>) -> Intent {
        let rows = rows(scene);
        let place = rows.iter().position(|row| Some(row.index) == scene.current);
        let last = rows.len().saturating_sub(1);
        let next = place.map_or(0, |place| motion.step(place, last, self.scroll.height));
        rows.get(next)
            .map_or(Intent::Stay, |row| Intent::ShowCarrier(row.index))
    }

    /// Marks the current carrier in one way, or takes that mark off, and moves down.
    fn toggle(&mut self, who: Id, has_saved: bool, scene: &Scene<'_>) -> Intent {
        let (own, other) = match has_saved {
            true => (&mut self.saved, &mut self.marks),
            false => (&mut self.marks, &mut self.saved),
        };
        other.retain(|id| *id != who);
        match own.iter().position(|id| *id == who) {
            Some(place) => drop(own.remove(place)),
            None => own.push(who),
        }
        self.travel(Motion::Down, scene)
    }

    fn act(&mut self, action: FightKey, scene: &Scene<'_>) -> Intent {
        if action == FightKey::Back {
            let had_marks = !self.everyone_marked().is_empty();
            (self.marks, self.saved) = Default::default();
            return if had_marks {
                Intent::Stay
            } else {
                Intent::ShowScreen(ScreenId::Sheet)
            };
        }
        with_carrier(scene, |who, _| match action {
            FightKey::Next => {
                let step = if is_on(scene) {
                    FightStep::Next
                } else {
                    FightStep::Start
                };
                Intent::run(Command::Fight {
                    step,
                    recover: false,
                })
            }
            FightKey::Pick => {
                Prompt::ask(PickFighter(rows(scene).iter().map(|row| row.id).collect()))
            }
            FightKey::Mark => self.toggle(who, false, scene),
            FightKey::Half => self.toggle(who, true, scene),
            FightKey::Roll => RollMenu::ask(who, scene),
            FightKey::Condition => Prompt::ask(GiveCondition(self.subjects(who))),
            FightKey::Initiative | FightKey::End if !is_on(scene) => Intent::Say(
                scene
                    .keymap
                    .advice("There is no fight yet.", FightKey::Next, "to start one"),
            ),
            FightKey::Initiative => Prompt::ask(TypeInitiative(self.subjects(who))),
            FightKey::End => EndFight::ask(scene.state),
            FightKey::Back => Intent::Stay,
        })
    }
}

impl View for FightScreen {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        if let Some(motion) = scene.keymap.action(key) {
            return Some(self.travel(motion, scene));
        }
        if let Some(action) = scene.keymap.action(key) {
            return Some(self.act(action, scene));
        }
        if let Some(first) = key
            .typed()
            .filter(|first| first.is_ascii_digit() || *first == '+')
        {
            return Some(self.hit_points(first.to_string(), scene));
        }
        if scene.keymap.action(key) == Some(CommonKey::HitPoints) {
            return Some(self.hit_points(String::new(), scene));
        }
        let focus = Focus {
            marked: self.everyone_marked(),
            ..Focus::default()
        };
        common::key(key, focus, scene)
    }

    fn click(&mut self, hit: Hit, scene: &Scene<'_>) -> Intent {
        match hit {
            Hit::Carrier(index) if Some(index) == scene.current => {
                self.hit_points(String::new(), scene)
            }
            Hit::Carrier(index) => Intent::ShowCarrier(index),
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
        let is_gm = *scene.actor == Actor::Gm;
        common::hints_around(scene, || {
            let damage = keymap.hint(CommonKey::HitPoints, "damage");
            let mut hints = vec![
                keymap
                    .hint(FightKey::Next, if is_on(scene) { "next" } else { "start" })
                    .filter(|_| is_gm),
                keymap.hint(FightKey::Pick, "pick"),
                damage.map(|hint| Hint {
                    label: "0-9".to_string(),
                    ..hint
                }),
                keymap.hint(FightKey::Roll, "roll"),
                keymap.hint(FightKey::Condition, "condition"),
            ];
            if is_gm {
                hints.extend([
                    keymap.hint(FightKey::End, "end").filter(|_| is_on(scene)),
                    keymap.hint(CommonKey::New, "new").filter(|_| !is_on(scene)),
                    keymap
                        .hint(CommonKey::GmView, "GM")
                        .filter(|_| scene.viewer == Viewer::Players),
                    keymap.hint(FightKey::Mark, "mark"),
                    keymap.hint(FightKey::Half, "saved"),
                ]);
            }
            hints.extend([
                keymap.hint(FightKey::Initiative, "initiative"),
                keymap.hint(CommonKey::Undo, "undo"),
            ]);
            hints
        })
    }

    fn refresh(&mut self, scene: &Scene<'_>) {
        for marks in [&mut self.marks, &mut self.saved] {
            marks.retain(|id| scene.state.party.position(*id).is_some());
        }
    }
}

impl Screen for FightScreen {
    fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        current: usize,
        scene: &Scene<'_>,
    ) -> Room {
        draw::draw(self, canvas, area, current, scene)
    }

    fn after_change(&mut self, _focus: Option<Id>, _scene: &Scene<'_>) {
        (self.marks, self.saved) = Default::default();
    }
}
