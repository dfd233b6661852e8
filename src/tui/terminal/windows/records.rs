//! The thread that reads the Windows console.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use crossterm_winapi::{Console, ControlKeyState, EventFlags, Handle, InputRecord, ScreenBuffer};

use super::burst::Burst;
use super::keyboard::{KeyRecord, Keyboard, Press};
use crate::tui::terminal::{WOKEN, modes};

/// The bits of a record's control-key state. Alt and Ctrl have one for each side.
const MODIFIER_BITS: [(u32, KeyModifiers); 3] = [
    (0x03, KeyModifiers::ALT),
    (0x0C, KeyModifiers::CONTROL),
    (0x10, KeyModifiers::SHIFT),
];

/// Time for the reader to get what was typed ahead, before the first frame is drawn.
const FETCH_TYPED_AHEAD: Duration = Duration::from_millis(30);

static WAKER: OnceLock<Sender<io::Result<Event>>> = OnceLock::new();

/// Ends the wait for a key, from any thread.
pub fn wake() {
    if let Some(sender) = WAKER.get() {
        let _ = sender.send(Ok(WOKEN));
    }
}

pub struct WindowsEvents {
    events: Receiver<io::Result<Event>>,
    is_over: Arc<AtomicBool>,
    /// This is true until the first frame has been drawn and the first event is asked for.
    is_starting: Arc<AtomicBool>,
}

impl WindowsEvents {
    pub fn take_terminal() -> io::Result<Self> {
        let is_over = Arc::new(AtomicBool::new(false));
        let on_break = is_over.clone();
        ctrlc::set_handler(move || on_break.store(true, Ordering::SeqCst))
            .map_err(io::Error::other)?;
        modes::take_over()?;

        let (sender, events) = mpsc::channel();
        WAKER.get_or_init(|| sender.clone());
        let is_starting = Arc::new(AtomicBool::new(true));
        let for_reader = is_starting.clone();
        thread::Builder::new().spawn(move || {
            if let Err(error) = RecordReader::run(&sender, &for_reader) {
                let _ = sender.send(Err(error));
            }
        })?;
        thread::sleep(FETCH_TYPED_AHEAD);
        Ok(Self {
            events,
            is_over,
            is_starting,
        })
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Ordering::SeqCst)
    }

    pub fn next_event(&mut self, wait: Duration) -> io::Result<Option<Event>> {
        self.is_starting.store(false, Ordering::SeqCst);
        match self.events.recv_timeout(wait) {
            Ok(event) => event.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
}

struct RecordReader {
    console: Console,
    keyboard: Keyboard,
    is_left_button_down: bool,
    /// Clicks and resizes wait for the keys that came before them.
    held_back: Vec<Event>,
}

impl RecordReader {
    /// Sends the console's events until the console fails, or nobody is listening.
    fn run(sender: &Sender<io::Result<Event>>, is_starting: &AtomicBool) -> io::Result<()> {
        let console = Console::from(Handle::current_in_handle()?);
        let mut reader = Self {
            console,
            keyboard: Keyboard::default(),
            is_left_button_down: false,
            held_back: Vec::new(),
        };

        loop {
            let first = reader.console.read_single_input_event()?;
            let burst = if is_starting.load(Ordering::SeqCst) {
                Burst::typed_ahead()
            } else {
                Burst::default()
            };
            for event in reader.gather(burst, first)? {
                if sender.send(Ok(event)).is_err() {
                    return Ok(());
                }
            }
        }
    }

    /// Adds to `first` whatever follows it closely, and returns the events that they all make.
    fn gather(&mut self, mut burst: Burst, first: InputRecord) -> io::Result<Vec<Event>> {
        let mut records = vec![first];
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
            EventFlags::PressOrRelease | EventFlags::DoubleClick if is_click => {
                MouseEventKind::Down(MouseButton::Left)
            }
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
