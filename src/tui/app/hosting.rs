//! The app at a live table: hosting it, and telling what others there have done.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::App;
use crate::command::for_the_gm;
use crate::refusal::Refusal;
use crate::table::Host;
use crate::tui::overlays::prompt::Prompt;
use crate::tui::questions::inviting::Invite;
use crate::tui::status::Status;
use crate::tui::terminal;

/// News stays on screen for this long, whatever keys are pressed meanwhile.
const NEWS_LASTS: Duration = Duration::from_secs(8);

pub(super) struct News {
    pub line: String,
    since: Instant,
}

impl App {
    pub(super) fn host(&mut self, address: Option<SocketAddr>) {
        match self.start_hosting(address) {
            Ok(()) => self.carry_out(Prompt::ask(Invite)),
            Err(refusal) => self.report(Err(refusal), None),
        }
    }

    fn start_hosting(&mut self, address: Option<SocketAddr>) -> Result<(), Refusal> {
        let folder = self.stage.party.own_folder();
        let folder = folder.ok_or_else(|| for_the_gm("host the party, or invite anyone to it"))?;
        let usual = self
            .listen
            .ok_or_else(|| Refusal::new("There is no address to host at."))?;
        if self.stage.host.is_none() || address.is_some() {
            self.stage.host = None;
            self.stage.host = Some(Host::start(folder, address.unwrap_or(usual), |_| {
                terminal::wake()
            })?);
        }
        Ok(())
    }

    pub(super) fn stop_hosting(&mut self) {
        self.stage.host = None;
        self.say("The table is closed. Its links will work again when it is next opened.");
    }

    /// Takes up the news of the party's view, once for each revision. It never touches an overlay,
    /// or a refusal that is waiting to be overruled.
    pub(super) fn announce(&mut self) {
        let view = self.stage.party.view();
        if self.announced.replace(view.revision) == Some(view.revision) || view.news.is_empty() {
            return;
        }
        let lines: Vec<String> = view.news.iter().rev().map(|line| line.as_news()).collect();
        self.stage.lately.add(lines.iter().rev().cloned());
        self.stage.news = Some(News {
            line: lines.join(" "),
            since: Instant::now(),
        });
        if self.overlay.is_none() && self.stage.status.retry.is_none() {
            self.stage.status = Status::default();
        }
    }

    /// Returns whether there was news that is now too old to show.
    pub(super) fn forget_old_news(&mut self) -> bool {
        self.stage
            .news
            .take_if(|news| news.since.elapsed() > NEWS_LASTS)
            .is_some()
    }
}
