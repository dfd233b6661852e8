//! The keys that are the same on every screen. `screens::common` says what each does.

use super::{Action, Binding, Key, bind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommonKey {
    New,
    HitPoints,
    Turn,
    Time,
    Light,
    Ride,
    Buy,
    Money,
    Leave,
    Plans,
    Rules,
    Find,
    Why,
    Note,
    Journal,
    GmView,
    Reveal,
    Log,
    Undo,
    Redo,
    Overrule,
    CommandLine,
    CarrierByNumber,
    GoToCarrier,
    PreviousCarrier,
    NextCarrier,
    Invite,
    Parties,
    Help,
    Quit,
}

/// These actions are newer than a `config.ron` may be that gives their keys another job.
pub(super) const NEWER_ACTIONS: [(&str, Key); 9] = [
    REVEAL, INVITE, ROLL, WIELD, LEVEL, ATTUNE, FIGHT, HALF, PICK,
];
const REVEAL: (&str, Key) = ("reveal", Key::char('V'));
const INVITE: (&str, Key) = ("invite", Key::char('I'));

pub const ROLL: (&str, Key) = ("roll", Key::char('d'));
pub const WIELD: (&str, Key) = ("wield", Key::char('w'));
pub const LEVEL: (&str, Key) = ("level", Key::char('A'));
pub const ATTUNE: (&str, Key) = ("attune", Key::char('A'));
pub const FIGHT: (&str, Key) = ("fight", Key::char('F'));
pub const HALF: (&str, Key) = ("half", Key::char('s'));
pub const PICK: (&str, Key) = ("pick", Key::char('f'));

const DIGITS: [Key; 9] = [
    Key::char('1'),
    Key::char('2'),
    Key::char('3'),
    Key::char('4'),
    Key::char('5'),
    Key::char('6'),
    Key::char('7'),
    Key::char('8'),
    Key::char('9'),
];

impl Action for CommonKey {
    const TITLE: &str = "On every screen";
    #[rustfmt::skip]
    const BINDINGS: &[Binding<Self>] = &[
        bind(Self::New, "new", &[Key::char('n')], "A new character, beast, vehicle, place or foe"),
        bind(Self::HitPoints, "hp", &[Key::char('H')], "Hit points: damage, or healing with +; dice too"),
        bind(Self::Turn, "turn", &[Key::char('t')], "Let a dungeon turn pass, or ten minutes in a game that has none"),
        bind(Self::Time, "time", &[Key::char('T')], "Pass any time, travel, or set a timer"),
        bind(Self::Light, "light", &[Key::char('L')], "Light or douse"),
        bind(Self::Ride, "ride", &[Key::char('r')], "Ride, hitch, or carry someone down or dead; or undo that"),
        bind(Self::Buy, "buy", &[Key::char('b')], "Buy, or buy from a shop's stock"),
        bind(Self::Money, "money", &[Key::char('$')],
            "Money: pay, sell, bank, unload, divide, award xp, wages, ledger"),
        bind(Self::Leave, "leave", &[Key::char('S')], "Leave what is dropped in a stash"),
        bind(Self::Plans, "plans", &[Key::char('o')],
            "Plans: lighten, stow, balance, haul, fit, caravan, provision"),
        bind(Self::Rules, "rules", &[Key::char('R')], "The game and its optional rules"),
        bind(Self::Find, "find", &[Key::char('/')], "Find in the whole party"),
        bind(Self::Why, "why", &[Key::char('y')], "Why this speed, or this number on the character sheet"),
        bind(Self::Note, "note", &[Key::char('N')], "Read the note in full, and edit it"),
        bind(Self::Journal, "journal", &[Key::char('J')], "Write in the journal, or read it"),
        bind(Self::GmView, "gm", &[Key::control('g')], "The GM's view, in which secrets show"),
        bind(Self::Reveal, REVEAL.0, &[REVEAL.1], "In the GM's view, reveal or hide a foe or a place"),
        bind(Self::Log, "log", &[Key::char('v')], "The log of changes"),
        bind(Self::Undo, "undo", &[Key::char('u')], "Undo"),
        bind(Self::Redo, "redo", &[Key::char('U'), Key::control('r')], "Redo"),
        bind(Self::Overrule, "overrule", &[Key::char('!')],
            "Do it anyway after a refusal, or accept a suggestion"),
        bind(Self::CommandLine, "command", &[Key::char(':')], "Run any command of the shell"),
        bind(Self::CarrierByNumber, "carrier", &DIGITS, "The first of the party, the second and so on"),
        bind(Self::GoToCarrier, "go_to", &[Key::char('0')], "Go to anyone, or any place, by name or number"),
        bind(Self::PreviousCarrier, "previous_carrier", &[Key::char('[')], "The previous character"),
        bind(Self::NextCarrier, "next_carrier", &[Key::char(']')], "The next character"),
        bind(Self::Invite, INVITE.0, &[INVITE.1], "Host the party, and invite players to it"),
        bind(Self::Parties, "parties", &[Key::char('O')], "Switch to another party, or start one"),
        bind(Self::Help, "help", &[Key::char('?'), Key::F1], "Search the keys and commands, and run one"),
        bind(Self::Quit, "quit", &[Key::char('q')], "Quit. Every change is saved already"),
    ];
}
