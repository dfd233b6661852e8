//! One line of input over a list of choices, with a preview of the highlighted one. Adding,
//! moving, paying, finding and the `:` line are all this, with different questions.

mod adding;
mod line;
mod moving;
mod planning;
mod simple;

use std::collections::HashMap;

use crossterm::event::{Event, KeyEvent};
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::keys::Action;
use super::preview::Preview;
use crate::command::Command;
use crate::model::Id;
use crate::plan::Query;
use crate::rules::State;
use crate::words::Target;

/// How many rows on each side of the highlight get a verdict of their own.
const VERDICTS_AROUND: usize = 12;

#[derive(Clone, Debug)]
pub enum Question {
    Add { to: Id, buying: bool },
    Move(Vec<Id>),
    Ride(Id),
    HitPoints(Id),
    Money { who: Id, item: Option<Id> },
    Pay(Id),
    Sell(Id),
    Share(Id),
    RemoveCarrier(Id),
    Plans { who: Id, item: Option<Id> },
    Haul(Id),
    Fit { who: Id, item: Option<Id> },
    Caravan(Id),
    Leave,
    Time,
    Find,
    CommandLine,
}

#[derive(Clone, Debug)]
pub enum Effect {
    Run(Vec<Command>),
    Jump(Id),
    Open(Question),
    Plan(Query),
    /// A `:` line.
    Line(String),
    /// The row only completes what is typed.
    Complete,
    Nothing,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub label: String,
    pub detail: String,
    pub effect: Effect,
    /// The whole input after Tab.
    pub completion: Option<String>,
    /// In a menu, the key that takes this row.
    pub key: Option<char>,
}

impl Choice {
    fn new(label: impl Into<String>, detail: impl Into<String>, effect: Effect) -> Self {
        Self {
            label: label.into(),
            detail: detail.into(),
            effect,
            completion: None,
            key: None,
        }
    }

    fn run(label: impl Into<String>, command: Command) -> Self {
        Self::new(label, "", Effect::Run(vec![command]))
    }
}

/// What a question shows for what has been typed.
#[derive(Default)]
struct Offer {
    title: String,
    placeholder: String,
    choices: Vec<Choice>,
    /// Each row says what taking it would do.
    verdicts: bool,
}

pub struct Prompt {
    pub question: Question,
    pub input: Input,
    pub title: String,
    pub placeholder: String,
    pub choices: Vec<Choice>,
    pub selected: usize,
    pub verdicts: bool,
    previews: HashMap<usize, Preview>,
    /// A pasted list is whole, so its last entry is not completed to something else.
    pasted: bool,
}

impl Prompt {
    pub fn new(question: Question, typed: &str, state: &State) -> Self {
        let (title, placeholder, choices) = Default::default();
        let mut prompt = Self {
            question,
            input: typed.into(),
            title,
            placeholder,
            choices,
            selected: 0,
            verdicts: false,
            previews: HashMap::new(),
            pasted: false,
        };
        prompt.retyped(state);
        prompt
    }

    /// The highlight stays on its row, if the party changes under an open prompt.
    pub fn refresh(&mut self, state: &State) {
        let typed = self.input.value();
        let offer = match &self.question {
            Question::Add { to, buying } => adding::offer(state, *to, *buying, typed, self.pasted),
            Question::Move(items) => moving::offer(state, items, typed),
            Question::CommandLine => line::offer(state, typed),
            Question::Plans { who, item } => planning::menu(state, *who, *item),
            Question::Haul(current) => planning::haul(state, *current, typed),
            Question::Fit { who, item } => planning::fit(state, *who, *item, typed),
            Question::Caravan(current) => planning::caravan(state, *current, typed),
            question => simple::offer(state, question, typed),
        };
        let was = self
            .choices
            .get(self.selected)
            .map(|choice| choice.label.clone());
        (self.title, self.placeholder, self.choices, self.verdicts) = (
            offer.title,
            offer.placeholder,
            offer.choices,
            offer.verdicts,
        );
        self.previews.clear();
        let still_there = was.as_ref().and_then(|label| {
            self.choices
                .iter()
                .position(|choice| choice.label == *label)
        });
        if let (Some(label), None) = (was, still_there) {
            // Enter must not fall on a row that the user never chose.
            self.choices
                .insert(0, Choice::new(label, "is gone", Effect::Nothing));
        }
        self.select(still_there.unwrap_or(0), state);
    }

    fn retyped(&mut self, state: &State) {
        self.choices.clear();
        self.refresh(state);
        if self.verdicts && self.input.value().is_empty() {
            let fits = |index: &usize| {
                self.preview_of(*index)
                    .is_some_and(|preview| preview.refusal.is_none())
            };
            self.select((0..self.choices.len()).find(fits).unwrap_or(0), state);
        }
    }

    pub fn select(&mut self, index: usize, state: &State) {
        self.selected = index.min(self.choices.len().saturating_sub(1));
        let around = if self.verdicts { VERDICTS_AROUND } else { 0 };
        for (index, choice) in self
            .choices
            .iter()
            .enumerate()
            .filter(|(index, _)| index.abs_diff(self.selected) <= around)
        {
            let commands = match &choice.effect {
                Effect::Run(commands) => Some(commands.clone()),
                Effect::Line(line) => crate::service::parse_line(line)
                    .ok()
                    .and_then(|args| args.request?.command())
                    .map(|command| vec![command]),
                _ => None,
            };
            if let Some(commands) = commands {
                self.previews
                    .entry(index)
                    .or_insert_with(|| Preview::of(state, &commands));
            }
        }
    }

    pub fn preview(&self) -> Option<&Preview> {
        self.preview_of(self.selected)
    }

    pub fn preview_of(&self, index: usize) -> Option<&Preview> {
        self.previews.get(&index)
    }

    pub fn is_menu(&self) -> bool {
        self.choices.iter().any(|choice| choice.key.is_some())
    }

    /// Highlights the menu row with this key, if there is one.
    pub fn shortcut(&mut self, key: &str) -> bool {
        let found = self
            .choices
            .iter()
            .position(|choice| choice.key.is_some_and(|own| own.to_string() == key));
        self.selected = found.unwrap_or(self.selected);
        found.is_some()
    }

    pub fn type_key(&mut self, key: KeyEvent, state: &State) {
        if !self.is_menu()
            && self
                .input
                .handle_event(&Event::Key(key))
                .is_some_and(|change| change.value)
        {
            self.pasted = false;
            self.retyped(state);
        }
    }

    pub fn paste(&mut self, text: &str, state: &State) {
        if !self.is_menu() {
            insert(&mut self.input, text);
            self.pasted = true;
            self.retyped(state);
        }
    }

    pub fn can_complete(&self) -> bool {
        self.choices
            .iter()
            .any(|choice| choice.completion.is_some())
    }

    pub fn act(&mut self, action: Action, state: &State) {
        let count = self.choices.len().max(1);
        match (
            action,
            self.choices
                .iter()
                .skip(self.selected)
                .find_map(|choice| choice.completion.clone()),
        ) {
            (Action::Complete, Some(completion)) => {
                self.input = completion.into();
                self.retyped(state);
            }
            (Action::Up, _) => self.select((self.selected + count - 1) % count, state),
            _ => self.select((self.selected + 1) % count, state),
        }
    }

    /// What Enter does, or `None` if the prompt stays open.
    pub fn accept(&mut self, state: &State) -> Option<Effect> {
        match self
            .choices
            .get(self.selected)
            .map(|choice| choice.effect.clone())
        {
            None => self
                .input
                .value()
                .trim()
                .is_empty()
                .then_some(Effect::Nothing),
            Some(Effect::Complete) => {
                self.act(Action::Complete, state);
                None
            }
            Some(Effect::Nothing) => None,
            Some(effect) => (!self.preview().is_some_and(Preview::is_mistake)).then_some(effect),
        }
    }
}

/// Inserts text at the cursor, in one step however long it is.
pub fn insert(input: &mut Input, text: &str) {
    let (value, cursor) = (input.value().chars(), input.cursor());
    let joined: String = value
        .clone()
        .take(cursor)
        .chain(text.chars())
        .chain(value.skip(cursor))
        .collect();
    *input = Input::new(joined);
    input.handle(InputRequest::SetCursor(cursor + text.chars().count()));
}

/// `Ada`, or `Ada's Box`.
fn name_of(state: &State, id: Id) -> String {
    let Ok(spot) = Target::Picked(id).find(&state.party, &state.rules) else {
        return "what is gone".to_string();
    };
    let carrier = &state.party.carriers[spot.carrier];
    carrier.item(id).map_or_else(
        || carrier.name.clone(),
        |item| format!("{}'s {}", carrier.name, item.name),
    )
}
