//! A pty with a program in it, and the screen that it shows.

use std::fs::OpenOptions;
use std::io::{Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use portable_pty::{
    Child, CommandBuilder, ExitStatus, MasterPty, PtySize, SlavePty, native_pty_system,
};
use rustix::fs::OFlags;
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{BINARY, Shell};

/// It only turns a hang into a failure.
const DEADLINE: Duration = Duration::from_secs(60);

/// Written to the terminal to make its reader let go.
const STOP_READING: u8 = 0;

/// Returns whether `holds` came true before the deadline.
pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !holds() {
        if start.elapsed() > DEADLINE {
            return false;
        }
        thread::sleep(Duration::from_millis(5));
    }
    true
}

pub fn signal(process: i32, signal: Signal) {
    kill_process(Pid::from_raw(process).unwrap(), signal).unwrap();
}

/// `program`, in surroundings where packmule finds the shell's party.
pub fn command(shell: &Shell, program: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.env("PACKMULE_PARTY", shell.folder());
    command.env("PACKMULE_CONFIG", shell.config_file());
    command.env("TERM", "xterm-256color");
    command.env("NO_COLOR", "");
    command.env("HOME", shell.home());
    command.env_remove("XDG_DATA_HOME");
    command.cwd(shell.home());
    command
}

/// A child that does not outlive its test.
pub struct Process(Box<dyn Child + Send + Sync>);

impl Process {
    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        assert!(
            eventually(|| self.0.try_wait().unwrap().is_some()),
            "it is still running"
        );
        self.0.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            self.0.kill().ok();
        }
    }
}

pub struct Terminal {
    process: Process,
    master: Box<dyn MasterPty + Send>,
    /// Kept open, so that the last bytes can still be read after packmule has gone.
    _slave: Box<dyn SlavePty + Send>,
    /// Made when first needed, because dropping it types Enter.
    keys: Option<Box<dyn Write + Send>>,
    parser: Arc<Mutex<vt100::Parser>>,
    reader: JoinHandle<()>,
    /// The terminal's settings before packmule took it over.
    first_settings: String,
}

impl Terminal {
    pub fn start(shell: &Shell, no_colour: &str) -> Self {
        let mut command = command(shell, BINARY);
        command.env("NO_COLOR", no_colour);
        Self::running(command)
    }

    pub fn running(command: CommandBuilder) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows: 24,
                cols: 80,
                ..PtySize::default()
            })
            .unwrap();
        let first_settings = settings(&*pair.master);
        let process = Process(pair.slave.spawn_command(command).unwrap());
        let parser = Arc::new(Mutex::new(vt100::Parser::new(
            24.try_into().unwrap(),
            80.try_into().unwrap(),
            0,
        )));
        let mut output = pair.master.try_clone_reader().unwrap();
        let screen = parser.clone();
        let reader = thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                if bytes[..count].contains(&STOP_READING) {
                    break;
                }
                screen.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self {
            process,
            master: pair.master,
            _slave: pair.slave,
            keys: None,
            parser,
            reader,
            first_settings,
        }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        let writer = self
            .keys
            .get_or_insert_with(|| self.master.take_writer().unwrap());
        writer.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The id of the job that has the terminal, which is that of its first process.
    pub fn foreground_job(&self) -> i32 {
        self.master.process_group_leader().unwrap()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let came_true = eventually(|| holds(self.parser.lock().unwrap().screen()));
        assert!(
            came_true,
            "no `{what}` in:\n{}",
            self.parser.lock().unwrap().screen().contents()
        );
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    /// The app shows `text`, with the mouse, pastes and raw mode on.
    #[track_caller]
    pub fn is_taken_over(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| {
            screen.alternate_screen()
                && screen.bracketed_paste()
                && screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None
                && screen.contents().contains(text)
        });
        assert!(
            eventually(|| !settings(&*self.master).contains("ICANON")),
            "it is in line mode"
        );
        self
    }

    #[track_caller]
    pub fn is_restored(&mut self) -> &mut Self {
        self.until("restored terminal", |screen| {
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && !screen.bracketed_paste()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        });
        assert!(
            eventually(|| settings(&*self.master) == self.first_settings),
            "it is in raw mode"
        );
        self
    }

    #[track_caller]
    pub fn ends_restored(&mut self) {
        assert!(self.process.ends().success());
        self.is_restored();
    }

    /// As when its window is closed.
    pub fn close(self) -> Process {
        let path = self.master.tty_name().unwrap();
        let not_as_our_own = OFlags::NOCTTY.bits() as i32;
        let mut slave = OpenOptions::new()
            .write(true)
            .custom_flags(not_as_our_own)
            .open(path)
            .unwrap();
        slave.write_all(&[STOP_READING]).unwrap();
        self.reader.join().unwrap();
        self.process
    }
}

fn settings(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap().local_flags)
}
