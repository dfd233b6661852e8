//! Lays out one frame: the header, the screen, any overlay, the status and the footer.

use ratatui::layout::Rect;

use super::App;
use crate::tui::chrome;
use crate::tui::paint::{Canvas, inset, take_bottom, take_top};
use crate::tui::view::{Room, Scene};

/// From this height, two rows are kept for what the app has to say.
const ROWS_TO_SPARE: u16 = 30;

impl App {
    pub(super) fn draw_views(&mut self, canvas: &mut Canvas<'_>) {
        let mut area = canvas.area();
        let footer = take_bottom(&mut area, 1);
        // A warning stands until its cause is mended, which is too long to borrow the footer for.
        let has_two_rows = canvas.area().height >= ROWS_TO_SPARE || !self.warnings.is_empty();
        let status = take_bottom(&mut area, 1 + usize::from(has_two_rows));
        let header = take_top(&mut area, 1);
        let screen = self.screens.get(self.stage.showing);
        let bare_scene = self.stage.scene();
        let scene = Scene {
            preview: self.overlay.as_ref().and_then(|overlay| overlay.preview()),
            has_overlay: self.overlay.is_some(),
            ..bare_scene
        };

        chrome::header(canvas, inset(header), &scene);
        let mut room = Room::all_of(area);
        match scene.current {
            Some(current) => room = screen.draw(canvas, area, current, &scene),
            None if scene.has_overlay => {}
            None => chrome::nobody_here(canvas, area, &scene),
        }
        room.with_status = room.whole.union(status);
        let mut is_footer_free = true;
        if !self.overlay.as_ref().is_some_and(|one| one.covers_status()) {
            // A second line borrows the footer's, so that none stands blank for it.
            let keeps_footer = self.overlay.as_ref().is_some_and(|one| one.keeps_footer());
            let place = Rect {
                height: if keeps_footer { status.height } else { 2 },
                ..inset(status)
            };
            let status_now = &self.stage.status;
            let filled = status_now.draw(canvas, place, room.discreet, &self.warnings, &scene);
            is_footer_free = filled <= status.height.into();
        }
        let hints = match &mut self.overlay {
            Some(overlay) => {
                overlay.draw(canvas, room, &bare_scene);
                overlay.hints(&bare_scene)
            }
            None => screen.hints(&bare_scene),
        };
        let hints: Vec<_> = hints.into_iter().flatten().collect();
        if is_footer_free {
            chrome::footer(canvas, inset(footer), &hints);
        }
    }
}
