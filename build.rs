//! Builds in every file of `assets/rules` and `assets/catalogues`, so that a new game needs no
//! Rust.
//!
//! RON is slow to parse, so each rule file is also put into JSON here, token for token, and that is
//! what the program reads at start. Only the RON that the files use is known to this script, which
//! keeps it free of dependencies. A test in `library.rs` holds the two forms to the same data.

mod link;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

/// These are offered first, in this order, and the first is the default. Others follow by name.
const FIRST: &str = "skills-powers slots classic bx 5e 5e-2024 pf2e 3.5";

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("rule_files.rs"), rule_files()?)?;
    fs::write(out.join("catalogues.rs"), catalogues()?)?;
    link::lay_out(&out)?;
    Ok(())
}

fn catalogues() -> Result<String, Box<dyn Error>> {
    let mut list = Vec::new();
    for (id, path) in files_in("assets/catalogues")? {
        list.push((id, fs::read_to_string(path)?));
    }
    Ok(format!("{list:?}"))
}

fn rule_files() -> Result<String, Box<dyn Error>> {
    let mut list = String::from("[\n");
    for (id, path) in files_in("assets/rules")? {
        let text = fs::read_to_string(&path)?;
        let mut reader = RonReader { rest: &text };
        let Some(parts) = reader.file() else {
            let line = text[..text.len() - reader.rest.len()].lines().count();
            return Err(format!("{}:{line}: cannot read this", path.display()).into());
        };
        let is_playable = part(&parts, "name").is_some();
        // A JSON string with only the escapes of `RonReader::string` is a Rust string too.
        let about = part(&parts, "about").unwrap_or("\"\"");
        let json = object(&parts);
        list += &format!(
            "BuiltIn {{ id: {id:?}, is_playable: {is_playable}, about: {about}, \
             ron: {text:?}, json: {json:?} }},\n"
        );
    }
    Ok(list + "]\n")
}

/// Each RON file with its id, in the order in which to offer them.
fn files_in(folder: &str) -> Result<Vec<(String, PathBuf)>, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Some(id) = entry.file_name().to_string_lossy().strip_suffix(".ron") {
            files.push((id.to_string(), entry.path()));
        }
    }
    files.sort();
    files.sort_by_key(|(id, _)| {
        let place = FIRST.split(' ').position(|first| first == id);
        place.unwrap_or(usize::MAX)
    });
    Ok(files)
}

/// A field of a struct or an entry of a map, with both its key and its value in JSON.
struct Member {
    key: String,
    value: String,
}

fn part<'a>(parts: &'a [Member], name: &str) -> Option<&'a str> {
    let part = parts
        .iter()
        .find(|part| part.key.trim_matches('"') == name)?;
    Some(&part.value)
}

fn object(members: &[Member]) -> String {
    let members: Vec<String> = members
        .iter()
        .map(|Member { key, value }| format!("{key}:{value}"))
        .collect();
    format!("{{{}}}", members.join(","))
}

/// Reads RON and gives JSON. On `None`, `rest` begins with what could not be read.
struct RonReader<'a> {
    rest: &'a str,
}

impl RonReader<'_> {
    fn file(&mut self) -> Option<Vec<Member>> {
        self.expect('(')?;
        self.members(')')
    }

    fn value(&mut self) -> Option<String> {
        if self.eat('(') {
            Some(object(&self.members(')')?))
        } else if self.eat('{') {
            Some(object(&self.members('}')?))
        } else if self.eat('[') {
            self.list()
        } else if self.eat('"') {
            self.string()
        } else {
            self.word()
        }
    }

    fn members(&mut self, close: char) -> Option<Vec<Member>> {
        let mut members = Vec::new();
        while !self.eat(close) {
            let key = self.value()?;
            self.expect(':')?;
            let value = self.value()?;
            self.eat(',');
            members.push(Member { key, value });
        }
        Some(members)
    }

    fn list(&mut self) -> Option<String> {
        let mut values = Vec::new();
        while !self.eat(']') {
            values.push(self.value()?);
            self.eat(',');
        }
        Some(format!("[{}]", values.join(",")))
    }

    /// What follows an opening quote. The escapes `\"`, `\\` and `\n` are the same in both.
    fn string(&mut self) -> Option<String> {
        let mut json = String::from('"');
        let mut chars = self.rest.chars();
        loop {
            match chars.next()? {
                '"' => break,
                '\\' => json.extend(['\\', chars.next()?]),
                '\n' => json += "\\n",
                other => json.push(other),
            }
        }
        self.rest = chars.as_str();
        Some(json + "\"")
    }

    /// A number, a flag, the name of a field, or a variant such as `Up` or `Score(18)`.
    fn word(&mut self) -> Option<String> {
        let end = self
            .rest
            .find(|c: char| !c.is_ascii_alphanumeric() && !"_.-".contains(c))?;
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        let is_name = word.chars().next()?.is_ascii_alphabetic();
        if !is_name || word == "true" || word == "false" {
            return Some(word.to_string());
        }
        if !self.eat('(') {
            return Some(format!("\"{word}\""));
        }
        let inner = self.value()?;
        self.expect(')')?;
        Some(format!("{{\"{word}\":{inner}}}"))
    }

    /// Passes over blanks and comments, and then over `sign` if it is next.
    fn eat(&mut self, sign: char) -> bool {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with("//") {
            let (_, next_lines) = self.rest.split_once('\n').unwrap_or_default();
            self.rest = next_lines.trim_start();
        }
        let Some(rest) = self.rest.strip_prefix(sign) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn expect(&mut self, sign: char) -> Option<()> {
        if self.eat(sign) { Some(()) } else { None }
    }
}
