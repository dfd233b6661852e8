//! Gives each variable its definitions: from the top of each file, from layers and from kinds.

use std::collections::HashSet;
use std::sync::Arc;

use super::chain::{Chain, RuleFile};
use super::declare::Vocabulary;
use super::scope::version_of;
use super::spec::{KindSpec, LayerSpec, MeasureSpec, SaySpec, TrackSpec, ValueSpec, Written};
use super::without::require_among;
use crate::model::{Num, Problem};
use crate::rules::names;
use crate::rules::set::Named;
use crate::rules::set::{
    BandNames, Definition, FastHash, Kind, LayerId, Role, RuleSet, Source, VariableId,
};
use crate::text::suggest;

/// Fills in the set's `variables`, `layers`, `bands`, `tracks` and `kinds`.
pub fn define(
    set: &mut RuleSet,
    chain: &Chain,
    vocabulary: &Vocabulary,
    band: VariableId,
) -> Result<(), Problem> {
    let mut definer = Definer {
        set,
        vocabulary,
        is_house_old: version_of(chain.top()) <= 2,
    };
    for file in &chain.files {
        definer.top_level(file)?;
        for layer in &file.spec.layers {
            definer.layer(&file.source, layer)?;
        }
    }
    for file in &chain.files {
        definer.exceptions(file)?;
    }
    definer.set.tracks = definer.tracks_so_far();
    definer.default_band(&chain.root().source, band)?;
    for RuleFile { source, spec, .. } in &chain.files {
        for (name, kind) in spec.kinds.iter() {
            definer.kind(source, name, kind)?;
        }
    }
    set.kinds.sort_by_cached_key(|_, kind| kind.role);
    Ok(())
}

struct Definer<'a> {
    set: &'a mut RuleSet,
    vocabulary: &'a Vocabulary,
    /// The party's own file, if there is one, is of format version 2 or earlier.
    is_house_old: bool,
}

/// What the top of a file and a layer both have.
struct DefiningPart<'a> {
    values: &'a Named<ValueSpec>,
    measures: &'a Named<MeasureSpec>,
    tracks: &'a Named<TrackSpec>,
    /// The layer, or `None` for the top of a file.
    layer: Option<LayerId>,
}

impl Definer<'_> {
    fn top_level(&mut self, RuleFile { source, spec, .. }: &RuleFile) -> Result<(), Problem> {
        for name in &spec.without.tracks {
            self.without_track(source, name, None)?;
        }
        for (name, stat) in spec.stats.iter() {
            let default = match &stat.default {
                Some(default) => Some(self.vocabulary.at(source, name).value(default)?),
                None => None,
            };
            if let Some(id) = self.set.variables.id(name) {
                self.set.variables[id].base = default;
            }
        }
        if let Some(names) = &spec.bands {
            self.set.bands.push(BandNames {
                names: names.clone(),
                author: source.author(),
                layer: None,
                tracks: Vec::new(),
            });
        }
        let part = DefiningPart {
            values: &spec.values,
            measures: &spec.measures,
            tracks: &spec.tracks,
            layer: None,
        };
        self.part(source, &part)
    }

    fn layer(&mut self, source: &Arc<Source>, spec: &LayerSpec) -> Result<(), Problem> {
        let layer = self.vocabulary.at(source, "layers").layer(spec)?;
        let layer = Some(self.set.layers.push(layer));
        for name in &spec.without.tracks {
            self.without_track(source, name, layer)?;
        }
        for (name, limit) in spec.limits.iter() {
            let limit = self.vocabulary.at(source, name).limit(limit, layer)?;
            self.set.limits.push(limit);
        }
        for (specs, lines) in [
            (&spec.rates, &mut self.set.rates),
            (&spec.remarks, &mut self.set.remarks),
        ] {
            for (name, line) in specs.iter() {
                lines.push(self.vocabulary.at(source, name).line(line, layer)?);
            }
        }
        if let Some(names) = &spec.bands {
            let tracks = spec.tracks.keys();
            let tracks = tracks.filter_map(|track| self.set.variables.id(track));
            self.set.bands.push(BandNames {
                names: names.clone(),
                author: source.author(),
                layer,
                tracks: tracks.collect(),
            });
        }
        let part = DefiningPart {
            values: &spec.values,
            measures: &spec.measures,
            tracks: &spec.tracks,
            layer,
        };
        self.part(source, &part)
    }

    fn part(&mut self, source: &Arc<Source>, part: &DefiningPart<'_>) -> Result<(), Problem> {
        let mut definitions = Vec::with_capacity(part.values.len());
        for (name, spec) in part.values.iter() {
            definitions.push((name, self.vocabulary.at(source, name).value(spec)?));
        }
        for (name, spec) in part.measures.iter() {
            definitions.push((name, self.vocabulary.at(source, name).measure(spec)?));
        }
        for (name, spec) in part.tracks.iter() {
            definitions.push((name, self.vocabulary.at(source, name).track(spec)?));
        }
        let mut seen = HashSet::with_capacity_and_hasher(definitions.len(), FastHash::default());
        for (name, definition) in definitions {
            if !seen.insert(name) {
                return Err(defined_twice(source, name));
            }
            self.add(name, part.layer, definition);
        }
        Ok(())
    }

    fn add(&mut self, name: &str, layer: Option<LayerId>, definition: Definition) {
        let Some(id) = self.set.variables.id(name) else {
            return;
        };
        let variable = &mut self.set.variables[id];
        match layer {
            Some(layer) => variable.layered.push((layer, definition)),
            None => variable.base = Some(definition),
        }
    }

    /// Fixes a track at 0, for the carriers of a layer or else for everyone.
    fn without_track(
        &mut self,
        source: &Arc<Source>,
        name: &str,
        layer: Option<LayerId>,
    ) -> Result<(), Problem> {
        let tracks = self.tracks_so_far();
        let variables = &self.set.variables;
        require_among(source, name, tracks.iter().map(|&id| variables.name(id)))?;
        if let (Some(id), None) = (variables.id(name), layer) {
            self.set.variables[id].layered.clear();
        }
        let zero = ValueSpec {
            is: Written::Number(Num::ZERO),
            say: Some(SaySpec(Vec::new())),
            ours: false,
        };
        self.add(
            name,
            layer,
            self.vocabulary.at(source, "without").value(&zero)?,
        );
        Ok(())
    }

    /// Exceptions go in front of every definition of their measure, so a later file's come first.
    fn exceptions(&mut self, RuleFile { source, spec, .. }: &RuleFile) -> Result<(), Problem> {
        for (name, specs) in spec.exceptions.iter() {
            let site = self.vocabulary.at(source, name);
            let id = site.measure_named(name)?;
            let mut first = Vec::new();
            for spec in specs {
                if spec.when.is_none() {
                    return Err(source.problem_with(name, "an exception needs a `when`."));
                }
                first.push(site.counting_rule(spec)?);
            }
            for definition in self.set.variables[id].definitions_mut() {
                if let Definition::Measure(measure) = definition {
                    measure.rules = [&first, measure.rules.values()].concat().into();
                }
            }
        }
        Ok(())
    }

    fn tracks_so_far(&self) -> Vec<VariableId> {
        let variables = &self.set.variables;
        let is_a_track = |id: &VariableId| {
            let mut definitions = variables[*id].definitions();
            definitions.any(|definition| definition.as_track().is_some())
        };
        variables.ids().filter(is_a_track).collect()
    }

    /// Unless a file says otherwise, the worst track decides the band.
    fn default_band(&mut self, root: &Arc<Source>, band: VariableId) -> Result<(), Problem> {
        if self.set.variables[band].base.is_some() {
            return Ok(());
        }
        let mut steps = String::new();
        for &track in &self.set.tracks {
            steps += &format!(", either({}, 0)", self.set.variables.name(track));
        }
        let worst = ValueSpec {
            is: Written::Text(format!("max(0, 0{steps})")),
            say: None,
            ours: false,
        };
        let worst = self.vocabulary.at(root, names::BAND).value(&worst)?;
        self.set.variables[band].base = Some(worst);
        Ok(())
    }

    /// A kind starts from the one that it is `like`, or else from an earlier one of its name.
    fn kind(&mut self, source: &Arc<Source>, name: &str, spec: &KindSpec) -> Result<(), Problem> {
        // A party's kind does not take after a built-in one that it cannot have known of.
        let is_its_own = |kind: &&Kind| kind.is_recent && source.is_house() && self.is_house_old;
        let earlier = self.set.kinds.get(name).filter(|kind| !is_its_own(kind));
        let model = match &spec.like {
            Some(like) => Some(self.kind_to_copy(source, name, like)?),
            None => earlier,
        };
        let role = match (spec.drawn, spec.crewed) {
            (Some(true), Some(true)) => {
                let message = "a vehicle is either `drawn` or `crewed`. Remove one.";
                return Err(source.problem_with(name, message));
            }
            (Some(true), _) | (_, Some(true)) => Some(Role::Stash),
            _ => spec.role.or(model.map(|model| model.role)),
        };
        let flag = |own: Option<bool>, inherited: fn(&Kind) -> bool| {
            own.unwrap_or(model.is_some_and(inherited))
        };
        let is_shop = flag(spec.shop, |kind| kind.is_shop) && role == Some(Role::Stash);
        // A kind that names its own way of moving does not keep its model's.
        let is_drawn = flag(spec.drawn, |kind| kind.is_drawn) && spec.crewed != Some(true);
        let is_crewed = flag(spec.crewed, |kind| kind.is_crewed) && spec.drawn != Some(true);
        let drawn_by = spec.drawn_by.as_ref().or(model.map(|kind| &kind.drawn_by));
        let mut kind = Kind {
            is_outsider: is_shop || flag(spec.outsider, |kind| kind.is_outsider),
            starts_hidden: flag(spec.hidden, |kind| kind.starts_hidden),
            is_shop,
            is_recent: spec.since > Some(2) || earlier.is_some_and(|kind| kind.is_recent),
            name: name.to_string(),
            role: role.unwrap_or_default(),
            is_drawn: is_drawn && role == Some(Role::Stash),
            drawn_by: drawn_by.cloned().unwrap_or(vec![Role::Beast]),
            is_crewed: is_crewed && role == Some(Role::Stash),
            aliases: earlier.map(|kind| kind.aliases.clone()).unwrap_or_default(),
            values: model.map(|model| model.values.clone()).unwrap_or_default(),
        };
        kind.aliases.extend_from_slice(&spec.aliases);
        kind.values.reserve(spec.values.len());
        let site = self.vocabulary.at(source, name);
        for (variable, value) in spec.values.iter() {
            if let Some(id) = self.set.variables.id(variable) {
                kind.values.insert(id, site.value(value)?);
            }
        }
        self.set.kinds.insert(name.to_string(), kind);
        Ok(())
    }

    fn kind_to_copy(&self, source: &Source, owner: &str, like: &str) -> Result<&Kind, Problem> {
        self.set.kind(like).ok_or_else(|| {
            let way_out = suggest(like, self.set.kinds.keys().map(String::as_str));
            source.problem(owner, like, 0, format!("unknown kind `{like}`. {way_out}"))
        })
    }
}

fn defined_twice(source: &Source, name: &str) -> Problem {
    let message =
        format!("`{name}` is more than one of a value, a measure and a track. Rename one.");
    source.problem_with(name, message)
}
