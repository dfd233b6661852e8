//! Carries out a request on an open party, for the shell and the `:` line alike.
//!
//! Nothing here opens a file or runs a program. A request that names one is carried out by the
//! front end, which passes on only the bytes.

use std::borrow::Cow;
use std::slice;

use super::answer::{Answer, DRY_RUN};
use super::args::Request;
use super::{licences, notes, queries};
use crate::campaign::{Change, OpenParty, PartyView};
use crate::command::{self, Command, Mode, Query};
use crate::exchange::line_report::{self, Wishes};
use crate::exchange::{self, Addressing, Format, ImportFile};
use crate::parse::Target;
use crate::plan::{self, Plan};
use crate::refusal::{Cause, Refusal};
use crate::report;
use crate::state::State;

pub fn answer(party: &mut dyn OpenParty, request: &Request, mode: Mode) -> Result<Answer, Refusal> {
    if let Some(command) = request.command() {
        return run(party, command, mode);
    }
    match request {
        Request::Undo => change(party, &Change::Undo, mode),
        Request::Redo => change(party, &Change::Redo, mode),
        Request::Plan(query) if query.wants_applying() => apply_plan(party, query, mode),
        Request::Ledger { close: true } => close_ledger(party, mode, |_| Ok(())),
        Request::Note { words, edit: false } => note(party, words.join(" "), mode),
        Request::Log { text } => Ok(queries::log(party.log()?, text)),
        Request::Check => Ok(queries::check(party.check()?, None)),
        Request::Licences => Ok(licences()),
        request => look(view_for(party, &request.targets()).sound_state()?, request),
    }
}

/// Answers a request that needs only the party as it is.
fn look(state: &State, request: &Request) -> Result<Answer, Refusal> {
    match request {
        Request::Plan(query) => queries::plan(state, query),
        Request::Ledger { .. } => queries::ledger(state),
        Request::Rules { words, print: true } => queries::rule_file(state, words.first()),
        Request::Rules { .. } => Ok(queries::rules(state)),
        Request::Show { who } => queries::show(state, who.as_ref()),
        Request::Why { who, figure } => queries::why(state, who, &figure.join(" ")),
        Request::Journal { text } => Ok(queries::journal(state, text)),
        Request::Find { text } => Ok(queries::find(state, &text.join(" "))),
        Request::Catalogue { text } => Ok(queries::catalogue(state, &text.join(" "))),
        _ => Err(Refusal::new(
            "That command is for the shell, since a party is open here already.",
        )),
    }
}

/// The view, with any hidden carrier that the GM has named in full.
pub fn view_for<'a>(party: &'a dyn OpenParty, targets: &[Target]) -> Cow<'a, PartyView> {
    match party.view_naming(targets) {
        Some(state) => Cow::Owned(PartyView {
            state,
            ..party.view().clone()
        }),
        None => Cow::Borrowed(party.view()),
    }
}

fn run(party: &mut dyn OpenParty, command: Command, mode: Mode) -> Result<Answer, Refusal> {
    change(party, &Change::Commands(vec![command]), mode)
}

fn change(party: &mut dyn OpenParty, change: &Change, mode: Mode) -> Result<Answer, Refusal> {
    Ok(Answer::from_outcome(party.change(change, mode)?, mode))
}

/// Words that are just a path read its note. Any others are a line for the journal.
fn note(party: &mut dyn OpenParty, text: String, mode: Mode) -> Result<Answer, Refusal> {
    let path = Target::Path(text.clone());
    let view = view_for(party, slice::from_ref(&path));
    let state = view.sound_state()?;
    if path.is_named_in_full(&state.party, &state.rules) {
        Ok(Answer::from_text(notes::read(state, &path)?))
    } else {
        run(party, Command::Note { text }, mode)
    }
}

/// Makes an attempt again for as long as someone else changes the party in the middle of it.
pub(super) fn until_fresh<T>(
    party: &mut dyn OpenParty,
    mut attempt: impl FnMut(&mut dyn OpenParty) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    const MOST_RETRIES: usize = 100;
    for _ in 0..MOST_RETRIES {
        let revision = party.view().revision;
        match attempt(party) {
            Err(refusal) if refusal.cause == Cause::Stale && party.view().revision != revision => {}
            result => return result,
        }
    }
    Err(Refusal::stale())
}

/// The change that carries out a plan which was made for the party at `revision`.
pub fn planned_change(plan: &Plan, revision: u64) -> Change {
    Change::Prepared {
        commands: match &plan.in_one_pass {
            Some(command) => vec![command.clone()],
            None => plan.commands.clone(),
        },
        revision,
        headline: Some(plan.headline.clone()),
    }
}

fn apply_plan(party: &mut dyn OpenParty, query: &Query, mode: Mode) -> Result<Answer, Refusal> {
    until_fresh(party, |party| {
        let view = view_for(party, &query.targets());
        let mut plan = plan::plan(view.sound_state()?, query)?;
        if let Some(obstacle) = plan.obstacle {
            return Err(obstacle);
        }
        if plan.outcome.is_none() {
            let json = report::json::plan(&plan, false);
            return Ok(Answer::new(report::plan(&plan), json));
        }
        let change = planned_change(&plan, view.revision);
        let outcome = party.change(&change, mode)?;
        plan.outcome = Some(outcome.clone());
        let mut lines = report::plan(&plan);
        lines.push(if mode.dry_run { DRY_RUN } else { "Done." }.to_string());
        let json = report::json::plan(&plan, !mode.dry_run);
        Ok(Answer::new(lines, json).after(outcome))
    })
}

pub fn import(
    party: &mut dyn OpenParty,
    file: &ImportFile,
    addressing: Addressing<'_>,
    takes_unsure: bool,
    mode: Mode,
) -> Result<Answer, Refusal> {
    until_fresh(party, |party| {
        let view = view_for(party, &Vec::from_iter(addressing.to.cloned()));
        let state = view.sound_state()?;
        let mut import = exchange::import(state, file, addressing, &Wishes::new())?;
        if takes_unsure {
            let wishes = line_report::all_unsure(&import.lines);
            import = exchange::import(state, file, addressing, &wishes)?;
        }
        let prepared = Change::Prepared {
            commands: vec![import.command?],
            revision: view.revision,
            headline: None,
        };
        let mut answer = change(party, &prepared, mode)?;
        answer.lines.extend(line_report::in_words(&import.lines));
        answer.json["lines"] = line_report::as_json(&import.lines);
        Ok(answer)
    })
}

/// The text of the export is the answer's `verbatim`.
pub fn export(
    party: &dyn OpenParty,
    who: Option<&Target>,
    format: Format,
    mode: Mode,
) -> Result<Answer, Refusal> {
    let view = view_for(party, &Vec::from_iter(who.cloned()));
    let state = view.sound_state()?;
    let only = match who {
        Some(who) => Some(who.find_carrier(&state.party, &state.rules)?),
        None => None,
    };
    if only.is_none() && !mode.force {
        command::require_everyone(&state.party)?;
    }
    let is_incomplete = match only {
        Some(index) => view.incomplete.contains(&state.party.carriers[index].id),
        None => !view.incomplete.is_empty(),
    };
    let text = exchange::export(state, only, format, is_incomplete)?;
    let mut answer = Answer::from_text(&text);
    answer.verbatim = Some(text);
    // CSV imports back to the same gear, so it could be taken for a backup.
    if is_incomplete && format == Format::Csv {
        let warning = "Secrets were left out, so this is not a backup. Add --gm for one.";
        answer.warning = Some(warning);
    }
    Ok(answer)
}

/// The ledger is closed only if `deliver` succeeds, and only if no entry has been made since it was
/// read. So none is ever lost.
pub fn close_ledger(
    party: &mut dyn OpenParty,
    mode: Mode,
    deliver: impl FnOnce(&Answer) -> Result<(), Refusal>,
) -> Result<Answer, Refusal> {
    let trial = Mode {
        dry_run: true,
        ..mode
    };
    party.change(&Change::Commands(vec![Command::CloseLedger]), trial)?;
    let view = party.view();
    let ledger = queries::ledger(view.sound_state()?)?;
    deliver(&ledger)?;
    let closing = Change::Prepared {
        commands: vec![Command::CloseLedger],
        revision: view.revision,
        headline: None,
    };
    let outcome = party.change(&closing, mode).map_err(|refusal| Refusal {
        message: format!("{refusal} The ledger stays open."),
        ..refusal
    })?;
    Ok(ledger.after(outcome))
}
