//! The fields of an item's form.

use super::field::Field;
use super::subject::{LIKE, NAME, note};
use crate::contents::item::open_fields;
use crate::model::{Item, SecretPart, Viewer, span};
use crate::parse::secret_part;
use crate::rules::{Load, Row, Rules};
use crate::text::{capitalised, join};

pub fn item_fields(load: &Load<'_>, row: usize, viewer: Viewer) -> Vec<Field> {
    let rules = load.rules;
    let Row { item, known, .. } = load.rows[row];
    let mut fields = vec![
        Field::new(
            NAME,
            "Name",
            &item.name,
            "Renaming keeps its weight, value and the rest",
        ),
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
        LIKE,
        "Based on",
        like,
        "The catalogue's item that gives whatever is not typed here",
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
