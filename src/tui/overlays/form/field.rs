//! One line of a form: a label, and a box to fill in.

use tui_input::Input as TextInput;

use crate::model::Figure;
use crate::parse::Setting;
use crate::rules::{Input, InputType, RuleSet, Value};
use crate::text::{capitalised, join};

/// One of the values that a field can be set to with the cursor keys. An empty one clears it.
#[derive(Clone, Debug, Default)]
pub struct Alternative {
    pub value: String,
    /// What choosing this value does.
    pub about: String,
}

#[derive(Clone, Debug, Default)]
pub struct Field {
    /// The key that the field sets.
    pub key: String,
    pub label: String,
    pub input: TextInput,
    original: String,
    /// The value that applies while the field is empty.
    pub placeholder: String,
    pub help: String,
    pub alternatives: Vec<Alternative>,
    /// Whether the field is a number, and so takes `+5` and `-=5`.
    is_number: bool,
    /// Whether the field has a row to itself.
    pub is_wide: bool,
    /// Whether the field is hidden until it is asked for. Such fields come after all the others.
    pub is_extra: bool,
    /// Whether this field's value decides which other fields there are.
    pub shapes_form: bool,
    /// Whether Enter passes the field over for someone new who was given no class.
    pub needs_a_class: bool,
}

impl Field {
    pub fn new(key: &str, label: &str, value: impl Into<String>, help: &str) -> Self {
        let original = value.into();
        Self {
            key: key.to_string(),
            label: label.to_string(),
            input: original.as_str().into(),
            original,
            help: help.to_string(),
            ..Self::default()
        }
    }

    /// Makes a field for a stat or an item's figure. `otherwise` is what it is without a figure of
    /// its `own`.
    pub fn from_input(
        set: &RuleSet,
        input: &Input,
        own: Option<&Figure>,
        otherwise: Option<Value<'_>>,
    ) -> Self {
        let help = if input.help.is_empty() && input.sort == InputType::Text {
            "Any words".to_string()
        } else if input.help.is_empty() {
            capitalised(&input.expected(set))
        } else {
            input.help.clone()
        };
        let value = own.map(Figure::to_string).unwrap_or_default();
        let mut field = Self::new(&input.name, &input.label, value, &help);
        field.placeholder = otherwise
            .map(|value| input.show(value, set))
            .unwrap_or_default();
        field.is_number = input.is_number();
        match &input.sort {
            InputType::Flag => field.one_of(["", "true", "false"]),
            InputType::Choice(choices) => {
                field.one_of([""].into_iter().chain(choices.iter().map(String::as_str)))
            }
            _ => field,
        }
    }

    /// Blanks the field for a form of several carriers, which have no one value to show.
    pub fn leave_unchanged(&mut self) {
        self.input.reset();
        self.original.clear();
        self.placeholder.clear();
        if self
            .alternatives
            .first()
            .is_some_and(|first| !first.value.is_empty())
        {
            self.alternatives.insert(0, Alternative::default());
        }
    }

    pub fn wide(self) -> Self {
        Self {
            is_wide: true,
            ..self
        }
    }

    pub fn extra_if(self, is_extra: bool) -> Self {
        Self { is_extra, ..self }
    }

    pub fn number(self) -> Self {
        Self {
            is_number: true,
            ..self
        }
    }

    pub fn shaping_form(self) -> Self {
        Self {
            shapes_form: true,
            ..self
        }
    }

    pub fn with_placeholder(self, placeholder: String) -> Self {
        Self {
            placeholder,
            ..self
        }
    }

    pub fn one_of<'a>(self, values: impl IntoIterator<Item = &'a str>) -> Self {
        let unexplained = |value: &str| Alternative {
            value: value.to_string(),
            about: String::new(),
        };
        self.with_alternatives(values.into_iter().map(unexplained).collect())
    }

    pub fn with_alternatives(self, alternatives: Vec<Alternative>) -> Self {
        Self {
            alternatives,
            ..self
        }
    }

    /// The place of the alternative that is typed, or else of the first that it begins.
    fn chosen(&self) -> Option<usize> {
        let typed = self.input.value().trim().to_lowercase();
        let values: Vec<String> = self
            .alternatives
            .iter()
            .map(|one| one.value.to_lowercase())
            .collect();
        let exact = values.iter().position(|value| *value == typed);
        exact.or_else(|| values.iter().position(|value| value.starts_with(&typed)))
    }

    /// Whether what is typed is none of the alternatives.
    pub fn is_unlisted(&self) -> bool {
        self.chosen().is_none()
    }

    /// What is typed, or the alternative that it begins.
    pub fn value(&self) -> String {
        match self.chosen() {
            Some(index) => self.alternatives[index].value.clone(),
            None => self.input.value().trim().to_string(),
        }
    }

    pub fn setting(&self) -> Setting {
        if self.is_number {
            Setting::from_number_field(&self.key, &self.value())
        } else {
            Setting::new(&self.key, self.value())
        }
    }

    pub fn is_changed(&self) -> bool {
        self.input.value() != self.original && self.value() != self.original
    }

    pub fn help(&self) -> String {
        match self.chosen().map(|index| &self.alternatives[index].about) {
            Some(about) if !about.is_empty() => about.clone(),
            _ if self.help.is_empty() => join(self.alternatives.iter().map(|one| &one.value), ", "),
            _ => self.help.clone(),
        }
    }

    /// Spells out the alternative that was begun.
    pub fn settle(&mut self) {
        if self.chosen().is_some() {
            self.input = self.value().into();
        }
    }

    pub fn cycle(&mut self, forwards: bool) {
        let count = self.alternatives.len();
        let next = match self.chosen() {
            Some(now) if forwards => (now + 1) % count,
            Some(now) => (now + count - 1) % count,
            None => 0,
        };
        if let Some(alternative) = self.alternatives.get(next) {
            self.input = alternative.value.as_str().into();
        }
    }

    /// Carries over what was typed in the `old` field, when a form has been made again.
    pub fn keep_typing_of(&mut self, old: &Self) {
        if old.input.value() != old.original || self.shapes_form {
            self.input = old.input.clone();
            self.original = old.original.clone();
        }
    }
}
