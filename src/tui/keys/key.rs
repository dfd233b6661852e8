//! One key, and how it is spelt in the footer, the help and `config.ron`.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Shift is part of the character, so `D` and `d` are two keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    code: KeyCode,
    held: Held,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Held {
    Nothing,
    Control,
    Alt,
}

/// The first name of each key is the one that is shown.
const NAMES: [(&str, KeyCode); 23] = [
    ("Space", KeyCode::Char(' ')),
    ("Enter", KeyCode::Enter),
    ("Return", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Escape", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("BackTab", KeyCode::BackTab),
    ("Shift-Tab", KeyCode::BackTab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Del", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Ins", KeyCode::Insert),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PgUp", KeyCode::PageUp),
    ("PageUp", KeyCode::PageUp),
    ("PgDn", KeyCode::PageDown),
    ("PageDown", KeyCode::PageDown),
];

impl Key {
    pub const ENTER: Self = Self::plain(KeyCode::Enter);
    pub const ESC: Self = Self::plain(KeyCode::Esc);
    pub const TAB: Self = Self::plain(KeyCode::Tab);
    pub const BACK_TAB: Self = Self::plain(KeyCode::BackTab);
    pub const SPACE: Self = Self::char(' ');
    pub const BACKSPACE: Self = Self::plain(KeyCode::Backspace);
    pub const DELETE: Self = Self::plain(KeyCode::Delete);
    pub const UP: Self = Self::plain(KeyCode::Up);
    pub const DOWN: Self = Self::plain(KeyCode::Down);
    pub const LEFT: Self = Self::plain(KeyCode::Left);
    pub const RIGHT: Self = Self::plain(KeyCode::Right);
    pub const HOME: Self = Self::plain(KeyCode::Home);
    pub const END: Self = Self::plain(KeyCode::End);
    pub const PAGE_UP: Self = Self::plain(KeyCode::PageUp);
    pub const PAGE_DOWN: Self = Self::plain(KeyCode::PageDown);
    pub const F1: Self = Self::plain(KeyCode::F(1));

    /// These two keys work everywhere, before any view sees them, and cannot be rebound.
    pub const INTERRUPT: Self = Self::control('c');
    pub const SUSPEND: Self = Self::control('z');

    const fn plain(code: KeyCode) -> Self {
        Self {
            code,
            held: Held::Nothing,
        }
    }

    pub const fn char(character: char) -> Self {
        Self::plain(KeyCode::Char(character))
    }

    pub const fn control(character: char) -> Self {
        Self {
            code: KeyCode::Char(character),
            held: Held::Control,
        }
    }

    /// The character that it types, if any.
    pub fn typed(self) -> Option<char> {
        match (self.code, self.held) {
            (KeyCode::Char(character), Held::Nothing) => Some(character),
            _ => None,
        }
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        // AltGr arrives as Ctrl and Alt together, and types an ordinary character.
        let held = match event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) {
            KeyModifiers::CONTROL => Held::Control,
            KeyModifiers::ALT => Held::Alt,
            _ => Held::Nothing,
        };
        Self {
            code: event.code,
            held,
        }
    }
}

impl From<Key> for KeyEvent {
    fn from(key: Key) -> Self {
        let modifiers = match key.held {
            Held::Nothing => KeyModifiers::NONE,
            Held::Control => KeyModifiers::CONTROL,
            Held::Alt => KeyModifiers::ALT,
        };
        Self::new(key.code, modifiers)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.held {
            Held::Nothing => {}
            Held::Control => f.write_str("Ctrl-")?,
            Held::Alt => f.write_str("Alt-")?,
        }
        if let Some((name, _)) = NAMES.iter().find(|(_, code)| *code == self.code) {
            return f.write_str(name);
        }
        match self.code {
            KeyCode::Char(character) => write!(f, "{character}"),
            other => write!(f, "{other}"),
        }
    }
}

impl FromStr for Key {
    /// The error says what is wrong, and how to mend it.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unknown = || {
            format!(
                "`{text}` is not a key. Write one character, a name such as `F2`, `Space` or \
                 `PgDn`, or one of those after `Ctrl-` or `Alt-`."
            )
        };
        if let Some(code) = code_named(text) {
            return Ok(Self::plain(code));
        }
        let (prefix, name) = text.split_once(['-', '+']).ok_or_else(unknown)?;
        let code = code_named(name).ok_or_else(unknown)?;
        match (prefix.to_lowercase().as_str(), code) {
            ("alt", code) => Ok(Self {
                code,
                held: Held::Alt,
            }),
            ("shift", KeyCode::Char(letter)) if letter.is_ascii_alphabetic() => {
                Ok(Self::char(letter.to_ascii_uppercase()))
            }
            ("ctrl" | "control", KeyCode::Char(letter)) => with_control(letter),
            ("ctrl" | "control", code) => Ok(Self {
                code,
                held: Held::Control,
            }),
            _ => Err(unknown()),
        }
    }
}

fn code_named(name: &str) -> Option<KeyCode> {
    if let Ok(character) = name.parse::<char>() {
        return Some(KeyCode::Char(character)).filter(|_| !character.is_control());
    }
    if let Some(number) = name.strip_prefix(['F', 'f'])
        && let Ok(number @ 1..=24) = number.parse()
    {
        return Some(KeyCode::F(number));
    }
    let known = NAMES
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name));
    known.map(|(_, code)| *code)
}

/// Terminals send Ctrl with a letter as one byte, which has no letter case and may be another key.
fn with_control(letter: char) -> Result<Key, String> {
    let letter = letter.to_ascii_lowercase();
    let same_byte = match letter {
        'i' => Key::TAB,
        'j' | 'm' => Key::ENTER,
        '[' => Key::ESC,
        _ => return Ok(Key::control(letter)),
    };
    Err(format!(
        "terminals send `Ctrl-{letter}` as {same_byte}. Choose another key."
    ))
}
