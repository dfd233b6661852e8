//! The `:` line: the shell's commands, completed from the same table.

use clap::CommandFactory;

use super::{Choice, Effect, Offer};
use crate::rules::{State, built_in_ids};
use crate::service::{Args, parse_line};
use crate::text::{Fuzzy, join, split_line};
use crate::words::{Target, path_of};

const MOST_COMPLETIONS: usize = 40;
const SHELL_ONLY: [&str; 3] = ["init", "completions", "man"];

pub(super) fn offer(state: &State, typed: &str) -> Offer {
    let table = Args::command();
    let mut words = split_line(typed);
    let word = if typed.ends_with(' ') || typed.is_empty() {
        String::new()
    } else {
        words.pop().unwrap_or_default()
    };
    let about = |command: &clap::Command| {
        command
            .get_about()
            .map(ToString::to_string)
            .unwrap_or_default()
    };
    let run = |detail: String| Choice::new(typed.trim(), detail, Effect::Line(typed.to_string()));

    let choices = match words.first().and_then(|name| table.find_subcommand(name)) {
        None => {
            let usable = table
                .get_subcommands()
                .filter(|command| words.is_empty() && !SHELL_ONLY.contains(&command.get_name()));
            let mut found =
                Fuzzy::new(&word).rank(usable, |command| command.get_name().to_string());
            found.sort_by_key(|command| command.get_name() != word);
            let choice = |command: &clap::Command| {
                let name = command.get_name();
                let effect = if parse_line(name).is_ok() {
                    Effect::Line(name.to_string())
                } else {
                    Effect::Complete
                };
                Choice {
                    completion: Some(format!("{name} ")),
                    ..Choice::new(name, about(command), effect)
                }
            };
            let mut choices: Vec<Choice> = found
                .into_iter()
                .take(if word.is_empty() {
                    usize::MAX
                } else {
                    MOST_COMPLETIONS
                })
                .map(choice)
                .collect();
            if choices.is_empty() || ["q", "wq", "quit", "help"].contains(&word.as_str()) {
                choices.insert(0, run(String::new()));
            }
            choices
        }
        Some(command) => {
            let before = join(words.iter().map(|word| quoted(word)), " ");
            let complete = |candidate: String| Choice {
                completion: Some(format!("{before} {}", quoted(&candidate))),
                ..Choice::new(candidate, "", Effect::Complete)
            };
            let found =
                Fuzzy::new(&word).rank(candidates(state, command, &words, &word), String::clone);
            let usage = command
                .clone()
                .render_usage()
                .to_string()
                .replace("Usage: ", "")
                .replace(" [OPTIONS]", "");
            [run(usage)]
                .into_iter()
                .chain(
                    found
                        .into_iter()
                        .filter(|candidate| *candidate != word)
                        .take(MOST_COMPLETIONS)
                        .map(complete),
                )
                .collect()
        }
    };
    Offer {
        title: "Command".to_string(),
        placeholder: "as in the shell".to_string(),
        choices,
        verdicts: false,
    }
}

fn quoted(word: &str) -> String {
    match (word.contains(' '), word.contains('"')) {
        (false, _) => word.to_string(),
        (true, false) => format!("\"{word}\""),
        (true, true) => format!("'{word}'"),
    }
}

/// What the argument being typed could be, going by its name in the command table.
fn candidates(
    state: &State,
    command: &clap::Command,
    before: &[String],
    word: &str,
) -> Vec<String> {
    if word.starts_with('-') {
        return command
            .get_arguments()
            .filter_map(clap::Arg::get_long)
            .chain(["force", "dry-run"])
            .map(|flag| format!("--{flag}"))
            .collect();
    }
    let set = &state.rules.set;
    let place = before
        .iter()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .count();
    let argument = command.get_positionals().nth(place).or(command
        .get_positionals()
        .last()
        .filter(|last| matches!(last.get_action(), clap::ArgAction::Append)));
    let keys = |names: Vec<&String>| names.into_iter().map(|name| format!("{name}=")).collect();
    match argument.map(|argument| argument.get_id().as_str()) {
        Some("path" | "to" | "who" | "beast" | "stash" | "item") => {
            let owner = word.split_once('/').and_then(|(owner, _)| {
                Target::Path(owner.to_string())
                    .find(&state.party, &state.rules)
                    .ok()
            });
            match owner.map(|spot| &state.party.carriers[spot.carrier]) {
                Some(carrier) => carrier
                    .all_items()
                    .take(10 * MOST_COMPLETIONS)
                    .map(|item| path_of(carrier, item.id))
                    .collect(),
                None => state
                    .party
                    .carriers
                    .iter()
                    .map(|carrier| path_of(carrier, carrier.id))
                    .collect(),
            }
        }
        Some("kind") => set.kinds.keys().cloned().collect(),
        Some("list") => state
            .rules
            .catalogue
            .entries()
            .iter()
            .map(|known| known.name().to_string())
            .collect(),
        Some("keys")
            if command.get_name() != "set"
                || before.get(1).is_some_and(|path| path.contains('/')) =>
        {
            keys(set.used_fields().map(|field| &field.name).collect())
        }
        Some("keys" | "stats") => keys(set.stats().map(|stat| &stat.name).collect()),
        Some("words") => {
            let options = set.options.iter().flat_map(|(name, option)| {
                option
                    .choices
                    .keys()
                    .map(move |choice| format!("{name}={choice}"))
            });
            built_in_ids().map(str::to_string).chain(options).collect()
        }
        _ => Vec::new(),
    }
}
