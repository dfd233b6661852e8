//! The one key table. Dispatch, the footer, the help page and the docs all read it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Top,
    Bottom,
    PageUp,
    PageDown,
    Accept,
    Back,
    Complete,
    OtherPane,
    CarrierByNumber,
    PreviousCarrier,
    NextCarrier,
    PartyScreen,
    Add,
    Move,
    Mark,
    OneMore,
    OneFewer,
    Use,
    Equip,
    Drop,
    Packs,
    Leave,
    Edit,
    EditOwner,
    New,
    Remove,
    Remember,
    Buy,
    Money,
    HitPoints,
    Light,
    Turn,
    Time,
    Ride,
    Plans,
    Rules,
    Undo,
    Redo,
    Overrule,
    Find,
    CommandLine,
    Why,
    Log,
    Help,
    Quit,
    Suspend,
}

/// Where a key works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// On a sheet and on the party screen.
    Main,
    Sheet,
    Party,
    Prompt,
    Form,
    Page,
}

pub struct Binding {
    /// Separated by spaces. The footer shows the first.
    pub keys: &'static str,
    pub scope: Scope,
    pub action: Action,
    /// Its word in the footer, if it has a place there. The table's order is the footer's.
    pub hint: &'static str,
    pub help: &'static str,
}

const fn key(
    keys: &'static str,
    scope: Scope,
    action: Action,
    hint: &'static str,
    help: &'static str,
) -> Binding {
    Binding {
        keys,
        scope,
        action,
        hint,
        help,
    }
}

/// It works on every screen, so it is taken before any of them sees it.
pub const SUSPEND: &str = "Ctrl-z";

use Action as A;
use Scope::{Form, Main, Page, Party, Prompt, Sheet};

#[rustfmt::skip]
pub const GROUPS: [(&str, &[Binding]); 8] = [
    ("Gear", &[
        key("!", Main, A::Overrule, "overrule", "Overrule the refusal just shown"),
        key("a", Main, A::Add, "add", "Add gear: counts and names, with commas between"),
        key("m", Sheet, A::Move, "move", "Move to a carrier or container; type a number for part of a stack"),
        key("x", Sheet, A::Use, "use", "Use one"),
        key("d", Sheet, A::Drop, "drop", "Drop, or pick up"),
        key("w", Sheet, A::Equip, "equip", "Equip, or unequip"),
        key("D", Main, A::Packs, "packs", "Drop or pick up all packs: this carrier's, or on the party screen everyone's"),
        key("Space", Sheet, A::Mark, "", "Mark several to move, drop, equip or remove"),
        key("+ =", Sheet, A::OneMore, "", "One more"),
        key("-", Sheet, A::OneFewer, "", "One fewer"),
        key("e", Main, A::Edit, "edit", "Edit the item, or on the party screen the carrier"),
        key("E", Main, A::EditOwner, "", "Edit the carrier, or on the party screen the party"),
        key("Delete", Main, A::Remove, "", "Remove the item, or on the party screen the carrier"),
    ]),
    ("The party", &[
        key("P", Main, A::PartyScreen, "party", "The party screen, and back"),
        key("n", Main, A::New, "new", "A new character, beast or stash"),
        key("H", Main, A::HitPoints, "hp", "Damage, or healing with +"),
        key("t", Main, A::Turn, "turn", "Pass a turn"),
        key("T", Main, A::Time, "", "Pass any time"),
        key("L", Main, A::Light, "light", "Light or douse"),
        key("r", Main, A::Ride, "ride", "Ride, or dismount"),
        key("b", Main, A::Buy, "", "Buy"),
        key("$", Main, A::Money, "money", "Pay, sell, share, ledger"),
        key("S", Main, A::Leave, "", "Leave what is dropped in a stash"),
        key("o", Main, A::Plans, "plans", "Plans: lighten, stow, balance, haul, fit, caravan"),
        key("R", Main, A::Rules, "", "The rule set and its options"),
    ]),
    ("Asking", &[
        key("/", Main, A::Find, "find", "Find in the whole party"),
        key("y", Main, A::Why, "why", "Why this speed"),
        key("v", Main, A::Log, "", "The log of changes"),
        key("u", Main, A::Undo, "undo", "Undo"),
        key("U Ctrl-r", Main, A::Redo, "", "Redo"),
        key(":", Main, A::CommandLine, "", "Run any command"),
        key("? F1", Main, A::Help, "help", "This help"),
        key("q", Main, A::Quit, "", "Quit, as Ctrl-c does anywhere. Every change is saved already"),
    ]),
    ("Getting around", &[
        key("Up k", Main, A::Up, "", "Up"),
        key("Down j", Main, A::Down, "", "Down"),
        key("Left h", Sheet, A::Left, "", "Fold a container, or go out of it"),
        key("Right l", Sheet, A::Right, "", "Unfold a container, or go into it"),
        key("g Home", Main, A::Top, "", "To the top"),
        key("G End", Main, A::Bottom, "", "To the bottom"),
        key("PgUp", Main, A::PageUp, "", "A page up"),
        key("PgDn", Main, A::PageDown, "", "A page down"),
        key("Tab BackTab", Sheet, A::OtherPane, "", "The other pane"),
        key("1-9", Main, A::CarrierByNumber, "", "A carrier by its number"),
        key("[", Main, A::PreviousCarrier, "", "The previous carrier"),
        key("]", Main, A::NextCarrier, "", "The next carrier"),
        key("Esc", Main, A::Back, "", "Clear the marks, or leave the party screen"),
        key(SUSPEND, Main, A::Suspend, "", "Back to the shell from anywhere, until `fg`. Not on Windows"),
    ]),
    ("Enter", &[
        key("Enter", Sheet, A::Accept, "", "On a sheet: open a container, or edit an item"),
        key("Enter", Party, A::Accept, "open", "On the party screen: open the sheet"),
    ]),
    ("In a prompt", &[
        key("Enter", Prompt, A::Accept, "take", "Take the highlighted row"),
        key("Tab", Prompt, A::Complete, "complete", "Complete to it, and keep typing"),
        key("Down Ctrl-n", Prompt, A::Down, "next", "The next row"),
        key("Up Ctrl-p BackTab", Prompt, A::Up, "", "The previous row"),
        key("Esc", Prompt, A::Back, "cancel", "Cancel"),
    ]),
    ("In a form", &[
        key("Enter", Form, A::Accept, "save", "Save"),
        key("Tab Down", Form, A::Down, "next field", "The next field"),
        key("BackTab Up", Form, A::Up, "", "The previous field"),
        key("Right", Form, A::Right, "next choice", "The next choice"),
        key("Left", Form, A::Left, "", "The previous choice"),
        key("Ctrl-s", Form, A::Remember, "to catalogue", "Save, and keep the item's figures in the party's catalogue"),
        key("Esc", Form, A::Back, "cancel", "Cancel"),
    ]),
    ("On a page", &[
        key("Enter", Page, A::Accept, "do it", "Carry out what the page proposes, or close it"),
        key("Down j", Page, A::Down, "scroll", "Down"),
        key("Up k", Page, A::Up, "", "Up"),
        key("PgDn Space", Page, A::PageDown, "", "A page down"),
        key("PgUp", Page, A::PageUp, "", "A page up"),
        key("g Home", Page, A::Top, "", "To the top"),
        key("G End", Page, A::Bottom, "", "To the bottom"),
        key("Esc q ? y v", Page, A::Back, "close", "Close"),
    ]),
];

/// A key as the table spells it.
pub fn name(key: KeyEvent) -> String {
    let plain = match key.code {
        KeyCode::Char(' ') => "Space".to_string(),
        KeyCode::Char(c) => c.to_string(),
        KeyCode::PageUp => "PgUp".to_string(),
        KeyCode::PageDown => "PgDn".to_string(),
        KeyCode::F(number) => format!("F{number}"),
        code => format!("{code:?}"),
    };
    // AltGr arrives as Ctrl and Alt together, and types an ordinary character.
    match key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) {
        KeyModifiers::CONTROL => format!("Ctrl-{plain}"),
        KeyModifiers::ALT => format!("Alt-{plain}"),
        _ => plain,
    }
}

pub fn bindings(scope: Scope) -> impl Iterator<Item = &'static Binding> {
    let applies = move |binding: &&Binding| {
        binding.scope == scope || (binding.scope == Main && matches!(scope, Sheet | Party))
    };
    GROUPS
        .iter()
        .flat_map(|(_, bindings)| bindings.iter())
        .filter(applies)
}

pub fn action(scope: Scope, name: &str) -> Option<Action> {
    let name = if matches!(name.as_bytes(), [b'1'..=b'9']) {
        "1-9"
    } else {
        name
    };
    bindings(scope)
        .find(|binding| binding.keys.split(' ').any(|key| key == name))
        .map(|binding| binding.action)
}

pub fn help() -> Vec<String> {
    let mut lines = Vec::new();
    for (group, bindings) in GROUPS {
        lines.extend([group.to_string()]);
        lines.extend(
            bindings
                .iter()
                .map(|binding| format!("  {:<12}  {}", binding.keys, binding.help)),
        );
        lines.push(String::new());
    }
    lines.push(
        "Click selects, and the wheel scrolls. A pasted list goes to the add prompt. `:help` lists the commands."
            .to_string(),
    );
    lines
}
