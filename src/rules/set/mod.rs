//! A rule set after compiling: the files folded into one, with an id for every name.
//!
//! Nothing here knows about carriers or items. `read` builds these types and `eval` walks them.

mod definition;
mod expr;
mod fight;
mod formula;
mod ids;
mod input;
mod item_effect;
mod mentions;
mod money;
mod pace;
mod page;
mod parse_input;
mod road;
mod role;
mod ruleset;
mod source;
mod table;
mod tenths;
mod units;
mod value;

pub use definition::{
    BandNames, Calculation, CountingRule, Definition, Kind, Layer, Measure, Round, Track, Variable,
};
pub use expr::{BinaryOp, Expr, Fact, Fold, Function, Others, Ref};
pub use fight::{ConditionRule, CounterRule, EventRule, FightRules, Modifier, Occasion, RollRule};
pub use formula::{About, Formula, Passage, Say, Sentence};
pub use ids::{
    ById, ConditionId, CountingRuleId, FastHash, FieldId, HoldId, LayerId, Named, Namespace,
    OptionId, Ordinal, TableId, TableRowId, TagId, VariableId,
};
pub use input::{Input, InputType, Shown};
pub use item_effect::{Boost, clauses};
pub use money::{Coin, CoinSpec, Coinage};
pub use pace::{Pace, PaceLabel, SpeedStyle};
pub use page::{Class, FigureRule, PageRules, Term};
pub use road::{Need, RoadRules, Terrain, Wage, WayCost};
pub use role::{Group, Role};
pub use ruleset::{
    ColumnRule, HoldRule, ItemField, LimitRule, OptionSpec, PlaceRule, PutAwayRule, RuleSet,
    SheetLine,
};
pub use source::{Author, Origin, Source, unwrapped};
pub use table::{LookupTable, RowKey, TableRow};
pub use tenths::Tenths;
pub use value::{Fault, Value};
