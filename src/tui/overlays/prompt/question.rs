//! What a prompt asks, and the answers that it offers.

use crate::command::Command;
use crate::contents::suggestions::Suggestion;
use crate::state::State;
use crate::tui::view::{Intent, Scene};
use crate::tui::widgets::text_box;

/// The text in a prompt.
#[derive(Clone, Copy)]
pub struct Typed<'a> {
    pub text: &'a str,
    /// Whether the text has just been pasted, and so is whole.
    pub is_pasted: bool,
}

pub enum Pasted {
    Text(String),
    /// The text is not meant for the prompt, and this is done instead.
    Instead(Intent),
}

pub trait Question {
    /// The answers for what is typed. This is asked again whenever the text or the party changes.
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer;

    fn read_paste(&self, text: &str, _state: &State) -> Pasted {
        Pasted::Text(text_box::as_one_line(text))
    }
}

/// What a question shows for what has been typed.
#[derive(Default)]
pub struct Offer {
    pub title: String,
    pub placeholder: String,
    pub choices: Vec<Choice>,
    /// Whether each row says what taking it would do.
    pub has_verdicts: bool,
    /// Whether the preview has each purse before and after.
    pub has_purses: bool,
}

impl Offer {
    pub fn new(
        title: impl Into<String>,
        placeholder: impl Into<String>,
        choices: Vec<Choice>,
    ) -> Self {
        Self {
            title: title.into(),
            placeholder: placeholder.into(),
            choices,
            has_verdicts: false,
            has_purses: false,
        }
    }

    pub fn suggesting(title: impl Into<String>, placeholder: &str, found: Vec<Suggestion>) -> Self {
        let choice = |one: Suggestion| Choice::run(one.label, one.command).with_detail(one.detail);
        Self::new(title, placeholder, found.into_iter().map(choice).collect())
    }

    /// Choices that are each taken with one key, and nothing to type.
    pub fn menu(title: impl Into<String>, choices: Vec<Choice>) -> Self {
        Self::new(title, "", choices)
    }

    pub fn with_purses(self) -> Self {
        Self {
            has_purses: true,
            ..self
        }
    }

    pub fn with_verdicts(self) -> Self {
        Self {
            has_verdicts: true,
            ..self
        }
    }
}

pub struct Choice {
    pub label: String,
    pub detail: String,
    /// What Enter does. With `Stay`, it only completes.
    pub intent: Intent,
    /// The whole input after Tab.
    pub completion: Option<String>,
    /// In a menu, the key that takes this row.
    pub shortcut: Option<char>,
    /// The first row of a group has its heading, at the right.
    pub heading: Option<&'static str>,
}

impl Choice {
    pub fn new(label: impl Into<String>, intent: Intent) -> Self {
        Self {
            label: label.into(),
            detail: String::new(),
            intent,
            completion: None,
            shortcut: None,
            heading: None,
        }
    }

    pub fn run(label: impl Into<String>, command: Command) -> Self {
        Self::new(label, Intent::run(command))
    }

    pub fn in_menu(shortcut: char, label: &str, detail: impl Into<String>, intent: Intent) -> Self {
        Self {
            shortcut: Some(shortcut),
            ..Self::new(label, intent).with_detail(detail)
        }
    }

    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        Self {
            detail: detail.into(),
            ..self
        }
    }

    pub fn completing_to(self, completion: String) -> Self {
        Self {
            completion: Some(completion),
            ..self
        }
    }

    /// The change that it would make, if that can be previewed.
    pub fn commands(&self) -> Option<Vec<Command>> {
        match &self.intent {
            Intent::Run(commands) => Some(commands.clone()),
            // The label has the line as it will be understood.
            Intent::Line(_) => {
                let command = crate::service::parse_line(&self.label)
                    .ok()?
                    .request?
                    .command()?;
                Some(vec![command])
            }
            _ => None,
        }
    }

    /// Whether Enter only completes the row, as it does a command that still lacks its arguments.
    pub fn only_completes(&self) -> bool {
        match &self.intent {
            Intent::Stay => true,
            Intent::Line(line) => {
                self.completion.is_some() && crate::service::parse_line(line).is_err()
            }
            _ => false,
        }
    }
}
