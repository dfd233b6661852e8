//! Carries out a request on an open party, for the shell and the `:` line alike.

use std::path::Path;

use serde_json::json;

use super::answer::{Answer, DRY_RUN};
use super::args::{Request, rules_command};
use super::{files, licences, notes, queries};
use crate::campaign::{Campaign, Direction, Mode};
use crate::command::{self, Command, Outcome};
use crate::exchange::account::{self, Wishes};
use crate::exchange::{self, Addressing, Format};
use crate::plan::{self, Query};
use crate::refusal::Refusal;
use crate::report;
use crate::rules::State;
use crate::words::Target;

pub fn answer(campaign: &mut Campaign, request: &Request, mode: Mode) -> Result<Answer, Refusal> {
    match request {
        Request::Change(command) => change(campaign, command.clone(), mode),
        Request::Undo => step(campaign, Direction::Undo, mode),
        Request::Redo => step(campaign, Direction::Redo, mode),
        Request::Import { file, to } => import(campaign, file, to.as_ref(), mode),
        Request::Export {
            who,
            format,
            output,
        } => {
            let state = campaign.sound_state()?;
            export(state, who.as_ref(), *format, output.as_deref(), mode)
        }

        Request::Plan(query) if query.wants_applying() => apply_plan(campaign, query, mode),
        Request::Plan(query) => queries::plan(campaign.sound_state()?, query),
        Request::Ledger { close: true } => close_ledger(campaign, mode, |_| Ok(())),
        Request::Ledger { close: false } => queries::ledger(campaign.sound_state()?),
        Request::Rules { words, print: true } => {
            queries::rule_file(campaign.sound_state()?, words.first())
        }
        Request::Rules {
            words,
            print: false,
        } => match rules_command(words) {
            Some(command) => change(campaign, command, mode),
            None => Ok(queries::rules(campaign.sound_state()?)),
        },

        Request::Show { who } => queries::show(campaign.sound_state()?, who.as_ref()),
        Request::Why { who, figure } => {
            queries::why(campaign.sound_state()?, who, &figure.join(" "))
        }
        Request::Note { words, edit } => note(campaign, words.join(" "), *edit, mode),
        Request::Journal { text } => Ok(queries::journal(campaign.sound_state()?, text)),
        Request::Find { text } => Ok(queries::find(campaign.sound_state()?, &text.join(" "))),
        Request::Catalogue { text } => {
            Ok(queries::catalogue(campaign.sound_state()?, &text.join(" ")))
        }
        Request::Log { text } => Ok(queries::log(campaign, text)),
        Request::Check => Ok(queries::check(campaign, None)),
        Request::Parties => Ok(queries::parties()),
        Request::Licences => Ok(licences()),

        Request::Init { .. } | Request::Completions { .. } | Request::Man => Err(Refusal::new(
            "That command is for the shell, since a party is open here already.",
        )),
    }
}

fn change(campaign: &mut Campaign, command: Command, mode: Mode) -> Result<Answer, Refusal> {
    let outcome = campaign.run(&[command], mode)?;
    Ok(Answer::of_change(outcome, mode))
}

fn note(campaign: &mut Campaign, text: String, edit: bool, mode: Mode) -> Result<Answer, Refusal> {
    let state = campaign.sound_state()?;
    let path = Target::Path(text.clone());
    if edit {
        Ok(Answer::of_change(notes::edit(campaign, &path, mode)?, mode))
    } else if path.is_named_in_full(&state.party, &state.rules) {
        Ok(Answer::of_text(notes::read(state, &path)?))
    } else {
        change(campaign, Command::Note { text }, mode)
    }
}

fn step(campaign: &mut Campaign, direction: Direction, mode: Mode) -> Result<Answer, Refusal> {
    let outcome = campaign.step(direction, mode)?;
    Ok(Answer::of_change(outcome, mode))
}

/// It is planned under the lock, so that the party cannot change in between.
fn apply_plan(campaign: &mut Campaign, query: &Query, mode: Mode) -> Result<Answer, Refusal> {
    let mut answer = Answer::default();
    let outcome = campaign.change(mode, |state| {
        let plan = plan::plan(state, query)?;
        if let Some(obstacle) = plan.obstacle {
            return Err(obstacle);
        }
        let is_applied = plan.outcome.is_some() && !mode.dry_run;
        answer = Answer::new(report::plan(&plan), report::json::plan(&plan, is_applied));
        let Some(outcome) = plan.outcome else {
            return Ok(Outcome::between(state, state.clone(), plan.headline));
        };
        let ending = if mode.dry_run { DRY_RUN } else { "Done." };
        answer.lines.push(ending.to_string());
        Ok(outcome)
    })?;
    Ok(answer.after(outcome))
}

fn import(
    campaign: &mut Campaign,
    file: &Path,
    to: Option<&Target>,
    mode: Mode,
) -> Result<Answer, Refusal> {
    let file = files::read_import(file)?;
    let mut lines = Vec::new();
    let outcome = campaign.change(mode, |state| {
        let addressing = Addressing { to, usual: None };
        let import = exchange::import(state, &file, addressing, &Wishes::new())?;
        lines = import.lines;
        command::apply(state, &[import.command?], mode.force)
    })?;
    let mut answer = Answer::of_change(outcome, mode);
    answer.lines.extend(account::in_words(&lines));
    answer.json["lines"] = account::as_json(&lines);
    Ok(answer)
}

fn export(
    state: &State,
    who: Option<&Target>,
    format: Option<Format>,
    output: Option<&Path>,
    mode: Mode,
) -> Result<Answer, Refusal> {
    let only = match who {
        Some(who) => Some(who.find_carrier(&state.party, &state.rules)?),
        None => None,
    };
    if only.is_none() && !mode.force {
        command::require_everyone(&state.party)?;
    }
    let format = files::export_format(format, output)?;
    let text = exchange::export(state, only, format)?;
    let mut answer = match output {
        Some(path) => {
            let said = files::write_export(path, &text, mode)?;
            Answer::new(vec![said], json!({ "file": path.to_string_lossy() }))
        }
        None => Answer {
            verbatim: Some(text.clone()),
            ..Answer::of_text(&text)
        },
    };
    if exchange::would_lose_secrets(state, only, format) {
        let warning = "Secrets were left out, so this is not a backup. Add --gm for one.";
        answer.warning = Some(warning);
    }
    Ok(answer)
}

/// The ledger is read and delivered under the same lock that closes it, so that no entry falls
/// between. If `deliver` fails, it stays open.
pub fn close_ledger(
    campaign: &mut Campaign,
    mode: Mode,
    deliver: impl FnOnce(&Answer) -> Result<(), Refusal>,
) -> Result<Answer, Refusal> {
    let mut ledger = Answer::default();
    let outcome = campaign.change(mode, |state| {
        let outcome = command::apply(state, &[Command::CloseLedger], mode.force)?;
        ledger = queries::ledger(state)?;
        deliver(&ledger)?;
        Ok(outcome)
    })?;
    Ok(ledger.after(outcome))
}
