//! The requests that change nothing.

use serde_json::json;

use super::answer::Answer;
use crate::campaign::{Findings, KnownParties, LogLine};
use crate::command::Query;
use crate::contents::time;
use crate::model::Problem;
use crate::parse::Target;
use crate::plan;
use crate::refusal::{Cause, Refusal};
use crate::report;
use crate::rules::{self, HOUSE_ID, names};
use crate::state::{self, State};
use crate::text::{Within, columns, markdown, name_key, suggest};

pub fn show(state: &State, who: Option<&Target>) -> Result<Answer, Refusal> {
    let Some(who) = who else {
        return Ok(Answer::new(
            report::party(state),
            report::json::party(state, None),
        ));
    };
    let index = who.find(&state.party, &state.rules)?.carrier;
    let json = report::json::party(state, Some(index));
    Ok(Answer::new(report::sheet(state, index), json))
}

pub fn plan(state: &State, query: &Query) -> Result<Answer, Refusal> {
    let plan = plan::plan(state, query)?;
    let mut lines = report::plan(&plan);
    if plan.outcome.is_some() {
        lines.push("Add --apply to carry it out.".to_string());
    }
    Ok(Answer::new(lines, report::json::plan(&plan, false)))
}

pub fn why(state: &State, who: &Target, figure: &str) -> Result<Answer, Refusal> {
    let index = who.find_carrier(&state.party, &state.rules)?;
    let lines = match figure {
        _ if state.glimpse(index).is_some() => state::why(state, index),
        "" | names::SPEED | names::BAND => state::why(state, index),
        figure => rules::why_figure(&state.load_of_page(index), state.page(index), figure)?,
    };
    let json = json!({ "lines": lines });
    Ok(Answer::new(lines, json))
}

pub fn find(state: &State, text: &str) -> Answer {
    let found = report::find(state, text);
    let mut rows = Vec::new();
    for one in &found {
        rows.push(vec![one.what.clone(), one.place.clone(), one.note.clone()]);
    }
    let mut lines = columns(&rows, "<<<");
    if found.is_empty() {
        lines.push(format!("Nobody has anything like `{text}`."));
    }
    Answer::new(lines, report::json::found(state, &found))
}

pub fn catalogue(state: &State, text: &str) -> Answer {
    let rules = &state.rules;
    let mut entries = rules.catalogue.search(text);
    if text.is_empty() {
        entries.sort_by_cached_key(|known| known.name().to_lowercase());
    }
    let lines = if entries.is_empty() {
        let nothing = format!("The catalogue has nothing like `{text}`.");
        vec![format!("{nothing} Anything can still be added as typed.")]
    } else {
        report::catalogue(rules, &entries)
    };
    Answer::new(lines, report::json::catalogue(rules, &entries))
}

pub fn ledger(state: &State) -> Result<Answer, Refusal> {
    let mut lines = report::ledger(state)?;
    for unread in &state.party.unread {
        let file = &unread.problem.file;
        let missing = format!("Missing from this, since it cannot be read: {file}");
        lines.push(String::new());
        lines.push(markdown(&missing, Within::Block));
    }
    Ok(Answer::new(lines, report::json::ledger(state)?))
}

pub fn rules(state: &State) -> Answer {
    Answer::new(report::rules(state), report::json::rules(&state.rules))
}

/// Lists the built-in games. This needs no party.
pub fn games() -> Answer {
    let built_in: Vec<&str> = rules::built_in_ids().collect();
    Answer::new(report::games(), serde_json::json!({ "built_in": built_in }))
}

/// Lists the known parties. This needs no party.
pub fn parties() -> Answer {
    let parties = KnownParties::for_user().map_or_else(Vec::new, |known| known.parties());
    Answer::new(report::parties(&parties), report::json::parties(&parties))
}

/// The file called `id`, or else the one in force.
pub fn rule_file(state: &State, id: Option<&String>) -> Result<Answer, Refusal> {
    let set = &state.rules.set;
    let means_house = id.map_or(set.has_house_rules(), |id| id == HOUSE_ID);
    match &state.party.house_rules {
        Some(house) if means_house => Ok(Answer::from_text(house)),
        _ => built_in_rule_file(id.unwrap_or(&set.id)),
    }
}

/// Gives the text of a built-in rule file. This needs no party.
pub fn built_in_rule_file(id: &str) -> Result<Answer, Refusal> {
    let Some(text) = rules::built_in_text(&id.to_lowercase()) else {
        let way_out = suggest(id, rules::built_in_ids());
        let message = format!("There is no rule set `{id}`. {way_out}");
        return Err(Refusal::because(Cause::NotFound, message));
    };
    Ok(Answer::from_text(text))
}

/// Lists only the changes that mention all of `words`.
pub fn log(mut log: Vec<LogLine>, words: &[String]) -> Answer {
    for word in words {
        let word = name_key(word);
        log.retain(|line| line.said.to_lowercase().contains(&word));
    }
    Answer::new(report::log(&log), report::json::log(&log))
}

pub fn journal(state: &State, words: &[String]) -> Answer {
    let found = time::journal_lines(state, words);
    let mut lines = time::journal(&found);
    if state.party.settings.journal.is_empty() {
        lines.push("The journal is empty. `note TEXT` writes in it.".to_string());
    } else if lines.is_empty() {
        lines.push("Nothing in the journal mentions that.".to_string());
    }
    Answer::new(lines, report::json::journal(&found))
}

/// `elsewhere` is a mistake in a file that is not the party's, to be listed with the rest.
pub fn check(mut findings: Findings, elsewhere: Option<Problem>) -> Answer {
    if let Some(problem) = elsewhere {
        findings.files += 1;
        findings.errors.push(problem);
    }
    let mut answer = Answer::new(
        report::findings(&findings),
        report::json::findings(&findings),
    );
    answer.failed = !findings.errors.is_empty();
    answer
}
