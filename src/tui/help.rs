//! The keys of every view together: for the help, the docs, and checking `config.ron`.

use std::path::Path;

use super::keys::{Key, KeyContext, KeyGroup, Keymap};
use super::overlays::{form, page, prompt};
use super::screens;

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

pub fn lines(keymap: &Keymap, config_file: Option<&Path>) -> Vec<String> {
    let mut lines = Vec::new();
    for group in key_groups() {
        lines.push(group.title.to_string());
        for binding in &group.bindings {
            let keys = keymap.spelt(binding);
            if !keys.is_empty() {
                lines.push(line(keys.join(" "), binding.help));
            }
        }
        lines.push(String::new());
    }
    lines.push("Anywhere".to_string());
    lines.extend(FIXED_KEYS.map(|(key, help)| line(key.to_string(), help)));
    lines.push(String::new());
    lines.push(
        "Click selects, and the wheel scrolls. A pasted list goes to the add prompt.".to_string(),
    );
    if let Some(path) = config_file {
        lines.push(format!(
            "Keys and colours can be changed in {}",
            path.display()
        ));
    }
    lines
}

fn line(keys: String, help: &str) -> String {
    format!("  {keys:<12}  {help}")
}
