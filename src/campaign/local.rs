//! A party in a folder of this machine, open to the GM at its keyboard.

use super::check::Findings;
use super::interface::{Change, OpenParty};
use super::log::LogLine;
use super::open::Campaign;
use super::session::Session;
use super::view::PartyView;
use crate::command::{Mode, Outcome};
use crate::model::Viewer;
use crate::parse::Target;
use crate::refusal::Refusal;
use crate::state::State;
use crate::store::Folder;

pub struct LocalParty {
    campaign: Campaign,
    session: Session,
    view: PartyView,
    /// The newest change of the history that has been looked at for news. The shell has no news.
    seen: Option<u64>,
}

impl LocalParty {
    /// For the shell, where undo takes back the party's last change, whoever made it.
    pub fn open(folder: Folder) -> Result<Self, Refusal> {
        Ok(Self::new(Campaign::open(folder)?, Session::default()))
    }

    /// For the app, where undo takes back this app's own changes before any others.
    pub fn open_for_app(folder: Folder) -> Result<Self, Refusal> {
        let campaign = Campaign::open(folder)?;
        let session = Session::starting_now(&campaign.folder().history());
        let seen = Some(campaign.folder().history().newest());
        Ok(Self {
            seen,
            ..Self::new(campaign, session)
        })
    }

    fn new(campaign: Campaign, session: Session) -> Self {
        Self {
            view: campaign.view(&session),
            campaign,
            session,
            seen: None,
        }
    }

    /// Returns whether the view was behind.
    fn catch_up(&mut self) -> bool {
        let is_behind = self.view.revision != self.campaign.revision();
        if is_behind {
            self.view = self.campaign.view(&self.session);
            if let Some(seen) = &mut self.seen {
                let lines = self.campaign.log_after(*seen, self.session.viewer);
                *seen = lines.last().map_or(*seen, |line| line.id);
                self.view.news = lines.into_iter().filter(|line| line.by.is_some()).collect();
            }
        }
        is_behind
    }
}

impl OpenParty for LocalParty {
    fn view(&self) -> &PartyView {
        &self.view
    }

    fn own_folder(&self) -> Option<&Folder> {
        Some(self.campaign.folder())
    }

    fn view_naming(&self, targets: &[Target]) -> Option<State> {
        self.campaign.view_naming(&self.session, targets)
    }

    fn show_to(&mut self, viewer: Viewer) -> Result<(), Refusal> {
        self.session.viewer = viewer;
        self.view = self.campaign.view(&self.session);
        Ok(())
    }

    fn refresh(&mut self) -> bool {
        self.campaign.refresh();
        self.catch_up()
    }

    fn change(&mut self, change: &Change, mode: Mode) -> Result<Outcome, Refusal> {
        let outcome = self.campaign.change(&mut self.session, change, mode);
        self.catch_up();
        outcome
    }

    fn log(&self) -> Result<Vec<LogLine>, Refusal> {
        Ok(self.campaign.log(self.session.viewer))
    }

    fn check(&self) -> Result<Findings, Refusal> {
        Ok(self.campaign.check(self.session.viewer))
    }
}
