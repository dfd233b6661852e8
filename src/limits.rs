//! What packmule refuses to read or write. `docs/files.md` states the same figures.

pub const FILE_MEBIBYTES: u64 = 4;
pub const FILE_BYTES: u64 = FILE_MEBIBYTES * 1024 * 1024;
pub const CARRIERS: usize = 500;
pub const CARRIERS_AT_ONCE: i64 = 100;
/// The most rows on one carrier, the contents of containers included.
pub const ROWS: usize = 5_000;
/// The most containers inside one another.
pub const NESTING: usize = 12;
/// The most riders on top of one another.
pub const RIDERS_HIGH: usize = 4;
/// The most pieces in one stack.
pub const COUNT: u64 = 1_000_000_000;
/// The greatest size of any figure or stat.
pub const FIGURE: i64 = 1_000_000_000;
/// The most dice in one roll, and the most sides on a die.
pub const DICE: u16 = 1_000;
/// The most counters on one carrier.
pub const COUNTERS: usize = 100;
/// The most conditions, and the most prepared spells, on one carrier.
pub const CONDITIONS: usize = 100;
pub const SPELLS: usize = 300;
pub const TIMERS: usize = 200;
pub const NAME_CHARS: usize = 200;
/// The most lines or rows of a file to import.
pub const IMPORTED_LINES: usize = 4 * ROWS;
pub const COLUMNS: usize = 200;
/// What a workbook may unpack to. Its cells take far more room than a CSV's.
pub const UNPACKED_MEBIBYTES: u64 = 32;
/// The most entries in one typed list.
pub const LIST_ENTRIES: usize = 1_000;
/// The most containers of one sort that can be added at once. Each is placed by itself, and a
/// prompt previews `3000 s` on its way to the name of a coin.
pub const CONTAINERS_AT_ONCE: u64 = 100;
pub const FORMULA_CHARS: usize = 1_000;
/// The most brackets and operators inside one another in a formula.
pub const FORMULA_DEPTH: usize = 32;
/// The most named figures that depend on one another in a chain.
pub const FORMULA_CHAIN: usize = 48;
/// The most steps that one item's figure may take to work out.
pub const FORMULA_STEPS: usize = 5_000;
pub const DAYS_AT_ONCE: u64 = 3_650;
pub const MILES_AT_ONCE: i64 = 100_000;
/// How many changes undo reaches back, at the least.
pub const HISTORY: u64 = 1_000;

/// The largest request that a host reads, in bytes.
pub const REQUEST_BYTES: usize = 1024 * 1024;
/// A request's head, and then its body, must each arrive within this many seconds.
pub const REQUEST_SECONDS: u64 = 10;
/// Commands in one request. A plan for a large hoard has the most.
pub const COMMANDS_AT_ONCE: usize = 5_000;
/// One link can make this many requests at once, and then this many a second.
pub const REQUEST_BURST: u32 = 200;
pub const REQUESTS_A_SECOND: u32 = 100;
/// Connections of one link. Past this, its oldest is closed.
pub const CONNECTIONS_OF_A_LINK: usize = 16;
/// Connections that have shown no link. Past this, the oldest of them is closed.
pub const UNKNOWN_CONNECTIONS: usize = 64;
