//! The thread that reads the Windows console.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use crossterm_winapi::{Console, ControlKeyState, EventFlags, Handle, InputRecord, ScreenBuffer};
use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};

use super::burst::Burst;
use super::keyboard::{KeyRecord, Keyboard, Press};
use crate::tui::modes;

/// The bits of a record's control-key state. Alt and Ctrl have one for each side.
const MODIFIER_BITS: [(u32, KeyModifiers); 3] =
    [(0x03, KeyModifiers::ALT), (0x0C, KeyModifiers::CONTROL), (0x10, KeyModifiers::SHIFT)];

/// A console in front of another terminal fetches what was typed ahead only once it is asked for input.
const FETCH_TYPED_AHEAD: Duration = Duration::from_millis(50);

pub struct Input {
    events: Receiver<io::Result<Event>>,
    is_over: Arc<AtomicBool>,
}

impl Input {
    pub fn take_terminal() -> io::Result<Self> {
        let is_over = Arc::new(AtomicBool::new(false));
        for signal in [SIGTERM, SIGINT, SIGBREAK] {
            signal_hook::flag::register(signal, is_over.clone())?;
        }
        modes::take_over()?;
        let (sender, events) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            if let Err(error) = Reader::run(&sender) {
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Self { events, is_over })
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Ordering::SeqCst)
    }

    pub fn next_event(&mut self, wait: Duration) -> io::Result<Option<Event>> {
        match self.events.recv_timeout(wait) {
            Ok(event) => event.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
}

struct Reader {
    console: Console,
    keyboard: Keyboard,
    is_left_button_down: bool,
    /// Clicks and resizes wait for the keys that came before them.
    held_back: Vec<Event>,
}

impl Reader {
    /// Returns when the console fails, or nobody is listening.
    fn run(sender: &Sender<io::Result<Event>>) -> io::Result<()> {
        let console = Console::from(Handle::current_in_handle()?);
        let mut reader =
            Self { console, keyboard: Keyboard::default(), is_left_button_down: false, held_back: Vec::new() };

        let mut burst = Burst::typed_ahead();
        let mut records = reader.console.read_console_input()?;
        thread::sleep(FETCH_TYPED_AHEAD);
        loop {
            for event in reader.gather(burst, records)? {
                if sender.send(Ok(event)).is_err() {
                    return Ok(());
                }
            }
            burst = Burst::default();
            records = vec![reader.console.read_single_input_event()?];
        }
    }

    /// Adds to `records` whatever follows them closely, and returns the events that they all make.
    fn gather(&mut self, mut burst: Burst, mut records: Vec<InputRecord>) -> io::Result<Vec<Event>> {
        loop {
            records.extend(self.console.read_console_input()?);
            burst.add(&self.take_presses(&mut records)?);
            match burst.pause() {
                Some(pause) => thread::sleep(pause),
                None => break,
            }
        }
        let mut events = burst.into_events();
        events.append(&mut self.held_back);
        Ok(events)
    }

    fn take_presses(&mut self, records: &mut Vec<InputRecord>) -> io::Result<Vec<Press>> {
        let mut presses = Vec::new();
        for record in records.drain(..) {
            match record {
                InputRecord::KeyEvent(key) => {
                    let record = KeyRecord {
                        is_down: key.key_down,
                        virtual_key: key.virtual_key_code,
                        unit: key.u_char,
                        modifiers: modifiers(key.control_key_state),
                    };
                    if let Some(press) = self.keyboard.press(record) {
                        presses.push(press);
                    }
                }
                InputRecord::MouseEvent(mouse) => self.hold_back_mouse(mouse)?,
                InputRecord::WindowBufferSizeEvent(_) => {
                    let (columns, rows) = crossterm::terminal::size()?;
                    self.held_back.push(Event::Resize(columns, rows));
                }
                InputRecord::FocusEvent(_) | InputRecord::MenuEvent(_) => {}
            }
        }
        Ok(presses)
    }

    /// Only clicks and the wheel mean anything to the app.
    fn hold_back_mouse(&mut self, mouse: crossterm_winapi::MouseEvent) -> io::Result<()> {
        let buttons = mouse.button_state;
        let is_click = buttons.left_button() && !self.is_left_button_down;
        self.is_left_button_down = buttons.left_button();
        let kind = match mouse.event_flags {
            EventFlags::PressOrRelease | EventFlags::DoubleClick if is_click => MouseEventKind::Down(MouseButton::Left),
            EventFlags::MouseWheeled if buttons.scroll_up() => MouseEventKind::ScrollUp,
            EventFlags::MouseWheeled if buttons.scroll_down() => MouseEventKind::ScrollDown,
            _ => return Ok(()),
        };
        // The row is counted from the top of the scrollback, not of the window.
        let window = ScreenBuffer::current()?.info()?.terminal_window();
        let row = mouse.mouse_position.y.saturating_sub(window.top);
        self.held_back.push(Event::Mouse(MouseEvent {
            kind,
            column: u16::try_from(mouse.mouse_position.x).unwrap_or(0),
            row: u16::try_from(row).unwrap_or(0),
            modifiers: modifiers(mouse.control_key_state),
        }));
        Ok(())
    }
}

fn modifiers(state: ControlKeyState) -> KeyModifiers {
    let mut modifiers = KeyModifiers::NONE;
    for (bits, modifier) in MODIFIER_BITS {
        modifiers.set(modifier, state.has_state(bits));
    }
    modifiers
}
