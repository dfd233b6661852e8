//! The user's `config.ron`: keys, colours and ASCII drawing. `docs/keys.md` describes it.

use std::env;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use indexmap::IndexMap;
use ratatui::style::Color;
use serde::Deserialize;

use super::help::{self, FIXED_KEYS};
use super::keys::{Binding, Key, KeyContext, Keymap};
use super::paint::Theme;
use crate::format::{self, Version};
use crate::model::Problem;
use crate::store;
use crate::table::DEFAULT_LISTEN;
use crate::text::suggest;

const FILE: &str = "config.ron";
/// Names another file in its place.
const PATH_VARIABLE: &str = "PACKMULE_CONFIG";

/// A file is taken whole or not at all: if it has a `problem`, the rest is the defaults.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub keymap: Keymap,
    pub theme: Theme,
    pub problem: Option<Problem>,
    /// Where the file is, or would be.
    pub path: Option<PathBuf>,
    /// Where the app hosts. Only a configuration that was loaded for a user has an address.
    pub listen: Option<SocketAddr>,
}

/// What the terminal is said to be capable of.
#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub lacks_colour: bool,
    pub lacks_symbols: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Config", default, deny_unknown_fields)]
struct ConfigFile {
    #[serde(rename = "version")]
    _version: Version,
    keys: IndexMap<String, Vec<String>>,
    #[serde(alias = "colors")]
    colours: IndexMap<String, String>,
    ascii: Option<bool>,
    listen: Option<SocketAddr>,
}

impl Abilities {
    fn from_environment() -> Self {
        Self {
            lacks_colour: env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()),
            // The Linux console's font has no rounded corners or triangles.
            lacks_symbols: env::var_os("TERM").is_some_and(|terminal| terminal == "linux"),
        }
    }
}

impl Config {
    fn path() -> Option<PathBuf> {
        match env::var_os(PATH_VARIABLE) {
            Some(path) if !path.is_empty() => Some(path.into()),
            _ => Some(
                directories::ProjectDirs::from("", "", "packmule")?
                    .config_dir()
                    .join(FILE),
            ),
        }
    }

    pub fn load() -> Self {
        let abilities = Abilities::from_environment();
        let path = Self::path();
        let text = match path.as_deref().map(store::read_limited) {
            None => Ok(String::new()),
            Some(Err(error)) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            Some(Err(error)) => Err(Problem::new(FILE, format!("this cannot be read: {error}."))),
            Some(Ok(bytes)) => format::decode(FILE, &bytes),
        };
        let config = match text {
            Ok(text) => Self::from_text(&text, abilities),
            Err(problem) => Self::despite(problem, abilities),
        };
        Self {
            path,
            listen: config.listen.or(Some(DEFAULT_LISTEN)),
            ..config
        }
    }

    pub fn from_text(text: &str, abilities: Abilities) -> Self {
        let says_nothing = text
            .lines()
            .map(str::trim)
            .all(|line| line.is_empty() || line.starts_with("//"));
        if says_nothing {
            return Self::defaults(abilities);
        }
        Self::read(text, abilities).unwrap_or_else(|problem| Self::despite(problem, abilities))
    }

    fn defaults(abilities: Abilities) -> Self {
        let mut theme = if abilities.lacks_colour {
            Theme::colourless()
        } else {
            Theme::default()
        };
        theme.is_ascii = abilities.lacks_symbols;
        Self {
            theme,
            ..Self::default()
        }
    }

    fn despite(mut problem: Problem, abilities: Abilities) -> Self {
        problem.message += " Until then, the defaults stand.";
        Self {
            problem: Some(problem),
            ..Self::defaults(abilities)
        }
    }

    fn read(text: &str, abilities: Abilities) -> Result<Self, Problem> {
        let file: ConfigFile = format::parse(FILE, text)?;
        format::refuse_repeated_keys(FILE, text)?;
        let mut config = Self::defaults(abilities);
        config.keymap = keymap_of(&file.keys, text)?;
        let coloured = recoloured(config.theme, &file.colours, text)?;
        if !abilities.lacks_colour {
            config.theme = coloured;
        }
        config.listen = file.listen;
        if let Some(is_ascii) = file.ascii {
            config.theme.is_ascii = is_ascii;
        }
        Ok(config)
    }
}

/// A problem at the entry called `name`.
fn mistake(text: &str, name: &str, message: String) -> Problem {
    let problem = Problem::new(FILE, message);
    let quoted = format!("\"{name}\"");
    for (offset, _) in text.match_indices(&quoted) {
        let line_so_far = text[..offset].rsplit('\n').next().unwrap_or_default();
        let is_entry = text[offset + quoted.len()..].trim_start().starts_with(':');
        if is_entry && !line_so_far.contains("//") {
            return problem.at(text, offset);
        }
    }
    problem
}

fn recoloured(
    mut theme: Theme,
    colours: &IndexMap<String, String>,
    text: &str,
) -> Result<Theme, Problem> {
    let names = theme.styles_mut().map(|(name, _)| name);
    for (name, colour) in colours {
        let mut styles = theme.styles_mut().into_iter();
        let Some((_, style)) = styles.find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            return Err(mistake(
                text,
                name,
                format!("nothing is coloured as `{name}`. {}", suggest(name, names)),
            ));
        };
        let Ok(colour) = colour.parse::<Color>() else {
            let message = format!(
                "`{colour}` is not a colour. Write a name such as `light blue`, \
                 0 to 255, or `#rrggbb`."
            );
            return Err(mistake(text, name, message));
        };
        *style = style.fg(colour).not_dim();
    }
    Ok(theme)
}

fn keymap_of(chosen: &IndexMap<String, Vec<String>>, text: &str) -> Result<Keymap, Problem> {
    let mut keymap = Keymap::default();
    if chosen.is_empty() {
        return Ok(keymap);
    }
    let groups = help::key_groups();
    let names: Vec<&str> = groups
        .iter()
        .flat_map(|group| &group.bindings)
        .map(|binding| binding.name)
        .collect();
    for (name, spellings) in chosen {
        let Some(known) = names.iter().find(|known| known.eq_ignore_ascii_case(name)) else {
            return Err(mistake(
                text,
                name,
                format!("there is no action `{name}`. {}", suggest(name, names)),
            ));
        };
        let keys: Result<Vec<Key>, String> =
            spellings.iter().map(|spelling| spelling.parse()).collect();
        keymap.rebind(known, keys.map_err(|message| mistake(text, name, message))?);
    }
    // The later of two entries is the one to point at.
    let contexts = help::key_contexts();
    for name in chosen.keys().rev() {
        if let Some(message) = contexts
            .iter()
            .find_map(|context| clash(&keymap, context, name))
        {
            return Err(mistake(text, name, message));
        }
    }
    Ok(keymap)
}

/// What is wrong with the keys of the action called `name`, in one view.
fn clash(keymap: &Keymap, context: &KeyContext, name: &str) -> Option<String> {
    let bindings: Vec<&Binding<()>> = context
        .groups
        .iter()
        .flat_map(|group| &group.bindings)
        .collect();
    let own = bindings
        .iter()
        .find(|binding| binding.name.eq_ignore_ascii_case(name))?;
    for key in keymap.keys_of(own) {
        if FIXED_KEYS.iter().any(|(fixed, _)| fixed == key) {
            return Some(format!(
                "`{key}` is the terminal's own, and cannot be rebound. Choose another key."
            ));
        }
        if context.takes_text && key.typed().is_some() {
            return Some(format!(
                "`{key}` could then not be typed. Choose a key that is not a character."
            ));
        }
        let mut others = bindings.iter().filter(|other| other.name != own.name);
        if let Some(other) = others.find(|other| keymap.keys_of(other).contains(key)) {
            return Some(format!(
                "`{key}` would clash: it is both `{name}` and `{0}`. Give `{0}` another key, \
                 or none with `[]`.",
                other.name
            ));
        }
    }
    None
}
