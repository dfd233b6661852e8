use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::burst::{Burst, KEY_GAP, PASTE_GAP};
use super::keyboard::{KeyRecord, Keyboard, vk};

const NONE: KeyModifiers = KeyModifiers::NONE;
const SHIFT: KeyModifiers = KeyModifiers::SHIFT;
const CTRL: KeyModifiers = KeyModifiers::CONTROL;
const ALT: KeyModifiers = KeyModifiers::ALT;
const VK_SHIFT: u16 = 0x10;

fn down(virtual_key: u16, character: char, modifiers: KeyModifiers) -> KeyRecord {
    KeyRecord {
        is_down: true,
        virtual_key,
        unit: character as u16,
        modifiers,
    }
}

fn up(virtual_key: u16, character: char, modifiers: KeyModifiers) -> KeyRecord {
    KeyRecord {
        is_down: false,
        ..down(virtual_key, character, modifiers)
    }
}

fn tap(virtual_key: u16, character: char, modifiers: KeyModifiers) -> Vec<KeyRecord> {
    vec![
        down(virtual_key, character, modifiers),
        up(virtual_key, character, modifiers),
    ]
}

fn alt_code(unit: u16) -> Vec<KeyRecord> {
    let mut records = vec![down(vk::ALT, '\0', ALT)];
    records.extend(tap(vk::NUMPAD_0, '0', ALT));
    records.extend(tap(vk::NUMPAD_9, '\0', ALT));
    records.push(KeyRecord {
        unit,
        ..up(vk::ALT, '\0', NONE)
    });
    records
}

/// Text as the console makes it into keys: each UTF-16 unit goes down and up, a capital inside
/// Shift.
fn taps(text: &str) -> Vec<KeyRecord> {
    let mut records = Vec::new();
    for unit in text.encode_utf16() {
        let character = char::from_u32(unit.into()).unwrap_or('\0');
        match character {
            '\r' => records.extend(tap(vk::ENTER, character, NONE)),
            '\n' => records.extend(tap(vk::ENTER, character, CTRL)),
            '\t' => records.extend(tap(vk::TAB, character, NONE)),
            '\x1b' => records.extend(tap(vk::ESC, character, NONE)),
            'a'..='z' => {
                records.extend(tap(character.to_ascii_uppercase() as u16, character, NONE))
            }
            'A'..='Z' => {
                records.push(down(VK_SHIFT, '\0', SHIFT));
                records.extend(tap(unit, character, SHIFT));
                records.push(up(VK_SHIFT, '\0', NONE));
            }
            _ => records.extend(
                tap(0, '\0', NONE)
                    .into_iter()
                    .map(|record| KeyRecord { unit, ..record }),
            ),
        }
    }
    records
}

/// The events for what each look at the console finds, an empty look being a silence.
fn events_from(mut burst: Burst, looks: &[Vec<KeyRecord>]) -> Vec<Event> {
    let mut keyboard = Keyboard::default();
    let mut events = Vec::new();
    for records in looks {
        let presses: Vec<_> = records
            .iter()
            .filter_map(|record| keyboard.press(*record))
            .collect();
        burst.add(&presses);
        if burst.pause().is_none() {
            events.extend(std::mem::take(&mut burst).into_events());
        }
    }
    events.extend(burst.into_events());
    events
}

fn at_once(records: Vec<KeyRecord>) -> Vec<Event> {
    events_from(Burst::default(), &[records])
}

fn one_by_one(records: Vec<KeyRecord>) -> Vec<Event> {
    let mut looks = Vec::new();
    for record in records {
        looks.push(vec![record]);
        looks.push(Vec::new());
    }
    events_from(Burst::default(), &looks)
}

fn key(code: KeyCode, modifiers: KeyModifiers) -> Event {
    Event::Key(KeyEvent::new(code, modifiers))
}

fn keys(text: &str) -> Vec<Event> {
    let mut events = Vec::new();
    for character in text.chars() {
        let code = if character == '\r' {
            KeyCode::Enter
        } else {
            KeyCode::Char(character)
        };
        events.push(key(code, NONE));
    }
    events
}

fn paste(text: &str) -> Event {
    Event::Paste(text.to_string())
}

#[test]
fn text_that_comes_at_once_is_a_paste_however_short() {
    for text in [
        "thing\rGear\r",
        "thing\r\ngear\n",
        "2 widgets",
        "ox",
        "t\r",
        "Item\tCount\rthing\t6",
        "épée 🗡",
    ] {
        assert_eq!(at_once(taps(text)), [paste(text)]);
    }
}

#[test]
fn a_paste_keeps_the_characters_that_come_as_alt_codes() {
    let records = [
        taps("t"),
        alt_code('é' as u16),
        alt_code(0xD83D),
        alt_code(0xDDE1),
        taps("s"),
    ]
    .concat();
    assert_eq!(at_once(records), [paste("té🗡s")]);
}

#[test]
fn a_paste_without_releases_is_still_a_paste() {
    let mut records = taps("thing");
    records.retain(|record| record.is_down);
    assert_eq!(at_once(records), [paste("thing")]);
}

#[test]
fn a_control_character_in_a_paste_is_no_key() {
    let records = [taps("th\x1bi"), tap('C' as u16, '\x03', CTRL), taps("ng")].concat();
    assert_eq!(at_once(records), [paste("thing")]);
}

#[test]
fn a_paste_in_batches_is_one_paste_wherever_it_is_cut() {
    let text = "ox\t2\rAxe 🗡\rt";
    let records = taps(text);
    for cut in 1..records.len() {
        let (first, rest) = records.split_at(cut);
        assert_eq!(
            events_from(Burst::default(), &[first.to_vec(), rest.to_vec()]),
            [paste(text)],
            "cut at {cut}"
        );
    }
    let looks = [
        taps("gear\r"),
        taps("thing"),
        taps("t"),
        Vec::new(),
        taps("\r"),
    ];
    assert_eq!(
        events_from(Burst::default(), &looks),
        [paste("gear\rthingt"), key(KeyCode::Enter, NONE)]
    );
}

#[test]
fn only_a_paste_is_waited_for_at_length_and_a_cursor_key_not_at_all() {
    for (records, pause) in [
        (tap(vk::DOWN, '\0', NONE), None),
        (taps("t"), Some(KEY_GAP)),
        (taps("to"), Some(PASTE_GAP)),
    ] {
        let mut keyboard = Keyboard::default();
        let presses: Vec<_> = records
            .into_iter()
            .filter_map(|record| keyboard.press(record))
            .collect();
        let mut burst = Burst::default();
        burst.add(&presses);
        assert_eq!(burst.pause(), pause);
    }
}

#[test]
fn typing_is_keys_even_when_they_go_down_together() {
    assert_eq!(one_by_one(taps("aGear\r")), keys("aGear\r"));
    let rolled = vec![
        down(vk::A, 'a', NONE),
        down(vk::Z, 'z', NONE),
        up(vk::A, 'a', NONE),
        up(vk::Z, 'z', NONE),
    ];
    assert_eq!(at_once(rolled), keys("az"));
}

#[test]
fn a_held_key_is_keys_even_when_its_repeats_pile_up() {
    assert_eq!(
        at_once(vec![down('J' as u16, 'j', NONE); 9]),
        keys("jjjjjjjjj")
    );
    assert_eq!(at_once(taps("jjjjjjjjj")), keys("jjjjjjjjj"));
    assert_eq!(
        at_once(vec![down(vk::DOWN, '\0', NONE); 9]),
        vec![key(KeyCode::Down, NONE); 9]
    );
}

#[test]
fn what_waits_at_the_start_is_keys_unless_nobody_could_have_typed_it() {
    assert_eq!(
        events_from(Burst::typed_ahead(), &[taps("2a6 widgets\n")]),
        keys("2a6 widgets\r")
    );
    let list = "thing\r".repeat(20);
    assert_eq!(
        events_from(Burst::typed_ahead(), &[taps(&list)]),
        [paste(&list)]
    );
    assert_eq!(
        events_from(Burst::typed_ahead(), &[Vec::new(), taps("thing")]),
        [paste("thing")]
    );
}

#[test]
fn alt_gr_types_its_character_with_or_without_shift() {
    assert_eq!(one_by_one(tap('L' as u16, 'ł', CTRL | ALT)), keys("ł"));
    assert_eq!(
        one_by_one(tap('L' as u16, 'Ł', CTRL | ALT | SHIFT)),
        keys("Ł")
    );
    assert_eq!(one_by_one(tap('T' as u16, '\0', CTRL | ALT)), []);
}

#[test]
fn an_alt_code_types_its_character_once() {
    assert_eq!(one_by_one(alt_code('½' as u16)), keys("½"));
    assert_eq!(one_by_one(alt_code('~' as u16)), keys("~"));
    assert_eq!(one_by_one(tap(vk::ALT, '\0', ALT)), []);
}

#[test]
fn a_character_in_two_halves_is_typed_once_and_a_lone_half_never() {
    assert_eq!(one_by_one(taps("🗡")), keys("🗡"));
    let halves = taps("🗡");
    assert_eq!(
        one_by_one([&halves[2..], &halves[..2], &taps("a")].concat()),
        keys("a")
    );
}

#[test]
fn a_release_without_its_press_types_nothing() {
    // These are the Enter that started the app, the v of Ctrl-v, and a dead key.
    assert_eq!(
        at_once(vec![
            up(vk::ENTER, '\r', NONE),
            up('V' as u16, 'v', NONE),
            up(0xDC, '^', NONE)
        ]),
        []
    );
}

#[test]
fn other_keys_are_named_as_on_unix() {
    let cases = [
        (tap('C' as u16, '\x03', CTRL), key(KeyCode::Char('c'), CTRL)),
        (tap('T' as u16, 't', ALT), key(KeyCode::Char('t'), ALT)),
        (tap(vk::TAB, '\t', SHIFT), key(KeyCode::BackTab, NONE)),
        (
            tap(vk::BACKSPACE, '\x08', SHIFT),
            key(KeyCode::Backspace, NONE),
        ),
        (tap(vk::LEFT, '\0', CTRL), key(KeyCode::Left, CTRL)),
        (tap(vk::ESC, '\x1b', NONE), key(KeyCode::Esc, NONE)),
        (tap(vk::F1, '\0', NONE), key(KeyCode::F(1), NONE)),
    ];
    for (records, event) in cases {
        assert_eq!(at_once(records), [event]);
    }
}
