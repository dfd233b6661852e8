//! The real binary in a real terminal.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, SlavePty, native_pty_system};

use crate::support::{BINARY, Shell};

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    /// Kept open, so that the last bytes can still be read after packmule has gone.
    _slave: Box<dyn SlavePty + Send>,
    keys: Box<dyn Write + Send>,
    parser: Arc<Mutex<vt100::Parser>>,
    /// The terminal's settings before packmule took it over.
    settings: String,
}

impl Terminal {
    fn start(shell: &Shell, no_colour: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let settings = format!("{:?}", pair.master.get_termios().unwrap().local_flags);
        let mut command = CommandBuilder::new(BINARY);
        command.env("PACKMULE_PARTY", shell.folder());
        command.env("NO_COLOR", no_colour);
        let child = pair.slave.spawn_command(command).unwrap();
        let parser = Arc::new(Mutex::new(vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0)));
        let (mut output, screen) = (pair.master.try_clone_reader().unwrap(), parser.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                screen.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self {
            child,
            keys: pair.master.take_writer().unwrap(),
            master: pair.master,
            _slave: pair.slave,
            parser,
            settings,
        }
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The deadline only turns a hang into a failure.
    #[track_caller]
    fn until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let start = Instant::now();
        while !holds(self.parser.lock().unwrap().screen()) {
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "no `{what}` in:\n{}",
                self.parser.lock().unwrap().screen().contents()
            );
            std::thread::sleep(Duration::from_millis(5));
        }
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    fn ends_restored(&mut self) {
        assert!(self.child.wait().unwrap().success());
        self.until("restored terminal", |screen| {
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && !screen.bracketed_paste()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        });
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap().local_flags), self.settings);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.child.kill().ok();
        }
    }
}

#[test]
fn a_newcomer_makes_a_dwarf_quits_and_finds_it_all_there() {
    let shell = Shell::empty();
    let mut terminal = Terminal::start(&shell, "");
    terminal.sees("New party").send("\r").sees("Your character").send("Dorn\rdw\r14\r").sees("Press a");
    terminal.send("achain mail, backpack, 6 torches, rop\r").sees("Light · MV 4").send("q").ends_restored();
    Terminal::start(&shell, "").sees("Dorn · dwarf · Str 14").sees("3.5/14").send("\x03").ends_restored();
}

#[test]
fn sigterm_gives_the_terminal_back() {
    let shell = Shell::new("--example", &[]);
    let mut terminal = Terminal::start(&shell, "");
    terminal.sees("Blutar");
    let kill = format!("kill -TERM {}", terminal.child.process_id().unwrap());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    terminal.ends_restored();
}

#[test]
fn no_color_keeps_reverse_video_and_sends_no_colour() {
    let shell = Shell::new("--example", &[]);
    Terminal::start(&shell, "1").sees("? help").until("plain screen", |screen| {
        let cells = || (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
        cells().any(|cell| cell.inverse()) && cells().all(|cell| cell.fgcolor() == vt100::Color::Default)
    });
}

#[test]
fn a_paste_a_click_and_a_change_from_another_terminal_arrive() {
    let shell = Shell::new("--example", &[]);
    let mut terminal = Terminal::start(&shell, "");
    terminal
        .sees("Blutar")
        .send("\x1b[<0;16;2M")
        .sees("Isolde · mage")
        .send("\x1b[200~quill\rchalk\x1b[201~")
        .sees("quill, chalk");
    terminal.send("\r").sees("Added to Isolde");
    shell.ok("set Isolde name=Yseult");
    terminal.sees("Yseult · mage");
}
