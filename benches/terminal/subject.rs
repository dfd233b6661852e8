//! A program in a 120 × 40 pty, and the time until its next frame.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
/// It ends packmule even in a prompt. The bare program ends on `q`.
const CTRL_C: u8 = 3;
/// After this long without output, a prompt has nothing more to show.
const QUIET: Duration = Duration::from_millis(30);

/// Times from the key that opens a prompt.
pub struct Opening {
    pub first_frame: Duration,
    pub last_frame: Duration,
}

pub struct Idling {
    pub share_of_core: f64,
    pub bytes_written: usize,
}

/// Ratatui ends a frame by hiding the cursor, or by showing it and putting it in its place.
fn has_frame(output: &str) -> bool {
    let has_cursor = output
        .split_once(SHOW_CURSOR)
        .is_some_and(|(_, place)| place.contains('H'));
    has_cursor || output.contains(HIDE_CURSOR)
}

pub struct Subject {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub folder: PathBuf,
}

pub struct Running {
    child: Box<dyn Child + Send + Sync>,
    _master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    pub start: Duration,
}

impl Subject {
    pub fn run(&self) -> Running {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows: 40,
                cols: 120,
                ..PtySize::default()
            })
            .unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let keys = pair.master.take_writer().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send((Instant::now(), bytes[..count].to_vec())).ok();
            }
        });
        let mut command = CommandBuilder::new(&self.program);
        command.args(&self.arguments);
        command.cwd(&self.folder);
        command.env("PACKMULE_PARTY", &self.folder);
        command.env("PACKMULE_CONFIG", self.folder.join(".config"));
        command.env("HOME", self.folder.join(".home"));
        command.env_remove("XDG_DATA_HOME");
        command.env("TERM", "xterm-256color");
        let began = Instant::now();
        let child = pair.slave.spawn_command(command).unwrap();
        let mut running = Running {
            child,
            _master: pair.master,
            keys,
            output,
            start: Duration::ZERO,
        };
        running.start = running.frame().0 - began;
        running
    }
}

impl Running {
    fn frame(&mut self) -> (Instant, String) {
        let mut frame = Vec::new();
        loop {
            let (arrived, bytes) = self
                .output
                .recv_timeout(Duration::from_secs(20))
                .expect("a frame");
            frame.extend(bytes);
            let text = String::from_utf8_lossy(&frame);
            if has_frame(&text) {
                return (arrived, text.into_owned());
            }
        }
    }

    /// From the key to the last byte of its frame.
    pub fn press(&mut self, key: u8) -> Duration {
        let began = Instant::now();
        self.keys.write_all(&[key]).unwrap();
        let (arrived, frame) = self.frame();
        assert!(
            frame.len() > 40 && !frame.contains("overrule"),
            "`{}` did not do its work: {frame:?}",
            key as char
        );
        arrived - began
    }

    /// Sends keys, and forgets all that is drawn until the screen is still.
    pub fn send_and_settle(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        while self.output.recv_timeout(QUIET).is_ok() {}
    }

    /// Forgets what has been drawn so far.
    pub fn drain(&mut self) {
        self.output.try_iter().for_each(drop);
    }

    /// When the next frame that changes anything has ended.
    pub fn next_change(&mut self) -> Instant {
        loop {
            let (arrived, frame) = self.frame();
            if frame.len() > 40 {
                return arrived;
            }
        }
    }

    pub fn open(&mut self, key: u8) -> Opening {
        let began = Instant::now();
        let first_frame = self.press(key);
        let mut last_frame = first_frame;
        while let Ok((arrived, _)) = self.output.recv_timeout(QUIET) {
            last_frame = arrived - began;
        }
        Opening {
            first_frame,
            last_frame,
        }
    }

    /// The time to each letter's echo. The pause between them is a quick typist's, and does not
    /// wait for a preview.
    pub fn type_text(&mut self, text: &str) -> Vec<Duration> {
        let echo = |letter: u8| {
            std::thread::sleep(QUIET);
            self.drain();
            let began = Instant::now();
            self.keys.write_all(&[letter]).unwrap();
            self.frame().0.saturating_duration_since(began)
        };
        text.bytes().map(echo).collect()
    }

    fn proc_file(&self, name: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{name}", self.child.process_id().unwrap()))
            .unwrap()
    }

    pub fn peak_megabytes(&self) -> f64 {
        let status = self.proc_file("status");
        let line = status
            .lines()
            .find(|line| line.starts_with("VmHWM"))
            .unwrap();
        line.split_whitespace()
            .nth(1)
            .unwrap()
            .parse::<f64>()
            .unwrap()
            / 1024.0
    }

    fn nanoseconds_on_cpu(&self) -> f64 {
        let threads = format!("/proc/{}/task", self.child.process_id().unwrap());
        let each = std::fs::read_dir(threads).unwrap().map(|thread| {
            let figures =
                std::fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap();
            figures.split(' ').next().unwrap().parse::<f64>().unwrap()
        });
        each.sum()
    }

    pub fn idle(&self, time: Duration) -> Idling {
        let before = self.nanoseconds_on_cpu();
        std::thread::sleep(time);
        Idling {
            share_of_core: (self.nanoseconds_on_cpu() - before) / time.as_nanos() as f64,
            bytes_written: self.output.try_iter().map(|(_, bytes)| bytes.len()).sum(),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.keys.write_all(&[CTRL_C, b'q']).ok();
        self.child.wait().ok();
    }
}
