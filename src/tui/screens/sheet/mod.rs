//! One carrier's sheet: the inventory pane and the container pane, over the gauge. A wide
//! screen has the character and the selected item beside them.

mod detail;
mod draw;
mod filter;
mod keys;
mod layout;
mod panes;

use ratatui::layout::Rect;

pub use keys::SheetKey;

use super::character::{self, Fill};
use super::common::{self, Focus, with_carrier};
use super::{gauge, tabs};
use crate::contents::character::has_page;
use crate::contents::item::{Holders, Position};
use crate::model::Id;
use crate::tui::keys::CommonKey;
use crate::tui::keys::{Hint, Key, Motion};
use crate::tui::overlays::prompt::PromptKey;
use crate::tui::paint::{Canvas, Hit, Scroll, take_top};
use crate::tui::screen_id::ScreenId;
use crate::tui::view::{Intent, Room, Scene, Screen, View};
use crate::tui::widgets::text_box;
use draw::PanePicture;
use panes::{Gear, Pane, Panes};

/// From this many rows for the panes, the character goes above them if it cannot go beside.
const VERY_TALL: u16 = 28;
/// These are rows of the side column that the character leaves for the selected item.
const ROWS_FOR_DETAIL: usize = 7;
/// With fewer rows than this above the gauge, an overlay covers the gauge too.
const ROWS_FOR_OVERLAY: u16 = 9;

#[derive(Default)]
pub struct SheetScreen {
    panes: Panes,
    /// Each pane has its own scroll position, found by the pane's number.
    scrolls: [Scroll; 2],
    /// It is made when it is first shown, and holds until the party changes.
    holders: Option<Holders>,
}

fn gear_of<'a>(scene: &Scene<'a>) -> Option<Gear<'a>> {
    Some(Gear::new(scene.state, scene.current?))
}

impl SheetScreen {
    pub fn reveal(&mut self, id: Id, scene: &Scene<'_>) {
        let Some(gear) = gear_of(scene) else { return };
        let is_packed = gear.carrier.container_of(id).is_some();
        self.panes.active = if is_packed {
            Pane::Containers
        } else {
            Pane::Inventory
        };
        self.panes.point_at(id, gear);
    }

    fn travel(&mut self, motion: Motion, scene: &Scene<'_>) -> Intent {
        with_carrier(scene, |_, index| {
            let in_sight = self.scrolls[self.panes.active as usize].height;
            let gear = Gear::new(scene.state, index);
            self.panes.travel(motion, in_sight, gear);
            Intent::Stay
        })
    }

    fn act(&mut self, action: SheetKey, scene: &Scene<'_>) -> Intent {
        with_carrier(scene, |_, index| {
            keys::act(action, &mut self.panes, index, scene)
        })
    }

    /// While the filter is being typed, it has the keys of a prompt.
    fn filter_key(&mut self, key: Key, scene: &Scene<'_>) -> Intent {
        match scene.keymap.action(key) {
            Some(PromptKey::Take) => self.panes.sort_and_filter.is_typing = false,
            Some(PromptKey::Cancel) => self.panes.sort_and_filter.clear_filter(),
            Some(PromptKey::Complete) => self.panes.active = self.panes.active.other(),
            Some(PromptKey::Next) => return self.travel(Motion::Down, scene),
            Some(PromptKey::Previous) => return self.travel(Motion::Up, scene),
            None => {
                if text_box::type_key(&mut self.panes.sort_and_filter.filter, key) {
                    self.filter_changed(scene);
                }
            }
        }
        Intent::Stay
    }

    fn filter_changed(&mut self, scene: &Scene<'_>) {
        if let Some(gear) = gear_of(scene) {
            self.panes.point_at_first_match(gear);
            self.panes.forget_hidden_marks(gear);
        }
    }

    fn focus(&self, scene: &Scene<'_>) -> Focus {
        gear_of(scene).map_or_else(Focus::default, |gear| keys::focus(&self.panes, gear))
    }

    /// Returns the keys for the gear on the sheet, if there is any.
    fn gear_hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        let Some(gear) = gear_of(scene).filter(|gear| !gear.carrier.items.is_empty()) else {
            return Vec::new();
        };
        let keymap = scene.keymap;
        let selected = self.panes.selected(gear);
        let is_dropped = selected.is_some_and(|item| item.dropped);
        let is_worn = selected.is_some_and(|item| Position::new(item) == Position::Equipped);
        let mut hints = vec![
            keymap.hint(SheetKey::Move, "move"),
            keymap.hint(SheetKey::Use, "use"),
            keymap.hint(SheetKey::Drop, if is_dropped { "pick up" } else { "drop" }),
        ];
        if scene
            .current
            .is_some_and(|index| !scene.state.is_stash(index))
        {
            hints.push(keymap.hint(SheetKey::Equip, if is_worn { "unequip" } else { "equip" }));
        }
        hints
    }
}

impl View for SheetScreen {
    fn key(&mut self, key: Key, scene: &Scene<'_>) -> Option<Intent> {
        if self.panes.sort_and_filter.is_typing && scene.current.is_some() {
            return Some(self.filter_key(key, scene));
        }
        if let Some(motion) = scene.keymap.action(key) {
            return Some(self.travel(motion, scene));
        }
        match scene.keymap.action(key) {
            Some(action) => Some(self.act(action, scene)),
            None => common::key(key, self.focus(scene), scene),
        }
    }

    fn click(&mut self, hit: Hit, scene: &Scene<'_>) -> Intent {
        self.panes.sort_and_filter.is_typing = false;
        let (pane, row) = match hit {
            Hit::Carrier(index) => return Intent::ShowCarrier(index),
            Hit::List { list, row } => (Pane::BOTH[list], row),
            Hit::Key(_) | Hit::Choice(_) => return Intent::Stay,
        };
        let was_active = std::mem::replace(&mut self.panes.active, pane) == pane;
        let Some(row) = row else { return Intent::Stay };
        let Some(gear) = gear_of(scene) else {
            return Intent::Stay;
        };
        let rows = self.panes.rows(pane, gear);
        if was_active && self.panes.cursor_row(pane, gear, &rows) == Some(row) {
            return self.act(SheetKey::Open, scene);
        }
        self.panes.put_cursor(pane, gear, &rows, row, true);
        Intent::Stay
    }

    fn scroll(&mut self, motion: Motion, over: Option<Hit>, scene: &Scene<'_>) -> Intent {
        if let Some(Hit::List { list, .. }) = over {
            self.panes.active = Pane::BOTH[list];
        }
        self.travel(motion, scene)
    }

    fn paste(&mut self, text: &str, scene: &Scene<'_>) -> Intent {
        if self.panes.sort_and_filter.is_typing {
            text_box::insert(
                &mut self.panes.sort_and_filter.filter,
                &text_box::as_one_line(text),
            );
            self.filter_changed(scene);
            return Intent::Stay;
        }
        common::paste(text, self.focus(scene), scene)
    }

    fn hints(&self, scene: &Scene<'_>) -> Vec<Option<Hint>> {
        let keymap = scene.keymap;
        if self.panes.sort_and_filter.is_typing {
            return vec![
                keymap.hint(PromptKey::Take, "keep"),
                keymap.hint_both_ways(PromptKey::Previous, PromptKey::Next, "next"),
                keymap.hint(PromptKey::Cancel, "clear"),
            ];
        }
        common::hints_around(scene, || {
            let mut hints = vec![keymap.hint(SheetKey::Add, "add")];
            if self.panes.sort_and_filter.is_filtering() {
                hints.push(keymap.hint(SheetKey::ClearMarks, "show all"));
            }
            hints.extend(self.gear_hints(scene));
            if scene
                .current
                .is_some_and(|index| has_page(scene.state, index))
            {
                hints.push(keymap.hint(ScreenId::Character, "character"));
            }
            hints.extend([
                keymap.hint(CommonKey::Undo, "undo"),
                keymap.hint(ScreenId::Party, "party"),
                keymap.hint(CommonKey::Find, "find"),
                keymap.hint(CommonKey::Plans, "plans"),
                keymap.hint(CommonKey::Why, "why"),
                keymap.hint(SheetKey::Edit, "edit"),
                keymap.hint(SheetKey::Packs, "packs"),
                keymap.hint(CommonKey::Light, "light"),
                common::step_hint(scene),
                keymap.hint(CommonKey::Money, "money"),
                keymap.hint(CommonKey::New, "new"),
            ]);
            hints
        })
    }

    fn refresh(&mut self, scene: &Scene<'_>) {
        self.holders = None;
        if let Some(gear) = gear_of(scene) {
            self.panes.fit_to(gear);
        }
    }
}

impl Screen for SheetScreen {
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
        let mut room = Room {
            gauged: Some(current),
            ..Room::all_of(area)
        };
        gauge::draw(canvas, &mut area, current, scene);
        if area.height >= ROWS_FOR_OVERLAY {
            room.discreet = area;
        }

        let state = scene.state;
        let gear = Gear::new(state, current);
        let side = layout::take_side(&mut area);
        let has_character = character::is_worth_showing(state, current)
            && (side.is_some() || area.height >= VERY_TALL);
        // A click on the character stands for a key, which the filter would take as a letter.
        let beside = Scene {
            has_overlay: scene.has_overlay || self.panes.sort_and_filter.is_typing,
            ..*scene
        };
        if let Some(mut side) = side {
            if has_character {
                let most = usize::from(side.height).saturating_sub(ROWS_FOR_DETAIL);
                character::draw_small(canvas, &mut side, Fill::UpTo(most), current, &beside);
            }
            let holders = self.holders.get_or_insert_with(|| Holders::new(state));
            detail::draw(
                canvas,
                side,
                state,
                current,
                self.panes.selected(gear),
                holders,
            );
        } else if has_character {
            let most = usize::from(area.height / 3);
            character::draw_small(canvas, &mut area, Fill::UpTo(most), current, &beside);
        }

        let places = layout::places(area, &self.panes, gear);
        let is_alone = places.len() == 1;
        let keymap = scene.keymap;
        for (pane, area) in places {
            let picture = PanePicture {
                scene,
                carrier: current,
                panes: &self.panes,
                pane,
                is_alone,
                is_under_character: has_character,
                is_beside_detail: side.is_some(),
                add_key: keymap.keys(SheetKey::Add).first().copied(),
                switch_key: keymap.keys(SheetKey::OtherPane).first().copied(),
            };
            picture.draw(canvas, area, &mut self.scrolls[pane as usize]);
        }
        room
    }

    fn arrive(&mut self, scene: &Scene<'_>) {
        self.panes.marks.clear();
        if let Some(gear) = gear_of(scene) {
            self.panes.fit_to(gear);
        }
    }

    fn before_change(&mut self, scene: &Scene<'_>) {
        if let Some(gear) = gear_of(scene) {
            self.panes.pin_cursors(gear);
        }
    }

    fn after_change(&mut self, focus: Option<Id>, scene: &Scene<'_>) {
        self.panes.marks.clear();
        if let (Some(item), Some(gear)) = (focus, gear_of(scene)) {
            self.panes.point_at(item, gear);
        }
    }
}
