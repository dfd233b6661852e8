//! What a form is about: which fields it has, and the command that they make. The fields come
//! from the rule set, and only changed ones are sent, so a form cannot undo someone else's edit.

use super::field::{Alternative, Field};
use crate::command::{Command, apply, unused_name};
use crate::contents::carrier::{HIDDEN, SECRET};
use crate::contents::item::open_fields;
use crate::model::{Carrier, Id, Item, SecretPart, Viewer, span};
use crate::notation::as_percent;
use crate::parse::{Setting, Target, secret_part};
use crate::rules::{self, Group, HOUSE_ID, Input, Load, Role, Row, Rules, Shown, Value, names};
use crate::state::State;
use crate::text::{capitalised, join, listed};

const NAME: &str = "name";
const KIND: &str = "kind";
/// No option can have this key, since it is not a name.
const RULE_SET: &str = "rule set";

#[derive(Clone, PartialEq)]
pub enum Subject {
    Item(Id),
    Carrier(Id),
    /// Several carriers. what is typed is set on each of them. There is at least one.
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
                fields.retain(|field| field.key != NAME && field.key != KIND);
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
                let mut kinds = state.rules.set.kinds.values();
                let kind = kinds.find(|kind| kind.group() == group);
                let kind = kind.map_or("", |kind| &kind.name);
                (
                    title.to_string(),
                    new_carrier_fields(state, kind, self, viewer),
                )
            }
            Self::Party => ("The party".to_string(), party_fields(state)),
            Self::Rules => ("Rules".to_string(), rules_fields(state)),
        })
    }

    /// The fields for another kind or rule set. `None` while `chosen` is not a rule set.
    pub fn reshaped(&self, chosen: &str, state: &State, viewer: Viewer) -> Option<Vec<Field>> {
        match *self {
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

fn note(note: &str) -> Field {
    Field::new(
        "note",
        "Note",
        note,
        "Typing replaces it, and End adds to it. Find searches it",
    )
    .wide()
}

fn item_fields(load: &Load<'_>, row: usize, viewer: Viewer) -> Vec<Field> {
    let rules = load.rules;
    let Row { item, known, .. } = load.rows[row];
    let mut fields = vec![
        Field::new(NAME, "Name", &item.name, "Renaming keeps its figures"),
        Field::new(
            "count",
            "Count",
            item.count.to_string(),
            "How many there are",
        )
        .number(),
    ];

    let bare = Item {
        figures: Default::default(),
        contents: Vec::new(),
        ..item.clone()
    };
    let without_own = Load::with_rows(rules, load.carrier, vec![Row::loose(rules, &bare, 0)]);
    let mut extras = Vec::new();
    for input in open_fields(rules) {
        let otherwise = without_own.input_value(0, input).ok();
        let own = item.figures.get(&input.name);
        let mut field = Field::from_input(&rules.set, input, own, otherwise);
        field.is_extra = !load.asks_for(row, &input.name);
        if field.is_extra {
            extras.push(field);
        } else {
            fields.push(field);
        }
    }

    let tags = Field::new(
        "tags",
        "Tags",
        item.tags.join(", "),
        &join(rules.set.tags(), ", "),
    );
    let known_tags = known
        .map(|known| known.entry.tags.join(", "))
        .unwrap_or_default();
    fields.push(tags.with_placeholder(known_tags));

    let like = item.like.clone().unwrap_or_default();
    let like = Field::new(
        "like",
        "Like",
        like,
        "A catalogue entry to take the other figures from",
    );
    fields.push(
        like.with_placeholder(
            known
                .map(|known| known.name().to_string())
                .unwrap_or_default(),
        ),
    );
    if load
        .burn_seconds(row)
        .is_ok_and(|seconds| seconds.is_some())
    {
        let left = item.seconds_left.map(span).unwrap_or_default();
        fields.push(Field::new(
            "time_left",
            "Time left",
            left,
            "Such as 20m, or 2 turns",
        ));
    }
    if viewer == Viewer::Gm {
        fields.extend(secret_fields(rules, item));
    }
    fields.push(note(&item.note));
    fields.extend(extras);
    fields
}

fn secret_fields(rules: &Rules, item: &Item) -> Vec<Field> {
    let mut fields = Vec::new();
    for part in SecretPart::ALL {
        let key = part.key();
        if secret_part(rules, key).is_some() {
            let text = item.secret.part(part);
            let label = capitalised(&key.replace('_', " "));
            fields.push(Field::new(
                key,
                &label,
                text,
                "Only the GM sees it, until it is identified",
            ));
        }
    }
    fields
}

fn carrier_fields(
    rules: &Rules,
    carrier: &Carrier,
    subject: &Subject,
    viewer: Viewer,
) -> Vec<Field> {
    let is_new = subject.is_new();
    let load = Load::alone(rules, carrier);
    let role = load.role();
    let is_shop = rules.set.is_shop(carrier);
    let kinds = rules.set.kinds.values();
    let kinds = kinds.filter(|kind| !is_new || *subject == Subject::NewCarrier(kind.group()));
    let kinds = kinds.map(|kind| kind.name.as_str());
    let is_term =
        |stat: &Input| is_shop && [names::PRICES, names::BUYS].contains(&stat.name.as_str());
    // An outsider has no share and no wage, and a glimpse of a foe has no figures to edit.
    let is_outsider = rules.set.is_outsider(carrier);
    let is_moot = |stat: &Input| {
        carrier.glimpse.is_some()
            || (is_outsider && [names::SHARE, names::WAGE].contains(&stat.name.as_str()))
    };
    let mut fields = vec![
        Field::new(
            NAME,
            "Name",
            &carrier.name,
            if is_new {
                "Any name; or several alike, as in 3 porters"
            } else {
                "Any name"
            },
        ),
        Field::new(KIND, "Kind", &carrier.kind, "")
            .one_of(kinds.clone())
            .shaping_form(),
    ];
    if rules.set.kind(&carrier.kind).is_none() {
        let like = carrier.like.clone().unwrap_or_default();
        let help = "The rules lack this kind. Whose figures does it take?";
        fields.push(Field::new("like", "Like", like, help).one_of([""].into_iter().chain(kinds)));
    }

    let mut stats: Vec<&Input> = rules
        .set
        .stats()
        .filter(|stat| {
            rules
                .set
                .kind_of(carrier)
                .is_none_or(|kind| kind.has_stat(stat))
        })
        .filter(|stat| {
            carrier.stats.contains_key(&stat.name)
                || is_term(stat)
                || (is_asked(stat, subject, role) && !is_moot(stat))
        })
        .collect();
    // The first stat with a default is the one that the gauge most depends on.
    let blank_slate = Carrier::new("", &carrier.kind);
    let usual = Load::alone(rules, &blank_slate);
    let has_default = |stat: &&Input| {
        stat.name != names::SHARE && usual.stat_value(stat).is_ok_and(Value::is_true)
    };
    if role != Some(Role::Beast)
        && let Some(first) = stats.iter().position(has_default)
    {
        stats[..=first].rotate_right(1);
    }
    stats.sort_by_key(|stat| !is_term(stat));
    let terms = stats.iter().filter(|stat| is_term(stat)).count();
    let essentials = fields.len() + terms + usize::from(role != Some(Role::Stash)).min(stats.len());
    for stat in stats {
        let own = carrier.stats.get(&stat.name);
        let otherwise = if own.is_some() {
            None
        } else {
            load.stat_value(stat).ok()
        };
        fields.push(Field::from_input(&rules.set, stat, own, otherwise));
    }

    if !is_new && (role != Some(Role::Stash) || is_shop || load.is_vehicle()) {
        let help = match is_shop {
            true => "A shop that is away is not offered for buying or selling",
            false => "Someone who is away does not slow the party, eat or share",
        };
        fields.push(
            Field::new("away", "Away", carrier.away.to_string(), help).one_of(["false", "true"]),
        );
    }
    fields.push(note(&carrier.note));
    if viewer == Viewer::Gm {
        fields.extend(gm_fields(rules, carrier));
    }
    for field in &mut fields[essentials..] {
        field.is_extra = is_new;
    }
    fields
}

/// A party's own stat of either name keeps it.
fn gm_fields(rules: &Rules, carrier: &Carrier) -> impl Iterator<Item = Field> {
    let hidden = Field::new(
        HIDDEN,
        "Hidden",
        carrier.hidden.to_string(),
        "The players do not know of what is hidden",
    );
    let secret = Field::new(SECRET, "Secret", &carrier.secret, "Only the GM sees it");
    let fields = [hidden.one_of(["false", "true"]), secret.wide()].into_iter();
    fields.filter(|field| rules.set.stats().all(|stat| stat.name != field.key))
}

/// A kind that is made on the spot may need any stat.
fn is_asked(stat: &Input, subject: &Subject, role: Option<Role>) -> bool {
    match stat.shown {
        Shown::Hidden => false,
        Shown::Page => matches!(subject, Subject::Character(_)) || role.is_none(),
        Shown::Row | Shown::Column | Shown::Form => true,
    }
}

fn new_carrier_fields(state: &State, kind: &str, subject: &Subject, viewer: Viewer) -> Vec<Field> {
    let known = state.rules.set.kind(kind);
    let newcomer = Carrier {
        hidden: known.is_some_and(|kind| kind.starts_hidden),
        ..Carrier::new("", kind)
    };
    let mut fields = carrier_fields(&state.rules, &newcomer, subject, viewer);
    let is_person = known.is_some_and(|kind| kind.role == Role::Person);
    let usual = capitalised(if is_person { "adventurer" } else { kind });
    fields[0].placeholder = unused_name(&state.party, &usual);
    fields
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
        let mut about = rules::about(id);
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
        Field::new(RULE_SET, "Rule set", &set.id, "")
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
