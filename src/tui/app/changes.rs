//! The intents that reach the party's files, and how their results are shown.

use clap::error::ErrorKind;

use super::App;
use super::lately::Lately;
use crate::campaign::Change;
use crate::command::{Command, Effect, Mode, Outcome};
use crate::exchange::ImportFile;
use crate::machine;
use crate::model::Viewer;
use crate::parse::Target;
use crate::refusal::{Cause, Refusal};
use crate::report;
use crate::service::{self, Request, usage};
use crate::text::capitalised;
use crate::tui::overlays::import_review::Review;
use crate::tui::overlays::invitation::InvitationPage;
use crate::tui::overlays::page::Page;
use crate::tui::overlays::plan::PlanPage;
use crate::tui::overlays::prompt::Prompt;
use crate::tui::questions::carriers::Healing;
use crate::tui::questions::character::HealAtRest;
use crate::tui::questions::command_line::{QUIT_WORDS, with_current};
use crate::tui::status::{Retry, Status};
use crate::tui::view::{Intent, ReadyPlan};

impl App {
    pub(super) fn run(&mut self, commands: Vec<Command>, mode: Mode) {
        self.party_may_change();
        let result = self
            .stage
            .party
            .change(&Change::Commands(commands.clone()), mode);
        self.report(result, Some(Retry::Commands(commands)));
    }

    /// Shows how a change went. `retry` is what to overrule with, if it was refused.
    pub(super) fn report(&mut self, result: Result<Outcome, Refusal>, retry: Option<Retry>) {
        if let Some(host) = &self.stage.host {
            host.party_changed();
        }
        // Even a refusal may have found that someone else had changed the party.
        self.party_changed();
        let outcome = match result {
            Ok(outcome) => outcome,
            Err(refusal) => {
                self.stage.status = Status::refusing(&refusal, retry, &self.stage.keymap);
                return;
            }
        };
        // What is said of a hidden thing is for the one who typed it, and only for a moment.
        if !outcome.is_about_hidden {
            self.stage.lately.add(outcome.said.iter().cloned());
        }
        let party = &self.stage.state().party;
        if let Some(newcomer) = outcome.focus.and_then(|id| party.position(id)) {
            self.show_carrier(newcomer);
        }
        self.screens
            .get(self.stage.showing)
            .after_change(outcome.focus, &self.stage.scene());
        for effect in &outcome.effects {
            let next_question = match effect {
                &Effect::OffersHealing { who, dice } => Prompt::ask(Healing { who, dice }),
                Effect::OffersSelfHealing(who) => Prompt::ask(HealAtRest(who.clone())),
                _ => continue,
            };
            self.carry_out(next_question);
            self.stage.status = Status::saying(outcome.said);
            self.stage.status.outlasts_preview = true;
            return;
        }
        self.stage.status = Status::from_outcome(&outcome, &self.stage.keymap);
        if outcome.is_about_hidden && self.stage.party.view().viewer == Viewer::Players {
            self.stage.status.point_to_gm_view(&self.stage.keymap);
        }
    }

    pub(super) fn toggle_gm_view(&mut self) {
        let (viewer, words) = match self.stage.party.view().viewer {
            Viewer::Players => (Viewer::Gm, "The GM's view: secrets show."),
            Viewer::Gm => (Viewer::Players, "The players' view: secrets are hidden."),
        };
        if let Err(refusal) = self.stage.party.show_to(viewer) {
            return self.report(Err(refusal), None);
        }
        self.stage.lately = Lately::default();
        self.stage.lately.read_once(self.stage.party.as_ref());
        self.party_changed();
        self.say(words);
    }

    /// A refusal gets a page, since the status area could cut off where the user's text is kept.
    pub(super) fn edit_note(&mut self, path: Target) {
        self.party_may_change();
        match machine::edit_note(self.stage.party.as_mut(), &path, Mode::default()) {
            Ok(outcome) => self.report(Ok(outcome), None),
            Err(refusal) => {
                self.party_changed();
                let lines = refusal.to_string().lines().map(str::to_string).collect();
                self.open(Box::new(Page::new("The note was not saved", lines)));
            }
        }
    }

    pub(super) fn overrule(&mut self, retry: Option<Retry>) {
        let forced = Mode {
            force: true,
            ..Mode::default()
        };
        match retry {
            Some(Retry::Commands(commands)) => self.run(commands, forced),
            Some(Retry::Request { title, request }) => self.request(&title, request, forced),
            Some(Retry::Corrections(commands)) => self.run(commands, Mode::default()),
            None => self.say("There is no refusal to overrule."),
        }
    }

    /// Whatever the shell would print: a change in the status area, anything else on a page.
    pub(super) fn request(&mut self, title: &str, request: Request, mode: Mode) {
        self.party_may_change();
        if matches!(request, Request::Invite { .. }) && self.listen.is_none() {
            return self.say("There is no address to host at.");
        }
        let answer = match machine::answer(self.stage.party.as_mut(), &request, mode) {
            Ok(answer) => answer,
            // Overruling a dry run must not make the change.
            Err(refusal) if mode.dry_run => return self.report(Err(refusal), None),
            Err(refusal) => {
                let title = title.to_string();
                return self.report(Err(refusal), Some(Retry::Request { title, request }));
            }
        };
        if !answer.qr_code.is_empty() {
            return self.open(Box::new(InvitationPage::new(answer)));
        }
        let is_for_reading = mode.dry_run || matches!(request, Request::Ledger { .. });
        if let Some(outcome) = answer.outcome
            && !is_for_reading
        {
            return self.report(Ok(outcome), None);
        }
        self.party_changed();
        let mut lines = Vec::from_iter(answer.warning.map(str::to_string));
        let state = self.stage.state();
        lines.extend(match request {
            Request::Ledger { close: false } => report::plain_ledger(state).unwrap_or(answer.lines),
            _ => answer.lines,
        });
        let mut page = Page::new(capitalised(title), lines);
        if matches!(request, Request::Log { .. } | Request::Journal { .. }) {
            page = page.scrolled_to_end();
        } else if matches!(request, Request::Why { .. }) {
            page = page.answering();
        }
        self.open(Box::new(page));
    }

    pub(super) fn run_line(&mut self, line: &str) {
        if QUIT_WORDS.contains(&line.trim()) {
            self.is_done = true;
            return;
        }
        let (party, scene) = (&self.stage.party, self.stage.scene());
        let is_hidden = |target: &Target| party.view_naming(std::slice::from_ref(target)).is_some();
        let completed = with_current(line, &scene, is_hidden);
        let line = completed.as_deref().unwrap_or(line);
        let args = match service::parse_line(line) {
            Ok(args) => args,
            Err(error) => return self.explain_line(line, &error),
        };
        let mode = args.mode();
        if args.gm && self.stage.party.view().viewer == Viewer::Players {
            // Secrets are never on screen without the mark that says so.
            self.toggle_gm_view();
        }
        let Some(request) = args.request else { return };
        match request {
            request if request.reads_standard_input() => self.say("Paste the cells here instead."),
            Request::Note { words, edit: true } => {
                self.carry_out(Intent::EditNote(Target::Path(words.join(" "))))
            }
            Request::Host { listen } if !mode.dry_run => self.host(listen),
            Request::Parties => self.carry_out(Intent::ChooseParty),
            // A page that proposes a change would let Enter make it.
            request if mode.dry_run => self.request(line, request, mode),
            // A plan is shown first, and made off this thread, however it was asked for.
            Request::Plan(query) => self.carry_out(PlanPage::open(query)),
            Request::Import {
                file,
                to,
                update,
                unsure,
            } => match machine::read_import(&file) {
                Ok(file) => self.carry_out(Intent::open(
                    self.review(file, to).with_flags(update, unsure),
                )),
                Err(refusal) => self.report(Err(refusal), None),
            },
            request => self.request(line, request, mode),
        }
    }

    fn explain_line(&mut self, line: &str, error: &clap::Error) {
        if let Some(mistake) = usage::mistake_in(line, error) {
            self.report(Err(Refusal::new(mistake)), None);
        } else if error.kind() == ErrorKind::DisplayHelp && line.split_whitespace().count() == 1 {
            self.open_help();
        } else {
            let lines = error.to_string().lines().map(str::to_string).collect();
            self.open(Box::new(Page::new(line, lines)));
        }
    }

    /// If the party has changed since the plan was made, it is made again instead.
    pub(super) fn carry_out_plan(&mut self, plan: ReadyPlan) {
        self.party_may_change();
        match self.stage.party.change(&plan.change, Mode::default()) {
            Err(refusal) if refusal.cause == Cause::Stale => {
                self.party_changed();
                self.carry_out(PlanPage::open(plan.query));
            }
            result => self.report(result, None),
        }
    }

    pub(super) fn propose_pasted_cells(&mut self, cells: &str, to: Option<Target>) {
        let review = self.review(ImportFile::from_text("what was pasted", cells), to);
        self.carry_out(Intent::open(review));
    }

    /// Gear that names nobody goes to the carrier on show.
    fn review(&self, file: ImportFile, to: Option<Target>) -> Review {
        Review::new(file, to, self.stage.current.map(|(id, _)| id))
    }
}
