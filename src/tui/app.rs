//! What the app knows: the open party, where the user is in it, and what is open on top.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::form::Form;
use super::keys::Scope;
use super::page::Page;
use super::panes::{Cursor, Pane, PaneRow};
use super::preview::Preview;
use super::prompt::Prompt;
use super::view::{Drawn, Theme};
use crate::campaign::{Campaign, Mode};
use crate::command::{Command, Outcome};
use crate::model::{Carrier, Id, Item};
use crate::refusal::Refusal;
use crate::report::Summary;
use crate::rules::State;
use crate::service::Request;

pub enum Modal {
    Prompt(Prompt),
    Form(Box<Form>),
    Page(Page),
}

#[derive(Clone, Debug, Default)]
pub struct Status {
    pub lines: Vec<String>,
    pub is_refusal: bool,
    /// What `!` would do.
    pub refused: Option<Retry>,
}

/// Something that was refused, kept so that it can be overruled.
#[derive(Clone, Debug)]
pub enum Retry {
    Commands(Vec<Command>),
    Request { title: String, request: Request },
}

pub struct App {
    pub(super) campaign: Campaign,
    pub(super) theme: Theme,
    pub(super) on_party_screen: bool,
    /// The carrier on show, and where it stood among the tabs.
    current: (Option<Id>, usize),
    pub(super) pane: Pane,
    cursors: HashMap<(Id, Pane), Cursor>,
    pub(super) folded: HashSet<Id>,
    pub(super) marks: Vec<Id>,
    pub(super) modal: Option<Modal>,
    pub(super) status: Status,
    /// The last frame's scroll positions and places to click.
    pub(super) drawn: Drawn,
    pub(super) quit: bool,
    /// Both are made afresh whenever the state changes.
    summaries: OnceCell<Vec<Summary>>,
    pub(super) warnings: Vec<String>,
}

impl App {
    pub fn new(mut campaign: Campaign, theme: Theme) -> Self {
        campaign.begin_session();
        let mut app = Self {
            campaign,
            theme,
            on_party_screen: false,
            current: (None, 0),
            pane: Pane::default(),
            cursors: HashMap::new(),
            folded: HashSet::new(),
            marks: Vec::new(),
            modal: None,
            status: Status::default(),
            drawn: Drawn::default(),
            quit: false,
            summaries: OnceCell::new(),
            warnings: Vec::new(),
        };
        app.state_changed();
        let party = &app.state().party;
        if party.carriers.is_empty() && party.unread.is_empty() && app.campaign.broken().is_empty()
        {
            app.open_form(Form::new_carrier(app.state()));
        }
        app
    }

    pub fn state(&self) -> &State {
        self.campaign.state()
    }

    pub(super) fn scope(&self) -> Scope {
        match &self.modal {
            Some(Modal::Prompt(_)) => Scope::Prompt,
            Some(Modal::Form(_)) => Scope::Form,
            Some(Modal::Page(_)) => Scope::Page,
            None if self.on_party_screen => Scope::Party,
            None => Scope::Sheet,
        }
    }

    /// `None` while the party has nobody in it.
    pub(super) fn index(&self) -> Option<usize> {
        self.current.0.map(|_| self.current.1)
    }

    pub(super) fn carrier(&self) -> Option<&Carrier> {
        self.state()
            .party
            .carriers
            .get(self.index()?)
            .map(|carrier| &**carrier)
    }

    pub(super) fn show_carrier(&mut self, index: usize) {
        let carriers = &self.state().party.carriers;
        let index = index.min(carriers.len().saturating_sub(1));
        let id = carriers.get(index).map(|carrier| carrier.id);
        if id != self.current.0 {
            self.marks.clear();
        }
        self.current = (id, index);
        if !self.on_party_screen && self.rows(Pane::Containers).is_empty() {
            self.pane = Pane::Inventory;
        }
    }

    pub(super) fn rows(&self, pane: Pane) -> Vec<PaneRow<'_>> {
        let rows = |(index, carrier)| pane.rows(carrier, self.state().listing(index), &self.folded);
        self.index()
            .zip(self.carrier())
            .map(rows)
            .unwrap_or_default()
    }

    pub(super) fn cursor(&self, pane: Pane) -> Cursor {
        self.current
            .0
            .and_then(|carrier| self.cursors.get(&(carrier, pane)))
            .copied()
            .unwrap_or_default()
    }

    pub(super) fn set_cursor(&mut self, pane: Pane, cursor: Cursor) {
        self.cursors
            .extend(self.current.0.map(|carrier| ((carrier, pane), cursor)));
    }

    /// The item under the cursor, on a sheet.
    pub(super) fn selected(&self) -> Option<&Item> {
        if self.on_party_screen {
            return None;
        }
        let rows = self.rows(self.pane);
        rows[self.cursor(self.pane).row(&rows)?].item()
    }

    /// The marked items, less those inside another marked one; or else the selected item.
    pub(super) fn chosen(&self) -> Vec<&Item> {
        let Some(carrier) = self.carrier().filter(|_| !self.marks.is_empty()) else {
            return self.selected().into_iter().collect();
        };
        let outermost = |id: &Id| {
            carrier
                .trail(*id)
                .into_iter()
                .find(|around| self.marks.contains(&around.id))
                .filter(|found| found.id == *id)
        };
        self.marks.iter().filter_map(outermost).collect()
    }

    /// Puts each pane's cursor on an item of the current carrier, if that pane lists it.
    pub(super) fn point_at(&mut self, id: Id) {
        let around: Vec<Id> = self
            .carrier()
            .map(|carrier| carrier.trail(id))
            .unwrap_or_default()
            .iter()
            .map(|item| item.id)
            .filter(|around| *around != id)
            .collect();
        self.folded.retain(|container| !around.contains(container));
        for pane in [Pane::Inventory, Pane::Containers] {
            if let Some(index) = self
                .rows(pane)
                .iter()
                .position(|row| row.item().is_some_and(|item| item.id == id))
            {
                self.set_cursor(
                    pane,
                    Cursor {
                        id: Some(id),
                        index,
                    },
                );
            }
        }
    }

    /// Opens the sheet of whoever is, or has, `id`.
    pub(super) fn jump_to(&mut self, id: Id) {
        let state = self.state();
        let Ok(spot) = crate::words::Target::Picked(id).find(&state.party, &state.rules) else {
            return;
        };
        let is_packed = state.party.carriers[spot.carrier]
            .container_of(id)
            .is_some();
        self.on_party_screen = false;
        self.show_carrier(spot.carrier);
        self.pane = if is_packed {
            Pane::Containers
        } else {
            Pane::Inventory
        };
        self.point_at(id);
    }

    pub(super) fn summaries(&self) -> &[Summary] {
        self.summaries.get_or_init(|| Summary::of_all(self.state()))
    }

    pub(super) fn preview(&self) -> Option<&Preview> {
        match &self.modal {
            Some(Modal::Prompt(prompt)) => prompt.preview(),
            Some(Modal::Form(form)) => form.preview.as_ref(),
            _ => None,
        }
    }

    /// Pins each cursor to the item that it is on, so that it can follow it through a change.
    pub(super) fn pin_cursors(&mut self) {
        for pane in [Pane::Inventory, Pane::Containers]
            .into_iter()
            .filter(|_| !self.on_party_screen)
            .collect::<Vec<_>>()
        {
            let rows = self.rows(pane);
            let cursor = Cursor::at(&rows, self.cursor(pane).row(&rows).unwrap_or(0), true);
            self.set_cursor(pane, cursor);
        }
    }

    /// Brings everything on screen up to date with the campaign.
    pub(super) fn state_changed(&mut self) {
        let index = self
            .current
            .0
            .and_then(|id| self.state().party.position(id));
        self.show_carrier(index.unwrap_or(self.current.1));
        self.summaries = OnceCell::new();
        self.warnings = self
            .campaign
            .warnings()
            .iter()
            .map(|problem| problem.headline())
            .collect();
        let still_here: Vec<Id> = self
            .marks
            .iter()
            .copied()
            .filter(|id| {
                self.carrier()
                    .is_some_and(|carrier| carrier.item(*id).is_some())
            })
            .collect();
        self.marks = still_here;
        match &mut self.modal {
            Some(Modal::Prompt(prompt)) => prompt.refresh(self.campaign.state()),
            Some(Modal::Form(form)) => form.refresh(self.campaign.state()),
            Some(Modal::Page(Page {
                planning: Some(planning),
                ..
            })) => {
                let query = planning.query.clone();
                self.plan(query);
            }
            _ => {}
        }
    }

    pub(super) fn open_form(&mut self, mut form: Form) {
        form.refresh(self.state());
        self.modal = Some(Modal::Form(Box::new(form)));
    }

    pub(super) fn say(&mut self, line: impl Into<String>) {
        self.status = Status {
            lines: vec![line.into()],
            ..Status::default()
        };
    }

    pub(super) fn run(&mut self, commands: Vec<Command>) {
        self.run_as(commands, Mode::default());
    }

    pub(super) fn run_as(&mut self, commands: Vec<Command>, mode: Mode) {
        self.pin_cursors();
        let result = self.campaign.run(&commands, mode);
        self.report(result, Some(Retry::Commands(commands)));
    }

    /// Shows how a change went. `retry` is what to overrule with, if it was refused.
    pub(super) fn report(&mut self, result: Result<Outcome, Refusal>, retry: Option<Retry>) {
        self.state_changed();
        self.status = match result {
            Ok(outcome) => {
                self.marks.clear();
                match outcome
                    .focus
                    .map(|id| (id, self.state().party.position(id)))
                {
                    Some((_, Some(newcomer))) => self.show_carrier(newcomer),
                    Some((item, None)) => self.point_at(item),
                    None => {}
                }
                Status {
                    lines: crate::report::outcome(&outcome),
                    ..Status::default()
                }
            }
            Err(refusal) => {
                let refused = retry.filter(|_| refusal.is_overrulable());
                let way_out = if refused.is_some() {
                    " Press ! to overrule."
                } else {
                    ""
                };
                let lines = format!("{refusal}{way_out}")
                    .lines()
                    .map(str::to_string)
                    .collect();
                Status {
                    lines,
                    is_refusal: true,
                    refused,
                }
            }
        };
    }
}
