//! What a form is about: which fields it has, and the command that they make. The fields come
//! from the rule set, and only changed ones are sent, so a form cannot undo someone else's edit.

use super::carrier_fields::{carrier_fields, first_kind, new_carrier_fields};
use super::field::{Alternative, Field};
use super::item_fields::item_fields;
use crate::command::{Command, apply};
use crate::model::{Carrier, Id, Viewer};
use crate::notation::as_percent;
use crate::parse::{Setting, Target};
use crate::rules::{self, Group, HOUSE_ID};
use crate::state::State;
use crate::text::{capitalised, join, listed};

pub(super) const NAME: &str = "name";
pub(super) const KIND: &str = "kind";
pub(super) const LIKE: &str = "like";
/// No option can have this key, since it is not a name.
const RULE_SET: &str = "rule set";

#[derive(Clone, PartialEq)]
pub enum Subject {
    Item(Id),
    Carrier(Id),
    /// Several carriers. What is typed is set on each of them. There is at least one.
    Carriers(Vec<Id>),
    /// A carrier, with the stats of its character page too.
    Character(Id),
    /// Its form offers only the kinds of that group.
    NewCarrier(Group),
    Party,
    Rules,
}

impl Subject {
    pub fn is_new(&self) -> bool {
        matches!(self, Self::NewCarrier(_))
    }

    /// The form's title and fields; `None` if the item or carrier has gone.
    pub fn open(&self, state: &State, viewer: Viewer) -> Option<(String, Vec<Field>)> {
        let party = &state.party;
        Some(match *self {
            Self::Item(id) => {
                let owner = party
                    .carriers
                    .iter()
                    .position(|carrier| carrier.item(id).is_some())?;
                let load = state.load(owner);
                let row = load.row_of(id)?;
                (
                    format!("{}'s {}", load.carrier.name, load.rows[row].item.name),
                    item_fields(&load, row, viewer),
                )
            }
            Self::Carrier(id) | Self::Character(id) => {
                let carrier = &party.carriers[party.position(id)?];
                (
                    carrier.name.clone(),
                    carrier_fields(&state.rules, carrier, self, viewer),
                )
            }
            Self::Carriers(ref ids) => {
                let kind = &party.carriers[party.position(*ids.first()?)?].kind;
                let mut fields =
                    carrier_fields(&state.rules, &Carrier::new("", kind), self, viewer);
                fields.retain(|field| ![NAME, KIND, LIKE].contains(&field.key.as_str()));
                for field in &mut fields {
                    field.leave_unchanged();
                }
                let names = ids.iter().filter_map(|id| party.position(*id));
                (listed(names.map(|index| state.name(index)), "and"), fields)
            }
            Self::NewCarrier(group) => {
                let title = match group {
                    Group::Party if party.carriers.is_empty() => "Your character",
                    Group::Party => "A new character, beast or vehicle",
                    Group::Place => "A new place",
                    Group::Foe => "A new foe",
                };
                let kind = first_kind(&state.rules, group);
                (
                    title.to_string(),
                    new_carrier_fields(state, kind, self, viewer),
                )
            }
            Self::Party => ("The party".to_string(), party_fields(state)),
            Self::Rules => ("Rules".to_string(), rules_fields(state)),
        })
    }

    /// The fields for another kind or rule set. `None` while `chosen` is neither, so that nothing
    /// moves under the cursor.
    pub fn reshaped(&self, chosen: &str, state: &State, viewer: Viewer) -> Option<Vec<Field>> {
        match *self {
            _ if *self != Self::Rules && state.rules.set.kind(chosen).is_none() => None,
            Self::NewCarrier(_) => Some(new_carrier_fields(state, chosen, self, viewer)),
            Self::Carrier(id) | Self::Character(id) => {
                let carrier = &*state.party.carriers[state.party.position(id)?];
                let changed = Carrier {
                    kind: chosen.to_string(),
                    ..carrier.clone()
                };
                Some(carrier_fields(&state.rules, &changed, self, viewer))
            }
            Self::Rules => {
                let switch = Command::Rules {
                    id: Some(chosen.to_string()),
                    options: Vec::new(),
                };
                Some(rules_fields(&apply(state, &[switch], false).ok()?.state))
            }
            Self::Item(_) | Self::Carriers(_) | Self::Party => None,
        }
    }

    /// The command that saves the changed fields, or `None` if nothing would change.
    pub fn command(&self, fields: &[Field]) -> Option<Command> {
        let changed = fields.iter().filter(|field| field.is_changed());
        let mut keys: Vec<Setting> = changed.map(Field::setting).collect();
        if keys.is_empty() && !self.is_new() {
            return None;
        }
        // A kind that the rules lack counts as the one that the form was last laid out for.
        if let (Some(kind), Some(like)) = (blank_for(fields, KIND), blank_for(fields, LIKE))
            && kind.is_changed()
            && kind.is_unlisted()
            && like.value().is_empty()
        {
            keys.insert(0, Setting::new(LIKE, &like.placeholder));
        }
        Some(match *self {
            Self::NewCarrier(_) => {
                let unnamed = &blank_for(fields, NAME)?.placeholder;
                let name = take_value(&mut keys, NAME).unwrap_or_else(|| unnamed.clone());
                take_value(&mut keys, KIND);
                Command::New {
                    name,
                    kind: blank_for(fields, KIND)?.value(),
                    stats: keys,
                }
            }
            Self::Rules => Command::Rules {
                id: take_value(&mut keys, RULE_SET),
                options: keys,
            },
            Self::Party => Command::Party { keys },
            Self::Carriers(ref ids) => Command::Set {
                path: Target::Several(ids.clone()),
                keys,
            },
            Self::Item(id) | Self::Carrier(id) | Self::Character(id) => Command::Set {
                path: id.into(),
                keys,
            },
        })
    }
}

fn blank_for<'a>(fields: &'a [Field], key: &str) -> Option<&'a Field> {
    fields.iter().find(|field| field.key == key)
}

fn take_value(keys: &mut Vec<Setting>, key: &str) -> Option<String> {
    let index = keys.iter().position(|setting| setting.key == key)?;
    Some(keys.remove(index).value)
}

pub(super) fn note(note: &str) -> Field {
    Field::new(
        "note",
        "Note",
        note,
        "Typing replaces it, and End adds to it. Find searches it",
    )
    .wide()
}

fn party_fields(state: &State) -> Vec<Field> {
    let settings = &state.party.settings;
    let needs = join(state.rules.needs_of(&state.party), ", ");
    let needs = if needs.is_empty() { "none" } else { &needs };
    let all_needs = join(state.rules.set.road.needs.keys(), ", ");
    let prices = settings.prices.map(as_percent).unwrap_or_default();
    vec![
        Field::new(
            NAME,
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
        Field::new(
            "needs",
            "Needs",
            needs,
            &format!("Used up at midnight: {all_needs}; or none, in town"),
        ),
        Field::new("prices", "Prices", prices, "In this town").with_placeholder("100%".to_string()),
        Field::new("note", "Note", &settings.note, "Anything").wide(),
    ]
}

fn rules_fields(state: &State) -> Vec<Field> {
    let set = &state.rules.set;
    let house_base = state
        .party
        .house_rules
        .as_deref()
        .and_then(|text| rules::house_base(text).ok());
    let mut sets = Vec::new();
    for id in rules::built_in_ids() {
        let mut about = format!("{}. {}", rules::name_of(id), rules::about(id));
        if house_base.as_deref() == Some(id) {
            about += ", with the party's rules.ron";
        }
        sets.push(Alternative {
            value: id.to_string(),
            about,
        });
    }
    if house_base.as_deref() == Some(HOUSE_ID) {
        sets.push(Alternative {
            value: HOUSE_ID.to_string(),
            about: "The party's own rules.ron".to_string(),
        });
    }

    let mut fields = vec![
        Field::new(RULE_SET, "Game", &set.id, "")
            .with_alternatives(sets)
            .shaping_form(),
    ];
    for ((name, option), chosen) in set.options.iter().zip(&state.rules.options) {
        let label = if option.label.is_empty() {
            capitalised(name)
        } else {
            option.label.clone()
        };
        let choices = option
            .choices
            .clone()
            .into_iter()
            .map(|(value, about)| Alternative { value, about });
        fields.push(Field::new(name, &label, chosen, "").with_alternatives(choices.collect()));
    }
    fields
}
