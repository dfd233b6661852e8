//! Lays out RON records. Fields at their default are left out.

use crate::model::{Account, Clock, Figure, Gain, Num};
use crate::text::join;

const INDENT: &str = "    ";

pub trait Ron {
    fn ron(&self) -> String;
}

impl Ron for String {
    fn ron(&self) -> String {
        // Apostrophes and accents stay as typed; Rust's escapes are also RON's.
        let escaped = self.chars().map(|c| match c {
            '"' | '\\' => format!("\\{c}"),
            c if crate::text::is_control(c) => c.escape_default().to_string(),
            c => c.to_string(),
        });
        format!("\"{}\"", escaped.collect::<String>())
    }
}

impl Ron for u64 {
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

impl Ron for Account {
    fn ron(&self) -> String {
        let mut fields = Fields::default();
        fields.optional(
            "received",
            Some(&self.received).filter(|sum| !sum.is_zero()),
        );
        fields.optional("spent", Some(&self.spent).filter(|sum| !sum.is_zero()));
        fields.map("gained", &self.gained);
        fields.map("used", &self.used);
        fields.on_one_line()
    }
}

#[derive(Default)]
pub struct Fields(Vec<String>);

impl Fields {
    pub fn always(&mut self, name: &str, value: &impl Ron) {
        self.0.push(format!("{name}: {}", value.ron()));
    }

    pub fn optional(&mut self, name: &str, value: Option<&impl Ron>) {
        if let Some(value) = value {
            self.always(name, value);
        }
    }

    pub fn flag(&mut self, name: &str, set: bool) {
        self.optional(name, set.then_some(&Figure::Flag(true)));
    }

    pub fn text(&mut self, name: &str, text: &String) {
        self.optional(name, Some(text).filter(|text| !text.is_empty()));
    }

    pub fn words(&mut self, name: &str, words: &[String]) {
        if !words.is_empty() {
            self.0.push(format!(
                "{name}: [{}]",
                join(words.iter().map(Ron::ron), ", ")
            ));
        }
    }

    pub fn map<'a, V: Ron + 'a>(
        &mut self,
        name: &str,
        pairs: impl IntoIterator<Item = (&'a String, &'a V)>,
    ) {
        let pairs = join(
            pairs
                .into_iter()
                .map(|(key, value)| format!("{}: {}", key.ron(), value.ron())),
            ", ",
        );
        if !pairs.is_empty() {
            self.0.push(format!("{name}: {{{pairs}}}"));
        }
    }

    /// A list with one element to a line, in a record that is itself `depth` indents in.
    pub fn lines(&mut self, name: &str, elements: impl Iterator<Item = String>, depth: usize) {
        let indent = INDENT.repeat(depth);
        let lines = join(
            elements.map(|element| format!("{indent}{INDENT}{element},\n")),
            "",
        );
        self.0.push(format!("{name}: [\n{lines}{indent}]"));
    }

    pub fn on_one_line(self) -> String {
        format!("({})", self.0.join(", "))
    }

    pub fn as_file(&self, heading: &str) -> String {
        format!(
            "{heading}(\n{})\n",
            join(self.0.iter().map(|field| format!("{INDENT}{field},\n")), "")
        )
    }
}
