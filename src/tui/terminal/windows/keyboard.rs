//! Turns the console's key records into key presses, as a Unix terminal would send them.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Windows' virtual-key codes.
pub mod vk {
    pub const BACKSPACE: u16 = 0x08;
    pub const TAB: u16 = 0x09;
    pub const ENTER: u16 = 0x0D;
    pub const ALT: u16 = 0x12;
    pub const ESC: u16 = 0x1B;
    pub const PAGE_UP: u16 = 0x21;
    pub const PAGE_DOWN: u16 = 0x22;
    pub const END: u16 = 0x23;
    pub const HOME: u16 = 0x24;
    pub const LEFT: u16 = 0x25;
    pub const UP: u16 = 0x26;
    pub const RIGHT: u16 = 0x27;
    pub const DOWN: u16 = 0x28;
    pub const DELETE: u16 = 0x2E;
    pub const A: u16 = 0x41;
    pub const Z: u16 = 0x5A;
    pub const NUMPAD_0: u16 = 0x60;
    pub const NUMPAD_9: u16 = 0x69;
    pub const F1: u16 = 0x70;
    pub const F24: u16 = 0x87;
}

/// A key going down or up.
#[derive(Clone, Copy, Debug)]
pub struct KeyRecord {
    pub is_down: bool,
    pub virtual_key: u16,
    /// What the key types, in UTF-16, or 0.
    pub unit: u16,
    pub modifiers: KeyModifiers,
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub key: KeyEvent,
    /// The character that the press stands for if it was pasted.
    pub text: Option<char>,
    /// The press before this one had not been released. Fingers do that, and a paste does not.
    pub overlaps: bool,
}

#[derive(Default)]
pub struct Keyboard {
    /// The first half of a character that takes two records.
    high_surrogate: Option<u16>,
    /// The last key that typed something, until it is released.
    held: Option<u16>,
}

impl Keyboard {
    /// Turns a record into a press. A release, modifier, dead key or half a character gives `None`.
    pub fn press(&mut self, record: KeyRecord) -> Option<Press> {
        if !record.is_down && self.held == Some(record.virtual_key) {
            self.held = None;
        }
        // The character of an Alt code comes with the release of Alt, and its digits type nothing.
        let is_alt_code = !record.is_down && record.virtual_key == vk::ALT;
        let is_alt_code_digit = record.modifiers == KeyModifiers::ALT
            && (vk::NUMPAD_0..=vk::NUMPAD_9).contains(&record.virtual_key);
        if !(record.is_down || is_alt_code) || is_alt_code_digit {
            return None;
        }

        let character = self.character(record.unit);
        let modifiers = if is_alt_code {
            KeyModifiers::NONE
        } else {
            record.modifiers
        };
        let key = key_event(record.virtual_key, character, modifiers)?;
        let text = character
            .filter(|character| !character.is_control() || matches!(character, '\r' | '\n' | '\t'));
        let overlaps = self.held.is_some();
        if record.is_down && text.is_some() {
            self.held = Some(record.virtual_key);
        }
        Some(Press {
            key,
            text,
            overlaps,
        })
    }

    fn character(&mut self, unit: u16) -> Option<char> {
        match unit {
            0 => None,
            0xD800..=0xDBFF => {
                self.high_surrogate = Some(unit);
                None
            }
            0xDC00..=0xDFFF => char::decode_utf16([self.high_surrogate.take()?, unit])
                .next()?
                .ok(),
            _ => char::from_u32(unit.into()),
        }
    }
}

fn key_event(
    virtual_key: u16,
    character: Option<char>,
    modifiers: KeyModifiers,
) -> Option<KeyEvent> {
    if virtual_key == vk::TAB && modifiers == KeyModifiers::SHIFT {
        return Some(KeyCode::BackTab.into());
    }
    if character == Some('\n') {
        return Some(KeyCode::Enter.into());
    }
    // Shift has done its work in the character, and Backspace is Backspace while it is still held.
    let modifiers = modifiers - KeyModifiers::SHIFT;
    if let Some(code) = named_key(virtual_key) {
        return Some(KeyEvent::new(code, modifiers));
    }
    match character {
        Some(character) if !character.is_control() => {
            let is_alt_gr = modifiers == KeyModifiers::CONTROL | KeyModifiers::ALT;
            let modifiers = if is_alt_gr {
                KeyModifiers::NONE
            } else {
                modifiers
            };
            Some(KeyEvent::new(KeyCode::Char(character), modifiers))
        }
        // Ctrl and a letter types a control character. The key's code names the letter, in any
        // alphabet.
        _ if modifiers == KeyModifiers::CONTROL && (vk::A..=vk::Z).contains(&virtual_key) => {
            let letter = char::from_u32(virtual_key.into())?.to_ascii_lowercase();
            Some(KeyEvent::new(KeyCode::Char(letter), modifiers))
        }
        _ => None,
    }
}

fn named_key(virtual_key: u16) -> Option<KeyCode> {
    let code = match virtual_key {
        vk::BACKSPACE => KeyCode::Backspace,
        vk::TAB => KeyCode::Tab,
        vk::ENTER => KeyCode::Enter,
        vk::ESC => KeyCode::Esc,
        vk::PAGE_UP => KeyCode::PageUp,
        vk::PAGE_DOWN => KeyCode::PageDown,
        vk::END => KeyCode::End,
        vk::HOME => KeyCode::Home,
        vk::LEFT => KeyCode::Left,
        vk::UP => KeyCode::Up,
        vk::RIGHT => KeyCode::Right,
        vk::DOWN => KeyCode::Down,
        vk::DELETE => KeyCode::Delete,
        vk::F1..=vk::F24 => KeyCode::F((virtual_key - vk::F1 + 1) as u8),
        _ => return None,
    };
    Some(code)
}
