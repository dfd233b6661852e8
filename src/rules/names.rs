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
pub const HP_CEILING: &str = "hp_ceiling";
pub const AC: &str = "ac";
pub const BODY: &str = "body";
pub const CLASS: &str = "class";
pub const LEVEL: &str = "level";
pub const TEMP_HP: &str = "temp_hp";
pub const IS_DOWN: &str = "is_down";
pub const IS_DEAD: &str = "is_dead";
pub const HAS_CHARACTER: &str = "has_character";
pub const REST_HEALING: &str = "rest_healing";
pub const SHORT_REST_HEALING: &str = "short_rest_healing";
pub const LONG_REST_HELPS: &str = "long_rest_helps";
pub const SHORT_REST_HELPS: &str = "short_rest_helps";
pub const HOURS_BETWEEN_RESTS: &str = "hours_between_rests";
pub const EXCESS_DAMAGE_STAT: &str = "excess_damage_stat";
pub const EXCESS_DAMAGE_REMARK: &str = "excess_damage_remark";
pub const MAX_HP_FROM_GEAR: &str = "max_hp_from_gear";
pub const FEATURES: &str = "features";
pub const HP_FALL_WITH_MAX: &str = "hp_fall_with_max";
pub const HP_MOVE_WITH_MAX: &str = "hp_move_with_max";
pub const LONG_REST_MINUTES: &str = "long_rest_minutes";
pub const SHORT_REST_MINUTES: &str = "short_rest_minutes";
pub const DAWN_HOUR: &str = "dawn_hour";
pub const MILES_PER_DAY: &str = "miles_per_day";
pub const MOST_MILES: &str = "most_miles";
pub const OPEN_MILES: &str = "open_miles";
pub const MARCH_HOURS: &str = "march_hours";
pub const HEALS_ON_THE_ROAD: &str = "heals_on_the_road";
pub const HEALING_NEEDS_WATER: &str = "healing_needs_water";
pub const FORCED_PACE: &str = "forced_pace";
pub const FORCED_REST_DAYS: &str = "forced_rest_days";
pub const FORCED_REMARK: &str = "forced_remark";
pub const TEAM_SIZE: &str = "team_size";
pub const MAX_TEAM: &str = "max_team";
pub const MOVE: &str = "move";
pub const CARGO_LIMIT: &str = "cargo_limit";
pub const WHEELS: &str = "wheels";
pub const PRICES: &str = "prices";
pub const BUYS: &str = "buys";
pub const PRICE: &str = "price";
pub const PACK_GEAR: &str = "pack_gear";
pub const WAGE: &str = "wage";
pub const OWED: &str = "owed";
pub const UPKEEP: &str = "upkeep";
pub const UPKEEP_OWED: &str = "upkeep_owed";
pub const XP: &str = "xp";
pub const NEXT_XP: &str = "next_xp";
pub const BEST_PLUS_ONLY: &str = "best_plus_only";
pub const PLUS_ONLY_HITS: &str = "plus_only_hits";
/// What conditions and gear add to every attack's roll, and to its damage.
pub const HIT: &str = "hit";
pub const WORDS_FOR_HIT: [&str; 3] = ["attack", "to hit", "attack roll"];
pub const DAMAGE_BONUS: &str = "damage";
/// The least damage that a hit does.
pub const LEAST_DAMAGE: &str = "least_damage";
pub const PREPARES_EACH_CASTING: &str = "prepares_each_casting";
/// Each class's own experience, with `/` between, in a game that keeps it so.
pub const CLASS_XP: &str = "class_xp";

// Rolls.
pub const INITIATIVE: &str = "initiative";
/// The hit points for a new level, and those of a new foe. Neither is on the page.
pub const LEVEL_ROLL: &str = "level";
pub const HIT_POINTS_ROLL: &str = "hit_points";
/// What a roll is `of`, if it is of every attack.
pub const ATTACKS: &str = "attacks";

// Of an item: fields.
pub const TWO_HANDED_DAMAGE: &str = "two_handed_damage";
pub const EXTRA_DAMAGE: &str = "extra_damage";
/// The share of ammunition that is found again after a fight.
pub const RECOVERY: &str = "recovery";
pub const WEIGHT: &str = "weight";
pub const BULK: &str = "bulk";
pub const SLOTS: &str = "slots";
pub const VALUE: &str = "value";
pub const HOLDS_WEIGHT: &str = "holds_weight";
pub const HOLDS_BULK: &str = "holds_bulk";
pub const WEIGHTLESS: &str = "weightless";
pub const BURN_MINUTES: &str = "burn_minutes";
pub const WEIGHT_FILLED: &str = "weight_filled";
pub const HOLDS_WATER: &str = "holds_water";
pub const WATER_WEIGHS: &str = "water_weighs";
pub const WATER_LEFT: &str = "water_left";
pub const ARMOUR_CLASS: &str = "armour_class";
pub const DAMAGE: &str = "damage";
/// A weapon whose damage is one die of fewer sides rolls a die of this many instead.
pub const LEAST_DIE: &str = "least_die";
pub const SIZED_DAMAGE: &str = "sized_damage";
pub const DAMAGE_DICE: &str = "damage_dice";
pub const SHOOTS: &str = "shoots";
pub const TO_HIT: &str = "to_hit";
pub const PLUS: &str = "plus";
pub const EFFECT: &str = "effect";
pub const CHARGES: &str = "charges";
pub const MAX_CHARGES: &str = "max_charges";
pub const RECHARGE: &str = "recharge";
pub const HEALS: &str = "heals";
pub const ATTUNEMENT: &str = "attunement";
pub const BELONGS_TO: &str = "belongs_to";
pub const WAS_EQUIPPED: &str = "was_equipped";
pub const ATTUNED: &str = "attuned";

// Of an item: tags.
pub const CONTAINER: &str = "container";
pub const PACK: &str = "pack";
pub const TACK: &str = "tack";
pub const KEPT_OUT: &str = "kept_out";
pub const MAGIC: &str = "magic";
pub const KEEP: &str = "keep";
pub const LOOT: &str = "loot";
pub const BANKED: &str = "banked";
pub const TREASURE: &str = "treasure";
pub const FOOD: &str = "food";
pub const WATER: &str = "water";
pub const FODDER: &str = "fodder";
pub const WAR_GEAR: &str = "war_gear";
pub const REFILLABLE: &str = "refillable";
pub const AMMUNITION: &str = "ammunition";
pub const FUEL: &str = "fuel";
pub const WEAPON: &str = "weapon";
pub const SHIELD: &str = "shield";
/// Either of these takes both hands. Some games count the first as oversized too.
pub const NEEDING_BOTH_HANDS: [&str; 2] = ["two_handed", "both_hands"];
/// A shield that takes no hand.
pub const STRAPPED: &str = "strapped";
pub const MISSILE: &str = "missile";
pub const VERSATILE: &str = "versatile";
pub const THROWABLE: &str = "throwable";
pub const THROWN_FIRST: &str = "thrown_first";
pub const RETURNING: &str = "returning";
pub const ENCHANTABLE: &str = "enchantable";
pub const WORKS_CARRIED: &str = "works_carried";
pub const LASTING: &str = "lasting";
pub const CONSUMABLE: &str = "consumable";
pub const PRECIOUS: &str = "precious";

// The parts of the character page that have a place of their own.
pub const HEADING: &str = "Heading";
pub const ABILITIES: &str = "Abilities";

/// The figure that is 1 for every class.
pub const CLASS_COUNT: &str = "count";
/// Units of time.
pub const ROUND: &str = "round";
pub const TURN: &str = "turn";
/// A kind.
pub const STASH: &str = "stash";

/// The keys that `set` has under any rules, so that no stat or field can have these names.
pub const CARRIER_KEYS: [&str; 6] = ["name", "kind", "note", "notes", "away", "order"];
pub const ITEM_KEYS: [&str; 7] = ["name", "count", "note", "notes", "like", "tags", "tag"];
