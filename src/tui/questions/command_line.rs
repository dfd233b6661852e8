//! The `:` line: the shell's commands, completed from the same table.

use crate::contents::carrier::{HIDDEN, SECRET};
use crate::contents::item::open_fields;
use crate::parse::{Target, path_of};
use crate::refusal::Cause;
use crate::rules::{Input, built_in_ids};
use crate::service::usage::{about, usage};
use crate::service::{command_table, parse_line, with_arguments};
use crate::state::State;
use crate::text::{Fuzzy, join, nearest, split_line};
use crate::tui::overlays::prompt::{Choice, Offer, Question, Typed};
use crate::tui::view::{Intent, Scene};

const MOST_COMPLETIONS: usize = 40;
pub const SHELL_ONLY: [&str; 3] = ["init", "completions", "man"];
/// These words quit, as they do in vi.
pub const QUIT_WORDS: [&str; 3] = ["q", "quit", "wq"];

pub struct CommandLine;

impl Question for CommandLine {
    fn offer(&self, scene: &Scene<'_>, typed: Typed<'_>) -> Offer {
        let line = typed.text;
        let mut finished = split_line(line);
        let begun = if line.ends_with(' ') {
            None
        } else {
            finished.pop()
        }
        .unwrap_or_default();
        let understood = with_current(line, scene, |_| false);
        let as_typed = Choice::new(
            understood.as_deref().unwrap_or(line.trim()),
            Intent::Line(line.to_string()),
        );

        let choices = match finished
            .first()
            .map(|name| command_table().find_subcommand(name))
        {
            None => {
                let mut choices = commands_like(&begun);
                if choices.is_empty() || begun == "help" || QUIT_WORDS.contains(&begun.as_str()) {
                    choices.insert(0, as_typed);
                }
                choices
            }
            Some(None) => vec![as_typed],
            Some(Some(command)) => {
                let mut choices = vec![as_typed.with_detail(usage(command))];
                choices.extend(completions(
                    scene.state,
                    &with_arguments(command),
                    &finished,
                    &begun,
                ));
                choices
            }
        };
        Offer::new("Command", "as in the shell", choices)
    }
}

/// The line with the carrier on show put in, where its command starts with one and it names none.
/// `is_hidden` says whether a path starts with a carrier that is not in the view.
pub fn with_current(
    line: &str,
    scene: &Scene<'_>,
    is_hidden: impl Fn(&Target) -> bool,
) -> Option<String> {
    let carrier = scene.carrier()?;
    let own = path_of(carrier, carrier.id);
    let mut words = split_line(line);
    let command = with_arguments(command_table().find_subcommand(words.first()?)?);
    let argument = command
        .get_positionals()
        .next()
        .filter(|one| one.is_required_set() || words.len() > 1)?;
    let first = words.get(1).cloned().unwrap_or_default();
    let names = scene
        .state
        .party
        .carriers
        .iter()
        .map(|one| one.name.as_str());
    let is_known = |target: &Target| {
        let found = target.find_owner(&scene.state.party, &scene.state.rules);
        !found.is_err_and(|refusal| refusal.cause == Cause::NotFound) || is_hidden(target)
    };
    let is_a_name = !first.is_empty()
        && (first
            .split(',')
            .any(|name| is_known(&Target::Path(name.to_string())))
            || nearest(&first, names).is_some());
    if is_a_name || first.contains('/') || first.starts_with('-') {
        return None;
    }
    let takes_a_list = command.get_positionals().any(|one| one.get_id() == "list");
    let is_capitalised = first.starts_with(char::is_uppercase);
    match argument.get_id().as_str() {
        // A stranger's name must be refused, and not be taken for a part of what follows.
        id if is_capitalised && (id == "who" || (takes_a_list && words.len() > 2)) => return None,
        "who" => words.insert(1, own),
        "path" if first.is_empty() => return None,
        "path" if takes_a_list || first.contains('=') => words.insert(1, own),
        "path" => words[1] = format!("{own}/{first}"),
        _ => return None,
    }
    let line = join(words.iter().map(|word| quoted(word)), " ");
    parse_line(&line).is_ok().then_some(line)
}

fn commands_like(begun: &str) -> Vec<Choice> {
    let usable = command_table()
        .get_subcommands()
        .filter(|command| !SHELL_ONLY.contains(&command.get_name()));
    let mut found = Fuzzy::new(begun).rank(usable, |command| command.get_name().to_string());
    found.sort_by_cached_key(|command| command.get_name() != begun);
    let mut choices = Vec::new();
    for command in found {
        let name = command.get_name();
        let choice = Choice::new(name, Intent::Line(name.to_string()));
        choices.push(
            choice
                .with_detail(about(command))
                .completing_to(format!("{name} ")),
        );
    }
    choices
}

fn completions(
    state: &State,
    command: &clap::Command,
    finished: &[String],
    begun: &str,
) -> Vec<Choice> {
    let before = join(finished.iter().map(|word| quoted(word)), " ");
    let ranked = Fuzzy::new(begun).rank(candidates(state, command, finished, begun), String::clone);
    let mut choices = Vec::new();
    for candidate in ranked
        .into_iter()
        .filter(|candidate| candidate != begun)
        .take(MOST_COMPLETIONS)
    {
        let completion = format!("{before} {}", quoted(&candidate));
        choices.push(Choice::new(candidate, Intent::Stay).completing_to(completion));
    }
    choices
}

fn quoted(word: &str) -> String {
    if !word.is_empty() && !word.contains([' ', '\'', '"']) {
        word.to_string()
    } else if word.contains('"') {
        format!("'{word}'")
    } else {
        format!("\"{word}\"")
    }
}

/// Returns what the argument being typed could be, going by its name in the command table.
fn candidates(
    state: &State,
    command: &clap::Command,
    finished: &[String],
    begun: &str,
) -> Vec<String> {
    if begun.starts_with('-') {
        let flags = command
            .get_arguments()
            .filter_map(clap::Arg::get_long)
            .chain(["force", "dry-run"]);
        return flags.map(|flag| format!("--{flag}")).collect();
    }
    let set = &state.rules.set;
    let place = finished
        .iter()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .count();
    let repeating = command
        .get_positionals()
        .last()
        .filter(|last| matches!(last.get_action(), clap::ArgAction::Append));
    let Some(argument) = command.get_positionals().nth(place).or(repeating) else {
        return Vec::new();
    };
    let sets_carrier =
        command.get_name() == "set" && finished.get(1).is_none_or(|path| !path.contains('/'));
    match argument.get_id().as_str() {
        "path" | "to" | "who" | "beast" | "stash" | "item" => paths(state, begun),
        "kind" => set.kinds.keys().cloned().collect(),
        "list" => state
            .rules
            .catalogue
            .entries()
            .iter()
            .map(|known| known.name().to_string())
            .collect(),
        "keys" if !sets_carrier => open_fields(&state.rules).map(as_key).collect(),
        "keys" | "stats" => {
            let own = [HIDDEN, SECRET].map(|key| format!("{key}="));
            set.stats().map(as_key).chain(own).collect()
        }
        "words" => {
            let mut words: Vec<String> = built_in_ids().map(str::to_string).collect();
            for (name, option) in &set.options {
                words.extend(
                    option
                        .choices
                        .keys()
                        .map(|choice| format!("{name}={choice}")),
                );
            }
            words
        }
        _ => Vec::new(),
    }
}

fn as_key(input: &Input) -> String {
    format!("{}=", input.name)
}

/// Offers the carriers or, once one has been named, its items.
fn paths(state: &State, begun: &str) -> Vec<String> {
    let carriers = &state.party.carriers;
    if let Some((owner, _)) = begun.split_once('/')
        && let Ok(spot) = Target::Path(owner.to_string()).find(&state.party, &state.rules)
    {
        let carrier = &carriers[spot.carrier];
        let items = carrier.all_items().take(10 * MOST_COMPLETIONS);
        return items.map(|item| path_of(carrier, item.id)).collect();
    }
    let listed = state.listed().into_iter().map(|index| &carriers[index]);
    listed.map(|carrier| path_of(carrier, carrier.id)).collect()
}
