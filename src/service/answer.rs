//! Carries out a request on an open party, for the shell and the `:` line alike.

use serde_json::{Value as Json, json};

use super::Request;
use crate::campaign::{Campaign, Direction, Mode};
use crate::command::{Command, Outcome};
use crate::refusal::Refusal;
use crate::report::{self, json as to_json};
use crate::rules::{self, HOUSE_ID, State};
use crate::text::{columns, suggest};
use crate::{exchange, plan};

const DRY_RUN: &str = "Dry run: nothing was saved.";

#[derive(Default)]
pub struct Answer {
    pub lines: Vec<String>,
    pub json: Json,
    /// The change that was made, if any.
    pub outcome: Option<Outcome>,
    /// It has answered, and the answer is that something is wrong.
    pub failed: bool,
    /// It has been printed already.
    pub is_delivered: bool,
    /// What a file or a pipe gets in place of `lines`, which are made safe for a terminal.
    pub verbatim: Option<String>,
}

impl Answer {
    pub fn new(lines: Vec<String>, json: Json) -> Self {
        Self {
            lines,
            json,
            ..Self::default()
        }
    }

    pub fn of_text(text: &str) -> Self {
        Self::new(
            text.lines().map(str::to_string).collect(),
            json!({ "text": text }),
        )
    }

    pub fn of_change(outcome: Outcome, mode: Mode) -> Self {
        let mut lines = report::outcome(&outcome);
        if mode.dry_run {
            lines.push(DRY_RUN.to_string());
        }
        Self {
            lines,
            json: to_json::outcome(&outcome, mode.dry_run),
            outcome: Some(outcome),
            ..Self::default()
        }
    }
}

/// `rules ID --print` for a built-in set, which needs no party.
pub fn built_in_rules(id: &str) -> Result<Answer, Refusal> {
    let text = rules::built_in_text(&id.to_lowercase());
    text.map(Answer::of_text).ok_or_else(|| {
        format!(
            "There is no rule set `{id}`. {}",
            suggest(id, rules::built_in_ids())
        )
        .into()
    })
}

pub fn answer(campaign: &mut Campaign, request: &Request, mode: Mode) -> Result<Answer, Refusal> {
    if let Some(command) = request.command() {
        return Ok(Answer::of_change(campaign.run(&[command], mode)?, mode));
    }
    match request {
        Request::Undo => Ok(Answer::of_change(
            campaign.step(Direction::Undo, mode)?,
            mode,
        )),
        Request::Redo => Ok(Answer::of_change(
            campaign.step(Direction::Redo, mode)?,
            mode,
        )),
        Request::Plan(query) if query.wants_applying() => {
            // Planned under the lock, so that the party cannot change in between.
            let mut answer = Answer::default();
            let outcome = campaign.change(mode, |state| {
                let plan = plan::plan(state, query)?;
                answer = Answer::new(
                    report::plan(&plan),
                    to_json::plan(&plan, plan.outcome.is_some() && !mode.dry_run),
                );
                answer.lines.extend(
                    plan.outcome
                        .is_some()
                        .then(|| if mode.dry_run { DRY_RUN } else { "Done." }.to_string()),
                );
                Ok(plan
                    .outcome
                    .unwrap_or_else(|| Outcome::between(state, state.clone(), plan.headline)))
            })?;
            Ok(Answer {
                outcome: Some(outcome),
                ..answer
            })
        }
        Request::Import { file, to } => {
            let (source, text) = super::read_import(file)?;
            let import = |state: &State| {
                crate::command::apply(
                    state,
                    &[exchange::import(state, &source, &text, to.as_ref(), None)?],
                    mode.force,
                )
            };
            Ok(Answer::of_change(campaign.change(mode, import)?, mode))
        }
        Request::Export {
            who,
            format,
            output,
        } => {
            let state = campaign.sound_state()?;
            let only = who
                .as_ref()
                .map(|who| who.find_carrier(&state.party, &state.rules))
                .transpose()?;
            if only.is_none() && !mode.force {
                crate::command::require_everyone(&state.party)?;
            }
            let export = exchange::export(
                state,
                only,
                super::files::export_format(*format, output.as_deref())?,
            )?;
            let Some(path) = output else {
                return Ok(Answer {
                    verbatim: Some(export.clone()),
                    ..Answer::of_text(&export)
                });
            };
            let said = super::files::write_export(path, &export, mode)?;
            Ok(Answer::new(
                vec![said],
                json!({ "file": path.to_string_lossy() }),
            ))
        }
        Request::Check => {
            let findings = campaign.check();
            Ok(Answer {
                failed: !findings.errors.is_empty(),
                ..Answer::new(report::findings(&findings), to_json::findings(&findings))
            })
        }
        Request::Log { text } => {
            let mut log = campaign.log(usize::MAX);
            log.retain(|line| {
                text.iter().all(|word| {
                    line.said
                        .to_lowercase()
                        .contains(&crate::text::name_key(word))
                })
            });
            Ok(Answer::new(report::log(&log), to_json::log(&log)))
        }
        Request::Ledger { close: true } => close_ledger(campaign, mode, |_| Ok(())),
        question => ask(campaign.sound_state()?, question),
    }
}

/// The ledger is read and delivered under the same lock that closes it, so that no entry falls between.
pub fn close_ledger(
    campaign: &mut Campaign,
    mode: Mode,
    deliver: impl FnOnce(&Answer) -> Result<(), Refusal>,
) -> Result<Answer, Refusal> {
    let mut closed = Answer::default();
    let outcome = campaign.change(mode, |state| {
        let outcome = crate::command::apply(state, &[Command::CloseLedger], mode.force)?;
        closed = ledger(state)?;
        deliver(&closed)?;
        Ok(outcome)
    })?;
    Ok(Answer {
        outcome: Some(outcome),
        ..closed
    })
}

fn ledger(state: &State) -> Result<Answer, Refusal> {
    let mut lines = report::ledger(state)?;
    for unread in &state.party.unread {
        let missing = format!(
            "Missing from this, since it cannot be read: {}",
            unread.problem.file
        );
        lines.extend([
            String::new(),
            crate::text::markdown(&missing, crate::text::Within::Block),
        ]);
    }
    Ok(Answer::new(lines, to_json::ledger(state)?))
}

fn ask(state: &State, question: &Request) -> Result<Answer, Refusal> {
    let (party, rules) = (&state.party, &state.rules);
    Ok(match question {
        Request::Show { who: None } => {
            Answer::new(report::party(state), to_json::party(state, None))
        }
        Request::Show { who: Some(who) } => {
            let index = who.find(party, rules)?.carrier;
            Answer::new(
                report::sheet(state, index),
                to_json::party(state, Some(index)),
            )
        }
        Request::Plan(query) => {
            let plan = plan::plan(state, query)?;
            let hint = plan
                .outcome
                .is_some()
                .then(|| "Add --apply to carry it out.".to_string());
            Answer::new(
                report::plan(&plan).into_iter().chain(hint).collect(),
                to_json::plan(&plan, false),
            )
        }
        Request::Why { who } => {
            let lines = rules::why(state, who.find_carrier(party, rules)?);
            Answer::new(lines.clone(), json!({ "lines": lines }))
        }
        Request::Find { text } => {
            let found = report::find(state, &text.join(" "));
            let rows: Vec<Vec<String>> = found
                .iter()
                .map(|found| vec![found.what.clone(), found.place.clone(), found.note.clone()])
                .collect();
            let lines = if rows.is_empty() {
                vec![format!("Nobody has anything like `{}`.", text.join(" "))]
            } else {
                columns(&rows, "<<<")
            };
            Answer::new(lines, to_json::found(state, &found))
        }
        Request::Catalogue { text } => {
            let mut entries = rules.catalogue.search(&text.join(" "));
            if text.is_empty() {
                entries.sort_by_key(|known| known.name().to_lowercase());
            }
            let nothing = || {
                vec![format!(
                    "The catalogue has nothing like `{}`. Anything can still be added as typed.",
                    text.join(" ")
                )]
            };
            Answer::new(
                if entries.is_empty() {
                    nothing()
                } else {
                    report::catalogue(rules, &entries)
                },
                to_json::catalogue(rules, &entries),
            )
        }
        Request::Rules { words, print: true } => match (
            words.first().filter(|id| *id != HOUSE_ID),
            &party.house_rules,
        ) {
            (Some(id), _) => built_in_rules(id)?,
            (None, Some(house)) if rules.set.has_house_rules() || !words.is_empty() => {
                Answer::of_text(house)
            }
            (None, _) => built_in_rules(words.first().unwrap_or(&rules.set.id))?,
        },
        Request::Rules { .. } => Answer::new(report::rules(state), to_json::rules(rules)),
        Request::Ledger { .. } => ledger(state)?,
        _ => {
            return Err(Refusal::new(
                "That command is for the shell, since a party is open here already.",
            ));
        }
    })
}
