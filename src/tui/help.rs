//! The keys of every view together: for the help, the docs, and checking `config.ron`.

use std::path::Path;

use super::keys::CommonKey;
use super::keys::{Action, Key, KeyContext, KeyGroup, Motion};
use super::overlays::help::HelpRow;
use super::overlays::prompt::Prompt;
use super::overlays::{form, page, prompt};
use super::questions::command_line::{CommandLine, SHELL_ONLY};
use super::screen_id::ScreenId;
use super::screens;
use super::view::{Intent, Scene};
use crate::service::usage;
use crate::text::join;

pub fn key_contexts() -> Vec<KeyContext> {
    let mut contexts = screens::key_contexts();
    contexts.extend([
        prompt::key_context(),
        form::key_context(),
        page::key_context(),
    ]);
    contexts
}

/// Each group once.
pub fn key_groups() -> Vec<KeyGroup> {
    let mut groups: Vec<KeyGroup> = Vec::new();
    for group in key_contexts()
        .into_iter()
        .flat_map(|context| context.groups)
    {
        if groups.iter().all(|known| known.title != group.title) {
            groups.push(group);
        }
    }
    groups
}

/// What no key can be rebound to or from.
pub const FIXED_KEYS: [(Key, &str); 2] = [
    (Key::INTERRUPT, "Quit"),
    (
        Key::SUSPEND,
        "Back to the shell, until `fg`. Not on Windows",
    ),
];

/// The help's rows for keys: those of the screen on show, and then the others.
pub(super) fn topics(scene: &Scene<'_>, config_file: Option<&Path>) -> Vec<HelpRow> {
    let Scene {
        keymap, showing, ..
    } = *scene;
    let of_screens = screens::own_keys();
    let everywhere = [CommonKey::TITLE, ScreenId::TITLE, Motion::TITLE];
    let mut groups = key_groups();
    let screen_of = |group: &KeyGroup| {
        let mut all = of_screens.iter();
        all.find(|(_, own)| own.title == group.title)
            .map(|(screen, _)| *screen)
    };
    groups.sort_by_cached_key(|group| {
        (
            screen_of(group) != Some(showing),
            !everywhere.contains(&group.title),
        )
    });

    let mut topics = Vec::new();
    for group in &groups {
        let screen = screen_of(group);
        let can_be_pressed = screen.is_some() || everywhere.contains(&group.title);
        for binding in &group.bindings {
            if let Some(&key) = keymap.keys_of(binding).first() {
                topics.push(HelpRow {
                    heading: group.title.to_string(),
                    label: keymap.spelt(binding).join(" "),
                    about: binding.help.to_string(),
                    also_called: format!(
                        "{} {} {}",
                        binding.name,
                        other_words(binding.name),
                        games_words(binding.name, screen, scene)
                    ),
                    intent: can_be_pressed.then_some(Intent::Press(key, screen)),
                });
            }
        }
    }
    let remark = |label: &str, about: String| HelpRow {
        heading: "Anywhere".to_string(),
        label: label.to_string(),
        about,
        also_called: String::new(),
        intent: None,
    };
    for (key, help) in FIXED_KEYS {
        topics.push(remark(&key.to_string(), help.to_string()));
    }
    topics.push(remark(
        "Mouse",
        "Click selects, and the wheel scrolls".to_string(),
    ));
    topics.push(remark(
        "Paste",
        "A pasted list is added, and a sheet imported".to_string(),
    ));
    if let Some(path) = config_file {
        let about = format!("Keys and colours can be changed in {}", path.display());
        topics.push(remark("Config", about));
    }
    topics
}

pub(super) fn commands() -> Vec<HelpRow> {
    let mut topics = Vec::new();
    for (job, commands) in usage::commands_by_job() {
        for command in commands {
            let name = command.get_name();
            if !SHELL_ONLY.contains(&name) {
                topics.push(HelpRow {
                    heading: format!("Commands: {}", job.to_lowercase()),
                    label: format!(":{name}"),
                    about: usage::about(command),
                    also_called: String::new(),
                    intent: Some(Prompt::ask_with(CommandLine, format!("{name} "))),
                });
            }
        }
    }
    topics
}

/// Words that people try for an action, and that its line of help does not have.
fn other_words(action: &str) -> &'static str {
    match action {
        "hp" => "death dying dead hurt wound health heal",
        "roll" => "death dying check die dice d20 hit",
        "rest" => "sleep camp night short long recover",
        "attune" => "attunement magic",
        "money" => "gold coins purse spend share split loot experience",
        "use" => "drink eat consume potion cast spell slot",
        "move" => "give hand trade transfer stow",
        "new" => "create monster npc animal mount hireling",
        "level" => "up experience xp",
        "fight" => "combat battle encounter",
        "why" => "encumbrance explain slow",
        "equip" => "wear don doff",
        "remove" => "delete destroy",
        "invite" => "phone join link players",
        "gm" => "dm secret hidden",
        "rules" => "edition system variant",
        "character" => "stats abilities skills spells",
        "quit" => "exit",
        _ => "",
    }
}

/// The names of the game's conditions, rolls and counters find the key that deals with them.
fn games_words(action: &str, screen: Option<ScreenId>, scene: &Scene<'_>) -> String {
    let fight = &scene.state.rules.set.fight;
    match (screen, action) {
        (Some(ScreenId::Character), "add") => {
            let conditions = fight.conditions.ids().map(|id| &fight.conditions[id]);
            let names = conditions.flat_map(|one| one.aliases.iter().chain([&one.label]));
            format!("prepare {}", join(names, " "))
        }
        (Some(ScreenId::Character), "roll") => {
            join(fight.rolls.values().map(|roll| &roll.label), " ")
        }
        (Some(ScreenId::Character), "use") => join(fight.counters.keys(), " "),
        _ => String::new(),
    }
}
