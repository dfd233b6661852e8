//! A rule file as it is written. `docs/house-rules.md` describes every field.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::fight_spec::{ConditionSpec, CounterSpec, EventSpec, ModifierSpec, RollSpec};
use crate::format::Version;
use crate::model::{Figure, Num};
use crate::rules::set::{
    CoinSpec, InputType, Named, OptionSpec, Role, Round, Shown, SpeedStyle, Tenths, WayCost,
};

/// A formula, which may be written as a bare number.
pub type Written = Figure;

/// A whole file. Every part may be left out.
#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Rules", default, deny_unknown_fields)]
pub struct FileSpec {
    pub version: Option<Version>,
    pub name: Option<String>,
    pub about: Option<String>,
    pub notice: Option<String>,
    pub credit: Option<String>,
    /// The game's word for a character's kind.
    pub people: Option<String>,
    /// How much time one key passes, where that is not a turn.
    pub step: Option<String>,
    pub extends: Option<String>,
    pub catalogue: Option<String>,
    /// The built-in file that has the character page.
    pub characters: Option<String>,
    /// The built-in file that has travel, vehicles and wages.
    pub road: Option<String>,
    pub without: WithoutSpec,
    pub options: Named<OptionSpec>,
    pub stats: Named<InputSpec>,
    pub kinds: Named<KindSpec>,
    pub fields: Named<InputSpec>,
    pub tags: Named<TagSpec>,
    pub tables: Named<TableSpec>,
    pub weight_units: Named<Num>,
    pub currency: Option<String>,
    pub coins: Option<Named<CoinSpec>>,
    pub time: Named<u32>,
    pub places: Named<PlaceSpec>,
    pub speed_style: Option<SpeedStyle>,
    pub put_away: Option<Vec<PutAwaySpec>>,
    pub unweighed: Option<Written>,
    pub columns: Option<Vec<ColumnSpec>>,
    pub limits: Named<LimitSpec>,
    pub holds: Named<HoldSpec>,
    pub rates: Named<LineSpec>,
    pub effects: Named<LineSpec>,
    pub remarks: Named<LineSpec>,
    pub details: Named<LineSpec>,
    pub values: Named<ValueSpec>,
    pub measures: Named<MeasureSpec>,
    /// By measure, counting rules that go before its own.
    pub exceptions: Named<Vec<CountSpec>>,
    pub tracks: Named<TrackSpec>,
    pub bands: Option<Vec<String>>,
    pub layers: Vec<LayerSpec>,
    pub classes: Named<ClassSpec>,
    pub figures: Named<FigureSpec>,
    pub attack_against: Option<String>,
    pub to_hit: Named<TermSpec>,
    pub to_damage: Named<TermSpec>,
    pub materials: Named<String>,
    pub attack_notes: Named<LineSpec>,
    pub conditions: Named<ConditionSpec>,
    pub modifiers: Named<ModifierSpec>,
    pub counters: Named<CounterSpec>,
    pub rolls: Named<RollSpec>,
    pub events: Named<EventSpec>,
    pub xp_bonus: Option<Written>,
    pub needs: Named<NeedSpec>,
    pub terrains: Named<TerrainSpec>,
    pub wages: Named<String>,
}

/// What a file does not inherit.
#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Without", default, deny_unknown_fields)]
pub struct WithoutSpec {
    pub kinds: Vec<String>,
    pub options: Vec<String>,
    pub tracks: Vec<String>,
    pub limits: Vec<String>,
    pub stats: Vec<String>,
    pub fields: Vec<String>,
    /// Fields for which the built-in catalogue's figures are not wanted.
    pub catalogue: Vec<String>,
}

/// What the carriers of a layer do not have.
#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Without", default, deny_unknown_fields)]
pub struct LayerWithoutSpec {
    pub tracks: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Need", deny_unknown_fields)]
pub struct NeedSpec {
    pub item: String,
    pub daily: Written,
    #[serde(rename = "as")]
    pub taken_as: Option<Written>,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Terrain", deny_unknown_fields)]
pub struct TerrainSpec {
    pub cost: Num,
    pub ease: Option<Written>,
    pub most_miles: Option<Num>,
    pub over: Option<WayCost>,
    #[serde(default)]
    pub replaces: Named<Num>,
    #[serde(default)]
    pub scales: Named<Num>,
    pub when: Option<Written>,
    pub wheels: Option<bool>,
    #[serde(default)]
    pub needs: Named<Num>,
    #[serde(default)]
    pub aliases: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Class", default, deny_unknown_fields)]
pub struct ClassSpec {
    pub like: Option<String>,
    pub aliases: Vec<String>,
    pub tables: Vec<String>,
    pub values: Named<Num>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Figure", default, deny_unknown_fields)]
pub struct FigureSpec {
    pub label: Option<String>,
    pub under: String,
    pub when: Option<Written>,
    pub say: Option<SaySpec>,
    pub unknown: Option<SaySpec>,
    pub signed: bool,
    pub descending: bool,
    pub marked: Option<Written>,
    pub each_class: bool,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Term", deny_unknown_fields)]
pub struct TermSpec {
    pub when: Option<Written>,
    pub is: Written,
    pub say: SaySpec,
}

/// Replaces named figures, whole, for the carriers for which `when` holds.
#[derive(Debug, Deserialize)]
#[serde(rename = "Layer", deny_unknown_fields)]
pub struct LayerSpec {
    pub when: Written,
    /// No track, limit or line from before this layer holds for these carriers.
    #[serde(default)]
    pub afresh: bool,
    #[serde(default)]
    pub without: LayerWithoutSpec,
    #[serde(default)]
    pub limits: Named<LimitSpec>,
    #[serde(default)]
    pub rates: Named<LineSpec>,
    #[serde(default)]
    pub remarks: Named<LineSpec>,
    #[serde(default)]
    pub values: Named<ValueSpec>,
    #[serde(default)]
    pub measures: Named<MeasureSpec>,
    #[serde(default)]
    pub tracks: Named<TrackSpec>,
    pub bands: Option<Vec<String>>,
}

/// A carrier's stat or an item's field.
#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Stat", default, deny_unknown_fields)]
pub struct InputSpec {
    pub label: Option<String>,
    pub help: String,
    #[serde(rename = "type")]
    pub sort: InputType,
    pub min: Num,
    pub max: Option<Num>,
    /// Whether the input is a bonus, so `+2` is a value. By default it is if it can be below 0.
    pub signed: Option<bool>,
    pub default: Option<ValueSpec>,
    /// Words that stand for numbers.
    pub units: Named<Num>,
    pub tenths: Tenths,
    pub rest_clears: bool,
    #[serde(rename = "for")]
    pub roles: Option<Vec<Role>>,
    /// Where a field is shown. One that replaces another is shown as that was, by default.
    pub shown: Option<Shown>,
    /// The items for which a form offers the field.
    pub when: Option<Written>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Kind", default, deny_unknown_fields)]
pub struct KindSpec {
    pub like: Option<String>,
    pub role: Option<Role>,
    /// Whether the kind is a vehicle that a team draws.
    pub drawn: Option<bool>,
    /// The roles that can be in its team.
    pub drawn_by: Option<Vec<Role>>,
    /// Whether the kind is a vehicle that moves by itself.
    pub crewed: Option<bool>,
    pub outsider: Option<bool>,
    pub hidden: Option<bool>,
    pub shop: Option<bool>,
    /// The format version that a built-in kind came with.
    pub since: Option<u32>,
    pub aliases: Vec<String>,
    pub values: Named<ValueSpec>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Tag", default, deny_unknown_fields)]
pub struct TagSpec {
    pub when: Option<Written>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Table", default, deny_unknown_fields)]
pub struct TableSpec {
    pub label: Option<String>,
    pub columns: Vec<String>,
    pub rows: Named<Vec<Figure>>,
    pub ours: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Place", deny_unknown_fields)]
pub struct PlaceSpec {
    pub when: Written,
    pub room: Option<Written>,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "PutAway", deny_unknown_fields)]
pub struct PutAwaySpec {
    pub when: Option<Written>,
    pub into: Written,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Column", deny_unknown_fields)]
pub struct ColumnSpec {
    pub title: String,
    pub measure: String,
    pub packed: Option<String>,
    pub when: Option<Written>,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Limit", deny_unknown_fields)]
pub struct LimitSpec {
    pub when: Option<Written>,
    pub value: Written,
    pub max: Written,
    pub unit: Option<String>,
    #[serde(default)]
    pub whole: bool,
    pub say: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Hold", deny_unknown_fields)]
pub struct HoldSpec {
    pub when: Option<Written>,
    pub measure: String,
    pub max: Written,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Line", deny_unknown_fields)]
pub struct LineSpec {
    pub when: Option<Written>,
    pub say: SaySpec,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Measure", deny_unknown_fields)]
pub struct MeasureSpec {
    pub label: Option<String>,
    #[serde(default)]
    pub unit: String,
    #[serde(default)]
    pub tenths: Tenths,
    pub riders: Option<Written>,
    pub ignores: Option<Written>,
    pub rules: Vec<CountSpec>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename = "CountingRule", default, deny_unknown_fields)]
pub struct CountSpec {
    pub when: Option<Written>,
    pub each: Option<Written>,
    pub per: Option<Written>,
    pub free: Option<Written>,
    pub round: Option<Round>,
    pub times: Option<Written>,
    pub pool: bool,
    pub once: bool,
    pub largest: bool,
    pub say: Option<SaySpec>,
}

#[derive(Debug, Deserialize)]
#[serde(rename = "Track", deny_unknown_fields)]
pub struct TrackSpec {
    pub label: Option<String>,
    #[serde(default)]
    pub unit: String,
    pub value: Written,
    pub limits: Vec<Written>,
    pub out_of: Option<Written>,
    #[serde(default)]
    pub whole: bool,
    #[serde(default)]
    pub boxes: bool,
}

/// A formula alone, or a record that gives it a sentence for `why`.
#[derive(Debug, Deserialize)]
#[serde(rename = "Value", remote = "Self", deny_unknown_fields)]
pub struct ValueSpec {
    pub is: Written,
    pub say: Option<SaySpec>,
    #[serde(default)]
    pub ours: bool,
}

struct ValueVisitor;

impl ValueVisitor {
    fn bare<'de, E: de::Error>(formula: impl IntoDeserializer<'de, E>) -> Result<ValueSpec, E> {
        Ok(ValueSpec {
            is: Figure::deserialize(formula.into_deserializer())?,
            say: None,
            ours: false,
        })
    }
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = ValueSpec;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a formula in double quotes, or (is: ..., say: ...)")
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<ValueSpec, E> {
        Self::bare(flag)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<ValueSpec, E> {
        Self::bare(number)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<ValueSpec, E> {
        Self::bare(number)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<ValueSpec, E> {
        Self::bare(number)
    }

    fn visit_str<E: de::Error>(self, formula: &str) -> Result<ValueSpec, E> {
        Self::bare(formula)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<ValueSpec, A::Error> {
        ValueSpec::deserialize(MapAccessDeserializer::new(map))
    }
}

impl<'de> Deserialize<'de> for ValueSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

/// One sentence, or a list from which `when` chooses.
#[derive(Debug)]
pub struct SaySpec(pub Vec<SentenceSpec>);

#[derive(Debug, Deserialize)]
#[serde(rename = "Sentence", deny_unknown_fields)]
pub struct SentenceSpec {
    pub when: Option<Written>,
    pub say: String,
}

struct SayVisitor;

impl<'de> Visitor<'de> for SayVisitor {
    type Value = SaySpec;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sentence in double quotes, or a list of (when: ..., say: ...)")
    }

    fn visit_str<E: de::Error>(self, sentence: &str) -> Result<SaySpec, E> {
        Ok(SaySpec(vec![SentenceSpec {
            when: None,
            say: sentence.to_string(),
        }]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<SaySpec, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(SaySpec)
    }
}

impl<'de> Deserialize<'de> for SaySpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SayVisitor)
    }
}
