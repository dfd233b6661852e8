//! Lays out RON records. Fields at their default are left out.

use super::version::VERSION;
use crate::model::{
    Clock, Condition, Counter, Fight, Fighter, Figure, Gain, JournalLine, LastLeg, Ledger, Num,
    Spell, Timer,
};
use crate::text::{is_control, join};

const INDENT: &str = "    ";

/// A value as a file has it.
pub trait Ron {
    fn ron(&self) -> String;
}

impl Ron for String {
    fn ron(&self) -> String {
        // Apostrophes and accents stay as typed; Rust's escapes are also RON's.
        let mut quoted = String::with_capacity(self.len() + 2);
        quoted.push('"');
        for c in self.chars() {
            if c == '"' || c == '\\' || is_control(c) {
                quoted.extend(c.escape_default());
            } else {
                quoted.push(c);
            }
        }
        quoted.push('"');
        quoted
    }
}

impl Ron for u64 {
    fn ron(&self) -> String {
        self.to_string()
    }
}

impl Ron for u32 {
    fn ron(&self) -> String {
        self.to_string()
    }
}

impl Ron for i64 {
    fn ron(&self) -> String {
        self.to_string()
    }
}

impl Ron for Figure {
    fn ron(&self) -> String {
        match self {
            Self::Text(text) => text.ron(),
            other => other.to_string(),
        }
    }
}

impl Ron for Num {
    fn ron(&self) -> String {
        Figure::number(*self).ron()
    }
}

impl Ron for Clock {
    fn ron(&self) -> String {
        self.to_string().ron()
    }
}

impl Ron for Gain {
    fn ron(&self) -> String {
        format!("(count: {}, value: {})", self.count.ron(), self.value.ron())
    }
}

impl Ron for Counter {
    fn ron(&self) -> String {
        let per = self
            .per
            .map(|per| format!(", per: {per:?}"))
            .unwrap_or_default();
        format!("(left: {}, max: {}{per})", self.left, self.max)
    }
}

impl Ron for Vec<String> {
    fn ron(&self) -> String {
        format!("[{}]", join(self.iter().map(Ron::ron), ", "))
    }
}

impl Ron for Timer {
    fn ron(&self) -> String {
        let mut fields = Fields::default();
        fields.always("name", &self.name);
        fields.optional("on", self.on.as_ref());
        fields.always("seconds_left", &self.seconds_left);
        fields.optional("every", self.every.as_ref());
        fields.on_one_line()
    }
}

impl Ron for Condition {
    fn ron(&self) -> String {
        let mut fields = Fields::default();
        fields.always("name", &self.name);
        fields.optional("level", self.level.as_ref());
        fields.optional("seconds_left", self.seconds_left.as_ref());
        fields.optional("every", self.every.as_ref());
        fields.unless_default("effect", &self.effect);
        fields.on_one_line()
    }
}

impl Ron for Spell {
    fn ron(&self) -> String {
        let mut fields = Fields::default();
        fields.always("name", &self.name);
        fields.optional("level", self.level.as_ref());
        fields.optional("count", Some(&self.count).filter(|count| **count != 1));
        fields.unless_default("spent", &self.spent);
        fields.on_one_line()
    }
}

impl Ron for Fight {
    fn ron(&self) -> String {
        let mut fields = Fields::default();
        fields.always("round", &self.round);
        fields.always("turn", &(self.turn as u64));
        fields.lines("order", self.order.iter().map(Ron::ron), 1);
        fields.on_one_line()
    }
}

impl Ron for Fighter {
    fn ron(&self) -> String {
        let mut fields = Fields::default();
        fields.always("name", &self.name);
        fields.optional("initiative", self.initiative.as_ref());
        fields.on_one_line()
    }
}

impl Ron for JournalLine {
    fn ron(&self) -> String {
        let hidden = if self.hidden { ", hidden: true" } else { "" };
        format!("(at: {}, text: {}{hidden})", self.at.ron(), self.text.ron())
    }
}

impl Ron for LastLeg {
    fn ron(&self) -> String {
        let mut fields = Fields::default();
        fields.unless_default("terrain", &self.terrain);
        fields.always("ended", &self.ended);
        fields.optional("day_began", self.day_began.as_ref());
        fields.unless_default("seconds_marched", &self.seconds_marched);
        fields.on_one_line()
    }
}

impl Ron for Ledger {
    fn ron(&self) -> String {
        let mut fields = Fields::default();
        fields.unless_default("received", &self.received);
        fields.unless_default("spent", &self.spent);
        fields.unless_default("banked", &self.banked);
        fields.unless_default("home", &self.home);
        fields.map("reasons", &self.reasons);
        fields.map("gained", &self.gained);
        fields.map("lost", &self.lost);
        fields.map("used", &self.used);
        fields.on_one_line()
    }
}

/// The fields of one record, each as `name: value`.
#[derive(Default)]
pub struct Fields(Vec<String>);

impl Fields {
    /// The start of a whole file.
    pub fn versioned() -> Self {
        let mut fields = Self::default();
        fields.always("version", &u64::from(VERSION));
        fields
    }

    pub fn always(&mut self, name: &str, value: &impl Ron) {
        self.0.push(format!("{name}: {}", value.ron()));
    }

    pub fn optional(&mut self, name: &str, value: Option<&impl Ron>) {
        if let Some(value) = value {
            self.always(name, value);
        }
    }

    pub fn unless_default<V: Ron + Default + PartialEq>(&mut self, name: &str, value: &V) {
        if *value != V::default() {
            self.always(name, value);
        }
    }

    pub fn flag(&mut self, name: &str, is_set: bool) {
        if is_set {
            self.0.push(format!("{name}: true"));
        }
    }

    pub fn words(&mut self, name: &str, words: &[String]) {
        if !words.is_empty() {
            self.always(name, &words.to_vec());
        }
    }

    pub fn map<'a, V: Ron + 'a>(
        &mut self,
        name: &str,
        pairs: impl IntoIterator<Item = (&'a String, &'a V)>,
    ) {
        let mut written = Vec::new();
        for (key, value) in pairs {
            written.push(format!("{}: {}", key.ron(), value.ron()));
        }
        if !written.is_empty() {
            self.0.push(format!("{name}: {{{}}}", written.join(", ")));
        }
    }

    /// A list with one element to a line, in a record that is itself `depth` indents in.
    pub fn lines(&mut self, name: &str, elements: impl Iterator<Item = String>, depth: usize) {
        let indent = INDENT.repeat(depth);
        let mut lines = String::new();
        for element in elements {
            lines += &format!("{indent}{INDENT}{element},\n");
        }
        self.0.push(format!("{name}: [\n{lines}{indent}]"));
    }

    /// Adds a list of records at the top level of a file, unless it is empty.
    pub fn records(&mut self, name: &str, records: &[impl Ron]) {
        if !records.is_empty() {
            self.lines(name, records.iter().map(Ron::ron), 1);
        }
    }

    pub fn on_one_line(self) -> String {
        format!("({})", self.0.join(", "))
    }

    pub fn as_file(&self, heading: &str) -> String {
        let mut lines = String::new();
        for field in &self.0 {
            lines += &format!("{INDENT}{field},\n");
        }
        format!("{heading}(\n{lines})\n")
    }
}
