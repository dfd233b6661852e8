//! The shell front end. Exit status is 0 when done, 1 when refused, and 2 for a malformed line.

mod hosting;
mod manuals;
mod output;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::Parser;

use crate::campaign::{self, OpenParty, Seed};
use crate::machine;
use crate::model::{Problem, Viewer};
use crate::refusal::{Cause, Refusal};
use crate::report::json;
use crate::rules::HOUSE_ID;
use crate::service::{self, Answer, Args, Request, usage};
use crate::store::Folder;
use crate::table::{self, Link};
use output::{Audience, complain};

const MALFORMED: u8 = 2;

/// All that the shell knows of the other front end.
pub struct AppHooks {
    /// What runs when there is no command.
    pub open: fn(Folder, Viewer) -> Result<(), Refusal>,
    /// What is wrong with the app's own settings, for `check`.
    pub config_problem: fn() -> Option<Problem>,
}

pub fn main(app: &AppHooks) -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(error) if error.use_stderr() => {
            let wants_json = std::env::args_os().any(|word| word == "--json");
            refuse(
                &Refusal::because(Cause::Malformed, error.to_string()),
                wants_json,
            );
            return ExitCode::from(MALFORMED);
        }
        // The grouped help is slow to build, so it is built only when help was asked for.
        Err(help) => usage::with_grouped_help()
            .try_get_matches()
            .err()
            .unwrap_or(help)
            .exit(),
    };
    run(&args, app).unwrap_or_else(|refusal| {
        refuse(&refusal, args.json);
        ExitCode::FAILURE
    })
}

/// The reason always goes to standard error. A script that asked for JSON is given that too.
fn refuse(refusal: &Refusal, wants_json: bool) {
    let message = service::with_way_out(refusal);
    complain(&message);
    if wants_json {
        let answer = Answer::new(Vec::new(), json::refusal(refusal, message.trim_end()));
        // The exit status and standard error have told of the refusal already.
        let _ = output::print(&answer, Audience::Scripts);
    }
}

fn run(args: &Args, app: &AppHooks) -> Result<ExitCode, Refusal> {
    let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal() && !args.json;
    if args.request.is_none() && is_interactive {
        let folder = match link_given(args) {
            Some(link) => table::join(&link)?,
            None => campaign::locate(args.party.clone(), false)?,
        };
        (app.open)(folder, if args.gm { Viewer::Gm } else { Viewer::Players })?;
        return Ok(ExitCode::SUCCESS);
    }
    let answer = match args
        .request
        .as_ref()
        .unwrap_or(&Request::Show { who: None })
    {
        Request::Init {
            rules,
            example,
            name,
            keep,
        } => {
            let seed = Seed {
                name: name.clone(),
                rules: rules.clone(),
                example: *example,
            };
            init(args, &seed, *keep)?
        }
        Request::Rules { words, print: true } if words.first().is_some_and(|id| id != HOUSE_ID) => {
            service::built_in_rule_file(&words[0])?
        }
        Request::Rules {
            words,
            print: false,
        } if words.is_empty() && !has_party(args) => service::games(),
        Request::Parties => service::parties(),
        Request::Licences => service::licences(),
        Request::Completions { shell } => Answer::from_text(&manuals::completions(*shell)),
        Request::Man => Answer::from_text(&manuals::man_page()?),
        Request::Host { .. } if args.dry_run => return Err(Refusal::new("`host` has no dry run.")),
        Request::Host { listen } => {
            hosting::host(&folder_meant(args)?, *listen, audience(args))?;
            return Ok(ExitCode::SUCCESS);
        }
        Request::Check => service::check(open_party(args)?.check()?, (app.config_problem)()),
        Request::Ledger { close: true } => return close_ledger(args),
        request => {
            let mut party = open_party(args)?;
            let answer = machine::answer(party.as_mut(), request, args.mode())?;
            warn(party.as_ref());
            answer
        }
    };
    deliver(&answer, args)
}

fn has_party(args: &Args) -> bool {
    link_given(args).is_some()
        || campaign::locate(args.party.clone(), false).is_ok_and(|folder| folder.holds_party())
}

/// The link that is given in place of a folder, on the line or else in the environment.
fn link_given(args: &Args) -> Option<String> {
    let named = args
        .party
        .clone()
        .or_else(|| Some(std::env::var_os(campaign::PARTY_VARIABLE)?.into()))?;
    named
        .to_str()
        .filter(|text| Link::is_meant(text))
        .map(str::to_string)
}

fn folder_meant(args: &Args) -> Result<Folder, Refusal> {
    if let Some(link) = link_given(args) {
        return table::join(&link);
    }
    match campaign::pointed_to(args.party.clone(), false)? {
        Some(folder) => Ok(folder),
        None => usual_party(),
    }
}

fn open_party(args: &Args) -> Result<Box<dyn OpenParty>, Refusal> {
    let mut party = table::open_for_shell(folder_meant(args)?)?;
    if args.gm {
        party.show_to(Viewer::Gm)?;
    }
    Ok(party)
}

/// The party that is chosen is named on standard error, which leaves JSON and exports as they are.
fn usual_party() -> Result<Folder, Refusal> {
    let known = campaign::known_parties()?;
    let Some(party) = known.usual_among_several() else {
        return Ok(known.usual_party());
    };
    let path = party.folder.path().display();
    complain(&format!("Using “{}”, in {path}.", party.name));
    Ok(party.folder)
}

fn warn(party: &dyn OpenParty) {
    for problem in &party.view().warnings {
        complain(&format!("warning: {problem}"));
    }
}

fn audience(args: &Args) -> Audience {
    if args.json {
        Audience::Scripts
    } else {
        Audience::People
    }
}

fn deliver(answer: &Answer, args: &Args) -> Result<ExitCode, Refusal> {
    // A change that was saved has succeeded, whether or not anyone is still listening.
    if let Err(error) = output::print(answer, audience(args))
        && error.kind() != io::ErrorKind::BrokenPipe
        && answer.outcome.is_none()
    {
        return Err(format!("Could not write the answer: {error}.").into());
    }
    Ok(if answer.failed {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    })
}

fn init(args: &Args, seed: &Seed, is_kept: bool) -> Result<Answer, Refusal> {
    if link_given(args).is_some() {
        return Err(Refusal::new(
            "A link is for a party that exists already. Give a folder.",
        ));
    }
    let folder = match &seed.name {
        Some(_) if is_kept && args.party.is_some() => {
            let cause = "--keep and --party each say where the party goes. Give one.";
            return Err(cause.to_string().into());
        }
        Some(name) if is_kept => {
            let folder = campaign::known_parties()?.place_for(name);
            if folder.holds_party() {
                return Err(format!("You have a party called {name}. Choose another name.").into());
            }
            folder
        }
        _ => campaign::locate(args.party.clone(), true)?,
    };
    let state = campaign::create(&folder, seed, args.dry_run)?;
    // A party that was given a bare name answers to it from anywhere.
    if campaign::is_bare_name(folder.path())
        && !args.dry_run
        && let Ok(known) = campaign::known_parties()
    {
        known.note_made(&folder);
    }
    let made = if args.dry_run { "Would make" } else { "Made" };
    let line = format!(
        "{made} “{}” in {}, under {}.",
        state.party.settings.name,
        folder.path().display(),
        state.rules.set.name
    );
    Ok(Answer::new(vec![line], json::party(&state, None)))
}

/// Closing discards the ledger's entries, so it waits until they have been printed.
fn close_ledger(args: &Args) -> Result<ExitCode, Refusal> {
    let mut party = open_party(args)?;
    service::close_ledger(party.as_mut(), args.mode(), |ledger| {
        output::print(ledger, audience(args)).map_err(|error| {
            format!("The ledger could not be written, so it stays open: {error}.").into()
        })
    })?;
    warn(party.as_ref());
    Ok(ExitCode::SUCCESS)
}
