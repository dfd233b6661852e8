//! Keys, clicks and pastes, sent to whatever is on top.

use std::time::Duration;

use crossterm::event::{Event, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::Position;

use super::Screen;
use super::app::{App, Modal, Retry, Status};
use super::keys::{self, Action};
use super::page::Page;
use super::panes::Cursor;
use super::prompt::{Effect, Prompt, Question};
use super::view::{self, Hit};
use crate::campaign::Mode;
use crate::command::apply;
use crate::service;
use crate::service::Request;
use crate::words::{Target, list};
use crate::{exchange, report};

const WHILE_PLANNING: Duration = Duration::from_millis(15);
const WHEEL_ROWS: usize = 3;

impl Screen for App {
    fn handle(&mut self, event: Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) if self.campaign.broken().is_empty() => self.mouse(mouse),
            Event::Paste(text) if self.campaign.broken().is_empty() => self.paste(&text),
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        self.drawn = view::draw(frame, self);
    }

    fn is_done(&self) -> bool {
        self.quit
    }

    fn tick(&mut self) -> bool {
        self.pin_cursors();
        let changed = self.campaign.refresh();
        if changed {
            self.state_changed();
        }
        let is_planned = matches!(&mut self.modal, Some(Modal::Page(page)) if page.is_waiting())
            && self.take_plan();
        changed || is_planned
    }

    fn tick_interval(&self) -> Duration {
        if matches!(&self.modal, Some(Modal::Page(page)) if page.is_waiting()) {
            WHILE_PLANNING
        } else {
            super::LOOK_AROUND
        }
    }
}

impl App {
    fn key(&mut self, key: KeyEvent) {
        let name = keys::name(key);
        let action = keys::action(self.scope(), &name);
        let is_broken = !self.campaign.broken().is_empty();
        self.quit = name == "Ctrl-c" || (is_broken && name == "q");
        if self.quit || is_broken {
            return;
        }
        match (&mut self.modal, action) {
            (Some(Modal::Prompt(prompt)), None) => match prompt.shortcut(&name) {
                true => self.perform(Action::Accept),
                false => prompt.type_key(key, self.campaign.state()),
            },
            (Some(Modal::Form(form)), None) => form.type_key(key, self.campaign.state()),
            (Some(Modal::Form(form)), Some(Action::Left | Action::Right))
                if !form.has_choices() =>
            {
                form.type_key(key, self.campaign.state())
            }
            (None, Some(Action::CarrierByNumber)) => {
                self.status = Status::default();
                let tab = name
                    .parse::<usize>()
                    .ok()
                    .map(|number| number - 1)
                    .filter(|tab| *tab < self.state().sheets.len());
                tab.into_iter().for_each(|tab| self.show_carrier(tab));
            }
            (_, Some(action)) => self.perform(action),
            (_, None) => {}
        }
    }

    pub(super) fn perform(&mut self, action: Action) {
        let status = std::mem::take(&mut self.status);
        let state = self.campaign.state();
        match (&mut self.modal, action) {
            (None, Action::Overrule) => {
                let forced = Mode {
                    force: true,
                    ..Mode::default()
                };
                match status.refused {
                    Some(Retry::Commands(commands)) => self.run_as(commands, forced),
                    Some(Retry::Request { title, request }) => {
                        self.request(&title, &request, forced)
                    }
                    None => self.act(action),
                }
            }
            (None, action) => self.act(action),
            (Some(_), Action::Back) => self.modal = None,
            (Some(Modal::Prompt(prompt)), Action::Accept) => {
                if let Some(effect) = prompt.accept(state) {
                    self.modal = None;
                    self.take_effect(effect);
                }
            }
            (Some(Modal::Prompt(prompt)), action) => prompt.act(action, state),
            (Some(Modal::Form(form)), Action::Accept | Action::Remember) => {
                if let Some(commands) = form.accept(action == Action::Remember, state) {
                    self.modal = None;
                    self.run_if_any(commands);
                }
            }
            (Some(Modal::Form(form)), action) => form.act(action, state),
            (Some(Modal::Page(page)), Action::Accept) if page.is_waiting() => {}
            (Some(Modal::Page(page)), Action::Accept) => {
                let (planning, proposal) =
                    (page.planning.take(), std::mem::take(&mut page.proposal));
                self.modal = None;
                planning
                    .into_iter()
                    .for_each(|planning| self.carry_out(*planning));
                self.run_if_any(proposal);
            }
            (Some(Modal::Page(page)), action) => {
                let last = self.drawn.last_page_top;
                page.top = self.drawn.step(action, page.top.min(last), last);
            }
        }
    }

    pub(super) fn run_if_any(&mut self, commands: Vec<crate::command::Command>) {
        if !commands.is_empty() {
            self.run(commands);
        }
    }

    fn take_effect(&mut self, effect: Effect) {
        match effect {
            Effect::Run(commands) => self.run(commands),
            Effect::Jump(id) => self.jump_to(id),
            Effect::Open(question) => self.ask(question, ""),
            Effect::Plan(query) => self.plan(query),
            Effect::Line(line) => self.run_line(&line),
            Effect::Complete | Effect::Nothing => {}
        }
    }

    fn run_line(&mut self, line: &str) {
        if ["q", "quit", "wq"].contains(&line.trim()) {
            self.quit = true;
            return;
        }
        match service::parse_line(line) {
            // A page that proposes a change would let Enter make it.
            Ok(service::Args {
                request: Some(request),
                force,
                dry_run: true,
                ..
            }) if !request.reads_standard_input() => self.request(
                line,
                &request,
                Mode {
                    force,
                    dry_run: true,
                },
            ),
            // A plan is shown first, and made off this thread, however it was asked for.
            Ok(service::Args {
                request: Some(Request::Plan(query)),
                ..
            }) => self.plan(query),
            Ok(service::Args {
                request: Some(request),
                ..
            }) if request.reads_standard_input() => self.say("Paste the cells here instead."),
            Ok(service::Args {
                request: Some(Request::Import { file, to }),
                ..
            }) => match service::read_import(&file) {
                Ok((source, text)) => self.propose_import(&source, &text, to),
                Err(refusal) => self.report(Err(refusal), None),
            },
            Ok(service::Args {
                request: Some(request),
                force,
                dry_run,
                ..
            }) => self.request(line, &request, Mode { force, dry_run }),
            Ok(_) => {}
            Err(usage) => {
                self.modal = Some(Modal::Page(Page::new(
                    line,
                    usage.to_string().lines().map(str::to_string).collect(),
                )))
            }
        }
    }

    /// Whatever the shell would print: a change in the status line, anything else on a page.
    pub(super) fn request(&mut self, title: &str, request: &Request, mode: Mode) {
        self.pin_cursors();
        match service::answer(&mut self.campaign, request, mode) {
            Ok(service::Answer {
                outcome: Some(outcome),
                ..
            }) if !mode.dry_run && !matches!(request, Request::Ledger { .. }) => {
                self.report(Ok(outcome), None)
            }
            Ok(answer) => {
                self.state_changed();
                let top = if matches!(request, Request::Log { .. }) {
                    usize::MAX
                } else {
                    0
                };
                self.modal = Some(Modal::Page(Page {
                    top,
                    ..Page::new(crate::text::capitalised(title), answer.lines)
                }));
            }
            Err(refusal) => {
                // Overruling a dry run must not make the change.
                let retry = (!mode.dry_run).then(|| Retry::Request {
                    title: title.to_string(),
                    request: request.clone(),
                });
                self.report(Err(refusal), retry)
            }
        }
    }

    /// Pasted text is only ever text, whatever letters are in it.
    fn paste(&mut self, text: &str) {
        let is_cells = text.lines().any(|line| {
            line.trim().contains('\t') && !line.trim_start().starts_with(['•', '-', '*'])
        });
        let adding_to = if let Some(Modal::Prompt(Prompt {
            question: Question::Add { to, buying: false },
            ..
        })) = self.modal
        {
            Some(to)
        } else {
            None
        };
        if is_cells && (adding_to.is_some() || matches!(self.modal, None | Some(Modal::Page(_)))) {
            return self.propose_import(
                "the pasted cells",
                &text.replace("\r\n", "\n").replace('\r', "\n"),
                adding_to.map(Into::into),
            );
        }
        let rules = self.state().rules.clone();
        let as_list = || list::on_one_line(&rules, text);
        let as_line = || crate::text::printable(text.trim()).into_owned();
        let state = self.campaign.state();
        match &mut self.modal {
            Some(Modal::Prompt(prompt)) if matches!(prompt.question, Question::Add { .. }) => {
                prompt.paste(&as_list(), state)
            }
            Some(Modal::Prompt(prompt)) => prompt.paste(&as_line(), state),
            Some(Modal::Form(form)) => form.paste(&as_line(), state),
            Some(Modal::Page(_)) | None => {
                self.modal = None;
                self.act(Action::Add);
                if let Some(Modal::Prompt(prompt)) = &mut self.modal {
                    prompt.paste(&as_list(), self.campaign.state());
                }
            }
        }
    }

    /// Shows what an import would do. Gear that names nobody goes to the carrier on show.
    fn propose_import(&mut self, source: &str, text: &str, to: Option<Target>) {
        let state = self.state();
        let on_show = self.carrier().map(|carrier| Target::from(carrier.id));
        let command = exchange::import(state, source, text, to.as_ref(), on_show.as_ref());
        let tried = command.and_then(|command| {
            Ok((
                apply(state, std::slice::from_ref(&command), false)?,
                command,
            ))
        });
        self.modal = None;
        match tried {
            Ok((outcome, command)) => {
                let changed = (0..outcome.state.sheets.len()).filter(|&index| {
                    !self
                        .state()
                        .party
                        .carriers
                        .contains(&outcome.state.party.carriers[index])
                });
                let sheets = changed.flat_map(|index| {
                    [String::new()]
                        .into_iter()
                        .chain(report::sheet(&outcome.state, index))
                });
                let lines = crate::report::outcome(&outcome)
                    .into_iter()
                    .chain(sheets)
                    .collect();
                self.modal = Some(Modal::Page(Page {
                    proposal: vec![command],
                    ..Page::new("Import this?", lines)
                }));
            }
            Err(refusal) => self.report(Err(refusal), None),
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let hit = self.drawn.hit(Position::new(mouse.column, mouse.row));
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                hit.into_iter().for_each(|hit| self.click(hit))
            }
            MouseEventKind::ScrollUp | MouseEventKind::ScrollDown => {
                if let (None, Some(Hit::Row(pane, _) | Hit::Pane(pane))) = (&self.modal, hit) {
                    self.pane = pane;
                }
                let action = if mouse.kind == MouseEventKind::ScrollUp {
                    Action::Up
                } else {
                    Action::Down
                };
                let rows = if matches!(self.modal, None | Some(Modal::Page(_))) {
                    WHEEL_ROWS
                } else {
                    1
                };
                (0..rows).for_each(|_| self.perform(action));
            }
            _ => {}
        }
    }

    /// A click selects, and a click on what is selected is Enter.
    fn click(&mut self, hit: Hit) {
        let (state, current) = (self.campaign.state(), self.index());
        match (&mut self.modal, hit) {
            (_, Hit::Key(action)) => self.perform(action),
            (Some(Modal::Prompt(prompt)), Hit::Choice(index)) if prompt.selected == index => {
                self.perform(Action::Accept)
            }
            (Some(Modal::Prompt(prompt)), Hit::Choice(index)) => prompt.select(index, state),
            (Some(Modal::Form(form)), Hit::Choice(index)) => form.select(index),
            (None, Hit::Carrier(index)) if self.on_party_screen && current == Some(index) => {
                self.perform(Action::Accept)
            }
            (None, Hit::Carrier(index)) => self.show_carrier(index),
            (None, Hit::Pane(pane)) => self.pane = pane,
            (None, Hit::Row(pane, index)) => {
                let rows = self.rows(pane);
                let (again, cursor) = (
                    self.pane == pane && self.cursor(pane).row(&rows) == Some(index),
                    Cursor::at(&rows, index, true),
                );
                self.pane = pane;
                self.set_cursor(pane, cursor);
                if again {
                    self.perform(Action::Accept);
                }
            }
            _ => {}
        }
    }
}
