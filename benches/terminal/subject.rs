//! A program in a 120 × 40 pty, and the time until its next frame.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Ratatui ends each frame that has no text cursor by hiding it.
const END_OF_FRAME: &[u8] = b"\x1b[?25l";

pub struct Subject {
    pub program: PathBuf,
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
        let (mut reader, keys) = (
            pair.master.try_clone_reader().unwrap(),
            pair.master.take_writer().unwrap(),
        );
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send((Instant::now(), bytes[..count].to_vec())).ok();
            }
        });
        let mut command = CommandBuilder::new(&self.program);
        command.cwd(&self.folder);
        command.env("PACKMULE_PARTY", &self.folder);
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
            if frame.ends_with(END_OF_FRAME) {
                return (arrived, String::from_utf8_lossy(&frame).into_owned());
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

    /// The share of a core used, and the bytes written to the terminal.
    pub fn idle(&self, time: Duration) -> (f64, usize) {
        let on_cpu = || {
            self.proc_file("schedstat")
                .split(' ')
                .next()
                .unwrap()
                .parse::<f64>()
                .unwrap()
        };
        let before = on_cpu();
        std::thread::sleep(time);
        (
            (on_cpu() - before) / time.as_nanos() as f64,
            self.output.try_iter().map(|(_, bytes)| bytes.len()).sum(),
        )
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.keys.write_all(b"q").ok();
        self.child.wait().ok();
    }
}
