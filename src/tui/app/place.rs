//! Where the user left off, so that the app opens there again.

use super::App;
use crate::tui::screen_id::ScreenId;

const SCREENS: [(ScreenId, &str); 4] = [
    (ScreenId::Sheet, "gear"),
    (ScreenId::Party, "party"),
    (ScreenId::Character, "character"),
    (ScreenId::Fight, "fight"),
];

impl App {
    /// The screen's name, a space, and the name of whoever is on show, unless they are hidden.
    pub fn place(&self) -> String {
        let state = self.stage.state();
        let screen = SCREENS.iter().find(|(id, _)| *id == self.stage.showing);
        let shown = self.stage.current.map(|(_, index)| index);
        let shown = shown.filter(|&index| !state.is_hidden(index));
        let who = shown.map_or("", |index| state.name(index));
        format!("{} {who}", screen.map_or("", |(_, name)| name))
    }

    pub fn go_back_to(&mut self, place: &str) {
        let (screen, who) = place.split_once(' ').unwrap_or((place, ""));
        let Some(index) = self.stage.state().party.named(who) else {
            return;
        };
        self.show_carrier(index);
        if let Some(&(id, _)) = SCREENS.iter().find(|(_, name)| *name == screen) {
            self.show_screen(id);
        }
    }
}
