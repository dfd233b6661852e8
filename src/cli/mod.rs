//! The shell front end. Exit status is 0 when done, 1 when refused, and 2 for a malformed line.

mod manuals;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::campaign::{self, Campaign, Mode, Seed};
use crate::refusal::Refusal;
use crate::report::json;
use crate::rules::HOUSE_ID;
use crate::service::{self, Answer, Args, Request, answer};
use crate::store::Folder;
use crate::text::printable;

/// `open_app` is what runs when there is no command.
pub fn main(open_app: impl FnOnce(Folder) -> Result<(), Refusal>) -> ExitCode {
    let mut args = match Args::try_parse() {
        Ok(args) => args,
        Err(error) if error.use_stderr() => {
            complain(&error.to_string());
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal() && !args.json;
    let result = match args.request.take() {
        None if is_interactive => campaign::locate(args.party, false)
            .and_then(open_app)
            .map(|()| true),
        request => respond(&request.unwrap_or(Request::Show { who: None }), &args)
            .and_then(|answer| print(&answer, args.json)),
    };
    match result {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(refusal) => {
            complain(&service::with_way_out(&refusal));
            ExitCode::FAILURE
        }
    }
}

fn respond(request: &Request, args: &Args) -> Result<Answer, Refusal> {
    let mode = Mode {
        force: args.force,
        dry_run: args.dry_run,
    };
    match request {
        Request::Init {
            rules,
            example,
            name,
        } => {
            let folder = campaign::locate(args.party.clone(), true)?;
            let state = campaign::create(
                &folder,
                &Seed {
                    name: name.clone(),
                    rules: rules.clone(),
                    example: *example,
                },
                mode.dry_run,
            )?;
            let made = if mode.dry_run { "Would make" } else { "Made" };
            let line = format!(
                "{made} “{}” in {}, under {}.",
                state.party.settings.name,
                folder.path().display(),
                state.rules.set.name
            );
            Ok(Answer::new(vec![line], json::party(&state, None)))
        }
        Request::Rules { words, print: true } if words.first().is_some_and(|id| id != HOUSE_ID) => {
            service::built_in_rules(&words[0])
        }
        Request::Completions { shell } => Ok(Answer::of_text(&manuals::completions(*shell))),
        Request::Man => {
            Ok(Answer::of_text(&manuals::man_page().map_err(|error| {
                format!("The man page could not be made: {error}.")
            })?))
        }
        request => {
            let mut campaign = Campaign::open(campaign::locate(args.party.clone(), false)?)?;
            let answer = match request {
                // Closing is the end of these entries, so it waits until they have been written.
                Request::Ledger { close: true } => {
                    let deliver = |ledger: &Answer| {
                        write_out(&text_of(ledger, args.json)).map_err(|error| {
                            format!("The ledger could not be written, so it stays open: {error}.")
                                .into()
                        })
                    };
                    Answer {
                        is_delivered: true,
                        ..service::close_ledger(&mut campaign, mode, deliver)?
                    }
                }
                request => answer(&mut campaign, request, mode)?,
            };
            if !matches!(request, Request::Check) {
                for problem in campaign.warnings() {
                    complain(&format!("warning: {problem}"));
                }
            }
            Ok(answer)
        }
    }
}

/// Returns whether the answer was good news.
fn print(answer: &Answer, as_json: bool) -> Result<bool, Refusal> {
    if answer.failed {
        complain(&as_text(&answer.lines));
    }
    if answer.is_delivered {
        return Ok(true);
    }
    match write_out(&text_of(answer, as_json)) {
        // A change that was saved has succeeded, whether or not anyone is still listening.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe && answer.outcome.is_none() => {
            Err(format!("Could not write the answer: {error}.").into())
        }
        _ => Ok(!answer.failed),
    }
}

/// What goes to standard output.
fn text_of(answer: &Answer, as_json: bool) -> String {
    if as_json {
        json::to_text(&answer.json) + "\n"
    } else if answer.failed {
        String::new()
    } else {
        match &answer.verbatim {
            Some(verbatim) if !io::stdout().is_terminal() => verbatim.clone(),
            _ => as_text(&answer.lines),
        }
    }
}

fn write_out(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

fn as_text(lines: &[String]) -> String {
    lines
        .iter()
        .map(|line| printable(line).into_owned() + "\n")
        .collect()
}

fn complain(text: &str) {
    for line in text.lines() {
        // There is nowhere left to report a failure to write to standard error.
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}
