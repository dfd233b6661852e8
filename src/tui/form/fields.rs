//! The fields of each form.

use tui_input::Input;

use crate::model::{Carrier, Figure, Settings};
use crate::rules::{self, HOUSE_ID, InputType, Load, Role, Rules, State, Value};
use crate::text::{capitalised, join};
use crate::words::Setting;

/// No option can have this key, since it is not a name.
pub const RULE_SET: &str = "rule set";

#[derive(Clone, Debug, Default)]
pub struct Field {
    pub key: String,
    pub label: String,
    pub input: Input,
    original: String,
    /// What holds while the field is empty.
    pub placeholder: String,
    help: String,
    /// Each with what it does. An empty choice clears the field.
    pub choices: Vec<(String, String)>,
    is_number: bool,
}

impl Field {
    fn new(key: &str, label: &str, value: impl Into<String>, help: &str) -> Self {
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

    fn with_choices<'a>(self, choices: impl IntoIterator<Item = &'a str>) -> Self {
        Self {
            choices: choices
                .into_iter()
                .map(|choice| (choice.to_string(), String::new()))
                .collect(),
            ..self
        }
    }

    fn of_input(
        rules: &Rules,
        input: &rules::Input,
        own: Option<&Figure>,
        otherwise: Option<Value<'_>>,
    ) -> Self {
        let help = if input.help.is_empty() {
            capitalised(&input.expected(&rules.set))
        } else {
            input.help.clone()
        };
        let placeholder = otherwise
            .map(|value| input.show(value, &rules.set))
            .unwrap_or_default();
        let field = Self {
            placeholder,
            is_number: input.is_number(),
            ..Self::new(
                &input.name,
                &input.label,
                own.map(Figure::to_string).unwrap_or_default(),
                &help,
            )
        };
        match &input.sort {
            InputType::Flag => field.with_choices(["", "true", "false"]),
            InputType::Choice(choices) => {
                field.with_choices([""].into_iter().chain(choices.iter().map(String::as_str)))
            }
            _ => field,
        }
    }

    fn choice(&self) -> Option<usize> {
        let typed = self.input.value().trim().to_lowercase();
        let exact = self
            .choices
            .iter()
            .position(|(choice, _)| choice.to_lowercase() == typed);
        exact.or_else(|| {
            self.choices
                .iter()
                .position(|(choice, _)| choice.to_lowercase().starts_with(&typed))
        })
    }

    /// What is typed, or the choice that it begins.
    pub fn value(&self) -> String {
        self.choice().map_or_else(
            || self.input.value().trim().to_string(),
            |choice| self.choices[choice].0.clone(),
        )
    }

    pub fn setting(&self) -> Setting {
        if self.is_number {
            Setting::of_number_field(&self.key, &self.value())
        } else {
            Setting::new(&self.key, self.value())
        }
    }

    pub fn is_changed(&self) -> bool {
        self.input.value() != self.original && self.value() != self.original
    }

    pub fn help(&self) -> String {
        match self.choice().map(|choice| &self.choices[choice].1) {
            Some(about) if !about.is_empty() => about.clone(),
            _ if self.help.is_empty() => join(self.choices.iter().map(|(choice, _)| choice), ", "),
            _ => self.help.clone(),
        }
    }

    pub fn settle(&mut self) {
        if self.choice().is_some() {
            self.input = self.value().into();
        }
    }

    pub fn cycle(&mut self, forwards: bool) {
        let count = self.choices.len();
        let next = self.choice().map_or(0, |now| {
            (now + if forwards { 1 } else { count - 1 }) % count
        });
        if let Some((choice, _)) = self.choices.get(next) {
            self.input = choice.as_str().into();
        }
    }

    pub fn keep_typing_of(&mut self, old: &Self) {
        if old.input.value() != old.original || self.key == "kind" || self.key == RULE_SET {
            (self.input, self.original) = (old.input.clone(), old.original.clone());
        }
    }
}

pub fn of_item(load: &Load<'_>, row: usize) -> Vec<Field> {
    let (rules, item) = (load.rules, load.rows[row].item);
    let bare = crate::model::Item {
        figures: Default::default(),
        contents: Vec::new(),
        ..item.clone()
    };
    let without_own = Load::with_rows(
        rules,
        load.carrier,
        vec![rules::Row::loose(rules, &bare, 0)],
    );
    let figure = |input: &rules::Input| {
        Field::of_input(
            rules,
            input,
            item.figures.get(&input.name),
            without_own.field(0, &input.name).ok(),
        )
    };
    let catalogue_tags = load.rows[row]
        .known
        .map(|known| known.entry.tags.join(", "))
        .unwrap_or_default();
    let like = Field::new(
        "like",
        "Like",
        item.like.clone().unwrap_or_default(),
        "A catalogue entry to take the other figures from",
    );
    let mut fields = vec![
        Field::new("name", "Name", &item.name, "Renaming keeps its figures"),
        Field {
            is_number: true,
            ..Field::new(
                "count",
                "Count",
                item.count.to_string(),
                "How many there are",
            )
        },
    ];
    fields.extend(rules.set.used_fields().map(figure));
    fields.extend([
        Field {
            placeholder: catalogue_tags,
            ..Field::new(
                "tags",
                "Tags",
                item.tags.join(", "),
                &join(rules.set.tags(), ", "),
            )
        },
        Field {
            placeholder: load.rows[row]
                .known
                .map(|known| known.name().to_string())
                .unwrap_or_default(),
            ..like
        },
        Field::new("note", "Note", &item.note, "Anything; find searches it"),
    ]);
    fields
}

pub fn of_carrier(rules: &Rules, carrier: &Carrier, is_new: bool) -> Vec<Field> {
    let load = Load::with_rows(rules, carrier, Vec::new());
    let role = load.role();
    let mut stats: Vec<&rules::Input> = rules
        .set
        .stats()
        .filter(|stat| role.is_none_or(|role| stat.is_for(role)))
        .collect();
    // For a newcomer, the first stat with a default is the one that the gauge most depends on.
    if let Some(first) = stats
        .iter()
        .position(|stat| load.value(&stat.name).is_ok_and(Value::is_true))
        .filter(|_| is_new && role != Some(Role::Beast))
    {
        stats[..=first].rotate_right(1);
    }
    let stat = |input: &rules::Input| {
        Field::of_input(
            rules,
            input,
            carrier.stats.get(&input.name),
            load.value(&input.name)
                .ok()
                .filter(|_| !carrier.stats.contains_key(&input.name)),
        )
    };
    let mut fields = vec![
        Field::new("name", "Name", &carrier.name, "Any name"),
        Field::new("kind", "Kind", &carrier.kind, "")
            .with_choices(rules.set.kinds.keys().map(String::as_str)),
    ];
    fields.extend(stats.into_iter().map(stat));
    if !is_new && role != Some(Role::Stash) {
        fields.push(
            Field::new(
                "away",
                "Away",
                carrier.away.to_string(),
                "Someone who is away does not slow the party, eat or share",
            )
            .with_choices(["false", "true"]),
        );
    }
    fields.push(Field::new(
        "note",
        "Note",
        &carrier.note,
        "Anything; find searches it",
    ));
    fields
}

pub fn of_new_carrier(state: &State, kind: Option<&str>) -> Vec<Field> {
    let set = &state.rules.set;
    let kind = kind
        .or(set.kinds.keys().next().map(String::as_str))
        .unwrap_or_default();
    let mut fields = of_carrier(&state.rules, &Carrier::new("", kind), true);
    let is_person = set.kind(kind).is_some_and(|kind| kind.role == Role::Person);
    let name = capitalised(if is_person { "adventurer" } else { kind });
    let numbered = |number: usize| {
        if number == 1 {
            name.clone()
        } else {
            format!("{name} {number}")
        }
    };
    fields[0].placeholder = (1..)
        .map(numbered)
        .find(|name| {
            state
                .party
                .carriers
                .iter()
                .all(|carrier| carrier.name != *name)
        })
        .unwrap_or_default();
    fields
}

pub fn of_party(settings: &Settings) -> Vec<Field> {
    vec![
        Field::new(
            "name",
            "Name",
            &settings.name,
            "The party's or the campaign's",
        ),
        Field::new(
            "clock",
            "Clock",
            settings.clock.to_string(),
            "Setting it burns nothing and feeds nobody",
        ),
        Field::new("note", "Note", &settings.note, "Anything"),
    ]
}

pub fn of_rules(state: &State) -> Vec<Field> {
    let (set, house) = (&state.rules.set, state.party.house_rules.as_deref());
    let own = house.and_then(|text| rules::house_base(text).ok());
    let about = |id: &str| {
        rules::about(id)
            + if own.as_deref() == Some(id) {
                ", with the party's rules.ron"
            } else {
                ""
            }
    };
    let mut choices: Vec<(String, String)> = rules::built_in_ids()
        .map(|id| (id.to_string(), about(id)))
        .collect();
    choices.extend(
        own.as_deref()
            .filter(|own| *own == HOUSE_ID)
            .map(|own| (own.to_string(), "The party's own rules.ron".to_string())),
    );
    let option = |((name, option), chosen): ((&String, &rules::OptionSpec), &String)| {
        let label = if option.label.is_empty() {
            capitalised(name)
        } else {
            option.label.clone()
        };
        Field {
            choices: option.choices.clone().into_iter().collect(),
            ..Field::new(name, &label, chosen, "")
        }
    };
    [Field {
        choices,
        ..Field::new(RULE_SET, "Rule set", &set.id, "")
    }]
    .into_iter()
    .chain(set.options.iter().zip(&state.rules.options).map(option))
    .collect()
}
