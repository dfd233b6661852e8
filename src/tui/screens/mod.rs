//! The views of the party, one of which is always on show.

mod character;
pub mod common;
mod fight;
mod gauge;
mod panels;
mod party;
mod sheet;
mod tabs;

use super::keys::CommonKey;
use super::keys::{KeyContext, KeyGroup, Motion};
use super::screen_id::ScreenId;
use super::view::{Scene, Screen};
use crate::model::Id;
use character::{CharacterKey, CharacterScreen};
use fight::{FightKey, FightScreen};
use party::{PartyKey, PartyScreen};
use sheet::{SheetKey, SheetScreen};

#[derive(Default)]
pub struct Screens {
    sheet: SheetScreen,
    party: PartyScreen,
    character: CharacterScreen,
    fight: FightScreen,
}

impl Screens {
    pub fn get(&mut self, id: ScreenId) -> &mut dyn Screen {
        match id {
            ScreenId::Sheet => &mut self.sheet,
            ScreenId::Party => &mut self.party,
            ScreenId::Character => &mut self.character,
            ScreenId::Fight => &mut self.fight,
        }
    }

    /// Puts the sheet's cursor on an item of its carrier, in the pane that shows it best.
    pub fn reveal(&mut self, id: Id, scene: &Scene<'_>) {
        self.sheet.reveal(id, scene);
    }
}

/// Each screen listens to its own keys, and to those that all of them share.
fn context(own: KeyGroup) -> KeyContext {
    KeyContext {
        groups: vec![
            own,
            KeyGroup::new::<CommonKey>(),
            KeyGroup::new::<ScreenId>(),
            KeyGroup::new::<Motion>(),
        ],
        takes_text: false,
    }
}

pub fn own_keys() -> [(ScreenId, KeyGroup); 4] {
    [
        (ScreenId::Sheet, KeyGroup::new::<SheetKey>()),
        (ScreenId::Party, KeyGroup::new::<PartyKey>()),
        (ScreenId::Character, KeyGroup::new::<CharacterKey>()),
        (ScreenId::Fight, KeyGroup::new::<FightKey>()),
    ]
}

pub fn key_contexts() -> Vec<KeyContext> {
    own_keys().map(|(_, own)| context(own)).into()
}
