use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use packmule::text::split_line;
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_packmule");

/// A party folder, and the real binary.
pub struct Shell {
    home: TempDir,
}

impl Shell {
    /// No party yet.
    pub fn empty() -> Self {
        Self {
            home: TempDir::new().unwrap(),
        }
    }

    /// Runs `init` with the first line, and then the rest.
    pub fn new(init: &str, lines: &[&str]) -> Self {
        let shell = Self::empty();
        shell.ok(&format!("init {init}"));
        shell.all(lines);
        shell
    }

    /// Puts a file where a command finds it by its name.
    pub fn with_file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.home().join(name), contents).unwrap();
        self
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    pub fn config_file(&self) -> PathBuf {
        self.home().join("config.ron")
    }

    pub fn folder(&self) -> PathBuf {
        self.home().join("party")
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .arg("--party")
            .arg(self.folder())
            .args(split_line(line))
            .env("PACKMULE_CONFIG", self.config_file())
            .env("HOME", self.home())
            .env_remove("XDG_DATA_HOME")
            .current_dir(self.home());
        command
    }

    pub fn output(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let output = self.output(line);
        assert!(
            output.status.success(),
            "`{line}`: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn all(&self, lines: &[&str]) {
        for line in lines {
            self.ok(line);
        }
    }

    /// It must exit 1, say why, and leave every file as it was.
    #[track_caller]
    pub fn refused(&self, line: &str) -> String {
        let before = self.files();
        let output = self.output(line);
        assert_eq!(output.status.code(), Some(1), "`{line}`: {output:?}");
        assert_eq!(self.files(), before, "`{line}` changed a file");
        String::from_utf8(output.stderr).unwrap()
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    pub fn sheet(&self, name: &str) -> Value {
        let party = self.json("show");
        party["carriers"]
            .as_array()
            .unwrap()
            .iter()
            .find(|carrier| carrier["name"] == name)
            .expect(name)
            .clone()
    }

    /// How many pieces of this name a carrier has, anywhere.
    pub fn count(&self, who: &str, name: &str) -> u64 {
        fn within(items: &Value, name: &str) -> u64 {
            let own = |item: &Value| {
                if item["name"] == name {
                    item["count"].as_u64().unwrap()
                } else {
                    0
                }
            };
            items
                .as_array()
                .unwrap()
                .iter()
                .map(|item| own(item) + within(&item["contents"], name))
                .sum()
        }
        within(&self.sheet(who)["items"], name)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder().join(file)).unwrap()
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder().join(file), contents).unwrap();
    }

    pub fn copy(&self, from: &str, to: &str) {
        self.write(to, self.read(from));
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::rename(self.folder().join(from), self.folder().join(to)).unwrap();
    }

    /// A hand edit.
    #[track_caller]
    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        super::assert_has(&text, old);
        self.write(file, text.replace(old, new));
    }

    /// Everyone who counts, in order.
    pub fn names(&self) -> Vec<String> {
        let party = self.json("show");
        let carriers = party["carriers"].as_array().unwrap();
        carriers
            .iter()
            .map(|carrier| carrier["name"].as_str().unwrap().to_string())
            .collect()
    }

    /// The visible files.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.folder())
            .into_iter()
            .flatten()
            .map(Result::unwrap);
        let files = entries.filter(|entry| entry.path().is_file());
        files
            .map(|entry| {
                (
                    entry.file_name().into_string().unwrap(),
                    fs::read(entry.path()).unwrap(),
                )
            })
            .collect()
    }
}
