//! Names in a rule file that the program itself reads.

// Of a carrier: stats and values.
pub const BAND: &str = "band";
pub const SPEED: &str = "speed";
pub const BASE_MOVE: &str = "base_move";
pub const DAILY_FOOD: &str = "daily_food";
pub const SHARE: &str = "share";
pub const HP: &str = "hp";
pub const MAX_HP: &str = "max_hp";
pub const MIN_HP: &str = "min_hp";
pub const BODY: &str = "body";
pub const TRUE_WEIGHT: &str = "true_weight";

// Of an item: fields.
pub const WEIGHT: &str = "weight";
pub const VALUE: &str = "value";
pub const HOLDS_WEIGHT: &str = "holds_weight";
pub const WEIGHTLESS: &str = "weightless";
pub const BURN_MINUTES: &str = "burn_minutes";

// Of an item: tags.
pub const CONTAINER: &str = "container";
pub const PACK: &str = "pack";
pub const KEPT_OUT: &str = "kept_out";
pub const MAGIC: &str = "magic";
pub const KEEP: &str = "keep";
pub const TREASURE: &str = "treasure";
pub const FOOD: &str = "food";
pub const REFILLABLE: &str = "refillable";
pub const AMMUNITION: &str = "ammunition";
pub const FUEL: &str = "fuel";

/// A unit of time.
pub const TURN: &str = "turn";
/// A kind.
pub const STASH: &str = "stash";

/// The keys that `set` has under any rules, so that no stat or field can have these names.
pub const CARRIER_KEYS: [&str; 6] = ["name", "kind", "note", "notes", "away", "order"];
pub const ITEM_KEYS: [&str; 7] = ["name", "count", "note", "notes", "like", "tags", "tag"];
