//! Folds a chain of rule files into one [`RuleSet`].
//!
//! A later file replaces an earlier one's named entries whole, and adds its layers after theirs.
//! Kinds alone are merged value by value.

use std::sync::Arc;

use indexmap::IndexMap;

use super::formula::{Names, Ref, Scope};
use super::library::{Chain, Files, Source};
use super::ruleset::{
    Bands, Column, Definition, Entry, HoldRule, Kind, Limit, Line, Place, PutAway, RuleSet,
};
use super::site::{Site, label};
use super::spec::{
    ColumnSpec, FileSpec, LineSpec, MeasureSpec, Named, TrackSpec, ValueSpec, Written,
    in_small_letters,
};
use super::table::Table;
use super::{Coinage, Input, InputType, Role, graph, names};
use crate::model::Problem;
use crate::text::{join, suggest};

const BUILT_IN_NAMES: [(&str, Ref); 8] = [
    ("kind", Ref::Kind),
    ("person", Ref::Role(Role::Person)),
    ("monster", Ref::Role(Role::Monster)),
    ("beast", Ref::Role(Role::Beast)),
    ("stash", Ref::Role(Role::Stash)),
    ("item.name", Ref::ItemName),
    ("item.equipped", Ref::Equipped),
    ("item.coin", Ref::Coin),
];

/// The last word on each name of one part, and the file that had it.
fn latest<'a, T>(
    files: &'a Files,
    part: impl Fn(&'a FileSpec) -> &'a Named<T>,
) -> IndexMap<&'a str, (&'a Arc<Source>, &'a T)> {
    files
        .iter()
        .flat_map(|(source, spec)| {
            part(spec)
                .iter()
                .map(move |(name, found)| (name.as_str(), (source, found)))
        })
        .collect()
}

/// The last file's word on a part that is replaced whole.
fn last<'a, T>(
    files: &'a Files,
    part: impl Fn(&'a FileSpec) -> &'a Option<T>,
) -> Option<(&'a Arc<Source>, &'a T)> {
    files
        .iter()
        .rev()
        .find_map(|(source, spec)| Some((source, part(spec).as_ref()?)))
}

fn copied<'a, T: Clone + 'a>(
    files: &'a Files,
    part: impl Fn(&'a FileSpec) -> &'a Named<T>,
) -> Named<T> {
    latest(files, part)
        .into_iter()
        .map(|(name, (_, found))| (name.to_string(), found.clone()))
        .collect()
}

pub fn compile(chain: Chain) -> Result<RuleSet, Problem> {
    let files = &chain.files[..];
    let (top, _) = &files[files.len() - 1];
    let (names, entries) = declare(files)?;
    let compiler = Compiler { files, names };
    let word =
        |part: fn(&FileSpec) -> &Option<String>| last(files, part).map(|(_, word)| word.clone());
    let coins = last(files, |spec| &spec.coins)
        .map(|(_, coins)| coins.clone())
        .unwrap_or_default();
    let unweighed = Written::Text("not known(item.weight)".to_string());
    let (unweighed_source, unweighed) =
        last(files, |spec| &spec.unweighed).unwrap_or((top, &unweighed));
    let mut set = RuleSet {
        id: chain.id.clone(),
        name: word(|spec| &spec.name).unwrap_or_else(|| "House rules".to_string()),
        about: word(|spec| &spec.about).unwrap_or_default(),
        notice: word(|spec| &spec.notice),
        house: top.is_house().then(|| top.text.clone()),
        catalogue: word(|spec| &spec.catalogue).unwrap_or_default(),
        options: copied(files, |spec| &spec.options),
        kinds: Named::new(),
        coinage: Coinage::new(&coins, &word(|spec| &spec.currency).unwrap_or_default())
            .map_err(|message| top.problem("coins", "coins", 0, message))?,
        speed_style: last(files, |spec| &spec.speed_style)
            .map(|(_, style)| style.clone())
            .unwrap_or_default(),
        weight_units: in_small_letters(&copied(files, |spec| &spec.weight_units)),
        time: in_small_letters(&copied(files, |spec| &spec.time)),
        entries,
        tracks: Vec::new(),
        conditions: Vec::new(),
        bands: Vec::new(),
        fields: compiler.each(|spec| &spec.fields, |site, spec| site.field(spec))?,
        tags: compiler.each(
            |spec| &spec.tags,
            |site, spec| site.optional(&spec.when, Scope::Item),
        )?,
        tables: Named::new(),
        places: compiler.each(
            |spec| &spec.places,
            |site, spec| {
                Ok(Place {
                    when: site.formula(&spec.when, Scope::Item)?,
                    room: site.optional(&spec.room, Scope::Carrier)?,
                })
            },
        )?,
        put_away: compiler.put_away()?,
        unweighed: compiler
            .site(unweighed_source, "unweighed")
            .formula(unweighed, Scope::Item)?,
        columns: Vec::new(),
        limits: compiler.each(
            |spec| &spec.limits,
            |site, spec| {
                let (value, max) = (
                    site.formula(&spec.value, Scope::Carrier)?,
                    site.formula(&spec.max, Scope::Carrier)?,
                );
                let unit = spec
                    .unit
                    .clone()
                    .unwrap_or_else(|| site.owner.replace('_', " "));
                Ok(Limit {
                    when: site.optional(&spec.when, Scope::Carrier)?,
                    value,
                    max,
                    unit,
                    whole: spec.whole,
                })
            },
        )?,
        holds: compiler.each(
            |spec| &spec.holds,
            |site, spec| {
                Ok(HoldRule {
                    when: site.optional(&spec.when, Scope::Item)?,
                    measure: site.measure_named(&spec.measure)?,
                    max: site.formula(&spec.max, Scope::Item)?,
                })
            },
        )?,
        rates: compiler.lines(|spec| &spec.rates)?,
        effects: compiler.lines(|spec| &spec.effects)?,
        remarks: compiler.lines(|spec| &spec.remarks)?,
        details: compiler.lines(|spec| &spec.details)?,
    };
    compiler.define(&mut set)?;
    let is_track = |entry: &Entry| {
        entry
            .base
            .iter()
            .chain(entry.layered.iter().map(|(_, layered)| layered))
            .any(|definition| matches!(definition, Definition::Track(_)))
    };
    set.tracks = (0..set.entries.len())
        .filter(|&index| is_track(&set.entries[index]))
        .collect();
    compiler.default_band(&mut set, &files[0].0)?;
    compiler.kinds(&mut set)?;
    let gauged = graph::gauged_measures(&mut set);
    set.columns = compiler.columns(&set, gauged)?;
    set.tables = compiler.names.tables;
    graph::check(&mut set, files)?;
    Ok(set)
}

/// Gives every name its place, before any formula is read.
fn declare(files: &Files) -> Result<(Names, Named<Entry>), Problem> {
    let mut names = Names::default();
    names
        .refs
        .extend(BUILT_IN_NAMES.map(|(name, found)| (name.to_string(), found)));
    let mut entries: Named<Entry> = Named::new();
    let mut add = |source: &Source,
                   name: &str,
                   full: String,
                   found: Ref,
                   sort: Option<&InputType>| {
        if !name.starts_with(char::is_alphabetic)
            || !name
                .chars()
                .all(|c| (c.is_alphanumeric() && !c.is_uppercase()) || c == '_')
        {
            return Err(source.problem(
                name,
                name,
                0,
                format!("`{name}` cannot be used in a formula. Name it with small letters, digits and `_`."),
            ));
        }
        if let Some(InputType::Choice(choices)) = sort {
            names.choices.insert(found, choices.clone());
        }
        match names.refs.insert(full, found) {
            Some(other) if other != found => Err(source.problem(
                name,
                name,
                0,
                format!("the name `{name}` already means something else. Choose another."),
            )),
            _ => Ok(()),
        }
    };
    for (name, (source, spec)) in latest(files, |spec| &spec.stats) {
        refuse_if_reserved(source, name, &names::CARRIER_KEYS)?;
        add(
            source,
            name,
            name.to_string(),
            Ref::Entry(entries.len()),
            Some(&spec.sort),
        )?;
        entries.insert(
            name.to_string(),
            Entry {
                stat: Some(Input::new(name, spec)),
                ..Entry::default()
            },
        );
    }
    if !entries.contains_key(names::BAND) {
        add(
            &files[0].0,
            names::BAND,
            names::BAND.to_string(),
            Ref::Entry(entries.len()),
            None,
        )?;
        entries.insert(names::BAND.to_string(), Entry::default());
    }
    for (source, spec) in files {
        let layered = spec.layers.iter().flat_map(|layer| {
            layer
                .measures
                .keys()
                .chain(layer.values.keys())
                .chain(layer.tracks.keys())
        });
        let of_kinds = spec.kinds.values().flat_map(|kind| kind.values.keys());
        for name in spec
            .measures
            .keys()
            .chain(spec.values.keys())
            .chain(spec.tracks.keys())
            .chain(layered)
            .chain(of_kinds)
        {
            if !entries.contains_key(name) {
                add(source, name, name.clone(), Ref::Entry(entries.len()), None)?;
                entries.insert(name.clone(), Entry::default());
            }
        }
    }
    for (index, (name, (source, spec))) in
        latest(files, |spec| &spec.options).into_iter().enumerate()
    {
        if spec.choices.is_empty() {
            return Err(source.problem(name, name, 0, "an option needs at least one choice."));
        }
        add(
            source,
            name,
            format!("option.{name}"),
            Ref::Option(index),
            Some(&InputType::Choice(spec.choices.keys().cloned().collect())),
        )?;
    }
    for (index, (name, (source, spec))) in
        latest(files, |spec| &spec.fields).into_iter().enumerate()
    {
        refuse_if_reserved(source, name, &names::ITEM_KEYS)?;
        add(
            source,
            name,
            format!("item.{name}"),
            Ref::Field(index),
            Some(&spec.sort),
        )?;
    }
    for (index, (name, (source, _))) in latest(files, |spec| &spec.tags).into_iter().enumerate() {
        add(source, name, format!("item.{name}"), Ref::Tag(index), None)?;
    }
    names.choices.insert(
        Ref::Kind,
        latest(files, |spec| &spec.kinds)
            .keys()
            .map(|kind| kind.to_string())
            .collect(),
    );
    for (name, (source, spec)) in latest(files, |spec| &spec.tables) {
        names
            .tables
            .insert(name.to_string(), Table::new(name, spec, source)?);
    }
    Ok((names, entries))
}

/// A stat or field with the name of one of the program's own keys could never be set.
fn refuse_if_reserved(source: &Source, name: &str, reserved: &[&str]) -> Result<(), Problem> {
    if reserved.contains(&name) {
        return Err(source.problem(
            name,
            name,
            0,
            format!("`{name}=` already means something else. Choose another name."),
        ));
    }
    Ok(())
}

struct Compiler<'a> {
    files: &'a Files,
    names: Names,
}

impl<'a> Compiler<'a> {
    fn site<'s>(&'s self, source: &'s Arc<Source>, owner: &'s str) -> Site<'s> {
        Site {
            names: &self.names,
            files: self.files,
            source,
            owner,
        }
    }

    fn each<S: 'a, T>(
        &self,
        part: impl Fn(&'a FileSpec) -> &'a Named<S>,
        compile: impl Fn(Site<'_>, &S) -> Result<T, Problem>,
    ) -> Result<Named<T>, Problem> {
        latest(self.files, part)
            .into_iter()
            .map(|(name, (source, spec))| {
                Ok((name.to_string(), compile(self.site(source, name), spec)?))
            })
            .collect()
    }

    fn lines(
        &self,
        part: impl Fn(&'a FileSpec) -> &'a Named<LineSpec>,
    ) -> Result<Vec<Line>, Problem> {
        let lines = self.each(part, |site, spec| {
            Ok(Line {
                when: site.optional(&spec.when, Scope::Carrier)?,
                say: site.template(&spec.say)?,
            })
        })?;
        Ok(lines.into_values().collect())
    }

    fn put_away(&self) -> Result<Vec<PutAway>, Problem> {
        let Some((source, specs)) = last(self.files, |spec| &spec.put_away) else {
            return Ok(Vec::new());
        };
        let site = self.site(source, "put_away");
        specs
            .iter()
            .map(|spec| {
                Ok(PutAway {
                    when: site.optional(&spec.when, Scope::Item)?,
                    into: site.formula(&spec.into, Scope::Item)?,
                })
            })
            .collect()
    }

    /// Without `columns`, each measure that a gauge shows is one.
    fn columns(&self, set: &RuleSet, gauged: Vec<usize>) -> Result<Vec<Column>, Problem> {
        let Some((source, specs)) = last(self.files, |spec| &spec.columns) else {
            let title = |measure: usize| {
                set.entries
                    .get_index(measure)
                    .map(|(name, _)| label(&None, name))
                    .unwrap_or_default()
            };
            return Ok(gauged
                .into_iter()
                .map(|measure| Column {
                    title: title(measure),
                    measure,
                    packed: measure,
                    when: None,
                })
                .collect());
        };
        let site = self.site(source, "columns");
        let column = |spec: &ColumnSpec| {
            let (measure, packed) = (
                site.measure_named(&spec.measure)?,
                site.measure_named(spec.packed.as_ref().unwrap_or(&spec.measure))?,
            );
            Ok(Column {
                title: spec.title.clone(),
                measure,
                packed,
                when: site.optional(&spec.when, Scope::Carrier)?,
            })
        };
        specs.iter().map(column).collect()
    }

    fn define(&self, set: &mut RuleSet) -> Result<(), Problem> {
        if let Some((source, names)) = last(self.files, |spec| &spec.bands) {
            set.bands.push(Bands {
                condition: None,
                names: names.clone(),
                is_house: source.is_house(),
                tracks: Vec::new(),
            });
        }
        for (source, spec) in self.files {
            for (name, stat) in &spec.stats {
                set.entries[name].base = stat
                    .default
                    .as_ref()
                    .map(|default| self.site(source, name).value(default))
                    .transpose()?;
            }
            for (name, definition) in
                self.definitions(source, &spec.values, &spec.measures, &spec.tracks)?
            {
                set.entries[&name].base = Some(definition);
            }
            for layer in &spec.layers {
                let condition = set.conditions.len();
                set.conditions.push(
                    self.site(source, "layers")
                        .formula(&layer.when, Scope::Carrier)?,
                );
                if let Some(names) = layer.bands.clone() {
                    let tracks = layer
                        .tracks
                        .keys()
                        .filter_map(|track| set.entries.get_index_of(track))
                        .collect();
                    set.bands.push(Bands {
                        condition: Some(condition),
                        names,
                        is_house: source.is_house(),
                        tracks,
                    });
                }
                for (name, definition) in
                    self.definitions(source, &layer.values, &layer.measures, &layer.tracks)?
                {
                    set.entries[&name].layered.push((condition, definition));
                }
            }
        }
        Ok(())
    }

    /// Unless a file says otherwise, the worst track decides the band.
    fn default_band(&self, set: &mut RuleSet, source: &Arc<Source>) -> Result<(), Problem> {
        if set.entries[names::BAND].base.is_none() {
            let tracks = set
                .tracks
                .iter()
                .filter_map(|&track| set.entries.get_index(track))
                .map(|(name, _)| name);
            let is = Written::Text(format!(
                "max(0, 0{})",
                join(tracks.map(|track| format!(", either({track}, 0)")), "")
            ));
            let worst = ValueSpec {
                is,
                say: Some(String::new()),
                ours: false,
            };
            set.entries[names::BAND].base = Some(self.site(source, names::BAND).value(&worst)?);
        }
        Ok(())
    }

    fn definitions<'s>(
        &self,
        source: &Arc<Source>,
        values: &'s Named<ValueSpec>,
        measures: &'s Named<MeasureSpec>,
        tracks: &'s Named<TrackSpec>,
    ) -> Result<Named<Definition>, Problem> {
        let values = values
            .iter()
            .map(|(name, spec)| (name, self.site(source, name).value(spec)));
        let measures = measures
            .iter()
            .map(|(name, spec)| (name, self.site(source, name).measure(spec)));
        let tracks = tracks
            .iter()
            .map(|(name, spec)| (name, self.site(source, name).track(spec)));
        let mut all = Named::new();
        for (name, definition) in values.chain(measures).chain(tracks) {
            if all.insert(name.clone(), definition?).is_some() {
                return Err(source.problem(
                    name,
                    name,
                    0,
                    format!(
                        "`{name}` is more than one of a value, a measure and a track. Rename one."
                    ),
                ));
            }
        }
        Ok(all)
    }

    fn kinds(&self, set: &mut RuleSet) -> Result<(), Problem> {
        for (source, name, spec) in self.files.iter().flat_map(|(source, file)| {
            file.kinds
                .iter()
                .map(move |(name, spec)| (source, name, spec))
        }) {
            let model = match &spec.like {
                Some(like) => Some(set.kind(like).ok_or_else(|| {
                    source.problem(
                        name,
                        like,
                        0,
                        format!(
                            "unknown kind `{like}`. {}",
                            suggest(like, set.kinds.keys().map(String::as_str))
                        ),
                    )
                })?),
                None => set.kinds.get(name),
            };
            let role = spec
                .role
                .or(model.map(|model| model.role))
                .unwrap_or_default();
            let mut values = model.map(|model| model.values.clone()).unwrap_or_default();
            for (value, spec) in &spec.values {
                values.extend(
                    set.entries
                        .get_index_of(value)
                        .zip(Some(self.site(source, name).value(spec)?)),
                );
            }
            let aliases = set
                .kinds
                .get(name)
                .into_iter()
                .flat_map(|kind| &kind.aliases)
                .chain(&spec.aliases)
                .cloned()
                .collect();
            set.kinds.insert(
                name.clone(),
                Kind {
                    name: name.clone(),
                    role,
                    aliases,
                    values,
                },
            );
        }
        set.kinds.sort_by_cached_key(|_, kind| kind.role as u8);
        Ok(())
    }
}
