//! The jobs that commands are listed under. A command names its own as its `display_order`.

pub const LOOKING: usize = 1001;
pub const GEAR: usize = 1002;
pub const PEOPLE: usize = 1003;
pub const FIGHT: usize = 1004;
pub const TIME: usize = 1005;
pub const ROAD: usize = 1006;
pub const MONEY: usize = 1007;
pub const TREASURE: usize = 1008;
pub const LOADS: usize = 1009;
pub const PARTY: usize = 1010;
pub const TABLE: usize = 1011;
pub const FILES: usize = 1012;

pub const HEADINGS: [(usize, &str); 12] = [
    (LOOKING, "Looking things up"),
    (GEAR, "Gear"),
    (PEOPLE, "Characters"),
    (FIGHT, "In a fight"),
    (TIME, "Light and time"),
    (ROAD, "The road"),
    (MONEY, "Money"),
    (TREASURE, "Treasure"),
    (LOADS, "Planning loads"),
    (PARTY, "The party and its history"),
    (TABLE, "Playing together"),
    (FILES, "Files and the shell"),
];
